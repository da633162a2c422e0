"""Figures about how sharp a bound is: limits beside the truth, tail inversion, votes, certificates."""

from collections.abc import Callable, Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba

from learnable.experiments import Estimate
from learnable.figures.palette import BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.selection import beside_truth, labelled_points
from learnable.figures.style import BookFigure, figure, grouped_tick
from learnable.figures.tables import round_up
from learnable.language import grouped, tr

Limit = Callable[..., float]  # gives ε from n and delta
Classifier = Callable[[np.ndarray], np.ndarray]


def limits(bounds: Mapping[str, Limit], truth: Limit, delta: float) -> BookFigure:
    """The ε of each bound, and the least ε that is true, against N."""
    sizes = [100, 200, 500, 1000, 2000, 5000, 10000]
    curves = {name: [limit(n=n, delta=delta) for n in sizes] for name, limit in bounds.items()}
    exact = [truth(n=n, delta=delta) for n in sizes]
    fig = beside_truth(
        sizes, curves, exact, xlabel=tr("examples $N$"), ylabel=tr(r"upper bound $\varepsilon$")
    )
    fig.axes[0].xaxis.set_major_formatter(grouped_tick)
    fig.axes[0].yaxis.set_major_formatter("{x:g}")
    return fig


def inversion(k: int, delta: float, limits: Mapping[str, np.ndarray]) -> BookFigure:
    """The tail that the first rule inverts at k mistakes, and how often each rule is false.

    A rule is its limit on the true error at each count of mistakes, from 0 to N.
    """
    from scipy.stats import binom

    fig, (tail, failures) = figure(columns=2, height=3.0)
    first = next(iter(limits.values()))
    n, counts = len(first) - 1, np.arange(len(first))
    chances = binom.pmf(counts, n, first[k])
    shown = chances > chances.max() / 1000
    for part, colour, alpha in ((counts <= k, BLUE, 1), (counts > k, MUTED, 0.35)):
        tail.bar(counts[shown & part], chances[shown & part], color=colour, alpha=alpha, linewidth=0)
    tail.set(xlabel=tr("mistakes"), ylabel=tr("probability"))

    for (name, rule), colour in zip(limits.items(), cycle((BLUE, RED))):
        jumps = rule[rule < 0.5]
        errors = np.sort(np.concatenate([np.linspace(0, 0.5, 200), jumps, jumps + 1e-9]))
        false = (binom.pmf(counts, n, errors[:, None]) * (errors[:, None] > rule)).sum(axis=1)
        failures.plot(errors, false, color=colour, linewidth=1)
        top = false.max() + delta / 20
        failures.text(0.5, top, name, color=colour, ha="right", va="bottom", fontsize=10)
    failures.axhline(delta, color=INK, linestyle=":", linewidth=1)
    failures.set(xlabel=tr("true error $p$"), ylabel=tr("Pr[the bound is false]"), ylim=(0, 1.2 * delta))
    return fig


def votes(results: Mapping[tuple[int, int], Mapping[str, Estimate]], d: int) -> BookFigure:
    """One panel for each learner: its error in units of d/N against N/K. The keys are (N, K)."""
    names = list(next(iter(results.values())))
    fig, axes = figure(columns=len(names), height=3.2, sharey=True)
    for ax, name in zip(axes, names, strict=True):
        for size, colour, marker in zip(sorted({n for n, _ in results}), cycle((GREEN, PURPLE, BLUE)), "^so"):
            found = {n / points: errors[name] for (n, points), errors in results.items() if n == size}
            means = [e.value * size / d for e in found.values()]
            bars = [2 * e.standard_error * size / d for e in found.values()]
            style = {"color": colour, "marker": marker, "markersize": 4, "linewidth": 1.3}
            ax.errorbar(list(found), means, bars, label=f"$N$ = {grouped(size)}", **style)
        ax.set(title=name, xlabel=tr("examples per point, $N/K$"))
    axes[0].set_ylabel(tr(r"mean $E_\mathrm{out}$, in units of $d/N$"))
    axes[-1].legend()
    return fig


def certificates(
    bounds: Mapping[str, float], truth: float, g: Classifier, target: Classifier, x: np.ndarray, y: np.ndarray
) -> BookFigure:
    """A classifier on the square [-1, 1]², above bars for the limits on its true error."""
    fig, unused = figure(height=5.6)
    unused.remove()
    rows = fig.add_gridspec(2, height_ratios=(3, 2))
    # Subfigures, so that the bars' long names do not push the square to one side.
    plane, bars = (fig.add_subfigure(row).subplots() for row in (rows[0], rows[1]))
    grid = np.mgrid[-1:1:300j, -1:1:300j]
    for rule, colour, dash in ((target, MUTED, "--"), (g, INK, "-")):
        labels = rule(grid.reshape(2, -1).T).reshape(grid[0].shape).astype(float)
        plane.contour(*grid, labels, levels=[0.5], colors=colour, linestyles=dash, linewidths=1.5)
    labelled_points(plane, x[:, 0], x[:, 1], y, size=3)
    plane.set(xlabel="$x_1$", ylabel="$x_2$", xticks=(-1, 0, 1), yticks=(-1, 0, 1), aspect="equal")
    _bound_bars(bars, bounds, truth)
    return fig


def certified_images(
    bounds: Mapping[str, float], truth: float, images: Mapping[str, np.ndarray]
) -> BookFigure:
    """Named rows of small grey images, above bars for the upper bounds on a classifier's true error."""
    fig, unused = figure(height=4.2)
    unused.remove()
    rows = fig.add_gridspec(2, height_ratios=(2, 3))
    top, bottom = (fig.add_subfigure(row) for row in (rows[0], rows[1]))
    ink = ListedColormap([to_rgba(INK, alpha) for alpha in np.linspace(0, 1, 9)])
    for ax, (name, row) in zip(top.subplots(len(images), squeeze=False).flat, images.items(), strict=True):
        strip = np.hstack(list(np.pad(row, ((0, 0), (0, 0), (1, 1)))))
        ax.pcolor(np.ma.masked_equal(strip[::-1], 0), cmap=ink, vmin=0, linewidth=0)
        ax.set(aspect="equal", xticks=(), yticks=(), ylabel=name, xlim=(0, strip.shape[1]))
        ax.spines[:].set_visible(False)
    _bound_bars(bottom.subplots(), bounds, truth)
    return fig


def _bound_bars(bars: Axes, bounds: Mapping[str, float], truth: float) -> None:
    drawn = bars.barh(list(bounds), list(bounds.values()), color=PURPLE, alpha=0.6, height=0.6, linewidth=0)
    rounded_up = [f"{round_up(limit, places=3):.3f}" for limit in bounds.values()]
    bars.bar_label(drawn, rounded_up, padding=3, fontsize=10)
    bars.axvline(truth, color=INK, linewidth=1.5)
    bars.text(truth, -0.75, " " + tr("the truth"), va="center", fontsize=10)
    bars.set(xlabel=tr("upper bound on the true error"), ylim=(len(bounds) - 0.5, -1.1))
    bars.margins(x=0.2)
