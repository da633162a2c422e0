"""Chapter 14: the reader chooses the inputs, and tells the learner each time that it was wrong."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

from .. import classes, learners
from ..language import tr, tr_later
from .controls import Choice, Options
from .markup import bit, button, grid, out_of, panel, reading, readings, remark, row, tag, words
from .scene import Scene
from .widget import Explorer

TABLES = {
    tr_later("Thresholds"): [("0" * zeros).ljust(7, "1") for zeros in range(8)],
    tr_later("Intervals"): [
        *("0000", "1000", "0100", "0010", "0001", "1100", "0110", "0011", "1110", "0111", "1111"),
    ],
    tr_later("Lopsided"): [
        *("00000000", "00100000", "01000000", "01100000"),
        *("10010000", "10001000", "10000100", "10000010", "10000001"),
    ],
}
LEARNERS: dict[str, Callable[..., learners.Hypothesis]] = {
    tr_later("First that fits"): lambda H, sample: learners.version_space(H, sample)[0],
    tr_later("Halving"): learners.halving,
    tr_later("Optimal"): learners.standard_optimal,
}


class Game(NamedTuple):
    """A position: each of the learners looks only at the rows that are `alive`."""

    table: str
    learner: str
    alive: tuple[str, ...]
    mistakes: int = 0

    def __str__(self) -> str:
        numbers = "".join(f" h{TABLES[self.table].index(labels) + 1}" for labels in self.alive)
        return f"{self.table}, {self.learner}, {self.mistakes} wrong:{numbers}"


def adversary() -> Explorer:
    """Force as many mistakes as you can. Some row of the table must agree with all that you have said.

    Buttons choose the class (Thresholds, Intervals, Lopsided) and the learner (First that fits, Halving,
    Optimal). Under each point is the learner's prediction: press it to reveal the opposite label. One
    control, `game`, names the position. Readings: the mistakes so far, the hypotheses left, the most
    mistakes that can be forced from this learner, and the Littlestone dimension of the class.

    >>> game = adversary()
    >>> game.value = {"game": "Thresholds, Halving, 1 wrong: h5 h6 h7 h8"}
    >>> game.readings["left"], game.readings["record"]
    ('4 of 8', '3')
    """
    games = [_start(table, learner) for table, learner in product(TABLES, LEARNERS)]
    for game in games:  # the list grows until it holds every position
        games += [after for after in dict.fromkeys(_moves(game).values()) if after not in games]
    named = {str(game): game for game in games}
    scene = Scene("adversary", tr("You are the adversary"), Options("game", named))
    return Explorer(scene.show(scene.part(lambda game: _picture(named[game]))), {})


def _start(table: str, learner: str) -> Game:
    return Game(table, learner, tuple(TABLES[table]))


@cache
def _predictions(learner: str, alive: tuple[str, ...]) -> list[int]:
    H = classes.from_table(alive)
    return list(map(LEARNERS[learner](H, []), H.domain))


def _moves(game: Game) -> dict[int, Game]:
    """For each point at which the learner can still be wrong, the position after that mistake."""
    moves = {}
    for x, guess in enumerate(_predictions(game.learner, game.alive)):
        alive = tuple(labels for labels in game.alive if int(labels[x]) != guess)
        if alive:
            moves[x] = game._replace(alive=alive, mistakes=game.mistakes + 1)
    return moves


@cache
def _record(game: Game) -> int:
    return max(map(_record, _moves(game).values()), default=game.mistakes)


def _picture(game: Game) -> str:
    start, rows = _start(game.table, game.learner), TABLES[game.table]
    tables = Choice("game", tr("Class"), {str(_start(name, game.learner)): tr(name) for name in TABLES})
    rivals = Choice("game", tr("Learner"), {str(_start(game.table, name)): tr(name) for name in LEARNERS})
    again = tag("div", "control", button("button", tr("Start again"), {"game": str(start)}))
    return (
        tag("div", "controls", tables.draw(str(start)), rivals.draw(str(start)), again)
        + panel(tr("Press a prediction to say that it is wrong"), _board(game))
        + readings(
            reading("mistakes", tr("Mistakes"), game.mistakes, "red"),
            reading("left", tr("Hypotheses left"), out_of(len(game.alive), len(rows))),
            reading("record", tr("Most you can force"), _record(start)),
            reading("dimension", tr("Littlestone dimension"), _dimension(game.table)),
        )
        + remark(_comment(game, _record(start)))
    )


@cache
def _dimension(table: str) -> int:
    return learners.littlestone_dimension(classes.from_table(TABLES[table]))


def _board(game: Game) -> str:
    moves, guesses = _moves(game), []
    for x, guess in enumerate(_predictions(game.learner, game.alive)):
        sets = {"game": str(moves[x])} if x in moves else {}
        name = tr("Point {n}: say that {label} is wrong") if sets else tr("Point {n}: {label} is settled")
        name = name.format(n=x + 1, label=guess)
        shown = bit(guess, "" if sets else "seen")
        guesses.append(button("switch", shown, sets, aria_label=name, aria_disabled=None if sets else "true"))
    lines = [row(tag("b", "", tr("Learner")), *guesses)]
    for number, labels in enumerate(TABLES[game.table], 1):
        name = words(f"h_{{{number}}}")
        lines.append(
            row(name, *labels) if labels in game.alive else row(tag("s", "", name), *("·" for _ in labels))
        )
    return grid("guesses", [tr("Point"), *(str(x + 1) for x in range(len(guesses)))], lines)


def _comment(game: Game, record: int) -> str:
    if len(game.alive) > 1:
        return tr("Your move. Which point leaves you the most room?")
    ending = tr("It is possible to force {n}.", n=record)
    if game.mistakes == record:
        ending = tr("No adversary does better.")
    return tr("One hypothesis is left, so the learner will never be wrong again. {ending}", ending=ending)
