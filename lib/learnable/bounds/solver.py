"""Solving one inequality for N, ε or δ: floats find the answer, long arithmetic settles its last digit."""

import functools
import math
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from learnable.arguments import brief, fits_a_float, real
from learnable.bounds.formula import Formula, Scope, Undefined, to_number
from learnable.bounds.search import Test, bisect, least_float, rank, refine, unrank
from learnable.growth import Growth
from learnable.language import tr

LARGEST_N = 10**150  # its square still fits a float
DOUBLINGS_CONFIRMED = 6
DIGITS, MOST_DIGITS = 50, 3000


@dataclass(frozen=True)
class Exp:
    """The number e^log, for a size known only by its logarithm."""

    log: Fraction

    def __repr__(self) -> str:
        return f"exp({brief(self.log)})"


Values = dict[str, Fraction | int | Exp]


@functools.cache
def long_arithmetic(digits: int) -> Any:
    import mpmath

    context = mpmath.MPContext()
    context.dps = digits
    return context


@dataclass(frozen=True)
class Solver:
    """An inequality, its side conditions, and the values known so far."""

    formula: Formula
    conditions: list[Formula]
    growth: Growth | None
    known: Values

    def given(self, **values: Any) -> "Solver":
        return Solver(self.formula, self.conditions, self.growth, self.known | values)

    def broken_condition(self) -> Formula | None:
        """The first condition that the known values break, in exact arithmetic."""
        for condition in self.conditions:
            if condition.names <= self.known.keys() and not condition.is_true(self._scope(None)):
                return condition
        return None

    def _scope(self, maths: Any) -> Scope:
        numbers, logs = {}, {}
        for name, value in self.known.items():
            if isinstance(value, Exp):
                logs[name] = to_number(value.log, maths)
            elif maths is math and not fits_a_float(value):
                logs[name] = math.log(value.numerator) - math.log(value.denominator)
            else:
                numbers[name] = to_number(value, maths)
        numbers |= {name: math.inf if log > 709 else (maths or math).exp(log) for name, log in logs.items()}
        return Scope(numbers, maths, logs, self.growth, self.known.get("N"))

    def _slack(self, scope: Scope) -> Any:
        """ln(left side) - ln(right side): the guarantee holds where this is not negative."""
        try:
            return scope.log(self.formula.left) - scope.log(self.formula.right)
        except Undefined:  # δ has passed the last value for which the formula has a meaning
            return math.inf
        except (OverflowError, ZeroDivisionError):
            return -math.inf

    def holds(self) -> bool:
        """Decide the inequality. Sides that agree to far more digits than the inputs have are equal."""
        slack = self._slack(self._scope(long_arithmetic(DIGITS)))
        if abs(slack) > 1e-25:
            return bool(slack > 0)
        exact = [value.log if isinstance(value, Exp) else value for value in self.known.values()]
        bits = sum(value.numerator.bit_length() + value.denominator.bit_length() for value in exact)
        digits = min(100 * (2 + bits // 300), MOST_DIGITS)
        maths = long_arithmetic(digits)
        return bool(self._slack(self._scope(maths)) > -(maths.mpf(10) ** (30 - digits)))

    def least_value(self, name: str) -> float:
        """The least float that will do for ε or δ, so that rounding never overstates a guarantee."""
        scope = self._scope(math)
        if name == self.formula.subject:
            log = scope.log(self.formula.right)
            guess = math.exp(log) if log < 709.78 else math.inf
        else:
            guess = least_float(lambda x: self._slack(scope.given(name, x)) >= 0, 0, math.inf)
        if not sys.float_info.min < guess < math.inf:
            return guess if guess > 1 else 0.0

        def passes(position: int) -> bool:
            return self.given(**{name: real(name, unrank(position))}).holds()

        answer = unrank(refine(passes, rank(guess), 0, rank(math.inf)))
        return 1.0 if answer == math.nextafter(1, 2) else answer  # where a formula with √ln(1/δ) ends

    def log_delta(self) -> float:
        scope = self._scope(math)
        if self.formula.subject == "delta":
            return scope.log(self.formula.right)

        def passes(log: float) -> bool:
            logs = {**scope.logs, "delta": log}
            return self._slack(scope.given("delta", math.exp(min(log, 709)), logs=logs)) >= 0

        return least_float(passes, -math.inf, math.inf)

    def least_n(self, largest: int) -> int:
        """The least N from which on the inequality holds, although it may come and go before that."""
        scope = self._scope(math)

        def allowed(n: int) -> bool:
            return not self.conditions or self.given(N=n).broken_condition() is None

        def passes(n: int, n_in_growth: int) -> bool:
            return self._slack(scope.given("N", n, n_in_growth=n_in_growth)) >= 0 and allowed(n)

        failing, top = self._bracket(lambda n: passes(n, n), largest)
        # A growth function may jump, but never falls. So if N passes with m held at its value for
        # `top`, everything from N to `top` passes. Step down until that gains nothing.
        while True:
            guess = bisect(functools.partial(passes, n_in_growth=top), failing, top)
            if guess - 1 == failing or not passes(guess - 1, guess - 1):
                break
            top = guess - 1
        answer = refine(lambda n: allowed(n) and self.given(N=n).holds(), guess, 0, largest + 1)
        if answer > largest:
            raise ValueError(tr("no N suffices up to {n}", n=brief(largest)))
        return answer

    @staticmethod
    def _bracket(passes: Test, largest: int) -> tuple[int, int]:
        """Double N until it has passed several times running. Return the last failure and last success."""
        failing, n = 0, 1
        while True:
            try:
                failing = failing if passes(n) else n
            except ValueError as error:  # the growth function can go no further
                if n // 2 > failing:
                    return failing, n // 2
                raise ValueError(
                    tr("no N suffices among those tried, and then {error}", error=error)
                ) from None
            if failing == largest:
                raise ValueError(
                    tr("no N suffices up to {n}: the bound is still above delta", n=brief(largest))
                )
            if n == largest or n > max(failing, 1) * 2**DOUBLINGS_CONFIRMED:
                return failing, n
            n = min(2 * n, largest)

    def real_n(self, least_n: int) -> float:
        scope = self._scope(math)
        return least_float(
            lambda n: self._slack(scope.given("N", n, n_in_growth=n)) >= 0, least_n - 1, least_n
        )
