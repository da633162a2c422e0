"""What the writer of a handout and the reader of a submission agree on."""

import hashlib
import re
from dataclasses import dataclass

from learnable.language import tr_later

FORMAT_VERSION = 1
# Handouts that are out hold the translations of these, so a released one must not change.
PLACEHOLDER = tr_later("*Double-click here, and write your answer in place of this line.*")
CLOSING = tr_later("Before you hand in")
ANSWER, EXERCISE, PART = tr_later("Answer"), tr_later("Exercise"), tr_later("Part")
# A picture that was pasted into an answer stands there by its digest.
PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(attachment:[^\n)]{0,200}#(?P<digest>[0-9a-f]{16})\)")


@dataclass(frozen=True)
class Stamp:
    """What a handout says about itself: whose it is, and which edition."""

    code: str
    edition: str

    def __str__(self) -> str:
        return f"learnable-{FORMAT_VERSION}-{self.code}-{self.edition}"


def digest(text: str, length: int = 6) -> str:
    """Marks are stored with these, so the way that they are taken must not change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def variable(number: int, part: str) -> str:
    """The name under which a part's answer stands in a handout."""
    return f"answer_{number}{part if len(part) == 1 else '_' + part}".lower()
