"""A small course with exercises of several kinds, and what a reader does on its page."""

from playwright.sync_api import expect

from learnable.answers import Key, variant
from tiny_course import HEADER, cell, edit, lend_runtime, write_course

IMPORT = cell("from learnable import answers")
STATEMENT = ":::{exercise} %s ★\n:label: %s\n:class: compute\nWork it out.\n:::\n\n"
SOLUTION = ":::{solution-start} %s\n:::\n\nThe secret of %s.\n\n%s:::{solution-end}\n:::\n\n"
EXERCISES = (
    HEADER
    + "# Exercises\n\n"
    + IMPORT
    + STATEMENT % ("First", "ex-first")
    + cell('answers.check("ex-first", a=answers.manual(""))')
    + STATEMENT % ("Second", "ex-second")
    + cell(
        'answers.check("ex-second",\n'
        '    a=answers.integer(""),  # how many\n'
        '    b=answers.number(""),  # how much\n'
        '    c=answers.choices(""),  # which\n'
        '    d=answers.truth(""),  # whether\n'
        '    e=answers.formula(""),  # in general\n)'
    )
    + STATEMENT.replace("out.", "out.\n\n**(a)** Double it.\n\n**(b)** Say why.") % ("Third", "ex-third")
    + cell('rng = answers.variant("ex-third", seed=0)\nrng.given(n=rng.randint(1000, 9999))')
    + ":::{dropdown} Hint\nAdd.\n:::\n\n"
    + cell('answers.check("ex-third",\n    a=answers.integer(""),  # twice n\n    b=answers.manual(""),\n)')
    + STATEMENT % ("Fourth", "ex-fourth")
    + cell(
        'def double(n):\n    ...\n\nanswers.check("ex-fourth",\n    a=answers.function(double),  # code\n)'
    )
    + "## Experiment\n\n"
    + cell("from ipywidgets import interact\ninteract(lambda n=1: print(n), n=(1, 5))")
)
KEYS = {
    "a": Key(731943, slips={"rounded down": 731942}),
    "b": Key(0.0271, slips={"A planted diagnosis.": 0.0542}),
    "c": Key("AC"),
    "d": Key(False),
    "e": Key("2N"),
}
ARGUMENTS = ", ".join(f"{name}=answers.Key({key.value!r}, {key.slips})" for name, key in KEYS.items())
DOUBLE = """def double(n):
    return 2 * n
answers.key("ex-fourth", a=answers.Key(double, cases=[3, 5]))"""
THIRD = """**(a)** By {doc}`the chapter <../chapters/one>`, $2 \\cdot {eval}`n` = {eval}`2 * n`$.

**(b)** It is a second copy.

:::{admonition} Rubric
:class: rubric-b
- (1) Speaks of a copy.
:::

""" + cell('n = answers.given("ex-third").n\nanswers.key("ex-third", a=2 * n)')
SOLUTIONS = (
    HEADER
    + "# Solutions\n\n"
    + IMPORT
    + SOLUTION % ("ex-first", "the first", "")
    + SOLUTION % ("ex-second", "the second", cell(f'answers.key("ex-second", {ARGUMENTS})'))
    + SOLUTION % ("ex-third", "the third", THIRD)
    + SOLUTION % ("ex-fourth", "the fourth", cell(DOUBLE))
)
EMPTY_EDITOR = ":::{admonition} Yours\n:class: your-derivation\nTry.\n:::\n"
CHAPTER = (
    HEADER
    + "# One\n\n"
    + cell(
        "from learnable import proof\n"
        'proof.derive("(1 + x)^2", ("= 1 + 2*x + x^2", "expand"), (">= 1 + 2*x", "a square"),\n'
        '             symbols={"x": "real"})'
    )
    + EMPTY_EDITOR
)
expect.set_options(timeout=90_000)


def write_practice(root):
    write_course(root)
    (root / "chapters/two.md").write_text("# Two\n", encoding="utf-8")
    (root / "chapters/one.md").write_text(CHAPTER, encoding="utf-8")
    lend_runtime(root)
    for folder, text in (("exercises", EXERCISES), ("solutions", SOLUTIONS)):
        (root / folder).mkdir()
        (root / folder / "one.md").write_text(text, encoding="utf-8")
    pair = "  - file: exercises/one\n    sections: [file: solutions/one]\n"
    edit(root / "_toc.yml", "  - file: chapters/two\n", "  - file: chapters/two\n" + pair)
    return root


def exercise(page, name):
    return page.locator(f"#ex-{name}")


def typed(form, prompt, text):
    """The verdict on `text`, once it has come."""
    box = form.get_by_label(prompt)
    box.fill(text)
    box.press("Control+Enter")
    output = form.locator(".self-check-part", has_text=prompt).locator("output:has(strong)")
    output.wait_for()
    return output


def drawn(seed):
    return variant("ex-third", seed).randint(1000, 9999)
