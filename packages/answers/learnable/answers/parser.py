"""The grammar of a typed formula. It builds a tree for each way of reading the text."""

from learnable.answers.spelling import Unreadable, ambiguous, table
from learnable.answers.tokens import BRACKETS, TWO_ARGUMENTS, Token, tokenize
from learnable.language import tr, tr_later
from learnable.terms import Term, number, operation

LETTERS = ("symbol", "constant")
LEAVES = {"number", *LETTERS}
STARTS_OPERAND = {*LEAVES, "function", *BRACKETS}
ROUNDING = {"⌈": "ceiling", "⌊": "floor"}
UNCLEAR_CHOOSE = tr_later(
    "It is not clear how far 'choose' reaches. Write C(n, k), or (n choose k) in brackets."
)
EULER = Term("E", name="e")


def parse(text: str, answer_kind: str) -> Term:
    """The one tree of text that is already in plain spelling.

    >>> print(parse("2N ln 3 + C(N,2)", "formula"))
    2*N*ln(3) + binomial(N, 2)
    """
    first, *others = parses(text, answer_kind)
    if others:
        raise ambiguous(str(first), str(others[0]))
    return first


def parses(text: str, answer_kind: str) -> list[Term]:
    """Every tree that the text may stand for.

    >>> print(*parses("1/2N", "formula"), *parses("ln 2/δ", "formula"), sep=",  ")
    1/2*N,  1/(2*N),  ln(2)/delta,  ln(2/delta)
    """
    tokens = tokenize(text, answer_kind)
    trees: list[Term] = []
    pending: list[list[bool]] = [[]]
    while pending:
        if len(trees) == table()["limits"]["readings"]:
            raise Unreadable(tr("This can be read in too many ways. Put in more brackets."))
        settled = pending.pop(0)
        parser = _Parser(tokens, settled)
        trees.append(parser.whole())
        parser.expect("end")
        pending += [[*parser.choices[:place], True] for place in range(len(settled), len(parser.choices))]
    return list(dict.fromkeys(trees))


def _power(base: Term, exponent: Term) -> Term:
    return operation("exp", exponent) if base == EULER else operation("^", base, exponent)


class _Parser:
    def __init__(self, tokens: list[Token], settled: list[bool]) -> None:
        self.tokens = tokens
        self.settled = iter(settled)
        self.choices: list[bool] = []
        self.position = 0
        self.depth = 0

    def reaches_on(self) -> bool:
        """Whether a divisor, an exponent or an argument with no brackets takes in the next factor too."""
        self.choices.append(next(self.settled, False))
        return self.choices[-1]

    @property
    def ahead(self) -> str:
        return self.tokens[self.position].kind

    @property
    def touching(self) -> bool:
        return not self.tokens[self.position].after_space

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1].text

    def expect(self, kind: str) -> None:
        if self.ahead != kind:
            raise self.surprise()
        self.take()

    def surprise(self) -> Unreadable:
        if self.ahead == "end":
            return Unreadable(tr("The answer stops too soon. Is a bracket or a number missing?"))
        return Unreadable(tr("I did not expect '{text}' there.", text=self.take()))

    def descend(self) -> None:
        self.depth += 1
        if self.depth > table()["limits"]["depth"]:
            raise Unreadable(tr("The answer is nested too deeply."))

    def expression(self) -> Term:
        tree = self.sum()
        if self.ahead == "choose":
            self.take()
            return operation("binomial", tree, self.sum())
        return tree

    def whole(self) -> Term:
        """With no brackets round it, n choose k + 1 has two readings, so each side must be one factor."""
        tree = self.sum()
        if self.ahead != "choose":
            return tree
        self.position = 0
        top = self.power()
        if self.ahead == "choose":
            self.take()
            bottom = self.power()
            if self.ahead == "end":
                return operation("binomial", top, bottom)
        raise Unreadable(tr(UNCLEAR_CHOOSE))

    def sum(self) -> Term:
        tree = self.product()
        while self.ahead in ("+", "-"):
            tree = operation(self.take(), tree, self.product())
        return tree

    def product(self) -> Term:
        tree = self.signed()
        while self.ahead in ("*", "/") or self.ahead in STARTS_OPERAND:
            sign = self.take() if self.ahead in ("*", "/") else ""
            factor = self.signed() if sign else self.unsigned_factor()
            while sign == "/" and self.ahead in STARTS_OPERAND and self.reaches_on():
                factor = operation("*", factor, self.unsigned_factor())
            tree = operation(sign or "*", tree, factor)
        return tree

    def unsigned_factor(self) -> Term:
        """A factor with no * before it."""
        if self.ahead == self.tokens[self.position - 1].kind == "number":
            raise Unreadable(tr("Two numbers stand side by side, with no sign between them."))
        return self.power()

    def signed(self) -> Term:
        if self.ahead not in ("+", "-"):
            return self.power()
        self.descend()
        sign, tree = self.take(), self.signed()
        self.depth -= 1
        return operation("neg", tree) if sign == "-" else tree

    def power(self) -> Term:
        self.descend()
        tree = self.atom()
        if self.ahead in ("!", "%"):
            tree = operation("factorial", tree) if self.take() == "!" else operation("/", tree, number("100"))
        if self.ahead == "^":
            self.take()
            tree = self.raised(tree)
        self.depth -= 1
        return tree

    def raised(self, base: Term) -> Term:
        bare, negative = self.ahead not in BRACKETS, self.ahead == "-"
        exponent = self.signed()
        while bare and self.ahead in LETTERS and (self.touching or negative) and self.reaches_on():
            exponent = operation("*", exponent, self.power())
        return _power(base, exponent)

    def atom(self) -> Term:
        if self.ahead == "constant":
            return EULER if self.take() == "e" else Term("pi")
        if self.ahead in LEAVES:
            return Term(self.ahead, name=self.take())
        if self.ahead == "function":
            return self.call(self.take())
        if self.ahead in ROUNDING:
            return operation(ROUNDING[self.ahead], *self.group(1))
        return self.group(1)[0]

    def group(self, most: int) -> list[Term]:
        """Up to `most` expressions between brackets."""
        if self.ahead not in BRACKETS:
            raise self.surprise()
        closing = BRACKETS[self.take()]
        items = [self.expression()]
        while self.ahead == "," and len(items) < most:
            self.take()
            items.append(self.expression())
        self.expect(closing)
        return items

    def call(self, name: str) -> Term:
        if name in (*TWO_ARGUMENTS, "frac", "root"):
            items = self.group(2)
            first, second = items if len(items) == 2 else items + self.group(1)
            if name == "root":
                return _power(second, operation("/", number("1"), first))
            return operation("/" if name == "frac" else name, first, second)
        base = [number("2")] if name == "lg" else []
        if name == "log" and self.ahead == "_":
            self.take()
            base = self.group(1)
        if self.ahead in ("(", "[", "{"):
            arguments = self.group(2 if name == "log" and not base else 1)
        else:
            arguments = [self.bare_argument(name)]
        return operation("log" if name in ("ln", "lg") else name, *arguments, *base)

    def bare_argument(self, name: str) -> Term:
        """What follows a function with no brackets: ln 2N is ln(2N), but ln 2/δ could be either."""
        argument = self.power()
        while name != "sqrt" and self.ahead in LETTERS and self.touching:
            argument = operation("*", argument, self.power())
        while self.ahead in ("/", *LETTERS) and self.reaches_on():
            argument = operation(self.take() if self.ahead == "/" else "*", argument, self.signed())
        return argument
