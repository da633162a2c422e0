"""Chapter 5: the exact binomial tail beside Hoeffding's bound."""

from functools import cache

import numpy as np

from .. import bounds, experiments
from ..experiments.coins import deviates
from ..language import tr
from .controls import Choice, Slider
from .markup import number, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

SIZES = (10, 20, 50, 100, 200, 500)
ERRORS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
MARGINS = (0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3)
FINE = [step / 200 for step in range(1, 61)]  # close enough to show the steps of the exact tail


def binomial_tail(n: int = 50, p: float = 0.5, eps: float = 0.1) -> Explorer:
    """The exact chance that one hypothesis's E_in strays more than ε from E_out, against Hoeffding.

    Controls: "Examples N" (10 to 500; `n`), "True error" (0.05 to 0.5; `p`), "Margin ε" (0.02 to 0.3;
    `eps`), and "Tails" (Lower: E_in < E_out − ε; or Both; `sides`). On the left is the distribution of E_in
    with the tail in orange; on the right, the exact tail and the bound against ε, on a logarithmic scale.
    Readings: the exact tail, Hoeffding's bound, and their ratio.

    >>> binomial_tail(n=100).readings["exact"]
    '0.0176'
    """
    scene = Scene(
        "binomial_tail",
        tr("How much does Hoeffding's inequality give away?"),
        Slider("n", tr("Examples N"), SIZES),
        Slider("p", tr("True error"), ERRORS),
        Slider("eps", tr("Margin ε"), MARGINS),
        Choice("sides", tr("Tails"), {1: tr("Lower"), 2: tr("Both")}),
    )
    law = Plot(Axis(tr("training error E_{in}"), -0.05, 1, (0, 0.25, 0.5, 0.75, 1)), Axis("", 0, 1.05))
    decay = Plot(
        Axis(tr("margin ε"), 0, 0.3, (0, 0.1, 0.2, 0.3)), Axis("", 1e-6, 2, (1e-6, 1e-4, 0.01, 1), log=True)
    )

    def bars(n: int, p: float, errors: np.ndarray, colour: str) -> str:
        tops = zip((errors / n).tolist(), _heights(n, p)[errors].tolist(), strict=True)
        return law.bars((top for top in tops if top[1] > 0.001), (0.8 if n <= 50 else 1) / n, colour)

    def whole(n: int, p: float) -> str:
        return bars(n, p, np.arange(n + 1), "blue")

    def tail(n: int, p: float, eps: float, sides: int) -> str:
        strays = deviates(np.arange(n + 1), n=n, p=p, eps=eps, sides=sides)
        return bars(n, p, np.flatnonzero(strays), "red")

    def margin(p: float, eps: float, sides: int) -> str:
        upper = law.band(p + eps, 1, "red") if sides == 2 else ""
        return law.band(-1, p - eps, "red") + upper + law.upright(p, "ink dashed", tr("true error"))

    def curves(n: int, p: float, sides: int) -> str:
        exact = decay.line(FINE, [_exact(n, p, eps, sides) for eps in FINE], "red")
        return exact + decay.line(FINE, [_bound(n, eps, sides) for eps in FINE], "ink dashed")

    def markers(n: int, p: float, eps: float, sides: int) -> str:
        exact = decay.marker(eps, _exact(n, p, eps, sides), "red")
        return decay.upright(eps, "grid") + decay.marker(eps, _bound(n, eps, sides), "ink") + exact

    def results(n: int, p: float, eps: float, sides: int) -> str:
        exact, bound = _exact(n, p, eps, sides), _bound(n, eps, sides)
        return readings(
            reading("exact", tr("Exact tail"), number(exact), "red"),
            reading("bound", tr("Hoeffding's bound"), number(bound)),
            reading("ratio", tr("Bound ÷ exact"), number(bound / exact) if exact else "∞"),
        )

    left = law.draw(
        tr("The binomial distribution of the training error, with its tail marked"),
        scene.part(whole),
        scene.part(tail),
        scene.part(margin),
        keys={"block red": tr("off by more than ε"), "block blue": tr("the rest")},
    )
    right = decay.draw(
        tr("The exact tail and Hoeffding's bound against the margin"),
        scene.part(curves),
        scene.part(markers),
        keys={"line red": tr("exact"), "dashed ink": tr("Hoeffding")},
    )
    scene.show(
        panels(panel(tr("Distribution of E_{in}"), left), panel(tr("Probability of the tail"), right)),
        scene.part(results),
    )
    return Explorer(scene, {"n": n, "p": p, "eps": eps})


@cache
def _heights(n: int, p: float) -> np.ndarray:
    chances = experiments.error_distribution(n=n, p=p)
    return chances / chances.max()


@cache
def _exact(n: int, p: float, eps: float, sides: int) -> float:
    return bounds.binomial_deviation(n, p, eps, sides=sides)


@cache
def _bound(n: int, eps: float, sides: int) -> float:
    return bounds.holdout(sides=sides).delta(n=n, eps=eps)
