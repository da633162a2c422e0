"""Build the site strictly in a work folder, then publish it."""

import hashlib
import multiprocessing
import os
import shutil
import sysconfig
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from learnable.language import ENGLISH, LANGUAGES, catalogues
from learnable_course.course import installed, translations
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.execution import inputs, runtime
from learnable_course.output import manifest
from learnable_course.output.publishing import Draft, put
from learnable_course.site.render import render

NOT_SOURCES = {"_build", "__pycache__", "node_modules"}
MADE = {manifest.NAME, "pyvenv.cfg"}  # mark a folder of our output, and an installation of Python
SPHINX_STATE = ".buildinfo"  # depends on where the course lies, and is of no use to a reader


def build(edition: Edition, out: Path) -> Draft:
    publishing = edition.drafting(out)  # a bad folder is refused before the long build
    with all_built(edition) as sites, publishing as draft:
        for folder, site in sites.items():
            shutil.copytree(site, draft.folder / folder, ignore=shutil.ignore_patterns(SPHINX_STATE))
    return draft


@contextmanager
def all_built(edition: Edition) -> Iterator[dict[str, Path]]:
    """The site in each of the edition's languages, by its place in the output."""
    with ExitStack() as stack:
        yield {folder: stack.enter_context(built(each)) for folder, each in edition.by_folder().items()}


@contextmanager
def built(edition: Edition) -> Iterator[Path]:
    """The edition's site, to be read and not changed."""
    if edition.is_the_course and edition.language == ENGLISH:
        yield _render(edition, edition.course)
        return
    # What an edition lacks is not hidden from Sphinx: it is absent, and Sphinx starts with no memory of it.
    with tempfile.TemporaryDirectory() as folder:
        root = edition.course.work / edition.language if edition.is_the_course else Path(folder).resolve()
        # A page may open any file of the course, but only its data if others could hold what is withheld.
        course = edition.course.root
        others = _with_data(course, _files(course, MADE) if edition.is_the_course else ())
        _mirror(root / "sources", others | edition.files() | _translated(edition))
        yield _render(edition, Course(root / "sources"))


def _translated(edition: Edition) -> installed.Files:
    pages = translations.pages(edition.course.root, edition.pages, edition.language)
    if edition.language != ENGLISH:
        behind = {name.as_posix(): len(page.behind) for name, page in pages.items() if page.behind}
        print(
            f"{LANGUAGES[edition.language].name}: {len(pages)} of {len(edition.pages)} pages are translated"
        )
        for name, count in behind.items():
            print(f"{name}: {count} passage(s) show in English. `learnable translations` prepares them.")
    return {name: page.text.encode() for name, page in pages.items()}


def _mirror(root: Path, files: installed.Files) -> None:
    """Touch only what differs, so that Sphinx reads only that again."""
    there = _with_data(root, _files(root))
    put(root, {name: files.get(name) for name in there | files if there.get(name) != files.get(name)})


def _with_data(root: Path, files: Iterable[Path]) -> installed.Files:
    paths = {*files, *root.glob("data/**/*")}  # that folder may be a link
    return installed.read(root, [path.relative_to(root) for path in paths if path.is_file()])


def _render(edition: Edition, sources: Course) -> Path:
    """The site made of `sources`, after doing as little as the last build there allows."""
    work, python = sources.work / "sphinx", runtime.folder(edition.course)
    packages = sorted(path.name for path in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    # Sphinx keeps the pages of deleted sources, warns only of what it has just read, and does not notice
    # that an extension or a message changed. So its folder is reused only after a clean build of the same.
    tools = _state([*_files(installed.TOOLS), *_files(catalogues(edition.language))])
    shape = repr(
        (
            sources.pages,
            edition.repository,
            edition.languages,
            tools,
            packages,
            python.exists() and python.name,
        )
    )
    state = _state(path for folder in (sources.root, *installed.LIBRARY) for path in _files(folder))

    def read() -> list[Path]:
        return [sources.root / name for name in inputs.files_read(edition.course)]

    stamp = work / "built.txt"
    last = stamp.read_text(encoding="utf-8").splitlines() if stamp.exists() else []
    if last == [shape, state, _state(read())] and manifest.is_intact(work / "html"):
        return work / "html"
    if last[:1] != [shape]:
        shutil.rmtree(work, ignore_errors=True)
    stamp.unlink(missing_ok=True)
    started = time.time()
    if edition.language == ENGLISH:
        render(edition, sources, work / "html")
    else:  # Sphinx keeps the first language that a process asks for
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            pool.submit(render, edition, sources, work / "html").result()
    # Only now is it known what the pages read. If some of that changed meanwhile, the next build looks again.
    is_settled = all(path.stat().st_ctime < started for path in read() if path.exists())
    stamp.write_text(f"{shape}\n{state}\n{_state(read()) if is_settled else ''}\n", encoding="utf-8")
    return work / "html"


def _files(folder: Path, marks: Collection[str] = ()) -> Iterator[Path]:
    """Those below the folder, but for any subfolder that holds one of the `marks`."""
    for parent, children, names in os.walk(folder):
        is_made = parent != str(folder) and any(mark in names for mark in marks)
        children[:] = [name for name in children if not (is_made or name in NOT_SOURCES or name[0] == ".")]
        yield from (Path(parent, name) for name in names if not is_made)


def _state(paths: Iterable[Path]) -> str:
    """A digest that changes when any of the files is written, added or removed."""
    times = {(str(path), path.stat().st_ctime_ns, path.stat().st_mtime_ns) for path in paths if path.exists()}
    return hashlib.sha256(repr(sorted(times)).encode()).hexdigest()
