"""What a step can be proved by: a premise, a citation or an earlier derivation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from learnable.language import tr
from learnable.terms import InputError, Printer, Term, to_sympy
from learnable.terms.markup import clauses, listed

from . import display, second
from .core.theorems import Theorem
from .display import Block, Row, paragraph, prose
from .points import Tables, names_of
from .search.statements import Hints

SCRIPT_LINK = "<!--sympy-script-->"  # the site puts a link here


@dataclass(frozen=True, eq=False, repr=False)
class Lemma:
    """Something that a step can use: its name, its result's label, its theorem and its display names."""

    name: str
    label: str | None
    proved: Theorem | None
    show: Mapping[str, str]

    def __post_init__(self) -> None:
        if self.proved:
            second.title(self.proved, self._title())

    def _title(self) -> second.Title:
        raise NotImplementedError

    @property
    def premises(self) -> tuple[Premise, ...]:
        raise NotImplementedError

    def html(self) -> str:
        raise NotImplementedError

    def ledger(self) -> dict[str, Any]:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/html": self.html(), "text/plain": repr(self)}, {"learnable": {"ledger": self.ledger()}}

    def at(self, **arguments: str | int) -> Instance:
        """This result at particular arguments, written in the symbols of the step that uses it.

        Parameters
        ----------
        **arguments : str or int
            A value for each of the symbols that the result holds for all of.

        Examples
        --------
        >>> from learnable import proof
        >>> ch = proof.Setting({"x": "real", "f": "function"})
        >>> low = ch.premise("f is low", "f(x) <= x", for_all="x")
        >>> ch.check("f(2) < 3", using=low.at(x=2)).verdict
        'proved'
        """
        free = set(self.proved.statement.variables) - self.proved.fixed if self.proved else set()
        fixed = ", ".join(sorted(set(arguments) - free))
        if fixed:
            raise InputError(
                f"{self.name!r} does not hold for all {fixed}; it does for all of {sorted(free)}"
            )
        return Instance(self, {name: str(value) for name, value in arguments.items()})

    def record(self) -> dict[str, Any] | None:
        """Its statement as JSON."""
        if not self.proved:
            return None
        stated = self.proved.statement
        return {
            "symbols": dict(stated.symbols),
            "given": list(map(str, stated.given)),
            "claim": str(stated.claim),
        }

    def _conditions(self) -> str:
        if not self.proved:
            return ""
        statement, fixed = self.proved.statement, self.proved.fixed
        kinds = [
            (tr("{kind} {name}") if name in fixed else tr("every {kind} {name}")).format(kind=kind, name=name)
            for name, kind in statement.symbols.items()
        ]
        return tr("For {symbols}", symbols=listed([*kinds, *map(str, statement.given)])) if kinds else ""

    def _entry(self, kind: str, **details: object) -> dict[str, Any]:
        """An entry for the ledger. In `claim`, `given` and `conditions`, $...$ is mathematics.

        `conditions` is `given` without the ranges of symbols that occur only inside the proof.
        """
        latex = Printer(self.show)
        stated = self.proved.statement if self.proved else None
        seen = names_of(stated) if stated else set()
        outer = [name for name in stated.symbols if name in seen] if stated else []
        return {
            "kind": kind,
            "theorem": self.label,
            "name": self.name,
            "claim": stated and f"${latex(stated.claim)}$",
            "given": display.hypotheses(stated, stated.symbols, latex) if stated else [],
            "conditions": display.hypotheses(stated, outer, latex) if stated else [],
            "statement": self.record(),
            "steps": 0,
            "premises": [],
            "uses": [],
            "tested": None,
            "source": None,
            **details,
        }


class Instance(NamedTuple):
    lemma: Lemma
    arguments: Mapping[str, str]


@dataclass(frozen=True, eq=False, repr=False)
class Premise(Lemma):
    """A fact taken on trust: argued in prose, or cited if it has a `source`."""

    text: str = ""
    says: str = ""
    tested: str | None = None
    source: str | None = None
    evaluated: bool = False  # whether the test evaluated the formula itself
    recalls: str | None = None  # the label of the earlier result that this restates
    tables: Tables = field(default_factory=dict)  # what its functions were in the test
    recalled_at: Mapping[str, str] = field(default_factory=dict)

    @property
    def premises(self) -> tuple[Premise, ...]:
        return (self,)

    def _title(self) -> second.Title:
        return second.Title(self.name, self.recalls or self.label, bool(self.recalls), self.show)

    def ledger(self) -> dict[str, Any]:
        """Its entry in the proof ledger.

        >>> Premise("Radon", "thm-radon", None, {}, source="radon1921").ledger()["kind"]
        'citation'
        """
        kind = "recall" if self.recalls else "citation" if self.source else "premise"
        return self._entry(
            kind,
            tested=self.tested,
            evaluated=self.evaluated,
            source=self.source,
            recalls=self.recalls,
            at=dict(self.recalled_at),
        )

    @property
    def _role(self) -> str:
        return tr("Earlier result") if self.recalls else tr("Cited") if self.source else tr("Premise")

    def _statement(self) -> str:
        claim = display.formula(Printer(self.show)(self.proved.statement.claim)) if self.proved else ""
        return paragraph("lp-says", prose(self.says)) + claim

    def _standing(self) -> str:
        """When it applies, and how far it can be trusted."""
        conditions = ""
        if self.proved:
            stated = self.proved.statement
            general = [name for name in stated.variables if name not in self.proved.fixed]
            ranges = listed(display.hypotheses(stated, general, Printer(self.show)))
            sentence = tr("For every {conditions}.") if general else tr("Where {conditions}.")
            conditions = ranges and prose(sentence.format(conditions=ranges))
        status = tr("Cited, not proved here.") if self.source else tr("Assumed by the checker.")
        shown = status if self.proved or self.source else ""
        return paragraph("lp-note", conditions, shown, escape(self._test(), quote=False))

    def _test(self) -> str:
        if not self.tested:
            return ""
        if self.evaluated:
            return tr("Confirmed by enumeration for {cases}.", cases=self.tested)
        return tr("A separate program tested this claim for {cases}.", cases=self.tested)

    def _listing(self) -> str:
        """How it appears under a derivation that rests on it."""
        head = paragraph("lp-head", tr("<b>{role}:</b> {name}.", role=self._role, name=prose(self.name)))
        return paragraph("lp-support", head, self._statement(), self._standing())

    def html(self) -> str:
        """The claim, with its conditions and its test folded under it.

        >>> "All are equal." in Premise("symmetry", None, None, {}, says="All are equal.").html()
        True
        """
        if self.recalls and not self.proved:
            return ""
        standing = self._standing() or paragraph("lp-note", tr("Argued in the text."))
        more = display.folded(tr("{role}: {name}", role=self._role, name=prose(self.name)), standing)
        return display.box("citation" if self.source else "premise", self._statement(), more)

    def __repr__(self) -> str:
        parts = [self.name, self.says, self._conditions(), self.text, self._test()]
        return tr("{role}: {name}", role=self._role, name=clauses(filter(None, parts)))


@dataclass(frozen=True, eq=False, repr=False)
class Derivation(Lemma):
    """A checked derivation. `opening` is the claim of a proof by cases or induction."""

    blocks: Sequence[Block] = ()
    opening: tuple[Term, str] | None = None
    induction: str | None = None
    relies_on: tuple[Premise, ...] = field(default=())
    cites: tuple[Lemma, ...] = ()
    concludes: bool = False
    hints: Sequence[Hints] = ()  # what each checked row was told

    @property
    def premises(self) -> tuple[Premise, ...]:
        return self.relies_on

    def _title(self) -> second.Title:
        return second.Title(self.name, self.label, self.concludes, self.show)

    @property
    def steps(self) -> int:
        return len(self._checked_rows)

    @property
    def _checked_rows(self) -> list[Row]:
        return [row for block in self.blocks for row in block.rows if row.mark]

    @property
    def sympy_whole(self) -> bool:
        """True: there is no derivation unless SymPy confirmed its steps, their joins and their lemmas."""
        return self.proved is not None

    def as_sympy(self, *, steps: bool = False) -> Any:
        """What the derivation proves, as an unevaluated SymPy relation. Its hypotheses are not part of it.

        Parameters
        ----------
        steps : bool, optional
            Give a list instead, with the relation that each step claims.

        Examples
        --------
        >>> from learnable import proof
        >>> d = proof.derive("-x", ("< 1 - x", ""), ("<= exp(-x)", "the tangent"), symbols={"x": "real"})
        >>> d.as_sympy(), d.as_sympy(steps=True)
        (-x < exp(-x), [-x < 1 - x, 1 - x <= exp(-x)])
        """
        assert self.proved is not None
        stated = self.proved.statement
        if not steps:
            return to_sympy(stated.claim, stated.symbols)
        return [to_sympy(claim, stated.symbols) for block in self.blocks for claim in block.claims]

    def sympy_script(self) -> str:
        """A Python file that imports only SymPy, and stops with an error unless every step is right.

        >>> from learnable import proof
        >>> square = proof.derive("x^2 + 1", (">= 1", "a square"), ("> 0", ""), symbols={"x": "real"})
        >>> exec(square.sympy_script(), {"__name__": "__main__"})
        [1] A claim.
            For real x:
              x**2 + 1 > 0.
            Verified, with no premises.
        """
        assert self.proved is not None
        return second.script(self.proved)

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, str], dict[str, Any]]:
        from .editing import editable  # which builds on this module

        assert self.proved is not None
        data, metadata = super()._repr_mimebundle_(**options)
        metadata["learnable"]["sympy"] = second.excerpt(self.proved)
        metadata["learnable"]["editable"] = editable(self)
        return data, metadata

    def ledger(self) -> dict[str, Any]:
        """Its entry in the proof ledger, with those of everything that it uses.

        >>> from learnable import proof
        >>> proof.derive("2^3", ("= 8", "multiply"), ("< 9", "compare")).ledger()["claim"]
        '$2^{3} < 9$'
        """
        return self._entry(
            "derivation",
            steps=self.steps,
            premises=[premise.name for premise in self.premises],
            concludes=self.concludes,
            uses=[lemma.ledger() for lemma in self.cites],
        )

    def html(self) -> str:
        """The lines with their marks, and how they were checked folded under them.

        >>> from learnable import proof
        >>> proof.derive("2^3", ("= 8", "multiply")).html().count('class="lp-row"')
        2
        """
        latex = Printer(self.show)
        parts = [display.formula(latex(self.opening[0]))] if self.opening else []
        if self.induction:
            variable = display.math(latex.name(self.induction))
            method = tr("By induction on {n}: a step may use the claim for any smaller {n}.", n=variable)
            parts.append(paragraph("lp-case", method))
        for block in self.blocks:
            if block.condition:
                parts.append(
                    paragraph("lp-case", f"<i>{tr('Case')}</i>", display.math(latex(block.condition)))
                )
            parts.append(display.grid(block.rows, latex))
        name = prose(self.name)
        summary = tr("{name}: how it was checked", name=name) if name else tr("How this was checked")
        return display.box("derivation", *parts, SCRIPT_LINK, display.folded(summary, *self._account(latex)))

    def _as_markdown_(self) -> str:
        """The lines and their reasons, for a worked solution that is shown with no HTML."""
        latex = Printer(self.show)
        lines = [f"$${latex(self.opening[0])}$$"] if self.opening else []
        lines += [tr("By induction on {n}:", n=f"${latex.name(self.induction)}$")] if self.induction else []
        for block in self.blocks:
            lines += [f"*{tr('Case')}* ${latex(block.condition)}$"] if block.condition else []
            lines += [display.markdown_row(row, latex) for row in block.rows]
        return "\n\n".join(lines)

    def _account(self, latex: Printer) -> list[str]:
        """What the checker was told, and what it did."""
        assert self.proved is not None
        statement = self.proved.statement
        seen = names_of(statement).union(*(row.term.names() for block in self.blocks for row in block.rows))
        shown = [name for name in statement.symbols if name in seen]
        conditions = listed(display.hypotheses(statement, shown, latex))
        marks = {f"{display.mark(row)} {display.meaning(row)}": None for row in self._checked_rows}
        return [
            paragraph("lp-head", conditions and tr("<b>For</b> {conditions}.", conditions=prose(conditions))),
            *(paragraph("lp-note", legend) for legend in marks),
            paragraph("lp-note", tr("The cases cover every value.") if self.blocks[0].condition else ""),
            *(premise._listing() for premise in self.premises if premise.proved or not premise.recalls),
            paragraph("lp-head", f"<b>{tr('What the checker read')}</b>"),
            f'<pre class="lp-input">{escape(self._typed(reasons=False))}</pre>',
        ]

    def _typed(self, *, reasons: bool) -> str:
        lines = [self._conditions(), self.opening[1] if self.opening else ""]
        lines.append(tr("By induction on {n}", n=self.induction) if self.induction else "")
        for block in self.blocks:
            lines += [
                block.condition_text and f"{tr('Case')} {block.condition_text}",
                *display.plain_rows(block.rows, reasons=reasons),
            ]
        return "\n".join(filter(None, lines))

    def __repr__(self) -> str:
        names = clauses(premise.name for premise in self.premises)
        rests_on = names and tr("Rests on: {premises}", premises=names)
        return "\n".join(filter(None, [self.name, self._typed(reasons=True), rests_on]))
