"""Python in the page, on a small course: judging a function, and "Edit and check"."""

import pytest
from playwright.sync_api import expect

from browser.practising import EMPTY_EDITOR, exercise, typed
from commands import learnable
from serving import need_runtime, served
from tiny_course import edit, lend_runtime, write_course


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


@pytest.mark.slow
def test_an_empty_editor_has_python_where_no_page_shows_a_derivation(tmp_path):
    need_runtime()
    lend_runtime(write_course(tmp_path))
    edit(tmp_path / "chapters/index.md", "# Tiny\n", f"# Tiny\n\n{EMPTY_EDITOR}")
    learnable("build", tmp_path)
    assert "Write and check" in (tmp_path / "_build/html/chapters/index.html").read_text(encoding="utf-8")
    assert (tmp_path / "_build/html/_static/python/library.zip.deflate").exists()
