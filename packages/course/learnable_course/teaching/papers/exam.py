"""An exam on paper: its versions, each as a paper to write in and as solutions for the markers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from learnable.language import tr
from learnable_course.output.progress import counted
from learnable_course.output.publishing import Draft
from learnable_course.teaching.papers import latex
from learnable_course.teaching.papers.drawn import draw, lost_pictures, seeds
from learnable_course.teaching.papers.pages import TEMPLATE_FOLDER, TEMPLATES
from learnable_course.teaching.papers.paper import Paper
from learnable_course.teaching.papers.record import Record
from learnable_course.teaching.papers.wording import english, points_text

STYLE = TEMPLATE_FOLDER / "exam.css"
# For each format, the folders of the papers and of their solutions. Compiled LaTeX must not replace a PDF.
FOLDERS = {"pdf": ("exam", "private"), "tex": ("tex", "private/tex")}


class Sheet(NamedTuple):
    """A version or its solutions. `values` are for a template."""

    stem: str
    solved: bool
    values: dict[str, Any]


def write(paper: Paper, record: Record, count: int, formats: list[str], draft: Draft) -> None:
    """Write `count` versions into the draft, and note them in the record."""
    columns = [seeds(question.exercise, record, count) for question in paper.questions]
    record.versions = [list(version) for version in zip(*columns, strict=True)]
    sheets = [sheet for number in range(1, count + 1) for sheet in _sheets(paper, record, number)]
    draft.remarks += lost_pictures(sheets[0].values["questions"])
    if "pdf" in formats:
        _print(sheets, draft)
    if "tex" in formats:
        _write_latex(sheets, draft, paper.assignment.language == "zh")


def _sheets(paper: Paper, record: Record, number: int) -> Iterator[Sheet]:
    chosen = list(zip(paper.questions, record.versions[number - 1], strict=True))
    record.editions[str(number)] = record.edition(paper.essentials([paper.version(*each) for each in chosen]))
    stem, version = record.name, ""
    if len(record.versions) > 1:
        stem, version = f"{record.name}-{number}", tr("Version {number}", number=number)
    questions = [draw(paper, *each) for each in chosen]
    values = {"paper": paper, "course": paper.course.identity, "version": version, "questions": questions}
    yield Sheet(stem, False, values | {"solved": False})
    yield Sheet(f"{stem}-solutions", True, values | {"solved": True})


def _print(sheets: list[Sheet], draft: Draft) -> None:
    from learnable_course.typesetting import printing  # it needs the extra 'pdf'

    with printing.open_tab() as tab:
        for sheet in counted(sheets, "Printing", "files"):
            printing.show(tab, TEMPLATES.get_template("exam.html").render(sheet.values), STYLE)
            draft.path(f"{FOLDERS['pdf'][sheet.solved]}/{sheet.stem}.pdf").write_bytes(printing.to_pdf(tab))


def _write_latex(sheets: list[Sheet], draft: Draft, is_chinese: bool) -> None:
    foreign = set()
    for sheet in sheets:
        for name, content in latex.files(sheet.stem, **sheet.values).items():
            draft.path(f"{FOLDERS['tex'][sheet.solved]}/{name}").write_bytes(content)
            foreign |= set(latex.FOREIGN.findall(content.decode()) if name.endswith(".tex") else ())
    if is_chinese:
        draft.remarks.append("Compile the LaTeX with XeLaTeX. It uses the package ctex.")
    elif foreign:
        draft.remarks.append(
            f"pdfLaTeX cannot set {' '.join(sorted(foreign)[:10])}. "
            "Use XeLaTeX or LuaLaTeX, and name a font that can in the preamble."
        )


def report(paper: Paper, record: Record, earlier: Record, formats: list[str], out: Path) -> Iterator[str]:
    count = len(record.versions)
    points = english(points_text, paper.points)
    yield f"{paper.assignment.title}: {len(paper.questions)} question(s), {points}."
    for papers, solutions in map(FOLDERS.__getitem__, formats):
        yield f"Wrote {count} version(s) to {out / papers}, and their solutions to {out / solutions}."
    yield f"Keep {out / 'private'} to yourself, and back it up: grading needs it."
    for question, drawn in zip(paper.questions, zip(*record.versions, strict=True), strict=True):
        if (kinds := len(set(drawn))) < count:
            how = "is the same in every version" if kinds == 1 else f"has only {kinds} sets of numbers"
            yield f"Question {question.number} {how}."
    for slot in paper.slots:
        if any(points % 0.5 for points in (slot.points, *(line.points for line in slot.rubric))):
            yield f"Part {slot.title} or its rubric is not in half marks. To mend that, give it other points."
    if changed := [key for key, was in earlier.editions.items() if record.editions.get(key) != was]:
        yield f"Version(s) {', '.join(changed)} are gone, or ask other things now. Discard any copies."
