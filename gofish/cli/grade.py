"""`gofish grade`."""

import json
import os
import shutil
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from gofish.cli import INTERRUPTED, WRONG_USAGE, cause_in_words, tell
from gofish.cli.check_options import (
    add_checking_options,
    add_strict_option,
    game_named,
    options_given,
    session_argument,
    settings_from,
)
from gofish.cli.invocation import this_program
from gofish.cli.options import add_number, file_path, folder_path
from gofish.engine.chance import MAX_SEED
from gofish.errors import HarnessError, SettingsError
from gofish.grading import gradebook
from gofish.grading.answers import answered, standard_sessions
from gofish.grading.exam import Exam
from gofish.grading.feedback import StudentsCheck, feedback_lines
from gofish.grading.grades import Grade
from gofish.grading.hand_in import Preparation, class_folder_of
from gofish.grading.report_files import report_files
from gofish.grading.reports import Reports
from gofish.harness.compare.pair import Role
from gofish.harness.parity.game_command import SEED, GameCommand
from gofish.harness.programs import legacy
from gofish.harness.programs.build_folder import path_of
from gofish.harness.report.advice import Invocation
from gofish.harness.report.text_report import (
    compiler_lines,
    findings_lines,
    unsound_lines,
    warning_lines,
)
from gofish.system import confinement
from gofish.system.processes import split
from gofish.system.progress import with_progress
from gofish.system.signals import stop_signals
from gofish.system.text import printable

EXAMPLES = """\
examples:
  gofish grade class/* --csv grades.csv --feedback feedback
  gofish grade class/* --build 'javac Fish.java' --run 'java Fish {seed}'
  gofish grade ann.c bo/ 'python3 cy.py {seed}' --junit results.xml

Each submission is confined to a scratch folder, which needs libseccomp and
Linux 6.2 or later. Status: 0 all have parity, 1 some do not or have undefined
behaviour, 2 could not run."""
DEFAULT_SESSIONS = 100
MAX_SESSIONS = 10_000
NEEDED_IN_A_REPLAY = ("reference", "timeout", "memory", "build", "run", "unconfined")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "a file, folder or archive of C, C++ or Python, or a command"
    add("submissions", nargs="+", metavar="SUBMISSION", help=text)
    text = "how many to generate, beside the recordings"
    add_number(parser, "--sessions", (0, MAX_SESSIONS), text, DEFAULT_SESSIONS)
    add_number(parser, "--seed", (0, MAX_SEED), "of those sessions", 1)
    add("--build", metavar="CMD", help="build each one with this, in a copy of its folder")
    add("--run", metavar="CMD", help="run each one with this; write {seed} where the seed goes")
    add("--reference", metavar="PROGRAM", help="a changed game to grade against, not fish.c")
    add_number(parser, "--budget", (1, 1_000_000), "seconds for one submission in all", 600)
    add("--replay", type=session_argument, metavar="SEED:INPUT", help="show just this session")
    add("--unconfined", action="store_true", help="let the submissions do all that you can")
    add_strict_option(parser, "the default")
    add_checking_options(parser)
    add("--csv", type=file_path, metavar="FILE", help="also write the table as CSV")
    add("--bom", action="store_true", help="start the CSV with the mark that Excel needs")
    add("--junit", type=file_path, metavar="FILE", help="also write JUnit XML")
    add("--feedback", type=folder_path, metavar="DIR", help="write a text file for each student")


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    _check_options(args)
    files = report_files(args.csv, args.junit, args.feedback, args.submissions)
    reports = Reports(files, _students_check(args), args.bom, this_program())
    with ExitStack() as stack:
        exam = exam_from(args, stack)
        grades = [Grade.not_graded(name, exam.size) for name in args.submissions]
        try:
            _grade_into(grades, exam, reports, args.jobs)
        except (KeyboardInterrupt, Exception) as stop:
            if all(grade.score is None for grade in grades):
                raise
            return _finish(args, grades, reports, stop)
        return _finish(args, grades, reports, stop=None)


def _grade_into(grades: list[Grade], exam: Exam, reports: Reports, jobs: int) -> None:
    """Put each grade in its place, and write its feedback, as soon as it is known."""
    results = exam.grade_all([grade.name for grade in grades], jobs)
    with with_progress("Grading", results, len(grades)) as graded:
        for index, grade in graded:
            with stop_signals.postponed():
                grades[index] = grade
                reports.write_feedback(grade)


def _finish(
    args: Namespace, grades: list[Grade], reports: Reports, stop: BaseException | None
) -> int:
    """Write and print what there is, and return the status. `stop` is what cut grading short."""
    with stop_signals.postponed():  # the files come first, in case nobody reads what is printed
        reports.write_gradebook(grades)
    errors = [cause_in_words(stop)] if stop else []
    errors += reports.failures
    text = _as_json(args, grades, errors) if args.json else _as_text(args, grades, reports)
    if errors:
        tell(text, sys.stdout)
    else:
        print(text)
    for notice in reports.notices:
        tell(printable(notice), sys.stderr if args.json else sys.stdout)
    for error in errors:
        tell(f"gofish: {printable(error)}", sys.stderr)
    if errors:
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else WRONG_USAGE
    return 0 if all(grade.passes for grade in grades) else 1


def exam_from(args: Namespace, stack: ExitStack) -> Exam:
    settings, is_variant = settings_from(args), args.reference is not None
    if is_variant:
        reference = game_named(args.reference, settings, stack).command
    else:
        reference = GameCommand.fish_c()
    if args.replay:
        sessions = [args.replay]
    else:
        sessions = standard_sessions(args.sessions, args.seed, is_variant)
    argv = ["grade", *options_given(args, *NEEDED_IN_A_REPLAY)]
    given = list(Role) if is_variant else [Role.CANDIDATE]
    preparation = Preparation(
        settings._replace(budget=args.budget, keeps_builds=False),
        build=args.build,
        run=args.run,
        is_confined=not args.unconfined,
        private=_private_paths(args),
        class_folder=class_folder_of(args.submissions),
    )
    return Exam(
        answered(sessions, reference, is_variant),
        preparation,
        Invocation(argv, given, settings.seconds, is_variant),
        is_strict=args.strict is not False,
    )


def _students_check(args: Namespace) -> StudentsCheck:
    options = options_given(args, "timeout", "memory")
    is_possible, was_confined = args.reference is None, not args.unconfined
    return StudentsCheck(options, args.build, args.run, is_possible, was_confined)


def _private_paths(args: Namespace) -> list[Path]:
    """The class's folders, the reports and the answer, any of which may lie among the tools."""
    folders = {path.parent for path in map(path_of, args.submissions) if path}
    others = [args.csv, args.junit, args.feedback, path_of(args.reference or "")]
    return [*folders, *filter(None, others)]


def _as_json(args: Namespace, grades: list[Grade], errors: list[str]) -> str:
    fields = {"parity": None, "error": "; ".join(errors)} if errors else {}
    submissions = [grade.as_json(this_program()) for grade in grades]
    return json.dumps({**fields, "seed": args.seed, "submissions": submissions}, indent=2)


def _as_text(args: Namespace, grades: list[Grade], reports: Reports) -> str:
    """The table, and all the feedback that is in no file."""
    if args.replay:
        return "\n".join(_replay_lines(grades[0]))
    lines = list(gradebook.text_lines(grades, args.seed))
    for grade in grades:
        if grade.score is not None and grade.name not in reports.with_feedback:
            lines += ["", f"=== {printable(grade.name)}", *feedback_lines(grade, this_program())]
    if filed := sum(grade.name in reports.with_feedback for grade in grades):
        whose = (
            "Each one's feedback" if filed == len(grades) else f"The feedback for {filed} of them"
        )
        lines += ["", f"{whose} is in {printable(str(args.feedback))}."]
    return "\n".join(lines)


def _replay_lines(grade: Grade) -> list[str]:
    lines = [
        *findings_lines(grade.faults, this_program()),
        *unsound_lines(grade.unsound),
        *compiler_lines(grade.compiler_warnings),
    ]
    lines = lines[1:] or ["No difference in this session."]  # the first line is blank
    return [*lines, *warning_lines(grade.warnings)]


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
            _require_its_program(line)
    if args.run and SEED not in args.run and not legacy.CAN_PRELOAD:
        raise SettingsError(f"only Linux can seed a program from outside: put {SEED} in --run")
    if not args.unconfined and (reason := confinement.why_not_available()):
        raise HarnessError(
            f"this system cannot confine the submissions ({reason}); grade in a container or a"
            " virtual machine and pass --unconfined there, or pass it here for code that you trust"
        )


def _require_its_program(command: str) -> None:
    """Unless it lies in each hand-in, a program that is missing is the machine's trouble."""
    program, *_ = split(command)
    is_in_the_hand_in = os.sep in program and not program.startswith(os.sep)
    if not (is_in_the_hand_in or shutil.which(program)):
        raise HarnessError(
            f"there is no program {program}; install it or, if each hand-in has it, write ./ before"
            " its name"
        )
