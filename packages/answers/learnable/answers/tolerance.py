"""Which typed numbers pass for a given one. The notebook, the page, the grader and the drill all ask here."""

from functools import lru_cache
from typing import NamedTuple

from learnable.answers.arithmetic import Real, mp
from learnable.language import tr_later

SLACK = 1e-9  # so that the ends of a range pass in floating point too
NEAR = 0.01  # rounding in the working seldom costs more than this share of the answer
# The usual slips, by the names that keys and assignments use.
ADVICE = {
    "rounded down": tr_later(
        "You rounded down. The next integer up is the first that satisfies the inequality."
    ),
    "ceiling or floor": tr_later("The question asks for the formula as it is before rounding."),
    "log base": tr_later("Check the base of your logarithm: ln is the natural one, and so is a bare log."),
    "base 10": tr_later("That takes logarithms to base 10, as the log key of a calculator does."),
    "delta left out": tr_later("δ is left out. The bound must pay for its confidence too."),
    "too few figures": tr_later("That is rounded too far. Give more figures."),
    "close": tr_later("That is close, but not right to the last figure. Keep more figures in your working."),
    "percent": tr_later(
        "That is off by a factor of 100. A percentage needs its % sign, and a plain fraction has none."
    ),
    "factor 2": tr_later("A factor 2 is lost or gained. Check whether the bound is one-sided or two-sided."),
    "confidence": tr_later(
        "δ is the probability of failure, and the confidence is 1 − δ. You have swapped them."
    ),
}


class Span(NamedTuple):
    """The numbers that are at most `reach` from `middle`."""

    middle: Real
    reach: Real = 0

    def holds(self, value: Real) -> bool:
        return bool(value == self.middle or abs(value - self.middle) <= self.reach)


@lru_cache(maxsize=5000)  # logarithms to 600 digits are slow
def _roundings(target: Real, figures: int) -> tuple[Real, Real, Real]:
    """A positive number rounded down and up, and the unit of the last figure."""
    unit = mp.mpf(10) ** (int(mp.floor(mp.log10(target) + SLACK)) + 1 - figures)
    return mp.floor(target / unit + SLACK) * unit, mp.ceil(target / unit - SLACK) * unit, unit


def to_figures(target: Real, figures: int) -> Span:
    """What lies within half a unit of the last figure, or between `target` rounded down and rounded up.

    A careful student rounds an upper bound up and a lower bound down, so both pass.

    >>> [to_figures(0.09411, 4).holds(typed) for typed in (0.09411, 0.094113, 0.0941, 0.0945)]
    [True, True, False, False]
    """
    if target == 0 or mp.isinf(target):
        return Span(target)
    size = abs(target)
    down, up, unit = _roundings(size, figures)
    low, high = min(size - unit / 2, down), max(size + unit / 2, up)
    low = max(low, unit * (10 ** (figures - 1) - 0.05))  # below a power of ten, the figures are finer
    return Span(mp.sign(target) * (low + high) / 2, (high - low) / 2 * (1 + SLACK))


def roughly(target: Real) -> Span:
    """What passes for a slip, whose maker may also have rounded early or given only three figures."""
    middle, reach = to_figures(target, 3)
    return Span(target, reach and max(reach + abs(middle - target), abs(target) * NEAR / 2))


def usual_slips(target: Real, figures: int) -> list[tuple[str, Span]]:
    """The mistakes that any number invites, by their names in ADVICE."""
    if target == 0 or mp.isinf(target):
        return []
    short = [mp.nint(target / (unit := _roundings(abs(target), 1)[2])) * unit]
    for fewer in range(2, figures):
        short += [mp.sign(target) * value for value in _roundings(abs(target), fewer)[:2]]
    slips = [("too few figures", Span(value, abs(value) * SLACK)) for value in dict.fromkeys(short)]
    if abs(target) <= 1:
        slips += [("percent", roughly(target * 100)), ("percent", roughly(target / 100))]
    return [*slips, ("close", Span(target, abs(target) * NEAR))]
