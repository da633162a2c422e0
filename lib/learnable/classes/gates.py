"""Classes whose hypotheses feed one hypothesis from each of several classes into a gate."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations_with_replacement, product
from typing import Any

from learnable.arguments import whole
from learnable.classes.base import Hypothesis, HypothesisClass
from learnable.classes.boolean import cube
from learnable.classes.linear import HalfSpaces
from learnable.classes.operations import Derived, restrict
from learnable.classes.points import pack, unpack
from learnable.classes.results import Row, TooLarge

MOST_COMBINATIONS = 1_000_000
MOST_PARTS = 8


class Combined(Derived):
    """The hypotheses gate(h1(x), h2(x), …), with one gate from a list and one h from each part."""

    def __init__(self, operation: str, parts: Sequence[HypothesisClass], gates: Sequence[Hypothesis]) -> None:
        super().__init__(operation, parts)
        inputs = cube(whole("the number of classes", len(parts), most=MOST_PARTS))
        self.gates = [(gate, [i for i, bits in enumerate(inputs) if gate(bits)]) for gate in gates]
        self._last: tuple[list[Any], dict[int, Any]] | None = None

    def _choices(self, points: list[Any]) -> tuple[int, Iterable[tuple[int, ...]]]:
        """How many ways the parts can label the points, and the masks of each way."""
        masks = [sorted(map(pack, part.dichotomies(points))) for part in self.parts]
        return math.prod(map(len, masks)), product(*masks)

    def _recipes(self, points: list[Any]) -> dict[int, Any]:
        """For the mask of each dichotomy, a gate and the masks to feed it. The last answer is kept."""
        if self._last and self._last[0] == points:
            return self._last[1]
        count, choices = self._choices(points)
        if count * len(self.gates) > MOST_COMBINATIONS:
            raise TooLarge(
                f"{self} has {count * len(self.gates):,} combinations on these {len(points)} points;"
                f" up to {MOST_COMBINATIONS:,} are feasible, so use fewer points"
            )
        recipes: dict[int, Any] = {}
        everything = pack([1] * len(points))
        for masks in choices:
            cells = [everything]  # the points that send each input to the gate
            for mask in masks:
                cells = [part for cell in cells for part in (cell & ~mask, cell & mask)]
            for gate, accepted in self.gates:
                recipes.setdefault(sum(map(cells.__getitem__, accepted)), (gate, masks))
        self._last = points, recipes
        return recipes

    def labellings(self, points: list[Any]) -> Iterable[Row]:
        return (unpack(mask, len(points)) for mask in self._recipes(points))

    def fit(self, points: list[Any], labels: Row) -> Hypothesis | None:
        recipe = self._recipes(points).get(pack(labels))
        if recipe is None:
            return None
        gate, masks = recipe
        units: Any = tuple(
            part.witness(points, unpack(mask, len(points)))
            for part, mask in zip(self.parts, masks, strict=True)
        )
        name = f"{gate}({'; '.join(map(repr, units))})"
        return self.hypothesis(name, lambda x: gate([h(x) for h in units]), gate=gate, parts=units)


def pointwise(gate: Callable[[Row], Any], *classes: HypothesisClass) -> Any:
    """Feed one hypothesis from each class into a gate.

    The growth function is at most the product of theirs.

    Parameters
    ----------
    gate
        A function from a tuple of 0s and 1s to a truth value.
    classes
        Hypothesis classes that take the same points.

    Examples
    --------
    >>> from learnable.classes import Thresholds
    >>> pointwise(lambda bits: bits[0] != bits[1], Thresholds(), Thresholds()).growth(4)
    11
    """
    named = Hypothesis(getattr(gate, "__name__", "gate").replace("<lambda>", "gate"), gate)
    return Combined(f"pointwise {named}", classes, [named]).finite_if_possible(math.prod)


def pointwise_or(*classes: HypothesisClass) -> Any:
    """The hypotheses g(x) or h(x), one from each class. This joins sets, where `union` pools hypotheses.

    Parameters
    ----------
    classes
        Hypothesis classes that take the same points.

    Examples
    --------
    >>> from learnable.classes import Intervals
    >>> pointwise_or(Intervals(), Intervals()).shatters([1, 2, 3, 4])
    True
    """
    return pointwise(any, *classes)


def pointwise_and(*classes: HypothesisClass) -> Any:
    """The hypotheses g(x) and h(x), one from each class.

    Parameters
    ----------
    classes
        Hypothesis classes that take the same points.

    Examples
    --------
    >>> from learnable.classes import Thresholds
    >>> len(pointwise_and(Thresholds(signed=True), Thresholds()).dichotomies([1, 2, 3]))
    7
    """
    return pointwise(all, *classes)


class ThresholdNetwork(Combined):
    """One hidden layer of up to 4 linear threshold units, and one such unit as the output.

    Parameters
    ----------
    dim
        The number of coordinates of a point.
    hidden
        The number of hidden units.

    Examples
    --------
    >>> ThresholdNetwork(2, hidden=2).shatters(cube(2))
    True
    """

    def __init__(self, dim: int, hidden: int) -> None:
        hidden = whole("hidden", hidden, least=1, most=4)
        gates = restrict(HalfSpaces(hidden), cube(hidden)).hypotheses
        super().__init__("network", [HalfSpaces(dim)] * hidden, gates)
        self.name = f"ThresholdNetwork({dim}, hidden={hidden})"
        units, fan_in = hidden + 1, max(dim, hidden)
        self.vc_ceiling = int(2 * (fan_in + 1) * units * math.log2(math.e * units))  # Baum and Haussler

    def _choices(self, points: list[Any]) -> tuple[int, Iterable[tuple[int, ...]]]:
        # The output unit can undo any reordering or negation of the hidden ones.
        masks = sorted(pack(row) for row in self.parts[0].dichotomies(points) if not any(row[:1]))
        hidden = len(self.parts)
        return math.comb(len(masks) + hidden - 1, hidden), combinations_with_replacement(masks, hidden)
