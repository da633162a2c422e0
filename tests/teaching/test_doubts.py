"""Doubt goes to a person, and what is plain needs no one."""

import json
import zipfile
from itertools import product

import pytest

from learnable_course.teaching.collecting import archives
from teaching.changes import ADDITIONS, MOVES, PROGRAM, PROOF, TYPED_ONLY, Submission
from teaching.classroom import ADA, NICCOLO, WEI, edit, running, table

pytestmark = pytest.mark.usefixtures("quick_judge")


def graded_after(room, cases, answers):
    """The row of grades for each change to a part, made by a student of its own."""
    roster = room.folder / "class.csv"
    roster.write_text("id\n" + "".join(f"s{at:03}\n" for at in range(len(cases))), encoding="utf-8")
    room.assign("--roster", roster)
    files = {}
    for at, ((_, change), part) in enumerate(cases):
        work = Submission(room.handout(f"s{at:03}"), room.right(f"s{at:03}") | answers)
        change(work, part)
        files |= work.sent(f"s{at:03}")
    room.grade(files)
    return {(name, part): row for ((name, _), part), row in zip(cases, room.grades().values(), strict=True)}


def test_an_answer_out_of_place_earns_its_mark_or_is_held(room):
    cases = [*product(MOVES.items(), ("1(a)", "2(a)")), *product(TYPED_ONLY.items(), ("1(a)", "2(a)"))]
    rows = graded_after(room, cases, {})
    lost = [case for case, row in rows.items() if "0" in [row[part] for part in ("1(a)", "1(b)", "2(a)")]]
    assert lost == [] and all(row["flags"] for row in rows.values() if row["total"] != "6.5")


def test_a_proof_or_program_out_of_place_reaches_the_marker(room):
    cases = [*product(MOVES.items(), (PROOF,)), *product([("a.py", MOVES["a.py"])], (PROGRAM,))]
    rows = graded_after(room, cases, {PROOF: "Zebras induct.", PROGRAM: "return x"})
    assert [case for case, row in rows.items() if case[1] not in row["to mark"]] == []
    page = (room.out / "marking/answer_2b.html").read_text(encoding="utf-8")
    for entry in page.split("<article")[1:]:
        assert "Zebras induct." in entry or "And also" in entry or "<h3>File 1" in entry
    offered = [zipfile.ZipFile(path).namelist() for path in room.out.glob("marking/scripts/*.zip")]
    assert ["1-hw.ipynb", "2-a.docx"] in offered


def test_what_is_plainly_right_wrong_or_blank_needs_no_one(room):
    answers = {"1(b)": "12345", PROOF: "By induction."}
    rows = graded_after(room, [*product(ADDITIONS.items(), ("1(a)",))], answers | {PROGRAM: "return x"})
    assert {(row["wrong"], row["to mark"]) for row in rows.values()} == {("1(b)", "2(b) 3(a)")}
    laid_out = room.notebook("s000", {"1(a)": "", "2(a)": ""}, proof="By induction.").replace(
        'r\\"\\"\\"', "r'''"
    )
    room.grade(
        {"s000/hw.ipynb": laid_out.replace('\\"\\"\\"', "'''"), "s000/.DS_Store": "x", "s000/empty": ""}
    )
    assert (room.grades()["s000"]["missing"], room.grades()["s000"]["flags"]) == ("1(a) 2(a) 3(a)", "")


def test_a_scan_alone_holds_every_part_and_a_notebook_that_is_refused_holds_the_wrong_ones(room, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 50_000)
    draft = room.notebook(WEI, {"1(a)": 1})
    room.grade({f"{ADA}/scan.png": b"\0", f"{WEI}/a.ipynb": draft, f"{WEI}/b.ipynb": draft + " " * 50_000})
    room.type_mark("marks.csv", ADA, "2(b)", "2")
    room.grade()
    assert room.grades()[ADA]["to mark"] == "1(a) 1(b) 2(a) 3(a) 4(a)"
    assert room.grades()[WEI]["to mark"] == "1(a) 2(b) 3(a)"


def test_the_final_version_beats_a_draft_and_a_long_proof_is_shown_whole(room):
    final = room.notebook(ADA, proof="So. " * 5200 + "The end.")
    room.grade({"hw-1.ipynb": room.notebook(ADA, {"1(b)": ""}), "hw-1-final.ipynb": final})
    row = room.grades()[ADA]
    assert (running(row), row["file"]) == ("6.5", "hw-1-final.ipynb") and "2(b) is cut" in row["notes"]
    assert "The end." in (room.out / "marking/answer_2b.html").read_text(encoding="utf-8")


def test_otters_zero_for_a_program_that_it_did_not_find_decides_nothing(room):
    room.grade({f"{ADA}/hw.ipynb": room.notebook(ADA), f"{ADA}/sol.py": "def multiply(x): return x"})
    results = room.folder / "otter" / room.feedback(ADA).stem / "results.json"
    results.parent.mkdir(parents=True)
    results.write_text(json.dumps({"tests": [{"name": "answer_3a", "score": 0, "max_score": 1}]}))
    room.grade(None, "--marks", room.folder / "otter")
    assert "3(a)" in room.grades()[ADA]["to mark"]
    room.type_mark("marks.csv", ADA, "3(a)", "0!", "")
    room.grade()
    assert "3(a)" not in room.grades()[ADA]["to mark"]


@pytest.mark.parametrize("has_record", [True, False], ids=["this release", "an earlier one"])
def test_a_regrade_lists_each_change_and_lowers_nothing_without_a_word(room, has_record):
    more = {id: {"1(a)": room.right(id)["1(a)"] + 1} for id in (WEI, NICCOLO)}
    room.grade({f"{id}.ipynb": room.notebook(id, more.get(id, {})) for id in (ADA, WEI, NICCOLO)})
    room.type_mark("overrides.csv", NICCOLO, "1(a)", "1")
    room.grade()
    if not has_record:
        (room.out / "history/returned.json").unlink()
    edit(room.course / "solutions/01-toys.md", "v.w * v.h", "v.w * v.h + 1")
    for said in (room.grade(), room.grade()):
        rows = [(room.grades()[id]["status"], running(room.grades()[id])) for id in (ADA, WEI, NICCOLO)]
        assert rows == [("awaiting marks", "6.5"), ("graded", "6.5"), ("awaiting marks", "4.5")]
        assert "Ada Smith 1(a): from 3 to 0. The key" in said
    room.type_mark("marks.csv", ADA, "1(a)", "0")
    room.grade()
    assert (room.grades()[ADA]["status"], room.grades()[ADA]["total"]) == ("graded", "3.5")
    changes = [
        (row["id"], row["part"], row["returned"], row["now"]) for row in table(room.out / "changes.csv")
    ]
    assert changes[-4:] == [
        *((WEI, "1(a)", "0", "3"), (WEI, "total", "3.5", "6.5")),
        *((ADA, "1(a)", "3", "0"), (ADA, "total", "6.5", "3.5")),
    ]


def test_a_later_time_raises_no_penalty_without_a_word(room):
    for day in (15, 17):
        room.grade({f"Quiz_{ADA}_attempt_2027-03-{day}-10-00-00_hw.ipynb": room.notebook(ADA)})
    assert (room.grades()[ADA]["status"], running(room.grades()[ADA])) == ("awaiting marks", "6.5")
    room.type_mark("marks.csv", ADA, "days late", "2")
    assert "days late: from 0 to 2" in room.grade()
    assert (room.grades()[ADA]["status"], room.grades()[ADA]["total"]) == ("graded", "3.25")


def test_a_due_time_with_a_zone_in_an_older_record_is_read_as_it_was(room):
    for path in (room.course / "quiz.yml", room.assigned / "private/record.json"):
        edit(path, "2027-03-15 18:00", "2027-03-15T18:00+01:00")
    room.grade({f"Quiz_{ADA}_attempt_2027-03-15-18-30-00_hw.ipynb": room.notebook(ADA)})
    assert room.grades()[ADA]["days late"] == "1"
