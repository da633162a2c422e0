"""A step that was not proved, and how a notebook shows it."""

import re
from collections.abc import Mapping
from fractions import Fraction

from learnable.language import tr
from learnable.terms import Term, number, operation, to_latex
from learnable.terms.markup import listed

from .core.theorems import Proposition
from .result import Result


class StepError(ValueError):
    """A step was refuted or left undecided, or a premise failed its enumeration.

    Parameters
    ----------
    message : str
        Which step failed, and why.
    result : Result, optional
        The checker's verdict on it, with any counterexample.
    step : Proposition, optional
        What was to be proved, which a notebook typesets.

    Examples
    --------
    >>> from learnable import proof
    >>> try:
    ...     proof.derive("x^2 >= x", symbols={"x": "real"})
    ... except proof.StepError as error:
    ...     print(error.result.counterexample)
    {'x': Fraction(1, 2)}
    """

    def __init__(self, message: str, result: Result | None = None, step: Proposition | None = None) -> None:
        super().__init__(message)
        self.result, self.step = result, step
        self.show: Mapping[str, str] = {}
        self.advice = ""
        self._displayed = False

    def __str__(self) -> str:
        failure = super().__str__()
        return tr("{failure}. {advice}", failure=failure, advice=self.advice) if self.advice else failure

    def _markdown(self) -> str:
        """The step and its counterexample, typeset, or "" if no one step is to blame."""
        if self.step is None or self.result is None:
            return ""
        is_false = self.result.verdict == "refuted"
        verdict = tr("This step is false.") if is_false else tr("This step could not be proved.")
        lines = [f"**{verdict}**", f"$${to_latex(self.step.claim, self.show)}$$"]
        if values := typeset_counterexample(self.result, self.show):
            lines.append(tr("**Counterexample:** {values}.", values=values))
        return "\n\n".join(lines)

    def _render_traceback_(self) -> list[str]:
        """IPython calls this in place of a traceback, whose frames would only hide the message."""
        from IPython.display import display

        if not self._displayed and (typeset := self._markdown()):
            self._displayed = True  # IPython asks a second time, for its history
            display({"text/markdown": typeset}, raw=True)
        return [f"StepError: {self}"]


def typeset_counterexample(result: Result, show: Mapping[str, str]) -> str:
    """Its values, with $...$ for mathematics. They may have more digits than the parser reads."""
    equations = []
    for key, value in (result.counterexample or {}).items():
        name, *args = re.findall(r"[^(), ]+", key)  # as in "x" or "f(1, 1/2)"
        unknown = Term("apply" if args else "symbol", tuple(_term(Fraction(arg)) for arg in args), name)
        equations.append(f"${to_latex(operation('=', unknown, _term(value)), show)}$")
    return listed(equations)


def _term(value: Fraction) -> Term:
    if value < 0:
        return operation("neg", _term(-value))
    top = number(value.numerator)
    return top if value.denominator == 1 else operation("/", top, number(value.denominator))
