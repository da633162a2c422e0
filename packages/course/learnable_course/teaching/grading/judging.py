"""Judge answers in a second process, so that one that takes too long, or crashes it, costs only itself."""

import math
import multiprocessing
import re
import signal
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Any

import psutil
from markupsafe import Markup

from learnable import answers
from learnable.answers.judging import NUMERIC, as_read, judge
from learnable.answers.reading import number_value
from learnable.language import tr
from learnable_course.course.course import Course
from learnable_course.errors import CourseError
from learnable_course.teaching.collecting.pictures import redraw
from learnable_course.teaching.papers.assignment import Assignment
from learnable_course.teaching.papers.pages import typed
from learnable_course.teaching.papers.paper import Paper, Slot, Version

SECONDS_FOR_AN_ANSWER = 10
# The checker bounds its own search by steps, so no derivation should come near this.
SECONDS_FOR_A_DERIVATION = SECONDS_FOR_A_FILE = 120
LONGEST_WAIT = 1800  # by the clock, for systems that do not say when a process sleeps
GLANCE = 0.1
FIRST_TOLERANCE = 0.005
TO_MARK = "to mark"
MAX_WORDS, MAX_PIECES = 16, 300
WORD = re.compile(r"[\u3000-\u9fff，：]|[^\s\u3000-\u9fff，：]+")  # Chinese has no spaces
PUNCTUATION = " \t.,;:!?*$。，"


@dataclass(frozen=True)
class Verdict:
    """`result` is right, wrong, unreadable, missing or `TO_MARK`; `typeset` is a written answer as HTML.

    A wrong answer has the name of its `slip` if that is known, and its `value` if it is a number.
    """

    result: str
    reading: str = ""
    message: str = ""
    typeset: str = ""
    slip: str = ""
    value: float | None = None


class Judge:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._seeds: list[int] = []
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, self._paper.assignment, self._paper.course)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _wait(self, seconds: float) -> None:
        """Only the time in which the process works or sleeps counts, and not its wait for a busy machine."""
        if self._pipe.poll(GLANCE):
            return
        process, began = psutil.Process(self._process.pid), time.monotonic()
        spent, worked = 0.0, sum(process.cpu_times()[:2])
        while not self._pipe.poll(GLANCE):
            before, worked = worked, sum(process.cpu_times()[:2])
            spent += worked - before or (GLANCE if process.status() == psutil.STATUS_SLEEPING else 0)
            if spent > seconds or time.monotonic() - began > LONGEST_WAIT:
                raise TimeoutError

    def _ask(self, *request: Any) -> Any:
        """For the authors' own code, which has no time limit."""
        try:
            self._pipe.send(request)
            reply = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise CourseError("the process that computes the keys stopped unexpectedly") from error
        if isinstance(reply, CourseError):
            raise reply
        return reply

    def _try(self, seconds: float, *request: Any) -> Any:
        """For a student's work. None if it takes too long or ends the process."""
        try:
            self._pipe.send(request)
            self._wait(seconds)
            return self._pipe.recv()
        except (EOFError, OSError, psutil.Error):  # which includes TimeoutError
            self.close()
            self._start()
            self.versions(self._seeds)
            return None

    def versions(self, seeds: list[int]) -> list[Version]:
        """Each question for its seed."""
        self._seeds = seeds
        return self._ask(_draw, seeds)

    def model(self, number: int) -> Version:
        """A question with the book's own numbers, and its worked solution."""
        return self._ask(_model, number)

    def verdict(self, slot: Slot, answer: str) -> Verdict:
        """On the versions last drawn."""
        seconds = SECONDS_FOR_A_DERIVATION if slot.part.kind == "derivation" else SECONDS_FOR_AN_ANSWER
        verdict = self._try(seconds, _judge, self._seeds, slot, answer)
        too_slow = tr("It could not be checked in {seconds} seconds of computing.", seconds=seconds)
        return verdict or Verdict(TO_MARK, message="" if slot.by_hand else too_slow)

    def pieces(self, slot: Slot, answer: str) -> list[str]:
        """An unreadable answer as its words, with "right" or "wrong" for each stretch that can be read."""
        return self._try(SECONDS_FOR_AN_ANSWER, _pieces, self._seeds, slot, answer) or []

    def finds(self, slot: Slot, text: str) -> bool:
        """Whether a right answer to `slot` may stand somewhere in `text`."""
        return self._try(SECONDS_FOR_AN_ANSWER, _finds, self._seeds, slot, text) is not False

    def typeset(self, text: str) -> str:
        return self._try(SECONDS_FOR_AN_ANSWER, _typeset, text) or Markup("<pre>{}</pre>").format(text)

    def pictures(self, data: bytes) -> list[bytes]:
        return self._try(SECONDS_FOR_A_FILE, _redraw, data) or []


def _serve(pipe: Any, assignment: Assignment, course: Course) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this process
    paper = Paper(assignment, course)
    with suppress(EOFError, ConnectionError):
        while True:
            task, *details = pipe.recv()
            try:
                pipe.send(task(paper, *details))
            except CourseError as error:
                pipe.send(error)


def _draw(paper: Paper, seeds: list[int]) -> list[Version]:
    worked = paper.assignment.feedback == "solutions"
    return [paper.version(*drawn, worked) for drawn in zip(paper.questions, seeds, strict=False)]


def _model(paper: Paper, number: int) -> Version:
    return paper.version(paper.questions[number - 1], None, worked=True)


def _redraw(paper: Paper, data: bytes) -> list[bytes]:
    return redraw(data)


def _typeset(paper: Paper, text: str) -> str:
    return typed(text)


def _pieces(paper: Paper, seeds: list[int], slot: Slot, answer: str) -> list[str]:
    """The longest stretch that is right, or else that is wrong, and then what is left on each side."""
    words = list(WORD.finditer(answer))
    readable = []
    for first, last in combinations_with_replacement(words if len(words) <= MAX_WORDS else [], 2):
        stretch = answer[first.start() : last.end()].lstrip("*$").rstrip(PUNCTUATION)
        result = _judge(paper, seeds, slot, stretch).result
        if result in ("right", "wrong"):
            readable.append((result == "right", len(stretch), result, first.start(), last.end()))
    if not readable:
        return [f"'{word[0]}'" for word in words]
    *_, result, start, stop = max(readable)
    return [*_pieces(paper, seeds, slot, answer[:start]), result, *_pieces(paper, seeds, slot, answer[stop:])]


def _finds(paper: Paper, seeds: list[int], slot: Slot, text: str) -> bool:
    found = [text, *re.split(r"[\n$]", text), *re.split(r"[\n$=:]", text), *WORD.findall(text)]
    pieces = {piece.strip().rstrip(PUNCTUATION) for piece in found}
    pieces = {piece for piece in pieces if slot.part.kind not in NUMERIC or re.search(r"\d", piece)}
    verdicts = (_judge(paper, seeds, slot, piece) for piece in pieces)
    return len(pieces) > MAX_PIECES or any(verdict.result == "right" for verdict in verdicts)


def _result(paper: Paper, variant: answers.Variant, part: answers.Part, answer: str) -> answers.Result:
    """What the first release assigned keeps its tolerance: 0.5%, or three figures."""
    result, key = variant.judge(part.name, answer), variant.keys[part.name]
    if paper.assignment.half_marks or part.kind != "number" or key.within is not None or key.verify:
        return result
    size = abs(float(number_value(as_read(part, key.value))))
    wider = replace(key, figures=3), replace(key, within=size * FIRST_TOLERANCE if size < math.inf else 0)
    return next((each for old in wider if (each := judge(part, old, answer)).status == "right"), result)


def _judge(paper: Paper, seeds: list[int], slot: Slot, answer: str) -> Verdict:
    kind = slot.part.kind
    if slot.by_hand:
        return Verdict(TO_MARK, typeset=typed(answer) if kind == "manual" else "")
    try:
        result = _result(paper, paper.variant(slot.number, seeds[slot.number - 1]), slot.part, answer)
    except Exception as error:  # an author's `verify` may fail on an answer that nobody foresaw
        return Verdict(
            TO_MARK, message=tr("The check failed on this answer ({error}).", error=type(error).__name__)
        )
    status = result.status if result.status in ("right", "wrong", "unreadable", "missing") else TO_MARK
    value = None
    if status == "wrong" and kind in NUMERIC:
        with suppress(ValueError, TypeError, ArithmeticError):
            value = float(answers.read(answer, kind))
    return Verdict(status, result.reading, result.message, slip=result.slip, value=value)
