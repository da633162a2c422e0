"""The order in which moves are tried, and the limit on work."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from ..core import rules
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
    flip,
)
from ..core.polynomials import ZERO, Poly, factor, is_zero, value_of
from . import moves, sums
from .cases import Split, choose_split
from .scene import REFUSALS, Scene
from .shapes import has, single

MAX_SPLITS = 5  # of cases within cases; each at least doubles the work
MAX_NESTING = 45  # of goals within goals; it keeps the search within Python's stack

Move = Callable[[Scene, Poly, int, int], None]


class OutOfWork(Exception):
    """The search has used its allowance of steps."""


class Prover:
    """A search with no lemmas. Its work is counted in steps, so a verdict is the same on any machine."""

    def __init__(self, work: int) -> None:
        self.work = work
        self.sides: dict[Poly, tuple[Poly, Poly]] = {}  # of each goal or hypothesis, as they were written
        self._scenes: dict[Context, Scene] = {}
        self._nesting = 0
        self.is_inductive = False

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OutOfWork

    def scene(self, ctx: Context) -> Scene:
        if ctx not in self._scenes:
            self._scenes[ctx] = Scene(self, ctx)
        return self._scenes[ctx]

    def tangent(self, scene: Scene, function: str, at: Poly) -> list[Poly]:
        """The tangent inequality of exp at `at`, or of log at exp(`at`)."""
        return []

    def prepare(self, scene: Scene, poly: Poly) -> list[Split]:
        """Bring in the lemmas that bear on a goal. Returns the conditions that kept some from applying."""
        return []

    def side_condition(self, ctx: Context, claim: Claim, insist: bool) -> None:
        """The core asks many questions whose answer is no, so search deeply only when it insists."""
        scene = self.scene(ctx)
        if not scene.prove(*claim) and insist and scene.plausible(*claim):
            # A domain is nearly always a step or two from the hypotheses, and the goal needs the work more.
            any(self.settle(scene, *claim, depth) for depth in (1, 2))

    def settle(self, scene: Scene, poly: Poly, signs: int, depth: int, splits: int = MAX_SPLITS) -> bool:
        """Prove a goal with the equations solved and the lemmas at hand, by cases if need be."""
        if scene.ctx.holds(poly, signs):
            return True
        key = ("settle", poly, signs)
        if scene.failed.get(key, -1) >= depth:
            return False
        scene.failed[key] = depth  # set now, so that the goal is not used to prove itself
        # A case in which no sample falls is probably impossible, and then it has nothing to prove.
        if not scene.samples.size and self.refute(scene, depth):
            return True
        forms, conditions = self._restate(scene, poly)
        scene.failed[key] = depth  # again, because new facts clear the record of failures
        goal = forms[-1]
        # A deep search is wasted until the induction hypothesis applies, so split off the base case.
        awaits_hypothesis = self.is_inductive and conditions and splits
        if not self.prove(scene, goal, signs, 0 if awaits_hypothesis else depth) and splits and depth:
            # Only the best split is tried, since the others are offered again inside each of its cases.
            split = choose_split(scene, goal, signs, conditions, self.is_inductive)
            if split:
                self._by_cases(scene, Claim(goal, signs), split, depth, splits - 1)
        return scene.ctx.holds(goal, signs) and sums.conclude(scene, list(dict.fromkeys(forms)), signs)

    def _restate(self, scene: Scene, poly: Poly) -> tuple[list[Poly], list[Split]]:
        """The goal in ever simpler forms, and the conditions that kept lemmas from applying to it."""
        scene.tidy()  # lemmas are matched against the goal, so the known equations are put in first
        simpler = scene.simplified(poly)
        conditions = self.prepare(scene, simpler)
        scene.tidy()  # a lemma may have brought an equation of its own
        sums.relate(scene, simpler)
        return [poly, simpler, scene.simplified(simpler)], conditions

    def _by_cases(self, scene: Scene, goal: Claim, split: Split, depth: int, splits: int) -> None:
        pivot, parts = split
        with suppress(*REFUSALS):
            if all(self.settle(scene.under(pivot, part), *goal, depth, splits) for part in parts):
                rules.cases(scene.ctx, goal.poly, pivot, parts)

    def refute(self, scene: Scene, depth: int) -> bool:
        """Show that the hypotheses admit no point, by proving the opposite of one of them."""
        if scene.linear(ZERO, POSITIVE, [(fact,) for fact in scene.relevant(ZERO)]):
            return True
        # The opposite is sought in the wider scene, since only that has samples to guide a search.
        parent = scene.parent
        if parent and parent.samples.size and parent.ctx.symbols == scene.ctx.symbols:
            for claim in scene.ctx.hypotheses:
                if self.settle(parent, claim.poly, ANY ^ claim.signs, depth, splits=0):
                    rules.combine(scene.ctx, claim.poly, [(claim.poly,)])
        return scene.ctx.is_absurd

    def prove(self, scene: Scene, poly: Poly, signs: int, depth: int) -> bool:
        """Try each move on the goal as it stands. `depth` limits the chain of subgoals."""
        ctx = scene.ctx
        if ctx.holds(poly, signs):
            return True
        if signs in (NEGATIVE, NONPOSITIVE):  # so that the moves need handle only one direction
            poly, signs = -poly, flip(signs)
        key = ("prove", poly, signs)
        if depth < 0 or poly.number is not None or scene.failed.get(key, -1) >= depth:
            return False
        self.spend(1 + len(poly) // 2)  # a long goal costs more in every move
        if self._nesting > MAX_NESTING or not scene.plausible(poly, signs):
            return False
        is_first_try = key not in scene.failed
        scene.failed[key] = depth  # set now, so that the goal is not used to prove itself
        self._nesting += 1
        try:
            for move in self._moves(poly, signs, depth, is_first_try):
                with suppress(*REFUSALS):
                    move(scene, poly, signs, depth)
                    if ctx.holds(poly, signs):
                        break
        finally:
            self._nesting -= 1
        return ctx.holds(poly, signs)

    def _moves(self, poly: Poly, signs: int, depth: int, is_first_try: bool) -> Iterator[Move]:
        """The moves that suit the goal's shape, cheapest first. Those under `if depth` make subgoals."""
        if not poly.free:  # a constant can be computed
            yield _by_value
        if signs == NONZERO:
            yield _by_either_sign
            return
        if depth:  # a known equation may remove a sum, which the other moves treat as an unknown
            yield sums.by_equations
        if signs == NULL:
            yield _by_cancelling
            yield sums.by_recurrences
            if depth:
                yield from (sums.by_alignment, moves.by_monotony, _by_a_zero_factor, moves.by_multiplying_out)
            yield _by_both_bounds  # last, because it starts two searches
            return
        if is_first_try:  # these do not look deeper, so a second try would fail as the first did
            yield _by_terms
            yield _by_facts
        if depth:  # the author stated a bound for it to be used, so try that before any algebra
            yield moves.by_transitivity
        yield sums.by_recurrences
        if len(poly) == 2 and has(poly, lambda atom, e: atom.kind == "bracket" and e > 2):
            yield moves.by_common_power
        self.spend(len(poly))  # for factoring
        if moves.is_product(poly) or not factor(poly)[0]:
            yield moves.by_factors  # each factor is a smaller goal, so this comes before the general moves
            if depth and len(poly) > 1:
                yield from (moves.by_products, sums.by_alignment, moves.by_monotony, moves.by_slope)
                if depth > 1:  # it spoils the factors, so it waits for a later round
                    yield moves.by_elimination
            elif depth:  # a single term has no two sides to compare
                yield from (moves.by_products, moves.by_elimination)
        elif depth:
            # Moves that simplify the goal come first, then those that make new goals as hard as this one.
            yield from (moves.by_monotony, moves.by_products, sums.by_alignment, moves.by_squares)
            yield from (moves.by_elimination, moves.by_slope, moves.by_rounding, moves.by_exponentials)
            yield moves.by_isolating_a_root
        if depth:
            yield moves.by_multiplying_out


def _by_value(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    rules.evaluate(scene.ctx, poly)


def _by_terms(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """A sum of terms that are not negative needs no other fact."""
    parts = [single(*pair) for pair in poly]
    if not any(scene.monomial_signs(part) & NEGATIVE for part in parts):
        rules.combine(scene.ctx, poly, [(part,) for part in parts])


def _by_facts(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Look for the goal among the sums of known facts with weights that are not negative."""
    scene.linear(poly, signs, [(fact,) for fact in scene.relevant(poly)])


def _by_either_sign(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Not zero: it has one sign, or no factor is zero, or supposing it zero is absurd."""
    if scene.prove(poly, POSITIVE, depth) or scene.prove(poly, NEGATIVE, depth):
        return
    if moves.is_product(poly):
        if all(scene.prove(value_of(atom), NONZERO, depth) for atom, _ in factor(poly)[1]):
            rules.multiply(scene.ctx, poly)
    elif depth:
        vanishing = scene.under(poly, NULL)
        vanishing.tidy()
        if scene.search.settle(vanishing, ZERO, POSITIVE, 0):
            rules.cases(scene.ctx, poly, poly, (NULL, NONZERO))


def _by_cancelling(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    if is_zero(poly):
        rules.multiply(scene.ctx, poly)


def _by_a_zero_factor(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    factors = [value_of(atom) for atom, e in factor(poly)[1] if e > 0] if moves.is_product(poly) else []
    if any(scene.prove(part, NULL, depth) for part in factors):
        rules.multiply(scene.ctx, poly)


def _by_both_bounds(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    if scene.prove(poly, NONNEGATIVE, depth):
        scene.prove(poly, NONPOSITIVE, depth)
