"""Practice in the page: answer forms, kept answers, new numbers and Python, on a small course."""

import json

import pytest
from playwright.sync_api import expect

from commands import contents, learnable
from learnable.answers import Key, Part, variant
from learnable.answers.display import verdict_line
from learnable.answers.judging import judge
from serving import need_runtime, served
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
CHAPTER = (
    HEADER
    + "# One\n\n"
    + cell(
        "from learnable import proof\n"
        'proof.derive("(1 + x)^2", ("= 1 + 2*x + x^2", "expand"), (">= 1 + 2*x", "a square"),\n'
        '             symbols={"x": "real"})'
    )
    + ":::{admonition} Yours\n:class: your-derivation\nTry.\n:::\n"
)
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw Error() }})"
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The site in all languages, and that built next in the same course without solutions or npm."""
    root = write_course(tmp_path_factory.mktemp("course"))
    (root / "chapters/two.md").write_text("# Two\n", encoding="utf-8")
    (root / "chapters/one.md").write_text(CHAPTER, encoding="utf-8")
    lend_runtime(root)
    for folder, text in (("exercises", EXERCISES), ("solutions", SOLUTIONS)):
        (root / folder).mkdir()
        (root / folder / "one.md").write_text(text, encoding="utf-8")
    pair = "  - file: exercises/one\n    sections: [file: solutions/one]\n"
    edit(root / "_toc.yml", "  - file: chapters/two\n", "  - file: chapters/two\n" + pair)
    full, bare = tmp_path_factory.mktemp("full"), tmp_path_factory.mktemp("bare")
    learnable("build", root, "--out", full, "--language", "all")
    (root / "solutions/one.md").unlink()
    (root / "_build/runtime").unlink()
    assert learnable("build", root, "--out", bare).stdout.count("Left out Python") == 1
    return full, bare


@pytest.fixture
def form(page, editions):
    page.goto((editions[0] / "exercises/one.html").as_uri())
    yield exercise(page, "second")
    assert page.faults == []


@pytest.fixture
def address(editions):
    need_runtime()
    with served(editions[0]) as site:
        yield site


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


def check_options(form):
    for button in form.locator("[data-kind=choices], [data-kind=truth]").get_by_role("button").all():
        button.click()


def load(page, path, content):
    path.write_bytes(content)
    page.locator("[type=file]").set_input_files(path)


def saved_file(*entries):
    """As the last release wrote it, with no digests."""
    blank = {"exercise": "ex-second", "numbers": "", "status": "", "words": ""}
    return json.dumps({"format": 1, "answers": [blank | entry for entry in entries]}).encode()


def drawn(seed):
    return variant("ex-third", seed).randint(1000, 9999)


def test_the_page_gives_the_notebooks_verdicts(form):
    attempts = {
        ("a", "integer", "How many"): ["N ≥ 731.943", "731942", "731942.5", "3^4", "∞", "1/0", ""],
        ("b", "number", "How much"): ["2,71%", "0.0272", "0.0273", "0.0542", "ln(2)/10", "1,301"],
        ("e", "formula", "In general"): ["N + N", "N^2", "2 +"],
    }
    for (name, kind, prompt), texts in attempts.items():
        for text in texts:
            _, heading, words = verdict_line(name, judge(Part(name, kind), KEYS[name], text))
            assert f"({name}) {typed(form, prompt, text).text_content()}" == f"{heading} {words}"


def test_options_are_checked_and_a_changed_answer_loses_its_verdict(form):
    verdicts = form.locator("[data-kind=choices] output, [data-kind=truth] output")
    for option in ("A", "true"):
        form.get_by_label(option, exact=True).check()
    check_options(form)
    expect(verdicts).to_contain_text(["Wrong", "Wrong"])
    for option in ("C", "false"):
        form.get_by_label(option, exact=True).check()
    assert verdicts.all_text_contents() == ["", ""]
    check_options(form)
    expect(verdicts).to_contain_text(["Right", "Right"])


def test_boxes_left_alone_are_no_answer_and_none_is_one(form):
    check_options(form)
    verdict = form.locator("[data-kind=choices] output")
    expect(verdict).to_contain_text("Not answered yet")
    for option in ("A", "none"):
        form.get_by_label(option, exact=True).check()
    check_options(form)
    expect(verdict).to_contain_text("Wrong. Read as none.")


def test_what_cannot_run_here_leads_to_the_notebook(page, form, editions):
    assert "in the notebook" in exercise(page, "fourth").inner_text()
    assert "Not judged" in typed(exercise(page, "fourth"), "Code", "def double(n): return n").inner_text()
    address = page.get_by_role("link", name="Download the notebook to try this").get_attribute("href")
    assert b"interact(" in (editions[0] / "exercises" / address).read_bytes()
    assert page.locator("article .cell").count() == 0


def test_an_exercise_is_one_box_with_each_answer_line_under_its_part(page, form):
    text = exercise(page, "third").inner_text()
    pieces = ["Work it out", str(drawn(0)), "Double it", "Twice n", "Say why", "written this out", "Hint"]
    assert sorted(pieces, key=text.index) == pieces


def test_a_worked_solution_opens_in_place_and_follows_the_numbers(page, form):
    third = exercise(page, "third")
    first, second = third.locator(".self-check-worked").all()
    third.get_by_label("Twice n").fill("17")
    first.locator("summary").press("Enter")
    expect(first.locator("math")).to_contain_text(f"{drawn(0)}={2 * drawn(0)}")
    expect(third.get_by_label("Twice n")).to_be_in_viewport()
    assert "copy" not in third.inner_text()
    third.get_by_role("button", name="New numbers").click()
    expect(first.locator("math")).to_contain_text(f"{drawn(1)}={2 * drawn(1)}")
    assert first.get_by_role("link").get_attribute("href").endswith("/chapters/one.html")
    second.locator("summary").click()
    expect(second).to_contain_text("Speaks of a copy")
    second.get_by_role("link", name="The whole solution for set 1").click()
    expect(page.locator("details[open] math").last).to_contain_text(f"{drawn(0)}={2 * drawn(0)}")
    assert not page.get_by_text("The secret of the first").is_visible()
    page.get_by_role("link", name="Back to the statement").click()
    page.wait_for_url("**/exercises/one.html#ex-third")


def test_a_solution_with_no_marked_parts_is_whole_under_each(form):
    form.get_by_text("Worked solution").nth(2).click()
    expect(form.get_by_text("The secret of the second")).to_be_visible()


def test_without_solutions_the_page_only_reads(page, editions):
    full, bare = editions
    fetched = b"".join(contents(full)[f"_static/practice/exercises/one{end}.js"] for end in ("", "-worked"))
    for secret in (b"731943", b"A planted diagnosis", b'"code":', b"The secret of", b"Speaks of a copy"):
        assert secret in fetched
        assert not [name for name, data in contents(bare).items() if secret in data and "one" in name]
    page.goto((bare / "exercises/one.html").as_uri())
    output = typed(exercise(page, "second"), "How many", "731 943")
    assert "Not judged. Read as 731943." in output.text_content()
    assert page.get_by_text("Worked solution").or_(page.get_by_text("Show the key")).count() == 0
    exercise(page, "third").get_by_role("button", name="New numbers").click()
    expect(page.locator(".exercise-given")).to_contain_text(f"n={drawn(1)}")
    assert page.faults == []


def test_reading_a_page_fetches_no_judge_no_key_and_no_python(page, address):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for name in ("chapters/one", "exercises/one"):
        page.goto(f"{address}/{name}.html", wait_until="networkidle")
    ours = {url.split("/")[-1].split("?")[0] for url in asked if "_static/exercises" in url}
    assert ours == {"exercises.css", "progress.js", "self-check.js"}
    assert not [url for url in asked if "/python/" in url or "/practice/" in url]


def test_answers_are_kept_for_each_set_of_numbers(page, form):
    third, numbers = exercise(page, "third"), page.locator(".exercise-numbers")
    assert "Right" in typed(third, "Twice n", str(2 * drawn(0))).inner_text()
    third.get_by_role("button", name="New numbers").press("Enter")
    expect(numbers).to_contain_text(f"n={drawn(1)}")
    expect(numbers).to_contain_text("seed=1")
    assert third.get_by_label("Twice n").input_value() == ""
    assert "Wrong" in typed(third, "Twice n", str(2 * drawn(0))).inner_text()
    page.reload()
    expect(third.locator("output").first).to_contain_text("Wrong")
    third.get_by_role("button", name="Show the key").click()
    expect(third.locator(".self-check-key").first).to_contain_text(f"Key: {2 * drawn(1)}")
    third.get_by_label("Set of numbers").select_option("Set 1")
    expect(third.locator("output").first).to_contain_text("Right")
    expect(third.locator(".self-check-key").first).to_be_empty()
    third.get_by_label("I have written this out").check()
    expect(page.locator(".practice-count")).to_have_text("1 of 4 done")


def test_progress_is_saved_cleared_and_loaded_and_a_bad_file_loses_nothing(page, form, tmp_path):
    typed(form, "How many", "<b>7</b>")
    page.get_by_label("I have written this out").first.check()
    page.get_by_role("link", name="Your progress in the course").click()
    standings, said = page.locator(".practice-standing"), page.locator(".practice-controls output")
    expect(standings).to_have_text(["done", "started", "", ""])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["format"] == 1

    refused = {b"<html>": "not a record", b'{"format": 2}': "format 2", b" " * 6_000_000: "larger than"}
    for content, words in {**refused, b'{"format": 1, "answers": [null]}': "not a record"}.items():
        load(page, tmp_path / "file.json", content)
        expect(said).to_contain_text(words)
        expect(standings).to_have_text(["done", "started", "", ""])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear").click()
    expect(standings).to_have_text([""] * 4)
    load(page, tmp_path / "file.json", b"\xef\xbb\xbf" + saved)
    expect(standings).to_have_text(["done", "started", "", ""])
    page.get_by_role("link", name="Second").click()
    expect(form.get_by_label("How many")).to_have_value("<b>7</b>")


def test_two_tabs_keep_each_others_answers(page, form):
    other = page.context.new_page()
    other.goto(page.url)
    typed(exercise(other, "second"), "How much", "0.5")
    expect(form.get_by_label("How much")).to_have_value("0.5")
    typed(form, "How many", "7")
    other.reload()
    boxes = [exercise(other, "second").get_by_label(name) for name in ("How many", "How much")]
    assert [box.input_value() for box in boxes] == ["7", "0.5"]


def test_two_tabs_keep_their_own_numbers_and_both_answers_to_one_part(page, form):
    other = page.context.new_page()
    other.goto(page.url)
    typed(form, "How many", "7")
    typed(exercise(other, "second"), "How many", "8")
    exercise(other, "third").get_by_role("button", name="New numbers").click()
    typed(exercise(other, "second"), "How much", "0.5")
    expect(form.get_by_label("How much")).to_have_value("0.5")
    assert form.get_by_label("How many").input_value() == "7"
    for tab, seed in ((page, 0), (other, 1)):
        tab.reload()
        expect(tab.locator(".exercise-given")).to_contain_text(f"n={drawn(seed)}")
    assert form.get_by_label("How many").input_value() == "8"
    assert form.locator(".self-check-earlier li").all_text_contents() == ["7"]


def test_neither_a_blank_nor_a_loaded_file_loses_an_answer(page, form, tmp_path):
    form.get_by_label("How many").press_sequentially("123")
    form.get_by_label("How much").fill("0.5")
    form.get_by_label("In general").fill("N")
    for _ in range(3):
        form.get_by_label("How many").press("End")
        form.get_by_label("How many").press("Backspace")
    page.get_by_role("link", name="Your progress in the course").click()
    long_ago, ahead = {"at": 1}, {"at": 10**14}
    entries = [{"part": "a", "text": "45"} | long_ago, {"part": "b", "text": ""} | ahead]
    load(page, tmp_path / "file.json", saved_file(*entries, {"part": "e", "text": "3N"} | ahead))
    expect(page.locator(".practice-controls output")).to_contain_text("Loaded")
    page.get_by_role("link", name="Second").click()
    for prompt, text in {"How many": "45", "How much": "0.5", "In general": "3N"}.items():
        expect(form.get_by_label(prompt)).to_have_value(text)
    assert form.locator(".self-check-earlier li").all_text_contents() == ["123", "N"]


def test_a_verdict_from_another_key_is_given_again_and_no_code_is_run(page, form, tmp_path):
    page.get_by_role("link", name="Your progress in the course").click()
    right = {"status": "right", "words": "Once.", "at": 1}
    code = {"exercise": "ex-fourth", "part": "a", "text": "def double(n): return 0", "digest": "old"}
    typed_before = [{"part": "a", "text": "5", "digest": "old"}, {"part": "b", "text": "0.0271"}]
    load(page, tmp_path / "file.json", saved_file(*(entry | right for entry in [*typed_before, code])))
    expect(page.locator(".practice-standing")).to_have_text(["", "started", "", "check again"])
    page.get_by_role("link", name="Second").click()
    expect(form.locator("output")).to_contain_text(["Wrong", "Right. Read as 0.0271"])
    expect(exercise(page, "fourth").locator("output")).to_contain_text("The key may have changed")


def test_the_languages_of_a_site_share_answers_and_each_words_the_verdicts(page, address):
    page.goto(f"{address}/exercises/one.html")
    typed(exercise(page, "second"), "How many", "731942")
    exercise(page, "second").get_by_label("false", exact=True).check()
    exercise(page, "first").get_by_label("I have written").check()
    page.goto(f"{address}/zh/exercises/one.html")
    expect(exercise(page, "second").locator("output").first).to_contain_text("识别为：731942。你向下取整了。")
    expect(exercise(page, "second").get_by_label("错误", exact=True)).to_be_checked()
    verdict = typed(exercise(page, "fourth"), "Code", "def double(n):\n    return n + n")
    expect(verdict).to_contain_text("识别为：函数 double。")
    page.goto(f"{address}/it/exercises/one.html")
    expect(exercise(page, "fourth").locator("output")).to_have_text("✓ Corretto.")
    expect(page.locator(".practice-count")).to_have_text("Svolti: 2 su 4")
    page.goto(f"{address}/progress.html")
    expect(page.locator(".practice-count").first).to_have_text("2 of 4 done")
    assert page.faults == []


def test_a_later_format_in_storage_is_left_alone(page, form):
    typed(form, "How many", "7")
    name = page.evaluate("Object.keys(localStorage).find((key) => key.startsWith('learnable-progress'))")
    page.evaluate("""(name) => localStorage.setItem(name, '{"format":2}')""", name)
    page.reload()
    assert "Right" in typed(form, "How many", "731943").inner_text()
    assert "format 2" in page.locator(".practice-trouble").inner_text()
    assert page.evaluate("(name) => localStorage.getItem(name)", name) == '{"format":2}'


def test_with_storage_blocked_the_page_works_and_says_so(page, form):
    page.add_init_script(BLOCK_STORAGE)
    page.reload()
    assert "Right" in typed(exercise(page, "third"), "Twice n", str(2 * drawn(0))).inner_text()
    exercise(page, "third").get_by_label("I have written this out").check()
    assert page.locator(".practice-count").inner_text() == "1 of 4 done"
    assert "does not keep" in page.locator(".practice-trouble").inner_text()


def test_python_judges_a_function_and_can_be_stopped(page, address):
    page.set_viewport_size({"width": 375, "height": 740})
    page.clock.install()
    page.goto(f"{address}/exercises/one.html")
    fourth = exercise(page, "fourth")
    assert "notebook" not in fourth.inner_text()
    expect(page.locator("pre.starter")).to_be_hidden()
    for code, words in {
        "def double(n):\n    print('<i>seen')\n    return n": "returns 3, but should return 6",
        "def double(n:": "SyntaxError",
        "def triple(n): return 3 * n": "Define a function named double",
    }.items():
        assert words in typed(fourth, "Code", code).inner_text()
    for end, words in (
        (lambda: fourth.get_by_role("button", name="Stop").press("Enter"), "Stopped."),
        (lambda: page.clock.fast_forward(61_000), "limit of 60 seconds"),
    ):
        fourth.get_by_label("Code").fill("while True: pass")
        fourth.get_by_role("button", name="Check").press("Enter")
        expect(fourth.locator("output")).to_contain_text("Checking")
        end()
        expect(fourth.locator("output")).to_contain_text(words)
        expect(fourth.get_by_role("button", name="Check")).to_be_focused()
    assert "Right" in typed(fourth, "Code", "def double(n): return n + n").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.faults == []


def test_a_failed_download_is_named_and_can_be_tried_again(page, address):
    page.context.route("**/numpy.zip.deflate", lambda route: route.fulfill(status=404), times=1)
    page.goto(f"{address}/exercises/one.html")
    fourth, code = exercise(page, "fourth"), "def double(n): return n + n"
    assert "numpy.zip.deflate: HTTP 404" in typed(fourth, "Code", code).inner_text()
    fourth.get_by_role("button", name="Check").click()
    expect(fourth.locator("output")).to_contain_text("Right")


def test_a_derivation_is_edited_and_checked_by_keyboard(page, address):
    page.goto(f"{address}/chapters/one.html")
    panel, empty = page.locator(".edit-and-check").all()
    panel.locator("summary").press("Enter")
    lines, output = panel.get_by_label("Lines"), panel.locator("output")
    lines.fill(lines.input_value().replace(">= 1 + 2*x", "> 1 + 2*x"))
    lines.press("Control+Enter")
    expect(output).to_contain_text("This step is false")
    assert output.locator("p", has_text="Counterexample").locator("math").text_content() == "x=0"
    panel.get_by_label("Given").fill("x != 0")
    panel.get_by_label("Given").press("Enter")
    expect(output).to_contain_text("Proved")
    assert output.locator(".lp-row math").count() >= 3

    empty.locator("summary").press("Enter")
    empty.get_by_label("Symbols").fill("p: probability")
    empty.get_by_label("Lines").fill("p^2 <= p  # <img src=x>\n<= 1")
    empty.get_by_role("button", name="Check").press("Enter")
    expect(empty.locator("output")).to_contain_text("<img src=x>")
    page.reload()
    empty.locator("summary").press("Enter")
    expect(empty.get_by_label("Symbols")).to_have_value("p: probability")
    assert page.faults == []


def test_without_a_server_or_a_runtime_the_editor_says_what_to_do(page, editions):
    with served(editions[1]) as bare:
        for site in (editions[0].as_uri(), bare):
            page.goto(f"{site}/chapters/one.html")
            page.get_by_text("Edit and check").click()
            expect(page.get_by_text("Download this page as a notebook").first).to_be_visible()
    assert page.faults == []
