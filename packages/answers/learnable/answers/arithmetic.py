"""The value of a tree. Each operation checks the size of its result before it does the work."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import mpmath

from learnable.answers.spelling import Unreadable
from learnable.language import tr
from learnable.terms import Term, sympy_operation, to_sympy

MOST_DIGITS = 500
SMALLEST_EXPONENT = 100_000
MOST_EXACT_DIGITS = 20_000

mp = mpmath.mp.clone()
mp.dps = MOST_DIGITS + 100  # so that every integer in range is exact
ROUNDING_ERROR = mp.mpf(10) ** -(MOST_DIGITS + 60)
LARGEST = mp.mpf(10) ** MOST_DIGITS

Real = Any  # an mpmath float


def _too_large() -> Unreadable:
    return Unreadable(
        tr(
            "A number in the answer is too large or too small: the limit is {limit} digits.",
            limit=MOST_DIGITS,
        )
    )


def real(value: Any) -> Real:
    """An int, float, Fraction, NumPy or SymPy number at the working precision."""
    if hasattr(value, "denominator"):
        return mp.mpf(int(value.numerator)) / int(value.denominator)
    return mp.mpf(float(value))


def nearest_integer(value: Real) -> int | None:
    """The integer that `value` is, up to the working precision, or None."""
    nearest = mp.nint(value)
    return int(nearest) if abs(value - nearest) <= ROUNDING_ERROR * max(1, abs(value)) else None


def as_fraction(value: Real) -> Fraction:
    scale = 10**MOST_DIGITS
    fraction = Fraction(int(mp.nint(value * scale)), scale).limit_denominator(10**100)
    if abs(real(fraction) - value) > ROUNDING_ERROR * abs(value):
        raise Unreadable(tr("Give each coordinate as a decimal or a fraction."))
    return fraction


def _count(value: Real) -> int:
    count = nearest_integer(value)
    if count is None or count < 0:
        raise Unreadable(tr("Factorials and binomial coefficients need whole numbers that are not negative."))
    return count


def _divide(top: Real, bottom: Real) -> Real:
    if bottom == 0:
        raise Unreadable(tr("The answer divides by zero."))
    return top / bottom


def _ln(value: Real) -> Real:
    if value <= 0:
        raise Unreadable(tr("A logarithm needs a positive number."))
    return mp.ln(value)


def _exp(value: Real) -> Real:
    if not -SMALLEST_EXPONENT <= value / mp.ln10 <= MOST_DIGITS + 1:
        raise _too_large()
    return mp.exp(value)


def _power(base: Real, exponent: Real) -> Real:
    if base == 0:
        return _divide(1, base) if exponent < 0 else mp.mpf(exponent == 0)
    whole = nearest_integer(exponent)
    if base < 0 and whole is None:
        raise Unreadable(tr("A negative number has no real root."))
    size = _exp(exponent * mp.ln(abs(base)))
    if whole is not None and abs(whole) <= SMALLEST_EXPONENT:
        return base**whole  # exact, so that a difference of equal powers is 0
    return -size if base < 0 and whole and whole % 2 else size


def _factorial(value: Real) -> Real:
    if value > MOST_DIGITS:
        raise _too_large()
    return math.factorial(_count(value))


def _binomial(top: Real, bottom: Real) -> Real:
    n, k = _count(top), (_count(bottom) if bottom >= 0 else _count(top) + 1)
    smaller = min(k, n - k)
    # C(n, k) is at least (n/k)^k, which is at least 2^k.
    if smaller > 4 * MOST_DIGITS or (smaller > 0 and smaller * math.log10(n // smaller) > MOST_DIGITS):
        raise _too_large()
    return math.comb(n, k)


def _rounding(direction: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda value: direction(value) if (whole := nearest_integer(value)) is None else whole


OPERATIONS: dict[str, Callable[..., Real]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "neg": operator.neg,
    "E": lambda: mp.e,
    "pi": lambda: mp.pi,
    "log": lambda value, base=None: _ln(value) if base is None else _divide(_ln(value), _ln(base)),
    "exp": _exp,
    "sqrt": lambda value: _power(value, mp.mpf(0.5)),
    "factorial": _factorial,
    "binomial": _binomial,
    "floor": _rounding(mp.floor),
    "ceiling": _rounding(mp.ceil),
    "abs": abs,
    "min": min,
    "max": max,
}


def evaluate(tree: Term, values: Mapping[str, Real] | None = None) -> Real:
    """The value to 600 digits. `values` gives the symbols theirs."""
    if tree.op == "symbol":
        if tree.name not in (values or {}):
            raise Unreadable(
                tr("The answer should be a number, but it has the letter {letter} in it.", letter=tree.name)
            )
        return (values or {})[tree.name]
    if tree.op == "number":
        if abs(int(tree.name.partition("e")[2] or 0)) > MOST_DIGITS:
            raise _too_large()
        value = real(Fraction(tree.name))
    else:
        value = mp.mpf(OPERATIONS[tree.op](*[evaluate(argument, values) for argument in tree.args]))
    if abs(value) > LARGEST:
        raise _too_large()
    return value


def check_constants(tree: Term) -> None:
    """Refuse a formula in which a part without symbols is undefined or too large."""
    if not tree.names():
        evaluate(tree)
        return
    for argument in tree.args:
        check_constants(argument)


def exact(tree: Term) -> Any:
    """The SymPy form of a tree whose constants have been checked."""
    import sympy

    if not tree.args:
        return to_sympy(tree)
    if tree.op in ("floor", "ceiling", "factorial", "binomial") and not tree.names():
        return sympy.Integer(int(evaluate(tree)))
    arguments = [exact(argument) for argument in tree.args]
    _refuse_costly(tree.op, arguments)
    if tree.op == "/" and arguments[1] == 0:
        raise Unreadable(tr("The answer divides by zero."))
    value = sympy_operation(tree.op, *arguments, evaluate=True)
    if value.has(sympy.zoo, sympy.nan, sympy.I):
        raise Unreadable(tr("The formula has no real value."))
    return value


def _refuse_costly(head: str, arguments: list[Any]) -> None:
    """SymPy multiplies out (2N)^1000000000 unasked, and symbols can cancel to leave such a power."""
    from sympy import Rational, log

    def height(expression: Any) -> int:
        return max((max(abs(atom.p), atom.q) for atom in expression.atoms(Rational)), default=1)

    if head in ("^", "exp"):
        bases = [*arguments[:-1], *arguments[-1].atoms(log)]
        digits = sum(math.log10(height(base)) for base in bases)
        if digits and height(arguments[-1]) > MOST_EXACT_DIGITS / digits:
            raise Unreadable(tr("A power in the answer is too large to write out exactly."))
    if head in ("factorial", "binomial") and height(arguments[-1]) > MOST_DIGITS:
        raise _too_large()
    if head in ("sqrt", "^", "log") and height(arguments[0]) > LARGEST:  # SymPy would try to factor it
        raise _too_large()
