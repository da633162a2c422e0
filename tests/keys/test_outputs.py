"""Every exercise of the bank as a Moodle quiz and as LaTeX."""

import html
import re
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
import sympy

from learnable import answers
from learnable.answers import judging
from learnable_course.course import catalogue
from learnable_course.course.course import Course
from learnable_course.teaching.papers import quiz
from learnable_course.teaching.papers.assignment import parse_assignment
from learnable_course.teaching.papers.drawn import formula_latex
from learnable_course.teaching.papers.paper import Paper
from learnable_course.teaching.papers.record import Record
from teaching.classroom import run
from teaching.moodle_quiz import read_quiz
from teaching.typesetting import compiled, needs_latex

ROOT = Path(__file__).parents[2]
BANK = answers.load_bank(ROOT)
CHAPTERS = list(dict.fromkeys(exercise.chapter for exercise in BANK.values()))
VERSIONS = 3
MATHS = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|<pre>.*?</pre>|<code>.*?</code>", re.DOTALL)
NOT_FOR_MOODLE = re.compile(r":::|\{[\w:-]+\}|” in the book|\$|\*\*|\\[a-zA-Z]|\([nyh]\)|:(NM|SA|MC\w*):")
NOT_IN_ITS_MATHJAX = re.compile(r"\\(coloneqq|mathbbm)")


def assignment(chapters):
    labels = [label for label, exercise in BANK.items() if exercise.chapter in chapters]
    items = "".join(f"  - {{id: {label}, points: 7}}\n" for label in labels)
    return f"title: All\nhints: yes\nfeedback: solutions\nexercises:\n{items}"


def decimals_around(value):
    """Plain decimals: the value to each number of figures, with its neighbours and the halfway points."""
    exact = Decimal(f"{float(value):.13g}")
    units = [Decimal(10) ** (exact.adjusted() - places) for places in range(min(7, 13 - exact.adjusted()))]
    steps = map(Decimal, ("-1", "-0.5", "0", "0.5", "1"))
    near = {round(exact / unit) * unit + step * unit for step in steps for unit in units}
    return [f"{each:f}" for each in near | {exact, exact + 1, exact - 1}]


def check_number(gap, part, key):
    """The gap and the judge agree round the key and at each slip."""
    shown = next(option.answer for option in gap.options if option.share == 1).partition(":")[0]
    assert judging.judge(part, key, shown).status == "right"
    for value in (key.value, *key.slips.values()):
        written = judging.write(part, value)
        is_key = value is key.value
        for typed in (
            ["inf"] if written in ("∞", "inf") else decimals_around(written) if is_key else [written]
        ):
            # In brackets, so that the judge does not read 1.250 as thousands.
            verdict, marked = (
                judging.judge(part, key, typed if typed == "inf" else f"({typed})"),
                gap.mark(typed),
            )
            assert marked.share == (verdict.status == "right"), typed
            if verdict.slip and verdict.slip != "percent" and not is_key and typed != "inf":
                assert html.unescape(marked.feedback) == verdict.message, typed


def check_value_of_formula(gap, part, key, asked):
    """The formula is evaluated by SymPy, at the numbers that the student reads."""
    given = dict(pair.split(" = ") for pair in asked.split(r",\ "))

    def value(formula):
        expression = answers.read(judging.write(part, formula), "formula")
        names = {each: formula_latex(judging.as_read(part, each.name)) for each in expression.free_symbols}
        return expression.subs({each: sympy.Rational(Fraction(given[name])) for each, name in names.items()})

    assert gap.mark(f"{float(value(key.value)):.4g}").share == 1
    assert gap.mark(f"{float(value(key.value)) * 1.002:.6g}").share == 0
    assert not any(gap.mark(f"{float(value(slip)):.4g}").share for slip in key.slips.values())


def check_choice(gap, part, variant):
    key = variant.keys[part.name]
    assert [option.share for option in gap.options].count(1) == 1
    assert len({option.answer for option in gap.options}) == len(gap.options)
    if part.kind == "formula":
        offered = {html.unescape(option.answer): option for option in gap.options}
        for advice, formula in ((None, key.value), *key.slips.items()):
            option = offered[rf"\(\displaystyle {formula_latex(judging.as_read(part, formula))}\)"]
            assert (option.share, html.unescape(option.feedback)) == (
                (0, judging.advice(advice)) if advice else (1, "")
            )
        return
    assert len(gap.options) == {"truth": 2, "choice": len(part.options)}.get(
        part.kind, 2 ** len(part.options)
    )
    for option in gap.options:
        verdict = variant.judge(part.name, option.answer)
        assert (option.share, html.unescape(option.feedback)) == (verdict.status == "right", verdict.message)


def check_gaps(question, drawn):
    slots, pieces = drawn.question.slots, re.split(r"<div>\{#\d+\}</div>", question.text)
    assert len(question.gaps) == len(slots) == len(pieces) - 1  # no gap ends early
    weights = sum(gap.weight for gap in question.gaps)
    for gap, slot, before in zip(question.gaps, slots, pieces, strict=False):
        part, key = slot.part, drawn.variant.keys[slot.part.name]
        assert gap.weight / weights == pytest.approx(slot.points / drawn.question.points)
        assert not any(re.search(r"\$|\\|`", option.feedback) for option in gap.options)
        if gap.form.startswith("MC"):
            check_choice(gap, part, drawn.variant)
        elif part.kind == "formula":
            check_value_of_formula(gap, part, key, re.search(r"only, take \\\((.*?)\\\)", before)[1])
        else:
            assert not re.search(r"[Gg]ive (a fraction|fractions|a percentage)", question.text)
            check_number(gap, part, key)


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_quiz_asks_every_part_and_marks_as_the_judge_does(chapter):
    paper = Paper(parse_assignment(assignment([chapter]), Path("all.yml")), Course(ROOT))
    categories = list(quiz.categories(paper, Record("all", secret="fixed"), VERSIONS))
    imported = read_quiz(quiz.to_xml(paper, categories))
    asked = [slot.title for category in categories for slot in category.versions[0].question.slots]
    assert sorted(asked) == sorted(slot.title for slot in paper.slots)
    for category, questions in zip(categories, imported.values(), strict=True):
        for drawn, question in zip(category.versions, questions, strict=True):
            print(question.field("name"), drawn.variant.numbers)
            for text in filter(
                None, (question.text, *map(question.field, ("generalfeedback", "graderinfo")))
            ):
                assert not NOT_FOR_MOODLE.search(MATHS.sub("", text))
                assert not NOT_IN_ITS_MATHJAX.search(text)
            if not category.is_essay:
                check_gaps(question, drawn)


@pytest.mark.slow
@needs_latex
@pytest.mark.parametrize(("code", "chapters"), [("en", CHAPTERS), ("it", CHAPTERS[:10])], ids=["en", "it"])
def test_every_exercise_and_solution_compiles_and_fits_the_page(tmp_path, code, chapters):
    (tmp_path / "all.yml").write_text(f"language: {code}\n{assignment(chapters)}", encoding="utf-8")
    assert "cannot set" not in run(
        "assign", tmp_path / "all.yml", "--course", ROOT, "--tex", "--out", tmp_path / "o"
    )
    for path in (tmp_path / "o/tex/all.tex", tmp_path / "o/private/tex/all-solutions.tex"):
        log, lines = compiled(path), path.read_text(encoding="utf-8").split("\n")
        assert "Missing character" not in log and r"Overfull \vbox" not in log
        # The margin is 62pt wide, and a long formula may reach into it.
        wide = re.findall(r"Overfull \\hbox \((\d+).*? lines? (\d+)", log)
        assert [lines[int(line) - 3 : int(line)] for points, line in wide if int(points) > 45] == []


@pytest.mark.slow
def test_the_site_lists_every_exercise_with_a_link(site):
    page = (site / "chapters/appendix/exercise-bank.html").read_text(encoding="utf-8")
    assert re.findall(r'href="../../exercises/[\w-]+\.html#(ex-[\w-]+)"', page) == list(BANK)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_part_needs_only_earlier_ones_and_every_statement_can_be_cut(chapter):
    for exercise in (each for each in BANK.values() if each.chapter == chapter and each.parts[1:]):
        assert list(catalogue.pieces(exercise))[1:] == [part.name for part in exercise.parts], exercise.label
        for earlier, later in combinations(exercise.parts, 2):
            assert later.name not in catalogue.needs(exercise, earlier.name), exercise.label
        for part in exercise.parts:
            assert set(part.needs.split()) <= set(catalogue.needs(exercise, part.name)), exercise.label
