"""A lecturer's work with catalogues: beginning one, correcting it, editing the English, and exporting."""

import polib
import pytest

from learnable_course.cli.main import main
from learnable_course.course import translations
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError
from tiny_course import edit, translate, write_course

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
