"""Whose course this is: its title and author, beside the licence and the credit to the book."""

from dataclasses import dataclass
from functools import reduce

from learnable.language import ENGLISH, current, tr, tr_later

BOOK, AUTHORS = "Learnable", tr_later("the Learnable authors")
SUBTITLE = tr_later("The theory of generalization, executed and checked")
LICENCE = tr_later("Text and figures are under the licence CC BY 4.0, and code under the MIT licence.")


@dataclass(frozen=True)
class Identity:
    """All plain text, to be escaped by whatever prints it. `tr` translates the book's own fields."""

    title: str = BOOK
    author: str = AUTHORS
    subtitle: str = SUBTITLE
    licence: str = LICENCE

    @property
    def credit(self) -> str:
        """Empty for the book itself."""
        is_the_book = (self.title, self.author) == (BOOK, AUTHORS)
        return "" if is_the_book else tr("Adapted from Learnable, by the Learnable authors.")

    @property
    def byline(self) -> str:
        if self.author == AUTHORS:
            return tr("By the Learnable authors")
        return tr("By {author}", author=self.author)

    @property
    def notice(self) -> str:
        return _run_on(self.credit, tr(self.licence))


def translation_notice(issues: str, page: str = "") -> str:
    """That the edition is model-translated, and how to correct it or one `page`. Empty in English."""
    if current() == ENGLISH:
        return ""
    file = f"translations/{current()}/{page and f'{page}.po'}"
    sentences = (
        tr("This edition is model-translated from the English."),
        issues and tr("Report a mistake at {address}.", address=issues),
        tr("To send a correction, edit {file} as Learnable's docs/translating.md describes.", file=file),
    )
    return _run_on(*sentences)


def _run_on(*sentences: str) -> str:
    return reduce(
        lambda text, more: tr("{text} {sentence}", text=text, sentence=more), filter(None, sentences)
    )
