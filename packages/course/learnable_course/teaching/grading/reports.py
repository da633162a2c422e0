"""What `grade` writes. Each script goes to disk as it is marked, and only the counts are kept."""

import shutil
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from learnable_course.teaching.collecting.collecting import File
from learnable_course.teaching.grading import returns as returned
from learnable_course.teaching.grading.judging import TO_MARK
from learnable_course.teaching.grading.marking import MarkingPages
from learnable_course.teaching.grading.returns import GRADES, Returns
from learnable_course.teaching.grading.scripts import MARKED, Line, Script
from learnable_course.teaching.marks import history as histories
from learnable_course.teaching.marks import marks
from learnable_course.teaching.marks.history import History
from learnable_course.teaching.marks.marks import row_key
from learnable_course.teaching.papers.pages import write_page
from learnable_course.teaching.papers.paper import Slot, Version
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.platforms.tables import Value, Writer, csv_writer, number_text, workbook_writer

ANSWER_SHOWN = 2000
RESULTS = ("right", "wrong", "missing", MARKED, TO_MARK)
LISTED_RESULTS = ("wrong", "unreadable", "missing", TO_MARK)


@dataclass
class Tally:
    """How the class did on one part."""

    slot: Slot
    results: Counter[str] = field(default_factory=Counter)
    diagnoses: Counter[str] = field(default_factory=Counter)
    points: float = 0

    def add(self, line: Line) -> None:
        self.results[line.result] += 1
        self.points += line.points or 0
        if line.result == "wrong" and line.verdict.message:
            self.diagnoses[line.verdict.message] += 1

    @property
    def mean(self) -> float | None:
        settled = self.results.total() - self.results[TO_MARK]
        return self.points / settled if settled else None


@dataclass(frozen=True)
class Standing:
    """A student's line in the summary."""

    student: str
    page: str
    status: str
    total: float
    assessed: bool
    flags: list[str]
    why_held: list[str]


class Reports(ExitStack):
    def __init__(self, run: Run, history: History, returns: Returns, model: Callable[[int], Version]) -> None:
        super().__init__()
        paper = run.paper
        self._run, self._paper, self._record, self._draft = run, paper, run.record, run.draft
        self._history, self._marking = history, MarkingPages(run, history, model)
        self._returns = returns
        self.unmatched = dict.fromkeys(history)  # the keys of the marks that no script has had yet
        self.shown: set[str] = set()  # the attached files that are on a marking page
        self.waiting = self._places = 0
        headings = ["id", "name", "email", "status", "total", "out of", *(slot.title for slot in paper.slots)]
        headings += ["days late", "late penalty", *LISTED_RESULTS, "flags", "notes", "signed as", "file"]
        headings.append("so far")
        self._grades = self._sheet(GRADES, headings)
        self._workbook = self.enter_context(workbook_writer(run.draft.path("grades.xlsx"), headings))
        self._by_hand = self._sheet(marks.BY_HAND, marks.HEADINGS)
        self._overrides = self._sheet(marks.OVERRIDES, marks.HEADINGS)
        versions = [marks.VERSION] if len(run.record.versions) > 1 else []
        titles = [f"{slot.title} / {number_text(slot.points)}" for slot in paper.slots]
        if run.record.versions:
            self._grid = self._sheet(marks.GRID, ["id", "name", *versions, *titles, "row"])
        self.tallies = [Tally(slot) for slot in paper.slots]
        self.standings: list[Standing] = []

    def _sheet(self, name: str, headings: list[str]) -> Writer:
        return self.enter_context(csv_writer(self._draft.path(name), self._run.decimal, headings))

    def add(self, script: Script) -> None:
        stem = self._record.stem(script.student)
        row = self._grades_row(script)
        self._grades(row)
        self._workbook(row)
        (self._add_to_grid if script.on_paper else self._add_to_sheets)(script)
        page = f"{'held' if script.is_held else 'feedback'}/{stem}.html"
        path, pictures = self._draft.path(page), self._draft.folder / "marking"
        write_page(path, "feedback.html", paper=self._paper, script=script, marking=pictures)
        if (counted := script.pile.counted) and counted.kept:
            shutil.copyfile(counted.kept, self._draft.path(f"notebooks/{stem}.ipynb"))
        for tally, line in zip(self.tallies, script.lines, strict=True):
            if script.assessed:
                tally.add(line)
        if script.speaks_for_team:
            if script.pile.files and self._marking.add(script, self._places, page):
                self.shown.update(file.name for file in script.files)
            self.waiting += len(script.having(TO_MARK)) + script.awaits_days
            self._places += 1
        self._returns.add(script)
        about = (script.status, script.total, script.assessed, script.flags, script.why_held)
        self.standings.append(Standing(str(script.student), page, *about))

    def _grades_row(self, script: Script) -> list[Value]:
        student, counted = script.student, script.pile.counted
        total = None if script.is_held else script.total  # one that is not final must not be uploaded
        return [
            *(student.id, student.name, student.email, script.status, total, self._paper.points),
            *(line.points for line in script.lines),
            *(script.days_late, script.penalty),
            *(" ".join(_listed(script, result)) for result in LISTED_RESULTS),
            *(" ".join(script.flags + script.why_held), " ".join(script.notes)),
            script.work.signed if script.work else "",
            counted.name if counted else "",
            script.total if script.is_held else None,
        ]

    def _add_to_sheets(self, script: Script) -> None:
        whose = (script.student.id, script.student.name)
        asking = self._by_hand if script.speaks_for_team else self._overrides
        for line in script.lines:
            sheet = asking if line.slot.by_hand or line.doubt else self._overrides
            result = TO_MARK if line.doubt and line.verdict.result == "missing" else line.verdict.result
            answer = line.answer if len(line.answer) <= ANSWER_SHOWN else line.answer[:ANSWER_SHOWN] + " …"
            about = (*whose, line.slot.title, answer, result)
            sheet(self._row(line.key, about, line.automatic, line.slot.points, line.seen))
        sheet, reason = (asking, script.doubt.reason) if script.doubt else (self._overrides, "")
        about = (*whose, marks.DAYS_LATE, reason, "")
        sheet(self._row(row_key(script.code, None), about, script.days_counted, None, script.days_seen))

    def _add_to_grid(self, script: Script) -> None:
        whose, rows = (script.student.id, script.student.name), {}
        columns = [(line.slot.title, line.key, line.slot.points, line.seen) for line in script.lines]
        if (count := len(self._record.versions)) > 1:
            columns.insert(0, (marks.VERSION, marks.version_key(script.code), count, ""))
        for title, key, points, seen in columns:
            self._by_hand(self._row(key, (*whose, title, "", ""), None, points, seen))
            rows[title] = marks.row_cell(key, self._history.version(key))
        values = [(self._history.mark(key) or histories.BLANK).value for _, key, *_ in columns]
        self._grid([*whose, *values, marks.grid_cell(script.student, rows)])

    def _row(
        self, key: str, about: tuple[str, ...], automatic: float | None, out_of: float | None, seen: str
    ) -> list[Value]:
        """A row of a marks sheet. `about` has the id, the name, the part, the answer and its result."""
        self.unmatched.pop(key, None)
        mark = self._history.mark(key) or histories.BLANK
        row = marks.row_cell(key, self._history.version(key), automatic)
        return [*about, automatic, out_of, mark.value, mark.comment, mark.place, seen, row]

    def _table(self, name: str, headings: list[str], rows: Iterable[list[Value]]) -> None:
        write = self._sheet(name, headings)
        for row in rows:
            write(row)

    def _finish_marks(self) -> int:
        """Returns how many marks match no student or part."""
        unmatched = {key: mark for key in self.unmatched if (mark := self._history.mark(key))}
        for key, mark in unmatched.items():
            self._overrides(self._row(key, (*mark.about, "", "matches nothing"), None, None, mark.seen))
        self._marking.finish()
        self._returns.write()
        self._history.write(self._draft.lasting(histories.NAME))
        self._table("changes.csv", returned.HEADINGS, self._returns.earlier + self._returns.changes)
        self._table("history.csv", histories.HEADINGS, self._history.rows())
        return len(unmatched)

    def finish(self, files: list[File]) -> list[str]:
        """Write what is about the whole class, and return what to tell the instructor."""
        unmatched = self._finish_marks()
        sheet = self._sheet("files.csv", ["file", "student", "outcome", "reason"])
        for file in files:
            outcome = "not counted" if file.reason else "graded"
            fate = ("shown to the marker", "") if file.name in self.shown else (outcome, file.reason)
            sheet([file.name, str(file.student or ""), *fate])
        totals = [standing.total for standing in self.standings if standing.assessed]
        write_page(
            self._draft.path("summary.html"),
            "summary.html",
            paper=self._paper,
            results=RESULTS,
            tallies=self.tallies,
            pages=self._marking.names,
            changes=self._returns.changes,
            standings=self.standings,
            strays=strays(files),
            spread=totals and (statistics.mean(totals), statistics.median(totals), min(totals), max(totals)),
        )
        return list(self._report(files, unmatched, self._run.out))

    def _report(self, files: list[File], unmatched: int, out: Path) -> Iterator[str]:
        statuses = Counter(standing.status for standing in self.standings)
        counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
        yield f"{len(self.standings)} student(s): {counts or 'no submission was found'}."
        yield f"Wrote the grades and the feedback to {out}. Start with {out / 'summary.html'}"
        if self._record.versions and (self.waiting or not statuses["graded"]):
            what = "each student's version and marks" if len(self._record.versions) > 1 else "the marks"
            yield f"Type {what} into {out / marks.GRID}, and grade again."
            if doubted := sum(len(standing.why_held) for standing in self.standings):
                yield f"{doubted} mark(s) were out of other points. Change each, or keep it with a !."
        elif self.waiting:
            yield (
                f"{self.waiting} answer(s) await your marks, and nothing goes back to their students. "
                f"Use the pages in {out / 'marking'}, or fill in {out / marks.BY_HAND}, and grade again."
            )
        if changes := [_change(*change[:-1]) for change in self._returns.changes]:
            yield histories.listing(f"mark(s) differ from those returned; see {out / 'changes.csv'}", changes)
        if flagged := sum(bool(standing.flags) for standing in self.standings):
            yield f"{flagged} student(s) are flagged; the summary says why."
        if ignored := sum(bool(file.reason) and file.name not in self.shown for file in files):
            yield (
                f"{ignored} of {len(files)} file(s) did not count, {len(strays(files))} of them from an "
                f"unknown sender; {out / 'files.csv'} gives each reason."
            )
        if unmatched:
            yield f"{unmatched} typed mark(s) match no student or part; they end {out / marks.OVERRIDES}"


def _listed(script: Script, result: str) -> list[str]:
    """An unreadable answer is also to be marked, until it has been."""
    if result != "unreadable":
        return script.having(result)
    return [line.slot.title for line in script.lines if line.is_held and line.verdict.result == result]


def _change(identifier: Value, name: Value, part: Value, was: Value, now: Value, reason: Value) -> str:
    said = [number_text(each) if isinstance(each, int | float) else "no mark" for each in (was, now)]
    return f"{identifier} {name} {part}: from {said[0]} to {said[1]}. {reason}"


def strays(files: list[File]) -> list[File]:
    """The files that someone meant to send, and that no student could be found for."""
    return [file for file in files if file.student is None and not file.litter]
