"""Read a derivation: its equations and inequalities, without the remarks between them."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from learnable.answers.arithmetic import check_constants
from learnable.answers.parser import parses
from learnable.answers.spelling import Unreadable, plain, rewrite, table
from learnable.answers.words import runs
from learnable.language import tr
from learnable.terms import Term

LONGEST_LIST = 4000  # characters, for points, tables and derivations
MOST_LINES = 24
BLANK = Term("symbol", name="“”")
ARROW = r"<=+>|<?--?>|==?>|<==|[⇔⟺⇒⟹⇐⟸↔]|\\iff|\\implies|\\(?:Long)?(?:[Ll]eft|[Rr]ight|[Ll]eftright)arrow"
SIGN = "(<=|>=|=|<|>)"
MARGINS = (
    # A list's marks, and then remarks after a mark of their own.
    r"^(?:\(\d\d?\)|\d\d?\)|\d\d?\.(?!\d)|\(?(?:[a-h]|[ivx]+)\) |[•*] )(?! *(?:[+*/^<>=]|- ))",
    r"(?:\s--\s|//|#(?!H)|\s\([*/]|\s\| ?[:*/][^|]*$).*|[∎□■✓]|\\(?:qed|blacksquare|square)",
    r"^= *(?=[^<>=]+[<>])",  # as a mark for "next line"
)
EQUATION_NUMBER = r"(?<=[\w)])(?<!ln)(?<!lg)(?<!log)(?<!exp)(?<!sqrt) ?[(\[]\d\d?[)\]]$"
PROBABILITY = r"(?:\bPr?|\bProb|\\mathbb ?\{P\}) ?(?:\[[^\]]*\]|\{[^}]*\}|\((?:[^()]|\([^()]*\))*\))"
REMARK = r"[(\[](?=[^()\[\]]*[¶<>=])((?:[^()\[\]]|\([^()]*\))*)[)\]]"


class Relation(NamedTuple):
    left: Term
    relation: str
    right: Term

    def __str__(self) -> str:
        return f"{self.left} {self.relation} {self.right}"

    def names(self) -> set[str]:
        return self.left.names() | self.right.names()

    def is_parsed(self) -> bool:
        return all(name.isidentifier() for name in self.names())


class Line(NamedTuple):
    """Each way to read one statement. One `in_doubt` may be a piece of a sentence, or mean something else.

    `start` is the first term of the chain that it ends, if it ends one. `typed` is the line that it stood in.
    """

    readings: list[Relation]
    in_doubt: bool = False
    start: Term | None = None
    typed: str = ""


def read_lines(text: str, first: Relation | None = None, *, strict: bool = True) -> list[Line]:
    """A chain a <= b = c gives a <= b and b = c. An opening sign continues the line before, or `first`.

    Unless `strict`, a side that cannot be read becomes a symbol whose name is its text in quotes.
    """
    lines: list[Line] = []
    for typed, statement, in_prose in _statements(text):
        last = lines[-1] if lines else first and Line([first])
        in_doubt = in_prose or bool(re.search(table()["doubts"]["step"], typed, re.ASCII))
        for link in _chain(statement, None if in_prose else last, strict and not in_prose):
            if not (in_prose and BLANK in link.readings[0]):  # as in "both sides are > 0"
                lines.append(link._replace(in_doubt=in_doubt, typed=typed))
        if len(lines) > MOST_LINES:
            break
    if not 1 <= len(lines) <= MOST_LINES:
        raise Unreadable(
            tr("A derivation needs from 1 to {limit} equations or inequalities.", limit=MOST_LINES)
        )
    return lines


def _statements(text: str) -> Iterator[tuple[str, str, bool]]:
    lines = re.split(rf"[\n;]|\\\\|{ARROW}", plain(text, LONGEST_LIST).replace("&", ""))
    for typed in _unnumbered([line.strip() for line in lines]):
        line = re.sub(PROBABILITY, " P_r ", typed)
        for margin in MARGINS:
            line = re.sub(margin, "", line.strip())
        line = rewrite(line.replace("==", "="), "mathematics", "accents", "connectives", "other words")
        line = re.sub(REMARK, r", ¶ \1 ¶,", re.sub(" - (?=¶)", ", ", re.sub(EQUATION_NUMBER, "", line)))
        for run in runs(line):
            if re.search(SIGN, run) and not re.search("≠|!=", run):
                yield typed, " ".join(run.split()), f"¶{run}" in line or f"{run}¶" in line


def _unnumbered(lines: list[str]) -> list[str]:
    """Where lines are counted 1, 2, 3, the count goes, even if it touches a number: 1.2*x <= 4."""
    bare, count = [], 0
    for line in lines:
        mark = re.match(rf"\[?{count + 1}(?:[.\]]| (?![+*/^<>=]|- ))", line)
        count += bool(mark)
        bare.append(line[mark.end() :] if mark else line)
    return bare if count > 1 else lines


def _chain(statement: str, before: Line | None, strict: bool) -> list[Line]:
    first, *rest = re.split(SIGN, statement)
    if first or before is None:
        lefts = _sides(first, strict)
        start = lefts[0]
    else:
        lefts = [before.readings[0].right]
        start = before.start or before.readings[0].left
    lines: list[Line] = []
    for sign, side in zip(rest[::2], rest[1::2], strict=True):
        rights = _sides(side, strict)
        pairs = itertools.islice(itertools.product(lefts, rights), table()["limits"]["readings"])
        readings = [Relation(left, sign, right) for left, right in pairs]
        lines.append(Line(readings, start=start if lines or not first else None))
        lefts = rights
    return lines


def _sides(text: str, strict: bool) -> list[Term]:
    try:
        if len(text) > (limit := table()["limits"]["characters"]):
            raise Unreadable(tr("A formula may have {limit} characters.", limit=limit))
        trees = parses(text.strip(), "formula")
        for tree in trees:
            check_constants(tree)
    except Unreadable:
        if strict:
            raise
        return [Term("symbol", name=f"“{text.strip()}”")]
    return trees
