"""Judge one answer against one key."""

import math
from decimal import ROUND_CEILING, Context
from fractions import Fraction
from functools import lru_cache
from typing import Any

from learnable.answers import formulas, tolerance
from learnable.answers.arithmetic import as_fraction, exact, mp, nearest_integer, real
from learnable.answers.derivations import judge_derivation
from learnable.answers.functions import is_starter, judge_function, whole_source
from learnable.answers.lines import read_lines
from learnable.answers.parts import Answer, Key, Part, Result, Status
from learnable.answers.reading import (
    INFINITY,
    Reading,
    describe_number,
    describe_points,
    number_value,
    only_reading,
    readings,
)
from learnable.answers.spelling import Unreadable
from learnable.answers.tolerance import ADVICE, SLACK, Span
from learnable.answers.words import without_fault
from learnable.language import tr, tr_as, tr_later
from learnable.terms import letter, operation

NUMERIC = ("integer", "number")
SPARE_POINTS = 3  # a check may take 2^N steps, so N is kept near the key's
BY_A_PERSON = tr_later("No program judges this part. Compare your answer with the worked solution.")
SEVERAL = tr_later("This holds more than one value. Give your answer alone.")
GUESS = tr_later(
    "If this means {reading}, it is not right. To have it judged, give the answer alone, with every sign."
)
WHOLE = tr_later("The answer is a whole number.")
NO_KEY = tr_later("No key is at hand, so this confirms only that the answer can be read.")


def judge(part: Part, key: Key | None, answer: Answer) -> Result:
    """The verdict on `answer`. With no key, only whether it can be read."""
    if is_blank(answer):
        return Result("missing")
    if part.kind == "manual" or (part.kind == "function" and not callable(answer)):
        return Result("manual", message=tr(BY_A_PERSON))
    if callable(answer):
        if part.kind != "function":
            return Result("unreadable", message=tr("Type this answer as text, between quotes."))
        return judge_function(answer, key) if key else Result("unchecked", tr("a function"), tr(NO_KEY))
    expected: Any = as_read(part, key.value) if key else None  # a fault here is the author's
    if key and part.kind == "derivation":
        return judge_derivation(answer, expected, key)
    try:
        if key is None and part.kind == "derivation":
            lines = [line.readings[0] for line in read_lines(answer, strict=False)]
            if any(line.is_parsed() for line in lines):
                return Result("unchecked", _describe(part.kind, lines), tr(NO_KEY))
        if key is None:
            return Result("unchecked", _describe(part.kind, _value(part, answer)), tr(NO_KEY))
        size = number_value(expected) if part.kind in NUMERIC else None
        answer = without_fault(answer, part.prompt) if part.kind == "choice" else answer
        return _judge_readings(part, key, readings(answer, part.kind, size, relations(key)), expected)
    except Unreadable as error:
        return Result("unreadable", message=str(error))


def _judge_readings(part: Part, key: Key, found: list[Reading], expected: Any) -> Result:
    """Right if some reading is. Wrong only if the meaning is plain, and nothing in the text is right."""
    judged = []
    for reading in found:
        values = [_fitted(part, value, expected) for value in reading.values]
        results = [_result(part, key, value, expected) for value in values]
        others = [pair for pair in zip(values, results, strict=True) if pair[1].status != "right"]
        may_stand = (not reading.has_or and _is_rough(part, *other, expected) for other in others)
        if len(others) < len(values) and all(may_stand):
            return next(result for result in results if result.status == "right")
        judged.append(results)
    if any(result.status == "right" for results in judged for result in results) or len(judged[0]) > 1:
        return Result("unreadable", message=tr(SEVERAL))
    plain = [results[0] for reading, results in zip(found, judged, strict=True) if reading.is_plain]
    if plain or judged[0][0].status == "unreadable":
        return next((result for result in plain if result.slip), judged[0][0])
    return Result("unreadable", message=tr(GUESS, reading=judged[0][0].reading))


def _result(part: Part, key: Key, value: Any, expected: Any) -> Result:
    status, message = _verdict(part, key, value, expected)
    foreign = value.names() - dict(grid(part, key)[0]).keys() if part.kind == "formula" else set()
    if status == "wrong" and foreign:
        return Result("unreadable", message=tr(formulas.FOREIGN, letter=min(foreign)))
    slip = _slip(part, key, value) if status == "wrong" else ""
    reading = _describe(part.kind, value)
    return Result(status, reading, key.worded(advice(slip)) or message, what_is_checked(part, key), slip)


def _is_rough(part: Part, value: Any, result: Result, expected: Any) -> bool:
    """Whether a value beside the right one is the same answer, before or after rounding, and so no hedge."""
    if part.kind == "integer":
        return result.message == tr(WHOLE) and abs(number_value(value) - number_value(expected)) < 1
    return result.slip == "too few figures"


def is_blank(answer: Answer) -> bool:
    return is_starter(answer) if callable(answer) else not answer.strip()


def answer_text(part: Part, key: Key) -> str:
    """The right answer, with no more figures than its tolerance calls for. An upper bound is rounded up."""
    digits = key.figures + 1
    if part.kind == "number" and key.within and 0 < abs(key.value) < math.inf:
        digits = max(digits, math.ceil(math.log10(abs(key.value) / key.within)) + 2)
    is_bound = part.kind == "number" and key.relation == "<=" and not isinstance(key.value, str)
    if is_bound and key.value % 1 > 0:
        above = Context(digits, ROUND_CEILING).create_decimal(f"{float(key.value):.12g}")
        return write(part, float(above), digits)
    text = write(part, key.value, digits)
    return option_words().get(text, text)


def option_words() -> dict[str, str]:
    """How the answers that are words are shown. Those of every language are read."""
    return {
        "true": tr_as("an answer", "true"),
        "false": tr_as("an answer", "false"),
        "none": tr_as("an answer: none of the options", "none"),
    }


def write(part: Part, value: Any, digits: int = 15) -> str:
    """A key's value as a student might type it."""
    if part.kind == "function":
        return whole_source(value, part.function)
    if isinstance(value, str):
        return value or "none"
    if part.kind in NUMERIC:
        if value == math.inf:
            return "∞"
        return str(int(value)) if value == int(value) else f"{float(value):.{digits}g}"
    if part.kind == "truth":
        return "true" if value else "false"
    if part.kind == "choices":
        return "".join(sorted(value)) or "none"
    if part.kind == "points":
        return describe_points([tuple(point) if hasattr(point, "__len__") else point for point in value])
    if part.kind == "table":
        return "; ".join("".join(str(int(bit)) for bit in row) for row in value)
    return "\n".join(value) if part.kind == "derivation" else str(value)


def as_read(part: Part, value: Any) -> Any:
    """A key or a slip, in the form that reading an answer gives."""
    if part.kind in NUMERIC and not isinstance(value, str) and value not in (math.inf, -math.inf):
        return _read_once(Part("", "number"), f"({write(part, value)})")  # so 1.000 is never a thousand
    return _read_once(part, write(part, value))


@lru_cache(maxsize=5000)  # a class of students has few keys
def _read_once(part: Part, text: str) -> Any:
    return _value(part, text)


def accepted(part: Part, key: Key, target: Any) -> Span:
    """The values that pass for `target`."""
    if key.within is not None:
        return Span(target, real(key.within) * (1 + SLACK))
    return Span(target) if part.kind == "integer" else tolerance.to_figures(target, key.figures)


def slips(part: Part, key: Key) -> list[tuple[str, Any]]:
    """Each slip's name, with its value or the Span of its values. The author's come first."""
    own = [(name, as_read(part, value)) for name, value in key.slips.items()]
    if part.kind == "formula" and (expected := as_read(part, key.value)) != INFINITY:
        own += [("ceiling or floor", operation(way, expected)) for way in ("ceiling", "floor")]
    if part.kind not in NUMERIC:
        return own
    is_rough = part.kind == "number" and key.within is None
    values = [(name, number_value(tree)) for name, tree in own]
    spans = [(name, tolerance.roughly(at) if is_rough else accepted(part, key, at)) for name, at in values]
    if part.kind == "integer" or key.verify:
        return spans
    return spans + tolerance.usual_slips(number_value(as_read(part, key.value)), key.figures)


def relations(key: Key) -> list[str]:
    """The inequalities that may stand before the value: after any name, or after the one given."""
    if not key.relation:
        return [">="] if "rounded down" in key.slips else ["N>="]
    # A ceiling on the error is also the least ε that the bound allows.
    return {"=": [], ">=": [">="], "<=": ["<=", "eps>=", "ε>=", "epsilon>=", "varepsilon>="]}[key.relation]


def grid(part: Part, key: Key) -> list[formulas.GridPoint]:
    """Where a formula is compared with the key and with its slips."""
    trees = [as_read(part, value) for value in (key.value, *key.slips.values())]
    return formulas.grid({name for tree in trees for name in tree.names()}, key.over)


def advice(slip: str) -> str:
    return tr(ADVICE[slip]) if slip in ADVICE else slip


def what_is_checked(part: Part, key: Key) -> str:
    if key.verify:
        return key.checked
    if key.within is not None:
        return tr("Checked the value, to within {distance}.", distance=key.within)
    return {
        "number": tr("Checked the value, to {n} significant figures.", n=key.figures),
        "integer": tr("Checked the value, exactly."),
        "formula": tr(
            "Checked that it agrees with the key on a grid of values, which is a test and not a proof."
        ),
        "points": tr("Checked the points, in any order."),
        "table": tr("Checked the rows, in any order."),
    }.get(part.kind, tr("Checked the answer, and not the reason for it."))


def _value(part: Part, text: str) -> Any:
    return _fitted(part, only_reading(text, part.kind), None)


def _fitted(part: Part, value: Any, like: Any) -> Any:
    """The value in the shape of the key, and in its letters."""
    if part.kind in ("choice", "choices") and set(value) - set(part.options.upper()):
        raise Unreadable(tr("The options are {letters}.", letters=", ".join(part.options.upper())))
    if part.kind == "points" and like and not isinstance(like[0], tuple) and len(value) == 1:
        return list(value[0]) if isinstance(value[0], tuple) else value  # [1, 2, 3] on the line
    if part.kind == "points" and like and isinstance(like[0], tuple) and not isinstance(value[0], tuple):
        return [tuple(value)]  # one point without its brackets
    if part.kind == "formula" and like:
        return formulas.respell(value, like.names() | _unrelated(value.names(), like.names()))
    return value


def _unrelated(typed: set[str], expected: set[str]) -> set[str]:
    """The typed letters that are not just the key's in another case."""
    return {name for name in typed if name.swapcase() not in expected - typed}


def _describe(kind: str, value: Any) -> str:
    if kind in NUMERIC:
        return describe_number(value)
    if kind == "derivation":
        return "; ".join(map(str, value))
    text = ", ".join(value) if kind == "choices" and value else write(Part("", kind), value)
    return option_words().get(text, text)


def _verdict(part: Part, key: Key, value: Any, expected: Any) -> tuple[Status, str]:
    if fault := _misshapen(part.kind, value, expected):
        return "wrong", fault
    if key.verify is None or value == INFINITY:
        target = accepted(part, key, number_value(expected)) if part.kind in NUMERIC else expected
        if _same(part, key, value, target):
            return "right", ""
        absent = sorted(expected.names() - value.names()) if part.kind == "formula" else []
        names = ", ".join(map(letter, absent))
        return "wrong", names and tr("The answer should depend on {letters}.", letters=names)
    try:
        verdict = key.verify(_for_authors(part.kind, value))
    except (ValueError, ArithmeticError, LookupError) as error:  # a value outside the exercise's domain
        return "wrong", tr("It does not fit the exercise: {error}", error=error)
    return (
        ("wrong", key.worded(verdict)) if isinstance(verdict, str) else ("right" if verdict else "wrong", "")
    )


def _misshapen(kind: str, value: Any, expected: Any) -> str:
    if kind == "integer" and mp.isfinite(size := number_value(value)) and nearest_integer(size) is None:
        return tr(WHOLE)
    if kind in ("points", "table") and _width(value[0]) != _width(expected[0]):
        if kind == "table":
            return tr("Each row needs {n} entries.", n=_width(expected[0]))
        return tr("Each point needs {n} entries.", n=_width(expected[0]))
    if kind == "points" and len(value) > len(expected) + SPARE_POINTS:
        return tr("There are far more points than the exercise needs.")
    return ""


def _width(item: Any) -> int:
    return len(item) if isinstance(item, tuple) else 1


def _for_authors(kind: str, value: Any) -> Any:
    """What `verify` receives: an int or Fraction for a number, and SymPy for a formula."""
    if kind == "formula":
        return exact(value)
    if kind not in NUMERIC:
        return value
    size = number_value(value)
    if (whole := nearest_integer(size)) is not None:
        return whole
    try:
        return as_fraction(size)
    except Unreadable:
        return Fraction(float(size))


def _same(part: Part, key: Key, value: Any, target: Any) -> bool:
    if part.kind in NUMERIC:
        found = number_value(value)
        whole = nearest_integer(found) if mp.isfinite(found) else None
        return bool(target.holds(found if whole is None or part.kind == "number" else whole))
    if part.kind == "formula":
        return formulas.same_values(value, target, grid(part, key))
    return sorted(value) == sorted(target) if part.kind in ("points", "table") else value == target


def _slip(part: Part, key: Key, value: Any) -> str:
    fitting = [
        (name, target)
        for name, target in slips(part, key)
        if (part.kind != "points" or _width(value[0]) == _width(target[0]))
        and _same(part, key, value, target)
    ]
    if part.kind == "number" and (size := number_value(value)) not in (0, mp.inf):
        # Of two slips that nearly agree, the nearer is meant. A tie goes to the first.
        fitting.sort(key=lambda slip: round(float(abs(slip[1].middle / size - 1)), 9))
    return fitting[0][0] if fitting else ""
