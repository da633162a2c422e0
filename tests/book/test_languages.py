"""A small course in three languages: its site, its notebooks and its PDF."""

import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from commands import learnable
from learnable import language
from learnable_course.course import translations
from learnable_course.course.identity import SUBTITLE, Identity
from learnable_course.errors import CourseError
from learnable_course.pdf.pdf import print_site
from learnable_course.translation import catalogues
from tiny_course import HEADER, THEOREM, cell, edit, write_course

pytestmark = pytest.mark.slow
LATER = "chapters/11-sharper-bounds"  # one of the book's, so it is English until it has a catalogue
CITED = "After {cite:t}`pair`, the number of $x$."
WORDS = {
    "Learnable": ("Learnable", "Learnable"),
    f"*{SUBTITLE}*": ("*Altro*", "*别的*"),
    "One": ("Uno", "一：开端"),
    "Sauer's *lemma* for $d$": ("Il *lemma* di Sauer per $d$", "关于 $d$ 的**引理**"),
    "Summary": ("Riepilogo", "小结"),
    "A claim": ("Funzione di crescita", "生长函数"),
    "That $x = x$.": ("Le regole cattive frantumano $x = x$.", "规则打散点集 $x = x$。"),
    CITED: ("Dopo {cite:t}`pair`, il valore dell'$x$.", "按 {cite:t}`pair`，得 $x$、如上。"),
    "growth function": ("funzione di crescita", "生长函数"),
    "It counts.": ("Conta.", "计数。"),
}
PAGES = {
    "index": f"# Learnable\n\n*{SUBTITLE}*\n\n```{{proof-ledger}}\n```\n",
    "one": f"{HEADER}# One\n\n{CITED}\n\nLeft behind.\n\n## Sauer's *lemma* for $d$\n\n"
    + THEOREM % "thm-one"
    + cell("print('1\\n' * 99)")
    + "(sec-end)=\n## Summary\n\n"
    + cell("print('1\\n' * 99)"),
    "two": "# One\n\n```{glossary}\ngrowth function\n  It counts.\n```\n\n```{bibliography}\n```\n",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("course"))
    edit(root / "_toc.yml", "chapters:\n", f"chapters:\n  - file: {LATER}\n")
    edit(root / "_config.yml", "# language: it", "language: all")
    (root / f"{LATER}.md").write_text('# Later\n\nSee {term}`growth function`, or "it".\n')
    (root / "references.bib").write_text("@misc{pair, author={A. Ada and B. Bob}, title={T}, year={1999}}")
    for name, text in PAGES.items():
        (root / f"chapters/{name}.md").write_text(text)
    for column, code in enumerate(("it", "zh")):
        for path in translations.refresh(root, code, [Path(f"chapters/{name}.md") for name in PAGES]):
            catalogue = catalogues.read(path)
            for entry in catalogue:
                entry.msgstr = WORDS.get(entry.msgid, ("", ""))[column]
            catalogue.save(path)
    learnable("build", root, "--repository", "https://github.com/owner/name")
    return root / "_build/html"


def read(out, name):
    return BeautifulSoup((out / f"{name}.html").read_text("utf-8"), "html.parser")


@pytest.mark.parametrize("code", ["it", "zh"])
def test_headings_and_terms_keep_the_english_anchors(out, code):
    for name in ("chapters/one", "chapters/two"):
        english, own = (
            [
                each["id"]
                for each in read(folder, name).select("article :is(section, dt, span)[id]:not([id^=id])")
            ]
            for folder in (out, out / code)
        )
        assert [each for each in own if each in english] == english
    assert read(out / code, "chapters/one").select("section#sauer-s-lemma-for-d, #summary > #sec-end")[1:]


def test_a_chinese_page_has_no_english_but_what_it_marks(out):
    names = {
        "Learnable",
        "Binder",
        "SymPy",
        "Ada",
        "Bob",
        "Ctrl",
        "JavaScript",
        "ipynb",
        "zip",
        "pdf",
        "wheel",
    }
    for name in ("chapters/index", "chapters/one", "chapters/two", LATER, "search"):
        page = read(out / "zh", name)
        assert page.html["lang"] == "zh-Hans"
        for apart in page.select("script, style, pre, math, .languages, .bibtex-citation a, [lang=en]"):
            apart.extract()
        labels = [each.get(key, "") for each in page() for key in ("title", "aria-label", "placeholder")]
        text = re.sub(r"[\w:.]+/[!-~]*", "", " ".join([page.body.get_text(" "), *labels]))
        assert set(re.findall(r"[A-Za-z][a-z]{2,}[A-Za-z]*", text)) - names <= {"Later"}, name


def test_what_is_english_is_marked_and_the_edition_says_who_translated_it(out):
    one, later, front = (read(out / "it", name) for name in ("chapters/one", LATER, "chapters/index"))
    assert one.select_one("p[lang=en]:has(abbr[title])").text == "Left behind. [EN]"
    assert "[EN]" in one.select_one("h1 ~ .edition-note").text
    assert "Ada e Bob [1999], il valore dell’" in one.article.text
    assert "in inglese" in later.select_one("section[lang=en] > .edition-note[lang=it]").text
    assert "“it”" in later.article.text
    assert "teoria della generalizzazione" in front.article.em.text
    assert "translations/it/chapters/one.po" in one.select_one(".extra_footer").text
    assert front.select_one(".edition-note a")["href"] == "https://github.com/owner/name/issues"
    assert one.select_one(".launch-binder")["href"].endswith("notebooks/it/chapters/one.ipynb")
    assert not read(out, "chapters/one").select(".edition-note, .extra_footer a")


def test_notebooks_set_their_language_and_no_page_catalogue_is_published(out):
    with zipfile.ZipFile(out / "zh/_sources/notebooks.zip") as archive:
        assert not [name for name in archive.namelist() if name.endswith(".po")]
        assert "语言模型" in archive.read("notebooks/contents.ipynb").decode()
        cells = json.loads(archive.read("notebooks/chapters/one.ipynb"))["cells"]
    first = next(each["source"] for each in cells if each["cell_type"] == "code")
    compile(first, "first", "exec")
    assert 'language.use("zh")' in first and "正在安装" in first and "Installing" not in first
    assert {path.name for path in out.rglob("*.po")} <= {"booktheme.po"}


def test_the_switch_keeps_the_place(out, page):
    page.goto((out / "it/chapters/one.html").as_uri())
    page.evaluate("document.querySelector('#summary').scrollIntoView()")
    page.click(".languages [hreflang=zh-Hans]")
    page.wait_for_url((out / "zh/chapters/one.html").as_uri() + "#summary")
    assert page.locator(".copybtn").first.get_attribute("data-tooltip") == "复制"
    page.click(".languages [hreflang=en]")
    page.wait_for_url((out / "chapters/one.html").as_uri() + "#summary")
    assert not page.faults


@pytest.mark.parametrize(
    ("code", "query"),
    [
        ("it", "regola cattiva frantumare"),
        ("it", "growth function"),
        ("zh", "点集被规则打散"),
        ("zh", "生長函數是什么"),
    ],
)
def test_search_finds_the_theorem(out, page, code, query):
    page.goto(f"{(out / code).as_uri()}/search.html?q={query}")
    assert page.locator(".found a[href$='#thm-one']").count() == 1


def printed(site, code, *names):
    with language.using(code), ThreadPoolExecutor(1) as thread:  # a browser may hold this thread's loop
        return thread.submit(print_site, site, list(map(Path, names)), Identity(), "none").result()


def test_the_pdf_is_chinese_and_refuses_a_box(out, browser, tmp_path):
    book = printed(out / "zh", "zh", "chapters/one.md")
    assert "语言模型" in book.pages[0].extract_text()
    assert [item.title for item in book.outline[:2]] == ["目录", "12. 一：开端"]
    (tmp_path / "a.html").write_text('<article class="bd-article"><h1 id="a">A &#x10FFF0;</h1></article>')
    with pytest.raises(CourseError, match=r"U\+10FFF0"):
        printed(tmp_path, "en", "a.md")
