"""Figures about training error and true error: how they differ, and what choosing does to the first."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from learnable.experiments import Estimate
from learnable.figures.palette import AMBER, BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.style import LABEL_MARKS, BookFigure, figure
from learnable.language import tr

Rule = Callable[[int], int]


def disagreement(
    target: Rule, h: Rule, points: Sequence[int], sample: Sequence[tuple[int, int]], xlabel: str
) -> BookFigure:
    """A target, a hypothesis and a sample on one line, shaded where the hypothesis is wrong."""
    fig, ax = figure(height=2.2)
    marks: list[tuple[int, float, int]] = [
        (x, y, rule(x)) for y, rule in enumerate((target, h)) for x in points
    ]
    for i, (x, label) in enumerate(sample):
        marks.append((x, 2 + 0.45 * sample[:i].count((x, label)), label))
    for x, y, label in marks:
        ax.plot(x, y, "o", markersize=9, **LABEL_MARKS[bool(label)])
    for x in points:
        if h(x) != target(x):
            ax.axvspan(x - 0.44, x + 0.44, color=AMBER, alpha=0.28, linewidth=0, zorder=0)
    ax.set_xticks(points)
    ax.set_yticks(range(3), [tr("target $c$"), tr("rule $h$"), tr("sample $S$")])
    ax.set(xlabel=xlabel, xlim=(points[0] - 0.7, points[-1] + 0.7), ylim=(3, -0.55))
    ax.tick_params(length=0, labelsize=9)
    ax.tick_params(axis="y", labelcolor=INK, labelsize=11)
    ax.spines[:].set_visible(False)
    return fig


def two_errors(errors: Mapping[int, tuple[Any, Any]], chosen: int, xlabel: str) -> BookFigure:
    """(E_in, E_out) for each value of a parameter, with the gap of the chosen hypothesis marked."""
    fig, ax = figure()
    e_in, e_out = np.array(list(errors.values()), dtype=float).T
    ax.plot(list(errors), e_out, "o-", color=INK, markersize=4, label=tr(r"true error $E_\mathrm{out}$"))
    ax.plot(
        list(errors), e_in, "s--", color=PURPLE, markersize=4, label=tr(r"training error $E_\mathrm{in}$")
    )
    low, high = map(float, errors[chosen])
    ax.annotate("", (chosen, low), (chosen, high), arrowprops={"arrowstyle": "<->", "color": MUTED})
    ax.text(chosen + 0.3, (low + high) / 2, tr("gap"), va="center")
    ax.text(chosen, low - 0.03, "$g$", ha="center", va="top")
    best = min(errors, key=lambda value: errors[value][1])
    ax.text(best, e_out.min() - 0.03, "$h^*$", ha="center", va="top")
    ax.set(xlabel=xlabel, ylabel=tr("error"), ylim=(0, None), xticks=list(errors))
    ax.set_xlim(min(errors) - 0.7, max(errors) + 1.7)
    ax.tick_params(labelsize=9)
    fig.legend_above(ncols=2)
    return fig


def coverage(curves: Mapping[str, Sequence[float]], errors: Sequence[float], promised: float) -> BookFigure:
    """The coverage of some intervals against the true error, beside what they promise."""
    fig, ax = figure(height=3.2)
    for (name, values), colour, width in zip(curves.items(), cycle((RED, BLUE)), cycle((2.2, 1.2))):
        ax.plot(errors, values, color=colour, linewidth=width, label=name)
    ax.axhline(promised, color=INK, linestyle="--", linewidth=1, label=tr("the promised {p}", p=promised))
    ax.set(xlabel=tr("true error $p$"), ylabel=tr("coverage"), xlim=(0, None), ylim=(0.5, 1.01))
    ax.legend(loc="lower right")
    return fig


def luckiest(
    distributions: Mapping[str, np.ndarray], truth: float, window: tuple[float, float]
) -> BookFigure:
    """Distributions of a training error, each given as the chances of 0, 1, ..., N mistakes."""
    fig, ax = figure(height=3.2)
    for (name, chances), colour in zip(distributions.items(), cycle((BLUE, GREEN, RED))):
        rates = np.linspace(0, 1, len(chances))
        ax.fill_between(rates, chances, step="mid", color=colour, alpha=0.2, linewidth=0)
        ax.step(rates, chances, where="mid", color=colour, linewidth=1.3)
        peak = chances.argmax()
        ax.text(rates[peak] + 0.007, chances[peak] + 0.006, name, color=colour)
    ax.axvline(truth, color=INK, linestyle="--", linewidth=1)
    ax.text(truth + 0.007, 0.97, tr("true error"), transform=ax.get_xaxis_transform(), va="top")
    ax.margins(y=0.12)
    ax.set(xlabel=tr("training error of the winner"), ylabel=tr("probability"), xlim=window, ylim=(0, None))
    return fig


def learning_curves(runs: Mapping[int, Mapping[str, Estimate]], best: float) -> BookFigure:
    """Mean ``e_in`` and ``e_out`` against N, with bars of two standard errors, around the best true error."""
    fig, ax = figure(height=3.3)
    series = (
        ("e_out", tr("mean true error of $g$"), INK, "o-"),
        ("e_in", tr("mean training error of $g$"), PURPLE, "s--"),
    )
    for key, name, colour, style in series:
        means = [run[key].value for run in runs.values()]
        bars = [2 * run[key].standard_error for run in runs.values()]
        ax.errorbar(list(runs), means, bars, fmt=style, color=colour, markersize=4, capsize=3, label=name)
    ax.axhline(best, color=GREEN, linestyle=":", label=tr("true error of $h^*$"))
    ax.set(xscale="log", xlabel=tr("examples $N$"), ylabel=tr("error"), ylim=(0, None))
    ax.set_xticks(list(runs), map(str, runs))
    ax.minorticks_off()
    ax.legend()
    return fig
