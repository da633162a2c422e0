"""What is noted about each page as it is read. It lasts between builds, until the page is read again."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

Note = TypeVar("Note")


@dataclass
class Store(Generic[Note]):
    """One kind of note. Calling it gives those of a build, by page."""

    name: str

    def __call__(self, env: BuildEnvironment) -> dict[str, Note]:
        return _stores(env).setdefault(self.name, {})


def _stores(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    return vars(env).setdefault("learnable_stores", {})


def forget_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    for notes in _stores(env).values():
        notes.pop(docname, None)


def setup(app: Sphinx) -> None:
    app.connect("env-purge-doc", forget_page)
