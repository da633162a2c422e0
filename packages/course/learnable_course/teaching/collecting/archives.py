"""Walk folders and zips within zips. Nothing is unpacked to disk, so no name can lead outside a folder."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from learnable.language import tr_later
from learnable.text import likeliest_encoding
from learnable_course.errors import CourseError
from learnable_course.teaching.papers.wording import Note

MB = 1_000_000
MAX_FILE_BYTES = 30 * MB
MAX_FILES = 100_000
MAX_TOTAL_BYTES = 20_000 * MB
BYTES_FOR_ANY_ZIP, MAX_EXPANSION = 500 * MB, 50
MAX_INNER_FILES = 10_000
MAX_INNER_BYTES = 300 * MB
MAX_NESTING = 3
NAME_ENCODINGS = ("utf-8", "cp850", "gb18030")
UTF8_NAME, ENCRYPTED = 0x800, 0x1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
LITTER = {
    "__MACOSX": "added by macOS",
    ".DS_Store": "added by macOS",
    "Thumbs.db": "added by Windows",
    ".ipynb_checkpoints": "Jupyter's automatic copy",
}


class Refused(Exception):
    """A file that is not read; the message says why."""

    def __init__(self, message: str, **fields: object) -> None:
        self.reason = Note(message, **fields)
        super().__init__(self.reason)


@dataclass(frozen=True)
class Entry:
    """A file. `path` leads through folders and zips; `read` works until the walk moves on."""

    path: PurePosixPath
    saved: tuple[int, ...]
    read: Callable[[], bytes]


@dataclass
class Allowance:
    """What a zip may hold, counting the zips inside it. A student's zip draws on the download's too."""

    files: int
    size: int
    download: "Allowance | None" = None
    files_spent: int = 0
    size_spent: int = 0

    def spend(self, files: int, size: int) -> None:
        if self.files_spent + files > self.files or self.size_spent + size > self.size:
            raise Refused(
                tr_later("a zip of more than {files} files or {size} MB"),
                files=self.files,
                size=self.size // MB,
            )
        if self.download:
            self.download.spend(files, size)
        self.files_spent, self.size_spent = self.files_spent + files, self.size_spent + size


def _download_allowance(path: Path) -> Allowance:
    """In proportion to the zip's own size, so that a small one cannot take long."""
    return Allowance(MAX_FILES, min(MAX_TOTAL_BYTES, BYTES_FOR_ANY_ZIP + MAX_EXPANSION * path.stat().st_size))


def litter(path: PurePosixPath) -> str | None:
    """What the file is, if no student meant to send it."""
    if path.name.startswith("._"):
        return LITTER["__MACOSX"]
    return next((LITTER[part] for part in path.parts if part in LITTER), None)


def walk(source: Path, skipped: list[Path]) -> Iterator[Entry]:
    """Every file of a folder, zip or single file, apart from the `skipped` folders."""
    if source.is_dir():
        for path in _files_under(source, {folder.resolve() for folder in skipped}):
            yield from _on_disk(path, PurePosixPath(path.relative_to(source).as_posix()))
    elif not source.is_file():
        raise CourseError(f"{source} does not exist")
    elif source.suffix.lower() == ".ipynb":
        yield from _on_disk(source, PurePosixPath(source.name))
    else:
        try:
            yield from _in_zip(source, PurePosixPath(), 1, _download_allowance(source))
        except Refused as refusal:
            raise CourseError(f"{source} is {refusal}") from refusal


def _files_under(folder: Path, skipped: set[Path]) -> list[Path]:
    found: list[Path] = []
    for parent, folders, files in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        folders[:] = [name for name in folders if Path(parent, name).resolve() not in skipped]
        found += [Path(parent, name) for name in files + links]
        if len(found) > MAX_FILES:
            raise CourseError(f"{folder} holds more than {MAX_FILES:,} files")
    return sorted(found)


def _on_disk(path: Path, name: PurePosixPath) -> Iterator[Entry]:
    if path.is_symlink() or not path.is_file():
        yield _refused(name, Refused(tr_later("a link, which is not followed")))
    elif _is_zip(name):
        yield from _in_inner_zip(lambda: path, name, 1, _download_allowance(path))
    else:
        status = path.stat()
        saved = datetime.fromtimestamp(status.st_mtime).timetuple()[:6]
        yield Entry(name, saved, partial(_read, lambda: path.open("rb"), status.st_size, MAX_FILE_BYTES))


def _is_zip(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip" and not litter(path)


def _refused(path: PurePosixPath, refusal: Refused) -> Entry:
    def refuse() -> bytes:
        raise refusal

    return Entry(path, (), refuse)


def _read(opener: Callable[[], IO[bytes]], size: int, limit: int) -> bytes:
    if size > limit:
        raise Refused(tr_later("larger than {size} MB"), size=limit // MB)
    try:
        with opener() as file:
            return file.read(size + 1)  # a zip may understate the size
    except DAMAGE as error:
        raise Refused(tr_later("damaged or unreadable ({error})"), error=type(error).__name__) from error


def _in_inner_zip(
    fetch: Callable[[], Path | bytes], path: PurePosixPath, depth: int, allowance: Allowance
) -> Iterator[Entry]:
    """A refusal here costs one student's zip, and not the whole download."""
    try:
        if depth > MAX_NESTING:
            raise Refused(tr_later("a zip nested more than {depth} deep"), depth=MAX_NESTING)
        yield from _in_zip(fetch(), path, depth, allowance)
    except Refused as refusal:
        yield _refused(path, refusal)


def _in_zip(source: Path | bytes, prefix: PurePosixPath, depth: int, allowance: Allowance) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except DAMAGE as error:
        raise Refused(tr_later("not a zip, or a damaged or incomplete one")) from error
    with archive:
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
        # What is too large is never unpacked, and must not cost the whole class its download.
        allowance.spend(len(members), sum(member.file_size for member in members if _fits(member)))
        for member in members:
            path = prefix.joinpath(*filter(None, _member_name(member).replace("\\", "/").split("/")))
            read = partial(_read, partial(archive.open, member), member.file_size)
            if member.flag_bits & ENCRYPTED:
                yield _refused(path, Refused(tr_later("protected by a password")))
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                yield _refused(path, Refused(tr_later("packed by an unusual method; unzip it first")))
            elif _is_zip(path):
                inner = allowance if depth > 1 else Allowance(MAX_INNER_FILES, MAX_INNER_BYTES, allowance)
                yield from _in_inner_zip(partial(read, MAX_INNER_BYTES), path, depth + 1, inner)
            else:
                yield Entry(path, member.date_time, partial(read, MAX_FILE_BYTES))


def _fits(member: zipfile.ZipInfo) -> bool:
    limit = MAX_INNER_BYTES if _is_zip(PurePosixPath(member.filename)) else MAX_FILE_BYTES
    return member.file_size <= limit


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Chinese Windows do not say how they encode names, and `zipfile` then assumes cp437."""
    if not member.flag_bits & UTF8_NAME:
        with suppress(ValueError):
            name = member.filename.encode("cp437")
            return name.decode(likeliest_encoding(name, NAME_ENCODINGS))
    return member.filename
