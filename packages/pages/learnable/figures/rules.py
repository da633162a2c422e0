"""Figures about Boolean rules: Find-S at work, its one-sided errors, and decision lists."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from matplotlib.patches import Rectangle

from learnable import learners
from learnable.figures.palette import AMBER, BLUE, GRID, INK, MUTED, PAPER, RED
from learnable.figures.style import LABEL_MARKS, BookFigure, figure
from learnable.language import tr

Rule = Callable[[Any], int]
GRAY_ORDER = ((0, 0), (0, 1), (1, 1), (1, 0))  # neighbours differ in one bit
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def _bits(x: Sequence[int]) -> str:
    return "".join(map(str, x))


def literals_deleted(steps: Sequence[learners.FindSStep]) -> BookFigure:
    """A column for each literal, running down until an example deletes it."""
    variables = len(steps[0].example[0])
    literals = list(product(range(variables), (1, 0)))
    fig, ax = figure(height=1 + 0.38 * len(steps))
    for column, literal in enumerate(literals):
        end = next((row for row, step in enumerate(steps) if literal in step.deleted), None)
        if end is None:
            ax.plot([column] * 2, [-0.6, len(steps) - 0.4], color=BLUE, linewidth=5, solid_capstyle="butt")
        else:
            ax.plot([column] * 2, [-0.6, end], color=MUTED, linewidth=1.5)
            ax.plot(column, end, "X", color=RED, markersize=10)
    names = [f"{'' if value else '¬'}$x_{index + 1}$" for index, value in literals]
    examples = [f"{_bits(step.example[0])} → {step.example[1]}" for step in steps]
    ax.set_xticks(range(len(literals)), names)
    ax.set_yticks(range(len(steps)), examples)
    ax.set(xlabel=tr("literal"), ylabel=tr("example and label"), ylim=(len(steps) - 0.4, -0.6))
    ax.xaxis.set_ticks_position("top")
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labelcolor=INK, labelsize=11)
    ax.grid(axis="y")
    ax.spines[:].set_visible(False)
    return fig


def accepted_inputs(target: Rule, hypotheses: dict[str, Rule]) -> BookFigure:
    """The 16 inputs of four variables: what each hypothesis accepts, and the positives that it misses."""
    fig, axes = figure(columns=len(hypotheses), height=3.3, sharey=True)
    for ax, (name, h) in zip(axes, hypotheses.items(), strict=True):
        for (row, first), (column, last) in product(enumerate(GRAY_ORDER), repeat=2):
            x = first + last
            corner = (column - 0.5, row - 0.5)
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=GRID))
            if h(x):
                ax.add_patch(Rectangle(corner, 1, 1, color=BLUE, alpha=0.25, linewidth=0))
            if h(x) != target(x):
                ax.plot(
                    column, row, "s", markersize=24, markerfacecolor="none", color=AMBER, markeredgewidth=2
                )
            ax.plot(column, row, "o", markersize=10, **LABEL_MARKS[bool(target(x))])
        ax.set_xticks(range(4), map(_bits, GRAY_ORDER))
        ax.set_yticks(range(4), map(_bits, GRAY_ORDER))
        ax.set(title=name, xlabel="$x_3 x_4$", xlim=(-0.55, 3.55), ylim=(3.55, -0.55), aspect="equal")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[0].set_ylabel("$x_1 x_2$")
    return fig


def decision_list(steps: Sequence[learners.RivestStep]) -> BookFigure:
    """The list that Rivest's algorithm built, as a chain of questions. Its last step is the default."""
    *rules, default = steps
    fig, ax = figure(height=1.9)

    def arrow(start: tuple[float, float], end: tuple[float, float]) -> None:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": MUTED})

    def answer(x: float, y: float, label: int) -> None:
        edge, face, ink = (BLUE, BLUE, PAPER) if label else (RED, PAPER, RED)
        circle = {"boxstyle": "circle", "facecolor": face, "edgecolor": edge}
        ax.text(x, y, str(label), color=ink, weight="bold", bbox=circle, **CENTRED)

    for place, rule in enumerate(rules):
        box = {"boxstyle": "round,pad=0.45", "facecolor": PAPER, "edgecolor": INK}
        ax.text(place, 1, f"{rule.test}?", bbox=box, **CENTRED)
        arrow((place, 0.8), (place, 0.18))
        ax.text(place + 0.04, 0.5, tr("yes"), color=MUTED, va="center", fontsize=10)
        arrow((place + 0.33, 1), (place + 0.67, 1))
        ax.text(place + 0.5, 1.14, tr("no"), color=MUTED, fontsize=10, **CENTRED)
        answer(place, 0, rule.label)
    answer(len(rules) - 0.2, 1, default.label)
    ax.set(xlim=(-0.4, len(rules)), ylim=(-0.25, 1.3))
    ax.set_axis_off()
    return fig
