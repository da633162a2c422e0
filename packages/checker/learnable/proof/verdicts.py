"""Proved, refuted or undecided."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from learnable.language import tr, tr_count, tr_later
from learnable.terms import Term
from learnable.terms.markup import all_of, clauses

from . import second
from .core.context import Claim, Open
from .core.polynomials import TooLarge
from .core.theorems import Proposition, Theorem
from .notation import as_term, claim_text
from .points import FAILURES, Counterexample, Explorer, names_of
from .result import Result
from .search.statements import WORK, Attempt, Hints, Use, by_induction, induction_candidates

FALSE = Term(">", (Term("number", name="0"), Term("number", name="0")))
MAX_REASON = 300
CLASH = tr_later("the hypotheses and the premises are contradictory")
ABSURD = tr_later("the hypotheses are contradictory")


def decide(statement: Proposition, hints: Hints) -> Result:
    """A claim is proved only if the core finds a proof and SymPy confirms it."""
    result = _ask_core(statement, hints)
    try:
        if result.theorem:
            second.verify(result.theorem)
    except second.Disagreement as refusal:
        result = Result("undecided", str(refusal))
    return replace(result, statement=statement)


def _ask_core(statement: Proposition, hints: Hints) -> Result:
    """Try a short search, then for a counterexample, and only then a long search."""
    grounded, general = _with_premises(statement, hints)
    if objection := _vacuity(grounded):
        return Result("undecided", objection)
    attempt = Attempt(statement, hints, hints.work // 6)
    theorem = None if hints.induction else attempt.run()
    if theorem is None and hints.uses and not hints.induction and not _functions(statement):
        # Lemmas that the step does not need can use up the short search.
        unaided = Attempt(statement, replace(hints, uses=(), smaller=None), hints.work // 6)
        if theorem := unaided.run():
            attempt, hints = unaided, unaided.hints
    if theorem is None:
        # A point cannot be checked against a premise about all values, so it refutes only what none bears on.
        in_doubt = general & names_of(grounded)
        has_functions = general & _functions(statement)
        found = None if has_functions else Explorer(grounded).counterexample()
        if found and not in_doubt:
            return Result("refuted", _refutation(found, statement, grounded), found.values)
        theorem, attempt = _try_harder(attempt)
        if theorem is None and found:
            doubt = tr("unless what is assumed of {names} rules out these values, it is false: {why}")
            why = _refutation(found, statement, grounded)
            return Result("undecided", doubt.format(names=all_of(sorted(in_doubt)), why=why))
    if theorem is None:
        notes = [_any_function(statement)] if hints.fixed & _functions(statement) else []
        return Result("undecided", clauses([*_obstacles(attempt), *notes]))
    if attempt.argument and all(ctx.is_absurd for ctx in attempt.argument.contexts):
        return Result("undecided", tr(CLASH if hints.uses else ABSURD))
    assumptions = [each for use in hints.uses for each in use.theorem.assumptions]
    is_general = any(each.fixed < set(each.statement.symbols) for each in assumptions)
    if is_general and premises_clash(statement, hints.uses, [statement.claim]):
        return Result("undecided", tr(CLASH))
    reason = tr("it holds for every value that the hypotheses admit")
    if theorem.assumptions:
        reason = tr("it holds for every value that the hypotheses admit, given the premises")
    return Result("proved", reason, theorem=theorem)


def _functions(statement: Proposition) -> set[str]:
    return names_of(statement) - set(statement.variables)


def _any_function(statement: Proposition) -> str:
    names = _functions(statement)
    return tr_count(
        "{names} is treated as any function that the premises allow",
        "{names} are treated as any functions that the premises allow",
        len(names),
        names=all_of(sorted(names)),
    )


def _refutation(found: Counterexample, statement: Proposition, grounded: Proposition) -> str:
    """The point and the two sides, without the quantities of premises that the claim has no part in."""
    names = names_of(statement)
    premises = grounded.given[len(statement.given) :]
    about = set().union(*(premise.names() for premise in premises))
    is_about_functions = bool(about & _functions(statement))
    hidden = set() if is_about_functions else about - names
    where = ", ".join(
        f"{key} = {x}" for key, x in found.values.items() if key.partition("(")[0] not in hidden
    )
    account = tr("at {point}, {account}", point=where, account=found.account) if where else found.account
    if is_about_functions:
        message = tr("it does not follow from the premises, since {cause}: {account}")
        return message.format(cause=_any_function(statement), account=account)
    return account


def _try_harder(attempt: Attempt) -> tuple[Theorem | None, Attempt]:
    statement, hints = attempt.statement, attempt.hints
    if hints.induction:
        return by_induction(statement, hints), attempt
    for name in induction_candidates(statement, hints) if attempt.open_goal else ():
        if theorem := by_induction(statement, replace(hints, induction=name), hints.work // 5):
            return theorem, attempt
    if attempt.work < 0:
        attempt = Attempt(statement, hints, hints.work)
        return attempt.run(), attempt
    return None, attempt


def _with_premises(statement: Proposition, hints: Hints) -> tuple[Proposition, set[str]]:
    """Add the premises about particular quantities to the hypotheses, and name what the others are about."""
    theorems = [use.theorem for use in hints.uses]
    # The induction hypothesis is about the functions and the quantities that premises fix. Of the other
    # symbols it says nothing new: if the induction is right, it holds at all their values.
    general = set(hints.smaller.hypothesis.fixed - {hints.smaller.name} if hints.smaller else ())
    added = []
    for assumption in dict.fromkeys(a for theorem in theorems for a in sorted(theorem.assumptions, key=repr)):
        premise = assumption.statement
        if set(premise.symbols) <= assumption.fixed & set(statement.symbols):
            added.append(
                Term("=>", (Term("and", premise.given), premise.claim)) if premise.given else premise.claim
            )
        else:
            general |= assumption.fixed
    return replace(statement, given=(*statement.given, *added)), general


_satisfiable: set[object] = set()  # the steps of a derivation share their hypotheses


def _vacuity(statement: Proposition) -> str | None:
    """Why the claim might hold only for want of any point to hold at."""
    if statement.claim.op == "=>":
        statement = replace(statement, given=(*statement.given, statement.claim.args[0]))
    key = (tuple(statement.symbols.items()), statement.given)
    if not statement.given or key in _satisfiable:
        return None
    if not Explorer(statement).is_satisfiable(slack=0):
        # An equation with no rational solution is accepted if it nearly holds and leads to no contradiction.
        is_near = Explorer(statement).is_satisfiable(slack=Fraction(1, 10**9))
        if Attempt(replace(statement, claim=FALSE), Hints(), WORK // (30 if is_near else 6)).run():
            return tr(ABSURD)
        if not is_near:
            return tr("no values were found that satisfy the hypotheses, which may be contradictory")
    _satisfiable.add(key)
    return None


def premises_clash(statement: Proposition, uses: Sequence[Use], terms: Sequence[Term]) -> bool:
    """Whether the premises, at the arguments in the terms, contradict the hypotheses or each other."""
    assumed = tuple(use for use in uses if use.theorem.assumptions)
    attempt = Attempt(statement, Hints(uses=assumed, library=()), WORK // 6)
    with suppress(*FAILURES):
        return bool(assumed) and attempt.finds_contradiction(terms)
    return False


def _obstacles(attempt: Attempt) -> list[str]:
    obstacle = attempt.obstacle
    if name := attempt.hints.induction:
        return [tr("the induction on {name} was not completed; write out its cases with derive", name=name)]
    if isinstance(obstacle, TooLarge):
        return [str(obstacle)]
    written = attempt.written()
    if not isinstance(obstacle, Open):
        reason = tr("the search reached its limit on work")
        if attempt.open_goal:
            claim = claim_text(attempt.open_goal, written)
            reason = tr("the search reached its limit on work with this goal open: {claim}", claim=claim)
    elif obstacle.signs is None:
        reason = tr("this side condition is open: {x} is an integer", x=as_term(obstacle.poly, written))
    else:
        is_goal, claim = bool(attempt.open_goal), claim_text(Claim(obstacle.poly, obstacle.signs), written)
        reason = tr("this goal is open: {claim}") if is_goal else tr("this side condition is open: {claim}")
        reason = reason.format(claim=claim)
    if len(reason) > MAX_REASON:
        reason = reason[:MAX_REASON] + " ..."
    unproved = [n for n, fact in enumerate(attempt.hints.facts, 1) if fact in attempt.unproved_hints]
    return [reason, *(tr("statement {n} of the hints was not proved", n=n) for n in unproved)]
