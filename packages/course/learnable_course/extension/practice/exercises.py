"""Exercise and solution pages: a box for each exercise, and the keys and solutions that its script fetches.

Keys reach a form only from the outputs of a solutions page that is part of this build.
"""

import hashlib
import json
import re
from html import escape
from typing import Any

from bs4 import Tag
from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.osutil import relative_uri
from sphinx_exercise.nodes import is_exercise_node, solution_node

from learnable.answers import BankError
from learnable.answers.bank import EXERCISE_KINDS
from learnable.answers.pages import shared
from learnable.answers.running import cells_until
from learnable.answers.sources import AnswerCell, read_answer_cell, read_sections
from learnable.language import tr
from learnable_course.extension.edition import courses
from learnable_course.extension.outputs import Marked
from learnable_course.extension.practice import forms, python, solutions
from learnable_course.extension.stores import Store
from learnable_course.typesetting.mathml import to_mathml

logger = logging.getLogger(__name__)
SCRIPTS = ("progress", "self-check")
AFTER_THE_NOTEBOOK_IS_DRAFTED = 60
IN_THE_NOTEBOOK = '<p class="needs-kernel"><a href="{}" download>{}</a></p>'
WORDED = ("advice", "answers", "checked", "code", "latex")  # what in an offer changes with the language

_offers = Store[dict[str, dict[str, Any]]]("offers")  # sets of numbers and any keys, by exercise
_solved = Store[list[str]]("solved")  # the exercises that the page solves


def collect_keys(app: Sphinx, docname: str, outputs: list[Marked]) -> None:
    offers = {label: offer for _, marks in outputs for label, offer in marks.get("variants", {}).items()}
    original = courses.home(app).root / app.env.doc2path(docname, base=False)
    sections = read_sections(original) if any("code" in offer for offer in offers.values()) else []
    code = {section.label: [cell.body for cell in cells_until(section, "key")] for section in sections}
    _offers(app.env)[docname] = {
        label: {**offer, "digest": _digest(offer, code.get(label) if "code" in offer else None)}
        for label, offer in offers.items()
    }


def _digest(offer: dict[str, Any], untranslated_code: list[str] | None) -> str:
    """A stored verdict holds only while this stays the same, as it does in every language."""
    keys = json.loads(
        json.dumps(offer), object_pairs_hook=lambda pairs: [one for one in pairs if one[0] not in WORDED]
    )
    return hashlib.sha256(json.dumps([keys, untranslated_code]).encode()).hexdigest()[:12]


def collect_solutions(app: Sphinx, doctree: nodes.document) -> None:
    labels = [node["target_label"] for node in doctree.findall(solution_node)]
    _solved(app.env)[app.env.docname] = labels


def follow_solutions(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """An exercise page holds what its solutions page gave, so the two are read together."""
    partners = {re.sub("^solutions/", "exercises/", name) for name in docnames}
    docnames += sorted((partners & env.found_docs).difference(docnames))


class DressPage(SphinxPostTransform):
    default_priority = 25  # after sphinx-exercise has written the titles
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for exercise in self.document.findall(is_exercise_node):
            for kind in EXERCISE_KINDS.keys() & set(exercise["classes"]):
                exercise[0] += nodes.inline("", f" {tr(EXERCISE_KINDS[kind])}", classes=["exercise-kind"])
        for solution in list(self.document.findall(solution_node)):
            solutions.close(solution, _offer(self.env, solution["target_label"])["sets"][0].get("latex", ""))


def make_boxes(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None or not pagename.startswith("exercises/"):
        return
    page = forms.parsed(context["body"])
    boxes: list[tuple[Tag, AnswerCell]] = []
    for cell in page.select("div.cell:has(.cell_input)"):
        source, box = cell.select(".cell_input")[0].get_text(), cell.find_previous("div", class_="exercise")
        if box and "answers.check(" in source:
            try:
                boxes.append((box, read_answer_cell(source, pagename)))
                cell.decompose()
            except BankError as error:
                logger.warning(str(error), location=pagename)
        elif re.search(r"@interact|\binteract\w*\(", source):
            address = relative_uri(pagename, f"_sources/{pagename}.ipynb")
            link = IN_THE_NOTEBOOK.format(escape(address), tr("Download the notebook to try this."))
            cell.replace_with(forms.parsed(link))
        elif not box and not cell.select(".cell_output"):  # the imports
            cell.decompose()
    offers = {cell.label: _make_box(app, pagename, box, cell) for box, cell in boxes}
    parts = {cell.label: [part.name for part in cell.parts] for _, cell in boxes}
    pages = sorted({name for label in parts if (name := _solved_in(app.env, label))})
    _write_script(app, f"{pagename}.js", "learnableKeys", offers)
    _write_script(
        app,
        f"{pagename}-worked.js",
        "learnableWorked",
        [solutions.as_data(app, name, parts) for name in pages],
    )
    context["body"] = str(page)


def _make_box(app: Sphinx, pagename: str, box: Tag, cell: AnswerCell) -> dict[str, Any]:
    """Lay the box out, and return what its script needs."""
    offer, page = _offer(app.env, cell.label), _solved_in(app.env, cell.label)
    sets = [{**one, "given": _given(one)} for one in offer["sets"]]
    forms.lay_out(box, cell, sets, is_solved=bool(page))
    data = {"exercise": cell.label, "numbers": sets[0]["numbers"], "digest": key_digest(app.env, cell.label)}
    data["keys"] = relative_uri(pagename, f"{python.DATA}/{pagename}.js")
    if page:
        data["solution"] = f"{app.builder.get_relative_uri(pagename, page)}#{solutions.anchor(cell.label)}"
    if python.prepared(app).exists():
        data["python"] = ""
    box.attrs |= {f"data-{name}": value for name, value in data.items()}
    return {**offer, "sets": sets}


def _given(one: dict[str, Any]) -> str:
    try:
        return to_mathml(one["latex"], display=True) if one["numbers"] else ""
    except LatexError:
        return escape(one["numbers"])


def _write_script(app: Sphinx, name: str, variable: str, data: object) -> None:
    python.write_data(app, name, f"window.{variable} = {json.dumps(data, separators=(',', ':'))};")


def key_digest(env: BuildEnvironment, label: str) -> str:
    return _offer(env, label).get("digest", "")


def _solved_in(env: BuildEnvironment, label: str) -> str | None:
    return next((name for name, labels in _solved(env).items() if label in labels), None)


def _offer(env: BuildEnvironment, label: str) -> dict[str, Any]:
    """An exercise's sets of numbers: with their keys if its solution is in this build, and else without."""
    offers = _offers(env)
    for page in (_solved_in(env, label), *(name for name in offers if name.startswith("exercises/"))):
        if offer := offers.get(page or "", {}).get(label):
            return offer
    return {"sets": [{"numbers": "", "keys": {}}]}


def add_assets(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    body = context.get("body", "")
    if "data-keys=" in body:
        rules = json.dumps(shared(), ensure_ascii=False).replace("<", "\\u003c")
        app.add_js_file(None, body=rules, type="application/json", id="answer-spelling")
        for script in SCRIPTS:
            app.add_js_file(f"exercises/{script}.js", loading_method="defer")
    if 'class="worked-solution"' in body:
        app.add_js_file("exercises/open-solution.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_post_transform(DressPage)
    app.add_css_file("exercises/exercises.css", priority=900)
    app.connect("learnable-outputs-read", collect_keys)
    app.connect("doctree-read", collect_solutions)
    app.connect("env-before-read-docs", follow_solutions)
    app.connect("source-read", solutions.fill_quotes)
    app.connect("html-page-context", make_boxes, priority=AFTER_THE_NOTEBOOK_IS_DRAFTED)
    app.connect("html-page-context", add_assets)
