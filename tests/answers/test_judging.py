"""Verdicts: right, wrong with a diagnosis, unreadable, and what was checked."""

import itertools
import math
from fractions import Fraction as Ratio
from functools import cache

import pytest
import sympy

from answers.typed_numbers import IN_SENTENCES, VERDICTS
from learnable import answers, classes
from learnable.answers import Key, Part
from learnable.answers.judging import answer_text, judge
from learnable.language import LANGUAGES, using


def verdict(kind, key, answer):
    return judge(Part("a", kind), key if isinstance(key, Key | None) else Key(key), answer)


@pytest.mark.parametrize(
    ("kind", "key", "right", "wrong"),
    [
        ("integer", 180, "ceil(ln(8100)/0.05)", "179.99"),
        ("integer", 3**200, "9^100", "9^100 + 1"),
        ("integer", math.inf, "infinite", "10^400"),
        ("integer", 3, "log(1000, 10)", "∞"),
        ("number", 0.1004999, "0.100", "0.0995"),
        ("number", 0.1171, "0.118", "0.1181"),
        ("number", 0.1171, "0.117", "0.1164"),
        ("number", -0.1179, "-0.117", "-0.119"),
        ("number", 0.118, "0.1185", "0.119"),
        ("number", 0, "0,0", "1e-30"),
        ("number", math.inf, "∞", "1"),
        ("number", Key(0.17, within=0.01), "0.16", "0.159"),
        ("truth", False, "falso", "T"),
        ("choice", "B", "[b]", "c"),
        ("choices", "CA", "a c", "a"),
        ("formula", "C(N+1, 2) + 1", "n²/2 + n/2 + 1", "C(N, 2) + 1"),
        ("formula", sympy.log(sympy.Symbol("H"), 2), "lg |H|", "log H"),
        ("formula", "2N", "N + N", "2N + 1"),
        ("formula", "2^N", "2*2^(N-1)", "N^N^N^N"),
        ("formula", "2^N", "4^(N/2)", "inf"),
        ("formula", Key("N - 2", over={"N": range(2, 9)}), "abs(N - 2)", "abs(N - 3)"),
        ("points", [1, 2], "[2, 1]", "(1, 2), (2, 1)"),
        ("table", [(0, 1), (1, 1)], "11 01", "11 01 01"),
    ],
)
def test_right_and_wrong(kind, key, right, wrong):
    assert verdict(kind, key, right).status == "right"
    assert verdict(kind, key, wrong).status == "wrong"


def test_missing_unreadable_manual_and_unchecked_are_kept_apart():
    assert verdict("integer", 180, " ").status == "missing"
    assert verdict("integer", 180, "lots").status == "unreadable"
    assert verdict("choice", "A", "F").status == "unreadable"
    assert verdict("manual", None, "By induction.").status == "manual"
    assert verdict("function", Key(abs, cases=[(1,)]), "raise SystemExit").status == "manual"
    assert verdict("integer", None, "180").status == "unchecked"
    assert verdict("integer", None, "lots").status == "unreadable"
    assert verdict("derivation", None, "x = 1 ± y; x <= 2").status == "unchecked"
    assert verdict("derivation", None, "x = 1 ± y").status == "unreadable"


def test_a_result_says_how_it_read_the_answer_and_what_it_checked():
    result = verdict("number", 4.39, "log 81")
    assert result.reading == "ln(81) ≈ 4.39445"
    assert result.checked == "Checked the value, to 3 significant figures."


def test_slips_are_diagnosed_and_never_beat_the_key():
    key = Key(180, slips={"rounded down": 179, "Count again.": 100, "log base": 180})
    assert "rounded down" in verdict("integer", key, "179").message
    assert verdict("integer", key, "100").message == "Count again."
    assert verdict("integer", key, "50").message == ""
    assert verdict("integer", key, "180").status == "right"


def test_any_shattered_set_is_accepted():
    plane = classes.HalfSpaces(2)
    key = Key([(0, 0), (1, 0), (0, 1)], verify=lambda points: len(points) == 3 and plane.shatters(points))
    assert verdict("points", key, "(5, 5), (-1, 2), (0.1, 7)").status == "right"
    assert verdict("points", key, "(0.1, 0.1), (0.2, 0.2), (0.3, 0.3)").status == "wrong"
    assert "2 entries" in verdict("points", key, "1, 2, 3").message
    assert "more points" in verdict("points", key, " ".join(f"({i}, {i * i})" for i in range(40))).message


def test_a_verifier_explains_itself_and_may_meet_values_outside_its_domain():
    key = Key(4, verify=lambda n: math.isqrt(n) ** 2 == n or "Not a square.", checks="that it is a square")
    assert verdict("integer", key, "49").checked == "Checked that it is a square."
    assert verdict("integer", key, "50").message == "Not a square."
    assert verdict("integer", key, "-1").status == verdict("integer", key, "inf").status == "wrong"


def test_functions_are_called_on_the_cases():
    def starter(n):
        """Not written yet."""
        ...

    key = Key(lambda n: [0.5**k for k in range(n)], cases=[(0,), (3,)])
    assert verdict("function", key, starter).status == "missing"
    assert verdict("function", key, lambda n: tuple(1 / 2**k for k in range(n))).status == "right"
    assert "For n = 0 it raises ZeroDivisionError" in verdict("function", key, lambda n: 1 / n).message
    assert verdict("function", key, lambda n: itertools.count()).status == "wrong"


def test_a_function_is_shown_its_shortest_failing_case():
    key = Key(lambda rows, n: len(rows) + n, cases=[([0] * 50, 1), ([0, 1], 3), ([], 0)])
    message = verdict("function", key, lambda *given: given[1]).message
    assert message == "For rows = [0, 1], n = 3 it returns 3, but should return 5."


STEP = 2


@cache
def halved(n):
    return 0 if n < STEP else 1 + halved(math.floor(n / STEP))


def depths(ns):
    return [Ratio(halved(n)) for n in ns]


def test_a_shown_function_brings_what_it_uses():
    exec(answer_text(Part("a", "function", function="levels"), Key(depths)), names := {})
    assert names["levels"]([1, 8]) == [0, 3]


def test_a_shown_upper_bound_is_rounded_up():
    shown = [answer_text(Part("a", "number"), Key(0.0760504, relation=sign)) for sign in ("<=", "=")]
    assert shown == ["0.07606", "0.07605"]


STEPS = Key(
    ["exp(-eps*N) <= delta", "-eps*N <= ln(delta)", "N >= ln(1/delta)/eps"],
    symbols={"N": "integer", "eps delta": "positive"},
)


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [
        ("-εN ≤ ln δ; εN ≥ ln(1/δ); -ln(δ)/ε ≤ N", "right", ""),
        ("-εN ≤ ln δ; N ≤ ln(1/δ)/ε; N ≥ ln(1/δ)/ε", "wrong", "to N <= ln(1/delta)/eps fails for"),
        ("-εN ≤ ln δ", "manual", "does not reach"),
        ("-εN ≤ ln δ; N ≥ ln(1/δ)/ε; N ≤ ln(1/δ)/ε", "manual", "does not agree"),
        ("-εN = ln δ; N ≥ ln(1/δ)/ε", "manual", "is not a step"),
        ("-εN ≤ ln δ; ln δ > 0; N ≥ ln(1/δ)/ε", "manual", "is not a step"),
        ("-εN ≤ ln δ, so N ≥ ln(δ)/ε", "wrong", "fails for"),
        ("e^(-εN) ≤ δ; N ≥ ln(1/δ)/ε", "manual", "main step"),
        ("N ≥ ln(1/δ)/ε; -εN ≤ ln δ; e^(-εN) ≤ δ", "right", ""),
        ("N ≥ ln(1/δ)/ε; ln(e^(-εN)) ≤ ln δ; e^(-εN) ≤ δ", "manual", "main step"),
        ("N ≥ ln(1/δ)/ε; -εN ≥ ln δ; e^(-εN) ≤ δ", "manual", "fails for"),
        ("-εN ≤ ln δ; N ≥ ln(1/δ)/ε = ln(δ)/ε", "manual", "does not agree"),
        ("-εN ≤ ln δ; N ≥ ln(1/δ)/ε = -ln(δ)/ε ≈ 59.9", "right", ""),
        ("-εN ≤ ln δ; x = 1 ± ε; Δ = εN; Δ ≥ ln(1/δ); N ≥ ln(1/δ)/ε", "right", ""),
        ("-εN log(e) ≤ log δ; -εN/ln(2) ≤ log δ", "manual", "is not a step"),
        ("-1.443 εN ≤ log2(δ)", "manual", "is not a step"),
        ("-eN ≤ ln δ", "manual", "is not a step"),
        ("N ≤ ln(1/δ)/ε (oops); -εN ≤ ln δ", "manual", "is not a step"),
        ("εN ≥ 2; -εN ≤ ln δ", "manual", "is not a step"),
        ("e^(-2εN) ≤ δ; e^(-εN) ≤ δ; -εN ≤ ln δ", "manual", "fails for"),
        ("x ≤ ln δ", "unreadable", "“x <= ln δ” could not be read"),
        ("Pr[BAD] ≤ e^(-εN) ≤ δ; -εN ≤ ln δ; N ≥ ln(1/δ)/ε", "right", ""),
        ("P(|ν - μ| > ε) ≤ δ; 1 - x ≤ e^(-x); |H| ≥ 1; -εN ≤ ln δ; N ≥ ln(1/δ)/ε", "right", ""),
        ("-εN ≤ ln δ; εN ≥ ±ln δ; N ≥ ln(1/δ)/ε", "manual", "“εN >= ±ln δ” could not be read"),
        ("-εN ≤ ln δ; so we get m ≤ ln(1/δ)/ε; N ≥ ln(1/δ)/ε", "manual", "could not be read"),
        ("ln|H| - εN ≤ ln δ; N ≥ ln(1/δ)/ε", "manual", "“ln|H| - εN <= ln δ” could not be read"),
        ("Pr[BAD] ≤ δ; -εN ≥ ln δ", "manual", "“Pr[BAD] <= δ” could not be read"),
    ],
)
def test_derivations_are_proved_step_by_step(typed, status, message):
    result = verdict("derivation", STEPS, typed)
    assert result.status == status and message in result.message


@pytest.mark.parametrize(("kind", "key", "status", "slip", "texts"), VERDICTS + IN_SENTENCES)
def test_the_verdict_is_fair(kind, key, status, slip, texts):
    results = {text: verdict(kind, key, text) for text in texts}
    assert {text: (one.status, one.slip) for text, one in results.items()} == dict.fromkeys(
        texts, (status, slip)
    )
    assert all(one.message for one in results.values() if slip or status == "unreadable")


def test_a_formula_is_told_which_letter_it_lacks():
    assert verdict("formula", "ln(H/delta)/eps", "ln(H)/eps").message == "The answer should depend on δ."


def test_a_key_refuses_settings_that_mean_nothing():
    for settings in ({"figures": 0}, {"relation": "=<"}):
        with pytest.raises(ValueError, match="a key takes"):
            Key(1, **settings)


GOAL = "N >= ln(1/delta)/eps"


@pytest.mark.parametrize(
    "middle",
    [
        "-eps*N <= ln(delta) (take logs)",
        "-eps*N <= ln(delta)  [ln of both sides]",
        "-eps*N <= ln(delta), taking logarithms",
        r"-\varepsilon N \le \ln\delta \quad \text{by monotonicity}",
        "-eps*N <= ln(delta) -- logs\n eps*N >= -ln(delta) (*(-1))",
        "-eps*N <= ln(delta) (2)",
        "-eps*N <= ln(delta) since ln is increasing",
        "-eps*N <= ln(2*delta) - ln (2)",
        "Take logs: -eps*N <= ln(delta)\nNow divide by -eps (a negative number).",
        "= -eps*N <= ln(delta)",
        "eps*N >= -ln(delta)\n = ln(1/delta)",
        "eps*N >= -ln(delta) = ln(1/delta)",
        "<= exp(ln(delta)) -> -eps*N <= ln (delta)",
        "eps*N >= (-ln delta)",
        "① -eps*N <= ln(delta) (N > 0) | :(-eps)",
        "1) -eps*N <= ln(delta); ln(a/b) = ln(a) - ln(b); delta < 1",
        "We want N >= ln(1/delta)/eps. Taking logs gives -eps N <= ln delta, and we divide by -eps < 0",
        "Passando ai logaritmi si ha -εN <= ln(δ) e quindi",
        "两边取对数，得-εN≤lnδ，两边同除以-ε",
        "（2）-eps*N <= ln(delta)（两边均为正）\n(ii) eps*N >= -ln(delta)（3）",
        "1.-eps*N <= ln(delta)\n2.2*eps*N >= -2*ln(delta)",
        "let x = eps N; exp(-x) <= delta; x >= ln 1/delta",
    ],
)
def test_a_step_may_carry_a_remark_or_continue_the_line_before(middle):
    assert verdict("derivation", STEPS, f"{middle}\n{GOAL}").status == "right"


@pytest.mark.parametrize(
    "middle",
    [
        "delta >= exp(-eps*N)",
        "exp(-N*eps) <= 1*delta; -ln(delta)/eps <= N",
        "exp(-eps*N) + 1 <= delta + 1",
        "ln(exp(-eps*N)) <= ln(delta)",
        "eps*exp(-eps*N) <= eps*delta",
        "-N <= -(ln(1/delta)/eps + 0)",
        "eps*N >= eps*ln(1/delta)/eps",
        "exp(N) >= exp(ln(1/delta)/eps)",
    ],
)
def test_a_line_that_only_restates_an_end_is_no_step(middle):
    result = verdict("derivation", STEPS, f"{middle}; {GOAL}")
    assert result.status == "manual" and "main step" in result.message


def test_each_link_of_a_chain_must_hold():
    key = Key(["2*x <= 2*y", "x <= y", "x + 1 <= y + 3"], symbols={"x y": "positive"}, direction="=>")
    assert verdict("derivation", key, "x <= y <= y + 2; x + 1 <= y + 3").status == "right"
    assert verdict("derivation", key, "x <= y; x + 1 <= y + 1 <= y + 3").status == "right"
    assert verdict("derivation", key, "x <= y = y + 2; x + 1 <= y + 3").status == "manual"


def test_a_translated_key_shows_its_wording_and_keeps_its_ids():
    from learnable.answers import running

    wording = {"Too few.": "Troppo pochi.", "that it is odd": "Verificato che è dispari.", "Even.": "È pari."}
    token = running.current.set(run := running.Run())
    odd = Key(3, verify=lambda n: n % 2 == 1 or "Even.", checks="that it is odd")
    answers.key("ex-demo", wording, a=Key(3, {"Too few.": 2}), b=odd)
    running.current.reset(token)
    slipped, even = verdict("integer", run.keys["a"], "2"), verdict("integer", run.keys["b"], "2")
    assert (slipped.slip, slipped.message) == ("Too few.", "Troppo pochi.")
    assert (even.message, even.checked) == ("È pari.", "Verificato che è dispari.")


@pytest.mark.parametrize("shown_in", LANGUAGES)
def test_a_key_that_is_a_word_is_shown_in_one_language_and_read_in_all(shown_in):
    keys = [
        (Part("a", "truth"), Key(True)),
        (Part("a", "truth"), Key(False)),
        (Part("a", "choices"), Key("")),
    ]
    with using(shown_in):
        shown = [answer_text(*pair) for pair in keys]
    assert (
        " ".join(shown)
        == {"en": "true false none", "it": "vero falso nessuna", "zh": "正确 错误 无"}[shown_in]
    )
    for code, (pair, text) in itertools.product(LANGUAGES, zip(keys, shown, strict=True)):
        with using(code):
            result = judge(*pair, text)
            assert (result.status, result.reading) == ("right", answer_text(*pair))


@pytest.mark.parametrize(
    "text", ["Step C is wrong", "It's C that doesn't follow", "Il passaggio C non è valido", "C步错了"]
)
def test_to_fault_a_step_chooses_it_only_where_the_faulty_step_is_asked_for(text):
    prompts = ["the first faulty step", "il primo passo errato", "出错的步骤", "the valid step", ""]
    parts = [Part("a", "choice", prompt, options="ABCD") for prompt in prompts]
    assert [judge(part, Key("C"), text).status for part in parts] == ["right"] * 3 + ["unreadable"] * 2


@pytest.mark.parametrize("text", ["C follows from the lemma", "C, the proof is fine there", "C is wrong"])
def test_words_that_may_clear_a_step_do_not_choose_it(text):
    part = Part("a", "choice", "the faulty step", options="ABCD")
    assert judge(part, Key("C"), text).status == "unreadable"
