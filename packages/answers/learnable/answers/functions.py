"""Try a student's function. This happens in the student's own kernel, or in a grader's sandbox."""

import copy
import inspect
import itertools
import math
import symtable
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from numbers import Real
from typing import Any

from learnable.answers.own_module import as_imported
from learnable.answers.parts import Key, Result
from learnable.language import tr, tr_later

LONGEST_ECHO = 400
MOST_ITEMS = 100_000
RETURNS = tr_later("For {arguments} it returns {found}, but should return {expected}.")
RAISES = tr_later("For {arguments} it raises {error}, but should return {expected}.")


def judge_function(function: Callable[..., Any], key: Key) -> Result:
    reading = tr("the function {name}", name=getattr(function, "__name__", "f"))
    checked = key.checked if key.verify else tr("Checked its results on {n} test inputs.", n=len(key.cases))
    if not key.cases and not key.verify:
        raise ValueError("the key of a function needs cases= or verify=")
    fault = _first_fault(function, key)
    if not fault and key.verify:
        try:
            verdict = key.verify(function)
        except Exception as error:  # the student's code may raise anything
            verdict = tr("It raised {error}", error=f"{type(error).__name__}: {error}")
        fault = verdict if isinstance(verdict, str) else "" if verdict else tr("It does not pass the check.")
    return Result("wrong" if fault else "right", reading, key.worded(fault), checked)


def is_starter(function: Callable[..., Any]) -> bool:
    """Whether the body is still `...`, with or without a docstring."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_names:
        return False
    import dis

    steps = [
        step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP", "RETURN_VALUE")
    ]
    return len(steps) == 1 and steps[0].argval is None


def whole_source(function: Callable[..., Any], name: str) -> str:
    """Code that defines `function` as `name`, with the imports, constants and helpers that it uses."""
    pieces = list(_definitions(name or function.__name__, function, function.__globals__, set()))
    imports = sorted(piece for piece in pieces if piece.startswith(("import ", "from ")))
    return (
        "\n\n".join(["\n".join(imports), *(piece for piece in pieces if piece not in imports)]).strip() + "\n"
    )


def _definitions(name: str, value: Any, names: dict[str, Any], done: set[str]) -> Iterator[str]:
    done.add(name)
    own_name = as_imported(getattr(value, "__name__", ""))
    alias = "" if own_name == name else f" as {name}"
    if inspect.ismodule(value):
        yield f"import {own_name}{alias}"
    elif getattr(inspect.unwrap(value), "__globals__", None) is names:
        source = textwrap.dedent(inspect.getsource(value)).strip()
        for used in _global_names(symtable.symtable(source, name, "exec")):
            if used in names and used not in done:
                yield from _definitions(used, names[used], names, done)
        yield source + (f"\n\n{name} = {own_name}" if alias and own_name.isidentifier() else "")
    elif own_name:
        yield f"from {as_imported(value.__module__)} import {own_name}{alias}"
    else:
        yield f"{name} = {value!r}"


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (one.get_name() for one in scope.get_symbols() if one.is_global() and one.is_referenced())
    for inner in scope.get_children():
        yield from _global_names(inner)


def _first_fault(function: Callable[..., Any], key: Key) -> str:
    """The shortest case that fails, since that is the one a student can work by hand."""
    for case in sorted(key.cases, key=lambda case: len(repr(case))):
        arguments = case if isinstance(case, tuple) else (case,)
        expected = _listed(key.value(*copy.deepcopy(arguments)))
        named = inspect.signature(key.value).bind(*arguments).arguments.items()
        shown = {
            "arguments": ", ".join(f"{name} = {_short(repr(value))}" for name, value in named),
            "expected": _short(repr(expected)),
        }
        try:
            found = _listed(function(*copy.deepcopy(arguments)))
            if not _close(found, expected, key.within):
                return tr(RETURNS, found=_short(repr(found)), **shown)
        except Exception as error:  # the student's code may raise anything
            return tr(RAISES, error=f"{type(error).__name__}: {_short(str(error))}", **shown)
    return ""


def _listed(result: Any) -> Any:
    """A generator's items, so that they can be both compared and shown. It may never end."""
    return list(itertools.islice(result, MOST_ITEMS)) if isinstance(result, Iterator) else result


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_ECHO else text[:LONGEST_ECHO] + "…"


def _close(found: Any, expected: Any, within: float | None) -> bool:
    if isinstance(expected, Real) and isinstance(found, Real):
        if isinstance(expected, int) and within is None:
            return found == expected
        return math.isclose(found, expected, rel_tol=1e-6, abs_tol=within or 1e-15)
    if isinstance(expected, Set):
        return isinstance(found, Iterable) and set(found) == expected
    if (
        isinstance(expected, Iterable)
        and isinstance(found, Iterable)
        and not isinstance(expected, str | Mapping)
    ):
        expected = list(expected)
        found = [item for item, _ in zip(found, range(len(expected) + 1), strict=False)]
        return len(found) == len(expected) and all(map(_close, found, expected, [within] * len(found)))
    return isinstance(found, Iterable) == isinstance(expected, Iterable) and bool(found == expected)
