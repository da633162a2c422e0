"""A page's HTML as the Markdown that JupyterLab, VS Code and Colab all draw.

Starting from the finished page keeps every number, caption and citation the site's own.
"""

import re
from collections.abc import Callable
from html import escape

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from learnable.language import tr
from learnable_course.errors import CourseError

CODE_CELL = "code-cell"  # an empty element that stands where a code cell belongs, and names it in `index`
CUT = "\0"  # a pair of these ends a Markdown cell; between them is the index of a code cell, or nothing
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
LINES = [*HEADINGS, "p", "dt", "summary"]
INLINE = "a abbr b br cite code del em i img kbd s small span strong sub sup time"
BLOCKS = "aside blockquote dd details div dl figcaption figure hr li ol pre section ul"
TABLES = "caption col colgroup table tbody td th thead tr"
KNOWN = {CODE_CELL, *LINES, *INLINE.split(), *BLOCKS.split(), *TABLES.split()}
SITE_ONLY = ".headerlink, .run-page, .sd-summary-state-marker, .backrefs, [aria-hidden=true], script, style"
BEFORE_AN_ANCHOR = re.compile(r'(?<!</a>)\n\n(?=(?:<a id="[^"]*"></a>\s*)+[^<\s])')
SPECIAL = re.compile(r"[\\`*_<$|~]|&(?=#?\w+;)|\](?=\()")
BLOCK_MARK = re.compile(r"^(\d*)((?<=\d)[.)](?= )|(?<!\d)(?:[-+](?= )|[#>]))")


class Markdown(MarkdownConverter):
    """Converts one page. `address` turns the address of a link or picture into the notebook's, or ""."""

    def __init__(self, page: str, address: Callable[[str], str]) -> None:
        super().__init__(
            heading_style="atx", wrap=True, wrap_width=None, sub_symbol="<sub>", sup_symbol="<sup>"
        )
        self.page, self.address = page, address
        self.works: dict[str, str] = {}  # the reference of each cited work, with its anchor

    def cells(self, html: str) -> list[str | int]:
        """The text of each Markdown cell, and the index of each code cell, in the page's order."""
        soup = BeautifulSoup(html, "html.parser")
        for element in soup.select(SITE_ONLY):
            element.decompose()
        if unknown := sorted({element.name for element in soup.find_all()} - KNOWN):
            raise CourseError(f"{self.page}: a notebook has no way to show <{'>, <'.join(unknown)}>")
        _move_anchors(soup)
        cells: list[str | int] = []
        for count, text in enumerate((self.convert_soup(soup) + self._references()).split(CUT)):
            if count % 2:
                cells += [int(text)] if text else []
            elif text := text.strip():
                # A link from another notebook can lead only to the top of a cell.
                cells += [text] if "<details>" in text else BEFORE_AN_ANCHOR.split(text)
        return cells

    def _references(self) -> str:
        entries = [f'- <a id="{name}"></a>{self.escape(work, set())}' for work, name in self.works.items()]
        return _cut() + f"## {tr('References')}\n\n" + "\n".join(entries) if entries else ""

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return SPECIAL.sub(r"\\\g<0>", text)

    def convert_code_cell(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _cut(str(el["index"]))

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _own_cell(el, "") + super().convert_hN(n, el, text, parent_tags)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is(el, "rubric", "caption"):
            return f"\n\n### {text.strip()}\n\n"
        if _is(el, "admonition-title", "topic-title"):
            return _bold(text)
        if _is(el, "edition-note"):
            return self.convert_blockquote(el, text, parent_tags) + "\n"
        return super().convert_p(el, BLOCK_MARK.sub(r"\1\\\2", text.strip()), parent_tags)

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is(el, "math"):
            tex = _tex(el)
            if "table" in parent_tags:  # where a bar would end the column
                tex = tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
            return f"${tex}$"
        is_english_name = el.has_attr("lang") and el.find_parent("dt") and el.find_parent(class_="glossary")
        if _is(el, "exercise-kind", "lp-reason") or is_english_name:
            return f" · {text.strip()}"
        if _is(el, "ledger-status") or (_is(el, "caption-number") and "figcaption" in parent_tags):
            return f"**{text.strip()}** "
        return text

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is(el, "math"):
            number = el.select_one(".eqno")
            tag = rf" \tag{{{number.extract().get_text().strip('()')}}}" if number else ""
            return f"\n\n$${_tex(el)}{tag}$$\n\n"
        if _is(el, "admonition", "topic") and not el.find(CODE_CELL):
            return _own_cell(el, "\n" + self.convert_blockquote(el, text, parent_tags))
        if _is(el, "citation"):
            return f"\n\n{' '.join(text.split())}\n\n"
        return super().convert_div(el, text, parent_tags)

    convert_aside = convert_figure = convert_dd = convert_div

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n" if el.find("code") else _bold(text)

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return super().convert_code(el, text if "pre" in parent_tags else el.get_text(), parent_tags)

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        language = "python" if el.find_parent(class_=re.compile("^highlight-i?py")) else "text"
        code = el.get_text().strip("\n")
        fence = max(["``", *re.findall("`+", code)], key=len) + "`"
        return f"\n\n{fence}{language}\n{code}\n{fence}\n\n"

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if el.find(CODE_CELL) else f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.parent and el.parent.find(CODE_CELL):  # cells cannot be folded into text, but under a heading
            return self.convert_hN(2, el, text, parent_tags)
        return (
            f"\n\n<summary>\n\n**{text.strip()}**\n\n</summary>\n\n" if el.select(".math") else _summary(el)
        )

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not el.has_attr("href"):
            return str(el)
        href = str(el["href"])
        if el.has_attr("title") and el.find_parent(class_="bibtex-citation") and not href.startswith("#"):
            anchor = f"{self.page.replace('/', '-')}-work-{len(self.works) + 1}"
            return f"[{text}](#{self.works.setdefault(str(el['title']), anchor)})"
        target = "" if el.get("role") == "doc-backlink" else self.address(href)
        return f"[{text}]({target.replace('(', '%28').replace(')', '%29')})" if target else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f'<img src="{escape(self.address(str(el["src"])))}" alt="{escape(str(el.get("alt", "")))}">'


def _move_anchors(soup: BeautifulSoup) -> None:
    """Markdown has no ids, so each becomes an empty link at the start of the nearest line."""
    for element in soup.select("[id]:not([id$=-content], .bibtex-citation, .docutils.container)"):
        anchor = soup.new_tag("a", id=str(element.attrs.pop("id")))
        line = element if element.name in LINES else element.find_next(LINES)
        stands_alone = _is(element, "math") or element.name == "table"
        if line is None or stands_alone or element.find_parent([*LINES, "td"]):
            element.insert_before(anchor)
        else:
            line.insert(0, anchor)


def _is(element: Tag, *classes: str) -> bool:
    return not set(classes).isdisjoint(element.get_attribute_list("class"))


def _tex(element: Tag) -> str:
    """On one line, since Jupyter would take the marks of a quoted or listed line into the formula."""
    tex = re.sub(r"^\\[(\[]|\\[)\]]$", "", element.get_text().strip())
    return " ".join(re.sub(r"(?<!\\)%.*", "", tex).split())


def _bold(text: str) -> str:
    anchors, words = re.findall(r"((?:<a id=[^>]*></a>)*)(.*)", " ".join(text.split()))[0]
    return f"\n\n{anchors}**{words.strip()}**\n\n"


def _summary(element: Tag) -> str:
    anchors = "".join(map(str, element.select("a[id]")))
    return f"\n\n<summary>{anchors}<b>{escape(element.get_text().strip())}</b></summary>\n\n"


def _cut(index: str = "") -> str:
    return f"\n\n{CUT}{index}{CUT}\n\n"


def _own_cell(element: Tag, text: str) -> str:
    """`text` as a cell of its own, unless it lies inside something that Markdown must keep together."""
    around = (parent for parent in element.parents if parent.name not in ("section", "[document]"))
    return _cut() + text + _cut() if all(parent.find(CODE_CELL) for parent in around) else text
