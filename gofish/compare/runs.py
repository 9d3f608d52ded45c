"""A case goes into a program, and a run comes out."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self, TypeVar

from gofish.system.limits import Limit


class Fault(StrEnum):
    """How a run can go wrong by itself. Two runs with the same fault do not match."""

    CRASH = "crashes"
    FAILURE = "fails"  # its exit status may be right, but the reason for it is not
    HANG = "hangs"
    SPIN = "spins at end of input"
    FLOOD = "floods its output"
    MEMORY = "uses too much memory"


class Run(NamedTuple):
    """What a program printed, and how it ended."""

    output: bytes
    status: int | None
    """The exit status, or minus the number of the signal that ended it. None if it was stopped."""
    errors: bytes = b""
    """Its standard error, which is shown but never compared."""
    fault: Fault | None = None
    limit: Limit | None = None
    """The limit for which it had to be stopped."""
    was_busy: bool = False
    """Whether it was then computing or printing, and not waiting."""

    @property
    def ending(self) -> Fault | int | None:
        return self.fault or self.status


@dataclass(frozen=True)
class Case:
    """One input for both programs. A subclass may give them more than these bytes."""

    typed: bytes
    name: str = field(default="", compare=False, kw_only=True)
    part: str = field(default="", compare=False, kw_only=True)
    """The heading under which it is counted."""

    def with_input(self, typed: bytes) -> Self:
        return replace(self, typed=typed)

    def masked(self, output: bytes) -> bytes:
        """What is compared of the output. Here it is all of it."""
        return output

    def print_alike(self, one: Run, other: Run) -> bool:
        return one.output == other.output or self.masked(one.output) == self.masked(other.output)

    def are_alike(self, one: Run, other: Run) -> bool:
        return one.ending == other.ending and self.print_alike(one, other)


AnyCase = TypeVar("AnyCase", bound=Case)


def lines_of(text: bytes) -> list[bytes]:
    """The lines with their newlines. A carriage return ends no line."""
    return re.findall(rb"[^\n]*\n|[^\n]+", text)
