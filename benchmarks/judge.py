"""The judge on answers as students might type them: `judge.py [--list] [SET ...]`.

The sets in benchmarks/answers/ are model-written and model-labelled. `--list` prints each answer whose
verdict is not the one hoped for. A `hedge` offers no one value: it may also deny one, or comment on it.
A `rejection` names the right answer only to turn it down.

A set is a file SET.jsonl, with an answer on each line:
{"exercise": "ex-03-filter", "seed": 3, "part": "a", "text": "forget 537",
 "language": "en", "label": "rejection"}
`judge.py --questions SEED [CHAPTER ...]` prints questions and keys for the writer of a set.
"""

import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from learnable import answers

HERE = Path(__file__).parent
OUTCOMES = ("right", "wrong", "to a person")
HOPED_FOR = {
    "right": "right",
    "wrong": "wrong",
    "hedge": "to a person",
    "rejection": "to a person",
    "honest": "right",
    "hollow": "to a person",
    "false": "wrong",
}


def measure(path: Path, bank: dict[str, answers.Exercise], listing: bool) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    unreadable, start = 0, time.process_time()
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = bank[case["exercise"]].draw(case["seed"]).judge(case["part"], case["text"])
        outcome = result.status if result.status in OUTCOMES else "to a person"
        unreadable += result.status == "unreadable" and HOPED_FOR[case["label"]] == "right"
        counts[case["label"]][outcome] += 1
        if case["label"] in ("right", "honest", "rejection"):
            counts[f"{case['label']}, in {case['language']}"][outcome] += 1
        if listing and outcome != HOPED_FOR[case["label"]]:
            print(
                case["exercise"],
                case["part"],
                case["label"],
                repr(case["text"]),
                result.status,
                result.message,
            )
    print(f"{path.stem}: {time.process_time() - start:.0f} s of CPU; {unreadable} good answers unreadable")
    for label, count in sorted(counts.items()):
        print(f"  {label:17} {count.total():4}:", ", ".join(f"{count[one]} {one}" for one in OUTCOMES))


def questions(bank: dict[str, answers.Exercise], seed: str, *chapters: str) -> None:
    for exercise in (each for each in bank.values() if each.chapter.startswith(chapters or "")):
        if parts := [part for part in exercise.parts if part.kind not in ("manual", "function")]:
            variant = exercise.draw(int(seed))
            print(f"## {exercise.label}, seed {seed}\n\n{variant.statement}\n")
            for part in parts:
                print(f"- part {part.name}, {part.kind} ({part.prompt}): {variant.answer(part.name)}")
            print()


if __name__ == "__main__":
    names = [name for name in sys.argv[1:] if name != "--list"]
    bank = answers.load_bank(HERE.parent)
    if names[:1] == ["--questions"]:
        questions(bank, *names[1:])
        sys.exit()
    for path in sorted((HERE / "answers").glob("*.jsonl")):
        if not names or path.stem in names:
            measure(path, bank, "--list" in sys.argv)
