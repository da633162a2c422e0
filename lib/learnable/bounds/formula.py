"""An inequality written once as text, and read as numbers, as LaTeX and as SymPy.

The text is parsed and never executed. It may hold numbers, names, + - * / ^, the functions exp, ln (or log),
log2, sqrt, factorial and max, and the growth function m.
"""

import math
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from learnable import terms
from learnable.terms import Term
from learnable.terms.parser import NAME, Parser

ARITHMETIC: dict[str, Any] = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
ARITHMETIC |= {"neg": operator.neg, "max": max}
FUNCTIONS = ("exp", "log", "log2", "sqrt", "factorial", "m")  # each of one argument
RELATIONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
SYMBOLS = {"H": "|H|", "m": "m_H", "exp": r"\exp"}


class Undefined(ArithmeticError):
    """The square root of a negative number."""


def to_number(value: Fraction | int, maths: Any) -> Any:
    """Convert to the arithmetic in use. Without one, stay exact."""
    if maths is None:
        return Fraction(value)
    return float(value) if maths is math else maths.mpf(value.numerator) / value.denominator


@dataclass(frozen=True)
class Scope:
    """Numbers for the names in a formula, and the arithmetic to use on them."""

    numbers: Mapping[str, Any]
    maths: Any = None  # the math module, an mpmath context, or None for exact fractions
    logs: Mapping[str, Any] = field(default_factory=dict)  # of the numbers that may not fit a float
    growth: Any = None
    n_in_growth: Any = None  # N inside m(...): a Python number, so that a whole argument stays an int

    def given(self, name: str, value: Any, **changes: Any) -> "Scope":
        """The same scope with one more number."""
        return replace(self, numbers={**self.numbers, name: value}, **changes)

    def value(self, term: Term) -> Any:
        """The value of an expression."""
        maths = self.maths or math
        match term.op, term.args:
            case "symbol", ():
                return self.numbers[term.name]
            case "number", () if self.maths is math:
                return int(term.name) if term.name.isdigit() else float(term.name)
            case "number", ():
                return to_number(Fraction(term.name), self.maths)
            case "log", (x,):
                return self.log(x)
            case "log2", (x,):
                return self.log(x) / maths.log(2)
            case "^", (base, exponent):
                return _power(self.value(base), self.value(exponent))
            case op, args if op in ARITHMETIC:
                return ARITHMETIC[op](*map(self.value, args))
        return maths.exp(self.log(term))

    def log(self, term: Term) -> Any:
        """The logarithm of an expression, found without forming huge factors; -inf if it is not positive."""
        maths = self.maths or math
        match term.op, term.args:
            case "symbol", () if term.name in self.logs:
                return self.logs[term.name]
            case "*", (x, y):
                first, second = self.log(x), self.log(y)
                if max(first, second) > -math.inf:  # or else both may be negative, and the product positive
                    return first + second
            case "/", (x, y):
                below = self.log(y)
                if below > -math.inf:
                    return self.log(x) - below
            case "^", (base, Term("number", (), "2")) if base.op != "symbol":  # the base may be negative
                return 2 * self._ln(abs(self.value(base)))
            case "^", (base, exponent):
                return self.value(exponent) * self.log(base)
            case "-", (Term("number", (), "1"), x):  # 1 - ε rounds to 1 when ε is small
                small = self.value(x)
                return maths.log1p(-small) if small < 1 else -math.inf
            case "E", ():
                return to_number(1, maths)
            case "exp", (x,):
                return self.value(x)
            case "sqrt", (x,):
                square = self.value(x)
                if square < 0:
                    raise Undefined
                return self._ln(square) / 2
            case "factorial", (x,):
                return (math.lgamma if maths is math else maths.loggamma)(self.value(x) + 1)
            case "apply", (x,):
                return self.growth.log(self.given("N", self.n_in_growth, maths=math).value(x), maths)
        return self._ln(self.value(term))

    def _ln(self, x: Any) -> Any:
        return (self.maths or math).log(x) if x > 0 else -math.inf


def _power(base: Any, exponent: Any) -> Any:
    """Overflow to infinity, as a product of floats does."""
    try:
        return base**exponent
    except OverflowError:
        return math.inf


class Formula:
    r"""An inequality such as "delta >= H*exp(-eps*N)".

    >>> print(Formula("N >= ln(H/delta)/eps").latex())
    N \ge \frac{\ln \frac{{|H|}}{\delta}}{\varepsilon}
    """

    def __init__(self, text: str) -> None:
        names = re.findall(rf"(?>{NAME.pattern})(?!\s*\()", text)  # all but those that are called
        try:
            term = Parser(text, names).whole()
        except terms.InputError as error:
            raise ValueError(f"cannot read the formula {text!r}: {error}") from None
        if term.op not in RELATIONS:
            raise ValueError(f"the formula {text!r} must be one inequality, such as 'delta >= exp(-eps*N)'")
        self.text, self.relation = text, RELATIONS[term.op]
        self.left, self.right = map(_computable, term.args)
        self.term = terms.operation(term.op, self.left, self.right)
        self.subject = str(self.left)
        self.functions = {part.name or part.op for part in term.walk() if part.args} & set(FUNCTIONS)
        self.names = {part.name for part in term.walk() if part.op == "symbol"}

    def is_true(self, scope: Scope) -> bool:
        """Whether the inequality holds in `scope`."""
        return self.relation(scope.value(self.left), scope.value(self.right))

    def latex(self, symbols: dict[str, str] | None = None) -> str:
        """The inequality as LaTeX, with that in `symbols` for some of its names."""
        return terms.to_latex(self.term, SYMBOLS | (symbols or {}))

    def sympy(self) -> Any:
        """The equation of the two sides."""
        import sympy

        names = {"eps": sympy.Symbol("epsilon")} | (
            {"m": sympy.Function("m_H")} if "m" in self.functions else {}
        )
        sides = (terms.to_sympy(side, names, evaluate=True) for side in self.term.args)
        return terms.sympy_operation("=", *sides)


def _computable(term: Term) -> Term:
    """The term as `Scope` computes it, or an error that names the part that it cannot."""
    if term == terms.operation("abs", terms.symbol("H")):
        return term.args[0]
    if term == terms.operation("exp", terms.number(1)):
        return Term("E")
    is_function = (term.name or term.op) in FUNCTIONS and len(term.args) == 1
    if not is_function and term.op not in ("number", "symbol", "^", *ARITHMETIC):
        raise ValueError(f"a formula cannot hold {str(term)!r}")
    return term._replace(args=tuple(map(_computable, term.args)))
