"""Words in the assignment's language, in English for the instructor, and in any language to read back."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import reduce
from typing import Any

from babel.dates import format_date

from learnable import language
from learnable.language import ENGLISH, LANGUAGES, grouped, tr, tr_count
from learnable_course.teaching.platforms.tables import number_text


class Note(str):
    """English for the instructor's files, which a student is `shown` in the language in use."""

    shown: str

    def __new__(cls, message: str, **fields: object) -> "Note":
        def said() -> str:
            return tr(message, **{name: _field(value) for name, value in fields.items()})

        note = super().__new__(cls, english(said))
        note.shown = said()
        return note


def _field(value: object) -> object:
    if isinstance(value, Note) and language.current() != ENGLISH:
        return value.shown
    return grouped(value) if isinstance(value, int) else value


def english(say: Callable[..., str], *arguments: Any) -> str:
    with language.using(ENGLISH):
        return say(*arguments)


def in_any_language(*messages: str) -> str:
    """A pattern for these messages as any language has them. Each field stands for a number."""
    texts: set[str] = set()
    for code in LANGUAGES:
        with language.using(code):
            texts.update(map(tr, messages))
    patterns = (r"[\d.]+".join(map(re.escape, re.split(r"\{\w+\}", text))) for text in sorted(texts))
    return f"(?:{'|'.join(patterns)})"


def listed(items: Iterable[object]) -> str:
    return reduce(lambda first, second: tr("{first}, {second}", first=first, second=second), map(str, items))


def plural(amount: float) -> int:
    """What gettext, which knows only whole numbers, is to take the amount for."""
    return int(amount) if amount % 1 == 0 else 2


def points_text(points: float) -> str:
    return tr_count("{n} point", "{n} points", plural(points), n=number_text(points))


def date_text(date: datetime, length: str = "long") -> str:
    """With the day of the week if the `length` is "full"."""
    code = language.current()
    return format_date(date, length, "en_GB" if code == ENGLISH else LANGUAGES[code].locale).replace(",", "")
