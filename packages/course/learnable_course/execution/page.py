"""A page of the book as a notebook: its cells, the names its prose quotes, and what its outputs depend on."""

import ast
import copy
import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbformat import NotebookNode

from learnable import myst
from learnable.answers.worked import SOLUTION
from learnable_course.course.translations import language_of
from learnable_course.errors import CourseError

# An exercise page reads its keys, and a solution page its statements, from the file of the same name.
PARTNER_FOLDERS = {"exercises": "solutions", "solutions": "exercises"}


@dataclass(frozen=True)
class Page:
    """An executable page. `name` is its path from the course's `root`."""

    root: Path
    name: Path
    text: str

    @cached_property
    def notebook(self) -> NotebookNode:
        try:
            return copy.deepcopy(_parse(self.text, self.root / self.name))
        except Exception as error:  # myst-nb raises bare Exception subclasses for bad cell metadata
            raise CourseError(f"{self.name.as_posix()}: {error}") from error

    @cached_property
    def language(self) -> str:
        return language_of(self.root, self.name)

    @property
    def code_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.notebook.cells if cell.cell_type == "code"]

    @property
    def quoted_names(self) -> list[str]:
        """Those outside any solution, since a solution is run alone for its own."""
        return sorted(
            set(myst.QUOTE.findall(SOLUTION.sub("", self.text) if self.has_solutions else self.text))
        )

    @property
    def has_solutions(self) -> bool:
        return self.name.parent == Path("solutions")

    def fingerprint(self) -> str:
        """A digest of what the outputs depend on, apart from the library. Prose is not part of it."""
        # Making the notebook takes far longer than this, and a rebuild asks it of every page.
        blocks = _code_blocks(self.text)
        parts: list[object] = [self.quoted_names, [(block.body, block.option("tags")) for block in blocks]]
        if any(block.option("load") for block in blocks):
            parts += [cell.source for cell in self.code_cells]
        if partner_folder := PARTNER_FOLDERS.get(self.name.parts[0]):
            partner = self.root / partner_folder / self.name.name
            parts += [self.text, partner.read_text(encoding="utf-8-sig") if partner.exists() else ""]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]

    def locate(self, index: int, line_in_cell: int = 1) -> str:
        """`file:line` for a line of the cell at `index`."""
        fence = self.notebook.metadata.source_map[index]
        first = self.notebook.cells[index].source.partition("\n")[0].strip()
        below = self.text.split("\n")[fence:]
        skipped = next((count for count, line in enumerate(below) if line.strip() == first), 0)
        return f"{self.name.as_posix()}:{fence + skipped + line_in_cell}"

    def locate_quote(self, name: str) -> str:
        line = self.text[: self.text.index(f"{{eval}}`{name}`")].count("\n") + 1
        return f"{self.name.as_posix()}:{line}"

    def check_quotes(self) -> None:
        """Prose shows a name's last value, so a name assigned twice could show the wrong number."""
        assigned = [name for cell in self.code_cells for name in _assigned_names(cell.source)]
        for name in self.quoted_names:
            if assigned.count(name) > 1:
                raise CourseError(f"{self.locate_quote(name)}: '{name}' is quoted, so assign it only once")


def _assigned_names(source: str) -> list[str]:
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # IPython syntax, or an error that the kernel will report
        return []
    targets = [
        target
        for statement in statements
        for target in (*getattr(statement, "targets", []), getattr(statement, "target", None))
        if target is not None
    ]
    names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


@cache  # one build reads a page to execute it, to render it and to offer its download
def _parse(text: str, path: Path) -> NotebookNode:
    return read_myst_markdown_notebook(text, add_source_map=True, path=path)


@cache
def _code_blocks(text: str) -> list[myst.Block]:
    return [block for block in myst.read(text) if block.name == "code-cell"]


def read_page(root: Path, name: Path) -> Page | None:
    """The page at `name`, or None if it is not a text notebook."""
    try:
        text = (root / name).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise CourseError(f"{name.as_posix()}: {error}") from error
    return Page(root, name, text) if name.suffix == ".md" and is_myst_markdown_notebook(text) else None
