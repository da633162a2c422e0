"""Chapter 7: the recursion for B(N,k), on one table and on the triangle of values."""

import random
from collections.abc import Sequence
from itertools import product
from math import comb

from .. import growth
from ..language import tr
from .controls import Again, Choice, Slider
from .markup import bit, bits, button, grid, legend, reading, readings, remark, row, tag
from .scene import Scene
from .widget import Explorer

Row = tuple[int, ...]
LARGEST = 8


def row_split(n: int = 4, k: int = 3) -> Explorer:
    """Sort a table's rows into α with a single ending and β pairs, and count the two smaller tables.

    Controls: "Columns N" (3 to 5; `n`), "Break point k" (2 to 4; `k`), and "Another table" (`table`).
    The first table has all rows with fewer than k ones; the next three take rows at random until no more
    fit, and may fall short of B(N,k). Beside each row or pair stand its prefix, and the prefix again if
    it is paired. Readings: α + 2β against B(N,k), α + β against B(N−1,k), β against B(N−1,k−1).

    >>> row_split().readings["rows"]
    '11 ≤ 11'
    """
    scene = Scene(
        "row_split",
        tr("One table splits into two smaller ones"),
        Choice("n", tr("Columns N"), {n: str(n) for n in (3, 4, 5)}),
        Choice("k", tr("Break point k"), {k: str(k) for k in (2, 3, 4)}),
        Again("table", tr("Another table"), 4),
    )
    return Explorer(scene.show(scene.part(_split)), {"n": n, "k": k})


def _table(n: int, k: int, draw: int) -> list[Row]:
    if draw == 0:
        return growth.extremal_table(n, k)
    order = random.Random(draw).sample(list(product((0, 1), repeat=n)), 2**n)
    return sorted(step.row for step in growth.greedy_search(n, k, order=order) if step.accepted)


def _split(n: int, k: int, table: int) -> str:
    rows = _table(n, k, table)
    single, paired = growth.split(rows)
    alpha, beta = len(single), len(paired)

    def whole(digits: Sequence[int]) -> str:
        return tag("div", "bits", *map(bit, digits[:-1]), bit(digits[-1], "apart"))

    lines = [row(whole(digits), bits(digits[:-1]), "", style="single") for digits in single]
    for prefix in paired:
        lines.append(
            row(whole((*prefix, 0)) + whole((*prefix, 1)), bits(prefix), bits(prefix), style="paired")
        )
    keys = {
        "block green": tr("α = {n} prefixes with one ending", n=alpha),
        "block purple": tr("β = {n} with both", n=beta),
    }
    total = f"{len(rows)} ≤ {growth.bounding(n, k)}"
    return (
        grid("split", [tr("The table"), tr("Prefixes"), tr("Paired ones")], lines)
        + legend(keys)
        + readings(
            reading("rows", f"α+2β ≤ B({n},{k})", total),
            reading("prefixes", f"α+β ≤ B({n - 1},{k})", f"{alpha + beta} ≤ {growth.bounding(n - 1, k)}"),
            reading("paired", f"β ≤ B({n - 1},{k - 1})", f"{beta} ≤ {growth.bounding(n - 1, k - 1)}"),
        )
    )


def bounding_triangle(n: int = 4, k: int = 3) -> Explorer:
    """The table of B(N,k): pick a cell, and see the two cells that add up to it.

    Controls: sliders "Points N" (0 to 8; `n`) and "Break point k" (1 to 8; `k`), or press a cell.
    Cells with N < k, which equal 2^N, are grey. A line spells out the recursion or the base case, and
    the sum of binomial coefficients. Readings: B(N,k), 2^N, and the share of all labellings that is left.

    >>> bounding_triangle(4, 3).readings["remark"]
    'B(4,3) = B(3,3) + B(3,2) = 7 + 4 = 11. As a sum of binomial coefficients: 1 + 4 + 6.'
    """
    scene = Scene(
        "bounding_triangle",
        tr("Each entry is the sum of two above it"),
        Slider("n", tr("Points N"), range(LARGEST + 1)),
        Slider("k", tr("Break point k"), range(1, LARGEST + 1)),
    )
    return Explorer(scene.show(scene.part(_triangle)), {"n": n, "k": k})


def _triangle(n: int, k: int) -> str:
    is_base = n == 0 or k == 1
    parents = [] if is_base else [(n - 1, k), (n - 1, k - 1)]
    break_points = range(1, LARGEST + 1)

    def cell(size: int, point: int) -> str:
        style = "picked" if (size, point) == (n, k) else "parent" if (size, point) in parents else ""
        style = style or ("muted" if size < point else "")
        # The sliders serve the keyboard better than 72 tab stops would.
        return button(
            f"cell {style}", str(growth.bounding(size, point)), {"n": size, "k": point}, tabindex=-1
        )

    lines = []
    for size in range(LARGEST + 1):
        cells = (tag("td", "", cell(size, point)) for point in break_points)
        lines.append(tag("tr", "", tag("th", "", str(size), scope="row"), *cells))
    value = growth.bounding(n, k)
    if is_base:
        how = tr("B({n},{k}) = 1 is a base case.", n=n, k=k)
    else:
        names = " + ".join(f"B({size},{point})" for size, point in parents)
        terms = " + ".join(str(growth.bounding(*parent)) for parent in parents)
        binomials = " + ".join(str(comb(n, i)) for i in range(k))
        steps = f"B({n},{k}) = {names} = {terms} = {value}"
        how = tr("{steps}. As a sum of binomial coefficients: {terms}.", steps=steps, terms=binomials)
    return (
        grid("triangle", ["N \\ k", *map(str, break_points)], lines)
        + remark(how)
        + readings(
            reading("bounding", f"B({n},{k})", value, "blue"),
            reading("all", tr("All labellings, {power}", power=f"2^{{{n}}}"), 2**n),
            reading("share", tr("Share left"), f"{value / 2**n:.1%}"),
        )
    )
