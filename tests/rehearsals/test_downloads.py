"""The zip of notebooks alone, in a student's own Jupyter and with the packages that Colab has."""

import shutil
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from commands import run
from learnable_course.execution.kernel import WIDGET_VIEW, SilentOutput
from rehearsals.environments import UV, install, new_environment

pytestmark = [pytest.mark.rehearsal, pytest.mark.lengthy]


@pytest.fixture
def notebooks(site, tmp_path):
    shutil.unpack_archive(site / "_sources/notebooks.zip", tmp_path)
    return tmp_path / "notebooks"


def outputs(path, programs):
    """Run the notebook to its end with that environment's Python. A failing cell raises."""

    class Theirs(AsyncKernelManager):
        kernel_spec = KernelSpec(
            argv=[str(programs / "python"), "-m", "ipykernel", "-f", "{connection_file}"]
        )

    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, km=Theirs(), timeout=900, startup_timeout=300)
    client.widget_registry = {"@jupyter-widgets/output": {"OutputModel": SilentOutput}}
    client.execute(cwd=str(path.parent), cleanup_kc=True)
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def forms(cells, kind):
    return [output.data[kind] for cell in cells for output in cell if kind in output.get("data", {})]


def packages(programs):
    return set(run(*UV, "pip", "freeze", "--quiet", "--python", programs / "python").stdout.splitlines())


def test_with_only_ipykernel_a_chapter_and_an_exercise_page_run(notebooks, tmp_path):
    run(*UV, "venv", tmp_path / "env")  # which has not even pip
    install(programs := tmp_path / "env/bin", "ipykernel", pinned=False)
    [said], *chapter = outputs(notebooks / "chapters/14-mistake-bounds.ipynb", programs)
    assert said.text.startswith("Installing Learnable") and "scikit-learn" in said.text
    html = "".join(forms(chapter, "text/html"))
    assert "<math" in html and 'class="math' not in html
    first, *exercises = outputs(notebooks / "exercises/03-pac.ipynb", programs)
    assert first == [] and any(exercises)


def test_colabs_packages_all_stay_and_the_notebooks_run(notebooks, tmp_path):
    programs = new_environment(tmp_path / "env")
    install(programs, "-r", Path(__file__).with_name("colab.txt"), pinned=False)
    before = packages(programs)
    for name in ("chapters/14-mistake-bounds", "exercises/03-pac"):
        assert forms(outputs(notebooks / f"{name}.ipynb", programs), WIDGET_VIEW)
    assert {line.split("=")[0].split()[0] for line in packages(programs) ^ before} == {
        "learnable",
        "math-core",
        "polib",
    }
