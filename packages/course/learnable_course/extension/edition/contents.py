"""Keep the table of contents and the cross-references true of the pages that are there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector

AFTER_THE_TOC_IS_READ = 950


def drop_absent_pages(app: Sphinx, config: Config) -> None:
    """Any solutions may be withheld, and chapters left out. No other entry may lack a file."""
    site_map = config.external_site_map
    solutions = [name for name in site_map if name.startswith("solutions/")]
    absent = {name for name in solutions if not Path(app.srcdir, name).with_suffix(".md").exists()}
    absent |= {name.page for name in config.learnable_absent.values()} & site_map.keys()
    for name in absent:
        del site_map[name]
    for document in site_map.values():
        for tree in document.subtrees:
            tree.items = [item for item in tree.items if not (isinstance(item, str) and item in absent)]
        document.subtrees = [tree for tree in document.subtrees if tree.items]


def number_quietly(app: Sphinx) -> None:
    """Let the collector of numbers work, but not name the pages to write again: it would name too many.

    It counts the exercise pages on from the chapters, finds that they had other numbers last time, and only
    then restarts their count. `rewrite_all_if_renumbered` compares the final numbers.
    """
    for listener in list(app.events.listeners["env-get-updated"]):
        if isinstance(getattr(listener.handler, "__self__", None), TocTreeCollector):
            app.disconnect(listener.id)
            app.connect("env-get-updated", partial(_naming_no_page, listener.handler))


def _naming_no_page(handler: Callable[..., object], app: Sphinx, env: BuildEnvironment) -> list[str]:
    handler(app, env)
    return []


def rewrite_all_if_renumbered(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx would leave "Theorem 3.2" standing on other pages after it has become 3.3."""
    titles = {name: title.astext() for name, title in env.titles.items()}
    numbering = repr([sorted(table.items()) for table in (env.toc_fignumbers, env.toc_secnumbers, titles)])
    previous = vars(env).get("learnable_numbering")
    vars(env)["learnable_numbering"] = numbering
    return [] if numbering == previous else sorted(env.found_docs)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", drop_absent_pages, priority=AFTER_THE_TOC_IS_READ)
    app.connect("builder-inited", number_quietly)
    app.connect("env-get-updated", rewrite_all_if_renumbered, priority=900)
