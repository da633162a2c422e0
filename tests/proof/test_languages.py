"""The checker's verdicts are the same in every language, and its words are the reader's."""

import html
import re

import pytest

from learnable import bounds, classes, growth, language, learners, proof
from learnable.proof.editing import Edit, editable

# What the reader typed or the book prints in any language, beside mathematics.
KEPT = {"SymPy", "exp", "abs", "real", "natural", "function", "integer", "case"}


def latin_words(text):
    text = re.sub(r"<style>.*?</style>|<pre.*?</pre>", "", text, flags=re.DOTALL)
    titles = re.findall(r'(?:title|aria-label)="(.*?)"', text)
    text = html.unescape(" ".join([re.sub(r"</?[a-z!][^<>]*>", " ", text), *titles]))
    in_formulas = re.findall(r"\\text\{(.*?)\}", text)
    text = re.sub(r"\\\(.*?\\\)|\$.*?\$", " ", text)
    return set(re.findall("[A-Za-z]{3,}", " ".join([text, *in_formulas]))) - KEPT


def induction(name="求和", reason="归纳"):
    page = proof.Setting({"n": "natural", "f": "function"})
    start = page.premise("起点", "f(0) = 0", test={"f": lambda n: n}, over={"n": [0]})
    step = page.premise(
        "递推",
        "f(n) <= f(n-1) + 1",
        for_all="n",
        given="n >= 1",
        test={"f": lambda n: n},
        over={"n": range(9)},
    )
    return page.derive(
        "f(n) <= n",
        proof.case("n = 0", "f(0)", ("= 0", start)),
        proof.case("n >= 1 and not n = 0", "f(n)", ("<= f(n-1) + 1", step), ("<= n", reason)),
        induction="n",
        name=name,
    )


def test_a_derivation_is_shown_in_chinese():
    with language.using("zh"):
        thing = proof.premise("非负", "f(Y) >= 0", for_all="Y", symbols={"Y": "any learner", "f": "function"})
        shown = induction()
        assert not latin_words(shown.html() + shown._as_markdown_() + thing.html())
    assert {"Case", "and", "not", "enumeration"} <= latin_words(induction().html())


@pytest.mark.parametrize(
    ("symbols", "given", "lines", "verdict"),
    [
        ("x: real", "x > 1", "x^2\n> x\n> 1", "proved"),
        ("x: real", "", "x^2 >= x", "refuted"),
        ("x: real", "", "x/x = 1", "refuted"),
        ("x: real", "", "x! > 0", "refuted"),
        ("x: real", "", "x > 1\nx > 0", "refuted"),
        ("x: real", "", "exp(x) < 2\n=> x > 0", "refuted"),
        ("x: real", "", "abs(x) >= x\ncase x > 0\nabs(x)\n= x", "refuted"),
        ("x: real", "x > 1; x < 0", "x = 7", "undecided"),
        ("x: real", "", "x + ", "unreadable"),
        ("x: real", "", "x(1) = y", "unreadable"),
        ("x: real", "", "x\n<= x\n>= x", "unreadable"),
        ("x", "", "x = x", "unreadable"),
    ],
)
def test_an_edit_gets_one_verdict_in_the_readers_words(symbols, given, lines, verdict):
    said = {}
    for code in language.LANGUAGES:  # English first, so that a remembered step would show its English
        with language.using(code):
            found, said[code] = Edit({}).verdict(symbols, given, lines)
        assert found == verdict
    assert not latin_words(said["zh"])
    assert said["it"] != said["en"]


def test_an_edit_of_a_translated_page_keeps_its_premises():
    with language.using("zh"):
        original = editable(induction())
        lines = original["lines"].replace("+ 1", "- 1")
        verdict, said = Edit(original).verdict(original["symbols"], original["given"], lines)
    assert (verdict, latin_words(said)) == ("refuted", set())


@pytest.mark.parametrize("name", ["求和（第 1 步）", "L'unione è «piccola»", "，"])
def test_a_script_runs_whatever_the_names(name, capsys):
    with language.using("zh"):
        script = induction(name, reason=name).sympy_script()
    exec(script, {"__name__": "__main__"})
    assert "Verified, given [1], [2]" in capsys.readouterr().out


def test_the_formula_sheet_has_only_names_in_latin_letters():
    english = bounds.catalogue()
    with language.using("zh"):
        for key, statement in bounds.catalogue().items():
            assert statement.latex == english[key].latex
            assert all(word[0].isupper() or word == "den" for word in latin_words(statement._repr_html_()))
            assert statement.guarantee != english[key].guarantee
            assert not any(latin_words(condition) - {"Find"} for condition in statement.conditions)


def test_the_librarys_reasons_are_translated():
    with language.using("zh"):
        rules = classes.DecisionLists(2).witness([(0, 0), (1, 0)], [0, 1])
        said = [repr(rules), growth.check(lambda n: 3**n).reason, growth.check_table("00 01 10 11", 2).reason]
        said += [step.reason for step in growth.greedy_search(3, 2)]
    assert not latin_words(" ".join(said))


def test_a_bound_for_consistent_learners_refuses_mistakes_in_any_language():
    models = {"constant": (lambda sample: lambda x: 0, bounds.consistent(size=2))}
    with language.using("it"), pytest.raises(ValueError, match="E_in = 0"):
        learners.srm([(0, 1)], models, delta=0.1)
