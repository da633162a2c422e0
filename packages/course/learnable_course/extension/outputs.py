"""Give myst-nb the outputs and quoted values from the book's own cache.

myst-nb's cache executes one page at a time, ignores changes in the library, and cannot serve `{eval}`.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import myst_nb.sphinx_
from myst_nb.core.execute import NotebookClientBase, create_client
from nbformat import NotebookNode
from nbformat.v4 import new_output
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from learnable_course.errors import CourseError
from learnable_course.execution.cache import OutputCache, read_pages
from learnable_course.execution.kernel import Executed
from learnable_course.execution.page import Page
from learnable_course.extension.edition import courses
from learnable_course.extension.stores import Store

PYTHON = {"name": "python", "pygments_lexer": "ipython3"}

_last_read = Store[str]("outputs")  # the version of the page's outputs


class PageFailed(SphinxError):
    category = "A page could not be executed"


class Marked(NamedTuple):
    """An output's `data`, which a listener may alter, and what the library tells the build about it."""

    data: dict[str, str]
    marks: dict[str, Any]


class StoredClient(NotebookClientBase):
    """Answers myst-nb's questions from a stored execution."""

    executed: Executed

    def start_client(self) -> None:
        self.notebook.metadata["language_info"] = PYTHON
        cells = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
        for cell, outputs in zip(cells, self.executed["outputs"], strict=True):
            cell.outputs = outputs

    def eval_variable(self, name: str) -> list[NotebookNode]:
        if name not in self.executed["quotes"]:
            raise ValueError(f"quote a bare name, not '{name}'")
        return [new_output("display_data", {"text/plain": self.executed["quotes"][name]})]


class StoredOutputs:
    """One build's view of the cache."""

    def __init__(self, app: Sphinx) -> None:
        self.app = app
        self.pages: dict[str, Page] = {}
        self.cache = OutputCache(Path(app.srcdir), courses.home(app))

    def execute(self, app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
        """Bring the cache up to date, and name the pages whose outputs differ from those last read."""
        names = [Path(env.doc2path(docname, base=False)) for docname in sorted(env.found_docs)]
        try:
            pages = read_pages(Path(app.srcdir), names)
            self.cache.refresh(pages)
        except CourseError as error:
            raise PageFailed(str(error)) from None
        self.pages = {page.name.with_suffix("").as_posix(): page for page in pages}
        last_read = _last_read(env)
        return [name for name, page in self.pages.items() if last_read.get(name) != self.cache.version(page)]

    def client(
        self, notebook: NotebookNode, source: str, config: Any, logger: Any, fmt: Any
    ) -> NotebookClientBase:
        env = self.app.env
        page = self.pages.get(env.docname)
        if page is None:
            return create_client(notebook, source, config, logger, fmt)
        client = StoredClient(notebook, Path(source), config, logger)
        client.executed = self.cache.load(page)
        _last_read(env)[env.docname] = self.cache.version(page)
        marked = [
            Marked(output["data"], json.loads(json.dumps(marks)))  # plain dictionaries, to be stored
            for outputs in client.executed["outputs"]
            for output in outputs
            if (marks := output.get("metadata", {}).get("learnable"))
        ]
        self.app.emit("learnable-outputs-read", env.docname, marked)
        return client


def install(app: Sphinx) -> None:
    stored = StoredOutputs(app)
    app.connect("env-get-outdated", stored.execute)
    myst_nb.sphinx_.create_client = stored.client


def setup(app: Sphinx) -> None:
    app.add_event("learnable-outputs-read")
    app.connect("builder-inited", install)
