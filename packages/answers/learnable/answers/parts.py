"""The parts of an exercise, as an answer cell declares them, and their keys, as a solution gives them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from learnable.language import tr

Status = Literal["right", "wrong", "unreadable", "missing", "manual", "unchecked"]
Answer = str | Callable[..., Any]


@dataclass(frozen=True)
class Part:
    """One thing to answer. `function` is the name that a function part asks the student to define.

    `needs` names the parts without whose text this one cannot be understood, as in "a b".
    """

    name: str
    kind: str
    prompt: str = ""
    marks: float = 1
    options: str = "ABCD"
    function: str = ""
    needs: str = ""


@dataclass(frozen=True)
class Key:
    """A right answer, the usual wrong ones, and how to judge others. See docs/writing-exercises.md."""

    value: Any
    slips: Mapping[str, Any] = field(default_factory=dict)
    within: float | None = None
    verify: Callable[[Any], bool | str] | None = None
    checks: str = ""
    over: Mapping[str, Iterable[Any]] = field(default_factory=dict)
    cases: Sequence[tuple[Any, ...]] = ()
    symbols: Mapping[str, str] = field(default_factory=dict)
    given: Sequence[str] = ()
    direction: Literal["<=>", "=>", "<="] = "<=>"
    figures: int = 3
    relation: Literal["", "=", "<=", ">="] = ""
    milestones: Sequence[str] = ()
    wording: Mapping[str, str] = field(default_factory=dict)  # a translation of the author's sentences

    def __post_init__(self) -> None:
        if self.figures not in range(1, 9) or self.relation not in ("", "=", "<=", ">="):
            raise ValueError('a key takes figures= from 1 to 8, and relation= "=", "<=" or ">="')

    def worded(self, sentence: str) -> str:
        return self.wording.get(sentence, sentence)

    @property
    def checked(self) -> str:
        """What `verify` checks: a whole sentence as it stands, or else the end of an English one."""
        text = self.worded(self.checks) or tr("Checked that it has the property asked for.")
        return text if text.endswith((".", "。")) else f"Checked {text}."


@dataclass(frozen=True)
class Result:
    """A verdict, with how the answer was read, any diagnosis, and a sentence on what was checked.

    `slip` is the name of the diagnosis, which stays the same when its wording changes.
    """

    status: Status
    reading: str = ""
    message: str = ""
    checked: str = ""
    slip: str = ""


@dataclass(frozen=True)
class Slot:
    """What a student put into one part of an answer cell."""

    kind: str
    answer: Answer
    options: str


def _slot(kind: str, description: str) -> Callable[..., Slot]:
    def fill(answer: Any = "", *, marks: float = 1, options: str = Part.options, needs: str = "") -> Slot:
        # `marks` and `needs` are for assignments, which read them from the cell's text.
        return Slot(kind, answer if callable(answer) or isinstance(answer, str) else str(answer), options)

    fill.__name__, fill.__doc__ = kind, description
    return fill


integer = _slot("integer", 'A whole number, such as "180", "3^4" or "infinite".')
number = _slot("number", 'A number, such as "0.027", "2.7%" or "ln(81)/100".')
formula = _slot("formula", 'A formula, such as "N^2 - N + 2" or "ln(|H|/delta)/eps".')
truth = _slot("truth", 'Either "true" or "false".')
choice = _slot("choice", 'The letter of one option, such as "B".')
choices = _slot("choices", 'The letters of all the right options, such as "A, C", or "none".')
points = _slot("points", 'Points, such as "1, 2.5, 4" or "(0, 0), (1, 1/2)".')
table = _slot("table", 'Rows of 0s and 1s, such as "011 101".')
derivation = _slot("derivation", "Equations or inequalities, parted by new lines or semicolons.")
function = _slot("function", "A function that you have defined.")
manual = _slot("manual", "An argument in words, which a person will read.")

PART_KINDS = (
    *("integer", "number", "formula", "truth", "choice", "choices"),
    *("points", "table", "derivation", "function", "manual"),
)
