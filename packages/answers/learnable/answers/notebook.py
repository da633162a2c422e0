"""What the cells of an exercise page and a solution page call."""

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from learnable.answers import carried, display, judging, variants
from learnable.answers.bank import Exercise, judge_part, solution_keys
from learnable.answers.parts import Key, Part, Slot
from learnable.answers.running import current
from learnable.answers.sources import BankError
from learnable.language import tr, tr_later

WHERE_KEYS_ARE = tr_later(
    "No key was found. Run the notebook's first cell, which brings its keys. A notebook that has none reads "
    "them from the solutions/ folder of the course that holds it."
)
NOT_DRAWN = tr_later("Run the cell that shows this exercise's numbers, and then this cell again.")

_drawn: dict[str, dict[str, Any]] = {}  # each exercise's latest numbers in this kernel


class Numbers:
    """A variant's numbers, as attributes."""

    def __init__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)

    def __repr__(self) -> str:
        return repr(self._lines())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return self._lines()._repr_mimebundle_()

    def _lines(self) -> display.Lines:
        return display.Lines([("given", tr("Numbers:"), display.numbers_shown(vars(self)))])


class Draw(random.Random):
    """The source of one variant's numbers."""

    label: str

    def given(self, **values: Any) -> Numbers:
        """Make these the exercise's numbers, and show them."""
        if run := current.get():
            run.numbers = values
        else:
            _drawn[self.label] = values
        return Numbers(values)


def variant(label: str, seed: int = 0) -> Draw:
    """A random generator for the exercise `label`. Another seed gives other numbers.

    >>> rng = variant("ex-demo", seed=1)
    >>> rng.given(n=rng.randint(5, 5), eps=0.05)
    Numbers: n = 5;  ε = 0.05
    """
    run = current.get()
    draw = Draw(f"{label}:{run.seed if run and run.seed is not None else seed}")
    draw.label = label
    return draw


def given(label: str, seed: int | None = None) -> Numbers:
    """In a solution, the exercise's numbers: those on its page, or those for `seed`."""
    run = current.get()
    return Numbers(run.numbers if run and run.numbers is not None else _exercise(label).numbers(seed))


def key(label: str, wording: Mapping[str, str] | None = None, /, **keys: Any) -> display.Lines | None:
    """In a solution, declare the key of each part, and show the answers.

    A translated solution has a `wording`, from the English sentences of its keys to those that are shown.
    """
    keys = {
        name: replace(value if isinstance(value, Key) else Key(value), wording=wording or {})
        for name, value in keys.items()
    }
    if run := current.get():
        run.keys.update(keys)
        return None
    lines = []
    for name, value in keys.items():
        part = _exercise(label).part(name)
        if part.kind not in ("function", "derivation"):
            heading = tr("One answer ({part}):") if value.verify else tr("Answer ({part}):")
            lines.append(("right", heading.format(part=name), judging.answer_text(part, value)))
    return display.Lines(lines, variants.for_the_build(label, with_keys=True))


def check(label: str, **slots: Slot) -> display.Lines:
    """Judge a student's answers, for the numbers last drawn in this notebook.

    >>> from learnable import answers
    >>> check("ex-demo", a=answers.integer(""), b=answers.number("1,301"))
    (a) Not answered yet.
    (b) ? Could not read this. This could mean 1301 or 1.301. Write the one you mean.
    """
    for name, slot in slots.items():
        if not isinstance(slot, Slot):
            raise TypeError(
                tr(
                    "part {name} should look like {example}",
                    name=name,
                    example=f'{name}=answers.number("0.05")',
                )
            )
    needs_keys = any(slot.kind != "manual" and not judging.is_blank(slot.answer) for slot in slots.values())
    solution = carried.find(label, "solutions") if needs_keys else None
    if solution and label not in _drawn and any(block.calls("given") for block in solution.blocks):
        # After a restart the page still shows the numbers of the seed last run, which may be any.
        return display.Lines([("unchecked", tr(display.VERDICTS["unchecked"]), tr(NOT_DRAWN))])
    keys = solution_keys(solution, _drawn.get(label)) if solution else {}
    results = {
        name: judge_part(Part(name, slot.kind, options=slot.options), keys.get(name), slot.answer, label)
        for name, slot in slots.items()
    }
    unjudged = [name for name, result in results.items() if result.status == "unchecked"]
    if carried.is_withheld(label):
        results |= {name: replace(results[name], message=tr(carried.WITHHELD)) for name in unjudged}
    lines = [display.verdict_line(name, result) for name, result in results.items()]
    if unjudged and not carried.is_withheld(label):
        lines.append(("unchecked", "", tr(WHERE_KEYS_ARE)))
    return display.Lines(lines, variants.for_the_build(label, with_keys=False))


def _exercise(label: str) -> Exercise:
    statement = carried.find(label, "exercises")
    if statement is None:
        raise BankError(
            tr(
                "The statement of {label} was not found. Run this notebook inside a copy of the course, "
                "next to its exercises/ folder; `learnable init DIR` makes one.",
                label=label,
            )
        )
    return Exercise(statement, None)
