"""`gofish parity`."""

import json
from argparse import ArgumentParser, Namespace

from gofish.cli.check_options import add_checking_options, program_for, session_argument
from gofish.cli.invocation import this_program
from gofish.cli.options import folder_path, seed_number, whole_number
from gofish.diagnosis import text_report, warnings
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.report import Report, report_on
from gofish.engine.chance import MAX_SEED, seed_or_fresh
from gofish.errors import SettingsError
from gofish.parity.command import TIME_CAP, Command
from gofish.parity.compare import Pair
from gofish.parity.coverage import measure_coverage
from gofish.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.parity.harness import DEFAULT_SESSIONS, Plan, play
from gofish.parity.port import Port
from gofish.parity.programs import is_only_the_starter
from gofish.parity.sessions import Case, Origin, Session
from gofish.parity.transcript import interleave
from gofish.system.compiler import GOLDEN_FOLDER
from gofish.system.progress import with_progress
from gofish.system.signals import stops
from gofish.system.workers import all_cores

EXAMPLES = """\
examples:
  gofish parity
  gofish parity --sessions 10000 --seed 1
  gofish parity --candidate myfish.cpp --quick
  gofish parity --candidate 'java Fish {seed}' --keep-going

A PROGRAM is a file of C, C++ or Python, a folder of C or C++, or a command.
A command is split into words, never given to a shell. Without {seed} it is seeded
through srand and rand (Linux). Status: 0 parity, 1 a difference, 2 could not run."""
VARIANT_NOTE = "The two programs were compared with each other, on the recordings' inputs alone."
STARTER_NOTE = "This checked the untouched fish.c, as the folder has no other C or C++."
MAX_SESSIONS = 100_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--candidate", metavar="PROGRAM", help="default: the Python port")
    add("--reference", metavar="PROGRAM", help="default: legacy/fish.c")
    add("--variant", action="store_true", help="hold the reference to no recording")
    add("--keep-going", action="store_true", help="play everything, and report each fault once")
    add("--quick", action="store_true", help="play only the goldens")
    add(
        "--sessions",
        type=whole_number(1, MAX_SESSIONS),
        default=DEFAULT_SESSIONS,
        metavar="N",
        help="how many to generate (default: %(default)s)",
    )
    add("--seed", type=seed_number, metavar="N", help="repeat a series of sessions")
    add(
        "--max-seed",
        type=seed_number,
        default=MAX_SEED,
        metavar="N",
        help="the largest seed of a generated session; 65535 suits a 16-bit program",
    )
    add("--goldens", type=folder_path, metavar="DIR", help="play the goldens in this folder too")
    add("--replay", type=session_argument, metavar="SEED:INPUT", help="play just this session")
    add_checking_options(parser)


@stops.as_interrupts()
def run(args: Namespace) -> int:
    seconds = args.timeout or TIME_CAP
    reference, candidate = args.reference, args.candidate
    if args.variant and None in (reference, candidate):
        raise SettingsError(
            "--variant compares two changed games: give --reference and --candidate"
        )
    pair = Pair(
        Command.legacy(seconds) if reference is None else program_for(reference, seconds),
        Port(seconds) if candidate is None else program_for(candidate, seconds),
        args.variant,
    )
    invocation = Invocation(this_program(), reference, candidate, args.timeout, args.variant)
    if args.replay:
        report, lines = _replay(args.replay, pair, invocation)
    else:
        report = _check(args, pair, invocation)
        lines = list(text_report.report_lines(report))
    print(json.dumps(report.as_json(), indent=2) if args.json else "\n".join(lines))
    return 1 if report.findings else 0


def _check(args: Namespace, pair: Pair, invocation: Invocation) -> Report:
    goldens = load_goldens()
    if args.goldens and args.goldens.resolve() != GOLDEN_FOLDER:
        goldens += load_goldens(args.goldens)
    cases, seed = shortest_first(goldens), seed_or_fresh(args.seed)
    plan = Plan(pair, cases, seed=seed, max_seed=args.max_seed, keep_going=args.keep_going)
    if not args.quick:
        plan = plan._replace(cases=cases + load_fingerprints(), sessions=args.sessions)
    jobs = args.jobs or all_cores()
    with with_progress("Comparing", play(plan, jobs), plan.size) as results:
        report = report_on(plan, results, jobs, invocation)
    if args.variant:
        report.notes.insert(0, VARIANT_NOTE)
    if args.candidate and is_only_the_starter(args.candidate):
        report.notes.insert(0, STARTER_NOTE)
    if not report.findings:
        report.warnings += warnings.on_a_terminal(pair.candidate)
        if args.variant:
            report.warnings += warnings.on_a_variant(pair, cases)
        elif not args.quick:
            report.coverage = measure_coverage(goldens)
    return report


def _replay(session: Session, pair: Pair, invocation: Invocation) -> tuple[Report, list[str]]:
    plan = Plan(pair, [Case(Origin.REPLAY, "", session)], seed=session.seed)
    report = report_on(plan, play(plan, jobs=1), 1, invocation)
    report.counts = {}
    if report.findings:
        return report, list(text_report.first_finding_lines(report.findings[0]))
    lines = interleave(session.typed, pair.reference.run(session).output)
    lines += text_report.warning_lines(report.warnings)
    return report, [*lines, "", "No difference in this session."]
