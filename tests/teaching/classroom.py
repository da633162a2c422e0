"""A small class with its own exercises, and the things that its students and instructor do."""

import csv
import io
import json
import re
import shutil
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from learnable_course.cli import main as cli
from learnable_course.teaching.papers.format import PLACEHOLDER

COURSE = Path(__file__).parent / "course"
NICCOLO, WEI, ADA, OTHER_ADA, BOLD = "00101", "00102", "00103", "00104", "00105"


def run(*arguments, status=0):
    """What the command printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        returned = cli.main(list(map(str, arguments)))
    assert returned == status, printed.getvalue()
    return printed.getvalue()


def table(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def running(row):
    """The total in a row of grades.csv, whether or not it is final."""
    assert bool(row["so far"]) == (row["status"] == "awaiting marks") == (not row["total"])
    return row["total"] or row["so far"]


def save_table(path, rows, delimiter=",", encoding="utf-8-sig"):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def filled(handout, answers, proof="", body="", name="", student_id=""):
    """The handout's JSON with `answers`, by part, typed in as a student would."""
    notebook = json.loads(handout)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        for part, text in answers.items():
            blank = rf'(answer_{re.sub("[()]", "", part)} = r)(?:"""\s*"""|"")'
            source = re.sub(blank, lambda found, text=text: f'{found[1]}"""{text}"""', source)
        source = source.replace(PLACEHOLDER, proof or PLACEHOLDER).replace("    ...", f"    {body or '...'}")
        source = source.replace('name = ""', f'name = "{name}"').replace('id = ""', f'id = "{student_id}"')
        cell["source"] = source.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False)


class Classroom:
    def __init__(self, folder, roster=True):
        self.folder, self.course = folder, folder / "course"
        self.assigned, self.out = folder / "assigned", folder / "graded"
        shutil.copytree(COURSE, self.course)
        self.assign(*(("--roster", self.course / "roster.csv") if roster else ()))

    def assign(self, *options, status=0):
        return run("assign", self.course / "quiz.yml", "--out", self.assigned, *options, status=status)

    def handout(self, student=""):
        (path,) = (self.assigned / "students").glob(f"quiz_{student}*" if student else "quiz.ipynb")
        return path.read_text(encoding="utf-8")

    def numbers(self, student=""):
        """Read off the handout, so that right answers are worked out apart from the record."""
        return {name: int(value) for name, value in re.findall(r"\b([whk]) = (\d+)", self.handout(student))}

    def right(self, student=""):
        width, height = (self.numbers(student)[name] for name in "wh")
        return {"1(a)": width * height, "1(b)": f"{width}/{height}", "2(a)": r"\binom{N}{2}", "4(a)": 7}

    def notebook(self, student="", changes=(), **more):
        """Right in all that is marked automatically, 6.5 points, but for the `changes`."""
        return filled(self.handout(student), self.right(student) | dict(changes), **more)

    def grade(self, files=None, *options, status=0):
        """Grade a zip of `files`, or the last one again."""
        download = self.folder / "download.zip"
        if files is not None:
            download.write_bytes(zipped(files))
        common = ("--out", self.out, "--decimal", "point")
        return run("grade", self.assigned, download, *common, *options, status=status)

    def grades(self, delimiter=","):
        return {row["id"]: row for row in table(self.out / "grades.csv", delimiter)}

    def feedback(self, student):
        (path,) = self.out.glob(f"[fh]e*/*{student}*.html")  # in `feedback` or `held`
        return path

    def type_mark(self, sheet, student, part, mark, comment=""):
        rows = table(self.out / sheet)
        (row,) = (row for row in rows if (row["id"], row["part"]) == (student, part))
        row.update(mark=mark, comment=comment)
        save_table(self.out / sheet, rows)
