"""An exercise has the same parts, numbers, keys, slips and marks in every language."""

from functools import cache
from pathlib import Path

import pytest

from learnable.answers.judging import write
from learnable_course.course.course import Course

ROOT = Path(__file__).parents[2]
TRANSLATED = [(path.parts[-3], path.stem) for path in sorted(ROOT.glob("translations/*/exercises/*.po"))]
SEEDS = (None, 7)
pytestmark = pytest.mark.slow


@cache
def bank(language):
    return Course(ROOT).bank(language=language)


@cache
def facts(language, label):
    exercise = bank(language)[label]
    found = [exercise.difficulty, exercise.kind, bool(exercise.hint)]
    for part in exercise.parts:
        rubric = [criterion.marks for criterion in exercise.rubric(part.name)]
        found.append((part.name, part.kind, part.marks, part.options, part.needs, rubric))
    for variant in map(exercise.draw, SEEDS):
        found.append(variant.numbers)
        for name, key in variant.keys.items():
            part = exercise.part(name)
            values = [] if part.kind == "function" else [key.value, *key.slips.values()]
            found.append(([write(part, value) for value in values], list(key.slips), list(key.milestones)))
    return found


@pytest.mark.parametrize(("language", "chapter"), TRANSLATED)
def test_only_the_words_differ(language, chapter):
    assert list(bank(language)) == list(bank("en"))
    for label in (label for label, exercise in bank("en").items() if exercise.chapter == chapter):
        assert facts(language, label) == facts("en", label), label
    assert any(bank(language)[label].statement != each.statement for label, each in bank("en").items())
