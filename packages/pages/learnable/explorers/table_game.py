"""Chapter 7: building a table that shatters no k columns."""

import json
from collections.abc import Sequence
from itertools import product
from typing import Any

from .. import growth
from ..language import tr
from .controls import Choice, Control
from .markup import bit, button, panel, panels, reading, readings, remark, setter, tag, words
from .scene import Computed, Scene
from .template import each, unless
from .widget import Explorer

WIDEST = 5


def table_builder(n: int = 3, k: int = 2, rows: Sequence[str] | None = None) -> Explorer:
    """Build a table row by row, without shattering any k columns.

    Controls: "Columns N" (2 to 5; `n`), "Break point k" (1 to 4; `k`), a button for each of the 2^N rows
    that puts it in or takes it out (`rows`, such as ``["000", "011"]``), and "Clear the table".
    It starts with 000, 001 and 010 when N = 3, and otherwise with the row of zeros.
    Readings: the number of rows, and B(N,k). When k columns are shattered they turn orange and are named.
    It also says when no further row fits although the table is short of B(N,k).

    >>> table_builder(rows=["000", "001", "010", "011"]).readings["remark"]
    'Shattered: all 4 patterns appear under x₂, x₃. Take a row out.'
    """
    if rows is None:
        rows = ["000", "001", "010"] if n == 3 else ["0" * n]
    bounding = [[0] + [growth.bounding(size, k) for k in range(1, WIDEST)] for size in range(WIDEST + 1)]
    scene = Scene(
        "table_builder",
        tr("How many rows fit without shattering k columns?"),
        Choice("n", tr("Columns N"), {n: str(n) for n in range(2, WIDEST + 1)}, resets={"rows": []}),
        Choice("k", tr("Break point k"), {k: str(k) for k in range(1, WIDEST)}),
        Control("rows", [], _checked_rows),
        computed=Computed(_facts, "table.js", bounding),
    )
    return Explorer(scene.show(*_layout()), {"n": n, "k": k, "rows": rows})


def _checked_rows(rows: Any) -> list[str]:
    if not isinstance(rows, list | tuple) or any(not isinstance(row, str) or row.strip("01") for row in rows):
        raise ValueError(f"rows must be a list of texts of 0s and 1s, such as ['010', '011'], not {rows!r}")
    return list(dict.fromkeys(rows))


def _clash(rows: list[str], k: int) -> tuple[int, ...]:
    return next(iter(growth.shattered_columns(rows, k)), ())


def _facts(n: int, k: int, rows: list[str]) -> dict[str, Any]:
    if any(len(row) != n for row in rows):
        raise ValueError(f"each of the rows must have n = {n} digits, but they are {rows}")
    clash = _clash(rows, k)
    marks = ["clash" if column in clash else "calm" for column in range(n)]
    every_row = ["".join(digits) for digits in product("01", repeat=n)]
    fitting = (row for row in every_row if row not in rows and not _clash([*rows, row], k))
    is_open = not clash and any(fitting)
    most = growth.bounding(n, k)

    def offer(row: str) -> dict[str, str]:
        after = [other for other in rows if other != row] if row in rows else [*rows, row]
        return {
            "row": row,
            "chosen": json.dumps(row in rows),
            "sets": json.dumps(after, separators=(",", ":")),
        }

    def cells(row: str) -> list[dict[str, str]]:
        return [{"bit": digit, "mark": mark} for digit, mark in zip(row, marks, strict=True)]

    return {
        "columns": [{"count": column + 1, "mark": mark} for column, mark in enumerate(marks)],
        "table": [{"cells": cells(row)} for row in rows],
        "offers": [offer(row) for row in every_row],
        "clash": ", ".join("x" + "₁₂₃₄₅"[column] for column in clash),
        "patterns": 2**k,
        "size": len(rows),
        "most": most,
        "open": is_open,
        "full": not clash and len(rows) == most,
        "stuck": not clash and not is_open and len(rows) < most,
    }


def _layout() -> list[str]:
    offer = setter("button offer", "{{row}}", "rows", aria_pressed="{{chosen}}")
    title = tag("th", "{{mark}}", words("x"), tag("sub", "", "{{count}}"), scope="col")
    line = tag("tr", "", each("cells", tag("td", "{{mark}}", bit("{{bit}}"))))
    head = tag("thead", "", tag("tr", "", each("columns", title)))
    shattered = tr("Shattered: all {{patterns}} patterns appear under {{clash}}. Take a row out.")
    full = tr("You have reached B({{n}},{{k}}) = {{most}}. No table has more rows.")
    return [
        panels(
            panel(
                tr("Press a row to put it in or take it out"),
                tag("div", "offers", each("offers", offer)),
                tag("div", "actions", button("button", tr("Clear the table"), {"rows": []})),
            ),
            panel(
                tr("Your table"),
                tag("table", "grid-table", head, tag("tbody", "", each("table", line))),
                unless("table", tag("p", "note", tr("No rows yet."))),
            ),
        ),
        each("clash", remark(shattered, "red")),
        each("open", remark(tr("No set of k columns is shattered, and there is room for another row."))),
        each("stuck", remark(tr("No further row fits, yet a larger table exists. Try other rows."))),
        each("full", remark(full, "green")),
        readings(
            reading("rows", tr("Rows in your table"), "{{size}}", "blue"),
            reading("most", tr("The most possible, B({{n}},{{k}})"), "{{most}}"),
        ),
    ]
