"""Read the answers in a submitted notebook. They are found by their text, and nothing is executed."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from learnable.language import tr_later
from learnable.text import decode
from learnable_course.teaching.collecting.archives import Refused
from learnable_course.teaching.papers.format import (
    ANSWER,
    CLOSING,
    EXERCISE,
    FORMAT_VERSION,
    PART,
    PLACEHOLDER,
    Stamp,
    variable,
)
from learnable_course.teaching.papers.wording import in_any_language

MAX_ANSWER, MAX_TEXT, MAX_CELLS = 20_000, 2_000_000, 5000
MAX_PICTURES = 30  # in a cell
MAX_VALUES = 2_000_000  # each costs up to 200 bytes once it is parsed
BETWEEN_ANSWERS = ""

HANDOUT_CODE = re.compile(r"learnable-(\d+)-([0-9a-f]{6}-[0-9a-f]{10})-([0-9a-f]{4})")
ASSIGNMENT = re.compile(
    r"^[ \t]*(answer_\w{1,60}|student_name|student_id)[ \t]*[=＝](?!=)[ \t]*", re.M | re.I
)
TITLE = re.compile(r"(?P<number>\d{1,3}) ?题? ?[(（](?P<part>\w{1,40})[)）]")
ANSWERS = f"{in_any_language(ANSWER)}|解答|回答|答"  # with what a student may type in its place
EXERCISES = f"{in_any_language(EXERCISE)}|习题|第(?= ?\\d+ ?题)"
WRITTEN = re.compile(
    rf"^(?P<marks>[ \t#*_]{{0,8}})(?:{ANSWERS}|(?P<exercise>{EXERCISES})) ?{TITLE.pattern}"
    r"(?P<stop>[.:。：]?(?:\*\*|__)?[.:。：]?)",
    re.M,
)
SENTENCE_GOES_ON = re.compile(r"[,;'’，；、]|[ \t]+[a-zà-ù=]|[ \t]*[的中]")
UNTOUCHED = in_any_language(PLACEHOLDER)
DEFINITION = re.compile(r"^(?:def[ \t]+(\w+)[ \t]*\(|(\w+)[ \t]*=[ \t]*lambda\b)", re.M)
HANDOUT_TEXT = re.compile(
    rf"\s*(?:## (?:{EXERCISES}) ?\d|# {in_any_language(PART)} |## {in_any_language(CLOSING)})"
)
QUOTES = {'"""': '"""', "'''": "'''", '"': '"', "'": "'", "“": "”", "”": "”", "‘": "’", "＂": "＂"}
OPENING = re.compile(rf"(?P<bracket>\(\s*)?(?P<prefix>[rRuU]?)(?P<quote>{'|'.join(QUOTES)})")
SOURCE = re.compile(r'"source"\s*:\s*\[?')
JSON_STRING = re.compile(r'[\s,]*+("(?:[^"\\\n]|\\.)*+")(?!\s*:)')
# Jupyter keeps a pasted picture beside the cell's text, and Colab in it.
PASTED = re.compile(r"attachment:(?P<name>[^\n)\"'>]{1,200})|data:image/[\w+]+;base64,(?P<data>[\w+/=]*)")
IMAGE_TAG = re.compile(
    r"<img\b[^<>]{0,200}?src=[\"']?(attachment:[^\n\"'>]{0,200}#[0-9a-f]{16})[^<>]{0,200}>"
)
LAYOUT = re.compile(r"""[^\S\n]|["'“”‘’＂();]""")
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Cell:
    """`answer` names the written answer that the cell was made for, or was split from.

    `taken` says where in the source each answer was found: its name, start and stop.
    """

    kind: str
    source: str
    answer: str = ""
    attachments: Any = None
    taken: list[tuple[str, int, int]] = field(default_factory=list)

    def remains(self, names: Container[str]) -> list[str]:
        """Its lines without the answers of these names, and without what an editor may lay out anew."""
        letters = list(self.source)
        for name, start, stop in self.taken:
            if name in names:
                letters[start:stop] = re.sub(".", " ", self.source[start:stop])
        return LAYOUT.sub("", "".join(letters)).split("\n")


@dataclass
class Notebook:
    """Each list holds what was found under one name, from the top of the notebook down.

    `pictures` has those that were pasted, by the digest that their place in the text is given.
    """

    stamp: Stamp | None = None
    damaged: bool = False
    cells: list[Cell] = field(default_factory=list)
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    functions: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    pictures: dict[str, bytes] = field(default_factory=dict)

    def last(self, name: str) -> str:
        return next(filter(None, reversed(self.texts.get(name, []))), "")


def read_notebook(data: bytes) -> Notebook:
    if not data.strip():
        raise Refused(tr_later("an empty file"))
    if b"{" not in data[:2000] and b'"source"' not in data:
        raise Refused(tr_later("not a notebook"))
    if sum(map(data.count, b"{[,")) > MAX_VALUES:
        raise Refused(
            tr_later("a notebook of more than {limit} cells, lines and other items"), limit=MAX_VALUES
        )
    notebook = Notebook()
    cells, metadata = _cells(notebook, data)
    if not cells:
        raise Refused(tr_later("not a notebook, or damaged beyond repair"))
    if len(cells) > MAX_CELLS:
        raise Refused(tr_later("a notebook of more than {limit} cells"), limit=MAX_CELLS)
    cells = [replace(cell, source=_clean(cell, notebook.pictures), attachments=None) for cell in cells]
    if sum(len(cell.source) for cell in cells) > MAX_TEXT:
        raise Refused(tr_later("a notebook whose cells hold more than {limit} characters"), limit=MAX_TEXT)
    notebook.stamp = _stamp([cell.source for cell in cells] + [metadata])
    notebook.cells = cells
    _gather(notebook, cells)
    return notebook


def _cells(notebook: Notebook, data: bytes) -> tuple[list[Cell], str]:
    """The cells, to one past the limit, and the text of the metadata."""
    try:
        document = json.loads(decode(data), strict=False)
        cells = (_cell(cell) for cell in document["cells"] if isinstance(cell, dict))
        return list(islice(cells, MAX_CELLS + 1)), json.dumps(document.get("metadata"))
    except (ValueError, TypeError, KeyError, RecursionError):
        notebook.damaged = True
        text = data.decode("utf-8", errors="replace")  # as the format prescribes
        return list(islice(_salvage(text), MAX_CELLS + 1)), text


def _joined(text: Any) -> str:
    return "".join(line for line in (text if isinstance(text, list) else [text]) if isinstance(line, str))


def _cell(cell: dict[str, Any]) -> Cell:
    metadata = cell.get("metadata")
    part = TITLE.fullmatch(_joined(metadata.get("learnable_answer"))) if isinstance(metadata, dict) else None
    answer = _name(part) if part else ""
    return Cell(str(cell.get("cell_type")), _joined(cell.get("source")), answer, cell.get("attachments"))


def _clean(cell: Cell, pictures: dict[str, bytes]) -> str:
    def taken_out(found: re.Match[str]) -> str:
        try:
            encoded = found["data"] or _joined(next(iter(cell.attachments[unquote(found["name"])].values())))
            data = base64.b64decode(encoded)
        except (ValueError, TypeError, KeyError, AttributeError, StopIteration):
            return found[0] if found["name"] else "a damaged picture"
        digest = picture_digest(data)
        pictures[digest] = data
        return f"attachment:{found['name'] or ''}#{digest}"

    source = SURROGATE.sub("\ufffd", cell.source.replace("\r\n", "\n"))
    return IMAGE_TAG.sub(r"![](\1)", PASTED.sub(taken_out, source, count=MAX_PICTURES))


def picture_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _salvage(text: str) -> Iterator[Cell]:
    """The lines that are still whole in a file that is no longer JSON."""
    for start in SOURCE.finditer(text):
        lines, position = [], start.end()
        while found := JSON_STRING.match(text, position):
            with suppress(ValueError):
                lines.append(json.loads(found[1], strict=False))
            position = found.end()
        yield Cell("unknown", "".join(lines))


def _stamp(texts: list[str]) -> Stamp | None:
    found = next(filter(None, map(HANDOUT_CODE.search, texts)), None)
    if found and found[1] != str(FORMAT_VERSION):
        reason = tr_later("a handout of format {theirs}, and this release reads format {ours}")
        raise Refused(reason, theirs=found[1], ours=FORMAT_VERSION)
    return Stamp(found[2], found[3]) if found else None


def _gather(notebook: Notebook, cells: list[Cell]) -> None:
    """Going down the notebook, the reader is either between answers, or within a written one."""
    quoted = [_read_code(notebook, cell) for cell in cells]
    has_cell = {name: bool(notebook.last(name)) for name in notebook.texts}
    within = BETWEEN_ANSWERS
    for cell, has_quoted in zip(cells, quoted, strict=True):
        headings = _headings(cell, has_cell)
        if cell.answer or headings:
            within = _read_written(notebook, cell, headings)
            within = BETWEEN_ANSWERS if has_quoted and headings else within
        elif has_quoted or HANDOUT_TEXT.match(cell.source):
            within = BETWEEN_ANSWERS
        elif within != BETWEEN_ANSWERS and cell.source.strip():
            added = f"```\n{cell.source}\n```" if cell.kind == "code" else _without_template(cell.source)
            _extend(notebook.texts[within], added)


def _read_written(notebook: Notebook, cell: Cell, headings: list[re.Match[str]]) -> str:
    """Take the cell's written answers, and return the name of the last."""
    starts = [*(heading.start() for heading in headings), len(cell.source)]
    opening, names = cell.source[: starts[0]], [*map(_name, headings)]
    # The heading was typed over, or is in the other half of a cell that was split.
    if cell.answer and cell.answer not in names:
        _extend(notebook.texts[cell.answer], _take(cell, cell.answer, _without_template(opening), 0))
    for name, heading, stop in zip(names, headings, starts[1:], strict=True):
        text = _take(cell, name, _without_template(cell.source[heading.end() : stop]), heading.end())
        text = (opening if name == cell.answer else "") + text
        notebook.texts[name].append(text.strip()[:MAX_ANSWER])
    return names[-1] if names else cell.answer


def _take(cell: Cell, name: str, text: str, start: int) -> str:
    """Note that `text`, which stands somewhere after `start`, has been read."""
    text = text[:MAX_ANSWER]
    if (start := cell.source.find(text, start, start + 2 * MAX_ANSWER)) >= 0:
        cell.taken.append((name, start, start + len(text)))
    return text


def _read_code(notebook: Notebook, cell: Cell) -> bool:
    """Take the cell's functions and quoted answers, and say if it has any of the latter."""
    source = cell.source
    assignments = list(ASSIGNMENT.finditer(source))
    stops = [found.start() for found in assignments[1:]] + [len(source)]
    for found, stop in zip(assignments, stops, strict=False):
        name, value = found[1].lower(), _value(source[found.end() : min(stop, found.end() + MAX_ANSWER)])
        start = (OPENING.match(source, found.end()) or found).end()
        cell.taken.append((name, found.start(), start))
        notebook.texts[name].append(_take(cell, name, value, start))
    if cell.kind != "markdown":
        for name in {found[1] or found[2] for found in DEFINITION.finditer(source)}:
            notebook.functions[name].append(_take(cell, name, source, 0).strip())
    return bool(assignments)


def _headings(cell: Cell, has_cell: dict[str, bool]) -> list[re.Match[str]]:
    """The lines that start an answer, and not those of a proof that speak of one.

    `has_cell` says, for each part that is answered between quotes, whether it is filled in there.
    """
    headings: list[re.Match[str]] = []
    for found in WRITTEN.finditer(cell.source):
        name, is_bold = _name(found), bool(re.search(r"#|\*\*|__", found["marks"]))
        is_in_proof = bool(cell.answer or headings and _name(headings[-1]) not in has_cell)
        is_comment = found["exercise"] and cell.kind == "code"
        if is_comment or (name in has_cell and (has_cell[name] or is_in_proof)):
            continue
        is_sentence = not found["stop"] and SENTENCE_GOES_ON.match(cell.source, found.end())
        if not is_sentence and (is_bold or not is_in_proof or found["stop"] or name == cell.answer):
            headings.append(found)
    return headings


def _extend(attempts: list[str], text: str) -> None:
    attempts[-1:] = ["\n\n".join([*attempts[-1:], text]).strip()[:MAX_ANSWER]]


def _name(found: re.Match[str]) -> str:
    return variable(int(found["number"]), normalize("NFKC", found["part"]))


def _without_template(text: str) -> str:
    return re.sub(rf"\A \*\[[^\n]{{0,500}}?\]\*|{UNTOUCHED}", "", text).strip()


def _value(text: str) -> str:
    """What follows `=`: the inside of a string, or else the words as they were typed."""
    opening = OPENING.match(text)
    if opening is None:
        return _unquoted(text)
    quote, rest = opening["quote"], text[opening.end() :]
    if len(quote) < 3 and QUOTES[quote] not in rest:
        return _unquoted(rest).rstrip("".join(QUOTES.values()))
    inside, closed, after = rest.partition(QUOTES[quote])
    if not closed:
        return ""  # the file was cut off here
    if opening["bracket"]:  # as a code formatter wraps a long line
        after = after.lstrip().removeprefix(")")
    if extra := _unquoted(after).rstrip(";"):
        # Typed beside the quotes, or an expression such as "1" + x, which must not be read as 1.
        return _unquoted(text) if inside.strip() else extra.strip("".join(QUOTES))
    if opening["prefix"].lower() != "r":
        inside = re.sub(r"\\(\\|n(?![a-z]))", lambda escape: "\n" if escape[1] == "n" else "\\", inside)
    return inside.strip()


def _unquoted(text: str) -> str:
    """The first line without its comment, and more lines while a bracket is open."""
    lines, depth = [], 0
    for line in text.split("\n"):
        code = line.partition("#")[0]
        lines.append(code.rstrip())
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        if depth <= 0:
            break
    return "\n".join(lines).strip()
