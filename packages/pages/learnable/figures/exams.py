"""Sketches of the kind that belong in an exam answer."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from matplotlib.patches import Rectangle

from learnable.bounds import Bound
from learnable.classes import Hypothesis
from learnable.figures.palette import BLUE, INK, RED
from learnable.figures.shattering import REGION, Labels, Points, dots, gallery, line_axes, number_line
from learnable.figures.style import BookFigure, figure
from learnable.language import tr, tr_count

__all__ = ["gallery", "runs", "sample_sizes", "square_between"]


def runs(covers: Mapping[Labels, Hypothesis]) -> BookFigure:
    """Labellings of the points 1, 2, …, each with the union of intervals that covers its ones."""
    fig, ax = figure(height=0.45 * len(covers) + 0.5)
    captions = []
    for row, (labels, h) in enumerate(covers.items()):
        number_line(ax, row, range(1, len(labels) + 1), labels, h.intervals)
        captions.append(tr_count("{n} run", "{n} runs", len(h.intervals)))
    longest = max(map(len, covers))
    line_axes(ax, range(1, longest + 1), captions)
    ax.set_xlim(-0.3, longest + 1.3)
    return fig


def square_between(named: Mapping[str, Any], squares: Sequence[Hypothesis]) -> BookFigure:
    """Four named points, the first two labelled 1, under each of some squares."""
    fig, axes = figure(columns=len(squares), height=3.2, sharex=True, sharey=True)
    points: Points = list(named.values())
    for ax, square in zip(axes, squares, strict=True):
        side = square.high[0] - square.low[0]
        ax.add_patch(Rectangle(square.low, side, side, **REGION))
        dots(ax, points, (1, 1, 0, 0), size=9)
        for place, (name, x) in enumerate(named.items()):
            offset = (-17 if place == 0 else 17, 0)
            ax.annotate(f"${name}$", x, offset, textcoords="offset points", ha="center", va="center")
            if place >= 2 and square(x):
                ax.plot(*x, "o", markersize=16, markerfacecolor="none", color=INK)
        ax.set_aspect("equal")
        ax.margins(0.16, 0.08)
        ax.set_axis_off()
    return fig


def sample_sizes(bounds: Mapping[str, Bound], errors: Sequence[float], delta: float) -> BookFigure:
    """The sample sizes of four bounds against ε. They come in two pairs, and a pair shares a colour."""
    fig, ax = figure(height=3.7)
    looks = product(((RED, "s"), (BLUE, "o")), ("--", "-"))
    for (name, bound), ((colour, marker), dash) in zip(bounds.items(), looks, strict=True):
        sizes = [bound.sample_size(eps=eps, delta=delta) for eps in errors]
        ax.plot(errors, sizes, color=colour, linestyle=dash, marker=marker, markersize=4, label=name)
    ax.set(
        xscale="log",
        yscale="log",
        xlabel=tr(r"tolerance $\varepsilon$"),
        ylabel=tr("examples $N$ that suffice"),
    )
    ax.set_xticks(errors, map(str, errors))
    ax.minorticks_off()
    fig.legend_above(ncols=2, handlelength=3)
    return fig
