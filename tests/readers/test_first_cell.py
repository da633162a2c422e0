"""What a notebook's first cell installs, and from where. The rehearsals run it with a real pip."""

import hashlib
import importlib.util
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import learnable
from learnable_course.notebooks import first_cell, installing
from serving import served

WHEEL, DIGEST = "learnable-99.0.0-py3-none-any.whl", hashlib.sha256(b"ours").hexdigest()
get_library = partial(first_cell.get_library, says=installing.MESSAGES)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What pip was given: names, and the contents of files."""
    given, find_spec = [], importlib.util.find_spec

    def pip(command, **_):
        given.extend(Path(word).read_bytes() if word.endswith(".whl") else word for word in command[5:])
        return subprocess.CompletedProcess(command, 0)

    (tmp_path / "notebooks/chapters").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "notebooks/chapters")
    monkeypatch.setattr(subprocess, "run", pip)
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: name != "learnable_course" and find_spec(name)
    )
    modules = dict(sys.modules)
    yield given
    sys.modules.update(modules)


def test_a_fitting_library_is_left_alone_and_only_what_is_missing_comes(installed, capsys):
    get_library(learnable.__version__, WHEEL, DIGEST, [], {"numpy": "numpy"})
    assert (installed, capsys.readouterr().out) == ([], "")
    get_library("0.1.0", WHEEL, DIGEST, [], {"numpy": "numpy", "not_here": "its-package"})
    assert installed == ["its-package"] and capsys.readouterr().out.count("\n") == 1


def test_only_the_file_that_the_build_made_is_installed(installed, tmp_path):
    Path(WHEEL).write_bytes(b"another")
    with pytest.raises(ImportError, match="download 'All notebooks"):
        get_library("99.0.0", WHEEL, DIGEST, [], {})
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / WHEEL).write_bytes(b"ours")
    with served(tmp_path / "site") as address:
        get_library("99.0.0", WHEEL, DIGEST, [f"{address}/gone/", f"{address}/"], {})
    assert installed == [b"ours"]


def test_an_instructors_commands_are_never_replaced():
    with pytest.raises(ImportError, match="Upgrade it"):
        get_library("99.0.0", WHEEL, DIGEST, [], {})
