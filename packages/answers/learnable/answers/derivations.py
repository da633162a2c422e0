"""Judge a derivation. Right needs proved steps through a milestone to the goal, and wrong a refuted step."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from learnable.answers.formulas import respell
from learnable.answers.lines import Line, Relation, read_lines
from learnable.answers.milestones import Route, holds
from learnable.answers.parts import Key, Result, Status
from learnable.answers.spelling import Unreadable
from learnable.language import tr, tr_later
from learnable.terms import Term

LONGEST_DEFINITION = 80
CHECKED = tr_later("Checked each step, for all values, with the step checker.")
NO_WORK = tr_later("No line shows the main step from the first line to the last. Write it out.")
NOT_THERE = tr_later("The work does not reach the form asked for.")
FAILS = tr_later("The step from {before} to {after} fails for {values}.")
NO_STEP = tr_later("The line {after} is not a step from {before}, and is not true by itself.")
UNDECIDED = tr_later("The checker could not decide the step to {after}. Try smaller steps.")
UNREAD = tr_later("The line “{line}” could not be read as a formula in the exercise's letters.")
CONTRADICTS = tr_later("The line {after} does not agree with the result before it.")


def judge_derivation(text: str, model: list[Relation], key: Key) -> Result:
    route = Route(model, key)  # a fault here is the author's
    letters = {name for name, _ in route.points[0]}
    try:
        lines, unread = _in_letters(read_lines(text, route.first, strict=False), letters)
    except Unreadable as error:
        return Result("unreadable", message=str(error))
    work = _Work(route, key)
    status, message = work.follow(lines)
    suspects = [line for line in unread if _may_be_step(line.readings[0], route.first, letters)]
    if named := suspects or (unread if status != "right" else []):
        status, message = "manual" if lines else "unreadable", tr(UNREAD, line=named[0].typed)
    return Result(status, "; ".join(map(str, work.taken)), message, tr(CHECKED))


def _may_be_step(unread: Relation, first: Relation, letters: set[str]) -> bool:
    """Not if it is an equation among inequalities, bounds Pr[BAD] or E_out, or has other letters only."""
    sides = (side.name for side in (unread.left, unread.right) if side.op == "symbol")
    is_background = any(re.fullmatch(r"P|[A-Z]_\w+", name) and name not in letters for name in sides)
    is_law = unread.is_parsed() and not any({name, name.swapcase()} & letters for name in unread.names())
    return not (unread.relation == "=" != first.relation or is_background or is_law)


def _in_letters(lines: list[Line], letters: set[str]) -> tuple[list[Line], list[Line]]:
    """The lines in the exercise's letters, and those that cannot be put so. A student may define a letter."""
    defined: dict[str, Term] = {}

    def own(term: Term) -> Term:
        if term.op == "symbol":
            return defined.get(term.name) or respell(term, letters)
        return term._replace(args=tuple(map(own, term.args)))

    kept, unread = [], []
    for line in lines:
        name, sign, value = line.readings[0]
        try:
            is_new = name.op == "symbol" and not {name.name, name.name.swapcase()} & {*letters, *defined}
            if sign == "=" and is_new and name.name.isidentifier() and len(str(value)) <= LONGEST_DEFINITION:
                defined[name.name] = respell(value, letters)
            else:
                readings = [Relation(own(left), sign, own(right)) for left, _, right in line.readings]
                kept.append(line._replace(readings=readings, start=None))
                with suppress(Unreadable):  # a chain may begin with Pr[BAD]
                    kept[-1] = kept[-1]._replace(start=line.start and own(line.start))
        except Unreadable:
            unread.append(line)
    return kept, unread


class _Work:
    """A student's lines, followed from the key's first line."""

    def __init__(self, route: Route, key: Key) -> None:
        self.route, self.key = route, key
        self.steps = [route.first]
        self.taken: list[Relation] = []  # each line, in the reading that was judged
        self.has_worked = False

    def follow(self, lines: list[Line]) -> tuple[Status, str]:
        route, has_arrived = self.route, False
        for place, line in enumerate(lines):
            if goal := next((one for one in self._claims(line) if route.same(one, route.goal)), None):
                has_arrived = True
                if self.has_worked:
                    self._follows(route.goal)  # the way to their form may lie through the key's
                    return self._step(line._replace(readings=[goal])) or self._after(lines[place + 1 :])
                self.taken.append(goal)  # it may say where the work is going
            elif fact := next(filter(self._is_fact, line.readings), None):
                self.taken.append(fact)
            elif fault := self._step(line):
                # What comes before the first line may only lead up to it.
                is_early = any(route.same(later.readings[0], route.first) for later in lines[place + 1 :])
                return ("manual", fault[1]) if is_early else fault
        is_reversed = self.key.direction == "<=>" and route.same(self.steps[-1], route.first)
        if has_arrived and self.has_worked and is_reversed and self._follows(route.goal) is None:
            return "right", ""  # from the goal back to the first line, by equivalences
        return "manual", tr(NO_WORK) if has_arrived and not self.has_worked else tr(NOT_THERE)

    def _claims(self, line: Line) -> list[Relation]:
        """A chain that ends in the goal's last term may have begun with its first."""
        last = line.readings[0]
        if (
            line.start == (step := self.steps[-1]).left
            and last.relation == step.relation
            and self._is_fact(last)
        ):
            return [*line.readings, step._replace(right=last.right)]
        return line.readings

    def _is_fact(self, line: Relation) -> bool:
        """No proof rests on a side fact. One in all the letters is a step, perhaps with a wrong sign."""
        if self._is_assumption(line):
            return any(holds(line, point) for point in self.route.points) or line.relation == "="
        may_be_step = self.key.direction == "<=>" and line.relation != "=" and self._is_whole(line)
        return not may_be_step and self.route.always(line)

    def _is_assumption(self, line: Relation) -> bool:
        """Such as N >= d, or delta = 0.05."""
        return not (line.left.args or line.right.args or self._is_whole(line))

    def _is_whole(self, line: Relation) -> bool:
        return line.names() >= self.route.goal.names()

    def _follows(self, after: Relation) -> Any:
        """Add the line to the steps if it is proved; if not, give the checker's result."""
        earlier = self.steps[::-1] if self.key.direction == "<=>" else self.steps[-1:]
        for before in earlier:  # all equivalent, but the checker may find only some of the proofs
            result = self._check(before, after)
            if result is None or result.verdict == "proved":
                self.steps.append(after)
                self.has_worked = self.has_worked or self.route.shows_work(after)
                return None
            if result.verdict == "refuted":
                break
        return result

    def _step(self, line: Line) -> tuple[Status, str] | None:
        """Take the reading that follows, or else say why none does."""
        results = []
        for after in line.readings:
            results.append(self._follows(after))
            if results[-1] is None:
                self.taken.append(after)
                return None
        after = line.readings[0]
        self.taken.append(after)
        if any(result.verdict != "refuted" for result in results):
            return "manual", tr(UNDECIDED, after=after)
        if not self._is_meant_as_step(line):
            return "manual", tr(NO_STEP, before=self.steps[-1], after=after)
        values = ", ".join(f"{name} = {at}" for name, at in (results[0].counterexample or {}).items())
        return "wrong", tr(FAILS, before=self.steps[-1], after=after, values=values)

    def _is_meant_as_step(self, line: Line) -> bool:
        """It might instead be a condition, rest on one, be the case of equality, or be part of a remark."""
        after, goal = line.readings[0], self.route.goal
        is_alike = ("=" in after.relation, len(after.relation)) == ("=" in goal.relation, len(goal.relation))
        has_letters = len(after.names()) > 1 and after.left.names() and after.right.names()
        is_condition = not (self._is_whole(after) or has_letters)
        has_assumed = any(self._is_assumption(one) and not self.route.always(one) for one in self.taken)
        return is_alike and not (is_condition or has_assumed or line.in_doubt)

    def _after(self, lines: list[Line]) -> tuple[Status, str]:
        """The work may go on past the goal, but may not end in a rival to it."""
        for line in lines:
            rivals = [one for one in line.readings if self._may_rival(one)]
            if rivals and not any(self.route.always(one, given=self.route.goal) for one in rivals):
                return "manual", tr(CONTRADICTS, after=rivals[0])
        return "right", ""

    def _may_rival(self, line: Relation) -> bool:
        """An equation may rewrite a side of the goal. One whose sides differ in letters gives a value."""
        return (
            line.left.names() == line.right.names() != set() if line.relation == "=" else self._is_whole(line)
        )

    def _check(self, before: Relation, after: Relation) -> Any:
        if before == after:
            return None
        direction = self.key.direction
        pair = f"{after}, {before}" if direction == "<=" else f"{before}, {after}"
        claim = re.sub(r"\be\b", "E", f"{'Equivalent' if direction == '<=>' else 'Implies'}({pair})")
        return _prove(claim, tuple(self.key.symbols.items()), tuple(self.key.given))


@lru_cache(maxsize=1000)  # a class of students takes the same few steps
def _prove(claim: str, symbols: tuple[tuple[str, str], ...], given: tuple[str, ...]) -> Any:
    from learnable import proof

    return proof.check(claim, symbols=dict(symbols), given=list(given))
