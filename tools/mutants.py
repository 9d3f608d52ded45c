"""Change one token of legacy/fish.c at a time, and see whether the harness notices.

Every change in CHANGES is made at every place where it fits. Each mutant that compiles is the
candidate in a check of the default size. The run fails if one survives with no reason in
harmless.py, or if a reason there is no longer needed.
"""

import re
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harmless import HARMLESS

from gofish.errors import BuildError
from gofish.harness.compare.play import Plan, play
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.generate import DEFAULT_SESSIONS, generate
from gofish.harness.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.harness.parity.sessions import GamePair
from gofish.harness.programs.legacy import FISH_C, SHIM_C, compile_old_c
from gofish.system.processes import Launch
from gofish.system.progress import with_progress
from gofish.system.workers import all_cores, results_in_order

CHANGES = {
    **{"==": ["!="], "!=": ["=="], "<": ["<=", ">"], ">": [">=", "<"], "&&": ["||"], "||": ["&&"]},
    **{"+": ["-"], "-": ["+"], "++": ["--"], "--": ["++"], "+=": ["="], "%": ["/"], "!": [""]},
    **{"USER": ["MACH"], "MACH": ["USER"], "LIVE": ["BOOK"], "BOOK": ["LIVE"], "OTHER": [""]},
    **{"want": ["last"], "last": ["want"], "continue": ["break"], "break": ["continue"]},
    **{"E_OK": ["E_JUNK"], "E_JUNK": ["E_OK"], "E_LACK": ["E_MISS"], "E_MISS": ["E_LACK"]},
    **{"E_DRY": ["E_OK"], "char": ["int"], "ask": ["pass"], "pass": ["ask"]},
}
TOKEN = re.compile(
    r"""(?s)/\*.*?\*/|\#include.*?\n|\#define\ \w+|"(?:\\.|[^"\\])*"|'(?:\\.|[^'])'"""
    r"|\w+|[-+=!<>]=|\+\+|--|&&|\|\||\S"
)
SEED = 1
SECONDS = 1
DOES_NOT_COMPILE, SURVIVES = "does not compile", "survives"


class Mutant(NamedTuple):
    number: int
    line: str
    """The changed line, with single spaces."""
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    for token in TOKEN.finditer(source):
        for change in changes_to(token[0]):
            changed = source[: token.start()] + change + source[token.end() :]
            number = source.count("\n", 0, token.start()) + 1
            yield Mutant(number, " ".join(changed.split("\n")[number - 1].split()), changed)


def changes_to(token: str) -> list[str]:
    if token.isdigit():
        return [str(int(token) + 1), f"({int(token) - 1})"]
    if token.startswith("'"):
        return [f"({token} + 1)"]
    if token.startswith('"'):
        return [f'" {token[1:]}']
    return CHANGES.get(token, [])


def fate(mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        source, program = Path(scratch, "mutant.c"), Path(scratch, "mutant")
        source.write_text(mutant.source)
        try:
            compile_old_c([source, SHIM_C], [], program)
        except BuildError:
            return DOES_NOT_COMPILE
        pair = GamePair(GameCommand.fish_c(), GameCommand(Launch([str(program)], {}, SECONDS)))
        cases = shortest_first(load_goldens()) + load_fingerprints()
        plan = Plan(pair, cases, DEFAULT_SESSIONS, partial(generate, SEED))
        *_, last = play(plan, jobs=0)
        if last.difference:
            return f"caught by the {last.case.part}"
    return SURVIVES


def main() -> int:
    ArgumentParser(description=__doc__).parse_args()
    planted = list(mutants(FISH_C.read_text()))
    results = results_in_order(fate, planted, all_cores())
    with with_progress("Mutating", results, len(planted)) as each:
        fates = list(each)
    survivors = [mutant for mutant, end in zip(planted, fates, strict=True) if end == SURVIVES]
    reasons = {line: reason for reason, lines in HARMLESS.items() for line in lines}
    for number, line, _ in survivors:
        print(f"fish.c:{number}: {line}\n    {reasons.get(line, 'NOT EXPLAINED')}")
    for line in reasons.keys() - {mutant.line for mutant in survivors}:
        print(f"Listed as harmless, but no such mutant survives: {line}")
    print(f"\n{len(planted)} mutants")
    for end, count in sorted(Counter(fates).items()):
        print(f"{count:>5} {end}")
    return int(reasons.keys() != {mutant.line for mutant in survivors})


if __name__ == "__main__":
    sys.exit(main())
