"""The book's MyST as plain Markdown, which JupyterLab and Colab show without extensions."""

import base64
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from learnable import language, myst
from learnable.language import tr, tr_later
from learnable.myst import ROLE, Block
from learnable_course.course import translations

EQUATION_LABEL = re.compile(r"(?<=\$\$) *\([\w:-]+\)$", re.MULTILINE)
CODE_DIRECTIVES = ("code", "code-block", "code-cell")
PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}  # what every output can hold
LOOSE_PICTURE = re.compile(r"!\[(?P<alt>[^\]]*)\]\((?!data:)(?P<path>[^)]+)\)")
PICTURE_DATA = re.compile(r"data:image/(?P<type>png|jpeg);base64,(?P<data>[\w+/=]+)")
KINDS = (
    *(tr_later("theorem"), tr_later("lemma"), tr_later("proposition"), tr_later("corollary")),
    *(tr_later("definition"), tr_later("algorithm"), tr_later("example"), tr_later("exercise")),
    *(tr_later("proof"), tr_later("remark"), tr_later("note"), tr_later("tip"), tr_later("warning")),
)


class Plain:
    """Converts text whose references lead into the course at `root`."""

    def __init__(self, root: Path) -> None:
        self._root, self._phrases = root, cache(self._phrases_of)

    def __call__(self, text: str, page: Path | None = None) -> str:
        """Given the `page` that the text is from, its pictures are taken in."""
        plain = "\n".join(self._blocks(myst.read(text))).strip()
        return LOOSE_PICTURE.sub(lambda found: self._picture(found, page), plain) if page else plain

    def _picture(self, found: re.Match[str], page: Path) -> str:
        path = (self._root if found["path"].startswith("/") else page.parent) / found["path"].lstrip("/")
        if not (kind := PICTURE_TYPES.get(path.suffix.lower())) or not path.is_file():
            return found[0]
        return f"![{found['alt']}](data:image/{kind};base64,{base64.b64encode(path.read_bytes()).decode()})"

    @cached_property
    def _pages(self) -> dict[str, Path]:
        """By label, so that only a page which is referred to is translated."""
        pages = (*self._root.glob("chapters/**/*.md"), *self._root.glob("exercises/*.md"))
        return {label: page for page in pages for label in self._phrases(page, language.ENGLISH)}

    def _phrases_of(self, page: Path, code: str) -> dict[str, str]:
        """Words for each label. Titles serve better than numbers, which change as a course is adapted."""
        number = re.match(r"0*(\d+)-", page.name)
        blocks = myst.read(translations.page(self._root, page.relative_to(self._root), code).text)
        with language.using(code):
            where = tr("Chapter {number}", number=number[1]) if number else tr("the book")
            return {page.stem: where, **dict(_labelled(blocks, where, is_chapter=bool(number)))}

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            if block.fence:
                yield from (block.indent + line for line in "\n".join(self._fenced(block)).split("\n"))
            elif block.name not in ("target", "comment", "break"):
                lines = EQUATION_LABEL.sub("", block.text).split("\n")
                yield from (ROLE.sub(self._role, line) for line in lines)

    def _fenced(self, block: Block) -> list[str]:
        name, title = block.name, block.argument
        if not name and not block.fence.startswith(":"):
            return [block.fence + title, block.body, block.fence]
        if name in CODE_DIRECTIVES:
            return ["```" + title.replace("ipython3", "python"), block.body, "```"]
        if name == "math":
            return ["", "$$", *filter(None, [title, *block.body.split("\n")]), "$$", ""]
        if name in ("image", "figure"):
            return ["", f"![{block.option('alt')}]({title})", "", *self._blocks(block.children()), ""]
        kind = "" if name in ("admonition", "dropdown", "table") else name.removeprefix("prf:")
        heading = ": ".join(filter(None, (tr(kind).capitalize(), ROLE.sub(self._role, title))))
        # Not a block quote: Jupyter would take the marks of its lines into any displayed maths.
        return ["", f"**{heading}**" if heading else "", "", *self._blocks(block.children()), ""]

    def _role(self, role: re.Match[str]) -> str:
        name, target = role["name"], role["target"]
        if name == "math":
            return f"${target}$"
        if (titled := re.fullmatch(r"(.+?) *<(.+)>", target)) and "%s" not in target:
            return titled[1]
        if name.startswith("cite"):
            works = (re.sub(r"(\D+)(\d{4}).*", r"\1 \2", key.strip()).title() for key in target.split(","))
            return "; ".join(works) if name == "cite:t" else f"({'; '.join(works)})"
        if name not in ("prf:ref", "ref", "numref", "eq", "doc"):
            return target
        phrase = tr("“{title}” in {place}", title=target, place=tr("the book"))
        if (label := target.rpartition("/")[2]) in self._pages:
            phrase = self._phrases(self._pages[label], language.current())[label]
        starts_sentence = re.search(r"[.?!]\**\s+$|\*\*\s+$", role.string[: role.start()])
        return phrase[0].upper() + phrase[1:] if starts_sentence else phrase


def _labelled(blocks: Iterable[Block], where: str, is_chapter: bool) -> Iterator[tuple[str, str]]:
    """Each label among the blocks, with the words that stand for it."""
    target = ""
    for block in blocks:
        if block.name == "heading" and target:
            section = tr("“{title}” in {place}", title=block.argument, place=where)
            yield target, where if is_chapter and target.startswith("ch-") else section
        elif block.name == "equation" and block.argument:
            yield block.argument, f"${' '.join(block.body.split())}$"
        elif block.fence and block.name and block.name not in CODE_DIRECTIVES:
            kind, title = tr(block.name.removeprefix("prf:")), block.argument.rstrip(" ★")
            phrase = tr("the {kind} “{title}” of {place}") if title else tr("a {kind} of {place}")
            if label := block.option("label"):
                yield label, phrase.format(kind=kind, title=title, place=where)
            yield from _labelled(block.children(), where, is_chapter)
        if block.text.strip():
            target = block.argument if block.name == "target" else ""
