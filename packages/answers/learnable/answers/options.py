"""Read true or false, and the letters of options: alone, or in the outline of a sentence."""

import re
from collections.abc import Callable

from learnable.answers.spelling import Unreadable, plain, rewrite, table
from learnable.language import tr

LETTERS = r"(?<![\w'])[{0}]+(?:(?:[ ,;&+/]| e )+[{0}]+)*(?![\w(=^])"
# At most one word leads up to it, and a stop of some kind follows.
STANDS_ALONE = r"(?:¶:? ?)?[(\[]?{0}[ ¶]?(?:[^¶\w ].*)?"
VERDICTS = {"⊤": "true", "⊥": "false"}

Found = tuple[str, bool] | None  # the answer's text, and whether it is plainly the answer


def _word(text: str) -> str:
    return plain(text, table()["limits"]["characters"]).strip("!\"'()[].,; ").lower()


def truth(text: str) -> bool:
    word = _word(text)
    if word not in table()["true"] + table()["false"]:
        raise Unreadable(tr("Answer with the one word true or false."))
    return word in table()["true"]


def choices(text: str) -> str:
    word = _word(re.sub("(?<=[A-H]) e (?=[A-H])", " and ", text))  # Italian for "and", between capitals
    if word in table()["none"]:
        return ""
    pieces = re.sub(r"\b(?:and|options?)\b|[和与,;.&+/'\"()\[\]{}]", " ", word).split()
    letters = "".join(pieces)
    half_meant = re.match(r"[a-h][a-h, ]*\([a-h]", word)  # BD(F)
    if not re.fullmatch("[a-h]+", letters) or len(set(letters)) < len(letters) or half_meant:
        raise Unreadable(tr("Answer with the letters of the options, such as B."))
    return "".join(sorted(letters)).upper()


def choice(text: str) -> str:
    letters = choices(text)
    if len(letters) != 1:
        raise Unreadable(tr("Give the letter of exactly one option."))
    return letters


def _verdict_in(sentence: str) -> Found:
    text = rewrite(sentence, "label", "asides")
    text = re.sub("≠[¶ ]{0,3}([⊤⊥])", lambda match: "⊥" if match[1] == "⊤" else "⊤", text)
    if opening := re.match("(?:¶:? ?)?([⊤⊥]) ?[-,.:;!∨]", text):
        # An explanation may use the other word, but may not end in it or turn to it.
        other = "⊥" if opening[1] == "⊤" else "⊤"
        if not re.search(f"{other} ?(?:[^¶@ ]|$)|∨[¶ ]{{0,3}}[≠⊘{other}]|¶.*∨[¶ .!]*$", text):
            return VERDICTS[opening[1]], True
    verdicts = set(re.findall("[⊤⊥]", text))
    if len(verdicts) != 1 or re.search("[∨⊘]|[≠‽][^,.;:]*[⊤⊥]|[⊤⊥] ?@", text):
        return None
    return VERDICTS[verdicts.pop()], bool(re.fullmatch(STANDS_ALONE.format("[⊤⊥]"), text))


def _letters_in(sentence: str) -> Found:
    text = rewrite(sentence, "asides")
    lists = re.findall(LETTERS.format("A-H"), text) or re.findall(LETTERS.format("a-h"), text)
    if len(set(lists)) != 1:
        return None
    listed = re.escape(lists[0])
    if re.search(f"∨|[≠≤≥<>‽][^.;:]*{listed}|{listed}[¶ )]*[≠⊘]", text):
        return None
    return lists[0], bool(re.fullmatch(STANDS_ALONE.format(listed), text))


IN_SENTENCE: dict[str, Callable[[str], Found]] = {
    "truth": _verdict_in,
    "choice": _letters_in,
    "choices": _letters_in,
}
