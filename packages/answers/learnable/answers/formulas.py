"""Compare formulas by their values on a grid."""

import itertools
import math
import random
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from learnable.answers.arithmetic import evaluate, real
from learnable.answers.reading import INFINITY
from learnable.answers.spelling import Unreadable
from learnable.language import tr, tr_later
from learnable.terms import Term

GRID_POINTS = 40
AGREEMENT = 1e-10  # coarse enough for a page's floating point
FOREIGN = tr_later("The exercise gives no meaning to {letter} in this answer.")
PROBABILITIES = ("eps", "delta", "eta", "p", "q")

Domains = Mapping[str, Iterable[Any]]
GridPoint = tuple[tuple[str, Any], ...]  # each symbol with its value


def respell(tree: Term, allowed: set[str]) -> Term:
    """Take n for N, or N for n, where the exercise has only one of them; refuse any other letter."""
    if tree.op != "symbol":
        return tree._replace(args=tuple(respell(argument, allowed) for argument in tree.args))
    for name in (tree.name, tree.name.swapcase()):
        if name in allowed:
            return tree._replace(name=name)
    raise Unreadable(tr(FOREIGN, letter=tree.name))


def grid(names: set[str], over: Domains) -> list[GridPoint]:
    """Every combination of the symbols' values, or a fixed sample if there are many."""
    ordered = sorted(names | set(over))
    small = [Fraction(k, 23) for k in range(1, 12)]
    axes = [list(over.get(name, small if name in PROBABILITIES else range(1, 31))) for name in ordered]
    if math.prod(map(len, axes)) <= GRID_POINTS:
        rows = list(itertools.product(*axes))
    else:
        rng = random.Random(0)
        corners = [tuple(axis[0] for axis in axes), tuple(axis[-1] for axis in axes)]
        rows = corners + [tuple(map(rng.choice, axes)) for _ in range(GRID_POINTS - len(corners))]
    return [tuple(zip(ordered, row, strict=True)) for row in rows]


@lru_cache(maxsize=5000)  # a class of students has one key, and types the same few formulas
def value_at(tree: Term, point: GridPoint) -> Any:
    """The value, or None where the formula has none."""
    try:
        return evaluate(tree, {name: real(value) for name, value in point})
    except Unreadable:
        return None


def same_values(answer: Term, key: Term, points: list[GridPoint]) -> bool:
    """Whether the two agree wherever both are defined, and the answer is defined for the most part.

    n!/(k!(n - k)!) has no value at k > n, and is C(n, k) all the same.
    """
    if INFINITY in (answer, key):
        return answer == key
    strangers = sorted(answer.names() - dict(points[0]).keys())
    agreed = gaps = 0
    for row, point in enumerate(points):
        if (expected := value_at(key, point)) is None:
            continue
        found = value_at(answer, (*point, *((name, (i + 2) ** 2 + row) for i, name in enumerate(strangers))))
        if found is None:
            gaps += expected != 0
        elif abs(found - expected) > AGREEMENT * (abs(expected) or 1):
            return False
        else:
            agreed += 1
    return agreed > gaps
