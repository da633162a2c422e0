"""An exam's Markdown as LaTeX that a person can edit. It is parsed as for the PDF, so both say the same."""

import base64
import re
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it.tree import SyntaxTreeNode
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from learnable.language import THIN_SPACE
from learnable_course.teaching.papers.format import digest
from learnable_course.teaching.papers.myst import PICTURE_DATA
from learnable_course.teaching.papers.pages import MARKDOWN, NUMBER_FILTERS, TEMPLATE_FOLDER, WORDING

RESERVED = {mark: f"\\{mark}" for mark in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}",
}  # fmt: skip
FOREIGN = re.compile("[^\n -~¡-ž–—‘’“”…€]")  # what pdfLaTeX does not read as it stands
CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
SYMBOLS = {chr(code): macro for code, macro in get_builtin_uni2latex_dict().items() if "ensuremath" in macro}
SYMBOLS |= {"∎": r"\ensuremath{\blacksquare}", "★": r"\ensuremath{\bigstar}", "✓": r"\checkmark{}"}
SYMBOLS |= {"→": r"\ensuremath{\to}", "\N{EM SPACE}": r"\quad{}", "\N{NO-BREAK SPACE}": "~"}
SYMBOLS |= {THIN_SPACE: r"\,", "\N{THIN SPACE}": r"\,"}
AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": ("\\textbf{", "}\n\n"),
    "strong": (r"\textbf{", "}"),
    "em": (r"\emph{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
    "list_item": ("\\item\\relax ", ""),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
    "softbreak": ("\n", ""),
    "hardbreak": ("\\newline\n", ""),
    "hr": ("\\noindent\\hrulefill\n\n", ""),
}
DISPLAY_ITSELF = re.compile(r"\\begin\{(align|alignat|eqnarray|equation|flalign|gather|multline)\*?\}")
LINE = 85  # characters; a wider table or program is wrapped


class Tex(str):
    """Text that is LaTeX already. A template escapes any other."""


def escaped(text: object) -> Tex:
    if isinstance(text, Tex):
        return text
    return Tex(_spelled(str(text).translate(str.maketrans(RESERVED))))


def _spelled(text: str) -> str:
    """A letter that has no macro stays, for XeLaTeX; a space or a control character becomes a blank."""
    return FOREIGN.sub(lambda found: SYMBOLS.get(found[0], found[0] if found[0].isprintable() else " "), text)


def _maths(tex: str) -> str:
    """MathJax lets a blank line or a bare # pass, and a price in dollars may put a % between them."""
    return _spelled(re.sub(r"(?<!\\)[#%]", r"\\\g<0>", re.sub(r"\n\s*\n", "\n", tex.strip())))


@dataclass
class Converter:
    """`pictures` gathers, by file name, those that the converted texts include."""

    pictures: dict[str, bytes] = field(default_factory=dict)

    def __call__(self, markdown: str) -> Tex:
        return Tex(self._node(SyntaxTreeNode(MARKDOWN.parse(markdown))).strip())

    def phrase(self, markdown: str) -> Tex:
        return Tex(self._node(SyntaxTreeNode(MARKDOWN.parseInline(markdown))))

    def _node(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return escaped(node.content)
            case "code_inline":
                return rf"\texttt{{{escaped(node.content)}}}"
            case "math_inline":
                return f"${_maths(node.content)}$"
            case "math_block" | "math_inline_double":
                tex = _maths(node.content)
                return f"{tex}\n" if DISPLAY_ITSELF.match(tex) else f"\\[\n{tex}\n\\]\n"
            case "fence" | "code_block":
                return f"{code(node.content)}\n\n"
            case "table":
                return self._table([row for section in node.children for row in section.children])
            case "image":
                return self._picture(str(node.attrs["src"]))
        before, after = AROUND.get(node.type, ("", ""))
        if node.next_sibling and node.next_sibling.type == "math_block":
            after = after.replace("\n\n", "\n")  # a display belongs to its paragraph
        return before + "".join(map(self._node, node.children)) + after

    def _table(self, rows: list[SyntaxTreeNode]) -> str:
        cells = [[self._node(cell) for cell in row.children] for row in rows]
        widths = [
            max(len(re.sub(r"\\[a-zA-Z]+|[${}]", "", CHINESE.sub("..", cell))) for cell in column) + 4
            for column in zip(*cells, strict=True)
        ]
        wrapped = (rf"p{{\dimexpr {width / sum(widths):.3f}\linewidth - 2.1\tabcolsep}}" for width in widths)
        columns = "".join(wrapped) if sum(widths) > LINE else "l" * len(widths)
        head, *body = (r"\relax " * row[0].startswith(("[", "*")) + " & ".join(row) + r" \\" for row in cells)
        lines = [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\hline",
            head,
            r"\hline",
            *body,
            r"\hline\end{tabular}",
        ]
        return "\n".join([r"\begin{center}", *lines, r"\end{center}", "\n"])

    def _picture(self, source: str) -> str:
        found = PICTURE_DATA.fullmatch(source)
        assert found, "the parser lets no other picture through"
        name = f"picture-{digest(source, 8)}.{found['type']}"
        self.pictures[name] = base64.b64decode(found["data"])
        return rf"\includegraphics[width=0.7\linewidth, height=7cm, keepaspectratio]{{{name}}}"


def code(text: str) -> Tex:
    """Verbatim, unless it has characters that need a macro, or lines that must be broken."""
    text = text.strip("\n")
    if FOREIGN.search(text) or r"\end{verbatim}" in text or max(map(len, text.split("\n"))) > LINE:
        lines = (r"\mbox{}" + escaped(line).replace(" ", "\\ ") for line in text.split("\n"))
        return Tex("\\begin{flushleft}\\ttfamily\\small\n" + "\\\\\n".join(lines) + "\n\\end{flushleft}")
    return Tex(f"{{\\small\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n}}")


TEMPLATES = Environment(
    *("<%", "%>", "<<", ">>", "<#", "#>"),
    loader=FileSystemLoader(TEMPLATE_FOLDER),
    finalize=escaped,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters.update(NUMBER_FILTERS, code=code, tex=Tex)
TEMPLATES.globals.update(WORDING)


def files(stem: str, **values: Any) -> dict[str, bytes]:
    """The whole document, its questions as a fragment, and their pictures, by file name."""
    convert = Converter()
    values |= {"prose": convert, "phrase": convert.phrase}
    texts = {
        f"{stem}.tex": TEMPLATES.get_template("exam.tex").render(values),
        f"{stem}-questions.tex": TEMPLATES.get_template("questions.tex").render(values),
    }
    return {name: text.encode() for name, text in texts.items()} | convert.pictures
