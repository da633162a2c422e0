"""Sort the submitted files by student, and choose the attempt that counts."""

import pickle
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from learnable.language import tr_later
from learnable_course.output.progress import counted
from learnable_course.teaching.collecting import archives
from learnable_course.teaching.collecting.archives import Entry, Refused
from learnable_course.teaching.collecting.crediting import Attempt, Calendar, File, Pile, Register
from learnable_course.teaching.collecting.submissions import (
    MAX_ANSWER,
    Cell,
    Notebook,
    picture_digest,
    read_notebook,
)
from learnable_course.teaching.papers.format import Stamp
from learnable_course.teaching.papers.handout import handout
from learnable_course.teaching.papers.paper import Paper, Slot, Version
from learnable_course.teaching.papers.record import EARLIER
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.papers.wording import Note
from learnable_course.teaching.platforms.gradebook import Gradebook
from learnable_course.teaching.platforms.roster import Roster, Student
from learnable_course.teaching.platforms.senders import copy_number, senders_of

ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
TIME_OR_LATE = re.compile(r"(?<![A-Za-z])LATE_|\d{4}(?:\D\d\d){4}")
# Blackboard adds a receipt to each attempt, with whatever was typed into its own two boxes.
EMPTY_RECEIPT = (b"There is no student submission text data", b"There are no student comments")
DAMAGED = tr_later("The file is damaged; the answers that were still whole are marked.")
SEVERAL = tr_later("{part} has {n} different answers.")
CUT = tr_later("{part} is cut at {limit} characters; the marker is shown the rest.")
NOT_NOTEBOOKS = {
    ".pdf": tr_later("a PDF, not a notebook"),
    ".html": tr_later("a web page, not a notebook"),
    ".py": tr_later("a script, not a notebook"),
    **dict.fromkeys((".doc", ".docx", ".odt"), tr_later("a document, not a notebook")),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".heic"), tr_later("an image, not a notebook")),
    **dict.fromkeys(ARCHIVES, tr_later("an archive other than zip; unpack it first")),
}


class Litter(Refused):
    """A file that no student meant to send."""


@dataclass
class Work:
    """What is read from an attempt. It waits on disk, so that memory does not grow with the class.

    `given` has, by part, every different answer; the last counts. `cells` has each with what remains of it.
    """

    given: dict[str, list[str]]
    cells: list[tuple[Cell, list[str]]]
    notes: list[Note]
    stamp: Stamp | None
    signed: str
    damaged: bool

    def unread(self, printed: set[str]) -> Iterator[str]:
        """As Markdown, whatever is neither an answer nor among the lines that the handout `printed`."""
        for cell, remains in self.cells:
            if new := [at for at, line in enumerate(remains) if line and line not in printed]:
                text = "\n".join(cell.source.split("\n")[new[0] : new[-1] + 1])
                yield text if cell.kind == "markdown" else f"````\n{text}\n````"


class Collection:
    def __init__(self, run: Run, roster: Roster | None, gradebook: Gradebook | None) -> None:
        self._run, self._paper, self._record = run, run.paper, run.record
        self.register = Register(run.record, roster.students if roster else run.record.students, gradebook)
        self.files: list[File] = []
        self.remarks: list[str] = []
        self.piles = self.register.piles

    def read(self, sources: list[Path]) -> "Collection":
        for order, source in enumerate(sources):
            prefix = f"{source.name}/" if len(sources) > 1 else ""
            entries = counted(archives.walk(source, [self._run.out, self._run.assigned]), "Reading", "files")
            files = [self._take(entry, prefix, order) for entry in entries]
            self._credit([file for file in files if not file.litter])
        self.register.link_rows()
        calendar = Calendar(self._paper.assignment, self.register)
        for file in self.files:
            if file.student:
                calendar.date(file, file.student)
                file.rank = self._rank(file, file.attempt) if file.attempt else ()
        accounts = {student: self.register.accounts(pile) for student, pile in self.piles.items()}
        for student, pile in self.piles.items():
            _choose(pile, accounts[student])
        self.remarks = calendar.remarks
        counting = (pile.counted for pile in self.piles.values())
        untimed = sum(not (file.timed or file.doubts) for file in counting if file)
        if untimed and self._paper.assignment.percent_per_day:
            self.remarks.append(
                f"No time is known for {untimed} student(s), so they count as on time. "
                "Moodle's times come from a fresh worksheet, given with --gradebook."
            )
        return self

    def work(self, file: File) -> Work:
        return pickle.loads(self._run.spool(str(file.spool)).read_bytes())

    def printed(self, student: Student, versions: list[Version], stamp: Stamp) -> set[str]:
        """The lines of each handout that the student was issued, or of one made afresh if those are gone."""
        path = self._run.assigned / self._record.handout(student)
        handouts = [each.read_bytes() for each in (self._run.assigned / EARLIER / stamp.code).glob("*.ipynb")]
        afresh = partial(handout, self._paper, versions, student, stamp)
        printed: set[str] = set()
        for issued in (*handouts, path.read_bytes() if path.is_file() else afresh().encode()):
            with suppress(Refused):
                for _, lines in _work(self._paper, read_notebook(issued)).cells:
                    printed.update(lines)
        return printed

    def _take(self, entry: Entry, prefix: str, source: int) -> File:
        path = PurePosixPath(_writable(str(entry.path)))
        file = File(f"{_writable(prefix)}{path}", path, source=source, spool=len(self.files))
        self.files.append(file)
        try:
            notebook = read_notebook(self._contents(file, entry))
            self._check_belongs(notebook)
        except Refused as refusal:
            file.reason, file.litter = refusal.reason, isinstance(refusal, Litter)
            return file
        work = _work(self._paper, notebook)
        self._run.spool(str(file.spool)).write_bytes(pickle.dumps(work))
        typed = [" ".join(notebook.last(name).split())[:100] for name in ("student_id", "student_name")]
        code = notebook.stamp.code if notebook.stamp else ""
        file.attempt = Attempt(code, typed[0], typed[1], len(work.given), not notebook.damaged, entry.saved)
        return file

    def _contents(self, file: File, entry: Entry) -> bytes:
        """Whatever its kind, the file is kept for the marker."""
        if litter := archives.litter(entry.path):
            raise Litter(litter)
        suffix = entry.path.suffix.lower()
        file.may_hide_attempt = suffix in (".ipynb", ".zip", *ARCHIVES)
        data = entry.read()
        if suffix == ".txt" and all(sentence in data for sentence in EMPTY_RECEIPT):
            raise Litter("Blackboard's receipt")
        file.kept, file.digest = self._run.spool(f"{file.spool}.sent"), picture_digest(data)
        file.kept.write_bytes(data)
        if suffix in NOT_NOTEBOOKS:
            raise Refused(NOT_NOTEBOOKS[suffix])
        return data

    def _credit(self, download: list[File]) -> None:
        senders = senders_of([file.path for file in download])
        from_a_platform = 2 * sum(map(bool, senders)) >= len(senders)
        for file, sender in zip(download, senders, strict=True):
            file.sender = sender
        self.register.credit_download(download)
        for file in download:
            is_odd = not file.sender and (from_a_platform or TIME_OR_LATE.search(str(file.path)))
            if is_odd and file.attempt and file.student:
                doubt = f"The name {file.name} is not understood, so its sender and its time are unknown."
                self.piles[file.student].flags.append(doubt)
                if self._paper.assignment.percent_per_day:
                    file.doubts.append("The file's name is not understood, so its time is unknown.")

    def _rank(self, file: File, attempt: Attempt) -> tuple[object, ...]:
        worthless = self._paper.assignment.penalty(1, file.days_late) == 1
        soundness = (bool(attempt.answers), file.its_own, file.source, attempt.intact, not worthless)
        time, upload = (file.sender.time, file.sender.upload) if file.sender else (None, 0)
        recency = (time or datetime.min, upload, attempt.saved, copy_number(file.path))
        return (*soundness, *recency, attempt.answers, file.name)

    def _check_belongs(self, notebook: Notebook) -> None:
        if notebook.stamp and not notebook.stamp.code.startswith(self._record.assignment_code):
            raise Refused(
                tr_later("the handout of another assignment, or of another folder's run of `assign`")
            )
        has_answer_cells = any(_candidates(self._paper, notebook, slot) for slot in self._paper.slots)
        if not notebook.stamp and not has_answer_cells:
            raise Refused(tr_later("a notebook with none of this assignment's answer cells"))


def _writable(name: str) -> str:
    """A name on disk need not be in Unicode, and the reports must be."""
    return name.encode(errors="replace").decode()


def _choose(pile: Pile, accounts: list[str]) -> None:
    counted = pile.counted
    for file in pile.attempts:
        if counted and file is not counted:
            file.reason = f"another attempt counts: {counted.name}"
    if pile.disputed and not counted:
        pile.flags.append(f"A file that could not be placed may be theirs: {pile.disputed[0]}.")
    if len(accounts) > 1:
        pile.flags.append(f"Attempts came from several accounts: {', '.join(accounts)}.")


def _candidates(paper: Paper, notebook: Notebook, slot: Slot) -> list[str]:
    """Every answer that the notebook holds for the slot, blank where the handout was left as it was."""
    if slot.part.kind != "function":
        return notebook.texts.get(slot.variable, [])
    question = paper.questions[slot.number - 1]
    starters = [_bare(exercise.starter) for exercise in (question.exercise, question.original)]
    cells = notebook.functions.get(slot.part.function, [])
    return ["" if _bare(cell) in starters else cell for cell in cells]


def _bare(code: str) -> list[str]:
    return [line.strip() for line in code.splitlines() if line.strip()[:1] not in ("", "#")]


def _work(paper: Paper, notebook: Notebook) -> Work:
    notes = [Note(DAMAGED)] if notebook.damaged else []
    given, names = {}, {"student_name", "student_id"}
    for slot in paper.slots:
        names.add(slot.variable if slot.part.kind != "function" else "")
        latest_first = [*dict.fromkeys(filter(None, reversed(_candidates(paper, notebook, slot))))]
        if latest_first:
            given[slot.title] = latest_first[::-1]
            names.add(slot.part.function)
        if len(latest_first) > 1:
            notes.append(Note(SEVERAL, part=slot.title, n=len(latest_first)))
        if any(len(text) >= MAX_ANSWER - 1 for text in latest_first):
            notes.append(Note(CUT, part=slot.title, limit=MAX_ANSWER))
    signed = " ".join(filter(None, (notebook.last("student_name"), notebook.last("student_id"))))
    cells = [(cell, cell.remains(names)) for cell in notebook.cells]
    return Work(given, cells, notes, notebook.stamp, signed[:200], notebook.damaged)
