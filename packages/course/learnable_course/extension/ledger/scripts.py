"""Write the SymPy script of each derivation and of each page, and link to them."""

import shutil
from collections import ChainMap
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from learnable.language import tr
from learnable.proof import second
from learnable.proof.lemmas import SCRIPT_LINK
from learnable_course.course.editions import SCRIPTS, script_stem
from learnable_course.extension.ledger.ledger import results_by_page
from learnable_course.extension.outputs import Marked
from learnable_course.extension.stores import Store

_excerpts = Store[dict[str, list[dict[str, Any]]]]("scripts")  # derivations, by the names of their files


def _link(docname: str, target: str, text: str, role: str) -> str:
    return f'<a class="{role}" href="{quote(relative_uri(docname, target))}" download>{text}</a>'


def page_links(env: BuildEnvironment, docname: str) -> list[str]:
    """The link to the script of a whole page, if the page shows a derivation."""
    link = _link(docname, f"{script_stem(docname)}.py", tr("SymPy checks (.py)"), "page-script")
    return [link] if docname in _excerpts(env) else []


def link_scripts(app: Sphinx, docname: str, outputs: list[Marked]) -> None:
    for data, marks in outputs:
        if excerpt := marks.get("sympy"):
            page = _excerpts(app.env).setdefault(docname, {})
            # The number also keeps a script from hiding a module, as numbers.py would.
            name = f"{len(page) + 1}_{excerpt[-1]['label'] or 'derivation'}.py"
            page[name] = excerpt
            link = _link(docname, f"{script_stem(docname)}/{name}", tr("SymPy script"), "lp-script")
            data["text/html"] = data["text/html"].replace(SCRIPT_LINK, link)


def _places(env: BuildEnvironment) -> dict[str, str]:
    """What the book calls each result, such as "Theorem 3.2 (The union bound)"."""
    places = {}
    for page, headings in results_by_page(env).items():
        numbers = ChainMap(*env.toc_fignumbers.get(page, {}).values())
        for heading in headings:
            number = ".".join(map(str, numbers.get(heading.label, ()))) if heading.numbered else ""
            places[heading.label] = f"{heading.kind.title()} {number} {heading.title}"
    return places


def write_scripts(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    if Path(app.outdir, SCRIPTS).exists():
        shutil.rmtree(Path(app.outdir, SCRIPTS))
    places = _places(app.env)
    for docname, excerpts in _excerpts(app.env).items():
        stem = Path(app.outdir, script_stem(docname))
        stem.mkdir(parents=True, exist_ok=True)
        Path(f"{stem}.py").write_bytes(second.assemble(excerpts.values(), places).encode())
        for name, excerpt in excerpts.items():
            (stem / name).write_bytes(second.assemble([excerpt], places).encode())


def setup(app: Sphinx) -> None:
    app.connect("learnable-outputs-read", link_scripts)
    app.connect("build-finished", write_scripts)
