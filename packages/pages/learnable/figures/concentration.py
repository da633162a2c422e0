"""Figures about averages staying near their means, for one hypothesis and for many."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from learnable.experiments import Estimate
from learnable.figures.palette import AMBER, BLUE, GREEN, INK, MUTED, PAPER, PURPLE, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr

Curves = Mapping[str, ArrayLike]


def errors_against_truth(e_out: np.ndarray, e_in: np.ndarray) -> BookFigure:
    """One dot for each hypothesis, with a ring round the one of least training error."""
    fig, ax = figure()
    top, chosen = 1.08 * max(e_out.max(), e_in.max()), e_in.argmin()
    ax.plot([0, top], [0, top], color=INK, linewidth=1, label=tr("no gap"))
    ax.plot(e_out, e_in, "o", color=BLUE, markersize=4, alpha=0.7, label=tr("a hypothesis"))
    ring = {"markersize": 12, "markerfacecolor": "none", "label": tr("the learner's choice $g$")}
    ax.plot(e_out[chosen], e_in[chosen], "o", color=RED, **ring)
    ax.set(xlim=(0, top), ylim=(0, top))
    ax.set(xlabel=tr(r"true error $E_\mathrm{out}$"), ylabel=tr(r"training error $E_\mathrm{in}$"))
    ax.legend()
    return fig


def covers(values: np.ndarray, edge: float, curves: Curves) -> BookFigure:
    """The step that is 1 from `edge` onwards, under curves that never dip below it."""
    fig, ax = figure()
    ax.fill_between([edge, values[-1]], 1, color=MUTED, alpha=0.15, linewidth=0)
    ax.plot([values[0], edge, edge, values[-1]], [0, 0, 1, 1], color=INK, label=tr("the step"))
    for (name, heights), colour, dash in zip(
        curves.items(), (GREEN, PURPLE, BLUE), (":", "-.", "--"), strict=False
    ):
        ax.plot(values, heights, color=colour, linestyle=dash, label=name)
    ax.set(
        ylim=(-0.05, 2), yticks=(0, 1, 2), xlabel=tr(r"value of the average $\bar Z$"), ylabel=tr("height")
    )
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 1.14), ncols=4, columnspacing=1.2)
    return fig


def chord(s: float, z: float) -> BookFigure:
    """The exponential below its chord on [0, 1], compared at the point z."""
    fig, ax = figure(height=2.8)
    grid = np.linspace(0, 1, 60)
    curve, line = np.exp(s * grid), 1 - grid + grid * np.exp(s)
    ax.fill_between(grid, curve, line, color=AMBER, alpha=0.2, linewidth=0)
    ax.plot(grid, line, color=RED, linestyle="--", label=tr("the chord $1 - z + z e^s$"))
    ax.plot(grid, curve, color=BLUE, label=tr("the curve $e^{sz}$"))
    ax.plot([z, z], [np.exp(s * z), 1 - z + z * np.exp(s)], "o:", color=INK, linewidth=1, markersize=5)
    ax.set(ylim=(0, None), xlabel=tr("value $z$"), ylabel=tr("height"))
    ax.legend()
    return fig


def decay(
    sizes: Sequence[int],
    ceilings: Curves,
    exact: Curves,
    simulated: Mapping[str, Mapping[int, Estimate]] | None = None,
) -> BookFigure:
    """Bounds on a probability against the sample size, beside exact and simulated values."""
    fig, ax = figure()
    styles = zip(cycle((BLUE, PURPLE, GREEN)), cycle(("--", "-.", ":")))
    for (name, values), (colour, dash) in zip(ceilings.items(), styles, strict=False):
        ax.plot(sizes, values, color=colour, linestyle=dash, label=name)
    for name, values in exact.items():
        ax.plot(sizes, values, color=INK, label=name)
    for name, found in (simulated or {}).items():
        means, bars = [e.value for e in found.values()], [2 * e.standard_error for e in found.values()]
        ax.errorbar(list(found), means, bars, fmt="o", color=RED, markersize=4, elinewidth=1, label=name)
    ax.set(yscale="log", xlabel=tr("examples $N$"), ylabel=tr("probability"))
    ax.legend()
    return fig


def two_gaps(best: tuple[float, float], chosen: tuple[float, float]) -> BookFigure:
    """How ERM loses two gaps. Each hypothesis is given as (E_in, E_out)."""
    fig, ax = figure(height=2.5)
    for y, (e_in, e_out) in enumerate((chosen, best)):
        ax.annotate(
            "",
            (e_in, y),
            (e_out, y),
            arrowprops={"arrowstyle": "->", "color": MUTED, "shrinkA": 7, "shrinkB": 7},
        )
        ax.text((e_in + e_out) / 2, y + 0.12, tr(r"at most $\varepsilon$"), ha="center")
    ax.plot([chosen[1], best[1]], [0, 1], "s", color=INK, markersize=8, label=tr("true error"))
    training = {"markersize": 9, "markerfacecolor": PAPER, "markeredgewidth": 2, "linewidth": 1}
    ax.plot([chosen[0], best[0]], [0, 1], "o:", color=BLUE, label=tr("training error"), **training)
    ax.set(ylim=(-0.4, 1.4), xlabel=tr("error"))
    ax.set_yticks((0, 1), (tr("chosen $g$"), tr("best $h^*$")), color=INK)
    fig.legend_above(ncols=2)
    return fig
