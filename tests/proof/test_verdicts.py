"""True steps are proved, false ones are not, and bad input is refused."""

from fractions import Fraction

import pytest

from learnable import proof
from learnable.proof.core.theorems import Proposition
from learnable.proof.search import statements
from learnable.proof.search.library import LIBRARY
from learnable.proof.search.prover import Prover
from learnable.proof.search.statements import standard
from learnable.terms import parse_statement
from proof.book_steps import FALSE, TRUE, step


@pytest.mark.parametrize("name", TRUE)
def test_the_steps_of_the_book_are_proved(name):
    result = proof.check(**TRUE[name])
    assert result.verdict == "proved", result.reason


@pytest.mark.parametrize("case", FALSE, ids=lambda case: case["claim"][:50])
def test_false_steps_are_refuted(case):
    # No point can be checked against a premise about all values of a function.
    assert proof.check(**case).verdict == ("undecided" if case["assumes"] else "refuted")


@pytest.mark.parametrize("name", LIBRARY)
def test_standard_lemmas_are_proved_from_no_assumption(name):
    assert standard(name).assumptions == frozenset()


def test_a_dear_standard_lemma_is_proved_only_for_a_proof_that_cites_it(monkeypatch):
    asked = []
    monkeypatch.setattr(statements, "standard", lambda name: asked.append(name) or standard(name))
    row, symbols = "Sum(binomial(n, i), (i, 0, n))", {"n": "natural", "f": "function"}
    low = proof.premise("low", "f(n) <= 1", for_all="n", symbols=symbols)
    assert proof.check(f"f(n) = {row}", symbols, using=low).verdict == "undecided"
    assert "binomial theorem" not in asked
    assert proof.check(f"{row} = 2^n", symbols).theorem.assumptions == frozenset()
    assert "binomial theorem" in asked


def test_a_standard_lemma_that_cannot_be_proved_proves_nothing(monkeypatch):
    monkeypatch.setattr(statements, "standard", lambda name: None)
    claim = parse_statement("Sum(binomial(n, i), (i, 0, n)) = 2^n", {"n": "natural"})
    attempt = statements.Attempt(Proposition({"n": "natural"}, (), claim), statements.Hints(), 6000)
    assert attempt.run() is None


TRAPS = [
    step("0^n = 0", integer="n", given="n >= 0"),
    step("x^(-1) * x = 1", real="x"),
    step("x^n > 0", nonnegative="x", integer="n"),
    step("(x^2)^y = x^(2*y)", real="x y", given="x != 0"),
    step("(-1)^x * (-1)^x = 1", real="x"),
    step("(-2)^n > 0", integer="n"),
    step("x^2 >= x", real="x"),
    step("x > 0 => x >= 1", real="x"),
    step("0*log(x) = 0", real="x"),
    step("log(x, b)*log(b) = log(x)", positive="x b"),
    step("Sum(1/n, (i, 1, n)) = 1", integer="n", given="n >= 0"),
    step("Sum(1/i, (i, 0, n)) >= 0", integer="n"),
    step("Sum(1, (i, 1, n)) > 0", integer="n"),
    step("Sum(i, (i, 1, i)) = i^2", integer="i", given="i >= 1"),
    step("Sum(Sum(i, (i, 1, i)), (i, 1, n)) = Sum(i^2, (i, 1, n))", integer="n"),
    step("Sum(Sum(i, (j, 1, i)), (i, 1, n)) = Sum(Sum(j, (j, 1, i)), (i, 1, n))", integer="n"),
    step("Sum(1, (i, 1, x)) = x", positive="x"),
    step("binomial(n, 2) = n*(n - 1)/2", integer="n"),
    step("binomial(x, 1) = x", positive="x"),
    step("binomial(n, k) >= 1", integer="n k", given="n >= 0; k >= 0"),
    step("n! = n*(n - 1)!", integer="n", given="n >= 0"),
    step("floor(x) = x", real="x"),
    step("1/x <= 1/y", real="x y", given="y <= x; x != 0; y != 0"),
    step("f(x) = f(y)", real="x y", function="f"),
    step("x <= x^2", positive="x", hints=["x >= 1"]),
    step("2^n <= n + 1", integer="n", given="n >= 0", hints=["induction n"]),
]


@pytest.mark.parametrize("case", TRAPS, ids=lambda case: case["claim"][:50])
def test_edges_of_the_domain_are_refuted(case):
    assert proof.check(**case).verdict == "refuted"


@pytest.mark.parametrize(
    "case",
    [
        step("0.1 + 0.2 = 0.3"),
        step("0^0 = 1"),
        step("ceiling(ln(8100)/0.05) = 180"),
        step("n > 0 => n >= 1", integer="n"),
        step("Sum(1/i, (i, 1, 0)) = 0"),
        step("0 <= Min(a, b) <= sqrt(a*b) <= Max(a, b)", nonnegative="a b"),
        step("u^2 <= v => u <= sqrt(v)", real="u", positive="v"),
        step("Sum(a/2^j, (j, 1, n)) < a", positive="a", natural="n"),
        step(
            "Sum(Sum(f(i, j), (j, 1, m)), (i, 1, n)) = Sum(Sum(f(i, j), (i, 1, n)), (j, 1, m))",
            natural="m n",
            function="f",
        ),
        step("2^n >= n^2", integer="n", given="n >= 4"),
    ],
    ids=lambda case: case["claim"][:50],
)
def test_friendly_forms_are_proved(case):
    assert proof.check(**case)


def test_a_counterexample_comes_with_both_sides():
    result = proof.check("(x + 1)^2 = x^2 + 1", {"x": "positive"})
    assert result.counterexample == {"x": Fraction(1)}
    assert "left side is 4 and the right side is 2" in result.reason


@pytest.mark.parametrize(
    "given", [["x > 1", "x < 0"], ["x^2 < 0"], ["exp(x) <= x"], ["0 < n < 1"], ["log(1 + exp(-100)) <= 0"]]
)
def test_contradictory_hypotheses_prove_nothing(given):
    result = proof.check("x + n = n + x", {"x": "real", "n": "integer"}, given)
    assert result.verdict == "undecided" and "contradictory" in result.reason


def test_an_undecided_step_names_what_is_open():
    result = proof.check("n^5 != 2*m^5", {"n m": "positive integer"})
    assert result.verdict == "undecided" and "n^5 != 2*m^5" in result.reason


def test_running_out_of_work_is_undecided(monkeypatch):
    spend = Prover.spend
    monkeypatch.setattr(Prover, "spend", lambda prover, work: spend(prover, work * 10**6))
    assert "limit on work" in proof.check("ln(x) <= x", {"x": "positive"}).reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("y > 0", "unknown name 'y'"),
        ("__import__('os').getcwd() > 0", "expected"),
        ("x.real > 0", "expected an operator"),
        ("(x > 0", "unbalanced"),
        ("x 2 > 0", "expected an operator"),
        ("x(1 - x) > 0", "write \\* to multiply"),
        ("x + 1", "not a statement"),
        ("(x > 0) + 1 > 0", "needs a number"),
        ("x + " * 400 + "x > 0", "length"),
        ("(" * 40 + "x" + ")" * 40 + " > 0", "depth"),
        ("x^100000 > 0", "exponent"),
        ("9^9^9 > 0", "exponent"),
        ("exp(x, x) > 0", "argument"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        proof.check(text, {"x": "real"})


@pytest.mark.parametrize("symbols", [{"x": "complex"}, {"E": "real"}, {"x#": "real"}, ["x"]])
def test_bad_declarations_are_refused(symbols):
    with pytest.raises(proof.InputError):
        proof.check("1 > 0", symbols)
