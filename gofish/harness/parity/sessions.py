"""A case of Go Fish is a session: a seed and some typed bytes, and perhaps a recording."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from gofish.harness.compare import play
from gofish.harness.compare.pair import Difference, Pair, Role
from gofish.harness.compare.runs import Case, Run

GAME_OVER, INPUT_ENDED = 0, 1  # the only exit statuses of a right program
ENDINGS = ("game over", "input ended")  # in words, by status
OPENING = b"instructions?\n"
HAND = b"your hand is: "
PAGE = b"<instructions>\n"
_RULES_PAGE = re.compile(rb"(?s)instructions\?\n(?!your hand is: ).+?(?=your hand is: |\Z)")


class Part(StrEnum):
    """Where a session comes from."""

    GOLDENS = "goldens"
    FINGERPRINTS = "fingerprints"
    GENERATED = play.GENERATED
    ORDINARY = "ordinary games"  # with no odd input, for grading
    REPLAY = "replay"


TITLES: dict[str, str] = {
    Part.GOLDENS: "golden {}",
    Part.FINGERPRINTS: "fingerprint {}",
    Part.GENERATED: "generated session {}",
    Part.ORDINARY: "ordinary game {}",
    Part.REPLAY: "the replay",
}


class Fingerprint(NamedTuple):
    """A run of the 1979 program, of which only the hash of the masked output is kept."""

    sha256: str
    status: int | None


@dataclass(frozen=True)
class Session(Case):
    seed: int
    recorded: Run | Fingerprint | None = field(default=None, compare=False)
    """What the reference must do with it."""
    run_of_port: Run | None = field(default=None, compare=False)
    """A generated session was typed to the port, which then need not play it again."""
    about: str = field(default="", compare=False)
    """For a golden, the line that says what it shows."""
    compares_errors: bool = field(default=False, compare=False, kw_only=True)

    @property
    def title(self) -> str:
        return TITLES[self.part].format(self.name)

    def with_input(self, typed: bytes) -> Self:
        return replace(self, typed=typed, recorded=None, run_of_port=None)

    def masked(self, output: bytes) -> bytes:
        """The output with the rules page, which each program words for itself, as one line.

        With no input at all the page may be there or not: 1979 took that for a yes.
        """
        if page := _RULES_PAGE.match(output):
            mask = PAGE if self.typed else b""
            return OPENING + mask + output[page.end() :]
        return output

    def fits_recording(self, run: Run) -> bool:
        if isinstance(self.recorded, Fingerprint):
            digest = hashlib.sha256(self.masked(run.output)).hexdigest()
            return self.recorded == Fingerprint(digest, run.status)
        return self.recorded is None or self.are_alike(run, self.recorded)


class Stale(StrEnum):
    """The verdict on a reference that no longer plays as it was recorded."""

    RECORDING = "differs from the recording"


GameDifference = Difference[Session]


class GamePair(Pair[Session]):
    """The reference must match any recording, and the candidate must match the reference."""

    def compare(self, case: Session, expected: Run, got: Run) -> GameDifference | None:
        if expected.fault or case.fits_recording(expected):
            return super().compare(case, expected, got)
        recorded = case.recorded if isinstance(case.recorded, Run) else None
        return Difference(Role.REFERENCE, Stale.RECORDING, case, expected, recorded)
