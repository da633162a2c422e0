"""Which files make up a course. The wheel's build hook loads this file too, so it imports no sibling."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

# Lists of what to take, not of what to leave: a stray record or backup must never reach students.
TEXT = """
    _config.yml _toc.yml _left_out.json references.bib local.py LICENSE _static/**/*
    translations/*/_left_out.json
    chapters/**/*.png chapters/**/*.jpg chapters/**/*.svg chapters/**/*.csv
    exercises/*.png exercises/*.jpg exercises/*.svg exercises/*.csv exercises/assignments/*.yml
"""
PUBLISHING = """
    README.md Makefile requirements.txt constraints.txt .gitignore .gitattributes
    .github/workflows/*.yml binder/postBuild binder/*.txt binder/*.json binder/*.py
"""
NPM = "package.json package-lock.json"  # of the installation, not of a course
LEFT_OUT = "_left_out.json"  # in a copy of the course that lacks some chapters
TRANSLATIONS = Path("translations")
LITTER = {"__pycache__", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db"}
LITTER_SUFFIXES = ("~", ".bak", ".orig", ".swp", ".pyc")


class Entry(NamedTuple):
    """A page in `_toc.yml`, without its suffix. `chapter` is the outermost numbered page that holds it."""

    name: str
    chapter: str


def entries(root: Path) -> list[Entry]:
    """The entries of `_toc.yml`, in reading order."""
    return list(_entries(yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8-sig")), "", False))


def _entries(node: Any, chapter: str, numbered: bool) -> Iterator[Entry]:
    if isinstance(node, dict):
        places = (node, node.get("options") or {}, node.get("defaults") or {})
        numbered = numbered or any(place.get("numbered") for place in places)
        for key in node.keys() & {"root", "file"}:
            name = str(node[key]).removesuffix(".md").removesuffix(".ipynb")
            chapter = chapter or (name if numbered and key == "file" else "")
            yield Entry(name, chapter)
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _entries(child, chapter, numbered)


def listed_pages(root: Path) -> list[Path]:
    """The pages that `_toc.yml` lists and that exist, in reading order, relative to `root`."""
    pages = []
    for entry in entries(root):
        # The first form only: a notebook paired with a withheld page must not travel in its place.
        forms = [Path(entry.name + suffix) for suffix in (".md", ".ipynb")]
        pages += [form for form in forms if (root / form).is_file()][:1]
    return pages


def matching(root: Path, patterns: str) -> list[Path]:
    """The files that the `patterns` name, relative to `root`, less what editors and Python leave behind."""
    found = {
        path.relative_to(root) for each in patterns.split() for path in root.glob(each) if path.is_file()
    }
    return sorted(
        path for path in found if LITTER.isdisjoint(path.parts) and not path.name.endswith(LITTER_SUFFIXES)
    )


def catalogue(page: Path, language: str) -> Path:
    """Where the translation of a page is kept. A notebook that replaces a page does not inherit it."""
    return TRANSLATIONS / language / page.with_name(f"{page.name.removesuffix('.md')}.po")


def with_catalogues(root: Path, pages: Iterable[Path]) -> list[Path]:
    """The pages and their translations, which always travel together: a solution's gives it away."""
    languages = [folder.name for folder in (root / TRANSLATIONS).glob("*")]
    forms = ((page, *(catalogue(page, language) for language in languages)) for page in pages)
    return [name for names in forms for name in names if (root / name).is_file()]


def course_files(root: Path) -> list[Path]:
    """Every source file of the course, relative to `root`. Pages left out of the contents stay private."""
    return sorted({*matching(root, TEXT + PUBLISHING), *with_catalogues(root, listed_pages(root))})
