"""Put a reader's notebook together from a page's text, its code and its stored outputs."""

import base64
import json
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from learnable.language import tr
from learnable_course.errors import CourseError
from learnable_course.notebooks.markdown import Markdown

Cell = dict[str, Any]

FOLDED_INPUT = {"hide-input", "remove-input", "hide-cell", "remove-cell"}
NO_OUTPUT = {"remove-output", "remove-cell"}
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
ANCHOR = re.compile(r'<a id="([^"]+)"></a>')
CELL_ID = re.compile(r"(?!cell-)[\w-]{1,64}", re.ASCII)
LINK_TO_A_PLACE = re.compile(r"\]\(([^():#]+)\.ipynb#([^()]+)\)")


def text_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, metadata: dict[str, Any], outputs: Sequence[dict[str, Any]] = ()) -> Cell:
    """What the site folds or leaves out is collapsed, since the cells below may need it."""
    tags = [tag.replace("_", "-") for tag in metadata.get("tags", [])]
    kept: dict[str, Any] = {"tags": tags} if tags else {}
    if FOLDED_INPUT.intersection(tags):
        kept["jupyter"] = {"source_hidden": True}
    alt = metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    shown = [] if NO_OUTPUT.intersection(tags) else [_output(output, alt) for output in outputs]
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": kept,
        "outputs": shown,
        "source": source,
    }


def _output(output: dict[str, Any], alt: str) -> dict[str, Any]:
    """The output in a form that every viewer shows, also untrusted, less what it tells the build."""
    if "data" not in output:
        return output
    data = dict(output["data"])
    if svg := data.pop("image/svg+xml", None):
        data["text/html"] = f'<img src="{data_address(svg.encode(), "image/svg+xml")}" alt="{escape(alt)}">'
    elif "<script" in data.get("text/html", ""):
        note = tr("Run this cell, and those above it, to play with it.")
        data = {"text/markdown": f"*{note}*", "text/plain": data.get("text/plain", "")}
    elif 'class="math' in data.get("text/html", ""):
        with suppress(CourseError):  # an author's own HTML may have no Markdown form
            pieces = Markdown("", lambda address: address).cells(data["text/html"])
            data["text/markdown"] = "\n\n".join(map(str, pieces))
            del data["text/html"]
    return {"output_type": "display_data", "data": data, "metadata": {}}


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def interleave(pieces: Sequence[str | int], code: dict[int, Cell]) -> list[Cell]:
    """Text and code in order. A cell that leaves no trace on the site follows the code cell before it."""
    shown = [piece for piece in pieces if isinstance(piece, int)]
    waiting = dict(code)
    cells = []
    for piece in pieces:
        if isinstance(piece, str):
            cells.append(text_cell(piece))
        else:
            following = next((index for index in shown if index > piece), max(code) + 1)
            cells += [waiting.pop(index) for index in list(waiting) if index < following]
    return [*cells, *waiting.values()]


def link(notebooks: dict[str, list[Cell]]) -> None:
    """Aim each link between notebooks at a cell: Jupyter finds no anchor in one that is still opening."""
    holders: dict[tuple[str, str], str] = {}
    for name, cells in notebooks.items():
        for cell in (cell for cell in cells if cell["cell_type"] == "markdown"):
            anchors = ANCHOR.findall(cell["source"])
            if usable := next(filter(CELL_ID.fullmatch, anchors), None):
                cell["id"] = usable
                holders |= {(name, anchor): usable for anchor in anchors}

    def aim(folder: str, found: re.Match[str]) -> str:
        holder = holders.get((posixpath.normpath(posixpath.join(folder, found[1])), found[2]))
        return f"]({found[1]}.ipynb#cell-id={holder})" if holder else found[0]

    for name, cells in notebooks.items():
        for cell in (cell for cell in cells if cell["cell_type"] == "markdown"):
            cell["source"] = LINK_TO_A_PLACE.sub(partial(aim, posixpath.dirname(name)), cell["source"])


def notebook_text(cells: Sequence[Cell]) -> str:
    """The `.ipynb`, the same bytes every time."""
    numbered = [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)]
    notebook = {"cells": numbered, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
