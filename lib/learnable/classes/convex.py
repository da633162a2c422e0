"""Boxes, convex sets and convex polygons."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice, pairwise, permutations
from typing import Any

from learnable.arguments import whole
from learnable.classes.base import USE_SAUER, Hypothesis, HypothesisClass, negatives, positives
from learnable.classes.points import Number, Vector, away_from, dot, opposite, pack, show, unpack
from learnable.classes.results import INFINITE, Count, Row, require_feasible
from learnable.classes.separation import Integers, primitive
from learnable.growth import sauer
from learnable.language import tr

MOST_BOXES = 4_000_000
MOST_ORDERS = 40_320
MOST_POLYGON_LABELS = 50_000


def _slabs(coordinates: Sequence[Number]) -> set[int]:
    """The masks of the sets that an interval cuts from one axis."""
    rays = [pack(c >= start for c in coordinates) for start in set(coordinates)]
    return {0} | {a ^ b for a, b in combinations([0, *rays], 2)}


def _overlaps(axes: Sequence[set[int]]) -> set[int]:
    masks = axes[0]
    for slabs in axes[1:]:
        masks = {mask & slab for mask in masks for slab in slabs}
    return masks


class Boxes(HypothesisClass):
    """Closed axis-parallel boxes. A witness is the tightest one, with corners `low` and `high`.

    Parameters
    ----------
    dim
        The number of coordinates of a point.

    Examples
    --------
    >>> Boxes(2).witness([(0, 0), (2, 1), (3, 3)], [1, 1, 0])
    1[x ∈ [0, 2] × [0, 1]]
    >>> Boxes(2).growth(5), Boxes(2).growth(5).status
    (28, 'exhaustive')
    """

    dim: int
    closed_under_intersection = True

    def __init__(self, dim: int) -> None:
        self.dim = whole("dim", dim, least=1)
        self.name, self.known_vc = f"Boxes({self.dim})", 2 * self.dim

    def fit(self, points: list[Vector], labels: Row) -> Hypothesis | None:
        inside = positives(points, labels) or [away_from(points, self.dim)]
        axes = list(zip(*inside, strict=True))
        box = self.box([min(axis) for axis in axes], [max(axis) for axis in axes])
        return None if any(map(box.rule, negatives(points, labels))) else box

    def box(self, low: Any, high: Any) -> Hypothesis:
        """The box with corners `low` and `high`, and these `sides`. It is empty if one runs backwards.

        Parameters
        ----------
        low
            The least value of each coordinate.
        high
            The greatest.

        Examples
        --------
        >>> Boxes(2).box((0, 0), (2, 1))
        1[x ∈ [0, 2] × [0, 1]]
        """
        low, high = self.read(low), self.read(high)
        sides = tuple(zip(low, high, strict=True))
        text = " × ".join(f"[{show(a)}, {show(b)}]" for a, b in sides)
        return self.hypothesis(
            f"1[x ∈ {text if all(a <= b for a, b in sides) else '∅'}]",
            lambda x: all(a <= c <= b for c, (a, b) in zip(x, sides, strict=True)),
            low=low,
            high=high,
            sides=sides,
        )

    def labellings(self, points: list[Vector]) -> Iterator[Row]:
        def cost(n: int) -> int:
            slabs = sauer(2)(n)
            return min(2**n, slabs ** (self.dim - 1)) * slabs * self.dim if self.dim > 1 else n * slabs // 5

        require_feasible(f"listing the dichotomies of {self}", len(points), cost, MOST_BOXES)
        masks = _overlaps([_slabs(axis) for axis in zip(*points, strict=True)])
        return (unpack(mask, len(points)) for mask in masks)

    def _growth(self, n: int) -> Count:
        if self.dim == 1:
            return Count(sauer(2)(n), "theorem", "choose the two ends")

        def cost(m: int) -> int:
            return 1 if m <= self.known_vc else math.factorial(min(m, 9)) ** (self.dim - 1)

        require_feasible(f"the growth function of {self}", n, cost, MOST_ORDERS, USE_SAUER)
        # Only the order along each axis matters, up to reflection, and breaking a tie loses no dichotomy.
        orders = (_slabs(order) for order in permutations(range(n)) if order[0] < order[-1])
        first, choices = _slabs(range(n)), combinations_with_replacement(orders, self.dim - 1)
        best = max(len(_overlaps([first, *others])) for others in choices)
        return Count(best, "exhaustive", "every order of the coordinates was tried")


def _turn(a: Vector, b: Vector, c: Vector) -> Number:
    """Positive if a, b, c turn left, and zero if they are collinear."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _hull(points: Iterable[Vector]) -> list[Vector]:
    """The corners of the convex hull, anticlockwise."""
    ordered, corners = sorted(set(points)), []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Vector] = []
        for x in sweep:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], x) <= 0:
                chain.pop()
            chain.append(x)
        corners += chain[:-1]
    return corners or ordered


class ConvexSets(HypothesisClass):
    """The convex sets of the plane. A witness is the hull of the positive points, with its `vertices`.

    >>> ConvexSets().vc_dimension, ConvexSets().missing([(0, 0), (4, 0), (0, 4), (1, 1)])
    (inf, (1, 1, 1, 0))
    """

    name, dim = "ConvexSets()", 2
    known_vc: Any = INFINITE
    closed_under_intersection = True

    def hull(self, points: Iterable[Vector]) -> Hypothesis:
        """The smallest convex set that holds the points.

        Parameters
        ----------
        points
            Points of the plane.

        Examples
        --------
        >>> ConvexSets().hull([(0, 0), (4, 0), (0, 4), (1, 1)]).vertices
        ((0, 0), (4, 0), (0, 4))
        """
        corners = _hull(map(self.read, points))
        edges, first, last = list(pairwise([*corners, corners[0]])), min(corners), max(corners)
        return self.hypothesis(
            tr("1[x ∈ hull of {points}]", points=", ".join(map(show, corners))),
            # The first test matters when the hull is a point or a segment.
            lambda x: first <= x <= last and all(_turn(a, b, x) >= 0 for a, b in edges),
            vertices=tuple(corners),
        )

    def fit(self, points: list[Vector], labels: Row) -> Hypothesis | None:
        hull = self.hull(positives(points, labels) or [away_from(points, 2)])
        return None if any(map(hull.rule, negatives(points, labels))) else hull


class ConvexPolygons(ConvexSets):
    """Bounded convex polygons with at most k sides.

    Parameters
    ----------
    k
        The most sides, at least 3.

    Examples
    --------
    >>> ConvexPolygons(3).vc_dimension
    7
    """

    closed_under_intersection = False

    def __init__(self, k: int) -> None:
        self.k = whole("k", k, least=3)
        self.name, self.known_vc = f"ConvexPolygons({self.k})", 2 * self.k + 1

    def fit(self, points: list[Vector], labels: Row) -> Hypothesis | None:
        hull = super().fit(points, labels)
        if hull is None or len(hull.vertices) <= self.k:
            return hull
        # Each side may as well touch the hull, so only its outward normal has to be chosen.
        outside = negatives(points, labels)
        normals = _candidate_normals(hull.vertices, outside)
        sides = [(u, max(dot(u, x) for x in hull.vertices)) for u in normals]
        cut_off = [pack(dot(u, x) > offset for x in outside) for u, offset in sides]
        tours = (_tour(cut_off, start) for start in range(len(sides)))
        tour = next((tour for tour in tours if len(tour) <= self.k), None)
        if tour is None:
            return None
        return self.hull(_crossing(*sides[i], *sides[j]) for i, j in pairwise([*tour, tour[0]]))

    def labellings(self, points: list[Vector]) -> Iterable[Row]:
        self._require_listable(len(points), MOST_POLYGON_LABELS)
        return super().labellings(points)

    def _samples(self, n: int) -> Iterator[list[Any]]:
        return islice(super()._samples(n), 1)  # the regular polygon


def _candidate_normals(corners: Sequence[Vector], outside: list[Vector]) -> list[Integers]:
    """Directions in anticlockwise order, three between any two at which a side starts to cut off a point."""
    slopes = {Fraction(0)}
    for x in outside:
        for corner in corners:
            turns = [_turn(x, corner, other) for other in corners]
            if x[0] != corner[0] and (min(turns) == 0 or max(turns) == 0):  # a tangent from x
                slopes.add(Fraction(x[1] - corner[1], x[0] - corner[0]))
    critical: list[Vector] = [(1, 0), *((-slope, 1) for slope in sorted(slopes)), (-1, 0)]
    half = [
        primitive([(4 - share) * a + share * b for a, b in zip(u, v, strict=True)])
        for u, v in pairwise(critical)
        for share in (1, 2, 3)
    ]
    return half + [opposite(u) for u in half]


def _tour(cut_off: list[int], start: int) -> list[int]:
    """Go once round, putting each side as late as possible.

    A side is due at the last chance to cut off some point, or just short of a half turn, which
    would leave the polygon unbounded.
    """
    count = len(cut_off)
    tour, done = [start], cut_off[start]
    for step in range(1, count):
        here, following = (start + step) % count, (start + step + 1) % count
        if cut_off[here] & ~cut_off[following] & ~done or (following - tour[-1]) % count == count // 2:
            tour.append(here)
            done |= cut_off[here]
    return tour


def _crossing(u: Integers, a: Number, v: Integers, b: Number) -> Vector:
    """The point where the lines u·x = a and v·x = b meet."""
    determinant = u[0] * v[1] - u[1] * v[0]
    return Fraction(a * v[1] - b * u[1], determinant), Fraction(b * u[0] - a * v[0], determinant)
