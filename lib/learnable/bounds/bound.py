"""A bound: one inequality between N, ε and δ, with what it promises and when."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from learnable.arguments import brief, positive, probability, real, sweeps, trusted, whole
from learnable.bounds.formula import SYMBOLS, Formula
from learnable.bounds.solver import LARGEST_N, Exp, Solver, Values
from learnable.growth import from_callable
from learnable.language import tr
from learnable.terms import Printer
from learnable.terms.markup import clauses, listed, prose

UNKNOWNS = {"N", "eps", "delta"}


@dataclass(frozen=True, repr=False)
class Statement:
    """A result as a formula sheet lists it. In the sentences, maths stands between dollar signs."""

    name: str
    latex: str
    guarantee: str
    conditions: tuple[str, ...]
    sides: int | None  # None where the result is not about a gap
    log_base: str | None  # "e" or "2"; None where the base plays no part
    proved: bool  # in the book; otherwise it is cited
    source: str

    def translated(self) -> "Statement":
        """The same in the language in use. Words that no catalogue holds stay as they are.

        >>> from learnable import bounds, language
        >>> english = bounds.lower(2).statement()
        >>> with language.using("it"):
        ...     english.translated().name
        'Minorazione'
        """
        words: dict[str, Any] = {key: tr(getattr(self, key)) for key in ("name", "guarantee", "source")}
        return replace(self, conditions=tuple(map(tr, self.conditions)), **words)

    def notes(self) -> str:
        """The sides, the base of the logarithms and the source, in words.

        >>> from learnable.bounds import vapnik
        >>> vapnik(d=3).statement().notes()
        'One-sided. Natural logarithms. Source: Vapnik 1995.'
        """
        sides = {1: tr("One-sided."), 2: tr("Two-sided."), None: ""}[self.sides]
        base = {"e": tr("Natural logarithms."), "2": tr("Logarithms to base 2."), None: ""}[self.log_base]
        source = self.source and tr("Source: {source}.", source=self.source)
        return " ".join(
            filter(None, [sides, base, source, tr("Proved in this book.") if self.proved else ""])
        )

    def __repr__(self) -> str:
        return f"<Statement: {self.name}>"

    def _repr_html_(self) -> str:
        conditions = tr("Conditions: {list}.", list=clauses(self.conditions)) if self.conditions else ""
        lines = {
            "font-weight: 600": self.name,
            "overflow: auto hidden; padding: 0.2em 0": rf"$\displaystyle {self.latex}$",
            "overflow: auto hidden": self.guarantee,
            "overflow: auto hidden; font-size: 0.85em": f"{conditions} {self.notes()}",
        }
        body = "".join(f'<div style="{style}">{prose(line)}</div>' for style, line in lines.items())
        return f'<div style="border-left: 3px solid #8888; padding-left: 1em; margin: 1em 0">{body}</div>'


@dataclass(repr=False, eq=False)
class Bound:
    """A guarantee that holds whenever an inequality between N, eps and delta does.

    Each method takes arrays as well as numbers. A float means the decimal that it prints as.

    Parameters
    ----------
    name, guarantee, source
        What the bound is called, what it promises and who found it, as `statement` shows them.
    inequality
        It begins with `N >=`, `eps >=` or `delta >=`, and must get easier as eps or delta grows.
    values, symbols
        The number and the LaTeX for each other name in the inequality.
    growth
        The function that the inequality calls `m`.
    requires
        Side conditions, as inequalities. They are checked.
    assumes
        Side conditions in words, which cannot be checked.
    sides
        1 or 2 for a one-sided or a two-sided bound on a gap.
    proved
        Whether the book proves it.
    largest_n
        The largest sample size that it is applied to.
    largest_eps
        The range of the loss. From there on, a value of eps is vacuous.

    Examples
    --------
    >>> mine = Bound("Mine", "delta >= 3*H*exp(-N*eps**2)", values={"H": 10})
    >>> mine.sample_size(eps=0.1, delta=0.05), round(mine.epsilon(n=640, delta=0.05), 5)
    (640, 0.09998)
    """

    name: str
    inequality: str
    guarantee: str = ""
    _: KW_ONLY
    values: Values = field(default_factory=dict)
    growth: Callable[[int], Any] | None = None
    requires: Sequence[str] = ()
    assumes: Sequence[str] = ()
    sides: int | None = None
    proved: bool = False
    source: str = ""
    symbols: dict[str, str] = field(default_factory=dict)
    largest_n: int = LARGEST_N
    largest_eps: Any = 1

    def __post_init__(self) -> None:
        formula, conditions = Formula(self.inequality), [Formula(text) for text in self.requires]
        if formula.subject not in UNKNOWNS or formula.relation is not operator.ge:
            raise ValueError(f"{self.inequality!r} must begin with 'N >=', 'eps >=' or 'delta >='")
        for part in (formula, *conditions):
            if missing := part.names - UNKNOWNS - self.values.keys():
                raise ValueError(f"{part.text!r} needs values for {', '.join(sorted(missing))}")
        self.values = {
            name: x if isinstance(x, Exp) else real(name, trusted(name, x)) for name, x in self.values.items()
        }
        growth = from_callable(self.growth) if "m" in formula.functions else None  # type: ignore[arg-type]
        self._solver = Solver(formula, conditions, growth, self.values)
        self._given()

    def _given(self, **known: Any) -> Solver:
        solver = self._solver.given(**known)
        if condition := solver.broken_condition():
            found = ", ".join(f"{name} = {brief(solver.known[name])}" for name in sorted(condition.names))
            message = tr("{bound} needs {condition}, but {values}")
            raise ValueError(message.format(bound=tr(self.name), condition=condition.text, values=found))
        return solver

    def _n(self, n: Any) -> int:
        return whole("n", n, least=1, most=self.largest_n)

    def _target(self, eps: Any, delta: Any) -> Solver:
        eps = positive("eps", eps)
        if eps > self.largest_eps:
            message = tr("eps must be at most {most}, not {value} (write 5% as 0.05)")
            raise ValueError(message.format(most=brief(self.largest_eps), value=brief(eps)))
        return self._given(eps=eps, delta=probability("delta", delta))

    def _solve(self, name: str, **known: Any) -> float:
        answer = self._given(**known).least_value(name)
        if self.requires:
            self._given(**known, **{name: real(name, min(answer, 1e308))})
        return answer

    @sweeps
    def sample_size(self, eps: float, delta: float) -> int:
        """The least N from which on the bound is at most delta. ValueError when no N suffices.

        Parameters
        ----------
        eps
            The accuracy: the error or gap that is tolerated.
        delta
            The probability of failure that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> bound.sample_size(eps=[0.1, 0.01], delta=0.05).tolist()
        [53, 530]
        """
        return self._target(eps, delta).least_n(self.largest_n)

    @sweeps
    def real_sample_size(self, eps: float, delta: float) -> float:
        """The real solution, which `sample_size` rounds up.

        Parameters
        ----------
        eps
            The accuracy: the error or gap that is tolerated.
        delta
            The probability of failure that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> round(bound.real_sample_size(eps=0.1, delta=0.05), 2)
        52.98
        """
        solver = self._target(eps, delta)
        return solver.real_n(solver.least_n(self.largest_n))

    @sweeps
    def epsilon(self, n: int, delta: float) -> float:
        """The ε that n examples give. A vacuous value is returned as it is.

        Parameters
        ----------
        n
            The number of examples.
        delta
            The probability of failure that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> round(bound.epsilon(n=100, delta=0.05), 4)
        0.053
        """
        return self._solve("eps", N=self._n(n), delta=probability("delta", delta))

    @sweeps
    def delta(self, n: int, eps: float) -> float:
        """The bound on the probability of failure. It may exceed 1; past the floats it is 0 or inf.

        Parameters
        ----------
        n
            The number of examples.
        eps
            The accuracy: the error or gap that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> round(bound.delta(n=100, eps=0.05), 4)
        0.0674
        """
        return self._solve("delta", N=self._n(n), eps=positive("eps", eps))

    @sweeps
    def log_delta(self, n: int, eps: float) -> float:
        """ln δ, for when δ itself is too large or too small for a float.

        Parameters
        ----------
        n
            The number of examples.
        eps
            The accuracy: the error or gap that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> round(bound.log_delta(n=10**6, eps=0.05), 1)
        -49997.7
        """
        return self._given(N=self._n(n), eps=positive("eps", eps)).log_delta()

    @sweeps
    def vacuous(self, n: int, *, eps: float | None = None, delta: float | None = None) -> bool:
        """Does the bound say nothing? Given eps, that is δ ≥ 1. Given delta, it is ε ≥ 1.

        Parameters
        ----------
        n
            The number of examples.
        eps
            The accuracy: the error or gap that is tolerated.
        delta
            The probability of failure that is tolerated.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> bound.vacuous(20, eps=0.1), bound.vacuous(30, eps=0.1)
        (True, False)
        """
        if (eps is None) == (delta is None):
            raise ValueError("give exactly one of eps and delta")
        return self.delta(n, eps) >= 1 if delta is None else self.epsilon(n, delta) >= self.largest_eps

    @property
    def formula(self) -> Any:
        """The SymPy equation, in plain symbols N, epsilon, delta and those of `values`, and m_H."""
        return self._solver.formula.sympy()

    @property
    def latex(self) -> str:
        """The inequality as LaTeX."""
        return self._solver.formula.latex(self.symbols)

    @property
    def conditions(self) -> tuple[str, ...]:
        """What the guarantee assumes and requires, as phrases with maths between dollar signs."""
        return (*self.assumes, *(f"${part.latex(self.symbols)}$" for part in self._solver.conditions))

    @property
    def log_base(self) -> str | None:
        """The base of the logarithms: "e", "2", or None if the formula has none."""
        functions = self._solver.formula.functions
        return "2" if "log2" in functions else "e" if functions & {"log", "exp"} else None

    def statement(self, with_values: bool = False) -> Statement:
        """The bound in general, or followed by the values it was given.

        Parameters
        ----------
        with_values
            Whether to add the numbers in `values` to the guarantee.

        Examples
        --------
        >>> bound = Bound("Mine", "delta >= 10*exp(-N*eps)")
        >>> bound.statement().log_base
        'e'
        """
        words = tr(self.guarantee) + (self._values_in_words() if with_values else "")
        return Statement(
            self.name, self.latex, words, self.conditions, self.sides, self.log_base, self.proved, self.source
        ).translated()

    def _values_in_words(self) -> str:
        parts = []
        for name, value in self.values.items():
            symbol = Printer(SYMBOLS | self.symbols).name(name)
            symbol, number = (rf"\ln {symbol}", value.log) if isinstance(value, Exp) else (symbol, value)
            parts.append(f"${symbol} = " + re.sub(r"e(-?)0*(\d+)", r" \\cdot 10^{\1\2}", brief(number)) + "$")
        if self._solver.growth:
            parts.append(tr("$m_H(N)$ is taken as {formula}", formula=f"${self._solver.growth.latex}$"))
        return " " + tr("Here {values}.", values=listed(parts)) if parts else ""

    def __repr__(self) -> str:
        parts = [f"{name} = {brief(value)}" for name, value in self.values.items()]
        parts += [f"m = {self._solver.growth.name}"] if self._solver.growth else []
        return f"<{self.name}: {', '.join([self.inequality, *parts])}>"

    def _repr_html_(self) -> str:
        return self.statement(with_values=True)._repr_html_()
