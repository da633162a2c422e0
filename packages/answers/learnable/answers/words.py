"""Find the mathematics in a sentence, by the rules in words.yml."""

import re
from collections.abc import Iterator

from learnable.answers.spelling import Unreadable, plain, rewrite, table
from learnable.language import tr, tr_later

BREAK = re.compile(r"[¶@∵∨→×÷][,.:]?|;|[,.:]+(?![\d.,:])")
# An outline that has one of these signs offers no value.
REFUSALS = {
    "⊘": tr_later("This comments on a value, and may not offer it. Give your answer alone."),
    "≠": tr_later("Say what the value is, and not what it is not."),
    "‽": tr_later("A word in this may change the value. Give it in figures and signs."),
}


def outline(text: str, verdicts: bool = False) -> str:
    """The text with a sign for each word that bears on its meaning, and ¶ for any other.

    >>> outline("Servono almeno 548 esempi, non 547"), outline("所以不超过百分之五")
    ('¶ ≥ 548 ¶, ≠ 547', '→≤5%')
    """
    text = rewrite(text, "accents", "idioms", *["verdicts"] * verdicts)
    return rewrite(text, "connectives", "vocabulary", "quantities", "other words", "signs", "comments")


def require_assertion(text: str, verdicts: bool = False) -> None:
    """Refuse a text with a word that, for all we know, may reject its value."""
    text = rewrite(text, "accents", "idioms", "preparation", "phrases", "known", *["verdicts"] * verdicts)
    if "¿" in rewrite(text, "connectives", "vocabulary", "quantities", "evidence"):
        raise Unreadable(
            tr("I cannot tell whether these words offer this as your answer. Please give it alone.")
        )


def without_fault(text: str, prompt: str) -> str:
    """If the prompt asks for the faulty step, the text without the words that call a step faulty.

    >>> without_fault("Step C does not follow", "the first faulty step")
    'Step C'
    """
    if not re.search(table()["asks for a fault"], prompt):
        return text
    return rewrite(plain(text, table()["limits"]["characters"]), "faults")


def runs(text: str) -> Iterator[str]:
    """The stretches of an outline between its words and punctuation. Nothing in brackets parts two."""
    start = 0
    for mark in BREAK.finditer(text):
        run = text[start : mark.start()]
        if len(re.findall(r"[(\[{]", run)) <= len(re.findall(r"[)\]}]", run)):
            yield run
            start = mark.end()
    yield text[start:]


def refuse_meanings(text: str, several: bool = False) -> None:
    """Refuse an outline whose words take back its value. `several` values may be one said twice."""
    for sign, message in REFUSALS.items():
        if sign in text:
            raise Unreadable(tr(message))
    if "∨" in text and not several:
        raise Unreadable(tr("This may be more than one answer. Give your answer alone."))
