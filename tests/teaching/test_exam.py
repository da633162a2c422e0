"""An exam on paper, from printing it to its grades."""

import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands import learnable
from learnable import answers
from learnable_course.course.course import Course
from learnable_course.teaching.papers.assignment import Item, read_assignment
from learnable_course.teaching.papers.pages import prose
from learnable_course.teaching.papers.paper import Paper, _shares
from teaching.classroom import ADA, COURSE, NICCOLO, OTHER_ADA, WEI, edit, run, running, save_table, table

ROOT = Path(__file__).parents[2]
RUBRIC = ":::{admonition} Rubric\n:class: rubric-b\n\n- (0.5) Names the pairs.\n- (0.5) Counts them.\n:::\n"


def pages(path):
    from pypdf import PdfReader

    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def grid_of(path):
    """The two numbers of the first question, as a student reads them off the paper."""
    return tuple(map(int, re.search(r"= ?(\d{4}).*?= ?(\d{3})", pages(path)[1]).groups()))


@pytest.fixture(scope="module")
def exam(tmp_path_factory, browser):
    course = tmp_path_factory.mktemp("exam") / "course"
    shutil.copytree(COURSE, course)
    edit(course / "quiz.yml", "title: Toy quiz", """title: 'Toy "quiz" </style>'""")
    edit(course / "quiz.yml", "b: 2.5}", "b: 3}\n    space: {b: 40 cm}")
    edit(
        course / "solutions/01-toys.md", "Each greeting is a pair.\n", f"Each greeting is a pair.\n\n{RUBRIC}"
    )
    learnable("assign", course / "quiz.yml", "--pdf", "--versions", 2, "--out", course.parent / "exam")
    return course.parent / "exam"


@pytest.mark.slow
def test_the_paper_has_a_cover_and_a_name_and_number_on_every_page(exam):
    cover, *rest = printed = pages(exam / "exam/quiz-2.pdf")
    assert "Question 2 / 1.5 / 3 / 4.5" in cover and "Total / 10.5" in cover
    assert len(printed) >= 5  # the proof alone was given more than a page
    for number, page in enumerate(rest, 2):
        assert "Name:" in page and f"Page {number} of {len(printed)}" in page
        assert 'Toy "quiz" </style> · Version 2' in page
    assert "Each greeting" not in " ".join(printed) and not (exam / "students").exists()


@pytest.mark.slow
def test_each_version_has_its_own_numbers_and_solutions_with_rubrics_and_no_code(exam):
    grids = [grid_of(exam / f"exam/quiz-{number}.pdf") for number in (1, 2)]
    assert grids[0] != grids[1]
    for number, (width, height) in enumerate(grids, 1):
        solutions = " ".join(pages(exam / f"private/quiz-{number}-solutions.pdf"))
        assert f"gives {width * height} cells" in solutions and "Names the pairs. 1.5" in solutions
        assert "v.w * v.h" not in solutions
        assert "return v.k * x" in solutions  # that question asks for a program


@pytest.mark.slow
def test_the_versions_marks_are_entered_and_graded(exam, tmp_path, quick_judge):
    command = ("grade", exam, "--roster", COURSE / "roster.csv", "--out", tmp_path, "--decimal", "point")

    def enter(marks, status=0):
        rows = table(tmp_path / "marks.csv")
        for row in rows:
            row["mark"] = marks.get(row["id"], {}).get(row["part"], row["mark"])
        save_table(tmp_path / "marks.csv", rows)
        return run(*command, status=status)

    assert "version and marks" in run(*command)
    marks = {"1(a)": 0, "1(b)": 1, "2(a)": 1.5, "2(b)": 2, "3(a)": 1, "4(a)": 0.5}
    assert "from 1 to 2" in enter({WEI: {"version": 3}}, status=1)
    enter({WEI: marks | {"version": 1}, NICCOLO: marks, ADA: {"version": 1, "1(a)": 3}})
    assert "from 1 to 2" in enter({WEI: {"version": 2}})  # the history lists the correction
    grades = {row["id"]: row for row in table(tmp_path / "grades.csv")}
    assert [(grades[each]["status"], running(grades[each])) for each in (WEI, NICCOLO, ADA, OTHER_ADA)] == [
        *(("graded", "6"), ("graded", "6"), ("awaiting marks", "3"), ("not submitted", "0"))
    ]
    feedback = {path.name.split("_")[1]: path.read_text("utf-8") for path in tmp_path.glob("feedback/*")}
    width, height = grid_of(exam / "exam/quiz-2.pdf")
    assert f"<code>{width * height}</code>" in feedback[WEI]
    assert "A right answer" not in feedback[NICCOLO] and "No version" in grades[NICCOLO]["flags"]


@pytest.mark.slow
def test_an_exam_is_not_mistaken_for_notebooks(exam, tmp_path):
    assert "add --pdf or --tex" in run("assign", exam.parent / "course/quiz.yml", "--out", exam, status=1)
    assert "give --roster" in run("grade", exam, "--out", tmp_path, status=1)
    assert "give no submissions" in run("grade", exam, COURSE, "--out", tmp_path, status=1)


def test_notebooks_are_not_mistaken_for_an_exam(room):
    assert "another folder" in room.assign("--pdf", status=1)
    assert "goes with --pdf" in room.assign("--versions", 2, status=1)
    assert "give their submissions" in run("grade", room.assigned, "--out", room.out, status=1)
    for space, complaint in (("{z: 3}", "has no part 'z'"), ("3 in", "such as 6 cm"), ("101", "0 to 100")):
        shutil.copy(COURSE / "quiz.yml", room.course)
        edit(room.course / "quiz.yml", "points: 4", f"points: 4\n    space: {space}")
        assert complaint in room.assign(status=1)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=6), st.integers(0, 40))
def test_a_total_is_divided_into_half_marks(weights, spare):
    total = (len(weights) + spare) / 2
    parts = [answers.Part(str(name), "number", marks=marks) for name, marks in enumerate(weights)]
    shares = list(_shares(Item("ex", total, ""), parts, half_marks=True).values())
    exact = [total * weight / sum(weights) for weight in weights]
    assert sum(shares) == total and all(share > 0 and not share % 0.5 for share in shares)
    if min(exact) >= 0.5:
        assert all(abs(share - fair) <= 0.5 for share, fair in zip(shares, exact, strict=True))


def test_the_mock_exam_keeps_its_total():
    paper = Paper(read_assignment(ROOT / "exercises/assignments/mock-exam.yml"), Course(ROOT))
    assert paper.points == 40 and not any(slot.points % 0.5 for slot in paper.slots)


def test_an_earlier_record_keeps_its_points(room, quick_judge):
    def earned():
        room.assign()
        room.grade({"a.ipynb": room.notebook(WEI)})
        return [room.grades()[WEI][part] for part in ("1(a)", "1(b)")]

    edit(room.course / "quiz.yml", "points: 4", "points: 5")
    assert earned() == ["4", "1"]
    path = room.assigned / "private/record.json"
    record = json.loads(path.read_text(encoding="utf-8")) | {"format": 2}
    del record["half_marks"], record["versions"]
    path.write_text(json.dumps(record), encoding="utf-8")
    assert earned() == ["3.75", "1.25"]


@pytest.mark.slow
def test_a_worked_derivation_is_typeset():
    worked = prose(answers.load_bank(ROOT)["ex-03-bits"].draw().worked)
    assert re.search(r"</math></span>\s\(take logarithms\)", worked) and "&lt;=&gt;" not in worked
