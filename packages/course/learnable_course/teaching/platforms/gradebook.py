"""The sheet that an instructor downloads from a platform: who is in it, and where their marks go."""

import codecs
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from learnable_course.errors import CourseError
from learnable_course.teaching.platforms import roster
from learnable_course.teaching.platforms.roster import Student, canonical_id, fold
from learnable_course.teaching.platforms.senders import Directory, Sender
from learnable_course.teaching.platforms.tables import Row, encoding_note, plain, read_number, read_sheets
from learnable_course.teaching.platforms.times import read_time, tells_the_clock

MOODLE_IDENTIFIER = re.compile(r"[^\d@]+?(\d+)")
MOODLE_TIME = re.compile(r".+[(（]\D{2,}[)）]")  # "Last modified (submission)" and "Last modified (grade)"
# Moodle's words, as `fold` leaves them. What stands under other words is in doubt, and is never guessed.
STATUS_HEADINGS = "status statut estado stato 状态"
DUE_HEADINGS = """
    duedate falligkeitsdatum abgabetermin datederemise fechadeentrega termineconsegne uitersteinleverdatum
    datadeentrega 截止日期 截止时间
"""
SUBMITTED = re.compile(
    "submitted|zurbewertungabgegeben|remispourevaluation|consegnat.perlavalutazione|enviadopara"
    "|(opdracht)?ingestuurdomtebeoordelen|已提交"
)
COMMENTS = re.compile("[ck]omm?ent|feedback|评语")
DATE = re.compile(r"\d{4}.*\d:\d\d|\d/\d\d?/\d")
COLUMN_TITLES = {
    "Canvas": re.compile(r"(?P<title>.+) \(\d+\)"),
    "Blackboard": re.compile(r"(?P<title>.+?) *(?:\[[^\[\d]*(?P<points>\d[\d.,]*)?[^\[]*\])? *\| *\d+"),
}
TEXT_FORMATS = {"", "SMART_TEXT", "PLAIN_TEXT", "HTML"}
NO = ("no", "nein", "non", "nee", "nao", "否")


@dataclass
class Entry:
    """A student's row. `account` is how the platform's file names tell them apart."""

    cells: list[str]
    account: str
    student: Student
    submitted: str = ""  # as Moodle writes it
    time: datetime | None = None
    extension: datetime | None = None
    locked: bool = False
    status: str = ""  # Moodle's: submitted or not, how late, and any extension
    unread_dates: tuple[str, ...] = ()

    @property
    def is_submitted(self) -> bool:
        return bool(SUBMITTED.match(fold(self.status)))

    @property
    def is_called_late(self) -> bool:
        """In any language, the status then says by how much."""
        return any(map(str.isdigit, self.status))

    @property
    def called(self) -> str:
        """Moodle's identifier and full name, whatever their headings."""
        return " ".join(self.cells[:2])


@dataclass(frozen=True)
class Target:
    """The columns to fill in, and the platform's full marks as it writes them."""

    mark: int
    comment: int | None
    out_of: str


@dataclass
class Gradebook:
    """`rows` are as they were downloaded, and the `entries` share their cells."""

    path: Path
    platform: str
    rows: list[list[str]]
    marked_utf8: bool  # whether it began with a byte-order mark
    entries: list[Entry] = field(default_factory=list)
    column: str | None = None
    encoding: str | None = None

    @property
    def headings(self) -> list[str]:
        return list(map(plain, self.rows[0]))

    @cached_property
    def by_group(self) -> bool:
        """Moodle's worksheet has a column of groups only if they submit together."""
        return any(entry.student.group for entry in self.entries)

    @property
    def reading(self) -> str:
        source, first = f"{self.path.name}, for {self.platform}", self.entries[0].student
        guess = encoding_note(self.path, self.encoding, (entry.student.name for entry in self.entries))
        return f"Read {len(self.entries)} student(s) from {source}. The first is {first}.{guess}"

    def match(self, students: Iterable[Student]) -> dict[Student, Entry]:
        """Pairs of a student and a row that agree on more than either does with any other."""
        directory = Directory(students)
        claims: dict[Student, list[tuple[int, Entry]]] = defaultdict(list)
        for entry in self.entries:
            own, named = entry.student, directory.with_name(entry.student.name)
            keys = {own.id, *own.aliases} - {own.email}
            if self.platform != "Blackboard":
                keys.discard(entry.account)  # a platform's number may happen to be another student's id
            agreements = Counter({student for key in keys for student in directory.with_id(key)})
            agreements.update(
                [*directory.with_id(own.email), *named, *named & directory.with_id(entry.account)]
            )
            best = [student for student, count in agreements.items() if count == max(agreements.values())]
            if len(best) == 1:
                claims[best[0]].append((agreements[best[0]], entry))
        strongest = {
            student: [entry for count, entry in rivals if count == max(each for each, _ in rivals)]
            for student, rivals in claims.items()
        }
        return {student: entries[0] for student, entries in strongest.items() if len(entries) == 1}

    def rows_of(self, sender: Sender) -> list[Entry]:
        """A group's number is not a participant's, so its rows are found by its name."""
        numbered = [entry for entry in self._index.get(sender.number, []) if sender.may_be(entry.called)]
        return self._index.get(f"group {fold(sender.name)}") or numbered

    @cached_property
    def _index(self) -> dict[str, list[Entry]]:
        index = {entry.account: [entry] for entry in self.entries}
        for entry in self.entries:
            if entry.student.group:
                index.setdefault(f"group {fold(entry.student.group)}", []).append(entry)
        return index

    def target(self, *titles: str) -> Target:
        """The `titles` are the assignment's, in each of its languages."""
        if self.platform == "Moodle":
            if self.column:
                raise CourseError(f"{self.path} is Moodle's, with one column of grades; leave out --column")
            full, times = _moodle_columns(self.path, self.rows)
            has_comments = COMMENTS.search(fold("".join(self.headings[times[-1] + 1 : times[-1] + 2])))
            return Target(full - 1, times[-1] + 1 if has_comments else None, self.entries[0].cells[full])
        index, found = self._titled(titles)
        if self.platform == "Canvas":
            points = (row[index] for row in self.rows if fold(row[0]) == "pointspossible")
            return Target(index, None, next(points, ""))
        return Target(index, self._blackboard_feedback(index), found["points"] or "")

    def own_columns(self, target: Target) -> list[int]:
        """Those that say whose a row is, and those of this assignment, so that no other mark is uploaded."""
        if self.platform == "Moodle":
            return list(range(len(self.headings)))
        others = next(
            at for at, name in enumerate(self.headings) if COLUMN_TITLES[self.platform].fullmatch(name)
        )
        last = target.mark if target.comment is None else target.comment + 1
        usernames = [_usernames(self.headings)] if self.platform == "Blackboard" else []
        return sorted({*range(others), *usernames, *range(target.mark, last + 1)})

    def _blackboard_feedback(self, mark: int) -> int | None:
        """A mark can be followed by private notes, their format, the feedback and its format."""
        after = self.headings[mark + 1 : mark + 5]
        if roster.matching(after[:3], "feedbacktolearner"):
            return mark + 1 + roster.matching(after, "feedbacktolearner")[0]
        formats = {plain(cell) for entry in self.entries for cell in entry.cells[mark + 2 : mark + 5 : 2]}
        is_translation = len(after) == 4 and not any("|" in heading for heading in after)
        return mark + 3 if is_translation and formats <= TEXT_FORMATS else None

    def _titled(self, titles: tuple[str, ...]) -> tuple[int, re.Match[str]]:
        """No column is guessed, not even the only one, since another assignment's marks would be lost."""
        forms = map(COLUMN_TITLES[self.platform].fullmatch, self.headings)
        columns = [(index, found) for index, found in enumerate(forms) if found]
        wanted = (self.column,) if self.column else titles
        chosen = [
            each for each in columns if {*map(fold, wanted)} & {fold(each[1]["title"]), fold(each[1][0])}
        ]
        if not chosen and not self.column:
            stems = {fold(re.split("[:：]", title)[0]) for title in titles}
            chosen = [each for each in columns if fold(each[1]["title"]) in stems]
        if len(chosen) != 1:
            offered = ", ".join(repr(found[0]) for _, found in chosen or columns) or "there are none"
            raise CourseError(
                f"{self.path} has {'several columns' if chosen else 'no column'} for '{wanted[0]}'. "
                f"Name the assignment's column with --column: {offered}"
            )
        return chosen[0]


def read_gradebook(path: Path, column: str | None = None, encoding: str | None = None) -> Gradebook:
    for sheet in read_sheets(path, encoding, verbatim=True).values():
        rows = list(sheet)
        if len(rows) > roster.MAX_STUDENTS:
            raise CourseError(f"{path} has more than {roster.MAX_STUDENTS:,} rows")
        for start, (_, cells) in enumerate(rows[: roster.ROWS_SEARCHED_FOR_HEADINGS]):
            if platform := _platform(list(map(plain, cells))):
                with path.open("rb") as file:
                    marked = file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE))
                book = Gradebook(path, platform, _squared(path, rows[start:]), marked, [], column, encoding)
                book.entries = _entries(book)
                return book
    raise CourseError(
        f"{path} is not Moodle's grading worksheet, Canvas's gradebook export or Blackboard's Grade Center "
        "download. Give that file as it came; for any other class list, use --roster."
    )


def _platform(headings: list[str]) -> str:
    if any(map(COLUMN_TITLES["Blackboard"].fullmatch, headings)):
        return "Blackboard"
    if headings[:2] == ["Student", "ID"] or headings[:3] == ["LastName", "FirstName", "ID"]:
        return "Canvas"
    return "Moodle" if any(map(MOODLE_TIME.fullmatch, headings[4:])) else ""


def _squared(path: Path, rows: list[Row]) -> list[list[str]]:
    """The platforms want every row as long as the headings."""
    width = max(index for index, heading in enumerate(rows[0][1], start=1) if heading.strip())
    if long := [number for number, cells in rows if any(map(plain, cells[width:]))]:
        raise CourseError(f"{path}, row {long[0]} has more cells than there are headings; download it again")
    return [(cells + [""] * width)[:width] for _, cells in rows]


def _moodle_columns(path: Path, rows: list[list[str]]) -> tuple[int, list[int]]:
    """The maximum grade and the times, found by their form and place, since headings are translated."""
    times = [index for index, heading in enumerate(rows[0]) if MOODLE_TIME.fullmatch(plain(heading))][-2:]
    students = [cells for cells in rows[1:] if MOODLE_IDENTIFIER.fullmatch(plain(cells[0]))]
    problem = "has no column with one maximum grade for all its students" if students else "has no students"
    for index in reversed(range(3, times[0])):
        full = {read_number(plain(cells[index])) for cells in students}
        if len(full) == 1 and all(full):
            marks = ((cells[0], plain(cells[index - 1])) for cells in students)
            odd = [(who, mark) for who, mark in marks if mark.strip("-") and read_number(mark) is None]
            if not odd:
                return index, times
            problem = f"has '{odd[0][1]}' for the grade of {odd[0][0]}, which is no number"
            break
    raise CourseError(
        f"{path} {problem}. Give the assignment's grading worksheet as it came, and in Moodle set the type "
        "of grade to Point, not Scale."
    )


def _entries(book: Gradebook) -> list[Entry]:
    entries = _moodle_entries(book) if book.platform == "Moodle" else _listed_entries(book)
    if not entries:
        raise CourseError(f"{book.path} has headings but no students")
    accounts = Counter(entry.account for entry in entries)
    if twice := [account for account, count in accounts.items() if count > 1]:
        raise CourseError(f"{book.path} lists '{twice[0]}' twice; download it again")
    ids = Counter(canonical_id(entry.student.id) for entry in entries)
    for entry in entries:
        own = entry.student
        if not own.id or ids[canonical_id(own.id)] > 1 or roster.ROUNDED_BY_EXCEL.fullmatch(own.id):
            entry.student = replace(own, id=own.email or entry.account)
    return entries


def _listed_entries(book: Gradebook) -> list[Entry]:
    headings = book.headings
    columns = roster.find_columns(headings)
    # Blackboard's usernames follow the two names, in whatever language.
    account = headings.index("ID") if book.platform == "Canvas" else _usernames(headings)
    entries = []
    for row in book.rows[1:]:
        cells = list(map(plain, row))
        student = roster.student_in(cells, columns) if columns else Student("")
        if cells[account] and cells != headings and fold(student.name) not in roster.NOT_STUDENTS:
            aliases = tuple(dict.fromkeys((*student.aliases, cells[account])))
            entries.append(Entry(row, cells[account], replace(student, aliases=aliases, group="")))
    return entries


def _usernames(headings: list[str]) -> int:
    return next(iter(roster.matching(headings, roster.USERNAME_HEADINGS)), min(2, len(headings) - 1))


def _moodle_entries(book: Gradebook) -> list[Entry]:
    full, times = _moodle_columns(book.path, book.rows)
    about = ["", *book.headings[1 : full - 1]]  # the identifier changes with each assignment, so it is no id
    columns = roster.find_columns(about, rows=book.rows[1:])
    status = next(iter(roster.matching(about, STATUS_HEADINGS)), full - 2)
    due, groups = roster.matching(about, DUE_HEADINGS), roster.matching(about, roster.GROUP_HEADINGS)
    clock_is_clear = any(tells_the_clock(row[times[0]]) for row in book.rows)
    entries = []
    for row in book.rows[1:]:
        cells = list(map(plain, row))
        if not (identifier := MOODLE_IDENTIFIER.fullmatch(cells[0])):
            continue
        own = roster.student_in(cells, columns) if columns else Student("")
        group = cells[groups[0]] if groups else ""
        student = replace(own, name=own.name or cells[0], aliases=(*own.aliases, cells[0]), group=group)
        entry = Entry(row, identifier[1], student, locked=fold(cells[times[0] - 1]) in NO)
        entry.submitted = cells[times[0]].strip("-") if len(times) == 2 else ""
        entry.time = read_time(entry.submitted) if clock_is_clear else None
        deadlines = {at: time for at in (status, *due) if (time := read_time(cells[at]))}
        entry.status, entry.extension = cells[status], max(deadlines.values(), default=None)
        unread = [at for at in ((status, *due) if due else range(1, full - 1)) if at not in deadlines]
        entry.unread_dates = tuple(cells[at] for at in unread if DATE.search(cells[at]))
        entries.append(entry)
    return entries
