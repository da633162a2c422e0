"""What every hypothesis class can do, given only a way to fit labelled points."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, product
from typing import Any

from learnable.arguments import whole
from learnable.classes.points import frozen, vector
from learnable.classes.results import Count, Dichotomies, Row, Status, TooLarge, require_feasible
from learnable.growth import read_table, sauer
from learnable.language import tr

MOST_LABELS = 20_000_000  # in one set of dichotomies
MOST_FITTED_LABELS = 250_000  # when each dichotomy has to be fitted separately
LARGEST_SAMPLED_SET = 12
FEW_POINTS, SMALL_DIMENSION = 20, 10
USE_SAUER = "; growth.sauer(d) bounds it for every n"


@dataclass(frozen=True, repr=False)
class Hypothesis:
    """A named function from points to 0 and 1. Its `parameters` are attributes too, as in `h.threshold`."""

    name: str
    rule: Callable[[Any], Any] = field(compare=False)
    parameters: dict[str, Any] = field(default_factory=dict, hash=False)
    read: Callable[[Any], Any] = field(default=frozen, compare=False)

    def __call__(self, x: Any) -> int:
        label = self.rule(self.read(x))
        if label not in (0, 1):
            raise ValueError(f"a hypothesis must return 0, 1, False or True, and {self} returned {label!r}")
        return int(label)

    def __getattr__(self, name: str) -> Any:
        if name not in self.__dict__.get("parameters", ()):
            raise AttributeError(f"this hypothesis has no parameter {name!r}; see its .parameters")
        return self.parameters[name]

    def __repr__(self) -> str:
        return self.name


def positives(points: list[Any], labels: Row) -> list[Any]:
    return list(compress(points, labels))


def negatives(points: list[Any], labels: Row) -> list[Any]:
    return [x for x, label in zip(points, labels, strict=True) if not label]


class HypothesisClass:
    """A set of hypotheses. Every class has the methods listed here.

    Points are numbers or tuples, and a float means the decimal that it prints as.

    A class of your own defines `fit`, and sets `known_vc` if a theorem gives it.
    `fit` and `labellings` receive distinct points, already passed through `read`.
    """

    name = "a hypothesis class"
    dim: int | None = None  # of the points, where they are vectors
    known_vc: Any = None
    vc_ceiling: float = math.inf  # a proved upper bound, where the value itself is not known
    status: Status = "exhaustive"  # of the dichotomies it lists
    closed_under_intersection = False

    def __repr__(self) -> str:
        return self.name

    def __iter__(self) -> Iterator[Hypothesis]:
        raise TypeError(f"{self} is not a finite class; restrict(H, points) makes one of it")

    def read(self, x: Any) -> Any:
        """Check a point and return it in the form that the rules take.

        Parameters
        ----------
        x
            A number, or a list, tuple or array of numbers.

        Examples
        --------
        >>> HypothesisClass().read([1, 2])
        (1, 2)
        """
        return frozen(x) if self.dim is None else vector(x, self.dim)

    def hypothesis(self, name: str, rule: Callable[[Any], Any], /, **parameters: Any) -> Hypothesis:
        """Make a member of this class.

        Parameters
        ----------
        name
            How it is printed.
        rule
            A function from points to truth values.
        parameters
            They become attributes of the hypothesis.

        Examples
        --------
        >>> h = HypothesisClass().hypothesis("x > 2", lambda x: x > 2, cut=2)
        >>> h(3), h.cut
        (1, 2)
        """
        return Hypothesis(name, rule, parameters, self.read)

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        """Return a hypothesis that gives the points these labels, or None if there is none.

        Parameters
        ----------
        points
            Distinct points that have passed through `read`.
        labels
            A 0 or 1 for each point.

        Examples
        --------
        >>> from learnable.classes import Intervals
        >>> Intervals().fit([1, 2, 3], (0, 1, 0))
        1[x ∈ [3/2, 5/2]]
        """
        raise NotImplementedError(f"{type(self).__name__} must define fit(points, labels)")

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        """List the dichotomies a point at a time. A class overrides this when it knows a faster way.

        Parameters
        ----------
        points
            Distinct points that have passed through `read`.

        Examples
        --------
        >>> from learnable.classes import Thresholds
        >>> sorted(Thresholds().labellings([1, 2]))
        [(0, 0), (0, 1), (1, 1)]
        """
        self._require_listable(len(points), MOST_FITTED_LABELS)
        found: dict[Row, Any] = {(): self.fit([], ())}
        for count, x in enumerate(points, start=1):
            kept = {(*row, h(x)): h for row, h in found.items()}
            others = [(*row[:-1], 1 - row[-1]) for row in kept]
            found = kept | {row: h for row in others if (h := self.fit(points[:count], row))}
        return found

    def dichotomies(self, points: Iterable[Any]) -> Dichotomies:
        """Every labelling of the points that some hypothesis gives.

        Parameters
        ----------
        points
            A list of numbers, or of tuples.

        Examples
        --------
        >>> from learnable.classes import Thresholds
        >>> Thresholds().dichotomies([1, 2])
        {(0, 0), (0, 1), (1, 1)}
        """
        given = self._read_all(points)
        place = {x: i for i, x in enumerate(dict.fromkeys(given))}
        rows = self.labellings(list(place)) if given else [()]
        if len(place) < len(given):
            places = [place[x] for x in given]
            rows = (tuple(row[i] for i in places) for row in rows)
        return Dichotomies(rows, self.status)

    def witness(self, points: Iterable[Any], labels: Iterable[Any]) -> Hypothesis | None:
        """A hypothesis that gives the points these labels, or None.

        Parameters
        ----------
        points
            A list of numbers, or of tuples.
        labels
            A 0 or 1 for each point.

        Examples
        --------
        >>> from learnable.classes import Intervals
        >>> Intervals().witness([1, 2, 3], [1, 1, 0])
        1[x ∈ [0, 5/2]]
        """
        given = self._read_all(points)
        if not isinstance(labels, Iterable):
            raise ValueError(tr("labels must be a list of 0s and 1s, not {x!r}", x=labels))
        [row] = read_table([tuple(labels)])
        if len(row) != len(given):
            raise ValueError(tr("there are {n} points but {m} labels", n=len(given), m=len(row)))
        wanted = dict(zip(given, row, strict=True))
        if any(wanted[x] != label for x, label in zip(given, row, strict=True)):
            return None
        return self.fit(list(wanted), tuple(wanted.values()))

    def missing(self, points: Iterable[Any]) -> Row | None:
        """The first labelling that no hypothesis gives, or None if the points are shattered.

        Parameters
        ----------
        points
            A list of numbers, or of tuples.

        Examples
        --------
        >>> from learnable.classes import Thresholds
        >>> Thresholds().missing([1, 2])
        (1, 0)
        """
        given = self._read_all(points)
        rows = product((0, 1), repeat=len(given))
        if len(given) > FEW_POINTS and self.vc_at_most <= SMALL_DIMENSION:
            # The last d + 1 points are not shattered, so this ends within 2^(d + 1) rows.
            return next(row for row in rows if self.witness(given, row) is None)
        found = self.dichotomies(given)
        return next((row for row in rows if row not in found), None)

    def shatters(self, points: Iterable[Any]) -> bool:
        """Does every labelling of the points occur?

        Parameters
        ----------
        points
            A list of numbers, or of tuples.

        Examples
        --------
        >>> from learnable.classes import Intervals
        >>> Intervals().shatters([1, 2]), Intervals().shatters([1, 2, 3])
        (True, False)
        """
        given = self._read_all(points)
        if len(given) > min(self.vc_at_most, len(set(given))):
            return False
        if self.closed_under_intersection:  # leaving out each point in turn gives all the other labellings
            return all(self.fit(given, tuple(int(x != left) for x in given)) for left in [None, *given])
        return self.missing(given) is None

    def growth(self, n: int) -> Count:
        """The growth function $m_H(n)$: the most dichotomies on any $n$ points.

        Parameters
        ----------
        n
            The number of points.

        Examples
        --------
        >>> from learnable.classes import Intervals
        >>> [Intervals().growth(n) for n in range(1, 6)]
        [2, 4, 7, 11, 16]
        """
        n = whole("n", n)
        if n <= (self.known_vc or 0):
            return Count(sauer(n)(n), "theorem", f"some set of {n} points is shattered")
        return self._growth(n)

    @cached_property
    def vc_dimension(self) -> Any:
        """The size of the largest shattered set: a Count, or equal to `math.inf`."""
        if self.known_vc is None:
            return self._search_vc()
        return Count(self.known_vc) if isinstance(self.known_vc, int) else self.known_vc

    @property
    def vc_at_most(self) -> float:
        """The best upper bound on the VC dimension that is known without a search."""
        return self.vc_ceiling if self.known_vc is None else self.known_vc

    def _read_all(self, points: Iterable[Any]) -> list[Any]:
        if not isinstance(points, Iterable):
            raise ValueError(f"points must be a list of points, not {points!r}")
        return [self.read(x) for x in points]

    def _most_dichotomies(self, n: int) -> int:
        return sauer(int(min(n, self.vc_at_most)))(n)

    def _require_listable(self, n: int, limit: int = MOST_LABELS) -> None:
        task, advice = f"listing the dichotomies of {self}", "; witness() tests one labelling"
        require_feasible(task, n, lambda m: m * self._most_dichotomies(m), limit, advice)

    def _samples(self, n: int) -> Iterator[list[Any]]:
        """Sets of n points worth trying when no theorem says which is best."""
        if self.dim is None:
            raise ValueError(f"{self} has no points to search: give it dim=, or use restrict(H, points)")
        if self.dim == 2:
            angles = [2 * math.pi * i / n for i in range(n)]
            yield [(round(1e6 * math.cos(angle)), round(1e6 * math.sin(angle))) for angle in angles]
        rng = random.Random(n)
        for reach in (n, 3 * n, 10 * n) * 5:
            axes = [rng.sample(range(-reach, reach + 1), n) for _ in range(self.dim)]
            yield list(zip(*axes, strict=True)) if self.dim > 1 else axes[0]

    def _growth(self, n: int) -> Count:
        task = f"searching for the growth function of {self}"
        require_feasible(task, n, lambda m: m, LARGEST_SAMPLED_SET, USE_SAUER)
        best = 0
        for points in self._samples(n):
            best = max(best, len(self.dichotomies(points)))
            if best == self._most_dichotomies(n):
                return Count(best, "theorem", f"{points} attains Sauer's ceiling")
        return Count(best, "lower bound", "the best of the sets of points that were tried")

    def _search_vc(self) -> Count:
        d = 0
        try:
            while d < self.vc_ceiling and self.growth(d + 1) == 2 ** (d + 1):
                d += 1
        except TooLarge:
            return Count(d, "lower bound", "a set of this size is shattered; larger ones were not tried")
        if d == self.vc_ceiling:
            return Count(d, "theorem", "a shattered set attains the proved ceiling")
        return Count(d, "lower bound", "none of the larger sets that were tried is shattered")
