"""Doubt goes to a person. Every script passes through here, and only what is plain or marked goes back.

"Wrong" needs the student's meaning to be plain, "missing" needs nothing else that might be the answer,
"late" needs two known times, and a mark that has gone back is lowered only by a person.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from learnable.answers.judging import NUMERIC
from learnable_course.teaching.grading.judging import TO_MARK, Judge
from learnable_course.teaching.grading.returns import Returns, cause
from learnable_course.teaching.grading.scripts import Doubt, Line, Script
from learnable_course.teaching.marks.history import History
from learnable_course.teaching.marks.marks import DAYS_LATE, OTTER, paper_points, row_key
from learnable_course.teaching.papers.format import PART, digest
from learnable_course.teaching.papers.handout import SEVERAL_LINES
from learnable_course.teaching.papers.paper import Paper
from learnable_course.teaching.papers.wording import in_any_language
from learnable_course.teaching.platforms.tables import number_text

MAX_JUDGED = 10  # of a student's other answers to one part
MAX_REMARK = 3  # words beside an answer; more may be a proof
WORD = re.compile(r"[\u3400-\u9fff]{2}|(?<!\\)\b[^\W\d_]{2,}")  # a Chinese one has about two characters
COMMENT = re.compile(rf"#(?! {in_any_language(PART)} \d).*|(?s:\"\"\".*?\"\"\"|'''.*?''')")
FOUND = {
    frozenset({"right"}): "It cannot be read whole. The only answer found in it is right.",
    frozenset({"wrong"}): "It cannot be read whole. No answer found in it is right.",
    frozenset({"right", "wrong"}): "It cannot be read whole. It holds a right answer and another one.",
    frozenset(): "No answer can be read in it.",
}


@dataclass
class Scales:
    paper: Paper
    judge: Judge
    history: History
    returns: Returns

    def weigh(self, script: Script) -> Script:
        """Hold each part that is in doubt, and the whole script if its lateness is."""
        for line in script.lines:
            line.has_prose = self._has_prose(line)
        for line in script.lines:
            self._weigh_part(script, line)
        self._weigh_lateness(script)
        return script

    def _weigh_part(self, script: Script, line: Line) -> None:
        line.seen = line.seen or _seen(script, line)
        doubt = next(self._of_answer(script, line), None)
        is_otters = bool(line.mark and line.mark.by == OTTER)
        # Otter's zero for a program that it did not find decides nothing.
        is_decided = line.is_marked and not (is_otters and not line.answer and not line.proposed)
        self.history.witness(line.key, line.seen)
        of_mark = _of_mark(script, line, is_plain=not doubt) if is_decided else None
        line.doubt, line.is_held = of_mark or doubt, bool(of_mark or (doubt and not is_decided))
        before = self.returns.part(script, line)
        is_withdrawn = before and before.by_hand and self.history.version(line.key) and not line.is_marked
        if before and not is_withdrawn and (is_otters or not line.is_marked):
            line.kept = round(before.points * line.slot.points / (before.out_of or 1), 2)
            now, was = number_text(line.proposed or 0), number_text(line.kept)
            if (line.proposed or 0) < line.kept and line.is_held and line.doubt:
                reason = f"{line.doubt.reason} It went back with {was}.".strip()
                line.doubt = Doubt(reason, line.doubt.like and f"{line.doubt.like} {was}")
            elif (line.proposed or 0) < line.kept:
                line.doubt = _alike(f"It would fall from {was} to {now}. {cause(line, before)}")
                line.is_held = True

    def _of_answer(self, script: Script, line: Line) -> Iterator[Doubt]:
        """What keeps the judge's verdict from being the mark, most telling first."""
        result, slot, same_work = line.verdict.result, line.slot, _same_work(script, line)
        if result == TO_MARK:
            is_usual = slot.by_hand or script.on_paper
            yield Doubt("" if is_usual else line.verdict.message or "No program can judge it.", same_work)
        if result == "unreadable":
            pieces = self.judge.pieces(slot, line.answer) if slot.part.kind != "derivation" else []
            found = frozenset(pieces) & {"right", "wrong"}
            like = " ".join(pieces) if len(found) == 2 else FOUND[found]
            yield Doubt(FOUND[found], like) if pieces else Doubt(line.verdict.message, same_work)
        if result == "missing" and (reason := _what_was_not_read(script, line)):
            yield Doubt(reason, same_work if slot.by_hand or not script.work else reason)
        if result == "missing" and any(self._may_answer(other, line) for other in script.lines):
            yield _alike("It is blank, but what is typed for another part may answer it.")
        if any(worth != line.automatic for worth in self._worths(line, line.others)):
            yield _alike(f"The notebook has other answers to this part too, and the last is {result}.")
        if result in ("wrong", "missing") and script.has_other_handout:
            yield _alike(f"It is {result}, but their handout had other questions or numbers.")
        if result != "wrong":
            return
        if any(worth is None or worth > (line.automatic or 0) for worth in self._worths(line, line.rivals)):
            yield _alike("It is wrong, but another attempt may earn more.")
        if any(file.is_unread and file.may_hide_attempt for file in script.pile.files):
            yield _alike("It is wrong, but a notebook or an archive of theirs could not be read.")
        if any(re.search(rf"(?m)^\s*{re.escape(line.answer)} *=(?!=)", text) for text in script.unread):
            yield _alike("It is wrong, but it is also the name of a variable of theirs.")
        siblings = (each for each in script.lines if each.slot.number == slot.number and each is not line)
        beside = [each.answer for each in siblings if each.verdict.result == "wrong"]
        if slot.part.kind in NUMERIC and any(self.judge.finds(slot, answer) for answer in beside):
            yield _alike("It is wrong, but its right answer is typed for another part.")

    def _worths(self, line: Line, answers: tuple[str, ...]) -> Iterator[float | None]:
        for at, answer in enumerate(answers):
            yield line.worth(self.judge.verdict(line.slot, answer)) if at < MAX_JUDGED else None

    def _may_answer(self, other: Line, blank: Line) -> bool:
        """Whether what is typed for the `other` part may be meant for the `blank` one."""
        result, slot = other.verdict.result, blank.slot
        if (slot.part.kind == "manual" or slot.part.kind in SEVERAL_LINES) and other.has_prose:
            return True
        text = "\n".join([*other.others, *other.rivals, other.answer if result != "right" else ""]).strip()
        is_unjudged = result == "unreadable" or (result == TO_MARK and slot.by_hand)
        names = (
            rf"(?<![\w.]){slot.number} ?题? ?[(（]?{re.escape(slot.part.name)}\b|def {slot.part.function}\("
        )
        return bool(text) and bool(
            (other.slot.number == slot.number and is_unjudged)
            or re.search(names, text, re.IGNORECASE | re.ASCII)
            or (not slot.by_hand and self.judge.finds(slot, text))
        )

    def _has_prose(self, line: Line) -> bool:
        """Whether it has a proof, or else words or comments that the judge passed over."""
        text, known = "\n".join(line.texts), line.verdict.reading
        if line.slot.part.kind == "manual":
            return bool(text)
        if line.slot.part.kind == "function":
            text, known = "\n".join(COMMENT.findall(text)), self.paper.questions[line.slot.number - 1].starter
        return len({*WORD.findall(text)} - {*WORD.findall(known)}) > MAX_REMARK

    def _weigh_lateness(self, script: Script) -> None:
        unread = [file for file in script.pile.files if file.is_unread]
        counted, before = script.pile.counted or next(iter(unread), None), self.returns.of(script)
        script.days_late = script.days_counted = days = counted.days_late if counted else 0
        reasons, costs = [*counted.doubts] if counted else [], self.paper.assignment.percent_per_day
        if costs and any(file.days_late < days for file in script.pile.attempts):
            reasons.append("An earlier attempt is less late, and may earn more.")
        if costs and any(file.days_late > days for file in unread):
            reasons.append("A file that came with it is later.")
        if costs and before.shares and days > before.days_late:
            reasons.append(f"The mark went back with {number_text(before.days_late)} day(s) late.")
            script.days_late = before.days_late
        script.awaits_days = bool(reasons)
        self.history.witness(row_key(script.code, None), script.days_seen)
        if (typed := script.extension) and typed.value is not None:
            script.days_late = typed.value
            has_changed = typed.seen.startswith(DAYS_LATE) and typed.seen != script.days_seen
            script.awaits_days = has_changed and typed.value > days
            if script.awaits_days:
                reasons.append("A date has changed since the days were typed. Type them again, or add a !.")
        if reasons:
            reason = " ".join([*reasons, f"It counts as {number_text(days)} day(s) late."])
            script.doubt = Doubt(reason, re.sub(r" '.*\d.*'", "", reason))  # alike but for their dates
        script.penalty = self.paper.assignment.penalty(script.earned, script.days_late)


def _what_was_not_read(script: Script, line: Line) -> str:
    if line.rivals:
        return "It is blank, but another attempt answers it."
    if script.files or (script.work and script.pile.disputed):
        return "It is blank, but there are files that were not read."
    if script.unread or (script.work and script.work.damaged):
        return "It is blank, but the notebook is damaged or has text that was not read."
    return ""


def _alike(reason: str) -> Doubt:
    return Doubt(reason, reason)


def _same_work(script: Script, line: Line) -> str:
    """Alike are those of whom a marker would be shown just the same."""
    return repr((line.seen, script.versions[line.slot.number - 1].numbers, [*script.unread]))


def _of_mark(script: Script, line: Line, is_plain: bool) -> Doubt | None:
    """What keeps a person's mark from going back."""
    if not line.mark:
        return None
    if script.on_paper:
        is_current = paper_points(line.mark.seen) in (None, line.slot.points) or not line.mark.value
        return (
            None if is_current else Doubt("Its points have changed. Mark it again, or add a ! to the mark.")
        )
    if not script.pile.files and line.mark.value and not (line.mark.final or line.mark.typed):
        return Doubt("It has a mark, but nothing was handed in. If the mark is meant, type it with a !.")
    if line.mark.seen in ("", line.seen) or (is_plain and line.proposed == line.automatic):
        return None
    if line.mark.seen not in _older_digests(script, line):
        return Doubt("The answer, its key or its points have changed. Mark it again, or add a ! to the mark.")
    if line.mark.value is not None and line.mark.value < (line.automatic or 0):  # no key was noted with it
        return Doubt("It is marked below what the judge now gives. Mark it again, or add a ! to the mark.")
    return None


def _seen(script: Script, line: Line) -> str:
    """For a blank part the marker looks through the whole notebook, and a proof may go on anywhere in it."""
    whole = script.pile.counted.digest if script.pile.counted and not line.answer else ""
    judged = [*script.unread] if line.slot.by_hand else f"{line.verdict.result} {line.right_answer}"
    files = sorted(file.digest for file in script.files)
    return "b" + digest(repr((line.answer, line.others, line.rivals, files, whole, judged, line.slot.points)))


def _older_digests(script: Script, line: Line) -> tuple[str, str]:
    """Earlier releases took a digest of the words alone, and then of the words and a proof's files."""
    words = re.sub(r"attachment:#[0-9a-f]{16}", "see the notebook", line.answer)
    files = sorted(file.digest for file in script.files) if line.slot.part.kind == "manual" else []
    return "v" + digest(re.sub(r"#[0-9a-f]{16}\)", ")", words)), "a" + digest(" ".join([line.answer, *files]))
