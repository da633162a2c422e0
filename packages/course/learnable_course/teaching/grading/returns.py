"""The marks that have gone back to students, and why any of them is now different.

A script counts as returned once a run has written it with nothing held, since nobody tells us of an upload.
"""

import json
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from learnable_course.teaching.grading.scripts import Line, Script
from learnable_course.teaching.marks.marks import DAYS_LATE, row_key
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.papers.stored import stored
from learnable_course.teaching.platforms.roster import Student
from learnable_course.teaching.platforms.tables import Value, read_number, read_sheets

NAME, GRADES = "history/returned.json", "grades.csv"
FORMAT_VERSION = 1
HEADINGS = ["id", "name", "part", "returned", "now", "reason", "since"]


class Part(NamedTuple):
    """`answer` and `key` are digests. A folder from before this record has only the points."""

    points: float
    out_of: float
    by_hand: bool = False
    answer: str = ""
    key: str = ""


class Return(NamedTuple):
    """`shares` has every total that went back, as a share of the points, to know it again in a gradebook."""

    shares: list[float]
    days_late: float
    parts: dict[str, Part]


def cause(line: Line, before: Part) -> str:
    """Why a part no longer earns what went back."""
    causes = {
        f"It was marked in {line.mark and line.mark.place}.": line.is_marked,
        "Its mark was withdrawn.": before.by_hand,
        "The part has other points.": before.out_of != line.slot.points,
        "The key or the judge has changed since an earlier release graded it.": not before.answer,
        "The submissions now hold another answer, or none.": before.answer != digest(line.answer),
        "The key has changed.": before.key != digest(line.right_answer),
    }
    return next((text for text in causes if causes[text]), "The judge or the partial credit has changed.")


class Returns:
    """`earlier` are the changes that past runs returned, and `changes` those that this one finds."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._returns: dict[str, Return] = {}
        self.earlier: list[list[Value]] = []
        self.changes: list[list[Value]] = []
        if (run.out / NAME).exists():
            self._read()
        elif (run.out / GRADES).exists():
            self._returns = dict(self._from_grades())

    def of(self, script: Script) -> Return:
        """One with no shares if nothing has gone back."""
        return self._returns.get(script.code, Return([], 0, {}))

    def part(self, script: Script, line: Line) -> Part | None:
        return self.of(script).parts.get(row_key("", line.slot))

    def add(self, script: Script) -> None:
        share = script.total / (self._run.paper.points or 1)
        changes = list(self._changes(script, share))
        since = date.today().isoformat() if script.goes_back else "held"
        self.changes += [[script.student.id, script.student.name, *change, since] for change in changes]
        if script.goes_back:
            parts = {row_key("", line.slot): _part(line) for line in script.lines}
            shares = [*(each for each in self.of(script).shares if each != share), share]
            self._returns[script.code] = Return(shares, script.days_late, parts)

    def _changes(self, script: Script, share: float) -> Iterator[list[Value]]:
        shares, days, _ = self.of(script)
        if not shares:
            return
        for line in script.lines:
            if (before := self.part(script, line)) and before.points != (line.proposed or 0):
                yield [line.slot.title, before.points, line.proposed, cause(line, before)]
        if days != script.days_late:
            yield [DAYS_LATE, days, script.days_late, "The days were typed, or a date or time has changed."]
        if script.goes_back and (was := round(shares[-1] * self._run.paper.points, 2)) != script.total:
            yield ["total", was, script.total, "The parts, the points or the late penalty have changed."]

    def write(self) -> None:
        changes = self.earlier + [change for change in self.changes if change[-1] != "held"]
        document = {"format": FORMAT_VERSION, "students": self._returns, "changes": changes}
        self._run.draft.lasting(NAME).write_text(json.dumps(document), encoding="utf-8")

    def _read(self) -> None:
        advice = f"Restore it, or move it away to start again from {GRADES}."
        with stored(self._run.out / NAME, FORMAT_VERSION, advice) as document:
            self.earlier = document["changes"]
            for code, (shares, days, parts) in document["students"].items():
                self._returns[code] = Return(shares, days, {key: Part(*part) for key, part in parts.items()})

    def _from_grades(self) -> Iterator[tuple[str, Return]]:
        """Earlier releases kept no such record, so their last grades are what went back."""
        rows = (cells for sheet in read_sheets(self._run.out / GRADES).values() for _, cells in sheet)
        headings = next(rows, [])
        for cells in rows:
            row = dict(zip(headings, cells, strict=False))
            number = {heading: read_number(cell) or 0 for heading, cell in row.items()}
            if row.get("status") in ("graded", "no answers") and {"id", "total", DAYS_LATE} <= row.keys():
                slots = [slot for slot in self._run.paper.slots if slot.title in row]
                parts = {row_key("", slot): Part(number[slot.title], slot.points) for slot in slots}
                share = number["total"] / (number.get("out of") or 1)
                yield self._run.record.code(Student(row["id"])), Return([share], number[DAYS_LATE], parts)


def _part(line: Line) -> Part:
    digests = digest(line.answer), digest(line.right_answer)
    return Part(line.points or 0, line.slot.points, line.is_marked, *digests)
