"""Chapter 11: every bound beside the exact truth."""

import math
from collections.abc import Callable, Mapping
from functools import cache, partial

from .. import bounds, experiments, growth
from ..language import grouped, tr, tr_as, tr_later
from .controls import Choice, Slider
from .markup import grid, key, number, panel, panels, row, tag
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

Guarantee = Callable[..., float]  # gives ε from n and delta

SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10000)
TRUTH = tr_later("The truth")
QUESTIONS = {
    "gap": tr_later("Gap, thresholds"),
    "thresholds": tr_later("Consistent thresholds"),
    "intervals": tr_later("Consistent intervals"),
}
MEANINGS = {
    "gap": tr_later("Limit on the largest gap of any threshold"),
    "thresholds": tr_later("Limit on E_{out} of any consistent threshold"),
    "intervals": tr_later("Limit on E_{out} of any consistent interval"),
}
STYLES = {
    "VC": "line blue",
    "Parrondo": "dashed green",
    "Devroye": "line purple",
    "Rademacher": "dashed red",
    "Vapnik": "line amber",
    tr_later("Blumer et al."): "dashed red",
    tr_later("Hypergeometric"): "dashed green",
    TRUTH: "line ink",
}


def bounds_against_truth(own: bounds.Bound | None = None) -> Explorer:
    """The ε that each bound promises, against N, beside the exact ε for uniform inputs.

    Controls: "Question" (`question`), "Examples N" (50 to 10,000; `n`) and "δ" (0.05 or 0.001; `delta`).
    "Gap, thresholds" limits the largest |E_in − E_out| when the target is constant, by the VC, Parrondo,
    Devroye, Rademacher and Vapnik (one-sided) bounds. "Consistent thresholds" and "Consistent intervals"
    limit the error of a consistent hypothesis, by the VC, Vapnik, Blumer and hypergeometric bounds.
    Readings: a table of each ε at this N, and how many times the truth it is. `own` adds your own bound.

    >>> bounds_against_truth().readings["The truth"]
    '0.0428'
    """
    if own is not None and not isinstance(own, bounds.Bound):
        raise TypeError(f"own must be a bound such as bounds.vapnik(d=2), not {own!r}")
    scene = Scene(
        "bounds_against_truth",
        tr("How far is each bound from the truth?"),
        Choice("question", tr("Question"), {name: tr(caption) for name, caption in QUESTIONS.items()}),
        Choice("delta", "δ", {0.05: "0.05", 0.001: "0.001"}),
        Slider("n", tr("Examples N"), SIZES, start=1000),
    )

    @cache
    def curves(question: str, delta: float) -> dict[str, list[float]]:
        rivals = {**_guarantees(question), **({f"Yours: {own.name}": own.epsilon} if own else {})}
        return {name: [_promise(rival, n, delta) for n in SIZES] for name, rival in rivals.items()}

    def style(name: str) -> str:
        return STYLES.get(name, "line sky")

    def chart(question: str, delta: float, n: int) -> str:
        plot = _plot(lowest=0.01 if question == "gap" else 2e-4)
        marks = [plot.boxes([((SIZES[0], 1), (SIZES[-1], 2))], "wash muted"), plot.upright(n, "muted")]
        for name, values in curves(question, delta).items():
            known = {size: value for size, value in zip(SIZES, values, strict=True) if math.isfinite(value)}
            marks.append(plot.line(known, known.values(), style(name).removeprefix("line ")))
            marks.append(plot.marker(n, known[n], style(name).split()[1]) if n in known else "")
        return panel(tr(MEANINGS[question]), plot.draw(tr("Each bound and the truth against N"), *marks))

    def table(question: str, delta: float, n: int) -> str:
        at_n = {name: values[SIZES.index(n)] for name, values in curves(question, delta).items()}
        lines = []
        for name in sorted(at_n, key=at_n.__getitem__, reverse=True):
            ratio = at_n[name] / at_n[TRUTH]
            value, times = (
                (number(at_n[name]), number(ratio)) if math.isfinite(ratio) else (tr_as("value", "none"), "–")
            )
            shown = tr("Yours: {name}", name=tr(own.name)) if own and name not in STYLES else tr(name)
            lines.append(row(key(style(name), shown), tag("b", "", value, data_reading=name), times))
        note = tag("p", "note", tr("A value of 1 or more, in the grey band, says nothing."))
        return panel(
            tr("At N = {n}", n=grouped(n)), grid("ranking", [tr("Bound"), "ε", tr("÷ truth")], lines), note
        )

    return Explorer(scene.show(panels(scene.part(chart), scene.part(table))), {})


def _plot(lowest: float) -> Plot:
    ticks = [tick for tick in (0.001, 0.01, 0.1, 1) if tick >= lowest]
    across = Axis(tr("examples N"), SIZES[0], SIZES[-1], (50, 200, 1000, 5000), log=True)
    return Plot(across, Axis("ε", lowest, 2, ticks, log=True), height=250)


def _promise(guarantee: Guarantee, n: int, delta: float) -> float:
    try:
        return guarantee(n=n, delta=delta)
    except ValueError:  # N is outside the bound's conditions
        return math.inf


def _guarantees(question: str) -> Mapping[str, Guarantee]:
    d = 2 if question == "intervals" else 1
    m = growth.sauer(d)  # exactly the growth function, for both classes
    shared = {"VC": bounds.vc(growth=m).epsilon, "Vapnik": bounds.vapnik(d=d).epsilon}
    if question == "gap":
        return shared | {
            "Parrondo": bounds.parrondo(growth=m).epsilon,
            "Devroye": bounds.devroye(growth=m).epsilon,
            "Rademacher": bounds.rademacher(growth=m).epsilon,
            TRUTH: experiments.threshold_epsilon,
        }
    failure = experiments.interval_failure if d == 2 else experiments.threshold_failure
    return shared | {
        "Blumer et al.": bounds.blumer(d=d).epsilon,
        "Hypergeometric": partial(bounds.hypergeometric_tail, errors=0, growth=m),
        TRUTH: partial(_exact_epsilon, failure),
    }


def _exact_epsilon(failure: Callable[..., float], n: int, delta: float) -> float:
    from scipy.optimize import brentq

    return brentq(lambda eps: failure(n=n, eps=eps) - delta, 1e-6, 0.2499)
