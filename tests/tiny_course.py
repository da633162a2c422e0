"""A course of two short chapters under the book's real configuration, for testing the build quickly."""

import shutil
from pathlib import Path

from learnable_course.course import sources
from learnable_course.translation import catalogues

ROOT = Path(__file__).parents[1]
HEADER = "---\njupytext:\n  text_representation: {extension: .md, format_name: myst}\n"
HEADER += "kernelspec: {name: python3, display_name: Python 3, language: python}\n---\n\n"
THEOREM = ":::{prf:theorem} A claim\n:label: %s\nThat $x = x$.\n:::\n\n"
CONTENTS = """\
format: jb-book
root: chapters/index
options: {numbered: 1}
chapters:
  - file: chapters/one
  - file: chapters/two
"""


def cell(source):
    return f"```{{code-cell}} ipython3\n{source}\n```\n\n"


def write_course(root):
    files = {
        "_toc.yml": CONTENTS,
        "references.bib": "",
        "local.py": "VALUE = 1234\n",
        "chapters/index.md": "# Tiny\n\n## Running a chapter\n",
        "chapters/one.md": HEADER
        + "# One\n\nThe value is {eval}`value` today.\n\n"
        + THEOREM % "thm-one"
        + cell("import local\nvalue = local.VALUE"),
        "chapters/two.md": HEADER + "# Two\n\nSee {prf:ref}`thm-one`.\n\n" + cell("6 * 7"),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    shutil.copy(ROOT / "_config.yml", root)
    return root


def lend_runtime(root):
    """Spare the course compiling the pages' Python again."""
    (root / "_build").mkdir(exist_ok=True)
    (root / "_build/runtime").symlink_to(ROOT / "_build/runtime")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def translate(root, page, code, words):
    """Give the page a catalogue, in which `words` makes each translation from its English."""
    entries = catalogues.entries_of((root / page).read_text(encoding="utf-8"))
    path = root / sources.catalogue(Path(page), code)
    catalogue = catalogues.refresh(path, entries, code)
    for entry in catalogue:
        entry.msgstr = words(entry.msgid) or ""
    catalogue.save(str(path))
