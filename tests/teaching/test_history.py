"""No mark is lost, whatever is done with the sheets."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from learnable_course.errors import CourseError
from learnable_course.output.publishing import drafting
from teaching.classroom import ADA, NICCOLO, OTHER_ADA, WEI, edit, running, save_table, snapshot, table

pytestmark = pytest.mark.usefixtures("quick_judge")
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


@pytest.fixture
def graded(room):
    proof = "|H| is finite.\n|H| > 1 || so\nthen |H| = |G|\nDone."
    room.grade({f"{id}.ipynb": room.notebook(id, proof=proof) for id in (NICCOLO, WEI)})
    return room


def copy_marked(room, name, mark, comment="", encoding="utf-8-sig"):
    rows = table(room.out / "marks.csv")
    rows[0].update(mark=mark, comment=comment)
    save_table(room.folder / name, rows, encoding=encoding)
    return "--marks", room.folder / name


def standing(room):
    row = table(room.out / "marks.csv")[0]
    assert room.grades()[NICCOLO]["2(b)"] == row["mark"]
    return row["mark"], row["comment"]


def test_an_untouched_sheet_full_of_bars_regrades_to_the_same_bytes(graded):
    before = {path: path.read_bytes() for path in graded.out.glob("*.csv")}
    graded.grade()
    assert {path: path.read_bytes() for path in graded.out.glob("*.csv")} == before


def test_an_old_file_undoes_no_correction_and_the_history_has_both(graded):
    first = copy_marked(graded, "m1.csv", "2")
    graded.grade(None, *first)
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "1")
    assert "from 2 to 1" in graded.grade(None, *first)
    assert "older than the history" in graded.grade(None, *first)
    assert standing(graded) == ("1", "")
    history = [(Path(row["from"]).name, row["mark"]) for row in table(graded.out / "history.csv")]
    assert history == [("m1.csv, row 2", "2"), ("marks.csv, row 2", "1")]


@pytest.mark.parametrize("together", [True, False])
def test_two_markers_who_disagree_are_named_until_it_is_settled(graded, together):
    one, other = copy_marked(graded, "m1.csv", "2.5"), copy_marked(graded, "m2.csv", "1")
    if not together:
        graded.grade(None, *one)
    before = snapshot(graded.out)
    said = graded.grade(None, *(one if together else ()), *other, status=1)
    assert all(words in said for words in ("Niccolò Rossi 2(b): 2.5 (", "m1.csv, row 2", "m2.csv, row 2"))
    assert snapshot(graded.out) == before
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "2.5!")
    for _ in range(2):
        graded.grade(None, *one, *other)
        assert standing(graded) == ("2.5", "")
    assert "1" in [row["mark given"] for row in table(graded.out / "history.csv")]


def test_a_comment_is_overruled_with_its_mark(graded):
    ann, bo = (
        copy_marked(graded, "a.csv", "0", "No proof given."),
        copy_marked(graded, "b.csv", "2", "Correct."),
    )
    graded.grade(None, *ann)
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "2!", "No proof given.")
    graded.grade(None, *bo)
    assert standing(graded) == ("2", "Correct.")


def test_markers_who_agree_keep_both_comments_and_one_may_correct_their_own(graded):
    one, other = copy_marked(graded, "m1.csv", "2", "Good."), copy_marked(graded, "m2.csv", "2", "Short.")
    graded.grade(None, *one, *other)
    edit(one[1], ",2,Good.", ",1,Good.")
    graded.grade(None, *one, *other)
    assert standing(graded) == ("1", "Good.\nShort.")


def test_a_missing_row_or_sheet_erases_nothing_but_an_emptied_cell_withdraws(graded):
    blank = (graded.out / "marks.csv").read_bytes()
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "2", "Fine.")
    graded.grade()
    save_table(graded.out / "marks.csv", table(graded.out / "marks.csv")[2:])
    graded.grade()
    (graded.out / "marks.csv").unlink()
    graded.grade()
    (graded.out / "marks.csv").write_bytes(blank)
    graded.grade()
    assert standing(graded) == ("2", "Fine.")
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "")
    assert "from 2 to no mark" in graded.grade()
    assert standing(graded) == ("", "")


def test_a_comment_in_cp1251_is_named_and_recovered_and_no_letter_turns_into_a_question_mark(graded):
    comment = "Почти верно, но нет базы индукции"
    graded.type_mark("marks.csv", WEI, "2(b)", "1", "Why is ε > 0?")
    graded.grade()
    saved = copy_marked(graded, "graded/marks.csv", "2", comment, "cp1251")[1].read_bytes()
    said = graded.grade()
    (kept,) = (path for path in (graded.out / "history/received").iterdir() if path.read_bytes() == saved)
    assert "row 2: the file is not in Unicode" in said and f"--marks {kept} --encoding cp1251" in said
    assert table(graded.out / "marks.csv")[2]["comment"] == "Why is ε > 0?"
    graded.grade(None, "--marks", kept, "--encoding", "cp1251")
    assert standing(graded) == ("2", comment)


def test_days_typed_under_automatic_and_a_column_of_notes_are_named(graded):
    edit(graded.out / "overrides.csv", "days late,,,0,", "days late,,,2,")
    assert "'2' is typed under 'automatic'" in graded.grade(status=1)
    save_table(graded.out / "overrides.csv", [{"mark": "", "comment": "", "row": "", "Notes": "Ask Ada."}])
    assert "columns that are not read: notes" in graded.grade()
    assert any(b"Ask Ada." in data for data in snapshot(graded.out / "history/received").values())


def test_a_mark_for_an_earlier_attempt_is_flagged_until_it_is_confirmed(graded):
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "2")
    for proof in ("By pairs.", "By triples."):
        graded.grade({f"{NICCOLO}.ipynb": graded.notebook(NICCOLO, proof=proof)})
        assert "have changed" in graded.grades()[NICCOLO]["flags"]
        save_table(graded.out / "marks.csv", [table(graded.out / "marks.csv")[0] | {"seen": ""}])
        graded.grade()
        assert (graded.grades()[NICCOLO]["flags"], standing(graded)) == ("", ("2", ""))


def test_a_damaged_or_later_history_stops_the_run_and_a_lost_one_is_rebuilt(graded):
    graded.type_mark("marks.csv", NICCOLO, "2(b)", "2")
    graded.grade()
    history = graded.out / "history/marks.json"
    for text, message in ((json.dumps({"format": 2}), "has format 2"), ("{", "is damaged")):
        history.write_text(text, encoding="utf-8")
        assert message in graded.grade(status=1)
    history.unlink()
    graded.grade()
    assert standing(graded) == ("2", "")


def test_results_of_the_first_release_migrate_whole(room):
    """The record and the sheets were written by that release, and the totals are the ones that it gives."""
    shutil.rmtree(room.assigned)
    shutil.copytree(Path(__file__).parent / "first_release", room.folder, dirs_exist_ok=True)
    shutil.copy(room.out / "marks.csv", room.folder / "old.csv")
    room.assign()
    proofs = {NICCOLO: "By induction.", WEI: "By pairs.", OTHER_ADA: "Second try."}
    proofs[ADA] = f"See ![](data:image/png;base64,{PIXEL})"
    said = room.grade({f"{id}.ipynb": room.notebook(id, proof=proof) for id, proof in proofs.items()})
    rows = [(running(row), "have changed" in row["flags"]) for row in room.grades().values()]
    assert rows == [("8.5", False), ("5.62", False), ("7.5", False), ("7", True), ("0", False)]
    assert "marked below what the judge now gives" in room.grades()[WEI]["flags"]
    assert "1 typed mark(s) match no student" in said and len(table(room.out / "history.csv")) == 7
    assert standing(room) == ("2", "Perché così?")
    room.type_mark("marks.csv", NICCOLO, "2(b)", "1")
    room.grade(None, "--marks", room.folder / "old.csv")
    assert standing(room) == ("1", "")


KILLED = """
import os, sys
from pathlib import Path
from learnable_course.output import publishing

install = publishing._install
publishing._install = lambda source, target: os._exit(9) if target.name == "b" else install(source, target)
with publishing.drafting(Path(sys.argv[1])) as draft:
    draft.write("a", "second")
    draft.write("b", "second")
"""


def test_the_next_run_clears_up_after_a_killed_one_but_not_a_living_one(tmp_path):
    def publish(text):
        with drafting(tmp_path) as draft:
            draft.write("a", text)
            draft.write("b", text)

    publish("first")
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == 9
    assert (tmp_path / "a").read_text() == "second" and list(tmp_path.glob(".unfinished-*"))
    publish("third")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".learnable-files.json", "a", "b"]
    with drafting(tmp_path) as draft:
        draft.write("a", "fourth")
        with pytest.raises(CourseError, match="another run is writing"):
            publish("fifth")
    assert (tmp_path / "a").read_text() == "fourth"
