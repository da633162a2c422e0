"""Whatever is in the bank is complete, and its keys work. `-k 05` runs one chapter."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import ipywidgets
import pytest

from learnable import answers
from learnable.answers import display
from learnable.answers.bank import EXERCISE_KINDS
from learnable.answers.judging import write
from learnable.answers.sources import read_blocks
from learnable.language import using

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(
    {path.stem for folder in ("exercises", "solutions") for path in (ROOT / folder).glob("*.md")}
)
SEEDS = (None, 1, 2, 3, 2**63 - 1)
by_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


@cache
def exercises(chapter):
    """Loading fails if a solution has no statement."""
    pair = [ROOT / folder / f"{chapter}.md" for folder in ("exercises", "solutions")]
    return list(answers.load_bank(None, extra=pair).values())


@cache
def keyed_parts(chapter):
    return [
        (variant, part, f"{exercise.label} ({part.name}), seed {seed}")
        for exercise in exercises(chapter)
        for seed in (SEEDS if exercise.seeded else SEEDS[:1])
        for variant in [exercise.draw(seed)]
        for part in exercise.parts
        if part.name in variant.keys
    ]


def code_cells(chapter):
    return [block for block in read_blocks(ROOT / "exercises" / f"{chapter}.md") if block.name == "code-cell"]


def is_repeated_derivation(part, where):
    """Proving is slow, and a derivation is in symbols, so two seeds are enough."""
    return part.kind == "derivation" and not where.endswith(("seed None", "seed 1"))


def near_misses(part, key):
    """Wrong answers that can be made from the key alone."""
    text = write(part, key.value)
    if part.kind == "function":
        return [lambda *arguments: 0, lambda *arguments: 1]
    if part.kind in ("integer", "number"):
        if text in ("∞", "inf"):
            return ["7"]
        # One more is within the tolerance of a large number.
        near = f"({text}) + 1" if part.kind == "integer" or key.value == 0 else f"1.1*({text})"
        return [near, f"2*({text}) + 1"]
    if part.kind == "derivation":
        return [key.value[-1].translate(str.maketrans("<>", "><"))]
    if part.kind in ("points", "table"):
        first, *others = key.value
        too_few = [[first], [first, first]] if others else [[[0] * len(first)]]
        return [write(part, rows) for rows in too_few]
    if part.kind == "formula":
        return [f"2*({text}) + 1"]
    options = ["true", "false"] if part.kind == "truth" else part.options
    return [option for option in options if option.lower() != text.lower()]


@by_chapter
def test_each_exercise_is_complete(chapter):
    assert len(exercises(chapter)) >= 8
    for exercise in exercises(chapter):
        assert exercise.hint, f"{exercise.label} has no hint"
        assert exercise.has_solution, f"{exercise.label} has no solution"
        assert exercise.title and exercise.difficulty in (1, 2, 3), (
            f"{exercise.label} needs a title with stars"
        )
        assert exercise.kind, f"{exercise.label} needs a :class: from {list(EXERCISE_KINDS)}"
        assert all(part.prompt for part in exercise.parts), f"each part of {exercise.label} needs a comment"
        assert "{eval}" not in exercise.statement + exercise.hint, exercise.label


@by_chapter
def test_the_interact_cell_runs(chapter, monkeypatch, request):
    """A widget swallows its function's errors, so the build would not see them."""
    monkeypatch.setenv("MPLBACKEND", "agg")
    widgets, names = [], {}
    ipywidgets.Widget.on_widget_constructed(widgets.append)
    request.addfinalizer(lambda: ipywidgets.Widget.on_widget_constructed(None))
    for cell in code_cells(chapter):
        exec(cell.body, names)
    controls = [widget for widget in widgets if isinstance(widget, ipywidgets.interactive)]
    assert controls
    for control in controls:
        control.f(**control.kwargs)


@by_chapter
def test_the_exercise_page_holds_no_answers(chapter):
    cells = code_cells(chapter)
    assert not any(cell.calls("key") or cell.calls("given") for cell in cells)
    for cell in cells:
        if cell.calls("check"):
            assert not re.search(r"=answers\.(?!function)\w+\((?!r?\"\")", cell.body), (
                f"{cell.place} is filled in"
            )


@by_chapter
def test_the_words_among_the_numbers_are_translated_and_still_identify_them(chapter):
    for numbers in (variant.numbers for variant, _, _ in keyed_parts(chapter)):
        identity = display.numbers_text(numbers)
        with using("zh"):
            assert display.numbers_text(numbers) == identity
            shown = display.numbers_shown(numbers) + re.sub(
                r"\\\w+(\{array\}(\{c+\})?)?", "", display.numbers_latex(numbers)
            )
            assert not re.search("[A-Za-z]{2}", shown), "add the word to display.given_words"


@by_chapter
def test_reference_answers_pass(chapter):
    for variant, part, where in keyed_parts(chapter):
        if not is_repeated_derivation(part, where):
            answer = variant.answer(part.name)
            if part.kind == "function":  # pasted in as it is shown, with nothing else defined
                exec(answer, names := {})
                answer = names[part.function]
            result = variant.judge(part.name, answer)
            assert result.status == "right", f"{where}: {result}"


@by_chapter
def test_plausible_wrong_answers_fail(chapter):
    for variant, part, where in keyed_parts(chapter):
        if not is_repeated_derivation(part, where):
            key = variant.keys[part.name]
            # For some seeds a numerical slip happens to give the key; the next test sees to those.
            slips = [slip for slip in key.slips.values() if part.kind in ("function", "derivation")]
            for wrong in [slip if callable(slip) else write(part, slip) for slip in slips] + near_misses(
                part, key
            ):
                assert variant.judge(part.name, wrong).status == "wrong", f"{where} does not refuse {wrong!r}"


@by_chapter
def test_each_slip_is_diagnosed_for_some_seed(chapter):
    outcomes = {}
    for variant, part, _ in keyed_parts(chapter):
        if part.kind not in ("function", "derivation"):
            for index, slip in enumerate(variant.keys[part.name].slips.values()):
                result = variant.judge(part.name, write(part, slip))
                outcomes.setdefault((variant.exercise.label, part.name, index), []).append(result)
    for slip, results in outcomes.items():
        assert any(result.status == "wrong" and result.message for result in results), f"{slip}: {results[0]}"


@by_chapter
def test_seeded_exercises_vary_and_repeat(chapter):
    for exercise in exercises(chapter):
        if exercise.seeded:
            assert exercise.numbers(5) == exercise.numbers(5), f"{exercise.label} is not fixed by its seed"
            variants = [exercise.draw(seed) for seed in (*SEEDS, *range(4, 12))]
            keys = {tuple(variant.answer(part.name) for part in exercise.parts) for variant in variants}
            assert len(keys) > 1, f"{exercise.label} has the same answers for every seed"


def test_the_totals():
    bank = answers.load_bank(ROOT).values()
    chapters = {path.stem for path in (ROOT / "chapters").glob("[0-9]*.md")}
    assert {exercise.chapter for exercise in bank} >= chapters
    assert len(bank) >= 90
    assert sum(exercise.seeded for exercise in bank) >= 30
    assert {exercise.difficulty for exercise in bank} == {1, 2, 3}
    kinds = Counter(exercise.kind for exercise in bank)
    assert all(kinds[kind] >= 3 for kind in EXERCISE_KINDS), kinds
