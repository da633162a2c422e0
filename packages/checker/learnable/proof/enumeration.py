"""Try a premise at every point of a finite grid. That can refute it, and never proves it."""

from __future__ import annotations

import inspect
import itertools
import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial, wraps
from typing import Any

from learnable.language import grouped, tr, tr_count
from learnable.terms import InputError, Term, letter
from learnable.terms.markup import listed

from .core.intervals import Unsure
from .core.theorems import Proposition
from .failures import StepError
from .points import Tables, account, in_range
from .values import Point, Undefined

MAX_CASES = 1_000_000
ROUNDING = Fraction(1, 10**9)  # the relative error forgiven where a value came as a float

Test = Callable[..., object] | Mapping[str, Any]


class _Trial:
    """One point of the grid, with the quantities that `measures` computes there."""

    def __init__(self, statement: Proposition, case: Mapping[str, Any], measures: Mapping[str, Any]) -> None:
        self.statement, self.case, self.measures = statement, case, measures
        self.rounded = False
        values = {name: self._number(case[name]) for name in statement.variables if name in case}
        functions = set(measures) - set(statement.variables)
        self.point = Point(values, {name: partial(self._measure, name) for name in functions})

    def _number(self, value: Any) -> Fraction:
        if isinstance(value, numbers.Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        if not isinstance(value, numbers.Real) or not math.isfinite(value):
            raise InputError(f"an enumeration needs an int, a Fraction or a finite float, not {value!r}")
        self.rounded = True
        return Fraction(repr(float(value)))

    def _measure(self, name: str, *args: Any) -> Fraction:
        value = self.measures[name]
        if callable(value):
            value = value(*args, **_asked_for(value, len(args), self.case))
        number, kind = self._number(value), self.statement.symbols.get(name, "real")
        if not in_range(number, kind):
            raise StepError(f"{name} is declared {kind}, but the enumeration gives it the value {value}")
        return number

    def admitted(self) -> bool:
        """Whether the point meets those hypotheses that it has the values for so far."""
        values, kinds = self.point.values, self.statement.symbols
        known = [term for term in self.statement.given if term.names() <= {*values, *self.point.functions}]
        return all(in_range(x, kinds[name]) for name, x in values.items()) and all(map(self.holds, known))

    def measure_symbols(self) -> None:
        measured = [name for name in self.statement.variables if name in self.measures]
        self.point.values |= {name: self._measure(name) for name in measured}

    def holds(self, claim: Term) -> bool:
        if claim.op == "and":
            return all(map(self.holds, claim.args))
        exactly = self.point.holds(claim)
        if exactly or not self.rounded or claim.op not in ("=", "<=", ">="):
            return exactly
        left, right = map(self.point.value, claim.args)
        return abs(left - right).high <= ROUNDING * max(abs(left).high, abs(right).high)

    def could_fail(self, claim: Term) -> bool:
        """Not if the claim has a false antecedent, or only keeps a probability within 0 and 1."""
        if claim.op == "and":
            return any(map(self.could_fail, claim.args))
        if claim.op == "=>":
            return self.holds(claim.args[0]) and self.could_fail(claim.args[1])
        if claim.op not in ("<", "<=", ">", ">="):
            return True
        small, large = claim.args if claim.op.startswith("<") else claim.args[::-1]
        below = claim.op.replace(">", "<")
        extremes = [(small, (Term("number", name="1"), large)), (large, (small, Term("number", name="0")))]
        return not any(
            self._is_probability(side) and self.point.holds(Term(below, sides)) for side, sides in extremes
        )

    def _is_probability(self, term: Term) -> bool:
        measured = term.op in ("symbol", "apply") and term.name in self.measures
        return measured and self.statement.symbols[term.name].startswith("probability")


def _asked_for(function: Callable[..., Any], filled: int, case: Mapping[str, Any]) -> Mapping[str, Any]:
    """The values of the grid that the function names after its first `filled` parameters."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[filled:]
    except ValueError:  # some built-in functions have no signature
        return {}
    if not filled and any(each.kind is each.VAR_KEYWORD for each in parameters):
        return case
    return {each.name: case[each.name] for each in parameters if each.name in case}


def tabulating(test: Test, tables: Tables) -> Test:
    """The same test, noting in `tables` the exact values of functions that need only their arguments."""

    def noting(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def noted(*args: Any, **grid: Any) -> Any:
            value = function(*args, **grid)
            if args and not grid and isinstance(value, numbers.Rational):
                tables.setdefault(name, {})[", ".join(map(str, args))] = str(Fraction(value))
            return value

        return noted

    return (
        test if callable(test) else {name: noting(name, x) if callable(x) else x for name, x in test.items()}
    )


def enumerate_cases(
    name: str, statement: Proposition | None, test: Test, over: Mapping[str, Iterable[Any]]
) -> str:
    """Try a premise at every point of a grid that its hypotheses admit, and describe the grid.

    Parameters
    ----------
    name : str
        The premise's name, for messages.
    statement : Proposition or None
        Its formula and hypotheses, if it has a formula.
    test : mapping or callable
        A mapping gives each symbol that is not in `over` a number, or a function of names in `over`.
        The formula is then evaluated. A callable is a separate program, which says whether a point is right.
    over : mapping
        The values that each name runs through.

    Examples
    --------
    >>> enumerate_cases("squares", None, lambda n: n * n >= n, {"n": range(9)})
    'n = 0, …, 8 (9 cases)'
    """
    pools = {key: list(itertools.islice(values, MAX_CASES + 1)) for key, values in over.items()}
    if math.prod(map(len, pools.values())) > MAX_CASES:
        raise InputError(f"the enumeration of {name!r} is past the limit of {MAX_CASES:,} cases")
    counted = left_out = 0
    rounded = False
    for values in itertools.product(*pools.values()) if pools else ():
        case = dict(zip(pools, values, strict=True))
        failure = f"the premise {name!r} fails at " + ", ".join(f"{key} = {x}" for key, x in case.items())
        if callable(test):
            if statement is None or _Trial(statement, case, {}).admitted():
                counted += 1
                if not test(**case):
                    raise StepError(failure)
        elif statement is None:
            raise InputError(f"the premise {name!r} has no formula, so test= must be a predicate")
        else:
            trial = _Trial(statement, case, test)
            telling = _evaluate(trial, failure)
            counted += telling is True
            left_out += telling is False
            rounded |= trial.rounded
    if not counted:
        why = f": none of its {left_out:,} cases could have failed" if left_out else ""
        raise StepError(f"the enumeration of the premise {name!r} is empty{why}")
    notes = [tr_count("{count} case", "{count} cases", counted, count=grouped(counted))]
    if rounded:
        notes.append(tr("in floating point"))
    if left_out:
        notes.append(tr("leaving out {n} that could not have failed", n=grouped(left_out)))
    ranges = listed(_range_text(key, pool) for key, pool in pools.items())
    return tr("{ranges} ({notes})", ranges=ranges, notes=listed(notes))


def _evaluate(trial: _Trial, failure: str) -> bool | None:
    """Whether the formula, which must hold, could have failed here. None if the hypotheses do not hold."""
    claim = trial.statement.claim
    missing = sorted(set(trial.statement.symbols) - {*trial.case, *trial.measures})
    if missing:
        raise InputError(f"the enumeration has no value for {missing[0]!r}: name it in over= or test=")
    try:
        if not trial.admitted():
            return None
        trial.measure_symbols()
        if not trial.admitted():
            return None
        if not trial.holds(claim):
            raise StepError(f"{failure}: {account(trial.point, claim)}")
        return trial.could_fail(claim)
    except Undefined as cause:
        raise StepError(f"{failure}: it is undefined, because {cause}") from None
    except Unsure:
        raise StepError(f"{failure}: its sides cannot be compared exactly") from None


def _range_text(name: str, pool: Sequence[Any]) -> str:
    name = letter(name)
    is_whole = all(isinstance(x, int) for x in pool)
    if len(pool) > 3 and is_whole and pool == list(range(pool[0], pool[0] + len(pool))):
        return f"{name} = {pool[0]}, …, {pool[-1]}"
    values = ", ".join(map(str, pool[:12]))
    if len(pool) <= 12 and len(values) <= 70:
        return f"{name} ∈ {{{values}}}"
    return tr("{n} values of {name}", n=grouped(len(pool)), name=name)
