"""Cases from a folder of files, and new ones spliced from their lines."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from gofish.compare.play import GENERATED
from gofish.compare.runs import Case, lines_of
from gofish.errors import HarnessError
from gofish.system.files import cause_of, files_under, read_start
from gofish.system.limits import MIB

GIVEN = "inputs"  # the part under which the files are counted
MAX_BYTES = MIB
MOST_STRETCHES = 5


def load_inputs(folder: Path) -> list[Case]:
    """Each file that is not hidden, byte for byte. The shortest come first, as they read best."""
    try:
        files = files_under(folder, is_left_out=lambda path: path.name.startswith("."))
        cases = [Case(read_start(f, MAX_BYTES + 1), name=str(f), part=GIVEN) for f in files]
    except OSError as error:
        raise HarnessError(f"cannot read the inputs in {folder}: {cause_of(error)}") from None
    if not cases:
        raise HarnessError(f"there are no inputs in {folder}; each file in it would be one")
    cases.sort(key=lambda case: len(case.typed))
    if len(cases[-1].typed) > MAX_BYTES:
        raise HarnessError(f"the input {cases[-1].name} is over {MAX_BYTES // MIB} MiB")
    return cases


def spliced(cases: Sequence[Case], seed: int, number: int) -> Case:
    """A few stretches of lines from the cases, one after another.

    The first stretch is the start of its case, since many formats have a heading.
    """
    chance, typed = Random(f"spliced {seed} {number}"), b""
    for stretch in range(chance.randint(2, MOST_STRETCHES)):
        lines = lines_of(chance.choice(cases).typed)
        start = chance.randrange(len(lines)) if stretch and lines else 0
        end = chance.randint(min(start + 1, len(lines)), len(lines))
        typed += b"".join(lines[start:end])
    longest = max(len(case.typed) for case in cases)
    limit = max(longest, MAX_BYTES // 16)  # so that the output stays within its own limit
    return Case(typed[:limit], name=f"spliced input {number} of --seed {seed}", part=GENERATED)
