"""Chapter 6: the shattering game."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from itertools import product
from typing import Any

import numpy as np

from .. import classes
from ..language import tr
from .controls import Choice, Control
from .markup import out_of, panel, panels, reading, readings, remark, setter, tag
from .scene import Computed, Scene
from .template import each, unless
from .widget import Explorer

Points = list[list[int]]  # each is [x, y, label]

SIDE = 12
MOST_POINTS = 6
FAMILIES = {
    "thresholds": classes.Thresholds(),
    "intervals": classes.Intervals(),
    "half-planes": classes.HalfSpaces(2),
    "rectangles": classes.Boxes(2),
    "discs": classes.Discs(),
}
REGION = tag("path", "region", d="{{shape}}")
START = ((1, 3, 1), (4, 9, 1), (8, 10, 0), (11, 4, 0))


def shattering_game(
    hypotheses: str | classes.HypothesisClass = "half-planes", points: Sequence[Sequence[int]] = START
) -> Explorer:
    """Add, drag and label up to six points, and see which labellings a class can give them.

    Controls: "Class" (Thresholds, Intervals, Half-planes, Rectangles, Discs; `family`) and the board
    (`points`, each ``[x, y, label]`` in whole numbers from 0 to 12). Press an empty spot to add a point,
    press a point to flip its label, drag to move it; or use "Add a point", "Remove a point", Enter, the arrow
    keys and Delete. Points snap to the grid, so three can be exactly in line. The gallery has all 2^N
    labellings with the impossible ones crossed; pressing one puts it on the board. It starts with four
    points in convex position. Readings: whether this labelling is possible, how many are, and whether
    the points are shattered. A class of your own, on the line or the plane, needs a running kernel.

    >>> shattering_game().readings["reached"]
    '14 of 16'
    >>> shattering_game(classes.Intervals(2)).readings["shattered"]
    'yes'
    """
    families: Mapping[str, classes.HypothesisClass] = FAMILIES
    names = tr("Thresholds"), tr("Intervals"), tr("Half-planes"), tr("Rectangles"), tr("Discs")
    captions = dict(zip(FAMILIES, names, strict=True))
    if isinstance(hypotheses, str):
        family = hypotheses
    elif isinstance(hypotheses, classes.HypothesisClass) and hypotheses.dim in (1, 2):
        family = "yours on a line" if hypotheses.dim == 1 else "yours"
        families, captions = {family: hypotheses}, {family: str(hypotheses)}
    else:
        raise TypeError(
            f"the game takes one of {list(FAMILIES)} or a class with dim 1 or 2, not {hypotheses!r}"
        )
    scene = Scene(
        "shattering_game",
        tr("Can the class give these points every labelling?"),
        Choice("family", tr("Class"), captions),
        Control("points", START, _checked_points),
        computed=Computed(partial(_facts, families), "shattering.js", in_kernel=families is not FAMILIES),
    )
    return Explorer(scene.show(panels(_board(), _gallery())), {"family": family, "points": points})


def _checked_points(points: Any) -> Points:
    def is_point(point: Any) -> bool:
        ranges = range(SIDE + 1), range(SIDE + 1), (0, 1)
        is_triple = isinstance(point, list | tuple) and len(point) == 3
        return is_triple and all(part in allowed for part, allowed in zip(point, ranges, strict=True))

    if not (
        isinstance(points, list | tuple) and 1 <= len(points) <= MOST_POINTS and all(map(is_point, points))
    ):
        raise ValueError(
            f"points must be a list of 1 to {MOST_POINTS} triples [x, y, label], with whole x and y "
            f"from 0 to {SIDE} and label 0 or 1, not {points!r}"
        )
    return [[int(part) for part in point] for point in points]


def _outline(holds: Callable[[float, float], int], step: float) -> str:
    """The region where `holds`, as an SVG path: found on a grid, with each crossing then bisected."""
    from contourpy import contour_generator

    grid = np.arange(-3, SIDE + 3 + step, step)

    def inside(x: float, y: float) -> bool:
        # Closing the region beyond the board's edge makes every contour a loop.
        return bool(min(x, y) >= -2 and max(x, y) <= SIDE + 2 and holds(x, y))

    def crossing(middle: Any) -> str:
        ends = [(step * rounded(middle.round(6)) - 3).tolist() for rounded in (np.floor, np.ceil)]
        within, beyond = ends if inside(*ends[0]) else ends[::-1]
        for _ in range(4):
            half = [(a + b) / 2 for a, b in zip(within, beyond, strict=True)]
            within, beyond = (half, beyond) if inside(*half) else (within, half)
        return "{:.2f},{:.2f}".format(*beyond)

    loops = contour_generator(z=[[inside(x, y) for x in grid.tolist()] for y in grid.tolist()]).lines(0.5)
    return "".join(f"M{' '.join(map(crossing, loop))}Z" for loop in loops)


def _dots(points: Points, on_line: bool) -> list[dict[str, int]]:
    """On a line only x counts, and points that share it are piled up."""
    dots = []
    for place, (x, y, label) in enumerate(points):
        below = sum(other[0] == x for other in points[:place])
        shown_y = SIDE // 2 + below if on_line else y
        dots.append({"place": place, "count": place + 1, "x": x, "y": shown_y, "label": label})
    return dots


def _facts(families: Mapping[str, classes.HypothesisClass], family: str, points: Points) -> dict[str, Any]:
    hypotheses = families[family]
    on_line = hypotheses.dim == 1
    inputs = [x if on_line else (x, y) for x, y, _ in points]
    reached = hypotheses.dichotomies(inputs)
    chosen = tuple(label for _, _, label in points)

    def shape(labels: tuple[int, ...], step: float) -> str:
        h = hypotheses.witness(inputs, labels)
        return "" if h is None else _outline(lambda x, y: h(x if on_line else (x, y)), step)

    def tile(labels: tuple[int, ...]) -> dict[str, Any]:
        relabelled = [[x, y, label] for (x, y, _), label in zip(points, labels, strict=True)]
        return {
            "labels": "".join(map(str, labels)),
            "sets": json.dumps(relabelled, separators=(",", ":")),
            "dots": _dots(relabelled, on_line),
            "shape": shape(labels, step=1) if len(points) <= 4 else "",  # more would slow a drag down
            "verdict": "possible" if labels in reached else "impossible",
            "possible": labels in reached,
            "chosen": json.dumps(labels == chosen),
        }

    tiles = {labels: tile(labels) for labels in product((0, 1), repeat=len(points))}
    return {
        **tiles[chosen],
        "tiles": list(tiles.values()),
        "shape": shape(chosen, step=0.5),
        "reached": len(reached),
        "total": len(tiles),
        "size": len(points),
        "shattered": len(reached) == len(tiles),
        "line": on_line,
        "crowded": len(points) == MOST_POINTS,
        "lone": len(points) == 1,
    }


def _plane(*marks: str) -> str:
    upright = tag("g", "", *marks, transform="scale(1 -1)")
    return tag("svg", "", upright, viewBox=f"-1 {-SIDE - 1} {SIDE + 2} {SIDE + 2}", aria_hidden="true")


def _limit(text: str) -> str:
    return tag("p", "note", text, data_reading="limit", role="status")


def _board() -> str:
    lattice = "".join(f"M{x} {y}h0" for x, y in product(range(SIDE + 1), repeat=2))
    ground = unless("line", tag("path", "dots thin grid", d=lattice))
    ground += each("line", tag("path", "line thin muted", d=f"M-1 {SIDE // 2}H{SIDE + 1}"))
    usage = tr(
        "Point {{count}} at {{x}}, {{y}} has label {{label}}. "
        "Enter flips it, the arrow keys move it, Delete removes it."
    )
    point = (
        '<button class="lx-point lx-label-{{label}}" type="button" style="--x:{{x}};--y:{{y}}" '
        'data-point="{{place}}" data-count="{{count}}" aria-label="' + escape(usage) + '">{{label}}</button>'
    )
    actions = (
        tag("button", "button", caption, type="button", data_action=action)
        for action, caption in (("add", tr("Add a point")), ("remove", tr("Remove a point")))
    )
    full = tr("The board holds at most {n} points. Remove one to add another.", n=MOST_POINTS)
    return panel(
        tr("Drag a point, or press it to flip its label"),
        tag("div", "board", _plane(ground, REGION), each("dots", point)),
        tag("div", "actions", *actions),
        each("possible", remark(tr("The shaded hypothesis gives {{labels}}."), "green")),
        unless("possible", remark(tr("No hypothesis gives {{labels}}."), "red")),
        each("crowded", _limit(full)),
        each("lone", _limit(tr("The board keeps at least one point."))),
    )


def _gallery() -> str:
    dot = tag("circle", "label-{{label}}", cx="{{x}}", cy="{{y}}", r=0.8)
    tile = setter(
        "tile {{verdict}}",
        _plane(REGION, each("dots", dot)),
        "points",
        aria_label=each("possible", tr("{{labels}}: possible"))
        + unless("possible", tr("{{labels}}: impossible")),
        aria_pressed="{{chosen}}",
    )
    return panel(
        tr("All {{total}} labellings; × marks the impossible"),
        tag("div", "gallery", each("tiles", tile)),
        readings(
            reading("size", tr("Points N"), "{{size}}"),
            reading("reached", tr("Possible"), out_of("{{reached}}", "{{total}}"), "blue"),
            reading(
                "shattered", tr("Shattered?"), each("shattered", tr("yes")) + unless("shattered", tr("no"))
            ),
        ),
    )
