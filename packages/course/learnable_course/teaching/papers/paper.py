"""An assignment joined to the exercise bank: its numbered questions, and one student's version of each."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from learnable import answers
from learnable.answers.display import numbers_markdown
from learnable.answers.tolerance import ADVICE
from learnable.language import ENGLISH
from learnable_course.course import catalogue
from learnable_course.course.course import Course
from learnable_course.errors import CourseError
from learnable_course.teaching.papers.assignment import Assignment, Credit, Item, suggestion
from learnable_course.teaching.papers.format import digest, variable
from learnable_course.teaching.papers.myst import Plain
from learnable_course.teaching.papers.wording import english


@dataclass(frozen=True)
class RubricLine:
    """In plain Markdown, with the assignment's points. A marker's tick is kept as its `digest`."""

    text: str
    points: float
    digest: str


@dataclass(frozen=True)
class Slot:
    """A part of a question, with its points: one answer in a handout, one column of grades."""

    number: int
    label: str
    part: answers.Part
    points: float
    credits: tuple[Credit, ...]
    rubric: list[RubricLine] = field(compare=False)

    @property
    def title(self) -> str:
        return f"{self.number}({self.part.name})"

    @property
    def variable(self) -> str:
        return variable(self.number, self.part.name)

    @property
    def by_hand(self) -> bool:
        return self.part.kind in ("manual", "function")

    def share(self, slip: str) -> float:
        return next((each.share for each in self.credits if each.slip == slip), 0)

    def credit(self, slip: str) -> float:
        """The points for a wrong answer."""
        return round(self.points * self.share(slip), 2)


@dataclass(frozen=True)
class Question:
    """The `exercise` is in the assignment's language. What must not vary comes from the `original`."""

    number: int
    exercise: answers.Exercise
    original: answers.Exercise
    slots: list[Slot]

    @property
    def points(self) -> float:
        return sum(slot.points for slot in self.slots)

    @property
    def names(self) -> list[str]:
        return [slot.part.name for slot in self.slots]

    @property
    def starter(self) -> str:
        """None for a program that is not asked for."""
        programs = {part.name for part in self.exercise.parts if part.kind == "function"}
        return "" if programs and programs.isdisjoint(self.names) else self.exercise.starter


@dataclass(frozen=True)
class Version:
    """A question as one student has it, in plain Markdown. `keys` has the text of a right answer by part.

    That text is the same in every language, and `shown` has it in the student's.
    """

    numbers: str
    statement: str
    keys: dict[str, str]
    shown: dict[str, str]
    worked: str
    given: str = ""  # the numbers, as the student saw them


@contextmanager
def authors_faults() -> Iterator[None]:
    try:
        yield
    except answers.BankError as error:
        raise CourseError(str(error)) from error


class Paper:
    """To be made and used with the assignment's language in use."""

    def __init__(self, assignment: Assignment, course: Course) -> None:
        self.assignment, self.course, self.plain = assignment, course, Plain(course.root)
        if missing := [path for path in assignment.private if not path.is_file()]:
            raise CourseError(f"{missing[0]}, which the assignment lists as private, does not exist")
        with authors_faults():
            self.bank = course.bank(assignment.private, assignment.language)
            self._originals = self.bank if assignment.language == ENGLISH else course.bank(assignment.private)
            self.questions = [self._question(number, item) for number, item in enumerate(assignment.items, 1)]
            self._check_slips(assignment.credits, self.questions)
            for item, question in zip(assignment.items, self.questions, strict=True):
                self._check_slips(item.credits, [question])
        self.slots = [slot for question in self.questions for slot in question.slots]
        self.points = round(sum(slot.points for slot in self.slots), 2)
        self.variant = lru_cache(maxsize=len(self.questions))(self._draw)

    def _question(self, number: int, item: Item) -> Question:
        if item.id not in self.bank:
            raise CourseError(
                f"{item.place}: there is no exercise '{item.id}' in {self.course.root}."
                + suggestion(item.id, self.bank)
            )
        exercise, original = self.bank[item.id], self._originals[item.id]
        if not exercise.has_solution:
            raise CourseError(
                f"{item.place}: '{item.id}' has no solution in {self.course.root}. "
                "If that copy withholds solutions, give the full one with --course."
            )
        parts = [exercise.part(part.name) for part in _chosen(item, original)]
        points = _shares(item, parts, self.assignment.half_marks)
        if isinstance(item.space, dict) and (unknown := sorted(item.space.keys() - points.keys())):
            raise CourseError(
                f"{item.place}: '{item.id}' has no part '{unknown[0]}', only {', '.join(points)}"
            )
        credits = item.credits + self.assignment.credits  # the exercise's own come first, and so prevail
        slots = []
        for part in parts:
            rubric = self._rubric(item.id, part, points[part.name])
            slots.append(Slot(number, item.id, part, points[part.name], credits, rubric))
        return Question(number, exercise, original, slots)

    def _check_slips(self, credits: tuple[Credit, ...], questions: list[Question]) -> None:
        for credit in credits:
            if credit.slip in ADVICE:
                continue
            keys = [key for question in questions for key in question.exercise.draw().keys.values()]
            known = {*ADVICE, *(slip for key in keys for slip in key.slips)}
            if credit.slip not in known:
                raise CourseError(
                    f"{credit.place}: no slip is named '{credit.slip}'."
                    + (suggestion(credit.slip, known) or f" There are: {'; '.join(sorted(known))}")
                )

    def _rubric(self, label: str, part: answers.Part, points: float) -> list[RubricLine]:
        lines, originals = self.bank[label].rubric(part.name), self._originals[label].rubric(part.name)
        exact = [points * line.marks / part.marks for line in lines]
        shares = (self.assignment.half_marks and _in_halves(points, exact)) or exact
        return [
            RubricLine(self.plain(line.text), share, digest(original.text))
            for line, share, original in zip(lines, shares, originals, strict=True)
        ]

    def _draw(self, number: int, seed: int | None) -> answers.Variant:
        return self.questions[number - 1].exercise.draw(seed)

    def version(self, question: Question, seed: int | None, worked: bool = False) -> Version:
        with authors_faults():
            exercise, variant = question.exercise, self.variant(question.number, seed)
            judged = [slot.part.name for slot in question.slots if not slot.by_hand]
            return Version(
                numbers=repr(sorted(variant.numbers.items())),
                statement=self.statement(question) + variant.statement.removeprefix(exercise.statement),
                keys={name: english(variant.answer, name) for name in judged},
                shown={name: variant.answer(name) for name in judged},
                worked=self.plain(variant.worked_for(*question.names), exercise.files[-1]) if worked else "",
                given=numbers_markdown(variant.numbers),
            )

    def statement(self, question: Question) -> str:
        pieces = catalogue.pieces(question.exercise)
        asked = "\n\n".join(text for name, text in pieces.items() if name in ("", *question.names))
        return self.plain(asked, question.exercise.files[0])

    def without_numbers(self, question: Question) -> Version:
        return Version("", self.statement(question), {}, {}, "")

    def essentials(self, versions: list[Version]) -> list[str]:
        """What must stay the same between handing out and grading. Wording, points and keys may change."""
        asked = [f"{slot.title} {slot.label}" for slot in self.slots]
        return [*asked, *(version.numbers for version in versions)]


def _chosen(item: Item, exercise: answers.Exercise) -> list[answers.Part]:
    """The parts to ask, in the exercise's order and under its names."""
    names = [part.name for part in exercise.parts]
    if unknown := [name for name in item.parts if name not in names]:
        raise CourseError(f"{item.place}: '{item.id}' has no part '{unknown[0]}', only {', '.join(names)}")
    if not item.parts or set(item.parts) == set(names):
        return list(exercise.parts)
    if len(catalogue.pieces(exercise)) == 1:
        raise CourseError(
            f"{item.place}: '{item.id}' cannot be cut, since not each of its parts has a paragraph "
            f"that starts as **({names[0]})** would"
        )
    for name in item.parts:
        if lacking := [other for other in catalogue.with_needed(exercise, [name]) if other not in item.parts]:
            raise CourseError(
                f"{item.place}: part {name} of '{item.id}' refers to what is left out: {', '.join(lacking)}. "
                f"Add that to 'parts', or leave out {name} too."
            )
    return [part for part in exercise.parts if part.name in item.parts]


def _in_halves(total: float, exact: list[float]) -> list[float] | None:
    """The nearest shares in whole or half marks that add up to `total` and leave out nothing, if any do."""
    if not exact or total % 0.5 or total < len(exact) / 2:
        return None
    shares = [max(0.5, round(2 * share) / 2) for share in exact]
    while missing := total - sum(shares):
        step = math.copysign(0.5, missing)
        movable = [index for index, share in enumerate(shares) if share + step > 0]
        shares[max(movable, key=lambda index: step * (exact[index] - shares[index]))] += step
    return shares


def _shares(item: Item, parts: list[answers.Part], half_marks: bool) -> dict[str, float]:
    """Points in all are divided as the exercise weighs its parts: in half marks, or else to two decimals."""
    names = [part.name for part in parts]
    if isinstance(item.points, dict):
        if set(item.points) != set(names):
            raise CourseError(f"{item.place}: give points for each part of '{item.id}': {', '.join(names)}")
        return item.points
    marks = sum(part.marks for part in parts)
    exact = [item.points * part.marks / marks for part in parts]
    if half_marks and (halves := _in_halves(item.points, exact)):
        return dict(zip(names, halves, strict=True))
    shares = [round(share, 2) for share in exact[:-1]]
    return dict(zip(names, [*shares, round(item.points - sum(shares), 2)], strict=True))
