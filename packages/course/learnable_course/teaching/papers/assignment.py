"""The assignment file. Every value is read as text, so that YAML cannot turn a title into a date."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from pathlib import Path

import yaml

from learnable.language import ENGLISH, LANGUAGES
from learnable.text import decode
from learnable_course.course import translations
from learnable_course.errors import CourseError
from learnable_course.teaching.platforms.tables import read_number

FORMAT_VERSION = 1
MAX_BYTES = 100_000
MAX_SPACE = 100  # centimetres, or about four pages
FEEDBACK_LEVELS = ("solutions", "keys", "marks")
TIME = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]+(\d\d?)(?:[:.]?(\d\d)(?:[:.]\d\d(?:\.\d+)?)?)?)?")
YES, NO = ("yes", "true", "on"), ("no", "false", "off")
SETTINGS = (
    *("format", "title", "language", "due", "instructions", "hints", "late", "extensions"),
    *("feedback", "partial_credit", "private", "space", "exercises"),
)


@dataclass(frozen=True)
class Credit:
    """The share of a part's points that a wrong answer earns if it is the named slip."""

    slip: str
    share: float
    place: str = field(compare=False)


@dataclass(frozen=True)
class Item:
    """An exercise as it is set: its points in all, or by part. `place` is its file and line."""

    id: str
    points: float | dict[str, float]
    place: str = field(compare=False)
    credits: tuple[Credit, ...] = ()
    space: float | dict[str, float] | None = None  # on paper, the centimetres to write in under a part
    parts: tuple[str, ...] = ()  # those to ask, if not all


@dataclass(frozen=True)
class Assignment:
    """Two are equal if they set the same work, whatever their layout, language and `extensions`.

    `titles` and `preambles` have the title and the instructions by language, or at "" for every language.
    """

    name: str
    titles: dict[str, str]
    items: list[Item]
    due: datetime | None
    preambles: dict[str, str]
    hints: bool
    percent_per_day: float
    grace: timedelta
    feedback: str
    private: list[Path]
    source: str = field(compare=False)
    extensions: dict[str, datetime] = field(default_factory=dict, compare=False)  # by id, email or name
    credits: tuple[Credit, ...] = ()
    space: float | None = None
    half_marks: bool = field(default=True, compare=False)  # false for what the first release assigned
    language: str = field(default=ENGLISH, compare=False)

    @property
    def title(self) -> str:
        return " ".join(self._worded(self.titles).split())

    @property
    def instructions(self) -> str:
        return self._worded(self.preambles)

    def _worded(self, texts: dict[str, str]) -> str:
        return texts.get(self.language) or next(iter(texts.values()), "")

    def days_late(self, time: datetime, extension: datetime | None = None) -> int:
        """Each day begun counts. A due time includes the whole of its minute."""
        if self.due is None:
            return 0
        delay = time.replace(second=0) - max(self.due, extension or self.due) - self.grace
        return max(0, math.ceil(delay / timedelta(days=1)))

    def penalty(self, earned: float, days: float) -> float:
        return round(earned * min(1, days * self.percent_per_day / 100), 2)


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word, list(known), n=3)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""


def read_assignment(path: Path, language: str = ENGLISH) -> Assignment:
    """`language` is the course's, which serves unless the file names one."""
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{path} is larger than {MAX_BYTES // 1000} kB, so it is no assignment file")
    try:
        return parse_assignment(decode(path.read_bytes()), path, language)
    except ValueError as error:
        raise CourseError(f"{path}: {error}; save it as UTF-8") from error


def parse_assignment(source: str, path: Path, language: str = ENGLISH) -> Assignment:
    source = source.replace("\r\n", "\n").replace("\xa0", " ")
    try:
        documents = [node for node in yaml.compose_all(source, Loader=yaml.BaseLoader) if node.value]
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        advice = " After a setting's name, type ': ' and not '：'." if "：" in source else ""
        raise CourseError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: not valid YAML "
            f"({getattr(error, 'problem', error)}). Indent with spaces, and quote any text that has a colon."
            + advice
        ) from error
    if len(documents) != 1:
        raise CourseError(f"{path} must hold one assignment, with a title and exercises")
    top = Setting(documents[0], "the assignment", path)
    version = top.entries().get("format")
    if version and version.number() != FORMAT_VERSION:
        raise version.error(f"is {version.text()}, and this release reads format {FORMAT_VERSION}")
    settings = top.entries(SETTINGS, required=("title", "exercises"))
    late = settings["late"].entries(("percent_per_day", "grace_minutes")) if "late" in settings else {}
    if dated := "due" not in settings and settings.get("late", settings.get("extensions")):
        raise dated.error("needs a due date")
    private = settings["private"].members() if "private" in settings else []
    if own := settings.get("language"):
        language = translations.chosen(own.text(), f"{own.place}: 'language'")
    return Assignment(
        name=path.stem,
        titles=settings["title"].by_language(),
        items=_items(settings["exercises"]),
        due=settings["due"].time() if "due" in settings else None,
        preambles=settings["instructions"].by_language() if "instructions" in settings else {},
        hints="hints" in settings and settings["hints"].choice(YES + NO) in YES,
        percent_per_day=late["percent_per_day"].percent() if "percent_per_day" in late else 0,
        grace=timedelta(minutes=late["grace_minutes"].number() if "grace_minutes" in late else 0),
        feedback=settings["feedback"].choice(FEEDBACK_LEVELS) if "feedback" in settings else "keys",
        private=[path.parent / entry.text().replace("\\", "/") for entry in private],
        source=source,
        extensions=_extensions(settings["extensions"], settings["due"]) if "extensions" in settings else {},
        credits=_credits(settings.get("partial_credit")),
        space=settings["space"].centimetres() if "space" in settings else None,
        language=ENGLISH if language == translations.ALL else language,
    )


def _extensions(extensions: "Setting", due: "Setting") -> dict[str, datetime]:
    if not isinstance(extensions.node, yaml.MappingNode):
        raise extensions.error("must be lines of the form 'student: date'")
    dates = extensions.entries()
    if early := [date for date in dates.values() if date.time() < due.time()]:
        raise early[0].error("is extended to a time before the due date")
    return {student: date.time() for student, date in dates.items()}


def _credits(slips: "Setting | None") -> tuple[Credit, ...]:
    if slips is None:
        return ()
    if not isinstance(slips.node, yaml.MappingNode):
        raise slips.error("must be lines of the form 'rounded down: 50%'")
    shares = slips.entries()
    if bare := [share for share in shares.values() if not share.text().endswith("%")]:
        raise bare[0].error(f"must be a percentage such as 50%, not '{bare[0].text()}'")
    return tuple(Credit(slip, share.percent() / 100, share.place) for slip, share in shares.items())


def _items(exercises: "Setting") -> list[Item]:
    items: dict[str, Item] = {}
    for entry in exercises.members():
        fields = entry.entries(
            ("id", "points", "parts", "partial_credit", "space"), required=("id", "points")
        )
        name = fields["id"].text()
        if name in items:
            raise entry.error(f"lists '{name}' twice")
        points = fields["points"].one_or_by_part(Setting.number)
        space = fields["space"].one_or_by_part(Setting.centimetres) if "space" in fields else None
        parts = _parts(fields["parts"]) if "parts" in fields else ()
        items[name] = Item(name, points, entry.place, _credits(fields.get("partial_credit")), space, parts)
    return list(items.values())


def _parts(parts: "Setting") -> tuple[str, ...]:
    """Written as [a, c], or as the page has them: (a), (c)."""
    names = tuple(
        name for member in parts.members() for name in re.findall(r"[^\s,;()，；、（）]+", member.text())
    )
    if not names:
        raise parts.error("must name some parts, as in [a, c]")
    return names


@dataclass(frozen=True)
class Setting:
    """A YAML node that can say where it stands when it is not what was wanted."""

    node: yaml.Node
    label: str
    path: Path

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.node.start_mark.line + 1}"

    def error(self, problem: str) -> CourseError:
        return CourseError(f"{self.place}: {self.label} {problem}")

    def entries(self, known: Sequence[str] = (), required: Sequence[str] = ()) -> dict[str, "Setting"]:
        """The settings that have a value."""
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error(f"must be lines of the form 'name: value', for {', '.join(known or SETTINGS)}")
        found = {}
        for key, value in self.node.value:
            heading = Setting(key, self.label, self.path)
            name = heading.text().lower() if known else heading.text()
            if known and name not in known:
                raise heading.error(
                    f"has no setting '{name}', only {', '.join(known)}.{suggestion(name, known)}"
                )
            if name in found:
                raise heading.error(f"has '{name}' twice")
            if value.value not in ("", "~", "null", []):
                found[name] = Setting(value, f"'{name}'", self.path)
        if missing := [name for name in required if name not in found]:
            raise self.error(f"lacks '{missing[0]}'")
        return found

    def members(self) -> list["Setting"]:
        nodes = self.node.value if isinstance(self.node, yaml.SequenceNode) else [self.node]
        return [Setting(node, self.label, self.path) for node in nodes]

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("must be a single value; put it in quotes")
        return self.node.value.strip()

    def by_language(self) -> dict[str, str]:
        if not isinstance(self.node, yaml.MappingNode):
            return {"": self.text()}
        if not (texts := self.entries(list(LANGUAGES))):
            raise self.error("has no text in any language")
        return {code: text.text() for code, text in texts.items()}

    def number(self) -> float:
        value = read_number(self.text())
        if value is None:
            raise self.error(f"must be a number such as 2 or 2.5, not '{self.text()}'")
        return value

    def centimetres(self) -> float:
        value = read_number(self.text().removesuffix("cm").strip())
        if value is None or value > MAX_SPACE:
            raise self.error(f"must be a height from 0 to {MAX_SPACE} cm, such as 6 cm, not '{self.text()}'")
        return value

    def one_or_by_part(self, read: Callable[["Setting"], float]) -> float | dict[str, float]:
        if isinstance(self.node, yaml.MappingNode):
            return {part: read(value) for part, value in self.entries().items()}
        return read(self)

    def percent(self) -> float:
        value = read_number(self.text().removesuffix("%"))
        if value is None or value > 100:
            raise self.error(f"must be between 0 and 100, not '{self.text()}'")
        return value

    def choice(self, options: Sequence[str]) -> str:
        if self.text().lower() not in options:
            raise self.error(f"must be one of {', '.join(options)}, not '{self.text()}'")
        return self.text().lower()

    def time(self) -> datetime:
        """On the platform's own clock, since the times in its file names carry no zone."""
        found = TIME.fullmatch(self.text())
        try:
            year, month, day, hour, minute = found.groups() if found else [""] * 5
            return datetime(
                int(year), int(month), int(day), int(hour or 23), int(minute or (0 if hour else 59))
            )
        except ValueError as error:
            raise self.error(
                f"must be written as 2027-03-15 or 2027-03-15 18:00, with no time zone, not '{self.text()}'"
            ) from error
