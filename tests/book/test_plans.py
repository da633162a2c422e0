"""The plans in docs/plans.md, and which assignments an export carries."""

import re
import shutil

import pytest

from learnable import myst
from learnable_course.cli import main as cli
from learnable_course.course import catalogue, samples
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError
from learnable_course.teaching.papers.assignment import read_assignment
from learnable_course.teaching.papers.paper import Paper
from tiny_course import ROOT, edit

BOOK = Course(ROOT)
MANUAL = (ROOT / "docs/plans.md").read_text(encoding="utf-8")
PLANS = re.findall(r"^`--chapters (\S+)`\n\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
WEEK = re.compile(r"^\| \d+ \| ([\d, ]*)\|.*\|(?: `(\S+)`)? \|$", re.MULTILINE)


def test_the_plans_have_their_weeks_and_set_all_their_files():
    weeks = [WEEK.findall(table) for _, table in PLANS]
    assert list(map(len, weeks)) == [4, 8, 7, 11]
    named = {file for plan in weeks for _, file in plan if file}
    others = {"homework-1.yml", "homework-2.yml", "mock-exam.yml"}
    assert named == {path.name for path in (ROOT / samples.FOLDER).iterdir()} - others


@pytest.mark.parametrize(("chapters", "table"), PLANS, ids=[chapters for chapters, _ in PLANS])
def test_a_plan_sets_only_what_it_has_taught(chapters, table):
    read, labels = [], []
    for week, file in WEEK.findall(table):
        read += re.findall(r"\d+", week)
        if not file:
            continue
        unread = Edition.choose(BOOK, ",".join(read)).lacking()
        paper = Paper(read_assignment(ROOT / samples.FOLDER / file), BOOK)
        for question in paper.questions:
            label, pieces = question.exercise.label, catalogue.pieces(question.exercise)
            text = question.exercise.hint + "".join(pieces.get(name, "") for name in ("", *question.names))
            cited = {target.rpartition("<")[2].rstrip(">") for _, target in myst.ROLE.findall(text)}
            assert {label, *cited}.isdisjoint(unread), (file, label)
            labels.append(label)
    assert len(labels) == len(set(labels))
    assert Edition.choose(BOOK, ",".join(read)) == Edition.choose(BOOK, chapters)


@pytest.mark.parametrize(
    "path", sorted((ROOT / samples.FOLDER).glob("*-quiz.yml")), ids=lambda path: path.stem
)
def test_a_sample_quiz_needs_no_marking(path):
    paper = Paper(read_assignment(path), BOOK)
    for slot in paper.slots:
        assert catalogue.fits_a_gap(slot.part, paper.variant(slot.number, None).keys.get(slot.part.name))


def test_every_sample_is_known_as_one():
    lines = [f"{samples.digest(ROOT / path)} {path.name}" for path in samples.kept_back(Edition(BOOK))]
    assert not lines, f"if these are to be public samples, add these lines to {samples.DIGESTS}"


def test_an_export_carries_only_untouched_samples_unless_told(tmp_path, capsys):
    course, folder = tmp_path / "course", tmp_path / "course" / samples.FOLDER
    assert cli.main(["init", str(course)]) == 0
    shutil.copy(folder / "homework-2.yml", folder / "final-exam.yml")
    for name in ("final-exam.yml", "mock-exam.yml"):
        edit(folder / name, "title:", "# the real one\ntitle:")
    (folder / "homework-1.yml").write_bytes((folder / "homework-1.yml").read_bytes().replace(b"\n", b"\r\n"))

    def exported(*options):
        out = tmp_path / "out"
        assert cli.main(["export", str(out), "--course", str(course), "--withhold", "all", *options]) == 0
        return {path.stem for path in (out / samples.FOLDER).iterdir()}

    everything = {path.stem for path in folder.iterdir()}
    assert exported("--assignments", "all") == everything
    assert exported("--assignments", "mock-exam.yml") == everything - {"final-exam"}
    capsys.readouterr()
    assert exported() == everything - {"final-exam", "mock-exam"}
    assert "final-exam.yml, mock-exam.yml" in capsys.readouterr().out
    assert exported("--chapters", "2,3") == {"four-weeks-homework-1"}
    with pytest.raises(CourseError, match=r"there is no exercises/assignments/finl\.yml"):
        samples.kept_back(Edition(Course(course)), "finl")
