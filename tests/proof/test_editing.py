"""What a reader's edit of a derivation is told."""

import json

import pytest

from learnable import growth, proof
from learnable.answers.statements import for_checker
from learnable.proof import editing
from learnable.proof.editing import Edit, editable

CHAPTER = proof.Setting({"P p": "probability", "M": "natural", "x": "real"})
UNION = CHAPTER.premise("the union bound", "P <= M*p")
CHAIN = CHAPTER.derive("P", ("<= M*p", UNION), ("<= M", "a probability"))
CASES = CHAPTER.derive(
    "abs(x) >= x",
    proof.case("x >= 0", "abs(x)", ("= x", "by definition")),
    proof.case("x < 0", "abs(x)", ("> 0", ""), ("> x", "")),
)


def edited(derivation, old="", new=""):
    original = json.loads(json.dumps(editable(derivation)))
    assert old in original["lines"]
    return Edit(original, for_checker).verdict(
        original["symbols"], original["given"], original["lines"].replace(old, new)
    )


@pytest.mark.parametrize(
    ("derivation", "old", "new", "verdict", "words"),
    [
        (CHAIN, "", "", "proved", "from the results it uses"),
        (CHAIN, "<= M*p", "<= M*p*1\n= p*M", "proved", "the union bound"),
        (CHAIN, "<= M*p", "<= M*p/2", "refuted", "does not follow"),
        (CHAIN, "<= M*p", "<= <b>", "unreadable", "Could not read"),
        (CASES, "", "", "proved", "by definition"),
        (CASES, "> 0", "> 1", "refuted", "is false"),
        (CASES, "case x >= 0", "case x > 0", "refuted", "the cases cover every value"),
        (CASES, "abs(x) >= x\n", "", "unreadable", "one claim"),
    ],
)
def test_an_edit_gets_its_own_verdict(derivation, old, new, verdict, words):
    found, html = edited(derivation, old, new)
    assert (found, words in html, "<b>&" in html) == (verdict, True, False)


def test_a_changed_step_loses_its_reason():
    assert "by definition" not in edited(CASES, "\n= x", "\n>= x")[1]


@pytest.mark.parametrize(
    ("symbols", "given", "lines", "verdict"),
    [
        ("x: positive", "", "x + 1 > x\n> 0", "proved"),
        ("x: real", "x > 1; x < 0", "x = 7", "undecided"),
        ("x", "", "x = x", "unreadable"),
        ("x: big", "", "x = x", "unreadable"),
        ("", "", "y = y", "unreadable"),
        ("", "", "\n", "unreadable"),
        ("", "", "# only a remark", "unreadable"),
        ("", "", "__import__('os')", "unreadable"),
    ],
)
def test_a_readers_own_work(symbols, given, lines, verdict):
    assert Edit({}).verdict(symbols, given, lines)[0] == verdict


def test_only_changed_steps_are_decided_again(monkeypatch):
    asked, decide = [], editing.decide
    monkeypatch.setattr(editing, "decide", lambda step, hints: asked.append(step) or decide(step, hints))
    assert edited(CHAIN, "\n<= M*p\n<= M", "\n<= M*p\n< M + 17")[0] == "proved"
    assert [str(step.claim) for step in asked] == ["M*p < M + 17"]


def test_a_remembered_step_does_not_outlive_its_hypotheses():
    texts = [("x: positive", ""), ("x: real", ""), ("x: real", "x > 0"), ("x: real", "x > -1")]
    assert [Edit({}).verdict(*text, "2*x\n> x")[0] for text in texts] == ["proved", "refuted"] * 2


@pytest.mark.parametrize(
    ("symbols", "given", "lines", "verdict", "words"),
    [
        ("N: natural, eps: positive", "", "2e^(-2N eps^2) <= 2", "proved", ""),
        ("x: real", "", "(x+1)(x-1) = x^2-1", "proved", ""),
        ("x y: real", "", "2xy <= x^2+y^2", "proved", ""),
        ("x, y, z: positive", "", "xyz ≠ 0", "proved", ""),
        ("eps: positive", "", "ε² > 0", "proved", ""),
        ("ε: positive", "", r"\frac{1}{\epsilon} \ge 0", "proved", ""),
        ("H: positive integer", "", "ln|H| >= 0", "proved", ""),
        ("H: real", "", "2|H|H = 2H²", "refuted", "is false"),
        ("x y: real", "x > 0, y > 0,5", "xy > 0", "proved", "0.5"),
        ("x: real", "", "1 + x <= e^x", "proved", ""),
        ("N: positive integer; e: real", "e = 1", "Ne = N", "proved", ""),
        ("N: natural", "", "Sum(C(N,i), (i, 0, N))\n= 2ᴺ", "proved", ""),
        ("x: real; f: positive function; E_in: positive", "", "xf(2x)x + E_{in} > 0", "proved", ""),
        ("x: real", "", "x > 2\nx > 1", "refuted", "begin the line with =&gt;"),
        ("x: real", "", "x > 1\nx > 2", "refuted", "begin the line with &lt;=="),
        ("x: real", "", "x > 2\n⟹ x > 1", "proved", ""),
        ("x y: real", "", "2xy\n< x²+y²", "refuted", r"&lt; x^{2} + y^{2}"),
        ("N: positive", "", "1/2N > 0", "unreadable", "1/(2*N)"),
        ("x: real", "", "xy > 0", "unreadable", "Declare y"),
        ("x: real", "", "x + Z_0 = 2x", "unreadable", "Declare Z_0"),
        ("x: real", "", "sin(x) <= 1", "unreadable", "trigonometry"),
        ("x: real", "", "Sum(2x, i) = 1", "unreadable", "first, last"),
        ("f: function", "", "f(" * 300 + "1", "unreadable", ""),
    ],
)
def test_lines_are_read_as_answers_are(symbols, given, lines, verdict, words):
    found, html = Edit({}, for_checker).verdict(symbols, given, lines)
    assert (found, words in html) == (verdict, True), html


@pytest.fixture(scope="module")
def induction():
    ch = proof.Setting({"N": "natural", "k": "positive integer", "B": "function"})
    about = {"for_all": "N k", "test": {"B": growth.bounding}, "over": {"N": range(5), "k": range(1, 5)}}
    edge = ch.premise("the edges", "B(N, k) = 1", given="N = 0 or k = 1", **about)
    step = ch.premise("recurrence", "B(N, k) <= B(N-1, k) + B(N-1, k-1)", given="N >= 1 and k >= 2", **about)
    return ch.derive(
        "B(N, k) <= 2^N",
        proof.case("N = 0 or k = 1", "B(N, k)", ("= 1", edge)),
        proof.case("N >= 1 and k >= 2", "B(N, k)", ("<= B(N-1, k) + B(N-1, k-1)", step), "<= 2*2^(N-1)"),
        induction="N",
    )


@pytest.mark.parametrize(
    ("old", "new", "values"),
    [
        ("\n= 1", "\n= 2", "B(0, 1) = 1"),
        (" + B(N-1, k-1)", "", "B(1, 2) = 2"),
        ("<= 2*2^(N-1)", "<= 2N", "B(2, 3) = 4"),
        ("<= 2*2^(N-1)", "<= 2*2^(N-1)\n= 2N", "N = 3"),
        ("<= 2^N", "<= N + 1", "B(2, 3) = 4"),
    ],
)
def test_a_false_edit_of_an_induction_fails_at_real_values_with_no_search(
    induction, old, new, values, monkeypatch
):
    monkeypatch.setattr(editing, "decide", None)
    verdict, html = edited(induction, old, new)
    assert (verdict, "is false" in html, values in html) == ("refuted", True, True), html


def test_an_unchanged_step_is_not_trusted_in_another_induction(induction):
    assert edited(induction, "<= 2*2^(N-1)", "<= 2^N")[0] == "proved"
    assert edited(induction, "B(N, k)\n= 1", "1\n= 1")[0] != "proved"  # true, but it leaves its case open
    original = {**editable(induction), "tables": {}}
    weaker = original["lines"].replace("<= 2^N", "<= 2^N + 1")  # too weak to carry its own step
    assert Edit(original).verdict(original["symbols"], "", weaker)[0] != "proved"


def test_an_induction_is_proved_again_under_another_hypothesis(induction):
    original = editable(induction)
    assert Edit(original).verdict(original["symbols"], "N + k > 0", original["lines"])[0] == "proved"


def test_a_function_has_no_table_unless_every_premise_about_it_was_tested_with_it():
    ch = proof.Setting({"n": "natural", "f": "function"})
    low = ch.premise("low", "f(n) <= n", for_all="n", test={"f": lambda n: 0}, over={"n": range(3)})
    high = ch.premise("high", "f(n) >= n", for_all="n")
    assert editable(ch.derive("f(n) <= n", using=low))["tables"] == {"f": {"0": "0", "1": "0", "2": "0"}}
    assert editable(ch.derive("f(n) = n", using=[low, high]))["tables"] == {}


@pytest.mark.parametrize(
    ("symbols", "lines", "verdict", "words"),
    [
        ("x: positive", "x >= exp(-140)", "refuted", r"x = \frac{"),
        ("eps epsilon: real", "eps\n<= epsilon", "unreadable", "would both print as"),
    ],
)
def test_a_false_step_that_is_hard_to_typeset_gets_a_verdict(symbols, lines, verdict, words):
    found, html = Edit({}).verdict(symbols, "", lines)
    assert (found, words in html) == (verdict, True)
