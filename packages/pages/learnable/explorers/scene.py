"""An explorer's controls and picture, and the packed form in which the browser gets them."""

import base64
import inspect
import itertools
import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import language
from .controls import Control, Options
from .markup import tag, words
from .template import fill

Value = dict[str, Any]


@dataclass(frozen=True)
class Layer:
    """A piece of the picture, drawn beforehand for every setting of the controls it `needs`."""

    draw: Callable[..., str]
    needs: tuple[str, ...]


@dataclass(frozen=True)
class Computed:
    """Facts for a picture with too many states to draw beforehand.

    `script` is the module in web/ that finds the same facts in the browser, given `data`.
    With `in_kernel`, only Python can find them, as for a class of the reader's own.
    """

    facts: Callable[..., dict[str, Any]]
    script: str
    data: Any = None
    in_kernel: bool = False


class Scene:
    """The controls, then whatever `show` is given."""

    def __init__(self, name: str, title: str, *controls: Control, computed: Computed | None = None) -> None:
        self.name, self.title, self.computed = name, title, computed
        self.language = language.current()  # a part is drawn again after each change, and must keep to it
        self.in_kernel = computed is not None and computed.in_kernel
        self.controls = {control.name: control for control in controls}
        self.options = {each.name: each.values for each in controls if isinstance(each, Options)}
        self.parts: list[Layer] = []
        drawn = [self._add(Layer(each.draw, (each.name,))) for each in controls if each.name in self.options]
        self.layout = tag("div", "title", words(title)) + tag("div", "controls", *drawn)

    def part(self, draw: Callable[..., str]) -> str:
        """A hole for the markup that `draw` returns. Its parameters name the controls it depends on."""
        return self._add(Layer(draw, tuple(inspect.signature(draw).parameters)))

    def _add(self, part: Layer) -> str:
        self.parts.append(part)
        return "{{@" + str(len(self.parts) - 1) + "}}"

    def show(self, *markup: str) -> "Scene":
        self.layout += "".join(markup)
        return self

    def checked(self, value: Mapping[str, Any]) -> Value:
        for name in value:
            if name not in self.controls:
                raise ValueError(f"{self.name} has no control {name!r}; it has {', '.join(self.controls)}")
        return {name: each.check(value.get(name, each.start)) for name, each in self.controls.items()}

    def facts(self, value: Value) -> dict[str, Any]:
        with language.using(self.language):
            return self.computed.facts(**value) if self.computed else {}

    def picture(self, value: Value) -> str:
        with language.using(self.language):
            parts = [part.draw(*(value[name] for name in part.needs)) for part in self.parts]
        return fill(self.layout, {**value, **self.facts(value)}, parts)

    def packed(self) -> str:
        """All that the browser needs, as deflated JSON in base 64: neighbouring frames differ little."""
        content = {
            "layout": self.layout,
            "lang": language.LANGUAGES[self.language].tag,
            "options": self.options,
            "parts": [{"needs": part.needs, "frames": self._frames(part)} for part in self.parts],
            "data": self.computed and self.computed.data,
            "inKernel": self.in_kernel,
        }
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode("utf-8"), 8)).decode("ascii")

    def _frames(self, part: Layer) -> list[str]:
        settings = itertools.product(*(self.options[name] for name in part.needs))
        return [part.draw(*setting) for setting in settings]
