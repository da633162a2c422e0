"""Collect the messages that the library's code shows to readers, for its own catalogues."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

import polib

from learnable import language
from learnable_course.translation import catalogues
from learnable_course.translation.passages import Passage, fault

# The catalogue of a file's messages: the first whose folder holds the file.
AREAS = {
    "learnable/answers": "answers",
    "learnable/explorers": "explorers",
    "learnable/figures": "figures",
    "learnable/proof": "checker",
    "learnable/terms": "checker",
    "learnable/": "library",
    "learnable_course/teaching": "teaching",
    "learnable_course/extension/static/exercises": "practice",
    "learnable_course/extension/practice": "practice",
    "learnable_course/execution/in_page.py": "practice",
    "learnable_course/": "site",
}
FIELDS = {
    "tr": ("msgid",),
    "tr_later": ("msgid",),
    "tr_count": ("msgid", "msgid_plural"),
    "tr_as": ("msgctxt", "msgid"),
}
QUOTED = r'"(?:[^"\\\n]|\\.)*"'
CALL = re.compile(rf"\b({'|'.join(FIELDS)})\(\s*({QUOTED})(?:,\s*({QUOTED}))?")  # in a script or a template


def collect(files: dict[Path, bytes], code: str) -> dict[str, list[polib.POEntry]]:
    """The entries that each catalogue of a language must hold. `files` are named as in a wheel."""
    forms = range(int(re.findall(r"\d+", language.LANGUAGES[code].plurals)[0]))
    areas: dict[str, dict[tuple[str | None, str], polib.POEntry]] = {}
    for path, data in sorted(files.items()):
        area = next(area for folder, area in AREAS.items() if path.as_posix().startswith(folder))
        for function, texts in _calls(path, data):
            new = polib.POEntry(**dict(zip(FIELDS[function], texts, strict=False)))
            new.msgstr_plural = dict.fromkeys(forms, "") if new.msgid_plural else {}
            entry = areas.setdefault(area, {}).setdefault((new.msgctxt, new.msgid), new)
            entry.occurrences = sorted({*entry.occurrences, (path.as_posix(), "")})
    return {area: list(entries.values()) for area, entries in areas.items()}


def faults(paths: list[Path]) -> Iterator[str]:
    """A translation keeps the fields of its English. All of a language's catalogues serve as one."""
    first: dict[tuple[str | None, str], tuple[Path, list[str]]] = {}
    for path in paths:
        for entry in catalogues.read(path).translated_entries():
            texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
            for text in texts:
                causes = [
                    fault(Passage(form, "message"), text)
                    for form in (entry.msgid_plural, entry.msgid)
                    if form
                ]
                if all(causes):
                    yield f"{path}: the translation of '{entry.msgid}' is refused, since {causes[0]}"
            other, theirs = first.setdefault((entry.msgctxt, entry.msgid), (path, texts))
            if theirs != texts:
                yield f"{path}: '{entry.msgid}' has another translation in {other.name}"


def _calls(path: Path, data: bytes) -> Iterator[tuple[str, list[str]]]:
    if path.suffix in (".js", ".html", ".tex", ".txt"):
        for function, *texts in CALL.findall(data.decode()):
            yield function, [json.loads(text) for text in texts if text]
    elif path.suffix == ".py":
        calls = (node for node in ast.walk(ast.parse(data)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            function = ast.unparse(call.func).rpartition(".")[2]
            texts = call.args[: len(FIELDS.get(function, ()))]
            if texts and all(isinstance(text, ast.Constant) for text in texts):
                yield function, [ast.literal_eval(text) for text in texts]
