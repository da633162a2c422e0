"""Rewriting sums, factorials and powers until like terms meet."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise

from ..core import normal, rules
from ..core.context import NONNEGATIVE, NULL, POSITIVE, Context
from ..core.polynomials import ONE, ZERO, Atom, Poly, as_atom, constant, total, value_of
from .scene import REFUSALS, Scene
from .shapes import atoms_of, collect, linear_in

MAX_STEPS = 24


def replaced(scene: Scene, poly: Poly, atom: Atom, value: Poly) -> Poly:
    return rules.restate(scene.ctx, poly, {atom: value})


def conclude(scene: Scene, trail: Sequence[Poly], signs: int) -> bool:
    """Pass the sign of the last polynomial back along a trail of equal ones."""
    for earlier, later in reversed(list(pairwise(trail))):
        rules.combine(scene.ctx, earlier, [(later,), (earlier - later,)])
    return scene.ctx.holds(trail[0], signs)


def by_recurrences(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Bring factorials, or powers, whose arguments differ by a constant to the same argument."""
    trail = [poly]
    while len(trail) < MAX_STEPS and (step := _recurrence(scene, atoms_of(trail[-1], "recip", "power"))):
        trail.append(replaced(scene, trail[-1], *step))
    if len(trail) > 1 and scene.prove(trail[-1], signs, depth):
        conclude(scene, trail, signs)


def relate(scene: Scene, goal: Poly) -> None:
    """Write the facts and the goal with one factorial, power or sum from each family of neighbours."""
    for _ in range(6):
        polys = [scene.simplified(goal), *scene.stated]
        atoms = [atom for poly in polys[1:] for atom in atoms_of(poly, "recip", "power", "sum")]
        shapes = [atom.args[:-1] for atom in atoms_of(polys[0], "sum")]
        atoms = [atom for atom in atoms if atom.kind != "sum" or atom.args[:-1] in shapes]
        if atoms:
            atoms += atoms_of(polys[0], "recip", "power", "sum")
        step = _recurrence(scene, list(dict.fromkeys(atoms)), scene.all_solved)
        if step is None:
            return
        scene.solve_as(*step)


def _recurrence(scene: Scene, atoms: Sequence[Atom], done: Container[Atom] = ()) -> tuple[Atom, Poly] | None:
    for a, b in combinations(atoms, 2):
        gap = (a.args[-1] - b.args[-1]).number
        if a.kind == b.kind and a.args[:-1] == b.args[:-1] and gap is not None and -12 <= gap <= 12:
            lower, higher = (a, b) if gap < 0 else (b, a)
            if (lower if a.kind == "recip" else higher) in done:
                continue
            with suppress(*REFUSALS):
                if a.kind == "recip":
                    return lower, rules.step_factorial(scene.ctx, lower)
                if a.kind == "sum":
                    return higher, rules.split_sum(scene.ctx, higher, lower.args[-1])
                return higher, rules.step_power(scene.ctx, higher)
    return None


def by_equations(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Eliminate sums with the equations that are known about them."""
    trail = [poly]
    equations = [fact for fact in scene.stated if _sums(fact) and scene.ctx.holds(fact, NULL)]
    while equations and _sums(poly):
        if values := scene.solution(equations.pop(), "sum"):
            equations = [rules.restate(scene.ctx, equation, values) for equation in equations]
            trail.append(rules.restate(scene.ctx, trail[-1], values))
    depth -= bool(_sums(trail[-1]))
    if trail[-1] != poly and scene.prove(trail[-1], signs, depth):
        conclude(scene, trail, signs)


def _sums(poly: Poly) -> list[Atom]:
    return [atom for atom in poly.atoms if atom.kind == "sum"]


def support_cuts(atom: Atom) -> Iterator[Poly]:
    """The indices after which the term of a sum starts or stops being zero."""
    index = as_atom(atom.args[0])
    for inner in atom.args[1].atoms:
        parts = linear_in(inner.args[-1], index) if inner.kind in ("recip", "power") else None
        if parts and parts[0].number in (1, -1) and (inner.kind == "recip" or not inner.args[0]):
            is_rising = parts[0].number == 1
            offset = 1 if inner.kind == "power" else 0
            yield -parts[1] - 1 + offset if is_rising else parts[1] - offset


def _trim(scene: Scene, trail: list[Poly]) -> None:
    """Drop the terms of each sum that are zero."""
    for _ in range(2):
        for atom in _sums(trail[-1]):
            low, high = atom.args[2:]
            for cut in support_cuts(atom):
                is_inside = scene.prove(cut - low + 1, NONNEGATIVE) and scene.prove(high - cut, NONNEGATIVE)
                if is_inside and cut not in (low - 1, high) and atom in trail[-1].atoms:
                    trail.append(replaced(scene, trail[-1], atom, rules.split_sum(scene.ctx, atom, cut)))


def _extreme(scene: Scene, limits: Sequence[Poly], direction: int) -> Poly | None:
    for limit in limits:
        if all(scene.prove((limit - other) * direction, NONNEGATIVE) for other in limits):
            return limit
    return None


def _cut_to_common_range(scene: Scene, trail: list[Poly]) -> None:
    sums = _sums(trail[-1])
    high = _extreme(scene, [atom.args[3] for atom in sums], -1)
    for atom in sums:
        if high is not None and atom.args[3] != high and scene.prove(high - atom.args[2] + 1, NONNEGATIVE):
            trail.append(replaced(scene, trail[-1], atom, rules.split_sum(scene.ctx, atom, high)))
    sums = [atom for atom in _sums(trail[-1]) if atom.args[3] == high] or _sums(trail[-1])
    low = _extreme(scene, [atom.args[2] for atom in sums], 1)
    for atom in sums:
        if low is not None and atom.args[2] != low and scene.prove(atom.args[3] - low + 1, NONNEGATIVE):
            trail.append(replaced(scene, trail[-1], atom, rules.split_sum(scene.ctx, atom, low - 1)))


def _renumberings(scene: Scene, poly: Poly) -> Iterator[dict[Atom, Callable[[], Poly]]]:
    """Leave the indices alone; give every sum the same first or last index; shift or reverse one sum."""
    sums, shift = _sums(poly), partial(rules.shift_sum, scene.ctx)
    yield {}
    for atom in (atom for atom in sums if _sums(atom.args[1])):
        yield {atom: partial(rules.swap_sums, scene.ctx, atom)}
    for end in (3, 2):
        gaps = {a: gap for a in sums if (gap := (sums[0].args[end] - a.args[end]).number) is not None}
        if len(gaps) == len(sums) and any(gaps.values()):
            top = min(gaps.values())
            yield {a: partial(shift, a, constant(gap - top)) for a, gap in gaps.items() if gap != top}
    if len(sums) == 2:
        first, second = sums
        if (offset := first.args[2] - second.args[2]).number is None:
            yield {second: partial(shift, second, offset)}
        yield {second: partial(shift, second, first.args[2] + second.args[3], reverse=True)}
    for atom in sums if len(sums) > 1 else ():
        yield {atom: partial(shift, atom, ONE)}


def by_alignment(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Give the sums a common range of indices, and compare them term by term."""
    if not 1 <= len(_sums(poly)) <= 8:
        return
    for trimming in (False, True):
        start = [poly]
        if trimming:
            _trim(scene, start)
            if len(start) == 1:
                break
        for renumbering in _renumberings(scene, start[-1]) if _sums(start[-1]) else [{}]:
            with suppress(*REFUSALS):
                trail = list(start)
                if renumbering:
                    values = {atom: shift() for atom, shift in renumbering.items()}
                    trail.append(rules.restate(scene.ctx, trail[-1], values))
                _cut_to_common_range(scene, trail)
                if _compare(scene, trail[-1], signs, depth, trail[-1] != poly):
                    conclude(scene, trail, signs)
                    return
    _by_peeling(scene, poly, signs)


def _by_peeling(scene: Scene, poly: Poly, signs: int) -> None:
    for atom in _sums(poly)[:2]:
        low, high = atom.args[2:]
        for cut in (high - 1, low) if scene.prove(high - low, NONNEGATIVE) else ():
            peeled = replaced(scene, poly, atom, rules.split_sum(scene.ctx, atom, cut))
            if scene.prove(peeled, signs):
                conclude(scene, [poly, peeled], signs)
                return


def _compare(scene: Scene, poly: Poly, signs: int, depth: int, is_new: bool) -> bool:
    ctx = scene.ctx
    if is_new and scene.prove(poly, signs, 0 if _sums(poly) else depth):
        return True
    groups = collect(poly, lambda atom, _: atom.kind == "sum")
    linear = {key[0][0]: part for key, part in groups.items() if len(key) == 1 and key[0][1] == 1}
    for low, high in dict.fromkeys(atom.args[2:] for atom in linear):
        members = {atom: part for atom, part in linear.items() if atom.args[2:] == (low, high)}
        rest = poly - total(value_of(atom) * part for atom, part in members.items())
        shares = [ZERO]
        if rest and not _sums(rest) and scene.prove(high - low + 1, POSITIVE):
            shares.append(rest * normal.inverse(ctx, high - low + 1))
        for share in shares:
            wanted = signs if share or not rest or signs == NULL else NONNEGATIVE
            if share or scene.plausible(rest, NULL if signs == NULL else NONNEGATIVE):
                summed = _termwise(scene, (low, high), members, share, wanted, depth)
                if ctx.holds(summed, wanted | NULL):
                    needed = signs | NULL if ctx.holds(summed, signs) else signs
                    if scene.prove(poly - summed, needed, depth - bool(_sums(poly - summed))):
                        rules.combine(ctx, poly, [(summed,), (poly - summed,)])
                        return ctx.holds(poly, signs)
    return False


def _termwise(
    scene: Scene, limits: tuple[Poly, Poly], members: dict[Atom, Poly], share: Poly, signs: int, depth: int
) -> Poly:
    def general(inner: Context, index: Poly) -> Poly:
        return share + total(normal.summand_of(atom)(inner, index) * part for atom, part in members.items())

    def attempt(inner: Context, summand: Poly) -> None:
        scene.search.settle(scene.search.scene(inner), summand, signs, depth)

    return rules.termwise(scene.ctx, *limits, general, attempt)
