"""A translated edition's pages keep the English anchors, and say what in them is still English."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from learnable import language, myst
from learnable.language import UNTRANSLATED, tr
from learnable_course.extension.edition import courses
from learnable_course.extension.phrases import IN_ENGLISH, in_english

BEFORE_TITLES_ARE_COLLECTED = 450
LINK_TARGET = re.compile(r"(?<=\])\([^)]*\)")


class KeepAnchors(SphinxTransform):
    """Name each section as its English heading would."""

    default_priority = 200  # before a section takes on its label

    def apply(self, **kwargs: object) -> None:
        english = myst.read(courses.original(self.app, self.env.docname))
        headings = [block.argument for block in english if block.name == "heading"]
        sections = _sections(self.document)
        if len(sections) != len(headings):  # it is not translated, or it includes another file
            return
        for section in sections:
            del self.document.ids[section["ids"].pop()]
        for section, heading in zip(sections, headings, strict=True):
            words = LINK_TARGET.sub("", myst.ROLE.sub(lambda role: role["target"].partition("<")[0], heading))
            name = nodes.fully_normalize_name(words)
            self.document.nameids.update(dict.fromkeys(section["names"]))
            section["names"] = [name]
            self.document.nameids[name] = self.document.set_id(section)
            self.document.nametypes.setdefault(name, False)


class MarkEnglishPage(SphinxTransform):
    default_priority = 700  # before its quotes are given a language's shape

    def apply(self, **kwargs: object) -> None:
        if self.env.docname in courses.english_pages(self.app):
            for section in _sections(self.document):
                section["classes"].append(IN_ENGLISH)
                section[0][:] = [in_english(section[0].children)]  # the sidebars copy this
            for block in self.document.findall(nodes.TextElement):
                if '"' in block.astext():  # docutils asks only the block itself for its language
                    block["classes"].append(IN_ENGLISH)


def _sections(doctree: nodes.document) -> list[nodes.section]:
    """Those with a heading: the body of a theorem is a section too."""
    return [title.parent for title in doctree.findall(nodes.title) if isinstance(title.parent, nodes.section)]


def join_terms(app: Sphinx, doctree: nodes.document) -> None:
    """A translated glossary entry has its own term and then the English, whose anchor every edition has."""
    for glossary in doctree.findall(addnodes.glossary) if courses.original(app, app.env.docname) else ():
        for entry in glossary.findall(nodes.definition_list_item):
            while isinstance(entry[1], nodes.term):
                english = entry.pop(1)
                entry[0]["ids"][:0] = english["ids"]
                entry[0] += [nodes.Text(" · "), in_english(english.children)]


def mark_english(app: Sphinx, doctree: nodes.document) -> None:
    page = doctree.next_node(nodes.section)
    if page is None:
        return
    if IN_ENGLISH in page["classes"]:
        _say(page, tr("This page is not translated yet, and is shown in English."))
    elif UNTRANSLATED in doctree.astext():
        for text in [text for text in doctree.findall(nodes.Text) if UNTRANSLATED in text]:
            _mark(text)
        note = tr("Passages marked {mark} are not translated yet, and are in English.", mark=UNTRANSLATED)
        _say(page, note)
    if any("reference" in each["classes"] for each in doctree.findall(nodes.definition_list)):
        _say(page, tr("The descriptions come from the code, and are in English."))


def _say(page: nodes.section, note: str) -> None:
    page.insert(1, nodes.paragraph(text=note, classes=["edition-note", f"language-{language.tag()}"]))


def _mark(text: nodes.Text) -> None:
    block = text.parent
    if isinstance(block, nodes.FixedTextElement | nodes.math | nodes.literal):
        return
    before, _, after = text.rpartition(UNTRANSLATED)
    mark = nodes.abbreviation(text=UNTRANSLATED, explanation=tr("Not translated yet"), classes=["behind"])
    block.replace(text, [nodes.Text(before), mark, nodes.Text(after)])
    if not isinstance(block, nodes.paragraph):  # titles are copied and rebuilt without their classes
        block[:] = [in_english(block.children)]
    elif not block.astext().startswith(tr("Some words in this cell are not translated yet.")):
        block["classes"].append(IN_ENGLISH)


def mark_references(app: Sphinx, doctree: nodes.document, _page: str) -> None:
    """A reference has only the words of the title that it quotes, and the bibliography is made late."""
    pages, labels = courses.english_pages(app), app.env.domains["std"].data["labels"].values()
    titles = {title for page, _, title in labels if page in pages}
    titles |= {app.env.titles[page].astext() for page in pages}
    for node in doctree.findall(nodes.Element):
        is_title = isinstance(node.parent, nodes.reference) and node.astext() in titles
        if is_title or isinstance(node, nodes.citation):
            node["classes"].append(IN_ENGLISH)


def setup(app: Sphinx) -> None:
    if language.current() != language.ENGLISH:
        app.add_transform(KeepAnchors)
        app.add_transform(MarkEnglishPage)
        app.connect("doctree-read", join_terms)
        app.connect("doctree-read", mark_english, priority=BEFORE_TITLES_ARE_COLLECTED)
        app.connect("doctree-resolved", mark_references)
