"""An assignment in Italian or Chinese. The toy course's translation is its English between marks."""

import json
import re
from datetime import datetime

import pytest

from learnable import language
from learnable_course.course import sources
from learnable_course.teaching.collecting.submissions import read_notebook
from learnable_course.teaching.grading import uploads
from learnable_course.teaching.papers.format import PLACEHOLDER
from learnable_course.teaching.papers.pages import prose
from learnable_course.teaching.papers.wording import date_text, points_text
from learnable_course.translation import catalogues
from teaching.classroom import ADA, WEI, edit, run
from teaching.moodle_quiz import read_quiz
from teaching.platforms import Blackboard, Moodle
from teaching.test_round_trip import people, saved, send_back, submissions

pytestmark = pytest.mark.usefixtures("quick_judge")
RUBRIC = ":::{admonition} Rubric\n:class: rubric-b\n- (1) Counts pairs.\n:::\n\nEach greeting"


def translate(room, code, but=(), marks="«{}»"):
    for page in (path.relative_to(room.course) for path in room.course.glob("*/*.md")):
        path = room.course / sources.catalogue(page, code)
        entries = catalogues.entries_of((room.course / page).read_text(encoding="utf-8"))
        catalogue = catalogues.refresh(path, entries, code)
        for entry in catalogue:
            opening, words = re.fullmatch(r"(\*\*\(\w\)\*\* |\(1\) )?(.*)", entry.msgid).groups("")
            entry.msgstr = "" if entry.msgid in but else opening + marks.format(words)
        catalogue.save(str(path))


def set_language(room, code):
    path = room.course / "quiz.yml"
    text = re.sub("language: .*\n", "", path.read_text(encoding="utf-8"))
    path.write_text(f"language: {code}\n{text}", encoding="utf-8")


def with_a_claim_and_a_rubric(room):
    edit(room.course / "exercises/01-toys.md", 'answers.integer(""),  # any', 'answers.truth(""),  # any')
    edit(room.course / "solutions/01-toys.md", "answers.Key(1, verify=odd)", "True")
    edit(room.course / "solutions/01-toys.md", "Each greeting", RUBRIC)


def test_marks_and_ticks_outlast_a_change_of_language_and_a_corrected_translation(room):
    with_a_claim_and_a_rubric(room)
    room.assign()
    stamp, numbers = read_notebook(room.handout(ADA).encode()).stamp, room.numbers(ADA)
    translate(room, "it")
    set_language(room, "Italiano")
    assert "English" not in room.assign()
    assert (read_notebook(room.handout(ADA).encode()).stamp, room.numbers(ADA)) == (stamp, numbers)
    assert "teorema ««Products»» del Capitolo 1" in room.handout(ADA)
    slip = sum(numbers[name] for name in "wh")
    proved = room.notebook(ADA, {"1(a)": slip, "4(a)": "falso"}).replace(
        "*Fai doppio", "Per induzione. *Fai doppio"
    )
    room.grade({"ada.ipynb": proved, "wei.ipynb": room.notebook(WEI, {"4(a)": "vero"})})
    assert [room.grades()[WEI][name] for name in ("status", "total", "missing")] == [
        "graded",
        "6.5",
        "2(b) 3(a)",
    ]
    room.type_mark("marks.csv", ADA, "2(b)", "2")
    room.type_mark("overrides.csv", ADA, "4(a)", "0.5")
    room.grade()
    page = room.feedback(ADA).read_text(encoding="utf-8")
    assert all(each in page for each in ('<html lang="it">', "«Multiply; do not add.»", "<code>vero</code>"))

    def standing():
        marking = (room.out / "marking/answer_2b.html").read_text(encoding="utf-8")
        return room.grades(), re.findall(r'type="checkbox" value="(\w+)"', marking)

    before = standing()
    assert before[0][ADA]["status"] == "graded" and before[1]
    for code in ("it", "zh"):
        translate(room, code, marks="“{}”")
    for code, heading in (("zh", "批改反馈"), ("it", "Correzione per"), ("en", "Feedback for")):
        set_language(room, code)
        assert "has changed" not in room.grade()
        assert standing() == before and heading in room.feedback(ADA).read_text(encoding="utf-8")


def test_the_course_sets_the_language_and_the_instructor_reads_english(room):
    (room.course / "_config.yml").write_text("language: zh_CN\n", encoding="utf-8")
    translate(room, "zh", but=("Name an odd number.", "Multiply; do not add.", "Count one row first."))
    edit(room.course / "quiz.yml", "title: Toy quiz", "title: {en: Toy quiz, it: Prova}")
    said = room.assign()
    assert "10 points. Due Monday 15 March 2027" in said and "'title' has no text for zh" in said
    assert re.findall("this in English: (.*)", said) == ["Multiply; do not add.", "Name an odd number."]
    with language.using("en"):
        exec("".join(json.loads(room.handout(ADA))["cells"][1]["source"]), {})
        assert language.current() == "zh"
    room.grade({f"{ADA}.pdf": "%PDF"})
    assert "这是 PDF，不是笔记本" in room.feedback(ADA).read_text(encoding="utf-8")
    assert "a PDF, not a notebook" in room.grades()[ADA]["notes"]
    summary = (room.out / "summary.html").read_text(encoding="utf-8")
    assert '<html lang="en">' in summary and "Of 10 points" in summary
    set_language(room, "en")
    assert "English" not in room.assign() and "## Exercise 1." in room.handout(ADA)
    set_language(room, "fr")
    assert "line 1: 'language' is 'fr'" in room.assign(status=1)
    edit(room.course / "quiz.yml", "language: fr", "language：zh")
    assert "not '：'" in room.assign(status=1)


def test_our_comment_is_replaced_and_not_doubled_in_another_language(room):
    moodle, blackboard = Moodle(people(), maximum=100), Blackboard(people())
    room.grade(submissions(room, moodle), *saved(room, moodle.worksheet()))
    for code, total in (("it", "Totale: 6.5 su 10."), ("zh", "总分：6.5 分"), ("en", "Total: 6.5 of 10.")):
        set_language(room, code)
        room.grade(None, *saved(room, moodle.worksheet()))
        send_back(room, moodle)
        assert not (room.out / uploads.MARKS_ALONE).exists()
        room.grade(None, *saved(room, blackboard.download()))
        blackboard.upload(room.out / "upload/gradebook.csv")
        for platform in (moodle, blackboard):
            assert total in platform.people[0].comment and platform.people[0].comment.count("1(a)") == 1


# Handouts that are out hold these words, so a catalogue that changes one must go on reading it.
RELEASED = [
    ("Answer", PLACEHOLDER, "## Exercise 3. Title", "# Part 3(a): a", "## Before you hand in"),
    (
        *("Risposta", "*Fai doppio clic qui e scrivi la tua risposta al posto di questa riga.*"),
        *("## Esercizio 3. Titolo", "# Quesito 3(a): a", "## Prima di consegnare"),
    ),
    ("答案", "*双击此处，把这一行换成你的答案。*", "## 练习 3. 标题", "# 小题 3(a): a", "## 提交之前"),
]


def answer(*sources, kind="markdown"):
    cells = [{"cell_type": kind, "source": source} for source in sources]
    return read_notebook(json.dumps({"cells": cells}).encode()).last("answer_2b")


@pytest.mark.parametrize("words", RELEASED, ids=list(language.LANGUAGES))
def test_a_handouts_own_words_are_no_answer(words):
    heading, placeholder, *endings = words
    blank = f"**{heading} 2(b).** *[x; 2]*\n\n{placeholder}"
    for ending in (*endings, "## 第 3 题"):
        assert answer(blank, ending, "Stray.") == ""
        assert answer(blank, "Mine.", ending, "Stray.") == "Mine."


@pytest.mark.parametrize(
    "heading", ["Risposta 2(b):", "### Esercizio 2 (b)", "第 2 题（b）", "第2题(b)：", "**解答２（ｂ）。**"]
)
def test_a_students_own_heading_is_read(heading):
    assert answer(f"{heading}\nMine.") == "Mine."


def test_a_sentence_or_a_comment_is_no_heading():
    assert answer("Risposta 2(b) è ovvia") == answer("第 2 题（b）的结论") == ""
    assert answer("# Esercizio 2(b)\nx = 1", kind="code") == ""


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["Monday 15 March 2027", "1 point", "1.5 points"]),
        ("it", ["lunedì 15 marzo 2027", "1 punto", "1.5 punti"]),
        ("zh", ["2027年3月15日星期一", "1 分", "1.5 分"]),
    ],
)
def test_dates_and_points(code, said):
    with language.using(code):
        assert [date_text(datetime(2027, 3, 15), "full"), points_text(1.0), points_text(1.5)] == said


def test_a_quiz_marks_by_meaning_and_explains_in_its_language(room):
    with_a_claim_and_a_rubric(room)
    translate(room, "it")
    set_language(room, "it")
    run("assign", room.course / "quiz.yml", "--quiz", "--versions", 1, "--out", room.folder / "quiz")
    xml = (room.folder / "quiz/private/quiz-for-moodle.xml").read_text(encoding="utf-8")
    (grid,), *_, (claim,) = read_quiz(xml).values()
    assert "«Multiply; do not add.»" in [option.feedback for option in grid.gaps[0].options]
    assert "{1:MCH:=Vero~Falso}" in xml and claim.text.startswith('<div lang="it">')


def test_latex_has_no_thin_space_and_names_the_engine_for_chinese(room):
    translate(room, "zh", marks="{}\N{NARROW NO-BREAK SPACE}甲")
    set_language(room, "zh")
    assert "cannot set" not in run("assign", room.course / "quiz.yml", "--tex", "--out", room.folder / "exam")
    text = (room.folder / "exam/private/tex/quiz-solutions.tex").read_text(encoding="utf-8")
    assert text.startswith("% !TEX program = xelatex\n") and "{ctexart}" in text
    assert r"\,甲" in text and "第 #1 题" in text and text.count("w = ") == 1


def test_parts_may_be_marked_and_chosen_with_full_width_brackets(room):
    edit(room.course / "exercises/01-toys.md", "**(b)** What is", "**（b）** 由（a）求")
    edit(room.course / "quiz.yml", "id: ex-grid", "id: ex-grid\n    parts: （b）")
    assert "refers to what is left out: a" in room.assign(status=1)
    edit(room.course / "quiz.yml", "（b）", "（a）")
    room.assign()
    assert "How many cells" in room.handout(ADA) and "由（a）求" not in room.handout(ADA)


def test_a_chinese_stop_stays_with_its_formula():
    assert re.fullmatch(r"<p>设 <span [^>]*nowrap.*</math></span>，</span>则</p>\n", prose("设 $x$，则"))
