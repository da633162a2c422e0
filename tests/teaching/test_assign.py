import json
import re
import shutil

import nbformat
import pytest

from learnable_course.teaching.papers.myst import Plain
from teaching.classroom import ADA, BOLD, COURSE, NICCOLO, WEI, edit, run, snapshot, table


def test_each_student_gets_a_valid_notebook_with_their_own_numbers(room):
    handouts = sorted((room.assigned / "students").iterdir())
    assert [path.name for path in handouts[:2]] == ["quiz_00101_Niccolò-Rossi.ipynb", "quiz_00102_王伟.ipynb"]
    assert len({tuple(room.numbers(path.name[5:10]).values()) for path in handouts}) == 5
    for path in handouts:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        assert notebook.metadata.learnable.format == 1


def test_a_handout_runs_and_says_how_answers_are_read_but_not_if_they_are_right(room, capsys):
    names = {}
    for cell in json.loads(room.notebook(ADA, {"1(a)": "2^3", "1(b)": "1,301"}))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    said = capsys.readouterr().out.splitlines()
    assert said[0] == "answer_1a is read as 8" and said[1].startswith("answer_1b cannot be read")


def test_a_handout_does_not_vouch_for_a_variable_that_grading_cannot_see(room, capsys):
    closing_cell = json.loads(room.handout(ADA))["cells"][-1]
    exec("".join(closing_cell["source"]), {"answer_1a": 8})
    assert "answer_1a cannot be read: The answer should be text between quotes" in capsys.readouterr().out


def test_handouts_are_plain_markdown(room):
    text = room.handout(NICCOLO)
    assert "Use the theorem “Products” of Chapter 1, that is, $A = w h$." in text
    assert "Due Monday 15 March 2027 at 18:00" in text
    assert not re.search(r":::|\{[\w:]+\}`|Hint", text)
    assert "<b>" not in room.handout(BOLD)


@pytest.mark.parametrize(
    ("myst", "plain"),
    [
        ("::::{note}\n:class: tip\nOne\n:::{prf:proof}\nTwo\n:::\n::::", "**Note** One **Proof** Two"),
        ("```{math}\n:label: eq-a\nx^2\n```", "$$ x^2 $$"),
        ("(a-target)=\n% a comment\n$$ x $$ (eq-b)", "$$ x $$"),
        (
            "See {ref}`ch-01`, {doc}`../chapters/01-toys`, {ref}`this <ch-01>`",
            "See Chapter 1, Chapter 1, this",
        ),
        ("So. {prf:ref}`thm-products` holds", "So. The theorem “Products” of Chapter 1 holds"),
        ("{cite:t}`euler1736` and {term}`shattering`", "Euler 1736 and shattering"),
        ("```python\n% {ref}`kept`\n```", "```python % {ref}`kept` ```"),
    ],
)
def test_myst_becomes_plain(myst, plain):
    assert " ".join(Plain(COURSE)(myst).split()) == plain


def test_keys_and_the_secret_are_only_in_the_private_folder(room):
    secret = json.loads((room.assigned / "private/record.json").read_text(encoding="utf-8"))["secret"]
    key = str(room.right(WEI)["1(a)"])
    assert {"id": WEI, "name": "王伟", "part": "1(a)", "key": key} in table(
        room.assigned / "private/keys.csv"
    )
    worked = (room.assigned / "private/answers/quiz_00102_王伟.html").read_text(encoding="utf-8")
    assert f"Counting row by row gives {key} cells" in worked
    public = [data for name, data in snapshot(room.assigned).items() if name.parts[0] != "private"]
    for private in (secret, f" {key}", f">{key}", "row by row", "N*(N-1)/2"):
        assert not any(private.encode() in data for data in public)


def test_running_again_changes_nothing_and_another_folder_has_other_numbers(room):
    before, numbers = snapshot(room.assigned), room.numbers(ADA)
    room.assign("--roster", room.course / "roster.csv")
    room.assign()
    assert snapshot(room.assigned) == before
    room.assigned = room.folder / "next-year"
    room.assign("--roster", room.course / "roster.csv")
    assert room.numbers(ADA) != numbers


def test_a_changed_roster_leaves_the_other_handouts_alone(room):
    before = snapshot(room.assigned / "students")
    edit(room.course / "roster.csv", "email\n", "email\n00001,Zoë Newcomer,zoe@example.org\n")
    edit(room.course / "roster.csv", "00102,王伟,wwang@example.org\n", "")
    said = room.assign("--roster", room.course / "roster.csv")
    after = snapshot(room.assigned / "students")
    assert "New: Zoë Newcomer (00001)" in said and "No longer on the roster: 王伟 (00102)" in said
    assert len(after) == 5 and sum(before.get(name) == data for name, data in after.items()) == 4


def test_changing_the_questions_is_announced_and_changing_points_is_not(room):
    edit(room.course / "quiz.yml", "points: 4", "points: 8")
    assert "resend" not in room.assign()
    edit(room.course / "quiz.yml", "  - id: ex-odd\n    points: 1\n", "")
    assert "5 handout(s) now ask other questions" in room.assign()


def test_an_edited_handout_is_set_aside(room):
    path = room.assigned / "students/quiz_00102_王伟.ipynb"
    path.write_text("my own work")
    assert "had been changed" in room.assign()
    assert (room.assigned / "set-aside/students/quiz_00102_王伟-1.ipynb").read_text() == "my own work"
    assert json.loads(path.read_text(encoding="utf-8"))["cells"]


def test_a_private_exercise_needs_only_its_two_files(room, quick_judge):
    (room.course / "own.md").write_text(
        ":::{exercise} Mine ★\n:label: ex-mine\n\nIs 7 prime?\n:::\n\n:::{dropdown} Hint\nDivide.\n:::\n\n"
        '```{code-cell}\nanswers.check("ex-mine", a=answers.truth(""))\n```\n',
        encoding="utf-8",
    )
    (room.course / "own-key.md").write_text(
        "```{code-cell}\nfrom learnable import answers\n```\n\n:::{solution-start} ex-mine\n:::\n\n"
        '```{code-cell}\nanswers.key("ex-mine", a=True)\n```\n\n:::{solution-end}\n:::\n'
    )
    more = "private: [own.md, own-key.md]\nhints: yes\nexercises:\n  - {id: ex-mine, points: 3}\n"
    edit(room.course / "quiz.yml", "exercises:\n", more)
    room.assign()
    assert "**Hint.** Divide." in room.handout(ADA)
    room.grade({"a.ipynb": room.handout(ADA).replace('answer_1a = r\\"\\"', 'answer_1a = r\\"vero\\"')})
    assert room.grades()[ADA]["total"] == "3"


def test_the_course_is_found_or_named(room, tmp_path_factory, monkeypatch):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    monkeypatch.chdir(elsewhere)
    shutil.copy(room.course / "quiz.yml", elsewhere)
    assert "--course" in run("assign", "quiz.yml", "--out", "a", status=1)
    run("assign", "quiz.yml", "--out", "a", "--course", room.course)
    assert [path.name for path in (elsewhere / "a/students").iterdir()] == ["quiz.ipynb"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("course/quiz.yml", "ex-grid", "ex-gird", r"line 8: there is no exercise 'ex-gird'.*mean 'ex-grid'"),
        ("course/quiz.yml", "b: 2.5", "c: 2.5", "each part of 'ex-handshakes': a, b"),
        ("course/solutions/01-toys.md", "v.w * v.h", "v.w * v.x", r"01-toys.md:\d+: AttributeError"),
        ("assigned/private/record.json", '"format": 3', '"format": 4', "has format 4"),
        ("assigned/private/record.json", '"secret"', "secret", "is damaged"),
        ("assigned/private/record.json", '"name": "quiz"', '"name": "exam"', "holds the assignment 'exam'"),
    ],
)
def test_a_fault_is_named_and_nothing_is_changed(room, file, old, new, message):
    edit(room.folder / file, old, new)
    before = snapshot(room.assigned)
    assert re.search(message, room.assign(status=1))
    assert snapshot(room.assigned) == before


def test_a_lost_record_or_a_withheld_solution_is_refused(room):
    (room.assigned / "private/record.json").unlink()
    assert "Restore the record" in room.assign(status=1)
    shutil.rmtree(room.assigned)
    shutil.rmtree(room.course / "solutions")
    assert "'ex-grid' has no solution" in room.assign(status=1)


def test_a_record_of_the_first_release_keeps_its_handouts_when_the_roster_is_now_read_better(room):
    """That release found no ids in this roster. The code and the numbers are those that it gave."""
    first = {
        "format": 1,
        "name": "quiz",
        "secret": "40a53f42f810c26e35b2d00860ad9f2adc3490aee5ac8a5ceb50397cf47d33df",
        "source": (room.course / "quiz.yml").read_text(encoding="utf-8"),
        "places": {"assignment": ["../course/quiz.yml"], "course": ["../course"]},
        "students": [{"id": "Bo Chen", "name": "Bo Chen", "email": "", "aliases": []}],
        "editions": {"c730c8-dbdbd2d902": "39f5"},
    }
    (room.assigned / "private/record.json").write_text(json.dumps(first), encoding="utf-8")
    (room.folder / "de.csv").write_text("Vorname,Nachname,ID-Nummer\nBo,Chen,00102\n", encoding="utf-8")
    for _ in range(2):
        said = room.assign("--roster", room.folder / "de.csv")
        assert "New:" not in said and "No longer" not in said and "resend" not in said
        assert "c730c8-dbdbd2d902-39f5" in room.handout("00102")
