"""The oldest release of each dependency that pyproject.toml admits."""

import pytest

from commands import run
from rehearsals.environments import ROOT, install, new_environment

pytestmark = [pytest.mark.rehearsal, pytest.mark.lengthy]
# Between them these use every dependency: the examples, an explorer, a build, and a class from start to end.
SAMPLE = [
    *("lib", "packages/answers", "packages/checker", "packages/language", "packages/pages"),
    "tests/explorers",
    "tests/book/test_build.py::test_a_renumbered_theorem_is_renumbered_on_other_pages",
    "tests/book/test_build.py::test_what_a_widget_prints_stays_out_of_the_page",
    "tests/teaching/test_grade.py",
    "tests/teaching/test_roster.py",
]


def test_the_lowest_versions_work(tmp_path):
    programs = new_environment(tmp_path / "env")
    install(programs, "--resolution", "lowest-direct", "--editable", f"{ROOT}[book,pdf,teach]", pinned=False)
    install(programs, "pytest", "hypothesis", "filelock", pinned=False)
    assert run(programs / "python", "-c", "import numpy; print(numpy.__version__)").stdout.startswith("2.0.")
    run(programs / "pytest", "-p", "no:cacheprovider", *SAMPLE, cwd=ROOT)
