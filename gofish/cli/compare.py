"""`gofish compare`: the core of the harness, for any two programs."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from gofish.cli.check_options import add_checking_options, program_named, settings_from
from gofish.cli.options import add_number, folder_path, seed_number
from gofish.compare import excerpt
from gofish.compare.command import Command
from gofish.compare.inputs import GIVEN, load_inputs, spliced
from gofish.compare.narrow import narrow_down
from gofish.compare.pair import Difference, Mismatch, Pair, Role
from gofish.compare.play import GENERATED, Plan, play
from gofish.compare.runs import Case, Run, lines_of
from gofish.compare.tally import Tally
from gofish.engine.chance import seed_or_fresh
from gofish.errors import HarnessError
from gofish.programs.build_folder import Settings
from gofish.system.progress import with_progress
from gofish.system.signals import stops
from gofish.system.text import counted, printable, shared_start
from gofish.system.workers import results_in_order

EXAMPLES = """\
examples:
  gofish compare old.c new.py --inputs cases
  gofish compare 'wc -l' "grep -c ''" --inputs cases --sessions 1000

A program is a file, folder or archive of C, C++ or Python, an executable, or a command.
A command is split into words, never given to a shell. Both run in the current folder.
Status: 0 the same, 1 a difference, 2 could not tell."""
MAX_SESSIONS = 100_000_000
NAMES = {Role.REFERENCE: "old", Role.CANDIDATE: "new"}
ALL_ALIKE = (
    "Every input gave the same output and status, so this may prove little. Do the programs read"
    " standard input, and find their files?"
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="the program that is taken to be right")
    add("new", metavar="NEW", help="the program that should do the same")
    add("--inputs", type=folder_path, required=True, metavar="DIR", help="each file is one input")
    add_number(parser, "--sessions", (0, MAX_SESSIONS), "inputs to splice from their lines", 0)
    add("--seed", type=seed_number, metavar="N", help="repeat a series of spliced inputs")
    add_checking_options(parser)


@stops.as_interrupts()
def run(args: Namespace) -> int:
    cases, seed = load_inputs(args.inputs), seed_or_fresh(args.seed)
    settings = settings_from(args)._replace(links_shim=False)
    with ExitStack() as tidy:
        pair = Pair(_program(args.old, settings, tidy), _program(args.new, settings, tidy))
        plan = Plan(pair, cases, args.sessions, partial(spliced, cases, seed))
        tally, behaviours = Tally(plan), set[object]()
        with with_progress("Comparing", play(plan, args.jobs), plan.size) as results:
            for result in results:
                tally.add(result)
                if len(behaviours) < 2:
                    behaviours.add((result.got.output, result.got.status))
        found = None
        if tally.first:  # in a worker, which kills the programs even if we are killed outright
            [found] = results_in_order(partial(narrow_down, pair), [tally.first], args.jobs)
    report: dict[str, Any] = {
        "parity": tally.has_parity,
        "seed": seed,
        **{part: tally.of(part) for part in (GIVEN, GENERATED)},
        "difference": _described(found, settings.seconds) if found else None,
        "warnings": [ALL_ALIKE] if not found and len(behaviours) == 1 else [],
    }
    if not args.json:
        print("\n".join(_lines(report, tally)))
    if found and found.culprit == Role.REFERENCE:
        cause = f"the old program {found.verdict} on {found.case.name}"
        raise HarnessError(f"{cause}, so there is nothing to compare the new one with")
    if args.json:
        print(json.dumps(report, indent=2))
    return tally.status


def _program(name: str, settings: Settings, tidy: ExitStack) -> Command[Case]:
    return Command(program_named(name, settings, tidy).launch._replace(folder=None))


def _described(found: Difference[Case], seconds: float) -> dict[str, Any]:
    def shown(run: Run) -> list[str]:
        ending = ", ".join(filter(None, (run.fault, excerpt.how_it_ended(run, seconds))))
        return [*map(excerpt.spelled_out, lines_of(run.output)), f"[{ending}]"]

    got, expected = shown(found.got), shown(found.expected or found.got)
    same = shared_start(got, expected)
    output = list(excerpt.last_lines(got[:same]))
    if got != expected:
        labels = ("one run", "another") if found.verdict == Mismatch.ITSELF else ("old", "new")
        output += excerpt.marked(expected[same], got[same], labels)
    return {
        "culprit": found.culprit,
        "verdict": found.verdict,
        "case": found.case.name,
        "input": found.case.typed.decode("latin-1"),
        "shrunk_from": found.shrunk_from,
        "dialogue": output,
        "stderr": excerpt.error_lines(found.got.errors),
    }


def _lines(report: dict[str, Any], tally: Tally[Case]) -> Iterator[str]:
    yield f"inputs    {tally.in_words(GIVEN)}"
    if tally.total[GENERATED]:
        yield f"spliced   {tally.in_words(GENERATED)} (--seed {report['seed']})"
    yield from (f"\nWarning: {warning}" for warning in report["warnings"])
    if not (found := report["difference"]):
        yield "\nParity: no difference."
        return
    culprit, typed = NAMES[found["culprit"]], found["input"].encode("latin-1")
    yield f"\nThe {culprit} program {found['verdict']}, on {printable(found['case'])}."
    yield r"Below, $ marks a newline, and a last \ the lack of one."
    before = found["shrunk_from"] or 0
    was = f", shrunk from {before}" if before > len(typed) else ""
    yield f"\nThe input ({counted(len(typed), 'byte')}{was}):"
    yield from excerpt.last_lines(list(map(excerpt.spelled_out, lines_of(typed))))
    yield from ("\nThe output:", *found["dialogue"])
    if found["stderr"]:
        yield f"\nThe {culprit} program's standard error:"
        yield from (f"  {line}" for line in found["stderr"])
