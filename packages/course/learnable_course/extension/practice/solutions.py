"""Worked solutions: closed on their own page, and typeset for each set of numbers for the exercise's page.

They come only from the run of a solutions page that is part of this build.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils import new_document
from math_core import LatexError
from myst_parser.parsers.sphinx_ import MystParser
from sphinx.application import Sphinx
from sphinx.transforms import SphinxSmartQuotes
from sphinx.util import logging
from sphinx.util.docutils import sphinx_domains
from sphinx_exercise.nodes import solution_node

from learnable.answers import worked
from learnable.language import tr
from learnable_course.execution.cache import OutputCache
from learnable_course.execution.page import read_page
from learnable_course.extension.edition import courses
from learnable_course.extension.mathematics import typeset
from learnable_course.extension.phrases import raw_html

CUT = "<!--cut-->"
LABEL = re.compile(r"^:(?:label|name):.*\n|^\([\w:-]+\)=\n|(?<=\$\$) *\([\w:-]+\)$", re.MULTILINE)


def anchor(label: str) -> str:
    return nodes.make_id(f"solution-{label}")


def worked_on(app: Sphinx, docname: str) -> dict[str, Any]:
    """What `variants.worked_in` gave when this page was run."""
    root, name = Path(app.srcdir), Path(app.env.doc2path(docname, base=False))
    page = read_page(root, name) if docname.startswith("solutions/") else None
    return OutputCache(root, courses.home(app)).load(page)["worked"] if page else {}


def fill_quotes(app: Sphinx, docname: str, source: list[str]) -> None:
    """Before the page is parsed, since a quoted value may stand inside a formula."""
    if solutions := worked_on(app, docname):
        source[0] = worked.SOLUTION.sub(
            lambda found: worked.fill(found[0], solutions.get(found[1], {}).get("quotes", {})), source[0]
        )


def close(solution: solution_node, latex: str) -> None:
    """A native <details> is closed with no script, and keeps the link back apart from the toggle."""
    title, *content = solution.children
    link = next(title.findall(nodes.reference), None)
    back = nodes.paragraph(classes=["statement-link"])
    if link is not None:
        back += nodes.reference("", tr("Back to the statement"), refuri=link["refuri"], internal=True)
        link.replace_self(link.children)
    heading = nodes.inline("", "", *title.children)
    opening = raw_html(f'<details class="worked-solution" id="{anchor(solution["target_label"])}"><summary>')
    given = [nodes.math_block("", latex, nowrap=False, number=None)] if latex else []
    body = [child for section in content for child in section.children]
    pieces = [opening, heading, raw_html("</summary>"), back, *given, *body, raw_html("</details>")]
    solution.replace_self(nodes.container("", *pieces))


def as_data(app: Sphinx, docname: str, parts: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """The solutions on a page, for these exercises: each piece of HTML once, by label, numbers and part."""
    texts: dict[str, int] = {}
    places: dict[str, dict[str, list[int]]] = {}
    solutions = worked_on(app, docname)
    for label in (label for label in parts if label in solutions):
        for numbers, text in solutions[label]["texts"].items():
            pieces = _pieces(text, parts[label], solutions[label]["rubrics"])
            places.setdefault(label, {})[numbers] = [texts.setdefault(piece, len(texts)) for piece in pieces]
    html = _as_html(app, docname, LABEL.sub("", f"\n\n{CUT}\n\n".join(["", *texts, ""]))).split(CUT)[1:-1]
    return {"html": [*map(_typeset, html)], "places": places}


def _pieces(text: str, names: Sequence[str], rubrics: Mapping[str, str]) -> Iterator[str]:
    """The opening goes with the first part. A solution whose parts are not marked is whole under each."""
    pieces = worked.by_part(text, names)
    for name in names:
        opening = pieces[""] if name == names[0] or name not in pieces else ""
        yield "\n\n".join([opening, pieces.get(name, ""), rubrics.get(name, "")])


def _as_html(app: Sphinx, docname: str, text: str) -> str:
    """As Sphinx would write `text` on that page, which has already reported any fault in it."""
    app.env.prepare_settings(docname)
    document = new_document(docname, app.env.get_doctree(docname).settings)
    document.settings.env = app.env
    with sphinx_domains(app.env), logging.suppress_logging():
        MystParser().parse(text, document)
        SphinxSmartQuotes(document, None).apply()
        app.env.apply_post_transforms(document, docname)
    app.env.temp_data.clear()
    for picture in list(document.findall(nodes.image)):
        picture.parent.remove(picture)
    return app.builder.render_partial(nodes.container("", *document.children))["fragment"]  # type: ignore[attr-defined]


def _typeset(html: str) -> str:
    """TeX that needs MathJax is left to the solutions page, to which each piece links."""
    try:
        return typeset(html)
    except LatexError:
        return ""
