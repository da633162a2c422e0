"""Chapter 8: similar hypotheses are misled by the same samples, so the union bound overcounts."""

import math
from functools import cache

import numpy as np

from ..experiments.coins import deviates
from ..language import grouped, tr, tr_later
from .controls import Choice, Slider
from .markup import number, panel, panels, reading, readings
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

COUNTS = (1, 2, 4, 8, 16, 32, 64)
KINDS = {"thresholds": tr_later("Thresholds"), "unrelated": tr_later("Unrelated")}
EXAMPLES = 100
SAMPLES = 1000
SHOWN = 150  # more columns would be too thin to see
LOWEST, HIGHEST = 0.3, 0.7  # the range of the hypotheses' true errors


def bad_events(count: int = 16) -> Explorer:
    """Which of 1,000 samples of 100 examples mislead which hypothesis, and how those events overlap.

    Controls: "Hypotheses" (1 to 64; `count`), "Margin ε" (0.08 to 0.14; `eps`), and "They are" (`kind`):
    Thresholds, with true errors spread from 0.3 to 0.7, or Unrelated, with the same true errors but
    independent mistakes. On the left, each row is a hypothesis and each column one of 150 samples, marked
    where |E_in − E_out| > ε; the top row is their union. On the right are the union and the sum against the
    count. Readings, from all 1,000 samples: the share that mislead some hypothesis (with its standard
    error), the sum of the rows' shares, which is what the union bound adds up, and their ratio.
    """
    scene = Scene(
        "bad_events",
        tr("Do the bad events overlap?"),
        Slider("count", tr("Hypotheses"), COUNTS),
        Slider("eps", tr("Margin ε"), (0.08, 0.1, 0.12, 0.14)),
        Choice("kind", tr("They are"), {kind: tr(caption) for kind, caption in KINDS.items()}),
    )
    samples = Axis(tr("{n} samples, the misleading ones first", n=SHOWN), 0, SHOWN, (0, 50, 100, SHOWN))
    canvas = Plot(samples, Axis("", 1, -0.13), height=220)

    def events(count: int, eps: float, kind: str) -> str:
        bad = _bad(count, eps, kind)[:, :SHOWN]
        middle_row = np.arange(count) @ bad / np.maximum(bad.sum(axis=0), 1)
        bad = bad[:, np.argsort(np.where(bad.any(axis=0), middle_row, count), kind="stable")]
        runs = []
        for place, marks in enumerate(bad):
            edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2).tolist()
            runs += [((start, place / count), (end, (place + 0.85) / count)) for start, end in edges]
        union = ((0, -0.13), (bad.any(axis=0).sum(), -0.04))
        return canvas.boxes(runs, "blue") + canvas.boxes([union], "red") + canvas.level(-0.02, "grid")

    def curves(count: int, eps: float, kind: str) -> str:
        top = math.ceil(max(_shares(each, eps, other)[1] for each in COUNTS for other in KINDS))
        shares = Axis("", 0, top, range(top + 1) if top > 1 else (0, 0.5, 1))
        growth = Plot(Axis(tr("hypotheses"), 1, 64, COUNTS, log=True), shares, height=220)
        marks = ""
        for which, style in enumerate(("red", "blue dashed")):
            marks += growth.line(COUNTS, [_shares(each, eps, kind)[which] for each in COUNTS], style)
            marks += growth.marker(count, _shares(count, eps, kind)[which], style)
        return growth.draw(
            tr("The union and the sum against the number of hypotheses"),
            marks,
            keys={"line red": tr("the union"), "dashed blue": tr("the sum")},
        )

    def results(count: int, eps: float, kind: str) -> str:
        union, total = _shares(count, eps, kind)
        error = (union * (1 - union) / SAMPLES) ** 0.5
        return readings(
            reading("union", tr("Union, ± {error:.3f}", error=error), f"{union:.3f}", "red"),
            reading("sum", tr("Sum of the rows"), f"{total:.3f}", "blue"),
            reading("ratio", tr("Sum ÷ union"), number(total / union) if union else "–"),
        )

    left = canvas.draw(
        tr("The samples that mislead each hypothesis, and their union"),
        scene.part(events),
        keys={"block red": tr("the union"), "block blue": tr("one row for each hypothesis")},
    )
    right = scene.part(curves)
    scene.show(
        panels(
            panel(tr("Samples that mislead"), left),
            panel(tr("Share of {n} samples", n=grouped(SAMPLES)), right),
        ),
        scene.part(results),
    )
    return Explorer(scene, {"count": count})


def _true_errors(count: int) -> np.ndarray:
    return (LOWEST + (HIGHEST - LOWEST) * (np.arange(count) + 0.5) / count).round(6)


@cache
def _mistakes(count: int, kind: str) -> np.ndarray:
    """One row for each hypothesis, one column for each sample."""
    rng = np.random.default_rng(0)
    if kind == "unrelated":
        return rng.binomial(EXAMPLES, _true_errors(count)[:, None], size=(count, SAMPLES))
    # The target is 1 everywhere, so the threshold at t errs on the inputs below t.
    inputs = rng.random((SAMPLES, EXAMPLES))
    return np.array([(inputs < threshold).sum(axis=1) for threshold in _true_errors(count)])


@cache
def _bad(count: int, eps: float, kind: str) -> np.ndarray:
    rows = zip(_mistakes(count, kind), _true_errors(count).tolist(), strict=True)
    return np.array([deviates(errors, n=EXAMPLES, p=p, eps=eps) for errors, p in rows])


def _shares(count: int, eps: float, kind: str) -> tuple[float, float]:
    bad = _bad(count, eps, kind)
    return bad.any(axis=0).mean(), bad.sum() / SAMPLES
