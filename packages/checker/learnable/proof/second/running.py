"""Run the script of each theorem in this process, once."""

from __future__ import annotations

import textwrap
from typing import Any
from weakref import WeakKeyDictionary

from learnable.language import grouped, tr

from ..core.theorems import Theorem
from . import writer

MAX_SOURCE = 1_000_000  # characters in the proof of one step
MAX_COMPLAINT = 400


class Disagreement(Exception):
    """SymPy does not confirm what the core has proved."""


_confirmed: WeakKeyDictionary[Theorem, Any] = WeakKeyDictionary()  # the script's own object for each


def verify(theorem: Theorem) -> None:
    """Have SymPy check a theorem and those that it uses, and raise `Disagreement` unless it confirms them.

    Parameters
    ----------
    theorem
        A theorem of the core.
    """
    if theorem not in _confirmed:
        _confirmed[theorem] = _run(theorem)


def _run(theorem: Theorem) -> Any:
    from .rules import steps, theorems  # SymPy is slow to load

    namespace: dict[str, Any] = {**vars(theorems), "checked": steps.checked}

    def name(lemma: Theorem) -> str:
        verify(lemma)
        variable = f"lemma_{len(namespace)}"
        namespace[variable] = _confirmed[lemma]
        return variable

    certificate = writer.certificate(theorem, "steps") if theorem.method == "argument" else ""
    text = f"{certificate}\n{writer.proof(theorem, 'result =', writer.hypotheses(theorem), 'steps', name)}"
    if len(text) > MAX_SOURCE:
        raise Disagreement(
            tr("the proof is past the limit of {n} characters that SymPy checks", n=grouped(MAX_SOURCE))
        )
    try:
        exec(text, namespace)  # written from trees, never from a user's text
    except Exception as refusal:  # whatever stops the script, it has confirmed nothing
        complaint = textwrap.shorten(str(refusal), MAX_COMPLAINT)
        message = tr("the core found a proof, but SymPy does not confirm it: {why}", why=complaint)
        raise Disagreement(message) from refusal
    return namespace["result"]
