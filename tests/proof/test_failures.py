"""What a notebook shows for a step that fails."""

from unittest import mock

import pytest

from learnable import proof


def shown(*arguments, **options):
    """The Markdown that IPython displays in place of a traceback."""
    with pytest.raises(proof.StepError) as raised:
        proof.derive(*arguments, **options)
    with mock.patch("IPython.display.display") as display:
        for _ in range(2):
            assert raised.value._render_traceback_() == [f"StepError: {raised.value}"]
    display.assert_called_once()
    return display.call_args.args[0]["text/markdown"]


def test_a_false_step_is_typeset_in_the_pages_notation_with_its_counterexample():
    text = shown("size", (">= size^2", "wrong"), symbols={"size": "positive"}, show={"size": "|H|"})
    verdict, step, counterexample = text.split("\n\n")
    assert verdict == "**This step is false.**"
    assert step.startswith(r"$${|H|} \ge ")
    assert counterexample == "**Counterexample:** ${|H|} = 2$."


def test_fractions_and_the_values_of_a_function_are_typeset():
    assert r"$p = \frac{1}{2}$" in shown("p^2 >= p", symbols={"p": "probability"})
    assert "$f(1) = " in shown("f(1) >= 2", symbols={"f": "function"})


def test_an_undecided_step_is_not_called_false():
    text = shown("x > 0", symbols={"x": "real"}, given=["x > 1", "x < 0"])
    assert text == "**This step could not be proved.**\n\n$$x > 0$$"


def test_a_value_may_have_more_digits_than_a_formula():
    symbols = {"x": "positive", "f": "function"}
    assert r"$f\left(\frac{" in shown("f(x) > 0", symbols=symbols, given="x < 10^(-70)")


def test_names_that_print_alike_are_refused_in_a_false_step_too():
    with pytest.raises(proof.InputError, match="would both print as"):
        proof.derive("eps", "<= epsilon", symbols={"eps epsilon": "real"})
