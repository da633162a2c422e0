"""Read the names that an author declares, and their kinds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from learnable.language import tr
from learnable.terms import InputError, Term
from learnable.terms.markup import listed
from learnable.terms.parser import NAME, RESERVED

from .core import rules
from .display import ANY, noun_key

KINDS = (*rules.KINDS, "function", *(f"{kind} function" for kind in rules.KINDS))

Symbols = Mapping[str, str] | None
Texts = str | Iterable[str]


def declare(symbols: Symbols) -> dict[str, str]:
    if not isinstance(symbols, Mapping | None):
        raise InputError('symbols= must map each name to its kind, as in {"x": "real"}')
    declared = {}
    for names, kind in (symbols or {}).items():
        kind = "integer" if str(kind).startswith(ANY) else kind
        if kind not in KINDS:
            message = tr("{names!r} has the unknown kind {kind!r}; use one of {kinds}")
            raise InputError(message.format(names=names, kind=kind, kinds=listed([*rules.KINDS, "function"])))
        for name in names_in(str(names)):
            if not NAME.fullmatch(name) or name in RESERVED:
                raise InputError(tr("{x!r} cannot name a symbol: it is reserved, or is not a name", x=name))
            declared[name] = kind.removeprefix("real ")
    return declared


def with_nouns(show: Symbols, symbols: Symbols) -> dict[str, str]:
    kinds = {noun_key(name): kind for names, kind in (symbols or {}).items() for name in names_in(str(names))}
    kept = {key: text for key, text in (show or {}).items() if key not in kinds}
    return kept | {key: kind for key, kind in kinds.items() if kind.startswith(ANY)}


def refuse_arithmetic_on_things(term: Term, show: Mapping[str, str]) -> None:
    for part in term.walk():
        for arg in part.args if part.op != "apply" else ():
            if arg.op == "symbol" and (noun := show.get(noun_key(arg.name))):
                message = tr("{name} is {kind}, so it can only be the argument of a declared function")
                raise InputError(message.format(name=arg.name, kind=noun))


def names_in(names: Texts) -> list[str]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def functions_in(assumes: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """An assumed fact introduces the functions that it applies."""
    found = {}
    for fact in assumes:
        if not isinstance(fact, Mapping) or not isinstance(fact.get("claim"), str):
            raise InputError('each of assumes= needs a "claim", and may have "symbols" and "hypotheses"')
        for match in NAME.finditer(fact["claim"]):
            if match[0] not in RESERVED and fact["claim"][match.end() :].lstrip().startswith("("):
                found[match[0]] = "function"
    return found
