"""Figures about what no learner can avoid: the two coins, and the two parts of the true error."""

from collections.abc import Mapping, Sequence

import numpy as np

from learnable.experiments import Estimate
from learnable.figures.palette import AMBER, BLUE, INK, MUTED, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr


def two_coins(laws: Sequence[np.ndarray]) -> BookFigure:
    """For each law of the number of heads, that law and its mirror image, with their overlap shaded."""
    fig, axes = figure(columns=len(laws), height=2.9)
    for ax, law in zip(axes, laws, strict=True):
        shares = np.linspace(0, 1, len(law))
        ax.fill_between(shares, np.minimum(law, law[::-1]), step="mid", color=MUTED, alpha=0.35, linewidth=0)
        ax.step(shares, law, where="mid", color=BLUE, linewidth=1.5)
        ax.step(shares, law[::-1], where="mid", color=RED, linewidth=1.5, linestyle="--")
        ax.set(title=f"$N = {len(law) - 1}$", xlabel=tr("share of heads"), xlim=(0.15, 0.85), ylim=(0, None))
    axes[0].set_ylabel(tr("probability"))
    return fig


def two_errors(approximation: Mapping[int, float], e_out: Mapping[int, Estimate]) -> BookFigure:
    """For each number of intervals, the mean true error as a bar in two parts."""
    fig, ax = figure(height=3.2)
    ks, best = list(approximation), list(approximation.values())
    excess = [e_out[k].value - approximation[k] for k in ks]
    ax.bar(ks, best, color=BLUE, alpha=0.6, linewidth=0, label=tr("approximation error"))
    ax.bar(
        ks, excess, bottom=best, color=AMBER, alpha=0.6, linewidth=0, hatch="//", label=tr("estimation error")
    )
    ax.errorbar(
        ks, [e_out[k].value for k in ks], [2 * e_out[k].standard_error for k in ks], fmt="_", color=INK
    )
    ax.set(xlabel=tr("intervals allowed, $k$"), ylabel=tr(r"mean $E_\mathrm{out}$"), xticks=ks)
    fig.legend_above(ncols=2)
    return fig
