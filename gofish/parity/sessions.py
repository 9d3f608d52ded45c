"""The harness's vocabulary: a session goes into a program, and a run comes out."""

import hashlib
import re
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gofish.system.limits import Limit

OPENING = b"instructions?\n"
HAND = b"your hand is: "
PAGE = b"<instructions>\n"
_RULES_PAGE = re.compile(rb"(?s)instructions\?\n(?!your hand is: ).+?(?=your hand is: |\Z)")


class Ending(StrEnum):
    """How a run ended. Only the first two can ever be parity."""

    GAME_OVER = "game over"  # status 0
    INPUT_ENDED = "input ended"  # status 1
    FAILURE = "fails"  # status 1 for another reason, which only `examine` can tell
    CRASH = "crashes"
    HANG = "hangs"
    SPIN = "spins at end of input"
    FLOOD = "floods its output"
    MEMORY = "uses too much memory"


class Crash(Enum):
    """What shows that a run crashed."""

    SIGNAL = auto()
    SANITIZER = auto()
    EXCEPTION = auto()
    STATUS = auto()  # one that is neither 0 nor 1


class Run(NamedTuple):
    """What a program printed and how it ended. Only those first two fields are compared."""

    output: bytes
    ending: Ending
    errors: bytes = b""
    status: int | None = None
    """The exit status, or minus the number of the signal that ended it."""
    crash: Crash | None = None
    limit: Limit | None = None
    was_busy: bool = False
    """Whether a program that had to be stopped was computing or printing, and not waiting."""

    @property
    def ended_normally(self) -> bool:
        return self.ending in (Ending.GAME_OVER, Ending.INPUT_ENDED)

    @property
    def was_stopped(self) -> bool:
        """Whether the harness had to kill it, for passing a limit."""
        return self.ending in (Ending.HANG, Ending.SPIN, Ending.FLOOD, Ending.MEMORY)


class Fingerprint(NamedTuple):
    """A run of the 1979 program, of which only the hash of the masked output is kept."""

    sha256: str
    ending: Ending


class Session(NamedTuple):
    """A seed, and everything that is typed."""

    seed: int
    typed: bytes

    def masked(self, output: bytes) -> bytes:
        """The output with the rules page, which each program words for itself, as one line.

        With no input at all the page may be there or not: 1979 took that for a yes.
        """
        if page := _RULES_PAGE.match(output):
            return OPENING + (PAGE if self.typed else b"") + output[page.end() :]
        return output

    def print_alike(self, one: Run, other: Run) -> bool:
        return one.output == other.output or self.masked(one.output) == self.masked(other.output)

    def are_alike(self, one: Run, other: Run) -> bool:
        return one.ending == other.ending and self.print_alike(one, other)

    def fingerprint(self, run: Run) -> Fingerprint:
        return Fingerprint(hashlib.sha256(self.masked(run.output)).hexdigest(), run.ending)


class Origin(Enum):
    """Where a session comes from."""

    GOLDEN = auto()
    FINGERPRINT = auto()
    GENERATED = auto()
    ORDINARY = auto()  # a game with no odd input, for grading
    REPLAY = auto()


class Case(NamedTuple):
    """A session with a name, and what was recorded for it, if anything was."""

    origin: Origin
    name: str
    session: Session
    recorded: Run | Fingerprint | None = None


def lines_of(text: bytes) -> list[bytes]:
    """The lines with their newlines. To the game, a carriage return ends no line."""
    return re.findall(rb"[^\n]*\n|[^\n]+", text)
