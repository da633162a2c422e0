"""What came with this installation: the library, the book's text, and the files that publish a course."""

import json
from importlib.metadata import distribution
from pathlib import Path

import learnable
from learnable_course.course import sources
from learnable_course.errors import CourseError

Files = dict[Path, bytes]

TOOLS = Path(__file__).parents[1]
LIBRARY = [Path(folder) for folder in learnable.__path__]
# A wheel carries the book; an editable install lies inside it.
BOOK = TOOLS / "bundled" if (TOOLS / "bundled").is_dir() else TOOLS.parents[2]
TEMPLATES = Path(__file__).with_name("template")
REQUIREMENTS = Path("requirements.txt")


def read(root: Path, names: list[Path]) -> Files:
    return {name: (root / name).read_bytes() for name in names}


def library() -> Files:
    """The library's files, named as a wheel names them."""
    return {
        Path("learnable", name): data
        for folder in LIBRARY
        for name, data in read(folder, sources.matching(folder, "**/*")).items()
    }


def tools() -> Files:
    """The commands' files, named as a wheel names them."""
    names = [name for name in sources.matching(TOOLS, "**/*") if name.parts[0] != "bundled"]
    return {"learnable_course" / name: data for name, data in read(TOOLS, names).items()}


def publishing() -> Files:
    """Binder's files and the pins are the book's own. The templates take the place of its other files."""
    own = read(BOOK, sources.matching(BOOK, sources.PUBLISHING))
    return own | read(TEMPLATES, sources.matching(TEMPLATES, "**/*")) | requiring(origin())


def book() -> Files:
    """A new course."""
    if not sources.listed_pages(BOOK):
        raise CourseError("this installation came with an export, and has no text. Install the whole book.")
    return read(BOOK, sources.course_files(BOOK)) | publishing()


def origin() -> str:
    """What pip was given to install this release. The bare name could fetch a stranger's package."""
    record = json.loads(distribution("learnable").read_text("direct_url.json") or "{}")
    if not record:
        return f"learnable[book,teach]=={learnable.__version__}"
    git = record.get("vcs_info")
    address = f"{git['vcs']}+{record['url']}@{git['commit_id']}" if git else record["url"]
    return f"learnable[book,teach] @ {address}"


def requiring(requirement: str) -> Files:
    return {REQUIREMENTS: f"# Learnable {learnable.__version__}\n{requirement}\n".encode()}
