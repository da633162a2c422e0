"""Where the browser computes, it agrees with the library; and it draws what Python draws."""

import json
import math
import random
from itertools import product

import pytest

from learnable import explorers, language
from learnable.explorers import assets
from learnable.explorers.shattering import FAMILIES
from learnable.explorers.typed import read_number

NAMES = [name for name in explorers.__all__ if name != "Explorer"]
DEGENERATE = {
    "one point": [(5, 5)],
    "repeated": [(3, 3), (3, 3), (8, 1)],
    "three in line": [(0, 0), (6, 6), (12, 12)],
    "six in line": [(x, 4) for x in range(0, 12, 2)],
    "upright": [(4, y) for y in (0, 1, 2, 12)],
    "a square": [(2, 2), (8, 2), (8, 8), (2, 8)],
    "on a circle": [(11, 6), (9, 10), (6, 11), (1, 6), (2, 3), (10, 3)],
    "on an edge": [(0, 0), (12, 0), (6, 0), (6, 9)],
    "nearly in line": [(0, 0), (1, 1), (12, 11), (11, 10)],
    "the thinnest triangle": [(0, 0), (12, 11), (11, 10), (0, 12), (12, 0)],
    "a diamond": [(6, 0), (12, 6), (6, 12), (0, 6), (6, 6)],
}
TYPED = [
    *["180", " 180 ", "180.0", "0.05", ".05", "0,05", "0,050", "5%", "2,5 %", "1/20", "1e-3", "1E3", "+7"],
    *["3^4", "3**4", "3⁴", "10⁻²", "１８０", "-4", "−4", "-2^2", "0", "1,899", "1 899", "1.899", "1,234,567"],
    *["548.000", "9,411%", "2^1.585", "1,899/2", "577654.6", "1\u202f899", "0，05"],
    *["", " ", "abc", "1/0", "0^-1", "1e999", "9^999", "1..2", "5%%", "^2", "2^", "<b>", "{{n}}", "1,2,3"],
]


def in_browser(page, own, function, calls):
    """Call a function of an explorer's script once for each list of arguments."""
    page.add_script_tag(content=assets.script(own) + f"window.tested = {function};", type="module")
    page.wait_for_function("Boolean(window.tested)")
    run = "async (calls) => JSON.stringify(await Promise.all(calls.map((call) => tested(...call))))"
    return json.loads(page.evaluate(run, calls))


def assert_same_facts(page, explorer, values):
    scene = explorer.scene
    values = [scene.checked(value) for value in values]
    calls = [[value, scene.computed.data] for value in values]
    found = in_browser(page, scene.computed.script, "behaviour.facts", calls)
    for value, facts in zip(values, found, strict=True):
        assert facts == scene.facts(value), value


def boards():
    rng = random.Random(0)
    # Crowded boards are full of ties, and wide ones of thin margins.
    return [
        *DEGENERATE.values(),
        *(rng.choices(list(product(range(side), repeat=2)), k=6) for side in (3, 5, 13) * 25),
    ]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_game_finds_the_librarys_dichotomies_and_draws_true_witnesses(page, family):
    check = """(family, points) => behaviour.facts({ family, points }).tiles
        .filter((tile) => tile.verdict === "possible")
        .map((tile) => {
            const pen = document.createElement("canvas").getContext("2d");
            const shape = new Path2D(); // enlarged, or the canvas would round thin margins away
            shape.addPath(new Path2D(tile.shape), new DOMMatrix().scale(1000));
            const nudge = 0.02; // it also misjudges a point exactly level with the joint of two arcs
            const shaded = points.map(([x, y]) => +pen.isPointInPath(shape, 1000 * x, 1000 * y + nudge));
            return [tile.labels, shaded.join("")];
        })"""
    calls = [[family, [[x, y, 0] for x, y in board]] for board in boards()]
    for board, tiles in zip(boards(), in_browser(page, "shattering.js", check, calls), strict=True):
        inputs = [x for x, _ in board] if FAMILIES[family].dim == 1 else board
        expected = {"".join(map(str, labels)) for labels in FAMILIES[family].dichotomies(inputs)}
        assert {labels for labels, _ in tiles} == expected, board
        assert [labels for labels, shaded in tiles if labels != shaded] == [], board


def test_the_table_builder_agrees_on_every_small_table_and_on_random_wide_ones(page):
    rng, values = random.Random(0), []
    for n, k in product((2, 3, 4, 5), (1, 2, 3, 4)):
        rows = [format(code, f"0{n}b") for code in range(2**n)]
        if n <= 3:
            tables = [
                [row for row, kept in zip(rows, mask, strict=True) if kept]
                for mask in product((0, 1), repeat=2**n)
            ]
        else:
            tables = [rng.sample(rows, size) for size in range(2**n + 1)]
        values += [{"n": n, "k": k, "rows": table} for table in tables]
    assert_same_facts(page, explorers.table_builder(), values)


@pytest.mark.parametrize("code", ["en", "it"])
def test_the_calculator_agrees_from_tiny_to_huge(page, code):
    rng = random.Random(0)
    choices = {
        "bound": ["consistent", "one-sided", "two-sided"],
        "solve": ["n", "eps", "delta"],
        "size": ["1", "2", "81", "720", "3^20", "2^100", "3^100000", "1e6", "2^1.585", "1.000"],
        "n": ["1", "2", "180", "1000", "1e6", "1e12"],
        "eps": ["0.000001", "0.001", "0.05", "0.1", "1/3", "0.999"],
        "delta": ["1e-100", "1e-9", "0.01", "5%", "0.5", "0.999"],
    }
    values = [{name: rng.choice(options) for name, options in choices.items()} for _ in range(400)]
    for name, text in product(("size", "n", "eps", "delta"), ("", "0", "-1", "95", "1", "2.5", "x", "2^2^2")):
        values += [
            {name: text, "solve": solve} for solve in choices["solve"] if (name, text) != ("n", "2^2^2")
        ]
    with language.using(code):
        calculator = explorers.calculator()
    assert_same_facts(page, calculator, values)


def test_the_drill_marks_keys_slips_and_nonsense_alike(page):
    drill, values = explorers.exam_drill(), []
    for topic, keys in drill.scene.computed.data["keys"].items():
        for question, key in enumerate(keys):
            answers = [f"{middle:.{4 if middle < 1 else 10}g}" for middle, *_ in key]
            values += [{"topic": topic, "question": question, "answer": answer} for answer in answers]
        values += [{"topic": topic, "answer": text} for text in TYPED]
    assert_same_facts(page, drill, values)


@pytest.mark.parametrize("whole", [False, True])
def test_typed_numbers_are_read_as_the_library_reads_them(page, whole):
    found = in_browser(
        page, "drill.js", "readNumber", [[text, math.inf] if whole else [text] for text in TYPED]
    )
    for text, value in zip(TYPED, found, strict=True):
        expected = read_number(text, whole)
        assert value == (None if math.isnan(expected) else pytest.approx(expected, rel=1e-12)), text


@pytest.mark.parametrize("name", NAMES)
def test_after_any_settings_the_browser_shows_pythons_picture(page, name):
    explorer, rng = getattr(explorers, name)(), random.Random(0)
    scene = explorer.scene
    page.set_content("<div></div>")
    show = """async (state, values, pictures) => {
        const el = document.querySelector("div"), model = standIn(state);
        await widget.render({ model, el });
        return values.filter((value, place) => {
            model.set("value", value);
            const [shown, wanted] = [el.firstChild.cloneNode(true), el.firstChild.cloneNode()];
            wanted.innerHTML = pictures[place];
            // Any witness will do, and the two sides need not pick the same one.
            for (const form of [shown, wanted]) {
                form.querySelectorAll(".lx-region").forEach((path) => path.remove());
            }
            return !shown.isEqualNode(wanted);
        });
    }"""
    values = [
        scene.checked({"rows": []} if name == "table_builder" else {})
        | {control: rng.choice(options) for control, options in scene.options.items()}
        for _ in range(8)
    ]
    state = {"value": explorer.value, "_packed": scene.packed()}
    pictures = [scene.picture(value) for value in values]
    own = scene.computed and scene.computed.script
    assert in_browser(page, own, show, [[state, values, pictures]]) == [[]]
