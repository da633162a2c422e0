"""Chapter 16: AdaBoost round by round, with the weights of the examples and their margins."""

from functools import cache

import numpy as np

from .. import bounds, learners
from ..language import tr
from .controls import Choice, Slider
from .markup import number, panel, panels, reading, readings, tag
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

N, ROUNDS, FLIPPED = 40, 30, 3
POINTS = np.random.default_rng(16).random((N, 2))


def boosting() -> Explorer:
    """AdaBoost with stumps, on 40 points in a square whose label is 1 above the diagonal.

    Controls: "Round t" (1 to 30; `t`) and "Labels" (Clean, Three flipped; `labels`). On the left are the
    weights and the stump of that round; on the right, the margins of the vote so far. Readings: the stump's
    weighted error, the vote's training error and its bound, and the least margin.

    >>> boosting().readings["least"]
    '-1.00'
    """
    scene = Scene(
        "boosting",
        tr("Each stump attends to what the others got wrong"),
        Slider("t", tr("Round t"), range(1, ROUNDS + 1), steps=True),
        Choice("labels", tr("Labels"), {"clean": tr("Clean"), "noisy": tr("Three flipped")}),
    )
    board = Plot(Axis("", -0.05, 1.05), Axis("", -0.05, 1.05))
    chart = Plot(Axis(tr("margin ρ"), -1, 1, (-1, 0, 1)), Axis("", 0, 1.05, (0, 0.5, 1)))

    def points(t: int, labels: str) -> str:
        ones, vote, _ = _run(labels)
        now = vote.rounds[t - 1]
        assert isinstance(now.hypothesis, learners.Stump)
        cut = board.level if now.hypothesis.feature else board.upright
        marks = [cut(max(now.hypothesis.threshold, -0.05), "ink")]
        for (x, y), one, weight in zip(POINTS, ones, now.weights, strict=True):
            place = {"cx": f"{board.x.share(x):.0%}", "cy": f"{1 - board.y.share(y):.0%}"}
            style = "area blue" if one else "line thin red"
            marks.append(tag("circle", style, r=f"{max(1, 30 * weight**0.5):.1f}", **place))
        return "".join(marks)

    def shares(t: int, labels: str) -> str:
        _, vote, margins = _run(labels)
        corners = [-1, *np.sort(margins[t - 1]).repeat(2), 1]
        levels = np.linspace(0, 1, 21)
        limit = chart.line(levels, [_bound(vote, t, level) for level in levels], "purple dashed")
        return chart.line(corners, np.arange(N + 1).repeat(2) / N, "ink") + limit

    def results(t: int, labels: str) -> str:
        _, vote, margins = _run(labels)
        return readings(
            reading("error", tr("This stump's weighted error"), number(vote.rounds[t - 1].error)),
            reading("training", tr("The vote's E_{in}"), number((margins[t - 1] <= 0).mean())),
            reading("bound", tr("Its bound"), number(_bound(vote, t, 0)), "purple"),
            reading("least", tr("Least margin"), f"{margins[t - 1].min():.2f}"),
        )

    left = board.draw(
        tr("The examples, each with an area in proportion to its weight, and the cut that the stump makes"),
        scene.part(points),
        keys={"dot blue": tr("label +1"), "ring red": tr("label −1"), "line ink": tr("stump")},
    )
    right = chart.draw(
        tr("The share of the examples with a margin of at most ρ, and its upper bound"),
        chart.upright(0),
        scene.part(shares),
        keys={"line ink": tr("share with margin ≤ ρ"), "dashed purple": tr("bound")},
    )
    both = panels(panel(tr("The weights in this round"), left), panel(tr("The vote so far"), right))
    return Explorer(scene.show(both, scene.part(results)), {})


@cache
def _run(labels: str) -> tuple[np.ndarray, learners.Vote, np.ndarray]:
    """Which points have label 1, the vote, and the margins after each round."""
    ones = (POINTS[:, 1] > POINTS[:, 0]) ^ (np.arange(N) < FLIPPED * (labels == "noisy"))
    inputs = list(map(tuple, POINTS))
    vote = learners.adaboost(list(zip(inputs, ones, strict=True)), ROUNDS)
    return ones, vote, vote.scores(inputs) * (2 * ones - 1)


def _bound(vote: learners.Vote, t: int, level: float) -> float:
    return bounds.boosting([each.error for each in vote.rounds[:t]], level)
