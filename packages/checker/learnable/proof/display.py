"""Lay out what was checked: the lines as in a printed proof, and the rest folded under them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from importlib import resources
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from learnable.language import tr, tr_later
from learnable.terms import Printer, Term
from learnable.terms.latex import SIGNS
from learnable.terms.markup import math, prose

from .core.theorems import Proposition, link

INTEGER = tr_later("integer {range}")
RANGES = {
    "real": (tr_later("real {range}"), "{}"),
    "positive": ("{range}", "{} > 0"),
    "nonnegative": ("{range}", r"{} \ge 0"),
    "probability": ("{range}", r"0 \le {} \le 1"),
    "integer": (INTEGER, "{}"),
    "natural": (INTEGER, r"{} \ge 0"),
    "positive integer": (INTEGER, r"{} \ge 1"),
}
LOWER_ENDS = {"positive": "0 <", "nonnegative": r"0 \le", "natural": r"0 \le", "positive integer": r"1 \le"}
NOUNS = (tr_later("hypothesis"), tr_later("learner"), tr_later("random variable"))  # others show as typed
ANY = "any "  # before a noun, for a thing that is no number. The checker knows it by a code number.
DISPLAY = r"\displaystyle "
SHORT_START = 20  # the most characters of a first line that may stand to the left of the second


class Row(NamedTuple):
    """A line of a derivation. `mark` is "checked", "premise" if it may use one, or "" for an opening line."""

    relation: str
    term: Term
    text: str
    reason: str = ""
    mark: str = ""


class Block(NamedTuple):
    """A chain of rows, under the condition of its case if it has one."""

    condition: Term | None
    condition_text: str
    rows: Sequence[Row]

    @property
    def claims(self) -> list[Term]:
        """What each step says."""
        links = [link(before.term, row.relation, row.term) for before, row in pairwise(self.rows)]
        return [self.rows[0].term, *links] if self.rows[0].mark else links


def formula(latex: str) -> str:
    return f'<div class="lp-math" tabindex="0">{math(DISPLAY + latex)}</div>'


def paragraph(role: str, *parts: str) -> str:
    text = " ".join(part for part in parts if part)
    return f'<div class="{role}">{text}</div>' if text else ""


def folded(summary: str, *parts: str) -> str:
    return f'<details class="lp-more"><summary>{summary}</summary>{"".join(parts)}</details>'


def box(kind: str, *parts: str) -> str:
    style = " ".join(resources.files(__package__).joinpath("display.css").read_text(encoding="utf-8").split())
    classes = f"lp lp-{kind} tex2jax_process mathjax_process"
    return f'<div class="{classes}"><style>{style}</style>{"".join(parts)}</div>'


def noun_key(name: str) -> str:
    """Where `show` keeps what a symbol is, if it is no number."""
    return f"{name}:"


def hypotheses(statement: Proposition, names: Iterable[str], latex: Printer) -> list[str]:
    """The kinds of the named symbols, then the other hypotheses. "ε > 0" and "ε < 1" become "0 < ε < 1"."""
    given = list(statement.given)
    items = []
    for name in names:
        kind, shown = statement.symbols[name], latex(Term("symbol", name=name))
        if noun := latex.show.get(noun_key(name)):
            items.append(tr("any {noun} {symbol}", noun=tr(noun.removeprefix(ANY)), symbol=f"${shown}$"))
            continue
        if kind.endswith("function"):
            kind, shown = kind.removesuffix("function").strip(), rf"{latex.name(name)}(\bullet)"
            if not kind or "#" in shown:  # a template, such as a probability's, has no name to print
                continue
        words, template = RANGES[kind]
        own = [term for term in given if term.op in SIGNS and term.args[0] == Term("symbol", name=name)]
        upper = next((term for term in own if term.op in ("<", "<=")), None)
        lower = next((term for term in own if term.op == ">=" and _is_at_least_one(term.args[1])), None)
        if lower and kind in LOWER_ENDS:
            given.remove(lower)
            shown = latex(lower)
        elif upper and kind in LOWER_ENDS:
            given.remove(upper)
            shown = f"{LOWER_ENDS[kind]} {latex(upper)}"
        elif own and template == "{}":
            given.remove(own[0])
            shown = latex(own[0])
        else:
            shown = template.format(shown)
        items.append(tr(words, range=f"${shown}$"))
    return items + [f"${Printer(latex.show, small=True)(term)}$" for term in given]


def _is_at_least_one(term: Term) -> bool:
    return term.op == "number" and Fraction(term.name) >= 1


def grid(rows: Sequence[Row], latex: Printer) -> str:
    """A chain. Each `.lp-row` carries the line as it was typed, for scripts that present or edit it."""
    start = latex(rows[0].term)
    letters = re.sub(r"\\[a-zA-Z]+|[\s{}^_]", "", start)
    is_short = sum(2 if east_asian_width(letter) == "W" else 1 for letter in letters) <= SHORT_START
    hangs = len(rows) > 1 and not rows[0].term.is_statement and is_short
    lines = []
    for row in rows:
        # Spans keep a row on one line where the styles are stripped, as in a notebook not yet trusted.
        relation = f'<span class="lp-relation">{math(SIGNS[row.relation])}</span> ' if row.relation else ""
        shown = math(DISPLAY + (latex(row.term, 1) if row.relation else start))
        line = f'<span class="lp-line">{relation}<span class="lp-math" tabindex="0">{shown}</span></span>'
        if row.mark:
            line += f' <span class="lp-reason"><span>{prose(row.reason)}</span> {mark(row)}</span>'
        typed = escape(f"{row.relation} {row.text}".strip())
        lines.append(f'<div class="lp-row" data-typed="{typed}">{line}</div>')
    return f'<div class="lp-grid{" lp-hanging" if hangs else ""}">{"".join(lines)}</div>'


def markdown_row(row: Row, latex: Printer) -> str:
    line = f"{SIGNS[row.relation]} {latex(row.term, 1)}" if row.relation else latex(row.term)
    return rf"$\qquad {DISPLAY}{line}$" + (f"\N{EM SPACE}({row.reason})" if row.reason else "")


def meaning(row: Row) -> str:
    """What the mark on a checked line stands for."""
    if row.mark == "premise":
        return tr(
            "Checked by the checker's core and by SymPy, taking a premise or an earlier result as given."
        )
    return tr("Checked by the checker's core and by SymPy.")


def mark(row: Row) -> str:
    sign, words = "✓*" if row.mark == "premise" else "✓", escape(meaning(row))
    return f'<span class="lp-tick" role="img" aria-label="{words}" title="{words}">{sign}</span>'


def plain_rows(rows: Sequence[Row], *, reasons: bool) -> list[str]:
    return [
        f"{row.relation:>4} {row.text}" + (f"    ✓ {row.reason}".rstrip() if row.mark and reasons else "")
        for row in rows
    ]
