"""Chapter 15: more dimensions let a half-space match any signs, but do not let short weights score them."""

from functools import cache

import numpy as np

from .. import experiments
from ..language import tr
from .controls import Again, Slider
from .markup import number, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

N = 20
DIMENSIONS = (2, 3, 5, 10, 15, 20, 50, 200)


def fitting_coins() -> Explorer:
    """Linear scores fitted to coin tosses, on 20 random inputs of length 1.

    Controls: "Variables n" (2 to 200; `dim`), "Length B" (1 to 4; `norm`) and "Toss again" (`draw`). On the
    left are the margins of the best weights of length B; on the right, two measures of the class.
    Readings: the share of labellings that a half-space gives, the Rademacher complexity, and its bound.

    >>> fitting_coins().readings["bound"]
    '0.224'
    """
    scene = Scene(
        "fitting_coins",
        tr("How well can short weights follow twenty coins?"),
        Slider("dim", tr("Variables n"), DIMENSIONS),
        Slider("norm", tr("Length B"), (1, 2, 3, 4)),
        Again("draw", tr("Toss again"), 5),
    )
    board = Plot(Axis(tr("the examples, sorted"), -1, N), Axis("", -4, 4, (-4, -2, 0, 2, 4)))
    chart = Plot(Axis(tr("variables n"), 2, 200, (2, 20, 200), log=True), Axis("", 0, 1.05, (0, 0.5, 1)))

    def margins(dim: int, norm: int, draw: int) -> str:
        signed = np.random.default_rng(draw).choice([-1, 1], size=(N, 1)) * _inputs(dim)
        total = signed.sum(axis=0)
        found = np.sort(signed @ total) * norm / np.linalg.norm(total)
        bars = (
            board.boxes([((i - 0.4, 0), (i + 0.4, m))], "blue" if m > 0 else "red")
            for i, m in enumerate(found)
        )
        return "".join(bars) + board.level(found.mean(), "ink dashed")

    def complexity(norm: int) -> str:
        measured = chart.line(DIMENSIONS, [norm * _complexity(dim) for dim in DIMENSIONS], "ink")
        return chart.level(norm / N**0.5, "purple dashed", "B/√N") + measured

    def results(dim: int, norm: int) -> str:
        return readings(
            reading("separable", tr("Separable labellings"), number(_separable(dim)), "green"),
            reading("complexity", tr("Complexity of the scores"), number(norm * _complexity(dim), 2)),
            reading("bound", tr("Bound B/√N"), number(norm / N**0.5), "purple"),
        )

    left = board.draw(
        tr("The margin of each example: above zero if its coin is matched, and below if not"),
        scene.part(margins),
        keys={"block blue": tr("matched"), "block red": tr("missed"), "dashed ink": tr("mean")},
    )
    right = chart.draw(
        tr("Against the number of variables, the separable share rises and the complexity is flat"),
        chart.line(DIMENSIONS, map(_separable, DIMENSIONS), "green dashed"),
        scene.part(complexity),
        scene.part(lambda dim: chart.upright(dim)),
        keys={"dashed green": tr("separable share"), "line ink": tr("complexity")},
    )
    both = panels(panel(tr("Margins on this toss"), left), panel(tr("Over all tosses"), right))
    return Explorer(scene.show(both, scene.part(results)), {})


def _inputs(dim: int) -> np.ndarray:
    points = np.random.default_rng(15).normal(size=(dim, N)).T
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def _separable(dim: int) -> float:
    return experiments.cover_fraction(n=N, dim=dim)


@cache
def _complexity(dim: int) -> float:
    return experiments.linear_rademacher(_inputs(dim), trials=4000).value
