"""What a page asks of Python. This file runs under Pyodide, beside the library and nothing else of ours."""

import json
from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module
from typing import Any

from learnable.language import ENGLISH, LANGUAGES, tr, use

# The second check, and what NumPy and SymPy would load in the middle of a check.
PRELOAD = ("learnable.proof.second.rules.steps", "numpy.random", "sympy.tensor.tensor", "sympy.sets.setexpr")


def respond(request: str, begin: Callable[[], object]) -> str:
    """`begin` starts the time limit. It is called after the imports, which are slow on a slow phone."""
    fields = {**json.loads(request), "begin": begin}
    code = fields.pop("language").partition("-")[0]
    use(code if code in LANGUAGES else ENGLISH)
    tr(code)  # the first look-up reads the catalogues, which is part of loading
    return json.dumps(judge(**fields) if fields.pop("task") == "judge" else recheck(**fields))


def judge(
    code: str, label: str, seed: int | None, numbers: str, part: str, text: str, begin: Callable[[], object]
) -> dict[str, str]:
    """The verdict of a notebook that carries `code`."""
    from learnable.answers import Exercise, Result, carried, display
    from learnable.answers.running import Run, run_until

    carried.carry(code)
    statement = carried.find(label, "exercises")
    assert statement is not None
    exercise = Exercise(statement, carried.find(label, "solutions"))
    variant = exercise.draw(seed)
    if display.numbers_text(variant.numbers) != numbers:
        raise RuntimeError("this Python draws other numbers than the page shows")
    if part not in variant.keys:
        raise RuntimeError("this part has no key")
    if exercise.part(part).kind == "derivation":
        list(map(import_module, PRELOAD))
    begin()
    name = exercise.part(part).function
    if not name:
        return asdict(variant.judge(part, text))
    names = run_until(statement, "variant", Run(seed)).names
    for cell in statement.preamble:
        exec(cell.body, names)
    try:
        exec(compile(text, "your code", "exec"), names)  # the reader's own code, in their own browser
    except (Exception, SystemExit) as error:
        message = tr("Your code raised {error}", error=f"{type(error).__name__}: {error}")
        return asdict(Result("unreadable", message=message))
    if not callable(names.get(name)):
        return asdict(Result("unreadable", message=tr("Define a function named {name}.", name=name)))
    return asdict(variant.judge(part, names[name]))


def recheck(
    original: dict[str, Any], symbols: str, given: str, lines: str, begin: Callable[[], object]
) -> dict[str, str]:
    from learnable.answers.statements import for_checker
    from learnable.proof.editing import Edit

    list(map(import_module, PRELOAD))
    begin()
    verdict, html = Edit(original, for_checker).verdict(symbols, given, lines)
    return {"verdict": verdict, "html": html}
