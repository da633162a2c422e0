"""What a lecturer must know of an exercise to set it. The command `bank` and the site's page list this."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from learnable.answers import BankError, Exercise, Key, Part
from learnable.answers.worked import by_part

GAP_KINDS = ("integer", "number", "formula", "truth", "choice", "choices")
HEADINGS = ("Part", "Kind", "Marks", "Marked by", "In a quiz", "Needs")
MOST_OPTIONS = 7  # of which any number may be right, since a gap lists every combination
MATHS_OR_CODE = re.compile(r"\$\$.*?\$\$|\$.*?\$|`.*?`", re.DOTALL)
MENTION = re.compile(r"(?<!\w)[(（](\w+)[)）]", re.ASCII)  # Chinese has no space before it


class Entry(NamedTuple):
    """A part, in words for a list."""

    part: str
    kind: str
    marks: str
    marked_by: str
    in_a_quiz: str
    needs: str


def pieces(exercise: Exercise) -> dict[str, str]:
    """The statement's opening at "", and the text of each part if the author marked them all."""
    return by_part(exercise.statement, [part.name for part in exercise.parts])


def needs(exercise: Exercise, name: str) -> list[str]:
    """The other parts that this one declares as needed, or that its text mentions."""
    prose = MATHS_OR_CODE.sub("", pieces(exercise).get(name, ""))
    named = {*re.findall(r"\w+", exercise.part(name).needs), *MENTION.findall(prose)} - {name}
    return [part.name for part in exercise.parts if part.name in named]


def with_needed(exercise: Exercise, names: Iterable[str]) -> list[str]:
    """These parts and all that they lean on, however indirectly, in the exercise's order."""
    found = set(names)
    while more := {needed for name in found for needed in needs(exercise, name)} - found:
        found |= more
    return [part.name for part in exercise.parts if part.name in found]


def fits_a_gap(part: Part, key: Key | None) -> bool:
    """Whether a quiz can mark the part by itself. It cannot run a key's own check."""
    too_many = part.kind == "choices" and len(part.options) > MOST_OPTIONS
    return part.kind in GAP_KINDS and not too_many and not (key and key.verify)


def _entries(exercise: Exercise) -> list[Entry]:
    keys = exercise.draw().keys
    return [
        Entry(
            part.name,
            part.kind,
            f"{part.marks:g}",
            {"manual": "a person", "function": "a person or Otter"}.get(part.kind, "itself"),
            "gap" if fits_a_gap(part, keys.get(part.name)) else "essay",
            ", ".join(needs(exercise, part.name)),
        )
        for part in exercise.parts
    ]


def summary(exercise: Exercise) -> str:
    """Its difficulty, its sort, and whether each student can have other numbers."""
    numbers = "numbers vary" if exercise.seeded else "the same for everyone"
    return "; ".join(filter(None, ("★" * exercise.difficulty, exercise.kind, numbers)))


def survey(exercises: Iterable[Exercise]) -> tuple[list[tuple[Exercise, list[Entry]]], list[BankError]]:
    """The exercises that can be set, each with its parts, and what is wrong with the others."""
    found, faults = [], []
    for exercise in exercises:
        try:
            found.append((exercise, _entries(exercise)))
        except BankError as fault:
            faults.append(fault)
    return found, faults


def listing(exercises: Iterable[Exercise]) -> Iterator[str]:
    found, faults = survey(exercises)
    rows = [entry for _, entries in found for entry in entries]
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]

    def line(cells: Iterable[str]) -> str:
        return "    " + "  ".join(map(str.ljust, cells, widths)).rstrip()

    yield line(HEADINGS)
    for exercise, entries in found:
        yield f"{exercise.label}: {exercise.title} ({summary(exercise)})"
        yield from map(line, entries)
    automatic = sum(row.marked_by == "itself" for row in rows)
    gaps = sum(row.in_a_quiz == "gap" for row in rows)
    yield f"{len(found)} exercises, {len(rows)} parts: {automatic} mark themselves, and {gaps} do in a quiz."
    yield from (f"One exercise cannot be set: {fault}" for fault in faults)
