"""Fill a folder with an edition's notebooks, and never overwrite one in which a student has worked."""

import zipfile
from pathlib import Path

from learnable_course.course.editions import Edition
from learnable_course.output import manifest
from learnable_course.output.publishing import Edited

ARCHIVE = "_sources/notebooks.zip"  # in the site
FOLDER = "notebooks"  # in the course, where Binder and `make lab` look
CONTENTS = "contents"


def unpack(sites: dict[str, Path], edition: Edition, out: Path) -> list[str]:
    """Write the notebooks of the edition's sites into `out`; return those that stay as a reader left them."""
    with edition.drafting(out, Edited.KEEP) as draft:
        for folder, site in sites.items():
            with zipfile.ZipFile(site / ARCHIVE) as archive:
                for name in archive.namelist():
                    draft.path(Path(folder, Path(name).relative_to(FOLDER)).as_posix()).write_bytes(
                        archive.read(name)
                    )
    _trust([out / name for name in manifest.read(out) if name.endswith(".ipynb")])
    return draft.kept


def _trust(paths: list[Path]) -> None:
    """Their outputs were computed on this machine. Jupyter would otherwise draw them without their styles."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    for path in paths:
        notary.sign(nbformat.read(path, nbformat.NO_CONVERT))
