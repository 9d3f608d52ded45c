"""The first wrong line of a run, and which of fish.c's messages belongs there."""

import re
from typing import NamedTuple

from gofish.harness.compare.pair import Role
from gofish.harness.compare.runs import Mismatch
from gofish.harness.parity.sessions import PAGE, GameDifference
from gofish.system.text import shared_start

SPARE_BYTES = 8192  # of a flood, only so much is kept beyond the expected length
MESSAGES = (  # as fish.c prints them; ... stands for whatever varies
    "instructions?",
    "<instructions>",
    "your hand is: ...",
    "you ask me for: ",
    "what?",
    "Pro level",
    "My books: ...",
    "... cards in my hand, ... in the pool",
    "You ask me for: ",
    "I ask you for: ...",
    "You don't have any ...'s",
    "I have ..., you have ...",
    "... have ...",
    "Made a book of ...'s",
    '... say "GO FISH!"',
    "No more cards",
    "You draw ...",
    "... drew the guess, so draw again",
    "Guess again",
    "I get another guess",
    "Empty Hand",
    "The game is over.",
    "Your books: ...",
    "... win!!!",
)
_MESSAGE = re.compile(rb"[Yy]ou ask me for: |[^\n]*\n+|[^\n]+")  # a prompt has no newline


class Outputs(NamedTuple):
    """The two outputs of a difference, as a report shows them."""

    expected: bytes
    got: bytes

    @property
    def differ_in_white_space_only(self) -> bool:
        squeezed = [b"".join(output.split()) for output in self]
        return self.expected != self.got and squeezed[0] == squeezed[1]


def outputs_of(difference: GameDifference) -> Outputs:
    """Both outputs. A rules page is masked only where one belongs, and is wrong text elsewhere."""
    session, got = difference.case, difference.got.output
    expected = session.masked((difference.expected or difference.got).output)
    if PAGE in expected or not session.typed:
        got = session.masked(got)
    return Outputs(expected, got[: len(expected) + SPARE_BYTES])


def group_of(difference: GameDifference) -> str:
    """The title under which a difference is counted: its first wrong line, or else its verdict."""
    if difference.culprit == Role.REFERENCE:
        return f"the reference {difference.verdict}"
    if difference.verdict != Mismatch.TEXT:
        return str(difference.verdict)
    expected, got = outputs_of(difference)
    first_wrong_byte = shared_start(expected, got)
    for message in _MESSAGE.finditer(expected):
        if message.end() > first_wrong_byte:
            return _title_of(message[0].decode("latin-1").rstrip("\n"))
    return "after the last line"


def _title_of(line: str) -> str:
    for message in MESSAGES:
        pattern = ".*".join(map(re.escape, message.split("...")))
        if re.fullmatch(pattern, line):
            return f"at `{message.strip()}`"
    return "at a message of the changed game"
