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
from gofish.harness.parity.check import Check, doubt_about_variant, run_check
from gofish.harness.parity.coverage import measure_coverage
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.generate import DEFAULT_SESSIONS, generate
from gofish.harness.parity.goldens import (
    GOLDEN_FOLDER,
    Golden,
    load_fingerprints,
    load_goldens,
    shortest_first,
)
from gofish.harness.parity.port import Port
from gofish.harness.parity.seeding import GameProgram
from gofish.harness.parity.sessions import GamePair, Session
from gofish.harness.parity.transcript import interleave
from gofish.harness.report import text_report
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
STILL_TO_DO = "Still to do: it must exit by itself, with status 1, when its input ends."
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
        seed = args.replay.seed if args.replay else seed_or_fresh(args.seed)
        goldens = [] if args.replay else _goldens(args)
        check = _play_and_check(args, _plan(args, pair, goldens, seed))
        if candidate:
            check.check_sources(candidate, _is_strict(args))
        if check.tally.has_parity and not check.soundness.is_finished:
            raise HarnessError(f"{check.soundness.doubt}; pass --no-strict to do without")
        report = _report(args, check, candidate, settings.seconds)
        report.seed = seed
        if check.tally.has_parity and _wants_coverage(args):
            report.coverage = measure_coverage(goldens)
        if args.json:
            print(json.dumps(report.as_json(this_program()), indent=2))
        else:
            print("\n".join(_lines(args, report, candidate)))
        if args.debug and candidate and (check.examples or check.soundness.unsound):
            debug(candidate, check)
    return check.status


def _check_options(args: Namespace) -> None:
    if args.variant and (args.reference is None or args.candidate is None):
        raise SettingsError(
            "--variant compares two changed games: give --reference and --candidate"
        )
    if (args.strict or args.debug) and args.candidate is None:
        raise SettingsError("--strict and --debug are for C and C++: give one with --candidate")
    if args.debug and args.json:
        raise SettingsError("--debug needs the terminal, so it does not go with --json")


def _goldens(args: Namespace) -> list[Golden]:
    goldens = load_goldens()
    if args.goldens and args.goldens.resolve() != GOLDEN_FOLDER:
        goldens += load_goldens(args.goldens)
    return goldens


def _plan(args: Namespace, pair: Pair[Session], goldens: list[Golden], seed: int) -> Plan[Session]:
    if args.replay:
        return Plan(pair, [args.replay])
    if args.quick:
        return Plan(pair, shortest_first(goldens), keep_going=args.keep_going)
    recordings = shortest_first(goldens) + load_fingerprints()
    generate_one = partial(generate, seed, max_seed=args.max_seed, is_variant=args.variant)
    return Plan(pair, recordings, args.sessions, generate_one, args.keep_going)


def _play_and_check(args: Namespace, plan: Plan[Session]) -> Check:
    with with_progress("Comparing", play(plan, args.jobs), plan.size) as results:
        check = run_check(plan, results, args.jobs)
    if check.tally.has_parity and not args.replay:
        check.try_on_a_terminal()
        if args.variant:
            check.variant_doubt = doubt_about_variant(plan.pair.reference, check.goldens)
    return check


def _is_strict(args: Namespace) -> bool:
    return not args.quick if args.strict is None else bool(args.strict)


def _wants_coverage(args: Namespace) -> bool:
    """It is the coverage of fish.c, which a candidate's author might take for theirs."""
    is_whole_check = not (args.replay or args.quick or args.variant)
    return is_whole_check and bool(args.json or not args.candidate)


def _report(args: Namespace, check: Check, candidate: GameProgram | None, seconds: float) -> Report:
    argv = ["parity", *options_given(args, *NEEDED_IN_A_REPLAY)]
    if args.strict is False:
        argv.append("--no-strict")
    given = [role for role in Role if getattr(args, role) is not None]
    is_compiled = bool(candidate and candidate.runnable.project)
    report = report_on(check, Invocation(argv, given, seconds, args.variant, is_compiled))
    if args.variant and not args.replay:
        report.notes.insert(0, VARIANT_NOTE)
    if candidate:
        report.notes = [*candidate.runnable.notes, *report.notes]
    for found in report.findings:
        if found.replay and is_compiled and not args.debug:
            found.debug = [*found.replay, "--debug"]
    return report


def _lines(args: Namespace, report: Report, candidate: GameProgram | None) -> Iterator[str]:
    check = report.check
    if args.replay and check.status == SAME:
        yield from interleave(args.replay.typed, check.plan.pair.reference.run(args.replay).output)
        yield from text_report.warning_lines(report.warnings)
        yield from ("", "No difference in this session.")
    else:
        yield from text_report.report_lines(report, this_program())
    if args.verbose:
        yield from map(printable, os.fsdecode(check.soundness.tools_report).splitlines())
    if check.status == SAME and check.needed_the_shim:
        yield STILL_TO_DO
    is_compiled = candidate and candidate.runnable.project
    if report.findings and is_compiled and args.quick and not args.strict:
        yield from ("", TRY_THE_FULL_CHECK)
