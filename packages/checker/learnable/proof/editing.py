"""A derivation as text that a reader can edit, and the verdict on what they made of it.

What the build proved is not proved again: the results that the steps use, and the steps left as they were.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import Any

from learnable.language import current, tr, tr_as, tr_later
from learnable.terms import RELATIONS, InputError, parse, parse_statement, to_latex
from learnable.terms.latex import SIGNS
from learnable.terms.markup import listed
from learnable.terms.parser import SPELLINGS

from . import display
from .core import theorems
from .core.theorems import Proposition
from .derivations import LEADING, Hint, Line, case, deciding
from .failures import StepError, typeset_counterexample
from .lemmas import Derivation, Premise
from .points import Tables, counterexample_within
from .recalling import Record, proposition
from .result import Result
from .search.statements import WORK, Hints, Use
from .setting import Setting
from .verdicts import decide

MOST_TABULATED = 300  # values of one function that go to the editor
INDUCTION_WORK = WORK // 4  # the induction hypothesis makes a search that fails a slow one
CASE = "case "
PROVED = {  # by whether there are conditions, and whether there are premises
    (False, False): tr_later("<strong>✓ Proved</strong>."),
    (False, True): tr_later("<strong>✓ Proved</strong>, from the results it uses."),
    (True, False): tr_later("<strong>✓ Proved</strong> for {conditions}."),
    (True, True): tr_later("<strong>✓ Proved</strong> for {conditions}, from the results it uses."),
}
# Puts a line that is in another notation into the checker's grammar, or raises ValueError.
Reader = Callable[[str, Mapping[str, str]], str]

_decided: dict[object, Result] = {}
_assumed: dict[str, Premise] = {}


def editable(derivation: Derivation) -> dict[str, Any]:
    """The three texts to edit, and what each step was told, as JSON."""
    assert derivation.proved is not None
    statement = derivation.proved.statement
    lines = [derivation.opening[1]] if derivation.opening and derivation.blocks[0].condition else []
    steps, hints = [], iter(derivation.hints)
    for block in derivation.blocks:
        typed = [" ".join(f"{row.relation} {row.text}".split()) for row in block.rows]
        lines += [CASE + block.condition_text, *typed] if block.condition else typed
        steps += [
            {"before": before, "line": line, "reason": row.reason, **_told(next(hints), derivation)}
            for (before, line), row in zip(pairwise(["", *typed]), block.rows, strict=True)
            if row.mark
        ]
    kinds: dict[str, list[str]] = {}
    for name, kind in statement.symbols.items():
        kinds.setdefault(kind, []).append(name)
    return {
        "symbols": "; ".join(f"{' '.join(names)}: {kind}" for kind, names in kinds.items()),
        "given": "; ".join(map(str, statement.given)),
        "lines": "\n".join(lines),
        "show": dict(derivation.show),
        "induction": derivation.induction,
        "steps": steps,
        "tables": _tables(derivation.premises),
    }


def _tables(premises: Sequence[Premise]) -> Tables:
    """The functions that every premise about them was tested with, if those premises fix no number."""
    found: Tables = {}
    for name in sorted({name for premise in premises for name in premise.tables}):
        about = [(p.tables.get(name), p.proved) for p in premises if p.proved and name in p.proved.fixed]
        if all(table and not proved.fixed & set(proved.statement.variables) for table, proved in about):
            pairs = sorted({pair for table, _ in about if table for pair in table.items()})
            if len(dict(pairs)) == len(pairs) <= MOST_TABULATED:
                found[name] = dict(pairs)
    return found


def _told(hints: Hints, derivation: Derivation) -> dict[str, Any]:
    texts = [*map(str, hints.facts), *(f"cases {term}" for term in hints.cases)]
    texts += [f"induction {hints.induction}"] if hints.induction else []
    return {"hints": texts, "uses": [_recorded(use, derivation) for use in hints.uses]}


def _recorded(use: Use, derivation: Derivation) -> dict[str, Any]:
    lemma = next(lemma for lemma in derivation.cites if lemma.proved is use.theorem)
    return {
        "name": lemma.name or tr("shown above"),
        "is_proved": not isinstance(lemma, Premise) or bool(lemma.recalls),
        "statement": lemma.record(),
        "for_all": sorted(set(use.theorem.statement.variables) - use.theorem.fixed),
        "at": {name: str(term) for name, term in use.at.items()},
    }


class Edit:
    """A reader's version of the derivation that `original` records, which is empty for their own work."""

    def __init__(self, original: Record, reader: Reader = lambda text, _: text) -> None:
        self.original, self.reader = original, reader
        self.show = original.get("show", {})
        self._has_premises = self._is_tabulated = False
        self._built: set[object] = set()
        self._as_read: list[str] = []

    def verdict(self, symbols: str, given: str, lines: str) -> tuple[str, str]:
        """One of "proved", "refuted", "undecided" and "unreadable", and the HTML that says so.

        >>> Edit({}).verdict("x: real", "x > 1", "x^2\\n> x  # multiply by x\\n> 1")[0]
        'proved'
        >>> Edit({}).verdict("x: real", "", "x^2 >= x")[0]
        'refuted'
        """
        try:
            if self.original:
                self._run(self._note, *(self.original[field] for field in ("symbols", "given", "lines")))
            derivation = self._run(self._decide, symbols, given, lines)
        except StepError as error:
            return self._failure(error)
        except InputError as error:
            return (
                "unreadable",
                f"<p><strong>? {tr('Could not read this:')}</strong> {escape(str(error))}</p>",
            )
        conditions = display.prose(listed(derivation.ledger()["given"]))
        words = tr(PROVED[bool(conditions), self._has_premises], conditions=conditions)
        return "proved", f"<p>{words}</p>{derivation.html()}"

    def _run(
        self, way: Callable[[Proposition, Hints], Result], symbols: str, given: str, lines: str
    ) -> Derivation:
        self._has_premises, self._as_read = False, []
        setting = Setting(_symbols(symbols))
        label = tr_as("a hypothesis of a claim", "Given")
        setting = setting.extend(given=[self._read(text, setting, label) for text in _hypotheses(given)])
        outer = deciding.set(way)
        try:
            return self._derive(setting, _items(lines, "\n"))
        finally:
            deciding.reset(outer)

    def _note(self, step: Proposition, hints: Hints) -> Result:
        """Go through the original, to learn which steps the build proved."""
        self._built.add(_identity(step, hints))
        return self._decide(step, hints)

    def _decide(self, step: Proposition, hints: Hints) -> Result:
        if _identity(step, hints) in self._built:
            fixed = hints.fixed - {hints.smaller.name} if hints.smaller else hints.fixed
            return Result("proved", "", theorem=theorems.assume(step, set(step.variables) - fixed))
        self._try_the_tables(step)
        if self.original.get("induction"):
            hints = replace(hints, work=INDUCTION_WORK)
        if not hints.smaller:
            return _remembered(step, hints)
        # A premise about a function gives its step far sooner without the induction hypothesis.
        if hints.uses and step.claim.names() - set(step.variables):
            brief = replace(hints, smaller=None, library=(), work=INDUCTION_WORK // 6)
            if result := _remembered(step, brief):
                return result
        return decide(step, hints)  # a step that has the hypothesis belongs to that one induction

    def _try_the_tables(self, step: Proposition) -> None:
        """Before any search, try the points at which the premises were tested, unless one fixes a number."""
        uses = [use for each in self.original.get("steps", []) for use in each["uses"]]
        if any(set(proposition(use["statement"]).variables) - set(use["for_all"]) for use in uses):
            return
        if found := counterexample_within(self.original.get("tables", {}), step):
            self._is_tabulated = True
            account = tr("With these values, which the page computed, {account}.", account=found.account)
            raise StepError(account, Result("refuted", account, found.values), step)

    def _read(self, text: str, setting: Setting, before: str = "") -> str:
        """The text in the checker's grammar, which it may be in already."""
        for name in (name for name in setting.symbols if self.show.get(name) == f"|{name}|"):
            text = text.replace(f"|{name}|", f" {name} ").strip()
        if not _is_in_the_grammar(text, setting):
            try:
                text = self.reader(text, setting.symbols)
            except ValueError as error:
                raise InputError(tr("{error} The line is: {text}", error=error, text=text)) from None
        sign, rest = LEADING.findall(text)[0]
        latex = to_latex(parse(rest, setting.symbols), self.show)
        self._as_read.append(
            f"{before} {display.math(SIGNS.get(SPELLINGS.get(sign, sign), '') + ' ' + latex)}"
        )
        return text

    def _derive(self, setting: Setting, lines: list[str]) -> Derivation:
        parts: list[list[str]] = [[]]
        for line in lines:
            if line.lower().startswith(CASE):
                parts.append([])
            parts[-1].append(line)
        opening, *cases = parts
        if not opening or (cases and (len(opening) > 1 or min(map(len, cases)) < 2)):
            raise InputError(tr("write a chain of lines, or one claim and then a chain under each `case`"))
        options: dict[str, Any] = {name: self.original.get(name) for name in ("show", "induction")}
        if cases:
            claim = self._read(opening[0].partition("#")[0], setting)
            chains = []
            for head, *rest in cases:
                condition = self._read(head[len(CASE) :].partition("#")[0], setting, tr("Case"))
                chains.append(case(condition, *self._chain(rest, setting)))
            whole = parse_statement(claim, setting.symbols)
            self._try_the_tables(Proposition(setting.symbols, tuple(setting.standing), whole))
            return setting.derive(claim, *chains, **options)
        first, *steps = self._chain(opening, setting)
        is_forward = any(not step["before"] for step in self.original.get("steps", []))
        if steps and not (is_forward and parse(first, setting.symbols).is_statement):
            return setting.derive(first, *steps, **options)
        reason, hints = self._support("", first)
        return setting.derive(
            first, *steps, reason=reason or (tr("the start") if steps else ""), hints=hints, **options
        )

    def _chain(self, lines: list[str], setting: Setting) -> list[Any]:
        texts = [self._read(line.partition("#")[0].strip(), setting) for line in lines]
        comments = [line.partition("#")[2].strip() for line in lines]
        start = parse(texts[0], setting.symbols)
        sign = LEADING.findall(texts[1])[0][0] if texts[1:] else ""
        if start.op in RELATIONS and SPELLINGS.get(sign, sign) in RELATIONS:
            # On paper the first step shares its line with the start.
            texts[:1], comments[:0] = [str(start.args[0]), f"{start.op} {start.args[1]}"], [""]
        steps: list[Line] = []
        for (before, line), comment in zip(pairwise(texts), comments[1:], strict=True):
            reason, hints = self._support(before, line)
            steps.append((line, comment or reason, hints))
        return [texts[0], *steps]

    def _support(self, before: str, line: str) -> tuple[str, list[Hint]]:
        """A step keeps its reason only while it is unchanged. A changed one may use what its likes used."""
        steps = self.original.get("steps", [])
        same = [step for step in steps if (step["before"], step["line"]) == (before, line)]
        alike = [step for step in steps if step["line"] == line or step["before"] == before]
        if same:
            return same[0]["reason"], [*same[0]["hints"], *self._lemmas(same)]
        return "", [*(hint for step in alike for hint in step["hints"]), *self._lemmas(alike or steps)]

    def _lemmas(self, steps: Sequence[Record]) -> Iterator[Hint]:
        for use in {repr(use): use for step in steps for use in step["uses"]}.values():
            assumed = theorems.assume(proposition(use["statement"]), use["for_all"])
            recalls = use["name"] if use["is_proved"] else None
            premise = Premise(use["name"], None, assumed, self.original["show"], recalls=recalls)
            self._has_premises = True
            yield _assumed.setdefault(repr(({**use, "at": None}, premise.show)), premise).at(**use["at"])

    def _failure(self, error: StepError) -> tuple[str, str]:
        result = Result("undecided", "") if error.result is None else error.result
        heading = "? " + tr("This could not be proved, and no counterexample was found.")
        if result.verdict == "refuted":
            is_relative = self._has_premises and not self._is_tabulated
            heading = "✗ " + (tr("This step does not follow.") if is_relative else tr("This step is false."))
        if error.advice:
            heading = "✗ " + tr(
                "This step is not shown to be an equivalence. {advice}", advice=escape(error.advice)
            )
        parts = [f"<p><strong>{heading}</strong></p>"]
        if step := error.step:
            values = display.prose(typeset_counterexample(result, self.show))
            parts.append(display.formula(to_latex(step.claim, self.show)))
            parts.append(values and f"<p>{tr('Counterexample: {values}.', values=values)}</p>")
        parts.append(display.paragraph("lp-note", escape(error.args[0].replace("`", ""))))
        parts.append(display.paragraph("lp-head", f"<b>{tr('How your lines were read')}</b>"))
        parts += [display.paragraph("lp-read", line) for line in self._as_read]
        return result.verdict, display.box("failure", *parts)


def _remembered(step: Proposition, hints: Hints) -> Result:
    uses = tuple((use.theorem, *use.at.items()) for use in hints.uses)
    key = (repr(step), uses, replace(hints, uses=()), current())
    if key not in _decided:
        _decided[key] = decide(step, hints)
    return _decided[key]


def _identity(step: Proposition, hints: Hints) -> object:
    """A step with all that it rests on. That a case's chain gives the claim rests on that chain."""
    smaller = hints.smaller
    whole = smaller and (smaller.name, smaller.statement.claim, smaller.statement.given)
    used = frozenset(use.theorem.statement.claim for use in hints.uses)
    return frozenset(step.symbols.items()), step.given, step.claim, whole, used


def _is_in_the_grammar(text: str, setting: Setting) -> bool:
    with suppress(InputError):
        parse(LEADING.findall(text)[0][1], setting.symbols)
        return True
    return False


def _hypotheses(text: str) -> list[str]:
    """They are parted by semicolons, or by commas that are neither in brackets nor in a number."""
    level, pieces = 0, []
    for piece in re.split(r"([(){}\[\]]|\d,\d|[,，；])", text):
        level += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        pieces.append(";" if level == 0 and piece in (",", "，", "；") else piece)
    return _items("".join(pieces), ";")


def _items(text: str, separator: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(separator) if item.strip()]


def _symbols(text: str) -> dict[str, str]:
    text = re.sub("(:[^,;]*),", r"\1;", unicodedata.normalize("NFKC", text))  # a comma after a kind
    declared = [item.partition(":") for item in _items(text, ";")]
    if not all(colon for _, colon, _ in declared):
        raise InputError(tr("declare symbols as in `x y: real; n: natural`"))
    return {names.strip(): kind.strip() for names, _, kind in declared}
