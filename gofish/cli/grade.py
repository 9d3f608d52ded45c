"""`gofish grade`."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gofish.cli.check_options import add_checking_options, program_for, session_argument
from gofish.cli.invocation import this_program
from gofish.cli.options import file_path, folder_path, seed_number, whole_number
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.text_report import findings_lines
from gofish.errors import HarnessError, SettingsError
from gofish.grading import gradebook
from gofish.grading.exam import Exam, standard_cases
from gofish.grading.feedback import feedback_files
from gofish.grading.grades import Grade
from gofish.grading.hand_ins import DEFAULT_MEGABYTES, Settings
from gofish.parity.command import TIME_CAP, Command, split
from gofish.parity.sessions import Case, Origin
from gofish.parity.sources import is_source
from gofish.system.files import cause_of, is_protected, write_atomically
from gofish.system.progress import with_progress
from gofish.system.signals import stops
from gofish.system.workers import all_cores

EXAMPLES = """\
examples:
  gofish grade class/* --csv grades.csv --feedback feedback
  gofish grade class/* --build 'javac Fish.java' --run 'java Fish {seed}'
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
        help="a file, folder or zip of C, C++ or Python, or a command",
    )
    add(
        "--sessions",
        type=whole_number(0, MAX_SESSIONS),
        default=DEFAULT_SESSIONS,
        metavar="N",
        help="how many to generate, beside the recordings (default: %(default)s)",
    )
    add("--seed", type=seed_number, default=1, metavar="N", help="of those sessions (default: 1)")
    add("--build", metavar="CMD", help="build each one with this, in a copy of its folder")
    add("--run", metavar="CMD", help="run each one with this; write {seed} where the seed goes")
    add("--reference", metavar="PROGRAM", help="a changed game to grade against, not fish.c")
    add(
        "--memory",
        type=whole_number(16, 1_000_000),
        default=DEFAULT_MEGABYTES,
        metavar="MB",
        help="allowed for one run (default: %(default)s)",
    )
    add(
        "--budget",
        type=whole_number(1, 1_000_000),
        default=600,
        metavar="SECONDS",
        help="allowed for one submission in all (default: %(default)s)",
    )
    add("--replay", type=session_argument, metavar="SEED:INPUT", help="show just this session")
    add_checking_options(parser)
    add("--csv", type=file_path, metavar="FILE", help="also write the table as CSV")
    add("--bom", action="store_true", help="start the CSV with the mark that Excel needs")
    add("--junit", type=file_path, metavar="FILE", help="also write JUnit XML")
    add("--feedback", type=folder_path, metavar="DIR", help="write a text file for each student")


@stops.as_interrupts()
def run(args: Namespace) -> int:
    _check_options(args)
    results = _exam(args).grade_all(args.submissions, args.jobs or all_cores())
    with with_progress("Grading", results, len(args.submissions)) as graded:
        grades = list(graded)
    try:
        _write_files(args, grades)  # first, in case nobody reads standard output to its end
    finally:
        if not args.json:
            print(
                "\n".join(
                    _replay_lines(grades)
                    if args.replay
                    else gradebook.text_lines(grades, args.seed)
                )
            )
    if args.json:
        submissions = [grade.as_json() for grade in grades]
        print(json.dumps({"seed": args.seed, "submissions": submissions}, indent=2))
    return 1 if any(grade.faults for grade in grades) else 0


def _exam(args: Namespace) -> Exam:
    settings = Settings(args.timeout or TIME_CAP, args.memory, args.budget, args.build, args.run)
    is_variant = args.reference is not None
    reference = program_for(args.reference, settings.seconds) if is_variant else Command.legacy()
    if args.replay:
        cases = [Case(Origin.REPLAY, "", args.replay)]
    else:
        cases = standard_cases(args.sessions, args.seed, is_variant)
    options = args.timeout, is_variant, settings.as_options()
    return Exam.set(
        reference, cases, settings, Invocation(this_program(), args.reference, None, *options)
    )


def _replay_lines(grades: list[Grade]) -> list[str]:
    [grade] = grades
    return list(findings_lines(grade.faults))[1:] or ["No difference in this session."]


def _write_files(args: Namespace, grades: list[Grade]) -> None:
    files = {}
    if args.csv:
        files[args.csv] = gradebook.as_csv(grades, args.bom)
    if args.junit:
        files[args.junit] = gradebook.as_junit(grades)
    if args.feedback:
        files |= feedback_files(grades, args.feedback, this_program())
    for path, content in files.items():
        try:
            write_atomically(path, content)
        except OSError as error:
            raise HarnessError(f"cannot write {path}: {cause_of(error)}") from None


def _check_options(args: Namespace) -> None:
    if args.build is not None and args.run is None:
        raise SettingsError("--build needs --run, to say how to start what it has built")
    if args.bom and not args.csv:
        raise SettingsError("--bom is for the file of --csv")
    has_reports = args.json or args.csv or args.junit or args.feedback
    if args.replay and (has_reports or len(args.submissions) > 1):
        raise SettingsError("--replay shows one session of one submission, and gives no score")
    for line in (args.build, args.run):
        if line is not None:
            split(line)
    _check_targets([path for path in (args.csv, args.junit) if path], args.submissions)
    if args.feedback:
        try:
            args.feedback.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SettingsError(f"cannot make {args.feedback}: {cause_of(error)}") from None


def _check_targets(paths: list[Path], submissions: list[str]) -> None:
    """Refuse before the grading, not after it."""
    taken = set(map(os.path.realpath, submissions))
    for path in paths:
        if (
            is_source(path)
            or path.suffix.lower() in (".py", ".zip")
            or os.path.realpath(path) in taken
        ):
            raise SettingsError(f"will not overwrite {path} with a report")
        if path.exists() and not path.is_file():
            raise SettingsError(f"cannot write {path}: it is not an ordinary file")
        if is_protected(path):
            raise SettingsError(f"will not overwrite {path}: it is write-protected")
        if not os.access(path.parent, os.W_OK):
            raise SettingsError(f"cannot write {path}: its folder is missing or read-only")
        taken.add(os.path.realpath(path))
