"""The picture on the front page."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Rectangle

from learnable.figures.palette import BLUE, INK
from learnable.figures.selection import labelled_points
from learnable.figures.style import BookFigure, figure
from learnable.language import tr


def closing_in(points: np.ndarray, corners: np.ndarray, sizes: Sequence[int]) -> BookFigure:
    """For each size, the tightest box round those of the first points that lie between two `corners`.

    The points are uniform in the unit square, so the true error is the area that the box misses.
    """
    fig, axes = figure(columns=len(sizes), height=2.1)
    for ax, size in zip(axes, sizes, strict=True):
        seen = points[:size]
        inside = np.all((corners[0] <= seen) & (seen <= corners[1]), axis=1)
        low, sides = seen[inside].min(axis=0), np.ptp(seen[inside], axis=0)
        true_sides = corners[1] - corners[0]
        ax.add_patch(Rectangle(corners[0], *true_sides, fill=False, color=INK, linestyle="--"))
        ax.add_patch(Rectangle(low, *sides, color=BLUE, alpha=0.25))
        labelled_points(ax, seen[:, 0], seen[:, 1], inside, size=4 if size < 100 else 2.5)
        error = true_sides.prod() - sides.prod()
        ax.set_title(tr("{n} examples\ntrue error {error:.0%}", n=size, error=error))
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=(), yticks=())
        ax.spines[:].set_visible(True)
    return fig
