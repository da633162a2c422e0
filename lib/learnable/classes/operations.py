"""New classes from old.

"Union" has two meanings. `union(G, H)` pools the hypotheses, so each is a member of G or of H.
`pointwise_or(G, H)` joins the sets that they accept, so each is g(x) or h(x).
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from learnable.arguments import whole
from learnable.classes.base import Hypothesis, HypothesisClass
from learnable.classes.finite import FiniteClass, Listed, in_domain, index_domain
from learnable.classes.linear import HalfSpaces
from learnable.classes.points import coordinates, frozen, pack, unpack
from learnable.classes.results import Count, Row
from learnable.language import tr


class Restriction(FiniteClass):
    """A class seen on finitely many points only."""

    def __init__(self, parent: HypothesisClass, points: Iterable[Any]) -> None:
        self.parent, self.places = parent, index_domain(points)
        self.domain, self.status, self.vc_ceiling = tuple(self.places), parent.status, parent.vc_at_most
        self.name = tr("{H} on {n} points", H=parent, n=len(self.domain))

    @cached_property
    def descriptions(self) -> int:  # type: ignore[override]
        return getattr(self.parent, "descriptions", None) or self.size

    def read(self, x: Any) -> Any:
        return in_domain(self.places, x)

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        return self.parent.witness(points, labels)

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return self.parent.dichotomies(points)

    @cached_property
    def table(self) -> np.ndarray:
        rows = sorted(map(bytes, self.parent.dichotomies(self.domain)))
        return np.frombuffer(b"".join(rows), dtype=np.int8).reshape(len(rows), len(self.domain))

    @cached_property
    def hypotheses(self) -> tuple[Any, ...]:
        return tuple(self.parent.witness(self.domain, row) for row in self.table.tolist())

    def members(self) -> Iterable[Hypothesis]:
        return self.hypotheses


def restrict(H: HypothesisClass, points: Iterable[Any]) -> FiniteClass:
    """The finite class that H makes on these points, with one hypothesis for each dichotomy.

    Parameters
    ----------
    H
        A hypothesis class.
    points
        A list of numbers, or of tuples.

    Examples
    --------
    >>> from learnable.classes import cube
    >>> restrict(HalfSpaces(3), cube(3)).size
    104
    """
    if not isinstance(H, HypothesisClass) or not isinstance(points, Iterable):
        raise ValueError(f"restrict takes a hypothesis class and a list of points, not {H!r} and {points!r}")
    return Restriction(H, points)


class Derived(HypothesisClass):
    """A class made of `parts`, which take the same points."""

    def __init__(self, operation: str, parts: Sequence[HypothesisClass]) -> None:
        if not parts or not all(isinstance(part, HypothesisClass) for part in parts):
            raise ValueError(f"{operation} takes one or more hypothesis classes, not {parts!r}")
        dims = {part.dim for part in parts} - {None}
        if len(dims) > 1:
            raise ValueError(f"{operation} needs classes on the same points, not {parts!r}")
        self.parts, self.dim = parts, next(iter(dims), None)
        self.name = f"{operation}({', '.join(map(repr, parts))})"
        if any(part.status == "lower bound" for part in parts):
            self.status = "lower bound"

    def read(self, x: Any) -> Any:
        return frozen(x)

    def common_domain(self) -> tuple[Any, ...] | None:
        """The domain of the parts, if they are all finite and it can be listed."""
        with suppress(AttributeError, ValueError):
            domains = [part.domain for part in self.parts]  # type: ignore[attr-defined]
            return domains[0] if len(set(map(frozenset, domains))) == 1 else None
        return None

    def finite_if_possible(self, count: Callable[[Iterable[int]], int]) -> Any:
        """Finite parts make a finite class, whose descriptions `count` finds from theirs."""
        domain = self.common_domain()
        if domain is None:
            return self
        finite = Restriction(self, domain)
        finite.name = self.name
        finite.descriptions = count(part.descriptions for part in self.parts)  # type: ignore[attr-defined]
        return finite


class Pooled(Derived):
    def __init__(self, operation: str, parts: Sequence[HypothesisClass]) -> None:
        super().__init__(operation, parts)
        self.vc_ceiling = len(parts) - 1 + sum(part.vc_at_most for part in parts)

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        return next(filter(None, (part.witness(points, labels) for part in self.parts)), None)

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return (row for part in self.parts for row in part.dichotomies(points))

    def _search_vc(self) -> Any:
        known = max(part.known_vc or 0 for part in self.parts)
        if known == math.inf:
            return known
        return max(super()._search_vc(), Count(known, "lower bound", "one part has this dimension"))


def union(*classes: HypothesisClass) -> Any:
    r"""Pool the hypotheses of $K$ classes. Then $\max_k d_k \le d \le K - 1 + \sum_k d_k$.

    Parameters
    ----------
    classes
        Hypothesis classes that take the same points.

    Examples
    --------
    >>> from learnable.classes import Conjunctions, Parities
    >>> union(Conjunctions(2), Parities(2)).size
    11
    """
    return Pooled("union", classes).finite_if_possible(sum)


def intersection(*classes: FiniteClass) -> FiniteClass:
    """The functions that belong to all of these finite classes.

    Parameters
    ----------
    classes
        Finite classes on one domain.

    Examples
    --------
    >>> from learnable.classes import Conjunctions, Parities
    >>> intersection(Conjunctions(2), Parities(2)).hypotheses
    (x2, x1)
    """
    whole_family = Derived("intersection", classes)
    domain = whole_family.common_domain()
    if domain is None:
        raise ValueError("intersection needs finite classes on one domain; use restrict(H, points) first")
    shared = set.intersection(*(H.dichotomies(domain) for H in classes))
    rows = map(tuple, classes[0].table.tolist())
    kept = [h for h, row in zip(classes[0].hypotheses, rows, strict=True) if row in shared]
    return Listed(whole_family.name, kept, domain, whole_family.status)


class Flipped(Derived):
    """Flipping labels on a fixed set changes no count of dichotomies."""

    def __init__(self, H: HypothesisClass, fixed: Hypothesis) -> None:
        super().__init__("xor", [H])
        self.inner, self.fixed, self.known_vc, self.vc_ceiling = H, fixed, H.known_vc, H.vc_ceiling

    def _flip(self, points: list[Any], rows: Iterable[Row]) -> Iterator[Row]:
        flips = pack(map(self.fixed, points))
        return (unpack(pack(row) ^ flips, len(points)) for row in rows)

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        h = self.inner.witness(points, next(self._flip(points, [labels])))
        return h and self.hypothesis(f"({h}) ⊕ {self.fixed}", lambda x: h(x) ^ self.fixed(x), parts=(h,))

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return self._flip(points, self.inner.dichotomies(points))

    def _growth(self, n: int) -> Count:
        return self.inner.growth(n)

    def _search_vc(self) -> Count:
        return self.inner.vc_dimension


def xor(H: HypothesisClass, fixed: Callable[[Any], Any] | Iterable[Any]) -> Any:
    """Flip the label of every hypothesis on a fixed set.

    Parameters
    ----------
    H
        A hypothesis class.
    fixed
        The points of the set, or a function that tests for membership.

    Examples
    --------
    >>> from learnable.classes import Thresholds
    >>> xor(Thresholds(), [2]).dichotomies([1, 2])
    {(0, 0), (0, 1), (1, 0)}
    """
    if callable(fixed):
        return Flipped(H, Hypothesis(tr("the fixed set"), fixed)).finite_if_possible(sum)
    return xor(H, index_domain(fixed).__contains__)


def signed(H: HypothesisClass) -> Any:
    """The sign closure: each hypothesis and its opposite.

    Parameters
    ----------
    H
        A hypothesis class.

    Examples
    --------
    >>> from learnable.classes import Thresholds
    >>> signed(Thresholds()).vc_dimension
    2
    """
    opposite = Flipped(H, Hypothesis("1", lambda x: 1)).finite_if_possible(sum)
    closure = Pooled("signed", [H, opposite])
    closure.name = f"signed({H})"
    return closure.finite_if_possible(sum)


class Mapped(Derived):
    """A class applied to features of the points."""

    def __init__(self, features: Callable[[Any], Any], H: HypothesisClass, dim: int) -> None:
        super().__init__("from_features", [H])
        self.features, self.inner, self.dim, self.vc_ceiling = features, H, dim, H.vc_at_most

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        h = self.inner.witness(map(self.features, points), labels)
        name = tr("{h} of the features", h=h)
        return h and replace(h, name=name, rule=lambda x: h(self.features(x)), read=frozen)

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return self.inner.dichotomies(map(self.features, points))


def from_features(
    features: Callable[[Any], Any], then: HypothesisClass | None = None, dim: int = 1
) -> HypothesisClass:
    """A class that is applied to features of the points.

    Parameters
    ----------
    features
        A function from a point to its features.
    then
        The class to apply to them; by default the affine half-spaces.
    dim
        The number of coordinates of a point.

    Examples
    --------
    >>> from_features(lambda x: (x, x * x)).vc_dimension
    3
    """
    dim = whole("dim", dim, least=1)
    if then is None:
        try:
            image = coordinates(features(1 if dim == 1 else tuple(range(1, dim + 1))))
        except (TypeError, IndexError) as error:
            raise ValueError(
                f"features must be a function of a point with dim = {dim} coordinates"
            ) from error
        then = HalfSpaces(len(image))
    return Mapped(features, then, dim)
