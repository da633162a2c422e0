"""Chapter 8: the ghost sample, and the random split of the pool."""

import math
from functools import cache

import numpy as np

from .. import bounds, experiments
from ..experiments.ghost import ghost_slack
from ..language import tr
from .controls import Again, Slider
from .markup import legend, number, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

SIZES = (10, 20, 50, 100, 200)
MARGINS = (0.1, 0.2, 0.3, 0.4)
TRUE_ERROR = 0.4
PAIRS = 300
RATES = (0, 0.2, 0.4, 0.6, 0.8)


def ghost_sample(n: int = 50, eps: float = 0.2) -> Explorer:
    """One hypothesis of true error 0.4 meets a sample S and a ghost sample S′; then their pool is re-split.

    Controls: "Examples N" (10 to 200; `n`), "Margin ε" (0.1 to 0.4; `eps`), "Draw a new pool" (`draw`) and
    "Split it again" (`split`). The dots are the examples of S and S′, solid where h errs. On the left are
    300 draws of (E_in, E′_in), with BAD (|E_in − E_out| > ε) shaded and BAD′ (|E_in − E′_in| > ε/2) in
    orange. On the right is the exact distribution of E_in − E′_in over all splits of this pool.
    Readings, all exact: Pr[BAD], 2 Pr[BAD′] and Nε² (the lemma asks for 2 or more); the pool's errors,
    the share of its splits that differ by more than ε/2, and the bound 2 exp(−ε²N/8).

    >>> ghost_sample().readings["condition"]
    '2'
    """
    scene = Scene(
        "ghost_sample",
        tr("Two samples test one hypothesis, whose true error is {p}", p=TRUE_ERROR),
        Slider("n", tr("Examples N"), SIZES),
        Slider("eps", tr("Margin ε"), MARGINS),
        Again("draw", tr("Draw a new pool"), 4),
        Again("split", tr("Split it again"), 6),
    )
    scene.show(scene.part(_examples), panels(_ghost_panel(scene), _split_panel(scene)))
    return Explorer(scene, {"n": n, "eps": eps})


@cache
def _halves(n: int, draw: int, split: int) -> np.ndarray:
    """Two rows, S and S′, true where h errs. Split 0 is the order in which they were drawn."""
    pool = np.random.default_rng([draw, n]).random(2 * n) < TRUE_ERROR
    return (np.random.default_rng([n, draw, split]).permutation(pool) if split else pool).reshape(2, n)


def _examples(n: int, draw: int, split: int) -> str:
    columns = min(n, 25)
    rows = math.ceil(n / columns)
    plot = Plot(Axis("", 0, 25), Axis("", rows, 0), height=12 * rows)
    halves = []
    headings = tr("Sample S: E_{{in}} = {rate}"), tr("Ghost S′: E′_{{in}} = {rate}")
    descriptions = tr("The examples of the Sample S"), tr("The examples of the Ghost S′")
    for heading, description, errs in zip(headings, descriptions, _halves(n, draw, split), strict=True):
        corners = [divmod(place, columns) for place in range(n)]
        centres = np.array([(column + 0.5, row + 0.5) for row, column in corners])
        marks = plot.dots(centres.tolist(), "grid large"), plot.dots(centres[errs].tolist(), "ink large")
        halves.append(panel(heading.format(rate=f"{errs.sum()}/{n}"), plot.strip(description, *marks)))
    return panels(*halves) + legend({"dot ink": tr("h errs"), "dot grid": tr("h is right")})


def _ghost_panel(scene: Scene) -> str:
    plot = Plot(Axis("E_{in}", 0, 0.9, RATES), Axis("E′_{in}", 0, 0.9, RATES), height=190)

    def cloud(n: int, eps: float) -> str:
        counts = np.unique(np.random.default_rng(n).binomial(n, TRUE_ERROR, size=(PAIRS, 2)), axis=0)
        apart = abs(counts[:, 0] - counts[:, 1]) > ghost_slack(n, eps)
        return (
            plot.band(0, TRUE_ERROR - eps, "purple")
            + plot.band(TRUE_ERROR + eps, 1, "purple")
            + "".join(plot.line((0, 1), (gap, 1 + gap), "red thin") for gap in (-eps / 2, eps / 2))
            + plot.dots((counts[~apart] / n).tolist(), "blue thin")
            + plot.dots((counts[apart] / n).tolist(), "red thin")
        )

    def this_pair(n: int, draw: int, split: int) -> str:
        e_in, e_ghost = _halves(n, draw, split).mean(axis=1)
        return plot.marker(e_in, e_ghost, "ink")

    def results(n: int, eps: float) -> str:
        bad = experiments.deviation_probability(n=n, p=TRUE_ERROR, eps=eps)
        ghost = experiments.ghost_probability(n=n, p=TRUE_ERROR, eps=eps)
        return readings(
            reading("bad", "Pr[BAD]", number(bad), "purple"),
            reading("ghost", "2 Pr[BAD′]", number(2 * ghost), "red"),
            reading("condition", "Nε²", f"{n * eps**2:.3g}"),
        )

    keys = {"block purple": tr("BAD (shaded)"), "dot red": "BAD′", "dot ink": tr("this pair")}
    chart = plot.draw(
        tr("Training error against ghost error"), scene.part(cloud), scene.part(this_pair), keys=keys
    )
    return panel(tr("{n} fresh pairs of samples", n=PAIRS), chart, scene.part(results))


def _split_panel(scene: Scene) -> str:
    plot = Plot(
        Axis("E_{in} − E′_{in}", -0.7, 0.7, (-0.6, -0.3, 0, 0.3, 0.6)),
        Axis(tr("share of splits"), 0, 1.05),
        height=190,
    )

    def law(n: int, eps: float, draw: int) -> str:
        errors = int(_halves(n, draw, 0).sum())
        chances, gaps = experiments.split_distribution(n=n, errors=errors), 2 * np.arange(n + 1) - errors
        tops = np.column_stack([gaps / n, chances / chances.max()])
        apart = abs(gaps) > ghost_slack(n, eps)
        edges = "".join(plot.upright(gap, "red", name) for gap, name in ((-eps / 2, ""), (eps / 2, "ε/2")))
        return edges + plot.bars(tops[~apart], 1.6 / n, "blue") + plot.bars(tops[apart], 1.6 / n, "red")

    def this_split(n: int, draw: int, split: int) -> str:
        e_in, e_ghost = _halves(n, draw, split).mean(axis=1)
        return plot.marker(e_in - e_ghost, 0, "ink")

    def results(n: int, eps: float, draw: int) -> str:
        errors = int(_halves(n, draw, 0).sum())
        return readings(
            reading("pool", tr("Pool errors"), errors),
            reading(
                "split",
                tr("Gap > ε/2"),
                number(experiments.split_probability(n=n, eps=eps, errors=errors)),
                "red",
            ),
            reading("bound", "2e^{−ε²N/8}", number(bounds.random_split().delta(n=n, eps=eps))),
        )

    keys = {"block red": tr("gap above ε/2"), "dot ink": tr("this split")}
    chart = plot.draw(
        tr("The gap between the halves, over all splits"), scene.part(law), scene.part(this_split), keys=keys
    )
    return panel(tr("Every split of this one pool"), chart, scene.part(results))
