"""A key as data, for the scripts that judge an answer in a page. They mirror judging.py."""

from typing import Any

from learnable.answers import display, formulas, judging, spelling, words
from learnable.answers.arithmetic import mp
from learnable.answers.parts import Key, Part
from learnable.answers.reading import INFINITY, number_value
from learnable.answers.tolerance import Span
from learnable.language import tr

ON_THE_PAGE = ("integer", "number", "formula", "truth", "choice", "choices")
LARGEST_INTEGER = 10**12  # beyond this, floating point cannot tell a calculation from its neighbours
LARGEST = 1e300


def shared() -> dict[str, Any]:
    """What the scripts need for every part: the rules, and some words in the language in use."""
    return {
        **spelling.table(),
        "verdicts": {status: tr(verdict) for status, verdict in display.VERDICTS.items()},
        "refusals": {sign: tr(message) for sign, message in words.REFUSALS.items()},
        "options": judging.option_words(),
    }


def static_key(part: Part, key: Key) -> dict[str, Any] | None:
    """What `learnableAnswers.judge` needs for this part, or None if only Python can judge it."""
    if part.kind not in ON_THE_PAGE or key.verify:
        return None
    expected = judging.as_read(part, key.value)
    form: dict[str, Any] = {"checked": judging.what_is_checked(part, key)}
    right, sizes = expected, []
    if part.kind in judging.NUMERIC:
        right, sizes = judging.accepted(part, key, number_value(expected)), [number_value(expected)]
    elif part.kind == "formula" and expected != INFINITY:
        points = judging.grid(part, key)
        sizes = [formulas.value_at(expected, point) for point in points]
        form["letters"] = [name for name, _ in points[0]]
        form["grid"] = [[float(value) for _, value in point] for point in points]
    largest = LARGEST_INTEGER if part.kind == "integer" else LARGEST
    if any(size and mp.isfinite(size) and not 1 / LARGEST < abs(size) <= largest for size in sizes):
        return None
    slips = [
        {**_target(target), "name": name, "advice": key.worded(judging.advice(name))}
        for name, target in judging.slips(part, key)
    ]
    return {**_target(right), **form, "slips": slips, "relations": judging.relations(key)}


def _target(target: Any) -> dict[str, Any]:
    if isinstance(target, Span):
        middle = "Infinity" if target.middle == mp.inf else mp.nstr(target.middle, 17)
        return {"value": middle, "within": float(target.reach)}
    return {"value": str(target).lower() if isinstance(target, bool) else str(target)}
