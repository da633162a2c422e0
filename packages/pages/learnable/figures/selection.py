"""Figures about sample sizes, choosing among classes, and threshold networks."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from learnable.figures.palette import AMBER, BLUE, GREEN, INK, MUTED, PAPER, PURPLE, RED, SERIES
from learnable.figures.style import BookFigure, figure
from learnable.language import tr
from learnable.learners import Sample, Selection

DASHES = ("--", "-.", ":", (0, (6, 1.5)), (0, (3, 1, 1, 1, 1, 1)), (0, (1, 0.6)), (0, (2, 2)))


def beside_truth(
    xs: ArrayLike, curves: Mapping[str, ArrayLike], truth: ArrayLike, *, xlabel: str, ylabel: str
) -> BookFigure:
    """Bounds, in broken lines, and the truth, in a solid one, on logarithmic axes."""
    fig, ax = figure(height=3.7)
    for (name, values), colour, dash in zip(curves.items(), cycle((*SERIES, MUTED)), cycle(DASHES)):
        ax.plot(xs, values, color=colour, linestyle=dash, label=name)
    ax.plot(xs, truth, color=INK, label=tr("the truth"))
    ax.set(xscale="log", yscale="log", xlabel=xlabel, ylabel=ylabel)
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.grid(axis="y")
    fig.legend_above(ncols=3, handlelength=2.8)
    return fig


def sample_sizes(
    sizes: Mapping[str, Callable[..., Any]], truth: Callable[..., int], delta: float
) -> BookFigure:
    """Sample sizes, each a function of eps and delta, against eps."""
    tolerances = [0.005, 0.01, 0.02, 0.05, 0.1]
    curves = {name: [size(eps=eps, delta=delta) for eps in tolerances] for name, size in sizes.items()}
    exact = [truth(eps=eps, delta=delta) for eps in tolerances]
    fig = beside_truth(
        tolerances, curves, exact, xlabel=tr(r"tolerance $\varepsilon$"), ylabel=tr("examples $N$")
    )
    fig.axes[0].set_xticks(tolerances, map(str, tolerances))
    return fig


def labelled_points(ax: Axes, xs: ArrayLike, ys: ArrayLike, labels: ArrayLike, size: float = 5) -> None:
    """Label 1 as a filled mark and label 0 as a hollow one."""
    x, y, ones = np.asarray(xs), np.asarray(ys), np.asarray(labels, dtype=bool)
    ax.plot(x[ones], y[ones], "o", markersize=size, color=BLUE)
    ax.plot(x[~ones], y[~ones], "o", markersize=size, color=RED, markerfacecolor="none")


def interval_fits(sample: Sample, fits: Mapping[int, Any], target: Any) -> BookFigure:
    """One strip for each union of intervals, by its allowance k, over the same sample."""
    fig, axes = figure(rows=len(fits), height=1.15 * len(fits) + 0.4, sharex=True, squeeze=False)
    xs, labels = zip(*sample, strict=True)
    for ax, (k, fit) in zip(axes.flat, fits.items(), strict=True):
        for low, high in fit.intervals:
            ax.axvspan(low, high, color=BLUE, alpha=0.22, linewidth=2)
        for end in np.ravel(target.intervals):
            ax.axvline(end, color=INK, linestyle="--", linewidth=0.8)
        labelled_points(ax, xs, labels, labels, size=4)
        ax.set(xlim=(0, 1), ylim=(-0.4, 1.4), yticks=(0, 1), ylabel=tr("label"))
        ax.set_title(f"$k = {k}$", loc="left")
    axes[-1, 0].set_xlabel(tr("input $x$"))
    return fig


def penalty(ratios: Sequence[float], penalties: Sequence[float]) -> BookFigure:
    """Vapnik's formula against N/d, dashed where 2N < d."""
    fig, ax = figure(height=3.1)
    x, y = np.asarray(ratios), np.asarray(penalties)
    valid = x >= 0.5
    ax.plot(x[valid], y[valid], color=BLUE)
    ax.plot(x[~valid], y[~valid], color=RED, linestyle="--")
    ax.axvspan(0.04, 0.5, color=RED, alpha=0.1, linewidth=0)
    ax.axhline(1, color=MUTED, linestyle=":", linewidth=1)
    ax.text(0.048, 1.55, tr("$2N < d$:\nno theorem"), va="top", fontsize=10)
    ax.text(x[-1], 1.03, tr("above 1 it says nothing"), ha="right", va="bottom", color=MUTED, fontsize=10)
    ax.set(
        xscale="log", xlim=(0.04, x[-1]), ylim=(0, 1.6), xlabel="$N/d$", ylabel=tr(r"penalty $\varepsilon$")
    )
    ax.xaxis.set_major_formatter("{x:g}")
    return fig


def trade_off(selection: Selection, e_out: Callable[[Any], float]) -> BookFigure:
    """Each class's training error, true error and bound, with a ring round the choice."""
    fig, ax = figure()
    ks, found = list(selection.candidates), selection.candidates.values()
    fits, limits = [c.e_in for c in found], [c.bound for c in found]
    ax.fill_between(ks, fits, limits, color=AMBER, alpha=0.15, linewidth=0, label=tr("penalty"))
    ax.plot(ks, limits, "s-", color=PURPLE, markersize=4, label=tr(r"$E_\mathrm{in}$ + penalty"))
    ax.plot(
        ks, [e_out(c.hypothesis) for c in found], "o-", color=INK, markersize=4, label=r"$E_\mathrm{out}$"
    )
    ax.plot(ks, fits, "^--", color=GREEN, markersize=4, label=r"$E_\mathrm{in}$")
    ax.plot(selection.chosen, selection.best.bound, "o", markersize=14, markerfacecolor="none", color=PURPLE)
    ax.set(xlabel=tr("intervals allowed, $k$"), ylabel=tr("error"), ylim=(0, None))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    fig.legend_above(ncols=4)
    return fig


def small_network() -> BookFigure:
    """Three threshold units, and the strip with which they give a square the XOR labelling."""
    fig, (wiring, plane) = figure(columns=2, height=2.8, gridspec_kw={"wspace": 0.1})
    places = {"$x_1$": (0, 1), "$x_2$": (0, 0), "1": (1, 1), "2": (1, 0), "3": (2, 0.5), "label": (3, 0.5)}
    reads = {"1": ("$x_1$", "$x_2$"), "2": ("$x_1$", "$x_2$"), "3": ("1", "2"), "label": ("3",)}
    arrow = {"arrowstyle": "-|>", "color": MUTED, "shrinkA": 15, "shrinkB": 15}
    for name, place in places.items():
        ring = {"boxstyle": "circle,pad=0.5", "facecolor": PAPER} if name.isdigit() else None
        if name == "label":  # it begins where its arrow ends, however long the word is
            wiring.annotate(tr("label"), place, (-13, 0), textcoords="offset points", va="center")
        else:
            wiring.text(*place, name, ha="center", va="center", bbox=ring)
        for source in reads.get(name, ()):
            wiring.annotate("", place, places[source], arrowprops=arrow)
    wiring.set(xlim=(-0.3, 3.4), ylim=(-0.4, 1.4))
    wiring.set_axis_off()

    x = np.array([-0.5, 1.5])
    plane.fill_between(x, 0.5 - x, 1.5 - x, color=BLUE, alpha=0.15, linewidth=0)
    for unit, level, middle in ((1, 0.5, 0.35), (2, 1.5, 0.65)):
        plane.plot(x, level - x, color=INK, linewidth=1)
        plane.text(
            middle, middle, tr("unit {n}", n=unit), rotation=-45, ha="center", va="center", fontsize=10
        )
    labelled_points(plane, [0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0], size=10)
    plane.set(xlim=x, ylim=x, xticks=(0, 1), yticks=(0, 1), xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    return fig
