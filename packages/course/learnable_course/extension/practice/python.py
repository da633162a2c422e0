"""Python in the page: "Edit and check" under each derivation of a chapter, and the runtime that it needs."""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from learnable.language import tr, tr_later
from learnable_course.execution import runtime
from learnable_course.extension.edition import courses
from learnable_course.extension.outputs import Marked
from learnable_course.extension.stores import Store

DATA = "_static/practice"
PLACE = "<!--edit {}-->"
EMPTY = "your-derivation"  # an admonition of this class gets an empty editor
LEFT_OUT = (
    "Left out Python in the pages (Edit and check, some answer boxes): it needs npm and `learnable runtime`."
)
INSTEAD = tr_later(
    "This copy of the site cannot run Python, which needs a web server and <code>learnable runtime</code>. "
    "Download this page as a notebook, and edit the lines there."
)

_editable = Store[list[dict[str, Any]]]("editable")  # the derivations of each page that uses Python


def prepared(app: Sphinx) -> Path:
    return runtime.folder(courses.home(app))


def write_data(app: Sphinx, name: str, text: str) -> str:
    """Write a file that a page fetches when it is first used, and return its path in the site."""
    path = Path(app.outdir, DATA, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path.relative_to(app.outdir).as_posix()


def collect(app: Sphinx, docname: str, outputs: list[Marked]) -> None:
    for data, marks in outputs:
        if "editable" in marks and docname.startswith("chapters/"):
            derivations = _editable(app.env).setdefault(docname, [])
            inside, closing, _ = data["text/html"].rpartition("</div>")
            data["text/html"] = inside + PLACE.format(len(derivations)) + closing
            derivations.append(marks["editable"])
        if any("code" in exercise for exercise in marks.get("variants", {}).values()):
            _editable(app.env).setdefault(docname, [])


def note_empty_editor(app: Sphinx, doctree: nodes.document) -> None:
    if any(EMPTY in node["classes"] for node in doctree.findall(nodes.Element)):
        _editable(app.env).setdefault(app.env.docname, [])


def add_panels(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    has_python = prepared(app).exists()

    def panel(summary: str, **data: object) -> str:
        fields = {"page": pagename, **data} if has_python else {}
        attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in fields.items())
        inside = f"<summary>{summary}</summary><p>{tr(INSTEAD)}</p>"
        return f'<details class="edit-and-check"{attributes}>{inside}</details>'

    if derivations := _editable(app.env).get(pagename):
        address = context["pathto"](write_data(app, f"{pagename}.json", json.dumps(derivations)), True)
        for index in range(len(derivations)):
            editor = panel(tr("Edit and check"), data=address, index=index)
            context["body"] = context["body"].replace(PLACE.format(index), editor)
    before, opening, rest = context.get("body", "").partition(f'<div class="{EMPTY}')
    if opening:
        editor = panel(tr("Write and check"))
        context["body"] = before + opening + rest.replace("</div>", f"{editor}</div>", 1)


def add_runtime(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html" or not _editable(app.env):
        return
    if prepared(app).exists():
        runtime.publish(courses.home(app), Path(app.outdir, "_static", "python"))
    else:
        print(LEFT_OUT)


def setup(app: Sphinx) -> None:
    app.connect("learnable-outputs-read", collect)
    app.connect("doctree-read", note_empty_editor)
    app.connect("html-page-context", add_panels)
    app.connect("build-finished", add_runtime)
