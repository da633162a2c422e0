"""Chapter 10: exam questions with fresh numbers, marked as the reader types."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .. import bounds, growth
from ..classes import Boxes, HalfSpaces, Intervals
from ..language import tr, tr_later
from .controls import Choice, Field, Options
from .markup import button, number, remark, tag, words
from .scene import Computed, Scene
from .template import each
from .typed import as_read, read_number
from .widget import Explorer

QUESTIONS = 30  # on each topic
FIGURES = 4
EPSILONS = (0.01, 0.02, 0.04, 0.05, 0.08, 0.1, 0.2)
DELTAS = (0.001, 0.01, 0.02, 0.05, 0.1)
ROUND_UP = tr_later("A sample size is rounded up.")
OFF_BY_ONE = tr_later("Your VC dimension is off by one.")
CONFIDENCE = tr_later("δ is the chance of failure, not the confidence.")
BASE_2 = tr_later("This bound takes natural logarithms, not base 2.")
BASE_10 = tr_later("This bound takes natural logarithms, not base 10.")

Verdict = tuple[float, float, str]  # the middle of some values, how far they reach, and their diagnosis


@dataclass(frozen=True)
class Question:
    """`slips` pairs each answer that a usual mistake leads to with its diagnosis."""

    text: str
    key: float
    working: str
    slips: list[tuple[float, str]]


def _finite_class(rng: random.Random) -> tuple[str, int, str]:
    """A class in words, its size, and its logarithm as one would write it."""
    n = rng.randint(4, 40)
    free = tr("H holds the rules that set each of {n} Boolean variables to 0, 1 or “free”.", n=n)
    monotone = tr("H holds the conjunctions of {n} Boolean variables, with no negation.", n=n)
    listed = tr("H holds {n} hypotheses.", n=50 * n)
    return rng.choice(
        [(free, 3**n, f"{n} ln 3"), (monotone, 2**n, f"{n} ln 2"), (listed, 50 * n, f"ln {50 * n}")]
    )


def _percent(delta: float) -> str:
    return f"{100 * (1 - delta):g}%"


def _rounded_up(formula: str, key: int) -> str:
    return tr("{formula}, which rounds up to {key}.", formula=formula, key=key)


def _consistent(rng: random.Random) -> Question:
    (text, size, log), eps, delta = _finite_class(rng), rng.choice(EPSILONS), rng.choice(DELTAS)
    bound = bounds.consistent(size=size)
    key = bound.sample_size(eps=eps, delta=delta)
    asked = tr(
        "{about} By the bound |H| e^{{−εN}} ≤ δ, how many examples suffice for every consistent hypothesis "
        "to have error at most {eps}, with confidence {confidence}?"
    )
    return Question(
        asked.format(about=text, eps=eps, confidence=_percent(delta)),
        key,
        _rounded_up(f"N ≥ (ln |H| + ln(1/δ))/ε = ({log} + ln {1 / delta:g})/{eps}", key),
        [
            (key - 1, ROUND_UP),
            (bound.sample_size(eps=eps, delta=1 - delta), CONFIDENCE),
            (math.ceil(math.log2(size / delta) / eps), BASE_2),
            (math.ceil(math.log10(size / delta) / eps), BASE_10),
        ],
    )


def _error(rng: random.Random) -> Question:
    (text, size, log), n, delta = _finite_class(rng), 100 * rng.randint(2, 50), rng.choice(DELTAS)
    bound = bounds.consistent(size=size)
    key = bound.epsilon(n=n, delta=delta)
    asked = tr(
        "{about} One of them fits all of {n} examples. What limit on its error does the bound "
        "|H| e^{{−εN}} ≤ δ give, with confidence {confidence}? Give four significant digits."
    )
    return Question(
        asked.format(about=text, n=n, confidence=_percent(delta)),
        key,
        f"ε = (ln |H| + ln(1/δ))/N = ({log} + ln {1 / delta:g})/{n} = {number(key, FIGURES)}.",
        [
            (bound.epsilon(n=n, delta=1 - delta), CONFIDENCE),
            (key / math.log(2), BASE_2),
            (key / math.log(10), BASE_10),
            (
                math.sqrt(key / 2),
                tr_later("A consistent hypothesis needs no square root: that is Hoeffding's bound."),
            ),
        ],
    )


def _agnostic(rng: random.Random) -> Question:
    (text, size, log), eps, delta = _finite_class(rng), rng.choice(EPSILONS), rng.choice(DELTAS)
    sides = rng.choice((1, 2))
    bound = bounds.hoeffding(size=size, sides=sides)
    key = bound.sample_size(eps=eps, delta=delta)
    goal = f"E_{{out}} ≤ E_{{in}} + {eps}" if sides == 1 else f"|E_{{out}} − E_{{in}}| ≤ {eps}"
    other = bounds.hoeffding(size=size, sides=3 - sides).sample_size(eps=eps, delta=delta)
    asked = tr(
        "{about} By Hoeffding's inequality and the union bound, how many examples suffice for {goal} "
        "to hold for all of them, with confidence {confidence}?"
    )
    return Question(
        asked.format(about=text, goal=goal, confidence=_percent(delta)),
        key,
        _rounded_up(f"N ≥ (ln |H| + ln({sides}/δ))/(2ε²) = ({log} + ln {sides / delta:g})/(2 · {eps}²)", key),
        [
            (key - 1, ROUND_UP),
            (other, tr_later("Count the tails: one side takes ln(1/δ), and both take ln(2/δ).")),
            (bound.sample_size(eps=eps, delta=1 - delta), CONFIDENCE),
            (
                math.ceil(math.log(sides * size / delta) / eps**2),
                tr_later("The denominator is 2ε², with the 2."),
            ),
        ],
    )


def _geometric_class(rng: random.Random) -> tuple[str, int, str]:
    """A class in words, its VC dimension, and the rule that gives it."""
    n = rng.randint(2, 12)
    text, hypotheses, rule = rng.choice(
        [
            (tr("H holds the affine half-spaces of {space}."), HalfSpaces(n), f"{n} + 1"),
            (tr("H holds the half-spaces of {space} through the origin."), HalfSpaces(n, affine=False), ""),
            (tr("H holds the unions of at most {n} intervals of the line."), Intervals(n), f"2 · {n}"),
            (tr("H holds the axis-parallel boxes of {space}."), Boxes(n), f"2 · {n}"),
        ]
    )
    d = int(hypotheses.vc_dimension)
    return text.format(n=n, space=f"ℝ^{{{n}}}"), d, f"d = {rule} = {d}" if rule else f"d = {d}"


def _vc_sample(rng: random.Random) -> Question:
    (text, d, rule), eps, delta = _geometric_class(rng), rng.choice(EPSILONS), rng.choice(DELTAS)
    key = bounds.blumer(d=d).sample_size(eps=eps, delta=delta)
    natural = math.ceil((4 * math.log(2 / delta) + 8 * d * math.log(13 / eps)) / eps)
    asked = tr(
        "{about} By the bound N ≥ (4 log₂(2/δ) + 8d log₂(13/ε))/ε, how many examples suffice for a "
        "consistent learner, with ε = {eps} and confidence {confidence}?"
    )
    working = _rounded_up(f"N ≥ (4 log₂ {2 / delta:g} + {8 * d} log₂ {13 / eps:g})/{eps}", key)
    return Question(
        asked.format(about=text, eps=eps, confidence=_percent(delta)),
        key,
        tr("Here {dimension}. {working}", dimension=rule, working=working),
        [
            (key - 1, ROUND_UP),
            (natural, tr_later("This bound takes logarithms to base 2.")),
            (bounds.blumer(d=d).sample_size(eps=eps, delta=1 - delta), CONFIDENCE),
            *((bounds.blumer(d=d + off).sample_size(eps=eps, delta=delta), OFF_BY_ONE) for off in (-1, 1)),
        ],
    )


def _sauer(rng: random.Random) -> Question:
    d = rng.randint(1, 4)
    n = rng.randint(d + 2, 16)
    key = growth.bounding(n, d + 1)
    given = rng.choice([tr("A class has VC dimension {d}."), tr("A class has smallest break point {k}.")])
    asked = tr("{about} By Sauer's lemma, at most how many labellings can it give to {n} points?")
    terms = " + ".join(str(math.comb(n, i)) for i in range(d + 1))
    last_term = tr_later("The sum runs up to the VC dimension, which is the smallest break point minus 1.")
    return Question(
        asked.format(about=given.format(d=d, k=d + 1), n=n),
        key,
        tr("The sum of C({n},i) for i ≤ {d} is {terms} = {key}.", n=n, d=d, terms=terms, key=key),
        [
            (key - 1, tr_later("The sum starts at i = 0.")),
            (growth.bounding(n, d), last_term),
            (growth.bounding(n, d + 2), last_term),
            (n**d + 1, tr_later("That is a looser bound. Add up the binomial coefficients.")),
        ],
    )


TOPICS: dict[str, tuple[str, Callable[[random.Random], Question]]] = {
    "consistent": (tr_later("Sample size"), _consistent),
    "error": (tr_later("Error bound"), _error),
    "agnostic": (tr_later("Agnostic"), _agnostic),
    "vc": (tr_later("VC sample size"), _vc_sample),
    "sauer": (tr_later("Sauer's lemma"), _sauer),
}


def _distinct(make: Callable[[random.Random], Question], rng: random.Random) -> list[Question]:
    questions: dict[str, Question] = {}
    while len(questions) < QUESTIONS:
        question = make(rng)
        questions[question.text] = question
    return list(questions.values())


def exam_drill(seed: int = 0) -> Explorer:
    """Exam questions with fresh numbers, marked as you type.

    Controls: "Topic" (Sample size, Error bound, Agnostic, VC sample size, Sauer's lemma; `topic`), the box
    "Your answer" (`answer`), "New numbers" (`question`; 30 on each topic, and another `seed` gives others),
    and "Show the working" (`working`). The mark says how the answer was read and names the usual slips:
    rounding down, the wrong base of logarithms, the confidence for δ, a lost 2, d off by one.
    """
    rng = random.Random(seed)
    bank = {topic: _distinct(make, rng) for topic, (_, make) in TOPICS.items()}
    keys = {topic: list(map(_verdicts, questions)) for topic, questions in bank.items()}
    afresh = {"answer": "", "working": False}
    box = Field("answer", tr("Your answer"), "")
    scene = Scene(
        "exam_drill",
        tr("Work it out, and type the number"),
        Choice(
            "topic",
            tr("Topic"),
            {topic: tr(caption) for topic, (caption, _) in TOPICS.items()},
            resets=afresh,
        ),
        Options("question", range(QUESTIONS)),
        Options("working", (False, True)),
        box,
        computed=Computed(
            lambda topic, question, answer, working: _marked(answer, working, keys[topic][question]),
            "drill.js",
            {"keys": keys},
        ),
    )

    def text(topic: str, question: int) -> str:
        return tag("p", "question", words(bank[topic][question].text), data_reading="question")

    def solution(topic: str, question: int) -> str:
        return tag("p", "question", words(bank[topic][question].working), data_reading="working")

    def another(question: int) -> str:
        return button("button primary", tr("New numbers"), {"question": (question + 1) % QUESTIONS, **afresh})

    actions = tag(
        "div", "actions", scene.part(another), button("button", tr("Show the working"), {"working": True})
    )
    scene.show(
        scene.part(text),
        tag("div", "controls", box.box(), actions),
        each("blank", remark(tr("Your answer is marked as you type it."))),
        each(
            "unreadable", remark(tr("That cannot be read yet. Type one number, such as 312, 0.025 or 2.5%."))
        ),
        each("right", remark(tr("✓ {{read}} is right."), "green")),
        each("wrong", remark(tr("✗ {{read}} is not it. {{slip}}"), "red")),
        each("explained", scene.part(solution)),
    )
    return Explorer(scene, {})


def _verdicts(question: Question) -> list[Verdict]:
    """The key first, and then the slips."""
    from ..answers import judging, tolerance  # no other explorer needs the judge to be drawn
    from ..answers.tolerance import Span

    key = question.key
    if isinstance(key, int):
        # Whatever lies between the key and the integer below it was not rounded up.
        slips = [
            (Span(key - 0.5, 0.5) if text == ROUND_UP else Span(at), tr(text)) for at, text in question.slips
        ]
        spans = [(Span(key), ""), *slips]
    else:
        spans = [
            (tolerance.to_figures(key, FIGURES), ""),
            *((tolerance.roughly(at), tr(text)) for at, text in question.slips),
            *((span, judging.advice(name)) for name, span in tolerance.usual_slips(key, FIGURES)),
        ]
    return [(float(span.middle), float(span.reach), text) for span, text in spans]


def _marked(answer: str, working: bool, verdicts: list[Verdict]) -> dict[str, Any]:
    blank = not answer.strip()
    value = math.nan if blank else read_number(answer, size=verdicts[0][0])
    matches = [abs(value - middle) <= reach for middle, reach, _ in verdicts]
    readable = not math.isnan(value)
    return {
        "blank": blank,
        "unreadable": not blank and not readable,
        "right": matches[0],
        "wrong": readable and not matches[0],
        "read": as_read(value) if readable else "",
        "slip": verdicts[matches.index(True)][2] if any(matches) else "",
        "explained": working or matches[0],
    }
