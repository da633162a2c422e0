"""Ways of looking at a polynomial."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ..core.polynomials import ZERO, Atom, Monomial, Poly, Rational, content, term, total


@lru_cache(maxsize=20_000)
def all_atoms(poly: Poly) -> tuple[Atom, ...]:
    """The atoms at every depth, each after those inside it."""
    found: dict[Atom, None] = {}
    for atom in poly.atoms:
        for arg in atom.args:
            found.update(dict.fromkeys(all_atoms(arg)))
        found[atom] = None
    return tuple(found)


def atoms_of(poly: Poly, *kinds: str) -> list[Atom]:
    """The atoms of these kinds at every depth, but not those that mention the index of a sum."""
    return [atom for atom in all_atoms(poly) if atom.kind in kinds and atom.free <= poly.free]


def collect(poly: Poly, chosen: Callable[[Atom, Rational], bool]) -> dict[Monomial, Poly]:
    """The coefficient of each product of the chosen powers."""
    groups: dict[Monomial, list[tuple[Monomial, Rational]]] = {}
    for monomial, c in poly:
        key = tuple(pair for pair in monomial if chosen(*pair))
        groups.setdefault(key, []).append((tuple(pair for pair in monomial if pair not in key), c))
    return {key: Poly(terms) for key, terms in groups.items()}


@lru_cache(maxsize=20_000)
def by_power(poly: Poly, atom: Atom) -> dict[Rational, Poly]:
    groups = collect(poly, lambda other, _: other == atom)
    return {key[0][1] if key else 0: coefficient for key, coefficient in groups.items()}


@lru_cache(maxsize=20_000)
def linear_in(poly: Poly, atom: Atom) -> tuple[Poly, Poly] | None:
    """(a, b) where poly = a * atom + b, and the atom occurs nowhere in a or b."""
    powers = by_power(poly, atom)
    if set(powers) - {0} != {1} or any(atom in all_atoms(part) for part in powers.values()):
        return None
    return powers[1], powers.get(0, ZERO)


def single(monomial: Monomial, coefficient: Rational = 1) -> Poly:
    return Poly([(monomial, coefficient)])


def quotient(numerator: Monomial, denominator: Monomial) -> Poly:
    return term(1, (*numerator, *((atom, -e) for atom, e in denominator)))


def cleared(poly: Poly) -> tuple[Poly, Poly]:
    """A monomial and what is left when it is taken out."""
    common = content(poly)
    return single(common), total(quotient(monomial, common) * c for monomial, c in poly)


def is_exponential(atom: Atom, exponent: Rational) -> bool:
    return atom.kind == "exp" or (atom.kind == "bracket" and exponent > 1)


def is_root(atom: Atom, exponent: Rational) -> bool:
    return atom.kind != "exp" and exponent.denominator != 1


def is_nonlinear(poly: Poly) -> bool:
    return any(sum(max(e, -e) for _, e in monomial) > 1 for monomial in poly.terms)


def has(poly: Poly, test: Callable[[Atom, Rational], bool]) -> bool:
    return any(test(*pair) for monomial in poly.terms for pair in monomial)
