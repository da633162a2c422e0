"""Run an author's cells without a kernel, for one variant's numbers."""

import ast
import contextlib
import io
import linecache
import re
import traceback
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from types import CodeType
from typing import Any

from learnable.answers.own_module import builtins_for
from learnable.answers.parts import Key
from learnable.answers.sources import BankError, Section
from learnable.myst import Block


@dataclass
class Run:
    """What the cells of one run are told, and what they report through `learnable.answers`."""

    seed: int | None = None
    numbers: dict[str, Any] | None = None
    keys: dict[str, Key] = field(default_factory=dict)
    names: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})


current: ContextVar[Run | None] = ContextVar("run", default=None)


def run_until(section: Section, function: str, run: Run) -> Run:
    return run_cells(section, cells_until(section, function), run)


def run_cells(section: Section, cells: list[Block], run: Run) -> Run:
    run.names["__builtins__"] = builtins_for(section.course)
    for cell in cells:
        execute(cell, run, shown=False)
    return run


def cells_until(section: Section, function: str) -> list[Block]:
    """The opening cells and the section's, as far as the one that calls `answers.<function>`."""
    cells = [block for block in section.blocks if block.name == "code-cell" and not is_figure(block)]
    last = max((index for index, cell in enumerate(cells) if cell.calls(function)), default=None)
    return [] if last is None else [*section.preamble, *cells[: last + 1]]


def is_figure(cell: Block) -> bool:
    return "figure:" in cell.options or "image:" in cell.options


@cache
def _compile(cell: Block) -> tuple[CodeType, CodeType | None, bool]:
    """The cell's statements, its closing expression, and whether that is a call into `proof`."""
    # With the file's own line numbers, a traceback points into the Markdown.
    source, name = "\n" * (cell.body_line - 1) + cell.body, f"<{cell.place}>"
    linecache.cache[name] = (len(source), None, (source + "\n").splitlines(keepends=True), name)
    module = ast.parse(source, name)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        return compile(module, name, "exec"), None, False
    module.body.pop()
    only_shown = bool(re.match(r"proof\.\w+\(|\w+\.derive\(", ast.unparse(last)))
    return compile(module, name, "exec"), compile(ast.Expression(last.value), name, "eval"), only_shown


def execute(cell: Block, run: Run, shown: bool) -> list[str]:
    """Run one cell. If it is `shown`, return its outputs as Markdown."""
    printed, values = io.StringIO(), []
    run.names["display"] = lambda *items: values.extend(items)
    token = current.set(run)
    try:
        statements, closing, only_shown = _compile(cell)
        with contextlib.redirect_stdout(printed):
            exec(statements, run.names)
            if closing and (shown or not only_shown):
                values.append(eval(closing, run.names))
    except Exception as error:  # the author's code may raise anything
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename[1:-1] == cell.place
        ]
        line = frames[-1].lineno if frames else getattr(error, "lineno", cell.line)
        raise BankError(f"{cell.path}:{line}: {type(error).__name__}: {error}") from error
    finally:
        current.reset(token)
    if not shown:
        return []
    outputs = [_verbatim(printed.getvalue())] if printed.getvalue() else []
    return outputs + [
        _markdown(value) for value in values if value is not None and not hasattr(value, "savefig")
    ]


def _verbatim(text: str) -> str:
    return f"```text\n{text.rstrip()}\n```\n"


def _markdown(value: Any) -> str:
    if hasattr(value, "_as_markdown_"):  # Jupyter's name for this would put it into every notebook as well
        return f"{value._as_markdown_()}\n"
    bundle = value._repr_mimebundle_() if hasattr(value, "_repr_mimebundle_") else {}
    forms = (bundle[0] if isinstance(bundle, tuple) else bundle) or {}
    for form in ("markdown", "latex"):
        if text := forms.get(f"text/{form}") or getattr(value, f"_repr_{form}_", str)():
            return f"{text}\n"
    return _verbatim(forms.get("text/plain") or repr(value))
