"""Chapter 13: many fits to a sine wave, their mean, and their spread."""

from functools import cache

import numpy as np

from .. import experiments
from ..language import tr, tr_later
from .controls import Choice, Slider
from .markup import reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

POWERS = {tr_later("Constant"): [0], tr_later("Line through 0"): [1], tr_later("Line"): [0, 1]}
SIZES = (2, 3, 4, 5, 10, 20)
SHOWN = 15


def bias_and_variance() -> Explorer:
    """Straight lines fitted by least squares to noiseless examples of sin(πx), with x uniform on [−1, 1].

    Controls: "Model" (Constant, Line through 0, Line; `model`) and "Examples N" (2 to 20; `n`). The chart has
    15 fits, the mean fit and the target. Readings, from 20,000 samples: squared bias, variance, their sum
    and its standard error.

    >>> round(float(bias_and_variance().readings["bias"]), 1)
    0.2
    """
    scene = Scene(
        "bias_and_variance",
        tr("The same learner, on fifteen samples"),
        Choice("model", tr("Model"), {name: tr(name) for name in POWERS}, start="Line"),
        Slider("n", tr("Examples N"), SIZES),
    )
    chart = Plot(Axis(tr("input x"), -1, 1, (-1, 0, 1)), Axis("", -2, 2, (-2, -1, 0, 1, 2)), height=240)

    def fits(model: str, n: int) -> str:
        powers, ends = POWERS[model], np.array([-1, 1])
        samples = np.random.default_rng(0).uniform(-1, 1, (n, SHOWN)).T
        found = [np.linalg.lstsq(np.power.outer(x, powers), _sine(x), rcond=None)[0] for x in samples]
        mean = [_measured(model, n)[f"x^{power}"].value for power in powers]
        at_ends = np.power.outer(ends, powers)
        lines = "".join(chart.line(ends, at_ends @ each, "blue thin") for each in found)
        return lines + chart.line(ends, at_ends @ mean, "red dashed")

    def results(model: str, n: int) -> str:
        names = {"bias": tr("Squared bias"), "variance": tr("Variance"), "e_out": tr("Mean E_{out}")}
        found = _measured(model, n)
        shown = [reading(name, label, f"{found[name].value:.3f}") for name, label in names.items()]
        error = f"{found['e_out'].standard_error:.3f}"
        return readings(*shown, reading("error", tr("Its standard error"), error, "muted"))

    grid = np.linspace(-1, 1, 61)
    picture = chart.draw(
        tr("Fifteen fitted lines and their mean, over one period of a sine wave"),
        scene.part(fits),
        chart.line(grid, _sine(grid), "ink"),
        keys={"line ink": tr("target"), "line blue": tr("one fit"), "dashed red": tr("mean fit")},
    )
    return Explorer(scene.show(picture, scene.part(results)), {})


def _sine(x: np.ndarray) -> np.ndarray:
    return np.sin(np.pi * x)


@cache
def _measured(model: str, n: int) -> dict[str, experiments.Estimate]:
    return experiments.bias_variance(_sine, powers=POWERS[model], n=n)
