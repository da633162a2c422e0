"""Whose file it is and how late, from names alone."""

import sys
from datetime import datetime
from pathlib import PurePosixPath

import pytest

from learnable_course.teaching.collecting.crediting import Attempt, File, Register
from learnable_course.teaching.papers.record import Record
from learnable_course.teaching.platforms.roster import Student
from learnable_course.teaching.platforms.senders import senders_of
from teaching.classroom import ADA, NICCOLO, OTHER_ADA, WEI, Classroom, edit, run, zipped

pytestmark = pytest.mark.usefixtures("quick_judge")
CLASS = [
    Student("1001", "Li Chen", "chen@example.org"),
    Student("1002", "Bo Chen", "bchen@example.org"),
    Student("1003", "Mei Li Chen"),
    Student("ada_rossi", "Ada Rossi", group="Team A, Monday"),
    Student("rossi", "Ugo Rossi", group="Team A"),
    Student("Participant 771", "Al Lee"),
    Student("Teilnehmer/in772", "Al Lee"),
]
STAMP = "2027-03-18-10-00-00"


def senders(*names):
    return senders_of([PurePosixPath(name) for name in names])


def credited(*names, signed=""):
    """Whose pile the first file is put on, and whether they are flagged."""
    register = Register(Record("hw"), CLASS, None)
    register.credit(File("", PurePosixPath(names[0]), senders(*names)[0], Attempt("", signed, "")), set())
    return {student.id: bool(pile.flags) for student, pile in register.piles.items() if pile.files}


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("Bo Chen/hw.ipynb", {"1002": False}),
        ("hw1_Chen-Mei-Li.ipynb", {"1003": False}),
        ("hw1_bchen.ipynb", {"1002": False}),
        ("Jo Chen/hw.ipynb", {}),
        ("chen.ipynb", {}),
        ("Bo Chen 1001.ipynb", {}),
        ("Bo Chen and Ada Rossi.ipynb", {}),
        ("Jo Bo Chen_5_assignsubmission_file/hw.ipynb", {"1002": True}),
        ("stranger_1001_9001_hw.ipynb", {"1001": True}),
        ("chenbo_1001_9001_hw.ipynb", {"1002": False}),
        ("rossiada_4411_text.html", {"ada_rossi": False}),
        ("Participant_771_assignsubmission_file/hw.ipynb", {"Participant 771": False}),
        ("Al Lee_772_assignsubmission_file_hw.ipynb", {"Teilnehmer/in772": False}),
        ("Team Z_771_assignsubmission_file/hw.ipynb", {}),
        ("Participant_1001_assignsubmission_file/hw.ipynb", {}),
        ("Team A_771_assignsubmission_file/hw.ipynb", {"ada_rossi": False, "rossi": False}),
        ("Team A-Ugo Rossi_9_assignsubmission_file_/hw.ipynb", {"ada_rossi": False, "rossi": False}),
        ("Team A_assignsubmission_file/hw.ipynb", {"ada_rossi": True, "rossi": True}),
        (f"HW 1_ada_rossi_attempt_{STAMP}_hw.ipynb", {"ada_rossi": False}),
        (f"HW_1_rossi_poging_{STAMP}_hw.ipynb", {"rossi": False}),
        (f"1002/HW 1_unknown_attempt_{STAMP}_hw.ipynb", {"1002": False}),
    ],
)
def test_only_evidence_that_beats_all_other_credits_a_file(name, students):
    assert credited(name) == students


def test_the_notebook_decides_what_the_name_leaves_open_and_outweighs_a_likeness():
    assert credited("chen.ipynb", signed="1002") == {"1002": False}
    assert credited("Jo Bo Chen_5_assignsubmission_file/hw.ipynb", signed="1002") == {"1002": False}
    assert credited("Jo Bo Chen_5_assignsubmission_file/hw.ipynb", signed="1001") == {"1001": True}


def test_blackboard_usernames_keep_their_underscores():
    names = [f"HW_1_{user}_attempt_{STAMP}_hw_2.ipynb" for user in ("ugo_rossi", "ada_rossi", "bchen")]
    assert [sender.id for sender in senders(*names)] == ["ugo_rossi", "ada_rossi", "bchen"]
    assert credited(*names) == {}  # and not to "rossi"


def test_a_student_cannot_imitate_another_platform():
    sender, _ = senders(f"chenbo_LATE_55_9001_x_rossi_attempt_{STAMP}.ipynb", "team1_56_9002_hw.ipynb")
    assert (sender.platform, sender.number, sender.late) == ("Canvas", "55", True)
    assert senders(f"hw_1_2_rossi_attempt_{STAMP}_a.ipynb")[0].time == datetime(2027, 3, 18, 10)


def test_lateness_is_read_in_any_language_and_what_is_not_understood_is_flagged(room):
    room.grade(
        {
            "Quiz_nrossi_poging_2027-03-18-10-00-00_hw.ipynb": room.notebook(NICCOLO),
            "LATE_anon_aB3xZ_90002_hw.ipynb": room.notebook(WEI),
            "Quiz_asmith_attempt_2027-18-03-10-00-00_hw.ipynb": room.notebook(ADA),
            "4411-9 - Ada Smith - 18 March/hw.ipynb": room.notebook(OTHER_ADA),
        }
    )
    rows = list(room.grades().values())[:4]
    assert [row["days late"] for row in rows] == ["3", "1", "0", "0"] and not rows[0]["flags"]
    for row, flag in zip(
        rows[1:], ("Canvas says late", "time in the file's name", "not understood"), strict=True
    ):
        assert flag in row["flags"]


def test_extensions_are_dates_that_count_as_soon_as_they_are_written(room):
    files = {
        f"Quiz_{id}_attempt_2027-03-18-10-00-00_hw.ipynb": room.notebook(id) for id in (NICCOLO, WEI, ADA)
    }
    extensions = "extensions:\n  nrossi@example.org: 2027-03-18\n  00102: 2027-03-17 12:00\n"
    edit(room.course / "quiz.yml", "exercises:", f"{extensions}exercises:")
    assert "Run `assign` again" not in room.grade(files)
    assert [row["days late"] for row in room.grades().values()][:3] == ["0", "1", "3"]
    edit(room.course / "quiz.yml", "00102", "Ada Smith")
    assert f"could be Ada Smith ({ADA}) or Ada Smith ({OTHER_ADA})" in room.grade(status=1)
    edit(room.course / "quiz.yml", "Ada Smith", "00199")
    assert "'00199', who is nobody in the class" in room.grade(status=1)


def test_without_a_class_list_an_extension_may_be_for_someone_yet_to_submit(tmp_path):
    room = Classroom(tmp_path, roster=False)
    edit(room.course / "quiz.yml", "exercises:", "extensions: {al: 2027-03-18, bo: 2027-03-18}\nexercises:")
    assert "'bo' matches none" in room.grade({f"Quiz_al_attempt_{STAMP}_hw.ipynb": room.notebook()})
    assert room.grades()["al"]["days late"] == "0"


def test_the_groups_of_a_roster_are_kept_for_grading(room):
    roster = room.folder / "teams.csv"
    roster.write_text(
        f"id,name,Groups\n{NICCOLO},N,Team A\n{WEI},W,Team A\n{ADA},A,Team B\n", encoding="utf-8"
    )
    room.assign("--roster", roster)
    download = room.folder / "teams.zip"
    download.write_bytes(zipped({"Team A_12_assignsubmission_file/hw.ipynb": room.notebook(WEI)}))
    run("grade", room.assigned, download, "--out", room.out, "--decimal", "point")
    assert [(row["total"], row["flags"]) for row in room.grades().values()] == [("6.5", "")] * 2 + [("0", "")]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_sender_whose_folder_is_not_named_in_unicode_is_graded(room):
    folder = room.folder / "unzipped" / "Zo\udce9 Bl\udce9_9_assignsubmission_file"
    folder.mkdir(parents=True)
    (folder / "hw.ipynb").write_text(room.notebook(ADA), encoding="utf-8")
    run("grade", room.assigned, folder.parent, "--out", room.out, "--decimal", "point")
    assert room.grades()[ADA]["total"] == "6.5"
    assert "came from Zo? Bl?" in room.grades()[ADA]["flags"]
