"""The `learnable` command."""

import argparse
import sys
from collections.abc import Sequence

import learnable
from learnable import language
from learnable_course.cli import book as book_commands
from learnable_course.cli import teaching as teaching_commands
from learnable_course.errors import CourseError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="learnable", description="Build the book Learnable, and teach with it."
    )
    parser.add_argument("--version", action="version", version=f"learnable {learnable.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    book_commands.register(subparsers)
    teaching_commands.register(subparsers)
    arguments = parser.parse_args(argv)
    try:
        with language.using(language.ENGLISH):  # options and settings choose another, never the shell
            arguments.run(arguments)
    except (CourseError, OSError) as error:
        print(f"learnable: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("learnable: interrupted", file=sys.stderr)
        return 130
    return 0
