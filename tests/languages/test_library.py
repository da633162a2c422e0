"""The book's own catalogues: none is refused, and every message of the code is translated."""

import re
from pathlib import Path

import pytest

from learnable import language
from learnable_course.course import translations
from learnable_course.translation import catalogues, messages

ROOT = Path(__file__).parents[2]
by_language = pytest.mark.parametrize("code", [code for code in language.LANGUAGES if code != "en"])


@by_language
def test_no_translation_is_refused(code):
    translations.check(ROOT, code)


@by_language
def test_every_message_is_translated(code):
    """`learnable translations` says what is missing. A script gets only the entries that name its file."""
    for path, wanted in translations.library_messages(code).items():
        found = catalogues.read(path).translated_entries()
        assert {(entry.msgctxt, entry.msgid, *entry.occurrences) for entry in found} == {
            (entry.msgctxt, entry.msgid, *entry.occurrences) for entry in wanted
        }, path.name


@by_language
def test_the_glossary_gives_first_the_name_that_the_edition_uses(code):
    text = (ROOT / "chapters/appendix/glossary.md").read_text(encoding="utf-8")
    catalogue = catalogues.read(ROOT / f"translations/{code}/chapters/appendix/glossary.po")
    used = {entry.msgid: entry.msgstr for entry in catalogue.translated_entries() if entry.comment == "term"}
    first = rf'<span lang="{language.LANGUAGES[code].tag}">([^,、<†]*)'
    listed = dict(re.findall(rf"^(\w[^\n]*)\n(?:\w[^\n]*\n)*  .*?{first}", text, re.MULTILINE | re.DOTALL))
    assert len(used) > 100
    for term, name in used.items():
        assert "".join(name.split()) == "".join(listed[term].split()), term


def test_messages_are_found_in_python_scripts_and_templates():
    files = {
        "learnable/figures/a.py": "f'{tr(\"In a field\")}'; tr(variable); language.tr_as('axis', 'error')",
        "learnable/figures/b.js": 'tr(\n  "Say \\"{word}\\"", { word }); attr("not this")',
        "learnable_course/teaching/c.html": '{{ tr_count("{n} mark", "{n} marks", n) }}',
    }
    areas = messages.collect({Path(name): text.encode() for name, text in files.items()}, "zh")
    assert [(entry.msgctxt, entry.msgid) for entry in areas["figures"]] == [
        *((None, "In a field"), ("axis", "error"), (None, 'Say "{word}"'))
    ]
    (counted,) = areas["teaching"]
    assert (counted.msgid_plural, counted.msgstr_plural) == ("{n} marks", {0: ""})


def test_a_message_keeps_its_fields_and_has_one_translation(tmp_path):
    for name, text in {"a": "Letto come {reading}.", "b": "Letto come {reading.__class__}."}.items():
        (tmp_path / f"{name}.po").write_text(f'msgid "Read as {{reading}}."\nmsgstr "{text}"\n')
    assert list(messages.faults([tmp_path / "a.po"])) == []
    refused, differs = messages.faults(sorted(tmp_path.glob("*.po")))
    assert "lacks {reading}" in refused
    assert "another translation in a.po" in differs
