"""What the pages of a course may still say of the chapters that it leaves out."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from learnable import language, myst
from learnable_course.course import translations
from learnable_course.course.course import Course
from learnable_course.course.sources import LEFT_OUT, TRANSLATIONS
from learnable_course.errors import CourseError

FORMAT_VERSION = 1


class Name(NamedTuple):
    """Something on a page that is left out, such as ("Theorem", "7.5", "Sauer's lemma")."""

    page: str
    anchor: str
    kind: str
    number: str
    title: str


def held(course: Course, pages: Iterable[Path], code: str) -> dict[str, Name]:
    """What the `pages` hold, by label. A page's own label is its name after a slash."""
    names: dict[str, Name] = {}
    for page in sorted(pages):
        name = page.with_suffix("").as_posix()
        text = _markdown(page, translations.page(course.root, page, code).text)
        names |= _names(name, course.numbers.get(name, ""), myst.read(text))
    return names


def record(names: dict[str, Name]) -> bytes:
    """The file that tells a copy of the course what its missing pages held."""
    return json.dumps({"format": FORMAT_VERSION, "names": names}, ensure_ascii=False).encode()


def record_file(code: str) -> Path:
    """Where the record is kept that has the titles in this language."""
    return Path(LEFT_OUT) if code == language.ENGLISH else TRANSLATIONS / code / LEFT_OUT


def absent(course: Course, code: str) -> dict[str, Name]:
    """What this copy of the course lacks, by label."""
    path = course.root / record_file(code)
    if not path.exists():
        return {} if code == language.ENGLISH else absent(course, language.ENGLISH)
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        if content["format"] != FORMAT_VERSION:
            raise ValueError(f"it has format {content['format']}, and this release reads {FORMAT_VERSION}")
        names = {label: Name(*fields) for label, fields in content["names"].items()}
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} cannot be read: {error}") from error
    present = {page.with_suffix("").as_posix() for page in course.pages}
    return {label: name for label, name in names.items() if name.page not in present}


def _markdown(path: Path, text: str) -> str:
    if path.suffix == ".md":
        return text
    cells = json.loads(text)["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def _names(page: str, chapter: str, blocks: Iterable[myst.Block]) -> dict[str, Name]:
    """Count as Sphinx would. The page itself is neither run nor built."""
    flat = list(_flattened(blocks))
    title = next((block.argument for block in flat if block.name == "heading"), page)
    names = {f"/{page}": Name(page, "", "", "", title)}
    counts: Counter[str] = Counter()
    for place, block in enumerate(flat):
        if block.name == "target":
            heading = next((later.argument for later in flat[place:] if later.name == "heading"), title)
            names[block.argument.lower()] = Name(page, block.argument.lower(), "", "", heading)
            continue
        counter, kind, label = _counted(block)
        is_numbered = bool(counter) and ":nonumber:" not in block.options
        counts[counter] += is_numbered
        if label:
            number = f"{chapter}.{counts[counter]}" if is_numbered else ""
            anchor = f"equation-{label}" if counter == "equation" else label
            own = "" if counter in ("equation", "figure") else block.argument.rstrip("★ ")
            names[label.lower()] = Name(page, anchor, kind, number, own)
    return names


def _flattened(blocks: Iterable[myst.Block]) -> Iterator[myst.Block]:
    for block in blocks:
        yield block
        if block.fence and block.name not in ("", "code-cell", "code-block", "math"):
            yield from _flattened(block.children())


def _counted(block: myst.Block) -> tuple[str, str, str]:
    """A block's counter, kind and label, each empty if it has none."""
    if block.name.startswith("prf:") and block.name != "prf:proof":
        return "theorem", block.name.removeprefix("prf:").title(), block.option("label")
    if block.name == "exercise":
        return "exercise", "Exercise", block.option("label")
    if label := {"equation": block.argument, "math": block.option("label")}.get(block.name):
        return "equation", "", label
    if block.name == "figure" or (block.name == "code-cell" and block.option("caption")):
        return "figure", "Figure", block.option("name")
    if block.name in ("table", "list-table", "csv-table") and block.argument:
        return "table", "Table", block.option("name")
    return "", "", block.option("label") or block.option("name")
