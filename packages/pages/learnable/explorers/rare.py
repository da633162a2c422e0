"""Chapter 12: a sample misses the rare points, and no learner can do better than guess them."""

from functools import cache

import numpy as np

from .. import experiments
from ..language import tr
from .controls import Again, Choice, Slider
from .markup import number, out_of, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

EPS = 0.01
SIZES = (10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400)
DIMENSIONS = (9, 17, 33, 65)
ACROSS = 8


def rare_points() -> Explorer:
    """The problem that forces d/ε examples: d − 1 rare points share the weight 8ε, with ε = 0.01.

    Controls: "VC dimension d" (9 to 65; `d`), "Examples N" (10 to 6,400; `n`), and "Another sample"
    (`draw`). On the left are the rare points, seen or guessed; on the right, the exact chance that the best
    learner's error exceeds ε. Readings: this sample's unseen points and true error, and that chance.

    >>> rare_points().readings["failure"]
    '0.983'
    """
    scene = Scene(
        "rare_points",
        tr("How long until the rare points have been seen?"),
        Choice("d", tr("VC dimension d"), {d: str(d) for d in DIMENSIONS}, start=33),
        Slider("n", tr("Examples N"), SIZES, start=200),
        Again("draw", tr("Another sample"), 5),
    )
    board = Plot(Axis("", -0.5, ACROSS - 0.5), Axis("", 0.5 - ACROSS, 0.5))
    chart = Plot(Axis(tr("examples N"), 10, 6400, (10, 100, 1000), log=True), Axis("", 0, 1.05, (0, 0.5, 1)))

    def points(d: int, n: int, draw: int) -> str:
        unseen, wrong = _outcome(d, n, draw)
        kinds = (("blue", ~unseen, 0.4), ("muted", unseen & ~wrong, 0.12), ("red", wrong, 0.26))
        marks = []
        for colour, chosen, half in kinds:
            places = [divmod(int(i), ACROSS) for i in np.flatnonzero(chosen)]
            marks.append(
                board.boxes((((x - half, -y - half), (x + half, half - y)) for y, x in places), colour)
            )
        return "".join(marks)

    def curve(d: int) -> str:
        sizes = [round(size) for size in np.geomspace(SIZES[0], SIZES[-1], 30)]
        exact = chart.line(sizes, [_failure(d, n) for n in sizes], "ink")
        return chart.upright((d - 1) / (16 * EPS), "purple dashed", "(d − 1)/(16ε)") + exact

    def results(d: int, n: int, draw: int) -> str:
        unseen, wrong = _outcome(d, n, draw)
        return readings(
            reading("unseen", tr("Unseen"), out_of(unseen.sum(), d - 1)),
            reading("error", tr("True error"), number(8 * EPS * wrong.mean()), "red"),
            reading("failure", tr("Chance of an error above ε = {eps}", eps=EPS), number(_failure(d, n))),
        )

    left = board.draw(
        tr("The rare points: large if seen, small if guessed rightly, and in between if guessed wrongly"),
        scene.part(points),
        keys={"block blue": tr("seen"), "block muted": tr("lucky guess"), "block red": tr("wrong guess")},
    )
    right = chart.draw(
        tr("The chance of failure against the number of examples"),
        chart.level(1 / 7, "purple dashed", "1/7"),
        scene.part(curve),
        scene.part(lambda d, n: chart.marker(n, _failure(d, n), "ink")),
    )
    scene.show(
        panels(panel(tr("The rare points"), left), panel(tr("The best learner fails"), right)),
        scene.part(results),
    )
    return Explorer(scene, {})


def _outcome(d: int, n: int, draw: int) -> tuple[np.ndarray, np.ndarray]:
    """Which rare points the first n examples miss, and which of those are guessed wrongly."""
    rng = np.random.default_rng([d, draw])
    unlucky = rng.random(d - 1) < 0.5
    places = rng.random(n) * (d - 1) // (8 * EPS)  # any place past the rare points is the common one
    unseen = ~np.isin(np.arange(d - 1), places)
    return unseen, unseen & unlucky


@cache
def _failure(d: int, n: int) -> float:
    return experiments.rare_points_failure(n=n, d=d, eps=EPS)
