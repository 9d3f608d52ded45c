"""`gofish parity`."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from gofish.cli.check_options import (
    add_checking_options,
    add_strict_option,
    game_named,
    options_given,
    session_argument,
    settings_from,
)
from gofish.cli.debugger import debug
from gofish.cli.invocation import this_program
from gofish.cli.options import add_number, folder_path, seed_number
from gofish.engine.chance import MAX_SEED, seed_or_fresh
from gofish.errors import HarnessError, SettingsError
from gofish.harness.compare.pair import Pair, Role
from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.tally import SAME
from gofish.harness.parity.command import GameCommand
from gofish.harness.parity.coverage import measure_coverage
from gofish.harness.parity.generate import DEFAULT_SESSIONS, generate
from gofish.harness.parity.goldens import (
    GOLDEN_FOLDER,
    load_fingerprints,
    load_goldens,
    shortest_first,
)
from gofish.harness.parity.port import Port
from gofish.harness.parity.seeding import GameProgram
from gofish.harness.parity.sessions import GamePair, Session
from gofish.harness.parity.transcript import interleave
from gofish.harness.programs.finding import LEFT_OUT
from gofish.harness.report import text_report, warnings
from gofish.harness.report.advice import Invocation
from gofish.harness.report.results import Report, report_on
from gofish.system.progress import with_progress
from gofish.system.signals import stop_signals
from gofish.system.text import printable

EXAMPLES = """\
examples:
  gofish parity
  gofish parity --sessions 10000 --seed 1
  gofish parity --candidate myfish.cpp --quick
  gofish parity --candidate 'java Fish {seed}' --keep-going

A PROGRAM is a file, folder or archive of C, C++ or Python, an executable, or a command.
A command is split into words, never given to a shell. Without {seed} it is seeded
through srand and rand (Linux). Status: 0 parity, 1 a difference, 2 could not run."""
VARIANT_NOTE = "The two programs were compared with each other, on the recordings' inputs alone."
STARTER_NOTE = f"This checked the untouched fish.c; {LEFT_OUT}."
TRY_THE_FULL_CHECK = (
    "If the cause is not plain, run `make check`, or this without --quick. That also looks for"
    " undefined behaviour, and names its line."
)
MAX_SESSIONS = 100_000_000
NEEDED_IN_A_REPLAY = ("reference", "timeout", "memory", "candidate", "variant")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--candidate", metavar="PROGRAM", help="default: the Python port")
    add("--reference", metavar="PROGRAM", help="default: legacy/fish.c")
    add("--variant", action="store_true", help="compare two changed games, ignoring the recordings")
    add("--keep-going", action="store_true", help="play everything, and group the differences")
    add("--quick", action="store_true", help="play only the goldens")
    add_number(parser, "--sessions", (1, MAX_SESSIONS), "how many to generate", DEFAULT_SESSIONS)
    add("--seed", type=seed_number, metavar="N", help="repeat a series of sessions")
    text = "the largest seed of a generated session; 65535 suits a 16-bit program"
    add_number(parser, "--max-seed", (0, MAX_SEED), text, MAX_SEED)
    add("--goldens", type=folder_path, metavar="DIR", help="play the goldens in this folder too")
    add("--replay", type=session_argument, metavar="SEED:INPUT", help="play just this session")
    add_strict_option(parser, "the default, but for --quick")
    add("--verbose", action="store_true", help="show the sanitizer's own report too")
    add("--debug", action="store_true", help="start gdb or lldb on the session that fails")
    add_checking_options(parser)


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    _check_options(args)
    settings = settings_from(args)
    with ExitStack() as stack:
        reference = candidate = None
        if args.reference is not None:
            reference = game_named(args.reference, settings, stack)
        if args.candidate is not None:
            candidate = game_named(args.candidate, settings, stack)
        kind_of_pair = Pair if args.variant else GamePair  # only the second heeds the recordings
        pair = kind_of_pair(
            reference.command if reference else GameCommand.fish_c(settings.seconds),
            candidate.command if candidate else Port(settings.seconds),
        )
        is_compiled = bool(candidate and candidate.runnable.project)
        invocation = _invocation(args, settings.seconds, is_compiled)
        if args.replay:
            plan = Plan(pair, [args.replay])
            report = report_on(plan, play(plan, jobs=1), jobs=1, invocation=invocation)
            report.seed = args.replay.seed
        else:
            report = _play_and_report(args, pair, invocation)
        if candidate:
            _add_check_of_sources(args, report, candidate)
        if args.json:
            print(json.dumps(report.as_json(this_program()), indent=2))
        else:
            print("\n".join(_lines(args, report, is_compiled)))
        if args.debug and candidate and (report.findings or report.soundness.unsound):
            debug(candidate, report)
    return report.status


def _check_options(args: Namespace) -> None:
    if args.variant and (args.reference is None or args.candidate is None):
        raise SettingsError(
            "--variant compares two changed games: give --reference and --candidate"
        )
    if (args.strict or args.debug) and args.candidate is None:
        raise SettingsError("--strict and --debug are for C and C++: give one with --candidate")
    if args.debug and args.json:
        raise SettingsError("--debug needs the terminal, so it does not go with --json")


def _invocation(args: Namespace, seconds: float, is_compiled: bool) -> Invocation:
    argv = ["parity", *options_given(args, *NEEDED_IN_A_REPLAY)]
    if args.strict is False:
        argv.append("--no-strict")
    given = [role for role in Role if getattr(args, role) is not None]
    return Invocation(argv, given, seconds, args.variant, is_compiled)


def _play_and_report(args: Namespace, pair: Pair[Session], invocation: Invocation) -> Report:
    goldens = load_goldens()
    if args.goldens and args.goldens.resolve() != GOLDEN_FOLDER:
        goldens += load_goldens(args.goldens)
    recordings, seed = shortest_first(goldens), seed_or_fresh(args.seed)
    plan = Plan(pair, recordings, keep_going=args.keep_going)
    if not args.quick:
        fresh = partial(generate, seed, max_seed=args.max_seed, is_variant=args.variant)
        plan = Plan(pair, recordings + load_fingerprints(), args.sessions, fresh, args.keep_going)
    with with_progress("Comparing", play(plan, args.jobs), plan.size) as results:
        report = report_on(plan, results, args.jobs, invocation)
    report.seed = seed
    if args.variant:
        report.notes.insert(0, VARIANT_NOTE)
    if report.tally.has_parity:
        report.warnings += warnings.on_a_terminal(pair.candidate)
        if args.variant:
            report.warnings += warnings.on_a_variant(pair.reference, recordings)
        elif not args.quick and (args.json or not args.candidate):
            # This is the coverage of fish.c, which a candidate's author might take for theirs.
            report.coverage = measure_coverage(goldens)
    return report


def _add_check_of_sources(args: Namespace, report: Report, candidate: GameProgram) -> None:
    """Add what is known of the candidate's files, and what a checked build of them shows."""
    code = candidate.runnable.code
    notes = [STARTER_NOTE] if code and code.is_only_the_starter else candidate.runnable.notes
    report.notes = [*notes, *report.notes]
    report.check_sources(candidate, _is_strict(args))
    if report.tally.has_parity and not report.soundness.is_finished:
        raise HarnessError(f"{report.soundness.doubt}; pass --no-strict to do without")
    for found in report.findings:
        if found.replay and candidate.runnable.project and not args.debug:
            found.debug = [*found.replay, "--debug"]


def _is_strict(args: Namespace) -> bool:
    return not args.quick if args.strict is None else bool(args.strict)


def _lines(args: Namespace, report: Report, is_compiled: bool) -> Iterator[str]:
    if args.replay and report.status == SAME:
        yield from interleave(args.replay.typed, report.plan.pair.reference.run(args.replay).output)
        yield from text_report.warning_lines(report.warnings)
        yield from ("", "No difference in this session.")
    else:
        yield from text_report.report_lines(report, this_program())
    if args.verbose:
        yield from map(printable, os.fsdecode(report.soundness.tools_report).splitlines())
    if report.findings and is_compiled and args.quick and not args.strict:
        yield from ("", TRY_THE_FULL_CHECK)
