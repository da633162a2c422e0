"""The readers' notebooks in JupyterLab with no MyST extension, served as Binder serves them."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.lab import running_lab
from learnable import answers
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.notebooks import folder

ROOT = Path(__file__).parents[2]
PATIENTLY = {"timeout": 60_000}


@pytest.fixture(scope="module")
def lab(browser, site, tmp_path_factory):
    root = tmp_path_factory.mktemp("reader")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        patch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT / "binder"), os.environ.get("PYTHONPATH", "")]))
        folder.unpack({"": site}, Edition(Course(ROOT)), root / "notebooks")
        shutil.copy(site / "_sources/exercises/03-pac.ipynb", root / "downloaded.ipynb")
        with running_lab(root, "--ServerApp.jpserver_extensions=forward_links=True") as running:
            yield running


def test_a_published_launch_link_opens_a_chapter_that_reads_runs_and_leads_on(lab, page):
    lab.open(page, "chapters/07-growth-function.md")
    lab.wait_for(page, "notebooks/chapters/07-growth-function.ipynb")
    box = lab.go_to(page, 'id="def-growth-function"').locator("blockquote")
    expect(box).to_contain_text("Definition 7.1 (Growth function)")
    expect(box.locator("mjx-container[display]")).to_be_visible(**PATIENTLY)
    expect(lab.go_to(page, "We end with")).to_contain_text("We end with 4 rows")

    figure = lab.go_to(page, "growth_curves(")
    expect(figure.get_by_role("img", name="growth functions")).to_be_visible()
    expect(figure.locator(".cm-content")).to_be_hidden()
    figure.locator(".jp-InputPlaceholder .jp-Placeholder-content").click()
    expect(figure.locator(".cm-content")).to_be_editable()

    assert lab.run_every_cell(page) == []
    assert page.locator("mjx-merror").count() == 0

    lab.follow(page, "#chapters-07-growth-function-work-1")
    # This JupyterLab cannot scroll to a cell that it has yet to draw; the Binder rehearsal tests that.
    lab.click(page, "05-agnostic.ipynb#cell-id=thm-finite-agnostic")


def test_binder_starts_at_the_contents_and_a_false_edit_is_typeset(lab, page):
    page.goto(f"{lab.address}lab?token={lab.token}&reset")
    page.get_by_role("link", name="front page").click()
    lab.wait_for(page, "chapters/index.ipynb")
    output = lab.edit_and_run(page, "proof.derive(", "N >= ln(1/delta)", "N <= ln(1/delta)")
    expect(output).to_contain_text("This step is false", **PATIENTLY)
    expect(output.locator("math").first).to_be_visible(**PATIENTLY)
    expect(output.locator("p:has-text('Counterexample') math")).to_have_count(3)
    expect(output).not_to_contain_text(re.compile(r"Traceback|\.py"))


def test_a_downloaded_notebook_judges_answers_and_draws_new_numbers(lab, page):
    exercise = answers.load_bank(ROOT)["ex-03-filter"]
    first, second = exercise.draw().answer("a"), exercise.draw(1).answer("a")
    lab.open(page, "downloaded.ipynb")
    hint = lab.go_to(page, "<summary>")
    expect(hint.locator("details p")).to_be_hidden()
    hint.locator("summary").click()
    expect(hint.locator("details p")).to_be_visible()
    assert lab.run_every_cell(page) == []

    def answer(old, new):
        return lab.edit_and_run(page, "answers.check(", f'integer("{old}")', f'integer("{new}")')

    expect(answer("", first)).to_contain_text("(a) ✓ Right")
    expect(answer(first, second)).to_contain_text("(a) ✗ Wrong")
    lab.edit_and_run(page, "answers.variant(", "seed=0", "seed=1")
    expect(answer(second, second)).to_contain_text("(a) ✓ Right")


def test_a_reopened_notebook_says_how_to_get_its_widgets_back(lab, page):
    path, source = "notebooks/chapters/03-pac.ipynb", "explorers.calculator("
    lab.open(page, path)
    assert lab.run_every_cell(page) == []
    cell = lab.go_to(page, source)
    expect(cell.locator(".lx")).to_be_visible(**PATIENTLY)
    expect(cell.get_by_text("Run this cell")).to_be_hidden()
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.open(page, path)
    cell = lab.go_to(page, source)
    expect(cell.get_by_text("Run this cell")).to_be_visible()
    expect(cell.get_by_text("model not found")).to_be_hidden()


def test_an_untrusted_download_shows_its_derivations_typeset(lab, page, site):
    text = (site / "_sources/chapters/03-pac.ipynb").read_text(encoding="utf-8")
    (lab.root / "untrusted.ipynb").write_text(text.replace("# Run this", "# Now run this"), encoding="utf-8")
    lab.open(page, "untrusted.ipynb")
    output = lab.go_to(page, ".derive(").locator(".jp-OutputArea")
    expect(output.locator("mjx-container").first).to_be_visible(**PATIENTLY)
    expect(output).not_to_contain_text("displaystyle")
