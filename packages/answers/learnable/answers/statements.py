"""Read a line for the step checker as answers are read, so that a reader needs only one notation.

The reader of answers knows no declarations. So each declared name, and each call that only the checker
has, is hidden from it behind a letter.
"""

import re
from collections.abc import Iterator, Mapping

from learnable.answers.parser import parse
from learnable.answers.spelling import Unreadable, plain, rewrite, table
from learnable.language import tr
from learnable.terms import Term, name_to_latex
from learnable.terms.parser import CALLS, MAX_LENGTH, MAX_NESTING, UNSUPPORTED
from learnable.terms.tree import INDEXED

SIGNS = {
    r"\\iff|\\Leftrightarrow|[⇔⟺]": "<=>", r"\\implies|\\Rightarrow|[⇒⟹→]": "=>", r"\\Leftarrow|[⇐⟸]": "<==",
    r"\\neq?\b|≠": " != ", r"\\land\b|∧": " and ", r"\\lor\b|∨": " or ",
}  # fmt: skip
JOINT = re.compile(r"(<=>|<==|=>|[<>=!]=|[<>=]|\b(?:and|or|not)\b)")
NAME = re.compile(r"(?<![^\W\d])\\?([^\W\d_][^\W_]*(?:_\{\w+\}|_\w+)?'*)( *\()?")
MASK = re.compile(r"Z_\{?(\d+)\}?")
ONLY_THE_CHECKERS = (*INDEXED, "cosh", "sinh", "tanh", "min", "max", "Min", "Max")


def for_checker(text: str, symbols: Mapping[str, str]) -> str:
    r"""The line in the checker's own grammar. It may start with a relation.

    >>> for_checker(r"\le 2xy + e^{ε²} B(x, 2)", {"x": "real", "y": "real", "eps": "real", "B": "function"})
    '<= 2*x*y + exp(eps^2)*B(x, 2)'
    """
    text = plain(text, MAX_LENGTH)
    for spelling, sign in SIGNS.items():
        text = re.sub(spelling, sign, text)
    pieces = [piece.strip() for piece in JOINT.split(text) if piece.strip()]
    return " ".join(piece if JOINT.fullmatch(piece) else str(_expression(piece, symbols)) for piece in pieces)


def _expression(text: str, symbols: Mapping[str, str], depth: int = 0) -> Term:
    if depth > MAX_NESTING:
        raise Unreadable(tr("The line is nested too deeply."))
    hidden: list[Term] = []
    masked = ""
    for piece in _pieces(text, symbols, depth):
        if isinstance(piece, Term):
            hidden.append(piece)
        masked += f"Z_{{{len(hidden) - 1}}}" if isinstance(piece, Term) else piece
    try:
        tree = parse(rewrite(masked, "mathematics"), "formula")
    except Unreadable as error:
        raise Unreadable(MASK.sub(lambda mask: str(hidden[int(mask[1])]), str(error))) from None
    return _restored(tree, hidden, symbols)


def _pieces(text: str, symbols: Mapping[str, str], depth: int) -> Iterator[str | Term]:
    """The text, with a term in the place of each part that the reader of answers would not know."""
    while match := NAME.search(text):
        word, name = match[1], _declared(match[1], symbols)
        is_call = symbols[name].endswith("function") if name else word in ONLY_THE_CHECKERS
        yield text[: match.start()]
        end = match.end(1)
        if is_call and match[2]:
            arguments, length = _arguments(text[match.end() :])
            end = match.end() + length
            yield _call(name or word, arguments, symbols, depth + 1)
        elif name:
            yield Term("symbol", name=name)
        elif word not in table()["functions"] and all(letter in symbols for letter in word):
            yield from (Term("symbol", name=letter) for letter in word[:-1])
            end -= 1  # the last letter may be a function
        elif "e" in symbols and "e" in word and word not in table()["functions"] | table()["symbols"]:
            raise Unreadable(
                tr("You have declared e, so write '{word}' with * between its factors.", word=word)
            )
        elif MASK.search(word):
            raise _undeclared(word)
        elif any(word in words for words in UNSUPPORTED.values()):
            raise Unreadable(
                tr("The checker has no {word}. It has no integrals, limits or trigonometry.", word=word)
            )
        else:
            yield text[match.start() : end]
        text = text[end:]
    yield text


def _declared(word: str, symbols: Mapping[str, str]) -> str | None:
    """The declared name that prints as this word does, as eps does for ε."""
    word = re.sub("[{}]", "", word)
    alike = (name for name in symbols if name_to_latex(name) == name_to_latex(word))
    return word if word in symbols else next(alike, None)


def _arguments(text: str) -> tuple[list[str], int]:
    """What stands between commas up to the closing bracket, and how far that is."""
    level, start, found = 0, 0, []
    for position, character in enumerate(text):
        if level == 0 and character in ",)":
            found.append(text[start:position].strip())
            start = position + 1
            if character == ")":
                return found, start
        level += (character in "([{") - (character in ")]}")
    raise Unreadable(tr("A closing bracket is missing."))


def _call(name: str, arguments: list[str], symbols: Mapping[str, str], depth: int) -> Term:
    if name in INDEXED and name not in symbols:
        limits = _arguments(arguments[-1][1:])[0] if arguments[-1].startswith("(") else []
        if (len(arguments), len(limits)) != (2, 3):
            raise Unreadable(tr("Write this as {name}(term, (i, first, last)).", name=name))
        body = _expression(arguments[0], {**symbols, limits[0]: "integer"}, depth)
        return Term(name, (body, *(_expression(limit, symbols, depth) for limit in limits[1:])), limits[0])
    args = tuple(_expression(argument, symbols, depth) for argument in arguments)
    return Term("apply", args, name) if name in symbols else Term(CALLS[name], args)


def _restored(tree: Term, hidden: list[Term], symbols: Mapping[str, str]) -> Term:
    if tree.op == "symbol":
        if mask := MASK.fullmatch(tree.name):
            return hidden[int(mask[1])]
        if name := _declared(tree.name, symbols):
            return Term("symbol", name=name)
        raise _undeclared(tree.name)
    args = tuple(_restored(arg, hidden, symbols) for arg in tree.args)
    return Term("E") if tree.op == "E" else tree._replace(args=args)


def _undeclared(name: str) -> Unreadable:
    return Unreadable(
        tr("Declare {name} under Symbols, with its kind: for example '{name}: real'.", name=name)
    )
