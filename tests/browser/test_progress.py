"""A reader's answers are kept: by set of numbers, across tabs and languages, and in a file."""

import json

from playwright.sync_api import expect

from browser.practising import drawn, exercise, typed

BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw Error() }})"


def load(page, path, content):
    path.write_bytes(content)
    page.locator("[type=file]").set_input_files(path)


def saved_file(*entries):
    """As the last release wrote it, with no digests."""
    blank = {"exercise": "ex-second", "numbers": "", "status": "", "words": ""}
    return json.dumps({"format": 1, "answers": [blank | entry for entry in entries]}).encode()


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
