"""The Python that pages run: Pyodide from npm, NumPy built for it, and pure packages from this environment.

Compiling them takes a minute, so it is a command of its own, and a build only copies the result.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path

from learnable_course.course import installed, sources, wheels
from learnable_course.course.course import Course
from learnable_course.errors import CourseError

# This wheel fits one release line of Pyodide; change it together with package.json.
NUMPY = "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
PURE = ("sympy", "mpmath", "pyyaml", "markdown-it-py", "mdit-py-plugins", "mdurl", "polib", "tqdm")
FROM_NPM = ("pyodide/pyodide.mjs", "pyodide/pyodide-lock.json", "temml/dist/temml.min.js", "temml/LICENSE")
ENGINE = ("pyodide/pyodide.asm.mjs", "pyodide/pyodide.asm.wasm")
# Only what neither the library nor the parts of SymPy that it calls can reach, even by a late import.
UNUSED = re.compile(
    r"(.*/)?(tests|benchmarks|testing|_antlr)/|numpy/(f2py|fft)/"
    r"|sympy/(physics/(?!units|__init__)\w+|stats|holonomic|categories|diffgeom|liealgebras|crypto|parsing/(autolev|c|fortran))/"
    r"|(pydoc_data|_pyrepl|xml|xmlrpc|wsgiref|multiprocessing|unittest)/|(pdb|doctest|mailbox|imaplib)\.py"
)
NOT_IN_PAGES = {"explorers", "font"}  # folders of the library
COMPILER = Path(__file__).with_name("precompile.mjs")


def folder(course: Course) -> Path:
    """Where the course's runtime is, once it is prepared."""
    pins = json.loads((installed.BOOK / "package.json").read_bytes())["dependencies"]
    recipe = (
        pins,
        COMPILER.read_bytes(),
        NUMPY,
        [version(name) for name in PURE],
        FROM_NPM,
        ENGINE,
        UNUSED.pattern,
    )
    return course.work / "runtime" / hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]


def prepare(course: Course) -> Path:
    """Fetch and compile the runtime, unless it is made already."""
    target, npm = folder(course), shutil.which("npm")
    if target.exists():
        return target
    if npm is None:
        raise CourseError("Python for the pages needs npm, which comes with Node.js")
    print("Compiling Python for the pages; this is done once", flush=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as temporary:
        work, modules = Path(temporary), Path(temporary, "node_modules")
        for name in sources.NPM.split():
            shutil.copy(installed.BOOK / name, work)
        _run(npm, "ci", "--silent", "--omit=dev", "--prefix", work)
        bundles = {
            "stdlib": _members(modules / "pyodide/python_stdlib.zip"),
            "numpy": _members(_download_numpy(work)),
            "packages": _installed(),
        }
        for name, files in bundles.items():
            (work / f"{name}.zip").write_bytes(
                _archive({Path(path): data for path, data in files if _is_used(path)})
            )
        _run("node", COMPILER, modules / FROM_NPM[0], *(work / f"{name}.zip" for name in bundles))
        (made := work / "made").mkdir()
        for path in (*(modules / name for name in ENGINE), *work.glob("*.zip")):
            _compress(path.read_bytes(), made / path.name)
        for name in FROM_NPM:
            shutil.copy(modules / name, made)
        made.rename(target)
    return target


def publish(course: Course, target: Path) -> None:
    """Put the runtime into a site, with the library, which holds no solution, and the course's own module."""
    shutil.copytree(folder(course), target, dirs_exist_ok=True)
    files = {name: data for name, data in installed.library().items() if NOT_IN_PAGES.isdisjoint(name.parts)}
    files |= installed.read(course.root, sources.matching(course.root, "local.py"))
    files[Path("in_page.py")] = Path(__file__).with_name("in_page.py").read_bytes()
    _compress(_archive(files), target / "library.zip", level=4)
    sizes = {path.stem: path.stat().st_size for path in sorted(target.glob("*.deflate"))}
    (target / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")


def _compress(data: bytes, target: Path, level: int = 9) -> None:
    """Not every host compresses what it serves, and some unpack a file whose name ends in .gz."""
    Path(f"{target}.deflate").write_bytes(zlib.compress(data, level))


def _archive(files: installed.Files) -> bytes:
    """It is compressed whole afterwards, which a browser undoes quickly."""
    return wheels.zipped(files, zipfile.ZIP_STORED)


def _is_used(name: str) -> bool:
    is_code = name.endswith((".py", "emscripten.so"))
    return (is_code and not UNUSED.match(name)) or Path(name).name.startswith("LICEN")


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as source:
        yield from ((name, source.read(name)) for name in source.namelist())


def _installed() -> Iterator[tuple[str, bytes]]:
    for name in PURE:
        for path in distribution(name).files or ():
            if ".." not in path.parts and "__pycache__" not in path.parts:
                yield path.as_posix(), path.read_binary()


def _download_numpy(work: Path) -> Path:
    (work / "numpy.txt").write_text(NUMPY, encoding="utf-8")
    options = ("--quiet", "--no-deps", *PLATFORM, "--dest", work, "--requirement", work / "numpy.txt")
    _run(sys.executable, "-m", "pip", "download", *options)
    return next(work.glob("numpy-*.whl"))


def _run(*command: str | Path) -> None:
    try:
        subprocess.run(command, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise CourseError(f"Python for the pages could not be prepared: {error}") from error
