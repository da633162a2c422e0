"""The exercises of a course, each with its solution when that is at hand."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from learnable.answers import display, judging
from learnable.answers.parts import Answer, Key, Part, Result
from learnable.answers.rubrics import Criterion, read_rubric
from learnable.answers.running import Run, run_until
from learnable.answers.sources import AnswerCell, BankError, Section, is_hint, read_answer_cell, read_sections
from learnable.answers.worked import by_part, work
from learnable.language import tr, tr_later

Text = Callable[[Path], str | None]

VARIANTS_KEPT = 500  # for each exercise, so that a large class is graded in flat memory
EXERCISE_KINDS = {
    "compute": tr_later("Computing"),
    "count": tr_later("Counting"),
    "vc": tr_later("Finding a VC dimension"),
    "true-false": tr_later("True or false"),
    "flaw": tr_later("Find the flaw"),
    "derive": tr_later("Complete the derivation"),
    "prove": tr_later("Proof"),
    "code": tr_later("Implement or simulate"),
}


@dataclass
class Exercise:
    """One exercise. Its pieces are read when asked for, so a fault in it does not stop the others."""

    source: Section
    solution: Section | None
    _variants: dict[str, "Variant"] = field(default_factory=dict, repr=False, compare=False)

    @property
    def label(self) -> str:
        return self.source.label

    @property
    def title(self) -> str:
        return self.source.head.argument.rstrip("★ ")

    @property
    def difficulty(self) -> int:
        return self.source.head.argument.count("★")

    @property
    def kind(self) -> str:
        return next((name for name in self.source.head.option("class").split() if name in EXERCISE_KINDS), "")

    @property
    def chapter(self) -> str:
        return self.source.head.path.stem

    @property
    def files(self) -> list[Path]:
        return [section.head.path for section in (self.source, self.solution) if section]

    @property
    def statement(self) -> str:
        return self.source.head.body.strip()

    @property
    def hint(self) -> str:
        return next((block.body.strip() for block in self.source.blocks if is_hint(block)), "")

    @property
    def seeded(self) -> bool:
        return any(block.calls("variant") for block in self.source.blocks)

    @property
    def has_solution(self) -> bool:
        return self.solution is not None

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._answer_cell.parts

    @property
    def starter(self) -> str:
        return self._answer_cell.starter

    @cached_property
    def _answer_cell(self) -> AnswerCell:
        for block in self.source.blocks:
            if block.calls("check"):
                cell = read_answer_cell(block.body, block.place)
                if cell.label != self.label:
                    raise BankError(f"{block.place}: the answer cell of {self.label} checks {cell.label}")
                return cell
        raise BankError(f"{self.source.head.place}: {self.label} has no answers.check cell")

    def part(self, name: str) -> Part:
        for part in self.parts:
            if part.name == name:
                return part
        raise KeyError(f"{self.label} has no part '{name}'")

    def rubric(self, part: str) -> tuple[Criterion, ...]:
        """What earns the marks of a manual part; empty if the solution has no rubric, or is withheld."""
        return read_rubric(self.solution, self.part(part)) if self.solution else ()

    def numbers(self, seed: int | None = None) -> dict[str, Any]:
        """The numbers for `seed`, or for the seed that the page shows."""
        numbers = run_until(self.source, "variant", Run(seed)).numbers
        if self.seeded and not numbers:
            raise BankError(f"{self.source.head.place}: {self.label} never calls rng.given(...)")
        return numbers or {}

    def draw(self, seed: int | None = None) -> "Variant":
        """The variant for `seed`. Seeds that give the same numbers share one, and so share its keys."""
        numbers = self.numbers(seed)
        if len(self._variants) >= VARIANTS_KEPT:
            self._variants.clear()
        return self._variants.setdefault(repr(numbers), Variant(self, numbers))


@dataclass(frozen=True)
class Variant:
    """An exercise with its numbers drawn."""

    exercise: Exercise
    numbers: dict[str, Any]

    @property
    def statement(self) -> str:
        numbers = f"\n\n**{tr('Your numbers:')}** {display.numbers_markdown(self.numbers)}"
        return self.exercise.statement + (numbers if self.numbers else "")

    @cached_property
    def keys(self) -> dict[str, Key]:
        """The key of each part that is not manual; empty if there is no solution."""
        solution = self.exercise.solution
        if solution is None:
            return {}
        keys = solution_keys(solution, self.numbers)
        needed = {part.name for part in self.exercise.parts if part.kind != "manual"}
        if set(keys) != needed:
            raise BankError(
                f"{solution.head.place}: the keys are {sorted(keys)}, but the parts need {sorted(needed)}"
            )
        return keys

    @cached_property
    def worked(self) -> str:
        solution = self.exercise.solution
        return work(solution, self.numbers).text if solution else ""

    def worked_for(self, *parts: str) -> str:
        """The worked solution's opening and these parts of it; all of it, if its parts are not marked."""
        pieces = by_part(self.worked, [part.name for part in self.exercise.parts])
        return "\n\n".join(text for name, text in pieces.items() if name in ("", *parts)).strip()

    def answer(self, part: str) -> str:
        """A right answer as text, or "" where there is no key."""
        return judging.answer_text(self.exercise.part(part), self.keys[part]) if part in self.keys else ""

    def judge(self, part: str, answer: Answer) -> Result:
        return judge_part(self.exercise.part(part), self.keys.get(part), answer, self.exercise.label)


def solution_keys(solution: Section, numbers: dict[str, Any] | None) -> dict[str, Key]:
    return run_until(solution, "key", Run(numbers=numbers)).keys


def judge_part(part: Part, key: Key | None, answer: Answer, label: str) -> Result:
    """Judge, and blame the author for a key that cannot be used."""
    try:
        return judging.judge(part, key, answer)
    except (ValueError, TypeError) as error:
        raise BankError(f"the key of {label}, part {part.name}, cannot be used: {error}") from error


def load_bank(
    root: Path | str | None, extra: Iterable[Path | str] = (), text: Text | None = None
) -> dict[str, Exercise]:
    """The exercises in `root`'s folders exercises/ and solutions/, and in the `extra` files, by label.

    `text` may give what to read in the place of a file, such as its translation.
    """
    paths = [Path(path) for path in extra]
    if root is not None:
        if not Path(root, "exercises").is_dir():
            raise BankError(f"{root} is not a course: it has no folder exercises/")
        paths = sorted(Path(root).glob("exercises/*.md")) + sorted(Path(root).glob("solutions/*.md")) + paths
    statements, solutions = load_sections(paths, None if root is None else Path(root).resolve(), text)
    for label, solution in solutions.items():
        if label not in statements:
            raise BankError(f"{solution.head.place}: there is no exercise labelled '{label}'")
    return {label: Exercise(section, solutions.get(label)) for label, section in statements.items()}


def load_sections(
    paths: Iterable[Path], course: Path | None = None, text: Text | None = None
) -> tuple[dict[str, Section], dict[str, Section]]:
    """The statements and the solutions in some files of `course`, or of the course round each, by label."""
    statements: dict[str, Section] = {}
    solutions: dict[str, Section] = {}
    for path in dict.fromkeys(path.resolve() for path in paths):
        root = course or _course_around(path.parent)
        for section in read_sections(path, text(path) if text else None, root):
            found = statements if section.head.name == "exercise" else solutions
            if section.label in found:
                first = found[section.label].head.place
                raise BankError(
                    f"{section.head.place}: the label '{section.label}' is already used at {first}"
                )
            found[section.label] = section
    return statements, solutions


def _course_around(folder: Path) -> Path | None:
    return next((path for path in (folder, *folder.parents) if (path / "exercises").is_dir()), None)


def find_nearby(label: str, folder: str) -> Section | None:
    """The statement or solution of `label`, in the course that holds the working directory."""
    root = _course_around(Path.cwd())
    mention = re.compile(re.escape(label).encode() + rb"(?![\w-])")
    for path in sorted((root / folder).glob("*.md")) if root else ():
        if mention.search(path.read_bytes()):
            for section in read_sections(path, course=root):
                if section.label == label:
                    return section
    return None
