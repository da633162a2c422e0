"""The private record: the secret from which every seed and code comes, and who was given a handout."""

import hmac
import json
import os
import re
import secrets
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import learnable
from learnable_course.errors import CourseError
from learnable_course.teaching.papers.stored import stored
from learnable_course.teaching.platforms.roster import Student, canonical_id

NAME = "private/record.json"
EARLIER = "private/earlier"  # by student code, the handouts that a later `assign` replaced
FORMAT_VERSION = 3  # the first had no groups and no `first_ids`; the second no exams and no half marks
EVERYONE = Student("")  # the holder of a handout that the whole class shares


@dataclass
class Record:
    """`source` is the assignment file as it was; `editions` tells, by student code, what each was asked.

    `first_ids` gives, for a student whose id has changed, the one from which their handout was drawn.
    An exam on paper has `versions`, each with a seed for every question, and `editions` by their numbers.
    """

    name: str
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    source: str = ""
    places: dict[str, list[str]] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)
    editions: dict[str, str] = field(default_factory=dict)
    first_ids: dict[str, str] = field(default_factory=dict)
    versions: list[list[int]] = field(default_factory=list)
    half_marks: bool = True

    def _sign(self, *words: str) -> str:
        return hmac.new(self.secret.encode(), json.dumps(words).encode(), "sha256").hexdigest()

    @property
    def assignment_code(self) -> str:
        return self._sign("assignment")[:6]

    def code(self, student: Student) -> str:
        first_id = canonical_id(self.first_ids.get(student.id, student.id))
        return f"{self.assignment_code}-{self._sign('student', first_id)[:10]}"

    def with_class(self, students: list[Student]) -> "Record":
        """Whoever was known by what is now their name, email or other id keeps their code and numbers."""
        before = {canonical_id(each.id): self.first_ids.get(each.id, each.id) for each in self.students}
        ids = {canonical_id(student.id) for student in students}
        free = {old: first for old, first in before.items() if old not in ids}
        first_ids = {}
        for student in students:
            keys = map(canonical_id, filter(None, (student.email, student.name, *student.aliases)))
            first = before.get(canonical_id(student.id)) or next(
                (free.pop(key) for key in keys if key in free), ""
            )
            if first and canonical_id(first) not in ids:
                first_ids[student.id] = first
        return replace(self, students=students, first_ids=first_ids)

    def edition(self, essentials: list[str]) -> str:
        return self._sign("edition", *essentials)[:4]

    def holder(self, student: Student) -> Student:
        """Whose handout the student was given."""
        return student if self.students else EVERYONE

    def seed(self, student: Student, label: str) -> int:
        """It depends on no other student or exercise, so that adding one changes nothing else."""
        return int(self._sign("seed", self.code(self.holder(student)), label)[:15], 16)

    def exam_seed(self, label: str, attempt: int) -> int:
        return int(self._sign("exam", label, str(attempt))[:15], 16)

    def stem(self, student: Student) -> str:
        """A file name that is the student's alone and is allowed on every system."""
        if student == EVERYONE:
            return self.name
        identifier = student.id if re.fullmatch(r"[A-Za-z0-9.@-]{1,40}", student.id) else self.code(student)
        name = "-".join(re.findall(r"[^\W_]+", student.name))[:40]
        name = name.encode(sys.getfilesystemencoding(), "ignore").decode(sys.getfilesystemencoding())
        return "_".join(filter(None, (self.name, identifier, name)))

    def handout(self, student: Student) -> str:
        return f"students/{self.stem(student)}.ipynb"

    def remember(self, what: str, path: Path, folder: Path) -> None:
        """Keep the path from `folder` too, so that the two can be moved together."""
        self.places[what] = [path.resolve().as_posix()]
        with suppress(ValueError):  # on Windows no relative path leads to another drive
            self.places[what].insert(0, Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix())

    def recall(self, what: str, folder: Path) -> list[Path]:
        return [(folder / place).resolve() for place in self.places[what]]

    def to_json(self) -> str:
        """It names the release that wrote it, as those before 0.2.0 did not."""
        document = {"format": FORMAT_VERSION, **asdict(self), "release": learnable.__version__}
        return json.dumps(document, indent=1, ensure_ascii=False)


def read_record(folder: Path) -> Record:
    path = folder / NAME
    if not path.is_file():
        raise CourseError(f"{folder} has no {NAME}; give the folder that `learnable assign --out` wrote")
    with stored(path, FORMAT_VERSION, "Restore it from a backup.") as fields:
        students = [Student(**{**entry, "aliases": tuple(entry["aliases"])}) for entry in fields["students"]]
        kept = {name: fields[name] for name in ("name", "secret", "source", "places", "editions")}
        implied = {"first_ids": {}, "versions": [], "half_marks": False}  # by older ones
        kept |= {name: fields.get(name, default) for name, default in implied.items()}
        return Record(**kept, students=students)
