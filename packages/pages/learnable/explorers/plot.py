"""Charts in SVG that take any width. Positions are percentages, so text and strokes keep their size."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .markup import legend, tag, words

Point = tuple[float, float]
UNITS = 1000  # paths are drawn on a square of this side, which is stretched to the chart
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    """An axis from `low` to `high`."""

    label: str
    low: float
    high: float
    ticks: Sequence[float] = ()
    log: bool = False

    def share(self, value: float) -> float:
        """How far along the axis a value lies: 0 at `low`, 1 at `high`."""
        if self.log:
            return math.log(max(value, 1e-300) / self.low) / math.log(self.high / self.low)
        return (float(value) - self.low) / (self.high - self.low)


def _tick_name(value: float) -> str:
    if value > 0 and not 1e-3 <= value < 1e4:
        return "10" + str(round(math.log10(value))).translate(RAISED)
    return f"{value:g}".replace("-", "−")


@dataclass(frozen=True)
class Plot:
    """A pair of axes. Methods up to `level` return a mark, whose `style` names a colour and a manner."""

    x: Axis
    y: Axis
    height: int = 200

    def _across(self, x: float) -> str:
        return f"{100 * self.x.share(x):.1f}%"

    def _down(self, y: float) -> str:
        return f"{100 * (1 - self.y.share(y)):.1f}%"

    def _units(self, x: float, y: float) -> tuple[int, int]:
        # Far outside the chart is as good as infinitely far.
        down = min(max(1 - self.y.share(y), -9), 9)
        return round(UNITS * self.x.share(x)), round(UNITS * down)

    def _path(self, steps: Iterable[str], style: str, spill: bool = False) -> str:
        path = tag("path", style, d="".join(steps))
        square = f"0 0 {UNITS} {UNITS}"
        return tag("svg", "spill" if spill else "", path, viewBox=square, preserveAspectRatio="none")

    def line(self, xs: Iterable[float], ys: Iterable[float], style: str) -> str:
        corners = " ".join("{} {}".format(*self._units(x, y)) for x, y in zip(xs, ys, strict=True))
        return self._path([corners and f"M{corners}"], f"line {style}")

    def segments(self, ends: Iterable[tuple[Point, Point]], style: str) -> str:
        steps = ("M{} {} {} {}".format(*self._units(*start), *self._units(*end)) for start, end in ends)
        return self._path(steps, f"line {style}", spill=True)

    def dots(self, points: Iterable[Point], style: str) -> str:
        steps = ("M{} {}h0".format(*self._units(*point)) for point in points)
        return self._path(steps, f"dots {style}", spill=True)

    def boxes(self, corners: Iterable[tuple[Point, Point]], style: str) -> str:
        """Rectangles, each given by two opposite corners."""
        steps = []
        for start, end in corners:
            (left, bottom), (right, top) = self._units(*start), self._units(*end)
            if top != bottom:
                steps.append(f"M{left} {bottom}V{top}H{right}V{bottom}")
        return self._path(steps, f"area {style}")

    def bars(self, tops: Iterable[Point], width: float, style: str) -> str:
        return self.boxes((((x - width / 2, self.y.low), (x + width / 2, y)) for x, y in tops), style)

    def band(self, left: float, right: float, colour: str) -> str:
        return self.boxes([((left, self.y.low), (right, self.y.high))], f"wash {colour}")

    def marker(self, x: float, y: float, style: str) -> str:
        """One emphasised point, or nothing if it is off the chart."""
        if not -1e-9 <= self.y.share(y) <= 1 + 1e-9:
            return ""
        return tag("circle", f"marker {style}", cx=self._across(x), cy=self._down(y), r=5)

    def upright(self, x: float, style: str = "muted", label: str = "") -> str:
        """A vertical rule, labelled above the chart."""
        place = self._across(x)
        rule = tag("line", f"rule {style}", x1=place, x2=place, y2="100%")
        return rule + (tag("text", f"middle {style}", words(label), x=place, y=-5) if label else "")

    def level(self, y: float, style: str = "muted", label: str = "") -> str:
        """A horizontal rule, labelled at its right end."""
        place = self._down(y)
        rule = tag("line", f"rule {style}", y1=place, y2=place, x2="100%")
        return rule + (tag("text", f"end {style}", words(label), x="100%", y=place, dy=-5) if label else "")

    def _axes(self) -> str:
        marks = [tag("line", "axis", y1="100%", y2="100%", x2="100%")]
        for y in self.y.ticks:
            marks.append(self.level(y, "grid"))
            marks.append(tag("text", "end muted", _tick_name(y), x=-6, y=self._down(y), dy=4))
        for x in self.x.ticks:
            marks.append(tag("text", "middle muted", _tick_name(x), x=self._across(x), y="100%", dy=17))
        return "".join(marks)

    def strip(self, description: str, *marks: str) -> str:
        """The marks alone, without axes."""
        return tag("svg", "strip", *marks, height=self.height, role="img", aria_label=description)

    def draw(self, description: str, *marks: str, keys: Mapping[str, str] | None = None) -> str:
        """The chart with its marks and the legend `keys`. `description` is for those who cannot see it."""
        return tag(
            "div",
            "plot" if self.y.ticks else "plot bare",
            tag("div", "y-label", words(self.y.label)) if self.y.label else "",
            tag("div", "chart", self.strip(description, self._axes(), *marks)),
            tag("div", "x-label", words(self.x.label)) if self.x.label else "",
            legend(keys) if keys else "",
        )
