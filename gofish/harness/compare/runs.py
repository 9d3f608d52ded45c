"""A case goes into a program, and a run comes out."""

import hashlib
import re
from collections.abc import Mapping, Set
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
    DISK = "writes too much to files"
    MEMORY = "uses too much memory"


class Mismatch(StrEnum):
    """How a run with no `Fault` can still be wrong."""

    TEXT = "prints something else"
    ENDING = "ends differently"
    ERRORS = "prints something else on standard error"
    FILES = "leaves different files"
    ITSELF = "differs from itself"


class Files(NamedTuple):
    """The files that a run leaves, by their paths from its folder. A folder's ends in `/`."""

    changes: Mapping[str, bytes | None] = {}
    """The content of each that it wrote, or None if it removed it."""
    digests_at_start: Mapping[str, bytes] = {}

    def digest_of(self, name: str) -> bytes | None:
        if name not in self.changes:
            return self.digests_at_start.get(name)
        content = self.changes[name]
        return None if content is None else hashlib.sha256(content).digest()

    def differing_from(self, other: "Files") -> list[str]:
        """The files that either run touched, and that the two do not leave alike."""
        touched = sorted({*self.changes, *other.changes})
        return [name for name in touched if self.digest_of(name) != other.digest_of(name)]

    def touched_by_one(self, other: "Files") -> Set[str]:
        return self.changes.keys() ^ other.changes.keys()


class Run(NamedTuple):
    """What a program printed, how it ended, and the files that it left."""

    output: bytes
    status: int | None
    """The exit status, or minus the number of the signal that ended it. None if it was stopped."""
    errors: bytes = b""
    """Its standard error."""
    fault: Fault | None = None
    limit: Limit | None = None
    """The limit for which it had to be stopped."""
    was_busy: bool = False
    """Whether it was then computing or printing, and not waiting."""
    files: Files = Files()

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
    compares_errors: bool = field(default=True, compare=False, kw_only=True)
    """Whether standard error must match too."""

    def with_input(self, typed: bytes) -> Self:
        return replace(self, typed=typed)

    def masked(self, output: bytes) -> bytes:
        """What is compared of the output. Here it is all of it."""
        return output

    def have_same_output(self, one: Run, other: Run) -> bool:
        return one.output == other.output or self.masked(one.output) == self.masked(other.output)

    def are_alike(self, one: Run, other: Run) -> bool:
        return one.ending == other.ending and not self.mismatch(one, other)

    def mismatch(self, one: Run, other: Run) -> Mismatch | None:
        """The first way in which two runs on this input differ."""
        if not self.have_same_output(one, other):
            return Mismatch.TEXT
        if one.status != other.status:
            return Mismatch.ENDING
        if self.compares_errors and one.errors != other.errors:
            return Mismatch.ERRORS
        return Mismatch.FILES if one.files.differing_from(other.files) else None


AnyCase = TypeVar("AnyCase", bound=Case)


def lines_of(text: bytes) -> list[bytes]:
    """The lines with their newlines. A carriage return ends no line."""
    return re.findall(rb"[^\n]*\n|[^\n]+", text)
