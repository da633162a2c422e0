"""A part as a gap of a Moodle Cloze question. The judge says which answers earn what."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from html import escape
from itertools import chain, combinations, groupby, pairwise
from typing import Any, NamedTuple

from learnable import answers
from learnable.answers import formulas, judging
from learnable.answers.reading import number_value
from learnable.answers.tolerance import SLACK, Span
from learnable.language import tr, tr_as, tr_count, tr_later
from learnable.terms import Term
from learnable_course.teaching.papers.drawn import formula_latex
from learnable_course.teaching.papers.paper import Slot

FEWEST_FORMULAS = 3  # a choice between two is too easily guessed
LARGEST_EXACT = 10**12  # Moodle compares floats, and adds a tolerance of its own
INFINITE = (
    "inf",
    "+inf",
    "infinite",
    "infinity",
    "oo",
    "∞",
    "infinito",
    "infinita",
    "无穷",
    "无穷大",
    "无限",
)
ROUND_PROBABILITIES = dict.fromkeys(formulas.PROBABILITIES, [Fraction(k, 20) for k in range(1, 10)])
DIGITS = tr_later("Type a number in plain digits, such as 1250. The box misreads separators and arithmetic.")
DECIMAL = tr_later(
    "Type a decimal with a point, such as 0.0123. The box misreads a comma, a fraction and a % sign."
)
# The judge's own advice asks for a % sign.
ADVICE = {"percent": tr_later("That is off by a factor of 100. Type a decimal with a point, and no % sign.")}


class Alternative(NamedTuple):
    """An answer that the gap knows, in HTML. `slip` is None if it is right, and "" if it has no diagnosis."""

    answer: str
    slip: str | None = None


class Gap(NamedTuple):
    """`form` is Moodle's name for its kind. `ask` is Markdown to stand before it, and `how` text after it."""

    form: str
    alternatives: list[Alternative]
    how: str = ""
    ask: str = ""


def gap(part: answers.Part, variant: answers.Variant, turn: int) -> Gap:
    """Where a formula is asked for its value, each `turn` takes it at other numbers."""
    key = variant.keys[part.name]
    if part.kind in judging.NUMERIC:
        return _number(part, key)
    if part.kind == "formula":
        options = _formulas(part, variant)
        if len(options) < FEWEST_FORMULAS:
            return _value_of_formula(part, key, turn)
        return Gap("MCVS", options, ask=tr("Choose the formula that equals yours."))
    letters = part.options.upper()
    if part.kind == "choices":  # Moodle's tick boxes would give marks for a part of the set
        sets = [", ".join(some) for size in range(len(letters)) for some in combinations(letters, size + 1)]
        options = [_judged(part, variant, text, text) for text in sets]
        options.append(_judged(part, variant, "none", tr_as("option", "none")))
        return Gap("MC", options, tr("Choose the entry that lists all that apply, and no others."))
    truths = {"true": tr_as("option", "True"), "false": tr_as("option", "False")}
    texts = truths if part.kind == "truth" else {letter: letter for letter in letters}
    return Gap("MCH", [_judged(part, variant, typed, shown) for typed, shown in texts.items()])


def cloze(gap: Gap, slot: Slot, weight: int, key: answers.Key | None) -> str:
    """Given the `key`, a slip is explained in its words."""

    def spelled(answer: str, slip: str | None) -> str:
        if slip is None:
            return f"={_escaped(answer)}"
        percent = round(100 * slot.share(slip))
        advice = (
            escape(tr(ADVICE.get(slip, "")) or key.worded(judging.advice(slip)), quote=False) if key else ""
        )
        return (f"%{percent}%" if percent else "") + _escaped(answer) + (advice and f"#{_escaped(advice)}")

    return f"{{{weight}:{gap.form}:{'~'.join(spelled(*each) for each in gap.alternatives)}}}"


def _escaped(html: str) -> str:
    """Moodle decodes entities once inside a gap. A last backslash would escape the mark that follows it."""
    marks: dict[str, Any] = {"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;"}
    return html.translate(str.maketrans(marks)) + (" " if html.endswith(("\\", "&")) else "")


def _judged(part: answers.Part, variant: answers.Variant, typed: str, shown: str) -> Alternative:
    result = variant.judge(part.name, typed)
    return Alternative(shown, None if result.status == "right" else result.slip)


def _number(part: answers.Part, key: answers.Key) -> Gap:
    """The key comes first, since the first match wins, and as Moodle should show it."""
    target, shown = number_value(judging.as_read(part, key.value)), judging.answer_text(part, key)
    slips = judging.slips(part, key)
    how = tr(DIGITS) if part.kind == "integer" else f"{tr(DECIMAL)} {_precision(key)}"
    spellings = _spellings(target)
    if spellings == INFINITE or (part.kind == "integer" and abs(target) > LARGEST_EXACT):
        wrong = [Alternative(text, name) for name, span in slips for text in _spellings(span.middle)]
        return Gap("SA", [*map(Alternative, spellings), *wrong], how)
    right = dict.fromkeys([f"{shown}:0", _range(judging.accepted(part, key, target))])
    wrong = [Alternative(_range(span), name) for name, span in _apart(slips)]
    return Gap("NM", [*map(Alternative, right), *wrong], how)


def _apart(slips: list[tuple[str, Span]]) -> Iterator[tuple[str, Span]]:
    """The finite slips, cut so that where two overlap the nearer is meant, as the judge has it."""
    firsts: dict[str, tuple[str, float, float]] = {}  # of two slips with one value, the first is meant
    for name, (at, reach) in slips:
        firsts.setdefault(f"{float(at):.13g}", (name, float(at), float(reach)))
    spans = [span for span in firsts.values() if math.isfinite(span[1])]
    yield from ((name, Span(at, reach)) for name, at, reach in spans if reach <= 2 * SLACK * abs(at))
    spans = [(name, at, reach) for name, at, reach in spans if reach > 2 * SLACK * abs(at)]
    ends = {at + side * reach for _, at, reach in spans for side in (-1, 1)}
    halfway = {(one[1] + other[1]) / 2 for one, other in combinations(spans, 2)}

    def meant(cell: tuple[float, float]) -> str:
        fitting = {
            name: abs(sum(cell) / 2 - at) for name, at, reach in spans if abs(sum(cell) / 2 - at) < reach
        }
        return min(fitting, key=fitting.__getitem__, default="")

    for name, cells in groupby(pairwise(sorted(ends | halfway)), meant):
        low, *_, high = chain(*cells)
        if name:
            yield name, Span((low + high) / 2, (high - low) / 2)


def _precision(key: answers.Key) -> str:
    if key.within is not None:
        return tr("It must be right to within {margin}.", margin=f"{key.within:g}")
    return tr_count(
        "Give at least {n} significant figure.", "Give at least {n} significant figures.", key.figures
    )


def _spellings(value: Any) -> tuple[str, ...]:
    return INFINITE if value == math.inf else (str(int(value)),)


def _range(span: Span) -> str:
    return f"{float(span.middle):.15g}:{float(span.reach):.15g}"


def _formulas(part: answers.Part, variant: answers.Variant) -> list[Alternative]:
    """The key and the slips that differ from it, in an order that does not tell which is which."""
    key = variant.keys[part.name]
    options: dict[str | None, Alternative] = {}
    for value in (key.value, *key.slips.values()):
        latex = escape(formula_latex(judging.as_read(part, value)), quote=False)
        option = _judged(part, variant, judging.write(part, value), rf"\(\displaystyle {latex}\)")
        options.setdefault(option.slip, option)
    return sorted(options.values(), key=lambda option: option.answer)


def _value_of_formula(part: answers.Part, key: answers.Key, turn: int) -> Gap:
    """At a point where the slips have other values, and where the value is easy to type."""
    number, formula = replace(part, kind="number"), judging.as_read(part, key.value)

    def faults(point: formulas.GridPoint, at: answers.Key) -> tuple[int, bool, bool]:
        passing = judging.accepted(number, at, at.value)
        trivial = at.value in (0, 1) or any(value in (0, 1) for _, value in point)
        return sum(map(passing.holds, at.slips.values())), trivial, not 0.001 <= abs(at.value) < 1000

    keys = dict(_keys_at_points(part, key))
    fewest = min(faults(*each) for each in keys.items())
    best = [each for each in keys.items() if faults(*each) == fewest]
    point, at = best[turn % len(best)]
    values = r",\ ".join(
        f"{formula_latex(Term('symbol', name=name))} = {_plain(value)}" for name, value in point
    )
    ask = tr(
        "Do not type the formula. For this part only, take {values}, and type its value.",
        values=f"${values}$",
    )
    return _number(number, at)._replace(ask=ask if formula.names() else tr("Type its value."))


def _keys_at_points(part: answers.Part, key: answers.Key) -> Iterator[tuple[formulas.GridPoint, answers.Key]]:
    formula, slips = judging.as_read(part, key.value), judging.slips(part, key)
    names = {name for tree in (formula, *dict(slips).values()) for name in tree.names()}
    over = {name: values for name, values in ROUND_PROBABILITIES.items() if name in names} | dict(key.over)
    for point in judging.grid(part, replace(key, over=over)):
        if (value := formulas.value_at(formula, point)) is not None:
            wrong = {
                name: float(at) for name, tree in slips if (at := formulas.value_at(tree, point)) is not None
            }
            yield point, answers.Key(float(value), wrong, figures=4)


def _plain(value: Any) -> str:
    """As a decimal where a short one is exact."""
    decimal = f"{float(value):.6g}"
    return decimal if isinstance(value, float) or Fraction(decimal) == value else str(value)
