"""Chapters 5 and 9: fit against penalty along nested classes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from .. import bounds, classes, experiments, learners
from ..classes.line import interval_union
from ..language import tr, tr_later
from .controls import Slider
from .markup import number, reading, readings, tag, words
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

SIZES = (50, 100, 200, 500, 1000, 2000)
NOISES = (0, 0.1, 0.2, 0.3)
BINS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
MOST_INTERVALS = 7
DELTA = 0.05
SHOWN = 100  # examples in the strip: more would hide one another
LINE = Plot(Axis("", 0, 1), Axis("", 0, 1), height=14)
KEYS = {
    "line blue": "E_{in}",
    "dashed muted": tr_later("penalty"),
    "line red": tr_later("their sum"),
    "dashed green": "E_{out}",
}


def fit_and_penalty(n: int = 200, noise: float = 0.1) -> Explorer:
    """Cut [0, 1] into equal bins and let each take its majority label: more bins fit better and cost more.

    The class with b bins has 2^b hypotheses, and the target is a union of two intervals.
    Controls: "Bins" (1 to 256; `bins`), "Examples N" (50 to 2,000; `n`), "Label noise" (0 to 0.3; `noise`).
    Strips show the target, the examples and the fit. The chart has E_in, the penalty
    √((ln |H| + ln(1/δ))/(2N)), their sum and E_out, against the bins; δ = 0.05 for each class by itself.
    Readings: those four numbers for the chosen class.
    """
    scene = _scene(
        "fit_and_penalty",
        tr("A better fit costs a larger penalty"),
        Slider("bins", tr("Bins"), BINS, start=8),
    )
    across = Axis(tr("bins, which is log₂ |H|"), 1, 256, (1, 4, 16, 64, 256), log=True)
    plot = _plot(across, tr("error, with δ = {delta} for each class", delta=DELTA))
    problems = {noise: experiments.NoisyIntervals([(0.14, 0.48), (0.69, 0.88)], noise) for noise in NOISES}
    sample = _samples(problems)

    @cache
    def fits(n: int, noise: float) -> dict[int, learners.Candidate]:
        inputs, labels = np.array(sample(n, noise)).T
        return {bins: _vote_in_bins(inputs, labels, bins) for bins in BINS}

    @cache
    def e_outs(n: int, noise: float) -> dict[int, float]:
        return {bins: problems[noise].e_out(fit.hypothesis) for bins, fit in fits(n, noise).items()}

    scene.show(
        _strips(
            _target_strip(problems[0]),
            scene.part(lambda n, noise: _example_strips(sample(n, noise))),
            scene.part(
                lambda n, noise, bins: _strip(tr("Best fit"), fits(n, noise)[bins].hypothesis, "blue")
            ),
        ),
        plot.draw(
            tr("Training error, penalty, their sum and true error against the number of bins"),
            scene.part(lambda n, noise: _curves(plot, fits(n, noise), e_outs(n, noise))),
            scene.part(
                lambda n, noise, bins: _markers(plot, bins, fits(n, noise)[bins], e_outs(n, noise)[bins])
            ),
            keys={mark: tr(label) for mark, label in KEYS.items()},
        ),
        scene.part(lambda n, noise, bins: readings(*_results(fits(n, noise)[bins], e_outs(n, noise)[bins]))),
    )
    return Explorer(scene, {"n": n, "noise": noise})


def _vote_in_bins(inputs: np.ndarray, labels: np.ndarray, bins: int) -> learners.Candidate:
    places = (inputs * bins).astype(int)
    votes = np.bincount(places, weights=2 * labels - 1, minlength=bins) > 0
    ends = np.flatnonzero(np.diff(votes, prepend=False, append=False)).reshape(-1, 2) / bins
    g = interval_union(map(tuple, ends.tolist()))
    penalty = bounds.hoeffding(size=2**bins, sides=1).epsilon(n=len(inputs), delta=DELTA)
    return learners.Candidate(g, float(np.mean(votes[places] != labels)), DELTA, penalty)


def srm(n: int = 200, noise: float = 0.1) -> Explorer:
    """Structural risk minimization over unions of k = 1, ..., 7 intervals, for a target made of three.

    Controls: "Examples N" (50 to 2,000; `n`) and "Label noise" (0 to 0.3; `noise`). Strips show the
    target, the examples, SRM's choice and the best fit with 7 intervals. The chart has E_in, Vapnik's penalty
    for d = 2k with δ = 0.05 shared equally, their sum and E_out, against k. Readings: the chosen k, its E_in,
    penalty, their sum and E_out, and the E_out of the largest class.
    """
    scene = _scene("srm", tr("SRM picks the class with the smallest bound"))
    ks = range(1, MOST_INTERVALS + 1)
    across = Axis(tr("intervals k, with d = 2k"), ks[0], ks[-1], ks)
    plot = _plot(across, tr("error, with δ = {delta} shared equally", delta=DELTA))
    target = [(0.05, 0.35), (0.55, 0.69), (0.87, 0.92)]
    problems = {noise: experiments.NoisyIntervals(target, noise) for noise in NOISES}
    sample = _samples(problems)

    @cache
    def selection(n: int, noise: float) -> tuple[learners.Selection, dict[int, float]]:
        found = problems[noise].srm(sample(n, noise), most=MOST_INTERVALS, delta=DELTA)
        return found, {k: problems[noise].e_out(fit.hypothesis) for k, fit in found.candidates.items()}

    def strips(n: int, noise: float) -> str:
        found, _ = selection(n, noise)
        chosen = _strip(f"SRM, k = {found.chosen}", found.best.hypothesis, "blue")
        largest = _strip(f"ERM, k = {ks[-1]}", found.candidates[ks[-1]].hypothesis, "purple")
        return _example_strips(sample(n, noise)) + chosen + largest

    def chart(n: int, noise: float) -> str:
        found, e_outs = selection(n, noise)
        return _curves(plot, found.candidates, e_outs) + _markers(
            plot, found.chosen, found.best, e_outs[found.chosen]
        )

    def results(n: int, noise: float) -> str:
        found, e_outs = selection(n, noise)
        return readings(
            reading("chosen", tr("Chosen k"), found.chosen),
            *_results(found.best, e_outs[found.chosen]),
            reading("largest", tr("E_{{out}} for k = {k}", k=ks[-1]), number(e_outs[ks[-1]]), "purple"),
        )

    scene.show(
        _strips(_target_strip(problems[0]), scene.part(strips)),
        plot.draw(
            tr("Training error, penalty, their sum and true error against the number of intervals"),
            scene.part(chart),
            keys={mark: tr(label) for mark, label in KEYS.items()},
        ),
        scene.part(results),
    )
    return Explorer(scene, {"n": n, "noise": noise})


def _scene(name: str, title: str, *first: Slider) -> Scene:
    return Scene(
        name, title, *first, Slider("n", tr("Examples N"), SIZES), Slider("noise", tr("Label noise"), NOISES)
    )


def _plot(across: Axis, upwards: str) -> Plot:
    return Plot(across, Axis(upwards, 0, 1, (0, 0.25, 0.5, 0.75, 1)), height=220)


def _samples(problems: Mapping[float, experiments.NoisyIntervals]) -> Callable[[int, float], learners.Sample]:
    """A larger N extends the same sample, and more noise flips more of the same labels."""
    longest = {noise: problem.sample(SIZES[-1]) for noise, problem in problems.items()}
    return lambda n, noise: longest[noise][:n]


def _strips(*rows: str) -> str:
    note = tag("p", "note", tr("The ticks are the examples, up to the first {n}.", n=SHOWN))
    return tag("div", "", tag("div", "strips", *rows), note)


def _strip(name: str, h: classes.Hypothesis, colour: str) -> str:
    # An interval around a single example would be too thin to see.
    boxes = LINE.boxes((((low, 0), (max(high, low + 0.004), 1)) for low, high in h.intervals), colour)
    return tag("span", "", words(name)) + LINE.strip(
        tr("{name}: where the label is 1", name=name), LINE.band(0, 1, "muted"), boxes
    )


def _target_strip(problem: experiments.NoisyIntervals) -> str:
    return _strip(tr("Target"), problem.target, "ink")


def _example_strips(sample: learners.Sample) -> str:
    rows = []
    for label, colour in ((1, "blue"), (0, "red")):
        ticks = LINE.segments(
            (((x, 0.15), (x, 0.85)) for x, y in sample[:SHOWN] if y == label), f"{colour} thin"
        )
        rows.append(tag("span", "", tr("Labelled {label}", label=label)))
        rows.append(LINE.strip(tr("Examples with label {label}", label=label), ticks))
    return "".join(rows)


def _heights(fit: learners.Candidate, e_out: float) -> Sequence[float]:
    """In the order of KEYS."""
    return fit.e_in, fit.penalty, fit.bound, e_out


def _curves(plot: Plot, fits: Mapping[int, learners.Candidate], e_outs: Mapping[int, float]) -> str:
    series = zip(*(_heights(fit, e_outs[size]) for size, fit in fits.items()), strict=True)
    return "".join(
        plot.line(fits, ys, style.removeprefix("line ")) for ys, style in zip(series, KEYS, strict=True)
    )


def _markers(plot: Plot, size: int, fit: learners.Candidate, e_out: float) -> str:
    heights = zip(_heights(fit, e_out), KEYS, strict=True)
    return plot.upright(size) + "".join(plot.marker(size, y, style.split()[1]) for y, style in heights)


def _results(fit: learners.Candidate, e_out: float) -> list[str]:
    return [
        reading("e_in", "E_{in}", number(fit.e_in), "blue"),
        reading("penalty", tr("Penalty"), number(fit.penalty)),
        reading("bound", tr("Their sum"), number(fit.bound), "red"),
        reading("e_out", "E_{out}", number(e_out), "green"),
    ]
