"""Figures about counting labellings: growth curves, and tables of zeros and ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import MaxNLocator

from learnable import growth
from learnable.figures.palette import AMBER, BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.style import LABEL_MARKS, BookFigure, figure
from learnable.language import tr

Row = Sequence[int]
Curves = Mapping[str, Callable[[int], Any]]


def growth_curves(curves: Curves, up_to: int) -> BookFigure:
    """Growth functions against 2^N, each with a ring at its smallest break point."""
    fig, ax = figure()
    sizes = range(1, up_to + 1)
    ax.plot(sizes, [2**n for n in sizes], color=MUTED, linestyle=":", label=tr("all $2^N$ labellings"))
    for (name, m), colour, marker in zip(curves.items(), cycle((BLUE, RED, GREEN)), cycle("os^")):
        ax.plot(sizes, [m(n) for n in sizes], color=colour, marker=marker, markersize=4, label=name)
        if first := next((n for n in sizes if m(n) < 2**n), None):
            ax.plot(first, m(first), "o", markersize=12, markerfacecolor="none", color=colour)
    ax.set(yscale="log", xlabel=tr("points $N$"), ylabel=tr("labellings $m_H(N)$"))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend()
    return fig


def ceilings(curves: Curves, truth: Curves, sizes: Sequence[int]) -> BookFigure:
    """Ceilings on a growth function beside the function itself, on logarithmic axes."""
    fig, ax = figure()
    dashes = cycle(("--", "-.", "-"))
    for (name, m), colour, dash in zip(curves.items(), cycle((PURPLE, RED, BLUE)), dashes):
        ax.plot(sizes, [float(m(n)) for n in sizes], color=colour, linestyle=dash, label=name)
    for name, m in truth.items():
        ax.plot(sizes, [m(n) for n in sizes], color=INK, linestyle=":", label=name)
    ax.set(xscale="log", yscale="log", xlabel=tr("points $N$"), ylabel=tr("labellings"))
    ax.legend()
    return fig


def greedy_search(steps: Sequence[growth.Step]) -> BookFigure:
    """One panel for each row offered: the rows kept so far, the new row, and its fate."""
    fig, axes = figure(rows=-(-len(steps) // 4), columns=4, height=4.1)
    tallest = sum(step.accepted for step in steps) + 1
    kept: list[Row] = []
    for ax, step in zip(axes.flat, steps, strict=False):
        rows = [*kept, step.row]
        _table(ax, rows, height=tallest)
        if step.accepted:
            _shade(ax, range(len(step.row)), [len(kept)], GREEN)
            kept = rows
        else:
            for column in step.shattered[0]:
                _shade(ax, [column], range(len(rows)), AMBER)
            ax.plot([-0.45, len(step.row) - 0.55], [len(kept)] * 2, color=INK, linewidth=1)
        fate = tr("keep {row}") if step.accepted else tr("refuse {row}")
        ax.set_title(fate.format(row="".join(map(str, step.row))), fontsize=10)
    return fig


def split(parts: growth.Split) -> BookFigure:
    """A table sorted into single and paired rows, beside the two smaller tables that the proof uses."""
    fig, axes = figure(columns=3, height=4.1, width_ratios=(5, 4, 4))
    twins = [(*prefix, last) for prefix in parts.paired for last in (0, 1)]
    alpha, beta = parts.alpha, parts.beta
    panels = [
        (tr(r"the table: $\alpha + 2\beta$"), parts.single, twins),
        (tr(r"prefixes: $\alpha + \beta$"), parts.prefixes[:alpha], parts.paired),
        (tr(r"paired: $\beta$"), [], parts.paired),
    ]
    for ax, (title, single, paired) in zip(axes, panels, strict=True):
        rows: list[Row] = [*single, *paired]
        _table(ax, rows, height=alpha + 2 * beta)
        ax.set_title(f"{title} = {len(rows)}")
        columns, step = range(len(rows[0])), 2 if paired is twins else 1
        if single:
            _shade(ax, columns, range(alpha), GREEN)
        for top in range(len(single), len(rows), step):
            _shade(ax, columns, range(top, top + step), PURPLE)
    last = len(twins[0]) - 1
    axes[0].plot([last - 0.5] * 2, [-1.3, alpha + 2 * beta - 0.5], color=MUTED, linewidth=1, linestyle="--")
    axes[0].text(-0.7, (alpha - 1) / 2, tr("single"), rotation=90, ha="right", va="center")
    axes[0].text(-0.7, alpha + beta - 0.5, tr("paired"), rotation=90, ha="right", va="center")
    return fig


def _table(ax: Axes, rows: Sequence[Row], height: int) -> None:
    width = len(rows[0])
    for column in range(width):
        ax.text(column, -1, f"$x_{column + 1}$", ha="center", va="center", color=MUTED)
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            ax.plot(x, y, "o", markersize=11, **LABEL_MARKS[bool(label)])
    ax.set(xlim=(-1.1, width + 0.1), ylim=(height - 0.4, -1.5))
    ax.set_axis_off()


def _shade(ax: Axes, columns: Iterable[int], rows: Iterable[int], colour: str) -> None:
    xs, ys = list(columns), list(rows)
    corner, style = (xs[0] - 0.45, ys[0] - 0.45), "round,pad=0,rounding_size=0.15"
    ax.add_patch(
        FancyBboxPatch(
            corner, len(xs) - 0.1, len(ys) - 0.1, boxstyle=style, color=colour, alpha=0.25, linewidth=0
        )
    )
