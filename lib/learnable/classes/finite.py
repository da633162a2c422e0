"""Finite classes, and classes of your own from a table, a family of sets or a grid of parameters."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from learnable.arguments import brief, whole
from learnable.classes.base import USE_SAUER, Hypothesis, HypothesisClass
from learnable.classes.points import frozen, show
from learnable.classes.results import Count, Row, Status, TooLarge, require_feasible
from learnable.classes.tables import ColumnSearch
from learnable.growth import read_table, sauer
from learnable.language import tr

MOST_HYPOTHESES = 200_000
MOST_CALLS = 5_000_000  # of hypotheses on single points
MOST_SPLITS = 20_000_000  # in the search for a growth value
EFFORT = 15_000_000  # in the search for a shattered set: some seconds


class FiniteClass(HypothesisClass):
    """Finitely many hypotheses on a finite `domain`. A new class defines `members` and `descriptions`.

    `descriptions` counts the ways to write a hypothesis, and `size` the distinct functions.
    Iterating over the class gives its `hypotheses`.
    """

    descriptions: int
    known_size: int | None = None
    most_cells = MOST_CALLS

    def members(self) -> Iterable[Hypothesis]:
        """Yield every hypothesis at least once.

        >>> from learnable.classes import Parities
        >>> list(Parities(2).members())
        [false, x2, x1, x1 ⊕ x2]
        """
        raise NotImplementedError(f"{type(self).__name__} must define members()")

    @cached_property
    def domain(self) -> tuple[Any, ...]:
        """The points on which the hypotheses are defined."""
        raise ValueError(f"{self} has no domain: give it domain=, or use restrict(H, points)")

    def _evaluate(self, hypotheses: Sequence[Hypothesis], points: Sequence[Any]) -> np.ndarray:
        return np.array([[h(x) for x in points] for h in hypotheses], dtype=np.int8)

    @cached_property
    def _members(self) -> tuple[Hypothesis, ...]:
        if (count := self.known_size or self.descriptions) > MOST_HYPOTHESES:
            raise TooLarge(f"{self} has {brief(count)} hypotheses; up to {MOST_HYPOTHESES:,} can be listed")
        return tuple(self.members())

    def _labels_on(self, points: Sequence[Any]) -> np.ndarray:
        """One row for each member."""
        count = len(self._members)
        require_feasible(f"tabulating {self}", len(points), lambda n: n * count, self.most_cells)
        return self._evaluate(self._members, points)

    @cached_property
    def _distinct(self) -> tuple[list[int], np.ndarray]:
        labels = self._labels_on(self.domain)
        first: dict[bytes, int] = {}
        for i, row in enumerate(labels):
            first.setdefault(row.tobytes(), i)
        table = labels[list(first.values())]
        table.flags.writeable = False
        return list(first.values()), table

    @property
    def table(self) -> np.ndarray:
        """The labels as a NumPy array: one row for each of `hypotheses`, one column for each point."""
        return self._distinct[1]

    @cached_property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        """One hypothesis for each distinct function."""
        if len(self._members) == self.known_size:
            return self._members
        return tuple(self._members[i] for i in self._distinct[0])

    @property
    def size(self) -> Count:
        """|H|: the number of distinct functions."""
        if self.known_size is not None:
            return Count(self.known_size)
        return Count(len(self.table), self.status, "the distinct rows of the table")

    def __iter__(self) -> Iterator[Hypothesis]:
        return iter(self.hypotheses)

    def __len__(self) -> int:
        if self.size > sys.maxsize:
            raise OverflowError(f"{self} has {brief(self.size)} hypotheses, too many for len(); use .size")
        return self.size

    def __bool__(self) -> bool:
        return True

    def where(self, keep: Callable[[Hypothesis], bool]) -> "FiniteClass":
        """The class of those hypotheses that pass a test.

        Parameters
        ----------
        keep
            A function that says whether to keep a hypothesis.

        Examples
        --------
        >>> H = from_table(["000", "011", "101", "110"])
        >>> H.where(lambda h: h(0) == 1).hypotheses
        (h3, h4)
        """
        kept = [h for h in self.hypotheses if keep(h)]
        return Listed(tr("part of {H}", H=self), kept, self.domain, self.status)

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return map(tuple, {row.tobytes() for row in self._labels_on(points)})

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        examples = list(zip(points, labels, strict=True))
        return next((h for h in self._members if all(h(x) == label for x, label in examples)), None)

    def largest_shattered(self, effort: float = EFFORT) -> tuple[list[Any], Status]:
        """A largest shattered set, and its status: "lower bound" if the search needed more `effort`.

        Parameters
        ----------
        effort
            A limit on the work. The default allows some seconds, and `math.inf` searches to the end.

        Examples
        --------
        >>> H = from_table(["000", "011", "101", "110"])
        >>> H.largest_shattered()
        ([0, 1], 'exhaustive')
        """
        columns: list[int] = []
        search, status = ColumnSearch(self.table, effort), self.status
        try:
            for found in search.shattered_sets():
                columns = found
                if len(columns) == self.vc_at_most:
                    break
        except TooLarge:
            status = "lower bound"
        return [self.domain[i] for i in columns], status

    def _search_vc(self) -> Count:
        points, status = self.largest_shattered()
        return Count(len(points), status, f"{points} is shattered, and no larger such set was found")

    def _growth(self, n: int) -> Count:
        if n >= len(self.domain):
            return self.size
        search, size = ColumnSearch(self.table), len(self.table)
        width = len(search.places)
        if n >= width:
            return Count(size, self.status, "that many points tell all the hypotheses apart")
        d = self.vc_dimension
        if n <= d:
            return Count(2**n, "exhaustive", f"some set of {n} points is shattered")

        def cost(m: int) -> int:
            return 0 if m <= d else math.comb(width + 1, m) * min(2**m, size)

        require_feasible(f"the growth function of {self}", n, cost, MOST_SPLITS, USE_SAUER)
        ceiling = size if d.status == "lower bound" else min(size, sauer(d)(n))
        return Count(search.most_patterns(n, ceiling), self.status, f"the best of all sets of {n} points")


class Listed(FiniteClass):
    """A class given as a list of hypotheses. With no domain, it takes any point that they take."""

    def __init__(
        self, name: str, hypotheses: list[Hypothesis], domain: Any, status: Status = "exhaustive"
    ) -> None:
        if not hypotheses:
            raise ValueError("a class needs at least one hypothesis")
        self.name, self.status = name, status
        self.descriptions, self._members = len(hypotheses), tuple(hypotheses)
        self.places = None if domain is None else index_domain(domain)
        if self.places is not None:
            self.domain = tuple(self.places)

    def read(self, x: Any) -> Any:
        return frozen(x) if self.places is None else in_domain(self.places, x)


class Table(Listed):
    """A class whose labels are all written down, so that reading them takes no calls."""

    places: dict[Any, int]

    def __init__(self, labels: np.ndarray, domain: Any, names: Sequence[str]) -> None:
        self.labels = labels
        hypotheses = [
            self.hypothesis(name, partial(self._look_up, i), index=i) for i, name in enumerate(names)
        ]
        super().__init__(
            tr("a table of {m} rows on {n} points", m=len(labels), n=len(domain)), hypotheses, domain
        )

    def _look_up(self, row: int, x: Any) -> int:
        return self.labels[row, self.places[x]]

    def _labels_on(self, points: Sequence[Any]) -> np.ndarray:
        return self.labels[:, [self.places[x] for x in points]]


def index_domain(domain: Iterable[Any]) -> dict[Any, int]:
    return {x: i for i, x in enumerate(dict.fromkeys(map(frozen, domain)))}


def in_domain(places: Mapping[Any, int], x: Any) -> Any:
    if (x := frozen(x)) not in places:
        raise ValueError(f"{x!r} is not one of the {len(places)} points of this class; see its .domain")
    return x


def from_table(rows: Any, domain: Any = None, names: Sequence[str] | None = None) -> FiniteClass:
    """A finite class, from a table of its labels.

    Parameters
    ----------
    rows
        One row of 0s and 1s for each hypothesis, with one column for each point.
    domain
        The points; by default 0, 1, and so on.
    names
        The names of the hypotheses; by default h1, h2, and so on.

    Examples
    --------
    >>> H = from_table(["000", "011", "101", "110", "110"])
    >>> H.descriptions, H.size, H.vc_dimension, H.witness([0, 1], [1, 0])
    (5, 4, 2, h3)
    """
    is_clean = isinstance(rows, np.ndarray) and rows.ndim == 2 and np.isin(rows, (0, 1)).all()
    labels = np.array(rows if is_clean else read_table(rows), dtype=np.int8)
    if len(labels) == 0:
        raise ValueError("the table has no rows")
    height, width = labels.shape
    points = list(range(width) if domain is None else domain)
    if not len(points) == len(index_domain(points)) == width:
        raise ValueError(f"domain must list {width} distinct points, one for each column")
    if names is not None and len(names) != height:
        raise ValueError(f"there are {height} rows but {len(names)} names")
    return Table(labels, points, [f"h{i + 1}" for i in range(height)] if names is None else names)


def from_sets(sets: Iterable[Iterable[Any]], domain: Any = None) -> FiniteClass:
    """The indicators of a family of sets.

    Parameters
    ----------
    sets
        The sets, one for each hypothesis.
    domain
        The points; by default the union of the sets.

    Examples
    --------
    >>> from_sets([{1}, {2}, {1, 2}, set()]).shatters([1, 2])
    True
    """
    family = [index_domain(members) for members in sets]
    points = index_domain((x for members in family for x in members) if domain is None else domain)
    names = ["{" + ", ".join(show(in_domain(points, x)) for x in members) + "}" for members in family]
    return from_table([[x in members for x in points] for members in family], points, names)


def from_predicate(
    predicate: Callable[..., Any],
    grid: Mapping[str, Iterable[Any]],
    domain: Any = None,
    complete: bool = False,
) -> FiniteClass:
    """The hypotheses x ↦ predicate(x, **parameters), for every choice of parameters from the grid.

    A grid usually samples a larger class, so its counts are lower bounds, and a labelling that it
    misses may still be possible. Say `complete=True` if the grid is the whole class.

    Parameters
    ----------
    predicate
        A function of a point and of the parameters, by name.
    grid
        The values to try for each parameter.
    domain
        The points, where there are finitely many.
    complete
        Whether the grid is the whole class.

    Examples
    --------
    >>> H = from_predicate(lambda x, a: a <= x <= a + 2, {"a": range(-3, 9)}, domain=range(6))
    >>> H.vc_dimension, H.vc_dimension.status, H.witness([0, 3], [0, 1])
    (2, 'lower bound', h(a=1))
    """
    if not callable(predicate) or not isinstance(grid, Mapping):
        raise ValueError(
            "give a function and a grid, as in from_predicate(lambda x, a: x > a, {'a': [0, 1]})"
        )
    axes = [[frozen(value) for value in values] for values in grid.values()]
    whole("the number of grid points", math.prod(map(len, axes)), least=1, most=MOST_HYPOTHESES)
    hypotheses = []
    for values in product(*axes):
        parameters = dict(zip(grid, values, strict=True))
        text = ", ".join(f"{name}={show(value)}" for name, value in parameters.items())
        hypotheses.append(Hypothesis(f"h({text})", partial(predicate, **parameters), parameters))
    name = tr("a predicate with {n} settings", n=len(hypotheses))
    return Listed(name, hypotheses, domain, "exhaustive" if complete else "lower bound")
