"""The HTML pieces that explorers are made of. Text passes through `words`; everything else is markup."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape

from ..language import grouped, tr

SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")


def tag(name: str, style: str = "", *children: str, **attributes: object) -> str:
    """An element. `style` lists classes of the style sheet, without their prefix.

    >>> tag("p", "note red", "Hello", aria_hidden="true")
    '<p class="lx-note lx-red" aria-hidden="true">Hello</p>'
    """
    classes = " ".join(f"lx-{word}" for word in style.split())
    written = f' class="{classes}"' if classes else ""
    for key, value in attributes.items():
        if value is not None:
            written += f' {key.replace("_", "-")}="{escape(str(value))}"'
    if name == "input":
        return f"<input{written}>"
    return f"<{name}{written}>{''.join(children)}</{name}>"


def words(text: object) -> str:
    """Text as markup, with ``_{...}`` lowered and ``^{...}`` raised.

    >>> words("E_{in} < 2^{N}")
    'E<sub>in</sub> &lt; 2<sup>N</sup>'
    """
    return SCRIPT.sub(lambda found: tag("sub" if found[1] == "_" else "sup", "", found[2]), escape(str(text)))


def number(value: float, digits: int = 3) -> str:
    """A value to so many significant digits, or to the nearest whole number if that shows more.

    >>> [number(value) for value in (0, 0.5, 0.05578, 2.94e-13, 1234.5)]
    ['0', '0.500', '0.0558', '2.94e-13', '1,234']
    """
    if value == 0:
        return "0"
    rounded = float(f"{float(value):.{digits}g}")
    if not 1e-3 <= abs(rounded) < 1e9:
        return re.sub(r"e\+?(-?)0*", r"e\1", f"{rounded:.{digits - 1}e}")
    return grouped(float(value)) if abs(rounded) >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def out_of(count: object, total: object) -> str:
    return tr("{count} of {total}", count=count, total=total)


def button(style: str, content: str, sets: Mapping[str, object], **attributes: object) -> str:
    """A button that gives new values to the controls named in `sets`."""
    return tag("button", style, content, type="button", data_set=json.dumps(sets), **attributes)


def setter(style: str, content: str, control: str, **attributes: object) -> str:
    """In a computed layout, a button that gives `control` the JSON in the fact named "sets"."""
    sets = '{"' + control + '": {{sets}} }'
    return tag("button", style, content, type="button", data_set=sets, **attributes)


def reading(name: str, label: str, value: object, colour: str = "ink") -> str:
    """One labelled result. Python finds it in `Explorer.readings` under `name`."""
    shown = tag("dd", colour, words(value), data_reading=name)
    return tag("div", "reading", tag("dt", "", words(label)), shown)


def readings(*items: str) -> str:
    return tag("dl", "readings", *items, aria_live="polite")


def remark(text: str, colour: str = "ink") -> str:
    """A sentence on what has just happened, which screen readers announce."""
    return tag("p", f"remark {colour}", words(text), data_reading="remark", role="status")


def key(mark: str, label: str) -> str:
    """An entry of a legend: `mark` is a shape (line, dashed, dot, ring, block) and a colour."""
    shape, colour = mark.split()
    return tag("span", "key", tag("i", f"key-{shape} {colour}"), tag("span", "", words(label)))


def legend(keys: Mapping[str, str]) -> str:
    """`keys` gives the label of each mark."""
    return tag("div", "legend", *(key(mark, label) for mark, label in keys.items()))


def panel(heading: str, *children: str) -> str:
    return tag("div", "panel", tag("div", "heading", words(heading)), *children)


def panels(*children: str) -> str:
    """Side by side where there is room, and one under another on a phone."""
    return tag("div", "panels", *children)


def bit(value: object, style: str = "") -> str:
    return tag("span", f"bit bit-{value} {style}", str(value))


def bits(values: Iterable[int]) -> str:
    return tag("div", "bits", *map(bit, values))


def grid(style: str, head: Iterable[str], rows: Iterable[str]) -> str:
    """A table with the column titles `head`. Each of `rows` is made by `row`."""
    titles = tag("tr", "", *(tag("th", "", words(title), scope="col") for title in head))
    return tag("table", f"grid-table {style}", tag("thead", "", titles), tag("tbody", "", *rows))


def row(*cells: str, style: str = "") -> str:
    return tag("tr", style, *(tag("td", "", cell) for cell in cells))


def meter(share: float | str, colour: str) -> str:
    """A bar filling `share` of its track. A string is a hole that the browser fills with a percentage."""
    width = share if isinstance(share, str) else f"{100 * min(share, 1):.1f}"
    return f'<span class="lx-meter lx-{colour}" style="width:{width}%"></span>'
