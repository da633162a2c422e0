"""HTML pages that stand alone: maths becomes MathML, so a page has no script and makes no request."""

import base64
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from learnable import language
from learnable.language import tr
from learnable_course.teaching.papers import wording
from learnable_course.teaching.papers.format import PICTURE
from learnable_course.teaching.papers.handout import SEVERAL_LINES, hint, terms
from learnable_course.teaching.papers.myst import PICTURE_DATA
from learnable_course.teaching.papers.untranslated import language_of
from learnable_course.teaching.platforms.tables import number_text

CONVERTER = LatexToMathML(fancy_error=False, id_prefix="equation-")
# What Jupyter's MathJax knows and the converter does not, each with what it can be written as.
RESPELLINGS: dict[str, Any] = {
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\(begin|end)\{(?:split|displaymath)\}": r"\\\1{aligned}",
    r"\\(begin|end)\{(?:alignat|flalign)(\*?)\}(?:\{\d\})?": r"\\\1{align\2}",
    r"\\[mh]box\b": r"\\text",
    r"\\qed\b": r"\\square",
    r"\\mathbbm\b": r"\\mathbb",
    r"\\tag\*?\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\label\{[^{}]*\}": "",
    r"\\substack\{((?:[^{}]|\{[^{}]*\})*)\}": r"\\begin{subarray}{c}\1\\end{subarray}",
    r"\\DeclareMathOperator\*?\{?(\\[a-zA-Z]+)\}?\{([^{}]*)\}": r"\\def\1{\\operatorname{\2}}",
    # Unlike \newcommand, \def may replace a command, as MathJax allows.
    r"\\(?:re)?newcommand\*?\{?(\\[a-zA-Z]+)\}?(?:\[(\d)\])?": lambda found: (
        f"\\def{found[1]}" + "".join(f"#{at + 1}" for at in range(int(found[2] or 0)))
    ),
}
TEXT_WITH_MATHS = re.compile(r"\\text\{((?:[^{}$]|\$[^$]*\$)*)\}")
ENVIRONMENTS = "align|flalign|equation|eqnarray|gather|multline|displaymath|split|cases|array|[a-zA-Z]?matrix"
# As in Jupyter, maths is found before Markdown is read. A dollar before a digit is a price.
CODE_OR_MATHS = re.compile(
    r"(?P<ticks>`+).*?(?P=ticks)|\\\$|\$\$(?P<display>.+?)\$\$|\\\\?\[(?P<brackets>.+?)\\\\?\]"
    r"|\$(?!\d[^$]*[\w.,]\s+\$\S)(?P<inline>(?:[^$\n]|\n(?!\s*\n))+)\$(?!\d)"
    r"|\\\\?\((?P<parentheses>.+?)\\\\?\)"
    rf"|(?P<environment>\\begin\{{(?P<name>(?:{ENVIRONMENTS})\w*\*?)\}}.*?\\end\{{(?P=name)\}})",
    re.DOTALL,
)
DEFINITION = re.compile(r"\\def\\[a-zA-Z]+[#\d]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
NOT_EMPHASIS = re.compile(r"(`+).*?\1|\\.|((?<=[A-Za-z0-9)\ue001])\*+(?=[A-Za-z0-9(\ue000])|_+)", re.DOTALL)
# A browser would let a Chinese stop begin a line after a formula.
BEFORE_A_STOP = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>[，。、；：？）]+')
SET_ASIDE = re.compile(r"\ue000(\d+)\ue001")
SHOWN_PICTURE = re.compile(r'<a href="(files/[\w-]+\.jpg)" target="_blank"><img src="\1"([^>]*)></a>')


def _respelled(tex: str) -> str:
    for pattern, replacement in RESPELLINGS.items():
        tex = re.sub(pattern, replacement, tex)
    return TEXT_WITH_MATHS.sub(lambda text: re.sub(r"\$([^$]*)\$", r"}\1\\text{", text[0]), tex)


def _mathml(tex: str, options: Mapping[str, Any]) -> str:
    known = options.get("macros", "") + _respelled(tex)
    try:
        return CONVERTER.convert_with_local_state(known, displaystyle=options["display_mode"])
    except LatexError:
        return f'<code class="tex">{escape(tex)}</code>'


def _with_maths(text: str, render: Callable[[str], str]) -> Markup:
    """`render` sees none of the maths. A macro lasts to the end of the text."""
    formulas: list[str] = []
    macros: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        inline = found["inline"] or found["parentheses"]
        if not (tex := inline or found["display"] or found["brackets"] or found["environment"]):
            return found[0]
        mathml = _mathml(tex, {"display_mode": not inline, "macros": "".join(macros)})
        macros.extend(DEFINITION.findall(_respelled(tex)))
        formulas.append(f'<span class="math {"inline" if inline else "block"}">{mathml}</span>')
        return f"\ue000{len(formulas) - 1}\ue001"

    rendered = render(CODE_OR_MATHS.sub(set_aside, text.replace("\ue000", "")))
    return Markup(SET_ASIDE.sub(lambda at: "".join(formulas[int(at[1]) : int(at[1]) + 1]), rendered))


def _picture(state: StateInline, silent: bool) -> bool:
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
    if found and not silent:
        source = f"files/{found['digest']}-1-of-1.jpg"
        image = Markup('<img src="{}" alt="{}" loading="lazy">').format(source, tr("A pasted picture"))
        state.push("html_inline", "", 0).content = f'<a href="{source}" target="_blank">{image}</a>'
    return bool(found)


def _markdown(breaks: bool) -> MarkdownIt:
    """Tags, links and images stay text."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks})
    return parser.disable(["image", "link", "autolink", "reference"])


MARKDOWN = _markdown(breaks=False).enable(["table", "smartquotes", "image"])
MARKDOWN.validateLink = lambda url: bool(PICTURE_DATA.fullmatch(url))  # type: ignore[method-assign]
MARKDOWN.use(dollarmath_plugin, renderer=_mathml, double_inline=True, allow_labels=False)
MARKDOWN.options["typographer"] = True
TYPED_MARKDOWN = _markdown(breaks=True)  # no tables: a short text can spell one with millions of cells
TYPED_MARKDOWN.disable("code")  # an indented line is a step of a proof
TYPED_MARKDOWN.inline.ruler.push("picture", _picture)


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    """An author's Markdown, with maths."""
    return Markup(BEFORE_A_STOP.sub(r'<span style="white-space: nowrap">\g<0></span>', MARKDOWN.render(text)))


def typed(text: str) -> Markup:
    """A student's Markdown. Deep nesting can hang or crash the converter, so only the judge calls this."""

    def literal(found: re.Match[str]) -> str:  # 2*3*4 and __init__
        return "".join(f"\\{mark}" for mark in found[2]) if found[2] else found[0]

    return _with_maths(text, lambda rest: TYPED_MARKDOWN.render(NOT_EMPHASIS.sub(literal, rest)))


def comment(text: str) -> Markup:
    """A marker's words as they were typed, but for the maths."""
    return _with_maths(text, escape)


def with_pictures(typeset: str, marking: Path) -> Markup:
    """With the pasted pictures taken in from the folder `marking`, for a page that is sent alone."""

    def embedded(found: re.Match[str]) -> str:
        path = marking / found[1]
        data = base64.b64encode(path.read_bytes()).decode() if path.is_file() else ""
        return f'<img src="data:image/jpeg;base64,{data}"{found[2]}>'

    return Markup(SHOWN_PICTURE.sub(embedded, typeset))


@lru_cache(maxsize=256)
def phrase(text: str) -> Markup:
    return Markup(MARKDOWN.renderInline(text))


# What the templates of pages and of LaTeX share.
TEMPLATE_FOLDER = Path(__file__).parents[1] / "templates"
WORDING = {"tr": tr, "tr_as": language.tr_as, "date": wording.date_text, "several_lines": SEVERAL_LINES}
NUMBER_FILTERS: dict[str, Any] = {"number": number_text, "points": wording.points_text}
TEMPLATES = Environment(
    loader=FileSystemLoader(TEMPLATE_FOLDER),
    autoescape=select_autoescape(),
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(NUMBER_FILTERS, prose=prose, phrase=phrase, comment=comment)
TEMPLATES.filters.update(with_pictures=with_pictures, ord=ord, listed=wording.listed)
TEMPLATES.globals.update(WORDING, terms=terms, hint=hint, english=wording.english)
TEMPLATES.globals.update(tr_count=language.tr_count, plural=wording.plural)
TEMPLATES.globals.update(languages=language.LANGUAGES, points=wording.points_text, language_of=language_of)


def write_page(path: Path, template: str, **values: Any) -> None:
    """Streamed, so that a page about the whole class is never held in memory."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(TEMPLATES.get_template(template).generate(**values))
