"""Typeset a term, keeping the order in which it was written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set

from learnable.language import tr, tr_as

from .greek import GREEK
from .markup import all_of
from .tree import INDEXED, RELATIONS, InputError, Term

LETTERS = {word: letter.latex for name, letter in GREEK.items() for word in (name, letter.character)}
SIGNS = {
    "=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge",
    "=>": r"\Longrightarrow", "<==": r"\Longleftarrow", "<=>": r"\Longleftrightarrow",
    "and": r"\text{ and }", "or": r"\text{ or }", "+": "+", "-": "-",
}  # fmt: skip
FENCES = {
    "abs": (r"\left\lvert ", r"\right\rvert"),
    "floor": (r"\left\lfloor ", r"\right\rfloor"),
    "ceiling": (r"\left\lceil ", r"\right\rceil"),
    "sqrt": (r"\sqrt{", "}"),
}
LOGARITHMS = {"log": r"\ln", "log2": r"\log_2", "log10": r"\log_{10}"}
THIN = r"\,"
SUM, NEGATIVE, PRODUCT, POWER, ATOM = range(5, 10)
BINDING = {"=>": 0, "<=>": 0, "or": 1, "and": 2, "not": 3, "+": SUM, "-": SUM, "neg": NEGATIVE}
BINDING |= dict.fromkeys(RELATIONS, 4) | dict.fromkeys(("*", "/", *INDEXED, *LOGARITHMS), PRODUCT)
BINDING |= dict.fromkeys(("^", "exp", "factorial"), POWER)


def to_latex(term: Term, show: Mapping[str, str] | None = None) -> str:
    r"""The term as LaTeX.

    Parameters
    ----------
    term
        An expression or a statement.
    show
        LaTeX for some of its names. That of a function may have slots #1, #2, ... for the arguments.

    Examples
    --------
    >>> print(to_latex(Term("sqrt", (Term("symbol", name="H"),)), {"H": r"\mathcal{H}"}))
    \sqrt{\mathcal{H}}
    """
    return Printer(told_apart([term], show or {}))(term)


def name_to_latex(name: str) -> str:
    r"""The LaTeX for `name`, with its Greek letters, subscripts and primes.

    >>> print(*map(name_to_latex, ["eps", "x1", "Ein'", "m_H", "size"]))
    \varepsilon x_{1} E_{\mathrm{in}}' m_{H} \mathrm{size}
    """
    stem = name.rstrip("'")
    parts = re.fullmatch(r"([^_]+)_(.+)", stem) or re.fullmatch(r"(\D+)(\d+)", stem)
    parts = parts or re.fullmatch(r"(E)(in|out)", stem)
    text = f"{_word(parts[1])}_{{{_word(parts[2])}}}" if parts else _word(stem)
    return text + name[len(stem) :]


def told_apart(terms: Iterable[Term], show: Mapping[str, str]) -> dict[str, str]:
    r"""`show`, completed so that different things in the terms print differently. InputError if they cannot.

    Parameters
    ----------
    terms
        Formulas that a reader sees together.
    show
        LaTeX for some of their names.

    Examples
    --------
    >>> print(to_latex(Term("<", (Term("symbol", name="e"), Term("E")))))
    e < \exp(1)
    """
    printer, owners = Printer(show), dict[str, str]()
    for part in (part for term in terms for part in term.walk()):
        if part.op in ("symbol", "apply", "pi", *INDEXED):
            name, text = (part.name, printer.name(part.name)) if part.name else (tr("the number π"), r"\pi")
            other = owners.setdefault(re.sub(r"[{}\s]", "", text), name)
            if other != name:
                message = tr("{other} and {name} would both print as {text}; rename one, or use show=")
                raise InputError(message.format(other=other, name=name, text=text))
    return {**show, owners["e"]: "e"} if "e" in owners else dict(show)


def refuse_false_subscripts(term: Term, show: Mapping[str, str], varying: Set[str] = frozenset()) -> None:
    """Raise InputError for a name like x_i where i varies: it looks like many values, and is one.

    Parameters
    ----------
    term, show
        A formula, and LaTeX for some of its names.
    varying
        The names that range over many values while the others stay. The index of a sum always does.

    Examples
    --------
    >>> refuse_false_subscripts(Term("symbol", name="x_i"), {}, {"i"})  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    learnable.terms.tree.InputError: x_i looks as if it changed with i, ... write x(i)
    """
    if term.op in ("symbol", "apply") and term.name not in varying:
        indices = _subscripts(term.name, Printer(show), varying)
        if indices:
            message = tr(
                "{name} looks as if it changed with {i}, but it does not; declare a function and write {call}"
            )
            call = f"{term.name.partition('_')[0]}({', '.join(indices)})"
            raise InputError(message.format(name=term.name, i=all_of(indices), call=call))
    for position, arg in enumerate(term.args):
        is_body = term.op in INDEXED and position == 0
        refuse_false_subscripts(arg, show, varying | {term.name} if is_body else varying)


def _subscripts(name: str, printer: Printer, indices: Set[str]) -> list[str]:
    """The indices that a reader finds in the name's subscript: i in x_i, i and j in x_ij, none in E_in."""
    subscripts = re.findall(r"_(\{.*\}|\\[A-Za-z]+|\w)", printer.name(name).replace(r"\_", " "))
    found = []
    for word in re.findall(r"\\?[^\W\d_]+", " ".join(subscripts)):
        named = [index for index in sorted(indices) if printer.name(index) in (word, _word(word))]
        found += named or (list(word) if set(word) <= indices else [])
    return found


def _word(word: str) -> str:
    if word in LETTERS:
        return LETTERS[word]
    if len(word) == 1 or word.isdigit():
        return word
    return r"\mathrm{" + word.replace("_", r"\_") + "}"


def _sign(op: str) -> str:
    words = {"and": tr_as("logic", "and"), "or": tr_as("logic", "or"), "not": tr_as("logic", "not")}
    return SIGNS.get(op, r"\text{not }").replace(op, words.get(op, op))


def _bracket(text: str) -> str:
    is_tall = any(mark in text for mark in (r"\frac", r"\sum", r"\prod", r"\binom", "^", r"\sqrt"))
    return rf"\left({text}\right)" if is_tall else f"({text})"


def _ends_open(term: Term) -> bool:
    """Whether a factor written after this one would seem to be part of it, as in ln x y."""
    if term.op in ("*", "neg"):
        return _ends_open(term.args[-1])
    return term.op in INDEXED or (term.op in LOGARITHMS and term.args[0].op in ("symbol", "number", "E", "/"))


class Printer:
    """Typesets terms with the names in `show`. If that has the key "exp", no exponential is a power of e.

    `small` is for exponents and limits, where a fraction is written with a slash.
    """

    def __init__(self, show: Mapping[str, str], small: bool = False) -> None:
        self.show, self.small = show, small
        self.is_e_taken = "e" in show.values()

    def name(self, name: str) -> str:
        return self.show.get(name) or name_to_latex(name)

    def __call__(self, term: Term, at_least: int = 0) -> str:
        text = self._plain(term)
        binding = PRODUCT if term.op == "number" and "e" in term.name.lower() else BINDING.get(term.op, ATOM)
        if term.op in ("*", "/") and text.startswith("-"):
            binding = NEGATIVE
        return _bracket(text) if binding < at_least else text

    def _script(self, term: Term) -> str:
        return Printer(self.show, small=True)(term)

    def _plain(self, term: Term) -> str:
        op, args = term.op, term.args
        if not args:
            return self._leaf(term)
        if op in SIGNS:
            return self._infix(term)
        if op in FENCES:
            return self(args[0]).join(FENCES[op])
        if op in LOGARITHMS:
            return self._logarithm(term)
        if op in ("*", "/"):
            return self._product(*args) if op == "*" else self._quotient(*args)
        if op in ("^", "exp"):
            return self._power(term)
        if op in INDEXED:
            inside = Printer({**self.show, term.name: name_to_latex(term.name)}, self.small)
            limits = rf"_{{{inside.name(term.name)}={self._script(args[1])}}}^{{{self._script(args[2])}}}"
            return (r"\sum" if op == "Sum" else r"\prod") + f"{limits} {inside(args[0], PRODUCT)}"
        if op == "binomial":
            return rf"\binom{{{self(args[0])}}}{{{self(args[1])}}}"
        if op == "factorial":
            return self(args[0], ATOM) + "!"
        if op in ("neg", "not"):
            return "-" + self(args[0], PRODUCT) if op == "neg" else _sign(op) + self(args[0], ATOM)
        head = self.name(term.name) if op == "apply" else f"\\{op}"
        if "#" in head:
            if set(re.findall(r"#([1-9])", head)) != {str(i + 1) for i in range(len(args))}:
                raise InputError(f"show= for {term.name!r} must have one slot #1, #2, ... for each argument")
            return re.sub(r"#([1-9])", lambda slot: self(args[int(slot[1]) - 1]), head)
        return head + _bracket(", ".join(map(self, args)))

    def _leaf(self, term: Term) -> str:
        if term.op == "symbol":
            text = self.name(term.name)
            return f"{{{text}}}" if "|" in text else text
        if term.op == "pi":
            return GREEK["pi"].latex
        if term.op == "E":
            return r"\exp(1)" if self.is_e_taken else "e"
        digits, _, scale = term.name.lower().partition("e")
        if scale:
            return ("" if digits == "1" else rf"{digits}\cdot ") + f"10^{{{int(scale)}}}"
        return digits

    def _infix(self, term: Term) -> str:
        if term.name == "chain":
            links = (f" {SIGNS[link.op]} {self(link.args[1])}" for link in term.args)
            return self(term.args[0].args[0]) + "".join(links)
        if term.op in ("+", "-"):
            return f"{self(term.args[0])} {term.op} {self(term.args[1], PRODUCT)}"
        level = BINDING[term.op] + (term.op in ("=>", "<=>"))
        parts = [self(arg, 3 if term.op == "or" and arg.op == "and" else level) for arg in term.args]
        return f" {_sign(term.op)} ".join(parts)

    def _logarithm(self, term: Term) -> str:
        head = LOGARITHMS[term.op] if len(term.args) == 1 else rf"\log_{{{self._script(term.args[1])}}}"
        inside = term.args[0]
        is_bare = inside.op in ("symbol", "number", "E") or (inside.op == "/" and not self.small)
        is_bare = is_bare and not (inside.op == "number" and "e" in inside.name.lower())
        return f"{head} {self(inside, PRODUCT)}" if is_bare else head + _bracket(self(inside))

    def _product(self, left: Term, right: Term) -> str:
        first, second = self(left, NEGATIVE), self(right, PRODUCT)
        last = left
        while last.op in ("*", "neg"):
            last = last.args[-1]
        if last.op in INDEXED or (self.small and last.op == "/"):
            first = _bracket(first)
        elif _ends_open(left):
            return rf"{first} \cdot {second}"
        if second[0].isdigit() or second[0] == "." or (last.op == "number" and second.startswith(r"\frac")):
            return rf"{first} \cdot {second}"
        return first + (" " if self.small or last.op == "number" else THIN) + second

    def _quotient(self, top: Term, bottom: Term) -> str:
        if not self.small:
            return rf"\frac{{{self(top)}}}{{{self(bottom)}}}"
        upper = _bracket(self(top)) if _ends_open(top) or top.op == "/" else self(top, NEGATIVE)
        return f"{upper}/{self(bottom, POWER)}"

    def _power(self, term: Term) -> str:
        exponent = self._script(term.args[-1])
        if term.op == "^":
            base = self(term.args[0], ATOM)
            return f"{{{base}}}^{{{exponent}}}" if base.endswith(("'", "}")) else f"{base}^{{{exponent}}}"
        parts = list(term.args[0].walk())
        is_crowded = len(parts) > 14 or any(part.op in ("sqrt", "exp", *INDEXED) for part in parts)
        if is_crowded or self.is_e_taken or "exp" in self.show:
            return r"\exp" + _bracket(self(term.args[0]))
        return f"e^{{{exponent}}}"
