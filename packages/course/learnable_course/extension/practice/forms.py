"""An exercise on the site is one box: its numbers, each part with its own answer line, and then the hint."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag

from learnable.answers import Part
from learnable.answers.judging import option_words
from learnable.answers.pages import ON_THE_PAGE
from learnable.answers.sources import AnswerCell
from learnable.language import tr, tr_later

OPTIONS = {"truth": ("true", "false"), "manual": ("written",)}
EXAMPLES = {
    "formula": tr_later("such as N^2 + ln(1/delta)"),
    "points": tr_later("such as 1, 2.5 or (0, 0), (1, 2)"),
    "table": tr_later("such as 011 101"),
    "derivation": tr_later("one step a line; Ctrl+Enter checks"),
}
PLAIN_TEXT = 'spellcheck="false" autocapitalize="off"'
NEEDS_PYTHON = tr_later(
    "This copy of the site cannot run Python. Check this in the notebook, or compare with the key."
)
NO_KEY = tr_later("This edition has no key. Work this in the notebook.")
FIRST_LETTER = re.compile(r"^[a-zà-ÿ](?!.*[\u3400-\u9fff])")  # in Chinese it would be a variable
PART_MARK = re.compile(r"<p>\s*<strong>[(（](\w+)[)）]")
VERDICT = (
    '<output class="mathjax_ignore"></output><div class="self-check-key mathjax_ignore" role="status"></div>'
)
EARLIER = '<details class="self-check-earlier" hidden><summary>{}</summary><ul></ul></details>'
WORKED = '<details class="self-check-worked"><summary>{}</summary><div></div></details>'


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def lay_out(box: Tag, cell: AnswerCell, sets: Sequence[Mapping[str, Any]], is_solved: bool) -> None:
    """Move into the statement's `box` all that follows it, up to the next exercise, and add the forms."""
    content = box.section or box
    starts: list[Tag | None] = [
        child for child in content("p", recursive=False) if PART_MARK.match(str(child))
    ]
    if PART_MARK.findall("".join(map(str, starts))) != [part.name for part in cell.parts]:
        starts = [None] * len(cell.parts)  # the forms stand together, under the whole statement
    after = Tag(name="div", attrs={"class": "exercise-after"})
    content.append(after)
    numbers = starts[0] or after
    for sibling in box.find_next_siblings():
        if sibling.name == "section" or "exercise" in sibling.get_attribute_list("class"):
            break
        if sibling.select_one(".is-given") and sets[0].get("given"):
            numbers.insert_before(parsed(_numbers(sets)))
            sibling.decompose()
        elif "sd-dropdown" in sibling.get_attribute_list("class"):
            after.append(sibling)
        else:  # such as a figure, which the question needs
            numbers.insert_before(sibling)
    for part, following in zip(cell.parts, [*starts[1:], None], strict=True):
        form = _form(cell, part, sets[0]["keys"], is_solved, is_marked=bool(starts[0]))
        (following or after).insert_before(parsed(form))
    if sets[0].get("answers"):
        reveal = f'<button type="button" name="reveal" aria-expanded="false">{tr("Show the key")}</button>'
        after.append(parsed(f'<form class="self-check">{reveal}</form>'))
    after.append(parsed('<p class="exercise-trouble" role="status"></p>'))


def _numbers(sets: Sequence[Mapping[str, Any]]) -> str:
    options = "".join(f"<option>{tr('Set {n}', n=n)}</option>" for n in range(1, len(sets) + 1))
    choice = (
        '<form class="self-check self-check-actions" autocomplete="off"><button type="button" name="next">'
        f'{tr("New numbers")}</button> <select name="set" aria-label="{escape(tr("Set of numbers"))}">'
        f'{options}</select><span class="self-check-note"></span></form>'
    )
    given = f'<div class="exercise-given formula" role="status">{sets[0]["given"]}</div>'
    return f'<div class="exercise-numbers">{given}{choice if len(sets) > 1 else ""}</div>'


def _form(cell: AnswerCell, part: Part, keys: Mapping[str, Any], is_solved: bool, is_marked: bool) -> str:
    name = escape(f"{cell.label}-{part.name}")
    letter = f"<strong>({escape(part.name)})</strong> " if len(cell.parts) > 1 and not is_marked else ""
    words = escape(FIRST_LETTER.sub(lambda letter: letter[0].upper(), part.prompt))
    prompt = f'<span class="self-check-prompt" id="{name}">{letter}{words}</span>'
    starter = f'<pre class="starter">{escape(cell.starter)}</pre>' if part.kind == "function" else ""
    if not (part.kind == "manual" or part.name in keys or (part.kind in ON_THE_PAGE and not is_solved)):
        return f'<p class="self-check-note">{tr(NO_KEY)}</p>{starter}'
    check = f'<button type="submit" aria-describedby="{name}">{tr("Check")}</button>' * (
        part.kind != "manual"
    )
    worked = WORKED.format(tr("Worked solution")) if is_solved else ""
    needs_python = part.name in keys and not keys[part.name]
    note = f'<span class="self-check-note needs-python">{tr(NEEDS_PYTHON)}</span>' if needs_python else ""
    return (
        f'<form class="self-check self-check-part" data-part="{escape(part.name)}" data-kind="{part.kind}" '
        f'autocomplete="off">{prompt}{_field(part, name, cell.starter)}{check}{note}'
        f"{VERDICT}{EARLIER.format(tr('Earlier answers'))}{worked}</form>{starter}"
    )


def _field(part: Part, name: str, starter: str) -> str:
    if part.kind in ("truth", "choice", "choices", "manual"):
        control = "radio" if part.kind in ("truth", "choice") else "checkbox"
        # With a box for "none", boxes left alone are no answer.
        options = OPTIONS.get(part.kind) or [*part.options.upper(), *["none"] * (part.kind == "choices")]
        labels = {"written": tr("I have written this out"), **option_words()}
        boxes = "".join(
            f'<label><input type="{control}" name="{name}" value="{escape(option)}"> '
            f"{escape(labels.get(option, option))}</label>"
            for option in options
        )
        return f'<span class="self-check-field" role="group" aria-labelledby="{name}">{boxes}</span>'
    example = escape(tr(EXAMPLES.get(part.kind, "")))
    common = f'name="{name}" aria-labelledby="{name}" placeholder="{example}" {PLAIN_TEXT}'
    if part.kind in ("derivation", "function"):
        text = starter if part.kind == "function" else ""
        return f'<textarea {common} wrap="off" rows="{text.count(chr(10)) + 5}">{escape(text)}</textarea>'
    return f'<span class="self-check-field"><input type="text" {common}></span>'
