"""The one home of the marks that people gave. Entries are added, and never changed or removed.

Every sheet and page says which version of a mark it showed. So what its marker changed can be told from
what they left alone, and from what somebody else changed meanwhile.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from learnable_course.errors import CourseError
from learnable_course.teaching.marks.marks import (
    BY_HAND,
    GRID,
    ON_PAPER,
    OTTER,
    OVERRIDES,
    Given,
    Mark,
    paper_points,
)
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.stored import stored
from learnable_course.teaching.platforms.tables import Value, number_text

NAME = "history/marks.json"
FORMAT_VERSION = 1
HEADINGS = ["id", "name", "part", "taken in", "from", "mark given", "comment given", "mark", "comment"]
BLANK = Mark(None, "", "", "")
LISTED = 10


@dataclass(frozen=True)
class Entry:
    """What was `given` for an answer, and the mark that was `standing` after it."""

    version: str
    time: str
    given: Mark
    standing: Mark


@dataclass(frozen=True)
class Outcome:
    """What becomes of the score that was `given`. Nothing is `standing` if nothing new was said."""

    score: Literal["repeated", "outdated", "disputed", "accepted"]
    given: Mark
    standing: Mark | None


class History:
    def __init__(self, out: Path, assignment_code: str) -> None:
        self._code = assignment_code
        self._entries = _read(out / NAME, assignment_code) if (out / NAME).exists() else {}
        self._time = datetime.now().astimezone().isoformat(timespec="seconds")
        self.added: list[Mark] = []
        self._disputes: dict[str, str] = {}
        self._rivals: dict[str, list[Mark]] = {}
        self._settled: set[str] = set()
        self._changes: list[str] = []
        self._outdated: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._entries if self.mark(key))

    def mark(self, key: str) -> Mark | None:
        mark = self._standing(key)
        return mark if mark.value is not None or mark.comment else None

    def version(self, key: str) -> str:
        return self._entries[key][-1].version if key in self._entries else ""

    def stamps(self, key: str) -> list[str]:
        """The times of the marking page's edits that have been taken in."""
        return [entry.given.typed for entry in self._entries.get(key, ()) if entry.given.typed]

    def _standing(self, key: str) -> Mark:
        return self._entries[key][-1].standing if key in self._entries else BLANK

    def witness(self, key: str, seen: str) -> None:
        """A mark that does not say which answer it is for is for the one that it first meets."""
        mark = self._standing(key)
        if mark.value is not None and (not mark.seen or (paper_points(seen) and not paper_points(mark.seen))):
            self._entries[key][-1] = replace(self._entries[key][-1], standing=replace(mark, seen=seen))

    def take(self, marks: Iterable[Given]) -> list[str]:
        """Take in what is new, and return what to tell the instructor. A disagreement stops the run."""
        for key, mark in sorted(marks, key=lambda given: given[1].final):
            if not key.startswith(self._code):
                raise CourseError(f"{mark.place} holds marks for another assignment")
            self._take(key, mark)
        if self._disputes:
            raise CourseError(
                listing("answer(s) have two different marks", list(self._disputes.values()))
                + f"\nNothing was changed. Type the mark that should count into {BY_HAND} or {OVERRIDES} "
                "with an exclamation mark, as in 2!, and run the same command again."
            )
        lists = {
            "earlier mark(s) were changed": self._changes,
            "mark(s) come from a file older than the history, and were left as they are": self._outdated,
        }
        return [listing(heading, lines) for heading, lines in lists.items() if lines]

    def _take(self, key: str, mark: Mark) -> None:
        before = self._standing(key)
        outcome = _outcome(self._entries.get(key, []), mark, self._rivals.get(key, []), key in self._settled)
        given, answer = outcome.given, " ".join(filter(None, outcome.given.about))
        match outcome.score:
            case "outdated":
                self._outdated.append(f"{answer}: {_said(before)} stands, and not {_said(given)}")
            case "disputed":  # its entry is kept only if this run settles it
                self._disputes[key] = f"{answer}: {_said(before)}, and {_said(given)}"
                self._rivals.setdefault(key, []).append(given)
            case "accepted" if before.value is not None and before.value != given.value:
                self._changes.append(f"{answer}: from {number_text(before.value)} to {_said(given)}")
        if outcome.score == "accepted" and given.final:
            self._disputes.pop(key, None)
            self._rivals.pop(key, None)
            self._settled.add(key)
        if after := outcome.standing:
            version = digest(f"{key} {self.version(key)} {after.value} {after.comment}")
            self._entries.setdefault(key, []).append(Entry(version, self._time, given, after))
            self.added.append(given)

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            document = {"format": FORMAT_VERSION, "assignment": self._code, "marks": self._entries}
            json.dump(document, file, default=asdict, indent=1)
            file.flush()
            os.fsync(file.fileno())

    def rows(self) -> Iterator[list[Value]]:
        for entries in self._entries.values():
            for entry in entries:
                given, standing = entry.given, entry.standing
                said = [given.value, given.comment, standing.value, standing.comment]
                yield [*given.about, entry.time, given.place, *said]


def _outcome(entries: list[Entry], mark: Mark, rivals: list[Mark], is_settled: bool) -> Outcome:
    """`rivals` are the marks that dispute the one which stands."""
    standing = entries[-1].standing if entries else BLANK
    shown = next((entry.standing for entry in entries if entry.version == mark.base), BLANK)
    mark = _completed(mark if any(mark.about) else replace(mark, about=standing.about), shown)
    # What was sent before from the same view, and this marker's own last word there.
    before = [entry.given for entry in entries if entry.given.base == mark.base]
    theirs = [old for old in before if mark.by == old.by or mark.file == old.file]
    last = theirs[-1] if theirs else replace(shown, typed="")
    new_score, new_comment = _news(mark, shown, last, before)
    comment = _merged(standing.comment, mark.comment, shown.comment, last.comment)
    kept = replace(standing, about=mark.about, place=standing.place or mark.place)
    differs = mark.value != standing.value
    if not new_score:
        is_outdated = differs and (mark.value != shown.value or _is_own(mark))
        commented = replace(kept, comment=comment) if new_comment else None
        return Outcome("outdated" if is_outdated else "repeated", mark, commented)
    if differs and (is_settled if mark.final else standing.value not in (shown.value, last.value)):
        return Outcome("disputed", mark, kept)  # it would replace a mark that its marker never saw
    if rivals and mark.final:  # a comment goes with its mark
        upheld = [old.comment for old in (standing, *rivals) if old.value == mark.value]
        said = dict.fromkeys(filter(None, [*upheld, mark.comment if new_comment else ""]))
        return Outcome("accepted", mark, replace(mark, comment="\n".join(said)))
    return Outcome("accepted", mark, replace(mark, comment=comment if new_comment else standing.comment))


def _is_own(mark: Mark) -> bool:
    return mark.by in (BY_HAND, OVERRIDES, GRID) and not mark.typed


def _completed(mark: Mark, shown: Mark) -> Mark:
    """What a sheet's row means. An emptied cell withdraws only in the results folder's own sheets."""
    if not mark.typed:
        if mark.value is None and not _is_own(mark):
            mark = replace(mark, value=shown.value, seen=shown.seen)
        can_withdraw_comment = _is_own(mark) and mark.by != GRID
        if (not mark.comment and not can_withdraw_comment) or _has_lost_letters(mark.comment, shown.comment):
            mark = replace(mark, comment=shown.comment)
        if mark.value == shown.value:  # "!" or an emptied `seen` confirms the mark for a new answer
            mark = replace(
                mark, ticks=shown.ticks, seen=mark.seen if mark.final else mark.seen and shown.seen
            )
    return replace(mark, seen="", ticks=()) if mark.value is None else mark


def _has_lost_letters(saved: str, comment: str) -> bool:
    """A spreadsheet writes ? for each letter that its encoding lacks."""
    pattern = "".join(re.escape(char) if char.isascii() else f"[{char}?]" for char in comment)
    return saved != comment and "?" in saved and bool(re.fullmatch(pattern, saved))


def _news(mark: Mark, shown: Mark, last: Mark, before: list[Mark]) -> tuple[bool, bool]:
    """Whether the score, and whether the comment, says something that has not been heard."""
    if mark.typed:
        is_later = mark.typed > last.typed
        is_new = _score(mark) != _score(last) or last.by == OTTER != mark.by  # a person confirms a program's
        return is_later and is_new, is_later and mark.comment != last.comment
    reread = any(old.file == mark.file for old in before)  # perhaps in another encoding
    comments = [old.comment for old in (before if reread else [shown, *before])]
    heard = [_score(old) for old in [replace(shown, final=False), *before] if old.final or not mark.final]
    return _score(mark) not in heard, mark.comment not in comments


def _score(mark: Mark) -> tuple[object, ...]:
    """A mark on paper is the same one whether or not it says what the part was worth."""
    return mark.value, ON_PAPER if mark.seen.startswith(ON_PAPER) else mark.seen, mark.ticks


def _merged(standing: str, new: str, *known: str) -> str:
    """A comment replaces one that its writer saw, and joins one that they did not."""
    if standing in known:
        return new
    return standing if new in standing else f"{standing}\n{new}".strip()


def _said(mark: Mark) -> str:
    return f"{'no mark' if mark.value is None else number_text(mark.value)} ({mark.place})"


def listing(heading: str, lines: list[str]) -> str:
    more = [f"and {len(lines) - LISTED} more"] if len(lines) > LISTED else []
    return "\n  ".join([f"{len(lines)} {heading}:", *lines[:LISTED], *more])


def _read(path: Path, assignment_code: str) -> dict[str, list[Entry]]:
    def mark(fields: dict[str, Any]) -> Mark:
        return replace(Mark(**fields), about=tuple(fields["about"]), ticks=tuple(fields["ticks"]))

    def entry(fields: dict[str, Any]) -> Entry:
        return Entry(fields["version"], fields["time"], mark(fields["given"]), mark(fields["standing"]))

    advice = "Restore it from a backup, or move it away to start a new history from the marks in the sheets."
    with stored(path, FORMAT_VERSION, advice) as document:
        if document["assignment"] != assignment_code:
            raise CourseError(f"{path} holds marks for another assignment")
        return {key: [*map(entry, entries)] for key, entries in document["marks"].items()}
