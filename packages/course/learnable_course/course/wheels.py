"""Wheels made from this installation, with no page, key or solution in them. The usual one has them all."""

import base64
import hashlib
import io
import re
import zipfile
from importlib.metadata import metadata
from pathlib import Path

import learnable
from learnable_course.course import installed, sources
from learnable_course.course.installed import Files

NAME = f"learnable-{learnable.__version__}-py3-none-any.whl"
INFO = Path(f"learnable-{learnable.__version__}.dist-info")
FIELDS = ("Name", "Summary", "License-Expression", "Requires-Python", "Requires-Dist", "Provides-Extra")
FOR_THE_TOOLS = re.compile("filelock|merge3|packaging|ruamel|.*extra ==")


def library() -> bytes:
    """The library alone, which a downloaded notebook installs, and keeps for notebooks in any language."""
    files = {name: data for name, data in installed.library().items() if not name.match("*-Bold.otf")}
    fields = [(name, value) for name, value in _fields() if name != "Provides-Extra"]
    return _wheel(files, [(name, value) for name, value in fields if not FOR_THE_TOOLS.match(value)])


def tools() -> bytes:
    """The library and the commands, which build an export."""
    bundled = sources.matching(installed.BOOK, f"_toc.yml LICENSE {sources.NPM} {sources.PUBLISHING}")
    files = installed.tools() | _under("learnable_course/bundled", installed.read(installed.BOOK, bundled))
    files[INFO / "entry_points.txt"] = b"[console_scripts]\nlearnable = learnable_course.cli.main:main\n"
    return _wheel(installed.library() | files, _fields())


def _fields() -> list[tuple[str, str]]:
    ours = metadata("learnable")
    return [(name, value) for name in FIELDS for value in ours.get_all(name, [])]


def _wheel(files: Files, fields: list[tuple[str, str]]) -> bytes:
    fields = [("Metadata-Version", "2.4"), ("Version", learnable.__version__), *fields]
    files[INFO / "METADATA"] = "".join(f"{name}: {value}\n" for name, value in fields).encode()
    files[INFO / "WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: learnable\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    files[INFO / "licenses/LICENSE"] = (installed.BOOK / "LICENSE").read_bytes()
    record = sorted(f"{name.as_posix()},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[INFO / "RECORD"] = "".join([*record, f"{INFO}/RECORD,,\n"]).encode()
    return zipped(files)


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """An archive with no dates, so the same bytes every time."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name.as_posix()), data, compression, compresslevel=4)
    return buffer.getvalue()


def _under(folder: str, files: Files) -> Files:
    return {folder / name: data for name, data in files.items()}


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
