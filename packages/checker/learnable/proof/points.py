"""Look for particular points: one that satisfies the hypotheses, or one at which the claim fails.

Floating-point samples suggest the points. Each is then judged by `values`, exactly or by intervals.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from learnable.language import tr
from learnable.terms import Term
from learnable.terms.markup import joined

from .core import rules, theorems
from .core.context import ANY, NULL, Claim, Context, Open, sign
from .core.intervals import Unsure
from .core.meaning import SIGNS, formula, negation
from .core.polynomials import Rational, TooLarge, factor, value_of
from .core.theorems import Argument, Proposition
from .search import samples
from .search.prover import OutOfWork, Prover
from .values import Point, Undefined, number_text

WORK = 6000
GRID_POINTS = 150
TABLE_POINTS = 1000
SAMPLED_POINTS = 40
SIMPLE = [
    Fraction(x) for x in ("1", "2", "1/2", "0", "3", "-1", "1/10", "5", "-2", "10", "9/10", "100", "1e-8")
]
SMALL = SIMPLE[:4]
WHOLE = [x for x in SIMPLE[:5] if x.denominator == 1]
CANCELLING = [Fraction(x) for x in (1, -1, 0)]  # so that a sum of an unknown function can be zero
FAILURES = (Open, Unsure, TooLarge, OutOfWork, RecursionError)

Pool = Sequence[Fraction]
Table = dict[tuple[str, tuple[Rational, ...]], Fraction]
# The known values of functions by their arguments, as in {"B": {"2, 2": "3"}}.
Tables = dict[str, dict[str, str]]


class Counterexample(NamedTuple):
    values: dict[str, Fraction]
    account: str


def in_range(value: Rational, kind: str) -> bool:
    kind = kind.removesuffix("function").strip() or "real"
    is_whole = value.denominator == 1 or kind not in rules.WHOLE_KINDS
    return is_whole and all(sign(value - bound) & signs for bound, signs in rules.KINDS[kind].items())


def names_of(statement: Proposition) -> set[str]:
    """The symbols and functions that its claim or its hypotheses mention."""
    return statement.claim.names().union(*(term.names() for term in statement.given))


def _fraction(x: float) -> Fraction:
    exact = Fraction(float(x))
    near = (exact.limit_denominator(10**digits) for digits in (2, 4, 7, 15, 40))
    return next((guess for guess in near if abs(guess - exact) <= abs(exact) / 10**13), exact)


class Explorer:
    """Candidate points for a statement."""

    def __init__(self, statement: Proposition) -> None:
        named = names_of(statement).union(statement.variables)
        kinds = {name: kind for name, kind in statement.symbols.items() if name in named}
        self.statement = replace(statement, symbols=kinds)  # an idle function would repeat points
        self.has_functions = len(statement.variables) < len(kinds)
        self._random = random.Random(0)
        self.prover = Prover(WORK)

    def _argument(self) -> Argument:
        try:
            return Argument(self.statement, self.prover.side_condition)
        except Open:
            return Argument(replace(self.statement, given=()), self.prover.side_condition)

    def _point(self, values: dict[str, Fraction], table: Table, pool: Pool = SMALL) -> tuple[Point, Table]:
        """Where the table is silent an unknown function takes small values; every kind allows 1."""
        used: Table = {}

        def function(name: str) -> Callable[..., Rational]:
            def look_up(*args: Rational) -> Rational:
                value = table.get((name, args), self._random.choice(pool))
                return used.setdefault((name, args), value if in_range(value, kinds[name]) else Fraction(1))

            return look_up

        kinds = self.statement.symbols
        return Point(values, {name: function(name) for name in kinds if name not in values}), used

    def _grid(self, function_values: Pool = SMALL) -> Iterator[tuple[Point, Table]]:
        names = self.statement.variables
        pools = [[x for x in SIMPLE if in_range(x, self.statement.symbols[name])] for name in names]
        tries = max(60 >> len(names), 2) if self.has_functions else 1
        for width in range(1, len(SIMPLE) + 1):
            for picks in itertools.product(*(range(min(width, len(pool))) for pool in pools)):
                for _ in range(tries if max(picks, default=0) == width - 1 else 0):
                    values = {n: pool[i] for n, pool, i in zip(names, pools, picks, strict=True)}
                    yield self._point(values, {}, function_values)

    def _sampled(self, argument: Argument, found: samples.Samples) -> Iterator[tuple[Point, Table]]:
        columns = {name: found.values(symbol) for name, symbol in argument.values.items()}
        applied = {
            a: [*map(found.values, a.args), column] for a, column in list(found.columns.items()) if a.args
        }
        rows = sorted(range(found.size), key=lambda i: sum(len(f"{c[i]:g}") for c in columns.values()))
        for row in rows[:SAMPLED_POINTS]:
            with suppress(ValueError, OverflowError):  # a sample that is not a number
                table: Table = {
                    (atom.name, tuple(_fraction(arg[row]) for arg in parts[:-1])): _fraction(parts[-1][row])
                    for atom, parts in applied.items()
                }
                yield self._point({name: _fraction(column[row]) for name, column in columns.items()}, table)

    def _suspects(self, argument: Argument, ctx: Context) -> Iterator[list[Claim]]:
        """Conditions under which the claim would be undefined or false."""
        base = self.prover.scene(ctx).constraints
        try:
            opposite = negation(formula(ctx, self.statement.claim, argument.values))
        except Open as condition:
            if condition.signs and condition.poly.free <= set(ctx.symbols):
                yield [*base, Claim(condition.poly, ANY ^ condition.signs)]
                yield from ([*base, Claim(value_of(a), NULL)] for a, _ in factor(condition.poly)[1])
            yield base
            return
        for branch in theorems.branches(ctx, opposite):
            claims = self.prover.scene(branch).constraints
            yield claims
            # A claim that fails narrowly does so where the gap vanishes or is least.
            for gap in (claim.poly for claim in branch.hypotheses):
                yield from ([*claims[:-1], Claim(value_of(a), NULL)] for a, _ in factor(gap)[1] if a.free)
                for symbol in sorted(gap.free):
                    with suppress(Open):
                        yield [*claims[:-1], Claim(rules.derivative(gap, symbol), NULL)]

    def _admits(self, point: Point, slack: Rational = 0) -> bool:
        with suppress(Undefined, Unsure, TooLarge):
            kinds = self.statement.symbols
            return all(in_range(x, kinds[name]) for name, x in point.values.items()) and all(
                point.holds(hypothesis, slack) for hypothesis in self.statement.given
            )
        return False

    def _candidates(
        self, grid: int, conditions: Callable[[Argument, Context], Iterator[list[Claim]]]
    ) -> Iterator[tuple[Point, Table]]:
        yield from itertools.islice(self._grid(), grid)
        with suppress(*FAILURES):
            argument = self._argument()
            for ctx in argument.contexts:
                for claims in itertools.islice(conditions(argument, ctx), 12):
                    yield from self._sampled(argument, samples.sample(claims))

    def is_satisfiable(self, slack: Rational) -> bool:
        """Whether some point is found to satisfy the hypotheses; equations to within the relative `slack`."""
        candidates = self._candidates(16, lambda _, ctx: iter([self.prover.scene(ctx).constraints]))
        candidates = itertools.chain(candidates, itertools.islice(self._grid(), 16, 4 * GRID_POINTS))
        if self.has_functions:
            candidates = itertools.chain(candidates, itertools.islice(self._grid(CANCELLING), GRID_POINTS))
        return any(self._admits(point, slack) for point, _ in candidates)

    def counterexample(self) -> Counterexample | None:
        # An unknown function often counts something, and then whole values are easier to believe.
        counting = itertools.islice(self._grid(WHOLE), 3 * GRID_POINTS if self.has_functions else 0)
        for point, used in itertools.chain(counting, self._candidates(GRID_POINTS, self._suspects)):
            if self._admits(point) and (account := _failure(point, self.statement.claim)):
                calls = {f"{name}({', '.join(map(str, args))})": x for (name, args), x in used.items()}
                values = {name: Fraction(x) for name, x in point.values.items()}
                return Counterexample(values | calls, account)
        return None


def counterexample_within(tables: Tables, statement: Proposition) -> Counterexample | None:
    """A small point at which the claim fails, when its functions have the values in the tables."""
    names = names_of(statement)
    variables = [name for name in statement.variables if name in names]
    functions = names - set(variables)
    if not tables or not functions <= tables.keys():
        return None
    calls: dict[str, Fraction] = {}

    def look_up(name: str, *args: Rational) -> Fraction:
        at = ", ".join(map(str, args))
        if at not in tables[name]:
            raise Unsure
        return calls.setdefault(f"{name}({at})", Fraction(tables[name][at]))

    known = sorted({Fraction(x) for table in tables.values() for at in table for x in at.split(",")})
    pools = [[x for x in known if in_range(x, statement.symbols[name])] for name in variables]
    for values in sorted(itertools.islice(itertools.product(*pools), TABLE_POINTS), key=sum):
        calls.clear()
        at = dict(zip(variables, values, strict=True))
        point = Point(at, {name: partial(look_up, name) for name in functions})
        with suppress(Undefined, Unsure, TooLarge):
            if all(map(point.holds, statement.given)) and (why := _failure(point, statement.claim)):
                return Counterexample(at | calls, why)
    return None


def _failure(point: Point, claim: Term) -> str | None:
    try:
        return None if point.holds(claim) else account(Point(point.values, point.functions), claim)
    except Undefined as cause:
        return tr("the claim is undefined, because {cause}", cause=cause)
    except (Unsure, TooLarge):
        return None


def _sides(point: Point, relation: Term) -> Sequence[str]:
    """Both sides, with enough digits to tell them apart."""
    values = [point.value(side) for side in relation.args]
    for digits in (6, 12, 24, 48, 96):
        texts = [number_text(value, digits) for value in values]
        if texts[0] != texts[1] or values[0] == values[1]:
            break
    return texts


def account(point: Point, claim: Term) -> str:
    """What the sides of a false claim come to."""
    if claim.op in SIGNS:
        left, right = _sides(point, claim)
        return tr("the left side is {left} and the right side is {right}", left=left, right=right)
    readings = []
    for relation in (part for part in claim.walk() if part.op in SIGNS):
        left, right = _sides(point, relation)
        reading = tr("{relation} (true)") if point.holds(relation) else tr("{relation} (false)")
        readings.append(reading.format(relation=f"{left} {relation.op} {right}"))
    return tr("the relations read {readings}", readings=joined(tr("{first}, then {second}"), readings))
