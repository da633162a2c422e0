"""A worked solution: the author's MyST, with one variant's numbers in place, whole or by part.

The site, a student's feedback, a quiz and an exam's solutions all take it from here.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from typing import Any, NamedTuple, SupportsFloat

from learnable.answers.rubrics import rubric_part
from learnable.answers.running import Run, execute, is_figure, run_cells
from learnable.answers.sources import BankError, Section
from learnable.myst import Block

QUOTE = re.compile(r"\{eval\}`([^`]+)`")
SOLUTION = re.compile(r"\{solution-start\} *(\S+).*?\{solution-end\}", re.DOTALL)
PART_MARK = re.compile(r"(?:\A|(?<=\n\n))(?=\*\*[(（](\w+)[)）])")
WRITTEN_OUT = range(-5, 12)  # the powers of ten at which a rounded number needs no exponent


class Worked(NamedTuple):
    """A solution as MyST, and the text that stands in it for each quoted expression."""

    text: str
    quotes: dict[str, str]


def work(solution: Section, numbers: dict[str, Any] | None) -> Worked:
    """Run the solution for these numbers. Its figures and rubrics are left out."""
    run = run_cells(solution, solution.preamble, Run(numbers=numbers))
    pieces = [piece for block in solution.blocks if not rubric_part(block) for piece in _pieces(block, run)]
    quotes = {
        found[1]: _quoted(found, block, run)
        for block in solution.blocks
        for found in QUOTE.finditer(block.text)
    }
    return Worked(re.sub(r"\n{3,}", "\n\n", fill("\n".join(pieces), quotes)).strip() + "\n", quotes)


def fill(text: str, quotes: dict[str, str]) -> str:
    return QUOTE.sub(lambda found: quotes.get(found[1], found[0]), text)


def by_part(text: str, names: Sequence[str]) -> dict[str, str]:
    r"""Cut at the paragraphs that start with a part's name. The opening, or all if one is missing, is at "".

    >>> by_part("Both.\n\n**(a)** One.\n\n**(b) False.** Two.", "ab")
    {'': 'Both.', 'a': '**(a)** One.', 'b': '**(b) False.** Two.'}
    """
    opening, *rest = (piece.strip() for piece in PART_MARK.split(text))
    return {"": opening, **dict(zip(names, rest[1::2], strict=True))} if rest[::2] == [*names] else {"": text}


def near(value: SupportsFloat, figures: int = 4, *, places: int | None = None) -> Decimal:
    """Round a number that a solution quotes, to significant `figures` or else to decimal `places`.

    >>> print(near(0.076046), near(0.05), near(1301.66, places=1))
    0.07605 0.05 1301.7
    """
    return _rounded(value, figures, places, ROUND_HALF_UP)


def up(value: SupportsFloat, figures: int = 4, *, places: int | None = None) -> Decimal:
    """Round as `near` does, but so that an upper bound stays one.

    >>> print(up(0.07601, 3), up(0.1 + 0.2, 3))
    0.0761 0.3
    """
    return _rounded(value, figures, places, ROUND_CEILING)


def down(value: SupportsFloat, figures: int = 4, *, places: int | None = None) -> Decimal:
    """Round as `near` does, but so that a lower bound stays one.

    >>> print(down(0.99999, 3))
    0.999
    """
    return _rounded(value, figures, places, ROUND_FLOOR)


def _rounded(value: SupportsFloat, figures: int, places: int | None, rounding: str) -> Decimal:
    if places is None:
        return Context(figures, rounding).plus(_decimal(value))
    return _decimal(value).quantize(Decimal(10) ** -places, rounding)


def _decimal(value: SupportsFloat) -> Decimal:
    """Without the last digits, which are those of floating point and not of the mathematics."""
    return Decimal(f"{float(value):.12g}")


def _quoted(found: re.Match[str], block: Block, run: Run) -> str:
    try:
        value = eval(f"({found[1]})", run.names)
    except Exception as error:  # the author's code may raise anything
        line = block.line + block.text.count("\n", 0, found.start())
        raise BankError(f"{block.path}:{line}: the solution cannot quote '{found[1]}': {error}") from error
    if isinstance(value, Decimal) and value and value.adjusted() not in WRITTEN_OUT:
        return rf"{value.scaleb(-value.adjusted())} \times 10^{{{value.adjusted()}}}"
    value = _decimal(value) if isinstance(value, float) else value
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def _pieces(block: Block, run: Run) -> Iterator[str]:
    if block.name != "code-cell":
        yield block.text
    elif not is_figure(block):
        outputs = execute(block, run, shown=True)
        if not re.search("remove-cell|hide-cell|remove-input|hide-input", block.options):
            yield f"```python\n{block.body.strip()}\n```\n"
        if not re.search("remove-cell|hide-cell|remove-output", block.options):
            yield from outputs
