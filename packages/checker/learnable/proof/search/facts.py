"""Further facts for a goal: hypotheses in other forms, tangents, and comparisons of like atoms."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from ..core import normal, rules
from ..core.context import NONNEGATIVE, NONZERO, POSITIVE
from ..core.polynomials import ONE, ZERO, Atom, Poly, Rational, total, value_of
from .scene import REFUSALS, Scene
from .shapes import atoms_of, collect, has, is_exponential, is_root, single

Split = tuple[Poly, Poly]


def is_log(atom: Atom, exponent: Rational) -> bool:
    return atom.kind == "log"


def splits(scene: Scene, poly: Poly) -> list[Split]:
    """Ways to read `poly` as a difference of two sides that look non-negative."""
    found = []
    if poly in scene.search.sides:
        found.append(scene.search.sides[poly])
    elif -poly in scene.search.sides:
        found.append(scene.search.sides[-poly][::-1])
    groups = collect(poly, lambda atom, e: is_exponential(atom, e) or is_root(atom, e) or atom.kind == "abs")
    for parts in ([single(key) * part for key, part in groups.items()], [single(*pair) for pair in poly]):
        left = total(part for part in parts if scene.plausible(part, NONNEGATIVE) and _leads(scene, part))
        found.append((left, left - poly))
        right = total(-part for part in parts if scene.plausible(-part, NONNEGATIVE) and _leads(scene, -part))
        found.append((poly + right, right))
    return [
        (left, right)
        for left, right in dict.fromkeys(found)
        if left and right and scene.plausible(left, NONNEGATIVE) and scene.plausible(right, NONNEGATIVE)
    ]


def _leads(scene: Scene, part: Poly) -> bool:
    """Samples say nothing about a constant, or in an impossible case, so there the sign is proved."""
    return bool(part.free and scene.samples.size) or scene.prove(part, NONNEGATIVE)


def unsigned_sides(scene: Scene, poly: Poly) -> list[Poly]:
    """What stands opposite the roots in `poly`, if its sign varies and so keeps it from being squared."""
    plain = Poly(pair for pair in poly if not has(single(*pair), is_root))
    return [plain] if plain != poly and scene.seen(plain) & NONZERO == NONZERO else []


def logarithmic(scene: Scene, poly: Poly) -> Iterator[Poly]:
    """`poly` after taking the logarithm of both sides."""
    is_product = any(atom.kind == "exp" and atoms_of(atom.args[0], "sum") for atom in poly.atoms)
    for left, right in splits(scene, poly)[:3] if is_product or not atoms_of(poly, "sum") else ():
        with suppress(*REFUSALS):
            if scene.prove(left, POSITIVE) and scene.prove(right, POSITIVE):
                yield rules.increasing(scene.ctx, left, right, "log")


def squared(scene: Scene, poly: Poly) -> Iterator[Poly]:
    """`poly` after raising both sides to a power that removes roots."""
    degree = math.lcm(*(pair[1].denominator for m in poly.terms for pair in m if is_root(*pair)))
    for left, right in splits(scene, poly)[:3] if 1 < degree <= 6 and len(poly) <= 12 else ():
        with suppress(*REFUSALS):
            image = rules.increasing(scene.ctx, left, right, degree)
            if _roots(image) < _roots(poly):
                yield image


def _roots(poly: Poly) -> int:
    """A measure of how much squaring is still to do."""
    keys = [key for key in collect(poly, is_root) if key]
    inside = [arg for key in keys for atom, _ in key for arg in atom.args if atom.kind == "bracket"]
    return len(keys) + sum(map(_roots, set(inside)))


def exponentiated(scene: Scene, poly: Poly) -> Iterator[Poly]:
    """`poly` after exponentiating both sides, perhaps divided by the coefficient of a logarithm."""
    slopes = [part for key, part in collect(poly, is_log).items() if any(atom.free for atom, _ in key)]
    for slope in dict.fromkeys([*(s if scene.plausible(s, POSITIVE) else -s for s in slopes), ONE]):
        with suppress(*REFUSALS):
            if slope.number is not None and slope.number < 0 or not scene.prove(slope, POSITIVE):
                continue
            inverse = normal.inverse(scene.ctx, slope)
            scene.prove(inverse, POSITIVE)
            scaled = poly * inverse
            rules.combine(scene.ctx, scaled, [(poly, inverse)])
            left = Poly(pair for pair in scaled if pair[1] > 0)
            yield rules.increasing(scene.ctx, left, left - scaled, "exp")
            rules.increasing(scene.ctx, left, left - scaled, "exp")
            rules.combine(scene.ctx, poly, [(scaled, slope)])


def variants(scene: Scene, goal: Poly) -> list[Poly]:
    """The facts with logarithms taken, exponentiated or squared, as far as the goal calls for it."""
    found = []
    for fact in scene.facts:
        if len(fact) < 2 or len(fact) > 8:
            continue
        forms = [squared] if has(fact, is_root) else []
        if has(goal, is_log) or has(fact, is_exponential):
            forms.append(logarithmic)
        if has(fact, is_log):
            forms.append(exponentiated)
        if has(goal, is_root):
            forms.append(_rooted)
        for form in forms:
            found += scene.remember((form, fact), lambda: scene.upright(form(scene, fact)))  # noqa: B023
    return found


def _rooted(scene: Scene, poly: Poly) -> Iterator[Poly]:
    for left, right in splits(scene, poly)[:1]:
        with suppress(*REFUSALS):
            yield rules.increasing(scene.ctx, left, right, Fraction(1, 2))


def _exponents(goal: Poly) -> list[Poly]:
    keys = collect(goal, lambda atom, _: atom.kind == "exp")
    return [total(atom.args[0] * e for atom, e in key) for key in keys]


def comparisons(scene: Scene, goal: Poly) -> list[Poly]:
    """Each pair of exponentials, logarithms or roots, in the order of their arguments."""
    pairs: list[tuple[Poly, Poly, str | Rational]] = []
    if has(goal, is_exponential):
        pairs += [(a, b, "exp") for a, b in combinations(dict.fromkeys([*_exponents(goal)[:5], ZERO]), 2)]
    logs = [atom.args[0] for atom in goal.atoms if atom.kind == "log"]
    pairs += [(a, b, "log") for a, b in combinations(logs[:6], 2) if a.free or b.free]
    roots = dict.fromkeys(pair for monomial in goal.terms for pair in monomial if is_root(*pair))
    for (a, e), (b, f) in combinations(list(roots)[:5], 2):
        if a != b and e.denominator == f.denominator:
            pairs.append((value_of(a), value_of(b), Fraction(1, e.denominator)))

    def compare(left: Poly, right: Poly, function: str | Rational) -> Iterator[Poly]:
        with suppress(*REFUSALS):
            scene.find_sign(left - right)
            yield from scene.upright([rules.increasing(scene.ctx, left, right, function)])

    return [fact for pair in pairs for fact in scene.remember(pair, lambda: compare(*pair))]  # noqa: B023


def tangents(scene: Scene, goal: Poly) -> list[Poly]:
    """Instances of 1 + x <= exp(x) and ln x <= x - 1."""
    points: list[tuple[str, Poly]] = []
    if has(goal, lambda atom, _: atom.kind == "exp" and bool(atom.free)):
        exponents = list(dict.fromkeys([ZERO, *_exponents(goal)[:4]]))
        for a, b in combinations(exponents, 2):
            points += [("exp", b - a), ("exp", a - b)]
    logs = {key: part for key, part in collect(goal, is_log).items() if len(key) == 1 and key[0][1] == 1}
    for key, part in list(logs.items())[:5]:
        if single(key).free:
            first, shape = part.monic
            alike = total(
                single(k) * Fraction(p.monic[0], first) for k, p in logs.items() if p.monic[1] == shape
            )
            for logarithm in (alike, single(key)):
                if all(c.denominator <= 2 and -4 <= c <= 4 for _, c in logarithm):
                    points += [("log", logarithm), ("log", -logarithm)]
    found = []
    for function, at in dict.fromkeys(points):
        if at.free:
            found += scene.remember((function, at), lambda: scene.search.tangent(scene, function, at))  # noqa: B023
    return found
