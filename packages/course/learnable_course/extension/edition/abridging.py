"""Keep the book's numbers. With chapters left out, name what is absent and shrink the appendices."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join

from learnable import language
from learnable.language import tr
from learnable_course.course import left_out, translations
from learnable_course.course.course import Course
from learnable_course.course.left_out import Name
from learnable_course.extension.edition import courses
from learnable_course.extension.phrases import in_english, kind_name, pieces
from learnable_course.extension.stores import Store

APPENDICES = "chapters/appendix/"
AFTER_SPHINX_HAS_NUMBERED = 800

_dropped = Store[dict[str, Name]]("dropped")  # what an appendix has lost, by label


def read_choice(app: Sphinx, config: Config) -> None:
    config.learnable_absent = left_out.absent(courses.sources(app), language.current())
    config.learnable_full_book = courses.sources(app).setting("full_book")


def renumber(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx has counted the chapters that are here. Every number on a page begins with the chapter's."""
    chapters: dict[str, Any] = courses.sources(app).numbers  # Sphinx only prints its numbers, so 6A will do
    for page in chapters.keys() & env.found_docs:
        for table in (env.toc_secnumbers.get(page, {}), *env.toc_fignumbers.get(page, {}).values()):
            table.update({key: (chapters[page], *number[1:]) for key, number in table.items() if number})
        for node in (env.titles[page], *env.tocs[page].findall(nodes.reference)):
            if node.get("secnumber"):
                node["secnumber"] = [chapters[page], *node["secnumber"][1:]]
    return []


def _label(reference: addnodes.pending_xref, page: str) -> str:
    """What a reference asks for, in the form in which `left_out.absent` files it."""
    target, kind = reference["reftarget"], reference["reftype"]
    if kind == "doc" or (kind == "myst" and ".md" in target):
        return "/" + docname_join(page, target.partition(".md")[0])
    return f"term:{target.lower()}" if kind == "term" else target.lower()


class ShrinkAppendix(SphinxTransform):
    """Drop each row and glossary entry that cites only what is left out; sections too, if the page asks."""

    default_priority = 400  # before anything makes a list of what the page holds

    def apply(self, **kwargs: Any) -> None:
        if not (self.config.learnable_absent and self.env.docname.startswith(APPENDICES)):
            return
        _dropped(self.env)[self.env.docname] = {}
        kinds: list[type[nodes.Element]] = [nodes.table, nodes.row, nodes.definition_list_item]
        source = Path(self.env.doc2path(self.env.docname))
        if re.search(r"^abridge: sections$", source.read_text(encoding="utf-8"), re.MULTILINE):
            kinds.insert(0, nodes.section)
        for piece in [piece for kind in kinds for piece in self.document.findall(kind)]:
            if piece.parent is not self.document and self._serves_only_the_absent(piece):
                self._drop(piece)

    @cached_property
    def _chapters(self) -> str:
        pages = Course(Path(self.env.srcdir)).numbers.keys() & self.env.found_docs
        texts = [Path(self.env.doc2path(page)).read_text(encoding="utf-8") for page in pages]
        texts += [courses.original(self.app, page) for page in pages]
        return " ".join(" ".join(texts).split())

    def _is_in_use(self, head: nodes.Element) -> bool:
        """A symbol or a term is needed all the more if the chapter that explained it is absent."""
        if isinstance(head, nodes.term):
            english = head.parent[-2] if courses.original(self.app, self.env.docname) else head
            return bool(re.search(rf"\b{re.escape(english.astext())}s?\b", self._chapters, re.IGNORECASE))
        words = [text for text in head.findall(nodes.Text) if not isinstance(text.parent, nodes.math)]
        is_symbols = not re.search(r"\w", "".join(words))
        return is_symbols and any(f"${math.astext()}$" in self._chapters for math in head.findall(nodes.math))

    def _serves_only_the_absent(self, piece: nodes.Element) -> bool:
        if isinstance(piece, nodes.table):
            return all(self._serves_only_the_absent(row) for row in piece.next_node(nodes.tbody).children)
        references = piece.findall(addnodes.pending_xref)
        cited = [each for each in references if each["reftype"] != "term" and each["refdomain"] != "cite"]
        labels = {_label(reference, self.env.docname) for reference in cited}
        return (
            bool(labels) and labels <= self.config.learnable_absent.keys() and not self._is_in_use(piece[0])
        )

    def _drop(self, piece: nodes.Element) -> None:
        page = self.env.docname
        dropped = _dropped(self.env)[page]
        for node in piece.findall(nodes.Element):
            if isinstance(node, nodes.term) and node["ids"]:
                dropped[f"term:{node.astext().lower()}"] = Name(page, node["ids"][0], "", "", node.astext())
            elif isinstance(node, nodes.section):
                dropped |= {name: Name(page, name, "", "", node[0].astext()) for name in node["ids"]}
            elif node.get("nb_element") == "cell_code":
                self.document.attributes.setdefault("learnable_dropped_cells", []).append(node["cell_index"])
        piece.parent.remove(piece)


class NameTheAbsent(SphinxPostTransform):
    default_priority = 4  # after the ledger has made its references, and before any is resolved

    def run(self, **kwargs: Any) -> None:
        names = dict(self.config.learnable_absent)
        for dropped in _dropped(self.env).values():
            names |= dropped
        for reference in list(self.document.findall(addnodes.pending_xref)) if names else []:
            name = names.get(_label(reference, reference.get("refdoc", self.env.docname)))
            if name and reference["refdomain"] != "cite":
                own = translations.language_of(courses.home(self.app).root, Path(f"{name.page}.md"))
                reference.replace_self(
                    self._mention(name, _words(reference, name, own != language.current()))
                )

    def _mention(self, name: Name, words: list[nodes.Node]) -> nodes.Node:
        if site := self.config.learnable_full_book:
            address = f"{site.removesuffix('index.html').rstrip('/')}/{name.page}.html#{name.anchor}"
            link = {"refuri": address.rstrip("#"), "reftitle": tr("In the full book")}
            return nodes.reference("", "", *words, **link, classes=["left-out"])
        return nodes.inline("", "", *words, classes=["left-out"])


def _words(reference: addnodes.pending_xref, name: Name, is_english: bool) -> list[nodes.Node]:
    """A number alone would mean nothing to a reader who cannot look it up, so its title goes with it."""
    if reference["reftype"] == "numref" and reference.get("refexplicit"):
        return [nodes.Text(re.sub(r"%s|\{number\}", name.number, reference.astext()))]
    if reference.get("refexplicit") or reference["reftype"] == "term":
        return reference[0].children
    title = in_english(name.title) if is_english and name.title else name.title
    if not name.kind:
        return pieces(f"({name.number})" if name.number else title or name.anchor)
    return pieces(f"{kind_name(name.kind)} {name.number}".strip(), *((" (", title, ")") if title else ()))


def setup(app: Sphinx) -> None:
    app.add_config_value("learnable_absent", {}, "env")
    app.add_config_value("learnable_full_book", "", "env")
    app.connect("config-inited", read_choice)
    app.connect("env-get-updated", renumber, priority=AFTER_SPHINX_HAS_NUMBERED)
    app.add_transform(ShrinkAppendix)
    app.add_post_transform(NameTheAbsent)
