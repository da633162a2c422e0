"""What can change a page's outputs, besides its own code: the library, modules and data files."""

import hashlib
import json
import sys
from importlib.metadata import distributions
from pathlib import Path
from typing import TypedDict

from learnable_course.course import installed, sources
from learnable_course.course.course import Course
from learnable_course.output.manifest import digest

# The packages whose release can change an output. A page that needs the last and lacks it fails by itself.
COMPUTING = ("matplotlib", "numpy", "scipy", "sympy", "scikit-learn")
# Every page depends on the data here, since compiled code can open a file unseen.
DATA = "chapters/**/* exercises/* solutions/* data/**/*"
NOT_DATA = (".md", ".ipynb", ".py", ".png", ".jpg", ".svg")
FOLDER, SUFFIX = "executed", ".inputs"


class Used(TypedDict):
    """The library's modules that a page imported, and the other files that it opened."""

    imported: list[str]
    files: list[str]


class Inputs:
    """The library and the data of the course at `root`, as they are now."""

    def __init__(self, root: Path) -> None:
        self.root = root
        releases = [found.version for name in COMPUTING for found in distributions(name=name)]
        data = [name for name in sources.matching(root, DATA) if name.suffix not in NOT_DATA]
        self.common = (
            sys.version_info[:2],
            releases,
            [(name.as_posix(), digest(root / name)) for name in data],
        )
        self.library = {name: hashlib.sha256(data).hexdigest() for name, data in installed.library().items()}

    def fingerprint(self, used: Used, language: str) -> str:
        """A module brings along its package's styles, scripts and tables. One language's messages count."""

        def matters(path: Path) -> bool:
            if path.suffix == ".po":
                return path.parent.name == language
            module = path.with_suffix("").parts if path.suffix == ".py" else path.parts[:2]
            return ".".join(module).removesuffix(".__init__") in used["imported"]

        library = sorted((path.as_posix(), digest) for path, digest in self.library.items() if matters(path))
        files = [(self.root / name).is_file() and digest(self.root / name) for name in used["files"]]
        return hashlib.sha256(repr((self.common, library, files)).encode()).hexdigest()


def files_read(course: Course) -> list[str]:
    """The files that any stored result depends on, which need not lie in the course."""
    records = (course.work / FOLDER).rglob(f"*{SUFFIX}")
    return [name for record in records for name in json.loads(record.read_bytes())["files"]]
