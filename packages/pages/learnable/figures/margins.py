"""Figures about trained classifiers: their errors beside a bound, their norms and their margins."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from learnable.figures.palette import BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.style import BookFigure, figure, grouped_tick
from learnable.figures.tables import round_up
from learnable.language import tr

Lines = Mapping[str, ArrayLike]


def errors(xs: ArrayLike, lines: Lines, true: ArrayLike, undrawn: ArrayLike, **options: Any) -> BookFigure:
    """Named lines above the true error and the error on undrawn images; `options` go to `Axes.set`."""
    fig, ax = figure(height=3.6)
    _errors(ax, xs, lines, true, undrawn)
    ax.set(ylabel=tr("error"), **options)
    fig.legend_above(ncols=2)
    return fig


def double_descent(widths: Sequence[int], found: Lines, distinct: int) -> BookFigure:
    """The "training", "true" and "undrawn" errors in `found` against the width, above its "norm"."""
    fig, (top, bottom) = figure(rows=2, height=4.8, sharex=True, height_ratios=(3, 2))
    _errors(top, widths, {tr("training error"): found["training"]}, found["true"], found["undrawn"])
    top.set(ylabel=tr("error"), xscale="log")
    top.legend(loc="upper right")
    bottom.semilogy(widths, found["norm"], color=PURPLE)
    bottom.set(xlabel=tr("hidden units"), ylabel=tr(r"length $\|w\|$"))
    for ax in (top, bottom):
        ax.axvline(distinct, color=MUTED, linewidth=1, linestyle=":")
    for axis in (bottom.xaxis, bottom.yaxis):
        axis.set_major_formatter(grouped_tick)
    return fig


def margin_shares(margins: Lines, limits: Lines, levels: ArrayLike) -> BookFigure:
    """For each named vote, the share of its margins up to each level, and the upper bound on that share."""
    fig, ax = figure(height=3.3)
    for (name, found), colour, width in zip(margins.items(), cycle((RED, BLUE)), cycle((1.3, 2.4))):
        ax.ecdf(found, color=colour, linewidth=width, label=name)
        ax.plot(levels, limits[name], "--", color=colour, linewidth=width, label=tr("its bound"))
    ax.set(
        xlabel=tr(r"level $\rho$"), ylabel=tr(r"share with margin $\leq \rho$"), xlim=(0, 1), ylim=(0, 1.03)
    )
    fig.legend_above(ncols=2)
    return fig


def certified(found: Mapping[str, tuple[float, float, float]]) -> BookFigure:
    """For each named classifier, a bar for its bound, with marks at its true error and on undrawn images."""
    fig, ax = figure(height=3.3)
    limits, true, undrawn = zip(*found.values(), strict=True)
    bars = ax.barh(list(found), limits, color=PURPLE, alpha=0.45, height=0.6, linewidth=0, label=tr("bound"))
    ax.bar_label(bars, [f"{round_up(limit, places=3):.3f}" for limit in limits], padding=5, fontsize=10)
    ax.plot(true, list(found), "|", color=INK, markersize=16, markeredgewidth=2, label=tr("true error"))
    ax.plot(undrawn, list(found), "x", color=RED, markersize=5, label=tr("undrawn"))
    ax.axvline(1 / 2, color=MUTED, linewidth=1, linestyle=":")
    ax.set(xlabel=tr("error"), xlim=(0, 1), ylim=(len(found) - 0.5, -0.5))
    fig.legend_above(ncols=3)
    return fig


def _errors(ax: Axes, xs: ArrayLike, lines: Lines, true: ArrayLike, undrawn: ArrayLike) -> None:
    for (name, ys), colour, dash in zip(lines.items(), cycle((BLUE, GREEN)), cycle(("--", "-."))):
        ax.plot(xs, ys, color=colour, linestyle=dash, label=name)
    ax.plot(xs, true, color=INK, label=tr("true error"))
    ax.plot(xs, undrawn, color=RED, linestyle=":", label=tr("undrawn images"))
    ax.grid(axis="y")
