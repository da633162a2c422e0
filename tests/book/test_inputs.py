"""Which changes in the library make a page run again."""

import pytest

from learnable_course.course import installed
from learnable_course.execution.inputs import Inputs

USED = {"imported": ["learnable", "learnable.figures", "learnable.figures.used"], "files": []}
MATTERS = {
    "__init__.py": True,
    "figures/used.py": True,
    "figures/style.css": True,
    "figures/unused.py": False,
    "other/table.yml": False,
    "language/it/figures.po": True,
    "language/zh/figures.po": False,
}


@pytest.mark.parametrize("name", MATTERS)
def test_a_page_depends_on_the_modules_it_imports_and_on_their_data(tmp_path, monkeypatch, name):
    library = tmp_path / "learnable"
    monkeypatch.setattr(installed, "LIBRARY", [library])
    for each in MATTERS:
        (library / each).parent.mkdir(parents=True, exist_ok=True)
        (library / each).write_text("1")
    before = Inputs(tmp_path).fingerprint(USED, "it")
    (library / name).write_text("2")
    assert (Inputs(tmp_path).fingerprint(USED, "it") != before) == MATTERS[name]
