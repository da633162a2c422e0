"""Where several languages are published together, link each page to itself in the others."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from learnable import language

TEMPLATE = "languages.html"


def folder(code: str) -> str:
    """Where a language lies among several, in the site and among the notebooks."""
    return "" if code == language.ENGLISH else f"{code}/"


def settle_address(app: Sphinx, config: Config) -> None:
    if config.learnable_languages and config.html_baseurl:
        config.html_baseurl = f"{config.html_baseurl.rstrip('/')}/{folder(language.current())}"


def offer(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if not (codes := app.config.learnable_languages):
        return
    root = "../" * (folder(language.current()) + pagename).count("/")
    page = app.builder.get_target_uri(pagename)
    context["languages"] = [(language.LANGUAGES[code], root + folder(code) + page) for code in codes]
    context["languages_label"] = language.tr("Language")
    context["sidebars"] = [*context["sidebars"][:1], TEMPLATE, *context["sidebars"][1:]]
    if pagename == app.config.root_doc:  # a phone hides the sidebar from a newcomer
        context["body"] = app.builder.templates.render(TEMPLATE, context) + context["body"]


def setup(app: Sphinx) -> None:
    app.connect("config-inited", settle_address)
    app.connect("html-page-context", offer)
