"""Sentences as docutils nodes, with links, formulas and words of another language in them."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from docutils import nodes
from sphinx.locale import get_translation

from learnable.language import tr

IN_ENGLISH = "language-en"  # docutils writes this class as lang="en"

Piece: TypeAlias = str | nodes.Node | list[nodes.Node]


def pieces(*parts: Piece) -> list[nodes.Node]:
    """Nodes as they are, and text in which $...$ is mathematics."""
    made: list[nodes.Node] = []
    for piece in parts:
        if isinstance(piece, str):
            runs = enumerate(re.split(r"\$([^$]+)\$", piece))
            made += [nodes.math(text=part) if i % 2 else nodes.Text(part) for i, part in runs]
        else:
            made += piece if isinstance(piece, list) else [piece]
    return made


def fill(message: str, **fields: Piece) -> list[nodes.Node]:
    runs = enumerate(re.split(r"\{(\w+)\}", message))
    return pieces(*(fields[part] if i % 2 else part for i, part in runs))


def listed(items: Iterable[Piece]) -> Piece:
    """One or more, with the language's mark between them."""
    return reduce(lambda before, item: fill(tr("{list}, {item}"), list=before, item=item), items)


def kind_name(kind: str) -> str:
    """What the edition calls a theorem, a remark or a figure."""
    return str(get_translation("proof")(kind.title()))


def raw_html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def in_english(*parts: Piece) -> nodes.inline:
    return nodes.inline("", "", *pieces(*parts), classes=[IN_ENGLISH])
