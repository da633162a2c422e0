"""The language in which the library speaks to a reader. See docs/translating.md.

A message is a whole English sentence with named fields. It is looked up when it is shown, never at import.

>>> with using("it"):
...     grouped(1234567) == "1\u202f234\u202f567"
True
>>> tr_count("{n} example", "{n} examples", 3)
'3 examples'
"""

import gettext
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import polib

__all__ = ["current", "grouped", "use"]  # for readers; the rest is for the library

ENGLISH = "en"
VARIABLE = "LEARNABLE_LANGUAGE"  # in the environment, so that kernels and workers inherit it
THIN_SPACE = "\N{NARROW NO-BREAK SPACE}"
UNTRANSLATED = "[EN]"  # ends a passage of a translated page that is still in English


class Language(NamedTuple):
    """`name` is its own. `tag` is for HTML, `locale` for Sphinx, and `plurals` is gettext's rule."""

    name: str
    tag: str
    locale: str
    plurals: str = "nplurals=2; plural=(n != 1);"
    thousands: str = THIN_SPACE


LANGUAGES = {
    ENGLISH: Language("English", "en", "en", thousands=","),
    "it": Language("Italiano", "it", "it"),
    "zh": Language("简体中文", "zh-Hans", "zh_CN", "nplurals=1; plural=0;"),
}


def current() -> str:
    """The code of the language in use."""
    return known(os.environ.get(VARIABLE) or ENGLISH)


def tag() -> str:
    """The language in use, as HTML names it."""
    return LANGUAGES[current()].tag


def known(code: str) -> str:
    if code not in LANGUAGES:
        raise ValueError(f"'{code}' is not a language of the book: choose from {', '.join(LANGUAGES)}")
    return code


def use(code: str) -> None:
    """Speak this language from now on. A notebook's first cell calls this.

    Parameters
    ----------
    code : str
        "en", "it" or "zh".
    """
    os.environ[VARIABLE] = known(code)


@contextmanager
def using(code: str) -> Iterator[None]:
    before = os.environ.get(VARIABLE, "")
    use(code)
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


def tr(message: str, /, **fields: Any) -> str:
    """The message in the language in use. With no `fields`, its braces are left alone."""
    text = _translations(catalogues()).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def tr_count(one: str, many: str, n: int, /, **fields: Any) -> str:
    """The form that suits the number, which fills the field `n` unless that is given."""
    return _translations(catalogues()).ngettext(one, many, n).format(**{"n": n} | fields)


def tr_as(context: str, message: str, /, **fields: Any) -> str:
    """For a short message that has another meaning elsewhere. Only the translator sees the `context`."""
    text = _translations(catalogues()).pgettext(context, message)
    return text.format(**fields) if fields else text


def tr_later(message: str) -> str:
    """Put a message into the catalogues, and return it unchanged: `tr` is called where it is shown."""
    return message


def grouped(number: float, places: int = 0) -> str:
    """The number with its thousands set apart: by commas in English, and otherwise by narrow spaces.

    Parameters
    ----------
    number : float
        What to write.
    places : int
        How many decimal places to show.
    """
    digits = f"{number:,}" if isinstance(number, int) and not places else f"{number:,.{places}f}"
    return digits.replace(",", LANGUAGES[current()].thousands)


def catalogues(code: str = "") -> Path:
    """The folder with a language's messages. English has none."""
    return Path(os.environ.get("LEARNABLE_MESSAGES") or _HERE, code or current())


def for_scripts(*folders: str) -> dict[str, str]:
    """The translations that the scripts under these folders ask for, by their English."""
    return {
        entry.msgid: entry.msgstr
        for catalogue in _read(catalogues())
        for entry in catalogue.translated_entries()
        if any(file.startswith(folders) and file.endswith(".js") for file, _ in entry.occurrences)
    }


_HERE = Path(__file__).parent


@cache
def _read(folder: Path) -> list[polib.POFile]:
    return [polib.pofile(str(path)) for path in sorted(folder.glob("*.po"))]


@cache
def _translations(folder: Path) -> gettext.NullTranslations:
    found = gettext.NullTranslations()
    for catalogue in _read(folder):
        found.add_fallback(gettext.GNUTranslations(io.BytesIO(catalogue.to_binary())))
    return found
