"""The PO files: reading one, translating a page with it, and bringing it up to date with the English."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polib

from learnable import language
from learnable_course.errors import CourseError
from learnable_course.translation import pages
from learnable_course.translation.passages import IN_CODE, Passage, fault

ALIKE = 0.6  # how near the old English must be for its translation to be offered again
WIDTH = 0  # an entry on one line merges cleanly


class Translated(NamedTuple):
    """A page, and the passages in it that show in English."""

    text: str
    behind: list[str]


def read(path: Path) -> polib.POFile:
    try:
        return polib.pofile(path.read_text(encoding="utf-8-sig"), wrapwidth=WIDTH)
    except (OSError, ValueError) as error:
        raise CourseError(f"{path} cannot be read as a UTF-8 catalogue: {error}") from error


def translate(text: str, path: Path, code: str) -> Translated:
    """The page with the translations of the catalogue at `path`. Any that alters a fact stops the work."""
    entries = {(entry.msgctxt or None, entry.msgid): entry for entry in read(path).translated_entries()}
    behind: list[str] = []
    refused: list[str] = []
    keys: dict[str, str] = {}

    def look_up(passage: Passage) -> str | None:
        entry = entries.get((_context(passage), passage.english))
        if entry is None or not entry.msgstr.strip():
            behind.append(passage.english)
            return None
        cause = fault(passage, entry.msgstr.strip())
        if passage.use == "key" and keys.setdefault(entry.msgstr.strip(), entry.msgid) != entry.msgid:
            cause = f"a dictionary would confuse it with that of '{keys[entry.msgstr.strip()]}'"
        if cause:
            refused.append(f"{path}:{entry.linenum}: this translation is refused, since {cause}")
        return entry.msgstr.strip()

    with language.using(code):
        page = pages.rewrite(text, look_up)
    if refused:
        raise CourseError("\n".join(dict.fromkeys(refused)))
    return Translated(page, list(dict.fromkeys(behind)))


def entries_of(text: str) -> list[polib.POEntry]:
    """What the catalogue of this page must hold."""
    found = {(_context(passage), passage.english): passage for passage in pages.passages(text)}
    return [
        polib.POEntry(msgctxt=context, msgid=english, comment=passage.kind)
        for (context, english), passage in found.items()
    ]


def pruned(path: Path, text: str) -> bytes:
    """The catalogue without what the page no longer says, which its author may have taken out on purpose."""
    catalogue, wanted = read(path), {(entry.msgctxt, entry.msgid) for entry in entries_of(text)}
    catalogue[:] = [
        entry for entry in catalogue.translated_entries() if (entry.msgctxt, entry.msgid) in wanted
    ]
    for entry in catalogue:
        entry.previous_msgid = None
    return str(catalogue).encode()


def _context(passage: Passage) -> str | None:
    """A word in code is kept apart from the same word in the text, since it may have to stay as it is."""
    return "code" if passage.kind in IN_CODE else None


def refresh(path: Path, wanted: Iterable[polib.POEntry], code: str) -> polib.POFile:
    """Make the catalogue hold the `wanted` entries. No translation is lost: an outdated one is set aside."""
    old = {(entry.msgctxt, entry.msgid): entry for entry in (read(path) if path.exists() else ())}
    new = polib.POFile(wrapwidth=WIDTH)
    new.metadata = {
        "Language": language.LANGUAGES[code].locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": language.LANGUAGES[code].plurals,
    }
    new.extend(wanted)
    fresh = [entry for entry in new if not _inherit(entry, old.pop((entry.msgctxt, entry.msgid), None))]
    gone = {key: entry for key, entry in old.items() if entry.msgstr or any(entry.msgstr_plural.values())}
    for entry in fresh:
        for english in difflib.get_close_matches(entry.msgid, [msgid for _, msgid in gone], 1, ALIKE):
            namesakes = [key for key in gone if key[1] == english]  # in the text and in code
            _inherit(entry, gone.pop(max(namesakes, key=lambda key: key[0] == entry.msgctxt)))
            entry.flags, entry.previous_msgid = ["fuzzy"], entry.previous_msgid or english
    for entry in gone.values():
        entry.obsolete = True
    new.extend(gone.values())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(new), encoding="utf-8", newline="\n")
    return new


def _inherit(entry: polib.POEntry, old: polib.POEntry | None) -> bool:
    if old:
        entry.tcomment, entry.flags, entry.previous_msgid = old.tcomment, old.flags, old.previous_msgid
        entry.msgstr = old.msgstr or old.msgstr_plural.get(0, "")
        if entry.msgid_plural:
            entry.msgstr_plural |= old.msgstr_plural
    return old is not None
