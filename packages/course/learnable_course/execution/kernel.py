"""Run one page in a fresh kernel and collect what the site shows of it."""

import asyncio
import copy
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any, TypedDict

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from learnable import language
from learnable_course.course import installed
from learnable_course.errors import CourseError
from learnable_course.execution import watching
from learnable_course.execution.inputs import Used
from learnable_course.execution.page import Page

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ANSI_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
NO_GLYPH = re.compile(r"Glyph \d+ .* missing from|does not have a glyph for")  # matplotlib only warns
CELL_TIMEOUT_SECONDS = 600
WORK_SOLUTIONS = "import json, learnable.answers.variants as v; print(json.dumps(v.worked_in({path!r})))"


class Executed(TypedDict):
    """The outputs of each code cell, and the text of each name that the prose quotes."""

    outputs: list[list[NotebookNode]]
    quotes: dict[str, str]
    worked: dict[str, Any]  # of a solutions page: see `variants.worked_in`


class OwnPython(AsyncKernelManager):
    """Starts this interpreter, whatever the user has registered as `python3`."""

    @property
    def kernel_spec(self) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        options = ["--HistoryManager.enabled=False", f"--ext={watching.__name__}"]
        return KernelSpec(argv=[*command, *options], language="python")


class SilentOutput(OutputWidget):
    """Swallows what `interact` prints. nbclient's own reports back to the kernel, and that can hang it."""

    def sync_state(self) -> None:
        pass


def execute(page: Page) -> tuple[Executed, Used]:
    """Run the page; a failing cell raises a CourseError with its file and line."""
    page.check_quotes()
    notebook = copy.deepcopy(page.notebook)
    quoting = [new_code_cell(f"print({name}, end='')") for name in page.quoted_names]
    ours = [str(folder) for folder in (installed.TOOLS, *installed.LIBRARY)]
    listing = new_code_cell(f"from {watching.__name__} import report; report({str(page.root)!r}, {ours!r})")
    path = str(page.root / page.name)
    working = new_code_cell(WORK_SOLUTIONS.format(path=path) if page.has_solutions else "")
    notebook.cells += [*quoting, working, listing]
    started: list[int] = []
    with tempfile.TemporaryDirectory() as sockets:
        # Kernels that start together can race for a TCP port; socket files cannot clash.
        transport = {} if os.name == "nt" else {"transport": "ipc", "ip": str(Path(sockets, "kernel"))}
        client = NotebookClient(
            notebook,
            km=OwnPython(**transport),
            timeout=CELL_TIMEOUT_SECONDS,
            startup_timeout=CELL_TIMEOUT_SECONDS,
            shutdown_kernel="immediate",
            record_timing=False,
            coalesce_streams=True,
            on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        )
        # nbclient does not promise this attribute, so pyproject.toml admits only the releases tried.
        client.widget_registry = {"@jupyter-widgets/output": {"OutputModel": SilentOutput}}
        folder = str((page.root / page.name).parent)
        try:  # `client.execute` would leave its loop open, and collecting that prints tracebacks
            asyncio.run(client.async_execute(cwd=folder, env=_environment(page), cleanup_kc=True))
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CourseError(_describe(page, started[-1], notebook.cells[started[-1]], error)) from None
    for index, cell in enumerate(notebook.cells):
        if NO_GLYPH.search(warning := _printed(cell, "stderr")):
            raise CourseError(f"{page.locate(index)}: a figure's font lacks a character.\n{warning}")
    own_cells = [cell for cell in notebook.cells[: len(page.notebook.cells)] if cell.cell_type == "code"]
    texts = ["".join(output.text for output in cell.outputs) for cell in quoting]
    executed: Executed = {
        "outputs": [_static_outputs(cell.outputs) for cell in own_cells],
        "quotes": dict(zip(page.quoted_names, texts, strict=True)),
        "worked": json.loads(_printed(working) or "{}"),
    }
    return executed, json.loads(_printed(listing))


def _printed(cell: NotebookNode, stream: str = "stdout") -> str:
    return "".join(output.text for output in cell.get("outputs", ()) if output.get("name") == stream)


def _environment(page: Page) -> dict[str, str]:
    search_path = [str(page.root), *filter(None, [os.environ.get("PYTHONPATH")])]  # for `import local`
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(search_path),
        language.VARIABLE: page.language,
        "PYTHONHASHSEED": "0",  # sets print in one order
        "LEARNABLE_VARIANTS": "1",  # exercises give the site more sets of numbers than they show
        "TQDM_DISABLE": "1",  # a slow machine must not print progress bars into a page
        "OPENBLAS_NUM_THREADS": "1",  # the pages already fill the cores
    }


def _static_outputs(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Widget views need a kernel and carry random ids; a widget stays only if it has an HTML form."""
    kept = []
    for output in outputs:
        data = output.get("data", {})
        if data.pop(WIDGET_VIEW, None) is None or "text/html" in data:
            kept.append(output)
    return kept


def _describe(page: Page, index: int, cell: NotebookNode, error: Exception) -> str:
    failure = next((output for output in cell.outputs if output.output_type == "error"), None)
    if index >= len(page.notebook.cells) + len(page.quoted_names):
        return failure.evalue.replace(f"{page.root}{os.sep}", "") if failure else f"{page.name}: {error}"
    if index >= len(page.notebook.cells):
        name = page.quoted_names[index - len(page.notebook.cells)]
        return f"{page.locate_quote(name)}: the prose quotes '{name}', which no cell defines"
    if failure is None:
        return f"{page.locate(index)}: {error}"
    traceback = ANSI_COLOUR.sub("", "\n".join(failure.traceback))
    line = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    return f"{page.locate(index, int(line[1]) if line else 1)}: {failure.ename}: {failure.evalue}"
