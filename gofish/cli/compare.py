"""`gofish compare`: the core of the harness, for any two programs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial

from gofish.cli.check_options import add_checking_options, settings_from
from gofish.cli.compared_programs import compared_programs
from gofish.cli.options import add_number, folder_path, seed_number
from gofish.engine.chance import seed_or_fresh
from gofish.errors import HarnessError
from gofish.harness.compare.evidence import Evidence, evidence_lines, evidence_of
from gofish.harness.compare.excerpt import error_lines
from gofish.harness.compare.inputs import GIVEN, generated, load_inputs
from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.pair import Difference, Pair, Role
from gofish.harness.compare.play import GENERATED, Plan, play
from gofish.harness.compare.runs import Case, Run
from gofish.harness.compare.tally import Tally
from gofish.system.progress import with_progress
from gofish.system.signals import stop_signals
from gofish.system.workers import results_in_order

EXAMPLES = """\
examples:
  gofish compare old.c new.py --inputs cases
  gofish compare 'wc -l' "grep -c ''" --inputs cases --sessions 1000

A program is a file, folder or archive of C, C++ or Python, an executable, or a
command, which is split into words and never given to a shell. Each run starts
in a copy of the current folder. Its output, errors, status and files count.
Status: 0 the same, 1 a difference, 2 could not tell."""
MAX_SESSIONS = 100_000_000
ALL_ALIKE = (
    "Every input gave the same result, so this may prove little. Do the programs read standard"
    " input?"
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="the program that is taken to be right")
    add("new", metavar="NEW", help="the program that should do the same")
    add("--inputs", type=folder_path, required=True, metavar="DIR", help="each file is one input")
    add_number(parser, "--sessions", (0, MAX_SESSIONS), "more inputs to make from those", 0)
    add("--seed", type=seed_number, metavar="N", help="repeat a series of such inputs")
    add("--ignore-stderr", action="store_true", help="let them word their errors differently")
    add_checking_options(parser)


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    cases = load_inputs(args.inputs, compares_errors=not args.ignore_stderr)
    seed, settings = seed_or_fresh(args.seed), settings_from(args)
    with ExitStack() as stack:
        pair = compared_programs(args.old, args.new, args.inputs, settings, stack)
        _require_a_working_reference(pair, cases)
        plan = Plan(pair, cases, args.sessions, partial(generated, cases, seed))
        tally, warnings = _counted(plan, args.jobs)
        evidence = None
        if tally.first:  # in a worker, which kills the programs even if we are killed outright
            [difference] = results_in_order(partial(_narrowed, pair), [tally.first], jobs=1)
            evidence = evidence_of(difference, settings.seconds)
    if not args.json:
        print("\n".join(_lines(tally, seed, warnings, evidence)))
    if evidence and evidence.culprit == Role.REFERENCE:
        cause = f"the old program {evidence.verdict} on {evidence.case}"
        raise HarnessError(f"{cause}, so there is nothing to compare the new one with")
    if args.json:
        report = {
            "parity": tally.has_parity,
            "seed": seed,
            GIVEN: tally.of(GIVEN),
            GENERATED: tally.of(GENERATED),
            "difference": asdict(evidence) if evidence else None,
            "warnings": warnings,
        }
        print(json.dumps(report, indent=2))
    return tally.status


def _require_a_working_reference(pair: Pair[Case], cases: Sequence[Case]) -> None:
    """A program that never starts fails on every input, and so would match another such."""
    [failure] = results_in_order(partial(_failure_on_all, pair), [cases], jobs=1)
    if failure:
        lines = error_lines(failure.errors)
        for line in lines[:-1]:
            print(line, file=sys.stderr)
        last_words = lines[-1] if lines else f"exit status {failure.status}"
        raise HarnessError(
            "the old program fails on every input and prints nothing, so there is nothing to"
            f" compare the new one with: {last_words}"
        )


def _failure_on_all(pair: Pair[Case], cases: Sequence[Case]) -> Run | None:
    """The old program's last run, if all end with an error status and no output."""
    for case in cases:
        run = pair.reference.run(case)
        if run.output or run.status == 0 or run.fault:
            return None
    return run


def _counted(plan: Plan[Case], jobs: int) -> tuple[Tally[Case], list[str]]:
    """Play the plan, and return its counts and any warnings."""
    tally, first_run, are_all_alike = Tally(plan), None, True
    with with_progress("Comparing", play(plan, jobs), plan.size) as results:
        for result in results:
            tally.add(result)
            first_run = first_run or result.got
            are_all_alike = are_all_alike and result.case.are_alike(first_run, result.got)
    warnings = [ALL_ALIKE] if are_all_alike and not tally.first else []
    return tally, warnings


def _narrowed(pair: Pair[Case], found: Difference[Case]) -> Difference[Case]:
    """Both programs are first run again here, as paths differ from one worker to another."""
    if not found.got.limit:
        expected, got = pair.reference.run(found.case), pair.candidate.run(found.case)
        found = pair.compare(found.case, expected, got) or found
    return narrow_down(pair, found)


def _lines(
    tally: Tally[Case], seed: int, warnings: Sequence[str], evidence: Evidence | None
) -> Iterator[str]:
    yield f"inputs    {tally.in_words(GIVEN)}"
    if tally.total[GENERATED]:
        yield f"generated {tally.in_words(GENERATED)} (--seed {seed})"
    for warning in warnings:
        yield from ("", f"Warning: {warning}")
    yield ""
    yield from evidence_lines(evidence) if evidence else ["Parity: no difference."]
