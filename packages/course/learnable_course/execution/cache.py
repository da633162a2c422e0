"""Execute pages side by side, and keep their outputs until their code, or anything that it used, changes."""

import hashlib
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat

from learnable_course.course.course import Course
from learnable_course.errors import CourseError
from learnable_course.execution import inputs, kernel
from learnable_course.execution.page import Page, read_page
from learnable_course.output.publishing import put

# One result for the full edition and one for a withheld edition.
RESULTS_KEPT_PER_PAGE = 2
# A container such as Binder's shows all the cores of its host, but has memory for only a few kernels.
MOST_KERNELS = 6


class OutputCache:
    """The outputs of the pages under `root`, which is the `course` or a copy of it, stored in the course."""

    def __init__(self, root: Path, course: Course) -> None:
        self.root, self.folder = root, course.work / inputs.FOLDER

    def file(self, page: Page) -> Path:
        return self.folder / page.language / page.name.with_suffix("") / f"{page.fingerprint()}.json"

    def version(self, page: Page) -> str:
        """A digest of the stored outputs. Running a page again need not change it."""
        return hashlib.sha256(self.file(page).read_bytes()).hexdigest()

    def _is_fresh(self, page: Page, now: inputs.Inputs) -> bool:
        record = self.file(page).with_suffix(inputs.SUFFIX)
        if not (record.exists() and self.file(page).exists()):
            return False
        used = json.loads(record.read_bytes())
        return used["fingerprint"] == now.fingerprint(used, page.language)

    def load(self, page: Page) -> kernel.Executed:
        return nbformat.from_dict(json.loads(self.file(page).read_text(encoding="utf-8")))

    def refresh(self, pages: list[Page]) -> None:
        """Execute the pages with no stored result, and report all failures together."""
        now = inputs.Inputs(self.root)
        stale = [page for page in pages if not self._is_fresh(page, now)]
        failures = []
        pool = ThreadPoolExecutor(_core_count())
        try:
            # Longest first, so that no core is left with a long page at the end.
            longest_first = sorted(stale, key=lambda page: -len(page.text))
            running = {pool.submit(self._execute, page, now): page for page in longest_first}
            for count, future in enumerate(as_completed(running), 1):
                try:
                    outcome = f"executed in {future.result():.1f} s"
                except CourseError as error:
                    failures.append(str(error))
                    outcome = "failed"
                print(f"[{count}/{len(stale)}] {running[future].name.as_posix()} {outcome}", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
        if failures:
            raise CourseError("\n".join(sorted(failures)))

    def _execute(self, page: Page, now: inputs.Inputs) -> float:
        start = time.perf_counter()
        result, used = kernel.execute(page)
        target = self.file(page)
        record = {**used, "fingerprint": now.fingerprint(used, page.language)}
        stored = {target: result, target.with_suffix(inputs.SUFFIX): record}
        put(target.parent, {Path(path.name): json.dumps(value).encode() for path, value in stored.items()})
        newest_first = sorted(target.parent.glob("*.json"), key=lambda path: -path.stat().st_mtime)
        for old in newest_first[RESULTS_KEPT_PER_PAGE:]:
            old.unlink()
            old.with_suffix(inputs.SUFFIX).unlink(missing_ok=True)
        return time.perf_counter() - start


def _core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_KERNELS)


def read_pages(root: Path, names: list[Path]) -> list[Page]:
    """Those of the named pages that are notebooks."""
    return [page for name in names if (page := read_page(root, name))]
