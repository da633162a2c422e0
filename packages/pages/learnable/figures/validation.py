"""Figures about bias and variance, and about choosing a model with examples held out."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.ticker import LogLocator

from learnable.figures.palette import AMBER, BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr


def many_fits(target: Callable[[np.ndarray], np.ndarray], fits: Mapping[str, np.ndarray]) -> BookFigure:
    """One panel for each model: its first fits, given by coefficients, their mean and the target."""
    fig, axes = figure(columns=len(fits), height=3.1, sharey=True)
    x = np.linspace(-1, 1, 61)
    for ax, (name, coefficients) in zip(axes, fits.items(), strict=True):
        curves = np.polynomial.polynomial.polyval(x, np.transpose(coefficients))
        ax.plot(x, curves[:40].T, color=BLUE, alpha=0.3, linewidth=0.8)
        [truth] = ax.plot(x, target(x), color=INK)
        [mean] = ax.plot(x, curves.mean(axis=0), color=RED, linestyle="--")
        ax.set(title=name, xlabel="$x$", xlim=(-1, 1), ylim=(-2, 2), xticks=(-1, 0, 1))
    fig.legend_above([truth, mean], [tr("target $f$"), tr(r"mean fit $\bar g$")], ncols=2)
    return fig


def two_views(
    sizes: Sequence[int], e_in: Sequence[float], e_out: Sequence[float], bias: Sequence[float]
) -> BookFigure:
    """One learning curve, cut in two at the training error and at the squared bias."""
    fig, axes = figure(columns=2, height=3.0, sharey=True)
    views = [(e_in, r"$E_\mathrm{in}$", tr("gap")), (bias, tr("squared bias"), tr("variance"))]
    for ax, (cut, below, above) in zip(axes, views, strict=True):
        ax.plot(sizes, e_out, color=INK, label=r"$E_\mathrm{out}$")
        ax.fill_between(sizes, cut, e_out, color=AMBER, alpha=0.4, linewidth=0, hatch="//", label=above)
        ax.fill_between(sizes, cut, color=BLUE, alpha=0.4, linewidth=0, label=below)
        ax.set(xlabel=tr("examples $N$"), xlim=(sizes[0], sizes[-1]), ylim=(0, None))
        ax.legend()
    axes[0].set_ylabel(tr("mean squared error"))
    return fig


def choices(scores: Mapping[str, Mapping[int, float]], truth: Mapping[int, float]) -> BookFigure:
    """Each method's score for each size of tree, with a ring around its choice, beside the true error."""
    fig, ax = figure(height=3.8)
    styles = zip(cycle((PURPLE, GREEN, BLUE)), cycle(("s:", "^--", "v-.")))
    for (name, score), (colour, style) in zip(scores.items(), styles, strict=False):
        ax.plot(
            list(score), list(score.values()), style, color=colour, markersize=4, linewidth=1.5, label=name
        )
        best = min(score, key=score.__getitem__)
        ax.plot(best, score[best], "o", markersize=13, markerfacecolor="none", color=colour)
    ax.plot(list(truth), list(truth.values()), color=INK, label=r"$E_\mathrm{out}$")
    ax.set(xscale="log", yscale="log", xlabel=tr("leaves allowed"), ylabel=tr("error, or bound on it"))
    ax.set_xticks(list(truth), map(str, truth))
    ax.yaxis.set(major_locator=LogLocator(subs=(1, 2, 3, 4, 5, 7)), major_formatter="{x:g}")
    ax.minorticks_off()
    ax.axhline(0.5, color=MUTED, linewidth=0.6)
    fig.legend_above(ncols=2)
    return fig
