"""What the checker answers about one claim."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from learnable.language import tr, tr_later
from learnable.terms import to_sympy

from . import second
from .core.theorems import Proposition, Theorem

SAID = {
    "proved": tr_later("proved: {reason}"),
    "refuted": tr_later("refuted: {reason}"),
    "undecided": tr_later("undecided: {reason}"),
}


@dataclass(frozen=True)
class Result:
    """The verdict on a claim. It is true in a condition only if the claim is proved."""

    verdict: str
    reason: str
    counterexample: dict[str, Fraction] | None = None
    theorem: Theorem | None = field(default=None, repr=False, compare=False)
    statement: Proposition | None = field(default=None, repr=False, compare=False)

    @property
    def sympy_whole(self) -> bool:
        """Whether the claim is proved, which it is only if SymPy confirmed all of the proof."""
        return self.theorem is not None

    def as_sympy(self) -> Any:
        """The claim as an unevaluated SymPy relation, whose symbols have their kinds as assumptions.

        >>> from learnable import proof
        >>> proof.check("x/x = 1", symbols={"x": "positive"}).as_sympy()
        Eq(x/x, 1)
        """
        if self.statement is None:
            raise ValueError("this result was not made by the checker, so it has no claim")
        return to_sympy(self.statement.claim, self.statement.symbols)

    def sympy_script(self) -> str:
        """A Python file that imports only SymPy, and stops with an error unless the proof is right.

        >>> from learnable import proof
        >>> exec(proof.check("x^2 >= 0", symbols={"x": "real"}).sympy_script(), {"__name__": "__main__"})
        [1] A claim.
            For real x:
              x**2 >= 0.
            Verified, with no premises.
        """
        if self.theorem is None:
            raise ValueError(f"only a proved claim has a script, and this one is {self}")
        return second.script(self.theorem)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return tr(SAID[self.verdict], reason=self.reason)
