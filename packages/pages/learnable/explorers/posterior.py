"""Chapter 17: longer weights lower the training error, but raise the divergence from the prior."""

from functools import cache

import numpy as np

from .. import bounds
from ..language import grouped, tr
from .controls import Choice, Slider
from .markup import number, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

VARIABLES, FRESH, AGREEMENT, DELTA = 2000, 1000, 0.6, 0.05
SIZES = (100, 300, 1000)
LENGTHS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 25, 30, 35, 40)


def certificate() -> Explorer:
    """The PAC-Bayes bound at δ = 0.05, for a Gaussian posterior over half-spaces on 2,000 variables.

    Each variable is ±1, and agrees with the label with probability 0.6. The centre w points along the mean of
    the signed training inputs. Controls: "Length of w" (0 to 40; `length`), "Examples N" (100, 300, 1,000;
    `n`) and "Labels" (Real, Coin tosses; `labels`). Readings: the training error, KL, the bound, and the
    error on 1,000 fresh examples.

    >>> certificate().readings["divergence"]
    '2.00'
    """
    scene = Scene(
        "certificate",
        tr("How sure of its weights should the classifier be?"),
        Slider("length", tr("Length of w"), LENGTHS, start=2),
        Choice("n", tr("Examples N"), {n: grouped(n) for n in SIZES}, start=300),
        Choice("labels", tr("Labels"), {"real": tr("Real"), "coins": tr("Coin tosses")}),
    )
    chart = Plot(
        Axis(tr("length of w"), 0, 40, (0, 10, 20, 30, 40)), Axis("", 0, 1.05, (0, 0.5, 1)), height=240
    )

    def curves(n: int, labels: str) -> str:
        lines = zip(_errors(n, labels).T, ("blue", "purple dashed", "ink"), strict=True)
        return "".join(chart.line(LENGTHS, values, style) for values, style in lines)

    def marker(length: int, n: int, labels: str) -> str:
        limit = _errors(n, labels)[LENGTHS.index(length), 1]
        return chart.upright(length) + chart.marker(length, limit, "purple")

    def results(length: int, n: int, labels: str) -> str:
        e_in, limit, fresh = _errors(n, labels)[LENGTHS.index(length)]
        return readings(
            reading("training", "E_{in}(Q)", f"{e_in:.3f}", "blue"),
            reading("divergence", "KL(Q‖π)", number(length**2 / 2)),
            reading("bound", tr("Certificate"), f"{np.ceil(1000 * limit) / 1000:.3f}", "purple"),
            reading("fresh", tr("On fresh examples"), f"{fresh:.3f}"),
        )

    picture = chart.draw(
        tr("Against the length of the weights, the training error falls, and the bound falls and then rises"),
        scene.part(curves),
        scene.part(marker),
        keys={"line blue": tr("training"), "dashed purple": tr("certificate"), "line ink": tr("fresh")},
    )
    return Explorer(scene.show(picture, scene.part(results)), {})


@cache
def _errors(n: int, labels: str) -> np.ndarray:
    """For each length, the training error of Q, its bound, and its error on fresh examples."""
    from scipy.special import ndtr

    agrees = np.random.default_rng(17).random((n + FRESH, VARIABLES)) < (
        AGREEMENT if labels == "real" else 0.5
    )
    signed = np.where(agrees, 1, -1) / VARIABLES**0.5
    direction = signed[:n].sum(axis=0)
    wrong = ndtr(-np.outer(LENGTHS, signed @ direction / np.linalg.norm(direction)))
    e_in = wrong[:, :n].mean(axis=1)
    limits = bounds.pac_bayes(e_in, np.square(LENGTHS) / 2, n, DELTA)
    return np.column_stack([e_in, limits, wrong[:, n:].mean(axis=1)])
