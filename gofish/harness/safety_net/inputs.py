"""Cases from a folder of files, and new ones that are generated from those."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from gofish.errors import HarnessError
from gofish.harness.compare.play import GENERATED
from gofish.harness.compare.runs import Case, lines_of
from gofish.system.files import TooLargeError, cause_of, paths_under, read_whole
from gofish.system.limits import MIB

GIVEN = "inputs"  # the `part` of a case from a file, which is also its field in the JSON
MAX_BYTES = MIB
MOST_STRETCHES = 5
SHARE_EDITED = 1 / 3
SHARE_AT_THE_END = 1 / 4  # of the edits, as programs often differ over a last newline


def load_inputs(folder: Path, compares_errors: bool = True) -> list[Case]:
    """Each file that is not hidden, byte for byte. The shortest come first, as they read best."""
    try:
        paths = paths_under(folder, is_left_out=lambda path: path.name.startswith("."))
    except (OSError, TooLargeError) as error:
        raise HarnessError(f"cannot read the inputs in {folder}: {cause_of(error)}") from None
    files = [folder / path for path in paths if not (folder / path).is_dir()]
    if not files:
        raise HarnessError(f"there are no inputs in {folder}; each file in it would be one")
    cases = [
        Case(_content_of(file), name=str(file), part=GIVEN, compares_errors=compares_errors)
        for file in files
    ]
    return sorted(cases, key=lambda case: len(case.typed))


def spliced_case(cases: Sequence[Case], seed: int, number: int) -> Case:
    """The numbered input of a series: some lines of the cases, perhaps with one small edit."""
    chance = Random(f"spliced {seed} {number}")
    typed = _spliced(cases, chance)[:MAX_BYTES]
    if typed and chance.random() < SHARE_EDITED:
        typed = _edited(typed, chance)
    name = f"generated input {number} of --seed {seed}"
    return replace(cases[0], typed=typed, name=name, part=GENERATED)


def _content_of(file: Path) -> bytes:
    if not file.exists():
        raise HarnessError(f"the input {file} is a broken link; mend it or remove it")
    return read_whole(file, f"the input {file}", MAX_BYTES // MIB)


def _spliced(cases: Sequence[Case], chance: Random) -> bytes:
    """A few stretches of lines. The first is the start of its case, which may be a heading."""
    stretches: list[bytes] = []
    for _ in range(chance.randint(2, MOST_STRETCHES)):
        lines = lines_of(chance.choice(cases).typed) or [b""]
        start = chance.randrange(len(lines)) if stretches else 0
        end = chance.randint(start + 1, len(lines))
        stretches.append(b"".join(lines[start:end]))
    return b"".join(stretches)


def _edited(typed: bytes, chance: Random) -> bytes:
    """With one byte dropped, doubled or changed, or one letter in the other case."""
    is_at_the_end = chance.random() < SHARE_AT_THE_END
    at = len(typed) - 1 if is_at_the_end else chance.randrange(len(typed))
    byte = typed[at : at + 1]
    visible_byte = bytes([chance.randint(ord(" "), ord("~"))])
    edits = [b"", byte + byte, visible_byte, chance.randbytes(1)]
    if byte.isalpha():
        edits += [byte.swapcase()] * 2
    return typed[:at] + chance.choice(edits) + typed[at + 1 :]
