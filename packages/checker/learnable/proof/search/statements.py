"""From a whole statement to its goals: hints, lemmas and induction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

from learnable.terms import InputError, Term, parse, parse_statement
from learnable.terms.tree import INDEXED

from ..core import normal, rules, theorems
from ..core.context import ANY, Claim, Context, Open
from ..core.meaning import SIGNS, Junction, expression, formula
from ..core.polynomials import ONE, ZERO, Poly, TooLarge, as_atom, factor, term, value_of
from ..core.theorems import Argument, Induction, Proposition, Theorem
from .cases import Split
from .library import LIBRARY, stand_in
from .matching import Guess, Matcher, subterms
from .prover import OutOfWork, Prover
from .scene import REFUSALS, Scene
from .shapes import atoms_of, linear_in

WORK = 36_000  # steps of search for one claim
ROUNDS = ((1, False), (1, True), (2, True), (3, True), (4, True))  # depth, and whether to use the library


class Use(NamedTuple):
    """A theorem to use, with any arguments that the author named."""

    theorem: Theorem
    at: Mapping[str, Term] = {}


@dataclass(frozen=True)
class Hints:
    uses: tuple[Use, ...] = ()
    facts: tuple[Term, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: str | None = None
    smaller: Induction | None = None  # the induction whose hypothesis is available
    library: tuple[str, ...] = tuple(LIBRARY)
    work: int = WORK  # for the long search; the others get a share of it
    defers: bool = True  # whether to try a dear theorem of the library before proving it

    def with_text(self, text: str, symbols: Mapping[str, str]) -> Hints:
        keyword, _, rest = text.strip().partition(" ")
        if keyword == "induction":
            return replace(self, induction=rest.removeprefix("on ").strip())
        if keyword == "cases":
            return replace(self, cases=(*self.cases, parse_statement(rest, symbols)))
        return replace(self, facts=(*self.facts, parse_statement(text, symbols)))

    @property
    def fixed(self) -> frozenset[str]:
        outer = self.smaller.hypothesis.fixed if self.smaller else frozenset()
        return outer.union(*(use.theorem.fixed for use in self.uses))


@cache
def standard(name: str) -> Theorem | None:
    entry, statement = LIBRARY[name], stand_in(name).statement
    hints = Hints(library=tuple(LIBRARY)[: list(LIBRARY).index(name)])
    for text in entry.hints:
        hints = hints.with_text(text, entry.symbols)
    return by_induction(statement, hints) if hints.induction else Attempt(statement, hints).run()


def by_induction(statement: Proposition, hints: Hints, work: int = WORK) -> Theorem | None:
    induction = Induction(statement, hints.induction or "", hints.fixed)
    natural = Attempt(induction.is_natural, Hints(library=()), work).run()
    uses = (*hints.uses, *([Use(hints.smaller.hypothesis)] if hints.smaller else []))
    hints = replace(hints, induction=None, smaller=induction, uses=uses)
    step = natural and Attempt(statement, hints, work).run()
    return induction.conclude(natural, step) if natural and step else None


def induction_candidates(statement: Proposition, hints: Hints) -> list[str]:
    """The integer symbols that count the terms of a sum, or the factors of a power or a factorial."""
    places = dict.fromkeys(INDEXED, slice(1, 3))
    places |= {"^": slice(1, 2), "factorial": slice(0, 1), "binomial": slice(0, 2)}
    found = []
    for op, where in places.items():
        for part in (part for part in subterms(statement.claim) if part.op == op):
            found += [name for arg in part.args[where] for name in sorted(arg.names())]
    whole = [name for name in dict.fromkeys(found) if statement.symbols[name] in rules.WHOLE_KINDS]
    return [name for name in whole if name not in hints.fixed][:2]


class Attempt(Prover):
    """A search for a proof of one statement. After a failure, `obstacle` says what stood in the way."""

    def __init__(self, statement: Proposition, hints: Hints, work: int = WORK) -> None:
        super().__init__(work)
        self.statement, self.hints = statement, hints
        self.argument: Argument | None = None
        self.obstacle: Open | TooLarge | OutOfWork | None = None
        self.open_goal: Claim | None = None
        self.unproved_hints: dict[Term, None] = {}
        self._tried: dict[tuple[Context, object], list[Split]] = {}  # with any split that would let it apply
        self._learnt: set[tuple[Context, object]] = set()
        self._waiting: dict[tuple[Context, object], Claim] = {}  # what kept a lemma from applying
        self._stand_ins: dict[Theorem, str] = {}
        self._is_preparing = False
        self._with_library = False
        self._depth = 1
        self._terms = [statement.claim, *hints.facts]
        self.is_inductive = hints.smaller is not None and hints.smaller.statement == statement

    def run(self) -> Theorem | None:
        """What rests on a stand-in is never returned: it is sought again, from the theorems that it cites."""
        work, theorem = self.work, self._search()
        if theorem is None or not self._stand_ins:
            return theorem
        cited = {line.operands[0] for line in theorem.lines if line.rule == "lemma"}
        idle = [name for lemma, name in self._stand_ins.items() if lemma not in cited]
        needed = tuple(name for name in self.hints.library if name not in idle)
        for library in dict.fromkeys([needed, self.hints.library]):
            hints = replace(self.hints, library=library, defers=False)
            if theorem := Attempt(self.statement, hints, work).run():
                return theorem
        return None

    def _search(self) -> Theorem | None:
        try:
            self.argument = Argument(self.statement, self.side_condition)
            for ctx in self.argument.contexts:
                self._note_sides(ctx)
            for self._depth, self._with_library in ROUNDS:
                self.open_goal = None
                for scene in self._scenes.values():
                    scene.failed = {key: n for key, n in scene.failed.items() if key[0] != "settle"}
                if theorem := self.argument.conclude(self.goal):
                    return theorem
        except (Open, TooLarge, OutOfWork) as obstacle:
            self.obstacle = obstacle
        except RecursionError:
            self.obstacle = OutOfWork()
        return None

    def finds_contradiction(self, terms: Sequence[Term]) -> bool:
        """Bring in the lemmas that bear on the terms, and see whether the facts can all hold."""
        self.argument = Argument(self.statement, self.side_condition)
        applied = dict.fromkeys(part for whole in terms for part in subterms(whole) if part.op == "apply")
        for ctx in self.argument.contexts:
            for poly in (ZERO, *(expression(ctx, part, self.values) for part in applied)):
                self.prepare(self.scene(ctx), poly)
        return all(self.refute(self.scene(ctx), 0) for ctx in self.argument.contexts)

    @property
    def values(self) -> Mapping[str, Poly]:
        return self.argument.values if self.argument else {}

    def _note_sides(self, ctx: Context) -> None:
        for whole in (self.statement.claim, *self.statement.given, *self.hints.facts):
            for part in (part for part in whole.walk() if part.op in SIGNS):
                with suppress(KeyError, *REFUSALS):
                    left, right = (expression(ctx, side, self.values) for side in part.args)
                    self.sides[left - right] = left, right

    def written(self) -> dict[Poly, Term]:
        """The relations and expressions of the claim as the author wrote them, by their normal forms."""
        found: dict[Poly, Term] = {}
        self.work = WORK // 20  # the search is over, but a normal form may need a side condition
        contexts = self.argument.contexts if self.argument else ()
        with suppress(OutOfWork, RecursionError):
            for part, ctx in product(self.statement.claim.walk(), contexts):
                with suppress(KeyError, *REFUSALS):
                    if part.op in SIGNS:
                        found.setdefault(expression(ctx, Term("-", part.args), self.values), part)
                    elif not part.is_statement and (poly := expression(ctx, part, self.values)).atoms:
                        found.setdefault(poly, part)
        return found

    def goal(self, ctx: Context, claim: Claim) -> None:
        earlier = self.open_goal
        self.open_goal = earlier or claim
        if self._by_hinted_cases(self.scene(ctx), claim, self.hints.cases):
            self.open_goal = earlier
        else:
            self.obstacle = Open(*self.open_goal)

    def _by_hinted_cases(self, scene: Scene, claim: Claim, conditions: Sequence[Term]) -> bool:
        if not conditions or scene.ctx.holds(*claim):
            return self._deepen(scene, claim, self._depth)
        condition = formula(scene.ctx, conditions[0], self.values)
        if isinstance(condition, Junction):
            raise InputError("a hint `cases` takes a single relation")
        parts = (condition.signs, ANY ^ condition.signs)
        if all(self._by_hinted_cases(scene.under(condition.poly, p), claim, conditions[1:]) for p in parts):
            rules.cases(scene.ctx, claim.poly, condition.poly, parts)
        return scene.ctx.holds(*claim)

    def _deepen(self, scene: Scene, claim: Claim, limit: int) -> bool:
        return scene.prove(*claim) or any(self.settle(scene, *claim, depth + 1) for depth in range(limit))

    def side_condition(self, ctx: Context, claim: Claim, insist: bool) -> None:
        """A term may be defined only because of a premise, which the samples know nothing of yet."""
        scene = self.scene(ctx)
        if insist and self.hints.fixed and not scene.prove(*claim) and not scene.plausible(*claim):
            self.prepare(scene, claim.poly)
        super().side_condition(ctx, claim, insist)

    def _condition(self, ctx: Context, claim: Claim) -> None:
        self.side_condition(ctx, claim, insist=True)

    def tangent(self, scene: Scene, function: str, at: Poly) -> list[Poly]:
        name = f"{function} tangent"
        if name not in self.hints.library or self.argument is None or not (lemma := standard(name)):
            return []
        with suppress(*REFUSALS):
            x = at if function == "exp" else normal.exp(scene.ctx, at)
            return scene.upright(self.argument.instantiate(scene.ctx, lemma, {"x": x}, self._condition))
        return []

    def prepare(self, scene: Scene, poly: Poly) -> list[Split]:
        if self._is_preparing or self.argument is None:
            return []
        self._is_preparing = True
        try:
            # An implication yields nothing until the plain facts that settle its condition are in.
            uses = sorted(self.hints.uses, key=lambda use: use.theorem.statement.claim.op not in SIGNS)
            conditions = [split for use in uses for split in self._use(scene, poly, use)]
            if self._release(scene):
                conditions = [split for use in uses for split in self._use(scene, poly, use)]
            if self.hints.smaller:
                conditions += self._use_smaller(scene, poly, self.hints.smaller)
            if self._with_library:
                self._use_library(scene, poly)
            if not (conditions and self.is_inductive):
                self._use_facts(scene)
            return conditions
        finally:
            self._is_preparing = False

    def _release(self, scene: Scene) -> bool:
        """Give another try to each lemma whose condition a later lemma has supplied."""
        waiting = [key for key in self._waiting if key[0] is scene.ctx and len(self.hints.uses) > 1]
        ready = [key for key in waiting if scene.prove(*self._waiting[key], 1)]
        for key in ready:
            del self._waiting[key], self._tried[key]
        return bool(ready)

    def _is_learnt(self, scene: Scene, key: object) -> bool:
        return any((ctx, key) in self._learnt for ctx in scene.ctx.lineage)

    def _use_facts(self, scene: Scene) -> None:
        def prover(ctx: Context, claim: Claim) -> None:
            self._is_preparing = False
            settings = self.is_inductive, self._with_library
            self.is_inductive = False
            for depth, self._with_library in ROUNDS[:4]:
                self.scene(ctx).failed.pop(("settle", *claim), None)
                if self._deepen(self.scene(ctx), claim, depth):
                    break
            self.is_inductive, self._with_library = settings

        if len(scene.ctx.symbols) > len(self.values):
            return
        for fact in self.hints.facts:
            if self._is_learnt(scene, fact) or (scene.ctx, fact) in self._tried:
                continue
            # Mark this hint and the later ones as tried, so that none is used in the proof of an earlier one.
            remaining, self.hints = self.hints, replace(self.hints, facts=())
            self._tried[scene.ctx, fact] = []
            try:
                with suppress(*REFUSALS):
                    learnt = theorems.interpose(scene.ctx, formula(scene.ctx, fact, self.values), prover)
                    if learnt is not None:
                        scene.note(learnt)
                        self._learnt.add((scene.ctx, fact))
            finally:
                self.hints, self._is_preparing = remaining, True
            if (scene.ctx, fact) not in self._learnt:
                self.unproved_hints[fact] = None

    def _instantiate(self, scene: Scene, theorem: Theorem | None, guess: Guess) -> list[Split]:
        """Note one instance. If a hypothesis of it holds only sometimes, offer that as a split."""
        if theorem is None:
            return []
        chosen = {**self.values, **guess}
        names = [name for name in theorem.statement.variables if name not in theorem.fixed]
        if self.argument is None or any(name not in chosen for name in names):
            return []
        key = (theorem, *(chosen[name] for name in names))
        if self._is_learnt(scene, key):
            return []
        if (scene.ctx, key) not in self._tried:
            self.spend(20)
            self._tried[scene.ctx, key] = []
            try:
                learnt = self.argument.instantiate(scene.ctx, theorem, chosen, self._condition)
                is_hypothesis = self.hints.smaller is not None and theorem is self.hints.smaller.hypothesis
                is_expected = is_hypothesis or theorem in self._stand_ins  # to hold at the samples
                scene.note(learnt, are_assumed=bool(theorem.assumptions) and not is_expected)
                self._learnt.add((scene.ctx, key))
            except Open as condition:
                poly, signs = condition.poly, condition.signs
                if signs and poly.free <= set(scene.ctx.symbols):
                    self._waiting[scene.ctx, key] = Claim(poly, signs)
                if signs and scene.seen(poly) & signs:
                    self._tried[scene.ctx, key] = [(poly, (ANY ^ signs, signs))]
            except REFUSALS:
                pass
        return self._tried[scene.ctx, key]

    def _matcher(self, scene: Scene, theorem: Theorem) -> Matcher:
        unknowns = [name for name in theorem.statement.variables if name not in theorem.fixed]
        return Matcher(scene.ctx, self._written(scene)[1], unknowns)

    def _written(self, scene: Scene) -> tuple[list[Term], Mapping[str, Poly]]:
        """The terms to match a lemma with, and their names' values. Inside a sum they include its term."""
        index = scene.ctx.symbols[-1] if len(scene.ctx.symbols) == len(self.values) + 1 else None
        if index is None or index.kind != "integer":
            return self._terms, self.values
        sums = [part for whole in self._terms for part in subterms(whole) if part.op in INDEXED]
        indices = {part.name: value_of(index) for part in sums}
        return [*self._terms, *(part.args[0] for part in sums)], {**self.values, **indices}

    def _use(self, scene: Scene, poly: Poly, use: Use) -> list[Split]:
        theorem, matcher = use.theorem, self._matcher(scene, use.theorem)
        guesses: list[Guess] = [{}]
        if use.at:
            guesses = []
            with suppress(*REFUSALS):
                guesses = [{name: expression(scene.ctx, at, matcher.values) for name, at in use.at.items()}]
        elif matcher.unknowns:
            sources = [poly, *(claim.poly for ctx in scene.ctx.lineage for claim in ctx.hypotheses)]
            applied = list(dict.fromkeys(atom for source in sources for atom in atoms_of(source, "apply")))
            claim = theorem.statement.claim
            guesses = matcher.from_atoms(claim, applied) or matcher.from_terms(claim, self._written(scene)[0])
            guesses.append({})
        return [split for guess in guesses for split in self._instantiate(scene, theorem, guess)]

    def _use_smaller(self, scene: Scene, poly: Poly, induction: Induction) -> list[Split]:
        """The induction hypothesis one step down, and wherever the facts mention its unknown functions."""
        theorem, before = induction.hypothesis, {induction.earlier: self.values[induction.name] - 1}
        matcher = self._matcher(scene, theorem)
        applied = [atom for fact in (poly, *scene.stated) for atom in atoms_of(fact, "apply")]
        guesses = matcher.from_atoms(theorem.statement.claim, list(dict.fromkeys(applied)))
        if not guesses:
            terms = [*self.hints.facts, *([] if self.is_inductive else [self.statement.claim])]
            guesses = matcher.from_terms(theorem.statement.claim, terms)
        for guess in guesses:
            self._instantiate(scene, theorem, before | guess)
        return self._instantiate(scene, theorem, before)

    def _standard(self, name: str) -> Theorem | None:
        if not (self.hints.defers and LIBRARY[name].is_dear):
            return standard(name)
        self._stand_ins[stand_in(name)] = name
        return stand_in(name)

    def _use_library(self, scene: Scene, poly: Poly) -> None:
        for name, guess in _known_sums(scene, poly):
            if name in self.hints.library:
                self._instantiate(scene, self._standard(name), guess)
        terms, values = self._written(scene)
        for name in self.hints.library:
            entry = LIBRARY[name]
            if entry.trigger and (entry.is_termwise or len(scene.ctx.symbols) == len(self.values)):
                matcher = Matcher(scene.ctx, values, list(entry.symbols))
                for guess in matcher.from_terms(parse(entry.trigger, entry.symbols), terms)[:4]:
                    if len(guess) == len(entry.symbols) and _is_worthwhile(scene, guess, entry.symbols):
                        self._instantiate(scene, self._standard(name), guess)


def _is_worthwhile(scene: Scene, guess: Guess, kinds: Mapping[str, str]) -> bool:
    """Whether the counting arguments of a standard lemma are integers, and not all of them known numbers."""
    counts = [guess[name] for name, kind in kinds.items() if kind in rules.WHOLE_KINDS]
    is_small = bool(counts) and all(count.number is not None and count.number <= 12 for count in counts)
    return not is_small and all(normal.is_integer(scene.ctx, count) for count in counts)


def _known_sums(scene: Scene, poly: Poly) -> Iterator[tuple[str, Guess]]:
    """The sums of C(n, i) x^i and of x^i in the goal, with their parameters."""
    for atom in atoms_of(poly, "sum"):
        index = as_atom(atom.args[0])
        lines = [linear_in(inner.args[0], index) for inner in atom.args[1].atoms if inner.kind == "recip"]
        tops = [line[1] for line in lines if line and line[0] == -ONE]
        rest = term(1, (pair for pair in factor(atom.args[1])[1] if pair[0].kind != "recip"))
        if any(inner.kind not in ("exp", "power") for inner in rest.atoms):
            continue
        with suppress(*REFUSALS):
            x = normal.substitute(scene.ctx, rest, {index: ONE})
            if len(lines) == 2 and len(tops) == 1:
                yield "binomial theorem", {"n": tops[0], "x": x}
            elif rest.atoms and not lines:
                yield "geometric sum", {"k": atom.args[2], "n": atom.args[3] + 1, "x": x}
