"""How numbers, keys and verdicts look in a notebook."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape
from numbers import Rational, Real
from typing import Any

from learnable.answers.parts import Result
from learnable.language import tr, tr_as, tr_later
from learnable.terms import GREEK, letter

BITS = re.compile("[01]+")
VERDICTS = {
    "right": tr_later("✓ Right."),
    "wrong": tr_later("✗ Wrong."),
    "unreadable": tr_later("? Could not read this."),
    "missing": tr_later("Not answered yet."),
    "manual": tr_later("Needs a person."),
    "unchecked": tr_later("Not judged."),
}
STYLE = """<style>
div.learnable-answers {
  --mark: #8a93a0; margin: 0.3em 0; padding: 0.3em 0.8em; border-left: 3px solid var(--mark);
  background: color-mix(in srgb, var(--mark) 9%, transparent); overflow-wrap: anywhere; white-space: pre-wrap;
}
div.learnable-answers.is-right { --mark: #1a9c76; }
div.learnable-answers.is-wrong { --mark: #dd6a28; }
div.learnable-answers.is-unreadable { --mark: #d69200; }
</style>"""


@dataclass(frozen=True, repr=False)
class Lines:
    """Lines of (status, heading, text). `metadata` goes to the book's build."""

    lines: list[tuple[str, str, str]]
    metadata: dict[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return "\n".join(f"{heading} {text}".strip() for _, heading, text in self.lines)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        # MathJax must not typeset what a student typed.
        rows = "".join(
            f'<div class="learnable-answers tex2jax_ignore mathjax_ignore is-{status}">'
            f"<strong>{escape(heading)}</strong> {escape(text)}</div>"
            for status, heading, text in self.lines
        )
        return {"text/plain": repr(self), "text/html": STYLE + rows}, self.metadata


def verdict_line(name: str, result: Result) -> tuple[str, str, str]:
    reading = result.reading and tr("Read as {reading}.", reading=result.reading)
    text = " ".join(filter(None, [reading, result.message, result.checked])).replace("。 ", "。")
    return result.status, f"({name}) {tr(VERDICTS[result.status])}", text


def given_words() -> dict[str, str]:
    """How the words among the numbers of the book's exercises are shown. Any other stays as it is."""
    return {
        "confidence": tr_as("given numbers", "confidence"),
        "goal": tr_as("given numbers", "goal"),
        "inputs": tr_as("given numbers", "inputs"),
        "margins": tr_as("given numbers", "margins"),
        "positives": tr_as("given numbers", "positives"),
        "rows": tr_as("given numbers", "rows"),
    }


def numbers_shown(numbers: Mapping[str, Any]) -> str:
    return re.sub(r"\w+", lambda word: given_words().get(word[0], word[0]), numbers_text(numbers))


def numbers_text(numbers: Mapping[str, Any]) -> str:
    """What identifies a set of numbers, in every language.

    >>> numbers_text({"size": 81, "eps": 0.05, "errors": [0.1, 0.25]})
    '|H| = 81;  ε = 0.05;  errors = 0.1, 0.25'
    """
    return ";  ".join(
        f"{'|H|' if name == 'size' else letter(name)} = {_written(value, _value_text)}"
        for name, value in numbers.items()
    )


def numbers_latex(numbers: Mapping[str, Any]) -> str:
    r"""The numbers as one formula, in which a list of strings of bits is a table.

    >>> print(numbers_latex({"k1": 3, "eps": 1e-5, "goal": 0.9, "u": "011"}))
    k_{1} = 3, \quad \varepsilon = 0.00001, \quad \text{goal} = 0.9, \quad u = 011
    >>> print(numbers_latex({"rows": ["01", "10"]}))
    \text{rows:}\quad \begin{array}{cc} 1 & 2 \\ \hline 0 & 1 \\ 1 & 0 \end{array}
    """
    return r", \quad ".join(_entry_latex(name, value) for name, value in numbers.items())


def numbers_markdown(numbers: Mapping[str, Any]) -> str:
    return f"${numbers_latex(numbers)}$" if numbers else ""


def _entry_latex(name: str, value: Any) -> str:
    is_bits = isinstance(value, list) and all(isinstance(row, str) and BITS.fullmatch(row) for row in value)
    if not is_bits or len(set(map(len, value))) != 1:
        return f"{_name_latex(name)} = {_written(value, _value_latex)}"
    heading = " & ".join(str(column + 1) for column in range(len(value[0])))
    rows = r" \\ ".join(" & ".join(row) for row in value)
    table = rf"\begin{{array}}{{{'c' * len(value[0])}}} {heading} \\ \hline {rows} \end{{array}}"
    return rf"{_words_latex(given_words().get(name, name) + ':')}\quad {table}"


def _name_latex(name: str) -> str:
    stem = name.rstrip("0123456789_")
    if name == "size":
        return r"\lvert H \rvert"
    if len(stem) > 1 and stem not in GREEK:
        return _words_latex(name.replace("_", " "))
    index = name.removeprefix(stem).strip("_")
    return (GREEK[stem].latex if stem in GREEK else stem) + (f"_{{{index}}}" if index else "")


def _written(value: Any, write: Callable[[Any], str], nested: bool = False) -> str:
    """One value, or those of a list or tuple. Only the outermost list goes without brackets."""
    if not isinstance(value, list | tuple):
        return write(value)
    items = ", ".join(_written(item, write, nested=True) for item in value)
    return f"({items})" if nested or isinstance(value, tuple) else items


def _value_latex(value: Any) -> str:
    text = _value_text(value)
    if isinstance(value, Real) and "e" in text and not isinstance(value, bool):
        return f"{Decimal(text):f}"
    return text if re.fullmatch(r"[-\d./]+", text) else _words_latex(text)


def _words_latex(words: str) -> str:
    escaped = re.sub(r"[#$%&_{}]", r"\\\g<0>", given_words().get(words, words).replace("\\", "∖"))
    return rf"\text{{{escaped}}}"


def _value_text(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, Rational):
        return f"{float(value):.12g}"
    return str(value)
