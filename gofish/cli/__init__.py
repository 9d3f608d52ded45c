"""The command line: the only place where errors become exit statuses.

Each command is a module here with `add_arguments(parser)` and `run(args)`. Only the chosen one
is imported, so that `gofish classic` does not wait for the others.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn, TextIO

from gofish import __version__
from gofish.errors import GoFishError, HarnessError, SettingsError
from gofish.system.text import printable

FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
# Their status 1 is a verdict, so all their trouble is status 2.
JUDGES = ("parity", "compare", "grade", "mark")
NEED_POSIX = (*JUDGES, "smells", "golden")
HELP_WIDTH = 79
COMMANDS = {
    "play": "play any rule set with 2 to 10 players (the default command)",
    "classic": "play the game of 1979, word for word",
    "rules": "explain a rule set",
    "replay": "print a saved game move by move",
    "review": "point out the few asks of a saved game that could have been better",
    "stats": "add up games, wins and streaks",
    "parity": "compare a program with legacy/fish.c over seeded sessions",
    "compare": "compare any two programs that read standard input",
    "grade": "score many Go Fish programs, with feedback for each",
    "mark": "show the feedback that grading would give on your own program",
    "smells": "list the gotos, defines, globals and classes of a program",
    "assignment": "write a folder to hand out to a class",
    "golden": "record goldens from legacy/fish.c",
    "arena": "measure computer players and your own bots against each other",
}
EXAMPLES = """\
examples:
  gofish                                  you against the computer
  gofish play --rules standard --players Ann,Bo,cpu
  gofish classic --seed 7
  gofish parity --candidate ./myfish
  gofish arena expert pro

`gofish COMMAND --help` lists a command's options."""


class KeepLast(argparse.Action):
    """Stores an option's value as argparse does, but says so if that drops an earlier one."""

    _is_given = False

    def __call__(
        self, parser: object, args: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        if self._is_given and getattr(args, self.dest) != value:
            tell(f"gofish: {flag} was given again, and only the last one counts.", sys.stderr)
        self._is_given = True
        setattr(args, self.dest, value)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SettingsError(f"{message} (see `{self.prog} --help`)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    argv = list(sys.argv[1:] if arguments is None else arguments)
    is_judging = bool(argv) and argv[0] in JUDGES
    _mend_streams()
    try:
        if not sys.stdout:
            raise GoFishError("standard output is closed")
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        tell("", sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if not (is_judging or isinstance(error, GoFishError | OSError)):
            raise
        _complain(error, as_json=is_judging and "--json" in argv)
        is_usage = isinstance(error, SettingsError | HarnessError)
        return WRONG_USAGE if is_judging or is_usage else FAILED


def _run(argv: list[str]) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv.insert(0, "play")
    name = argv[0] if argv[0] in COMMANDS else _overview().parse_args(argv).command
    if sys.platform == "win32" and name in NEED_POSIX:
        raise HarnessError(f"gofish {name} needs a POSIX system; on Windows, try WSL")
    command = import_module(f"gofish.cli.{name}")
    gc.freeze()  # modules are never garbage, and searching them at exit would slow a quick check
    parser = _parser(f"gofish {name}", COMMANDS[name], command.EXAMPLES)
    parser.register("action", None, KeepLast)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(argv[1:]))
    return status


def _overview() -> Parser:
    parser = _parser("gofish", "Go Fish, from 1979 to the family table", EXAMPLES)
    parser.add_argument("--version", action="version", version=f"gofish {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _parser(prog: str, description: str, examples: str) -> Parser:
    return Parser(
        prog,
        description=description,
        epilog=examples,
        # Given no width, argparse would import shutil to find one, at every start.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=HELP_WIDTH),
        allow_abbrev=False,
    )


def _mend_streams() -> None:
    """Stand in for a closed stream, whose number the next file opened would otherwise take."""
    for number, name, mode in ((0, "stdin", "r"), (2, "stderr", "w")):
        if not getattr(sys, name):
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, os.fdopen(number, mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def cause_in_words(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "stopped by Ctrl-C or another signal"
    return str(error) if isinstance(error, GoFishError | OSError) else f"stopped by {error!r}"


def _complain(error: Exception, as_json: bool) -> None:
    cause = cause_in_words(error)
    for note in getattr(error, "__notes__", ()):
        tell(printable(note), sys.stderr)
    if not isinstance(error, BrokenPipeError):
        tell(f"gofish: {printable(cause)}", sys.stderr)
    if as_json:
        import json

        tell(json.dumps({"parity": None, "error": cause}, indent=2), sys.stdout)
    tell(None, sys.stdout)


def tell(line: str | None, stream: TextIO | None) -> None:
    """Print a line, or only flush. A stream that fails is put out of Python's way for good."""
    if stream:
        try:
            stream.write("" if line is None else f"{line}\n")
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
