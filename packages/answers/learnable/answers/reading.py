"""Read what a student typed, for each kind of answer. The text is parsed, never executed."""

import re
from collections.abc import Callable, Container
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from learnable.answers import arithmetic, options
from learnable.answers.arithmetic import Real, evaluate, mp
from learnable.answers.lines import LONGEST_LIST, read_lines
from learnable.answers.parser import parse, parses
from learnable.answers.spelling import Unreadable, ambiguous, plain, rewrite, rules, table
from learnable.answers.words import outline, refuse_meanings, require_assertion, runs
from learnable.language import tr, tr_later
from learnable.terms import Term

MOST_POINTS = 64
INFINITY = Term("infinity", name="∞")
SINGLE = ("integer", "number", "formula")
POINT_NAME = r"\b[A-Za-z](?:_?\d+|_\{\d+\})? *(?:= *|(?=\())"
BITS = str.maketrans("+●•-○◦", "111000")
ONE_OR_TWO = tr_later(
    "This could mean the one number {whole}.{rest} or the two numbers {whole}, {rest}. "
    "Write the one you mean."
)
UNASKED = {
    "<=": tr_later("This says 'at most', which the question does not ask. Give the value alone."),
    ">=": tr_later("This says 'at least', which the question does not ask. Give the value alone."),
}

Point = Fraction | tuple[Fraction, ...]


class Reading(NamedTuple):
    """One way to take a text: the values that it offers, and whether that is plainly what was meant."""

    values: tuple[Any, ...]
    is_plain: bool
    has_or: bool = False  # so each value is an answer, and none is just another rounded


def read(text: str, kind: str = "number") -> Any:
    """The value that `text` stands for; a ValueError says why there is none, or names both readings.

    An `integer`, `number` or `formula` is an exact SymPy value. A bare log is natural, and lg has base 2.

    >>> read("0,05"), read("N ≥ 452.957", kind="integer"), read("C(N,2) + 2N²", kind="formula")
    (1/20, 452957, 2*N**2 + binomial(N, 2))
    >>> read("1,301")
    Traceback (most recent call last):
    learnable.answers.spelling.Unreadable: This could mean 1301 or 1.301. Write the one you mean.

    The other kinds give plain values: `truth`, `choice`, `choices`, `points`, `table` and `derivation`.

    >>> read("vero", "truth"), read("[b]", "choice"), read("c, a", "choices"), read("011 100", "table")
    (True, 'B', 'AC', [(0, 1, 1), (1, 0, 0)])
    """
    if kind not in KINDS:
        raise ValueError(f"unknown kind of answer '{kind}'; the kinds are {', '.join(KINDS)}")
    if not isinstance(text, str):
        raise Unreadable(
            tr("The answer should be text between quotes, not {kind}.", kind=type(text).__name__)
        )
    value = only_reading(text, kind)
    if not isinstance(value, Term):
        return value
    import sympy

    if value == INFINITY:
        return sympy.oo
    if kind != "integer":
        return arithmetic.exact(value)
    whole = arithmetic.nearest_integer(evaluate(value))
    if whole is None:
        raise Unreadable(tr("{number} is not a whole number.", number=describe_number(value)))
    return sympy.Integer(whole)


def only_reading(text: str, kind: str) -> Any:
    """What `read` gives, but a number or formula as a tree."""
    if kind == "derivation":
        return [line.readings[0] for line in read_lines(text) if line.readings[0].is_parsed()]
    return read_single(text, kind) if kind in SINGLE else _among_words(text, kind).values[0]


def readings(
    text: str, kind: str, size: Real = None, relations: Container[str] | None = None
) -> list[Reading]:
    """Each way to take the text. The key's `size` settles 548.000; its `relations` say if N ≤ 548 fits.

    >>> [(*map(str, values), is_plain) for values, is_plain, _ in readings("We need 0.8(3).", "number")]
    [('0.8*3', False), ('0.83333333333', False), ('0.8', '3', False)]
    """
    if kind not in SINGLE:
        return [_among_words(text, kind)]
    family = "formula" if kind == "formula" else "number"
    text = rewrite(plain(text, table()["limits"]["characters"]), "mathematics")
    sentence = outline(text)
    is_plain = not re.search(table()["doubts"][family], sentence, re.ASCII)
    texts = [rewrite(sentence, "label", "asides")]
    for pattern, replacement in rules("other readings") + rules(f"other {family}s"):
        others = [pattern.sub(replacement, one) for one in texts]
        texts = list(dict.fromkeys(texts + others))[: table()["limits"]["readings"]]
    found, faults = [], []
    for one in texts:
        try:
            offers = _offers(rewrite(one, "conclusion"), kind, size, relations)
            is_first = is_plain and one == texts[0]
            found += [Reading(values, is_first and len(values) == 1, "∨" in one) for values in offers]
        except Unreadable as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    require_assertion(text)
    return found


def read_single(text: str, kind: str, size: Real = None, relations: Container[str] | None = None) -> Term:
    """One number or formula, where no key can choose among the readings."""
    found = readings(text, kind, size, relations)
    trees = [tree for reading in [one for one in found if one.is_plain] or found for tree in reading.values]
    for other in trees[1:]:
        if other != trees[0] and (kind == "formula" or not _agree(*map(number_value, (trees[0], other)))):
            raise ambiguous(str(trees[0]), str(other))
    return trees[0]


def _agree(first: Real, second: Real) -> bool:
    return bool(mp.isfinite(first) and abs(first - second) <= 1e-12 * abs(first))


def _offers(text: str, kind: str, size: Real, relations: Container[str] | None) -> list[tuple[Term, ...]]:
    """The values in an outline: each reading of its one value, or else its several values together."""
    _check_relations(text, kind, relations)
    ends = [end for run in runs(text) if (end := re.split("[=≤≥<>]", run)[-1].strip())]
    refuse_meanings(text, several=len(ends) > 1)
    if not ends:
        raise Unreadable(tr("There is no number or formula in this."))
    trees = [_trees(end, kind, size) for end in ends]
    return [(tree,) for tree in trees[0]] if len(trees) == 1 else [tuple(each[0] for each in trees)]


def _check_relations(text: str, kind: str, relations: Container[str] | None) -> None:
    if kind == "integer" and (strict := re.search(r"([<>])[¶ ]*(\d+)(?![.,]?\d)", text, re.ASCII)):
        raise ambiguous(strict[2], str(int(strict[2]) + (1 if strict[1] == ">" else -1)))
    if kind == "formula" and re.search("[<>]", text):
        raise Unreadable(tr("Give just the final value, with no equation or inequality."))
    for name, written in re.findall(r"([A-Za-zα-ω_]*) *([≤≥<>])", text):
        sign = "<=" if written in "≤<" else ">="
        if relations is not None and sign not in relations and name + sign not in relations:
            raise Unreadable(tr(UNASKED[sign]))


def _trees(text: str, kind: str, size: Real) -> list[Term]:
    if text.lstrip("+ ") == "∞":
        return [INFINITY]
    trees = parses(text if kind == "formula" else _settle_thousands(text, kind, size), kind)
    for tree in trees:
        arithmetic.check_constants(tree) if kind == "formula" else evaluate(tree)
    return trees


def _among_words(text: str, kind: str) -> Reading:
    """An answer that is no single number or formula: as it stands, or else from inside a sentence."""
    with suppress(Unreadable):
        return Reading((LITERAL[kind](text),), True)
    words = plain(text, table()["limits"]["characters"])
    sentence = outline(words, verdicts=kind == "truth")
    if kind in options.IN_SENTENCE and (found := options.IN_SENTENCE[kind](sentence)):
        require_assertion(words, verdicts=kind == "truth")
        return Reading((LITERAL[kind](found[0]),), found[1])
    if kind in ("points", "table"):
        with suppress(Unreadable):
            refuse_meanings(sentence := rewrite(sentence, "asides"))
            require_assertion(words)
            return Reading((LITERAL[kind](re.sub("[¶@→]+[,:]?", " ", sentence).strip(" ,:")),), False)
    return Reading((LITERAL[kind](text),), True)  # for its message


def _settle_thousands(text: str, kind: str, size: Real) -> str:
    """548.000 is 548 or 548000. The reading that is far from the key cannot be the one to judge."""
    match = re.fullmatch(r"(-?[1-9]\d{0,2})([.,])(\d{3})", text, re.ASCII)
    if not match:
        return text
    whole, mark, rest = match.groups()
    if size is not None:
        return whole + rest if abs(size) > 30 * abs(int(whole)) else f"({whole}.{rest})"
    if kind == "integer" and mark + rest == ".000":
        raise ambiguous(whole, whole + rest)
    return text


def number_value(tree: Term) -> Real:
    return mp.inf if tree == INFINITY else evaluate(tree)


def describe_number(tree: Term) -> str:
    """The number as read, followed by its value if it is a calculation."""
    written = tree.args[0] if tree.op == "neg" else tree
    if written.op in ("number", "symbol", "infinity"):
        return str(tree)
    value = evaluate(tree)
    whole = arithmetic.nearest_integer(value)
    if whole is not None and abs(whole) < 10**13:
        return f"{tree} = {whole}"
    return f"{tree} ≈ {mp.nstr(value * (1 + 1e-10), 6)}"  # a tie rounds up, here and in floating point


def _coordinates(text: str) -> list[Fraction]:
    """Numbers parted by semicolons, which leaves the comma free for decimals; or by commas; or by spaces."""
    if ";" not in text and (tight := re.search(r"(\d+),(\d+)", text)) and re.search(r"\d,? +-?\d", text):
        raise Unreadable(tr(ONE_OR_TWO, whole=tight[1], rest=tight[2]))
    pieces = text.split(";" if ";" in text else "," if "," in text else None)
    if len(pieces) > MOST_POINTS:
        raise Unreadable(tr("Give at most {limit} numbers in a list.", limit=MOST_POINTS))
    numbers = [parse(rewrite(piece, "mathematics"), "number") for piece in pieces if piece.strip()]
    if not numbers:
        raise Unreadable(tr("A point needs coordinates."))
    return [arithmetic.as_fraction(evaluate(number)) for number in numbers]


def _points(text: str) -> list[Point]:
    text = re.sub(POINT_NAME, "", " ".join(plain(text, LONGEST_LIST // 4).split())).rstrip(".")
    text = re.sub(r"^\{(.*)\}$", r"\1", text).replace("[", "(").replace("]", ")").strip()
    text = re.sub(r"[,;]? (?:and|e) |和", "; " if ";" in text else ", ", text)
    text = re.sub(r"^\( *(\(.*\)) *\)$", r"\1", text)
    if not re.fullmatch(r"(?:\([^()]*\)[ ,;]*)+", text):
        return list(_coordinates(text))
    points = [tuple(_coordinates(inside)) for inside in re.findall(r"\(([^()]*)\)", text)]
    if len({len(point) for point in points}) > 1:
        raise Unreadable(tr("The points have different numbers of coordinates. Write decimals with a point."))
    return [point[0] if len(point) == 1 else point for point in points]


def describe_points(points: list[Any]) -> str:
    return ", ".join(
        f"({describe_points(list(point))})" if isinstance(point, tuple) else str(point) for point in points
    )


def _table(text: str) -> list[tuple[int, ...]]:
    text = re.sub(r"([+-])1", r"\1", plain(text, LONGEST_LIST).rstrip(".")).translate(BITS)
    if stray := re.search(r"[^01\s,;/|&()\[\]{}\\'\"]", text):
        raise Unreadable(
            tr("A table holds 0s and 1s, not '{text}'. Write rows such as 011 101.", text=stray[0])
        )
    in_words = re.search("[01]{2}", text)
    rows = re.findall("[01]+", text) if in_words else re.split(r"[\n;/)\]}]|\\\\", text)
    bits = [tuple(map(int, found)) for row in rows if (found := re.findall("[01]", row))]
    if len({len(row) for row in bits}) != 1:
        raise Unreadable(tr("A table needs rows of one length, such as 011 101."))
    return bits


LITERAL: dict[str, Callable[[str], Any]] = {
    "truth": options.truth,
    "choice": options.choice,
    "choices": options.choices,
    "points": _points,
    "table": _table,
}
KINDS = (*SINGLE, *LITERAL, "derivation")
