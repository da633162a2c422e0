"""Execute a course's pages and run Sphinx on them, strictly."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from learnable import language
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError

ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


@contextmanager
def _without_waste() -> Iterator[None]:
    """Spare a short rebuild two costs that do nothing for it."""
    # Where JupyterLab is installed, jsonschema compiles this package's grammars on import, for 1.5 s.
    # It is optional there, and checks a format that no schema of ours has.
    unused = {"rfc3987_syntax"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    # Sphinx loads a million nodes and keeps them all; the collector would look through them again and again.
    thresholds = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        for name in unused:
            del sys.modules[name]


def render(edition: Edition, sources: Course, site: Path) -> None:
    """Write the `site` of an edition, whose `sources` are its course or a copy."""
    with _without_waste(), language.using(edition.language):
        _run_sphinx(edition, sources, site)


def _run_sphinx(edition: Edition, sources: Course, site: Path) -> None:
    from jupyter_book.sphinx import build_sphinx

    from learnable_course.execution.cache import OutputCache, read_pages

    root = sources.root
    OutputCache(root, edition.course).refresh(read_pages(root, sources.pages))
    print("Writing the pages", flush=True)
    status = build_sphinx(
        root,
        site,
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides={
            "external_toc_path": (root / "_toc.yml").as_posix(),
            "latex_individualpages": False,
            "language": language.LANGUAGES[edition.language].locale,
            "learnable_languages": list(edition.languages),
            "nitpicky": True,
            "learnable_course": str(edition.course.root),
            "learnable_repository": edition.repository,
        },
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if status:
        raise CourseError("the build stopped on the warnings above, and the site was left as it was")
