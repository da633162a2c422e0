"""Put into the edition's language the words that scripts, Sphinx, its themes and its extensions supply."""

import json
from functools import partial
from gettext import NullTranslations
from pathlib import Path
from typing import Any

from docutils.utils.smartquotes import smartchars
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from learnable import language
from learnable.language import tr, tr_later

BEFORE_OTHER_SCRIPTS = 100
AFTER_THE_TOC_IS_READ = 950
MESSAGES = "messages.js"
TR = r"""window.tr = (message, fields = {}) =>
(window.learnableMessages?.[message] ?? message).replace(/\{(\w+)\}/g, (all, name) => fields[name] ?? all);"""
CATALOGUES = ("sphinx", "booktheme", "proof", "exercise")
SETTINGS = ("nb_code_prompt_show", "nb_code_prompt_hide", "togglebutton_hint", "togglebutton_hint_hide")
FIXED_LABELS = {  # the theme never looks these up
    "aria-label": (tr_later("Main"), tr_later("Page")),
    "title": (tr_later("Toggle primary sidebar"), tr_later("Toggle secondary sidebar")),
}
# What those catalogues lack or translate badly, and what _config.yml and _toc.yml say.
THEIRS = {
    *(tr_later("Algorithm"), tr_later("Corollary"), tr_later("Definition"), tr_later("Lemma")),
    *(tr_later("Proposition"), tr_later("Theorem"), tr_later("Exercise"), tr_later("Solution to")),
    *(tr_later("Figure"), tr_later("Table"), tr_later("Figure %s"), tr_later("Contents")),
    *(tr_later("Chapters"), tr_later("Beyond the notes"), tr_later("Exercises"), tr_later("Appendices")),
    *(tr_later("code"), tr_later("hide the code"), tr_later("Click to show"), tr_later("Click to hide")),
    *(tr_later("Search"), tr_later("Search this book..."), tr_later("Error"), tr_later("Version warning")),
    *(tr_later("Skip to main content"), tr_later("Back to top"), tr_later("© Copyright %(copyright)s.")),
    *(tr_later("previous"), tr_later("next"), tr_later("previous page"), tr_later("next page")),
    *(tr_later("Color mode"), tr_later("Light"), tr_later("Dark"), tr_later("System Settings")),
    *(tr_later("Download this page"), tr_later("Download notebook file"), tr_later("Download source file")),
    *(tr_later("Link to this heading"), tr_later("Link to this term"), tr_later("Link to this equation")),
    *(tr_later("Link to this image"), tr_later("Link to this table"), tr_later("Print to PDF")),
    tr_later("Please activate JavaScript to enable the search functionality."),
}


class Ours(NullTranslations):
    """Stands before another package's catalogue."""

    def gettext(self, message: str) -> str:
        return tr(message) if message in THEIRS else super().gettext(message)


def replace_catalogues(app: Sphinx) -> None:
    for name in CATALOGUES:
        ours = Ours()
        ours.add_fallback(locale.get_translator(name))
        locale.translators["general", name] = ours
    app.translator = locale.get_translator()
    both = f" {tr('and')} "
    person = PersonStyle(sep2=both, last_sep=both, other=f" {tr('et al.')}")
    style: Any = partial(AuthorYearReferenceStyle, person=person)
    register_plugin("sphinxcontrib.bibtex.style.referencing", "author_year", style, force=True)
    smartchars.quotes["it"] = "«»‘’"  # or the apostrophe of dell'$x$ would close a quotation


def translate_settings(app: Sphinx, config: Config) -> None:
    word = Ours().gettext
    for name in SETTINGS:
        config[name] = word(str(config[name]))
    for table, name in ((config.numfig_format, "figure"), (config.html_theme_options, "search_bar_text")):
        table[name] = word(str(table[name]))
    for tree in (tree for page in config.external_site_map.values() for tree in page.subtrees):
        tree.caption = tree.caption and word(tree.caption)
    config.html_use_index = config.html_domain_indices = False  # lists of labels, to which nothing links


def translate_frame(app: Sphinx, _page: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    context["language"] = language.tag()
    context["fixed_labels"] = {
        f'{key}="{label}"': f'{key}="{tr(label)}"' for key, labels in FIXED_LABELS.items() for label in labels
    }


def serve_scripts(app: Sphinx) -> None:
    messages = json.dumps(language.for_scripts("learnable_course/extension/"))
    script = Path(app.outdir, "_static", MESSAGES)
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"window.learnableMessages = {messages};\n", encoding="utf-8")
    app.add_js_file(MESSAGES, priority=BEFORE_OTHER_SCRIPTS)


def setup(app: Sphinx) -> None:
    app.add_js_file(None, body=TR, priority=BEFORE_OTHER_SCRIPTS)
    if language.current() != language.ENGLISH:
        app.connect("builder-inited", serve_scripts)
        replace_catalogues(app)
        app.connect("config-inited", translate_settings, priority=AFTER_THE_TOC_IS_READ)
        app.connect("html-page-context", translate_frame)
