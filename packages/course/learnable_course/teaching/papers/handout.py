"""The notebook that a student fills in. It needs no package, so it opens anywhere."""

import json
import re
from typing import Any

from learnable import language
from learnable.language import tr, tr_later
from learnable_course.teaching.papers.format import (
    ANSWER,
    CLOSING,
    EXERCISE,
    FORMAT_VERSION,
    PART,
    PLACEHOLDER,
    Stamp,
)
from learnable_course.teaching.papers.paper import Paper, Question, Slot, Version
from learnable_course.teaching.papers.record import EVERYONE
from learnable_course.teaching.papers.wording import date_text, points_text
from learnable_course.teaching.platforms.roster import Student
from learnable_course.teaching.platforms.tables import number_text

HOW_TO_ANSWER = tr_later(
    'Type each answer between the quotes in its cell, as in `r"0.05"`. **Your code is not run when these '
    "answers are marked**, so type the value itself, not the name of a variable. You may add cells for your "
    "working. Fractions, `^`, `ln`, `log2` and LaTeX are understood; write large numbers without separators."
)
FORMS = {
    "integer": tr_later("a whole number"),
    "number": tr_later("a number"),
    "truth": tr_later("true or false"),
    "choice": tr_later("one letter"),
    "choices": tr_later("all the letters that apply"),
    "formula": tr_later("a formula"),
    "points": tr_later("points, such as 0, 1/2 or (0, 0), (1, 2)"),
    "table": tr_later("0s and 1s, one row a line"),
    "derivation": tr_later("one statement a line"),
}
READING_CHECK = """\
# {purpose}
kinds = {kinds}
try:
    from learnable.answers import read
except ImportError:
    print("{lacking}")
else:
    for name, kind in kinds.items():
        try:
            value = read(globals().get(name, ""), kind)  # {quoted}
            print(name, "{read}", *(value if isinstance(value, list) else [value]))
        except ValueError as error:
            print(name, "{unread}", error)"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SEVERAL_LINES = ("table", "derivation")


def terms(paper: Paper) -> str:
    """The points, the due date and the late policy, as sentences."""
    assignment = paper.assignment
    sentences = [tr("{points}.", points=points_text(paper.points))]
    if due := assignment.due:
        sentences.append(tr("Due {date} at {time}.", date=date_text(due, "full"), time=f"{due:%H:%M}"))
    if assignment.percent_per_day:
        percent = number_text(assignment.percent_per_day)
        sentences.append(tr("Late work loses {percent}% of its marks a day.", percent=percent))
    return " ".join(sentences).replace("。 ", "。")


def hint(paper: Paper, question: Question) -> str:
    shown = paper.assignment.hints and question.exercise.hint
    return tr("**Hint.** {hint}", hint=paper.plain(question.exercise.hint)) if shown else ""


def handout(paper: Paper, versions: list[Version], student: Student, stamp: Stamp) -> str:
    """The notebook as JSON, the same byte for byte on every run."""
    holder = tr(
        "For **{student}**. Use the numbers given here: others have their own.",
        student=_as_text(str(student)),
    )
    course = paper.course.identity
    opening = (
        f"# {paper.assignment.title}",
        course.credit and _as_text(f"{course.title} · {tr(course.author)}"),
        "" if student == EVERYONE else holder,
        terms(paper),
        paper.assignment.instructions,
        tr(HOW_TO_ANSWER),
    )
    cells = [_markdown(*opening), _first_code(student, stamp)]
    for question, version in zip(paper.questions, versions, strict=True):
        title = tr("{title} ({points})", title=question.exercise.title, points=points_text(question.points))
        heading = f"## {tr(EXERCISE)} {question.number}. {title}"
        cells.append(_markdown(heading, version.statement, hint(paper, question)))
        cells += _answer_cells(question)
    closing = tr(
        "Save this notebook, and hand in the `.ipynb` file itself, not a PDF of it. Handout {stamp}.",
        stamp=f"`{stamp}`",
    )
    cells.append(_markdown(f"## {tr(CLOSING)}", closing, course.notice))
    if kinds := {slot.variable: slot.part.kind for slot in paper.slots if not slot.by_hand}:
        cells.append(_reading_check(kinds))
    document = _notebook(cells, learnable={"format": FORMAT_VERSION, "handout": str(stamp)})
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _first_code(student: Student, stamp: Stamp) -> dict[str, Any]:
    """The language is set without the library, which the student may not have."""
    lines = ['student_name = ""', 'student_id = ""'] if student == EVERYONE else []
    lines.append(f'handout = "{stamp}"  # ' + tr("please leave this line as it is"))
    if (code := language.current()) != language.ENGLISH:
        lines += ["", "import os", f'os.environ["{language.VARIABLE}"] = "{code}"']
    return _code("\n".join(lines))


def _reading_check(kinds: dict[str, str]) -> dict[str, Any]:
    source = READING_CHECK.format(
        purpose=tr(
            "Optional: run all the cells to see whether your answers can be read. "
            "It does not say if they are right."
        ),
        kinds=json.dumps(kinds, indent=4),
        lacking=tr("This check needs the package learnable. You can hand in without it."),
        quoted=tr("only text between quotes is read"),
        read=tr("is read as"),
        unread=tr("cannot be read:"),
    )
    return _code(source)


def markdown_notebook(*paragraphs: str) -> dict[str, Any]:
    return _notebook([_markdown(*paragraphs)])


def _notebook(cells: list[dict[str, Any]], **metadata: object) -> dict[str, Any]:
    return {
        "cells": [{"id": f"cell-{index}", **cell} for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}, **metadata},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _answer_cells(question: Question) -> list[dict[str, Any]]:
    programs = [slot for slot in question.slots if slot.part.kind == "function"]
    starter = question.starter
    cells = [_code(starter)] if starter and not programs else []
    for slot in question.slots:
        if slot.part.kind == "manual":
            cell = _markdown(f"**{tr(ANSWER)} {slot.title}.** *[{_prompt(slot)}]*", tr(PLACEHOLDER))
            cells.append(cell | {"metadata": {"learnable_answer": slot.title}})
        elif slot not in programs:
            blank = 'r"""\n\n"""' if slot.part.kind in SEVERAL_LINES else 'r""'
            form = f"  # {tr(FORMS[slot.part.kind])}" if slot.part.kind in FORMS else ""
            cells.append(_code(f"{_comment(slot)}\n{slot.variable} = {blank}{form}"))
        elif slot == programs[0]:
            cells.append(_code("\n".join([*map(_comment, programs), starter])))
    return cells


def _prompt(slot: Slot) -> str:
    prompt, points = slot.part.prompt, points_text(slot.points)
    return tr("{prompt}; {points}", prompt=prompt, points=points) if prompt else points


def _comment(slot: Slot) -> str:
    return f"# {tr(PART)} {slot.title}: {_prompt(slot)}"


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$~]", lambda mark: f"&#{ord(mark[0])};", words)


def _markdown(*paragraphs: str) -> dict[str, Any]:
    source = "\n\n".join(filter(None, paragraphs))
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def _code(source: str) -> dict[str, Any]:
    return {**_markdown(source), "cell_type": "code", "execution_count": None, "outputs": []}
