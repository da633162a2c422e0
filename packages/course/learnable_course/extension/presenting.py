"""Offer a chapter as slides, and an explorer on the full screen. Their code loads when it is asked for."""

from html import escape
from pathlib import PurePosixPath
from typing import Any

from sphinx.application import Sphinx

from learnable_course.extension.outputs import Marked

DERIVATION = '<div class="lp lp-derivation'


def name_theorems(app: Sphinx, docname: str, outputs: list[Marked]) -> None:
    """A derivation alone on a slide has to say which result it serves."""
    for data, marks in outputs:
        label = marks.get("ledger", {}).get("theorem")
        if label and "text/html" in data:
            marked = DERIVATION.replace("<div", f'<div data-theorem="{escape(label)}"')
            data["text/html"] = data["text/html"].replace(DERIVATION, marked)


def offer(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    is_chapter = PurePosixPath(pagename).parent.name == "chapters" and pagename != app.config.root_doc
    if is_chapter or "data-explorer" in context.get("body", ""):
        attributes: dict[str, Any] = {"data-page": "chapter" if is_chapter else "other"}
        app.add_js_file("present/offer.js", loading_method="defer", **attributes)


def setup(app: Sphinx) -> None:
    app.connect("learnable-outputs-read", name_theorems)
    app.connect("html-page-context", offer)
