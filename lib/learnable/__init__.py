"""The library behind the book *Learnable*.

Import what you need, as in ``from learnable import bounds, classes``. Each module loads on first use.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

__version__ = "0.2.0"

# This folder is the mathematics. The checker, the answers and the artwork lie under packages/ and share its
# name; a wheel merges them all into one folder.
__path__ += sorted(str(folder) for folder in Path(__file__).parents[2].glob("packages/*/learnable"))

__all__ = [
    "answers",
    "bounds",
    "classes",
    "experiments",
    "explorers",
    "figures",
    "growth",
    "language",
    "learners",
    "proof",
    "terms",
]


def __getattr__(name: str) -> ModuleType:
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
