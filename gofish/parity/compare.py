"""Judging one session, and narrowing a fault down."""

from collections.abc import Collection
from typing import Literal, NamedTuple, Protocol

from gofish.diagnosis.alignment import Reading, Slip
from gofish.diagnosis.topics import Topic
from gofish.parity.sessions import Case, Ending, Fingerprint, Run, Session
from gofish.parity.shrink import shrink

RERUNS = 3
MAX_HANGS_WHILE_SHRINKING = 1
OTHER_TEXT = "prints something else"
OTHER_END = "ends differently"
STALE = "differs from the recording"
UNSTEADY = "differs from itself"


class Program(Protocol):
    """A `Command`, or the `Port` inside this process."""

    def run(self, session: Session) -> Run: ...
    def diagnose(self, session: Session, run: Run) -> Run: ...


class Fault(NamedTuple):
    """What one program did wrong in a case, and what it should have done, if that is known."""

    culprit: Literal["reference", "candidate"]
    verdict: str
    case: Case
    got: Run
    expected: Run | None
    slip: Slip | None = None
    """Of all that is wrong in the run, the one thing that this fault is about."""
    shrunk_from: int | None = None
    ignores_seed: bool = False

    @property
    def name(self) -> str:
        """The same for the same fault in any session."""
        if self.culprit == "reference":
            return f"the reference {self.verdict}"
        return self.slip.name if self.slip else self.verdict

    @property
    def has_the_right_text(self) -> bool:
        masked = self.case.session.masked
        return bool(self.expected and masked(self.expected.output) == masked(self.got.output))

    @property
    def is_about_the_deal(self) -> bool:
        return self.reading().astray == Topic.DEAL

    def reading(self) -> Reading:
        return Reading(self.case.session, self.expected or self.got, self.got)

    def about(self, slip: Slip) -> "Fault":
        if slip.is_ending:
            return self._replace(slip=slip, verdict=self.got.ending)
        return self._replace(
            slip=slip, verdict=OTHER_END if self.has_the_right_text else OTHER_TEXT
        )


class Pair(NamedTuple):
    """The two programs under comparison."""

    reference: Program
    candidate: Program
    is_variant: bool = False
    """The reference is a changed game, so no recording binds it."""

    def judge(self, case: Case, candidate_run: Run | None = None) -> Fault | None:
        """Hold the reference to the recording, if any, and the candidate to the reference."""
        session, recorded = case.session, None if self.is_variant else case.recorded
        expected = self.reference.run(session)
        if not expected.is_sound:
            return Fault("reference", expected.ending, case, expected, None)
        if isinstance(recorded, Run) and not session.are_alike(expected, recorded):
            return Fault("reference", STALE, case, expected, recorded)
        if isinstance(recorded, Fingerprint) and recorded != session.fingerprint(expected):
            return Fault("reference", STALE, case, expected, None)
        got = candidate_run or self.candidate.run(session)
        if session.are_alike(got, expected):
            return None
        return Fault("candidate", OTHER_TEXT if got.is_sound else got.ending, case, got, expected)

    def diagnose(self, fault: Fault) -> Fault:
        """The fault with its truest ending, about that if it is unsound or else its first slip."""
        got = fault.got
        if not (got.is_sound and fault.has_the_right_text):
            got = self._culprit(fault).diagnose(fault.case.session, got)
        fault = fault._replace(got=got, verdict=fault.verdict if got.is_sound else got.ending)
        if fault.culprit == "reference":
            return fault
        slips = list(fault.reading().slips.values())
        return fault.about(slips[0 if got.is_sound else -1])

    def explain(self, fault: Fault, leave_out: Collection[Ending] = ()) -> Fault:
        """A diagnosed fault, checked for steadiness and, where that is affordable, shrunk."""
        session, program = fault.case.session, self._culprit(fault)
        if fault.got.was_stopped:
            return fault
        first, *others = (program.run(session) for _ in range(RERUNS + 1))
        if first.is_sound and fault.got.is_sound:
            others.append(fault.got)
        if again := next((run for run in others if not session.are_alike(first, run)), None):
            return Fault(fault.culprit, UNSTEADY, fault.case, again, first)
        if fault.culprit == "candidate":
            expected = self.reference.run(session)
            if fault.expected and not session.are_alike(expected, fault.expected):
                return Fault("reference", UNSTEADY, fault.case, expected, fault.expected)
            fault = self._shrunk(fault, leave_out)
        if not fault.is_about_the_deal:
            return fault
        deals = {program.run(Session(seed, b"n\n")).output for seed in (1, 2)}
        return fault._replace(ignores_seed=len(deals) == 1)

    def _culprit(self, fault: Fault) -> Program:
        return self.reference if fault.culprit == "reference" else self.candidate

    def _shrunk(self, fault: Fault, leave_out: Collection[Ending]) -> Fault:
        """Inputs that should end in a way that is left out are known to hang, and not tried."""
        seed, typed = fault.case.session
        found = {typed: fault}
        hangs = 0

        def still_fails(attempt: bytes) -> bool:
            nonlocal hangs
            if hangs > MAX_HANGS_WHILE_SHRINKING:
                return False
            if leave_out and self.reference.run(Session(seed, attempt)).ending in leave_out:
                return False
            other = self.judge(Case(fault.case.name, Session(seed, attempt)))
            if not other or other.culprit == "reference":
                return False
            if other.got.was_stopped:
                hangs += 1
                return False
            if fault.verdict == Ending.FAILURE:
                other = self.diagnose(other)
            if fault.slip and (slip := other.reading().slips.get(fault.slip.name)):
                found[attempt] = other.about(slip)
            return attempt in found

        shortest = found[shrink(typed, still_fails)]
        if shortest is not fault and fault.verdict == Ending.CRASH:
            shortest = self.diagnose(shortest)
        return shortest._replace(shrunk_from=len(typed))
