"""Evaluate a term at one point, exactly or within an interval. This shares no algebra with the prover."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from decimal import Context as Digits
from fractions import Fraction
from functools import reduce

from learnable.language import tr, tr_later
from learnable.terms import Term
from learnable.terms.tree import INDEXED

from .core.context import ANY, NONZERO, sign
from .core.intervals import PI, Interval, Unsure
from .core.meaning import SIGNS
from .core.polynomials import MAX_BITS, Rational

MAX_TERMS = 3000  # of all the sums in one evaluation
MAX_FACTORIAL = 3000
HALF = Interval.exactly(Fraction(1, 2))

Functions = Mapping[str, Callable[..., Rational]]


class Undefined(Exception):
    """A term has no value at the point."""


def _signs(x: Interval) -> int:
    ends = sign(x.low) | sign(x.high)
    return ANY if ends == NONZERO else ends


def _decide(x: Interval, relation: str) -> bool:
    """Whether `x relation 0` holds."""
    if _signs(x) & SIGNS[relation] and _signs(x) & ~SIGNS[relation]:
        raise Unsure
    return bool(_signs(x) & SIGNS[relation])


def _integer(x: Interval, what: str) -> int:
    if x.is_exact and x.low.denominator == 1:
        return int(x.low)
    if math.ceil(x.low) > x.high:
        raise Undefined(tr("{number} is not an integer", number=tr(what)))
    raise Unsure


def _natural(x: Interval, what: str) -> int:
    if _decide(x, "<"):
        raise Undefined(tr("{number} is negative", number=tr(what)))
    return _integer(x, what)


def _inverse(x: Interval) -> Interval:
    if _decide(x, "="):
        raise Undefined(tr("it divides by zero"))
    return x.inverse()


def _log(x: Interval, base: Interval | None = None) -> Interval:
    if not _decide(x, ">"):
        raise Undefined(tr("the argument of a logarithm is not positive"))
    if base is None:
        return x.log()
    if not (x.is_exact and base.is_exact):
        return x.log() * _inverse(_log(base))
    return _snapped(x.log() * _inverse(_log(base)), lambda guess: base.power(round(guess)) == x, 1)


def _snapped(x: Interval, is_right: Callable[[Fraction], bool], denominator: int) -> Interval:
    """A simple fraction in the interval, if exact arithmetic confirms that it is the value."""
    guess = Fraction(x.low).limit_denominator(denominator)
    return Interval.exactly(guess) if x.low <= guess <= x.high and is_right(guess) else x


def _power(base: Interval, exponent: Interval) -> Interval:
    if not exponent.is_exact and _decide(base, ">"):
        return (exponent * base.log()).exp()
    if _decide(exponent, "<"):
        return _inverse(_power(base, -exponent))
    if exponent.is_exact and exponent.low.denominator == 1:
        return base.power(exponent.low)
    if _decide(base, "<"):
        return base.power(_integer(exponent, tr_later("the exponent of a negative base")))
    if _decide(base, "="):
        return Interval.exactly(int(_decide(exponent, "=")))
    p, q = exponent.low.numerator, exponent.low.denominator
    result = base.power(exponent.low)
    if not base.is_exact or max(p, q) > 12:
        return result
    return _snapped(result, lambda guess: guess**q == base.low**p, 10**9)


def _floor(x: Interval) -> Interval:
    return Interval(math.floor(x.low), math.floor(x.high))


def _factorial(x: Interval) -> Interval:
    if _natural(x, tr_later("the argument of a factorial")) > MAX_FACTORIAL:
        raise Unsure
    return Interval.exactly(math.factorial(int(x.low)))


def _binomial(top: Interval, bottom: Interval) -> Interval:
    n = _natural(top, tr_later("the top of a binomial"))
    k = _integer(bottom, tr_later("the bottom of a binomial"))
    if min(k, n - k) > MAX_FACTORIAL:
        raise Unsure
    return Interval.exactly(math.comb(n, k) if k >= 0 else 0)


def _short_product(x: Interval, y: Interval) -> Interval:
    if max(abs(x.high.numerator), x.high.denominator).bit_length() > MAX_BITS:
        raise Unsure
    return x * y


def _extreme(choose: Callable[..., Rational]) -> Callable[..., Interval]:
    return lambda *args: Interval(choose(x.low for x in args), choose(x.high for x in args))


OPERATIONS: dict[str, Callable[..., Interval]] = {
    "+": Interval.__add__,
    "-": Interval.__sub__,
    "*": Interval.__mul__,
    "/": lambda a, b: a * _inverse(b),
    "neg": Interval.__neg__,
    "^": _power,
    "E": lambda: Interval(1, 1).exp(),
    "pi": lambda: PI,
    "exp": Interval.exp,
    "cosh": lambda x: (x.exp() + (-x).exp()) * HALF,
    "sinh": lambda x: (x.exp() - (-x).exp()) * HALF,
    "tanh": lambda x: (x.exp() - (-x).exp()) * (x.exp() + (-x).exp()).inverse(),
    "log": _log,
    "log2": lambda x: _log(x, Interval(2, 2)),
    "log10": lambda x: _log(x, Interval(10, 10)),
    "sqrt": lambda x: _power(x, HALF),
    "abs": abs,
    "max": _extreme(max),
    "min": _extreme(min),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "factorial": _factorial,
    "binomial": _binomial,
}


class Point:
    """Values for the symbols and the unknown functions. Raises `Undefined`, or `Unsure` if it cannot tell."""

    def __init__(self, values: Mapping[str, Rational], functions: Functions | None = None) -> None:
        self.values, self.functions = dict(values), functions or {}
        self._terms_left = MAX_TERMS

    def value(self, term: Term, indices: Mapping[str, Rational] | None = None) -> Interval:
        indices = indices or {}
        if term.op == "number":
            return Interval.exactly(Fraction(term.name))
        if term.op == "symbol":
            return Interval.exactly((indices if term.name in indices else self.values)[term.name])
        if term.op in INDEXED:
            what = tr_later("a limit of a sum") if term.op == "Sum" else tr_later("a limit of a product")
            low, high = (_integer(self.value(limit, indices), what) for limit in term.args[1:])
            self._terms_left -= max(high - low + 1, 0)
            if self._terms_left < 0:
                raise Unsure
            terms = (self.value(term.args[0], {**indices, term.name: i}) for i in range(low, high + 1))
            if term.op == "Product":
                return reduce(_short_product, terms, Interval(1, 1))
            return reduce(Interval.__add__, terms, Interval(0, 0))
        args = [self.value(arg, indices) for arg in term.args]
        if term.op != "apply":
            return OPERATIONS[term.op](*args)
        if not all(arg.is_exact for arg in args):
            raise Unsure
        exact = [int(arg.low) if arg.low.denominator == 1 else arg.low for arg in args]
        return Interval.exactly(self.functions[term.name](*exact))

    def holds(self, term: Term, slack: Rational = 0) -> bool:
        """With `slack`, sides that agree to that relative precision count as equal in =, <= and >=."""
        if term.op in SIGNS:
            left, right = (self.value(side) for side in term.args)
            gap = left - right
            if slack and term.op.endswith("=") and term.op != "!=" and (term.op == "=" or not gap.is_exact):
                tolerance = slack if term.op == "=" else Fraction(1, 10**120)
                if abs(gap).high <= tolerance * max(abs(left).high, abs(right).high):
                    return True
            return _decide(gap, term.op)
        parts = [self.holds(arg, slack) for arg in term.args]
        if term.op in ("and", "or"):
            return all(parts) if term.op == "and" else any(parts)
        if term.op == "not":
            return not parts[0]
        return parts[0] == parts[1] if term.op == "<=>" else parts[1] or not parts[0]


def number_text(x: Interval, digits: int = 6) -> str:
    low = Fraction(x.low)
    if x.is_exact and max(abs(low.numerator), low.denominator) < 10**7:
        return str(low)
    if x.low < 0 < x.high:
        return tr("about {number}", number=0)
    return tr("about {number}", number=f"{Digits(prec=digits).divide(low.numerator, low.denominator):g}")
