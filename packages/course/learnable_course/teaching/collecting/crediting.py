"""Credit each submitted file to a student or a group, and work out how late it is."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from learnable_course.errors import CourseError
from learnable_course.teaching.papers.assignment import Assignment
from learnable_course.teaching.papers.record import Record
from learnable_course.teaching.platforms.gradebook import Entry, Gradebook
from learnable_course.teaching.platforms.roster import Student, canonical_id
from learnable_course.teaching.platforms.senders import Directory, Sender


@dataclass(frozen=True, slots=True)
class Attempt:
    """What is kept in memory of a notebook, to credit and rank it. `code` is that of its handout."""

    code: str
    id: str
    name: str
    answers: int = 0
    intact: bool = True
    saved: tuple[int, ...] = ()


@dataclass(slots=True)
class File:
    """A submitted file. `reason` says why it does not count, and `source` which of the downloads held it."""

    name: str
    path: PurePosixPath
    sender: Sender | None = None
    attempt: Attempt | None = None
    source: int = 0
    student: Student | None = None
    reason: str = ""
    litter: bool = False
    rank: tuple[object, ...] = ()
    days_late: int = 0
    spool: int = 0
    holder: Student | None = None  # in a group, the member on whose numbers it is judged
    kept: Path | None = None  # its bytes, if they could be read
    digest: str = ""
    may_hide_attempt: bool = False
    doubts: list[str] = field(default_factory=list)  # about when it came, or from whom
    timed: bool = False
    its_own: bool = True  # false if the notebook itself names someone else

    @property
    def is_unread(self) -> bool:
        """Whether it may hold work that was not read."""
        is_empty = self.kept and not self.kept.stat().st_size
        return not (self.attempt or is_empty)


@dataclass
class Pile:
    """Everything that one student, or their `team`, sent. `disputed` names files that may be theirs too."""

    files: list[File] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    disputed: list[str] = field(default_factory=list)
    team: tuple[Student, ...] = ()

    @property
    def attempts(self) -> list[File]:
        return [file for file in self.files if file.attempt]

    @property
    def counted(self) -> File | None:
        return max(self.attempts, key=lambda file: file.rank, default=None)


def _either(students: set[Student]) -> str:
    return " or ".join(sorted(map(str, students)))


class Register:
    """The class, with each student's pile and their row in the gradebook."""

    def __init__(self, record: Record, students: list[Student], gradebook: Gradebook | None) -> None:
        entries = gradebook.match(students) if gradebook else {}
        if gradebook and not students:
            # The ids that they get without a gradebook too, so that marks given earlier stay theirs.
            entries = {replace(entry.student, id=entry.account): entry for entry in gradebook.entries}
            students = list(entries)
        self._directory, self.is_listed = Directory(students), bool(students)
        self._platform = gradebook.platform if gradebook else ""
        self.worksheet = gradebook if self._platform == "Moodle" else None
        self.rows: dict[Student, list[Entry]] = defaultdict(list)
        for student, entry in entries.items():
            self.rows[student].append(entry)
            self._directory.add_account(self._platform, entry.account, student, entry.called)
            self._directory.add_groups([entry.student.group], student)
        self._holders = {record.code(student): student for student in record.students}
        self._unlisted: dict[str, Student] = {}
        self.piles: dict[Student, Pile] = defaultdict(Pile, {student: Pile() for student in students})

    def credit_download(self, files: list[File]) -> None:
        """The notebooks come first, since they say whose the files are that came with them."""
        within: dict[object, set[Student]] = defaultdict(set)
        beside: dict[PurePosixPath, set[Student]] = defaultdict(set)
        for file in sorted(files, key=lambda file: not file.attempt):
            parcels = [str(file.sender)] if file.sender else file.path.parents[:-1]
            sole = (within[parcel] for parcel in parcels if len(within[parcel]) == 1 and not file.attempt)
            self.credit(file, next(sole, set()))
            if file.attempt and file.student:
                for parcel in parcels:
                    within[parcel].add(file.student)
                beside[file.path.parent].update([] if file.sender else [file.student])
            elif not (file.student or file.attempt):
                for student in beside[file.path.parent]:
                    self.piles[student].disputed.append(file.name)

    def credit(self, file: File, by_folder: set[Student]) -> None:
        """Put the file on its sender's pile, or give it the reason why it has none."""
        if not self.is_listed and (file.sender or file.attempt):
            file.student = self._unlisted_student(file, file.attempt or Attempt("", "", ""))
            self.piles[file.student].files.append(file)
            return
        holders = self._named_inside(file.attempt) if file.attempt else set()
        if file.sender and (team := self._directory.team(file.sender)):
            self._credit_team(file, file.sender, team, holders)
            return
        senders = self._senders(file.sender, file.path)
        similar = self._directory.resembling(file.sender) if file.sender else set()
        evidence = {  # the first that names anyone decides
            "platform and notebook": senders & holders,
            "platform": senders,
            "likeness and notebook": similar & holders,
            "notebook": holders,
            "folder": by_folder,
            "likeness": similar,
        }
        grounds, candidates = next((each for each in evidence.items() if each[1]), ("", set()))
        if len(candidates) != 1:
            doubt = f"could be from {_either(candidates)}" if candidates else "matches nobody on the roster"
            file.reason = "; ".join(filter(None, (file.reason, doubt)))
            for candidate in candidates:
                self.piles[candidate].disputed.append(file.name)
            return
        (file.student,) = candidates
        pile = self.piles[file.student]
        pile.files.append(file)
        if file.sender and not file.sender.anonymous and grounds in ("notebook", "likeness"):
            what = "Their handout" if holders else "A file taken for theirs"
            pile.flags.append(f"{what} came from {file.sender}, who matches nobody on the roster.")
            if not holders:
                file.doubts.append("Only a likeness of name or number says whose this file is.")
        if holders and file.student not in holders:
            self._flag_borrowing(file, (file.student,), str(file.student), holders)

    def _credit_team(
        self, file: File, sender: Sender, team: tuple[Student, ...], holders: set[Student]
    ) -> None:
        file.student = team[0]
        file.holder = next((member for member in team if member in holders), team[0])
        for member in team:
            self.piles[member].files.append(file)
            self.piles[member].team = team
            if not sender.number:
                self.piles[member].flags.append("Is in no group, so shares the work of all who are in none.")
        if holders and holders.isdisjoint(team):
            self._flag_borrowing(file, team, sender.name, holders)

    def _flag_borrowing(
        self, file: File, team: tuple[Student, ...], name: str, holders: set[Student]
    ) -> None:
        file.its_own = False
        for member in team:
            self.piles[member].flags.append(f"Handed in the handout of {_either(holders)}.")
        for holder in holders:
            self.piles[holder].flags.append(f"Their handout was handed in by {name}.")

    def _senders(self, sender: Sender | None, path: PurePosixPath) -> set[Student]:
        if not sender:
            return next(filter(None, map(self._directory.mentioned, [*path.parts[:-1], path.stem])), set())
        senders = self._directory.sending(sender)
        if len(senders) == 1:
            return senders
        folders = path.parts[: path.parts.index(sender.label)]  # the instructor's, around the platform's
        return next(filter(None, map(self._directory.with_id, folders)), senders)

    def _named_inside(self, attempt: Attempt) -> set[Student]:
        if attempt.code in self._holders:
            return {self._holders[attempt.code]}
        numbered, named = self._directory.with_id(attempt.id), self._directory.with_name(attempt.name)
        return numbered & named or numbered | named

    def _unlisted_student(self, file: File, attempt: Attempt) -> Student:
        """With no roster, the platform says who is who; failing that the notebook, and then the path."""
        if sender := file.sender:
            student = Student(sender.id or sender.number or sender.name, sender.name or attempt.name)
        else:
            student = Student(attempt.id or str(file.path).removesuffix(".ipynb"), attempt.name)
        return self._unlisted.setdefault(canonical_id(student.id), student)

    def link_rows(self) -> None:
        """Under blind marking, and between namesakes, only a student's file leads to their row."""
        if not self.worksheet:
            return
        sent = {student: self._moodle_senders(pile) for student, pile in self.piles.items()}
        rows = {sender: self.worksheet.rows_of(sender) for senders in sent.values() for sender in senders}
        if rows and not any(rows.values()):
            raise CourseError(
                f"{self.worksheet.path} has no row for any of the submissions, such as {next(iter(rows))}. "
                "Give the worksheet of the assignment that they were downloaded from."
            )
        taken = {entry.account for entries in self.rows.values() for entry in entries}
        teams = {self.piles[student].team or (student,): senders for student, senders in sent.items()}
        claims = Counter(sender for senders in teams.values() for sender in senders)
        for team, senders in teams.items():
            if all(claims[sender] == 1 for sender in senders) and len(self.accounts(self.piles[team[0]])) < 2:
                free = [entry for sender in senders for entry in rows[sender] if entry.account not in taken]
                self.rows |= {member: free for member in team if not self.rows.get(member)}

    def _moodle_senders(self, pile: Pile) -> set[Sender]:
        senders = (file.sender for file in pile.files if file.sender and file.sender.platform == "Moodle")
        return {replace(sender, label="") for sender in senders}

    def accounts(self, pile: Pile) -> list[str]:
        """Where the attempts came from. A group is one account, even where each member has a folder."""
        senders = [file.sender for file in pile.files if file.sender and not file.reason]
        if pile.team:
            senders = [sender for sender in senders if self._directory.is_group(sender.name)]
        return sorted(set(map(str, senders)))


class Calendar:
    """Each student's deadline, and what the platform says of when they handed in."""

    def __init__(self, assignment: Assignment, register: Register) -> None:
        self._assignment, self._register = assignment, register
        self.remarks: list[str] = []
        self._extensions: dict[Student, datetime] = {}
        directory = Directory(register.piles)
        for who, time in assignment.extensions.items():
            found = directory.with_id(who) or directory.with_name(who)
            if not found and not register.is_listed:
                self.remarks.append(f"The extension of '{who}' matches none of those who have submitted.")
                continue
            if len(found) != 1:
                problem = f"could be {_either(found)}; give an id" if found else "is nobody in the class"
                raise CourseError(f"the assignment gives an extension to '{who}', who {problem}")
            self._extensions[found.pop()] = time
        entries = register.worksheet.entries if register.worksheet else []
        self._has_other_due_date = any(
            entry.time and assignment.days_late(entry.time, entry.extension) and not entry.is_called_late
            for entry in entries
        )

    def date(self, file: File, student: Student) -> None:
        """Set the file's days late, and say what is in doubt about them."""
        sender = file.sender or Sender("")
        team = self._register.piles[student].team or (student,)
        entries = [entry for member in team for entry in self._register.rows.get(member, [])]
        granted = [*map(self._extensions.get, team), *(entry.extension for entry in entries)]
        extension = max(filter(None, granted), default=None)
        time = sender.time or (entries[0].time if entries else None)
        file.timed = bool(time) or sender.platform == "Canvas"
        file.days_late = (
            self._assignment.days_late(time, extension) if time else int(sender.late and not extension)
        )
        if self._register.worksheet and entries and not entries[0].is_submitted:
            file.doubts.append(f"Moodle's status is '{entries[0].status}', so this may be a draft.")
        if self._assignment.percent_per_day and (doubt := self._doubt(file, sender, entries)):
            file.doubts.append(doubt)

    def _doubt(self, file: File, sender: Sender, entries: list[Entry]) -> str:
        if sender.late:
            return "Canvas says late, but not how late. If its own late policy will deduct, give 0 days."
        if sender.platform == "Blackboard" and not file.timed:
            return "The time in the file's name cannot be read."
        if self._register.worksheet and not file.timed:
            if entries and entries[0].submitted:
                return f"Moodle's time '{entries[0].submitted}' cannot be read without doubt."
            return "The worksheet has no time for this file, and may be older than it."
        if file.days_late and (dates := [date for entry in entries for date in entry.unread_dates]):
            return f"The worksheet has '{dates[0]}', which may be this student's own due date."
        if file.days_late and self._has_other_due_date:
            return "Moodle counts as on time some work that is late by the assignment file's due date."
        return ""
