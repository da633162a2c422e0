"""Classes on Boolean or many-valued attributes, which are x1, x2, … in names and count from 0 in code."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, product
from operator import xor
from typing import Any

import numpy as np

from learnable.arguments import brief, whole
from learnable.classes.base import Hypothesis, HypothesisClass, negatives, positives
from learnable.classes.finite import MOST_HYPOTHESES, FiniteClass
from learnable.classes.points import call, coordinates, pack
from learnable.classes.results import Row, TooLarge
from learnable.language import tr, tr_as
from learnable.terms.markup import joined

Literals = tuple[tuple[int, Any], ...]  # pairs of an attribute and the value that it must have
Rules = tuple[tuple[Literals, int], ...]
Example = tuple[Any, int]

MOST_POINTS = 2**16
MOST_TESTS = 200_000
FEW_HYPOTHESES = 20_000


def cube(n: int) -> list[Row]:
    r"""The points of $\{0,1\}^n$ in counting order.

    Parameters
    ----------
    n
        The number of bits, at most 20.

    Examples
    --------
    >>> cube(2)
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    return list(product((0, 1), repeat=whole("n", n, most=20)))


def _satisfies(x: Any, literals: Literals) -> Any:
    met = True
    for i, value in literals:
        met = met & (x[i] == value)  # not `and`, since x may hold arrays
    return met


class OnAttributes(FiniteClass):
    """A class on tuples of attribute values. Its rules also take arrays, to fill tables fast."""

    most_cells = 64_000_000

    def __init__(self, name: str, values: Sequence[tuple[Any, ...]]) -> None:
        self.name, self.values, self.n = name, values, len(values)

    def read(self, x: Any) -> tuple[Any, ...]:
        point = coordinates(x)
        if len(point) != self.n:
            raise ValueError(
                tr("a point of {H} has {n} attributes, and {x!r} does not", H=self, n=self.n, x=x)
            )
        try:
            return tuple(map(lambda value, allowed: allowed[allowed.index(value)], point, self.values))
        except ValueError:
            i = next(i for i in range(self.n) if point[i] not in self.values[i])
            message = tr("{name} must be one of {values}, not {x!r}")
            raise ValueError(message.format(name=f"x{i + 1}", values=self.values[i], x=point[i])) from None

    @cached_property
    def domain(self) -> tuple[Any, ...]:
        if (count := math.prod(map(len, self.values))) > MOST_POINTS:
            raise TooLarge(f"{self} has {brief(count)} points; up to {MOST_POINTS:,} can be listed")
        return tuple(product(*self.values))

    def _evaluate(self, hypotheses: Sequence[Hypothesis], points: Sequence[Any]) -> np.ndarray:
        is_numeric = all(isinstance(value, int) for allowed in self.values for value in allowed)
        attributes = np.array(points, dtype=int if is_numeric else object).T.copy()
        labels = np.empty((len(hypotheses), len(points)), dtype=np.int8)
        for row, h in zip(labels, hypotheses, strict=True):
            row[:] = h.rule(attributes)
        return labels

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        # Fit the labellings one by one when they are fewer than the hypotheses.
        count = self.size
        if count <= FEW_HYPOTHESES or count <= min(MOST_HYPOTHESES, 2 ** (len(points) + 3)):
            return super().labellings(points)
        return HypothesisClass.labellings(self, points)

    def _write(self, literals: Literals) -> str:
        words = (
            f"{'' if value else '¬'}x{i + 1}" if self.values[i] == (0, 1) else f"x{i + 1} = {value}"
            for i, value in literals
        )
        return " ∧ ".join(words) or tr_as("a constant formula", "true")


def _bits(n: Any, least: int = 1) -> list[tuple[int, ...]]:
    return [(0, 1)] * whole("n", n, least=least, most=10**6)


class Conjunctions(OnAttributes):
    """Conjunctions of literals. A witness is the most specific consistent conjunction.

    Parameters
    ----------
    n
        The number of Boolean variables.
    empty
        Whether to add the conjunction that is always false.
    monotone
        Whether to forbid negation.
    values
        In place of `n`, for many-valued attributes: the values of each, or their number.

    Examples
    --------
    >>> Conjunctions(4).size, Conjunctions(3).witness([(1, 0, 0), (1, 0, 1)], [1, 1])
    (81, x1 ∧ ¬x2)
    >>> sports = Conjunctions(values=[3, 2, 2, 2, 2, 2], empty=True)
    >>> sports.descriptions, sports.size
    (5120, 973)
    """

    def __init__(
        self, n: int | None = None, empty: bool = False, monotone: bool = False, values: Any = None
    ) -> None:
        if (n is None) == (values is None) or (monotone and n is None):
            raise ValueError("give either n or values; monotone conjunctions need n")
        allowed = _bits(n) if values is None else [_attribute(entry) for entry in values]
        whole("the number of attributes", len(allowed), least=1)
        super().__init__(
            call("Conjunctions", n or f"values={values}", empty=empty, monotone=monotone), allowed
        )
        self.empty, self.monotone = empty, monotone
        self.choices = [(1,)] * self.n if monotone else allowed
        self.known_size = math.prod(len(choice) + 1 for choice in self.choices) + empty
        self.descriptions = self.known_size
        if empty and not monotone:  # each attribute may also be asked for the impossible
            self.descriptions = math.prod(len(choice) + 2 for choice in self.choices)
        self.known_vc = 2 if self.n == 1 and self.known_size >= 4 else self.n

    def conjunction(self, literals: Literals | None) -> Hypothesis:
        """One member of the class.

        Parameters
        ----------
        literals
            Pairs of an attribute and its value. None gives the conjunction that is always false.

        Examples
        --------
        >>> Conjunctions(3).conjunction(((0, 1), (2, 0)))
        x1 ∧ ¬x3
        """
        if literals is None:
            return self.hypothesis(tr_as("a constant formula", "false"), lambda x: False, literals=None)
        return self.hypothesis(self._write(literals), lambda x: _satisfies(x, literals), literals=literals)

    def members(self) -> Iterator[Hypothesis]:
        slots = [[(), *(((i, value),) for value in choice)] for i, choice in enumerate(self.choices)]
        yield from (self.conjunction(sum(chosen, ())) for chosen in product(*slots))
        if self.empty:
            yield self.conjunction(None)

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        inside, outside = positives(points, labels), set(negatives(points, labels))
        if not inside and self.empty:
            return self.conjunction(None)
        # With no positive point, accept just one point that is not a negative.
        seed = inside[0] if inside else next((x for x in product(*self.choices) if x not in outside), None)
        if seed is None:
            return None
        literals = tuple(
            (i, value)
            for i, value in enumerate(seed)
            if value in self.choices[i] and all(x[i] == value for x in inside)
        )
        return None if any(_satisfies(x, literals) for x in outside) else self.conjunction(literals)


def _attribute(entry: Any) -> tuple[Any, ...]:
    if isinstance(entry, str):
        raise ValueError(f"an attribute is a list of values or their number, not {entry!r}")
    values = tuple(dict.fromkeys(entry if isinstance(entry, Iterable) else range(whole("values", entry))))
    whole("the number of values of an attribute", len(values), least=2)
    return values


class Parities(OnAttributes):
    """The sums modulo 2 of a subset of n bits.

    Parameters
    ----------
    n
        The number of bits.

    Examples
    --------
    >>> Parities(3).witness([(1, 0, 0), (0, 1, 0), (1, 0, 1)], [1, 0, 0])
    x1 ⊕ x3
    """

    def __init__(self, n: int) -> None:
        super().__init__(f"Parities({n})", _bits(n))
        self.known_vc = self.n
        self.known_size = self.descriptions = 2**self.n

    def _parity(self, chosen: Iterable[int]) -> Hypothesis:
        variables = tuple(i for i, bit in enumerate(chosen) if bit)
        name = " ⊕ ".join(f"x{i + 1}" for i in variables) or tr_as("a constant formula", "false")
        return self.hypothesis(name, lambda x: reduce(xor, (x[i] for i in variables), 0), variables=variables)

    def members(self) -> Iterator[Hypothesis]:
        return map(self._parity, product(*self.values))

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        # Gaussian elimination modulo 2. Bit 0 of an equation is its label.
        equations: list[int] = []
        for x, label in zip(points, labels, strict=True):
            equation = label + sum(bit << i for i, bit in enumerate(x, start=1))
            for earlier in equations:
                equation = min(equation, equation ^ earlier)
            if equation == 1:
                return None
            if equation:
                equations.append(equation)
        solution = 1
        for equation in sorted(equations):
            solution |= ((equation & solution).bit_count() % 2) << (equation.bit_length() - 1)
        return self._parity(solution >> i & 1 for i in range(1, self.n + 1))


class DepthTwoTrees(OnAttributes):
    """Decision trees of depth two, with one variable at the root and another at both children.

    Parameters
    ----------
    n
        The number of Boolean variables.
    mixed
        Whether the two children may test different variables.

    Examples
    --------
    >>> DepthTwoTrees(10).descriptions, DepthTwoTrees(10).size
    (720, 472)
    """

    def __init__(self, n: int, mixed: bool = False) -> None:
        super().__init__(call("DepthTwoTrees", n, mixed=mixed), _bits(n, least=2))
        self.mixed, n = mixed, self.n
        self.descriptions = 16 * (n * (n - 1) ** 2 if mixed else math.comb(n, 2))
        # The functions that depend on exactly 0, 1, 2 and 3 variables.
        self.known_size = 2 + 2 * n + 10 * math.comb(n, 2) + mixed * 24 * math.comb(n, 3)

    def _tree(self, root: int, left: int, right: int, leaves: Row) -> Hypothesis:
        def branch(i: int, low: Any, high: Any) -> str:
            split = tr("if {test} then {yes} else {no}", test=f"x{i + 1}", yes=high, no=low)
            return f"{low}" if low == high else f"({split})"

        name = branch(root, branch(left, *leaves[:2]), branch(right, *leaves[2:]))
        return self.hypothesis(
            name.removeprefix("(").removesuffix(")"),
            lambda x: np.take(leaves, (1 - x[root]) * x[left] + x[root] * (2 + x[right])),
            root=root,
            children=(left, right),
            leaves=leaves,
        )

    def members(self) -> Iterator[Hypothesis]:
        shapes = [(root, child, child) for root, child in combinations(range(self.n), 2)]
        if self.mixed:
            shapes = [(a, b, c) for a, b, c in product(range(self.n), repeat=3) if a not in (b, c)]
        return (self._tree(*shape, leaves) for shape in shapes for leaves in cube(4))


class DecisionLists(OnAttributes):
    """Lists of `rules` "if test then label", each test a conjunction of at most k literals.

    A witness is Rivest's greedy list.

    Parameters
    ----------
    n
        The number of Boolean variables.
    k
        The most literals in a test.

    Examples
    --------
    >>> DecisionLists(3).size, DecisionLists(2).witness(cube(2), [0, 0, 1, 0])
    (96, if ¬x1 then 0, else if x2 then 0, else 1)
    """

    def __init__(self, n: int, k: int = 1) -> None:
        super().__init__(f"DecisionLists({n}, {k})", _bits(n))
        self.k = min(whole("k", k), self.n)
        self.test_count = sum(math.comb(self.n, size) * 2**size for size in range(self.k + 1))
        self._is_listable = self.n <= (5 if self.k <= 1 else 4)
        # A linear threshold of the tests expresses any list.
        self.vc_ceiling = sum(math.comb(self.n, size) for size in range(self.k + 1))

    def _require_few_tests(self) -> None:
        if self.test_count > MOST_TESTS:
            raise TooLarge(f"{self} has {brief(self.test_count)} tests; up to {MOST_TESTS:,} are feasible")

    @cached_property
    def descriptions(self) -> int:  # type: ignore[override]
        """The usual ceiling 3^t·t! on the number of lists, for t satisfiable tests."""
        self._require_few_tests()
        return 3**self.test_count * math.factorial(self.test_count)

    @cached_property
    def tests(self) -> list[Literals]:
        """The satisfiable conjunctions of at most k literals, shortest first."""
        self._require_few_tests()
        subsets = (subset for size in range(self.k + 1) for subset in combinations(range(self.n), size))
        return [test for subset in subsets for test in product(*(((i, 1), (i, 0)) for i in subset))]

    def decision_list(self, rules: Rules) -> Hypothesis:
        """One member of the class.

        Parameters
        ----------
        rules
            Pairs (literals, label). The last has no literals, and is the default.

        Examples
        --------
        >>> DecisionLists(2).decision_list(((((0, 1),), 0), ((), 1)))
        if x1 then 0, else 1
        """

        def decide(x: Any) -> Any:
            label: Any = 0
            for test, output in reversed(rules):
                label = label + (output - label) * _satisfies(x, test)
            return label

        entry = tr("if {test} then {label}")
        steps = (entry.format(test=self._write(test), label=y) if test else f"{y}" for test, y in rules)
        return self.hypothesis(joined(tr("{first}, else {second}"), steps), decide, rules=rules)

    @cached_property
    def _members(self) -> tuple[Hypothesis, ...]:
        """Put one rule after another in front of the two constants, until no new function appears."""
        if not self._is_listable:
            raise TooLarge(f"listing {self} is not feasible: the limit is n = 4, or n = 5 when k = 1")
        fires = {test: pack(_satisfies(x, test) for x in self.domain) for test in self.tests}
        lists: dict[int, Rules] = {0: (((), 0),), fires[()]: (((), 1),)}
        queue = list(lists)
        for old in queue:
            for test, mask in fires.items():
                for output, new in enumerate((old & ~mask, old | mask)):
                    if new not in lists:
                        lists[new] = ((test, output), *lists[old])
                        queue.append(new)
        return tuple(map(self.decision_list, lists.values()))

    def members(self) -> Iterable[Hypothesis]:
        return self._members

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        if self._is_listable and len(points) > 8:
            return FiniteClass.labellings(self, points)
        return HypothesisClass.labellings(self, points)

    def greedy_rules(self, examples: list[Example]) -> Iterator[tuple[Literals, int, list[Example]]]:
        """Rivest's method: yield a test, the one label of the examples that meet it, and those examples.

        Each test settles as many of the remaining examples as any can. The last one is empty,
        unless the method is stuck, which shows that no list is consistent.

        Parameters
        ----------
        examples
            Pairs (x, label).

        Examples
        --------
        >>> [label for _, label, _ in DecisionLists(1).greedy_rules([((0,), 0), ((1,), 1)])]
        [1, 0]
        """
        while examples:
            met = ((test, [(x, y) for x, y in examples if _satisfies(x, test)]) for test in self.tests)
            pure = [(test, covered) for test, covered in met if len({y for _, y in covered}) == 1]
            if not pure:
                return
            test, covered = max(pure, key=lambda choice: len(choice[1]))
            yield test, covered[0][1], covered
            examples = [(x, y) for x, y in examples if not _satisfies(x, test)]

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        if not points:
            return self.decision_list((((), 0),))
        steps = self.greedy_rules(list(zip(points, labels, strict=True)))
        rules = tuple((test, label) for test, label, _ in steps)
        return self.decision_list(rules) if rules and not rules[-1][0] else None
