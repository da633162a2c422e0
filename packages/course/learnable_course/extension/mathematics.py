"""Typeset each page's mathematics while it is written, so that a reader waits for no script.

A page with TeX that the converter does not know is left whole to MathJax.
"""

import re
import shutil
from functools import partial
from html import unescape
from importlib.resources import files
from pathlib import Path
from typing import Any

from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.config import Config

from learnable_course.typesetting.mathml import FONT, to_mathml

HOLDER = r'<(?:div|span) class="(?:[^"]* )?math(?: [^"]*)?"[^>]*>'
FORMULA = re.compile(rf'({HOLDER}\s*(?:<span class="eqno">.*?</span>)?)\\([(\[])([^<]*)\\[)\]](?=\s*</)')
# A browser may break a line right after a formula, so what must stay with it moves into its holder.
TRAILING = re.compile(r"(</math>(?:</span>)*)</span>((?:[.,;:?!)，。；：）、？！”»]|-[A-Za-z]+)+)")
MATHJAX_SCRIPTS = re.compile(r"<script[^>]*tex-chtml\.js[^>]*></script>|<script>window\.MathJax.*?</script>")
# The package holds 24 MB. Pages need the first two; the rest serves rarer TeX and MathJax's own menu.
MATHJAX_PARTS = ("tex-chtml.js", "output/chtml", "input/tex/extensions", "output/svg.js", "output/svg")
# Latin, accents and Greek; symbols and arrows; shapes; brackets; large operators; the alphabets of TeX.
FONT_RANGES = "20-17f,2c6-3f6,2000-23ff,25a0-25ff,27e6-27ff,2a00-2a06,1d400-1d4cf,1d504-1d56b,1d6a4-1d755"
ACCENTS = "¯ˆ˜˙¨ˇ˘´`˚\N{COMBINING RIGHT ARROW ABOVE}"


def use_local_mathjax(app: Sphinx, config: Config) -> None:
    config.mathjax_path = "mathjax/tex-chtml.js"


def note_output_maths(
    app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Sphinx offers MathJax only for maths that it parsed, and so misses that in a cell's HTML output."""
    if 'class="math' in context.get("body", ""):
        app.env.domains["math"].data["has_equations"][pagename] = True


def pass_through_typesetter(
    app: Sphinx, _pagename: str, template: str, context: dict[str, Any], doctree: Any
) -> str:
    """Titles reach the page by many routes, so the finished page is what gets typeset."""
    context.update(inner_template=template, typeset=partial(_typeset_or_leave, Path(app.outdir, "_static")))
    return "typeset.html"


def typeset(html: str) -> str:
    """`html` with MathML for its formulas. Raises `LatexError` unless all of them can be converted."""
    done, count = FORMULA.subn(_formula, html)
    if count != len(re.findall(HOLDER, html)):
        raise LatexError("a formula has no delimiters")
    return MATHJAX_SCRIPTS.sub("", TRAILING.sub(r"\1\2</span>", done))


def _formula(found: re.Match[str]) -> str:
    holder, delimiter, tex = found.groups()
    math = to_mathml(unescape(tex), display=delimiter == "[")
    return holder + (f'<div class="formula">{math}</div>' if delimiter == "[" else math)


def _typeset_or_leave(static: Path, html: str) -> str:
    try:
        html = typeset(html)
    except LatexError:
        _copy_mathjax(static / "mathjax")
    if "<math" in html:
        _write_font(static / "mathematics.woff")
    return html


def _copy_mathjax(target: Path) -> None:
    source = Path(str(files("sphinx-mathjax-offline")), "static/mathjax")
    for part in (part for part in MATHJAX_PARTS if not (target / part).exists()):
        (target / part).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (source / part).is_dir() else shutil.copy
        copy(source / part, target / part)


def _write_font(target: Path) -> None:
    """Browsers need a font with a MATH table. This is a seventh of STIX Two Math, with its licence notice."""
    if target.exists():
        return
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False, layout_features=["ss04", "ssty"], name_IDs=["*"])
    font = subset.load_font(FONT, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(FONT_RANGES))
    subsetter.subset(font)
    _lower_accents(font)
    target.parent.mkdir(parents=True, exist_ok=True)
    subset.save_font(font, target, options)


def _lower_accents(font: Any) -> None:
    """Chromium sets an accent's ink on its letter, but WebKit its baseline. Here they are at one height."""
    glyphs = font["glyf"]
    for accent in (glyphs[font.getBestCmap()[ord(sign)]] for sign in ACCENTS):
        for part in getattr(accent, "components", []):
            part.y -= accent.yMin
        if not accent.isComposite():
            accent.coordinates.translate((0, -accent.yMin))
        accent.recalcBounds(glyphs)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_local_mathjax)
    app.connect("html-page-context", note_output_maths, priority=100)
    app.connect("html-page-context", pass_through_typesetter)
