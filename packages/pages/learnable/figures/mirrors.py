"""Figures about No Free Lunch: rows of cards, mirror targets, and where a learner's luck goes."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Polygon

from learnable.figures.palette import BLUE, GRID, INK, MUTED, PAPER, RED
from learnable.figures.style import LABEL_MARKS, BookFigure, figure
from learnable.language import tr

Row = Sequence[int | None]  # None is a card that lies face down


def cards(rows: Mapping[str, Row], seen: Collection[int]) -> BookFigure:
    """Named rows of cards, with a shaded column behind each card that was seen."""
    fig, ax = figure(height=0.65 + 0.62 * len(rows))
    for y, row in enumerate(rows.values()):
        for x, label in enumerate(row):
            _card(ax, x, y, label)
    for x in seen:
        ax.axvspan(x - 0.47, x + 0.47, color=MUTED, alpha=0.18, linewidth=0, zorder=0)
    size = max(map(len, rows.values()))
    ax.set_xticks(range(size))
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set(xlabel=tr("position $x$"), xlim=(-0.6, size - 0.4), ylim=(len(rows) - 0.45, -0.55))
    ax.tick_params(length=0)
    ax.tick_params(axis="y", labelcolor=INK, labelsize=11)
    ax.spines[:].set_visible(False)
    return fig


def _card(ax: Axes, x: int, y: int, label: int | None) -> None:
    edge, face, ink = {1: (BLUE, BLUE, PAPER), 0: (RED, PAPER, RED), None: (MUTED, GRID, INK)}[label]
    shape = "round,pad=0,rounding_size=0.09"
    corner = (x - 0.33, y - 0.4)
    ax.add_patch(FancyBboxPatch(corner, 0.66, 0.8, shape, edgecolor=edge, facecolor=face, linewidth=1.5))
    text = "?" if label is None else str(label)
    ax.text(x, y + 0.02, text, color=ink, size=14, weight="bold", ha="center", va="center")


def gallery(targets: Sequence[Sequence[int]], seen: Collection[int], panels: int = 4) -> BookFigure:
    """Many targets at a glance, one to a row, with the seen points shaded."""
    fig, axes = figure(columns=panels, height=2.2)
    for ax, block in zip(axes, np.array_split(np.array(targets), panels), strict=True):
        for label, mark in LABEL_MARKS.items():
            ys, xs = np.nonzero(block == label)
            ax.plot(xs, ys, "o", markersize=7, **mark)
        for x in seen:
            ax.axvspan(x - 0.5, x + 0.5, color=MUTED, alpha=0.18, linewidth=0, zorder=0)
        height, size = block.shape
        ax.set(xticks=range(size), yticks=[], xlim=(-0.9, size - 0.1), ylim=(height - 0.4, -0.6))
        ax.tick_params(length=0, labelsize=9)
        ax.spines[:].set_visible(False)
    fig.supxlabel(tr("position $x$"), size=11)
    return fig


def accuracy_by_kind(points: Sequence[tuple[int, Any]], xlabel: str) -> BookFigure:
    """Targets placed by (kind, accuracy), under a count of the targets of each kind."""
    fig, ax = figure()
    kinds, accuracies = np.array(points, dtype=float).T
    ax.plot(kinds, accuracies, "o", color=BLUE, alpha=0.45, markersize=7, markeredgewidth=0)
    mean = accuracies.mean()
    ax.axhline(mean, color=INK, linestyle="--", linewidth=1)
    ax.text(kinds.min() - 0.2, mean - 0.02, tr("average over\nall targets"), va="top", size=10)
    counts = Counter(kind for kind, _ in points)
    top = ax.secondary_xaxis("top")
    top.set_xticks(list(counts), map(str, counts.values()))
    top.set_xlabel(tr("number of such targets"))
    top.tick_params(length=0)
    top.spines[:].set_visible(False)
    ax.set(xlabel=xlabel, ylabel=tr("accuracy on unseen points"), ylim=(0, 1.05))
    return fig


def seesaw(weights: Mapping[Fraction, Fraction]) -> BookFigure:
    """Probabilities as blocks on a plank from 0 to 1, which balances at their mean."""
    fig, ax = figure(height=2.4)
    for place, weight in weights.items():
        ax.bar(float(place), float(weight), width=0.07, color=BLUE)
        ax.text(float(place), float(weight) + 0.04, tr("probability\n{p}", p=weight), ha="center", size=10)
    mean = sum(place * weight for place, weight in weights.items())
    pivot = float(mean)
    ax.plot([0, 1.04], [0, 0], color=INK, linewidth=3)
    ax.add_patch(Polygon([(pivot, 0), (pivot - 0.03, -0.25), (pivot + 0.03, -0.25)], color=MUTED))
    ax.text(pivot + 0.045, -0.17, tr("mean {value}", value=mean), va="center", size=10)
    places = sorted({0, 1, mean, *weights})
    ax.set_xticks([float(place) for place in places], map(str, places))
    ax.set(xlabel=tr("true error"), yticks=[], xlim=(-0.04, 1.1), ylim=(-0.25, 1.2))
    ax.spines["left"].set_visible(False)
    return fig
