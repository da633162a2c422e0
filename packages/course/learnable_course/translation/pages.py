"""Walk a page of MyST, and put a translation in the place of each passage. Its structure is never copied."""

import json
import re
import textwrap
from collections.abc import Iterator
from functools import cache

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from learnable import myst
from learnable.language import UNTRANSLATED, tr
from learnable_course.translation import cells
from learnable_course.translation.passages import Kind, Passage, Translate, has_words

TITLED = re.compile(r"admonition|dropdown|exercise|note|prf:\w+|tab-item|tip|topic|warning|(list-)?table")
VERBATIM = re.compile(
    r"bibliography|code(-block)?|csv-table|eval-rst|literalinclude|math|raw(-cell)?|toctree"
)
BREAK = re.compile(r"(?<!\\)\\\n")  # a passage is put on one line
HINT_CLASS = ":class-container: exercise-hint\n"
_PROSE = MarkdownIt("commonmark").enable("table").disable(["inline", "code"])
_PROSE.use(front_matter_plugin).use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)


@cache  # every language asks
def passages(text: str) -> list[Passage]:
    """Those of a page, in reading order."""
    found: list[Passage] = []
    rewrite(text, found.append)
    return found


def rewrite(text: str, translate: Translate) -> str:
    return "\n".join(_block(block, translate) for block in myst.read(text))


def _words(text: str, kind: Kind, translate: Translate) -> str:
    english = " ".join(text.split())
    words = translate(Passage(english, kind)) if has_words(english) else english
    return _spaced(f"{english} {UNTRANSLATED}" if words is None else words)


def _spaced(text: str) -> str:
    """In a formula, a comma between thousands becomes a thin space."""
    return text.replace("{,}", r"\,")


def _block(block: myst.Block, translate: Translate) -> str:
    if block.name == "heading":
        return block.text.replace(block.argument, _words(block.argument, "title", translate), 1)
    if block.name == "equation" and has_words(f"${block.body}$"):
        translation = translate(Passage(" ".join(block.body.split()), "formula"))
        marked = rf"{block.body} \quad \text{{{UNTRANSLATED}}}"
        return _spaced(block.text.replace(block.body, translation or marked))
    if block.name == "equation":
        return _spaced(block.text)
    if not (block.name or block.fence):
        return _prose(block.text, translate)
    if block.fence and block.name and not VERBATIM.fullmatch(block.name) and block.closed:
        return textwrap.indent(_directive(block, translate), block.indent)
    return block.text


def _directive(block: myst.Block, translate: Translate) -> str:
    argument, options, remark = block.argument, block.options, ""
    if TITLED.fullmatch(block.name):
        title = argument.rstrip("★ ")
        argument = _words(title, "title", translate) + argument[len(title) :]
    if (block.name, block.argument) == ("dropdown", "Hint") and not block.option("class-container"):
        options += HINT_CLASS
    if block.name == "code-cell":
        body, is_behind = cells.rewrite(block.body, translate)
        options = _captions(options, translate)
        if is_behind:
            remark = f"\n\n*{tr('Some words in this cell are not translated yet.')}* {UNTRANSLATED}\n"
    else:
        body = (_glossary if block.name == "glossary" else rewrite)(block.body, translate)
    opening = f"{block.fence}{{{block.name}}} {argument}".rstrip()
    return f"{opening}\n{options}{body}{chr(10) * bool(body)}{block.fence}{remark}"


def _prose(text: str, translate: Translate) -> str:
    lines, tokens = text.split("\n"), _PROSE.parse(text)
    new: dict[int, tuple[int, str]] = {}
    for before, token in zip(tokens, tokens[1:], strict=False):
        start, end = token.map or (0, 0)
        if token.type == "tr_open":
            row = re.split(r"(?<!\\)\|", lines[start])
            indent = lines[start].removesuffix(lines[start].lstrip())  # within a list
            new[start] = end, indent + " | ".join(_words(cell, "cell", translate) for cell in row).strip()
        elif token.type == "inline" and before.type in ("paragraph_open", "dt_open"):
            mark = lines[start][: lines[start].index(token.content.partition("\n")[0].strip())]  # of a list
            new[start] = (
                max(end, start + 1),
                mark + _words(BREAK.sub("<br> ", token.content), "text", translate),
            )
    for start, (end, line) in reversed(new.items()):
        lines[start:end] = [line]
    return "\n".join(lines)


def _captions(options: str, translate: Translate) -> str:
    if not options.startswith("---"):
        return options
    scalars = list(_described(yaml.compose(options.rstrip().removesuffix("---"))))
    edits = [(node, _words(node.value, "text", translate)) for node in scalars]
    for node, words in reversed(edits):
        start = node.start_mark.index
        end = start + len(options[start : node.end_mark.index].rstrip())
        options = options[:start] + json.dumps(words, ensure_ascii=False) + options[end:]
    return options


def _described(node: yaml.Node | None) -> Iterator[yaml.Node]:
    for name, value in node.value if isinstance(node, yaml.MappingNode) else ():
        yield from [value] if name.value in ("caption", "alt") else _described(value)


def _glossary(body: str, translate: Translate) -> str:
    """An entry keeps its English name too, which is what the pages refer to."""
    entries = {}
    for entry in re.split(r"\n\n(?=\S)", body.strip()):
        heading, meaning = re.split(r"\n(?= )|\Z", entry, maxsplit=1)
        english, *others = heading.split("\n")
        term = translate(Passage(english, "term")) or english
        order = term if re.search("[a-zà-ÿ]", term) and max(term) < "\u2e80" else english
        names = "\n".join(dict.fromkeys((term, english, *others)))
        entries[order.casefold(), english] = f"{names}\n{rewrite(meaning, translate)}"
    return "\n\n".join(entries[place] for place in sorted(entries))
