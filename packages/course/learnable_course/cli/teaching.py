"""The commands for instructors: bank, assign, grade and otter."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from learnable_course import extras
from learnable_course.course import choice
from learnable_course.course.course import Course
from learnable_course.errors import CourseError

if TYPE_CHECKING:
    from learnable_course.teaching.platforms.gradebook import Gradebook
    from learnable_course.teaching.platforms.roster import Roster

PACKAGES = (
    *("babel", "filelock", "jinja2", "math_core", "openpyxl"),
    *("pillow_heif", "psutil", "pylatexenc", "pypdfium2"),
)
MAX_VERSIONS = 50
ROSTER_HELP = "a class list, CSV or xlsx"


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    bank = subparsers.add_parser("bank", help="list the exercises, with their parts and what can mark them")
    bank.add_argument("course", metavar="DIR", type=Path, nargs="?", help="default: the course around here")
    bank.add_argument("--chapters", metavar="LIST", help="only these, such as 2,3,5-8")
    bank.set_defaults(run=_bank)

    assign = subparsers.add_parser("assign", help="write handouts, an exam or a Moodle quiz")
    assign.add_argument("assignment", metavar="FILE.yml", type=Path, help="the assignment")
    assign.add_argument("--out", metavar="DIR", type=Path, required=True, help="where to write them")
    medium = assign.add_mutually_exclusive_group()
    medium.add_argument("--otter", action="store_true", help="also export the programming parts to Otter")
    medium.add_argument("--pdf", action="store_true", help="print an exam and its solutions, not notebooks")
    medium.add_argument("--tex", action="store_true", help="write an exam and its solutions as LaTeX")
    medium.add_argument("--quiz", action="store_true", help="write a quiz as Moodle XML")
    assign.add_argument(
        "--versions",
        metavar="N",
        type=_count,
        help="each with its own numbers; default: 1, and 20 for a quiz",
    )
    _add_shared_options(
        assign,
        f"{ROSTER_HELP}: each student gets their own numbers",
        "the class, and a zip of handouts for Moodle",
    )
    assign.set_defaults(run=_assign)

    grade = subparsers.add_parser("grade", help="mark the submitted notebooks, without running them")
    grade.add_argument("assigned", metavar="DIR", type=Path, help="the folder that `assign` wrote")
    grade.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        nargs="*",
        help="folders, zips or notebooks; none for an exam on paper",
    )
    grade.add_argument("--out", metavar="DIR2", type=Path, required=True, help="where to write the results")
    grade.add_argument(
        "--marks",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="take in a marking page's download, a copy of a marks sheet, or Otter's results; repeatable",
    )
    grade.add_argument(
        "--decimal",
        choices=("point", "comma"),
        help="with 'comma', CSV files have semicolons and decimal commas; default: as this computer is set",
    )
    grade.add_argument(
        "--column", metavar="TITLE", help="the gradebook's column in Canvas or Blackboard; default: by title"
    )
    _add_shared_options(grade, f"{ROSTER_HELP}, if everyone had the same handout", "that sheet filled in")
    grade.set_defaults(run=_grade)

    otter = subparsers.add_parser("otter", help="RUN the students' notebooks, to mark their programs")
    otter.add_argument("assigned", metavar="DIR", type=Path, help="the folder that `assign --otter` wrote")
    otter.add_argument("graded", metavar="DIR2", type=Path, help="the folder that `grade` wrote")
    otter.add_argument("--out", metavar="DIR3", type=Path, required=True, help="where to write the scores")
    otter.add_argument("--seconds", type=_count, default=300, help="for each notebook; default: 300")
    otter.set_defaults(run=_otter)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not '{text}'")
    return int(text)


def _add_shared_options(parser: argparse.ArgumentParser, roster_help: str, gradebook_gives: str) -> None:
    parser.add_argument("--course", metavar="DIR", type=Path, help="default: found from the assignment file")
    parser.add_argument("--roster", metavar="FILE", type=Path, help=roster_help)
    parser.add_argument(
        "--gradebook",
        metavar="FILE",
        type=Path,
        help=f"Moodle's grading worksheet, or the export of Canvas or Blackboard; gives {gradebook_gives}",
    )
    group = parser.add_argument_group("when the roster cannot be read unaided")
    group.add_argument("--id-column", metavar="COLUMN", help="a heading, or a number counted from 1")
    group.add_argument("--name-column", metavar="COLUMN", action="append", default=[], help="repeatable")
    group.add_argument("--worksheet", metavar="NAME", help="which sheet of a workbook")
    group.add_argument(
        "--encoding", metavar="NAME", help="of any sheet not in Unicode, such as cp1251 or big5"
    )


def _say(*lines: str) -> None:
    """A terminal that cannot show a student's name must not stop the command."""
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(BrokenPipeError):  # as when `head` has read enough
        print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))


def _roster(arguments: argparse.Namespace) -> "Roster | None":
    from learnable_course.teaching.platforms.roster import read_roster

    if arguments.roster is None:
        return None
    choices = (arguments.id_column, arguments.name_column, arguments.worksheet)
    roster = read_roster(arguments.roster, *choices, arguments.encoding)
    _say(roster.reading)
    return roster


def _gradebook(arguments: argparse.Namespace, column: str | None = None) -> "Gradebook | None":
    from learnable_course.teaching.platforms.gradebook import read_gradebook

    if arguments.gradebook is None:
        return None
    gradebook = read_gradebook(arguments.gradebook, column, arguments.encoding)
    _say(gradebook.reading)
    return gradebook


def _bank(arguments: argparse.Namespace) -> None:
    from learnable.answers import BankError
    from learnable_course.course import catalogue

    course = Course.find(arguments.course, [Path.cwd()])
    chosen = arguments.chapters and choice.chapters(course, "exercises", arguments.chapters, "--chapters")
    try:
        bank = course.bank()
    except BankError as error:
        raise CourseError(str(error)) from error
    _say(*catalogue.listing(each for each in bank.values() if not chosen or each.chapter in chosen))


def _assign(arguments: argparse.Namespace) -> None:
    extras.require("teach", *PACKAGES)
    if arguments.otter:
        extras.require("otter", "otter")
    on_paper = "pdf" if arguments.pdf else "tex" if arguments.tex else ""
    if arguments.versions and not ((on_paper or arguments.quiz) and arguments.versions <= MAX_VERSIONS):
        raise CourseError(f"--versions goes with --pdf, --tex or --quiz, and can be at most {MAX_VERSIONS}")
    from learnable_course.teaching.assign import assign, assign_quiz

    if arguments.quiz:
        if arguments.roster or arguments.gradebook:
            raise CourseError("--quiz takes no --roster or --gradebook: Moodle hands the versions out")
        _say(*assign_quiz(arguments.assignment, arguments.out, arguments.course, arguments.versions))
        return
    roster, gradebook = _roster(arguments), _gradebook(arguments)
    report = assign(
        arguments.assignment,
        arguments.out,
        roster,
        arguments.course,
        arguments.otter,
        gradebook,
        on_paper=on_paper,
        versions=arguments.versions,
    )
    _say(*report)


def _grade(arguments: argparse.Namespace) -> None:
    extras.require("teach", *PACKAGES)
    from learnable_course.teaching.grade import Request, grade

    request = Request(
        arguments.assigned,
        arguments.submissions,
        arguments.out,
        roster=_roster(arguments),
        course=arguments.course,
        marks=arguments.marks,
        decimal=arguments.decimal,
        gradebook=_gradebook(arguments, arguments.column),
        encoding=arguments.encoding,
    )
    _say(*grade(request))


def _otter(arguments: argparse.Namespace) -> None:
    extras.require("otter", *PACKAGES, "otter")
    from learnable_course.teaching.marks import otter

    _say(*otter.run(arguments.assigned, arguments.graded, arguments.out, arguments.seconds))
