"""The definitions of the functions: each constructor checks its domain and returns a normal form.

A normal form equals what it stands for at every point that the context admits. Powers of positive bases
become exponentials, exponentials of sums become products, and logarithms of products become sums.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction

from learnable.language import tr

from .arithmetic import MAX_FACTORIAL, cancel, factorial_power, is_small, prime_powers, takes_whole_values
from .context import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Context, Open, traced
from .intervals import Unsure, enclose
from .polynomials import (
    ONE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    Rational,
    TooLarge,
    as_atom,
    constant,
    factor,
    term,
    total,
    value_of,
)

MAX_WRITTEN_OUT = 120  # terms of a sum, when their number is known
MAX_WRITTEN_IN_ALL = 5000
MAX_FALLING = 12  # binomial(n, k) is a polynomial in n up to this k

Summand = Callable[[Context, Poly], Poly]


@traced
def admit(ctx: Context, *polys: Poly) -> None:
    """Raise `Open` unless the polynomials are defined at every point of the context."""
    for poly in polys:
        if not poly.free.issubset(ctx.symbols):
            raise Open(poly)
    for atom, exponent in (pair for poly in polys for monomial in poly.terms for pair in monomial):
        use = (atom, exponent < 0, exponent.denominator != 1)
        if any(use in context._defined for context in ctx.lineage):
            continue
        if not any((atom, False, False) in context._defined for context in ctx.lineage):
            _rebuild(ctx, atom, {}, refresh=True)
        if exponent < 0 and atom.kind != "exp":
            ctx.require(value_of(atom), NONZERO)
        if exponent.denominator != 1 and atom.kind != "exp":
            ctx.require(value_of(atom), NONNEGATIVE)
        for key in (use, (atom, False, False)):
            ctx._defined.setdefault(key, ctx.journal.stamp())


def _new(ctx: Context, kind: str, *args: Poly, name: str = "") -> Poly:
    atom = Atom(kind, *args, name=name)
    ctx._defined.setdefault((atom, False, False), ctx.journal.stamp())
    return value_of(atom)


def is_integer(ctx: Context, poly: Poly) -> bool:
    fractional = []
    for monomial, c in poly:
        if not all(_is_whole(ctx, *pair) for pair in monomial):
            if not _is_count(ctx, monomial, c):
                return False
        elif c.denominator != 1:
            fractional.append((monomial, c))
    return not fractional or takes_whole_values(Poly(fractional))


def _is_count(ctx: Context, monomial: Monomial, c: Rational) -> bool:
    """Whether a term is a sum of integers, or an integer times a binomial (a + b)!/(a! b!)."""
    for atom, exponent in monomial:
        if atom.kind == "sum" and exponent == 1:
            # The factors that do not change with the index stand outside the sum: put them back.
            inner, index = ctx._between("integer", atom.args[2], atom.args[3], NONNEGATIVE)
            with suppress(Open):
                return is_integer(inner, term(c, (*monomial, (atom, -1))) * summand_of(atom)(inner, index))
    below = [atom.args[0] for atom, e in monomial if atom.kind == "recip" for _ in range(min(int(e), 2))]
    above = [atom.args[0] for atom, e in monomial if atom.kind == "recip" and e <= -1]
    # Any one of the three factorials may be a number, and so be part of c.
    pairs = [(a, b) for a, b in itertools.combinations(below, 2) if a + b in above or is_small(a + b)]
    pairs += [(a, top - a) for a in below for top in above if is_small(top - a)]
    if not pairs:
        return False
    a, b = pairs[0]
    inverse_binomial = factorial_power(a, 1) * factorial_power(b, 1) * factorial_power(a + b, -1)
    return is_integer(ctx, Poly([(monomial, c)]) * inverse_binomial)


def _is_whole(ctx: Context, atom: Atom, exponent: Rational) -> bool:
    if exponent.denominator != 1 or (exponent < 0) != (atom.kind == "recip"):
        return False
    if atom.kind == "apply":
        return "integer" in ctx.functions[atom.name] or "natural" in ctx.functions[atom.name]
    if atom.kind == "exp":
        logs = [inner for inner in atom.args[0].atoms if inner.kind == "log"]
        if len(logs) != 1:
            return False
        return _is_natural_power(ctx, logs[0].args[0], atom.args[0] * term(1, [(logs[0], -1)]))
    if atom.kind == "power":
        return _is_natural_power(ctx, *atom.args)
    if atom.kind in ("abs", "bracket"):
        return is_integer(ctx, atom.args[0])
    return atom.kind in ("integer", "floor", "recip")


def _is_natural_power(ctx: Context, base: Poly, exponent: Poly) -> bool:
    return is_integer(ctx, base) and is_integer(ctx, exponent) and ctx.ask(exponent, NONNEGATIVE)


def require_integer(ctx: Context, poly: Poly) -> Poly:
    poly = cancel(poly)
    if not is_integer(ctx, poly):
        raise Open(poly)
    return poly


def _nonzero_factors(ctx: Context, poly: Poly, signs: int) -> tuple[Rational, Monomial]:
    ctx.require(poly, signs)
    scale, factors = factor(poly)
    if scale == 0:  # only under contradictory hypotheses, where any value will do
        return 1, ()
    for atom, _ in factors:
        ctx._record(value_of(atom), NONZERO, "divisor", poly)
    return scale, factors


@traced
def inverse(ctx: Context, poly: Poly) -> Poly:
    scale, factors = _nonzero_factors(ctx, poly, NONZERO)
    return term(1 / Fraction(scale), ((atom, -e) for atom, e in factors))


def _magnitude(ctx: Context, atom: Atom) -> Poly:
    value = value_of(atom)
    if atom.kind in ("exp", "abs") or ctx.ask(value, NONNEGATIVE):
        return value
    if ctx.ask(value, NONPOSITIVE):
        return -value
    size = _new(ctx, "abs", value)
    ctx._record(size, POSITIVE if ctx.holds(value, NONZERO) else NONNEGATIVE)
    return size


def _power_of_magnitude(ctx: Context, scale: Rational, factors: Monomial, exponent: Rational) -> Poly:
    if scale == 0:
        return ZERO
    powers = [(Atom("bracket", constant(prime)), e * exponent) for prime, e in prime_powers(scale)]
    for atom, e in factors:
        base = atom if e * exponent % 2 == 0 else as_atom(_magnitude(ctx, atom))
        powers.append((base, e * exponent))
    return term(1, powers)


@traced
def absolute(ctx: Context, poly: Poly) -> Poly:
    if ctx.ask(poly, NONNEGATIVE):
        return poly
    if ctx.ask(poly, NONPOSITIVE):
        return -poly
    return _power_of_magnitude(ctx, *factor(poly), 1)


@traced
def log(ctx: Context, poly: Poly) -> Poly:
    scale, factors = _nonzero_factors(ctx, poly, POSITIVE)
    parts = [_new(ctx, "log", constant(prime)) * e for prime, e in prime_powers(scale)]
    for atom, e in factors:
        if atom.kind == "exp":
            parts.append(atom.args[0] * e)
        else:
            size = _magnitude(ctx, atom)
            ctx._record(size, POSITIVE)
            parts.append(_new(ctx, "log", size) * e)
    return total(parts)


@traced
def exp(ctx: Context, poly: Poly) -> Poly:
    result = ONE
    for monomial, c in cancel(poly):
        if len(monomial) == 1 and monomial[0][0].kind == "log" and monomial[0][1] == 1:
            result *= rational_power(ctx, monomial[0][0].args[0], c)
        else:
            result *= term(1, [(as_atom(_new(ctx, "exp", Poly([(monomial, 1)]))), c)])
    return result


@traced
def rational_power(ctx: Context, base: Poly, exponent: Rational) -> Poly:
    if exponent.denominator == 1:
        return (base if exponent >= 0 else inverse(ctx, base)) ** abs(int(exponent))
    if exponent < 0:
        return _power_of_magnitude(ctx, *_nonzero_factors(ctx, base, POSITIVE), exponent)
    ctx.require(base, NONNEGATIVE)
    return _power_of_magnitude(ctx, *factor(base), exponent)


@traced
def power(ctx: Context, base: Poly, exponent: Poly) -> Poly:
    """Defined for a positive base, for 0 to a non-negative exponent (0^0 = 1), and for integer exponents."""
    exponent = cancel(exponent)
    if exponent.number is not None:
        return rational_power(ctx, base, exponent.number)
    if ctx.ask(base, POSITIVE, insist=True):
        return exp(ctx, exponent * log(ctx, base))
    if not ctx.ask(base, NONZERO) and not ctx.ask(exponent, NONNEGATIVE, insist=True):
        raise Open(base, NONZERO)
    if not is_integer(ctx, exponent):
        ctx.require(base, NONNEGATIVE)
    if ctx.ask(exponent, NULL):
        return ONE
    if ctx.ask(base, NULL) and ctx.ask(exponent, POSITIVE):
        return ZERO
    if base == -ONE:
        whole_terms = require_integer(ctx, exponent)
        odd = Poly((m, c % 2 if is_integer(ctx, Poly([(m, 1)])) else c) for m, c in whole_terms)
        whole = int(odd.terms.get((), 0))
        return (_new(ctx, "power", base, odd - whole) if odd.atoms else ONE) * (-1) ** whole
    if ctx.ask(base, NEGATIVE):
        return power(ctx, -ONE, exponent) * power(ctx, -base, exponent)
    return _new(ctx, "power", base, exponent)


@traced
def floor(ctx: Context, poly: Poly) -> Poly:
    if not poly.free:
        with suppress(Unsure):
            value = enclose(poly)
            if math.floor(value.low) == math.floor(value.high):
                return constant(math.floor(value.low))
    if is_integer(ctx, poly):
        return poly
    whole = Poly(pair for pair in poly if is_integer(ctx, Poly([pair])))
    return whole + _new(ctx, "floor", poly - whole)


@traced
def reciprocal_factorial(ctx: Context, poly: Poly) -> Poly:
    """1/m! for m >= 0 and 0 for m < 0, so that one formula gives binomial(n, k) at every integer k."""
    poly = require_integer(ctx, poly)
    if ctx.ask(poly, NEGATIVE):
        return ZERO
    if poly.number is None:
        return _new(ctx, "recip", poly)
    if poly.number > MAX_FACTORIAL:
        raise TooLarge(tr("a factorial is past the limit of {n}!", n=MAX_FACTORIAL))
    return constant(Fraction(1, math.factorial(int(poly.number))))


@traced
def factorial(ctx: Context, poly: Poly) -> Poly:
    ctx.require(poly, NONNEGATIVE)
    reciprocal = reciprocal_factorial(ctx, poly)
    ctx._record(reciprocal, POSITIVE)
    return inverse(ctx, reciprocal)


def binomial(ctx: Context, top: Poly, bottom: Poly) -> Poly:
    """Defined for integers with top >= 0, and zero unless 0 <= bottom <= top."""
    top, bottom = require_integer(ctx, top), require_integer(ctx, bottom)
    ctx.require(top, NONNEGATIVE)
    for k in (bottom.number, (top - bottom).number):
        if k is not None and 0 <= k <= MAX_FALLING:
            return math.prod(((top - j) * Fraction(1, j + 1) for j in range(int(k))), start=ONE)
    return factorial(ctx, top) * reciprocal_factorial(ctx, bottom) * reciprocal_factorial(ctx, top - bottom)


def apply(ctx: Context, name: str, *args: Poly) -> Poly:
    return _new(ctx, "apply", *map(cancel, args), name=name)


@traced
def summation(ctx: Context, low: Poly, high: Poly, summand: Summand) -> Poly:
    """The sum over the integers from low to high, which is empty when high < low."""
    low, high = require_integer(ctx, low), require_integer(ctx, high)
    count = high - low + 1
    if ctx.ask(count, NONPOSITIVE):
        return ZERO
    if count.number is not None and count.number <= MAX_WRITTEN_OUT:
        root = ctx.lineage[-1]
        root._terms_written += int(count.number)
        if root._terms_written > MAX_WRITTEN_IN_ALL:
            raise TooLarge(tr("the sums have more than {n} terms in all", n=MAX_WRITTEN_IN_ALL))
        return total(summand(ctx, low + step) for step in range(int(count.number)))
    inner, index = ctx._between("integer", low, high, NONNEGATIVE)
    parts = []
    for monomial, c in summand(inner, index):
        outside = Poly([(tuple(pair for pair in monomial if not pair[0].free & index.free), c)])
        inside = Poly([(tuple(pair for pair in monomial if pair[0].free & index.free), 1)])
        try:
            # A factor such as 1/n may be defined only because the sum has a term.
            outside = substitute(ctx, outside, {}, refresh=True)
        except Open:
            outside, inside = constant(c), Poly([(monomial, 1)])
        is_count = inside == ONE and ctx.ask(count, NONNEGATIVE)
        parts.append(outside * (count if is_count else _new(ctx, "sum", index, inside, low, high)))
    return total(parts)


def product(ctx: Context, low: Poly, high: Poly, factor_at: Summand) -> Poly:
    """The product over the integers from low to high. Unless it is short, its factors must be positive."""
    count = (require_integer(ctx, high) - require_integer(ctx, low) + 1).number
    if count is not None and count <= MAX_FALLING:
        return math.prod((factor_at(ctx, low + step) for step in range(int(count))), start=ONE)
    return exp(ctx, summation(ctx, low, high, lambda inner, index: log(inner, factor_at(inner, index))))


def pi(ctx: Context, *_: Poly) -> Poly:
    """The number π. Its atom has an argument only so that it is not taken for a symbol."""
    return _new(ctx, "pi", ZERO)


def summand_of(atom: Atom, values: Mapping[Atom, Poly] | None = None) -> Summand:
    """The term of a sum as a function of its index. A replacement that mentions the index stays outside."""
    index = as_atom(atom.args[0])
    outer = {old: new for old, new in (values or {}).items() if index not in old.free}
    return lambda ctx, at: substitute(ctx, atom.args[1], outer | {index: at}, refresh=True)


def substitute(ctx: Context, poly: Poly, values: Mapping[Atom, Poly], refresh: bool = False) -> Poly:
    """Replace atoms, all at once. With `refresh`, untouched atoms are normalised again too."""
    rebuilt = {atom: _rebuild(ctx, atom, values, refresh) for atom in poly.atoms}
    parts = []
    for monomial, c in poly:
        part = constant(c)
        for atom, exponent in monomial:
            if rebuilt[atom] == value_of(atom) and (not refresh or atom.kind == "exp"):
                part *= term(1, [(atom, exponent)])
            else:
                part *= rational_power(ctx, rebuilt[atom], exponent)
        parts.append(part)
    return total(parts)


def _rebuild(ctx: Context, atom: Atom, values: Mapping[Atom, Poly], refresh: bool) -> Poly:
    if atom in values:
        return values[atom]
    if not atom.args:
        if atom not in ctx.symbols:
            raise Open(value_of(atom))
        return value_of(atom)
    if not refresh and not any(old in atom for old in values):  # an atom's text contains that of its parts
        return value_of(atom)
    if atom.kind == "sum":
        low, high = (substitute(ctx, limit, values, refresh) for limit in atom.args[2:])
        return summation(ctx, low, high, summand_of(atom, values))
    args = [substitute(ctx, arg, values, refresh) for arg in atom.args]
    if atom.kind == "apply":
        return apply(ctx, atom.name, *args)
    return args[0] if atom.kind == "bracket" else CONSTRUCTORS[atom.kind](ctx, *args)


CONSTRUCTORS: dict[str, Callable[..., Poly]] = {
    "pi": pi,
    "exp": exp,
    "log": log,
    "abs": absolute,
    "floor": floor,
    "power": power,
    "recip": reciprocal_factorial,
}
