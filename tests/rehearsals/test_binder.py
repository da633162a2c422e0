"""What Binder does, short of Docker and the public service: plan, install, postBuild, JupyterLab."""

import os
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from browser.lab import running_lab
from browser.playing import Player
from commands import learnable, run
from rehearsals.environments import REPOSITORY, ROOT, install, new_environment

pytestmark = [pytest.mark.rehearsal, pytest.mark.lengthy]
IN_THE_IMAGE = ("notebook==7.4.7", "jupyterlab==4.4.*")
CHAPTER = "notebooks/chapters/07-growth-function.ipynb"


@pytest.fixture(scope="module")
def clone(students, linked_site, tmp_path_factory):
    """A students' repository. The checkout's outputs spare it running the chapters a second time."""
    folder = tmp_path_factory.mktemp("binder") / "clone"
    shutil.copytree(students, folder)
    shutil.copytree(ROOT / "_build/executed", folder / "_build/executed", dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="module")
def image(clone, tmp_path_factory):
    """The variables of an environment in which postBuild has run, with no Jupyter settings of the user's."""
    folder = tmp_path_factory.mktemp("image")
    programs = new_environment(folder / "env")
    install(programs, *IN_THE_IMAGE, pinned=False)
    variables = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "",
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
    }
    run("bash", "binder/postBuild", cwd=clone, env=variables)
    run(programs / "python", "-m", "pip", "check", env=variables)
    return {"jupyter": programs / "jupyter", "env": os.environ | variables}


@pytest.fixture(scope="module")
def lab(browser, clone, image):
    with running_lab(clone, "--ServerApp.base_url=/user/reader/", **image) as running:
        yield running


def test_repo2docker_plans_to_run_postbuild(students, tmp_path):
    learnable("init", tmp_path / "full")
    programs = new_environment(tmp_path / "env")
    install(programs, "jupyter-repo2docker", pinned=False)
    version = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    for tree in (tmp_path / "full", students):
        plan = run(
            programs / "repo2docker", "--no-build", "--user-id", 1000, "--user-name", "jovyan", tree
        ).stdout
        assert "RUN ./binder/postBuild" in plan
        assert f"python={version}" in plan


def test_a_launch_link_opens_a_chapter_that_runs(page, lab, linked_site):
    page.goto((linked_site / "chapters/07-growth-function.html").as_uri())
    link = urlsplit(page.get_by_role("link", name="Launch in Binder").get_attribute("href"))
    assert link.path == f"/v2/gh{urlsplit(REPOSITORY).path}/HEAD"
    assert parse_qs(link.query)["urlpath"] == [f"lab/tree/{CHAPTER}"]

    page.set_viewport_size({"width": 1280, "height": 2000})
    lab.open(page, CHAPTER)
    expect(lab.go_to(page, 'id="def-growth-function"')).to_contain_text("Definition 7.1 (Growth function)")
    assert lab.run_every_cell(page) == []

    lab.go_to(page, "explorers.bounding_triangle(")
    player = Player(page, "bounding_triangle")
    player.slide("Points N", "6")
    player.shows(bounding="22")


def test_the_first_releases_link_opens_the_notebook_and_its_references_lead_on(page, lab):
    lab.open(page, "chapters/07-growth-function.md")
    lab.wait_for(page, CHAPTER)
    lab.follow(page, "#chapters-07-growth-function-work-1")
    lab.follow(page, "05-agnostic.ipynb#cell-id=thm-finite-agnostic")


def test_notebook_7_draws_a_chapter(page, lab):
    page.goto(f"{lab.address}notebooks/{CHAPTER}?token={lab.token}")
    box = page.locator("blockquote", has_text="Definition 7.1 (Growth function)")
    box.scroll_into_view_if_needed()
    expect(box.locator("mjx-container[display]")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize(
    ("path", "verdict"), [("downloaded.ipynb", "Wrong"), ("notebooks/exercises/03-pac.ipynb", "Not judged")]
)
def test_the_self_check_judges_only_where_there_are_keys(page, lab, linked_site, path, verdict):
    shutil.copy(linked_site / "_sources/exercises/03-pac.ipynb", lab.root / "downloaded.ipynb")
    lab.open(page, path)
    assert lab.run_every_cell(page) == []
    assert verdict in lab.execute(page, "print(answers.check('ex-03-filter', a=answers.integer('1')))")
