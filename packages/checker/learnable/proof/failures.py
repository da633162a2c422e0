"""A step that was not proved, and how a notebook shows it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from learnable.language import tr
from learnable.terms import parse, to_latex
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

    def __init__(self, message: str, result: object = None, step: Proposition | None = None) -> None:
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
        if self.step is None or not isinstance(self.result, Result):
            return ""
        is_false = self.result.verdict == "refuted"
        verdict = tr("This step is false.") if is_false else tr("This step could not be proved.")
        lines = [f"**{verdict}**", f"$${to_latex(self.step.claim, self.show)}$$"]
        values = [
            f"${to_latex(parse(name, self.step.symbols), self.show)} = {_number(value)}$"
            for name, value in (self.result.counterexample or {}).items()
        ]
        if values:
            lines.append(tr("**Counterexample:** {values}.", values=listed(values)))
        return "\n\n".join(lines)

    def _render_traceback_(self) -> list[str]:
        """IPython calls this in place of a traceback, whose frames would only hide the message."""
        from IPython.display import display

        if not self._displayed and (typeset := self._markdown()):
            self._displayed = True  # IPython asks a second time, for its history
            display({"text/markdown": typeset}, raw=True)
        return [f"StepError: {self}"]


@contextmanager
def typeset_with(show: Mapping[str, str]) -> Iterator[None]:
    """Give a step that fails inside the page's own notation."""
    try:
        yield
    except StepError as error:
        error.show = show
        raise


def _number(value: Fraction) -> str:
    sign, size = "-" if value < 0 else "", abs(value)
    return sign + (
        str(size) if size.denominator == 1 else rf"\frac{{{size.numerator}}}{{{size.denominator}}}"
    )
