"""Put the course's own name on the site, with the licence and the credit, and say which chapters it takes."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docutils import nodes
from markupsafe import escape
from sphinx.application import Sphinx
from sphinx.config import Config

from learnable import language
from learnable.language import tr
from learnable_course.course import identity, repository
from learnable_course.course.sources import catalogue
from learnable_course.extension.edition import courses
from learnable_course.extension.phrases import fill, listed

BEFORE_TITLES_ARE_COLLECTED = 400
AFTER_THE_THEME = 600
OPENING = re.compile(r"^# (.*)\s*[*_]*(.*?)[*_]*$", re.MULTILINE)  # the title, and the line under it


def read_identity(app: Sphinx, config: Config) -> None:
    config.learnable_identity = asdict(courses.sources(app).identity)


def head_front_page(app: Sphinx, doctree: nodes.document) -> None:
    """A front page that still bears the book's name takes the course's."""
    page = doctree.next_node(nodes.section)
    if app.env.docname != app.config.root_doc or page is None:
        return
    course = identity.Identity(**app.config.learnable_identity)
    opening = page[:1]
    english = OPENING.search(courses.original(app, app.env.docname))
    title, *second = english.groups() if english else (node.astext() for node in page[:2])
    if title == identity.BOOK:
        opening[0][:] = [nodes.Text(course.title)]
    if second == [identity.SUBTITLE]:
        del page[1]
        if course.subtitle:
            opening.append(nodes.paragraph("", "", nodes.emphasis(text=tr(course.subtitle))))
    if course.credit:
        byline = tr("{sentence}.", sentence=course.byline.removesuffix("."))
        opening.append(nodes.paragraph(text=f"{byline} {course.credit}"))
    if app.config.learnable_absent:
        opening.append(_chapters_taken(app))
    if notice := translation_notice(app):
        opening.append(nodes.paragraph("", "", *notice, classes=["edition-note"]))
    page[:1] = opening


def translation_notice(app: Sphinx, page: str = "") -> list[nodes.Node]:
    issues = repository.issues(app.config.learnable_repository)
    has_catalogue = page and Path(app.srcdir, catalogue(Path(f"{page}.md"), language.current())).exists()
    notice = identity.translation_notice(issues and "{issues}", page if has_catalogue else "")
    return fill(notice, issues=nodes.reference(text=issues, refuri=issues)) if notice else []


def _chapters_taken(app: Sphinx) -> nodes.paragraph:
    pages = courses.sources(app).numbers.items()
    here = (number for page, number in pages if page.startswith("chapters/") and page in app.env.found_docs)
    *others, last = dict.fromkeys(here)
    site, book = app.config.learnable_full_book, tr("the full book")
    link = nodes.reference(text=book, refuri=site) if site else book
    if others:
        taken = fill(tr("This course takes Chapters {others} and {last}."), others=listed(others), last=last)
    else:
        taken = fill(tr("This course takes Chapter {number}."), number=last)
    rest = tr("Everything keeps the number that it has in {book}, which the rest of this page describes.")
    return nodes.paragraph("", "", *taken, nodes.Text(" "), *fill(rest, book=link))


def sign_page(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    """The theme would print the title and the author as HTML."""
    course = identity.Identity(**app.config.learnable_identity)
    context.update(author=escape(course.author), byline=course.byline)
    context.update({name: escape(context[name]) for name in ("docstitle", "pagetitle") if name in context})
    context["theme_extra_footer"] = f"{context.get('theme_extra_footer', '')}<p>{escape(course.notice)}</p>"
    if notice := translation_notice(app, pagename):
        written = app.builder.render_partial(nodes.paragraph("", "", *notice))  # type: ignore[attr-defined]
        context["theme_extra_footer"] += written["fragment"]


def setup(app: Sphinx) -> None:
    app.add_config_value("learnable_identity", {}, "env")
    app.connect("config-inited", read_identity)
    app.connect("doctree-read", head_front_page, priority=BEFORE_TITLES_ARE_COLLECTED)
    app.connect("html-page-context", sign_page, priority=AFTER_THE_THEME)
