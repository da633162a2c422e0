"""Figures about shattering: galleries of labellings, and the reasons why some are impossible."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon, Rectangle

from learnable.classes import ConvexSets, Hypothesis
from learnable.figures.palette import AMBER, BLUE, GRID, INK, MUTED, RED
from learnable.figures.style import LABEL_MARKS, WIDTH, BookFigure, figure
from learnable.language import tr

Labels = tuple[int, ...]
Points = Sequence[Any]
Witnesses = Mapping[Labels, Hypothesis | None]

REGION: dict[str, Any] = {"facecolor": to_rgba(BLUE, 0.18), "edgecolor": BLUE, "linewidth": 1.2}
PANEL_SHAPE = 1.45  # width over height


def gallery(points: Points, witnesses: Witnesses, margin: float = 0.3) -> BookFigure:
    """One panel a labelling: its half-plane or rectangle, or else the hulls of its ones and zeros.

    Rectangles are enlarged by `margin`, so that one with no width can be seen.
    """
    rows = -(-len(witnesses) // 4)
    fig, axes = figure(rows, 4, height=rows * (WIDTH / 4 / PANEL_SHAPE + 0.24))
    for ax, (labels, h) in zip(axes.flat, witnesses.items(), strict=False):
        _panel(ax, points)
        _heading(ax, labels, possible=h is not None)
        if h is None:
            _hulls(ax, points, labels)
        elif "w" in h.parameters:
            _half_plane(ax, h, points)
        else:
            _rectangle(ax, h, margin)
        dots(ax, points, labels)
    _names(axes.flat[0], points, [-10] * len(points))
    return fig


def line_gallery(columns: Mapping[str, tuple[Points, Witnesses]]) -> BookFigure:
    """For each class on the line, a column with one row a labelling and its witness shaded."""
    rows = max(len(witnesses) for _, witnesses in columns.values())
    fig, axes = figure(columns=len(columns), height=0.36 * rows + 0.8, gridspec_kw={"wspace": 0.1})
    for ax, (title, (points, witnesses)) in zip(axes, columns.items(), strict=True):
        left, right = min(points) - 1.3, max(points) + 2.7
        thickness = 0.56 * len(witnesses) / rows  # the same on the page in every column
        for row, (labels, h) in enumerate(witnesses.items()):
            if h is None:
                ax.axhspan(row - 0.7 * thickness, row + 0.7 * thickness, color=AMBER, alpha=0.18, linewidth=0)
                ax.text(right - 0.1, row, tr("impossible"), ha="right", va="center", fontsize=9)
                ax.plot([left, max(points) + 0.3], [row, row], color=MUTED, linewidth=0.8)
                dots(ax, [(x, row) for x in points], labels)
            else:
                stretches = h.parameters.get("intervals") or [(h.threshold, right + 1)]
                number_line(ax, row, points, labels, stretches, thickness)
        line_axes(ax, points, [_bits(labels) for labels in witnesses])
        ax.set(title=title, xlim=(left, right))
    return fig


def meeting_hulls(cases: Mapping[str, tuple[Points, Labels, Any]]) -> BookFigure:
    """For each (points, labels, shared point), the hulls of the two parts with that point ringed."""
    fig, axes = figure(columns=len(cases), height=2.3)
    for ax, (title, (points, labels, shared)) in zip(axes, cases.items(), strict=True):
        _panel(ax, points, room=1.45)
        _hulls(ax, points, labels)
        dots(ax, points, labels, size=9)
        _ring(ax, shared)
        _names(ax, points, [-16 if x < shared[0] else 16 for x, _ in points])
        ax.set_title(title, fontsize=10)
    return fig


def trapped(cases: Sequence[tuple[Points, Labels, Hypothesis]]) -> BookFigure:
    """For each (points, labels, box), the box round the ones with the zeros that it catches ringed."""
    fig, axes = figure(columns=len(cases), height=2.2)
    for ax, (points, labels, box) in zip(axes, cases, strict=True):
        _panel(ax, points, room=1.3)
        _rectangle(ax, box, margin=0)
        dots(ax, points, labels, size=9)
        for x, label in zip(points, labels, strict=True):
            if box(x) and not label:
                _ring(ax, x)
    return fig


def waves(points: Points, frequencies: Mapping[Labels, Any]) -> BookFigure:
    """One sine wave a labelling, shaded where it is positive. Frequencies are multiples of π."""
    fig, axes = figure(len(frequencies) // 2, 2, height=4.4, sharex=True, sharey=True)
    xs = np.linspace(0, 1.15 * float(max(points)), 240)
    for ax, (labels, multiple) in zip(axes.flat, frequencies.items(), strict=True):
        wave = np.sin(np.pi * float(multiple) * xs)
        ax.axhline(0, color=MUTED, linewidth=0.8)
        ax.plot(xs, wave, color=INK, linewidth=1)
        ax.fill_between(xs, np.maximum(wave, 0), color=BLUE, alpha=0.18, linewidth=0)
        heights = [np.sin(np.pi * float(multiple * x)) for x in points]
        ax.vlines([float(x) for x in points], 0, heights, color=MUTED, linewidth=1)
        dots(ax, [(x, 0) for x in points], labels, size=6)
        ax.set_title(rf"$\omega = {multiple if multiple != 1 else ''}\pi$", fontsize=10)
        ax.set(ylim=(-1.15, 1.15), yticks=(-1, 1))
        ax.set_xticks([float(x) for x in points], map(str, points))
    for ax in axes[-1]:
        ax.set_xlabel("$x$")
    fig.supylabel(r"$\sin(\omega x)$", fontsize=11)
    return fig


def dots(ax: Axes, points: Points, labels: Labels, size: float = 7) -> None:
    """Label 1 as a filled blue mark, and label 0 as a hollow red one."""
    for label, mark in LABEL_MARKS.items():
        xs, ys = _part(points, labels, label).T
        ax.plot(xs, ys, "o", markersize=size, markeredgewidth=1.4, zorder=3, **mark)


def number_line(
    ax: Axes, row: int, points: Points, labels: Labels, intervals: Sequence[Any], thickness: float = 0.56
) -> None:
    """Labelled points on a horizontal line at height `row`, with some intervals shaded."""
    ax.axhline(row, color=MUTED, linewidth=0.8)
    for start, end in intervals:
        ax.add_patch(Rectangle((float(start), row - thickness / 2), float(end - start), thickness, **REGION))
    dots(ax, [(x, row) for x in points], labels)


def line_axes(ax: Axes, points: Points, captions: Sequence[str]) -> None:
    """Name the points below a stack of number lines, and caption each line."""
    ax.set_xticks([float(x) for x in points], list(_subscripted(points)))
    ax.set_yticks(range(len(captions)), captions)
    ax.set_ylim(len(captions) - 0.5, -0.5)
    ax.tick_params(length=0, labelcolor=INK)
    ax.spines[:].set_visible(False)


def _bits(labels: Labels) -> str:
    return "".join(map(str, labels))


def _subscripted(points: Points) -> Iterator[str]:
    return (f"$x_{{{i}}}$" for i in range(1, len(points) + 1))


def _part(points: Points, labels: Labels, label: int) -> np.ndarray:
    return np.array(points, dtype=float)[np.array(labels) == label]


def _panel(ax: Axes, points: Points, room: float = 1.6) -> None:
    low, high = np.min(np.array(points, dtype=float), axis=0), np.max(np.array(points, dtype=float), axis=0)
    x, y = (low + high) / 2
    reach = room * max((high - low) / (PANEL_SHAPE, 1)) / 2
    ax.set(xlim=(x - PANEL_SHAPE * reach, x + PANEL_SHAPE * reach), ylim=(y - reach, y + reach))
    ax.set(aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=GRID)


def _heading(ax: Axes, labels: Labels, possible: bool) -> None:
    ax.set_title(_bits(labels) if possible else f"{_bits(labels)} {tr('impossible')}", fontsize=9, pad=3)
    if not possible:
        ax.title.set_fontweight("bold")
        ax.set_facecolor(to_rgba(AMBER, 0.14))
        ax.spines[:].set(color=AMBER, linewidth=1.8)


def _names(ax: Axes, points: Points, offsets: Sequence[float]) -> None:
    for name, x, offset in zip(_subscripted(points), points, offsets, strict=True):
        place = (float(x[0]), float(x[1]))
        ax.annotate(
            name, place, (offset, 0), textcoords="offset points", ha="center", va="center", fontsize=9
        )


def _half_plane(ax: Axes, h: Hypothesis, points: Points) -> None:
    """Shade the witness, turned as far from the points as it can go without crossing one."""
    w, labels = np.array(h.w, dtype=float), tuple(map(h, points))
    w, threshold = w / np.hypot(*w), -float(h.b) / np.hypot(*w)
    if len(set(labels)) == 2:
        angles = np.append(np.radians(range(360)), np.arctan2(w[1], w[0]))
        normals = np.array([np.cos(angles), np.sin(angles)])
        lowest_one = (_part(points, labels, 1) @ normals).min(axis=0)
        highest_zero = (_part(points, labels, 0) @ normals).max(axis=0)
        best = np.argmax(lowest_one - highest_zero)
        w, threshold = normals[:, best], (lowest_one[best] + highest_zero[best]) / 2
    inward, along = 100 * w, 100 * w[::-1] * (1, -1)
    ax.add_patch(Polygon(threshold * w + [along, along + inward, inward - along, -along], **REGION))


def _rectangle(ax: Axes, h: Hypothesis, margin: float) -> None:
    low, high = np.array(h.low, dtype=float) - margin, np.array(h.high, dtype=float) + margin
    ax.add_patch(Rectangle(tuple(low), *(high - low), **REGION))


def _hulls(ax: Axes, points: Points, labels: Labels) -> None:
    for label, colour, dash in ((1, BLUE, "-"), (0, RED, "--")):
        corners = np.array(ConvexSets().hull(_part(points, labels, label).tolist()).vertices, dtype=float)
        ax.fill(*corners.T, color=colour, alpha=0.15, linewidth=0)
        outline = np.vstack([corners, corners[0]]) if len(corners) > 2 else corners
        ax.plot(*outline.T, color=colour, linestyle=dash, linewidth=1.2)


def _ring(ax: Axes, point: Any) -> None:
    ax.plot(*map(float, point), "o", markersize=16, markerfacecolor="none", color=INK)
