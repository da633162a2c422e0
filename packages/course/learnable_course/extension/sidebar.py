"""List each chapter once in the sidebar, with its exercises and solutions under it.

`_toc.yml` keeps them in a part of their own, which gives them their chapters' numbers.
"""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from learnable.language import tr, tr_later

COMPANIONS = {"exercises": tr_later("Exercises"), "solutions": tr_later("Solutions")}


def regroup(toctree: str, pages: set[str], address: Callable[[str], str]) -> str:
    """`address` gives the link to a page. Exercises that have no chapter stay where they are."""
    soup = BeautifulSoup(toctree, "html.parser")
    entries = {link["href"]: item for item in soup("li") if (link := item.a)}
    for folder, title in COMPANIONS.items():
        for page in (PurePosixPath(page) for page in pages if page.startswith(f"{folder}/")):
            entry, chapter = entries.get(address(str(page))), entries.get(address(f"chapters/{page.name}"))
            if entry and entry.a and chapter:
                entry.a.string = tr(title)
                entry["class"] = "toctree-l2"
                below = chapter.ul or soup.new_tag("ul")
                below.append(entry)
                chapter.append(below)
    for emptied in soup.select("p.caption:has(+ ul:empty), ul:empty"):
        emptied.decompose()
    for item in soup.select("li:not(.current):has(a.current)"):
        item["class"] = " ".join([*item.get_attribute_list("class"), "current"])
    return str(soup)


def group_sidebar(app: Sphinx, _page: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    toctree = context["toctree"]
    context["toctree"] = lambda **options: regroup(toctree(**options), app.env.found_docs, context["pathto"])


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", group_sidebar)
