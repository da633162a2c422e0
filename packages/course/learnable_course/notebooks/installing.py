"""The start of a notebook's first cell, which gets the library and whatever else the page imports."""

import hashlib
import inspect
import json
import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib.metadata import packages_distributions

import learnable
from learnable.language import tr, tr_later
from learnable_course.course import wheels
from learnable_course.notebooks.cells import Cell
from learnable_course.notebooks.first_cell import get_library

IMPORT = re.compile(r"^\s*(?:import|from) (\w+)", re.MULTILINE)
AT_HAND = {"learnable", "local", "IPython", "ipywidgets", "matplotlib", "mpmath", "numpy", "scipy", "sympy"}
KNOWN = {"sklearn": ["scikit-learn"]}  # asking the environment takes a second
SET_UP = """\
# {comment}
{function}

get_library({release!r}, {wheel!r},
            {digest!r},
            {sites!r}, {needs!r},
            {says})
"""
MESSAGES = {
    "download": tr_later(
        "This notebook needs the file {wheel} that was published with it, and found no such file. "
        "On the course's site, download 'All notebooks (zip)', unpack it, and open this notebook there. "
        "In Colab, upload that notebook, and put the .whl file from the zip under Files, at the left."
    ),
    "upgrade": tr_later("This notebook needs Learnable {release}. Upgrade it as you installed it."),
    "installing": tr_later("Installing {names}. If an explorer does not appear, save and reload the page."),
    "failed": tr_later(
        "pip could not install it. It needs the network, and Python 3.11 or later in an environment of "
        "your own, such as `python -m venv` makes. It said:"
    ),
}


def add_set_up(cells: list[Cell], wheel: bytes, sites: list[str]) -> None:
    """`sites` are the folders on the web that hold the `wheel`."""
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    modules = (
        set(IMPORT.findall("\n".join(cell["source"] for cell in code))) - AT_HAND - sys.stdlib_module_names
    )
    packages = {name: KNOWN.get(name) or _packages().get(name) for name in sorted(modules)}
    set_up = SET_UP.format(
        comment=tr("Run this cell first. It installs the book's library, unless you have it already."),
        says=json.dumps({name: tr(text) for name, text in MESSAGES.items()}, ensure_ascii=False, indent=4),
        function=inspect.getsource(get_library),
        release=learnable.__version__,
        wheel=wheels.NAME,
        digest=hashlib.sha256(wheel).hexdigest(),
        sites=sites,
        needs={name: found[0] for name, found in packages.items() if found},
    )
    for cell in code[:1]:
        cell["source"] = set_up + cell["source"]


@cache
def _packages() -> Mapping[str, list[str]]:
    return packages_distributions()
