"""Mathematics inside an output's HTML, and lists in the reader's language."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from html import escape

from learnable.language import tr, tr_as


def math(latex: str) -> str:
    """MathML in a reader's notebook, since most viewers typeset no TeX in HTML. The site does so itself."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel") and not os.environ.get("LEARNABLE_VARIANTS"):
        from math_core import LatexError, LatexToMathML  # a page's Python does not have it

        with suppress(LatexError):
            return LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state(
                latex, displaystyle=False
            )
    return rf'<span class="math">\({escape(latex, quote=False)}\)</span>'


def prose(text: str) -> str:
    """Plain text, in which $...$ is mathematics."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return "".join(math(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))


def joined(pair: str, items: Iterable[str]) -> str:
    """The items, put together by a message with the fields `first` and `second`."""
    return reduce(lambda first, second: pair.format(first=first, second=second), list(items) or [""])


def listed(items: Iterable[str]) -> str:
    return joined(tr_as("conditions", "{first}, {second}"), items)


def all_of(items: Iterable[str]) -> str:
    return joined(tr("{first} and {second}"), items)


def clauses(items: Iterable[str]) -> str:
    return joined(tr("{first}; {second}"), items)
