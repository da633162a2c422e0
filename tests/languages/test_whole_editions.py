"""The whole book in each language. Italian pages get the pseudo-language's messages, and Chinese its own."""

import json
import re
import shutil
from pathlib import Path

import pytest

import pseudo
from commands import learnable
from learnable_course.course import sources
from tiny_course import ROOT, lend_runtime

SHOWN = """() => {
  const code = "script, style, code, kbd, textarea, .cell_input, .highlight-python, .lp-input, .starter";
  const unread = `${code}, annotation, mi, [lang=en]`;
  const texts = [document.title], walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walk.nextNode())
    if (!walk.currentNode.parentElement.closest(unread)) texts.push(walk.currentNode.data);
  for (const name of ["alt", "aria-label", "aria-valuetext", "placeholder", "title"])
    for (const each of document.body.querySelectorAll(`[${name}]`))
      if (!each.closest("[lang=en]") && !each.matches("a[href*='sources.html'], a[href^='#id']"))
        texts.push(each.getAttribute(name));
  return texts;
}"""
FACTS = """() => ({
  anchors: [...document.querySelectorAll(".bd-article :is(section, .proof, figure, .exercise)[id]")]
    .map((each) => each.id).filter((id) => !/^id\\d+$/.test(id)),
  numbers: [...document.querySelectorAll(".bd-article .caption-number")]
    .map((each) => each.textContent.match(/[\\d.]+/)?.[0]),
})"""
BROKEN = (
    """() => [...document.querySelectorAll("merror, .math:not(:has(math))")].map((bad) => bad.textContent)"""
)


def computed(folder, name):
    """The numbers that a page's prose quotes and its cells print, in the result that was stored last."""
    results = sorted((folder / name.with_suffix("")).glob("*.json"), key=lambda path: path.stat().st_mtime)
    if not results:
        return []
    result = json.loads(results[-1].read_bytes())
    printed = [output.get("text", "") for outputs in result["outputs"] for output in outputs]
    quotes = [result["quotes"], *(solution["quotes"] for solution in result["worked"].values())]
    quoted = [text for some in quotes for _, text in sorted(some.items())]
    bare = (re.sub(r"(?<=\d)[,\u202f](?=\d{3})", "", text) for text in (*quoted, *printed))
    return [sorted(re.findall(r"\d+(?:\.\d+)?", text)) for text in bare]


def answer_wrongly(page):
    for box in page.locator(".self-check input[type=text]:visible").all()[:6]:
        box.fill("0.123 apples)" if box.get_attribute("name") == "b" else "987")
        box.press("Enter")


@pytest.mark.parametrize("code", ["it", pytest.param("zh", marks=pytest.mark.lengthy)])
def test_an_edition_has_the_same_facts_and_no_english(site, page, tmp_path, code):
    course, names = tmp_path / "course", sources.listed_pages(ROOT)
    learnable("init", course, "--language", code)
    lend_runtime(course)
    shutil.copytree(ROOT / "_build/executed/en", course / "_build/executed/en")
    learnable("build", course, env=pseudo.environment(code, tmp_path / "messages"))
    built = course / "_build/html"

    shown = []
    page.set_viewport_size({"width": 375, "height": 740})
    for name in (name for name in names if (ROOT / sources.catalogue(name, code)).exists()):
        assert computed(course / "_build/executed" / code, name) == computed(
            ROOT / "_build/executed/en", name
        )
        page.goto((site / name.with_suffix(".html")).as_uri())
        facts = page.evaluate(FACTS)
        page.goto((built / name.with_suffix(".html")).as_uri())
        assert page.evaluate(FACTS) == facts, name
        assert page.evaluate(BROKEN) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
        answer_wrongly(page)
        texts = page.evaluate(SHOWN)
        for picture in set(re.findall(r"_images/[\w.-]+\.svg", page.content())):
            texts += re.findall("<!-- (.*?) -->", Path(built, picture).read_text(encoding="utf-8"))
        shown += [(name, text) for text in texts]
    assert pseudo.english_in(shown, code) == {}
    assert page.faults == []
