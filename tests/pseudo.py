"""A pseudo-language, which accents and brackets every message of the code, and a search for English."""

import re
from pathlib import Path

import polib

from learnable_course.course import translations
from learnable_course.translation import catalogues

ROOT = Path(__file__).parents[1]
CODE = "it"  # it takes the place of this language's messages
ACCENTED = str.maketrans("aeiouyAEIOU", "àéîöüýÀÉÎÖÜ")
KEPT = re.compile(
    r"(\\text\{[^{}]*\}|\$[^$]*\$|\{[^{}]*\}|`[^`]*`|<[^<>]*>|\\[a-zA-Z]+|%\(?\w*\)?s|\]\([^)]*\))"
)
WORD = re.compile(r"(?<![A-Za-zÀ-ÿ\d_./\\-])[A-Za-z][a-z]{2,}(?![A-Za-zÀ-ÿ\d_/(]|\.\w)")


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
    unseen = r"\{\w[\w:]*\}`[^`<]*`|<[^<>]*>|`[^`]*`(?<!>`)|\{[^{}]*\}"
    return set().union(*(words(re.sub(unseen, " ", text.replace("\\text{", " "))) for text in texts))
