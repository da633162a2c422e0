"""Statements, and the only ways to make a theorem of one: assume it, prove it, chain, split or induct."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from learnable.language import tr
from learnable.terms import InputError, Term
from learnable.terms.markup import all_of
from learnable.terms.tree import INDEXED

from . import normal, rules
from .certificates import Line, certificate
from .context import Claim, Context, Helper, Open, traced
from .meaning import Formula, Junction, Values, formula, negation
from .polynomials import Atom, Poly, TooLarge, value_of

MAX_BRANCHES = 64
SEAL = object()

# Asked to derive a claim in a context. The context is consulted afterwards; the answer is ignored.
Prover = Callable[[Context, Claim], object]


@dataclass(frozen=True)
class Proposition:
    """For all values of the symbols at which `given` holds, `claim` is defined and true."""

    symbols: Mapping[str, str]
    given: tuple[Term, ...]
    claim: Term

    @property
    def variables(self) -> list[str]:
        return [name for name, kind in self.symbols.items() if not kind.endswith("function")]


@dataclass(frozen=True, eq=False)
class Assumption:
    """A statement taken on trust. The names in `fixed` stand for particular things, not for all values."""

    statement: Proposition
    fixed: frozenset[str]


@dataclass(frozen=True, eq=False)
class Theorem:
    """A statement, and how it was reached: by `method` from the theorems in `parts`, along `lines`."""

    statement: Proposition
    assumptions: frozenset[Assumption]
    seal: object = field(repr=False)
    method: str = field(default="assume", repr=False)
    parts: tuple[Theorem, ...] = field(default=(), repr=False)
    lines: tuple[Line, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if self.seal is not SEAL:
            raise TypeError("only the core makes theorems")

    @property
    def fixed(self) -> frozenset[str]:
        return _fixed(self.assumptions)


def _fixed(assumptions: Iterable[Assumption]) -> frozenset[str]:
    return frozenset().union(*(assumption.fixed for assumption in assumptions))


def _from(
    statement: Proposition, method: str, parts: Sequence[Theorem], lines: Iterable[Line] = ()
) -> Theorem:
    assumptions = frozenset().union(*(theorem.assumptions for theorem in parts))
    return Theorem(statement, assumptions, SEAL, method, tuple(parts), tuple(lines))


def assume(statement: Proposition, for_all: Iterable[str]) -> Theorem:
    fixed = frozenset(statement.symbols) - (set(for_all) & set(statement.variables))
    return Theorem(statement, frozenset([Assumption(statement, fixed)]), SEAL)


def branches(ctx: Context, hypothesis: Formula) -> list[Context]:
    """Contexts that together admit exactly the points of `ctx` at which the hypothesis holds."""
    if isinstance(hypothesis, Claim):
        return [rules.suppose(ctx, *hypothesis)]
    if not hypothesis.every:
        return [branch for part in hypothesis.parts for branch in branches(ctx, part)]
    found = [ctx]
    for part in hypothesis.parts:
        found = _limited([branch for context in found for branch in branches(context, part)])
    return found


def _limited(contexts: list[Context]) -> list[Context]:
    if len(contexts) > MAX_BRANCHES:
        raise TooLarge(tr("the hypotheses split into more than {n} cases", n=MAX_BRANCHES))
    return contexts


def establish(ctx: Context, goal: Formula, prover: Prover) -> bool:
    with ctx.journal.page() as needs:
        is_proved = _establish(ctx, goal, prover)
        if not is_proved:
            needs.clear()
    return is_proved


def _establish(ctx: Context, goal: Formula, prover: Prover) -> bool:
    if isinstance(goal, Claim):
        ctx.journal.aside(prover, ctx, goal)
        return ctx.holds(*goal)
    if goal.every:
        return all(establish(ctx, part, prover) for part in goal.parts)
    # Deny all the alternatives but one, and prove that one. The reversed order is contraposition.
    for *others, chosen in (goal.parts, goal.parts[::-1]):
        if all(
            establish(at, chosen, prover) for at in branches(ctx, negation(Junction(False, tuple(others))))
        ):
            return True
    return False


def _learn(ctx: Context, truth: Formula, prover: Prover, *source: object) -> list[Poly]:
    """Record the claims that follow from a true formula without a split into cases."""
    if isinstance(truth, Claim):
        ctx._record(*truth, "lemma" if len(source) > 1 else "interpose", *source)
        return [truth.poly]
    if truth.every:
        return [poly for part in truth.parts for poly in _learn(ctx, part, prover, *source)]
    possible = [part for part in truth.parts if not establish(ctx, negation(part), prover)]
    return _learn(ctx, (possible or truth.parts)[0], prover, *source) if len(possible) < 2 else []


@traced
def interpose(ctx: Context, goal: Formula, prover: Prover) -> list[Poly] | None:
    """Prove a formula and record it."""
    return _learn(ctx, goal, prover, goal) if establish(ctx, goal, prover) else None


class Argument:
    """One attempt to prove a statement. It keeps track of the theorems used."""

    def __init__(self, statement: Proposition, helper: Helper) -> None:
        self.statement = statement
        self._used: list[Theorem] = []
        kinds = statement.symbols
        symbols = {
            name: Atom("integer" if kinds[name] in rules.WHOLE_KINDS else "real", name=name)
            for name in statement.variables
        }
        self.values: Values = {name: value_of(symbol) for name, symbol in symbols.items()}
        ranges = [claim for name in symbols for claim in rules.range_of(self.values[name], kinds[name])]
        functions = {name: kind for name, kind in kinds.items() if name not in symbols}
        self._root = Context(helper, functions)._extend(tuple(ranges), tuple(symbols.values()))
        with self._root.journal.page() as self._needs:
            self._contexts = tuple(self._suppose(self._root, statement.given))

    @property
    def contexts(self) -> tuple[Context, ...]:
        """Together these admit exactly the points that the hypotheses admit."""
        return self._contexts

    def _suppose(self, ctx: Context, given: Sequence[Term]) -> list[Context]:
        """Take the hypotheses in any order in which each is defined under those before it."""
        failures = []
        for position, hypothesis in enumerate(given):
            is_conjunction = hypothesis.op == "and"
            rest = [*given[:position], *(hypothesis.args if is_conjunction else ()), *given[position + 1 :]]
            try:
                found = [ctx] if is_conjunction else branches(ctx, formula(ctx, hypothesis, self.values))
            except Open as failure:
                failures.append(failure)
                continue
            return _limited([context for branch in found for context in self._suppose(branch, rest)])
        if failures:
            raise failures[0]
        return [ctx]

    def instantiate(self, ctx: Context, theorem: Theorem, chosen: Values, prover: Prover) -> list[Poly]:
        """Record a theorem's claim at the chosen values, once its hypotheses are proved there."""
        with ctx.journal.page():
            return self._instantiate(ctx, theorem, chosen, prover)

    def _instantiate(self, ctx: Context, theorem: Theorem, chosen: Values, prover: Prover) -> list[Poly]:
        lemma = theorem.statement
        if self._root not in ctx.lineage:
            raise ValueError("the context belongs to another argument")
        for name in theorem.fixed & set(lemma.symbols):
            if self.statement.symbols.get(name) != lemma.symbols[name]:
                message = tr("{name!r} must be declared {kind}, as it is in the premise")
                raise InputError(message.format(name=name, kind=lemma.symbols[name]))
        values = {name: (self.values if name in theorem.fixed else chosen)[name] for name in lemma.variables}
        normal.admit(ctx, *values.values())
        for name, kind in lemma.symbols.items():
            if name not in values and self.statement.symbols.get(name) != kind:
                message = tr("{name!r} must be declared {kind}, as it is in the lemma")
                raise InputError(message.format(name=name, kind=kind))
            if kind in rules.WHOLE_KINDS:
                normal.require_integer(ctx, values[name])
        conditions = [claim for name in values for claim in rules.range_of(values[name], lemma.symbols[name])]
        for condition in conditions:
            if not establish(ctx, condition, prover):
                raise Open(*condition)
        for hypothesis in lemma.given:
            meaning = formula(ctx, hypothesis, values)
            if not establish(ctx, meaning, prover):
                raise Open(*_first_claim(meaning))
        self._used.append(theorem)
        return _learn(ctx, formula(ctx, lemma.claim, values), prover, theorem, tuple(values.items()))

    def conclude(self, prover: Prover) -> Theorem | None:
        with self._root.journal.page() as needs:
            for ctx in self._contexts:
                if not establish(ctx, formula(ctx, self.statement.claim, self.values), prover):
                    return None
        lines = certificate(self._contexts, [*self._needs, *needs])
        return _from(self.statement, "argument", list(dict.fromkeys(self._used)), lines)


def _first_claim(statement: Formula) -> Claim:
    return statement if isinstance(statement, Claim) else _first_claim(statement.parts[0])


def link(left: Term, relation: str, right: Term) -> Term:
    return Term("=>", (right, left)) if relation == "<==" else Term(relation, (left, right))


def overall(relations: Sequence[str]) -> str:
    """The relation between the two ends of a chain."""
    if len(relations) == 1:
        return relations[0]
    for family in (("=", "<=", "<"), ("=", ">=", ">"), ("<=>", "=>"), ("<=>", "<==")):
        if set(relations) <= set(family):
            return max(relations, key=family.index)
    signs = all_of(sorted(set(relations)))
    raise InputError(tr("a chain with {signs} says nothing about its two ends", signs=signs))


def chain(lines: Sequence[Term], relations: Sequence[str], steps: Sequence[Theorem]) -> Theorem:
    """Transitivity."""
    frame = steps[0].statement
    for left, relation, right, step in zip(lines[:-1], relations, lines[1:], steps, strict=True):
        if step.statement != replace(frame, claim=link(left, relation, right)):
            raise ValueError("the steps do not join up")
    return _from(replace(frame, claim=link(lines[0], overall(relations), lines[-1])), "chain", steps)


def detach(first: Theorem, implication: Theorem) -> Theorem:
    """What follows from a theorem is a theorem."""
    link = implication.statement.claim
    if link.op not in ("=>", "<=>") or first.statement != replace(implication.statement, claim=link.args[0]):
        raise ValueError("the implication starts from something else")
    return _from(replace(first.statement, claim=link.args[1]), "detach", [first, implication])


def by_cases(claim: Term, cover: Theorem, cases: Sequence[Theorem]) -> Theorem:
    """`cover` proves that one of the conditions holds, and each case proves the claim under its condition."""
    frame = replace(cover.statement, claim=claim)
    expected = [replace(frame, given=(*frame.given, condition)) for condition in cover.statement.claim.args]
    if cover.statement.claim.op != "or" or [case.statement for case in cases] != expected:
        raise ValueError("the cases do not match their conditions")
    return _from(frame, "cases", [cover, *cases])


def _renamed(term: Term, old: str, new: str) -> Term:
    name = new if term.op in ("symbol", *INDEXED) and term.name == old else term.name
    return Term(term.op, tuple(_renamed(arg, old, new) for arg in term.args), name)


class Induction:
    """Strong induction on a natural number, for all values of the symbols that are not `fixed`."""

    def __init__(self, statement: Proposition, name: str, fixed: frozenset[str]) -> None:
        if statement.symbols.get(name) not in rules.WHOLE_KINDS or name in fixed:
            raise InputError(
                tr("induction needs an integer symbol that no premise fixes, and {x!r} is not one", x=name)
            )
        self.statement, self.name, self.fixed = statement, name, fixed
        self.earlier = f"{name}#"
        current, earlier = Term("symbol", name=name), Term("symbol", name=self.earlier)
        self.is_natural = replace(statement, claim=Term(">=", (current, Term("number", name="0"))))
        smaller = Proposition(
            {**statement.symbols, self.earlier: statement.symbols[name]},
            (
                *(_renamed(term, name, self.earlier) for term in statement.given),
                Term("<", (earlier, current)),
            ),
            _renamed(statement.claim, name, self.earlier),
        )
        self.hypothesis = replace(assume(smaller, set(smaller.variables) - fixed - {name}), method="smaller")

    def conclude(self, natural: Theorem, step: Theorem) -> Theorem:
        if natural.statement != self.is_natural or step.statement != self.statement:
            raise ValueError("the induction proves something else")
        assumptions = (step.assumptions - self.hypothesis.assumptions) | natural.assumptions
        if (_fixed(assumptions) - self.fixed) & set(self.statement.variables):
            raise ValueError("the induction varies a symbol that a premise fixes")
        return Theorem(self.statement, assumptions, SEAL, "induction", (self.hypothesis, natural, step))
