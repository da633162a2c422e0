"""The explorers from Python: their output, their values, and the reader's own classes and bounds."""

import base64
import json
import math
import re
import zlib
from functools import cache
from html import unescape
from itertools import pairwise, product
from pathlib import Path

import pytest

from learnable import bounds, classes, experiments, explorers, language, learners
from learnable.answers import Key, Part
from learnable.answers.judging import judge
from learnable.explorers.controls import Choice
from learnable.explorers.template import fill

NAMES = [name for name in explorers.__all__ if name != "Explorer"]


@cache
def built(name):
    return getattr(explorers, name)()


def readings_at(explorer, **value):
    explorer.value = value
    return explorer.readings


@pytest.mark.parametrize("name", NAMES)
def test_the_output_is_a_widget_and_a_small_reproducible_page(name):
    data, _ = built(name)._repr_mimebundle_()
    assert set(data) == {"text/html", "text/plain", "application/vnd.jupyter.widget-view+json"}
    assert len(data["text/html"].encode("utf-8")) < 100_000
    again, _ = getattr(explorers, name)()._repr_mimebundle_()
    assert (again["text/html"], again["text/plain"]) == (data["text/html"], data["text/plain"])


@pytest.mark.parametrize("name", NAMES)
def test_no_frame_has_an_unfilled_hole_or_a_number_that_is_not_one(name):
    scene = built(name).scene
    parts = json.loads(zlib.decompress(base64.b64decode(scene.packed())))["parts"]
    frames = [scene.picture(scene.checked({})), *(frame for part in parts for frame in part["frames"])]
    assert not re.search(r"\{\{|_\{|\b(nan|inf|None)\b|np\.", "".join(frames))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_in_chinese_only_the_words_change(name):
    english = built(name)
    with language.using("zh"):
        chinese = getattr(explorers, name)()
    assert chinese.scene.options == english.scene.options
    assert chinese.readings.keys() == readings_at(english, **chinese.value).keys()
    parts = json.loads(zlib.decompress(base64.b64decode(chinese._packed)))["parts"]
    markup = chinese.scene.picture(chinese.value) + "".join(each for part in parts for each in part["frames"])
    text = " ".join(re.findall(r'(?:>|aria-label="|aria-valuetext=")([^<"]*)', markup))
    symbols = {"out", "log", "Find", "Sauer", "Littlestone", "Blumer", "Vapnik", "Devroye", "Parrondo"}
    assert set(re.findall(r"[A-Za-z][a-z]{2,}|[{}]", unescape(text))) <= symbols | {"Rademacher"}


def test_an_italian_calculator_reads_a_decimal_comma_and_its_own_thousands():
    with language.using("it"):
        calculator = explorers.calculator()
    size = readings_at(calculator, eps="0,005")["answer"]
    assert size == "1\u202f800"  # ln(8100)/0.005 = 1799.9
    assert readings_at(calculator, solve="eps", n=size)["read"].startswith("Letto come |H| = 81, N = 1800,")


@pytest.mark.parametrize("bound", [None, bounds.vapnik(d=3)], ids=["responds", "needs the kernel"])
def test_an_explorer_shown_later_keeps_the_language_it_was_made_in(bound):
    with language.using("it"):
        calculator = explorers.calculator(bound)
        at_once = calculator.html()
    assert calculator.html() == at_once


def test_setting_some_controls_leaves_the_others():
    tail = explorers.binomial_tail(p=0.3)
    tail.value = {"n": 100.0}
    assert tail.value == {"n": 100, "p": 0.3, "eps": 0.1, "sides": 1}
    exact = sum(math.comb(100, k) * 0.3**k * 0.7 ** (100 - k) for k in range(20))
    assert float(tail.readings["exact"]) == pytest.approx(exact, rel=5e-3)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("bounding_triangle", {"n": 9}, r"n must be one of \[0, 1"),
        ("bounding_triangle", {"N": 3}, "no control 'N'; it has n, k"),
        ("table_builder", {"rows": ["012"]}, "texts of 0s and 1s"),
        ("table_builder", {"rows": "010"}, "must be a list"),
        ("table_builder", {"n": 4}, "must have n = 4 digits"),
        ("shattering_game", {"points": []}, "1 to 6 triples"),
        ("shattering_game", {"points": [[1, 1, 1]] * 7}, "1 to 6 triples"),
        ("shattering_game", {"points": [[0.5, 1, 1]]}, "whole x and y"),
        ("calculator", {"eps": "1" * 41}, "at most 40 characters"),
        ("calculator", {"eps": None}, "a number or a text"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, value, message):
    explorer = built(name)
    before = explorer.value
    with pytest.raises(ValueError, match=message):
        explorer.value = value
    assert explorer.value == before


@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("no_free_lunch", learners.majority),
        ("version_space", classes.Conjunctions(2)),
        ("calculator", bounds.consistent),
        ("find_s", "x1"),
        ("shattering_game", classes.HalfSpaces(3)),
        ("bounds_against_truth", math.sqrt),
    ],
)
def test_the_wrong_kind_of_argument_is_refused(name, argument):
    with pytest.raises(TypeError, match="must|takes"):
        getattr(explorers, name)(argument)


def test_names_and_typed_text_stay_text():
    name = "<b>{{@0}}</b></script>"
    lunch = explorers.no_free_lunch({name: learners.majority})
    calculator = explorers.calculator()
    calculator.value = {"eps": '"><b>{{n}}</script>'}
    assert lunch.readings[name] == "3/5 + 2/5"
    for html in (lunch.html(), calculator.html()):
        assert html.count("</script>") == 2
        assert "<b>{{" not in html


def test_sections_repeat_hide_and_see_the_facts_around_them():
    layout = "{{#rows}}{{x}}{{unit}} {{/rows}}{{^rows}}none{{/rows}}{{#done}}{{@0}}{{/done}}"
    assert fill(layout, {"rows": [{"x": 1}, {"x": 2}], "unit": "m", "done": True}, ["<hr>"]) == "1m 2m <hr>"
    assert fill(layout, {"rows": []}) == "none"


def test_the_readers_learner_averages_one_half_too():
    parity = explorers.no_free_lunch({"Parity": lambda sample: lambda x: x % 2})
    assert parity.readings["Parity average"] == "1/2"


def test_a_version_space_of_the_readers_own_may_end_up_empty():
    rays = [lambda x, start=start: int(x >= start) for start in range(5)]
    space = explorers.version_space(experiments.FiniteProblem(rays, lambda x: x % 2, range(4)))
    assert readings_at(space, n=0)["size"] == "5 of 5"
    assert readings_at(space, n=40)["worst"] == "none"


def test_a_class_too_large_to_draw_is_refused():
    with pytest.raises(ValueError, match="1,000 hypotheses"):
        explorers.version_space(experiments.FiniteProblem([bool] * 1001, bool, [0, 1]))


def test_the_readers_targets_are_learned():
    assert readings_at(explorers.find_s(lambda x: x[4] == 0), n=20)["remark"] == "The hypothesis is ¬x₅."
    assert readings_at(explorers.decision_list(lambda x: x[3]), n=16)["error"] == "0/16"


def test_the_readers_bound_joins_the_others_where_its_conditions_hold():
    mine = bounds.Bound("Mine", "delta >= 2*exp(-2*N*eps**2)", requires=["N >= 100"])
    chart = explorers.bounds_against_truth(mine)
    assert chart.readings["Yours: Mine"] == f"{math.sqrt(math.log(40) / 2000):.4f}"
    assert readings_at(chart, n=50)["Yours: Mine"] == "none"


def test_no_bound_is_below_the_truth():
    chart = explorers.bounds_against_truth()
    for question in chart.scene.options["question"]:
        for n in chart.scene.options["n"]:
            shown = readings_at(chart, question=question, n=n)
            assert min(shown, key=lambda name: float(shown[name])) == "The truth"


def test_an_explorer_that_needs_the_kernel_says_so_on_a_static_page():
    html = explorers.calculator(bounds.vapnik(d=3)).html()
    assert "Run the notebook" in html
    assert "<script" not in html


def test_a_refusal_by_the_readers_bound_is_shown():
    assert "needs" in readings_at(explorers.calculator(bounds.vapnik(d=30)), solve="eps", n=5)["remark"]


def test_more_bins_never_fit_worse():
    bins = explorers.fit_and_penalty()
    errors = [float(readings_at(bins, bins=count)["e_in"]) for count in bins.scene.options["bins"]]
    assert all(finer <= coarser for coarser, finer in pairwise(errors))


def test_each_drill_key_follows_from_its_working_and_seeds_differ():
    drill = explorers.exam_drill(seed=1)
    assert drill.readings["question"] != built("exam_drill").readings["question"]
    for question in drill.scene.options["question"]:
        working = readings_at(drill, question=question, answer="", working=True)["working"]
        times, size, odds, eps = re.search(r"= \((\d+ )?ln (\d+) \+ ln (\d+)\)/([\d.]+),", working).groups()
        key = math.ceil((int(times or 1) * math.log(int(size)) + math.log(int(odds))) / float(eps))
        assert readings_at(drill, answer=key)["remark"] == f"✓ {key} is right."
        assert "rounded up" in readings_at(drill, answer=key - 1)["remark"]


def test_the_drill_says_to_round_up_an_answer_that_is_not_whole():
    drill = explorers.exam_drill()
    key = int(re.search(r"up to (\d+)", readings_at(drill, working=True)["working"])[1])
    for typed in (f"{key - 0.4:.1f}", f"{key - 1}"):
        assert (
            readings_at(drill, answer=typed)["remark"] == f"✗ {typed} is not it. A sample size is rounded up."
        )


def test_the_drill_shows_four_digits_and_judges_as_an_exercise_does():
    drill = explorers.exam_drill()
    for question in range(10):
        working = readings_at(drill, topic="error", question=question, answer="", working=True)["working"]
        power, base, inverse, n, shown = re.search(
            r"\((?:(\d+) )?ln (\d+) \+ ln (\d+)\)/(\d+) = (.*)\.$", working
        ).groups()
        key = (int(power or 1) * math.log(int(base)) + math.log(int(inverse))) / int(n)
        assert shown == f"{key:#.4g}"
        for typed in (shown, f"{key:.3g}", f"{key * 1.002:.4g}", f"{key * 1.0002:.4g}", f"{key * 100:.4g}"):
            result = judge(Part("a", "number"), Key(key, figures=4), typed)
            mark = "is right." if result.status == "right" else result.message
            assert readings_at(drill, answer=typed)["remark"].endswith(mark)


@pytest.mark.parametrize("name", NAMES)
def test_pressing_the_choice_that_is_selected_changes_nothing(name):
    for control in built(name).scene.controls.values():
        for value in control.values if isinstance(control, Choice) else ():
            [pressed] = re.findall(r'data-set="([^"]*)" aria-pressed="true"', control.draw(value))
            assert json.loads(unescape(pressed)) == {control.name: value}


def test_the_calculator_shows_what_it_read_and_hints_at_a_swap():
    calculator = explorers.calculator()
    assert "hint" not in calculator.readings
    shown = readings_at(calculator, size="2^1.585", delta="99%")
    assert shown["read"] == "Read as |H| = 3.00008, ε = 0.05, δ = 0.99."
    assert shown["hint"].endswith("not the confidence. For that confidence, type 0.01.")
    shown = readings_at(calculator, size="3^1000", eps="95%", delta="0.01")
    assert "exp(1098.61)" in shown["read"] and shown["hint"].endswith("For that accuracy, type 0.05.")


def test_the_sum_of_the_bad_events_stays_on_the_chart():
    scene = built("bad_events").scene
    for eps, kind in product(scene.options["eps"], scene.options["kind"]):
        picture = scene.picture({"count": 64, "eps": eps, "kind": kind})
        assert picture.count("lx-marker") == 2  # a marker off the chart is not drawn


def test_the_game_says_when_it_takes_no_more_points():
    game = explorers.shattering_game("thresholds", [[x, 0, 1] for x in range(5)])
    assert "limit" not in game.readings
    assert "at most 6" in readings_at(game, points=[[x, 0, 1] for x in range(6)])["limit"]
    assert "at least one" in readings_at(game, points=[[0, 0, 1]])["limit"]


def test_chapter_four_says_that_the_sixteen_examples_may_repeat():
    explorer = explorers.decision_list()
    explorer.value = {"n": 16, "rules": 0}
    inputs = re.findall(r"([01]{4}) → [01]", explorer.scene.picture(explorer.value))
    assert len(set(inputs)) < len(inputs) == 16
    chapter = (Path(__file__).parents[2] / "chapters/04-occam.md").read_text(encoding="utf-8")
    assert re.search(r"16\s+(examples|draws)[^.]*repeat", chapter)


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs" / "explorers.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL):
        exec(example, names)
    assert names["tail"].readings["exact"] == "0.0352"
    added = explorers.Explorer(names["scene"], {"n": 100})
    assert added.readings == {"eps": f"{math.log(81 / 0.05) / 100:.4f}"}
