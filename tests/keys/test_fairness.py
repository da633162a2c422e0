"""Over the whole bank: the judge asks what the statement asks, and a page judges as a notebook does."""

import math
import re
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import pytest

from answers.in_page import disagreements
from keys.test_bank import by_chapter, keyed_parts, near_misses
from learnable.answers import load_bank, read
from learnable.answers.judging import write
from learnable.answers.milestones import MIRRORED, Route, relation
from learnable.answers.pages import static_key

COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
PRECISION = re.compile(rf"({'|'.join(COUNTS)})\s+(significant\s+(?:figures|digits)|decimal\s+places)")


def of_kind(chapter, *kinds):
    """Each part of these kinds with one key, for the page's numbers and two other sets."""
    return [
        (variant, part, variant.keys[part.name], where)
        for variant, part, where in keyed_parts(chapter)
        if part.kind in kinds and not variant.keys[part.name].verify and where.endswith(("None", " 1", " 2"))
    ]


def passages(variant, part):
    """The part's own text, and then the whole statement."""
    statement = variant.exercise.statement
    own = re.search(rf"\*\*\({part.name}\)\*\*(.*?)(?=\*\*\([a-z]\)\*\*|\Z)", statement, re.DOTALL)
    return [own[1], statement] if own else [statement]


@by_chapter
def test_the_tolerance_is_what_the_statement_asks_for(chapter):
    for variant, part, key, where in of_kind(chapter, "number"):
        value = Decimal(f"{float(key.value):.12g}")
        asked = next(filter(None, map(PRECISION.search, passages(variant, part))), None)
        count = COUNTS[asked[1]] if asked else 3
        unit = Decimal(1).scaleb(-count if asked and "places" in asked[2] else value.adjusted() + 1 - count)
        down, up = (value.quantize(unit, way) for way in (ROUND_FLOOR, ROUND_CEILING))
        assert asked or down == up, f"{where} must say how many figures to give"
        for typed, status in [(down, "right"), (up, "right"), (down - unit, "wrong"), (up + unit, "wrong")]:
            assert variant.judge(part.name, f"{typed:f}").status == status, f"{where}: {typed} for {value}"


@by_chapter
def test_no_relation_that_contradicts_the_question_is_right(chapter):
    for variant, part, _, where in of_kind(chapter, "integer", "number", "formula"):
        answer, question = variant.answer(part.name), " ".join(passages(variant, part)[0].split())
        right = {
            sign
            for sign in ("=", "<=", ">=", "!=")
            if variant.judge(part.name, f"x {sign} {answer}").status == "right"
        }
        assert right in ({"="}, {"=", "<="}, {"=", ">="}), where
        if re.search(r"What is the least (number|sample)|How many examples does", question):
            assert ">=" in right, where
        if re.search(r"What (ceiling|upper bound) on|What is the largest \$", question):
            assert "<=" in right, where
        if re.search(r"What is (the|its) VC dimension", question):
            assert right == {"="}, where


@by_chapter
def test_a_derivation_with_no_real_step_earns_nothing(chapter):
    for variant, part, key, where in of_kind(chapter, "derivation"):
        if where.endswith("None"):
            first, *_, goal = read("\n".join(key.value), "derivation")
            mirrored = [f"{line.right} {MIRRORED[line.relation]} {line.left}" for line in (first, goal)]
            wrapped = [
                f"{form.format(line.left)} {line.relation} {form.format(line.right)}"
                for line, form in [(first, "{} + 1"), (goal, "exp({})"), (goal, "2*({})")]
            ]
            route = Route(read("\n".join(key.value), "derivation"), key)
            assert not any(route.shows_work(relation(line)) for line in (*mirrored, *wrapped)), where
            assert key.milestones and all(map(route.shows_work, route.milestones)), where
            assert variant.judge(part.name, f"{wrapped[0]}; {goal}").status == "manual", where


@pytest.mark.slow
@by_chapter
def test_a_page_gives_the_notebooks_results(chapter):
    cases = []
    for variant, part, key, _ in of_kind(
        chapter, "integer", "number", "formula", "truth", "choice", "choices"
    ):
        if static_key(part, key):
            answer = variant.answer(part.name)
            texts = [
                "",
                answer,
                *near_misses(part, key),
                *(write(part, slip, 4) for slip in key.slips.values()),
            ]
            if part.kind in ("integer", "number", "formula"):
                texts += [f"N >= {answer}", f"x <= {answer}", f"({answer})/7*7", answer.swapcase()]
            if part.kind == "number":
                texts += [f"{float(key.value) * scale:.{n}g}" for scale in (1, 1.004, 100) for n in (2, 3, 4)]
            cases.append((part, key, texts))
    assert disagreements(cases) == []


@pytest.fixture(scope="module")
def bank(pytestconfig):
    return load_bank(pytestconfig.rootpath)


def test_a_base_ten_logarithm_and_a_lost_delta_are_diagnosed(bank):
    variant = bank["ex-03-filter"].draw(1)
    size, eps, n = (variant.numbers[name] for name in ("size", "eps", "N"))
    delta = 1 - variant.numbers["confidence"]
    for slip, cost in [("base 10", math.log10(size / delta)), ("delta left out", math.log(size))]:
        assert variant.judge("a", str(math.ceil(cost / eps))).slip == slip
        assert variant.judge("b", f"{cost / n:.4g}").slip == slip


def test_factorials_may_be_undefined_at_the_edge_of_the_grid(bank):
    assert bank["ex-04-tests"].draw(1).judge("a", "1 + 2n + 4*n!/(2!*(n-2)!)").status == "right"


@pytest.mark.parametrize(
    ("label", "work", "status"),
    [
        ("ex-01-constants", "mu <= q(1-a) + a", "manual"),
        ("ex-06-needed", "(1-1/K)^N <= 2*eps", "manual"),
        ("ex-13-candidates", "2*M <= delta*exp(2*V*eps^2)", "manual"),
        ("ex-13-candidates", "ln(M) <= ln(delta/2*exp(2*V*eps^2))", "manual"),
        ("ex-11-implicit", "N^2 eps^2 - 2N eps <= Nb", "manual"),
        ("ex-11-implicit", "eps^2 - (2eps + b)/N <= 0", "manual"),
        ("ex-11-implicit", "(N*eps-1)^2 <= 1+N*b; -sqrt(1+N*b) <= N*eps-1 <= sqrt(1+N*b)", "right"),
        ("ex-16-alpha", "2 alpha <= ln((1-eps)/eps)", "manual"),
        ("ex-16-alpha", "exp(2 alpha) <= exp(ln((1-eps)/eps))", "manual"),
        ("ex-16-alpha", "e^(-2α) ≥ ε/(1-ε); -2α ≥ ln(ε/(1-ε))", "right"),
        ("ex-04-growing", "N^1/2 >= 2A ln(2)/eps", "manual"),
        ("ex-04-growing", "A^2 N ln2^2 <= eps^2 N^2/4", "manual"),
        ("ex-04-growing", "sqrt(N) >= 2A ln 2/ε", "right"),
    ],
)
def test_only_a_milestone_shows_the_work(bank, label, work, status):
    variant = bank[label].draw(1)
    (part,) = (name for name, key in variant.keys.items() if key.milestones)
    assert variant.judge(part, f"{work}; {variant.keys[part].value[-1]}; QED").status == status
