"""New folders of sources: a lecturer's course from the book, and a students' tree from a course."""

from itertools import product
from pathlib import Path

from learnable.language import LANGUAGES
from learnable_course.course import installed, samples, settings, sources, wheels
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.course.update import BASE, pack
from learnable_course.errors import CourseError
from learnable_course.output import manifest
from learnable_course.output.publishing import Draft, put
from learnable_course.translation import catalogues


def init(out: Path, own: dict[str, str]) -> None:
    """Write the installed book into a new folder, with its `own` settings and the base for later updates."""
    if out.exists() and (not out.is_dir() or manifest.files_in(out)):
        raise CourseError(f"{out} already exists and is not empty; give a new folder")
    book = installed.book()
    # A bad choice is refused before anything is written.
    chapters, withhold, full_book = (own.get(name) for name in ("chapters", "withhold", "full_book"))
    Edition.choose(Course(installed.BOOK), chapters, withhold, full_book, language=own.get("language"))
    config = settings.changed(book[settings.FILE], {name: " ".join(own[name].split()) for name in own})
    put(out, book | {settings.FILE: config, BASE: pack(book)})


def export(edition: Edition, out: Path, assignments: str | None = None) -> Draft:
    """Write a tree for a students' repository. It installs a wheel of its own, which has no text."""
    files = edition.files()
    if edition.course.has_library:  # its own files would install that library from the folder
        theirs = sources.matching(edition.course.root, sources.PUBLISHING)
        files = {name: files[name] for name in files.keys() - theirs} | installed.publishing()
    for name in samples.kept_back(edition, assignments):
        del files[name]
    for page, code in product(edition.pages, LANGUAGES):
        if (name := sources.catalogue(page, code)) in files:
            files[name] = catalogues.pruned(edition.course.root / name, files[page].decode("utf-8-sig"))
    files[Path("binder", wheels.NAME)] = wheels.tools()
    with edition.drafting(out) as draft:
        put(draft.folder, files | installed.requiring(f"./binder/{wheels.NAME}[book,teach]"))
    return draft
