"""Comparing two programs on one case."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol, TypeVar

from gofish.harness.compare.runs import AnyCase, Case, Run

_Taken = TypeVar("_Taken", bound=Case, contravariant=True)


class Program(Protocol[_Taken]):
    """A `Command`, or anything else that turns a case into a run."""

    def run(self, case: _Taken, /) -> Run: ...

    def examine(self, case: _Taken, run: Run, /) -> Run:
        """Take a closer look at a wrong run, and return it with its exact fault."""


class Role(StrEnum):
    REFERENCE = "reference"  # the old program, which is taken to be right
    CANDIDATE = "candidate"  # the new one


class Difference(NamedTuple, Generic[AnyCase]):
    """A run that is not as it should be."""

    culprit: Role
    verdict: StrEnum
    """A `Mismatch` or a `Fault`."""
    case: AnyCase
    got: Run
    expected: Run | None = None
    """The right run, where that is known."""
    shrunk_from: int | None = None
    """The size of the input before it was shrunk."""


@dataclass(frozen=True)
class Pair(Generic[AnyCase]):
    """The two programs under comparison."""

    reference: Program[AnyCase]
    candidate: Program[AnyCase]

    def program(self, role: Role) -> Program[AnyCase]:
        return self.reference if role == Role.REFERENCE else self.candidate

    def compare(self, case: AnyCase, expected: Run, got: Run) -> Difference[AnyCase] | None:
        """`expected` is the reference's run, and `got` is the candidate's."""
        if expected.fault:
            return Difference(Role.REFERENCE, expected.fault, case, expected)
        if got.fault:
            return Difference(Role.CANDIDATE, got.fault, case, got, expected)
        if mismatch := case.mismatch(expected, got):
            return Difference(Role.CANDIDATE, mismatch, case, got, expected)
        return None
