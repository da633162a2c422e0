"""A page judges as the library does: the same verdict, reading and diagnosis. tests/keys covers the bank."""

import random

import pytest

from answers.in_page import disagreements
from answers.test_reading import PIECES
from answers.typed_numbers import AMBIGUOUS, READABLE, TOO_BIG, UNREADABLE, VERDICTS
from learnable.answers import Key, Part
from learnable.answers.pages import static_key
from learnable.language import LANGUAGES, using

KEYS = {"integer": Key(180), "number": Key(0.05), "formula": Key("N^2 - N + 2", slips={"Add 2.": "N^2 - N"})}


def under_each_kind(texts):
    return [(Part("a", kind), each, texts) for kind, key in KEYS.items() for each in (key, None)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_listed_verdicts(code):
    cases = [(Part("a", kind), each, texts) for kind, key, *_, texts in VERDICTS for each in (key, None)]
    cases += [(Part("a", "truth"), Key(True), ["true", "false"]), (Part("a", "choices"), Key("A"), ["none"])]
    with using(code):
        assert disagreements(cases + under_each_kind(UNREADABLE)) == []


def test_the_listed_spellings():
    assert (
        disagreements(under_each_kind([case[0] for case in READABLE + AMBIGUOUS] + UNREADABLE + TOO_BIG))
        == []
    )


def test_random_text():
    rng = random.Random(0)
    pieces = [*PIECES, *"nNdxεδ", "eps", "->", " so ", "at most", "x_1", "N", "N", "2", "2", "+", "*"]
    pieces += [
        " or ",
        " is ",
        " not ",
        " because ",
        " with ",
        " times ",
        " word ",
        " wrong ",
        " enough ",
        "个",
        "十",
        "180",
        "0.05",
        ", ",
    ]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(400)]
    assert disagreements(under_each_kind(texts)) == []


def test_what_floating_point_cannot_judge_is_left_to_python():
    for kind, key in [("integer", 3**40), ("number", "2^-1500"), ("formula", "2^(N^2 + 200)")]:
        assert static_key(Part("a", kind), Key(key)) is None
    assert static_key(Part("a", "integer"), Key(4, verify=bool)) is None
