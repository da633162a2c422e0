"""A course that takes only some chapters, under its own name."""

import json
import re
import zipfile

import pytest
from bs4 import BeautifulSoup

from commands import contents, learnable
from learnable import myst
from learnable_course.cli import main as cli
from learnable_course.course import identity, left_out
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError
from tiny_course import HEADER, ROOT, cell, edit, write_course

CONTENTS = """\
format: jb-book
root: chapters/index
parts:
  - {caption: First, numbered: 2, chapters: [file: chapters/01-a]}
  - caption: Second
    numbered: 2
    restart_numbering: false
    chapters: [file: chapters/02-b, file: chapters/03-c]
  - {caption: Exercises, numbered: 1, chapters: [file: exercises/01-a, file: exercises/02-b]}
  - {caption: Appendices, chapters: [file: chapters/appendix/lists]}
"""
CHAPTER = """\
(ch-{0})=
# Chapter {0}

## Section {0}

:::{{prf:definition}}
:label: def-{0}
Only{0}.
:::

:::{{prf:theorem}} The bound on ${0}$
:label: thm-{0}
$$
x = x
$$ (eq-{0})
:::

"""
EXERCISE = "# Exercises {0}\n\n:::{{exercise}} Sums ★\n:label: ex-{0}\nAdd.\n:::\n"
CITING = """\
See {prf:ref}`thm-a`, {prf:ref}`the first bound <thm-a>`, {eq}`eq-a`, {ref}`ch-a`, {ref}`Chapter 3 <ch-c>`,
{doc}`../exercises/01-a`, [a link](01-a.md), {numref}`ex-a`,
and our own {prf:ref}`thm-b` on $x$, with its bound.

"""
LISTS = """\
---
abridge: sections
---
# Lists

| Symbol | Ch. |
|---|---|
| rowa | {ref}`1 <ch-a>` |
| $x$ | usedsymbol {ref}`1 <ch-a>` |
| $z$ | rowa {ref}`1 <ch-a>` |
| rowb | {ref}`1 <ch-a>`, {ref}`2 <ch-b>` |

```{glossary}
gone
  Entrya. See {prf:ref}`thm-a`.

kept
  Entryb. See {prf:ref}`thm-b` and {term}`gone`.

bound
  Usedterm. See {prf:ref}`thm-a`.
```

```{proof-ledger}
```

## Sectiona

From {ref}`ch-a`.
"""
RECALL = 'from learnable import proof\nproof.recall("thm-a", theorem="thm-b")'
TITLE = 'Bounds & <b>"More"</b>: #1'


@pytest.fixture
def course(tmp_path):
    root = write_course(tmp_path / "course")
    files = {
        "_toc.yml": CONTENTS,
        "chapters/index.md": "# Learnable\n\n## Running a chapter\n",
        "chapters/01-a.md": HEADER + CHAPTER.format("a") + cell("raise SystemExit('never run')"),
        "chapters/02-b.md": HEADER + CHAPTER.format("b") + CITING + cell(RECALL),
        "chapters/03-c.md": CHAPTER.format("c"),
        "exercises/01-a.md": EXERCISE.format("a"),
        "exercises/02-b.md": EXERCISE.format("b"),
        "chapters/appendix/lists.md": LISTS,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    for name in ("one", "two"):
        (root / f"chapters/{name}.md").unlink()
    return root


def soup(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def words(element):
    return " ".join(element.get_text().split())


@pytest.mark.slow
def test_a_choice_keeps_its_numbers_and_names_what_it_lacks(course):
    edit(course / "_config.yml", "title: Learnable", f"title: {json.dumps(TITLE)}\nchapters: [02]")
    edit(course / "_config.yml", "the Learnable authors", "A. <i>Rossi</i>")
    learnable("build", course, "--full-book", "https://example.org/book/")
    site = course / "_build/html"
    page = soup(site, "chapters/02-b")
    for numbered in ("2. Chapter b", "2.1. Section b", "Theorem 2.2", "(2.1)"):
        assert numbered in words(page.article)
    assert "2. Chapter b" in words(page.select_one(".bd-links"))
    assert "Exercise 2.1" in words(soup(site, "exercises/02-b").article)
    assert [
        (words(link), link["href"].removeprefix("https://example.org/book/"))
        for link in page("a", "left-out")
    ] == [
        ("Theorem 1.2 (The bound on a)", "chapters/01-a.html#thm-a"),
        ("the first bound", "chapters/01-a.html#thm-a"),
        ("(1.1)", "chapters/01-a.html#equation-eq-a"),
        ("Chapter a", "chapters/01-a.html#ch-a"),
        ("Chapter 3", "chapters/03-c.html#ch-c"),
        ("Exercises a", "exercises/01-a.html"),
        ("a link", "chapters/01-a.html"),
        ("Exercise 1.1 (Sums)", "exercises/01-a.html#ex-a"),
    ]

    lists = words(soup(site, "chapters/appendix/lists").article)
    assert all(kept in lists for kept in ("rowb", "Entryb", "usedsymbol", "Usedterm"))
    assert soup(site, "chapters/appendix/lists").find("a", "left-out", string="gone")
    assert "1 result:" in lists and "†" in lists and "from a chapter that is left out" in lists
    with zipfile.ZipFile(site / "_sources/notebooks.zip") as archive:
        notebooks = {name: archive.read(name) for name in archive.namelist()}
    assert b"Theorem 2.2" in notebooks["notebooks/chapters/02-b.ipynb"]
    published = {
        name: data for name, data in (contents(site) | notebooks).items() if not name.endswith(".md")
    }
    assert [
        name for name, data in published.items() if re.search(b"Onlya|Onlyc|rowa|Entrya|Sectiona", data)
    ] == []

    front = soup(site, "chapters/index")
    assert words(front.h1).startswith(TITLE) and words(front.select_one(".logo__title")) == TITLE
    assert "This course takes Chapter 2." in words(front.article)
    for part in ("A. <i>Rossi</i>", "Adapted from Learnable", "CC BY 4.0"):
        assert part in words(page.select_one(".bd-footer-content"))


@pytest.mark.slow
def test_an_export_builds_and_can_be_cut_again_and_a_mistyped_label_still_stops_it(course, tmp_path):
    edit(course / "_config.yml", "title:", "chapters: 1\ntitle:")
    out = tmp_path / "students"
    said = learnable("export", out, "--course", course, "--chapters", "2-3", "--withhold", "none").stdout
    assert "01-a" in said and not list(out.rglob("01-a.*"))
    learnable("build", out)
    page = soup(out / "_build/html", "chapters/02-b")
    assert "Theorem 1.2" in words(page.select_one("span.left-out")) and not page("a", "left-out")
    assert "3. Chapter c" in words(page.select_one(".bd-links"))

    edit(out / "chapters/03-c.md", "## Section c", "{ref}`ch-z`, {prf:ref}`thm-a` and {prf:ref}`thm-b`")
    failed = learnable("build", out, "--chapters", "3", check=False)
    [warning] = re.findall("WARNING.*", failed.stdout)
    assert failed.returncode == 1 and "ch-z" in warning


@pytest.mark.parametrize(
    ("typed", "absent"),
    [("all", ""), ("2", "01 03"), ("01, 03", "02"), ("2-3", "01"), ("1–2", "03"), ("03-c", "01 02")],
)
def test_chapters_are_chosen_as_people_write_them(course, typed, absent):
    assert {page.name[:2] for page in Edition.choose(Course(course), typed).left_out} == set(absent.split())


@pytest.mark.parametrize("typed", ["", "4", "3-2", "2-9", "index", "lists"])
def test_what_is_no_chapter_is_refused(course, typed):
    with pytest.raises(CourseError, match="--chapters: there is no chapter"):
        Edition.choose(Course(course), typed)


def insert_own_chapter(course):
    """Between two chapters that bear the names of the book's second and third."""
    names = {"01-a": "02-true-error", "02-b": "15-mine", "03-c": "03-pac"}
    contents = CONTENTS
    for old, new in names.items():
        contents = contents.replace(old, new)
        (course / f"chapters/{new}.md").write_text(
            CHAPTER.format(old[-1]) + "See {prf:ref}`thm-b`, {eq}`eq-b`.\n"
        )
        (course / f"chapters/{old}.md").unlink()
    for path in list(course.glob("exercises/*.md")):
        path.rename(path.with_stem(names[path.stem]))
    (course / "_toc.yml").write_text(contents)


@pytest.mark.slow
def test_an_own_chapter_between_two_of_the_books_takes_a_letter(course):
    insert_own_chapter(course)
    learnable("build", course)
    site = course / "_build/html"
    for numbered in ("2A. Chapter b", "2A.1. Section b", "Theorem 2A.2", "(2A.1)"):
        assert numbered in words(soup(site, "chapters/15-mine").article)
    after = words(soup(site, "chapters/03-pac").article)
    assert "3. Chapter c" in after and "Theorem 3.2" in after and "See Theorem 2A.2, (2A.1)" in after
    assert "Exercise 2A.1" in words(soup(site, "exercises/15-mine").article)


@pytest.mark.parametrize(("typed", "taken"), [("2-3", "02 15 03"), ("2a", "15"), ("2, 3", "02 03")])
def test_a_lettered_chapter_is_chosen_by_its_number_or_within_a_range(course, typed, taken):
    insert_own_chapter(course)
    pages = Edition.choose(Course(course), typed).pages
    assert [page.name[:2] for page in pages if page.match("chapters/[01]*")] == taken.split()


def test_an_address_must_be_on_the_web(course):
    with pytest.raises(CourseError, match="not the address"):
        Edition.choose(Course(course), "2", full_book="example.org/book")


def test_init_writes_the_courses_name_and_it_reaches_a_handout(tmp_path):
    root = tmp_path / "mine"
    assert cli.main(["init", str(root), "--chapters", "99"]) == 1 and not root.exists()
    assert cli.main(["init", str(root), "--title", TITLE, "--author", "Zoë 陈", "--chapters", "3,10"]) == 0
    assert Course(root).identity == identity.Identity(TITLE, "Zoë 陈", "")
    assert "# Where Binder finds" in (root / "_config.yml").read_text(encoding="utf-8")
    pages = Edition.choose(Course(root)).pages
    assert [page.name[:2] for page in pages if page.parts[0] == "solutions"] == ["03", "10"]

    (root / "hw.yml").write_text("title: One\nexercises: [{id: ex-03-flaw, points: 2}]\n")
    assert cli.main(["assign", str(root / "hw.yml"), "--out", str(tmp_path / "hw")]) == 0
    [handout] = (tmp_path / "hw/students").iterdir()
    for part in ("Bounds", "Zoë 陈", "Adapted from Learnable", "CC BY 4.0"):
        assert part in handout.read_text(encoding="utf-8")


def names_in_all_chapters():
    book = Course(ROOT)
    return left_out.held(book, Edition.choose(book, "1").left_out | Edition.choose(book, "2").left_out, "en")


def test_any_choice_can_name_whatever_the_book_refers_to():
    names = names_in_all_chapters()
    texts = {page: (ROOT / page).read_text(encoding="utf-8") for page in Course(ROOT).pages}
    always = "".join(
        text for page, text in texts.items() if f"/{page.with_suffix('').as_posix()}" not in names
    )
    kept = re.findall(r"(?:^\(|\$\$ \(|label: |name: )([\w-]+)", always, re.MULTILINE)
    cited = {
        target.rpartition("<")[2].rstrip(">")
        for text in texts.values()
        for role, target in myst.ROLE.findall(text)
        if role in ("ref", "prf:ref", "numref", "eq")
    }
    assert len(cited) > 100 and cited - names.keys() - set(kept) == set()


def test_the_names_of_what_is_left_out_are_those_that_the_whole_book_shows(site):
    names = names_in_all_chapters()
    pages = {page: soup(site, page) for page in {name.page for name in names.values()}}
    for name in (name for name in names.values() if name.anchor):
        element = pages[name.page].find(id=name.anchor)
        assert element, name
        if name.number:
            shown = words(element.select_one(".caption-number, .eqno")).strip("()#")
            assert shown == f"{name.kind} {name.number}".strip(), name
    assert sum(bool(name.number) for name in names.values()) > 200


@pytest.mark.usefixtures("site")  # whose build has run the pages
def test_the_book_builds_with_one_late_chapter(tmp_path):
    """Chapter 9 recalls the most, and every appendix cites what is now absent."""
    learnable("build", ROOT, "--chapters", "9", "--out", tmp_path)
    assert "9. " in words(soup(tmp_path, "chapters/09-model-selection").article.h1)
    sheet = words(soup(tmp_path, "chapters/appendix/formula-sheet").article)
    assert "Infinite classes" in sheet and "Growth functions" not in sheet
