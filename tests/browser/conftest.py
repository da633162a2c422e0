"""The sites of the small course in `practising.py`, built once for all the files that use them."""

import pytest

from browser.practising import exercise, write_practice
from commands import learnable
from serving import need_runtime, served


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """The site in all languages, and that built next in the same course without solutions or npm."""
    root = write_practice(tmp_path_factory.mktemp("course"))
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
