"""A quiz as Moodle XML: for each exercise a category of Cloze questions, and one of essays if need be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from learnable import language
from learnable.language import tr
from learnable_course.course.catalogue import fits_a_gap
from learnable_course.output.progress import counted
from learnable_course.teaching.papers import gaps
from learnable_course.teaching.papers.drawn import Drawn, draw, lost_pictures, seeds
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.myst import PICTURE_DATA
from learnable_course.teaching.papers.pages import MARKDOWN, TEMPLATES
from learnable_course.teaching.papers.paper import Paper, Question, authors_faults
from learnable_course.teaching.papers.record import Record
from learnable_course.teaching.papers.wording import points_text

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
FIELDS: Any = TEMPLATES.get_template("quiz.html").module
EMOTICON = re.compile(r"\((?=[nyh ]\))")  # Moodle would draw a thumb in f(n)
LIKE_A_GAP = re.compile(r"\{(?=#\d|\d*:[A-Z_]+:)")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ESSAY = {"responserequired": 0, "responsefieldlines": 15, "attachments": 1, "attachmentsrequired": 0}


@dataclass(frozen=True)
class Category:
    """The versions of those parts of a question that are all gaps, or all written in one essay."""

    is_essay: bool
    versions: list[Drawn]
    elements: list[Element]

    @property
    def name(self) -> str:
        question = self.versions[0].question
        title = f"{question.number}. {question.exercise.title}"
        points = points_text(round(question.points, 2))
        name = tr("{title} (essay, {points})") if self.is_essay else tr("{title} ({points})")
        return name.format(title=title, points=points)


class MoodleHtml(RendererHTML):
    """Maths stays TeX, between the marks that Moodle's MathJax filter looks for."""

    def math_inline(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return rf"\({escape(tokens[index].content, quote=False)}\)"

    def math_inline_double(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return rf"\[{escape(' '.join(tokens[index].content.split()), quote=False)}\]"

    def math_block(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f"<p>{self.math_inline_double(tokens, index)}</p>\n"

    def table_open(self, *_: Any) -> str:
        return '<table class="table table-sm w-auto">\n'


def html(markdown: str) -> str:
    return LIKE_A_GAP.sub("{ ", MoodleHtml().render(MARKDOWN.parse(markdown), MARKDOWN.options, {}))


def categories(paper: Paper, record: Record, count: int) -> Iterator[Category]:
    for question in counted(paper.questions, "Drawing", "exercises"):
        chosen = seeds(question.exercise, record, count)
        with authors_faults():
            keys = paper.variant(question.number, chosen[0]).keys
            written = [slot for slot in question.slots if not fits_a_gap(slot.part, keys.get(slot.part.name))]
            if in_gaps := [slot for slot in question.slots if slot not in written]:
                yield _category(paper, replace(question, slots=in_gaps), chosen, is_essay=False)
            if written:
                yield _category(paper, replace(question, slots=written), chosen, is_essay=True)


def _category(paper: Paper, question: Question, chosen: list[int], is_essay: bool) -> Category:
    versions = {seed: draw(paper, question, seed) for seed in dict.fromkeys(chosen)}
    distinct: dict[str, Drawn] = {}
    for turn, seed in enumerate(chosen):
        spelled = {} if is_essay else _gaps(paper, versions[seed], turn)
        distinct.setdefault(str(FIELDS.question(versions[seed], spelled, html)), versions[seed])
    elements = [
        _question(paper, drawn, number, text, is_essay)
        for number, (text, drawn) in enumerate(distinct.items(), 1)
    ]
    return Category(is_essay, list(distinct.values()), elements)


def _gaps(paper: Paper, drawn: Drawn, turn: int) -> dict[str, tuple[gaps.Gap, str]]:
    """By part, its gap and how Moodle spells it."""
    slots, explained = drawn.question.slots, paper.assignment.feedback != "marks"
    spelled = {}
    for slot, weight in zip(slots, _weights([slot.points for slot in slots]), strict=True):
        gap = gaps.gap(slot.part, drawn.variant, turn)
        key = drawn.variant.keys[slot.part.name] if explained else None
        spelled[slot.part.name] = gap, gaps.cloze(gap, slot, weight, key)
    return spelled


def _weights(points: list[float]) -> list[int]:
    """In the same proportion. Moodle shows a gap as text, key and all, unless its weight is whole."""
    scale = next((scale for scale in (1, 2, 4, 10) if not any(each * scale % 1 for each in points)), 100)
    weights = [round(each * scale) for each in points]
    return weights if any(weights) else [1] * len(points)


def _question(paper: Paper, drawn: Drawn, number: int, text: str, is_essay: bool) -> Element:
    name = tr("{label}, version {number}", label=drawn.question.exercise.label, number=number)
    question = Element("question", type="essay" if is_essay else "cloze")
    SubElement(SubElement(question, "name"), "text").text = name
    _add_html(question, "questiontext", text)
    worked = drawn.worked if paper.assignment.feedback == "solutions" else ""
    _add_html(question, "generalfeedback", FIELDS.feedback(worked, paper.course.identity, html))
    settings: dict[str, object] = {"penalty": 0}
    if is_essay:
        _add_html(question, "graderinfo", FIELDS.for_markers(drawn, html))
        is_code = any(slot.part.kind == "function" for slot in drawn.question.slots)
        box = "monospaced" if is_code else "editor"
        settings = {"defaultgrade": drawn.question.points, "responseformat": box, **ESSAY}
    for tag, value in settings.items():
        SubElement(question, tag).text = str(value)
    return question


def _add_html(question: Element, tag: str, text: str) -> None:
    """Pictures become files beside the text."""
    field, files = SubElement(question, tag, format="html"), {}

    def filed(picture: re.Match[str]) -> str:
        name = f"{digest(picture[0], 8)}.{picture['type']}"
        files[name] = picture["data"]
        return f"@@PLUGINFILE@@/{name}"

    pieces = re.split(
        r"(\\\(.*?\\\)|\\\[.*?\\\]|<pre>.*?</pre>)", PICTURE_DATA.sub(filed, str(text)), flags=re.DOTALL
    )
    pieces[::2] = [EMOTICON.sub("(\N{WORD JOINER}", prose) for prose in pieces[::2]]
    tag = language.LANGUAGES[language.current()].tag
    SubElement(field, "text").text = f'<div lang="{tag}">{"".join(pieces).strip()}</div>'
    for name, data in files.items():
        SubElement(field, "file", name=name, path="/", encoding="base64").text = data


def to_xml(paper: Paper, found: list[Category]) -> str:
    quiz = Element("quiz")
    for category in found:
        names = [escape(name, quote=False) for name in (paper.assignment.title, category.name)]
        path = "/".join(["$course$", "top", *(name.replace("/", "\N{DIVISION SLASH}") for name in names)])
        SubElement(SubElement(SubElement(quiz, "question", type="category"), "category"), "text").text = path
        quiz.extend(category.elements)
    ElementTree.indent(quiz)
    return NOT_IN_XML.sub("", f"{DECLARATION}\n{ElementTree.tostring(quiz, 'unicode')}\n")


def report(paper: Paper, found: list[Category]) -> Iterator[str]:
    yield "Add one random question from each category, and set its mark, which Moodle would leave at 1:"
    for category in found:
        yield f"  {category.name}: {len(category.versions)} version(s)"
    if essays := [slot.title for each in found if each.is_essay for slot in each.versions[0].question.slots]:
        yield f"No gap can mark {', '.join(essays)}. Mark the essays by hand, or drop them with 'parts'."
    if paper.assignment.due or paper.assignment.instructions:
        yield "The file holds only questions. Give the due date and the instructions in the quiz's settings."
    yield "A new quiz allows unlimited attempts, and shows the keys after each. Change that if it counts."
    yield from lost_pictures(category.versions[0] for category in found)
