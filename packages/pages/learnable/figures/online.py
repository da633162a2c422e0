"""Figures about mistake bounds: the adversary's tree, and the squeeze on the perceptron."""

import numpy as np

from learnable.figures.palette import BLUE, GREEN, INK, MUTED, PAPER, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr


def bisection(depth: int) -> BookFigure:
    """The tree that thresholds shatter on the points from 1 to 2^depth - 1."""
    fig, ax = figure(height=2.9)
    ring = {"boxstyle": "circle,pad=0.35", "facecolor": PAPER}
    for level in range(depth):
        reach = 2 ** (depth - level - 1)
        for point in range(reach, 2**depth, 2 * reach):
            ax.text(point, -level, str(point), ha="center", va="center", bbox=ring)
            for label, child, style in ((1, point - reach / 2, "-"), (0, point + reach / 2, "--")):
                ax.plot(
                    [point, child], [-level, -level - 1], style, color=BLUE if label else RED, linewidth=1.5
                )
    for start in range(1, 2**depth + 1):
        ax.text(start - 0.5, -depth - 0.08, rf"$x \geq {start}$", ha="center", va="top", fontsize=10)
    ax.legend(ax.lines[:2], [tr("label 1"), tr("label 0")], loc="upper left")
    ax.set(xlim=(0, 2**depth), ylim=(-depth - 0.4, 0.35))
    ax.set_axis_off()
    return fig


def squeeze(weights: np.ndarray, u: np.ndarray, radius: float, gamma: float) -> BookFigure:
    """The length of each weight vector and its part along u, between the two bounds of the proof."""
    fig, ax = figure(height=3.4)
    m, made = np.array([1, 2 * (radius / gamma) ** 2]), np.arange(1, len(weights))
    ax.loglog(m, radius * np.sqrt(m), "--", color=BLUE, label=r"$R\sqrt{m}$")
    ax.loglog(made, np.linalg.norm(weights[1:], axis=1), color=INK, label=r"$\|w_m\|$")
    ax.loglog(made, weights[1:] @ u, color=GREEN, linewidth=1, label=r"$u \cdot w_m$")
    ax.loglog(m, gamma * m, "-.", color=RED, label=r"$\gamma m$")
    ax.axvline((radius / gamma) ** 2, color=MUTED, linewidth=1, linestyle=":")
    ax.set(xlabel=tr("mistakes $m$"), ylabel=tr("length"), xlim=tuple(m))
    fig.legend_above(ncols=4)
    return fig
