"""Judging one session, and narrowing a fault down."""

from typing import Literal, NamedTuple

from gofish.parity.command import Command
from gofish.parity.port import Port
from gofish.parity.sessions import Case, Ending, Fingerprint, Run, Session
from gofish.parity.shrink import shrink

RERUNS = 3
MAX_HANGS_WHILE_SHRINKING = 2
STALE = "differs from the recording"
UNSTEADY = "differs from itself"

Program = Command | Port


class Fault(NamedTuple):
    """What one program did wrong in a case, and what it should have done, if that is known."""

    culprit: Literal["reference", "candidate"]
    verdict: str
    case: Case
    got: Run
    expected: Run | None
    shrunk_from: int | None = None


class Pair(NamedTuple):
    """The two programs under comparison."""

    reference: Command
    candidate: Program

    def judge(self, case: Case, candidate_run: Run | None = None) -> Fault | None:
        """Hold the reference to the recording, if any, and the candidate to the reference."""
        expected, recorded = self.reference.run(case.session), case.recorded
        if not expected.is_sound:
            return Fault("reference", expected.ending, case, expected, None)
        if isinstance(recorded, Run) and not expected.matches(recorded):
            return Fault("reference", STALE, case, expected, recorded)
        if isinstance(recorded, Fingerprint) and recorded != (expected.sha256, expected.ending):
            return Fault("reference", STALE, case, expected, None)
        got = candidate_run or self.candidate.run(case.session)
        if got.matches(expected):
            return None
        verdict = "ends differently" if got.masked == expected.masked else "prints something else"
        return Fault("candidate", verdict if got.is_sound else got.ending, case, got, expected)

    def explain(self, fault: Fault) -> Fault:
        """The same fault with its truest name and, where that is affordable, a short input."""
        session = fault.case.session
        program = self.reference if fault.culprit == "reference" else self.candidate
        if fault.got.ending in (Ending.HANG, Ending.FLOOD):
            got = program.diagnose(session, fault.got)
            return fault._replace(verdict=got.ending, got=got)
        if again := _other_run(program, session, fault.got):
            return Fault(fault.culprit, UNSTEADY, fault.case, again, fault.got)
        if fault.culprit == "reference":
            return fault
        if fault.expected and (again := _other_run(self.reference, session, fault.expected)):
            return Fault("reference", UNSTEADY, fault.case, again, fault.expected)
        return self._shrunk(fault)

    def _shrunk(self, fault: Fault) -> Fault:
        seed, typed = fault.case.session
        found = {typed: fault}
        hangs = 0

        def still_fails(attempt: bytes) -> bool:
            nonlocal hangs
            if hangs >= MAX_HANGS_WHILE_SHRINKING:
                return False
            other = self.judge(Case(fault.case.name, Session(seed, attempt)))
            hangs += bool(other and other.got.ending == Ending.HANG)
            if other and (other.culprit, other.verdict) == (fault.culprit, fault.verdict):
                found[attempt] = other
            return attempt in found

        return found[shrink(typed, still_fails)]._replace(shrunk_from=len(typed))


def _other_run(program: Program, session: Session, first: Run) -> Run | None:
    """A run of the same session that is not like the first, if a few tries give one."""
    reruns = (program.run(session) for _ in range(RERUNS))
    return next((r for r in reruns if (r.masked, r.ending) != (first.masked, first.ending)), None)
