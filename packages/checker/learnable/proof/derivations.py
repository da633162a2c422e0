"""Read the lines of a derivation, have each step decided, and join the steps into one theorem."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from learnable.language import tr, tr_later
from learnable.terms import RELATIONS, InputError, Term, parse, parse_statement
from learnable.terms.parser import SPELLINGS

from . import second
from .core import theorems
from .core.theorems import Induction, Proposition, Theorem
from .display import Block, Row
from .failures import StepError
from .lemmas import Instance, Lemma
from .result import Result
from .search.statements import Hints, Use
from .verdicts import CLASH, decide, premises_clash

MAX_LINES = 100
LEADING = re.compile(r"\s*(<=>|<==|=>|[<>=!]=|[<>=≤≥≠⇒⇔⇐])?\s*(.*)", re.DOTALL)

# An editor puts its own way here, which decides only the steps that changed.
deciding: ContextVar[Callable[[Proposition, Hints], Result]] = ContextVar("deciding", default=decide)
ONE_WAY = {
    "=>": tr_later("It holds one way: begin the line with =>"),
    "<==": tr_later("It holds backwards: begin the line with <=="),
}

Hint = str | Lemma | Instance
Line = str | Sequence[Any]


class Case(NamedTuple):
    condition: str
    first: str
    lines: tuple[Line, ...]


def case(condition: str, first: str, *lines: Line) -> Case:
    """One case of a proof.

    Parameters
    ----------
    condition
        The statement that holds in this case.
    first, *lines
        A chain, as in `derive`, from which the claim follows under the condition.

    Examples
    --------
    >>> from learnable import proof
    >>> above = case("x >= 0", "Abs(x)", ("= x", "x is not negative"))
    >>> below = case("x < 0", "Abs(x)", ("= -x", "x is negative"), ("> x", "so -x is positive"))
    >>> proof.derive("Abs(x) >= x", above, below, symbols={"x": "real"}).steps
    3
    """
    return Case(condition, first, lines)


def as_list(items: Any) -> list[Any]:
    """One item, several or none."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str | Instance) else [items]


def _lemma(hint: object) -> Lemma | None:
    return hint.lemma if isinstance(hint, Instance) else hint if isinstance(hint, Lemma) else None


def _mark(hints: Iterable[Hint]) -> str:
    assumes = any(premise.proved for lemma in filter(None, map(_lemma, hints)) for premise in lemma.premises)
    return "premise" if assumes else "checked"


def read_hints(items: Iterable[Hint], symbols: Mapping[str, str]) -> Hints:
    hints = Hints()
    for item in items:
        lemma = _lemma(item)
        if isinstance(item, str):
            hints = hints.with_text(item, symbols)
        elif lemma is None:
            raise InputError(f"a hint is text, a premise or a derivation, not {type(item).__name__}")
        elif lemma.proved:
            at = item.arguments if isinstance(item, Instance) else {}
            use = Use(lemma.proved, {name: parse(text, symbols) for name, text in at.items()})
            hints = replace(hints, uses=(*hints.uses, use))
    return hints


def _proved(statement: Proposition, hints: Hints, step: str, case: str = "") -> Theorem:
    result = deciding.get()(statement, hints)
    if result.theorem is None:
        is_false = result.verdict == "refuted"
        failure = tr("{step} is refuted: {reason}") if is_false else tr("{step} is undecided: {reason}")
        failure = failure.format(step=step, reason=result.reason)
        failure = tr("in the case {case}, {failure}", case=case, failure=failure) if case else failure
        raise StepError(failure, result, statement)
    return result.theorem


def _one_way(step: Proposition, hints: Hints) -> str:
    """What to write in the place of an equivalence that was not proved."""
    before, after = step.claim.args
    for arrow, advice in ONE_WAY.items():
        if deciding.get()(replace(step, claim=theorems.link(before, arrow, after)), hints):
            return tr(advice)
    return ""


class Chain:
    """Lines joined by relations. If the first is a statement with a reason, the claim is the last."""

    def __init__(
        self,
        first: str,
        lines: Sequence[Line],
        symbols: Mapping[str, str],
        shared: list[Hint],
        reason: Hint = "",
    ) -> None:
        if len(lines) > MAX_LINES:
            raise InputError(tr("a chain is past the limit of {n} lines", n=MAX_LINES))
        self.lemmas = [lemma for item in shared if (lemma := _lemma(item))]
        self.shared, self.symbols = shared, symbols
        self.rows: list[Row] = []
        self.hints: list[Hints] = []  # for each row that is checked
        if reason or not lines:
            self._add(Row("", parse_statement(first, symbols), first), reason, [])
        else:
            self.rows.append(Row("", parse(first, symbols), first))
        for line in lines:
            self._read(line)
        start, end = self.rows[0], self.rows[-1]
        if start.mark and "<==" in self.relations:
            raise InputError(
                tr("a chain that starts from a proved line runs forwards, so it cannot have <==")
            )
        self.claim = (
            end.term if start.mark else theorems.link(start.term, theorems.overall(self.relations), end.term)
        )

    @property
    def relations(self) -> list[str]:
        return [row.relation for row in self.rows[1:]]

    def _read(self, line: Line) -> None:
        text, *rest = as_list(line) or [None]
        parts = LEADING.fullmatch(text) if isinstance(text, str) else None
        if parts is None:
            raise InputError(f"a line is (text, reason) or (text, reason, hints), not {line!r}")
        term = parse(parts[2], self.symbols)
        relation = SPELLINGS.get(parts[1], parts[1]) or "<=>"
        if self.rows[0].term.is_statement:
            if not term.is_statement or relation in RELATIONS:
                message = tr("in a chain of statements, {text!r} must be one, alone or after => or <==")
                raise InputError(message.format(text=text))
        elif term.is_statement or relation not in RELATIONS:
            message = tr("in a chain of expressions, {text!r} must be a relation and then an expression")
            raise InputError(message.format(text=text))
        own = [hint for part in rest[1:] for hint in as_list(part)]
        self._add(Row(relation, term, parts[2]), rest[0] if rest else "", own)

    def _add(self, row: Row, reason: Hint, own: list[Hint]) -> None:
        if lemma := _lemma(reason):
            own, reason = [reason, *own], lemma.name or tr("shown above")
        if not isinstance(reason, str):
            raise InputError(f"the reason for {row.text!r} must be text, a premise or a derivation")
        self.lemmas += [lemma for item in own if (lemma := _lemma(item))]
        self.hints.append(read_hints([*own, *self.shared], self.symbols))
        self.rows.append(row._replace(reason=reason, mark=_mark([*own, *self.shared])))

    def prove(self, frame: Proposition, smaller: Induction | None, case: str = "") -> Theorem:
        told = (replace(hints, smaller=smaller) for hints in self.hints)
        start, opening, steps = self.rows[0], None, []
        if start.mark:
            opening = _proved(replace(frame, claim=start.term), next(told), f"`{start.text}`", case)
            second.describe(opening, start.reason)
        for number, (before, row) in enumerate(pairwise(self.rows), 1):
            claim = theorems.link(before.term, row.relation, row.term)
            description = tr(
                "step {n}, {claim},", n=number, claim=f"`{before.text}  {row.relation}  {row.text}`"
            )
            hints = next(told)
            try:
                found = _proved(replace(frame, claim=claim), hints, description, case)
            except StepError as error:
                error.advice = _one_way(replace(frame, claim=claim), hints) if row.relation == "<=>" else ""
                raise
            second.describe(found, row.reason)
            steps.append(found)
        if opening and not steps:
            return opening
        joined = theorems.chain([row.term for row in self.rows], self.relations, steps)
        return theorems.detach(opening, joined) if opening else joined


class Script:
    """A whole derivation: one chain, or a claim with a chain for each case."""

    def __init__(
        self,
        first: str,
        lines: Sequence[Line | Case],
        symbols: Mapping[str, str],
        shared: list[Hint],
        reason: Hint,
    ) -> None:
        self.cases = [line for line in lines if isinstance(line, Case)]
        if self.cases and len(self.cases) != len(lines):
            raise InputError("a derivation has either lines or cases, not both")
        self.conditions = [parse_statement(part.condition, symbols) for part in self.cases]
        self.chains = [Chain(part.first, part.lines, symbols, shared) for part in self.cases]
        self.chains = self.chains or [Chain(first, lines, symbols, shared, reason)]
        self.claim = parse_statement(first, symbols) if self.cases else self.chains[0].claim
        self.terms = [*self.conditions, *(row.term for chain in self.chains for row in chain.rows)]
        self.hints = [hints for chain in self.chains for hints in chain.hints]
        self.lemmas = [lemma for chain in self.chains for lemma in chain.lemmas]

    @property
    def blocks(self) -> list[Block]:
        if not self.cases:
            return [Block(None, "", self.chains[0].rows)]
        parts = zip(self.conditions, self.cases, self.chains, strict=True)
        return [Block(condition, part.condition, chain.rows) for condition, part, chain in parts]

    def prove(self, frame: Proposition, variable: str | None) -> Theorem:
        whole = self._whole(frame, variable)
        uses = [
            use for hints in self.hints for use in hints.uses if use.theorem.assumptions & whole.assumptions
        ]
        if len({use.theorem for use in uses}) > 1 and premises_clash(frame, uses, self.terms):
            raise StepError(tr(CLASH))
        try:
            second.verify(whole)  # the steps are verified already; this checks how they are joined
        except second.Disagreement as refusal:
            raise StepError(str(refusal)) from None
        return whole

    def _whole(self, frame: Proposition, variable: str | None) -> Theorem:
        if variable is None:
            return self._prove(frame, None)
        induction = Induction(frame, variable, frozenset().union(*(hints.fixed for hints in self.hints)))
        needed = tr("{claim}, which the induction needs,", claim=f"`{variable} >= 0`")
        natural = _proved(induction.is_natural, Hints(), needed)
        second.describe(natural, "the induction runs over natural numbers")
        return induction.conclude(natural, self._prove(frame, induction))

    def _prove(self, frame: Proposition, smaller: Induction | None) -> Theorem:
        if not self.cases:
            return self.chains[0].prove(frame, smaller)
        either = replace(frame, claim=Term("or", tuple(self.conditions)))
        cover = _proved(either, Hints(), tr("that the cases cover every value"))
        second.describe(cover, "the cases cover every value")
        proved = []
        for condition, part, chain in zip(self.conditions, self.cases, self.chains, strict=True):
            narrowed = replace(frame, given=(*frame.given, condition))
            found = chain.prove(narrowed, smaller, part.condition)
            if found.statement != narrowed:
                same = {name: Term("symbol", name=name) for name in frame.variables}
                hints = Hints(uses=(Use(found, same),))
                found = _proved(narrowed, hints, tr("that the chain gives the claim"), part.condition)
            proved.append(found)
        return theorems.by_cases(frame.claim, cover, proved)
