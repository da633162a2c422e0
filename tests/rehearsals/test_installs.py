"""The distribution, installed outside the checkout."""

import re
import shutil
import sys
import zipfile

import pytest

from commands import contents, differences, learnable, run
from learnable import __version__
from rehearsals.environments import REPOSITORY, ROOT, UV, install, new_environment
from tiny_course import edit

pytestmark = pytest.mark.rehearsal


def wheel_of(tree, folder):
    run(*UV, "build", "--wheel", "--out-dir", folder, tree)
    (wheel,) = folder.glob("*.whl")
    return wheel


def installed_alone(source, folder):
    """What the distribution puts in place, and its metadata, without the record of where it came from."""
    run(*UV, "pip", "install", "--python", sys.executable, "--no-deps", "--target", folder, source)
    notes = ("direct_url.json", "RECORD", "uv_cache.json", "uv_build.json")
    return {name: data for name, data in contents(folder).items() if not name.endswith(notes)}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(ROOT, tmp_path_factory.mktemp("wheel"))


def test_the_library_works_alone_and_commands_name_their_extra(wheel, tmp_path):
    programs = new_environment(tmp_path / "env")
    install(programs, wheel)
    program = """
import importlib.util
from learnable import answers, bounds, explorers, proof
assert importlib.util.find_spec("sphinx") is None
assert explorers.calculator().readings["answer"] == "180"
print(bounds.consistent(size=81).sample_size(eps=float(answers.read("0,05", kind="number")), delta=0.01))
print(proof.check("1 - x <= exp(-x)", symbols={"x": "real"}).verdict)
"""
    assert run(programs / "python", "-c", program, cwd=tmp_path).stdout.split() == ["180", "proved"]
    run(programs / "learnable", "init", "course", cwd=tmp_path)
    commands = {
        "book": ["build"],
        "pdf": ["pdf"],
        "teach": ["assign", "exercises/assignments/homework-1.yml", "--out", "homework"],
    }
    for extra, command in commands.items():
        refusal = run(programs / "learnable", *command, cwd=tmp_path / "course", check=False)
        assert refusal.returncode == 1
        assert f"extra '{extra}'" in refusal.stdout


@pytest.fixture(scope="module")
def installation(wheel, tmp_path_factory):
    programs = new_environment(tmp_path_factory.mktemp("installed") / "env")
    install(programs, f"learnable[book,teach] @ {wheel.as_uri()}")
    return programs


def commit(repository):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "--all"], [*author, "commit", "--message", "Book"]):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.fixture
def repository(tmp_path):
    """A copy of the checkout."""
    ignored = shutil.ignore_patterns(".git", ".venv", "_build", "node_modules", "__pycache__", ".*_cache")
    return shutil.copytree(ROOT, tmp_path / "repository", ignore=ignored)


def test_a_git_address_installs_the_same_files_as_the_wheel(wheel, repository, tmp_path):
    from_wheel = installed_alone(wheel, tmp_path / "wheel")
    from_git = installed_alone(commit(repository), tmp_path / "git")
    assert any(name.endswith("chapters/03-pac.md") for name in from_git)
    assert {name for name, _ in from_git.items() ^ from_wheel.items()} == set()


@pytest.mark.lengthy
def test_a_course_from_a_wheel_is_the_book_and_takes_a_newer_one_from_git(
    installation, linked_site, repository, tmp_path
):
    def command(*arguments):
        return run(installation / "learnable", *arguments, cwd=tmp_path).stdout

    course, chapter = tmp_path / "course", "chapters/03-pac.md"
    command("init", course)
    # The checkout's outputs serve only if the wheel's library is the same, file for file.
    shutil.copytree(
        ROOT / "_build/executed", course / "_build/executed", ignore=shutil.ignore_patterns("03-*")
    )
    assert command("build", course, "--repository", REPOSITORY).count(" executed in ") == 3
    assert differences(course / "_build/html", linked_site) == []

    edit(course / chapter, "\n```{code-cell}", "\nThe lecturer was here.\n\n```{code-cell}")
    (tmp_path / "roster.csv").write_text("id,name\n7,Ada Test\n")
    command(
        "assign", course / "exercises/assignments/homework-1.yml", "--roster", "roster.csv", "--out", "hw"
    )
    command("grade", "hw", "hw/students", "--out", "marks")
    grades = (tmp_path / "marks/grades.csv").read_bytes()

    with (repository / chapter).open("a", encoding="utf-8") as page:
        page.write("\nThe book was mended.\n")
    edit(repository / "lib/learnable/__init__.py", f'"{__version__}"', '"9.0.0"')
    edit(repository / "_config.yml", f"made_for: {__version__}", "made_for: 9.0.0")
    address = commit(repository)
    install(installation, f"learnable[book,teach] @ {address}")
    assert command("--version") == "learnable 9.0.0\n"
    assert f"{chapter}: merged with your edits" in command("update", course)
    assert address in (course / "requirements.txt").read_text()
    command("build", course, "--chapters", "3")
    page = (course / "_build/html/chapters/03-pac.html").read_text(encoding="utf-8")
    assert "The lecturer was here." in page and "The book was mended." in page
    command("grade", "hw", "hw/students", "--out", "marks")
    assert (tmp_path / "marks/grades.csv").read_bytes() == grades


def telltales():
    """Runs of plain words that stand in the solutions and nowhere else in the book."""

    def text(*folders):
        return "\n".join(
            path.read_text(encoding="utf-8") for f in folders for path in (ROOT / f).rglob("*.md")
        )

    public = " ".join(text("chapters", "exercises").split())
    runs = set(re.findall(r"(?: [a-z]+){10}", text("solutions")))
    return {words.encode() for words in runs if words not in public}


def test_nothing_withheld_is_in_an_export_its_wheel_or_its_site(wheel, students, tmp_path):
    secrets = telltales()
    if not secrets:
        pytest.skip("this copy of the course has no solutions")

    def leaks(files):
        everything = b"\n".join(files)
        return sorted(secret for secret in secrets if secret in everything)

    def members(archive):
        with zipfile.ZipFile(archive) as opened:
            return [opened.read(name) for name in opened.namelist()]

    assert len(leaks(members(wheel))) == len(secrets)
    assert leaks(contents(students).values()) == []
    assert leaks(members(next(students.glob("binder/*.whl")))) == []
    learnable("build", ROOT, "--withhold", "all", "--out", tmp_path / "site")
    assert leaks(contents(tmp_path / "site").values()) == []
