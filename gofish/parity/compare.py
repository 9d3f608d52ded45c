"""Comparing two programs in one session."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from gofish.parity.sessions import Case, Ending, Fingerprint, Run, Session


class Program(Protocol):
    """A `Command`, or the `Port` inside this process."""

    def run(self, session: Session) -> Run: ...

    def examine(self, session: Session, run: Run) -> Run:
        """Take a closer look at a wrong run, and return it with its exact ending."""


class Role(StrEnum):
    REFERENCE = "reference"
    CANDIDATE = "candidate"


class Mismatch(StrEnum):
    """How a run that ended normally can be wrong."""

    TEXT = "prints something else"
    ENDING = "ends differently"
    RECORDING = "differs from the recording"
    ITSELF = "differs from itself"


Verdict = Mismatch | Ending
"""For a crash, a hang and the like, the ending is the verdict."""


class Difference(NamedTuple):
    """A run that is not as it should be. `expected` is the right run, where that is known."""

    culprit: Role
    verdict: Verdict
    case: Case
    got: Run
    expected: Run | None
    shrunk_from: int | None = None
    """The size of the input before it was shrunk."""


class Pair(NamedTuple):
    """The two programs under comparison."""

    reference: Program
    candidate: Program
    is_variant: bool = False
    """The reference is a changed game, so it need not match the recordings."""

    def program(self, role: Role) -> Program:
        return self.reference if role == Role.REFERENCE else self.candidate

    def compare(self, case: Case, got: Run) -> Difference | None:
        """The reference must match any recording, and `got`, the candidate's run, must match it."""
        session, recorded = case.session, None if self.is_variant else case.recorded
        expected = self.reference.run(session)
        if not expected.ended_normally:
            return Difference(Role.REFERENCE, expected.ending, case, expected, None)
        if isinstance(recorded, Run) and not session.are_alike(expected, recorded):
            return Difference(Role.REFERENCE, Mismatch.RECORDING, case, expected, recorded)
        if isinstance(recorded, Fingerprint) and recorded != session.fingerprint(expected):
            return Difference(Role.REFERENCE, Mismatch.RECORDING, case, expected, None)
        if not got.ended_normally:
            return Difference(Role.CANDIDATE, got.ending, case, got, expected)
        if not session.print_alike(got, expected):
            return Difference(Role.CANDIDATE, Mismatch.TEXT, case, got, expected)
        if got.ending != expected.ending:
            return Difference(Role.CANDIDATE, Mismatch.ENDING, case, got, expected)
        return None
