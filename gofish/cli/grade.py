"""`gofish grade`."""

import json
import os
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from gofish.cli.check_options import add_checking_options
from gofish.cli.invocation import this_program
from gofish.cli.options import file_path, seed_number, whole_number
from gofish.diagnosis.invocation import Invocation
from gofish.errors import HarnessError, SettingsError
from gofish.grading import gradebook
from gofish.grading.exam import Exam
from gofish.parity.sources import LANGUAGES
from gofish.system.files import is_protected, write_atomically
from gofish.system.progress import with_progress
from gofish.system.signals import stops
from gofish.system.workers import all_cores, results_in_order

EXAMPLES = """\
examples:
  gofish grade class/*.cpp --csv grades.csv
  gofish grade ann.c bo/ 'python3 cy.py {seed}' --junit results.xml

Submissions run with your rights: this is no sandbox.
Status: 0 all have parity, 1 some do not, 2 could not run."""
DEFAULT_SESSIONS = 100
MAX_SESSIONS = 10_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "submissions",
        nargs="+",
        metavar="SUBMISSION",
        help="a .c or .cpp file, a folder of them, or a command",
    )
    add(
        "--sessions",
        type=whole_number(0, MAX_SESSIONS),
        default=DEFAULT_SESSIONS,
        metavar="N",
        help="how many to generate, beside the recordings (default: %(default)s)",
    )
    add("--seed", type=seed_number, default=1, metavar="N", help="of those sessions (default: 1)")
    add_checking_options(parser)
    add("--csv", type=file_path, metavar="FILE", help="also write the table as CSV")
    add("--junit", type=file_path, metavar="FILE", help="also write JUnit XML")


@stops.as_interrupts()
def run(args: Namespace) -> int:
    wanted = [(args.csv, gradebook.as_csv), (args.junit, gradebook.as_junit)]
    files = [(path, render) for path, render in wanted if path]
    _check_targets([path for path, _ in files], args.submissions)
    exam = Exam.set(args.sessions, args.seed, Invocation(this_program(), timeout=args.timeout))
    results = results_in_order(exam.grade, args.submissions, args.jobs or all_cores())
    with with_progress("Grading", results, len(args.submissions)) as graded:
        grades = list(graded)
    if not args.json:
        print("\n".join(gradebook.text_lines(grades, args.seed)))
    for path, render in files:
        try:
            write_atomically(path, render(grades))
        except OSError as error:
            raise HarnessError(f"cannot write {path}: {error.strerror}") from None
    if args.json:
        print(json.dumps({"seed": args.seed, "submissions": list(map(asdict, grades))}, indent=2))
    return int(any(grade.faults for grade in grades))


def _check_targets(paths: list[Path], submissions: list[str]) -> None:
    """Refuse before the grading, not after it."""
    taken = set(map(os.path.realpath, submissions))
    for path in paths:
        if path.suffix.lower() in LANGUAGES or os.path.realpath(path) in taken:
            raise SettingsError(f"will not overwrite {path} with a report")
        if path.exists() and not path.is_file():
            raise SettingsError(f"cannot write {path}: it is not an ordinary file")
        if is_protected(path):
            raise SettingsError(f"will not overwrite {path}: it is write-protected")
        if not os.access(path.parent, os.W_OK):
            raise SettingsError(f"cannot write {path}: its folder is missing or read-only")
        taken.add(os.path.realpath(path))
