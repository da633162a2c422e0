"""What a reader has done: a strip on each exercise page, and one page for the whole course."""

from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_subtitle, is_exercise_node

from learnable.answers import BankError
from learnable.answers.sources import read_answer_cell
from learnable.language import ENGLISH, current, tr, tr_as, tr_later
from learnable_course.extension.practice.exercises import key_digest
from learnable_course.extension.stores import Store

PAGE = "progress"
TROUBLE = '<p class="practice-trouble" role="status"></p>'
OPENING = tr_later(
    "An exercise is done when, for one set of numbers, each part is right or ticked as written out. Your "
    "answers are kept in this browser and go nowhere else. To take them to another one, save them and load "
    "the file there."
)

# The label, title and parts of each exercise that has an answer cell.
_exercises = Store[list[tuple[str, str, str]]]("exercises")


def collect(app: Sphinx, doctree: nodes.document) -> None:
    if not app.env.docname.startswith("exercises/"):
        return
    parts = {}
    for code in doctree.findall(nodes.literal_block):
        if "answers.check(" in code.astext():
            try:
                cell = read_answer_cell(code.astext(), app.env.docname)
            except BankError:
                continue  # reported when its form is made
            parts[cell.label] = " ".join(part.name for part in cell.parts)
    _exercises(app.env)[app.env.docname] = [
        (
            node["label"],
            "".join(title.astext() for title in node.findall(exercise_subtitle)),
            parts[node["label"]],
        )
        for node in doctree.findall(is_exercise_node)
        if node["label"] in parts
    ]


def _items(app: Sphinx, docname: str, address: str) -> str:
    numbers = app.env.toc_fignumbers.get(docname, {}).get("exercise", {})
    items = [
        f'<li data-exercise="{escape(label)}" data-parts="{parts}" '
        f'data-digest="{key_digest(app.env, label)}"><a href="{escape(f"{address}#{label}")}">'
        f"{'.'.join(map(str, numbers.get(label, [count])))} "
        f'<span class="practice-title">{escape(title)}</span> '
        '<span class="practice-standing"></span></a></li>'
        for count, (label, title, parts) in enumerate(_exercises(app.env)[docname], 1)
    ]
    return f"<ul>{''.join(items)}</ul>"


def add_strip(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if _exercises(app.env).get(pagename):
        strip = (
            f'<nav class="practice practice-strip" aria-label="{escape(tr("Your progress"))}"><p>'
            f'<span class="practice-count"></span> <a href="{context["pathto"](PAGE)}">'
            f"{tr('Your progress in the course')}</a></p>{_items(app, pagename, '')}{TROUBLE}</nav>"
        )
        context["body"] = context["body"].replace("</h1>", f"</h1>{strip}", 1)
    if app.config.learnable_languages and current() != ENGLISH:  # one record serves all the site's languages
        context["metatags"] = context.get("metatags", "") + '<meta name="learnable-home" content="../">'
    if pagename == PAGE:
        app.add_js_file("exercises/progress.js", loading_method="defer")


def whole_course(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    chapters = [
        f'<section class="practice"><h2>{escape(app.env.titles[docname].astext())}</h2>'
        f'<p class="practice-count"></p>{_items(app, docname, app.builder.get_relative_uri(PAGE, docname))}'
        "</section>"
        for docname, exercises in sorted(_exercises(app.env).items())
        if exercises
    ]
    if chapters:
        body = f"""<section class="practice"><h1>{tr("Your progress")}</h1><p>{tr(OPENING)}</p>
<form class="self-check practice-controls"><p class="self-check-actions">
<button type="button" name="save">{tr("Save to a file")}</button>
<button type="button" name="load">{tr("Load a file")}</button>
<button type="button" name="clear">{tr_as("erase the saved answers", "Clear")}</button>
<input type="file" name="file" accept=".json" hidden></p><output></output></form>
{TROUBLE}<p><strong class="practice-count"></strong></p>{"".join(chapters)}</section>"""
        yield PAGE, {"title": tr("Your progress"), "body": body}, "page.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", collect)
    app.connect("html-page-context", add_strip)
    app.connect("html-collect-pages", whole_course)
