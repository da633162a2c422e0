"""The words in a cell's code: its comments, and the strings that a reader sees. Nothing else is changed."""

import ast
import io
import json
import re
import tokenize
from collections.abc import Iterator

from learnable.answers.judging import advice
from learnable.language import UNTRANSLATED
from learnable_course.translation.passages import FIELD, MATHEMATICS, Passage, Translate, Use, has_words

# Where the checker and the judge take formulas and names: keywords, and places among a function's arguments.
CODE_KEYWORDS = {
    *("at", "concludes", "for_all", "given", "hints", "milestones", "needs", "options", "over", "show"),
    *("source", "symbols", "test", "theorem"),
}
CODE_ARGUMENTS = {
    **dict.fromkeys(
        ("Setting", "extend", "at", "recall", "symbols", "Symbol", "replace", "show"), slice(None)
    ),
    **dict.fromkeys(("derive", "check", "Key", "key", "variant", "given"), slice(1)),
    **dict.fromkeys(("premise", "cite"), slice(1, 2)),
    "case": slice(2),
}
LABEL = re.compile(r"(alg|cor|def|ex|lem|prop|thm)-[\w-]+")
OPERATOR = re.compile(r"[<>=*^/+|]|\w\(")
PHRASE = re.compile(r"\b(?!and |or )[A-Za-z][a-z]+[,:]? (?!and |or )[a-z]{2,}\b(?!\()")

Edit = tuple[int, int, str]  # bytes from, bytes to, and what replaces them


def rewrite(source: str, translate: Translate) -> tuple[str, bool]:
    """The code with its words translated, and whether a string in it stays in English."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # IPython's syntax, or an error that the kernel will report
        return source, False
    code, lines = source.encode(), source.encode().split(b"\n")
    starts = [sum(len(line) + 1 for line in lines[:count]) for count in range(len(lines))]
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    key = next((call for call in calls if ast.unparse(call.func) == "answers.key" and call.args), None)
    uses = {} if key else dict(_uses(tree))
    edits, wording, is_behind = list(_comments(source, starts, translate)), {}, False
    for node in sorted(_shown(tree), key=lambda node: (node.lineno, node.col_offset)):
        text, fields = _template(node)
        english = text.strip()
        if key and advice(english) != english:  # a usual slip, whose advice is the library's
            continue
        translation = translate(Passage(english, "string", uses.get(node, "")))
        if key and isinstance(node, ast.Constant):  # a slip's English is its name, so it must stay
            wording[text] = translation or f"{english} {UNTRANSLATED}"
        elif translation and translation != english:
            start, end = starts[node.lineno - 1] + node.col_offset, _end(node, starts)
            literal = _literal(text.replace(english, translation), fields)
            edits.append((start, end, f'""{literal}""' if code.startswith(b'"""', start) else literal))
        else:
            is_behind |= translation is None
    if key and wording:
        end = _end(key.args[0], starts)
        edits.append((end, end, f", {json.dumps(wording, ensure_ascii=False, indent=4)}"))
    for start, end, new in sorted(edits, reverse=True):
        code = code[:start] + new.encode() + code[end:]
    return code.decode(), is_behind


def _uses(tree: ast.AST) -> Iterator[tuple[ast.AST | None, Use]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Dict):
            yield from ((key, "key") for key in node.keys)
        elif isinstance(node, ast.Compare | ast.MatchValue):
            for side in ast.iter_child_nodes(node):
                yield from ((each, "compared") for each in getattr(side, "elts", [side]))


def _end(node: ast.expr, starts: list[int]) -> int:
    return starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)


def _comments(source: str, starts: list[int], translate: Translate) -> Iterator[Edit]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and has_words(english := token.string.lstrip("# ").rstrip()):
            start = starts[token.start[0] - 1] + len(token.line[: token.start[1]].encode())
            translation = translate(Passage(english, "comment")) or f"{english} {UNTRANSLATED}"
            yield start, start + len(token.string.encode()), f"# {translation}"


def _shown(node: ast.AST, is_code: bool = False, is_printed: bool = False) -> Iterator[ast.expr]:
    """The strings that may be words. One that is code after all is its own translation."""
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        text = _template(node)[0]
        plain = FIELD.sub("", MATHEMATICS.sub("", text))
        if "\\" in plain:
            is_words = has_words(f"${text}$")
        else:
            is_formula = OPERATOR.search(plain) and not (is_printed or PHRASE.search(plain))
            words = FIELD.sub("", text) if isinstance(node, ast.JoinedStr) and "$" not in text else text
            is_words = not (is_code or is_formula or LABEL.fullmatch(text)) and has_words(words)
        yield from [node] if is_words else []
        return
    prints = isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
    code = set(_code_within(node))
    for child in ast.iter_child_nodes(node):
        yield from _shown(child, is_code or child in code, prints)


def _code_within(node: ast.AST) -> Iterator[ast.AST | None]:
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func).rpartition(".")[2]
        yield from node.args[CODE_ARGUMENTS.get(name, slice(0))]
        yield from (keyword for keyword in node.keywords if keyword.arg in CODE_KEYWORDS)
    elif isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            yield from (key, value) if getattr(key, "value", "") in CODE_KEYWORDS else ()


def _template(node: ast.expr) -> tuple[str, list[str]]:
    """A string's text, with its fields as they are written, and those fields."""
    text, fields = "", []
    pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
    words = "".join(str(piece.value) for piece in pieces if isinstance(piece, ast.Constant))
    for piece in pieces:
        if isinstance(piece, ast.FormattedValue):
            source = ast.unparse(piece.value) + (f"!{chr(piece.conversion)}" if piece.conversion > 0 else "")
            source += f":{_template(piece.format_spec)[0]}" if piece.format_spec else ""
            is_unclear = f"{{{source}}}" in words or source.startswith("{")  # as in \frac{{n}}{{2}} = {n}
            fields.append(f"{{{' ' * is_unclear}{source}}}")
            text += fields[-1]
        elif isinstance(piece, ast.Constant):
            text += re.sub(r"\s*\n  +", " ", str(piece.value))
    return text, fields


def _literal(text: str, fields: list[str]) -> str:
    """Only the English string's own fields are code: whatever else a translator writes is text."""
    if not fields:
        return json.dumps(text, ensure_ascii=False)
    pieces = re.split(f"({'|'.join(map(re.escape, fields))})", text)
    pieces[::2] = (re.sub("[{}]", r"\g<0>\g<0>", _literal(words, [])[1:-1]) for words in pieces[::2])
    return f'f"{"".join(pieces)}"'
