"""The book as one PDF: Chromium sets each chapter, and pypdf joins, heads and links them.

Sphinx's single-page builder fails on sphinx-proof, and LaTeX could not draw the explorers.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from jinja2 import Template
from playwright.sync_api import Page
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject, FloatObject, NameObject, NullObject, TextStringObject
from pyphen import Pyphen

from learnable import language
from learnable.language import tr
from learnable_course.course import identity, repository
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError
from learnable_course.site.build import built
from learnable_course.typesetting import printing

HERE = Path(__file__).parent
STYLES = (HERE.parent / "extension/static/ledger.css", HERE / "pages.css")
LINK_SCHEME = "book:"
WITHHELD = "/LearnableWithheld"
PAINTING = {b"Tj", b"TJ", b"Do", b"f", b"S"}  # the operators for text, pictures and shapes
HYPHENATION = {"en": Pyphen(lang="en_US", left=3, right=3), "it": Pyphen(lang="it_IT", left=2, right=3)}
WORD = re.compile(r"(?<![\w-])[a-zà-ÿ]{6,}(?![\w-])")  # names and compounds stay whole


@dataclass(frozen=True)
class Heading:
    anchor: str
    html: str
    text: str
    rank: int  # 1 for what begins on a new sheet, 2 for its sections


@dataclass
class Body:
    """The sheets after the front matter. `places` gives the sheet and the height of each anchor."""

    sheets: list[PageObject] = field(default_factory=list)
    places: dict[str, tuple[int, float]] = field(default_factory=dict)
    contents: list[tuple[Heading, int]] = field(default_factory=list)

    def add(self, printed: PdfReader, headings: list[Heading]) -> None:
        for name, place in printed.named_destinations.items():
            sheet = len(self.sheets) + (printed.get_destination_page_number(place) or 0)
            self.places[name.removeprefix("/")] = sheet, place.top or 0
        self.contents += [(heading, self.places[heading.anchor][0]) for heading in headings]
        self.sheets += printed.pages
        drawing = self.sheets[-1].get_contents()
        if drawing is None or PAINTING.isdisjoint(operator for _, operator in drawing.operations):
            self.sheets.pop()  # Chromium adds an empty sheet after text that exactly fills the one before


def write_pdf(edition: Edition, out: Path, code: str = "main", only: Collection[str] = ()) -> int:
    """Write the PDF and return its number of pages. `code` is main, all or none, as on the site."""
    pages = chosen(edition.pages, only) if only else edition.pages
    with printing.open_tab():
        pass  # a missing browser is reported before the long build
    with built(edition) as site, language.using(edition.language):
        book = print_site(site, pages, edition.course.identity, code, repository.issues(edition.repository))
    if edition.one_off:
        book.add_metadata({WITHHELD: edition.one_off})
    out.parent.mkdir(parents=True, exist_ok=True)
    book.write(out)
    return len(book.pages)


def withheld_in(out: Path) -> str:
    """The --withhold with which the PDF was last written, if no setting said as much."""
    try:
        return str(dict(PdfReader(out).metadata or {}).get(WITHHELD, "")) if out.exists() else ""
    except PyPdfError:  # no PDF of ours, such as an empty file that a script has reserved
        return ""


def print_site(
    site: Path, pages: list[Path], course: identity.Identity, code: str, issues: str = ""
) -> PdfWriter:
    body, parts = Body(), _parts(pages)
    with printing.open_tab() as tab:
        tab.expose_function("breakWords", lambda texts: [_hyphenated(*text) for text in texts])
        for count, part in enumerate(parts, 1):
            printing.show(tab, _part_html(tab, site, part, code), *STYLES)
            headings = [Heading(**found) for found in _run(tab, "layout.js", "layOut")]
            body.add(_print(tab), headings)
            print(f"[{count}/{len(parts)}] printed {headings[0].text}", flush=True)
        template = Template((HERE / "front_matter.html").read_text(encoding="utf-8"), autoescape=True)
        notice = identity.translation_notice(issues)
        printing.show(
            tab, template.render(course=course, contents=body.contents, notice=notice, tr=tr), *STYLES
        )
        front = _print(tab)
        heads = (_running_head(body, sheet) for sheet in range(len(body.sheets)))
        printing.show(tab, "".join(heads), *STYLES)
        book = _join(front, body, _print(tab))
    book.add_metadata({"/Title": course.title, "/Author": tr(course.author)})
    book.root_object[NameObject("/Lang")] = TextStringObject(language.tag())
    return book


def chosen(pages: list[Path], kinds: Collection[str]) -> list[Path]:
    """The chapters, exercises, solutions or appendices among `pages`. The first, the front page, is none."""
    if found := [page for page in pages[1:] if _kind(page) in kinds]:
        return found
    raise CourseError(f"nothing to print: this edition has no pages for --only {','.join(kinds)}")


def _kind(page: Path) -> str:
    if page.parts[0] in ("exercises", "solutions"):
        return page.parts[0]
    return "appendices" if "appendix" in page.parts else "chapters"


def _parts(pages: list[Path]) -> list[list[Path]]:
    """The pages that run on from one another: a chapter and its exercises, and at the back the solutions."""
    parts: dict[Path, list[Path]] = {}
    for page in pages:
        if page.parts[0] != "solutions":
            chapter = Path("chapters", page.name)
            parts.setdefault(chapter if page.parts[0] == "exercises" else page, []).append(page)
    solutions = [page for page in pages if page.parts[0] == "solutions"]
    return [*parts.values(), solutions] if solutions else [*parts.values()]


def _part_html(tab: Page, site: Path, pages: list[Path], code: str) -> str:
    articles = [f'<h1 id="solutions">{tr("Solutions")}</h1>'] if pages[0].parts[0] == "solutions" else []
    for page in pages:
        tab.goto((site / page.with_suffix(".html")).as_uri())
        article = _run(tab, "print_page.js", "takeArticle", siteRoot=f"{site.as_uri()}/", code=code)
        articles.append(_as_section(article) if articles else article)
    is_back = _kind(pages[0]) in ("solutions", "appendices")  # which is set smaller
    return f'<main class="bd-article{" back" if is_back else ""}">{"".join(articles)}</main>'


def _as_section(article: str) -> str:
    """With each heading one rank lower. Its number would only repeat the chapter's."""
    article = re.sub(r'(<h1[^>]*>)<span class="section-number">[^<]*</span>', r"\1", article)
    return re.sub(r"(</?h)([1-5])\b", lambda tag: f"{tag[1]}{int(tag[2]) + 1}", article)


def _hyphenated(text: str, tag: str) -> str:
    rules = HYPHENATION.get(tag)
    return WORD.sub(lambda word: rules.inserted(word[0], "\N{SOFT HYPHEN}"), text) if rules else text


def _run(tab: Page, script: str, function: str, **settings: str) -> Any:
    source = (HERE / script).read_text(encoding="utf-8").replace("export ", "", 1)
    return tab.evaluate(f"(settings) => {{ {source}; return {function}(settings); }}", settings)


def _print(tab: Page) -> PdfReader:
    return PdfReader(BytesIO(printing.to_pdf(tab)))


def _running_head(body: Body, sheet: int) -> str:
    """The chapter on a left-hand page and the section on a right-hand one, with the number outside."""
    begun = [(heading, start) for heading, start in body.contents if start <= sheet]
    chapter, start = [(heading, start) for heading, start in begun if heading.rank == 1][-1]
    if start == sheet:
        return f'<div class="running opening">{sheet + 1}</div>'
    side, heading = ("verso", chapter) if sheet % 2 else ("recto", begun[-1][0])
    return f'<div class="running {side}"><i>{heading.html}</i><span>{sheet + 1}</span></div>'


def _join(front: PdfReader, body: Body, heads: PdfReader) -> PdfWriter:
    book = PdfWriter()
    for sheet in front.pages:
        book.add_page(sheet)
    if len(front.pages) % 2:
        book.add_blank_page()  # odd numbers belong on the right
    offset = len(book.pages)
    for sheet, head in zip(body.sheets, heads.pages, strict=True):
        added = book.add_page(sheet)
        added.merge_page(head)
        added.compress_content_streams()
    book.set_page_label(0, offset - 1, style="/r")  # type: ignore[arg-type]
    book.set_page_label(offset, len(book.pages) - 1, style="/D")  # type: ignore[arg-type]
    chapter = book.add_outline_item(title=tr("Contents"), page_number=1)
    for heading, start in body.contents:
        if heading.rank == 1:
            chapter = book.add_outline_item(title=heading.text, page_number=offset + start, is_open=False)
        else:
            book.add_outline_item(title=heading.text, page_number=offset + start, parent=chapter)
    for sheet in book.pages:
        _resolve_links(sheet, body, book, offset)
    book.compress_identical_objects()
    return book


def _resolve_links(sheet: PageObject, body: Body, book: PdfWriter, offset: int) -> None:
    """Turn links to pages of the site into jumps within the PDF, and keep links to the web."""
    kept = ArrayObject()
    for reference in sheet.annotations or []:
        link = reference.get_object()
        uri = link["/A"].get("/URI", "") if "/A" in link else ""
        anchor = uri.removeprefix(LINK_SCHEME)
        if place := body.places.get(anchor) or body.places.get(anchor.partition("--")[0] + "--"):
            target = book.pages[offset + place[0]].indirect_reference
            del link["/A"]
            link[NameObject("/Dest")] = ArrayObject(
                [target, NameObject("/XYZ"), NullObject(), FloatObject(place[1]), NullObject()]
            )
        if place or uri.startswith(("http", "mailto")):
            kept.append(reference)
    sheet[NameObject("/Annots")] = kept
