"""Set out the ledger: its totals, a map of the results, and an entry for each."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes

from learnable.language import tr, tr_count, tr_later
from learnable_course.extension.ledger.dependencies import Dependencies, Entry
from learnable_course.extension.phrases import Piece, fill, in_english, listed, pieces, raw_html

NEEDS_SUPPORT = {"theorem", "lemma", "proposition", "corollary"}
VERDICTS = {
    tr_later("Chain"): tr_later("A checked chain reaches the statement."),
    tr_later("Steps"): tr_later("Some steps are checked, and the text joins them."),
    tr_later("Prose"): tr_later("Argued in the text, with no checked step."),
    tr_later("Cited"): tr_later("Stated, and not proved here."),
}
COMPARED = tr_later("{statement}. This is a case of that result's chain.")
NOT_COMPARED = tr_later("{statement}. That result has no chain to compare this with.")
ROW, LANE = 28, 9  # the map's row height, as in ledger.css, and the distance between its lines, in pixels


class Heading(NamedTuple):
    label: str
    kind: str
    title: str
    numbered: bool = True

    @property
    def name(self) -> str:
        return self.title.strip().removeprefix("(").removesuffix(")")


class LedgerPage:
    def __init__(
        self, dependencies: Dependencies, results: Mapping[str, list[Heading]], english: set[str]
    ) -> None:
        """`english` names the pages that a translated edition shows in English."""
        self.of = dependencies
        self.english = {text for page in english for h in results.get(page, ()) for text in (h.name, h.title)}
        for entry in (entry for page, entry in dependencies.entries if page in english):
            self.english |= {
                entry["name"],
                entry["claim"],
                entry.get("tested", ""),
                *entry["given"],
                *entry.get("conditions", ()),
            }
        used = {entry.get("recalls") for _, entry in dependencies.entries}
        self.results = {
            page: [
                h for h in headings if h.kind in NEEDS_SUPPORT or self.of[h.label].entries or h.label in used
            ]
            for page, headings in results.items()
        }
        self.headings = {heading.label: heading for headings in self.results.values() for heading in headings}

    def content(self) -> list[nodes.Node]:
        content = [self._totals(), nodes.rubric(text=tr("The map")), self._map()]
        for page, headings in self.results.items():
            items = [self._item(h.label, [_result(h.label), self._own(h.title)]) for h in headings]
            if self.of[page].entries:
                items.append(self._item(page, [tr("Elsewhere on the page")]))
            if items:
                content.append(nodes.rubric("", "", _reference("std", "doc", f"/{page}")))
                content.append(nodes.definition_list("", *items, classes=["ledger"]))
        return content

    def _totals(self) -> nodes.Node:
        claims = [label for label, heading in self.headings.items() if heading.kind in NEEDS_SUPPORT]
        status = Counter(self.of[label].status for label in claims)
        borrowing = sum(self._borrows(label) for label in claims)
        derivations, premises, citations = (
            [entry for _, entry in self.of.entries if entry["kind"] == kind]
            for kind in ("derivation", "premise", "citation")
        )
        steps = sum(entry["steps"] for entry in derivations)
        tests = Counter(map(_trust, premises))
        lines = [
            tr(
                "{results}: {Chain} reached by a checked chain, {Steps} with some steps checked, "
                "{Prose} argued in the text alone, and {Cited} only cited. "
                "Of those proved here, {borrowing} rest on a citation.",
                results=tr_count("{n} result", "{n} results", len(claims)),
                borrowing=borrowing,
                **{name: status[name] for name in VERDICTS},
            ),
            tr(
                "{steps} in {derivations}, each confirmed by the checker's core and by SymPy.",
                steps=_steps(steps),
                derivations=_derivations(len(derivations)),
            ),
            tr(
                "{premises}, argued in the text: {evaluated} also confirmed by evaluating the printed "
                "formula, and {tested} tested by a separate program.",
                premises=_premises(len(premises)),
                evaluated=tests["Evaluated"],
                tested=tests["Tested"],
            ),
            tr_count("{n} fact cited without proof.", "{n} facts cited without proof.", len(citations)),
        ]
        return _bullets([_line(line) for line in lines], "ledger-totals")

    def _borrows(self, label: str) -> bool:
        taken = self.of.resting_on(label, "citation") or self._left_out(label)
        return self.of[label].status != "Cited" and bool(taken)

    def _left_out(self, label: str) -> list[str]:
        """A result of a chapter that the course leaves out is, for its readers, only cited."""
        return [earlier for earlier in self.of.behind(label) if earlier not in self.headings]

    def _map(self) -> nodes.Node:
        rows = []
        for label, heading in self.headings.items():
            title = pieces(self._own(heading.name) or tr("details"))
            entry = nodes.reference("", "", *title, refid=f"ledger-{label}", classes=["ledger-title"])
            dagger = nodes.inline(text="†" if self._borrows(label) else "", classes=["ledger-dagger"])
            rows.append(_line(_result(label), entry, dagger, _badge(self.of[label].status)))
        place = {label: row for row, label in enumerate(self.headings)}
        edges = [
            (place[used], place[label]) for label in place for used in self.of[label].uses if used in place
        ]
        return nodes.container(
            "", raw_html(draw_edges(edges, len(rows))), _bullets(rows), classes=["ledger-map"]
        )

    def _item(self, label: str, name: list[Piece]) -> nodes.Node:
        support, is_result = self.of[label], label in self.headings
        body = [_line(_badge(support.status), tr(VERDICTS[support.status]))] if is_result else []
        for entry in support.conclusions:
            body.append(_line(fill(tr("It ends in {claim}."), claim=self._claim(entry, "conditions"))))
        if support.uses:
            further = [earlier for earlier in self.of.behind(label) if earlier not in support.uses]
            rests = (
                tr("Rests on {results}; indirectly on {further}.") if further else tr("Rests on {results}.")
            )
            body.append(_line(fill(rests, results=_results(support.uses), further=_results(further))))
        body += [
            self._describe(entry, owner, label) for owner, entry in self.of.resting_on(label, "citation")
        ]
        for earlier in self._left_out(label):
            said = fill(tr("{result}, from a chapter that is left out."), result=_result(earlier))
            body.append(_line(_badge("Cited"), said))
        term = nodes.term("", "", *pieces(*name), ids=[f"ledger-{label}"] if is_result else [])
        definition = nodes.definition("", *body, *self._parts(label))
        self._name_the_unnumbered(definition)
        return nodes.definition_list_item("", term, definition)

    def _name_the_unnumbered(self, text: nodes.Element) -> None:
        """A link to a result with no number would read just "Theorem"."""
        for link in text.findall(addnodes.pending_xref):
            heading = self.headings.get(link["reftarget"])
            if heading and heading.name and not heading.numbered:
                link[0][0] = nodes.inline("", "", *fill(tr("“{title}”"), title=self._own(heading.name)))

    def _recall(self, entry: Entry) -> nodes.paragraph:
        standing = COMPARED if self.of.is_compared(entry) else NOT_COMPARED
        said = fill(tr(standing), statement=self._statement(_result(entry["recalls"]), entry))
        return _line(_badge(tr_later("Recalled")), said)

    def _describe(self, entry: Entry, owner: str, label: str) -> nodes.paragraph:
        name = self._own(entry["name"]) or tr("A derivation")
        fields = {"name": name, "result": _result(owner), "statement": self._statement(name, entry)}
        if entry["kind"] == "citation":
            fields["source"] = _reference("cite", "t", entry["source"])
            indirect = tr("{name}, from {source}, through {result}.")
            status, said = "Cited", tr("{name}, from {source}.") if owner == label else indirect
        elif entry["kind"] == "derivation":
            fields["steps"] = _steps(entry["steps"])
            status, said = tr_later("Proved"), tr("{statement}. {steps}.")
        elif owner != label:
            status, said = _trust(entry), tr("{name}, through {result}.")
        else:
            fields |= {"cases": self._own(entry["tested"]), "sentence": fields["statement"]}
            status = _trust(entry)
            said = tr("{statement}. Tried for {cases}.") if entry["tested"] else tr("{sentence}.")
        return _line(_badge(status), fill(said, **fields))

    def _statement(self, name: Piece, entry: Entry) -> Piece:
        return fill(tr("{name}: {claim}"), name=name, claim=self._claim(entry)) if entry["claim"] else name

    def _claim(self, entry: Entry, hypotheses: str = "given") -> Piece:
        claim = self._own(entry["claim"])
        if not entry[hypotheses]:
            return claim
        conditions = listed(map(self._own, entry[hypotheses]))
        return fill(tr("{claim}, for {conditions}"), claim=claim, conditions=conditions)

    def _own(self, text: str) -> Piece:
        """A chapter's own words."""
        return in_english(text) if text and text in self.english else text

    def _parts(self, label: str) -> list[nodes.Node]:
        """The folded list of a result's own derivations, and of all the premises under it."""
        derivations, premises = self.of[label].of_kind("derivation"), self.of.resting_on(label, "premise")
        recalled = [entry for entry in self.of[label].of_kind("recall") if entry["claim"]]
        lines = [
            *(self._describe(entry, label, label) for entry in derivations),
            *map(self._recall, recalled),
        ]
        lines += [self._describe(entry, owner, label) for owner, entry in premises]
        counts = tr("{list}, {item}", list=_derivations(len(derivations)), item=_premises(len(premises)))
        opening = raw_html(f"<details><summary>{counts}</summary>")
        return [opening, _bullets(lines), raw_html("</details>")] if lines else []


def draw_edges(edges: list[tuple[int, int]], rows: int) -> str:
    """An SVG gutter. A used row sends a line along a free lane, with an arrow into each of its users."""
    spans: dict[int, set[int]] = {}
    for used, user in edges:
        spans.setdefault(used, set()).update(range(min(used, user), max(used, user) + 1))
    taken: list[set[int]] = [set() for _ in spans]
    lanes = {}
    for used in sorted(spans, key=lambda row: len(spans[row])):  # short lines stay near the names
        lanes[used] = next(lane for lane, busy in enumerate(taken) if not busy & spans[used])
        taken[lanes[used]] |= spans[used]
    paths = []
    for used, user in edges:
        x, turn = -18 - LANE * lanes[used], 5 if user > used else -5
        start, end = ROW * used + ROW // 2 + 5, ROW * user + ROW // 2 - 4
        line = f"M-3 {start}H{x + 5}q-5 0 -5 {turn}V{end - turn}q0 {turn} 5 {turn}H-3m-4 -3l4 3l-4 3"
        paths.append(f'<path class="lane-{lanes[used] % 4}" data-from="{used}" data-to="{user}" d="{line}"/>')
    width = 20 + LANE * max(lanes.values(), default=-2)
    size = f'width="{width}" height="{ROW * rows}" viewBox="{-width} 0 {width} {ROW * rows}"'
    return f'<svg {size} preserveAspectRatio="none" aria-hidden="true">{"".join(paths)}</svg>'


def _trust(premise: Entry) -> str:
    if not premise["tested"]:
        return tr_later("Argued")
    return tr_later("Evaluated") if premise["evaluated"] else tr_later("Tested")


def _steps(number: int) -> str:
    return tr_count("{n} step", "{n} steps", number)


def _derivations(number: int) -> str:
    return tr_count("{n} derivation", "{n} derivations", number)


def _premises(number: int) -> str:
    return tr_count("{n} premise", "{n} premises", number)


def _reference(domain: str, role: str, target: str) -> nodes.Node:
    options = {"refdomain": domain, "reftype": role, "reftarget": target, "refexplicit": False}
    return addnodes.pending_xref("", nodes.inline(target, target), refwarn=True, **options)


def _result(label: str) -> nodes.Node:
    return _reference("prf", "ref", label)


def _results(labels: Collection[str]) -> Piece:
    return listed(map(_result, labels)) if labels else ""


def _badge(status: str) -> nodes.Node:
    return nodes.inline(text=f"{tr(status)} ", classes=["ledger-status", f"ledger-{status.lower()}"])


def _line(*parts: Piece) -> nodes.paragraph:
    return nodes.paragraph("", "", *pieces(*parts))


def _bullets(lines: list[nodes.paragraph], *classes: str) -> nodes.Node:
    return nodes.bullet_list("", *(nodes.list_item("", line) for line in lines), classes=list(classes))
