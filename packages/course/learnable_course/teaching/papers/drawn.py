"""A question with its numbers drawn, in plain Markdown, from which PDF, LaTeX and quiz are written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from learnable import answers, myst
from learnable.answers import judging
from learnable.answers.display import numbers_shown
from learnable.language import tr
from learnable.terms import Term, to_latex
from learnable_course.course import catalogue
from learnable_course.teaching.papers import handout
from learnable_course.teaching.papers.myst import LOOSE_PICTURE
from learnable_course.teaching.papers.paper import Paper, Question, Slot, Version, authors_faults
from learnable_course.teaching.papers.record import Record

ATTEMPTS = 100  # for numbers that no earlier version has
PART_MARK = re.compile(r"\A\*\*[(（]\w+[)）](?:\*\*\s*|(?P<bold> ))")
# The centimetres to write in, unless the assignment says otherwise.
SPACE = {"truth": 0, "choice": 0, "choices": 0, "table": 5, "derivation": 6, "manual": 7, "function": 9}
SPACE_FOR_WORKING = 3.5


@dataclass(frozen=True)
class DrawnPart:
    slot: Slot
    text: str
    space: float
    key: str


@dataclass(frozen=True)
class Drawn:
    """`texts` has the text of each part that is asked, and of any other that those lean on."""

    question: Question
    variant: answers.Variant
    opening: str
    texts: dict[str, str]
    parts: list[DrawnPart]
    hint: str
    worked: str


def seeds(exercise: answers.Exercise, record: Record, count: int) -> list[int]:
    """One for each version. Numbers repeat only when the exercise has run out of them."""
    found: dict[str, int] = {}
    with authors_faults():
        for attempt in range(ATTEMPTS * count if exercise.seeded else 1):
            seed = record.exam_seed(exercise.label, attempt)
            found.setdefault(repr(exercise.numbers(seed)), seed)
            if len(found) == count:
                break
    return ([*found.values()] * count)[:count]


def draw(paper: Paper, question: Question, seed: int | None) -> Drawn:
    version, variant = paper.version(question, seed, worked=True), paper.variant(question.number, seed)
    texts = _texts(paper, question)
    opening = texts.pop("") + (version.given and "\n\n" + tr("**Given:** {numbers}", numbers=version.given))
    parts = [
        DrawnPart(slot, texts[slot.part.name], _space(paper, slot), _key(slot, version))
        for slot in question.slots
    ]
    worked = _without_code(version.worked, question, variant)
    return Drawn(question, variant, opening, texts, parts, handout.hint(paper, question), worked)


def formula_latex(formula: Term) -> str:
    return to_latex(formula, {"H": "|H|"})


def lost_pictures(questions: Iterable[Drawn]) -> Iterator[str]:
    for drawn in questions:
        for found in LOOSE_PICTURE.finditer("\n".join([drawn.opening, *drawn.texts.values(), drawn.worked])):
            yield (
                f"Question {drawn.question.number} lacks its picture {found['path']}. "
                "Only a PNG or JPEG file of the course is taken."
            )


def _texts(paper: Paper, question: Question) -> dict[str, str]:
    """A part that the statement does not mark has its prompt."""
    exercise, pieces = question.exercise, catalogue.pieces(question.exercise)
    texts = {"": pieces[""]} | {
        name: PART_MARK.sub(lambda mark: "**" if mark["bold"] else "", pieces.get(name, ""))
        or exercise.part(name).prompt
        for name in catalogue.with_needed(question.original, question.names)
    }
    return {name: paper.plain(text, exercise.files[0]) for name, text in texts.items()}


def _key(slot: Slot, version: Version) -> str:
    """A right answer in Markdown. A derivation's is left to the worked solution, which typesets it."""
    if slot.by_hand or slot.part.kind == "derivation":
        return ""
    if slot.part.kind == "formula":
        return f"${formula_latex(judging.as_read(slot.part, version.keys[slot.part.name]))}$"
    return version.shown[slot.part.name]


def _space(paper: Paper, slot: Slot) -> float:
    own = paper.assignment.items[slot.number - 1].space
    usual = SPACE.get(slot.part.kind, SPACE_FOR_WORKING)
    everywhere = paper.assignment.space if usual else None  # a part that is only ticked needs no room
    choices = (own.get(slot.part.name) if isinstance(own, dict) else own, everywhere, usual)
    return next(choice for choice in choices if choice is not None)


def _without_code(worked: str, question: Question, variant: answers.Variant) -> str:
    """What the code printed stays, but for its echo of the numbers. So does a program that was asked for."""
    echo = tr("Numbers:") + " " + numbers_shown(variant.numbers)
    asks_for_code = any(slot.part.kind == "function" for slot in question.slots)
    return "\n".join(
        block.text
        for block in myst.read(worked)
        if not block.fence or (block.body.strip() != echo and (block.argument != "python" or asks_for_code))
    )
