"""The sample assignments, and every exercise of the bank, go through `assign` and `grade`."""

import json
import re
from pathlib import Path

import pytest

from learnable import answers
from learnable_course.teaching.grading import judging
from teaching.classroom import filled, run, table

ROOT = Path(__file__).parents[2]
SAMPLES = [
    pytest.param(path, marks=[] if path.name.startswith(("homework", "mock")) else [pytest.mark.slow])
    for path in sorted((ROOT / "exercises" / "assignments").glob("*.yml"))
]
CHAPTERS = sorted(path.stem for path in (ROOT / "exercises").glob("*.md"))
RAW_MYST = re.compile(r":::|\{[\w:-]+\}`|```\{|” in the book")


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that a busy machine cannot turn a right derivation into one to mark by hand."""
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_ANSWER", 300)


def round_trip(assignment, folder, *options):
    """Hand in each student's keys, and see them earn every automatic mark."""
    run("assign", assignment, "--course", ROOT, "--out", folder / "set", *options)
    keys = folder / "set" / "private" / "keys.csv"
    keys = table(keys, delimiter=keys.read_text(encoding="utf-8-sig")[len("id")])
    (folder / "sent").mkdir()
    for path in (folder / "set" / "students").iterdir():
        handout = path.read_text(encoding="utf-8")
        for cell in json.loads(handout)["cells"]:
            assert not RAW_MYST.search("".join(cell["source"]))
        own = {row["part"]: row["key"].removeprefix("'") for row in keys if row["id"] in path.name}
        (folder / "sent" / path.name).write_text(filled(handout, own), encoding="utf-8")
    run("grade", folder / "set", folder / "sent", "--out", folder / "graded", "--decimal", "point")
    results = [row["result"] for row in table(folder / "graded" / "overrides.csv") if row["result"]]
    assert results == ["right"] * len(keys)
    assert {row["result"] for row in table(folder / "graded" / "marks.csv")} <= {"missing"}
    for page in folder.rglob("*.html"):
        prose = re.sub(r"<pre>.*?</pre>", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert re.findall(rf'class="tex">.{{0,80}}|.{{0,40}}(?:{RAW_MYST.pattern}|\$).{{0,40}}', prose) == []


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_assignment(sample, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\ns001,Al\ns002,Bo\n", encoding="utf-8")
    round_trip(sample, tmp_path, "--roster", tmp_path / "roster.csv")


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_exercise_can_be_assigned(chapter, tmp_path):
    labels = [label for label, exercise in answers.load_bank(ROOT).items() if exercise.chapter == chapter]
    items = "".join(f"  - {{id: {label}, points: 6}}\n" for label in labels)
    (tmp_path / "all.yml").write_text(f"title: All\nhints: yes\nexercises:\n{items}", encoding="utf-8")
    round_trip(tmp_path / "all.yml", tmp_path)
