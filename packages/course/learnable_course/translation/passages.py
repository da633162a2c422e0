"""A piece of English that a catalogue can translate, and what its translation must leave unchanged."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from learnable import myst

Kind = Literal["text", "title", "cell", "formula", "term", "string", "comment", "message"]
Use = Literal["", "compared", "key"]
IN_CODE = ("string", "comment", "message")

MATHEMATICS = re.compile(r"\$[^$]+\$")
WORDS_IN_FORMULA = re.compile(r"(?<!_\{)(?<!_)\\text\{([^{}]*)\}")  # a subscript such as "in" is a symbol
CODE = re.compile(r"`[^`]+`")
FIELD = re.compile(r"\{[^{}]*\}")
BY_POSITION = re.compile(r"%(?:\(\w+\))?[-+#\d.]*[dfegisr]|\{(?:[:!][^{}]*)?\}")  # fields such as %d and {}
ADDRESS = re.compile(r"\]\([^)]*\)|\]\[[^]]+\]|\[\^[^]]+\]|<[a-zA-Z/!][^<>]*>")
LANGUAGE_TAG = re.compile(r"<span lang=\"[\w-]+\">|</span>")
FIGURES = re.compile(r"\d{1,3}(?:[,\u202f]\d{3})+(?!\d)|\d+(?:\.\d+)?|[<>]=?|[≤≥≠α-ω∎%]")
SIGN_OR_COMMAND = re.compile(r"(?<![\w)$-])[-−](?=\d)|\\(?:[a-zA-Z]+|\()", re.ASCII)
OPENING = re.compile(r"\*\*\(\w+\)(\*\* )?|\*\*[A-Z]\.\*\* |\([\d.]+\) ")  # of a part, an option, a criterion
BITS = {"0": re.compile(r"\bzeros?\b"), "1": re.compile(r"\bones\b|\ba one\b")}  # Chinese writes the digit
_MARKDOWN = MarkdownIt("commonmark")


class Passage(NamedTuple):
    """Its `kind` tells a translator where it stands: a "cell" is a table's, and a "string" is in code.

    `use` is what the code does with a string, besides showing it.
    """

    english: str
    kind: Kind
    use: Use = ""


Translate = Callable[[Passage], str | None]  # None where there is no translation


def has_words(text: str) -> bool:
    """Whether anything in it is language, and not mathematics, code or a reference."""
    text = MATHEMATICS.sub(lambda formula: " ".join(WORDS_IN_FORMULA.findall(formula[0])), text)
    return bool(re.search("[A-Za-z][a-z]", CODE.sub("", myst.ROLE.sub(lambda role: _role(role)[1], text))))


def fault(passage: Passage, translation: str) -> str:
    """Why the translation is refused, or "" if it is not."""
    if passage.use == "compared" and translation != passage.english:
        return "the code compares this string, so its translation must be itself"
    ours, theirs = _fixed(passage.english, passage.kind), _fixed(translation, passage.kind)
    for digit, word in BITS.items():
        theirs -= Counter({digit: len(word.findall(passage.english))}) & (theirs - ours)
    if ours != theirs:
        changes = (("lacks", ours - theirs), ("adds", theirs - ours))
        return "; ".join(f"it {verb} {'  '.join(items.elements())}" for verb, items in changes if items)
    if passage.kind != "string" and len(translation.splitlines()) > len(passage.english.splitlines()):
        return "it must be on one line"
    fields = BY_POSITION.findall(passage.english)
    if passage.kind == "string" and fields and fields != BY_POSITION.findall(translation):
        return f"its fields must be these, in this order: {' '.join(fields)}"
    if passage.kind in (*IN_CODE, "formula"):
        return ""
    first, second = (OPENING.match(text) for text in (passage.english, translation))
    if first and first[0] != (second and second[0]):
        return f"it must begin with '{first[0]}'"
    if passage.kind == "cell" and re.search(r"(?<!\\)\|", translation):
        return "a | would end the table's cell"
    if _shape(passage.english) != _shape(translation):
        return (
            "a * would show, or it would be no paragraph: put a space after a closing ** that follows a stop"
        )
    return ""


def _fixed(text: str, kind: Kind) -> Counter[str]:
    """Its formulas, references, computed values, code and numbers, in any order."""
    found: Counter[str] = Counter()

    def take(item: str, left: str = "") -> str:
        found[item] += 1
        return f" {left} "

    def formula(match: re.Match[str]) -> str:
        bare = WORDS_IN_FORMULA.sub("", match[0])  # another language may put them elsewhere
        return take("".join(bare.split()), " ".join(WORDS_IN_FORMULA.findall(match[0])))

    is_formula = kind == "formula" or (kind == "string" and "$" not in text and "\\text{" in text)
    text = MATHEMATICS.sub(formula, f"${text}$" if is_formula else text)
    text = myst.ROLE.sub(lambda role: take(*_role(role)), LANGUAGE_TAG.sub("", text))
    for pattern in (CODE, ADDRESS, SIGN_OR_COMMAND, FIELD, re.compile(r"[$`]")):
        text = pattern.sub(lambda match: take(match[0]), text)
    return found + Counter(re.sub("[,\u202f]", "", number) for number in FIGURES.findall(text))


def _role(role: re.Match[str]) -> tuple[str, str]:
    """What it points to, and the words that it shows."""
    titled = role["name"] != "eval" and re.fullmatch(r"(.*?) *<([^<>]+)>", role["target"])
    shown, target = titled.groups() if titled else (role["target"] * (role["name"] == "term"), role["target"])
    return f"{{{role['name']}}}`{target}`", shown


def _shape(text: str) -> tuple[list[str], int]:
    """Its blocks, and how many of its stars fail to make emphasis."""
    tokens = _MARKDOWN.parse(MATHEMATICS.sub("$x$", text))
    shown = "".join(
        child.content for token in tokens for child in token.children or () if child.type == "text"
    )
    blocks = [block.name + block.fence for block in myst.read(text)]
    return blocks + [token.type for token in tokens], shown.count("*")
