"""Cut a formula into numbers, names and signs."""

import re
from dataclasses import dataclass

from learnable.answers.spelling import Unreadable, ambiguous, table
from learnable.language import tr

BRACKETS = {"(": ")", "[": "]", "{": "}", "⌈": "⌉", "⌊": "⌋"}
SIGNS = {*"+-*/^!%,_", *BRACKETS, *BRACKETS.values()}
TWO_ARGUMENTS = {"binomial", "min", "max"}

WRITTEN_NUMBER = re.compile(r"([.,]?\d+(?:[.,']\d+| \d{3}(?!\d))*)([eE][+-]?\d+)?", re.ASCII)
ARGUMENT = re.compile(r"(\d*\.?\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = re.compile(r"([1-9]\d{0,2}([ '.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
LETTER = re.compile(r"([A-Za-z])(?:_(?:\{ *([A-Za-z0-9]+) *\}|([A-Za-z0-9]+)))?")


@dataclass(frozen=True)
class Token:
    """`kind` is number, symbol, constant, function, choose or end, or else the sign itself."""

    kind: str
    text: str
    after_space: bool = False


def tokenize(text: str, answer_kind: str) -> list[Token]:
    tokens: list[Token] = []
    commas_separate = [False]  # one entry for each open bracket
    position = 0
    while position < len(text):
        after_space = text[position] == " "
        position += after_space
        rest = text[position:]
        previous = tokens[-1] if tokens else Token("(", "(")
        number = (ARGUMENT if commas_separate[-1] else WRITTEN_NUMBER).match(rest)
        if number and (rest[0] != "," or previous.kind in "(+-*/"):
            _refuse_unclear_number(text[:position], number, answer_kind)
            grouped = answer_kind == "integer" and number[1] == text.removeprefix("-")
            value = _digits(number[1], grouped) + (number[2] or "").lower()
            kind, length = "number", number.end()
        elif rest[0] in SIGNS:
            kind, value, length = rest[0], rest[0], 1
        else:
            kind, value, length = _name(rest)
        if kind in BRACKETS:
            commas_separate.append(previous.text in TWO_ARGUMENTS)
        elif kind in BRACKETS.values() and len(commas_separate) > 1:
            commas_separate.pop()
        tokens.append(Token(kind, value, after_space))
        position += length
    _refuse_words(tokens)
    return [*tokens, Token("end", "")]


def _refuse_unclear_number(before: str, number: re.Match[str], answer_kind: str) -> None:
    digits, exponent = number.groups()
    after = number.string[number.end() :]
    if exponent and answer_kind == "formula":
        raise ambiguous(
            f"{digits}*10^({exponent[1:]})", f"{digits}*e{'*' * exponent[1].isdigit()}{exponent[1:]}"
        )
    if (
        re.search(r"(?<![A-Za-z])[A-Za-z]$", before)
        and answer_kind == "formula"
        and not after.startswith("^")
    ):
        raise ambiguous(f"{before[-1]}^{digits}", f"{before[-1]}*{digits}")
    if before.endswith("log(") and re.fullmatch(r"[1-9]\d*,\d+", digits) and after.startswith(")"):
        raise ambiguous(f"ln({digits.replace(',', '.')})", f"log({digits.replace(',', ', ')})")


def _digits(written: str, grouped: bool) -> str:
    """A number with a decimal point and no grouping. `grouped` settles 1,301 and 1.301 as 1301."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", written) and not grouped:
        if "," in written:
            raise ambiguous(written.replace(",", ""), written.replace(",", "."))
        return written
    if match := GROUPED.fullmatch(written):
        return match[1].replace(match[2], "") + (f".{match[3]}" if match[3] else "")
    if re.fullmatch(r"\d*[.,]?\d+", written):
        return re.sub(r"^\.", "0.", written.replace(",", "."))
    raise Unreadable(tr("'{text}' is not one number.", text=written))


def _name(rest: str) -> tuple[str, str, int]:
    if re.match(r"C ?\(", rest):
        return "function", "binomial", 1
    if rest.startswith("choose"):
        return "choose", "choose", len("choose")
    known = [
        (len(word), kind, name)
        for kind in ("symbol", "constant", "function")
        for word, name in table()[f"{kind}s"].items()
        if rest.startswith(word)
    ]
    letter = LETTER.match(rest)
    if letter and (subscript := letter[2] or letter[3]):
        return "symbol", f"{letter[1]}_{subscript}", letter.end()
    if known:
        length, kind, name = max(known)
        return kind, name, length
    if letter:
        return "symbol", letter[1], 1
    if rest[0] in "=<>":
        raise Unreadable(tr("Give just the final value, with no equation or inequality."))
    raise Unreadable(tr("The character '{text}' has no meaning here.", text=rest[0]))


def _refuse_words(tokens: list[Token]) -> None:
    """Nd is a product, but three letters in a row are more likely a word."""
    spelled = "".join(" " * one.after_space + (one.text if len(one.text) == 1 else " ") for one in tokens)
    if word := re.search("[A-Za-z]{3,}", spelled):
        raise Unreadable(
            tr("'{word}' is not a name that I know. For a product, put * between the letters.", word=word[0])
        )
