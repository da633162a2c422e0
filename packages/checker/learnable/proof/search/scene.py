"""The search's working memory for one context, and its cheapest reasoning: signs and linear combinations."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from ..core import normal, rules
from ..core.context import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Claim,
    Context,
    Open,
    multiply_signs,
)
from ..core.intervals import Unsure, enclose
from ..core.polynomials import ONE, Atom, Monomial, Poly, TooLarge, constant, factor, term, value_of
from . import samples
from .linear import cancelling
from .shapes import all_atoms, atoms_of, cleared, is_nonlinear, linear_in, single

if TYPE_CHECKING:
    from .prover import Prover

# What a rule raises when it does not apply.
REFUSALS = (Open, Unsure, TooLarge)

Product = tuple[Poly, ...]


class Scene:
    def __init__(self, search: Prover, ctx: Context) -> None:
        self.search, self.ctx = search, ctx
        self.parent = search.scene(ctx.parent) if ctx.parent else None
        self.notes: list[Poly] = [claim.poly for claim in ctx.hypotheses]
        self.restrictions = list(self.notes)  # the notes that narrow the samples
        self.children: list[Scene] = []
        if self.parent:
            self.parent.children.append(self)
        self.failed: dict[tuple[str, Poly, int], int] = {}  # the greatest depth at which each goal failed
        self.remembered: dict[object, list[Poly]] = {}
        self.solved: dict[Atom, Poly] = {}
        self._restated: dict[Poly, Poly] = {}
        self.in_use: list[Poly] = []  # the facts on the way to the current goal
        self._is_tidying = False
        self._about: dict[Atom, list[Poly]] = {}

    def prove(self, poly: Poly, signs: int, depth: int = 0) -> bool:
        return self.search.prove(self, poly, signs, depth)

    def under(self, poly: Poly, signs: int) -> Scene:
        return self.search.scene(rules.suppose(self.ctx, poly, signs))

    def note(self, polys: Iterable[Poly], are_assumed: bool = False) -> None:
        """Take in new facts. Those that are not assumed hold at the samples already."""
        new = [poly for poly in polys if poly.atoms and poly not in self.notes]
        if new:
            self.notes += new
            narrowing = [poly for poly in new if are_assumed or atoms_of(poly, "apply")]
            self.restrictions += narrowing
            self._forget(bool(narrowing))

    def _forget(self, resample: bool) -> None:
        self.failed.clear()
        self.remembered.clear()
        if resample:
            self.__dict__.pop("samples", None)
            self._about.clear()
        for child in self.children:
            child._forget(resample)

    def remember(self, key: object, make: Callable[[], Iterable[Poly]]) -> list[Poly]:
        if key not in self.remembered:
            self.remembered[key] = []  # what a nested request sees
            self.remembered[key] = list(dict.fromkeys(make()))
        return self.remembered[key]

    @property
    def stated(self) -> list[Poly]:
        """The hypotheses and the noted facts, in their simplest form."""
        simplest = dict.fromkeys(self._restated.get(poly, poly) for poly in self._received)
        return [poly for poly in simplest if poly.atoms]

    @property
    def _received(self) -> list[Poly]:
        inherited = self.parent.stated if self.parent else []
        if self.parent and self.ctx.symbols != self.parent.ctx.symbols:
            # Inside a sum, the facts about whole sums would only lead into further sums.
            inherited = [fact for fact in inherited if not atoms_of(fact, "sum")]
        return inherited + self.notes

    @property
    def facts(self) -> list[Poly]:
        return self.remember("facts", self._sharpened) or self.upright(self.stated)

    def _sharpened(self) -> list[Poly]:
        """The facts as stated, without denominators, and rounded if they are about integers."""
        found = self.upright(self.stated)
        self.search.spend(sum(map(len, found)))
        for fact in list(found):
            with suppress(*REFUSALS):
                common, rest = cleared(fact)
                if common != ONE and len(fact) > 1 and self.monomial_signs(common) in (POSITIVE, NEGATIVE):
                    rules.combine(self.ctx, rest, [(fact, self.inverse(common))])
                    found += self.upright([rest])
        for fact in list(found):
            with suppress(*REFUSALS):
                found += self._rounded(fact) + self._divided(fact)
        return found

    def _divided(self, fact: Poly) -> list[Poly]:
        """A factor of the fact, when all the others have a strict sign."""
        if len(fact) > 8 or not is_nonlinear(fact):
            return []
        scale, factors = factor(fact)
        for atom, exponent in factors if len(factors) > 1 else ():
            others = term(scale, (pair for pair in factors if pair[0] != atom))
            if exponent == 1 and self.seen(others) in (POSITIVE, NEGATIVE):
                inverse = self.inverse(others)
                if self.find_sign(inverse) in (POSITIVE, NEGATIVE):
                    rules.combine(self.ctx, value_of(atom), [(fact, inverse)])
                    return self.upright([value_of(atom)])
        return []

    def inverse(self, poly: Poly) -> Poly:
        """1/poly, if it is easy to see that poly is not zero."""
        if not self.prove(poly, NONZERO):
            raise Open(poly, NONZERO)
        inverse = normal.inverse(self.ctx, poly)
        self.monomial_signs(inverse)
        return inverse

    def _rounded(self, fact: Poly) -> list[Poly]:
        coefficients = [Fraction(c) for monomial, c in fact if monomial]
        scale = Fraction(
            math.lcm(*(c.denominator for c in coefficients)), math.gcd(*(c.numerator for c in coefficients))
        )
        offset = fact.terms.get((), 0) * scale
        whole = math.ceil(offset) - 1 if self.ctx.holds(fact, POSITIVE) else math.floor(offset)
        rounded = fact * scale + (whole - offset)
        if whole == offset or not normal.is_integer(self.ctx, rounded):
            return []
        rules.combine(self.ctx, rounded + 1, [(fact * scale,), (constant(whole + 1 - offset),)])
        rules.round_down(self.ctx, rounded)
        return [rounded]

    def upright(self, polys: Iterable[Poly]) -> list[Poly]:
        """Each polynomial with a known sign, turned so that it is >= 0. An equation appears both ways."""
        found = []
        for poly in polys:
            signs = self.ctx.known(poly)
            if not signs & NEGATIVE:
                found.append(poly)
            if not signs & POSITIVE:
                found.append(-poly)
        return [poly for poly in found if poly.atoms]

    @cached_property
    def samples(self) -> samples.Samples:
        if self.parent:
            own = self.restrictions
            kept = samples.satisfying(self.parent.samples, self._claims(own))
            if self.ctx.is_absurd or (kept.size >= samples.ENOUGH and not any(len(p.free) > 1 for p in own)):
                return kept
        self.search.spend(sum(10 + 100 * len(atoms_of(c.poly, "sum")) for c in self.constraints))
        return samples.sample(self.constraints)

    @property
    def constraints(self) -> list[Claim]:
        scenes = map(self.search.scene, reversed(self.ctx.lineage))
        polys = [poly for scene in scenes for poly in scene.restrictions]
        return self._claims(polys + [poly for poly in self.stated if atoms_of(poly, "apply")])

    def _claims(self, polys: Sequence[Poly]) -> list[Claim]:
        applied = [atom for poly in polys for atom in atoms_of(poly, "apply")]
        ranges = [
            c for atom in applied for c in rules.range_of(value_of(atom), self.ctx.functions[atom.name])
        ]
        claims = [Claim(poly, self.ctx.known(poly)) for poly in polys if not samples.is_opaque(poly)]
        return [claim for claim in dict.fromkeys(ranges + claims) if claim.signs not in (0, ANY)]

    def seen(self, poly: Poly) -> int:
        """The signs that the samples show."""
        if set(self.remember("blind", self._blind)).intersection(map(value_of, all_atoms(poly))):
            return 0
        applied = atoms_of(poly, "apply")
        if applied and (ranges := self._claims([value_of(atom) for atom in applied])):
            return samples.satisfying(self.samples, ranges).signs(poly)
        return self.samples.signs(poly)

    def _blind(self) -> list[Poly]:
        """The quantities restricted by a fact that the samples cannot evaluate."""
        opaque = [fact for fact in self.stated if samples.is_opaque(fact)]
        return [value_of(a) for fact in opaque for a in fact.atoms if a.kind in ("real", "apply")]

    def plausible(self, poly: Poly, signs: int) -> bool:
        if not poly.free:
            return poly.number is None or self.ctx.holds(poly, signs)
        if any(atom.kind in ("exp", "log") for atom in all_atoms(poly)):
            signs |= NULL  # a zero may be only rounding
        return not self.seen(poly) & ~signs

    def find_sign(self, poly: Poly) -> int:
        """Prove the sign that the samples suggest."""
        for weak in (NONNEGATIVE, NONPOSITIVE):
            if self.prove(poly, weak & NONZERO) or self.prove(poly, weak):
                break
        return self.ctx.known(poly)

    def about(self, atom: Atom) -> list[Poly]:
        """The facts that an atom has by its definition, and its sign."""
        if atom in self._about:
            return self._about[atom]
        self.search.spend(3)
        found = self._about[atom] = []  # a premise noted meanwhile may clear the record
        with suppress(*REFUSALS):
            found += self.upright(rules.define(self.ctx, atom))
            if atom.kind == "floor":  # floor(n/2) > n/2 - 1 means 2 floor(n/2) >= n - 1
                found += self._rounded(value_of(atom) + 1 - atom.args[0])
            if atom.kind == "power" and atom.args[0] == -ONE:
                found += [self._from_unit_square(value_of(atom) * side) for side in (1, -1)]
            self._find_atom_sign(atom)
            found += self.upright([value_of(atom)])
        return found

    def _from_unit_square(self, x: Poly) -> Poly:
        """1 + x >= 0, where x^2 = 1."""
        rules.combine(self.ctx, (x + 1) * 2, [(rules.square(self.ctx, x + 1),), (ONE - x * x,)])
        return x + 1

    def _find_atom_sign(self, atom: Atom) -> None:
        if self.ctx.known(value_of(atom)) in (POSITIVE, NEGATIVE):
            return
        if atom.kind == "pi":
            rules.evaluate(self.ctx, value_of(atom))
        elif atom.kind == "log":
            self.find_sign(atom.args[0] - 1)
            rules.increasing(self.ctx, atom.args[0], ONE, "log")
        elif atom.kind == "sum":

            def attempt(inner: Context, general: Poly) -> None:
                self.search.scene(inner).find_sign(general)

            rules.termwise(self.ctx, atom.args[2], atom.args[3], normal.summand_of(atom), attempt)
        for weak in (NONNEGATIVE, NONPOSITIVE):
            if self.ctx.holds(value_of(atom), weak) and atom.kind != "floor":
                self.prove(value_of(atom), weak & NONZERO)
                return
        self.failed.pop(("prove", value_of(atom), POSITIVE), None)
        self.find_sign(value_of(atom))
        if atom.kind == "floor":
            self.prove(value_of(atom) + 1, POSITIVE)
            rules.round_down(self.ctx, value_of(atom))

    def monomial_signs(self, poly: Poly) -> int:
        if self.ctx.known(poly) not in (POSITIVE, NEGATIVE):
            for atom in poly.atoms:
                self.about(atom)
            with suppress(*REFUSALS):
                rules.multiply(self.ctx, poly)
        return self.ctx.known(poly)

    def enclosure(self, monomial: Monomial) -> list[Poly]:
        """Fractions on either side of a constant such as ln 2."""

        def make() -> Iterable[Poly]:
            with suppress(*REFUSALS):
                value = enclose(single(monomial))
                size = Fraction(abs(value).high)
                unit = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length() - 40)
                low, high = math.floor(value.low / unit) * unit, math.ceil(value.high / unit) * unit
                for bound in (single(monomial) - low, constant(high) - single(monomial)):
                    rules.evaluate(self.ctx, bound)
                    yield bound

        return self.remember(monomial, make)

    def relevant(self, poly: Poly, extra: Sequence[Poly] = ()) -> list[Poly]:
        facts = [*self.facts, *extra]
        atoms = dict.fromkeys(atom for part in (poly, *facts) for atom in part.atoms)
        for atom in list(atoms):
            facts += self.about(atom)
        for inner in [atom for fact in facts for atom in fact.atoms if atom not in atoms]:
            facts += self.about(inner)
        return list(dict.fromkeys(facts))

    def linear(self, poly: Poly, signs: int, products: Sequence[Product]) -> bool:
        """Prove poly >= 0, or > 0, as a sum of non-negative multiples of the products and of monomials."""
        ctx = self.ctx
        columns = {math.prod(parts[1:], start=parts[0]): parts for parts in products}
        for monomial in dict.fromkeys(m for column in (poly, *columns) for m in column.terms if m):
            self.monomial_signs(single(monomial))
            facts = self.upright([single(monomial)])
            if not single(monomial).free:
                facts += self.enclosure(monomial)
            columns.update((fact, (fact,)) for fact in facts if fact not in columns)
        columns[ONE] = (ONE,)
        self.search.spend(len(columns))
        chosen = list(columns.values())
        strict = [reduce(multiply_signs, map(ctx.known, parts)) == POSITIVE for parts in chosen]
        weights = cancelling([-poly, *columns], [signs == NONNEGATIVE, *strict], self.search.spend)
        if weights is not None:
            share = weights.pop(0, None)
            used = [(constant(weight / (share or 1)), *chosen[j - 1]) for j, weight in weights.items()]
            with suppress(*REFUSALS):
                rules.combine(ctx, poly if share else constant(0), used)
        return ctx.holds(poly, signs)

    def simplified(self, poly: Poly) -> Poly:
        """`poly` without the symbols that equations determine, and with the cases that are decided here."""
        solved, first = self.all_solved, poly
        inside = all_atoms(poly)
        conditional = any(atom.kind in ("abs", "power", "recip", "sum") for atom in inside)
        if conditional or any(atom in solved for atom in inside):
            self.search.spend(2 * len(inside))
            with suppress(*REFUSALS):
                for _ in range(len(solved) + 1):
                    used = {atom: solved[atom] for atom in all_atoms(poly) if atom in solved}
                    later = rules.restate(self.ctx, poly, used, refresh=True)
                    rules.combine(self.ctx, first - later, [(first - poly,), (poly - later,)])
                    poly = later
                    if not any(atom in solved for atom in all_atoms(poly)):
                        break
        return poly

    @property
    def all_solved(self) -> dict[Atom, Poly]:
        return (self.parent.all_solved if self.parent else {}) | self.solved

    def tidy(self) -> None:
        """Solve the equations among the facts, and restate the other facts with the solutions."""
        if "tidy" in self.remembered or self._is_tidying:
            return
        self._is_tidying = True
        for _ in range(2):
            for fact in self.facts:
                if not self.seen(fact) & NONZERO and self.prove(fact, NONPOSITIVE):
                    self.solved |= self.solution(self.simplified(fact), "apply", "real", "integer")
            for fact in self._received:
                self._restated[fact] = self.simplified(self._restated.get(fact, fact))
            if all(old == new for old, new in self._restated.items()):
                break
            self.remembered.clear()
            self.failed.clear()
        self.remembered["tidy"] = []
        self._is_tidying = False

    def solve_as(self, atom: Atom, value: Poly) -> None:
        self.solved[atom] = value
        self.remembered.pop("tidy", None)
        self.tidy()

    def solution(self, equation: Poly, *kinds: str) -> dict[Atom, Poly]:
        """Solve an equation for one atom, of the first kind that allows it."""
        candidates = [atom for kind in kinds for atom in atoms_of(equation, kind)]
        linear = [(atom, *parts) for atom in candidates if (parts := linear_in(equation, atom))]
        for atom, slope, rest in sorted(linear, key=lambda choice: len(choice[1].atoms)):
            with suppress(*REFUSALS):
                inverse = self.inverse(slope)
                value = normal.cancel(-rest * inverse)
                if atom.kind != "integer" or normal.is_integer(self.ctx, value):
                    rules.combine(self.ctx, value_of(atom) - value, [(equation, inverse)])
                    return {atom: value}
        return {}
