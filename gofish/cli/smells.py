"""`gofish smells`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from gofish.cli.options import folder_path
from gofish.errors import SettingsError
from gofish.grading.smells.facts import Facts, Place
from gofish.grading.smells.reading import facts_about
from gofish.grading.task import task_lines, unmet
from gofish.harness.programs.build_folder import Settings, build_folder, is_folder_or_archive
from gofish.harness.programs.finding import NoProgramError
from gofish.system.blame import ProgramError
from gofish.system.signals import stop_signals
from gofish.system.text import counted, printable

EXAMPLES = """\
examples:
  gofish smells legacy/fish.c
  gofish smells class/* --json

Status: 0 all was read, 1 something could not be parsed, 2 a PATH is not one
program, or wrong usage."""
SOURCE_MEETS_IT = (
    "All that can be counted in the source meets the task. Only a check shows whether it has parity"
    " and exits at the end of input, and the design itself has to be read."
)
HEADINGS = {
    "gotos": "gotos",
    "defines": "#defines",
    "globals": "mutable globals",
    "classes": "classes",
    "throws": "exceptions thrown",
    "catches": "exceptions caught",
}


def add_arguments(parser: ArgumentParser) -> None:
    text = "a file of C, C++ or Python, or a folder or archive with one program"
    parser.add_argument("paths", nargs="+", type=folder_path, metavar="PATH", help=text)
    parser.add_argument("--json", action="store_true", help="report as JSON")


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    programs, refusals = [], []
    for path in args.paths:
        if not path.exists():
            raise SettingsError(f"there is no file or folder {path}")
        try:
            programs.append((path, _facts(path)))
        except ProgramError as error:  # the others are still read
            programs.append((path, Facts(unparsed=[Place(str(path), 1, str(error))])))
            refusals.append(f"cannot check {path}: {error}")
    if args.json:
        print(json.dumps({"programs": [_as_json(*program) for program in programs]}, indent=2))
    elif len(refusals) < len(programs):
        texts = ("\n".join(map(printable, _lines(*program))) for program in programs)
        print("\n\n".join(texts))
    if refusals:
        raise NoProgramError("; ".join(refusals))
    return 1 if any(facts.unparsed for _, facts in programs) else 0


def _facts(path: Path) -> Facts:
    """A folder must make one program, as for any check. A single file may be any part of one."""
    is_folder = is_folder_or_archive(path)
    with build_folder(Settings()) as folder:
        code = folder.prepare(str(path)).code if is_folder else folder.code_of(path)
        facts = facts_about(code, folder) if code else None
    assert facts  # all the code of a program is in a language that can be read
    top = path if is_folder else path.parent
    for place in chain(*vars(facts).values()):
        place.file = str(top / place.file)
    return facts


def _as_json(path: Path, facts: Facts) -> dict[str, object]:
    fields = {"name": str(path), **asdict(facts)}
    del fields["functions"]
    for key, function in (("longest", facts.longest()), ("deepest", facts.deepest())):
        fields[f"{key}_function"] = function and asdict(function)
    return fields | {"task": unmet(facts.counts())}


def _lines(path: Path, facts: Facts) -> Iterator[str]:
    yield f"=== {path}"
    for place in facts.unparsed:
        yield f"Not parsed, so the counts may be wrong: {place}"
    for kind, heading in HEADINGS.items():
        places = getattr(facts, kind)
        yield f"{heading}: {len(places) or ('unknown' if facts.unparsed else 0)}"
        yield from (f"  {place}" for place in places)
    if (longest := facts.longest()) and (deepest := facts.deepest()):
        yield f"longest function: {counted(longest.lines, 'line')}"
        yield f"  {longest}"
        yield f"most deeply nested function: {counted(deepest.depth, 'level')}"
        yield f"  {deepest}"
    yield from task_lines(unmet(facts.counts()), SOURCE_MEETS_IT)
