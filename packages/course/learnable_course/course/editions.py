"""An edition: a course, in one language, less the chapters left out and the solutions withheld."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from learnable.language import ENGLISH, LANGUAGES
from learnable_course.course import choice, installed, repository, settings, sources, translations
from learnable_course.course.course import Course
from learnable_course.course.left_out import Name, absent, held, record, record_file
from learnable_course.errors import CourseError
from learnable_course.output import manifest
from learnable_course.output.publishing import Draft, Edited, drafting

SCRIPTS = "sympy"


@dataclass(frozen=True)
class Edition:
    """`repository` is where readers find its sources. `one_off` is a --withhold that no setting covers.

    `languages` are those that are published together, if this is one of several.
    """

    course: Course
    left_out: frozenset[Path] = frozenset()
    withheld: frozenset[Path] = frozenset()
    full_book: str = ""
    repository: str = ""
    one_off: str = ""
    language: str = ENGLISH
    languages: tuple[str, ...] = ()

    @classmethod
    def choose(
        cls,
        course: Course,
        chapters: str | None = None,
        withhold: str | None = None,
        full_book: str | None = None,
        address: str | None = None,
        out: Path | None = None,
        language: str | None = None,
        withheld_in: Callable[[Path], str] = manifest.withheld,
    ) -> "Edition":
        """What the options ask for, or else the settings. The output `out` remembers a --withhold."""
        withheld = usual = _solutions(course, course.setting("withhold") or "none", _setting("withhold"))
        if withhold is not None:
            withheld = _solutions(course, withhold, "--withhold")
        elif out and (withhold := withheld_in(out)):
            print(f"Still withholding '{withhold}', as when {out} was last written; --withhold changes that.")
            withheld |= _solutions(course, withhold, "--withhold")
        full_book = (full_book or course.setting("full_book")).strip()
        if full_book and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", full_book):
            raise CourseError(
                f"'{full_book}' is not the address of the full book's site: give https://HOST/FOLDER"
            )
        one_off = withhold if withhold and withheld - usual else ""
        edition = cls(course, _left_out(course, chapters), withheld, full_book, one_off=one_off)
        edition = edition._in(translations.chosen(language, "--language") if language else course.language)
        if address is not None:
            return replace(edition, repository=repository.parse(address).url)
        # The course's own repository is the one with the solutions.
        found = None if withheld else repository.discover(course.root, course.setting("repository.url"))
        return replace(edition, repository=found.url if found else "")

    def _in(self, code: str) -> "Edition":
        return (
            replace(self, languages=tuple(LANGUAGES))
            if code == translations.ALL
            else replace(self, language=code)
        )

    def by_folder(self) -> "dict[str, Edition]":
        """The edition in each of its languages, by its place in the output. English keeps its addresses."""
        return {
            "" if code == self.language else code: replace(self, language=code)
            for code in self.languages or [self.language]
        }

    @property
    def is_the_course(self) -> bool:
        """Whether it lacks nothing, whatever its language."""
        return not (self.withheld or self.left_out) and self.full_book == self.course.setting("full_book")

    @property
    def pages(self) -> list[Path]:
        return [page for page in self.course.pages if page not in self.withheld | self.left_out]

    def lacking(self, code: str = ENGLISH) -> dict[str, Name]:
        """What the chapters that are not in it hold, by label."""
        return absent(self.course, code) | held(self.course, self.left_out, code)

    def files(self) -> installed.Files:
        """Its sources, as a course of their own with nothing left to withhold or to leave out."""
        root = self.course.root
        dropped = sources.with_catalogues(root, self.withheld | self.left_out)
        files = installed.read(root, sorted(set(sources.course_files(root)) - set(dropped)))
        for code in LANGUAGES if self.left_out else ():
            files.pop(record_file(code), None)  # a language with no record reads the English one
            if code in (ENGLISH, self.language, *self.languages):
                files[record_file(code)] = record(self.lacking(code))
        values = {"chapters": "all", "withhold": "none"} | ({"repository.url": ""} if self.withheld else {})
        values |= {"github_notebooks": ""} if self.one_off else {}  # those were made with the solutions
        values = {name: value for name, value in values.items() if self.course.setting(name)}
        if self.full_book:
            values["full_book"] = self.full_book
        if (language := translations.ALL if self.languages else self.language) != self.course.language:
            values["language"] = language
        return files | {settings.FILE: settings.changed(files[settings.FILE], values)}

    def drafting(self, out: Path, edited: Edited = Edited.REFUSE) -> AbstractContextManager[Draft]:
        """A draft for the folder `out`, in which nothing may stay that holds a withheld solution."""
        if self.course.root.is_relative_to(out.resolve()):
            raise CourseError(f"{out} holds the course itself; choose another folder")
        return drafting(out, edited, lambda name: self._gives_away(name, out), self.one_off)

    def _gives_away(self, name: str, out: Path) -> bool:
        """Whether a file is named like a withheld page or its scripts, or is a notebook with its keys."""
        for page in (page.with_suffix("") for page in self.withheld):
            if page.parts[0] in Path(name).parts and Path(name).name.startswith(page.name):
                return True
            if f"{script_stem(page.as_posix())}/" in name:
                return True
            if Path(name).match(f"{page.name}*.ipynb") and b"answers.carry(" in (out / name).read_bytes():
                return True
        return False


def script_stem(page: str) -> str:
    """Where a site keeps a page's SymPy scripts: one file with this stem, and a folder with this name."""
    return f"{SCRIPTS}/{page.removeprefix('chapters/')}"


def _setting(name: str) -> str:
    return f"'{name}' in {settings.FILE}"


def _solutions(course: Course, words: str, place: str) -> frozenset[Path]:
    if words.strip().lower() == "none":
        return frozenset()
    stems = choice.chapters(course, "exercises", words, place)
    pages = {Path("solutions", f"{stem}.md") for stem in stems}
    everything = "all" in re.split(r"[,;\s]+", words.lower())
    listed = (page for page in course.pages if page.parts[0] == "solutions")
    return frozenset(pages | {page for page in listed if everything or page.stem in stems})


def _left_out(course: Course, words: str | None) -> frozenset[Path]:
    place = "--chapters"
    if words is None:
        place, words = _setting("chapters"), course.setting("chapters") or "all"
    others = choice.chapters(course, "chapters", "all", place) - choice.chapters(
        course, "chapters", words, place
    )
    folders = {Path("chapters"), Path("exercises"), Path("solutions")}
    return frozenset(page for page in course.pages if page.stem in others and page.parent in folders)
