"""Chapter 3: a calculator that solves a bound for N, ε or δ."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import bounds
from ..language import LANGUAGES, current, for_scripts, grouped, tr, tr_later
from ..terms import letter
from .controls import Choice, Control, Field
from .markup import meter, number, panel, reading, readings, remark, tag, words
from .scene import Computed, Scene
from .template import each, unless
from .typed import as_read, read_number, tidy
from .widget import Explorer

SYMBOLS = {"n": "N", "eps": letter("eps"), "delta": letter("delta")}
NEEDS = {
    "size": tr_later("|H| must be a number from 1 up, or a power such as 3^20."),
    "n": tr_later("N must be a whole number from 1 to 10^15."),
    "eps": tr_later("ε must be a number from 0.000001 up and below 1, such as 0.05."),
    "delta": tr_later("δ is the chance of failure: a number from 1e-100 up and below 1, such as 0.01."),
}
# A value above a half is more likely the complement of what is asked for.
SWAPS = {
    "eps": tr_later("ε is the error, not the accuracy. For that accuracy, type {value}."),
    "delta": tr_later("δ is the chance of failure, not the confidence. For that confidence, type {value}."),
}
CHANGES = {
    "size": ("|H| × 10", 10),
    "n": (tr_later("N doubled"), 2),
    "eps": (tr_later("ε halved"), 0.5),
    "delta": ("δ ÷ 10", 0.1),
}
BOUNDS: dict[str, Callable[..., bounds.Bound]] = {
    "consistent": bounds.consistent,
    "one-sided": partial(bounds.hoeffding, sides=1),
    "two-sided": partial(bounds.hoeffding, sides=2),
}
STATEMENTS = {
    "consistent": tr_later("Pr[some consistent h has E_{out} > ε] ≤ δ = |H| e^{−εN}"),
    "one-sided": tr_later("Pr[some h has E_{out} > E_{in} + ε] ≤ δ = |H| e^{−2Nε²}"),
    "two-sided": tr_later("Pr[some h has |E_{out} − E_{in}| > ε] ≤ δ = 2|H| e^{−2Nε²}"),
}


def calculator(bound: bounds.Bound | None = None) -> Explorer:
    """Solve a bound for N, ε or δ, given the other two.

    Controls: "Bound" (Consistent, Hoeffding one-sided, two-sided; `bound`), "Solve for" (N, ε, δ; `solve`),
    and boxes for |H| (`size`), N (`n`), ε (`eps`) and δ (`delta`), which take 0.05, 5%, 1/20 or 3^20.
    It starts at |H| = 81, ε = 0.05, δ = 0.01. Readings: what was read, the answer, and bars for what it
    becomes when |H| is multiplied by 10, N doubled, ε halved or δ divided by 10. A vacuous answer is flagged.
    A `bound` of your own replaces the first control and |H|, and needs a running kernel.

    >>> calculator().readings["answer"]
    '180'
    >>> calculator(bounds.blumer(d=3)).readings["answer"]
    '4,463'
    """
    if bound is not None and not isinstance(bound, bounds.Bound):
        raise TypeError(f"the calculator takes a bound such as bounds.blumer(d=3), not {bound!r}")
    fields = [
        Field("n", tr("Examples N"), "180"),
        Field("eps", tr("Error ε"), "0.05"),
        Field("delta", tr("Failure δ"), "0.01"),
    ]
    choices: list[Control] = [Choice("solve", tr("Solve for"), SYMBOLS)]
    if bound is None:
        captions = {
            "consistent": tr("Consistent"),
            "one-sided": tr("Hoeffding"),
            "two-sided": tr("Two-sided"),
        }
        choices.insert(0, Choice("bound", tr("Bound"), captions))
        fields.insert(0, Field("size", tr("Size |H|"), "81"))
    data = {
        "needs": {name: tr(need) for name, need in NEEDS.items()},
        "changes": {name: (tr(label), factor) for name, (label, factor) in CHANGES.items()},
        "swaps": {name: tr(hint) for name, hint in SWAPS.items()},
        "symbols": {"size": "|H|", **SYMBOLS},
        "messages": for_scripts("learnable/explorers"),
        "thousands": LANGUAGES[current()].thousands,
    }
    computed = Computed(partial(_facts, bound), "calculator.js", data, in_kernel=bound is not None)
    scene = Scene(
        "calculator", tr("Give two of N, ε and δ, and get the third"), *choices, *fields, computed=computed
    )

    def answer(solve: str) -> str:
        names = {"n": tr("Examples N that suffice"), "eps": tr("Error ε"), "delta": tr("Failure δ")}
        return words(names[solve])

    case = (
        tag("span", "", "{{label}}")
        + tag("span", "gauge", meter("{{share}}", "blue"))
        + tag("b", "", "{{result}}")
    )
    boxes = (tag("div", "slot", each(f"ask_{field.name}", field.box())) for field in fields)
    scene.show(
        "" if bound else scene.part(lambda bound: tag("p", "question", words(tr(STATEMENTS[bound])))),
        tag("div", "controls", *boxes),
        each("problem", remark("{{problem}}", "red")),
        unless(
            "problem",
            tag("p", "note", tr("Read as {{read}}."), data_reading="read"),
            each("hints", tag("p", "remark red", "{{hint}}", data_reading="hint", role="status")),
            readings(reading("answer", scene.part(answer), "{{answer}}", "blue")),
            panel(tr("If one thing changes"), tag("div", "meters", each("cases", case))),
        ),
        each("vacuous", remark(tr("The answer is 1 or more, so here the bound says nothing."), "red")),
    )
    return Explorer(scene, {})


def _read(name: str, typed: str) -> float:
    """The number in a box, or NaN if it will not do. |H| is given by its logarithm."""
    if name == "size":
        base, power, exponent = tidy(typed).partition("^")
        a, b = read_number(base, whole=not power), read_number(exponent) if power else 1
        return b * math.log(a) if "^" not in exponent and a >= 1 and 0 <= b <= 1e9 else math.nan
    value = read_number(typed, whole=name == "n")
    if name == "n":
        return int(value) if value.is_integer() and 1 <= value <= 1e15 else math.nan
    return value if (1e-6 if name == "eps" else 1e-100) <= value < 1 else math.nan


def _echo(name: str, value: float) -> str:
    if name != "size":
        return f"{SYMBOLS[name]} = {as_read(float(value))}"
    if value > 700:
        return f"|H| = exp({as_read(value)})"
    return "|H| = " + as_read(float(f"{math.exp(value):.12g}"))


def _written(unknown: str, value: float) -> str:
    if unknown == "n" and value < 1e12:
        return grouped(value)
    if value < 1e-300:
        return tr("below 1e-300")
    return tr("above 1e300") if value > 1e300 else number(value, digits=4)


def _facts(own: bounds.Bound | None, solve: str, bound: str = "", **typed: str) -> dict[str, Any]:
    given = {name: _read(name, typed[name]) for name in NEEDS if name in typed and name != solve}
    asked = {f"ask_{name}": True for name in given}
    for name, value in given.items():
        if math.isnan(value):
            return {**asked, "problem": tr(NEEDS[name])}

    def solved(size: float = 0, **known: Any) -> float:
        chosen = own or BOUNDS[bound](log_size=size)
        return getattr(chosen, {"n": "sample_size", "eps": "epsilon", "delta": "delta"}[solve])(**known)

    try:
        cases = [(tr("As given"), solved(**given))]
        for name, value in given.items():
            label, factor = CHANGES[name]
            changed = value + math.log(factor) if name == "size" else value * factor
            cases.append((tr(label), solved(**{**given, name: changed})))
    except ValueError as refusal:
        return {**asked, "problem": str(refusal)}
    answer = cases[0][1]
    lengths = [value if solve == "n" else min(value, 1) for _, value in cases]
    # Just over a half, so that Python and the browser round a tie the same way.
    shares = [math.floor(100 * length / max(*lengths, 1e-300) + 0.501) for length in lengths]
    return {
        **asked,
        "read": ", ".join(_echo(name, value) for name, value in given.items()),
        "hints": [
            {"hint": tr(hint, value=as_read(1 - given[name]))}
            for name, hint in SWAPS.items()
            if given.get(name, 0) > 0.5
        ],
        "answer": _written(solve, answer),
        "vacuous": solve != "n" and answer >= 1,
        "cases": [
            {"label": label, "result": _written(solve, value), "share": share}
            for (label, value), share in zip(cases, shares, strict=True)
        ],
    }
