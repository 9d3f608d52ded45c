"""How much of fish.c the goldens exercise: its lines, its branches and its messages."""

import codecs
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gofish.errors import BuildError, HarnessError
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.goldens import Golden
from gofish.harness.programs.build_folder import DEFAULT_SECONDS
from gofish.harness.programs.compiler import C, Tools
from gofish.harness.programs.legacy import FISH_C, build_shim, compile_old_c
from gofish.system.processes import Launch, StartError

_COMMENT_OR_STRING = re.compile(r'(?s)/\*.*?\*/|\'(?:\\.|[^\'])\'|"((?:\\.|[^"\\])*)"')
_GCOV_LINE = re.compile(r"\s*(#####|\d+)\*?:\s*(\d+):(.*)")
_GCOV_BRANCH = re.compile(r"branch\s+\d+ (?:taken (\d+)|never executed)")


def measure_coverage(goldens: Sequence[Golden]) -> dict[str, Any]:
    """The fields of the JSON report. If the lines cannot be counted, the last one says why."""
    fields = {"messages": count_messages(goldens), "coverage": None, "coverage_error": ""}
    try:
        return fields | {"coverage": count_lines(goldens)}
    except BuildError as error:
        return fields | {"coverage_error": str(error)}


def count_messages(goldens: Sequence[Golden]) -> int:
    """The number of strings in fish.c. It is an error if no golden shows one of them."""
    source = FISH_C.read_text(encoding="latin-1")
    messages = set(filter(None, _COMMENT_OR_STRING.findall(source)))
    shown = b"\0".join(golden.run.output for golden in goldens).decode("latin-1")
    for message in sorted(messages):
        parts = re.split("%[sd]", codecs.decode(message, "unicode_escape"))
        if not re.search(r"[\w' ]*".join(map(re.escape, parts)), shown):
            raise HarnessError(f'no golden shows the message "{message}" of fish.c')
    return len(messages)


def count_lines(goldens: Sequence[Golden]) -> dict[str, Any]:
    """Play the goldens to an instrumented build, and read what gcov counted."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "fish")
        compile_old_c([FISH_C, build_shim()], ["--coverage"], program)
        for golden in goldens:
            GameCommand(Launch([str(program)], {}, DEFAULT_SECONDS)).run(golden.session)
        return _read_gcov(_run_gcov(program.parent))


def _run_gcov(folder: Path) -> str:
    """The report of the compiler's own gcov: gcov-14 beside gcc-14, or llvm-cov beside clang."""
    cc = Path(C.compiler()[0])
    candidates = []
    for path in (cc, cc.resolve()):
        if "gcc" in path.name:
            candidates.append([str(path.with_name(path.name.replace("gcc", "gcov")))])
        if "clang" in path.name:
            candidates.append([str(path.with_name(path.name.replace("clang", "llvm-cov"))), "gcov"])
    for gcov in (*candidates, ["gcov"]):
        try:
            done = Tools().run([*gcov, "-b", "-c", "-t", *map(str, folder.glob("*.gcda"))], folder)
        except StartError:
            continue
        text = done.output.decode("latin-1")
        if done.status == 0 and _GCOV_BRANCH.search(text):
            return text
    raise BuildError(f"no gcov or llvm-cov was found that suits {cc.name}")


def _read_gcov(text: str) -> dict[str, Any]:
    lines, branches, gaps, place = [], [], {}, ""
    for row in text.splitlines():
        if line := _GCOV_LINE.match(row):
            place = f"fish.c:{line[2]}: {line[3].strip()}"
            lines.append(line[1] != "#####")
            if not lines[-1]:
                gaps[place] = "no golden runs this line"
        elif branch := _GCOV_BRANCH.match(row):
            branches.append(branch[1] not in (None, "0"))
            if not branches[-1]:
                gaps.setdefault(place, "no golden takes one of its branches")
    return {
        "lines_run": sum(lines),
        "lines": len(lines),
        "branches_taken": sum(branches),
        "branches": len(branches),
        "gaps": [f"{place} ({why})" for place, why in gaps.items()],
    }
