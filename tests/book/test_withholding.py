"""Plant markers in the solutions, and search every byte of what students get."""

import base64
import io
import json
import re
import sys
import zipfile
import zlib
from contextlib import nullcontext

import pytest

from commands import contents, learnable, run
from learnable_course.cli.main import main
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.execution import runtime
from learnable_course.site import build
from tiny_course import HEADER, ROOT, cell, edit, lend_runtime, translate, write_course

EXERCISE = """\
# Exercises

{opening}
:::{{exercise}} A number ★
:label: ex-{number}-number
:class: compute

Name the number.
:::

:::{{dropdown}} Hint
Think.
:::

{answer}"""
# Markers that the page computes are spelt backwards in the source, so finding one shows an output.
SOLUTION = """\
# Solutions

{opening}
:::{{solution-start}} ex-{number}-number
:::

In prose: prose{word}.

{working}
```{{code-cell}} ipython3
:mystnb: {{image: {{alt: alt{word}}}}}
fig, ax = figure()
ax.set_xlabel("figure{word}"[::-1])
fig
```

:::{{solution-end}}
:::
"""
pytestmark = pytest.mark.slow
CHAPTERS = {"03": ("quokka", 918273645), "07": ("wombat", 564738291)}
TRANSLATED = {"it": "capibara", "zh": "xiongmao"}  # in ASCII, which no format escapes


def markers(number, word=""):
    word, key = word or CHAPTERS[number][0], CHAPTERS[number][1]
    written = [f"{kind}{word}" for kind in ("prose", "code", "alt", "slip", "ledger", "script")]
    computed = [f"{kind}{word}"[::-1] for kind in ("output", "figure")]
    return [*written, *computed, str(key)]


def unpacked(name, data):
    """The file, and all that is packed in it: an archive's members, a notebook's keys and its pictures."""
    yield data
    if name.endswith(".deflate"):
        yield from unpacked(name.removesuffix(".deflate"), zlib.decompress(data))
    elif name.endswith(".js") and data.startswith(b"window.learnableKeys"):
        for exercise in json.loads(data.partition(b" = ")[2].rstrip(b";")).values():
            yield zlib.decompress(base64.b64decode(exercise["code"])) if "code" in exercise else b""
    elif name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from unpacked(member, archive.read(member))
    elif name.endswith(".ipynb"):
        yield from map(base64.b64decode, re.findall(rb";base64,([\w+/=]+)", data))
        for source in ("".join(entry["source"]) for entry in json.loads(data)["cells"]):
            for keys in re.findall(r'answers\.carry\("""(.*?)"""', source, re.DOTALL):
                yield zlib.decompress(base64.b64decode(keys))


def found(folder, number, word=""):
    files = [part for name, data in contents(folder).items() for part in unpacked(name, data)]
    return {marker for marker in markers(number, word) if any(marker.encode() in data for data in files)}


def verdict(notebook, answer, cwd):
    """What the notebook's own cells say to `answer`."""
    cells = json.loads(notebook.read_bytes())["cells"]
    *opening, check = (cell["source"] for cell in cells if cell["cell_type"] == "code")
    filled = check.replace('""', f'"{answer}"')
    program = "\n".join([*opening, f"print({filled})"])
    return run(sys.executable, "-c", program, cwd=cwd).stdout


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_marked(tmp_path_factory.mktemp("course"), CHAPTERS)


def write_marked(root, numbers):
    write_course(root)
    lend_runtime(root)
    edit(root / "chapters/index.md", "# Tiny\n", "# Tiny\n\n```{proof-ledger}\n```\n")
    edit(root / "_config.yml", 'url: ""', 'url: "https://github.com/example/with-solutions"')
    for folder in ("exercises", "solutions"):
        (root / folder).mkdir(parents=True)
    for number in numbers:
        word, key = CHAPTERS[number]
        label = f'"ex-{number}-number"'
        opening = cell("from learnable import answers, proof\nfrom learnable.figures.style import figure")
        # A script judges the first part. The second needs Python, and so the key's code.
        answer = cell(f"rng = answers.variant({label})\nrng.given(n=rng.randint(1, 3))")
        answer += cell(f'answers.check({label}, a=answers.integer(""), b=answers.integer(""))')
        working = cell(f'code{word} = {key + 1} - 1\nprint("output{word}"[::-1])')
        first = f'answers.Key(code{word}, slips={{"It is slip{word}.": 1}})'
        working += cell(f"answers.key({label}, a={first}, b=answers.Key(1, verify=lambda n: n == 1))")
        working += cell(f'proof.premise("ledger{word}")')
        working += cell(f'proof.derive("1 < 2", name="script{word}")')
        fields = {"number": number, "word": word, "opening": opening, "answer": answer, "working": working}
        for folder, text in (("exercises", EXERCISE), ("solutions", SOLUTION)):
            (root / folder / f"{number}-x.md").write_text(HEADER + text.format(**fields), encoding="utf-8")
        with (root / "_toc.yml").open("a") as toc:
            toc.write(f"  - file: exercises/{number}-x\n    sections: [file: solutions/{number}-x]\n")
    return root


def test_a_withheld_site_keeps_nothing_of_an_earlier_full_build(course):
    site = course / "_build/html"
    run(sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "-W", course)
    (site / "CNAME").write_text("mine")
    assert found(site, "03") == set(markers("03"))
    assert found(site / "sympy", "03") == {"scriptquokka"}

    learnable("build", course, "--withhold", "03")
    assert found(site, "03") == set()
    assert found(site, "07") == set(markers("07"))
    assert sorted(path.name for path in (site / "sympy/solutions").iterdir()) == ["07-x", "07-x.py"]
    assert "codewombat" in found(site / "_static/practice", "07")  # the search sees into a page's keys
    if runtime.folder(Course(ROOT)).exists():  # and into its Python
        bundle = site / "_static/python/library.zip.deflate"
        assert (ROOT / "lib/learnable/__init__.py").read_bytes() in unpacked(bundle.name, bundle.read_bytes())
    assert not any(b"with-solutions" in data or b"Launch in" in data for data in contents(site).values())

    learnable("build", course, "--withhold", "all", "--repository", "https://github.com/example/students")
    assert found(site, "07") == set()
    assert "gh/example/students" in (site / "exercises/03-x.html").read_text(encoding="utf-8")
    assert not (site / "solutions").exists()
    assert (site / "CNAME").read_text() == "mine"

    assert "Still withholding 'all'" in learnable("build", course).stdout
    assert found(site, "03") == found(site, "07") == set()


def test_a_withheld_site_reads_the_courses_data_and_publishes_none_of_it(tmp_path):
    course = write_marked(tmp_path / "course", ["03"])
    (course / "data").mkdir()
    (course / "data/sample.txt").write_text("numbat bilby")
    (course / "data/README.md").write_text("# About bilby")
    with (course / "chapters/one.md").open("a") as page:
        page.write(cell('print(open("../data/sample.txt").read().split()[0])'))
    learnable("build", course, "--withhold", "all")
    site = contents(course / "_build/html")
    assert b"numbat" in site["chapters/one.html"]
    assert not any(b"bilby" in part for name, data in site.items() for part in unpacked(name, data))


def test_withheld_notebooks_hold_no_key_and_say_so(course, tmp_path):
    out, private = tmp_path / "notebooks", {"JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
    learnable("notebooks", course, "--out", out, env=private)
    assert found(out, "03") >= set(markers("03")) - {"ledgerquokka"}
    assert found(out / "exercises", "03") >= {"codequokka", "slipquokka"}  # the search sees into packed keys
    assert "prosequokka" not in found(out / "exercises", "03")
    assert b"quokka" not in (out / "exercises/03-x.ipynb").read_bytes()

    learnable("notebooks", course, "--out", out, "--withhold", "03", env=private)
    assert found(out, "03") == set()
    assert "prosewombat" in found(out, "07")
    assert not any(b"with-solutions" in data for data in contents(out).values())

    withheld, whole = out / "exercises/03-x.ipynb", out / "exercises/07-x.ipynb"
    assert "solutions are withheld" in json.loads(withheld.read_bytes())["cells"][2]["source"]
    assert "are withheld" not in whole.read_text(encoding="utf-8")
    # Not even inside the course that has the solutions.
    said = verdict(withheld, CHAPTERS["03"][1], cwd=course / "exercises")
    assert said.startswith("(a) Not judged. Read as 918273645. This edition holds no key")
    assert "Right" in verdict(whole, CHAPTERS["07"][1], cwd=tmp_path)


def test_an_export_keeps_nothing_of_an_earlier_one_and_still_builds(course, tmp_path):
    students = tmp_path / "students"
    learnable("export", students, "--withhold", "07", cwd=course)
    assert found(students, "03")
    assert found(students, "07") == set()
    learnable("export", students, "--withhold", "all", cwd=course)
    learnable("build", students)
    assert found(students, "03") == set()
    assert not (students / ".git").exists()

    check = f"answers.check('ex-03-number', a=answers.integer('{CHAPTERS['03'][1]}'))"
    program = f"from learnable import answers; print({check})"
    assert "Right" in run(sys.executable, "-c", program, cwd=course / "exercises").stdout
    unjudged = run(sys.executable, "-c", program, cwd=students / "exercises").stdout
    assert "Right" not in unjudged
    assert "Not judged" in unjudged


def test_no_language_keeps_a_trace(tmp_path, monkeypatch, capfd):
    course = write_marked(tmp_path / "course", ["03"])
    for name in ("chapters/one", "chapters/two"):
        edit(course / "_toc.yml", f"  - file: {name}\n", "")
        (course / f"{name}.md").unlink()
    for code, word in TRANSLATED.items():
        translate(course, "exercises/03-x.md", code, lambda english: english)
        translate(course, "solutions/03-x.md", code, lambda text, word=word: text.replace("quokka", word))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.chdir(course)
    site, notebooks, export = folders = [tmp_path / name for name in ("site", "notebooks", "export")]

    def publish(withhold):
        """The site and the notebooks come of the same three builds, which are made only once."""
        edition = Edition.choose(Course(course), withhold=withhold, language="all")
        with build.all_built(edition) as sites, monkeypatch.context() as patch:
            patch.setattr(build, "all_built", lambda asked: nullcontext({edition: sites}[asked]))
            for *command, out in (
                ("build", "--out", site),
                ("notebooks", "--out", notebooks),
                ("export", export),
            ):
                assert main([*command, str(out), "--language=all", f"--withhold={withhold}"]) == 0

    publish("none")
    for code, word in TRANSLATED.items():
        never_translated = {f"code{word}", f"alt{word}"}  # a variable, and an option
        assert found(site / code, "03", word) == set(markers("03", word)) - never_translated
        assert found(notebooks / code / "exercises", "03", word) >= {f"slip{word}"}
        assert found(export / "translations" / code, "03", word) >= {f"prose{word}", f"slip{word}"}

    publish("03")
    for folder in folders:
        assert any(
            name.startswith(("zh/exercises/03", "translations/zh/exercises/03")) for name in contents(folder)
        )
        for word in ("quokka", *TRANSLATED.values()):
            assert found(folder, "03", word) == set()
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.usefixtures("browser")
def test_the_pdf_has_contents_bookmarks_and_no_withheld_solution(course, tmp_path):
    from pypdf import PdfReader

    (tmp_path / "book.pdf").touch()
    learnable("pdf", course, "--out", tmp_path / "book.pdf")
    assert any("quokka" in page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    learnable("pdf", course, "--withhold", "03", "--out", tmp_path / "book.pdf")
    assert "Still withholding '03'" in learnable("pdf", course, "--out", tmp_path / "book.pdf").stdout
    book = PdfReader(tmp_path / "book.pdf")
    text = re.sub("[-‐]\n", "", "".join(page.extract_text() for page in book.pages))
    assert "prosewombat" in text  # printed open
    assert "quokka" not in text

    two = next(item for item in book.outline if not isinstance(item, list) and item.title.endswith("Two"))
    index = book.get_destination_page_number(two)
    number = book.page_labels[index]
    assert "See Theorem 1.1" in book.pages[index].extract_text()
    assert book.pages[index].extract_text().split()[-1] == number
    assert f"Two {number}" in book.pages[1].extract_text()
    (link,) = book.pages[index].annotations
    assert link.get_object()["/Dest"][0] == book.pages[index - 1].indirect_reference
