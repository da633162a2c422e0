"""Declared symbols and standing hypotheses, and everything that is checked under them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from learnable.language import tr
from learnable.terms import InputError, Term, parse_statement
from learnable.terms.latex import refuse_false_subscripts, told_apart

from .core import theorems
from .core.theorems import Proposition
from .declaring import (
    Symbols,
    Texts,
    declare,
    functions_in,
    names_in,
    refuse_arithmetic_on_things,
    with_nouns,
)
from .derivations import Case, Hint, Line, Script, as_list, read_hints
from .display import noun_key
from .enumeration import Test, enumerate_cases, tabulating
from .failures import StepError
from .lemmas import Derivation, Premise
from .points import Tables
from .search.statements import Hints
from .sympy_input import as_text, declarations, hypotheses, lines_as_text, refuse_backward_ranges
from .verdicts import Result, decide

MAX_SYMBOLS = 200
MAX_HYPOTHESES = 50

Formula = Any  # text, or a SymPy object
Formulas = Formula | Iterable[Formula]


class Setting:
    r"""Symbols with their kinds, hypotheses about them, and how to typeset them.

    Parameters
    ----------
    symbols : dict, optional
        The kind of each name, as in {"N k": "natural"}. The kinds are real, positive, nonnegative,
        probability, integer, natural and positive integer, each perhaps followed by "function".
        A thing that is no number has "any" and a noun, as in {"Y": "any random variable"}.
    given : str, SymPy relation or list, optional
        Hypotheses that hold throughout, such as $\varepsilon < 1$.
    show : dict, optional
        LaTeX for some names. That of a function may have slots #1, #2, ... for its arguments.

    Examples
    --------
    >>> ch = Setting({"N": "positive integer", "eps": "positive"}, given=["eps < 1"])
    >>> ch.check("(1 - eps)^N <= exp(-eps*N)").verdict
    'proved'
    """

    def __init__(self, symbols: Symbols = None, given: Formulas = (), show: Symbols = None) -> None:
        self.symbols, given = declare(symbols), as_list(given)
        kinds, signs = declarations(given, self.symbols)
        self.symbols |= declare(kinds)
        self.given = [*signs, *hypotheses(given)]
        self.show = with_nouns(show, symbols)
        if len(self.symbols) > MAX_SYMBOLS or len(self.given) > MAX_HYPOTHESES:
            raise InputError(
                tr("the limits are {n} symbols and {m} hypotheses", n=MAX_SYMBOLS, m=MAX_HYPOTHESES)
            )
        self.standing = [parse_statement(text, self.symbols) for text in self.given]
        refuse_backward_ranges(given, self.symbols, self.given)

    def extend(self, symbols: Symbols = None, given: Formulas = (), show: Symbols = None) -> Setting:
        """A larger setting. This one is left as it is.

        Parameters
        ----------
        symbols, given, show : optional
            What to add, in the forms that `Setting` takes.

        Examples
        --------
        >>> Setting({"x": "real"}).extend(given="x > 1").check("x^2 > x").verdict
        'proved'
        """
        larger = Setting(self.symbols | declare(symbols), [*self.given, *as_list(given)])
        larger.show = with_nouns(self.show | dict(show or {}), symbols)
        return larger

    def _for_call(self, symbols: Symbols, show: Symbols, given: Formulas, *formulas: Formulas) -> Setting:
        """This setting with one call's symbols: those it declares, and those in its SymPy objects."""
        local = self.extend(symbols, show=show)
        kinds, signs = declarations([*formulas, given], local.symbols)
        local = local.extend(kinds, signs) if kinds or signs else local
        refuse_backward_ranges([formulas, given], local.symbols, [*local.given, *hypotheses(given)])
        return local

    def _tied_to(self, names: Iterable[str]) -> list[Term]:
        """The standing hypotheses that restrict these symbols, directly or through other symbols."""
        reached = set(names)
        for _ in self.standing:
            reached = reached.union(*(term.names() for term in self.standing if term.names() & reached))
        return [term for term in self.standing if term.names() & reached]

    def _frame(
        self, claim: Term, given: Formulas, others: Iterable[Term], hints: Sequence[Hints]
    ) -> Proposition:
        """The statement with only the symbols that occur, and the standing hypotheses about those alone."""
        own = [parse_statement(text, self.symbols) for text in hypotheses(given)]
        if len(own) > MAX_HYPOTHESES:
            raise InputError(f"the limit is {MAX_HYPOTHESES} hypotheses")
        terms = [claim, *own, *others]
        kinds = dict(self.symbols)
        names: set[str] = set()
        for hint in hints:
            terms += [*hint.facts, *hint.cases, *(at for use in hint.uses for at in use.at.values())]
            for theorem, at in hint.uses:
                lemma = theorem.statement
                unmatched = set(lemma.symbols) - lemma.claim.names() - set(at)
                functions = set(lemma.symbols) - set(lemma.variables)
                needed = (theorem.fixed & set(lemma.symbols)) | functions | (unmatched & set(kinds))
                kinds |= {name: kind for name, kind in lemma.symbols.items() if name in needed - set(kinds)}
                names |= needed
        names = names.union(*(term.names() for term in terms))
        standing = [term for term in self.standing if term.names() <= names]
        for term in (*terms, *standing):
            refuse_false_subscripts(term, self.show)
            refuse_arithmetic_on_things(term, self.show)
        symbols = {name: kind for name, kind in kinds.items() if name in names}
        return Proposition(symbols, tuple(dict.fromkeys([*standing, *own])), claim)

    def check(
        self,
        claim: Formula,
        symbols: Symbols = None,
        given: Formulas = (),
        hints: Hint | Iterable[Hint] = (),
        using: Hint | Iterable[Hint] = (),
        assumes: Iterable[Mapping[str, Any]] = (),
    ) -> Result:
        r"""Prove or refute a claim, for every value that the hypotheses admit.

        The result's `verdict` is "proved", "refuted" or "undecided", and its `reason` says why.

        Parameters
        ----------
        claim : str or SymPy relation
            Such as $1 - x \le e^{-x}$. A SymPy symbol brings its assumptions, and is real if it has none.
            SymPy may cancel before the checker looks: to it $x/x$ is already 1.
        symbols : dict, optional
            Further names with their kinds, as for `Setting`.
        given : str, SymPy relation or list, optional
            Further hypotheses.
        hints : str or list, optional
            Statements to prove first, "cases x >= 0", or "induction n".
        using : Premise, Derivation or list, optional
            What the proof may rest on.
        assumes : list of dict, optional
            Facts about all values, each with a "claim" and perhaps "symbols" and "hypotheses".

        Examples
        --------
        >>> Setting().check("x^2 >= x", {"x": "real"})
        refuted: at x = 1/2, the left side is 1/4 and the right side is 1/2
        >>> from sympy import Symbol
        >>> k = Symbol("k", integer=True)
        >>> Setting().check(k**2 >= k).verdict
        'proved'
        """
        assumes, given = list(assumes), as_list(given)
        local = self._for_call(symbols, None, given, claim)
        local.symbols = functions_in(assumes) | local.symbols
        functions = {name: kind for name, kind in local.symbols.items() if kind.endswith("function")}
        premises = [
            Setting(functions | dict(fact.get("symbols", {}))).premise(
                fact["claim"],
                fact["claim"],
                given=fact.get("hypotheses", ()),
                for_all=list(declare(fact.get("symbols"))),
            )
            for fact in assumes
        ]
        read = read_hints([*premises, *as_list(using), *as_list(hints)], local.symbols)
        # A counterexample gives a value to every symbol declared in this call, used or not.
        declared = [Term("symbol", name=name) for name in declare(symbols)]
        narrow = local._frame(parse_statement(as_text(claim), local.symbols), given, declared, [read])
        wide = local._frame(narrow.claim, given, [*declared, *local._tied_to(narrow.symbols)], [read])
        return decide(wide, read)

    def derive(
        self,
        first: Formula,
        *lines: Line | Case | Formula,
        symbols: Symbols = None,
        given: Formulas = (),
        show: Symbols = None,
        using: Hint | Iterable[Hint] = (),
        hints: Hint | Iterable[Hint] = (),
        reason: Hint = "",
        induction: str | None = None,
        name: str = "",
        theorem: str | None = None,
        concludes: bool = False,
    ) -> Derivation:
        """Check a chain, a statement or a proof by cases. A step that is not proved raises `StepError`.

        Parameters
        ----------
        first : str or SymPy object
            The expression or statement that the chain starts from, or the claim of a proof by cases.
        *lines : str, tuple or case
            Each is (text, reason) or (text, reason, hints). After an expression the text starts with its
            relation, as in "<= exp(-x)". After a statement it is an equivalent one, or starts with => or <==.
            With SymPy objects write ("<=", expression, reason), or put a whole relation for the text.
        symbols, given, show : optional
            Additions to the setting, in the forms that `Setting` takes.
        using, hints : optional
            As for `check`. They serve every line.
        reason : str, Premise or Derivation, optional
            Why `first`, a statement, holds. It is then proved, and a chain from it proves its last line.
        induction : str, optional
            A natural number's name. Each line may use the claim for its smaller values.
        name : str, optional
            The title, which is also the reason of a later line that uses this derivation.
        theorem : str, optional
            The label of the result that it helps to prove.
        concludes : bool, optional
            Whether its claim is that result's statement.

        Examples
        --------
        >>> ch = Setting({"p": "probability", "N": "natural"})
        >>> ch.derive("(1 - p)^N", ("<= exp(-p)^N", "the tangent at 0"), ("= exp(-p*N)", "powers")).steps
        2
        """
        if concludes and not theorem:
            raise InputError("concludes=True needs theorem=, the label of the result that is concluded")
        given = as_list(given)
        local = self._for_call(symbols, show, given, first, lines)
        first, written = as_text(first), lines_as_text(first, lines)
        script = Script(first, written, local.symbols, [*as_list(using), *as_list(hints)], reason)
        frame = local._frame(script.claim, given, script.terms, script.hints)
        wide = local._frame(
            script.claim, given, [*script.terms, *local._tied_to(frame.symbols)], script.hints
        )
        shown: dict[str, str] = {}
        for lemma in script.lemmas:
            shown |= {key: text for key, text in lemma.show.items() if not key.endswith(noun_key(""))}
        for stated in (frame, wide):
            notation = told_apart([script.claim, *script.terms, *stated.given], shown | local.show)
            try:
                proved = script.prove(stated, induction)
                break
            except StepError as error:
                if stated == wide:
                    error.show = notation
                    raise
        return Derivation(
            name,
            theorem,
            proved,
            notation,
            blocks=script.blocks,
            opening=(script.claim, first) if script.cases or (induction and lines) else None,
            induction=induction,
            relies_on=tuple(dict.fromkeys(p for lemma in script.lemmas for p in lemma.premises)),
            cites=tuple(dict.fromkeys(script.lemmas)),
            concludes=concludes,
            hints=script.hints,
        )

    def premise(
        self,
        name: str,
        formula: Formula = None,
        *,
        says: str = "",
        for_all: Texts = (),
        symbols: Symbols = None,
        given: Formulas = (),
        show: Symbols = None,
        test: Test | None = None,
        over: Mapping[str, Iterable[Any]] | None = None,
        theorem: str | None = None,
    ) -> Premise:
        """Name a fact that algebra cannot reach, so that later steps can rest on it.

        Parameters
        ----------
        name : str
            What a line that uses it gives as its reason.
        formula : str or SymPy relation, optional
            The fact. Without one, no step can use it, and it is only recorded.
        says : str, optional
            The fact in words.
        for_all : str or list, optional
            The symbols for all of whose values it holds. The others stand for particular quantities.
        symbols, given, show : optional
            Additions to the setting. The fact is used only where `given` is proved.
        test : dict or callable, optional
            A value or a function for each name that is not in `over`, so that the formula is evaluated.
            A callable is a separate predicate of the names in `over`.
        over : dict, optional
            The values to enumerate, by name. A case that fails raises `StepError`.
        theorem : str, optional
            The label of the result that it helps to prove.

        Examples
        --------
        >>> ch = Setting({"P p": "probability", "M": "natural"})
        >>> union = ch.premise("the union bound", "P <= M*p")
        >>> ch.check("P <= M", using=union).reason
        'it holds for every value that the hypotheses admit, given the premises'
        """
        if not isinstance(name, str) or not name.strip():
            raise InputError("a premise needs a name")
        if (test is None) != (over is None):
            raise InputError("an enumeration needs both test= and over=")
        given = as_list(given)
        local = self._for_call(symbols, show, given, formula)
        formula, show, general = as_text(formula), local.show, names_in(for_all)
        statement = assumed = tested = None
        if formula is not None:
            claim = parse_statement(formula, local.symbols)
            statement = local._frame(claim, given, local._tied_to(general), [])
            if strangers := sorted(set(general) - set(statement.variables)):
                raise InputError(
                    f"for_all= names {strangers[0]!r}, which is not a symbol of the premise {name!r}"
                )
            refuse_false_subscripts(claim, show, set(general))
            show = told_apart([claim, *statement.given], show)
            assumed = theorems.assume(statement, general)
        tables: Tables = {}
        if test is not None and over is not None:
            tested = enumerate_cases(name, statement, tabulating(test, tables), over)
        evaluated = isinstance(test, Mapping)
        return Premise(
            name, theorem, assumed, show, formula or "", says, tested, evaluated=evaluated, tables=tables
        )

    def cite(self, name: str, formula: str | None = None, *, source: str, **details: Any) -> Premise:
        """Name a result that is cited and not proved.

        Parameters
        ----------
        name, formula, **details
            As for `premise`.
        source : str
            The BibTeX key of the work that proves it.

        Examples
        --------
        >>> Setting({"n": "natural"}).cite("Stirling", "n! >= (n/E)^n", for_all="n", source="robbins").source
        'robbins'
        """
        if not source:
            raise InputError("a citation needs a source")
        return replace(self.premise(name, formula, **details), source=source)

    def recall(
        self, label: str, formula: str | None = None, *, name: str = "", at: Symbols = None, **details: Any
    ) -> Premise:
        """Bring in an earlier result of the book, to be used like a premise.

        Parameters
        ----------
        label : str
            The earlier result's label. The ledger records a dependency on it, and not an assumption.
        formula : str, optional
            What it says, in this setting's symbols. Without one, only the dependency is recorded.
        name : str, optional
            What a line that uses it gives as its reason.
        at : dict, optional
            What the result's names stand for here, as in {"a": "eps/2"}. The build confirms that the formula
            is this case of the result's chain. A name that stays, or is only renamed, needs no entry.
        **details
            As for `premise`. `theorem` labels the result that is being proved now.

        Examples
        --------
        >>> ch = Setting({"P": "probability", "m": "positive"})
        >>> markov = ch.recall("lem-markov", "P <= m/2", name="Markov's inequality")
        >>> ch.check("P < m", using=markov).verdict
        'proved'
        """
        if not isinstance(label, str) or not label.strip():
            raise InputError("recall needs the label of an earlier result")
        premise = self.premise(name or tr("an earlier result"), formula, **details)
        return replace(premise, recalls=label, recalled_at={old: str(new) for old, new in (at or {}).items()})
