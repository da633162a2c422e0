import json
import re
import shutil

import openpyxl
import pytest

from learnable_course.teaching.grading import judging, marking
from teaching.classroom import (
    ADA,
    BOLD,
    NICCOLO,
    OTHER_ADA,
    WEI,
    Classroom,
    edit,
    run,
    running,
    table,
    zipped,
)
from teaching.platforms import RECEIPT


def moodle(name, number, file="hw.ipynb"):
    return f"{name}_{number}_assignsubmission_file_/{file}"


def blackboard(user, time, rest="_hw.ipynb"):
    return f"Toy_quiz_{user}_attempt_2027-03-{time}{rest}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("moodle"))
    added = sum(room.numbers(WEI)[name] for name in "wh")
    script = f"<script>alert(1)</script> open({str(room.folder / 'ran')!r}, 'w')"
    room.files = {
        moodle("Rossi Niccolo", 7, "all.zip"): zipped(
            {
                "work/final FINAL.ipynb.txt": room.notebook(NICCOLO),
                "work/.ipynb_checkpoints/x-checkpoint.ipynb": room.handout(NICCOLO),
                "__MACOSX/work/._x.ipynb": b"\0\5",
            }
        ),
        moodle("伟 王", 8): room.notebook(WEI, {"1(a)": added, "1(b)": "no idea!", "2(a)": ""}),
        moodle("Ada Smith", 9): room.notebook(OTHER_ADA, {"1(a)": "=cmd|calc", "1(b)": script}, proof=script),
        moodle("=1+1 bBoldb", 10, "scan.pdf"): b"%PDF-1.7",
        "notes.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "1 + 1"}]}),
    }
    room.said = room.grade(room.files)
    return room


def test_every_student_has_a_row_and_a_page(graded):
    assert {id: (row["status"], running(row)) for id, row in graded.grades().items()} == {
        NICCOLO: ("graded", "6.5"),
        WEI: ("awaiting marks", "1"),
        ADA: ("not submitted", "0"),
        OTHER_ADA: ("awaiting marks", "2.5"),
        BOLD: ("awaiting marks", "0"),
    }
    assert "scan.pdf: a PDF, not a notebook" in graded.feedback(BOLD).read_text(encoding="utf-8")
    assert "Nothing was received" in graded.feedback(ADA).read_text(encoding="utf-8")


def test_a_log_gets_the_report_without_progress_bars(graded):
    assert "awaiting marks" in graded.said and "\r" not in graded.said


def test_missing_unreadable_and_wrong_are_told_apart(graded):
    row = graded.grades()[WEI]
    assert (row["wrong"], row["unreadable"], row["missing"]) == ("1(a)", "1(b)", "2(a) 2(b) 3(a)")
    assert "Multiply; do not add." in graded.feedback(WEI).read_text(encoding="utf-8")
    assert "1 × Multiply; do not add." in (graded.out / "summary.html").read_text(encoding="utf-8")


def test_every_file_is_graded_or_has_a_reason(graded):
    outcomes = {row["file"].rpartition("/")[2]: row["reason"] for row in table(graded.out / "files.csv")}
    assert outcomes == {
        "final FINAL.ipynb.txt": "",
        "x-checkpoint.ipynb": "Jupyter's automatic copy",
        "._x.ipynb": "added by macOS",
        "hw.ipynb": "",
        "scan.pdf": "",
        "notes.ipynb": "a notebook with none of this assignment's answer cells; matches nobody on the roster",
    }


def test_students_text_stays_text(graded):
    assert graded.grades()[BOLD]["name"] == "'=1+1 <b>Bold</b>"
    assert "'=cmd|calc" in [row["answer"] for row in table(graded.out / "marks.csv")]
    sheet = openpyxl.load_workbook(graded.out / "grades.xlsx").active
    assert [(cell.value, cell.data_type) for cell in sheet[6][:2]] == [(BOLD, "s"), ("=1+1 <b>Bold</b>", "s")]
    assert sheet["E2"].value == 6.5
    ours = f"<script>{marking.SCRIPT}</script>"
    pages = [path.read_text(encoding="utf-8").replace(ours, "") for path in graded.out.rglob("*.html")]
    assert not any("<script" in page or "<b>Bold" in page for page in pages)
    assert "&lt;script&gt;" in graded.feedback(OTHER_ADA).read_text(encoding="utf-8")
    assert not (graded.folder / "ran").exists()


def test_pages_show_maths_and_ask_for_nothing(graded, page):
    for path in (graded.assigned / "sheets.html", graded.feedback(OTHER_ADA)):
        page.goto(path.as_uri())
        assert page.locator("math mfrac").first.bounding_box()["height"] > 20
        assert not re.search(r"\$|\\dfrac|\\begin", page.inner_text("main"))
    page.goto((graded.out / "summary.html").as_uri())
    page.get_by_role("link", name="2(b)").click()
    for _ in graded.grades():  # the answers come one at a time, in an order that hides the names
        if OTHER_ADA not in page.inner_text("article:visible"):
            page.keyboard.press("j")
    assert "<script>alert(1)</script>" in page.inner_text("main")
    page.goto(page.get_by_role("link", name="The whole script").evaluate("link => link.href"))
    assert "/marking/" in page.url
    assert "2.5 out of 10 so far" in page.inner_text("main")
    assert page.faults == []


def test_blackboard_times_decide_the_attempt_and_the_penalty(room, quick_judge):
    room.grade(
        {
            blackboard("nrossi", "15-18-10-59"): room.notebook(NICCOLO),
            blackboard("nrossi", "15-18-10-59", ".txt"): RECEIPT,
            blackboard("wwang", "16-18-11-00"): room.notebook(WEI),
            blackboard("wwang", "14-09-00-00", "_hw (9).ipynb"): room.notebook(WEI, {"1(a)": 1}),
            blackboard(ADA, "14-09-00-00"): room.notebook(ADA, {"1(a)": 1}),
            blackboard(ADA, "25-09-00-00"): room.notebook(ADA),
            blackboard(OTHER_ADA, "14-09-00-00"): room.notebook(OTHER_ADA),
            blackboard(OTHER_ADA, "15-09-00-00"): room.handout(OTHER_ADA),
        }
    )
    rows = [(running(row), row["days late"], row["flags"][:18]) for row in room.grades().values()]
    assert rows[:4] == [
        ("6.5", "0", ""),
        ("3.25", "2", "An earlier attempt"),
        ("3.5", "0", ""),
        ("6.5", "0", ""),
    ]
    room.type_mark("marks.csv", WEI, "days late", "0", "Extension granted.")
    room.grade()
    assert room.grades()[WEI]["total"] == "6.5" and room.grades()[WEI]["status"] == "graded"


def test_canvas_lateness_and_a_borrowed_handout_are_flagged(room, quick_judge):
    room.grade(
        {
            "rossiniccolo_LATE_5501_90002_hw-2.ipynb": room.notebook(NICCOLO),
            "rossiniccolo_late_5501_90001_hw.ipynb": room.notebook(NICCOLO, {"1(a)": 1}),
            "王伟_5502_90003_quiz_00101_Niccolò-Rossi.ipynb": room.notebook(NICCOLO),
            "strangersam_5509_90004_hw.ipynb": room.notebook(BOLD),
            "smithada_5503_90005_hw.ipynb": room.notebook(ADA),
            "smithada_5504_90006_hw.ipynb": room.notebook(ADA),
        }
    )
    grades = room.grades()
    assert (grades[NICCOLO]["late penalty"], grades[NICCOLO]["1(a)"]) == ("1.62", "3")
    assert "handed in by 王伟" in grades[NICCOLO]["flags"] and "Canvas says late" in grades[NICCOLO]["flags"]
    assert "handout of Niccolò Rossi" in grades[WEI]["flags"] and grades[WEI]["1(a)"] == ""
    assert "strangersam" in grades[BOLD]["flags"]
    assert "several accounts" in grades[ADA]["flags"]


def test_a_folder_named_by_id_settles_a_stray_and_damage_is_survived(room, quick_judge):
    other = Classroom(room.folder / "other")
    whole = room.notebook(NICCOLO)
    anonymous = re.sub(r"learnable-1-[\w-]+", "", room.notebook(WEI))
    room.grade(
        {"a.ipynb": whole[: whole.index("answer_4a")], "b.ipynb": anonymous, "c.ipynb": other.notebook(ADA)}
    )
    assert (running(room.grades()[NICCOLO]), room.grades()[WEI]["status"]) == ("5.5", "not submitted")
    assert "damaged" in room.grades()[NICCOLO]["notes"]
    assert "another assignment" in table(room.out / "files.csv")[2]["reason"]
    (room.folder / "extra" / WEI).mkdir(parents=True)
    (room.folder / "extra" / WEI / "b.ipynb").write_text(anonymous, encoding="utf-8")
    run("grade", room.assigned, room.folder / "download.zip", room.folder / "extra", "--out", room.out)
    assert room.grades()[WEI]["1(a)"] == "3"


def test_one_handout_for_everyone_with_and_without_a_roster(tmp_path, quick_judge):
    room = Classroom(tmp_path, roster=False)
    files = {
        moodle("Ada Smith", 31): room.notebook(name="Ada Smith", student_id="103"),
        moodle("Ada Smith", 32): room.notebook(changes={"4(a)": 2}, student_id=OTHER_ADA),
        moodle("Niccolò Rossi", 33): room.notebook(name="王伟"),
        "loose.ipynb": room.notebook(name="Bold", student_id=BOLD),
    }
    room.grade(files)
    totals = {id: running(row) for id, row in room.grades().items()}
    assert totals == {"31": "6.5", "32": "5.5", "33": "6.5", BOLD: "6.5"}
    room.grade(files, "--roster", room.course / "roster.csv")
    totals = {id: running(row) for id, row in room.grades().items()}
    assert totals == {ADA: "6.5", OTHER_ADA: "5.5", NICCOLO: "6.5", WEI: "0", BOLD: "6.5"}
    assert "handout of 王伟" in room.grades()[NICCOLO]["flags"]
    assert len(list((room.out / "feedback").iterdir())) == 4  # and Niccolò's is held


def test_a_proof_typed_over_its_heading_reaches_the_marker_without_metadata(room, quick_judge):
    def overtyped(student, text):
        notebook = json.loads(room.notebook(student))
        (cell,) = (cell for cell in notebook["cells"] if cell["metadata"])
        cell.update(metadata={}, source=text)
        return json.dumps(notebook)

    room.grade({"a.ipynb": overtyped(ADA, "By induction."), "b.ipynb": overtyped(WEI, "")})
    assert [room.grades()[id]["status"] for id in (ADA, WEI)] == ["awaiting marks", "graded"]
    assert "By induction." in (room.out / "marking/answer_2b.html").read_text(encoding="utf-8")


def test_a_namesake_whose_file_cannot_be_placed_is_flagged(room, quick_judge):
    room.grade({moodle("Ada Smith", 1): room.notebook(ADA), moodle("Ada Smith", 2, "hw.pdf"): "%PDF"})
    assert "Ada Smith_2_" in room.grades()[OTHER_ADA]["flags"]


@pytest.mark.slow
def test_an_answer_that_hangs_or_breaks_its_check_costs_only_itself(room, monkeypatch):
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_ANSWER", 3)
    answers = {NICCOLO: 100, WEI: 200, ADA: 300, OTHER_ADA: 5}
    room.grade({f"{id}.ipynb": room.notebook(id, {"4(a)": text}) for id, text in answers.items()})
    rows = [(running(row), row["to mark"]) for row in room.grades().values()]
    assert rows[:4] == [("5.5", "4(a)")] * 3 + [("6.5", "")]


def test_changed_numbers_stop_grading_and_old_editions_are_flagged(room, quick_judge):
    files = {"a.ipynb": room.notebook(ADA)}
    edit(room.course / "exercises/01-toys.md", "1000, 9999", "10000, 99999")
    assert "draws other numbers" in room.grade(files, status=1)
    room.assign()
    room.grade()
    assert "earlier edition" in room.grades()[ADA]["flags"]


def test_feedback_shows_only_what_the_assignment_allows(room, quick_judge):
    files, key = {"a.ipynb": room.notebook(ADA, {"1(a)": 1})}, str(room.right(ADA)["1(a)"])
    edit(room.course / "quiz.yml", "exercises:", "feedback: marks\nexercises:")
    assert "Run `assign` again" in room.grade(files)
    pages = [room.feedback(ADA).read_text(encoding="utf-8")]
    for old, new in ((": marks", ": marks"), (": marks", ": solutions")):
        edit(room.course / "quiz.yml", old, new)
        room.assign()
        room.grade()
        pages.append(room.feedback(ADA).read_text(encoding="utf-8"))
    assert [(key in page, "row by row" in page) for page in pages] == [
        (True, False),
        (False, False),
        (True, True),
    ]


def test_the_folders_can_be_moved_together(room, tmp_path_factory, quick_judge):
    (room.folder / "a.ipynb").write_text(room.notebook(ADA), encoding="utf-8")
    moved = tmp_path_factory.mktemp("laptop") / "term"
    shutil.move(room.folder, moved)
    assert "1 graded" in run("grade", moved / "assigned", moved / "a.ipynb", "--out", moved / "graded")


def test_folders_given_in_the_wrong_places_are_refused(room, quick_judge):
    assert "has no private/record.json" in run(
        "grade", room.course, room.assigned, "--out", room.out, status=1
    )
    assert "folder of its own" in run("grade", room.assigned, room.course, "--out", room.assigned, status=1)
    assert "does not exist" in room.grade(status=1)
