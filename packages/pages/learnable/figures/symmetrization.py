"""Figures for the proof of the VC bound: bad events, the ghost sample, the pool and its splits."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from learnable.figures.palette import AMBER, BLUE, GRID, INK, MUTED, PAPER, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr, tr_as

Span = tuple[float, float]

E_IN, E_OUT = r"$E_\mathrm{in}$", r"$E_\mathrm{out}$"


def overlap(events: Sequence[Span]) -> BookFigure:
    """Events on samples of two inputs, each "both inputs lie in this span": one, all apart, all in place."""
    fig, (one, apart, together) = figure(columns=3, height=2.45, sharey=True)
    widest_first = sorted(events, key=lambda span: span[0] - span[1])
    x = y = shelf = 0.0
    for low, high in widest_first:
        side = high - low
        if x + side > 1 + 1e-9:
            x, y, shelf = 0, y + shelf, 0
        _square(apart, (x, y), side)
        _square(together, (low, low), side)
        x, shelf = x + side, max(shelf, side)
    low, high = widest_first[0]
    _square(one, (low, low), high - low)
    for ax, title in ((one, tr("one bad event")), (apart, tr("added up")), (together, tr("where they lie"))):
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=(0, 1), yticks=(0, 1), aspect="equal", title=title)
        ax.spines[:].set_visible(True)
        ax.set_xlabel(tr("first input"), labelpad=-8)
    one.set_ylabel(tr("second input"), labelpad=-6)
    return fig


def _square(ax: Axes, corner: Span, side: float) -> None:
    ax.add_patch(Rectangle(corner, side, side, facecolor=BLUE, alpha=0.2, linewidth=0))
    ax.add_patch(Rectangle(corner, side, side, fill=False, edgecolor=INK, linewidth=0.6))


def ghost(chances: np.ndarray, e_out: float, e_in: float, eps: float) -> BookFigure:
    """The law of the ghost error around E_out, beside a training error that is more than eps away."""
    fig, ax = figure()
    n, top = len(chances) - 1, chances.max()
    rates, seen = np.arange(n + 1) / n, chances > top / 1000
    near = abs(rates - e_out) <= eps / 2 + 1e-9
    ax.axvspan(e_out - eps / 2, e_out + eps / 2, ymax=0.69, color=BLUE, alpha=0.12, linewidth=0)
    ax.bar(rates[near], chances[near], 0.8 / n, color=BLUE)
    ax.bar(rates[seen & ~near], chances[seen & ~near], 0.8 / n, color=MUTED, alpha=0.5)
    for x, name, colour in ((e_out, E_OUT, INK), (e_in, E_IN, RED)):
        ax.plot([x, x], [0, 1.38 * top], color=colour, linestyle="--", linewidth=1.2)
        ax.text(x, 1.41 * top, name, ha="center", color=colour)
    edge = e_out + np.sign(e_in - e_out) * eps / 2
    _measure(ax, (e_in, e_out), 1.28 * top, tr(r"more than $\varepsilon$"))
    _measure(ax, (e_in, edge), 1.09 * top, tr(r"more than $\varepsilon/2$"))
    _measure(ax, (edge, e_out), 1.09 * top, r"$\varepsilon/2$")
    ax.set(
        ylim=(0, 1.52 * top),
        xlabel=tr(r"ghost error $E'_\mathrm{in}$ of the misjudged hypothesis"),
        ylabel=tr("probability"),
    )
    return fig


def _measure(ax: Axes, span: Span, height: float, text: str) -> None:
    arrow = {"arrowstyle": "<->", "color": INK, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", (span[0], height), (span[1], height), arrowprops=arrow)
    ax.annotate(text, (sum(span) / 2, height), (0, 4), textcoords="offset points", ha="center", fontsize=10)


def band(laws: Sequence[np.ndarray], eps: float) -> BookFigure:
    """For each law of the error count, the pair (E_in, E'_in) over the band where they nearly agree."""
    fig, axes = figure(columns=len(laws), height=3.1, sharey=True)
    for ax, chances in zip(axes, laws, strict=True):
        n, joint = len(chances) - 1, np.outer(chances, chances)
        xs, ys = np.nonzero(joint > joint.max() / 30)
        ax.fill_between(
            [0, 1], [-eps / 2, 1 - eps / 2], [eps / 2, 1 + eps / 2], color=AMBER, alpha=0.35, lw=0
        )
        widths = np.sqrt(700 * joint[xs, ys] + 0.2 * (n > 50)).round(1)
        for width in np.unique(widths):  # a scatter would write out every dot's outline
            same = widths == width
            ax.plot(xs[same] / n, ys[same] / n, "o", markersize=width, markeredgewidth=0, color=BLUE)
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=(0, 0.5, 1), yticks=(0, 0.5, 1), aspect="equal")
        ax.set(xlabel=tr(r"training error $E_\mathrm{in}$"), title=f"$N = {n}$")
    axes[0].set_ylabel(tr(r"ghost error $E'_\mathrm{in}$"))
    return fig


def pool(mistakes: np.ndarray, apart: np.ndarray) -> BookFigure:
    """Each labelling's mistakes on a pool, beside the splits (columns of `apart`) that are uneven for it."""
    fig, (left, right) = figure(columns=2, height=3.7, sharey=True, width_ratios=(2, 3))
    rows, points = mistakes.shape
    for marked, style in ((0, {"marker": ".", "color": GRID}), (1, {"marker": "x", "color": INK})):
        ys, xs = np.nonzero(mistakes == marked)
        left.plot(xs + 1, ys + 1, linestyle="none", markersize=7, **style)
    left.set(
        xticks=(1, points), xlabel=tr("example in the pool"), ylabel=tr("labelling"), title=tr("its mistakes")
    )
    apart = apart[:, np.lexsort(~apart[::-1])]
    for y, marks in enumerate(np.vstack([apart, apart.any(axis=0)]), 1):
        edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2)
        right.broken_barh([(0, len(marks))], (y - 0.35, 0.7), color=GRID, alpha=0.5, linewidth=0)
        runs = [(start, end - start) for start, end in edges]
        right.broken_barh(runs, (y - 0.35, 0.7), color=BLUE if y <= rows else RED, linewidth=0)
    right.set(xlim=(0, apart.shape[1]), xlabel=tr("split of the pool"), title=tr("its uneven splits"))
    left.set_yticks(range(1, rows + 2), [*map(str, range(1, rows + 1)), tr_as("labelling", "any")])
    left.set_ylim(rows + 1.7, 0.3)
    return fig


def split(without: np.ndarray, replaced: np.ndarray, mean: float, eps: float) -> BookFigure:
    """The law of E_in when half of a pool is dealt out, beside its law for independent draws."""
    fig, ax = figure()
    n = len(without) - 1
    rates, seen = np.arange(n + 1) / n, replaced > replaced.max() / 500
    ax.bar(rates[seen], without[seen], 0.8 / n, color=BLUE, label=tr("without\nreplacement"))
    dots = {"markersize": 5, "markerfacecolor": PAPER, "label": tr("with\nreplacement")}
    ax.plot(rates[seen], replaced[seen], "o", color=RED, **dots)
    top = without.max()
    for edge in (mean - eps / 4, mean + eps / 4):
        ax.axvline(edge, color=INK, linestyle="--", linewidth=1)
        _measure(ax, (mean, edge), 1.08 * top, r"$\varepsilon/4$")
    ax.set(ylim=(0, 1.22 * top), xlabel=tr(r"training error $E_\mathrm{in}$"), ylabel=tr("probability"))
    ax.legend(loc="upper right")
    return fig


def radii(sizes: ArrayLike, ceilings: Mapping[str, ArrayLike], exact: Mapping[str, ArrayLike]) -> BookFigure:
    """Guaranteed gaps against the sample size, beside the exact ones. A gap above 1 says nothing."""
    fig, ax = figure()
    for (name, values), colour, dash in zip(ceilings.items(), cycle((RED, BLUE)), cycle(("-.", "--"))):
        ax.plot(sizes, values, color=colour, linestyle=dash, label=name)
    for name, values in exact.items():
        ax.plot(sizes, values, color=INK, label=name)
    ax.set(xscale="log", yscale="log", xlabel=tr("examples $N$"), ylabel=tr(r"radius $\varepsilon$"))
    top = ax.get_ylim()[1]
    ax.axhspan(1, top, color=MUTED, alpha=0.12, linewidth=0)
    ax.text(0.98, 1.2, tr("vacuous"), ha="right", color=MUTED, transform=ax.get_yaxis_transform())
    ax.set_ylim(top=top)
    ax.legend(loc="lower left")
    return fig
