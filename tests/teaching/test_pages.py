import pytest

from learnable_course.teaching.grading import judging
from learnable_course.teaching.papers.pages import prose, typed
from teaching.classroom import ADA, NICCOLO, WEI


def test_typed_maths_is_set_and_bad_tex_is_shown_as_it_was_typed():
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in typed("So $x^2$.")
    assert r"\nosuch &lt;i&gt;" in typed(r"$\nosuch <i>$")


@pytest.mark.parametrize(
    "text",
    ["<img src=x onerror=y>", "![a](http://127.0.0.1/x) [b](javascript:c)", r"$\text{<img src=x>}$"],
)
def test_typed_tags_links_and_images_stay_text(text):
    assert "<img" not in typed(text) and "<a " not in typed(text)


@pytest.mark.slow
def test_a_formula_that_the_converter_cannot_finish_is_shown_as_typed(room, monkeypatch):
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_ANSWER", 3)
    proofs = {NICCOLO: f"${'(' * 60}$", WEI: f"${'{' * 19_000}$", ADA: "$x^2$"}
    room.grade({f"{id}.ipynb": room.notebook(id, proof=proof) for id, proof in proofs.items()})
    assert [row["so far"] for row in room.grades().values()][:3] == ["6.5"] * 3
    assert "{" * 19_000 in room.feedback(WEI).read_text(encoding="utf-8")
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in room.feedback(ADA).read_text(encoding="utf-8")


def test_only_authors_get_tables():
    table = "|a|b|\n|-|-|\n|1|2|"
    assert "<table>" in prose(table) and "<table>" not in typed(table)


@pytest.mark.parametrize(
    "text",
    [
        "So\n\\begin{align}\na &= b \\\\ % why\n- c &= d\n\\end{align}\nand done.",
        r"\begin{eqnarray*} a &=& b \nonumber \\ c &\le& d \end{eqnarray*}",
        r"$$\begin{split} a &= b \end{split}$$",
        r"\begin{alignat}{2} a &= b \end{alignat}",
        "We have $$\na\n=\nb\n$$ here.",
        r"$$a \mbox{ if $x > 0$ and } b \qed$$",
        r"$a \mbox{ if } b$",
        *(r"\\(x^2\\)", r"\(y^2\)", r"\[z\]", r"$$x\tag{1}$$", r"$\sum_{\substack{i\\j}} x$"),
    ],
)
def test_what_jupyter_typesets_is_typeset(text):
    page = typed(text)
    assert page.count("<math") == 1 and "\\" not in page and "$" not in page and "why" not in page


def test_a_macro_lasts_and_a_proof_is_prose():
    page = typed(
        r"$\newcommand{\P}[1]{Q(#1)}\DeclareMathOperator{\E}{Mean}$"
        r"\begin{proof}So $\P{x}$, $\E y$.\end{proof}"
    )
    assert page.count("<math") == 3 and "<mi>Q</mi>" in page and "Mean" in page and "<code" not in page


def test_products_names_and_prices_stay_as_typed():
    assert (
        typed("**So** 2*3*4, __init__, $5 and $6.")
        == "<p><strong>So</strong> 2*3*4, __init__, $5 and $6.</p>\n"
    )


def test_code_is_not_typeset():
    assert "<math" not in typed("`\\begin{align}a\\end{align}`\n\n```\n$$\na\n$$\n```")
