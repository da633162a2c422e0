"""Cut the authors' MyST files into exercises and solutions."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from learnable import myst
from learnable.answers.parts import PART_KINDS, Part
from learnable.myst import Block


class BankError(Exception):
    """A fault in an author's file, never in a student's answer."""


@dataclass
class Section:
    """An exercise or a solution: its opening directive, what follows it, and the file's opening cells.

    `course` is the folder whose local.py its cells import. What a notebook carries has none.
    """

    label: str
    head: Block
    preamble: list[Block]
    course: Path | None = None
    blocks: list[Block] = field(default_factory=list)


def read_blocks(path: Path, text: str | None = None) -> Iterator[Block]:
    try:
        text = path.read_text(encoding="utf-8-sig") if text is None else text
    except (OSError, UnicodeDecodeError) as error:
        raise BankError(f"{path} cannot be read as UTF-8 text: {error}") from error
    for block in myst.read(text, path):
        if not block.closed:
            raise BankError(f"{block.place}: this {block.fence} is never closed")
        if block.name != "break":  # Jupytext's mark between two Markdown cells
            yield block


def read_sections(path: Path, text: str | None = None, course: Path | None = None) -> list[Section]:
    """The sections of the file at `path`, or of `text` that came from it."""
    sections: list[Section] = []
    preamble: list[Block] = []
    inside = False
    for block in read_blocks(path, text):
        if block.name in ("exercise", "solution-start"):
            label = block.option("label") if block.name == "exercise" else block.argument
            if not label:
                raise BankError(f"{block.place}: this {block.name} has no label")
            sections.append(Section(label, block, preamble, course))
            inside = True
        elif block.name == "solution-end" or (block.name == "heading" and _in_exercise(sections)):
            inside = False
        elif inside:
            sections[-1].blocks.append(block)
        elif block.name == "code-cell" and not sections:
            preamble.append(block)
    return sections


def is_hint(block: Block) -> bool:
    is_marked = "exercise-hint" in block.option("class-container").split()
    return block.name == "dropdown" and (is_marked or block.argument == "Hint")


def _in_exercise(sections: list[Section]) -> bool:
    return bool(sections) and sections[-1].head.name == "exercise"


@dataclass(frozen=True)
class AnswerCell:
    """What the text of an answer cell declares. The cell is parsed, and never run."""

    label: str
    parts: tuple[Part, ...]
    starter: str


def read_answer_cell(source: str, place: str) -> AnswerCell:
    lines = source.split("\n")
    try:
        last = ast.parse(source).body[-1]
        if not isinstance(last, ast.Expr) or not isinstance(last.value, ast.Call) or not last.value.keywords:
            raise ValueError("it must end in answers.check(label, a=...)")
        parts = tuple(_part(keyword, lines) for keyword in last.value.keywords)
        label = ast.literal_eval(last.value.args[0])
    except (SyntaxError, ValueError, TypeError, IndexError) as error:
        raise BankError(f"{place}: the answer cell cannot be read: {error}") from error
    return AnswerCell(label, parts, "\n".join(lines[: last.lineno - 1]).strip())


def _part(keyword: ast.keyword, lines: list[str]) -> Part:
    call = keyword.value
    kind = getattr(getattr(call, "func", None), "attr", "")
    if not isinstance(call, ast.Call) or kind not in PART_KINDS:
        raise ValueError(f"part {keyword.arg} must be one of answers.{', answers.'.join(PART_KINDS)}")
    settings = {str(setting.arg): ast.literal_eval(setting.value) for setting in call.keywords}
    after = lines[(call.end_lineno or 1) - 1].encode()[call.end_col_offset :].decode()
    function = ast.unparse(call.args[0]) if kind == "function" else ""
    return Part(str(keyword.arg), kind, after.partition("#")[2].strip(), function=function, **settings)
