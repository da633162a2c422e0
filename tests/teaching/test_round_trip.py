"""From a platform's own downloads to what it holds after the uploads, in the models of `platforms`."""

from datetime import datetime

import nbformat
import pytest

from teaching import platforms
from teaching.classroom import (
    ADA,
    NICCOLO,
    OTHER_ADA,
    WEI,
    Classroom,
    filled,
    run,
    save_table,
    snapshot,
    table,
)
from teaching.platforms import Blackboard, Canvas, Moodle, Person, rows_in

pytestmark = pytest.mark.usefixtures("quick_judge")
ON_TIME, A_DAY_LATE = datetime(2027, 3, 15, 18, 10), datetime(2027, 3, 16, 0, 5)


def people():
    """Those of the roster, but for the last, and one who is not on it."""
    return [
        Person(771, "Niccolò Rossi", "nrossi@example.org", "Team A", ON_TIME),
        Person(772, "伟 王", "wwang@example.org", "Team A", A_DAY_LATE),
        Person(773, "Ada Smith", "asmith@example.org", "Team B", ON_TIME),
        Person(774, "Ada Smith", "asmith2@example.org", "Team B"),
        Person(775, "Sam Stranger", "sam@example.org", "Team C"),
    ]


def saved(room, content):
    path = room.folder / "sheet.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return "--gradebook", path


def submissions(room, moodle):
    """The first three send their own handouts, worth 6.5 points, 6.5 less a quarter, and 5.5."""
    notebooks = room.notebook(NICCOLO), room.notebook(WEI), room.notebook(ADA, {"4(a)": 2})
    return {
        f"{moodle.folder(person)}/hw.ipynb": text
        for person, text in zip(moodle.people, notebooks, strict=False)
    }


def send_back(room, moodle):
    for sheet in room.out.glob("upload/*.csv"):
        moodle.import_worksheet(sheet)
    for feedback in room.out.glob("upload/*.zip"):
        moodle.import_zip(feedback)
    return [person.mark for person in moodle.people]


def changed_columns(room, before=None):
    before = before or rows_in(room.folder / "sheet.csv")
    headings, *rows = rows_in(room.out / "upload/gradebook.csv")
    old = {tuple(row[:2]): dict(zip(before[0], row, strict=True)) for row in before}
    return {
        name
        for row in rows
        for name, cell in zip(headings, row, strict=True)
        if cell != old[tuple(row[:2])][name]
    }


def test_from_the_worksheet_alone_to_marks_in_moodle(tmp_path):
    room, moodle = Classroom(tmp_path, roster=False), Moodle(people(), maximum=100)
    niccolo, wei, ada, other_ada, _ = moodle.people
    assert "5 handout(s)" in room.assign(*saved(room, moodle.worksheet()))
    moodle.import_zip(room.assigned / "upload/handouts.zip")
    assert all(person.email in person.files["quiz.ipynb"] for person in moodle.people)
    files = {
        f"{moodle.folder(person)}/hw.ipynb": filled(
            person.files["quiz.ipynb"], room.right(person.email), proof
        )
        for person, proof in ((niccolo, ""), (wei, ""), (ada, "By induction."))
    }
    niccolo.comment = other_ada.comment = "<p>See me.</p>"

    said = room.grade(files, *saved(room, moodle.worksheet()))
    assert "scaled from 10 points to 100" in said and "awaiting marks (1): Ada Smith (asmith@" in said
    assert changed_columns(room) == {"Grade", "Feedback comments"}
    assert send_back(room, moodle) == [65, 48.8, None, None, None]
    assert wei.comment.startswith(
        "Grade: 48.8 of 100. Total: 4.88 of 10. Less 1.62 for 1 day(s) late. Marks by"
    )
    assert [person.email in person.files.get("feedback.html", "") for person in moodle.people] == [
        *(True, True, False, False, False)
    ]

    room.type_mark("marks.csv", ada.email, "2(b)", "2")
    room.type_mark("overrides.csv", niccolo.email, "4(a)", "0")
    wei.status = (
        "Submitted - 6 hours late - Extension granted until: Tuesday, 16 March 2027, 12:30 AM - Graded"
    )
    assert "Niccolò Rossi total: from 6.5 to 5.5" in room.grade(None, *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [55, 65, 85, None, None]
    assert niccolo.comment == other_ada.comment == "<p>See me.</p>" and wei.comment.count("Total") == 1

    wei.mark, ada.comment = 70, f"{ada.comment} <b>See me.</b> Total: 3 of 4."  # typed into Moodle
    said = room.grade(None, *saved(room, moodle.worksheet()))
    assert "0 changed row(s)" in said and "replace it (1): 伟 王" in said
    assert send_back(room, moodle) == [55, 70, 85, None, None] and "<b>See me.</b>" in ada.comment


@pytest.mark.parametrize(("language", "blind"), [(platforms.GERMAN, True), (platforms.FRENCH, False)])
def test_other_languages_and_blind_marking(room, language, blind):
    moodle = Moodle(people(), language, blind=blind)
    sheet = saved(room, moodle.worksheet().removeprefix("\ufeff"))
    room.grade(submissions(room, moodle), *sheet, "--encoding", "cp1251")  # as if for a marker's sheet
    assert "leave out --column" in room.grade(None, *sheet, "--column", "Grade", status=1)
    assert send_back(room, moodle) == [6.5, 4.88, 5.5, None, None]
    assert ADA in moodle.people[2].files["feedback.html"]
    assert changed_columns(room) == {language.headings.split("|")[at] for at in (5, 11)}
    assert not any(row["flags"] for row in room.grades().values())


def test_a_time_that_is_unread_or_absent_is_held(room):
    moodle = Moodle(people(), platforms.UNKNOWN)
    moodle.people[2].sent = None
    room.grade(submissions(room, moodle), *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [None] * 5
    assert "'qq, 16 rr 2027, 00:05' cannot be read" in room.grades()[WEI]["flags"]
    assert "may be older" in room.grades()[ADA]["flags"]
    room.type_mark("marks.csv", WEI, "days late", "1")
    assert "no column for comments" in room.grade(None, *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [None, 4.88, None, None, None]
    assert "No time is known for 3 student(s)" in room.grade()


def test_under_blind_marking_a_handout_sent_twice_gives_neither_row_a_mark(room):
    moodle = Moodle(people(), blind=True)
    files = submissions(room, moodle) | {f"{moodle.folder(moodle.people[3])}/hw.ipynb": room.notebook(ADA)}
    room.grade(files, *saved(room, moodle.worksheet()))
    room.type_mark("marks.csv", ADA, "days late", "0")
    assert f"clearly theirs (1): Ada Smith ({ADA})" in room.grade(None, *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [6.5, 4.88, None, None, None]
    assert "several accounts" in room.grades()[ADA]["flags"]


def test_handouts_given_out_blind_are_graded_after_the_names_are_revealed(tmp_path):
    room, moodle = Classroom(tmp_path, roster=False), Moodle(people(), blind=True)
    room.assign(*saved(room, moodle.worksheet()))
    before = snapshot(room.assigned)
    moodle.blind = False
    room.assign(*saved(room, moodle.worksheet()))
    assert snapshot(room.assigned) == before
    room.grade(
        {f"{moodle.folder(moodle.people[2])}/a.ipynb": room.notebook("773")}, *saved(room, moodle.worksheet())
    )
    assert send_back(room, moodle) == [None, None, 6.5, None, None]


@pytest.mark.parametrize(("recent", "blind"), [(True, False), (False, False), (True, True)])
def test_a_group_is_marked_on_the_handout_of_any_member(room, recent, blind):
    numbers = {"Team A": 773, "Team B": 771, "Team C": 3}  # which are some participants' numbers too
    moodle = Moodle(people(), groups=numbers, recent=recent, blind=blind)
    for person in moodle.people[:4]:
        person.sent = ON_TIME if person.group == "Team A" else A_DAY_LATE
    work = {"Team A": room.notebook(WEI), "Team B": room.notebook(ADA, {"4(a)": 2})}
    files = {f"{moodle.folder(person)}/hw.ipynb": work[person.group] for person in moodle.people[:4]}
    room.grade(files, *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [6.5, 6.5, 4.12, 4.12, None]
    pages = [person.files.get("feedback.html", "") for person in moodle.people]
    assert [(WEI in page, ADA in page) for page in pages] == [(True, False)] * 2 + [(False, True)] * 2 + [
        (False, False)
    ]
    assert blind or not any(row["flags"] for row in room.grades().values())


def test_handouts_are_not_packed_where_they_could_reach_the_wrong_student(room):
    said = room.assign(*saved(room, Moodle(people()).worksheet()), "--roster", room.course / "roster.csv")
    assert "4 handout(s)" in said and "clearly theirs: =1+1" in said and "roster: Sam Stranger" in said
    assert "cannot be matched" in room.assign(
        *saved(room, Moodle(people(), blind=True).worksheet()), status=1
    )
    assert "there is no zip" in room.assign(*saved(room, Moodle(people(), groups={"A": 1}).worksheet()))
    assert "Canvas has no upload" in room.assign(*saved(room, Canvas(people()).export()))
    assert not (room.assigned / "upload/handouts.zip").exists()


def test_a_gradebook_given_later_keeps_the_marks_and_one_of_another_assignment_is_refused(tmp_path):
    room, moodle = Classroom(tmp_path, roster=False), Moodle(people())
    moodle.people[0].locked = True
    room.grade(
        {f"{moodle.folder(person)}/a.ipynb": room.notebook(proof="Clear.") for person in moodle.people[:3]}
    )
    for number in ("771", "773"):
        room.type_mark("marks.csv", number, "2(b)", "1")
    assert "EX or N/A (1): Niccolò" in room.grade(None, *saved(room, moodle.worksheet()))
    assert send_back(room, moodle) == [None, None, 7.5, None, None]
    for person in moodle.people:
        person.number += 100
    assert "no row for any of the submissions" in room.grade(None, *saved(room, moodle.worksheet()), status=1)


@pytest.mark.parametrize(
    ("heading", "cell", "status", "mark"),
    [
        ("Fälligkeitsdatum", "Samstag, 20. März 2027, 23:59", "", 6.5),
        ("Termine consegne", "sabato, 20 marzo 2027, 23:59", "", 6.5),
        ("Due date", "Monday, 15 March 2027, 6:00 PM", "", 4.88),
        ("Due date", "20/03/2027 23:59", "", None),
        ("Termin oddania", "2027-03-20 23:59", "", None),
        ("Notes", "", "Submitted for grading -  - ", None),  # Moodle has a later due date
        ("Notes", "", "Draft (not submitted) - 6 hours late - ", None),
    ],
)
def test_late_needs_two_known_times_and_a_draft_is_held(room, heading, cell, status, mark):
    moodle = Moodle(people()[1:2])
    moodle.people[0].status = status
    saved(room, moodle.worksheet())
    headings, row = rows_in(room.folder / "sheet.csv")
    sheet = platforms.as_csv([[*headings[:4], heading, *headings[4:]], [*row[:4], cell, *row[4:]]])
    room.grade({f"{moodle.folder(moodle.people[0])}/hw.ipynb": room.notebook(WEI)}, *saved(room, sheet))
    uploaded = [float(row[5]) for row in rows_in(room.out / "upload/gradebook.csv")[1:]]
    assert uploaded == ([mark] if mark else []) and bool(room.grades()[WEI]["flags"]) == (mark is None)


def test_canvas_takes_the_marks_and_feedback_as_notebooks(room):
    canvas = Canvas(people())
    niccolo, wei, ada, other_ada, _ = canvas.people
    other_ada.locked = True
    added = sum(room.numbers(ADA)[name] for name in "wh")
    files = {
        "rossiniccolo_771_9001_hw_2.ipynb": room.notebook(NICCOLO),
        "王伟_LATE_772_9002_hw.ipynb": room.notebook(WEI),
        "smithada_773_9003_hw.ipynb": room.notebook(ADA, {"1(a)": added}),
        "smithada_774_9004_hw.ipynb": room.notebook(OTHER_ADA),
    }
    assert "awaiting marks (1): 王伟" in room.grade(files, *saved(room, canvas.export()))
    room.type_mark("marks.csv", WEI, "days late", "1")
    assert "let Canvas deduct none (1): 王伟" in room.grade(None, *saved(room, canvas.export()))
    assert rows_in(room.out / "upload/gradebook.csv")[0][5:] == ["Toy quiz (12)"]
    assert changed_columns(room) == {"Toy quiz (12)"}
    canvas.import_gradebook(room.out / "upload/gradebook.csv")
    assert [person.mark for person in canvas.people] == [6.5, 4.88, 3.5, None, None] and other_ada.locked
    uploads = {9001 + at: (person, "hw.ipynb") for at, person in enumerate((niccolo, wei, ada, other_ada))}
    canvas.reupload(room.out / "upload/feedback.zip", uploads)
    feedback = nbformat.reads(ada.files["hw.ipynb"], as_version=4)
    nbformat.validate(feedback)
    assert (
        f"1(a) 0/3. Multiply; do not add. A right answer is `{room.right(ADA)['1(a)']}`"
        in feedback.cells[0].source
    )

    assert "N/A (1): Ada" in room.grade(None, *saved(room, canvas.export().replace(",EX,", ",N/A,")))
    assert "'1,000'" in room.grade(None, *saved(room, canvas.export().replace("10.00", '"1,000"')), status=1)
    renamed = saved(room, canvas.export().replace("Toy quiz (", "Week 3 ("))
    assert "--column: 'Quiz 0 (11)', 'Week 3 (12)'" in room.grade(None, *renamed, status=1)
    assert "of 'Week 3 (12)'" in room.grade(None, *renamed, "--column", "week 3")


def test_blackboard_takes_the_marks_with_the_comments_beside_them(room):
    blackboard = Blackboard(people())
    files = {
        "Toy quiz_nrossi_attempt_2027-03-15-18-10-59_hw.ipynb": room.notebook(NICCOLO),
        "Toy quiz_wwang_attempt_2027-03-16-00-05-00_hw.ipynb": room.notebook(WEI),
        "Toy quiz_asmith_attempt_2027-03-15-09-00-00_hw.ipynb": room.notebook(ADA, proof="Clear."),
    }
    room.grade(files)
    room.type_mark("overrides.csv", NICCOLO, "4(a)", "0.5", "<b>7 < 8</b>")
    room.grade(None, *saved(room, blackboard.download()))
    before = [
        line.replace('"', "").split("\t") for line in blackboard.download().decode("utf-16").splitlines()
    ]
    assert changed_columns(room, before) == {Blackboard.headings[at] for at in (6, 9, 10)}
    blackboard.upload(room.out / "upload/gradebook.csv")
    assert [person.mark for person in blackboard.people] == [6, 4.88, None, None, None]
    assert "&lt;b&gt;7 &lt; 8" in blackboard.people[0].comment
    assert not (room.out / "upload/feedback.zip").exists()


def test_an_exams_marks_with_no_version_go_back_to_blackboard_without_answers(room):
    exam, blackboard = room.folder / "exam", Blackboard(people())
    sheet = saved(room, blackboard.download())
    run("assign", room.course / "quiz.yml", "--tex", "--versions", 2, "--out", exam, *sheet)
    grading = ("grade", exam, "--out", room.out, "--decimal", "point", *sheet)
    run(*grading)
    rows = table(room.out / "grid.csv")
    for row, version in zip(rows, ("", "1"), strict=False):
        row.update({heading: "0.5" for heading in row if " / " in heading}, version=version)
    save_table(room.out / "grid.csv", rows)
    run(*grading)
    blackboard.upload(room.out / "upload/gradebook.csv")
    without, with_version = blackboard.people[:2]
    assert without.mark == with_version.mark == 3
    assert "A right answer" not in without.comment and "A right answer" in with_version.comment
