"""`gofish parity`."""

import json
import shlex
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path

from gofish.cli.options import seed_number, whole_number
from gofish.engine.chance import seed_or_fresh
from gofish.errors import BuildError, ParseError
from gofish.parity import reach, report
from gofish.parity.command import TIME_CAP, Command
from gofish.parity.compare import Pair
from gofish.parity.dialogue import interleave, parse_session
from gofish.parity.goldens import load_fingerprints, load_goldens
from gofish.parity.harness import DEFAULT_SESSIONS, Plan, check
from gofish.parity.port import Port
from gofish.parity.sessions import Case, Session
from gofish.system.compiler import GOLDEN_FOLDER
from gofish.system.progress import progress_bar
from gofish.system.signals import stops
from gofish.system.workers import MAX_JOBS, all_cores

EXAMPLES = """\
examples:
  gofish parity
  gofish parity --sessions 10000 --seed 1
  gofish parity --candidate ./myfish
  gofish parity --candidate 'python3 myfish.py --seed {seed}'

A command is split into words, never given to a shell. Without {seed} it is seeded
through srand and rand (Linux). Status: 0 parity, 1 a difference, 2 could not run."""
MAX_SESSIONS = 100_000_000
MAX_SECONDS = 600


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--sessions",
        type=whole_number(1, MAX_SESSIONS),
        default=DEFAULT_SESSIONS,
        metavar="N",
        help="how many to generate (default: %(default)s)",
    )
    add("--seed", type=seed_number, metavar="N", help="repeat a series of sessions")
    add("--reference", metavar="CMD", help="default: legacy/fish.c")
    add("--candidate", metavar="CMD", help="default: the Python port")
    add("--jobs", type=whole_number(1, MAX_JOBS), metavar="N", help="default: one for each core")
    add(
        "--timeout",
        type=whole_number(1, MAX_SECONDS),
        metavar="N",
        help=f"seconds allowed for one run (default: {TIME_CAP})",
    )
    add("--goldens", type=Path, metavar="DIR", help="play the goldens in this folder too")
    add("--replay", type=session_argument, metavar="SEED:INPUT", help="play just this session")
    add("--json", action="store_true", help="report as JSON")


def session_argument(text: str) -> Session:
    try:
        return parse_session(text)
    except ParseError as error:
        raise ArgumentTypeError(str(error)) from None


@stops.as_interrupts()
def run(args: Namespace) -> int:
    seconds = args.timeout or TIME_CAP
    pair = Pair(
        Command.legacy(seconds)
        if args.reference is None
        else Command.parse(args.reference, seconds),
        Port(seconds) if args.candidate is None else Command.parse(args.candidate, seconds),
    )
    result, lines = _replay(args, pair) if args.replay else _check(args, pair)
    print(json.dumps(result, indent=2) if args.json else "\n".join(lines))
    return 0 if result["parity"] else 1


def _check(args: Namespace, pair: Pair) -> tuple[dict[str, object], list[str]]:
    goldens = load_goldens()
    if args.goldens and args.goldens.resolve() != GOLDEN_FOLDER:
        goldens += load_goldens(args.goldens)
    goldens.sort(key=lambda golden: len(golden.session.typed))  # a short failure reads best
    seed = seed_or_fresh(args.seed)
    plan = Plan(pair, [golden.case for golden in goldens], load_fingerprints(), args.sessions, seed)
    with progress_bar("Comparing", len(plan.batch_starts)) as advance:
        outcome = check(plan, args.jobs or all_cores(), advance)
    result = report.summary(plan, outcome, _program(), _options(args))
    if not outcome.fault:
        messages = reach.check_messages(goldens)
        try:
            result.reach = report.Reach(messages, reach.measure_coverage(goldens))
        except BuildError as error:
            result.reach = report.Reach(messages, None, str(error))
    return result.as_json(), list(report.summary_lines(result))


def _replay(args: Namespace, pair: Pair) -> tuple[dict[str, object], list[str]]:
    plan = Plan(pair, [Case("the replay", args.replay)], fingerprints=[], sessions=0, seed=0)
    if fault := check(plan, jobs=1).fault:
        found = report.describe(fault, _program(), _options(args))
        return {"parity": False, "difference": asdict(found)}, list(report.difference_lines(found))
    lines = interleave(args.replay.typed, pair.reference.run(args.replay).output)
    return {"parity": True, "difference": None}, [*lines, "", "No difference in this session."]


def _program() -> str:
    """How to start this gofish again from the same shell."""
    script = Path(sys.argv[0])
    if script.name != "gofish":
        return f"{shlex.quote(sys.executable)} -m gofish"
    return "gofish" if shutil.which("gofish") == str(script) else shlex.quote(sys.argv[0])


def _options(args: Namespace) -> dict[str, str]:
    names = ("reference", "candidate", "timeout")
    return {name: str(getattr(args, name)) for name in names if getattr(args, name)}
