"""A course: a folder of text and settings, which every command reads through this class."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from packaging.version import InvalidVersion, Version

import learnable
from learnable.language import ENGLISH
from learnable_course.course import identity, installed, settings, sources, translations
from learnable_course.errors import CourseError

if TYPE_CHECKING:
    from learnable.answers import Exercise

UNFINISHED_UPDATE = Path(".learnable/unfinished.zip")
MERGED = "_*.yml *.bib chapters/**/*.md exercises/*.md solutions/*.md translations/**/*.po"
CONFLICT = re.compile(rb"^<{7} yours", re.MULTILINE)


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls, given: Path | None, likely: Iterable[Path] = ()) -> "Course":
        """The folder that was given, else the first course at or above a likely folder."""
        folders = (
            [given] if given else [above for path in likely for above in (path, *path.resolve().parents)]
        )
        for folder in folders:
            if (folder / "_toc.yml").is_file() or any(folder.glob("exercises/*.md")):
                course = cls(folder.resolve())
                course.check()
                return course
        if given:
            cause = f"{given} is not a course: it has no _toc.yml and no exercises/*.md"
        else:
            cause = "no course was found. Name one with --course"
        raise CourseError(f"{cause}. `learnable init DIR` makes one.")

    def check(self) -> None:
        """Refuse a course that is half updated, and say if it is behind the library that will run it."""
        if (self.root / UNFINISHED_UPDATE).exists():
            raise CourseError(f"an update of {self.root} was interrupted. Run `learnable update` again.")
        self.refuse_conflicts()
        if self.has_library and self.root != installed.BOOK:
            remark = "has a lib/ of its own, which is not used: every command runs the installed library"
        elif self.setting("made_for") and self.made_for < Version(learnable.__version__):
            remark = f"was made for Learnable {self.made_for}, and this is {learnable.__version__}"
        else:
            remark = ""
        self.refuse_older_tools()
        if remark:
            print(f"{self.root} {remark}. `learnable update` brings it up to date.", file=sys.stderr)

    def refuse_conflicts(self) -> None:
        texts = sources.matching(self.root, MERGED)
        if marked := [name.as_posix() for name in texts if CONFLICT.search((self.root / name).read_bytes())]:
            raise CourseError(f"settle the conflicts that are marked with <<<<<<< in {', '.join(marked)}")

    def refuse_older_tools(self) -> None:
        if self.made_for > Version(learnable.__version__):
            raise CourseError(
                f"{self.root} was made for Learnable {self.made_for}, and this is {learnable.__version__}. "
                f"Install the release that its {installed.REQUIREMENTS} names, or a later one."
            )

    @property
    def made_for(self) -> Version:
        try:
            return Version(self.setting("made_for") or "0")
        except InvalidVersion as error:
            raise CourseError(f"'made_for' in {self.root / settings.FILE}: {error}") from error

    @property
    def has_library(self) -> bool:
        return (self.root / "lib/learnable/__init__.py").exists()

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return settings.load(self.root / settings.FILE) if (self.root / settings.FILE).is_file() else {}

    def setting(self, name: str) -> str:
        """A setting such as `repository.url`, as typed, with a list joined by commas; empty if absent."""
        value: Any = self._settings
        for key in name.split("."):
            value = value.get(key, "") if isinstance(value, dict) else ""
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise CourseError(f"{self.root / settings.FILE}: '{name}' must be text, or a list of texts")
        return ", ".join(items).strip()

    @property
    def identity(self) -> identity.Identity:
        """The book's subtitle goes only with the book's title."""
        title = self.setting("title") or identity.BOOK
        subtitle = self.setting("subtitle") or (identity.SUBTITLE if title == identity.BOOK else "")
        return identity.Identity(title, self.setting("author") or identity.AUTHORS, subtitle)

    @cached_property
    def pages(self) -> list[Path]:
        """In reading order, relative to the root."""
        for name in (settings.FILE, "_toc.yml"):
            if not (self.root / name).is_file():
                raise CourseError(f"{self.root} cannot be built: it has no {name}")
            settings.load(self.root / name)
        return sources.listed_pages(self.root)

    @cached_property
    def front_page(self) -> Path:
        return Path(settings.load(self.root / "_toc.yml").get("root", "").removesuffix(".md") + ".md")

    @cached_property
    def numbers(self) -> dict[str, str]:
        """The number of each chapter, and of its sections, exercises and solutions, by page name."""
        listed = sources.entries(self.root)
        by_stem: dict[str, str] = {}
        for folder in ("exercises", "chapters"):
            inside = [Path(name) for name, chapter in listed if name == chapter]
            by_stem |= _numbered([page.name for page in inside if page.parent == Path(folder)])
        stems = {name: Path(chapter).name for name, chapter in listed}
        return {name: by_stem[stem] for name, stem in stems.items() if stem in by_stem}

    @property
    def language(self) -> str:
        """Its setting: a language's code, or "all"."""
        return translations.chosen(self.setting("language"), f"'language' in {settings.FILE}")

    def bank(self, extra: Iterable[Path] = (), language: str = ENGLISH) -> "dict[str, Exercise]":
        """Its exercises. Those of the `extra` files, and of pages with no catalogue, stay as written."""

        def text(path: Path) -> str | None:
            if language == ENGLISH or not path.is_relative_to(self.root):
                return None
            return translations.page(self.root, path.relative_to(self.root), language).text

        return learnable.answers.load_bank(self.root, extra, text)

    @property
    def work(self) -> Path:
        """Where the outputs of pages, Sphinx's state and the pages' Python are kept between builds."""
        return self.root / "_build"


def _numbered(stems: list[str]) -> dict[str, str]:
    """The book's chapters keep their numbers, which its prose quotes. Another takes the next, or a letter."""
    books = {Path(name).name for name, chapter in sources.entries(installed.BOOK) if chapter}
    fixed = {stem: int(stem.partition("-")[0]) for stem in stems if stem in books}
    numbers, number, letters = {}, 0, iter(ascii_uppercase)
    for stem in stems:
        if stem in fixed or number + 1 not in fixed.values():
            number, letters = fixed.get(stem, number + 1), iter(ascii_uppercase)
            numbers[stem] = str(number)
        else:
            numbers[stem] = f"{number}{next(letters)}"
    return numbers
