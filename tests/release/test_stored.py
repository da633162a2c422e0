"""Courses that the earlier releases made, by their own code, which is taken from git's history."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from commands import differences, learnable, run
from learnable_course.course.course import Course
from tiny_course import edit

ROOT = Path(__file__).parents[2]
FOLDERS = (
    "lib",
    "tools",
    "packages/answers",
    "packages/checker",
    "packages/course",
    "packages/language",
    "packages/pages",
)
pytestmark = pytest.mark.slow


@pytest.mark.parametrize("release", ["e1a2e4b", "89fafd7"])
def test_an_old_course_builds_as_it_is_and_updates_to_todays(release, tmp_path):
    code, old, course, new = (tmp_path / name for name in ("code", "old", "course", "new"))
    if run("git", "archive", "-o", tmp_path / "tree.zip", release, cwd=ROOT, check=False).returncode:
        pytest.skip(f"this copy has no history that reaches {release}")
    shutil.unpack_archive(tmp_path / "tree.zip", code)
    path = {"PYTHONPATH": os.pathsep.join(str(code / name) for name in FOLDERS)}
    run(sys.executable, "-m", "learnable_course", "init", old, cwd=code, env=path)
    shutil.copytree(old, course)
    edit(course / "_config.yml", "title: Learnable", "title: Mine")
    edit(course / "chapters/03-pac.md", "kernelspec:", "mine: true\nkernelspec:")
    edit(course / "lib/learnable/__init__.py", "from importlib", "raise SystemExit\nfrom importlib")

    said = learnable("build", course, "--chapters", "3", "--out", tmp_path / "site").stdout
    assert "learnable update" in said
    shutil.rmtree(course / "_build")

    said = learnable("update", course, "--base", old).stdout
    assert "your edited lib/learnable/__init__.py" in said
    assert "could not be compared" not in said and "numbers change" not in said and "is gone" not in said
    learnable("init", new)
    assert differences(course, new) == [
        ".learnable/before-update-1.zip",
        "_config.yml",
        "chapters/03-pac.md",
        "set-aside/lib/learnable/__init__-1.py",
    ]
    assert Course.find(course).setting("title") == "Mine"
    assert (course / "chapters/03-pac.md").read_bytes().replace(b"mine: true\n", b"") == (
        ROOT / "chapters/03-pac.md"
    ).read_bytes()
