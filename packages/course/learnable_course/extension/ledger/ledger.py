"""The proof ledger: for each result of the chapters, what the build proved, tested or only cited.

`learnable.proof` attaches an entry to each thing it displays. The `proof-ledger` directive lists them.
"""

import hashlib
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx_proof.nodes import unenumerable_node

from learnable_course.extension.edition import courses
from learnable_course.extension.ledger.dependencies import Dependencies, Entry
from learnable_course.extension.ledger.page import Heading, LedgerPage
from learnable_course.extension.outputs import Marked
from learnable_course.extension.stores import Store

logger = logging.getLogger(__name__)

_entries = Store[list[Entry]]("entries")
results_by_page = Store[list[Heading]]("results")
_ledgers = Store[str]("ledgers")  # a digest of what the page's ledger last listed


class Placeholder(nodes.General, nodes.Element):
    """Stands for the ledger until every page has been read."""


class LedgerDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Placeholder()]


def _of_chapters(env: BuildEnvironment, store: Store[Any]) -> dict[str, Any]:
    pages = sorted(page for page in env.found_docs if page.startswith("chapters/"))
    return {page: store(env).get(page, []) for page in pages}


def collect_entries(app: Sphinx, docname: str, outputs: list[Marked]) -> None:
    _entries(app.env)[docname] = [marks["ledger"] for _, marks in outputs if "ledger" in marks]


def collect_results(app: Sphinx, doctree: nodes.document) -> None:
    statements = doctree.findall(lambda node: isinstance(node, nodes.Element) and "realtype" in node)
    results_by_page(app.env)[app.env.docname] = [
        Heading(node["label"], node["realtype"], node["title"], not isinstance(node, unenumerable_node))
        for node in statements
    ]
    if doctree.next_node(Placeholder) is not None:
        _ledgers(app.env)[app.env.docname] = ""


def review(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Report faults in the dependencies, and name the ledger's pages if what they list has changed."""
    entries, results = _of_chapters(env, _entries), _of_chapters(env, results_by_page)
    labels = {heading.label for headings in results.values() for heading in headings}
    dependencies = Dependencies(entries)
    faults = dependencies.faults(labels | app.config.learnable_absent.keys())
    miscopies = dependencies.miscopies(vars(env).setdefault("learnable_comparisons", {}))
    for page, fault in dict.fromkeys([*faults, *miscopies]):
        logger.warning(fault, location=page)
    digest = hashlib.sha256(repr((entries, results)).encode()).hexdigest()
    written = _ledgers(env)
    stale = [page for page in written if written[page] != digest]
    written.update(dict.fromkeys(stale, digest))
    return stale


class FillLedger(SphinxPostTransform):
    default_priority = 3  # the references made here are resolved later

    def run(self, **kwargs: Any) -> None:
        for placeholder in list(self.document.findall(Placeholder)):
            dependencies = Dependencies(_of_chapters(self.env, _entries))
            page = LedgerPage(
                dependencies, _of_chapters(self.env, results_by_page), courses.english_pages(self.app)
            )
            placeholder.replace_self(page.content())


def add_styles(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if pagename in _ledgers(app.env):
        app.add_css_file("ledger.css", priority=900)


def setup(app: Sphinx) -> None:
    app.add_directive("proof-ledger", LedgerDirective)
    app.add_post_transform(FillLedger)
    app.connect("learnable-outputs-read", collect_entries)
    app.connect("doctree-read", collect_results)
    app.connect("env-get-updated", review)
    app.connect("html-page-context", add_styles)
