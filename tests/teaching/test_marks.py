from pathlib import Path

import openpyxl
import pytest

from learnable_course.teaching.grading import reports
from teaching.classroom import ADA, NICCOLO, WEI, edit, running, save_table, snapshot, table

pytestmark = pytest.mark.usefixtures("quick_judge")


@pytest.fixture
def marked(room):
    room.files = {f"{id}.ipynb": room.notebook(id, proof="By induction on $N$.") for id in (NICCOLO, WEI)}
    room.grade(room.files)
    room.type_mark("marks.csv", NICCOLO, "2(b)", "2", "Nearly.")
    return room


def test_marks_and_overrides_survive_a_corrected_key(marked):
    marked.type_mark("overrides.csv", WEI, "1(a)", "2.5")
    marked.type_mark("overrides.csv", ADA, "1(b)", "1!", "On paper.")
    edit(marked.course / "solutions/01-toys.md", "v.w * v.h", "v.w * v.h + 1")
    marked.grade()
    first = snapshot(marked.out)
    marked.grade()
    rows = [(row["status"], row["1(a)"], row["2(b)"], running(row)) for row in marked.grades().values()]
    assert rows[:3] == [
        ("graded", "0", "2", "5.5"),
        ("awaiting marks", "2.5", "", "6"),
        ("graded", "0", "0", "1"),
    ]
    assert "Nearly." in marked.feedback(NICCOLO).read_text(encoding="utf-8")
    assert snapshot(marked.out)[Path("marks.csv")] == first[Path("marks.csv")]
    assert not (marked.out / "set-aside").exists()


@pytest.mark.parametrize(
    ("delimiter", "encoding", "mark", "comment"),
    [
        (";", "cp1252", "1,5", "Perché così?"),
        (",", "gbk", "１．５", "证明不完整"),
        ("\t", "utf-16", "1.5", "ε"),
        (",", "utf-8", "1.5E+00", "So."),
    ],
)
def test_a_sheet_saved_by_excel_in_another_locale(marked, delimiter, encoding, mark, comment):
    rows = table(marked.out / "marks.csv")
    rows[0].update(mark=mark, comment=comment)
    for row in rows:
        row["id"] = row["id"].lstrip("0")
    save_table(marked.out / "marks.csv", rows[::-1], delimiter, encoding)
    marked.grade(None, "--decimal", "comma")
    assert marked.grades(";")[NICCOLO]["2(b)"] == "1,5"
    assert comment in marked.feedback(NICCOLO).read_text(encoding="utf-8")


def test_an_assistants_workbook_is_taken_in_and_erases_nothing(marked):
    rows = table(marked.out / "marks.csv")
    rows[0]["mark"], rows[2]["mark"] = None, 0.5
    workbook = openpyxl.Workbook()
    for row in [list(rows[0]), *(list(row.values()) for row in rows)]:
        workbook.active.append(row)
    workbook.save(marked.out / "marks.xlsx")
    assert "marks.xlsx was not read" in marked.grade()
    marked.grade(None, "--marks", marked.out / "marks.xlsx")
    assert [row["mark"] for row in table(marked.out / "marks.csv")[:3]] == ["2", "", "0.5"]


def test_a_mark_outlives_a_new_attempt_and_a_student_who_leaves(marked):
    marked.grade({"new.ipynb": marked.notebook(NICCOLO, proof="By pairs.")})
    assert "2(b): The answer, its key or its points have changed" in marked.grades()[NICCOLO]["flags"]
    roster = marked.course / "roster.csv"
    for old, new, said in ((NICCOLO, "00999", "1 typed mark(s) match no"), ("00999", NICCOLO, "1 graded")):
        edit(roster, old, new)
        marked.assign("--roster", roster)
        assert said in marked.grade(marked.files)
    assert (marked.grades()[NICCOLO]["2(b)"], marked.grades()[NICCOLO]["flags"]) == ("2", "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",2,Nearly", ",25,Nearly", "row 2: the mark 25 is more than the part's 2.5"),
        (",2,Nearly", ",0.125,Nearly", "row 2: the mark 0.125 has more than two decimals"),
        (",2,Nearly", ",01:05,Nearly", "row 2: the mark '01:05' is not a number"),
        (",2,Nearly", ",1,5,Nearly", "row 2: the cells have shifted"),
        ("seen,row", "seen,row;", "all in one column"),
        (",to mark,,2.5,,", ",to mark,2,2.5,,", "row 4: '2' is typed under 'automatic'"),
        (",mark,", ",voto,", "has no row with the headings"),
    ],
)
def test_a_slip_in_the_sheet_is_named_and_nothing_is_lost(marked, old, new, message):
    edit(marked.out / "marks.csv", old, new)
    before = snapshot(marked.out)
    assert message in marked.grade(status=1)
    assert snapshot(marked.out) == before


def test_an_interrupted_run_leaves_the_earlier_results(marked, monkeypatch):
    before, replace = snapshot(marked.out), Path.replace

    def fail_at_marks(error):
        def replacing(source, target):
            if target.name == "marks.csv" and source.parent.name == "new":
                raise error
            return replace(source, target)

        return replacing

    for error, status in ((KeyboardInterrupt, 130), (PermissionError, 1)):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", fail_at_marks(error))
            marked.grade(None, "--decimal", "comma", status=status)
        assert snapshot(marked.out) == before

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(reports.Reports, "finish", interrupt)
    marked.grade(status=130)
    assert snapshot(marked.out) == before


def test_grades_edited_in_the_wrong_file_are_set_aside(marked):
    edit(marked.out / "grades.csv", "6.5", "9.75")
    assert "grades.csv had been changed" in marked.grade()
    assert "9.75" in (marked.out / "set-aside/grades-1.csv").read_text(encoding="utf-8")


def test_marks_for_someone_who_sent_nothing_are_held_until_they_are_confirmed(room):
    room.grade({})
    room.type_mark("marks.csv", ADA, "2(b)", "2.5")
    room.type_mark("overrides.csv", ADA, "1(a)", "1!")
    room.grade()
    assert (room.grades()[ADA]["status"], room.grades()[ADA]["to mark"]) == ("awaiting marks", "2(b)")
    room.type_mark("marks.csv", ADA, "2(b)", "2.5!")
    room.grade()
    assert (room.grades()[ADA]["status"], room.grades()[ADA]["total"]) == ("graded", "3.5")
    assert str(room.right(ADA)["1(a)"]) in room.feedback(ADA).read_text(encoding="utf-8")
