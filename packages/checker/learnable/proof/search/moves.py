"""Ways to prove that a polynomial is non-negative or positive. The context records any success."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement

from ..core import normal, rules
from ..core.context import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Context
from ..core.polynomials import ONE, ZERO, Atom, Poly, factor, multiplied_out, term, value_of
from . import facts
from .scene import REFUSALS, Product, Scene
from .shapes import by_power, has, is_exponential, is_nonlinear, is_root, linear_in, quotient, single

MAX_PRODUCTS = 160
MAX_REMAINDERS = 10


def is_product(poly: Poly) -> bool:
    factors = factor(poly)[1]
    return len(factors) > 1 or any(e != 1 for _, e in factors)


def by_factors(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Find the sign of each factor. If two of them change sign, split on one."""
    ctx = scene.ctx
    unsigned = []
    for atom, exponent in sorted(factor(poly)[1], key=lambda pair: len(pair[0])):
        value = value_of(atom)
        scene.about(atom)
        if signs & NULL and exponent > 0 and scene.seen(value) == NULL and scene.prove(value, NULL):
            break
        if exponent % 2 != 1:
            if not signs & NULL and not scene.prove(value, NONZERO, depth):
                return
        elif scene.seen(value) & NONZERO == NONZERO:
            unsigned.append(value)
        elif not any(scene.prove(value, side | (signs & NULL), depth) for side in _likely(scene, value)):
            unsigned.append(value)
            if scene.seen(value) and len(unsigned) == 1 and not signs & NULL:
                return
    rules.multiply(ctx, poly)
    # For an integer the strict cases say more: k > 0 is k >= 1, which settles the sign of k - 1.
    is_whole = bool(unsigned) and all(atom.kind == "integer" for atom in unsigned[0].atoms)
    if (len(unsigned) > 1 or is_whole) and depth and not ctx.holds(poly, signs):
        parts = (NONNEGATIVE, NONPOSITIVE) if signs & NULL and not is_whole else (POSITIVE, NEGATIVE, NULL)
        if all(scene.under(unsigned[0], part).prove(poly, signs, depth - 1) for part in parts):
            rules.cases(ctx, poly, unsigned[0], parts)


def _likely(scene: Scene, poly: Poly) -> list[int]:
    seen = scene.seen(poly) & NONZERO if poly.free else 0
    return [seen] if seen else [POSITIVE, NEGATIVE]


def by_monotony(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Take logarithms of both sides, or square them."""
    for form, wanted in ((facts.logarithmic, has(poly, is_exponential)), (facts.squared, True)):
        for image in form(scene, poly) if wanted else ():
            if scene.prove(image, signs, depth - (len(image) > 2 * len(poly) + 4)):
                # The rule passes on only the signs known when it is applied, so apply it again.
                for _ in form(scene, poly):
                    if scene.ctx.holds(poly, signs):
                        break
                return


def by_common_power(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Compare the bases of two high powers, before factoring multiplies them out."""
    left, right = (Poly(pair for pair in side if pair[1] > 0) for side in (poly, -poly))
    degree = math.gcd(*(e.numerator for monomial in poly.terms for _, e in monomial))
    if degree > 1 and len(left) == len(right) == 1:
        image = rules.increasing(scene.ctx, left, right, Fraction(1, degree))
        if scene.prove(image, signs, depth):
            rules.increasing(scene.ctx, left, right, Fraction(1, degree))


def by_isolating_a_root(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """A root is above the other terms, whatever their sign, if its square is above theirs."""
    for root in (single(*pair) for pair in poly if has(single(*pair), is_root) and 2 < len(poly) <= 6):
        others = root - poly
        if scene.seen(others) & NONZERO != NONZERO or not scene.prove(root, NONNEGATIVE):
            continue
        if scene.prove(root * root - others * others, signs, depth - 1):
            rules.increasing(scene.under(others, NONNEGATIVE).ctx, root, others, 2)
            scene.under(others, NEGATIVE).prove(poly, signs, 0)
            rules.cases(scene.ctx, poly, others, (NONNEGATIVE, NEGATIVE))
            break


def by_exponentials(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    if has(poly, facts.is_log) and depth > 1:
        for image in facts.exponentiated(scene, poly):
            if scene.ctx.holds(poly, signs):
                break
            scene.prove(image, signs, depth - 1)


def _known(scene: Scene, poly: Poly) -> list[Poly]:
    extra = [*facts.variants(scene, poly), *facts.comparisons(scene, poly), *facts.tangents(scene, poly)]
    constants = [tuple(pair for pair in monomial if not pair[0].free) for monomial in poly.terms]
    extra += [fact for monomial in dict.fromkeys(constants) if monomial for fact in scene.enclosure(monomial)]
    return scene.relevant(poly, extra)


def by_products(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Add up facts that are multiplied by monomials of known sign, or by each other."""
    if scene.failed.get(("products", poly, signs)):
        return
    scene.failed["products", poly, signs] = 1
    known = _known(scene, poly)
    if scene.linear(poly, signs, [(fact,) for fact in known]):
        return
    products: dict[Product, None] = dict.fromkeys((fact,) for fact in known)
    inside = set(poly.atoms)
    near = [fact for fact in known if len(fact) > 1 and inside.intersection(fact.atoms)]
    for fact in near:
        for multiplier in _multipliers(scene, poly, fact):
            products[fact, multiplier] = None
    small = [fact for fact in known if len(fact) <= 3 and inside.issuperset(fact.atoms)]
    if is_nonlinear(poly):
        products.update(dict.fromkeys(combinations_with_replacement(small[:10], 2)))
    scene.search.spend(2 * len(products))
    scene.linear(poly, signs, list(products)[:MAX_PRODUCTS])


def _multipliers(scene: Scene, poly: Poly, fact: Poly) -> Iterator[Poly]:
    """The non-negative monomials that turn a term of the fact into a term of the goal."""
    for target, c in poly:
        for source, d in fact:
            if source and not {atom for atom, _ in source} & {atom for atom, _ in target}:
                continue
            multiplier = quotient(target, source) * (1 if (c > 0) == (d > 0) else -1)
            is_usable = multiplier.atoms and len(multiplier) == 1 and _is_safe(scene, multiplier)
            if is_usable and not scene.monomial_signs(multiplier) & NEGATIVE:
                yield multiplier


def _is_safe(scene: Scene, poly: Poly) -> bool:
    """Whether the atoms in the denominator are already known not to vanish."""
    return not has(poly, lambda atom, e: e < 0 and bool(scene.monomial_signs(value_of(atom)) & NULL))


def by_elimination(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Subtract a multiple of a fact, chosen to cancel an atom, and prove what remains."""
    candidates = sorted(_eliminations(scene, poly), key=lambda choice: _weight(choice[2]))
    for fact, multiplier, rest in candidates[:MAX_REMAINDERS]:
        with suppress(*REFUSALS):
            is_signed = scene.ctx.holds(fact, NULL) or scene.prove(multiplier, NONNEGATIVE, min(depth - 1, 1))
            if is_signed and _finish(scene, poly, signs, (fact, multiplier), rest, depth - 1):
                return


def by_transitivity(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Replace a sum or an unknown function by a stated bound on it. This is free, but uses each fact once."""
    for atom in (atom for atom in poly.atoms if atom.kind in ("apply", "sum")):
        for fact in scene.upright(scene.stated):
            goal, bound = linear_in(poly, atom), linear_in(fact, atom)
            if not goal or not bound or len(fact) < 2 or fact.monic[1] in scene.in_use:
                continue
            scene.search.spend(len(fact) * len(poly))
            scene.in_use.append(fact.monic[1])
            with suppress(*REFUSALS):
                multiplier = normal.cancel(goal[0] * scene.inverse(bound[0]))
                rest = normal.cancel(poly - fact * multiplier)
                if scene.plausible(rest, NONNEGATIVE) and scene.prove(multiplier, NONNEGATIVE):
                    _finish(scene, poly, signs, (fact, multiplier), rest, depth)
            scene.in_use.pop()
            if scene.ctx.holds(poly, signs):
                return


def _finish(scene: Scene, poly: Poly, signs: int, part: Product, rest: Poly, depth: int) -> bool:
    """poly = part + rest, and part >= 0. One of the two has to supply any strictness."""
    is_strict = signs == POSITIVE and all(scene.prove(piece, POSITIVE) for piece in part)
    if scene.prove(rest, NONNEGATIVE if is_strict else signs, depth):
        rules.combine(scene.ctx, poly, [part, (rest,)])
    return scene.ctx.holds(poly, signs)


def _weight(poly: Poly) -> tuple[int, int, int]:
    atoms = [atom for atom in poly.atoms if atom.free]
    return sum(bool(atom.args) and atom.kind != "bracket" for atom in atoms), len(atoms), len(poly)


def _eliminations(scene: Scene, poly: Poly) -> Iterator[tuple[Poly, Poly, Poly]]:
    tried = {poly}
    for fact in _known(scene, poly):
        for atom in [atom for atom in poly.atoms if atom in fact.atoms and (len(fact) > 1 or atom.args)]:
            for multiplier in _cancellers(scene, poly, fact, atom):
                scene.search.spend(3 + len(fact) * len(multiplier) + len(poly) // 2)
                if not scene.ctx.holds(fact, NULL) and not scene.plausible(multiplier, NONNEGATIVE):
                    continue
                with suppress(*REFUSALS):
                    rest = normal.cancel(poly - fact * multiplier)
                    if rest not in tried and len(rest) <= 40 and scene.plausible(rest, NONNEGATIVE):
                        tried.add(rest)
                        yield fact, multiplier, rest


def _cancellers(scene: Scene, poly: Poly, fact: Poly, atom: Atom) -> Iterator[Poly]:
    """Multipliers of the fact that cancel one power of the atom in the goal, or one term of it."""
    powers = by_power(fact, atom)
    for k, slope in powers.items():
        if k == 0 or len(powers) > 2 or (scene.seen(slope) & NULL and slope.free):
            continue
        with suppress(*REFUSALS):
            inverse = scene.inverse(slope)
            for j, coefficient in by_power(poly, atom).items():
                if j * k > 0 and (j * j >= k * k or atom.kind == "exp"):
                    parts = [single(*pair) for pair in coefficient] if 1 < len(coefficient) <= 3 else []
                    for part in (coefficient, *parts):
                        yield normal.cancel(part * inverse * term(1, [(atom, j - k)]))


def by_squares(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Complete the square in an atom."""
    for atom in poly.atoms:
        powers = by_power(poly, atom)
        top = max(powers)
        half = Fraction(top, 2)
        if top <= 0 or half not in powers or not scene.plausible(powers[top], POSITIVE):
            continue
        with suppress(*REFUSALS):
            inverse = scene.inverse(powers[top] * 4)
            square = rules.square(scene.ctx, term(2, [(atom, half)]) * powers[top] + powers[half])
            rest = normal.cancel(poly - square * inverse)
            is_promising = scene.plausible(rest, NONNEGATIVE) and scene.prove(inverse, POSITIVE)
            if is_promising and _finish(scene, poly, signs, (square, inverse), rest, depth - 1):
                return


def by_rounding(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """For integers, > -1 is enough for >= 0. Two neighbouring integers have nothing between them."""
    is_whole = normal.is_integer(scene.ctx, poly)
    if is_whole and signs == NONNEGATIVE and scene.prove(poly + 1, POSITIVE, depth - 1):
        rules.round_down(scene.ctx, poly)


def by_multiplying_out(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Open the high powers of brackets, which every other move leaves as they are."""
    if (opened := multiplied_out(poly)) != poly and scene.prove(opened, signs):
        rules.combine(scene.ctx, poly, [(opened,)])


def by_slope(scene: Scene, poly: Poly, signs: int, depth: int) -> None:
    """Start where the goal is easy, and show that it only gets truer on the way from there."""
    for symbol in sorted(poly.free):
        if linear_in(poly, symbol):
            continue
        with suppress(*REFUSALS):
            slope = rules.derivative(poly, symbol)
            for start in _starts(scene, slope, symbol):
                with suppress(*REFUSALS):
                    if _slide(scene, poly, signs, depth, symbol, start, slope):
                        return


def _starts(scene: Scene, slope: Poly, symbol: Atom) -> list[Poly]:
    """The bounds on a symbol, the zeros of the derivative, and some likely places."""
    found: list[Poly] = []
    zeros = [value_of(atom) for atom, e in factor(slope)[1] if e > 0] if len(slope) <= 12 else []
    for bound in (*zeros, *scene.facts):
        for atom in bound.atoms:
            parts = linear_in(bound, atom) if symbol in atom.free else None
            if parts and not any(symbol in part.free for part in parts):
                with suppress(*REFUSALS):
                    found += _solutions(scene.ctx, atom, symbol, -parts[1] * scene.inverse(parts[0]))
    others = [value_of(other) for other in sorted(slope.free) if other != symbol]
    return list(dict.fromkeys([*found, ZERO, ONE, *others]))


def _solutions(ctx: Context, atom: Atom, symbol: Atom, value: Poly) -> Sequence[Poly]:
    if atom == symbol:
        return [value]
    if atom.kind in ("log", "exp") and atom.args[0] == value_of(symbol):
        return [normal.exp(ctx, value) if atom.kind == "log" else normal.log(ctx, value)]
    return []


def _slide(scene: Scene, poly: Poly, signs: int, depth: int, symbol: Atom, start: Poly, slope: Poly) -> bool:
    ctx, distance = scene.ctx, value_of(symbol) - start
    scene.search.spend(5)
    if (scene.samples.values(distance) * scene.samples.values(slope) < 0).any():
        return False
    origin = normal.substitute(ctx, poly, {symbol: start})
    if not scene.plausible(origin, NONNEGATIVE) or not scene.prove(origin, NONNEGATIVE, depth - 1):
        return False
    wanted = NONNEGATIVE if signs == NONNEGATIVE or scene.prove(origin, POSITIVE, depth - 1) else POSITIVE

    def attempt(interior: Context, derivative: Poly) -> None:
        scene.search.scene(interior).prove(derivative, wanted, depth - 1)

    known = scene.find_sign(distance)
    parts = [known] if known & NONZERO != NONZERO else [NONNEGATIVE, NONPOSITIVE]
    for part in parts:
        side = scene.under(distance, part) if len(parts) > 1 else scene
        change = rules.mean_value(side.ctx, poly, symbol, start, attempt)
        rules.combine(side.ctx, poly, [(change,), (origin,)])
        if not side.ctx.holds(poly, signs):
            return False
    if len(parts) > 1:
        rules.cases(ctx, poly, distance, parts)
    return ctx.holds(poly, signs)
