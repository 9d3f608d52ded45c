"""`gofish compare`: any two programs, over a folder of inputs."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial

from gofish.cli.check_options import add_checking_options, settings_from
from gofish.cli.options import add_number, folder_path, seed_number
from gofish.engine.chance import seed_or_fresh
from gofish.errors import HarnessError
from gofish.harness.compare.pair import Pair, Role
from gofish.harness.compare.play import GENERATED, Plan
from gofish.harness.safety_net.comparison import Comparison, compare
from gofish.harness.safety_net.evidence import Evidence, difference_lines, evidence_of
from gofish.harness.safety_net.inputs import GIVEN, load_inputs, spliced_case
from gofish.harness.safety_net.programs import PROGRAM_NAME, ComparedProgram, compared_programs
from gofish.harness.safety_net.real_folders import RealFolders
from gofish.system.signals import stop_signals
from gofish.system.text import listed, printable

EXAMPLES = """\
examples:
  gofish compare old.c new.py --inputs cases
  gofish compare 'wc -l' "grep -c ''" --inputs cases --sessions 1000

A program is a file, folder or archive of C, C++ or Python, an executable, or a
command, which is split into words and never given to a shell. Each run starts
in a copy of the current folder. Its output, errors, status and files count.
Status: 0 the same, 1 a difference, 2 could not tell."""
MAX_SESSIONS = 100_000_000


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
        old, new = compared_programs([args.old, args.new], args.inputs, settings, stack)
        pair, generate = Pair(old.command, new.command), partial(spliced_case, cases, seed)
        plan = Plan(pair, cases, args.sessions, generate, skips_reference_crashes=True)
        try:
            comparison = compare(plan, RealFolders([old, new], args.inputs), args.jobs)
        finally:  # not sooner, as what is printed may go to a file in a folder that is watched
            if not args.json:
                print("\n".join(map(printable, _what_ran(old, new))))
    tally, difference, warnings = comparison
    evidence = evidence_of(difference, settings.seconds) if difference else None
    if not args.json:
        print("\n".join(_lines(comparison, seed, evidence)))
    if evidence and evidence.culprit == Role.REFERENCE:
        cause = f"the old program {evidence.verdict} on {evidence.case}"
        raise HarnessError(f"{cause}, so there is nothing to compare the new one with")
    if args.json:
        report = {
            "parity": tally.has_parity,
            "old": _as_json(old),
            "new": _as_json(new),
            "seed": seed,
            GIVEN: tally.of(GIVEN),
            GENERATED: tally.of(GENERATED) | {"skipped": tally.skipped[GENERATED]},
            "difference": asdict(evidence) if evidence else None,
            "warnings": warnings,
        }
        print(json.dumps(report, indent=2))
    return tally.status


def _as_json(program: ComparedProgram) -> dict[str, object]:
    survey = program.survey
    return {
        "path": str(program.path),
        "arguments": program.arguments,
        "tool": program.tool,
        "folder": str(survey.origin),
        "left_out": {str(path): why for path, why in survey.left_out.items()},
        "linked": list(map(str, survey.linked)),
    }


def _what_ran(old: ComparedProgram, new: ComparedProgram) -> Iterator[str]:
    for name, program in (("old", old), ("new", new)):
        words = shlex.join([str(program.path), *program.arguments])
        tool = f", with {program.tool}" if program.tool else ""
        renamed = f", under the name {PROGRAM_NAME}" if program.is_renamed else ""
        yield f"{name:<10}{words}{tool}{renamed}"
        if program is old and old.survey == new.survey:
            continue
        origin, _, linked, left_out = program.survey
        yield f"run in    a copy of {origin}"
        if left_out:
            reasons = [f"{path} ({why})" for path, why in left_out.items()]
            yield f"left out  {listed(reasons)}"
        if linked:
            yield f"linked    {listed(map(str, linked))}"
    yield ""


def _lines(comparison: Comparison, seed: int, evidence: Evidence | None) -> Iterator[str]:
    tally = comparison.tally
    yield f"inputs    {tally.in_words(GIVEN)}"
    if tally.total[GENERATED]:
        yield f"generated {tally.in_words(GENERATED)} (--seed {seed})"
    if tally.skipped[GENERATED]:
        yield f"skipped   {tally.skipped[GENERATED]} of those, on which the old program crashes"
    for warning in comparison.warnings:
        yield from ("", f"Warning: {printable(warning)}")
    yield ""
    yield from difference_lines(evidence) if evidence else ["Parity: no difference."]
