"""Growth functions and the ceilings on them, as callables of the number of points."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from learnable.arguments import brief, dimension, real, sweeps, trusted, whole
from learnable.language import tr

# The logarithm of the longest number worth writing out: about nine million digits.
LARGEST_LOG = 2e7
MOST_BIT_STEPS = 10**11  # in a sum of binomial coefficients: some seconds


@dataclass(frozen=True)
class Growth:
    """A growth function: call it for m(n), or ask `log` when m(n) is too long to write out."""

    name: str
    latex: str = field(repr=False)
    value: Callable[[int], Any] = field(repr=False)
    logarithm: Callable[[Any, Any], Any] = field(repr=False)

    @sweeps
    def __call__(self, n: int) -> Any:
        n = whole("n", n)
        if n > 0 and self.log(n) > LARGEST_LOG:
            raise ValueError(f"{self.name} at n = {brief(n)} has millions of digits; use its .log(n)")
        return self.value(n)

    def log(self, n: Any, maths: Any = math) -> Any:
        r"""The logarithm $\ln m(n)$.

        Parameters
        ----------
        n
            One real number above 0.
        maths
            The arithmetic to use: the module math, or an mpmath context.

        Examples
        --------
        >>> round(sauer(2).log(4), 4)
        2.3979
        """
        return self.logarithm(n, maths)

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"


def _interpolated(log_at: Callable[[int, Any], Any]) -> Callable[[Any, Any], Any]:
    """Extend a logarithm from whole n to real n by straight lines, remembering recent values."""
    log_at = functools.lru_cache(maxsize=256)(log_at)

    def logarithm(n: Any, maths: Any) -> Any:
        below = int(n)
        start = log_at(below, maths)
        return start if n == below else start + (n - below) * (log_at(below + 1, maths) - start)

    return logarithm


def binomial_sum(n: int, d: int) -> int:
    """Return C(n,0) + ... + C(n,d)."""
    if d >= n:
        return 2**n
    if d * d * n.bit_length() > MOST_BIT_STEPS:
        raise ValueError(f"a sum of {d + 1:,} such long terms takes too long; use growth.sauer(d).log(n)")
    total, term = 0, 1
    for i in range(d + 1):
        total += term
        term = term * (n - i) // (i + 1)
    return total


def _log_binomial_sum(n: int, d: int, maths: Any) -> Any:
    if d >= n:
        return n * maths.log(2)
    if d <= 200:
        return maths.log(binomial_sum(n, d))
    if 2 * d > n:
        missing = _log_binomial_sum(n, n - d - 1, maths) - n * maths.log(2)
        return n * maths.log(2) + maths.log1p(-maths.exp(missing))
    import mpmath

    # The last term is the largest: sum the others as fractions of it, until they no longer count.
    with mpmath.workprec(getattr(maths, "prec", 53) + n.bit_length() + 20):
        total, term, i = mpmath.mpf(0), mpmath.mpf(1), d
        while total + term != total:
            total, term, i = total + term, term * i / (n - i + 1), i - 1
        return getattr(maths, "mpf", float)(mpmath.log(mpmath.binomial(n, d) * total))


def sauer(d: int) -> Growth:
    r"""Sauer's upper bound $\sum_{i=0}^{d} \binom{n}{i}$ on a growth function, the best there is.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> sauer(2)(4)
    11
    """
    d = dimension(d, least=0)
    logarithm = _interpolated(lambda n, maths: _log_binomial_sum(n, d, maths))
    return Growth(
        f"sauer({d})", rf"\sum_{{i=0}}^{{{d}}} \binom{{N}}{{i}}", lambda n: binomial_sum(n, d), logarithm
    )


def power(d: int) -> Growth:
    """The homework convention $n^d$. It is no upper bound: thresholds have $d = 1$ and $n + 1$ labellings.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> power(3)(10)
    1000
    """
    d = dimension(d, least=0)
    return Growth(f"power({d})", f"N^{{{d}}}", lambda n: n**d, lambda n, maths: d * maths.log(n))


def power_plus_one(d: int) -> Growth:
    """The upper bound $n^d + 1$ on a growth function.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> power_plus_one(3)(10)
    1001
    """
    d = dimension(d, least=0)

    def logarithm(n: Any, maths: Any) -> Any:
        log_power = d * maths.log(n)
        return max(log_power, 0) + maths.log1p(maths.exp(-abs(log_power)))

    return Growth(f"power_plus_one({d})", f"N^{{{d}}} + 1", lambda n: n**d + 1, logarithm)


def en_over_d(d: int) -> Growth:
    r"""The upper bound $(en/d)^d$ for $n \ge d$, and $2^n$ below that. Past the floats it is an int.

    Parameters
    ----------
    d
        The VC dimension, or an upper bound on it.

    Examples
    --------
    >>> en_over_d(3)(2), round(en_over_d(3)(6), 2)
    (4, 160.68)
    """
    d = dimension(d)

    def logarithm(n: Any, maths: Any) -> Any:
        return n * maths.log(2) if n < d else d * (1 + maths.log(n) - maths.log(d))

    def value(n: int) -> float:
        if n < d:
            return 2**n
        if logarithm(n, math) < 700:
            return (math.e * n / d) ** d
        import mpmath

        with mpmath.workdps(30):
            return int((mpmath.e * n / d) ** d)

    return Growth(f"en_over_d({d})", rf"(eN/{d})^{{{d}}}", value, logarithm)


def exponential() -> Growth:
    """$2^n$, the growth function of a class of infinite VC dimension.

    >>> exponential()(10)
    1024
    """
    return Growth("exponential()", "2^N", lambda n: 2**n, lambda n, maths: n * maths.log(2))


def from_callable(function: Callable[[int], Any]) -> Growth:
    """Wrap any non-decreasing function of n, such as `H.growth`. It is called with Python ints only.

    Its `log`, which the bounds use, refuses a value that is only a lower bound from a search.

    Parameters
    ----------
    function
        A function of the number of points.

    Examples
    --------
    >>> from_callable(lambda n: n + 1)([1, 2, 3]).tolist()
    [2, 3, 4]
    """
    if isinstance(function, Growth):
        return function
    if not callable(function):
        raise ValueError(f"growth must be a function of n, such as growth.sauer(3), not {brief(function)}")

    @functools.lru_cache(maxsize=256)
    def log_at(n: int, maths: Any) -> Any:
        if n > 2**24:
            _refuse_if_exploding(n, log_at(2**19, math), log_at(2**20, math))
        call = f"growth({brief(n)})"
        try:
            value = real(call, trusted(call, function(n)), least=1)
        except OverflowError:
            raise ValueError(f"{call} overflows a float; let it return an int") from None
        return maths.log(value.numerator) - maths.log(value.denominator)

    name = getattr(function, "__qualname__", type(function).__name__).rpartition("<locals>.")[2]
    return Growth(name, rf"\text{{{tr('the function given')}}}", function, _interpolated(log_at))


def _refuse_if_exploding(n: int, log_before: float, log_after: float) -> None:
    """Foresee, from ln m at 2^19 and 2^20, a call such as 2**n that would fill the memory."""
    if log_after > 1.3 * log_before > 0:
        doublings = math.log2(n) - 20
        if math.log(log_after) + doublings * math.log(log_after / log_before) > math.log(LARGEST_LOG):
            raise ValueError(f"growth({brief(n)}) would have millions of digits: it is not polynomial")


def recurrence(first: int, step: Callable[[int, int], int]) -> Callable[[int], int]:
    """The function with $m(0) = 1$ and the given $m(1)$, each later value following from the last.

    Parameters
    ----------
    first
        The value $m(1)$.
    step
        A function from $n$ and $m(n)$ to $m(n + 1)$.

    Examples
    --------
    >>> recurrence(2, lambda n, m: 2 * m - math.comb(n, 2))(4)
    11
    """
    values = [1, whole("first", first, least=1)]

    def m(n: int) -> int:
        n = whole("n", n, most=10**5)
        while len(values) <= n:
            values.append(step(len(values) - 1, values[-1]))
        return values[n]

    return m


@dataclass(frozen=True)
class Verdict:
    """What `check` found: the `break_point`, the `first_failure` if there is one, and the `reason`.

    `possible` means only that no test failed in the range tried.
    """

    possible: bool
    break_point: int | None
    first_failure: int | None
    reason: str

    def __bool__(self) -> bool:
        return self.possible


def check(candidate: Callable[[int], Any], up_to: int = 200) -> Verdict:
    """Can this be a growth function? Report the first N that rules it out, trying N = 1 to `up_to`.

    Parameters
    ----------
    candidate
        A function of the number of points.
    up_to
        The most points to try.

    Examples
    --------
    >>> check(lambda n: 2 ** math.isqrt(n)).reason
    "m(25) = 32, but with break point 2 Sauer's lemma allows at most 26"
    """
    up_to = whole("up_to", up_to, least=1, most=5000)
    function, break_point, previous = from_callable(candidate).value, None, 1
    for n in range(1, up_to + 1):
        given = trusted(f"m({n})", function(n))
        value = real(f"m({n})", given)
        if isinstance(given, float) and 2**53 < value <= 2 * previous + previous // 10**9:
            up_to = n - 1  # from here on a float has lost its last digits
            break
        if break_point is None and value < 2**n:
            break_point = n
        ceiling = 2**n if break_point is None else binomial_sum(n, break_point - 1)
        if value.denominator != 1 or value < 1:
            fault = tr("a count of dichotomies is a positive whole number")
        elif value > 2**n:
            fault = tr("there are only {count} labellings", count=brief(2**n))
        elif value > ceiling:
            fault = tr(
                "with break point {k} Sauer's lemma allows at most {m}", k=break_point, m=brief(ceiling)
            )
        elif value < previous:
            fault = tr("a growth function never falls, and m({n}) = {m}", n=n - 1, m=brief(previous))
        elif value > 2 * previous:
            fault = tr("one more point at most doubles m({n}) = {m}", n=n - 1, m=brief(previous))
        else:
            previous = value.numerator
            continue
        return Verdict(False, break_point, n, tr("m({n}) = {m}, but {why}", n=n, m=brief(value), why=fault))
    reason = tr("nothing rules it out for N up to {n}, which is not a proof", n=up_to)
    return Verdict(True, break_point, None, reason)
