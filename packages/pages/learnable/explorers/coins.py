"""Chapter 2: the naive interval fails for the best of many coins."""

from collections.abc import Callable
from functools import cache

import numpy as np

from .. import bounds, experiments
from ..language import tr
from .controls import Again, Choice, Slider
from .markup import number, out_of, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

COINS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
TOSSES = (20, 50, 100, 500)
RUNS = 40
TRUTH = 0.5


def best_of_coins(coins: int = 10, n: int = 100) -> Explorer:
    """Keep the luckiest of M fair coins, and see how often its 95% interval holds the true error 1/2.

    Controls: "Coins M" (1 to 1,000; `coins`), "Tosses N" (20 to 500; `n`), "Interval" (Naive, or Allows
    for M: two-sided Hoeffding with the union bound; `interval`), and "Toss again" (`draw`).
    On the left are the intervals of 40 runs, the misses in orange; on the right, exact coverage against M.
    Readings: the exact coverage, the hits among the 40 runs, and the winner's expected E_in.

    >>> best_of_coins(coins=100).readings["coverage"]
    '0.0558'
    """
    scene = Scene(
        "best_of_coins",
        tr("Does the winner's interval hold the truth?"),
        Slider("coins", tr("Coins M"), COINS),
        Slider("n", tr("Tosses N"), TOSSES),
        Choice("interval", tr("Interval"), {"naive": tr("Naive"), "union": tr("Allows for M")}),
        Again("draw", tr("Toss again"), 3),
    )
    runs = Plot(Axis(tr("error rate"), 0, 1, (0, 0.25, 0.5, 0.75, 1)), Axis("", -1, RUNS), height=220)
    curve = Plot(
        Axis(tr("coins M"), 1, 1000, (1, 10, 100, 1000), log=True), Axis("", 0, 1, (0, 0.5, 1)), height=220
    )

    @cache
    def coverage(coins: int, n: int, interval: str) -> float:
        return experiments.coverage(n=n, p=TRUTH, coins=coins, interval=_rule(interval, coins, n))

    def intervals(coins: int, n: int, interval: str, draw: int) -> str:
        ends = np.clip(_intervals(coins, n, interval, draw), 0, 1)
        groups: dict[bool, list] = {True: [], False: []}
        for run, (low, high) in enumerate(ends):
            groups[bool(low <= TRUTH <= high)].append(((low, run), (high, run)))
        return runs.segments(groups[True], "blue") + runs.segments(groups[False], "red thick")

    def collapse(coins: int, n: int, interval: str) -> str:
        line = curve.line(COINS, [coverage(each, n, interval) for each in COINS], "blue")
        return line + curve.marker(coins, coverage(coins, n, interval), "blue")

    def results(coins: int, n: int, interval: str, draw: int) -> str:
        hits = sum(low <= TRUTH <= high for low, high in _intervals(coins, n, interval, draw))
        return readings(
            reading("coverage", tr("Exact coverage"), number(coverage(coins, n, interval)), "blue"),
            reading("hits", tr("Runs that hold 1/2"), out_of(hits, RUNS)),
            reading(
                "mean", tr("Expected E_{in} of the winner"), number(_chances(coins, n) @ np.arange(n + 1) / n)
            ),
        )

    left = runs.draw(
        tr("Forty intervals, and whether each holds the true error"),
        scene.part(intervals),
        runs.upright(TRUTH, "ink", tr("true error")),
        keys={"line blue": tr("holds the truth"), "line red": tr("misses it")},
    )
    right = curve.draw(
        tr("Coverage against the number of coins"),
        curve.level(0.95, "muted dashed"),
        scene.part(collapse),
        keys={"line blue": tr("exact"), "dashed muted": tr("the promised {p}", p=0.95)},
    )
    scene.show(
        panels(panel(tr("The winner's interval in {n} runs", n=RUNS), left), panel(tr("Coverage"), right)),
        scene.part(results),
    )
    return Explorer(scene, {"coins": coins, "n": n})


@cache
def _rule(interval: str, coins: int, n: int) -> Callable[[int, int], tuple[float, float]]:
    if interval == "naive":
        return experiments.naive_interval
    radius = bounds.hoeffding(size=coins, sides=2).epsilon(n=n, delta=0.05)
    return lambda errors, n: (errors / n - radius, errors / n + radius)


@cache
def _chances(coins: int, n: int) -> np.ndarray:
    return experiments.error_distribution(n=n, p=TRUTH, coins=coins)


def _intervals(coins: int, n: int, interval: str, draw: int) -> list[tuple[float, float]]:
    # Each run keeps its luck as M and N change, so the intervals slide instead of jumping.
    luck = np.random.default_rng(draw).random(RUNS)
    errors = np.searchsorted(np.cumsum(_chances(coins, n)), luck)
    return [_rule(interval, coins, n)(count, n) for count in errors.tolist()]
