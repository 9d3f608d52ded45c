"""The harness's vocabulary: a session goes into a program, and a run comes out."""

import hashlib
import re
from enum import StrEnum
from typing import NamedTuple

_RULES_PAGE = re.compile(rb"(?s)\Ainstructions\?\n(?!your hand is: ).+?(?=your hand is: |\Z)")


class Session(NamedTuple):
    """A seed, and everything that is typed."""

    seed: int
    typed: bytes


class Ending(StrEnum):
    """How a run ended. Only the first two can ever be parity."""

    GAME_OVER = "game over"
    INPUT_ENDED = "input ended"
    CRASH = "crashes"
    HANG = "hangs"
    SPIN = "spins at end of input"
    FLOOD = "floods its output"


class Run(NamedTuple):
    """What a program printed and how it ended. `detail` is for the report, not for comparing."""

    output: bytes
    ending: Ending
    detail: str = ""
    was_busy: bool = False
    """Whether a program that had to be stopped was computing or printing, and not waiting."""

    @property
    def is_sound(self) -> bool:
        return self.ending in (Ending.GAME_OVER, Ending.INPUT_ENDED)

    @property
    def masked(self) -> bytes:
        """The output with the rules page, which each program words for itself, as one line."""
        return _RULES_PAGE.sub(b"instructions?\n<instructions>\n", self.output)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.masked).hexdigest()

    def matches(self, other: "Run") -> bool:
        return self.is_sound and self.ending == other.ending and self.masked == other.masked


class Fingerprint(NamedTuple):
    """A run of the 1979 program, of which only the hash of the masked output is kept."""

    sha256: str
    ending: Ending


class Case(NamedTuple):
    """A session with a name, and what was recorded for it, if anything was."""

    name: str
    session: Session
    recorded: Run | Fingerprint | None = None


def lines_of(text: bytes) -> list[bytes]:
    """The lines with their newlines. To the game, a carriage return ends no line."""
    return re.findall(rb"[^\n]*\n|[^\n]+", text)
