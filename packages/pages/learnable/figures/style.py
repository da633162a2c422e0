"""One look for every figure, and its display as a reproducible SVG."""

import io
import re
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager

from learnable import language
from learnable.figures import chinese
from learnable.figures.palette import BLUE, GRID, INK, MUTED, PAPER, RED, SERIES

# In inches. Across a phone of 375 pixels, a point is then a little more than a pixel.
WIDTH = 5.0

STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "grid.color": GRID,
    "lines.linewidth": 2,
    "patch.edgecolor": INK,
    "hatch.color": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.5,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "svg.hashsalt": "learnable",
}

# Label 1 is a filled blue mark, and label 0 a hollow red one.
LABEL_MARKS: dict[int, dict[str, Any]] = {
    1: {"color": BLUE, "markerfacecolor": BLUE},
    0: {"color": RED, "markerfacecolor": PAPER},
}

_BOLD = chinese.BOLD if chinese.BOLD.exists() else chinese.REGULAR  # the notebooks' wheel has only one face
for weight, face in ((400, chinese.REGULAR), (700, _BOLD)):
    fontManager.ttflist.append(FontEntry(str(face), name=chinese.FAMILY, weight=weight, size="scalable"))


class BookFigure(Figure):
    """A matplotlib figure that shows itself in a notebook, the same bytes every time."""

    def legend_above(self, *entries: Any, ncols: int, **options: Any) -> None:
        """A legend over the axes, in fewer columns if its words, in this language, would be cut off."""
        legend = self.legend(*entries, loc="outside upper center", ncols=ncols, **options)
        padding = 2 * legend.borderpad * legend.prop.get_size() * self.dpi / 72
        if ncols > 1 and legend.get_window_extent().width - padding > self.bbox.width:
            legend.remove()
            self.legend_above(*entries, ncols=ncols - 1, **options)

    def _repr_svg_(self) -> str:
        buffer = io.StringIO()
        self.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
        svg = buffer.getvalue()
        return _shrink(svg[svg.index("<svg") :])


def _shrink(svg: str) -> str:
    """The same picture in far fewer bytes, since a page carries each figure twice."""
    styles: dict[str, int] = {}
    svg = re.sub(
        r' style="([^"]*)"', lambda found: f' class="s{styles.setdefault(found[1], len(styles))}"', svg
    )
    rules = "".join(f".s{number}{{{style}}}" for style, number in styles.items())
    svg = svg.replace("</style>", f"{rules}</style>", 1)
    svg = re.sub(r' (?:d|x|y)="[^"]+"|translate\([^)]+', lambda found: _two_decimals(found[0]), svg)
    svg = re.sub(r'<g id="[a-zA-Z0-9.]+_\d+"', "<g", svg)
    return re.sub(r">\s+<", "><", svg)


def _two_decimals(numbers: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", numbers))


def grouped_tick(value: float, _place: float) -> str:
    return f"{value:,g}".replace(",", language.LANGUAGES[language.current()].thousands)


def figure(rows: int = 1, columns: int = 1, height: float = 3.4, **options: Any) -> tuple[BookFigure, Any]:
    """Start a figure in the book's style, which from then on is matplotlib's default.

    `height` is in inches; `options` go to `Figure.subplots`.

    >>> fig, ax = figure()
    >>> fig._repr_svg_().startswith("<svg")
    True
    """
    matplotlib.rcParams.update(STYLE)
    # It must come first: a label with mathematics takes its words from the first family alone.
    han = [chinese.FAMILY] if language.current() == "zh" else []
    others = [family for family in matplotlib.rcParams["font.family"] if family != chinese.FAMILY]
    matplotlib.rcParams["font.family"] = han + others
    fig = BookFigure(figsize=(WIDTH, height), layout="constrained")
    return fig, fig.subplots(rows, columns, **options)
