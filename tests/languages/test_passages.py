"""What is offered to a translator, what a translation may change, and the page that comes of it."""

import ast

import pytest

from learnable import myst
from learnable_course.translation import cells, pages
from learnable_course.translation.passages import Passage, fault

SENTENCE = (
    r"**(a)** By {prf:ref}`the bound <thm-one>`, {eval}`n` of 1,200 rules have "
    r"$E_{\text{in}} \le 0.5 \text{ or less}$ in `run()`."
)
ITALIAN = (
    r"**(a)** In `run()` si ha $E_{\text{in}} \le 0.5 \text{ o meno}$ per {eval}`n` regole su 1200, "
    r"come dice {prf:ref}`il bound <thm-one>`."
)
PAGE = r"""(top)=
# A title

Two lines
of text, and $1{,}000$.

- first item
  goes on
- $x$

| Name | $N$ |
|---|---|
| one rule | $\lvert H \rvert$ |

Term
: Its meaning.

:::{exercise} Count them ★★
:label: ex-count

$$
a \text{ if true}
$$ (eq-one)

$$
E_{\text{in}} = 0
$$
:::

```{code-cell} ipython3
---
mystnb:
  figure:
    name: fig-one
    caption: |
      The curve
      of $\delta$.
  image:
    alt: A curve.
---
draw("true error")  # the label
```

```text
make lab
```

```{glossary}
zebra
  An animal.

ant
emmet
  Another.
```
"""


def test_order_and_words_may_change():
    assert fault(Passage(SENTENCE, "text"), ITALIAN) == ""
    assert fault(Passage("A {term}`sample` of $N$.", "text"), "$N$ 个{term}`样本集 <sample>`。") == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (r"\le", "<", "lacks"),
        ("0.5", "0,5", "lacks"),
        (r"\text{in}", r"\text{out}", "lacks"),
        ("o meno", "o 2", "adds 2"),
        ("`n`", "`m`", "adds {eval}`m`"),
        ("{eval}`n`", "{eval}`n` {eval}`n`", "adds {eval}`n`"),
        ("thm-one", "thm-two", "lacks {prf:ref}`thm-one`"),
        ("1200", "1.200", "lacks 1200"),
        ("run()", "esegui()", "lacks `run()`"),
        ("regole", "regole $x$", "adds $x$"),
        ("regole", "regole da 5$", "adds"),
        ("regole", "<script>regole</script>", "adds <script>"),
        ("regole", "<IMG src=x> regole", "adds <IMG"),
        ("regole", "[regole](elsewhere)", "adds ](elsewhere)"),
        ("**(a)** ", "**(b)** ", "must begin"),
        ("**(a)** ", "**(a)**", "must begin"),
        ("regole", "**规则。**很多", "would show"),
        ("regole", "regole\n\n:::", "one line"),
    ],
)
def test_a_translation_that_changes_a_fact_is_refused(old, new, cause):
    assert cause in fault(Passage(SENTENCE, "text"), ITALIAN.replace(old, new))


@pytest.mark.parametrize("translation", ["# Titolo", "- voce", ":::", "% nota", "(etichetta)="])
def test_a_paragraph_stays_a_paragraph(translation):
    english = "Some words" + "%" * translation.count("%")
    assert "no paragraph" in fault(Passage(english, "text"), translation)


def test_ones_and_zeros_may_become_digits():
    assert fault(Passage("3 ones and a zero", "text"), "3 个 1 和一个 0") == ""
    assert fault(Passage("3 ones", "text"), "3 个 0") == "it adds 0"


def test_a_relation_in_a_printed_line_stays():
    assert (
        fault(Passage("so d <= {d} at ε", "string"), "dunque d < {d} con δ") == "it lacks <=  ε; it adds <  δ"
    )


def test_a_cell_of_a_table_cannot_be_split():
    assert "table" in fault(Passage("one rule", "cell"), "una | regola")


def test_the_passages_of_a_page_are_its_words_and_nothing_else():
    assert [passage.english for passage in pages.passages(PAGE)] == [
        *("A title", "Two lines of text, and $1{,}000$.", "first item goes on", "Name", "one rule", "Term"),
        *("Its meaning.", "Count them", r"a \text{ if true}", "the label", "true error"),
        *(r"The curve of $\delta$.", "A curve.", "zebra", "An animal.", "ant", "Another."),
    ]


def test_a_translated_page_keeps_its_structure():
    words = {"zebra": "asino", "ant": "formica", "Count them": "Contale", "A curve.": 'Una "curva": sì'}
    page = pages.rewrite(PAGE, lambda passage: words.get(passage.english, passage.english))

    def structure(text):
        return [(block.name, block.option("label"), block.option("name")) for block in myst.read(text)]

    assert structure(page) == structure(PAGE)
    assert ":::{exercise} Contale ★★\n" in page
    assert r'alt: "Una \"curva\": sì"' in page
    assert r"$1\,000$" in page
    assert "- first item goes on\n- $x$" in page
    assert "asino\nzebra\n  An animal.\n\nformica\nant\nemmet\n  Another." in page


def test_whatever_lacks_a_translation_is_marked():
    page = pages.rewrite(PAGE, lambda passage: None)
    for marked in ("# A title", "one rule", "Count them", "# the label", "A curve.", "An animal."):
        assert f"{marked} [EN]" in page
    assert r"\text{[EN]}" in page
    assert "not translated yet.* [EN]" in page  # a string may be code, so it cannot take the mark itself


def test_formulas_and_names_in_a_cell_are_not_offered():
    source = """
ch = proof.Setting({"eps delta": "positive"}, given=["eps < delta"], show={"F": r"\\Pr[\\text{it fails}]"})
about = {"theorem": "thm-one", "for_all": "eps"}
fact = ch.premise("independence", "ghost", **about)
ch.derive("ghost", ("<= exp(-eps) and delta > 0", "take logarithms"), name="The claim")
print(f"N = {n} gives {eps:.2f}", f"{n}")
"""
    offered = []
    cells.rewrite(source, offered.append)
    assert [passage.english for passage in offered] == [
        *(r"\Pr[\text{it fails}]", "independence", "take logarithms", "The claim", "N = {n} gives {eps:.2f}")
    ]


@pytest.mark.parametrize("hostile", ['"); import os; ("', "{exit()}", "\\", "a\nb", '"""', "'{", "中文"])
def test_a_translation_in_code_is_only_ever_text(hostile):
    source = 'é = 2\nshown = [" some words ", f"there are {é:.1f} rules"]\ndef f():\n    """Does it."""'
    words = {"there are {é:.1f} rules": f"{hostile} {{é:.1f}}"}
    code, _ = cells.rewrite(source, lambda passage: words.get(passage.english, hostile))
    exec(code, names := {})
    assert names["shown"] == [f" {hostile} ", f"{hostile} 2.0"]
    assert names["f"].__doc__ == hostile


def test_a_key_keeps_its_english_and_gets_the_wording_beside_it():
    source = 'answers.key("ex-one", a=Key(2, slips={"rounded down": 1, "Too many.": 3, "Too few.": 0}))'
    code, _ = cells.rewrite(source, lambda passage: {"Too many.": "Troppi."}.get(passage.english))
    call, original = (ast.parse(text).body[0].value for text in (code, source))
    assert ast.literal_eval(call.args[1]) == {"Too many.": "Troppi.", "Too few.": "Too few. [EN]"}
    assert ast.dump(call.keywords[0]) == ast.dump(original.keywords[0])


@pytest.mark.parametrize(
    ("kind", "english", "translation"),
    [
        ("text", "It is -1.", "Vale 1."),
        ("text", "It is 5%.", "Vale 5."),
        ("text", "A claim[^a].", "Un enunciato."),
        ("text", "See [it][one].", "Vedi [qui][two]."),
        ("text", r"So $x \text{ holds}$.", r"Dunque $x \text{ vale \(+y\)}$."),
        ("comment", "a note", "nota\rn = n + n"),
        ("string", "%d rules of %s", "%s: %d regole"),
        ("string", "{:d} rules of {:.1f}", "{:.1f}: {:d} regole"),
    ],
)
def test_signs_notes_and_the_order_of_unnamed_fields_are_facts_too(kind, english, translation):
    assert fault(Passage(english, kind), english) == ""
    assert fault(Passage(english, kind), translation)


@pytest.mark.parametrize("source", [r'f"half of $\\frac{{n}}{{2}}$ is {n}"', 'f"it is { {6: 3}[n] }"'])
def test_braces_in_an_f_string_keep_their_meaning(source):
    code, _ = cells.rewrite(source, lambda passage: f"so {passage.english}")
    assert eval(code, {"n": 6}) == "so " + eval(source, {"n": 6})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```{csv-table}\nName,Size\nsmall,big\n```", None),
        ("```{toctree}\none\ntwo\n```", None),
        ("- $x$\n\n  | $a$ | $b$ |\n  |---|---|\n  | $c$ | $d$ |", None),
        ("[^a]: Word", "[^a]: Word [EN]"),
        ("[^a]: Two words\n[^b]: and more", "[^a]: Two words [EN]\n[^b]: and more [EN]"),
        (":::{note} Mind this\n:::", ":::{note} Mind this [EN]\n:::"),
        ("one line\\\nand another", "one line<br> and another [EN]"),
        ("> - in a\n>   quote", "> - in a quote [EN]"),
    ],
)
def test_myst_that_a_lecturer_adds_survives(text, expected):
    assert pages.rewrite(text, lambda passage: None) == (expected or text)
