"""Notice a student whose wrong answers are the keys of somebody else's numbers."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from contextlib import suppress
from operator import itemgetter

from learnable.answers.judging import NUMERIC
from learnable_course.teaching.grading.scripts import Line, Script
from learnable_course.teaching.papers.paper import Paper, Slot, Version
from learnable_course.teaching.platforms.roster import Student

ENOUGH = 3  # one or two matches happen by chance, since numbers come from a short range
ROUNDING = 0.005
NAMED = 3
VALUE = itemgetter(0)


class Keys:
    """Everyone's keys, for the numeric parts of the exercises whose numbers are personal."""

    def __init__(self, paper: Paper) -> None:
        seeded = (slot for each in paper.questions if each.exercise.seeded for slot in each.slots)
        self._keys: dict[Slot, list[tuple[float, Student]]] = {
            slot: [] for slot in seeded if slot.part.kind in NUMERIC
        }

    def add(self, student: Student, versions: list[Version]) -> None:
        for slot, keys in self._keys.items():
            with suppress(ValueError, KeyError):  # such as ∞, or an exam whose version is not known
                insort(keys, (float(versions[slot.number - 1].keys[slot.part.name]), student), key=VALUE)

    def _holding(self, line: Line, value: float) -> set[Student]:
        keys = self._keys[line.slot]
        reach = abs(value) * ROUNDING if line.slot.part.kind == "number" else 0
        first = bisect_left(keys, value - reach, key=VALUE)
        return {student for _, student in keys[first : bisect_right(keys, value + reach, key=VALUE)]}

    def flags(self, script: Script) -> list[str]:
        wrong = [
            (line, line.verdict.value)
            for line in script.lines
            if line.slot in self._keys and line.verdict.value is not None
        ]
        if len(wrong) < ENOUGH:
            return []
        matches: dict[Student, list[Line]] = defaultdict(list)
        for line, value in wrong:
            for other in self._holding(line, value) - {script.student, *script.pile.team}:
                matches[other].append(line)
        # A known slip explains its answer without any copying.
        telling = {
            other: lines
            for other, lines in matches.items()
            if sum(not line.verdict.slip for line in lines) >= ENOUGH and 2 * len(lines) >= len(wrong)
        }
        if not telling:
            return []
        best = max(telling.values(), key=len)
        others = sorted(str(other) for other, lines in telling.items() if lines == best)
        more = f" and {len(others) - NAMED} more" if len(others) > NAMED else ""
        evidence = ", ".join(f"{line.slot.title} = {line.answer[:40]}" for line in best)
        return [
            f"{len(best)} of their {len(wrong)} wrong personal answers are right for the numbers of "
            f"{' and of '.join(others[:NAMED])}{more}: {evidence}. No mark was changed for this."
        ]
