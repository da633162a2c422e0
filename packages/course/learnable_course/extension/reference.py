"""The `library-reference` directive: a module's public names, from their signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from pkgutil import iter_modules, resolve_name
from types import FunctionType, ModuleType
from typing import Any

from docutils import nodes
from numpydoc.docscrape import NumpyDocString
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from learnable_course.extension.phrases import IN_ENGLISH

SPAN = re.compile(r"`+([^`]+)`+|\$([^$]+)\$")


class ReferenceDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Element]:
        module = resolve_name(self.arguments[0])
        for source in Path(inspect.getfile(module)).parent.glob("*.py"):
            self.env.note_dependency(str(source))
        return describe(module)


def describe(module: ModuleType) -> list[nodes.Element]:
    # A module of bounds states their inequalities itself.
    statements = module.catalogue() if hasattr(module, "catalogue") else {}
    entries = nodes.definition_list(classes=["reference"])
    for name, value in _public(module):
        statement = statements.get(value.__name__) or statements.get(f"{value.__name__}_2")
        entries += _entry(name.removeprefix("learnable."), value, statement.latex if statement else "")
    described = [*_prose(module.__doc__), entries]
    for node in described:
        node["classes"].append(IN_ENGLISH)
    return described


def _public(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """What `__all__` lists. Without one, what the module defines, and then what its submodules do."""
    own = [name for name, value in vars(module).items() if inspect.getmodule(value) is module]
    for name in getattr(module, "__all__", own):
        value = getattr(module, name)
        if not name.startswith("_") and (inspect.isclass(value) or inspect.isroutine(value)):
            yield f"{module.__name__}.{name}", value
    if hasattr(module, "__path__") and not hasattr(module, "__all__"):
        for found in iter_modules(module.__path__, f"{module.__name__}."):
            yield from _public(resolve_name(found.name))


def _entry(name: str, value: Any, formula: str = "") -> nodes.Node:
    heading = nodes.literal("", "", nodes.strong(text=name), nodes.Text(_signature(value)))
    body = nodes.definition("", *_prose(value.__doc__))
    if formula:
        body.insert(1, nodes.math_block(formula, formula, nowrap=False, number=None))
    if inspect.isclass(value) and (members := list(_members(value))):
        body += nodes.definition_list("", *members)
    return nodes.definition_list_item("", nodes.term("", "", heading), body)


def _members(kind: type) -> Iterator[nodes.Node]:
    for name, value in vars(kind).items():
        if name[0] != "_" and isinstance(value, FunctionType | property | cached_property) and value.__doc__:
            yield _entry(f".{name}", value)


def _signature(value: Any) -> str:
    """The parameters without their types, and without defaults that have no short, stable spelling."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):  # a property, or a built-in base class
        return ""

    def plain(parameter: inspect.Parameter) -> inspect.Parameter:
        simple = parameter.default is parameter.empty or re.fullmatch(r"[^<]{1,40}", repr(parameter.default))
        return parameter.replace(annotation=parameter.empty, default=parameter.default if simple else ...)

    shown = [plain(parameter) for parameter in parameters if parameter.name != "self"]
    return str(inspect.Signature(shown)).replace("Ellipsis", "...")


def _prose(docstring: str | None) -> Iterator[nodes.Element]:
    """A docstring in NumPy's style, with formulas between dollar signs."""
    parts = NumpyDocString(inspect.cleandoc(docstring or ""))
    yield from _blocks([*parts["Summary"], "", *parts["Extended Summary"]])
    if meanings := [[f"`{name}`:", *meaning] for name, _kind, meaning in parts["Parameters"]]:
        yield nodes.bullet_list("", *(nodes.list_item("", *_blocks(lines)) for lines in meanings))
    yield from _blocks(parts["Examples"])


def _blocks(lines: list[str]) -> Iterator[nodes.Element]:
    for text in filter(None, "\n".join(lines).strip("\n").split("\n\n")):
        if text.startswith((">>>", " ")):
            yield nodes.literal_block(text, text, language="pycon" if text.startswith(">>>") else "text")
        else:
            yield nodes.paragraph("", "", *_inline(text))


def _inline(text: str) -> Iterator[nodes.Node]:
    for index, piece in enumerate(SPAN.split(text)):
        if piece:
            yield (nodes.Text(piece), nodes.literal(text=piece), nodes.math(text=piece))[index % 3]


def setup(app: Sphinx) -> None:
    app.add_directive("library-reference", ReferenceDirective)
