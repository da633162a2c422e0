"""Answers that behave as plain numbers and sets, and also say how they are known."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Literal

from learnable.language import tr

Row = tuple[int, ...]
Status = Literal["theorem", "exhaustive", "lower bound"]


class Count(int):
    """An int that says how it is known, in its `status` and its `reason`.

    The status is "theorem", "exhaustive" or "lower bound". The bounds refuse a lower bound.

    >>> d = Count(3, "theorem", "Radon's theorem")
    >>> d, d + 1, d.status
    (3, 4, 'theorem')
    """

    status: Status
    reason: str

    def __new__(cls, value: int, status: Status = "theorem", reason: str = "a closed form") -> "Count":
        count = super().__new__(cls, value)
        count.status, count.reason = status, reason
        return count

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(tr("{count} (lower bound)", count=self) if self.status == "lower bound" else str(self))


class Infinite(float):
    """Equal to `math.inf`, with the `status` and `reason` of a Count."""

    status: Status = "theorem"
    reason = "sets of every size are shattered"


INFINITE = Infinite(math.inf)


class Dichotomies(set[Row]):
    """A set of 0/1 tuples. If its `status` is "lower bound", the class may have more.

    Parameters
    ----------
    rows
        The labellings.
    status
        "exhaustive" or "lower bound".

    Examples
    --------
    >>> Dichotomies([(1, 0), (0, 0)])
    {(0, 0), (1, 0)}
    """

    def __init__(self, rows: Iterable[Row] = (), status: Status = "exhaustive") -> None:
        super().__init__(rows)
        self.status = status

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, sorted(self))) + "}"


class TooLarge(ValueError):
    """A search was refused for its size. The message says what is feasible."""


def require_feasible(task: str, n: int, cost: Callable[[int], int], limit: int, advice: str = "") -> None:
    """Refuse a task on n points if it costs more than the limit, and name the largest n that does not."""
    if cost(n) > limit:
        most = next(m for m in range(n + 1) if cost(m) > limit) - 1
        raise TooLarge(f"{task} is feasible for up to {max(most, 0):,} points, not {n:,}{advice}")
