"""A lecturer's work with catalogues: beginning one, correcting it, editing the English, and exporting."""

from concurrent.futures import ThreadPoolExecutor

import polib
import pytest

from learnable import language
from learnable_course.cli.main import main
from learnable_course.course import translations
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.course.merging import merge
from learnable_course.errors import CourseError
from learnable_course.site import build
from learnable_course.translation import catalogues
from tiny_course import cell, edit, translate, write_course

PAGE, CATALOGUE = "chapters/one.md", "translations/it/chapters/one.po"
WORDS = {
    "One": "Uno",
    "The value is {eval}`value` today.": "Oggi il valore è {eval}`value`.",
    "A claim": "Un enunciato",
    "That $x = x$.": "Vale $x = x$.",
}


@pytest.fixture
def course(tmp_path):
    root = write_course(tmp_path / "course")
    translate(root, PAGE, "it", WORDS.get)
    return root


def italian(course):
    return translations.page(course, course.joinpath(PAGE).relative_to(course), "it")


def test_a_passage_whose_english_changed_shows_in_english_until_it_is_translated_again(course, capsys):
    assert italian(course).behind == []
    edit(course / PAGE, "That $x = x$.", "That not $x = x$.")
    edit(course / PAGE, "The value is {eval}", "The   value\nis {eval}")  # the same words
    for _ in ("before the catalogue is brought up to date", "and after"):
        page = italian(course)
        assert page.behind == ["That not $x = x$."]
        assert "That not $x = x$. [EN]" in page.text
        assert "Vale" not in page.text
        assert "Oggi il valore" in page.text
        assert main(["translations", str(course)]) == 0
        assert "one.po: 1 of 4 to translate" in capsys.readouterr().out
    (offered,) = polib.pofile(str(course / CATALOGUE)).fuzzy_entries()
    assert (offered.previous_msgid, offered.msgstr) == ("That $x = x$.", "Vale $x = x$.")

    edit(course / CATALOGUE, "#, fuzzy\n", "")
    edit(course / CATALOGUE, "Vale", "Non vale")
    assert "Non vale $x = x$.\n" in italian(course).text


@pytest.mark.parametrize("english", ["The union bound", "Something else"])
def test_the_same_words_in_text_and_in_code_both_keep_their_translations(tmp_path, english):
    def entries(words):
        return catalogues.entries_of(f"# {words}\n\n" + cell(f"print({words!r})"))

    path = tmp_path / "page.po"
    title, string = catalogue = catalogues.refresh(path, entries("A union bound"), "it")
    title.msgstr, string.msgstr = "Nel titolo", "nel codice"
    catalogue.save(str(path))
    kept = [(entry.msgctxt, entry.msgstr) for entry in catalogues.refresh(path, entries(english), "it")]
    assert kept[-2:] == [(None, "Nel titolo"), ("code", "nel codice")]


def test_a_translation_outlives_the_removal_of_its_passage_but_is_not_exported(course, tmp_path):
    edit(course / PAGE, "That $x = x$.", "$y$")
    assert main(["translations", str(course)]) == 0
    assert (
        main(["export", str(tmp_path / "out"), "--course", str(course), "--withhold=none", "--language=it"])
        == 0
    )
    exported = (tmp_path / "out" / CATALOGUE).read_text(encoding="utf-8")
    assert "Oggi il valore" in exported
    assert "x = x" not in exported
    assert Course(tmp_path / "out").language == "it"

    edit(course / PAGE, "$y$", "That $x = x$.")
    assert main(["translations", str(course)]) == 0
    assert italian(course).behind == []


@pytest.mark.parametrize("command", [["translations"], ["build", "--language", "it"]])
def test_a_changed_formula_stops_the_work_and_is_named(course, capsys, command):
    edit(course / CATALOGUE, "Vale $x = x$", "Vale $x = y$")
    assert main([*command, str(course)]) == 1
    assert "refused, since it lacks $x=x$; it adds $x=y$" in (said := capsys.readouterr().err)
    assert "one.po:" in said
    assert not (course / "_build/html").exists()


def test_a_catalogue_reads_as_editors_save_it(course):
    clean, path = italian(course), course / CATALOGUE
    polib.pofile(str(path), wrapwidth=20).save()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert italian(course) == clean


@pytest.mark.parametrize("damage", [b'msgid "a"\nwhat is this\n', 'msgid "a"\nmsgstr "è"\n'.encode("cp1252")])
def test_a_damaged_catalogue_is_named_and_left_as_it_is(course, capsys, damage):
    (course / CATALOGUE).write_bytes(damage)
    assert main(["translations", str(course)]) == 1
    assert "one.po cannot be read" in capsys.readouterr().err
    assert (course / CATALOGUE).read_bytes() == damage


def test_a_page_gets_a_catalogue_only_on_request(course, capsys):
    assert main(["translations", str(course), "--language", "zh", "--add", "chapters/two.md"]) == 0
    made = sorted(path.relative_to(course).as_posix() for path in course.rglob("*.po"))
    assert made == [CATALOGUE, "translations/zh/chapters/two.po"]
    assert main(["translations", str(course), "--add", "chapters/three.md"]) == 1
    assert "chapters/three.md is not" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "code"),
    [("IT", "it"), ("it-IT", "it"), ("Italiano", "it"), ("zh_CN", "zh"), ("zh-Hans", "zh"), ("", "en")],
)
def test_a_language_may_be_named_in_the_usual_ways(typed, code):
    assert translations.chosen(typed, "--language") == code


@pytest.mark.parametrize("typed", ["fr", "zh-TW", "zh_Hant", "it, zh"])
def test_another_language_is_refused(typed):
    with pytest.raises(CourseError, match="choose from en, it, zh, all"):
        translations.chosen(typed, "--language")


def test_the_option_overrides_the_setting(course):
    edit(course / "_config.yml", "# language: it", "language: zh")
    assert Edition.choose(Course(course)).language == "zh"
    assert Edition.choose(Course(course), language="en").language == "en"
    editions = Edition.choose(Course(course), language="all").by_folder()
    assert {folder: each.language for folder, each in editions.items()} == {"": "en", "it": "it", "zh": "zh"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('slow = mode == "small"', "compares this string"),
        ('slow = mode in ("small", 2)', "compares this string"),
        ('match mode:\n    case "small": pass', "compares this string"),
        ('sizes = {"small": 1, "little": 2}', "confuse it with that of 'small'"),
    ],
)
def test_a_translation_that_would_steer_the_code_is_refused(course, source, cause):
    edit(course / PAGE, "import local", source)
    translate(course, PAGE, "it", {"small": "piccolo", "little": "piccolo"}.get)
    with pytest.raises(CourseError, match=cause):
        italian(course)
    translate(course, PAGE, "it", lambda english: english)
    assert source in italian(course).text


def test_an_export_forgets_the_english_that_was_rewritten(course):
    edit(course / PAGE, "That $x = x$.", "That not $x = x$.")
    assert main(["translations", str(course)]) == 0
    edit(course / CATALOGUE, "#, fuzzy\n", "")
    pruned = catalogues.pruned(course / CATALOGUE, (course / PAGE).read_text(encoding="utf-8"))
    assert b"That not $x" in pruned
    assert b"That $x" not in pruned


def test_a_notebook_in_a_pages_place_is_taken_as_it_is(course):
    text = '{"cells": [],\n"metadata": {}}'
    (course / PAGE).rename(notebook := course / "chapters/one.ipynb").write_text(text)
    assert translations.page(course, notebook.relative_to(course), "it") == (text, [])


def test_a_stray_variable_does_not_choose_a_commands_language(course, monkeypatch):
    monkeypatch.setenv(language.VARIABLE, "fr_FR")
    assert main(["translations", str(course)]) == 0


def test_a_translated_build_has_the_courses_files_and_follows_a_corrected_message(course, monkeypatch):
    own = {"data/a.csv": "1", "helper.py": "", "images/a.gif": ""}
    for name, text in (own | {"env/pyvenv.cfg": "", "env/lib/a.py": ""}).items():
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(text)
    messages = course.parent / "messages/it/site.po"
    messages.parent.mkdir(parents=True)
    monkeypatch.setenv("LEARNABLE_MESSAGES", str(messages.parents[1]))
    afresh = []

    def render(edition, sources, site):
        afresh.append(not site.exists())
        site.mkdir(parents=True, exist_ok=True)

    monkeypatch.setattr(build, "render", render)
    monkeypatch.setattr(build, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor())
    for path in (course / "data/a.csv", course / "data/a.csv", messages):
        path.write_text(f"# {len(afresh)}")
        with build.built(Edition.choose(Course(course), language="it")):
            copy = course / "_build/it/sources"
            assert all((copy / name).read_text() == (course / name).read_text() for name in own)
            assert not (copy / "env").exists()
    assert afresh == [True, False, True]


def test_an_update_keeps_a_correction_beside_the_books_own(course):
    base = (course / CATALOGUE).read_bytes()
    edit(course / CATALOGUE, "Oggi il valore", "Adesso il valore")
    own = (course / CATALOGUE).read_bytes().replace(b"\n", b"\r\n")
    (course / CATALOGUE).write_bytes(merge(base, own, base.replace(b"Vale $x", b"Si ha $x")).content)
    assert "Adesso il valore" in italian(course).text
    assert "Si ha $x" in italian(course).text
