"""Draft each page's notebook when the page is written, then link them all, and add contents and a zip."""

import json
import mimetypes
import posixpath
import re
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment.adapters.toctree import global_toctree_for_doc
from sphinx.util import logging

from learnable.answers import BankError
from learnable.language import tr, tr_later
from learnable_course.course import wheels
from learnable_course.course.sources import course_files
from learnable_course.errors import CourseError
from learnable_course.execution.cache import OutputCache
from learnable_course.execution.page import Page, read_page
from learnable_course.extension.edition import courses, naming
from learnable_course.extension.launch import wheel_addresses
from learnable_course.extension.phrases import raw_html
from learnable_course.notebooks import cells, installing, opening
from learnable_course.notebooks.folder import ARCHIVE, CONTENTS, FOLDER
from learnable_course.notebooks.markdown import CODE_CELL, Markdown

logger = logging.getLogger(__name__)
MARKED_CELL = re.compile(r"<!--cell (\d+)-->(.*?)<!--/cell-->", re.DOTALL)
FIGURE = re.compile(r'<figure[^>]* id="([^"]+)"')
CAPTION = re.compile(r"<figcaption>.*?</figcaption>", re.DOTALL)
BEFORE_THE_PAGE_IS_DRESSED = 50
WELCOME = tr_later(
    "Each page of the book is a notebook, and shows what its cells gave when it was made. To work in one, "
    "choose <em>Run</em>, then <em>Run All Cells</em>. Code that only draws or feeds the checker is folded: "
    'click on it to open and edit it. New readers start at the <a href="{front}">front page</a>.'
)


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Whatever later becomes of a cell on the page, these marks say where it stood."""
    for cell in list(doctree.findall(nodes.container)):
        if cell.get("nb_element") == "cell_code":
            place = cell.parent.index(cell)
            cell.parent.insert(place + 1, raw_html("<!--/cell-->"))
            cell.parent.insert(place, raw_html(f"<!--cell {cell['cell_index']}-->"))


def gather_keys(app: Sphinx, doctree: nodes.document) -> None:
    root = Path(app.srcdir)
    pages = [Path(app.env.doc2path(name, base=False)) for name in sorted(app.env.found_docs)]
    try:
        keys = opening.gather(root, Path(app.env.doc2path(app.env.docname, base=False)), pages)
    except BankError as error:
        logger.warning(str(error), location=app.env.docname)
        keys = opening.Keys()
    doctree["learnable_keys"] = keys
    for path in keys.files:
        app.env.note_dependency(str(path))


def draft_notebook(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None:
        return
    marked = context["body"]
    context["body"] = MARKED_CELL.sub(r"\2", marked)
    source = Path(app.env.doc2path(pagename, base=False))
    if source.suffix == ".ipynb":  # an author's own notebook is offered as it is
        return
    page = read_page(Path(app.srcdir), source)
    try:
        pieces = _markdown(app, pagename, MARKED_CELL.sub(_placeholder, marked))
    except CourseError as error:
        logger.warning(str(error), location=pagename)
        return
    code = _code_cells(app, page) if page else {}
    for index in doctree.get("learnable_dropped_cells", []):  # later cells may need them
        code[index] = cells.code_cell(code[index]["source"], {"tags": ["remove-cell"]})
    body = cells.interleave(pieces, code)
    if page and code:
        body[1:1] = opening.first_cells(doctree["learnable_keys"], page.language)
    bar = cells.text_cell(str(_markdown(app, pagename, _neighbours(context))[0]))
    _draft(app, pagename).parent.mkdir(parents=True, exist_ok=True)
    _draft(app, pagename).write_text(json.dumps([bar, *body, bar]), encoding="utf-8")


def _placeholder(cell: re.Match[str]) -> str:
    """A link to a figure should land above it, and its caption stands below."""
    anchors = "".join(f'<p id="{name}"></p>' for name in FIGURE.findall(cell[2]))
    return f'{anchors}<{CODE_CELL} index="{cell[1]}"></{CODE_CELL}>{"".join(CAPTION.findall(cell[2]))}'


def _code_cells(app: Sphinx, page: Page) -> dict[int, cells.Cell]:
    cache = OutputCache(page.root, courses.home(app))
    code = {index: cell for index, cell in enumerate(page.notebook.cells) if cell.cell_type == "code"}
    return {
        index: cells.code_cell(cell.source, cell.metadata, outputs)
        for (index, cell), outputs in zip(code.items(), cache.load(page)["outputs"], strict=True)
    }


def _neighbours(context: dict[str, Any]) -> str:
    links = [f'<a href="{context["pathto"](CONTENTS)}">{tr("Contents")}</a>']
    for side, form in (("prev", "← {}"), ("next", "{} →")):
        if page := context.get(side):
            links.append(f'<a href="{page["link"]}">{form.format(page["title"])}</a>')
    return f"<p>{' · '.join(links)}</p>"


def _markdown(app: Sphinx, pagename: str, html: str) -> list[str | int]:
    return Markdown(pagename, partial(_address, app, pagename)).cells(html)


def _address(app: Sphinx, pagename: str, address: str) -> str:
    """A page becomes its notebook and a picture its bytes. Any other file is reached only on the web."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc or not parts.path:
        return address
    target = posixpath.normpath(posixpath.join(posixpath.dirname(pagename), unquote(parts.path)))
    if target.removesuffix(".html") in {CONTENTS, *app.env.found_docs}:
        return address.replace(".html", ".ipynb", 1)
    for source, name in app.builder.images.items():
        if target == f"_images/{name}":
            return cells.data_address(
                Path(app.srcdir, source).read_bytes(), mimetypes.guess_type(name)[0] or ""
            )
    return urljoin(app.config.html_baseurl.rstrip("/") + "/", target) if app.config.html_baseurl else ""


def _draft(app: Sphinx, pagename: str) -> Path:
    """Where a page's cells wait, from build to build, for their links to be aimed."""
    return Path(app.doctreedir, "notebooks", f"{pagename}.json")


def _contents(app: Sphinx) -> list[cells.Cell]:
    front = app.config.root_doc
    options: dict[str, Any] = {"collapse": False, "includehidden": True, "titles_only": True}
    tree = global_toctree_for_doc(app.env, CONTENTS, app.builder, **options)
    notice = nodes.paragraph("", "", *naming.translation_notice(app))
    html = f"<h1>{escape(app.env.titles[front].astext())}</h1><p>{tr(WELCOME, front=f'{front}.html')}</p>"
    html += "".join(app.builder.render_partial(node)["fragment"] for node in (notice, tree))  # type: ignore[attr-defined]
    return [cells.text_cell(str(text)) for text in _markdown(app, CONTENTS, html)]


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    root, downloads = Path(app.srcdir), Path(app.outdir, "_sources")
    drafts = {name: _draft(app, name) for name in app.env.found_docs}
    notebooks = {name: json.loads(path.read_bytes()) for name, path in drafts.items() if path.exists()}
    notebooks[CONTENTS] = _contents(app)
    cells.link(notebooks)
    wheel = wheels.library()
    for notebook in notebooks.values():
        installing.add_set_up(notebook, wheel, wheel_addresses(app.config))
    files = {f"{name}.ipynb": cells.notebook_text(notebook).encode() for name, notebook in notebooks.items()}
    files[wheels.NAME] = wheel
    for name, data in files.items():
        if not (downloads / name).exists() or (downloads / name).read_bytes() != data:
            (downloads / name).parent.mkdir(parents=True, exist_ok=True)
            (downloads / name).write_bytes(data)
    # Data files go with them, and so does any page that its author wrote as an .ipynb.
    for path in course_files(root):
        if path.parts[0] in ("chapters", "exercises") and path.suffix not in (".md", ".yml"):
            files[path.as_posix()] = (root / path).read_bytes()
    if (root / "local.py").exists():  # a notebook imports from its own folder
        module = (root / "local.py").read_bytes()
        files |= {posixpath.join(posixpath.dirname(name), "local.py"): module for name in notebooks}
    Path(app.outdir, ARCHIVE).write_bytes(wheels.zipped({Path(FOLDER, name): files[name] for name in files}))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_cells)
    app.connect("doctree-read", gather_keys)
    app.connect("html-page-context", draft_notebook, priority=BEFORE_THE_PAGE_IS_DRESSED)
    app.connect("build-finished", write_notebooks)
