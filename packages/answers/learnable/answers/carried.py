"""The keys that a downloaded notebook brings with it, so that it judges answers in any folder.

A key is code, since it must follow new numbers. It is packed to keep it from the eye, which is no secrecy.
"""

import base64
import json
import textwrap
import zlib
from collections.abc import Iterable
from pathlib import Path

from learnable.answers.bank import find_nearby
from learnable.answers.running import cells_until
from learnable.answers.sources import BankError, Section, read_sections
from learnable.language import tr, tr_later

FORMAT_VERSION = 1
WITHHELD = tr_later("This edition holds no key, so your answer is read but not judged.")
OPENINGS = {"exercises": ":::{exercise}\n:label: %s\n:::", "solutions": ":::{solution-start} %s\n:::"}

_carried: dict[str, dict[str, str]] = {folder: {} for folder in OPENINGS}  # MyST, by folder and label
_withheld: set[str] = set()


def pack(statements: Iterable[Section], solutions: Iterable[Section]) -> str:
    """The cells that draw these exercises' numbers and compute their keys, without any of the prose."""
    contents = {
        "format": FORMAT_VERSION,
        "exercises": {
            section.label: _code(section, "exercises", "variant", "check") for section in statements
        },
        "solutions": {section.label: _code(section, "solutions", "key") for section in solutions},
    }
    return textwrap.fill(base64.b64encode(zlib.compress(json.dumps(contents).encode())).decode(), 100)


def _code(section: Section, folder: str, *functions: str) -> str:
    cells = max((cells_until(section, function) for function in functions), key=len)
    return "\n".join([OPENINGS[folder] % section.label, *(cell.text for cell in cells)])


def carry(packed: str) -> None:
    """Take keys from `packed` in place of a course's files. The first cell of a reader's notebook calls this.

    Parameters
    ----------
    packed : str
        What `learnable notebooks` wrote into that cell. It holds code, which checking an answer runs.
    """
    try:
        contents = json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error) as error:
        raise BankError(tr("The keys in this cell were changed. Download the notebook again.")) from error
    if contents["format"] != FORMAT_VERSION:
        raise BankError(
            tr("These keys have format {n}. Install a newer `learnable` to read them.", n=contents["format"])
        )
    for folder, sections in _carried.items():
        sections.update(contents[folder])
    _withheld.difference_update(contents["solutions"])


def withhold(*labels: str) -> None:
    """Look for no key to these exercises, and say so beside each answer.

    Parameters
    ----------
    *labels : str
        The exercises whose solutions the edition leaves out.
    """
    _withheld.update(labels)


def is_withheld(label: str) -> bool:
    return label in _withheld


def find(label: str, folder: str) -> Section | None:
    """The statement or solution of `label`: the notebook's own, or else that of the course around it."""
    if folder == "solutions" and is_withheld(label):
        return None
    if text := _carried[folder].get(label):
        return read_sections(Path(folder, label), text)[0]
    return find_nearby(label, folder)
