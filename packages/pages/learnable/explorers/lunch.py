"""Chapter 1: whatever a learner gains on one target, it loses on the mirror target."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product

from .. import experiments
from .. import learners as library
from ..language import tr, tr_as, tr_later
from .controls import Options
from .markup import bit, button, grid, legend, meter, panel, panels, reading, readings, row, tag, words
from .scene import Scene
from .widget import Explorer

SIZE = 8
SEEN = {0: 1, 3: 1, 6: 0}
UNSEEN = [x for x in range(SIZE) if x not in SEEN]


def no_free_lunch(learners: Mapping[str, Callable] | None = None) -> Explorer:
    """Set the unseen labels, flip to the mirror target, and watch every learner average 1/2.

    Of eight points, three are seen. Controls: the five unseen labels of the target, each a button
    (`unseen`, such as ``"11100"``), and "Flip to the mirror". Majority, Minority and Nearest (neighbour)
    guess below, with their mistakes in orange. Readings: each learner's accuracy on the unseen points for
    this target and for its mirror, as two bars that always fill the track, and its average over all 32.
    `learners` maps names to your own: functions from a list of pairs (x, label) to a hypothesis.

    >>> no_free_lunch().readings["Nearest"]
    '5/5 + 0/5'
    """
    shown = tr if learners is None else str
    if learners is None:
        learners = {
            tr_later("Majority"): library.majority,
            tr_later("Minority"): library.minority,
            tr_later("Nearest"): library.nearest_neighbour,
        }
    if not isinstance(learners, Mapping) or not learners or not all(map(callable, learners.values())):
        raise TypeError("learners must map each name to a function from a sample to a hypothesis")
    trained = {name: learner(list(SEEN.items())) for name, learner in learners.items()}
    guesses = {name: [int(g(x)) for x in range(SIZE)] for name, g in trained.items()}
    fillings = ["".join(digits) for digits in product("01", repeat=len(UNSEEN))]

    def accuracy(name: str, target: tuple[int, ...]) -> Fraction:
        # Every target gives the same sample, so each learner is trained once, even a random one.
        return experiments.off_training_accuracy(lambda _: trained[name], target, SEEN)

    def table(unseen: str) -> str:
        target = _target(unseen)
        lines = [row(tag("b", "", tr("Target")), *(_label(target, x) for x in range(SIZE)))]
        for name, guess in guesses.items():
            marks = (
                "seen" if x in SEEN else "right" if guess[x] == target[x] else "wrong" for x in range(SIZE)
            )
            lines.append(row(words(shown(name)), *map(bit, guess, marks)))
        flipped = {"unseen": _unseen_labels(experiments.mirror(target, SEEN))}
        head = [tr("Point"), *(tr_as("column", "seen") if x in SEEN else "?" for x in range(SIZE))]
        flip = tag("div", "actions", button("button primary", tr("Flip to the mirror"), flipped))
        return grid("guesses", head, lines) + legend({"block red": tr("a wrong guess")}) + flip

    def scores(unseen: str) -> str:
        target, cells = _target(unseen), []
        for name in trained:
            pair = accuracy(name, target), accuracy(name, experiments.mirror(target, SEEN))
            gauge = tag("span", "gauge", meter(float(pair[0]), "green"), meter(float(pair[1]), "purple"))
            total = " + ".join(f"{share * len(UNSEEN)}/{len(UNSEEN)}" for share in pair)
            cells += [tag("span", "", words(shown(name))), gauge, tag("b", "", total, data_reading=name)]
        return tag("div", "meters", *cells)

    def averages() -> str:
        means = {
            name: sum(accuracy(name, _target(each)) for each in fillings) / len(fillings) for name in trained
        }

        return readings(*(reading(f"{name} average", shown(name), mean) for name, mean in means.items()))

    scene = Scene("no_free_lunch", tr("You choose the unseen labels"), Options("unseen", fillings, "11100"))
    scene.show(
        panels(
            panel(tr("Press a label under ? to change it"), scene.part(table)),
            panel(
                tr("Accuracy on the unseen points"),
                scene.part(scores),
                legend({"block green": tr("this target"), "block purple": tr("its mirror")}),
            ),
        ),
        panel(tr("Average accuracy over all {n} targets", n=len(fillings)), scene.part(averages)),
    )
    return Explorer(scene, {})


def _target(unseen: str) -> tuple[int, ...]:
    labels = SEEN | dict(zip(UNSEEN, map(int, unseen), strict=True))
    return tuple(labels[x] for x in range(SIZE))


def _unseen_labels(target: tuple[int, ...]) -> str:
    return "".join(str(target[x]) for x in UNSEEN)


def _label(target: tuple[int, ...], x: int) -> str:
    if x in SEEN:
        return bit(target[x], "seen")
    changed = (*target[:x], 1 - target[x], *target[x + 1 :])
    name = tr("Point {n} has label {label}: change it", n=x + 1, label=target[x])
    return button("switch", bit(target[x]), {"unseen": _unseen_labels(changed)}, aria_label=name)
