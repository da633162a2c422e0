"""A pseudo-language, which accents and brackets every message of the code, and a search for English."""

import re
from pathlib import Path

import polib

from learnable import language, myst
from learnable_course.course import translations
from learnable_course.translation import catalogues
from learnable_course.translation.passages import MATHEMATICS, WORDS_IN_FORMULA

ROOT = Path(__file__).parents[1]
CODE = "it"  # it takes the place of this language's messages
ACCENTED = str.maketrans("aeiouyAEIOU", "àéîöüýÀÉÎÖÜ")
KEPT = re.compile(
    r"(\\text\{[^{}]*\}|\$[^$]*\$|\{[^{}]*\}|`[^`]*`|<[^<>]*>|\\[a-zA-Z]+|%\(?\w*\)?s|\]\([^)]*\))"
)
# Not part of a path, a call or a shortcut such as Ctrl+Enter, nor a variable before its range.
WORD = re.compile(r"(?<![A-Za-zÀ-ÿ\d_./\\-])[A-Za-z][a-z]{2,}(?![A-Za-zÀ-ÿ\d_/(+]|\.\w| = \d+, …)")
# Mathematics, what a reader types or Python prints, and a month in Babel's Italian.
NOT_ENGLISH = {"eta", "exp", "inf", "log", "val", "make", "lab", "true", "marzo"}


def disguised(english):
    pieces = KEPT.split(english)
    pieces[::2] = (words.translate(ACCENTED) for words in pieces[::2])
    inside = re.sub(r"(?<=\\text\{)[^{}]*", lambda words: words[0].translate(ACCENTED), "".join(pieces))
    return f"«{inside}»"


def write(folder):
    """Write its catalogues; return the environment in which the library reads them."""
    (folder / CODE).mkdir(parents=True)
    for path, entries in translations.library_messages(CODE).items():
        catalogue = catalogues.refresh(folder / CODE / path.name, entries, CODE)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: disguised(entry.msgid), 1: disguised(entry.msgid_plural)}
            else:
                entry.msgstr = disguised(entry.msgid)
        catalogue.save(str(folder / CODE / path.name))
    return {"LEARNABLE_MESSAGES": str(folder)}


def words(text):
    return {word.lower() for word in WORD.findall(re.sub(r"\$[^$]*\$", " ", text))}


def vocabulary(paths):
    """The words that translators wrote in these catalogues. A string that they left as code is not theirs."""
    entries = (entry for path in paths for entry in polib.pofile(str(path)).translated_entries())
    texts = [
        text
        for entry in entries
        if entry.msgstr != entry.msgid or entry.msgctxt != "code" or entry.msgid[0].isupper()
        for text in (entry.msgstr, *entry.msgstr_plural.values())
    ]
    shown = (myst.ROLE.sub(lambda role: f" {role[2].rpartition('<')[0]} ", text) for text in texts)
    unseen = re.compile(r"<[^<>]*>|`[^`]*`|\{[^{}]*\}")
    return set().union(
        *(words(unseen.sub(" ", MATHEMATICS.sub(" ", text))) for text in shown),
        *(words(inside) for text in texts for inside in WORDS_IN_FORMULA.findall(text)),
    )


def environment(code, folder):
    """Italian gets the pseudo-language's messages. Chinese keeps its own, among which English stands out."""
    return write(folder) if code == CODE else {}


def english_in(texts, code):
    """The plain words of `texts`, by place, that are no names and that no translator wrote."""
    messages = [] if code == CODE else language.catalogues(code).glob("*.po")
    known = NOT_ENGLISH | vocabulary([*(ROOT / "translations" / code).rglob("*.po"), *messages])
    known |= words(" ".join(re.findall(r"author *=.*", (ROOT / "references.bib").read_text("utf-8"))))
    return {word: f"{place}: {text.strip()[:90]}" for place, text in texts for word in words(text) - known}
