"""`learnable grade`: read the submissions, mark them, and write grades, feedback and the marks sheets."""

import re
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from learnable import language
from learnable.text import decode
from learnable_course.course.course import Course
from learnable_course.errors import CourseError
from learnable_course.output import manifest
from learnable_course.output.publishing import drafting
from learnable_course.teaching.collecting.collecting import Collection
from learnable_course.teaching.grading.judging import Judge
from learnable_course.teaching.grading.marker import Marker
from learnable_course.teaching.grading.reports import Reports
from learnable_course.teaching.grading.returns import GRADES
from learnable_course.teaching.grading.uploads import Upload
from learnable_course.teaching.marks.intake import take_marks
from learnable_course.teaching.papers.assignment import Assignment, parse_assignment, read_assignment
from learnable_course.teaching.papers.paper import Paper
from learnable_course.teaching.papers.record import Record, read_record
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.platforms.gradebook import Gradebook
from learnable_course.teaching.platforms.roster import Roster
from learnable_course.teaching.platforms.tables import local_decimal

ZONE = re.compile(
    r"(\d{4}[-/]\d\d?[-/]\d\d?(?:[ T][\d:.]+)?) ?(?:Z\b|[+-]\d\d(?::?\d\d)?)(?=[\"']?\s*(?:[#,}]|$))", re.M
)


@dataclass(frozen=True)
class Request:
    """What the instructor gave to the command."""

    assigned: Path
    submissions: list[Path]
    out: Path
    roster: Roster | None
    course: Path | None
    marks: list[Path]
    decimal: str | None
    gradebook: Gradebook | None
    encoding: str | None


def grade(request: Request) -> list[str]:
    """Write the results, and return what to tell the instructor."""
    record = _record(request)
    course = Course.find(request.course, [*record.recall("course", request.assigned), Path.cwd()])
    assignment, remarks = _assignment(record, request.assigned, course)
    with (
        language.using(assignment.language),
        closing(Judge(paper := Paper(assignment, course))) as judge,
        drafting(request.out) as draft,
    ):
        run = Run(paper, record, request.assigned, request.out, draft, request.decimal or local_decimal())
        collection = Collection(run, request.roster, request.gradebook).read(request.submissions)
        history, taken = take_marks(run, request.marks, request.encoding, list(collection.piles))
        report = _write(Marker(run, judge, history, collection), request.gradebook)
    return [*report, *dict.fromkeys([*remarks, *taken, *collection.remarks]), *draft.remarks]


def _write(marker: Marker, gradebook: Gradebook | None) -> list[str]:
    run, collection = marker.run, marker.collection
    upload = Upload(run, gradebook, collection.register, marker.returns) if gradebook else None
    reports = Reports(run, marker.history, marker.returns, marker.judge.model)
    with reports, closing(marker.scripts()) as scripts:
        for script in scripts:
            reports.add(script)
            if upload:
                upload.add(script)
        run.draft.write(".gitignore", "*\n")
        return [*reports.finish(collection.files), *(upload.finish() if upload else ())]


def _record(request: Request) -> Record:
    """That of the folder which `assign` wrote, if the rest of the request fits it."""
    assigned, out, record = request.assigned, request.out, read_record(request.assigned)
    if request.roster and record.students:
        raise CourseError(f"{assigned} has a roster already; to change it, run `assign` again with --roster")
    if bool(request.submissions) == bool(record.versions):
        wanted = "an exam on paper, so give no" if record.versions else "notebooks, so give their"
        raise CourseError(f"{assigned} holds {wanted} submissions")
    if record.versions and not (request.roster or request.gradebook or record.students):
        raise CourseError("an exam's marks need a list of the class; give --roster or --gradebook")
    if out.resolve() in (path.resolve() for path in request.submissions):
        raise CourseError(f"{out} holds the submissions; give --out a folder of its own")
    written = manifest.read(out)
    if out.resolve() == assigned.resolve() or (written and GRADES not in written):
        raise CourseError(f"{out} holds other output of Learnable; give --out a folder of its own")
    return record


def _assignment(record: Record, assigned: Path, course: Course) -> tuple[Assignment, list[str]]:
    """As it was set, but for what may change at any time: the extensions, the language and translations."""
    places = record.recall("assignment", assigned)
    old_root = record.recall("course", assigned)[-1]
    if places[-1].is_relative_to(old_root):
        places.insert(0, course.root / places[-1].relative_to(old_root))
    path = next((place for place in places if place.is_file()), places[0])
    # Earlier releases took a time with a zone, and dropped the zone.
    assignment = parse_assignment(ZONE.sub(r"\1", record.source), path, course.language)
    has_changed = path.is_file() and decode(path.read_bytes()).split() != record.source.split()
    current = read_assignment(path, course.language) if has_changed else assignment
    remark = f"{path} has changed since it was assigned. Run `assign` again for the change to count."
    assignment = replace(assignment, extensions=current.extensions, language=current.language)
    if {*assignment.titles.values()} <= {*current.titles.values()}:  # so it is not another assignment by now
        assignment = replace(assignment, titles=current.titles, preambles=current.preambles)
    return replace(assignment, half_marks=record.half_marks), [remark] if current != assignment else []
