"""Making the notebooks again loses nobody's work."""

import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from commands import contents
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError
from learnable_course.notebooks import cells, folder

EXERCISES, SOLUTIONS = "exercises/03-x.ipynb", "solutions/03-x.ipynb"


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    return tmp_path / "out"


def notebook(source):
    return cells.notebook_text([cells.code_cell(source, {})]).encode()


def make(out, sources, withheld=()):
    site = out.parent / "site"
    (site / folder.ARCHIVE).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(site / folder.ARCHIVE, "w") as archive:
        for name, source in sources.items():
            archive.writestr(f"notebooks/{name}", notebook(source))
    return folder.unpack({"": site}, Edition(Course(site), withheld=frozenset(map(Path, withheld))), out)


def test_only_untouched_notebooks_are_replaced_or_removed(out):
    make(out, dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb", "d.ipynb"], "old"))
    mine = dict.fromkeys(["a.ipynb", "c.ipynb", "e.ipynb"], notebook("mine"))
    for name, data in mine.items():
        (out / name).write_bytes(data)
    for _ in range(2):
        assert make(out, dict.fromkeys(["a.ipynb", "b.ipynb", "e.ipynb"], "new"))[0] == "a.ipynb"
        assert {name: data for name, data in contents(out).items() if name[0] != "."} == mine | {
            "b.ipynb": notebook("new")
        }
    trusted = [NotebookNotary().check_signature(nbformat.read(out / f"{name}.ipynb", 4)) for name in "ab"]
    assert trusted == [False, True]

    (out / "a.ipynb").unlink()
    make(out, {"a.ipynb": "new"})
    assert (out / "a.ipynb").read_bytes() == notebook("new")


@pytest.mark.parametrize(
    "name",
    [
        EXERCISES,
        SOLUTIONS,
        "exercises/.ipynb_checkpoints/03-x-checkpoint.ipynb",
        "exercises/03-x-Copy1.ipynb",
    ],
)
def test_a_withheld_edition_neither_overwrites_nor_keeps_answers(out, name):
    make(out, {EXERCISES: "answers.carry(keys)", SOLUTIONS: "42"})
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_bytes(notebook("answers.carry(keys)  # mine"))
    before = contents(out)
    with pytest.raises(CourseError, match=name):
        make(out, {EXERCISES: "answers.withhold(label)"}, ["solutions/03-x.md"])
    assert contents(out) == before


def test_work_in_a_withheld_edition_stays_when_it_is_made_again(out):
    edition = {EXERCISES: "answers.withhold(label)"}, ["solutions/03-x.md"]
    make(out, *edition)
    (out / EXERCISES).write_bytes(notebook("mine"))
    assert make(out, *edition) == [EXERCISES]
