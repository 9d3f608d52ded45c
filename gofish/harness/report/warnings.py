"""What is wrong with a program although its output matches."""

import os
import re
from collections.abc import Sequence

from gofish.harness.compare.pair import Program
from gofish.harness.parity.command import GameCommand
from gofish.harness.parity.sessions import HAND, Session

KEEPS_READING = (
    "Like fish.c, it keeps on reading at the end of input, and the shim had to stop it."
    " On its own it would not exit there."
)
_RUNTIME_ERROR = re.compile(rb"(?m)^(?P<place>.{0,200}?): runtime error: .{0,200}")


def undefined_behaviour(errors: bytes) -> dict[bytes, str]:
    """What a sanitizer has reported and let pass, by its place in the source."""
    if b"runtime error" not in errors:  # far quicker than the search
        return {}
    return {
        found["place"]: f"A sanitizer found undefined behaviour: {os.fsdecode(found[0])}"
        for found in _RUNTIME_ERROR.finditer(errors)
    }


def on_a_terminal(candidate: Program[Session]) -> list[str]:
    """Try a program that has parity as a person would, which a pipe cannot show."""
    if not isinstance(candidate, GameCommand) or not (prompt := candidate.hidden_prompt()):
        return []
    return [
        f"The prompt `{prompt}` is not flushed: on a terminal it does not appear before the"
        " program waits. Flush before each read (in C++, leave std::cin tied to std::cout)."
    ]


def on_a_variant(reference: Program[Session], goldens: Sequence[Session]) -> list[str]:
    """Warnings for two variants that agree because neither was changed, or neither plays."""
    runs = [(golden, reference.run(golden)) for golden in goldens]
    if not any(HAND in run.output for _, run in runs):
        return ["Neither program ever shows a hand, so they do not play the 1979 dialogue."]
    if all(golden.fits_recording(run) for golden, run in runs):
        return ["Both programs still match every golden, so no golden shows their change."]
    return []
