"""Polynomials over exact fractions, whose variables are atoms that SymPy sees only as letters.

An exponent may be negative or fractional. The arithmetic here is formal: it is valid where atoms with a
negative exponent are not zero and atoms with a fractional one are not negative, which `normal.admit` checks.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from learnable.language import tr

MAX_PRODUCT = 4000  # pairs of terms in one multiplication
MAX_BITS = 200_000
MAX_TEXT = 150_000  # characters in the text of one atom
MAX_EXPANDED_POWER = 12  # a higher power of a bracket stays a power
MAX_EXPANDED_TERMS = 200  # and so does one with more terms than this
MAX_OPENED_POWER, MAX_OPENED_TERMS = 40, 1000  # the same, when nothing else is left to try

Rational = int | Fraction


class TooLarge(Exception):
    """A number or a polynomial has outgrown the limits."""


class Atom(str):
    """A symbol, a bracket, or a function of polynomials. Its text determines it.

    The kinds are real and integer (symbols), bracket, exp, log, abs, floor, power, recip (1/m!, or 0 when
    m < 0), apply (an unknown function) and sum, whose arguments are the index, the term and the two limits.
    """

    kind: str
    args: tuple[Poly, ...]
    name: str
    free: frozenset[Atom]

    def __new__(cls, kind: str, *args: Poly, name: str = "") -> Atom:
        atom = super().__new__(cls, f"{kind}:{name}({';'.join(arg.text for arg in args)})")
        if len(atom) > MAX_TEXT:
            raise TooLarge(tr("an expression has grown too long"))
        atom.kind, atom.args, atom.name = kind, args, name
        if kind == "sum":
            index, term, low, high = args
            atom.free = (term.free - index.free) | low.free | high.free
        else:
            atom.free = frozenset().union(*(arg.free for arg in args)) if args else frozenset([atom])
        return atom


Monomial = tuple[tuple[Atom, Rational], ...]


def plain(number: Rational) -> Rational:
    """Whole numbers as int, which is much faster than Fraction."""
    return number.numerator if number.denominator == 1 else number


def exact_power(base: Rational, exponent: int) -> Rational:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if bits * abs(exponent) > MAX_BITS:
        raise TooLarge(tr("a number has more than {n} bits", n=MAX_BITS))
    return plain(Fraction(base) ** exponent)


class Poly:
    """An immutable sum of monomials with non-zero coefficients."""

    def __init__(self, terms: Iterable[tuple[Monomial, Rational]] = ()) -> None:
        collected: dict[Monomial, Rational] = {}
        for monomial, coefficient in terms:
            collected[monomial] = collected[monomial] + coefficient if monomial in collected else coefficient
        self.terms = {monomial: plain(c) for monomial, c in sorted(collected.items()) if c}

    def __iter__(self) -> Iterator[tuple[Monomial, Rational]]:
        return iter(self.terms.items())

    def __len__(self) -> int:
        return len(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def text(self) -> str:
        # Hexadecimal, because Python refuses to write very long integers in decimal.
        return "+".join(
            f"{c.numerator:x}/{c.denominator:x}" + "".join(f"*{atom}^{e}" for atom, e in monomial)
            for monomial, c in self
        )

    @cached_property
    def atoms(self) -> list[Atom]:
        return sorted({atom for monomial in self.terms for atom, _ in monomial})

    @cached_property
    def free(self) -> frozenset[Atom]:
        return frozenset().union(*(atom.free for atom in self.atoms))

    @property
    def number(self) -> Rational | None:
        """The value, if it is rational on its face."""
        return None if self.atoms else self.terms.get((), 0)

    @cached_property
    def monic(self) -> tuple[Rational, Poly]:
        """The first coefficient, and the polynomial divided by it."""
        first = next(iter(self.terms.values()), 1)
        return first, self if first == 1 else self * plain(1 / Fraction(first))

    def __add__(self, other: Poly | Rational) -> Poly:
        return Poly([*self, *(other if isinstance(other, Poly) else constant(other))])

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | Rational) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Rational) -> Poly:
        if not isinstance(other, Poly):
            return Poly((monomial, c * other) for monomial, c in self)
        if len(self) * len(other) > MAX_PRODUCT:
            raise TooLarge(tr("a product has more than {n} terms", n=MAX_PRODUCT))
        if len(self) > 1 and len(other) > 1:
            return _expand(self, other)
        return total(term(c * d, (*m, *n)) for m, c in self for n, d in other)

    def __pow__(self, exponent: int) -> Poly:
        if exponent < 0:
            raise ValueError("a negative power needs `normal.inverse`")
        if len(self) > 1 and _is_short(self, exponent):
            return math.prod([self] * exponent, start=ONE)
        scale, factors = factor(self)
        return term(exact_power(scale, exponent), ((atom, e * exponent) for atom, e in factors))


def _is_short(
    base: Poly, exponent: int, power: int = MAX_EXPANDED_POWER, terms: int = MAX_EXPANDED_TERMS
) -> bool:
    return exponent <= 2 or (exponent <= power and math.comb(len(base) + exponent - 1, exponent) <= terms)


def constant(value: Rational) -> Poly:
    return Poly([((), value)])


ZERO, ONE = constant(0), constant(1)


def total(polys: Iterable[Poly]) -> Poly:
    return Poly(pair for poly in polys for pair in poly)


def term(coefficient: Rational, powers: Iterable[tuple[Atom, Rational]]) -> Poly:
    """A product of powers, with the whole part of each bracket's exponent multiplied out."""
    exponents: dict[Atom, Rational] = {}
    for atom, exponent in powers:
        exponents[atom] = plain(exponents.get(atom, 0) + exponent)
    opened = []
    for atom, exponent in exponents.items():
        if max(abs(exponent.numerator), exponent.denominator).bit_length() > 1000:
            raise TooLarge(tr("an exponent has more than 1000 bits"))
        if atom.kind == "bracket":
            inside, whole = atom.args[0], math.floor(exponent)
            if inside.number is not None:
                coefficient *= exact_power(inside.number, whole)
                exponents[atom] = plain(exponent - whole)
            elif whole >= 1 and _is_short(inside, whole):
                opened += [inside] * whole
                exponents[atom] = plain(exponent - whole)
    monomial = tuple(sorted(pair for pair in exponents.items() if pair[1]))
    return math.prod(opened, start=Poly([(monomial, coefficient)]))


@lru_cache(maxsize=10_000)
def value_of(atom: Atom) -> Poly:
    return term(1, [(atom, 1)])


def as_atom(poly: Poly) -> Atom:
    """The atom that `poly` is, or else a bracket around it."""
    if len(poly.atoms) == 1 and poly == value_of(poly.atoms[0]):
        return poly.atoms[0]
    return Atom("bracket", poly)


def content(poly: Poly) -> Monomial:
    """Each atom to its lowest exponent."""
    rows = [dict(monomial) for monomial in poly.terms]
    lowest = ((atom, min(row.get(atom, 0) for row in rows)) for atom in poly.atoms)
    return tuple(pair for pair in lowest if pair[1])


def _without(poly: Poly, common: Monomial) -> Poly:
    inverse = tuple((atom, -e) for atom, e in common)
    return total(term(c, (*monomial, *inverse)) for monomial, c in poly)


@lru_cache(maxsize=20_000)
def factor(poly: Poly) -> tuple[Rational, Monomial]:
    """A number and powers of atoms whose product is `poly`, over a common denominator and cancelled."""
    if len(poly) <= 1:
        return next(((c, monomial) for monomial, c in poly), (0, ()))
    if common := content(poly):
        scale, factors = factor(_without(poly, common))
        pieces = [*common, *factors]
    else:
        ring = _Ring(poly)
        scale, pieces = 1, []
        for element, multiplicity in _split(ring.element(poly, ())):
            first, piece = ring.poly(element, ()).monic
            if not piece:  # it vanished when a bracket was opened
                return 0, ()
            scale *= first**multiplicity
            if piece.number is None:
                pieces.append((as_atom(piece), multiplicity))
    merged = {atom: plain(sum(e for other, e in pieces if other == atom)) for atom, _ in pieces}
    return scale, tuple(sorted(pair for pair in merged.items() if pair[1]))


def is_zero(poly: Poly) -> bool:
    while common := content(poly):
        poly = _without(poly, common)
    return not poly or not multiplied_out(poly)


def multiplied_out(poly: Poly) -> Poly:
    """With the high powers of brackets opened too, as far as they can be."""

    def expanded(atom: Atom, exponent: Rational) -> Poly:
        is_power = atom.kind == "bracket" and exponent.denominator == 1 and exponent > 0
        if is_power and _is_short(atom.args[0], int(exponent), MAX_OPENED_POWER, MAX_OPENED_TERMS):
            return math.prod([atom.args[0]] * int(exponent), start=ONE)
        return term(1, [(atom, exponent)])

    if not any(atom.kind == "bracket" and e > 2 for monomial in poly.terms for atom, e in monomial):
        return poly
    return total(math.prod((expanded(*pair) for pair in monomial), start=constant(c)) for monomial, c in poly)


def _split(element: Any) -> list[tuple[Any, int]]:
    """SymPy's factors. One that would take long to split is left whole."""
    degrees = element.degrees()
    if len(element) > 80 or not 1 <= max(degrees) <= 24:
        return [(element, 1)]
    if 1 in degrees:
        # Linear in one letter: all that can split off is the common factor of its two coefficients.
        letter = element.ring.gens[degrees.index(1)]
        slope = element.diff(letter)
        common = slope.gcd(element - slope * letter)
        return [(element, 1)] if common.is_ground else [(element.exquo(common), 1), *_split(common)]
    if math.prod(degree + 1 for degree in degrees) > 700:
        return [(element, 1)]
    scale, factors = element.factor_list()
    return [(element.ring(scale), 1), *factors]


@lru_cache(maxsize=20_000)
def _expand(left: Poly, right: Poly) -> Poly:
    ring = _Ring(left, right)
    first, second = content(left), content(right)
    return ring.poly(ring.element(left, first) * ring.element(right, second), (*first, *second))


@cache
def _sympy_ring(letters: int) -> Any:
    import sympy

    return sympy.ring(f"x:{letters}", sympy.QQ)[0]


class _Ring:
    """SymPy's polynomial ring with one letter for a suitable root of each atom."""

    def __init__(self, *polys: Poly) -> None:
        self.roots: dict[Atom, int] = {}
        for atom, exponent in (pair for poly in polys for monomial in poly.terms for pair in monomial):
            self.roots[atom] = math.lcm(self.roots.get(atom, 1), exponent.denominator)
        self.ring = _sympy_ring(len(self.roots))

    def element(self, poly: Poly, divisor: Monomial) -> Any:
        lowest = dict(divisor)
        terms = {}
        for monomial, c in poly:
            row = dict(monomial)
            key = tuple(int((row.get(a, 0) - lowest.get(a, 0)) * root) for a, root in self.roots.items())
            terms[key] = self.ring.domain(c.numerator, c.denominator)
        return self.ring.from_dict(terms)

    def poly(self, element: Any, multiplier: Monomial) -> Poly:
        terms = []
        for key, c in element.items():
            letters = zip(self.roots.items(), key, strict=True)
            powers = [(atom, e if root == 1 else Fraction(e, root)) for (atom, root), e in letters if e]
            terms.append(term(plain(Fraction(int(c.numerator), int(c.denominator))), (*powers, *multiplier)))
        return total(terms)
