"""Put each student's script together from their files, the judge's verdicts and the history of marks."""

import pickle
from collections.abc import Generator
from dataclasses import replace

from learnable_course.errors import CourseError
from learnable_course.output.progress import counted
from learnable_course.teaching.collecting.collecting import Collection, Pile, Work
from learnable_course.teaching.collecting.pictures import Attachment, Gallery
from learnable_course.teaching.collecting.submissions import read_notebook
from learnable_course.teaching.grading.copying import Keys
from learnable_course.teaching.grading.doubts import Scales
from learnable_course.teaching.grading.judging import TO_MARK, Judge, Verdict
from learnable_course.teaching.grading.returns import Returns
from learnable_course.teaching.grading.scripts import Line, Script
from learnable_course.teaching.marks.history import History
from learnable_course.teaching.marks.marks import ON_PAPER, Mark, row_key, version_key
from learnable_course.teaching.papers.format import PICTURE, Stamp
from learnable_course.teaching.papers.paper import Slot, Version
from learnable_course.teaching.papers.run import Run
from learnable_course.teaching.platforms.roster import Student
from learnable_course.teaching.platforms.tables import number_text

MAX_SHOWN = 50  # files, and cells that were not read; the marker's zip has them all


class Marker:
    def __init__(self, run: Run, judge: Judge, history: History, collection: Collection) -> None:
        self.run, self.paper, self.record = run, run.paper, run.record
        self.judge, self.history, self.collection, self.returns = judge, history, collection, Returns(run)
        self._gallery = Gallery(run.draft, run.out, judge.pictures)

    def scripts(self) -> Generator[Script, None, None]:
        """They wait on disk, so that memory does not grow with the class, until everyone's keys are known."""
        build = self._exam_script if self.record.versions else self._script
        scales, keys = Scales(self.paper, self.judge, self.history, self.returns), Keys(self.paper)
        with self.run.spool("scripts").open("w+b") as file:
            for student, pile in counted(self.collection.piles.items(), "Grading", "students"):
                script = scales.weigh(build(student, pile))
                keys.add(student, script.versions)
                pickle.dump(script, file)
            file.seek(0)
            for _ in counted(self.collection.piles, "Writing", "students"):
                script = pickle.load(file)
                yield replace(script, flags=script.flags + keys.flags(script))

    def _script(self, student: Student, pile: Pile) -> Script:
        owner = (pile.counted and pile.counted.holder) or student
        holder = self.record.holder(owner)
        seeds = [self.record.seed(holder, question.exercise.label) for question in self.paper.questions]
        code = self.record.code(holder)
        versions = self._draw(seeds, code, f"the handout of {owner}")
        stamp = Stamp(code, self.record.editions[code])
        codes = [self.record.code(each) for each in (student, *pile.team)]
        # One that came too late to earn anything is no rival.
        files = [file for file in pile.attempts if self.paper.assignment.penalty(1, file.days_late) < 1]
        work = self.collection.work(pile.counted) if pile.counted else None
        rivals = [self.collection.work(file) for file in files if file is not pile.counted]
        lines = [self._line(codes, slot, work, rivals) for slot in self.paper.slots]
        for line in lines:
            line.right_answer = versions[line.slot.number - 1].keys.get(line.slot.part.name, "")
        script = Script(student, codes[0], pile, work, versions, lines, self._mark(codes, None))
        script.files, script.flags = self._files(pile), [*dict.fromkeys(pile.flags)]
        if work:
            self._add_unread(script, [work, *rivals], self.collection.printed(holder, versions, stamp))
        if work and work.stamp and work.stamp != stamp:
            script.has_other_handout = True
            script.flags.append(
                "Answered an earlier edition of the handout, with other questions or numbers."
                if work.stamp.code == stamp.code
                else "The answers are judged on this student's own numbers, not on that handout's."
            )
        return script

    def _exam_script(self, student: Student, pile: Pile) -> Script:
        """Every part is the instructor's to mark. A student with no mark and no version was absent."""
        code, count = self.record.code(student), len(self.record.versions)
        sat = self.history.mark(version_key(code))
        if sat and sat.value not in (None, *range(1, count + 1)):
            raise CourseError(f"{sat.place}: the version must be from 1 to {count}. Nothing was changed.")
        number = int(sat.value) if sat and sat.value else 0
        lines = [self._line([code], slot, None, []) for slot in self.paper.slots]
        is_present = bool(number) or any(line.is_marked for line in lines)
        for line in lines:
            line.verdict = Verdict(TO_MARK if is_present else "missing")
            line.seen = ON_PAPER + number_text(line.slot.points)
        versions = [self.paper.without_numbers(question) for question in self.paper.questions]
        script = Script(student, code, pile, None, versions, lines, on_paper=True)
        if number := number or int(count == 1):
            script.versions = self._draw(self.record.versions[number - 1], str(number), f"version {number}")
        elif is_present:
            script.flags.append("No version is entered, so the feedback shows no numbers and no answers.")
        return script

    def _draw(self, seeds: list[int], code: str, copy: str) -> list[Version]:
        versions = self.judge.versions(seeds)
        if self.record.edition(self.paper.essentials(versions)) != self.record.editions[code]:
            raise CourseError(
                f"an exercise now has other parts, or draws other numbers, than in {copy}. "
                "Undo that change in the course: only wording, solutions and keys may change once it is set."
            )
        return versions

    def _files(self, pile: Pile) -> list[Attachment]:
        files = {file.digest or file.name: file for file in pile.files if file.is_unread}
        return [
            self._gallery.add(file.name, file.kept.read_bytes())
            if file.kept and at < MAX_SHOWN
            else Attachment(file.name, digest)
            for at, (digest, file) in enumerate(files.items())
        ]

    def _add_unread(self, script: Script, works: list[Work], printed: set[str]) -> None:
        """The pictures that were pasted there, or into an answer, are drawn too."""
        texts = [*dict.fromkeys(text for work in works for text in work.unread(printed))]
        texts[MAX_SHOWN:] = ["\n\n".join(texts[MAX_SHOWN:])] if texts[MAX_SHOWN:] else []
        script.unread = {text: self.judge.typeset(text) for text in texts}
        if pasted := {*PICTURE.findall("\n".join([*texts, *(line.answer for line in script.lines)]))}:
            notebooks = (read_notebook(file.kept.read_bytes()) for file in script.pile.attempts if file.kept)
            for name, data in (each for notebook in notebooks for each in notebook.pictures.items()):
                if name in pasted:
                    self._gallery.add(name, data)

    def _mark(self, codes: list[str], slot: Slot | None) -> Mark | None:
        """The student's own, or else their team's."""
        marks = [mark for code in codes if (mark := self.history.mark(row_key(code, slot)))]
        if not marks:
            return None
        valued = next((mark for mark in marks if mark.value is not None), marks[0])
        return replace(valued, comment=marks[0].comment or valued.comment)

    def _line(self, codes: list[str], slot: Slot, work: Work | None, rivals: list[Work]) -> Line:
        *others, answer = work.given.get(slot.title, [""]) if work else [""]
        elsewhere = dict.fromkeys(text for rival in rivals for text in rival.given.get(slot.title, []))
        elsewhere.pop(answer, None)
        verdict = self.judge.verdict(slot, answer) if answer else Verdict("missing")
        if mark := self._mark(codes, slot):
            mark.check_at_most(slot.points)
        return Line(slot, answer, verdict, mark, row_key(codes[0], slot), "", tuple(others), tuple(elsewhere))
