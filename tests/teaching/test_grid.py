"""An exam's marks, typed with a row for each student and a column for each part."""

import shutil
from pathlib import Path

import pytest

from teaching.classroom import edit, run, running, save_table, snapshot, table

ROOT = Path(__file__).parents[2]
A, B = "1(a) / 2", "1(b) / 2"
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_judge")]


def grade(*options, status=0):
    return run(
        "grade", "exam", "--out", "out", "--course", ROOT, "--decimal", "point", *options, status=status
    )


def type_into(path, student, cells, source="out/grid.csv"):
    rows = [row | (cells if row["id"] == student else {}) for row in table(Path(source))]
    save_table(Path(path), rows)


def totals():
    return [(row["status"], running(row)) for row in table(Path("out/grades.csv"))]


@pytest.fixture(autouse=True)
def exam(tmp_path, monkeypatch, quick_judge):
    shutil.copytree(Path(__file__).parent / "stored/89fafd7/exam", tmp_path / "exam")
    monkeypatch.chdir(tmp_path)
    assert "grid.csv" in grade()


def test_marks_are_typed_corrected_and_withdrawn_and_both_sheets_agree():
    rows = table(Path("out/grid.csv"))
    assert list(rows[0]) == ["id", "name", "version", A, B, "row"]
    rows[0].update({"version": "2", A: "1,5", B: "2"})
    rows[1].update({"version": "1", A: "0"})
    save_table(
        Path("out/grid.csv"), [dict(reversed(row.items())) | {"Total": "9"} for row in rows[::-1]], ";"
    )
    assert "not read: total" in grade()
    assert totals() == [("graded", "3.5"), ("awaiting marks", "0")]
    by_part = table(Path("out/marks.csv"))
    assert [row["mark"] for row in by_part] == ["2", "1.5", "2", "1", "0", ""]
    by_part[1]["comment"], by_part[5]["mark"] = "Round up.", "1"
    save_table(Path("out/marks.csv"), by_part)
    grade()
    type_into("out/grid.csv", "701", {A: "1", B: ""})
    said = grade()
    assert "from 1.5 to 1" in said and "from 2 to no mark" in said
    assert totals() == [("awaiting marks", "1"), ("graded", "1")]
    assert table(Path("out/marks.csv"))[1]["comment"] == "Round up."
    history = Path("out/history.csv").read_bytes()
    grade()
    assert Path("out/history.csv").read_bytes() == history and not Path("out/set-aside").exists()


def test_two_markers_copies_are_joined_and_a_disagreement_is_named():
    type_into("ann.csv", "701", {"version": "1", A: "2"})
    type_into("bo.csv", "701", {A: "1", B: "1"})
    copies = ("--marks", "ann.csv", "--marks", "bo.csv")
    assert "bo.csv, row 2, column 1(a)" in grade(*copies, status=1)
    type_into("out/grid.csv", "701", {A: "1.5!"})
    for _ in range(2):
        grade(*copies)
        assert totals()[0] == ("graded", "2.5")


def test_a_slip_in_the_grid_is_named_and_nothing_is_changed():
    blank = shutil.copy("out/grid.csv", "blank.csv")
    slips = [
        ({A: "3"}, "column 1(a): the mark 3 is more than"),
        ({B: "abs"}, "column 1(b): the mark 'abs' is not a number"),
        ({A: "1", "id": "702", "name": "Student B"}, "sort whole rows only"),
        ({A: "1", "row": ""}, "has marks but no 'row' cell"),
    ]
    for cells, message in slips:
        type_into("out/grid.csv", "701", cells, blank)
        before = snapshot(Path("out"))
        assert message in grade(status=1) and snapshot(Path("out")) == before


@pytest.mark.parametrize("taken_in", [True, False], ids=["graded", "only typed"])
def test_marks_are_held_when_the_points_change(taken_in):
    shutil.copy(Path(__file__).parent / "stored/89fafd7/exam.yml", "exam.yml")
    type_into("out/grid.csv", "701", {"version": "1", A: "2", B: "1"})
    type_into("out/grid.csv", "702", {"version": "2", A: "0", B: "0"})
    if taken_in:
        grade()
    edit(Path("exam.yml"), "points: 4", "points: {a: 3, b: 2}")
    run("assign", "exam.yml", "--tex", "--out", "exam", "--course", ROOT)
    for _ in range(2):
        assert "1 mark(s) were out of other points" in grade()
        assert totals() == [("awaiting marks", "3"), ("graded", "0")]
    type_into("out/grid.csv", "701", {"1(a) / 3": "2!"})
    for _ in range(2):
        grade()
        assert totals()[0] == ("graded", "3")
