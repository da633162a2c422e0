"""An exercise's box on a small course: its layout, its verdicts and its worked solution."""

from playwright.sync_api import expect

from browser.practising import KEYS, drawn, exercise, typed
from commands import contents
from learnable.answers import Part
from learnable.answers.display import verdict_line
from learnable.answers.judging import judge


def check_options(form):
    for button in form.locator("[data-kind=choices], [data-kind=truth]").get_by_role("button").all():
        button.click()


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
