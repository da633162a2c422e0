"""`learnable assign`: handouts, printable sheets, and the private record with keys and worked answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from learnable import language
from learnable_course import extras
from learnable_course.course.course import Course
from learnable_course.errors import CourseError
from learnable_course.output import manifest
from learnable_course.output.progress import counted
from learnable_course.output.publishing import Draft, drafting
from learnable_course.teaching.grading.uploads import pack_handouts
from learnable_course.teaching.marks import otter
from learnable_course.teaching.papers import exam, handout, quiz, untranslated
from learnable_course.teaching.papers import record as records
from learnable_course.teaching.papers.assignment import Assignment, read_assignment
from learnable_course.teaching.papers.format import Stamp
from learnable_course.teaching.papers.pages import write_page
from learnable_course.teaching.papers.paper import Paper, Version
from learnable_course.teaching.papers.record import EVERYONE, Record
from learnable_course.teaching.papers.wording import english, points_text
from learnable_course.teaching.platforms.gradebook import Gradebook
from learnable_course.teaching.platforms.roster import Roster, Student, canonical_id, some
from learnable_course.teaching.platforms.tables import csv_writer, local_decimal

QUIZ = "private/quiz-for-moodle.xml"
QUIZ_VERSIONS = 20


@dataclass(frozen=True)
class Copy:
    student: Student
    stamp: Stamp
    versions: list[Version]


def assign(
    path: Path,
    out: Path,
    roster: Roster | None,
    course: Path | None,
    to_otter: bool,
    gradebook: Gradebook | None,
    on_paper: str,
    versions: int | None,
) -> list[str]:
    """Write everything into `out`, and return what to tell the instructor. `on_paper` is an exam's format."""
    found = Course.find(course, [path.parent, Path.cwd()])
    assignment = read_assignment(path, found.language)
    earlier = _earlier_record(out, assignment.name, bool(on_paper))
    # Marks may have been given out of the points as they were.
    assignment = replace(assignment, half_marks=earlier.half_marks)
    students = roster.students if roster else _class(earlier.students, gradebook)
    record = replace(earlier.with_class(students), source=assignment.source, places={}, editions={})
    record.remember("assignment", path, out)
    record.remember("course", found.root, out)
    with _drafting(assignment, found, out) as (paper, draft):
        if on_paper:
            formats = _formats(on_paper, out)
            exam.write(paper, record, versions or len(earlier.versions) or 1, formats, draft)
            report = list(exam.report(paper, record, earlier, formats, out))
        else:
            copies = _write_copies(paper, record, draft)
            write_page(draft.path("sheets.html"), "sheet.html", paper=paper, copies=copies, private=False)
            _keep_replaced(earlier, out, draft)
            if to_otter or (out / otter.NAME).exists():
                otter.export(paper, record, draft.path(otter.NAME))
            report = list(_report(paper, record, earlier, out))
            report += pack_handouts(gradebook, record, draft, out) if gradebook else []
        draft.write(records.NAME, record.to_json())
    return [*report, *draft.remarks]


@contextmanager
def _drafting(assignment: Assignment, course: Course, out: Path) -> Iterator[tuple[Paper, Draft]]:
    """The work is done in the assignment's language, and what still shows in English is named."""
    with language.using(assignment.language):
        paper = Paper(assignment, course)
        with drafting(out) as draft:
            yield paper, draft
            draft.write("private/.gitignore", "*\n")
            draft.remarks += untranslated.report(paper)


def assign_quiz(path: Path, out: Path, course: Path | None, versions: int | None) -> list[str]:
    """Moodle keeps the questions and marks them, so no record is kept, and each run draws new numbers."""
    found = Course.find(course, [path.parent, Path.cwd()])
    assignment = read_assignment(path, found.language)
    written = manifest.read(out)
    if (out / records.NAME).exists() or (written and QUIZ not in written):
        raise CourseError(f"{out} holds other output of Learnable; give the quiz a folder of its own")
    with _drafting(assignment, found, out) as (paper, draft):
        categories = list(quiz.categories(paper, Record(assignment.name), versions or QUIZ_VERSIONS))
        draft.write(QUIZ, quiz.to_xml(paper, categories))
        report = list(quiz.report(paper, categories))
    return [
        f"{assignment.title}: {len(paper.questions)} exercise(s), {english(points_text, paper.points)}.",
        f"Wrote {out / QUIZ}, which holds the keys. Import it into the question bank as Moodle XML.",
        *report,
        *draft.remarks,
    ]


def _formats(asked: str, out: Path) -> list[str]:
    """A format that the folder has already is written again, so that it is neither lost nor stale."""
    present = {name.partition("/")[0] for name in manifest.read(out)}
    formats = [name for name, (papers, _) in exam.FOLDERS.items() if name == asked or papers in present]
    if "pdf" in formats:
        extras.require("pdf", "playwright")
    return formats


def _class(earlier: list[Student], gradebook: Gradebook | None) -> list[Student]:
    """Those in the gradebook. Whoever has a handout already stays the same student."""
    if not gradebook:
        return earlier
    known = {entry.account: student for student, entry in gradebook.match(earlier).items()}
    students = [known.get(entry.account, entry.student) for entry in gradebook.entries]
    if (earlier and not known) or len({canonical_id(student.id) for student in students}) < len(students):
        raise CourseError(
            f"the students of {gradebook.path} cannot be matched with those who have handouts. "
            "Give --roster too, or choose another folder."
        )
    return students


def _earlier_record(out: Path, name: str, on_paper: bool) -> Record:
    if not (out / records.NAME).exists():
        if manifest.read(out):
            raise CourseError(
                f"{out} holds other output of Learnable, and no {records.NAME}. "
                "Restore the record to keep the same handouts, or choose another folder."
            )
        return Record(name)
    earlier = records.read_record(out)
    if earlier.name != name:
        raise CourseError(f"{out} holds the assignment '{earlier.name}'; give '{name}' a folder of its own")
    if earlier.versions and not on_paper:
        raise CourseError(
            f"{out} holds an exam on paper; add --pdf or --tex, or give the notebooks another folder"
        )
    if on_paper and not earlier.versions:
        raise CourseError(
            f"{out} holds notebooks, whose numbers are not an exam's; give the exam another folder"
        )
    return earlier


def _write_copies(paper: Paper, record: Record, draft: Draft) -> Iterator[Copy]:
    """Each student's files are written as their copy is drawn, so that no copy is kept."""
    with csv_writer(draft.path("private/keys.csv"), local_decimal(), ["id", "name", "part", "key"]) as write:
        for student in counted(record.students or [EVERYONE], "Writing", "handouts"):
            versions = [
                paper.version(question, record.seed(student, question.exercise.label), worked=True)
                for question in paper.questions
            ]
            code, stem = record.code(student), record.stem(student)
            record.editions[code] = record.edition(paper.essentials(versions))
            copy = Copy(student, Stamp(code, record.editions[code]), versions)
            draft.write(record.handout(student), handout.handout(paper, versions, student, copy.stamp))
            for folder, private in (("sheets", False), ("private/answers", True)):
                page = draft.path(f"{folder}/{stem}.html")
                write_page(page, "sheet.html", paper=paper, copies=[copy], private=private)
            for slot in paper.slots:
                if not slot.by_hand:
                    key = versions[slot.number - 1].keys[slot.part.name]
                    write([student.id, student.name, slot.title, key])
            yield copy


def _keep_replaced(earlier: Record, out: Path, draft: Draft) -> None:
    """A student may have any handout that was ever issued, and `grade` must tell its words from theirs."""
    for student in earlier.students or [EVERYONE]:
        old, new = out / earlier.handout(student), draft.folder / earlier.handout(student)
        if old.is_file() and not (new.is_file() and new.read_bytes() == old.read_bytes()):
            name = f"{records.EARLIER}/{earlier.code(student)}/{manifest.digest(old)[:12]}.ipynb"
            draft.lasting(name).write_bytes(old.read_bytes())


def _report(paper: Paper, record: Record, earlier: Record, out: Path) -> Iterator[str]:
    yield f"{paper.assignment.title}: {len(paper.questions)} exercise(s), {english(handout.terms, paper)}"
    yield f"Wrote {len(record.editions)} handout(s) to {out / 'students'}. To print: {out / 'sheets.html'}"
    yield f"Keep {out / 'private'} to yourself, and back it up: grading needs it."
    if record.students and not any(question.exercise.seeded for question in paper.questions):
        yield "None of these exercises draws numbers, so all the handouts ask the same."
    if not earlier.editions:
        return
    before, now = earlier.editions, record.editions
    changed = [code for code in now if before.get(code, now[code]) != now[code]]
    if changed:
        yield f"{len(changed)} handout(s) now ask other questions or numbers. If they are out, resend them."
    if new := [student for student in record.students if record.code(student) not in before]:
        yield f"New: {some(new)}"
    if gone := [student for student in earlier.students if earlier.code(student) not in now]:
        yield f"No longer on the roster: {some(gone)}"
