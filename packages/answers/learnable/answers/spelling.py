"""Bring the many ways of writing the same thing to one, by the rules in spelling.yml and words.yml."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from learnable.language import tr
from learnable.terms import GREEK

# What may follow a word of lexicon.yml.
ENDINGS = {
    "english": "(?:e?s|e?d|ing|ly)?",
    "italian": "(?:[hi]?[aeio]|(?:at|ut|it|ibil)[aeio]|[aei]re|[ae]ndo|iamo|[ao]no|a?mente)?",
    "chinese": "",
}


class Unreadable(ValueError):
    """Text that has no reading, or more than one. The message is meant for the student."""


def ambiguous(first: str, second: str) -> Unreadable:
    return Unreadable(
        tr("This could mean {first} or {second}. Write the one you mean.", first=first, second=second)
    )


@cache
def table() -> dict[str, Any]:
    folder = Path(__file__).parent
    rules = yaml.safe_load((folder / "spelling.yml").read_text(encoding="utf-8"))
    for name, letter in GREEK.items():
        if name.islower() and name not in rules["not greek"]:
            rules["symbols"][name] = rules["symbols"].setdefault(letter.character, name)
    rules["characters"] += zip(*rules.pop("simplified"), strict=True)
    words = (folder / "words.yml").read_text(encoding="utf-8")
    names = [*rules["symbols"], *rules["functions"], "pi", "choose"]
    words = words.replace("%NAME%", "|".join(names)).replace("%SYMBOL%", "|".join(rules["symbols"]))
    for name, listed in yaml.safe_load((folder / "lexicon.yml").read_text(encoding="utf-8")).items():
        longest_first = "|".join(sorted(listed.split(), key=len, reverse=True))
        words = words.replace(f"%{name}%", f"(?:{longest_first}){ENDINGS[name.split()[0]]}")
    rules |= yaml.safe_load(words)
    for group in ("idioms", "connectives", "vocabulary", "phrases"):
        rules[group] = [[_any_of(phrases), str(sign), "i"] for sign, phrases in rules[group]]
    return rules


def _any_of(phrases: str) -> str:
    """Chinese has no spaces, so only a phrase in Latin letters must be a word to itself."""
    return "|".join(rf"\b{one}\b" if one.isascii() else one for one in phrases.split(", "))


@cache
def rules(group: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (
            re.compile(pattern, re.ASCII | (re.IGNORECASE if flags else 0)),
            re.sub(r"\$(\d)", r"\\g<\1>", replacement.replace("\\", "\\\\")),
        )
        for pattern, replacement, *flags in table()[group]
    ]


def rewrite(text: str, *groups: str) -> str:
    for group in groups:
        for pattern, replacement in rules(group):
            text = pattern.sub(replacement, text)
        text = text.strip()
    return text


def plain(text: str, limit: int) -> str:
    """The text in ordinary characters.

    >>> plain("１８０ × Ｎ²", limit=100)
    '180 * N^(2)'
    """
    if len(text) > limit:
        raise Unreadable(tr("The answer is too long: the limit is {limit} characters.", limit=limit))
    text = rewrite(unicodedata.normalize("NFKC", rewrite(text, "before")), "characters")
    if not text:
        raise Unreadable(tr("The answer is empty."))
    return text
