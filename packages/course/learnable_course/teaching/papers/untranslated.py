"""What an assignment in another language still shows in English."""

from collections.abc import Iterator
from pathlib import Path

from learnable.language import ENGLISH
from learnable_course.course import catalogue, translations
from learnable_course.teaching.papers.paper import Paper, Question
from learnable_course.translation.pages import passages


def language_of(paper: Paper, question: Question) -> str:
    """The assignment's, unless the question is from a chapter of the book that has no translation."""
    pages = _pages(paper, question)
    return translations.language_of(paper.course.root, pages[0]) if pages else paper.assignment.language


def report(paper: Paper) -> Iterator[str]:
    assignment, root, code = paper.assignment, paper.course.root, paper.assignment.language
    for setting, texts in (("title", assignment.titles), ("instructions", assignment.preambles)):
        if texts and not texts.keys() & {"", code}:
            yield f"'{setting}' has no text for {code}, so that for {next(iter(texts))} is shown."
    for question in paper.questions if code != ENGLISH else ():
        label, pages = f"{question.number} ({question.exercise.label})", _pages(paper, question)
        if lacking := [page.as_posix() for page in pages if translations.language_of(root, page) == ENGLISH]:
            yield f"Exercise {label} shows in English, with no translation of {' or '.join(lacking)}."
        behind = {english for page in pages for english in translations.page(root, page, code).behind}
        for english in dict.fromkeys(each.english for each in passages(_source(paper, question))):
            if english in behind:
                yield f"Exercise {label} shows this in English: {english}"


def _pages(paper: Paper, question: Question) -> list[Path]:
    root = paper.course.root
    return [file.relative_to(root) for file in question.exercise.files if file.is_relative_to(root)]


def _source(paper: Paper, question: Question) -> str:
    """The English of what is asked, and of the solution, which the markers see in any case."""
    exercise = question.original
    asked = [text for name, text in catalogue.pieces(exercise).items() if name in ("", *question.names)]
    prompts = [exercise.part(name).prompt for name in question.names]
    solution = [block.text for block in exercise.solution.blocks] if exercise.solution else []
    return "\n\n".join([exercise.title, *asked, exercise.hint * paper.assignment.hints, *prompts, *solution])
