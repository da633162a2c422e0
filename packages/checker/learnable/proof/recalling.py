"""Compare a recalled formula with the chains that prove the result which it names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from learnable.terms import InputError, Term, number, operation, parse, parse_statement, symbol
from learnable.terms.tree import INDEXED

from .core import rules
from .core.meaning import SIGNS
from .core.theorems import Proposition
from .points import names_of
from .search.statements import Hints
from .verdicts import decide

RELATION = {signs: op for op, signs in SIGNS.items()}
NAMED = ("symbol", "apply")

Record = Mapping[str, Any]


def proposition(record: Record) -> Proposition:
    """The statement that `Lemma.record` wrote down."""
    claim, *given = (parse_statement(text, record["symbols"]) for text in (record["claim"], *record["given"]))
    return Proposition(record["symbols"], tuple(given), claim)


def objection(recall: Record, at: Mapping[str, str], results: Sequence[Record]) -> str:
    """Why the recalled formula is a case of none of the results, or "" if it is a case of one."""
    objections = []
    for result in results:
        try:
            _Comparison(proposition(recall), proposition(result), at).confirm()
            return ""
        except InputError as error:
            objections.append(f"Its chain proves `{result['claim']}`, and {error}.")
    return " ".join(objections)


class _Comparison:
    """A name of the original means what `at` says, or else itself, or else the name in its place."""

    def __init__(self, copy: Proposition, original: Proposition, at: Mapping[str, str]) -> None:
        self.copy, self.original = copy, original
        self.values = {symbol(name): symbol(name) for name in original.variables if name in copy.variables}
        self.functions = {name: name for name in copy.symbols if name not in copy.variables}
        for old, new in at.items():
            if new in self.functions:
                self.functions[old] = new
            else:
                self.values[parse(old, original.symbols)] = parse(new, copy.symbols)
        self._align(original.claim, copy.claim)

    def _align(self, old: Term, new: Term) -> None:
        """Only a name is taken for a name: a longer term could make up for a wrong constant."""
        is_alike = (old.op, len(old.args)) == (new.op, len(new.args))
        if old in self.values:
            return
        if old.op == "apply" and is_alike:
            self.functions.setdefault(old.name, new.name)
        elif old.op in NAMED and new.op in NAMED:
            if old.name in self.original.symbols and old.name not in self.functions:
                self.values[old] = new
            return
        for parts in zip(old.args, new.args, strict=True) if is_alike else ():
            self._align(*parts)

    def _translated(self, term: Term, indices: frozenset[str] = frozenset()) -> Term:
        if term.op == "symbol" and term.name in indices:
            return symbol(f"{term.name}#")  # so that no name of the copy is captured
        if term in self.values and not term.names() & indices:
            return self.values[term]
        if term.op in INDEXED:
            body, *limits = term.args
            args = [self._translated(limit, indices) for limit in limits]
            return Term(term.op, (self._translated(body, indices | {term.name}), *args), f"{term.name}#")
        if term.op == "symbol" or (term.op == "apply" and term.name not in self.functions):
            raise InputError(f"at= does not say what `{term}` stands for")
        name = self.functions[term.name] if term.op == "apply" else term.name
        return Term(term.op, tuple(self._translated(arg, indices) for arg in term.args), name)

    def _conditions(self) -> Iterator[Term]:
        """The hypotheses and the kinds, but not the kind of the quantity that is bounded."""
        yield from self.original.given
        used = names_of(self.original)
        for name, kind in self.original.symbols.items():
            x = symbol(name)
            if name in used and x in self.values and x not in self.original.claim.args[:1]:
                yield from (
                    operation(RELATION[signs], x, number(c)) for c, signs in rules.KINDS[kind].items()
                )
                yield from [operation("=", operation("floor", x), x)] if kind in rules.WHOLE_KINDS else []

    def confirm(self) -> None:
        claim = self._translated(self.original.claim)
        for condition in map(self._translated, self._conditions()):
            if not decide(replace(self.copy, claim=condition), Hints()):
                raise InputError(f"its hypothesis `{condition}` is not shown")
        if claim != self.copy.claim:
            result = decide(replace(self.copy, given=(*self.copy.given, claim)), Hints())
            if not result:
                raise InputError(f"from `{str(claim).replace('#', '')}` the formula is {result}")
