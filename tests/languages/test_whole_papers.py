"""Every translated exercise as a homework, a quiz and an exam, and its feedback, with no English in sight."""

import html
import json
import re

import pytest

import pseudo
from commands import learnable
from learnable import answers
from tiny_course import ROOT

pytestmark = pytest.mark.slow
TYPED = {"Anna": "987", "Wei": "(1, x"}  # mostly wrong, and mostly unreadable
UNSEEN = re.compile(
    r"<(style|script|pre|code|annotation|mi|shuffleanswers)\b.*?</\1>|\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL
)


def text_of(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(source)["cells"]]
        texts = (" ".join(re.findall("# .*", text)) if kind == "code" else text for kind, text in cells)
        return re.sub(r"(?s)```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", " ", "\n".join(texts))
    if path.suffix == ".tex":
        body = source.partition(r"\begin{document}")[2]
        code = r"\\begin\{verbatim\}.*?\\end\{verbatim\}|(?<!\\)%[^\n]*"
        code += r"|\\(begin|end|texttt|thispagestyle)\{.*?\}(\{l+\})?"
        return re.sub(rf"(?s){code}|\\\[.*?\\\]|\\\(.*?\\\)|\$.*?\$", " ", body)
    if path.suffix == ".xml":
        source = html.unescape(" ".join(re.findall(r"(?s)<text>(.*?)</text>", source)))
        source = re.sub(r"[:~]=[^~#}]*", " ", source)  # a gap takes its answer in every language
    return html.unescape(re.sub(r"<[^<>]*>", " ", UNSEEN.sub(" ", source)))


def test_a_class_meets_no_english(tmp_path):
    code = pseudo.CODE
    chapters = {path.stem for path in (ROOT / "translations" / code).glob("exercises/*.po")}
    labels = [label for label, exercise in answers.load_bank(ROOT).items() if exercise.chapter in chapters]
    items = "".join(f"  - {{id: {label}, points: 7}}\n" for label in labels)
    settings = f"title: X\nlanguage: {code}\ndue: 2027-03-15\nhints: yes\nfeedback: solutions\nexercises:\n"
    (tmp_path / "x.yml").write_text(settings + items, encoding="utf-8")
    (tmp_path / "class.csv").write_text("id,name\n1,Anna\n2,Wei\n", encoding="utf-8")
    options = {"cwd": tmp_path, "env": pseudo.environment(code, tmp_path / "messages")}
    for out, *kind in (
        ("hw", "--roster", "class.csv"),
        ("quiz", "--quiz", "--versions", 1),
        ("tex", "--tex"),
    ):
        said = learnable("assign", "x.yml", "--course", ROOT, "--out", out, *kind, **options).stdout
        assert "in English" not in said

    (tmp_path / "in").mkdir()
    for name, typed in TYPED.items():
        (handout,) = tmp_path.glob(f"hw/students/*{name}.ipynb")
        filled = handout.read_text(encoding="utf-8").replace(r"= r\"\" ", rf"= r\"{typed}\" ")
        assert typed in filled
        (tmp_path / "in" / handout.name).write_text(filled, encoding="utf-8")
    learnable("grade", "hw", "in", "--course", ROOT, "--out", "marks", **options)

    patterns = (
        "hw/students/*1*.ipynb",
        "hw/sheets/*1*.html",
        "quiz/**/*.xml",
        "tex/**/*.tex",
        "marks/held/*.html",
    )
    assert all(any(tmp_path.glob(pattern)) for pattern in patterns)
    files = [path for pattern in patterns for path in tmp_path.glob(pattern)]
    lines = [(path.name, line) for path in files for line in text_of(path).split("\n")]
    found = pseudo.english_in(lines, code)
    assert all(found.pop(name.lower()) for name in TYPED)  # the search does find a plain word
    assert found == {}
