"""The book's Sphinx extension. Each module is a small extension with one job."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PARTS = (
    "stores",
    "edition.courses",
    "edition.contents",
    "edition.abridging",
    "edition.naming",
    "edition.translated",
    "outputs",
    "figures",
    "ledger.ledger",
    "ledger.scripts",
    "reference",
    "bank",
    "practice.exercises",
    "practice.progress",
    "practice.python",
    "launch",
    "presenting",
    "notebooks",
    "assets",
    "wording",
    "edition.switch",
    "mathematics",
    "search",
    "sidebar",
    "housekeeping",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
    return {"env_version": 1}  # raise it when the stores change shape, so that every page is read again
