"""What goes back to the platform: handouts, the instructor's own sheet filled in, and feedback."""

import csv
import html
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from learnable.language import tr, tr_later
from learnable_course.errors import CourseError
from learnable_course.output.publishing import Draft
from learnable_course.teaching.collecting.crediting import Register
from learnable_course.teaching.grading.returns import Returns
from learnable_course.teaching.grading.scripts import Line, Script
from learnable_course.teaching.papers.handout import markdown_notebook
from learnable_course.teaching.papers.paper import Paper
from learnable_course.teaching.papers.record import Record
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.papers.wording import in_any_language
from learnable_course.teaching.platforms.gradebook import Entry, Gradebook
from learnable_course.teaching.platforms.roster import fold, some
from learnable_course.teaching.platforms.senders import Sender
from learnable_course.teaching.platforms.tables import number_text, plain, read_number

HANDOUTS, SHEET, FEEDBACK = "upload/handouts.zip", "upload/gradebook.csv", "upload/feedback.zip"
MARKS_ALONE = "upload/gradebook-without-comments.csv"
FOREIGN = "No mark or feedback, since the mark there is not from here; empty that cell to replace it"
UNMARKED = ("", "needsgrading", "inprogress")  # as `fold` leaves them
# Our comment is found again by these, in any language, so a released translation must not change.
BY_PART, LATE = tr_later("Marks by part:"), tr_later("Less {points} for {days} day(s) late.")
TOTAL, GRADE = tr_later("Total: {earned} of {points}."), tr_later("Grade: {earned} of {points}.")
BLACKBOARD_COMMENT = re.compile(f"{in_any_language(BY_PART)} .*?{in_any_language(TOTAL)}", re.DOTALL)
MOODLE_SENTENCE = re.compile(rf"\d+\(\w+\) [\d.]+/[\d.]+\.|{in_any_language(BY_PART, LATE, TOTAL, GRADE)}")


def _moodle_name(number: str, file: str) -> str:
    """Moodle reads only the number. Every release takes this form, and only recent ones take folders."""
    return f"Participant_{number}_assignsubmission_file_{file}"


def write_zip(path: Path, files: dict[str, Path]) -> None:
    """With no dates, so that the same files give the same zip."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in files.items():
            archive.writestr(zipfile.ZipInfo(name), source.read_bytes(), zipfile.ZIP_DEFLATED)


def pack_handouts(gradebook: Gradebook, record: Record, draft: Draft, out: Path) -> Iterator[str]:
    """Write the zip that gives each student their own notebook, and say what became of it."""
    if gradebook.platform != "Moodle":
        yield f"{gradebook.platform} has no upload of a file for each student; send them {out / 'students'}."
        return
    if gradebook.by_group:
        yield (
            "Moodle takes a group's files by a number that its worksheet lacks, so there is no zip. "
            "Give out the handouts through a second assignment without groups, with that one's worksheet."
        )
        return
    entries = gradebook.match(record.students)
    name = f"{record.name}.ipynb"
    files = {_moodle_name(entries[each].account, name): draft.path(record.handout(each)) for each in entries}
    if files:
        write_zip(draft.path(HANDOUTS), files)
        yield f"Upload {out / HANDOUTS} to Moodle as feedback files. It holds {len(files)} handout(s)."
    if absent := [student for student in record.students if student not in entries]:
        yield f"No handout to upload, since no row of {gradebook.path.name} is clearly theirs: {some(absent)}"
    yield from _strangers(gradebook, list(entries.values()))


def _strangers(gradebook: Gradebook, placed: list[Entry]) -> Iterator[str]:
    accounts = {entry.account for entry in placed}
    if rest := [entry.student for entry in gradebook.entries if entry.account not in accounts]:
        yield f"{len(rest)} row(s) of {gradebook.path.name} match nobody on the roster: {some(rest)}"


class Upload:
    """Sends back only this assignment's columns, in the rows that change, and never over someone's entry."""

    def __init__(self, run: Run, gradebook: Gradebook, register: Register, returns: Returns) -> None:
        self._run, self._paper, self._draft = run, run.paper, run.draft
        self._gradebook, self._rows, self._returns = gradebook, register.rows, returns
        self._target = gradebook.target(run.paper.assignment.title, *run.paper.assignment.titles.values())
        self._out_of = _maximum(gradebook, plain(self._target.out_of)) or run.paper.points
        self._files: dict[str, Path] = {}
        self._notes: dict[str, list[object]] = defaultdict(list)
        self._changed: dict[str, list[list[str]]] = defaultdict(list, {SHEET: []})

    def add(self, script: Script) -> None:
        entries = self._rows[script.student]
        page = self._draft.path(f"feedback/{self._run.record.stem(script.student)}.html")
        if not script.goes_back:
            self._notes[f"No mark written, {script.status}"].append(script.student)
            return
        if not entries:
            self._notes["Enter by hand, since no row is clearly theirs"].append(script.student)
        reasons = [self._why_left(entry, script) for entry in entries]
        for entry, reason in zip(entries, reasons, strict=True):
            if reason:
                self._notes[reason].append(script.student)
            else:
                self._fill(entry, script)
        if self._gradebook.platform == "Blackboard" or FOREIGN in reasons:
            return
        if self._gradebook.platform == "Moodle":
            names = [_moodle_name(number, "feedback.html") for number in self._numbers(script, entries)]
        else:
            names, page = self._canvas_feedback(script)
        for name in names:
            self._files.setdefault(name, page)  # a group gets the page of its first member
        if not names:
            self._notes["Send by hand, since their feedback cannot be uploaded"].append(script.student)

    def _fill(self, entry: Entry, script: Script) -> None:
        cells, sheet, platform = [*entry.cells], SHEET, self._gradebook.platform
        mark = number_text(script.total * self._out_of / self._paper.points if script.total else 0)
        if read_number(plain(cells[self._target.mark])) != float(mark):
            cells[self._target.mark] = mark.replace(".", ",") if "," in self._target.out_of else mark
            if platform == "Canvas" and script.penalty:
                self._notes["Late penalty taken, so let Canvas deduct none"].append(script.student)
        if (column := self._target.comment) is not None and platform == "Blackboard":
            ours = html.escape(" ".join(_account(self._paper, script)))
            typed, replaced = BLACKBOARD_COMMENT.subn(lambda _: ours, cells[column], count=1)
            cells[column : column + 2] = typed if replaced else f"{typed} {ours}".strip(), "HTML"
        elif column is not None and MOODLE_SENTENCE.sub("", cells[column]).strip():
            sheet = MARKS_ALONE  # the worksheet's plain text would replace a typed comment's links and layout
            if cells != entry.cells and MOODLE_SENTENCE.search(cells[column]):
                self._notes["Correct by hand the total in the comment that you edited"].append(script.student)
        elif column is not None:
            # Moodle shows only the start of a comment until it is expanded.
            *parts, total = _account(self._paper, script, detailed=False)
            late = [parts.pop()] if script.penalty else []
            if self._out_of != self._paper.points:
                total = f"{tr(GRADE, earned=mark, points=number_text(self._out_of))} {total}"
            cells[column] = " ".join([total, *late, *parts])
        if list(map(str.split, cells)) != list(map(str.split, entry.cells)):
            self._changed[sheet].append(cells)

    def _why_left(self, entry: Entry, script: Script) -> str:
        number = read_number(before := plain(entry.cells[self._target.mark]))
        if entry.locked or (number is None and fold(before) not in UNMARKED):
            return "Left as it is, locked or with a word such as EX or N/A"
        ours = [share * self._out_of for share in self._returns.of(script).shares]
        return FOREIGN if number is not None and all(abs(number - mark) > 0.0051 for mark in ours) else ""

    def _numbers(self, script: Script, entries: list[Entry]) -> list[str]:
        """For a group, Moodle wants back the numbers of its download: the group's, or each member's."""
        if not self._gradebook.by_group:
            return [entry.account for entry in entries]
        senders = [file.sender for file in script.pile.files if file.sender] if entries else []
        return sorted({sender.number for sender in senders if sender.platform == "Moodle" and sender.number})

    def _canvas_feedback(self, script: Script) -> tuple[list[str], Path]:
        """Canvas shows the file under the name of the student's own upload, so it must be a notebook too."""
        sender = (script.pile.counted and script.pile.counted.sender) or Sender("")
        page = self._run.spool(f"feedback-{len(self._files)}")
        if sender.platform != "Canvas" or sender.anonymous or not sender.label.endswith(".ipynb"):
            return [], page
        worked = [
            "## " + tr("Solution {number}", number=n) + f"\n\n{each.worked}"
            for n, each in enumerate(script.versions, 1)
            if each.worked
        ]
        title = "# " + tr("Feedback on {title}", title=self._paper.assignment.title)
        marks = [html.escape(text, quote=False) for text in _account(self._paper, script)]
        page.write_text(json.dumps(markdown_notebook(title, *marks, *worked)), encoding="utf-8")
        return [sender.label], page

    def _write(self, name: str, rows: list[list[str]]) -> None:
        book = self._gradebook
        columns = [at for at in book.own_columns(self._target) if name == SHEET or at != self._target.comment]
        above = book.rows[: book.rows.index(book.entries[0].cells)]  # the headings, and Canvas's points
        encoding = "utf-8-sig" if book.marked_utf8 else "utf-8"
        with self._draft.path(name).open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows([row[at] for at in columns] for row in above + rows)

    def finish(self) -> list[str]:
        """Write the sheet and the zip, and return what to tell the instructor."""
        book, out = self._gradebook, self._run.out
        said, column = [], book.headings[self._target.mark]
        for name, rows in self._changed.items():
            self._write(name, rows)
            said.append(
                f"For {book.platform}: upload {out / name}, with {len(rows)} changed row(s) of '{column}'."
            )
        if self._out_of != self._paper.points:
            scale = f"from {number_text(self._paper.points)} points to {number_text(self._out_of)}"
            said.append(f"They are scaled {scale}, the maximum in {book.platform}.")
        if book.platform != "Canvas" and self._target.comment is None:
            said.append(f"{book.path.name} has no column for comments, so none is written.")
        if self._files:
            write_zip(self._draft.path(FEEDBACK), self._files)
            said.append(f"Then upload {out / FEEDBACK} with {len(self._files)} file(s).")
        said += [f"{note} ({len(students)}): {some(students)}" for note, students in self._notes.items()]
        return [*said, *_strangers(book, [entry for rows in self._rows.values() for entry in rows])]


def _maximum(book: Gradebook, written: str) -> float | None:
    if written and (read_number(written) is None or re.fullmatch(r"\d{1,3}[.,]\d{3}", written)):
        raise CourseError(f"{book.path} gives the maximum as '{written}'; write it there without separators")
    return read_number(written)


def _account(paper: Paper, script: Script, detailed: bool = True) -> Iterator[str]:
    """The marks in sentences, between the two phrases by which they are found again."""
    yield tr(BY_PART)
    for line in script.lines:
        marks = f"{line.slot.title} {number_text(line.points or 0)}/{number_text(line.slot.points)}."
        yield " ".join([marks, *filter(None, _reasons(paper, script, line) if detailed else ())])
    if script.penalty:
        yield tr(LATE, points=number_text(script.penalty), days=number_text(script.days_late))
    yield tr(TOTAL, earned=number_text(script.total), points=number_text(paper.points))


def _reasons(paper: Paper, script: Script, line: Line) -> Iterator[str]:
    shows_keys = paper.assignment.feedback != "marks"
    if line.result == "wrong" and shows_keys:
        yield line.verdict.message
    keys = script.versions[line.slot.number - 1].shown  # none for a proof, or for an exam with no version
    if shows_keys and line.slot.part.name in keys and line.points != line.slot.points:
        yield tr("A right answer is {key}.", key=f"`{keys[line.slot.part.name]}`")
    if line.mark:
        yield line.mark.comment
