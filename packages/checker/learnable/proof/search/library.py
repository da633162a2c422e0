"""Standard inequalities. None is assumed: the core proves each when it is first needed."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from learnable.terms import parse_statement

from ..core.theorems import Proposition, Theorem, assume


class Standard(NamedTuple):
    claim: str
    symbols: dict[str, str]
    given: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    trigger: str = ""  # offered to claims that contain a term of this shape
    is_termwise: bool = False  # whether it is offered to the terms of a sum too
    is_dear: bool = False  # whether its proof takes longer than a search that uses it


N, X = {"n": "natural"}, {"x": "real"}
NK = N | {"k": "natural"}

# A lemma may use only those above it.
LIBRARY = {
    "exp tangent": Standard("1 + x <= exp(x)", X),
    "log tangent": Standard("log(x) <= x - 1", {"x": "positive"}),
    "cosh against exp": Standard("cosh(x) <= exp(x^2/2)", X, trigger="cosh(x)", is_termwise=True),
    "Bernoulli": Standard(
        "1 + n*(x - 1) <= x^n", N | {"x": "nonnegative"}, hints=("induction n",), trigger="x^n"
    ),
    "geometric sum": Standard(
        "(1 - x) * Sum(x^i, (i, k, n - 1)) = x^k - x^n", NK | X, ("k <= n",), ("induction n",)
    ),
    "binomial theorem": Standard(
        "Sum(binomial(n, i) * x^i, (i, 0, n)) = (1 + x)^n",
        N | X,
        hints=(
            "induction n",
            "Sum(binomial(n, i)*x^i, (i, 0, n))"
            " = Sum((binomial(n-1, i) + binomial(n-1, i-1))*x^i, (i, 0, n))",
            "Sum(binomial(n-1, i)*x^i, (i, 0, n)) = Sum(binomial(n-1, i)*x^i, (i, 0, n-1))",
            "Sum(binomial(n-1, i-1)*x^i, (i, 0, n)) = x*Sum(binomial(n-1, i)*x^i, (i, 0, n-1))",
        ),
        is_dear=True,
    ),
    "factorial is positive and at most a power": Standard(
        "1 <= n! <= n^n", N, hints=("induction n", "(n-1)^(n-1) <= n^(n-1)"), trigger="n!"
    ),
    "factorial is at least its argument": Standard("n <= n!", N, hints=("induction n",), trigger="n!"),
    "factorial increases": Standard("k! <= n!", NK, ("k <= n",), ("induction n",), trigger="k! <= n!"),
    "binomial against a power": Standard(
        "binomial(n, k) * k! <= n^k", NK, hints=("induction k",), trigger="binomial(n, k)"
    ),
    "binomial against all subsets": Standard(
        "binomial(n, k) <= 2^n",
        N | {"k": "integer"},
        hints=("induction n", "binomial(n-1, k-1) <= 2^(n-1)"),
        trigger="binomial(n, k)",
    ),
}


@cache
def stand_in(name: str) -> Theorem:
    """The statement as an assumption, with which a search can find out whether it is worth proving."""
    entry = LIBRARY[name]
    claim, *given = (parse_statement(text, entry.symbols) for text in (entry.claim, *entry.given))
    return assume(Proposition(entry.symbols, tuple(given), claim), entry.symbols)
