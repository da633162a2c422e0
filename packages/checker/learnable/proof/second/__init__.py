"""The second check: SymPy verifies what the core proved, by running the script that readers download."""

from .excerpts import Title, describe, excerpt, title
from .files import assemble, script
from .running import Disagreement, verify

__all__ = ["Disagreement", "Title", "assemble", "describe", "excerpt", "script", "title", "verify"]
