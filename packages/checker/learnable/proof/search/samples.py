"""Floating-point points that satisfy the hypotheses. They steer the search away from false subgoals."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from ..core.context import NEGATIVE, NONZERO, NULL, POSITIVE, Claim
from ..core.polynomials import Atom, Poly, Rational, as_atom, value_of
from .shapes import all_atoms, atoms_of, linear_in

SIZE = 240
ENOUGH = 20
LONGEST_SUM = 30
ROUNDING = 1e-11
RECIPROCALS = np.array([0.0, *(1 / math.factorial(m) for m in range(41)), np.nan])

Column = np.ndarray


def _float(number: Rational) -> float:
    try:
        return float(number) or math.nan
    except OverflowError:
        return math.nan


@lru_cache(maxsize=4000)
def _draw(atom: Atom, turn: int) -> Column:
    """Values of many sizes, the same on every run."""
    rng = np.random.default_rng([zlib.crc32(atom.encode("utf-8")), turn])
    if atom.kind == "integer":
        pools = [rng.integers(low, high, SIZE) for low, high in ((0, 4), (1, 7), (1, 13), (-4, 3), (5, 40))]
        pools.append(np.round(10 ** rng.uniform(1, 3, SIZE)))
        weights = [0.25, 0.25, 0.2, 0.12, 0.12, 0.06]
    else:
        pools = [
            np.round(rng.uniform(low, high, SIZE), 2) for low, high in ((0, 1), (1, 6), (-1, 0), (-5, 0))
        ]
        pools += [np.round(10 ** rng.uniform(-2, 2, SIZE), 2), rng.choice([0, 1, 0.5, 2, -1, 0.25], SIZE)]
        weights = [0.38, 0.17, 0.08, 0.1, 0.14, 0.13]
    return np.array(pools, dtype=float)[rng.choice(len(pools), SIZE, p=weights), np.arange(SIZE)]


class Samples:
    """A column of values for each symbol and each use of an unknown function. NaN means "cannot tell"."""

    def __init__(self, columns: dict[Atom, Column], size: int) -> None:
        self.columns, self.size = columns, size
        self._atoms: dict[Atom, Column] = {}
        self._polys: dict[Poly, tuple[Column, Column]] = {}

    def where(self, kept: Column) -> Samples:
        return Samples({atom: column[kept] for atom, column in self.columns.items()}, int(kept.sum()))

    def values(self, poly: Poly) -> Column:
        """The values, with those lost in rounding set to zero."""
        value, scale = self._measure(poly)
        return np.where(abs(value) <= ROUNDING * scale, 0.0, value)

    def signs(self, poly: Poly) -> int:
        """The signs seen, counting only values that are clearly not zero as positive or negative."""
        value, scale = self._measure(poly)
        margin = 1e-8 * scale
        seen = {POSITIVE: value > margin, NEGATIVE: value < -margin, NULL: abs(value) <= 1e-15 * scale}
        return sum(sign for sign, where in seen.items() if where.any())

    def violations(self, claim: Claim) -> Column:
        """Where the claim fails or cannot be evaluated."""
        value = self.values(claim.poly)
        seen = {POSITIVE: value > 0, NEGATIVE: value < 0, NULL: value == 0}
        return np.any([np.isnan(value), *(at for sign, at in seen.items() if not sign & claim.signs)], axis=0)

    def _measure(self, poly: Poly) -> tuple[Column, Column]:
        if poly not in self._polys:
            value, scale = np.zeros(self.size), np.zeros(self.size)
            with np.errstate(all="ignore"):
                for monomial, coefficient in poly:
                    product = np.asarray(_float(coefficient))
                    for atom, exponent in monomial:
                        product = product * self._power(atom, exponent)
                    value += product
                    scale += abs(product)
                value[~np.isfinite(scale)] = np.nan
            self._polys[poly] = value, scale
        return self._polys[poly]

    def _power(self, atom: Atom, exponent: Rational) -> Column:
        if atom.kind == "exp":
            logarithm = self.values(atom.args[0]) * _float(exponent)
            return np.where(abs(logarithm) < 150, np.exp(logarithm), np.nan)
        if atom not in self._atoms:
            self._atoms[atom] = self._evaluate(atom)
        base = self._atoms[atom]
        if exponent == 1:
            return base
        result = base ** _float(exponent)
        return np.where((abs(result) > 1e-100) | (base == 0), result, np.nan)

    def _evaluate(self, atom: Atom) -> Column:
        if atom.kind == "sum":
            return self._sum(atom)
        if atom.kind not in FUNCTIONS:
            if atom not in self.columns:
                self.columns[atom] = _draw(atom, 0)[: self.size]
            return self.columns[atom]
        return FUNCTIONS[atom.kind](*map(self.values, atom.args))

    def _sum(self, atom: Atom) -> Column:
        index, summand = as_atom(atom.args[0]), atom.args[1]
        low, high = self.values(atom.args[2]), self.values(atom.args[3])
        if is_opaque(value_of(atom)):
            return np.full(self.size, np.nan)
        for symbol in summand.free - {index}:
            self._evaluate(symbol)
        columns = {symbol: np.tile(self.columns[symbol], LONGEST_SUM) for symbol in summand.free - {index}}
        grid = low + np.arange(LONGEST_SUM)[:, None]
        terms = Samples(columns | {index: grid.ravel()}, grid.size).values(summand).reshape(grid.shape)
        terms = np.where(grid <= high, terms, 0)
        is_reliable = (high - low < LONGEST_SUM) & (abs(terms.sum(axis=0)) >= 1e-4 * abs(terms).sum(axis=0))
        return np.where(is_reliable, terms.sum(axis=0), np.nan)


def is_opaque(poly: Poly) -> bool:
    """Whether it has a sum that samples cannot evaluate: a double one, or one of an unknown function."""
    summands = [atom.args[1] for atom in all_atoms(poly) if atom.kind == "sum"]
    return any(inner.kind in ("apply", "sum") for summand in summands for inner in all_atoms(summand))


def _log(x: Column) -> Column:
    # Very near 1, the rounding of x swamps its logarithm.
    return np.where((abs(x - 1) > 1e-6) | (x == 1), np.log(x), np.nan)


def _reciprocal_factorial(m: Column) -> Column:
    place = np.fmin(np.rint(m) + 1, len(RECIPROCALS) - 1)  # fmin drops NaN
    return RECIPROCALS[np.fmax(place, 0).astype(int)]


FUNCTIONS: dict[str, Callable[..., Column]] = {
    "bracket": lambda x: x,
    "pi": lambda zero: zero + math.pi,
    "log": _log,
    "abs": np.abs,
    "floor": lambda x: np.floor(x + 1e-9),
    "power": np.power,
    "recip": _reciprocal_factorial,
}


def leaves(polys: Iterable[Poly]) -> list[Atom]:
    """The atoms whose values can be chosen."""
    polys = list(polys)
    free = frozenset().union(*(poly.free for poly in polys))
    applied = {atom for poly in polys for atom in all_atoms(poly) if atom.kind == "apply"}
    return sorted(free | applied)


def satisfying(samples: Samples, claims: Sequence[Claim]) -> Samples:
    """The samples at which every claim is seen to hold."""
    wrong = np.zeros(samples.size, dtype=bool)
    for claim in claims:
        wrong |= samples.violations(claim)
    return samples.where(~wrong)


def sample(claims: Sequence[Claim]) -> Samples:
    return satisfying(_sample(tuple(claims)), [])  # a copy, since each search adds columns of its own


@lru_cache(maxsize=500)
def _sample(claims: tuple[Claim, ...]) -> Samples:
    """Draw points, then move them onto or just inside the boundary of each hypothesis that they break."""
    samples = Samples({atom: _draw(atom, 0) for atom in leaves(c.poly for c in claims)}, SIZE)
    rng = np.random.default_rng(0)
    for turn in range(12):
        for claim in claims:
            moved = samples.violations(claim)
            if turn == 1 and claim.signs != NONZERO:
                moved |= rng.random(SIZE) < (0.35 if len(claim.poly.free) > 1 else 0.08)
            if moved.any() and claim.poly.free:
                with np.errstate(all="ignore"):
                    samples = _repair(samples, claim, moved, turn, rng)
        if turn >= 2 and (kept := satisfying(samples, claims)).size >= (ENOUGH if turn < 6 else 3):
            return kept
    return kept


def _repair(samples: Samples, claim: Claim, moved: Column, turn: int, rng: np.random.Generator) -> Samples:
    choices = leaves([claim.poly])
    linear = [atom for atom in choices if linear_in(claim.poly, atom)]
    columns = dict(samples.columns)
    if claim.signs != NULL and turn != 1:
        redrawn = moved & (rng.random(SIZE) < (0.7 if turn == 0 or not linear else 0.15))
        for atom in choices:
            columns[atom] = np.where(redrawn, _draw(atom, turn + 1), columns[atom])
        samples = Samples(dict(columns), SIZE)
        moved = moved & samples.violations(claim)
    if not linear and turn in (3, 5, 7) and not atoms_of(claim.poly, "sum"):
        atom = choices[turn // 2 % len(choices)]
        return _bisect(samples, claim, atom, moved)
    picks = rng.integers(0, max(len(linear), 1), SIZE)
    for number, atom in enumerate(linear):
        slope, rest = map(samples.values, linear_in(claim.poly, atom) or ())
        boundary = -rest / slope
        inward = np.sign(slope) * (1 if claim.signs & POSITIVE else -1 if claim.signs & NEGATIVE else 0)
        gap = rng.choice([0 if claim.signs & NULL else 0.001, 0.01, 0.1, 0.5, 1], SIZE, p=[0.4, *[0.15] * 4])
        target = boundary + inward * gap * np.where(boundary == 0, 1, abs(boundary))
        if atom.kind == "integer":
            target = np.where(inward > 0, np.ceil(target - 1e-9), np.floor(target + 1e-9))
        columns[atom] = np.where(moved & (picks == number) & (abs(target) < 1e14), target, columns[atom])
    return Samples(columns, SIZE)


def _bisect(samples: Samples, claim: Claim, atom: Atom, moved: Column) -> Samples:
    """Look along one symbol for a value that satisfies the claim, or for a root of an equation."""

    def at(column: Column) -> Samples:
        return Samples(samples.columns | {atom: column}, SIZE)

    start = samples.columns[atom]
    side = np.sign(samples.values(claim.poly))
    near, far = start, np.full(SIZE, np.nan)
    for scale in (2, 0.5, 10, 0.1, 100, 1e-3, 1e4, 1e-6, 1e7, 1e-12, 1e12, -1, -100):
        trial = np.round(start * scale) if atom.kind == "integer" else start * scale
        crossed = np.sign(at(trial).values(claim.poly)) * side <= 0
        far = np.where(np.isnan(far) & crossed, trial, far)
    for _ in range(55 if claim.signs == NULL else 8):
        middle = np.round((near + far) / 2) if atom.kind == "integer" else (near + far) / 2
        same = np.sign(at(middle).values(claim.poly)) == side
        near, far = np.where(same, middle, near), np.where(same, far, middle)
    return at(np.where(moved & ~np.isnan(far), far, start))
