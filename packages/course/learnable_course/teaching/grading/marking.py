"""The marking pages: one for each part that needs a person, and one for lateness that is in doubt."""

import base64
import hashlib
import re
import shutil
from collections.abc import Callable
from typing import Any

from learnable_course.teaching.grading.scripts import Line, Script
from learnable_course.teaching.grading.uploads import write_zip
from learnable_course.teaching.marks.history import BLANK, History
from learnable_course.teaching.marks.marks import row_key
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.pages import TEMPLATE_FOLDER, TEMPLATES
from learnable_course.teaching.papers.paper import Slot, Version
from learnable_course.teaching.papers.run import Run

SCRIPT = (TEMPLATE_FOLDER / "marking.js").read_text(encoding="utf-8")
# The page's policy lets this one script run, and no other.
SCRIPT_HASH = "sha256-" + base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()


class MarkingPages:
    """Each answer goes to disk as it comes. `model` gives a question's worked solution, by its number."""

    def __init__(self, run: Run, history: History, model: Callable[[int], Version]) -> None:
        self._paper, self._record, self._draft = run.paper, run.record, run.draft
        self._history, self._model = history, model
        self.names: dict[Slot | None, str] = {}  # no slot stands for lateness

    def add(self, script: Script, place: int, feedback: str) -> bool:
        """Whether any page shows the script. The student's `place` on the roster splits the work."""
        doubts = [(line, line.doubt) for line in script.lines if line.doubt]
        lateness = [(None, script.doubt)] if script.doubt else []
        entry = TEMPLATES.get_template("marking_entry.html")
        for line, doubt in (*doubts, *lateness):
            like = doubt.like and digest(doubt.like, 16)
            facts = self._facts(script, line) | {"place": place, "like": like}
            html = entry.render(script=script, line=line, doubt=doubt, facts=facts)
            self._append(line.slot if line else None, html)
        if doubts or lateness:
            self._add_whole(script, feedback)
        return bool(doubts)

    def _add_whole(self, script: Script, feedback: str) -> None:
        """The files are offered in a zip, since a browser would run a student's web page."""
        shutil.copyfile(self._draft.path(feedback), self._draft.path(f"marking/scripts/{script.code}.html"))
        sent = enumerate(script.pile.files, 1)
        files = {_plain_name(at, file.name): file.kept for at, file in sent if file.kept}
        write_zip(self._draft.path(f"marking/scripts/{script.code}.zip"), files)

    def finish(self) -> None:
        for slot in self.names:
            self._append(slot, f"</section>\n</main>\n<script>{SCRIPT}</script>\n")

    def _append(self, slot: Slot | None, html: str) -> None:
        if slot not in self.names:
            self._begin(slot)
        with self._draft.path(self.names[slot]).open("ab") as page:
            page.write(html.encode(errors="replace"))

    def _begin(self, slot: Slot | None) -> None:
        self.names[slot] = f"marking/{slot.variable if slot else 'late'}.html"
        opening = TEMPLATES.get_template("marking.html").render(
            paper=self._paper,
            slot=slot,
            model=slot and self._model(slot.number),
            assignment=self._record.assignment_code,
            script_hash=SCRIPT_HASH,
        )
        self._draft.write(self.names[slot], opening)

    def _facts(self, script: Script, line: Line | None) -> dict[str, Any]:
        """What the page's script needs to know of an answer, or of the lateness."""
        key, seen = (line.key, line.seen) if line else (row_key(script.code, None), script.days_seen)
        mark = self._history.mark(key) or BLANK
        standing = {
            "value": mark.value,
            "comment": mark.comment,
            "ticks": mark.ticks,
            "seen": "" if (line.is_held if line else script.awaits_days) else seen,
            "base": self._history.version(key),
        }
        whose = {"key": key, "id": script.student.id, "name": script.student.name}
        full = line.slot.points if line else script.days_counted
        return whose | {"seen": seen, "full": full, "mark": standing, "taken": self._history.stamps(key)}


def _plain_name(number: int, name: str) -> str:
    return f"{number}-" + re.sub(r"[^\w.-]+", "-", name.rpartition("/")[2])[-80:]
