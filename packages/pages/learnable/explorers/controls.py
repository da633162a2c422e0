"""What the reader can set. Each control checks a value and draws itself."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..language import grouped, tr
from .markup import button, tag, words

LONGEST_TEXT = 40


class Control:
    """A value that the picture itself changes, and that `check` validates."""

    def __init__(self, name: str, start: Any, check: Callable[[Any], Any]) -> None:
        self.name, self.check = name, check
        self.start = check(start)

    def draw(self, value: Any) -> str:
        return ""


class Options(Control):
    """One of a few values, so that Python can draw every case beforehand."""

    def __init__(self, name: str, values: Iterable[Any], start: Any = None) -> None:
        self.values = list(values)
        super().__init__(name, self.values[0] if start is None else start, self._find)

    def _find(self, value: Any) -> Any:
        if value not in self.values:
            raise ValueError(f"{self.name} must be one of {self.values}, not {value!r}")
        return self.values[self.values.index(value)]


class Slider(Options):
    """A slider over the values. With `steps`, it has a button at each end to move by one."""

    def __init__(
        self, name: str, label: str, values: Iterable[Any], start: Any = None, steps: bool = False
    ) -> None:
        super().__init__(name, values, start)
        self.label, self.steps = label, steps

    def draw(self, value: Any) -> str:
        place, last = self.values.index(value), len(self.values) - 1
        shown = tr(value) if isinstance(value, str) else grouped(value) if isinstance(value, int) else value
        track = tag(
            "input",
            type="range",
            max=last,
            value=place,
            data_slider=self.name,
            aria_label=self.label,
            aria_valuetext=shown,
        )
        if self.steps:
            back = self._step(place - 1, "−", tr("{slider}: one back", slider=self.label))
            track = back + track + self._step(place + 1, "+", tr("{slider}: one forward", slider=self.label))
        caption = tag("span", "caption", words(self.label), " ", tag("b", "", words(shown)))
        return tag("div", "control slider", caption, tag("div", "track", track))

    def _step(self, place: int, sign: str, description: str) -> str:
        possible = 0 <= place < len(self.values)
        return button(
            "button step",
            sign,
            {self.name: self.values[place]} if possible else {},
            aria_label=description,
            aria_disabled=None if possible else "true",
        )


class Choice(Options):
    """A row of buttons, one of them pressed. `captions` maps each value to the text on its button.

    Pressing another one also gives other controls the values in `resets`.
    """

    def __init__(
        self,
        name: str,
        label: str,
        captions: Mapping[Any, str],
        start: Any = None,
        resets: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(name, captions, start)
        self.label, self.captions, self.resets = label, captions, resets or {}

    def draw(self, value: Any) -> str:
        buttons = (
            button(
                "button",
                words(caption),
                {self.name: option, **({} if option == value else self.resets)},
                aria_pressed=str(option == value).lower(),
            )
            for option, caption in self.captions.items()
        )
        group = tag("div", "choice", *buttons, role="group", aria_label=self.label)
        return tag("div", "control", tag("span", "caption", words(self.label)), group)


class Again(Options):
    """A button that goes round `count` seeded draws, numbered from 0."""

    def __init__(self, name: str, label: str, count: int) -> None:
        super().__init__(name, range(count))
        self.label = label

    def draw(self, value: int) -> str:
        following = {self.name: (value + 1) % len(self.values)}
        return tag("div", "control", button("button", words(self.label), following))


class Field(Control):
    """Typed text. It belongs to a computed layout, which places it with `box`."""

    def __init__(self, name: str, label: str, start: str) -> None:
        super().__init__(name, start, self._text)
        self.label = label

    def _text(self, value: Any) -> str:
        if not isinstance(value, str | int | float) or len(str(value)) > LONGEST_TEXT:
            raise ValueError(f"{self.name} must be a number or a text of at most {LONGEST_TEXT} characters")
        return str(value)

    def box(self) -> str:
        box = tag(
            "input",
            type="text",
            value="{{" + self.name + "}}",
            data_field=self.name,
            maxlength=LONGEST_TEXT,
            autocomplete="off",
            spellcheck="false",
        )
        return tag("label", "control field", tag("span", "caption", words(self.label)), box)
