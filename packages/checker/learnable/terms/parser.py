"""The grammar in which an author writes a formula. The text is never evaluated."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping
from fractions import Fraction

from learnable.language import tr, tr_later

from .tree import CONNECTIVES, INDEXED, RELATIONS, InputError, Term

MAX_LENGTH = 1000
MAX_NESTING = 25
MAX_HEIGHT = 80
MAX_DIGITS = 60
MAX_EQUIVALENCES = 5
MAX_EXPONENT = 10_000

UNARY = (
    "exp",
    "log",
    "log2",
    "log10",
    "sqrt",
    "abs",
    "floor",
    "ceiling",
    "factorial",
    "cosh",
    "sinh",
    "tanh",
)
ARITY = dict.fromkeys((*UNARY, "not"), 1) | dict.fromkeys(("binomial", "=>", "<=>", *RELATIONS), 2)
CALLS = {name: name for name in (*UNARY, *INDEXED, "binomial", "min", "max")} | {
    "ln": "log", "Abs": "abs", "ceil": "ceiling", "Min": "min", "Max": "max",
    "Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">=",
    "And": "and", "Or": "or", "Not": "not", "Implies": "=>", "Equivalent": "<=>",
}  # fmt: skip
CONSTANTS = {"E": "E", "pi": "pi", "π": "pi"}
SPELLINGS = {
    "**": "^", "==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "⇒": "=>", "⇔": "<=>", "⇐": "<==",
    "−": "-", "·": "*", "×": "*",
}  # fmt: skip
UNSUPPORTED = {
    tr_later("integrals"): ("Integral", "integrate"),
    tr_later("derivatives"): ("Derivative", "diff"),
    tr_later("limits"): ("Limit", "limit", "lim"),
    tr_later("infinity and infinite sums"): ("oo", "inf", "infinity", "∞"),
    tr_later("trigonometric functions"): ("sin", "cos", "tan"),
    tr_later("definitions by cases"): ("Piecewise",),
    tr_later("suprema"): ("sup",),
}
# A declaration overrides the other known names, so that pi can be a prior.
RESERVED = frozenset((*CALLS, "E", "and", "or", "not")) - {"cosh", "sinh", "tanh", "Product"}
NAME = re.compile(r"[^\W\d_]\w*'*")
NUMBER = re.compile(r"(?:[0-9]+(?:_[0-9]{3})*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?")
TOKEN = re.compile(rf"{NUMBER.pattern}|{NAME.pattern}|<=>|<==|=>|[<>=!]=|\*\*|\S")


def parse(text: str, symbols: Mapping[str, str]) -> Term:
    """Read an expression or a statement.

    Parameters
    ----------
    text
        The formula. Multiplication is written *, which may be left out after a number.
    symbols
        The kind of each name that it may use, such as "real" or "natural function".

    Examples
    --------
    >>> print(parse("2N + |x|", {"N": "natural", "x": "real"}))
    2*N + abs(x)
    """
    if not isinstance(text, str):
        raise InputError(f"a formula must be text, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise InputError(
            tr("the formula has {n} characters; the limit on length is {most}", n=len(text), most=MAX_LENGTH)
        )
    try:
        term = Parser(text, symbols).whole()
        _validate(term, symbols, MAX_HEIGHT)
        if sum(part.op == "<=>" for part in term.walk()) > MAX_EQUIVALENCES:
            raise InputError(tr("there are more equivalences than the limit of {n}", n=MAX_EQUIVALENCES))
    except InputError as error:
        raise InputError(tr("{error} in {text!r}", error=error, text=text)) from None
    return term


def parse_statement(text: str, symbols: Mapping[str, str]) -> Term:
    """Read a formula that is true or false.

    Parameters
    ----------
    text, symbols
        As for `parse`.

    Examples
    --------
    >>> print(parse_statement("0 < x < 1", {"x": "real"}))
    0 < x and x < 1
    """
    term = parse(text, symbols)
    if not term.is_statement:
        raise InputError(tr("{text!r} is not a statement: it needs a relation such as = or <=", text=text))
    return term


def _validate(term: Term, symbols: Mapping[str, str], height: int) -> None:
    if height == 0:
        raise InputError(tr("operations are nested past the depth limit of {n}", n=MAX_HEIGHT))
    if term.op in ("symbol", "apply"):
        if term.name not in symbols:
            if term.name == "e":
                raise InputError(
                    tr("unknown name 'e'; the base of natural logarithms is E, and its powers are exp(...)")
                )
            raise InputError(tr("unknown name {name!r} (declare it in symbols=)", name=term.name))
        if symbols[term.name].endswith("function") != (term.op == "apply"):
            message = tr("{name!r} is declared {kind} and needs arguments")
            if term.args:
                message = tr("{name!r} is declared {kind} and cannot take arguments (write * to multiply)")
            raise InputError(message.format(name=term.name, kind=symbols[term.name]))
    for position, arg in enumerate(term.args):
        if arg.is_statement != (term.op in CONNECTIVES):
            if term.op == "=>":
                raise InputError(tr("'=>' needs a statement (\"at least\" is >=)"))
            message = tr("{sign!r} needs a number") if arg.is_statement else tr("{sign!r} needs a statement")
            raise InputError(message.format(sign=term.op))
        is_summand = term.op in INDEXED and position == 0
        _validate(arg, {**symbols, term.name: "integer"} if is_summand else symbols, height - 1)
    if term.op == "^" and (_literal(term.args[1]) or 0) > MAX_EXPONENT:
        raise InputError(tr("an exponent is past the limit of {n}", n=MAX_EXPONENT))


def _literal(term: Term) -> Fraction | None:
    """The size of an exponent written with numbers alone, or enough of it to see that it is too large."""
    if term.op == "number":
        return Fraction(term.name)
    if term.op not in ("neg", "*", "^"):
        return None
    first, last = _literal(term.args[0]), _literal(term.args[-1])
    if first is None or last is None or term.op == "neg":
        return last if first is not None else None
    if term.op == "*":
        return first * last
    return None if term.args[1].op == "neg" else min(first, Fraction(MAX_EXPONENT + 1)) ** min(int(last), 20)


class Parser:
    """Recursive descent, from the loosest operator to the tightest. It does not check how names are used."""

    def __init__(self, text: str, declared: Container[str]) -> None:
        self.tokens = [SPELLINGS.get(token, token) for token in reversed(TOKEN.findall(text))]
        self.declared = declared
        self.nesting = self.open_bars = 0
        self.left_after_number = -1  # how many tokens were left when the last number was read

    def whole(self) -> Term:
        for what, words in UNSUPPORTED.items():
            if any(word in self.tokens and word not in self.declared for word in words):
                message = tr("{things} are not supported; name the quantity and give a premise about it")
                raise InputError(message.format(things=tr(what)))
        if "[" in self.tokens:
            raise InputError(
                tr(
                    "square brackets are not supported; group with ( ), write an indexed value as x(i), and "
                    "name an expectation or a probability with a symbol"
                )
            )
        if self.tokens.count("(") != self.tokens.count(")"):
            raise InputError(tr("unbalanced brackets"))
        term = self.statement()
        if self.tokens:
            raise self.unexpected(tr("an operator"))
        return term

    def take(self, *choices: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in choices else ""

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.unexpected(repr(token))

    def unexpected(self, wanted: str) -> InputError:
        if not self.tokens:
            return InputError(tr("expected {wanted} but found the end", wanted=wanted))
        return InputError(tr("expected {wanted} but found {found!r}", wanted=wanted, found=self.tokens[-1]))

    def nested(self, read: Callable[[], Term]) -> Term:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise InputError(tr("brackets or powers are nested past the depth limit of {n}", n=MAX_NESTING))
        term = read()
        self.nesting -= 1
        return term

    def series(self, read: Callable[[], Term], *operators: str) -> Term:
        term = read()
        while op := self.take(*operators):
            term = Term(op, (term, read()))
        return term

    def statement(self) -> Term:
        left = self.series(self.conjunction, "or")
        if op := self.take("=>", "<=>"):
            return Term(op, (left, self.series(self.conjunction, "or")))
        return left

    def conjunction(self) -> Term:
        return self.series(self.comparison, "and")

    def comparison(self) -> Term:
        if self.take("not"):
            return Term("not", (self.nested(self.comparison),))
        left = self.series(self.product, "+", "-")
        links = []
        while op := self.take(*RELATIONS):
            right = self.series(self.product, "+", "-")
            links.append(Term(op, (left, right)))
            left = right
        if len(links) > 1:
            return Term("and", tuple(links), "chain")
        return links[0] if links else left

    def product(self) -> Term:
        term = self.power()
        while op := self.take("*", "/") or self.unwritten_times(term):
            term = Term(op, (term, self.power()))
        return term

    def unwritten_times(self, before: Term) -> str:
        """The * of 2N. In 1/2N and x^2N it could bind in two ways, so there it must be written."""
        if not self.tokens or len(self.tokens) != self.left_after_number:
            return ""
        ahead = self.tokens[-1]
        is_name = NAME.fullmatch(ahead) and ahead not in CONNECTIVES
        if not (is_name or ahead == "(" or (ahead == "|" and not self.open_bars)):
            return ""
        while before.op in ("*", "neg"):
            before = before.args[-1]
        if before.op != "number":
            message = tr("write * or brackets to show what {ahead!r} multiplies after {before}")
            raise InputError(message.format(ahead=ahead, before=before))
        return "*"

    def power(self) -> Term:
        if sign := self.take("-", "+"):
            operand = self.nested(self.power)
            return Term("neg", (operand,)) if sign == "-" else operand
        base = self.primary()
        if self.take("!"):
            base = Term("factorial", (base,))
        return Term("^", (base, self.nested(self.power))) if self.take("^") else base

    def primary(self) -> Term:
        if self.take("("):
            inside = self.nested(self.statement)
            self.expect(")")
            return inside
        if self.take("|"):
            self.open_bars += 1
            inside = self.nested(self.statement)
            self.open_bars -= 1
            self.expect("|")
            return Term("abs", (inside,))
        if self.tokens and NUMBER.fullmatch(self.tokens[-1]):
            if len(self.tokens[-1]) > MAX_DIGITS:
                raise InputError(tr("a number is past the limit of {n} digits", n=MAX_DIGITS))
            self.left_after_number = len(self.tokens) - 1
            return Term("number", name=self.tokens.pop().replace("_", ""))
        name = self.name()
        if name in CONSTANTS and name not in self.declared:
            return Term(CONSTANTS[name])
        if self.take("("):
            return self.nested(lambda: self.call(name))
        if name in RESERVED and name not in self.declared:
            raise self.unexpected(tr("'(' after {name}", name=name))
        return Term("symbol", name=name)

    def name(self) -> str:
        if not self.tokens or not NAME.fullmatch(self.tokens[-1]):
            raise self.unexpected(tr("a number or a name"))
        return self.tokens.pop()

    def call(self, name: str) -> Term:
        op = "apply" if name in self.declared else CALLS.get(name, "apply")
        if op in INDEXED:
            return self.indexed(op)
        args = [self.statement()]
        while self.take(","):
            args.append(self.statement())
        self.expect(")")
        if op == "apply":
            return Term(op, tuple(args), name)
        if len(args) != ARITY.get(op, max(len(args), 2)) and (name, len(args)) != ("log", 2):
            raise InputError(tr("{name} cannot take {n} argument(s)", name=name, n=len(args)))
        return Term(op, tuple(args))

    def indexed(self, op: str) -> Term:
        parts = [self.statement()]
        self.expect(",")
        self.expect("(")
        index = self.name()
        if index in RESERVED or (index in CONSTANTS and index not in self.declared):
            raise InputError(tr("{name} cannot be the index of a sum or a product", name=index))
        for _ in ("low", "high"):
            self.expect(",")
            parts.append(self.statement())
        self.expect(")")
        self.expect(")")
        return Term(op, tuple(parts), index)
