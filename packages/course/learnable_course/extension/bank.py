"""The `exercise-bank` directive: for each chapter, a table of its exercises and their parts."""

from collections.abc import Iterator
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from learnable.answers import Exercise
from learnable.answers.bank import EXERCISE_KINDS
from learnable.language import tr, tr_later
from learnable_course.course import catalogue
from learnable_course.extension.edition.courses import english_pages, sources

PART_KINDS = {
    *(tr_later("integer"), tr_later("number"), tr_later("formula"), tr_later("truth"), tr_later("choice")),
    *(tr_later("choices"), tr_later("points"), tr_later("table"), tr_later("derivation")),
    *(tr_later("function"), tr_later("manual")),
}


class BankDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        course = sources(self.env.app)
        bank = course.bank().values() if (course.root / "exercises").is_dir() else ()
        exercises = [each for each in bank if f"exercises/{each.chapter}" in self.env.found_docs]
        for path in {path for exercise in exercises for path in exercise.files}:
            self.env.note_dependency(str(path))
        return self.parse_text_to_nodes("\n".join(_tables(exercises, english_pages(self.env.app))))


def _tables(exercises: list[Exercise], english: set[str]) -> Iterator[str]:
    for chapter, members in groupby(catalogue.survey(exercises)[0], lambda member: member[0].chapter):
        yield from ("", f"**{{doc}}`/exercises/{chapter}`**", "")
        yield f"| {tr('Exercise')} | {tr('Parts')} | {tr('Needs a person')} | {tr('Essay in a quiz')} |"
        yield "|---|---|---|---|"
        for exercise, entries in members:
            title = exercise.title.replace("|", r"\|")
            title = f'<span lang="en">{title}</span>' if f"exercises/{chapter}" in english else title
            cells = (
                f"[{title}](#{exercise.label})<br>`{exercise.label}`<br>{_summary(exercise)}",
                "<br>".join(map(_part, entries)),
                ", ".join(entry.part for entry in entries if entry.marked_by != "itself"),
                ", ".join(entry.part for entry in entries if entry.in_a_quiz != "gap"),
            )
            yield f"| {' | '.join(cells)} |"


def _part(entry: catalogue.Entry) -> str:
    kind = f"**{entry.part}** {tr(entry.kind)}"
    return tr("{part}, needs {others}", part=kind, others=entry.needs) if entry.needs else kind


def _summary(exercise: Exercise) -> str:
    numbers = tr("numbers vary") if exercise.seeded else tr("the same for everyone")
    kind = tr(EXERCISE_KINDS.get(exercise.kind, ""))
    return " · ".join(filter(None, ("★" * exercise.difficulty, kind, numbers)))


def setup(app: Sphinx) -> None:
    app.add_directive("exercise-bank", BankDirective)
