"""The ways in for people's marks: the sheets, an exam's grid, and the marking page's download."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from learnable_course.errors import CourseError
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.paper import Slot
from learnable_course.teaching.papers.stored import stored
from learnable_course.teaching.platforms.roster import Student, canonical_id, fold
from learnable_course.teaching.platforms.tables import Row, number_text, plain, read_number, read_sheets

BY_HAND, OVERRIDES, GRID = "marks.csv", "overrides.csv", "grid.csv"
OTTER = "Otter"
DAYS_LATE, VERSION = "days late", "version"
HEADINGS = [
    *("id", "name", "part", "answer", "result", "automatic", "out of"),
    *("mark", "comment", "given in", "seen", "row"),
]
NEEDED = ("mark", "comment", "row")
DOWNLOAD_FORMAT, GRID_FORMAT = 1, "grid-1"
ON_PAPER = "paper"  # with the part's points, in place of the digest of an answer that was never read
# A spreadsheet rewrites ids and names, but it leaves this alone. After the key come the version of the mark
# that the row showed, and its automatic mark; the first release wrote neither.
ROW = re.compile(r"(?P<key>[0-9a-f]{6}-[0-9a-f]{10}/[^#]+)(?:#(?P<base>\w*)#(?P<automatic>[\d.]*))?")


@dataclass(frozen=True)
class Mark:
    """What an answer was given. `seen` is the digest of that answer, and `place` says where it was typed."""

    value: float | None
    comment: str
    seen: str
    place: str
    about: tuple[str, ...] = ("", "", "")  # id, name and part, for a row that no longer matches anything
    ticks: tuple[str, ...] = ()  # the digests of the rubric's lines that were earned
    base: str = ""  # the version of this answer's mark that they were looking at
    by: str = ""  # a marker's name, or else the file
    typed: str = ""  # when, if the marking page says so
    file: str = ""  # the digest of the file
    final: bool = False  # typed with "!", to settle a disagreement

    def check_at_most(self, points: float) -> None:
        if self.value is not None and self.value > points:
            raise CourseError(
                f"{self.place}: the mark {number_text(self.value)} is more than the part's "
                f"{number_text(points)} point(s). Nothing was changed."
            )


Given = tuple[str, Mark]  # with the key of its answer


def row_key(code: str, slot: Slot | None) -> str:
    """By label and not by number, so that marks stay with their exercise. No slot means days late."""
    return f"{code}/{slot.label}/{slot.part.name}" if slot else f"{code}/late"


def version_key(code: str) -> str:
    """Which version of an exam a student sat is kept like a mark."""
    return f"{code}/{VERSION}"


def paper_points(seen: str) -> float | None:
    """Those that a mark on paper was given out of. Earlier releases did not note them."""
    return read_number(seen.removeprefix(ON_PAPER).strip()) if seen.startswith(ON_PAPER) else None


def read_sheet(path: Path, encoding: str | None, remarks: list[str]) -> Iterator[Given]:
    """The rows that hold a mark or a comment, or that did when the sheet was written."""
    sheets = read_sheets(path, encoding, NEEDED).values()
    tables = [(rows, headings) for rows in sheets if (headings := _find_headings(path, rows))]
    if not tables:
        raise CourseError(f"{path} has no row with the headings 'mark', 'comment' and 'row'; restore them")
    found: dict[str, Mark] = {}
    for rows, headings in tables:
        columns = _columns(headings)
        is_grid = "mark" not in columns
        known = {"", *map(fold, [*HEADINGS, VERSION])} - ({"comment"} if is_grid else set())
        if added := [name for name in columns.keys() - known if not (is_grid and name[0].isdigit())]:
            remarks.append(f"{path} has columns that are not read: {', '.join(sorted(added))}.")
        for place, cell, cells in _entries(path, rows, headings):
            if given := _row(place, cell, cells):
                mark, earlier = given[1], found.setdefault(cell["row"], given[1])
                if (earlier.value, earlier.comment) != (mark.value, mark.comment):
                    raise CourseError(f"{mark.place} and {earlier.place} mark the same answer differently")
                yield given


def _entries(
    path: Path, rows: Iterator[Row], headings: list[str]
) -> Iterator[tuple[str, dict[str, str], list[str]]]:
    """Each place for a mark, with its cells by heading. A row of the grid has one for each part."""
    columns = _columns(headings)
    for number, cells in rows:
        place = f"{path}, row {number}"
        cell = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
        if "mark" in columns:
            yield place, cell, cells
            continue
        for title, row in _grid_places(place, cell, cells):
            if (heading := fold(title)) in cell:
                seen = ON_PAPER + headings[columns[heading]].partition(" / ")[2]
                typed = {"part": title, "mark": cell[heading], "comment": "", "seen": seen, "row": row}
                yield f"{place}, column {title}", cell | typed, []


def row_cell(key: str, version: str, automatic: float | None = None) -> str:
    return f"{key}#{version}#{'' if automatic is None else number_text(automatic)}"


def grid_cell(student: Student, rows: dict[str, str]) -> str:
    """The `row` cell of an exam's grid, from that of each of its columns."""
    return " ".join([GRID_FORMAT, *_whose(student.id, student.name), *map("=".join, rows.items())])


def _whose(identifier: str, name: str) -> list[str]:
    return [digest(canonical_id(identifier)), digest(fold(name) or identifier)]


def _grid_places(place: str, cell: dict[str, str], cells: list[str]) -> list[list[str]]:
    """The titles and keys in a grid's `row` cell. A careless sort can part it from its student."""
    words = cell["row"].split()
    if words[:1] != [GRID_FORMAT]:
        if any(each.startswith("grid-") for each in cells):
            raise CourseError(f"{place}: the cells have shifted, or a later release wrote them")
        is_student = cell.get("id") and cell.get("name")  # and not a row of totals
        if is_student and any(read_number(cell[name]) for name in cell if name[:1].isdigit()):
            raise CourseError(
                f"{place} has marks but no 'row' cell; restore it, or add the student to the class"
            )
        return []
    if not set(words[1:3]) & set(_whose(cell.get("id", ""), cell.get("name", ""))):
        raise CourseError(f"{place}: the id and name are not those of its 'row' cell; sort whole rows only")
    return [word.split("=", 1) for word in words[3:]]


def _columns(headings: list[str]) -> dict[str, int]:
    return {fold(cell.partition(" / ")[0]): index for index, cell in reversed(list(enumerate(headings)))}


def _find_headings(path: Path, rows: Iterator[Row]) -> list[str]:
    """`rows` is left at the first row below them."""
    for _, cells in rows:
        columns = _columns(cells)
        is_grid = "row" in columns and "mark" not in columns and any(name[:1].isdigit() for name in columns)
        if not (is_grid or set(NEEDED) <= columns.keys()):
            continue
        if any(re.search("[,;]", cell) for cell in cells):
            raise CourseError(
                f"{path} was saved from a spreadsheet that showed it all in one column. Move it away, grade "
                "again with the other --decimal (point or comma), and fill in the new sheet."
            )
        return cells
    return []


def _row(place: str, cell: dict[str, str], cells: list[str]) -> Given | None:
    row = ROW.fullmatch(cell["row"])
    typed = cell["mark"].rstrip("!！ ")
    value = read_number(typed)
    if row is None:
        if any(map(ROW.fullmatch, cells)):
            raise CourseError(
                f"{place}: the cells have shifted, as when 1,5 is typed without quotes in a CSV"
            )
        if value is not None and cell.get("part"):
            raise CourseError(f"{place} has a mark, but its 'row' cell was changed; restore that cell")
        return None  # a repeated heading, a total, or a note
    if cell["mark"] and value is None:
        raise CourseError(
            f"{place}: the mark '{cell['mark']}' is not a number such as 2, 1.5 or 1,5. Nothing was changed."
        )
    if value is not None and abs(value - round(value, 2)) > 1e-9:
        raise CourseError(f"{place}: the mark {typed} has more than two decimals. Nothing was changed.")
    value = value and round(value, 2)  # a spreadsheet's 0.1 + 0.2
    if value is None and _automatic_was_changed(cell, row["automatic"]):
        raise CourseError(
            f"{place}: '{cell['automatic']}' is typed under 'automatic', which is not read. "
            "Put it under 'mark'. Nothing was changed."
        )
    if not (cell["mark"] or cell["comment"] or row["base"]):
        return None
    about = tuple(cell.get(heading, "") for heading in ("id", "name", "part"))
    seen = cell.get("seen", "")
    return row["key"], Mark(
        value, _tidy(cell["comment"]), seen, place, about, base=row["base"] or "", final=typed != cell["mark"]
    )


def _automatic_was_changed(cell: dict[str, str], written: str | None) -> bool:
    shown = cell.get("automatic", "")
    if written is None:  # in a sheet of the first release, it follows from the result
        by_result = {"": shown, "right": cell.get(fold("out of"), shown), "to mark": ""}
        written = by_result.get(cell.get("result", ""), "0")
    return bool(shown) and (read_number(shown) is None or read_number(shown) != read_number(written))


def _tidy(comment: str) -> str:
    """As it will come back from a sheet, so that the trip does not look like an edit."""
    return plain(re.sub(r"\r\n?", "\n", comment))


def read_download(path: Path) -> Iterator[Given]:
    """The file that the marking page saves."""
    with stored(path, DOWNLOAD_FORMAT, "Give a whole download from the marking page.") as download:
        for entry in download["marks"]:
            value = None if entry["value"] is None else read_number(str(entry["value"]))
            if (value and round(value, 2)) != entry["value"] or not ROW.fullmatch(entry["key"]):
                raise ValueError(f"the mark {entry['value']} for {entry['key']}")
            seen, base, by, typed = (str(entry[name]) for name in ("seen", "base", "by", "typed"))
            ticks, place = tuple(map(str, entry["ticks"])), f"{path}, by {by}"
            about = tuple(str(entry[name]) for name in ("id", "name", "part"))
            mark = Mark(value, _tidy(entry["comment"]), seen, place, about, ticks, base, by, typed)
            yield entry["key"], mark
