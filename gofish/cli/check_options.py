"""What the commands that give a verdict on a program have in common."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import ExitStack

from gofish.cli.options import add_number, number_between
from gofish.errors import ParseError
from gofish.harness.parity.seeding import GameProgram, seeded
from gofish.harness.parity.sessions import Session
from gofish.harness.parity.transcript import parse_session
from gofish.harness.programs.build_folder import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    Settings,
    program_named,
)
from gofish.system.workers import MAX_JOBS, all_cores

MAX_SECONDS = 600


def add_checking_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_number(parser, "--jobs", (1, MAX_JOBS), "processes, one for each core", all_cores())
    text = f"seconds allowed for one run (default: {DEFAULT_SECONDS})"
    add("--timeout", type=number_between(1, MAX_SECONDS), metavar="N", help=text)
    text = f"allowed for one run (default: {DEFAULT_MEGABYTES})"
    add("--memory", type=number_between(16, 1_000_000), metavar="MB", help=text)
    add("--json", action="store_true", help="report as JSON")


def add_strict_option(parser: ArgumentParser, default: str) -> None:
    text = f"look for undefined behaviour in C and C++, which takes some seconds ({default})"
    parser.add_argument("--strict", action=BooleanOptionalAction, help=text)


def settings_from(args: Namespace) -> Settings:
    return Settings(args.timeout or DEFAULT_SECONDS, args.memory or DEFAULT_MEGABYTES)


def options_given(args: Namespace, *names: str) -> list[str]:
    """The argv that gives the named options again, as far as they were given."""
    argv = []
    for name in names:
        value = getattr(args, name)
        if value is True:
            argv += [f"--{name}"]
        elif str(value).startswith("-"):
            argv += [f"--{name}={value}"]
        elif value:
            argv += [f"--{name}", str(value)]
    return argv


def session_argument(text: str) -> Session:
    try:
        return parse_session(text)
    except ParseError as error:
        raise ArgumentTypeError(str(error)) from None


def game_named(name: str, settings: Settings, stack: ExitStack) -> GameProgram:
    """A Go Fish program, which can be run until `stack` is closed."""
    runnable = program_named(name, settings, stack)
    return GameProgram(runnable, seeded(runnable))
