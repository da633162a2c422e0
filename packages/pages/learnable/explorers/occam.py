"""Chapter 4: Find-S and the decision-list learner, one step at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from .. import classes, experiments, learners
from ..language import tr, tr_as, tr_count, tr_later
from .controls import Again, Choice, Slider
from .markup import bits, grid, legend, panel, panels, reading, readings, remark, row, tag, words
from .scene import Scene
from .widget import Explorer

Bits = tuple[int, ...]
Rule = Callable[[Bits], int]

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CONJUNCTIONS: dict[str, Rule] = {
    "x₁ ∧ ¬x₃": lambda x: x[0] & (1 - x[2]),
    "x₂": lambda x: x[1],
    "x₁ ∨ x₂": lambda x: x[0] | x[1],
}
LISTS: dict[str, Rule] = {
    "x₁ ∨ (¬x₂ ∧ x₃)": lambda x: x[0] | ((1 - x[1]) & x[2]),
    tr_later("x₁ xor x₂"): lambda x: x[0] ^ x[1],
}
MOST_EXAMPLES = 20
ALL_RULES = tr_later("all")


def _literals(literals: Iterable[tuple[int, int]]) -> list[str]:
    return [f"{'' if value else '¬'}x{i + 1}".translate(LOWERED) for i, value in literals]


def _sample(target: Rule, variables: int, seed: int) -> list[tuple[Bits, int]]:
    return experiments.FiniteProblem([target], target, classes.cube(variables)).sample(MOST_EXAMPLES, seed)


def _targets(built_in: dict[str, Rule], own: Rule | None) -> dict[str, Rule]:
    if own is not None and not callable(own):
        raise TypeError(f"the target must be a function from a tuple of bits to 0 or 1, not {own!r}")
    return built_in if own is None else {tr_later("Yours"): lambda x: int(own(x)), **built_in}


def find_s(target: Rule | None = None) -> Explorer:
    """Find-S on 5 variables: each positive example strikes out the literals that it makes false.

    Controls: "Examples N" (0 to 20, with − and +; `n`), "Target" (x₁ ∧ ¬x₃, x₂, or x₁ ∨ x₂, which is no
    conjunction; `target`) and "Another sample" (`draw`; there are three). It shows the ten literals,
    the latest examples, and all 32 inputs with the hypothesis's mistakes marked.
    Readings: the hypothesis, its false negatives and false positives, and its true error for uniform inputs.
    `target` adds your own: a function of a tuple of five bits.

    >>> game = find_s()
    >>> game.value = {"n": 20}
    >>> game.readings["false_positives"]
    '0'
    """
    targets, inputs = _targets(CONJUNCTIONS, target), classes.cube(5)
    start = learners.all_literals(5)

    @cache
    def steps(target: str, draw: int) -> list:
        return list(learners.find_s_steps(_sample(targets[target], 5, seed=draw + 1)))

    def picture(target: str, draw: int, n: int) -> str:
        done = steps(target, draw)[:n]
        h, struck = (done[-1].hypothesis, done[-1].deleted) if done else (start, ())
        chips = []
        for literal, name in zip(start.literals, _literals(start.literals), strict=True):
            look = "blue" if literal in h.literals else "struck red" if literal in struck else "struck muted"
            chips.append(tag("span", f"chip {look}", name))
        kinds = [
            {(1, 1): "bit-1", (0, 0): "bit-0", (1, 0): "missed", (0, 1): "wrong"}[targets[target](x), h(x)]
            for x in inputs
        ]
        cells = (
            tag("span", f"bit {kind}", "".join(map(str, x))) for x, kind in zip(inputs, kinds, strict=True)
        )
        keys = {
            "block blue": tr("accepted"),
            "ring red": tr("false negative"),
            "block red": tr("false positive"),
        }
        if h == start:
            said = tr("The hypothesis is always false.")
        elif h.literals:
            said = tr("The hypothesis is {formula}.", formula=" ∧ ".join(_literals(h.literals)))
        else:
            said = tr("The hypothesis is always true.")
        missed, wrong = kinds.count("missed"), kinds.count("wrong")
        return (
            panels(
                panel(tr("Literals"), tag("div", "chips", *chips), _recent(done)),
                panel(tr("All 32 inputs"), tag("div", "inputs", *cells), legend(keys)),
            )
            + remark(said)
            + readings(
                reading("false_negatives", tr("False negatives"), missed),
                reading("false_positives", tr("False positives"), wrong),
                reading("error", tr("True error"), f"{missed + wrong}/32", "red"),
            )
        )

    scene = Scene(
        "find_s",
        tr("Find-S deletes a literal only when it must"),
        Slider("n", tr("Examples N"), range(MOST_EXAMPLES + 1), start=4, steps=True),
        Choice("target", tr("Target"), {name: tr(name) for name in targets}),
        Again("draw", tr("Another sample"), 3),
    )
    return Explorer(scene.show(scene.part(picture)), {})


def _recent(steps: list) -> str:
    lines = []
    for count, step in list(enumerate(steps, start=1))[-5:]:
        x, label = step.example
        effect = " ".join(_literals(step.deleted)) or (
            tr_as("deleted", "nothing") if label else tr("skipped")
        )
        lines.append(row(str(count), bits(x), str(label), effect, style="latest" * (count == len(steps))))
    return grid("ledger", ["", tr("Example"), tr("Label"), tr("Deletes")], lines)


def decision_list(target: Rule | None = None) -> Explorer:
    """Rivest's learner on 4 variables: pick a test met by one label only, drop those examples, repeat.

    Controls: "Examples N" (1 to 16, with − and +; `n`), "Entries built" (0 to 4, or all; `rules`),
    "Target" (x₁ ∨ (¬x₂ ∧ x₃), which is a 1-decision list, or x₁ xor x₂, which needs k = 2; `target`) and
    "Literals k" (1 or 2; `k`). It shows the list so far, the examples that each entry settles and those left,
    and says when no test will do. Readings: the examples left, and the finished list's true error for uniform
    inputs. `target` adds your own: a function of a tuple of four bits.

    >>> game = decision_list()
    >>> game.value = {"target": "x₁ xor x₂", "n": 16}
    >>> game.readings["remark"]
    'Stuck: no test of at most 1 literal is met by one label only. No 1-decision list fits.'
    """
    targets, inputs = _targets(LISTS, target), classes.cube(4)
    samples = {name: _sample(rule, 4, seed=2) for name, rule in targets.items()}

    @cache
    def steps(target: str, k: int, n: int) -> list:
        found: list = []
        with suppress(ValueError):  # the learner is stuck, and the steps so far show where
            for step in learners.rivest_steps(samples[target][:n], k):
                found.append(step)
        return found

    def picture(target: str, k: int, n: int, rules: int | str) -> str:
        every = steps(target, k, n)
        done = every[:rules] if isinstance(rules, int) else every
        left = done[-1].remaining if done else samples[target][:n]
        lines = [_rule_line(place, step) for place, step in enumerate(done)]
        lines += [row(tag("span", "muted", tr("not yet settled")), _examples(left))] if left else []
        error = "–"
        if not left:
            g = learners.rivest(samples[target][:n], k)
            error = f"{sum(g(x) != targets[target](x) for x in inputs)}/16"
            said = remark(tr("The list fits every example."), "green")
        elif len(done) == len(every):
            stuck = tr_count(
                "Stuck: no test of at most {n} literal is met by one label only. No {n}-decision list fits.",
                "Stuck: no test of at most {n} literals is met by one label only. No {n}-decision list fits.",
                k,
            )
            said = remark(stuck, "red")
        else:
            said = remark(tr("Among the examples left, look for a test that only one label meets."))
        shown = readings(
            reading("left", tr("Examples left"), len(left)), reading("error", tr("True error"), error, "red")
        )
        head = [tr("Entry"), tr("The examples it settles, as x₁x₂x₃x₄ → label")]
        return grid("rules", head, lines) + said + shown

    scene = Scene(
        "decision_list",
        tr("A decision list is built from the top"),
        Slider("n", tr("Examples N"), range(1, 17), start=10, steps=True),
        Slider("rules", tr("Entries built"), (0, 1, 2, 3, 4, ALL_RULES), start=ALL_RULES, steps=True),
        Choice("target", tr("Target"), {name: tr(name) for name in targets}),
        Choice("k", tr("Literals k"), {1: "1", 2: "2"}),
    )
    return Explorer(scene.show(scene.part(picture)), {})


def _examples(examples: Iterable[tuple[Bits, int]]) -> str:
    chips = (
        tag("span", f"bit bit-{label} wide", "".join(map(str, x)), f" → {label}") for x, label in examples
    )
    return tag("div", "chips", *chips)


def _rule_line(place: int, step: learners.RivestStep) -> str:
    test = " ∧ ".join(_literals(step.test.literals))
    if test:
        entry = tr("else if {test} then {label}") if place else tr("if {test} then {label}")
    else:
        entry = tr("else {label}") if place else tr("always {label}")
    return row(words(entry.format(test=test, label=step.label)), _examples(step.covered))
