"""What the commands that give a verdict on a program have in common."""

import sys
from argparse import ArgumentParser, ArgumentTypeError

from gofish.cli.options import whole_number
from gofish.diagnosis.excerpt import error_lines
from gofish.errors import BuildError, ParseError
from gofish.parity.command import TIME_CAP, Command
from gofish.parity.programs import program_named
from gofish.parity.sessions import Session
from gofish.parity.sources import CompileError
from gofish.parity.transcript import parse_session
from gofish.system.workers import MAX_JOBS

MAX_SECONDS = 600


def add_checking_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--jobs", type=whole_number(1, MAX_JOBS), metavar="N", help="default: one for each core")
    add(
        "--timeout",
        type=whole_number(1, MAX_SECONDS),
        metavar="N",
        help=f"seconds allowed for one run (default: {TIME_CAP})",
    )
    add("--json", action="store_true", help="report as JSON")


def session_argument(text: str) -> Session:
    try:
        return parse_session(text)
    except ParseError as error:
        raise ArgumentTypeError(str(error)) from None


def program_for(name: str, seconds: float) -> Command:
    """If its source does not compile, the compiler's own words are shown."""
    try:
        return program_named(name, seconds)
    except CompileError as error:
        for line in error_lines(error.errors):
            print(line, file=sys.stderr)
        raise BuildError(f"cannot build {name}: {error}") from None
