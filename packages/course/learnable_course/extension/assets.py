"""What a page loads: the book's styles and scripts, and nothing that it does not use."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

HERE = Path(__file__).parent
COPIED_LAST = re.compile(r"(/(?:mystnb\.\w+\.css|proof\.css|exercise\.css|tex-chtml\.js))\?v=\w+")
ARIA_REPAIRS = {
    ' aria-label="Toggle hidden content"': "",  # myst-nb's label hides the toggle's visible words
    ' role="doc-biblioentry"': ' role="listitem"',  # docutils' role no longer counts as an item of a list
}
LAST = 900


def add_paths(app: Sphinx, config: Config) -> None:
    config.html_static_path += [str(HERE / "static"), str(HERE.parent / "typesetting/mathematics.css")]
    config.templates_path.insert(0, str(HERE / "templates"))
    config.html_context = {"default_mode": "auto", **config.html_context}
    config.nb_ipywidgets_js = {}


def trim_page(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, whose scripts throw when it is not in use."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset for asset in context[kind] if "thebe" not in f"{asset.filename} {asset.attributes}".lower()
        ]


def steady_addresses(
    app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Files copied at the end of a build would get a checksum in their address only in the next build."""
    for name in ("css_tag", "js_tag"):
        context[name] = lambda asset, tag=context[name]: COPIED_LAST.sub(r"\1", tag(asset))


def mend_aria(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if "body" in context:
        for faulty, mended in ARIA_REPAIRS.items():
            context["body"] = context["body"].replace(faulty, mended)


def share_styles(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    """Each output carries its styles for a notebook's sake. A page needs one copy."""
    seen = set()

    def first_only(style: re.Match[str]) -> str:
        kept = "" if style[0] in seen else style[0]
        seen.add(style[0])
        return kept

    if "body" in context:
        context["body"] = re.sub(r"<style>[^<]*</style>", first_only, context["body"])


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_paths)
    app.connect("html-page-context", trim_page, priority=LAST)
    app.connect("html-page-context", steady_addresses, priority=LAST)
    app.connect("html-page-context", mend_aria)
    app.connect("html-page-context", share_styles)
    app.add_css_file("book.css", priority=LAST)
    app.add_css_file("mathematics.css", priority=LAST)
    app.add_css_file("print.css", priority=LAST, media="print")
    app.add_js_file("book.js", loading_method="defer")
