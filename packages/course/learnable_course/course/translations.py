"""A course's translations: which pages have one, the sources that they give, and keeping them up to date."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import polib

from learnable import language
from learnable.language import ENGLISH
from learnable_course.course import installed, sources
from learnable_course.errors import CourseError
from learnable_course.translation import catalogues, messages

ALL = "all"


def chosen(words: str, place: str) -> str:
    """A language's code or "all", from what somebody typed: it-IT, zh_CN and Italiano will do."""
    names = {each.name.lower(): code for code, each in language.LANGUAGES.items()} | {ALL: ALL}
    typed = words.strip().lower() or ENGLISH
    code = names.get(typed) or re.sub(r"[-_](?!hant|tw|hk)\w+$", "", typed)
    if code not in names.values():
        raise CourseError(f"{place} is '{words}': choose from {', '.join(names.values())}")
    return code


def language_of(root: Path, page: Path) -> str:
    """The language in use, unless the page is one of the book's and has no translation into it."""
    code = language.current()
    is_english = (
        page.with_suffix("").as_posix() in _books() and not (root / sources.catalogue(page, code)).exists()
    )
    return ENGLISH if is_english else code


@cache
def _books() -> set[str]:
    return {entry.name for entry in sources.entries(installed.BOOK)}


def page(root: Path, name: Path, code: str) -> catalogues.Translated:
    """A page in the language, or as it is if it has no catalogue."""
    try:
        text = (root / name).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseError(f"{root / name} cannot be read as UTF-8 text: {error}") from error
    path = root / sources.catalogue(name, code)
    return catalogues.translate(text, path, code) if path.exists() else catalogues.Translated(text, [])


def pages(root: Path, names: Iterable[Path], code: str) -> dict[Path, catalogues.Translated]:
    """Those of the pages that have a catalogue. All refused translations are reported together."""
    found, refused = {}, []
    for name in (name for name in names if (root / sources.catalogue(name, code)).exists()):
        try:
            found[name] = page(root, name, code)
        except CourseError as error:
            refused.append(str(error))
    if refused:
        raise CourseError("\n".join(refused))
    return found


def refresh(root: Path, code: str, added: Iterable[Path] = ()) -> dict[Path, tuple[int, int]]:
    """Update the catalogues, and begin those of the `added` pages. Give each one's translated and total."""
    wanted = {
        root / sources.catalogue(name, code): catalogues.entries_of(page(root, name, ENGLISH).text)
        for name in sources.listed_pages(root)
        if name in added or (root / sources.catalogue(name, code)).exists()
    }
    if root == installed.BOOK:
        wanted |= library_messages(code)
    return {
        path: (len(catalogues.refresh(path, entries, code).translated_entries()), len(entries))
        for path, entries in wanted.items()
    }


def check(root: Path, code: str) -> None:
    """Refuse what a build would refuse, and a message that has lost a field."""
    pages(root, sources.listed_pages(root), code)
    if refused := list(messages.faults(sorted(language.catalogues(code).glob("*.po")))):
        raise CourseError("\n".join(refused))


def library_messages(code: str) -> dict[Path, list[polib.POEntry]]:
    """The entries that each of the library's own catalogues must hold."""
    areas = messages.collect(installed.library() | installed.tools(), code)
    return {language.catalogues(code) / f"{area}.po": entries for area, entries in areas.items()}
