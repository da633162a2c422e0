"""Figures about consistent learners: survival by luck, the version space, and bounds beside the truth."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from learnable.figures.palette import BLUE, GREEN, INK, MUTED, PURPLE, RED
from learnable.figures.style import BookFigure, figure
from learnable.language import tr

Curves = Mapping[str, Callable[[Any], Any]]


def version_space(errors: Iterable[tuple[Any, Any]], eps: float) -> BookFigure:
    """Hypotheses placed by (E_in, E_out). Those that coincide share a dot, whose area counts them."""
    fig, ax = figure(height=3.8)
    places = Counter((float(e_in), float(e_out)) for e_in, e_out in errors)
    consistent = [place for place in places if place[0] == 0]
    kinds = [
        (tr("not consistent"), MUTED, "o", [place for place in places if place[0] > 0]),
        (tr("consistent and bad"), RED, "D", [place for place in consistent if place[1] > eps]),
        (tr("consistent and good"), BLUE, "s", [place for place in consistent if place[1] <= eps]),
    ]
    for name, colour, marker, chosen in kinds:
        xs, ys = np.reshape(chosen, (-1, 2)).T
        areas = [22 * places[place] for place in chosen]
        ax.scatter(xs, ys, areas, color=colour, marker=marker, alpha=0.8, linewidths=0)
        ax.plot([], [], marker, color=colour, label=name)
    ax.axvspan(-0.025, 0.025, color=BLUE, alpha=0.1, linewidth=0)
    ax.text(
        0, 0.98, tr("version space"), transform=ax.get_xaxis_transform(), rotation=90, ha="center", va="top"
    )
    ax.axhline(eps, color=RED, linestyle="--", linewidth=1)
    ax.text(1, eps, rf"$\varepsilon = {eps}$", transform=ax.get_yaxis_transform(), ha="right", va="bottom")
    ax.set(xlabel=tr(r"training error $E_\mathrm{in}$"), ylabel=tr(r"true error $E_\mathrm{out}$"))
    ax.legend(loc="upper left", bbox_to_anchor=(0.09, 1.02))
    return fig


def curves(lines: Curves, xs: Sequence[float], xlabel: str, ylabel: str, **options: Any) -> BookFigure:
    """A few functions on one pair of axes; `options` go to `Axes.set`."""
    fig, ax = figure(height=3.1)
    for (name, f), colour, dash in zip(lines.items(), cycle((BLUE, RED, GREEN)), cycle(("-", "--", "-."))):
        ax.plot(xs, [f(x) for x in xs], color=colour, linestyle=dash, label=name)
    ax.set(xlabel=xlabel, ylabel=ylabel, **options)
    ax.legend()
    return fig


def bounds_and_truth(bounds: Curves, truth: Curves, sizes: Sequence[int], delta: float) -> BookFigure:
    """Failure probabilities against N: the bounds in colour, the exact values in ink."""
    fig, ax = figure(height=3.7)
    for (name, f), colour, dash in zip(bounds.items(), cycle((BLUE, PURPLE)), cycle(("-", "--"))):
        ax.plot(sizes, [f(n) for n in sizes], color=colour, linestyle=dash, label=name)
    for (name, f), dash in zip(truth.items(), cycle(("-", "-.", ":"))):
        ax.plot(sizes, [f(n) for n in sizes], color=INK, linestyle=dash, linewidth=1.5, label=name)
    ax.axhline(delta, color=MUTED, linewidth=1)
    ax.text(1.01, delta, r"$\delta$", transform=ax.get_yaxis_transform(), color=MUTED, va="center")
    highest = max(f(sizes[0]) for f in bounds.values())
    ax.set(
        yscale="log",
        ylim=(delta / 300, 2 * highest),
        xlabel=tr("examples $N$"),
        ylabel=tr("probability of failure"),
    )
    fig.legend_above(ncols=2)
    return fig
