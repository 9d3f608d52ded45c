"""The sessions of an exam, and the right run of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from gofish.errors import HarnessError
from gofish.grading.games import ordinary_games
from gofish.harness.compare.pair import Program
from gofish.harness.compare.runs import Run
from gofish.harness.parity.generate import generate
from gofish.harness.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.harness.parity.port import Port
from gofish.harness.parity.seeding import follows_seed
from gofish.harness.parity.sessions import Session, Stale
from gofish.system.blame import ProgramError


@dataclass(frozen=True)
class Answers:
    """The reference, whose run of each session of the exam is kept for the whole class."""

    reference: Program[Session]
    sessions: Sequence[Session]
    runs: Mapping[Session, Run]
    runs_of_1979: Mapping[Session, Run]
    """If the reference is a changed game: the old game's runs, to tell who has not changed it."""

    def run(self, session: Session) -> Run:
        if session in self.runs:
            return self.runs[session]
        try:
            return self.reference.run(session)
        except ProgramError as error:  # which is not the fault of the hand-in that is being graded
            raise HarnessError(f"the reference no longer starts: {error}") from None

    def examine(self, session: Session, run: Run) -> Run:
        return run


def standard_sessions(count: int, seed: int, is_variant: bool) -> list[Session]:
    """The exam's sessions. Ordinary games come first, so a hang on odd input cannot cost them."""
    sessions = ordinary_games(seed) + shortest_first(load_goldens()) + load_fingerprints()
    sessions += [generate(seed, number + 1, is_variant=is_variant) for number in range(count)]
    if is_variant:  # the recordings are of the old game
        return [replace(session, recorded=None) for session in sessions]
    return sessions


def answered(sessions: Sequence[Session], reference: Program[Session], is_variant: bool) -> Answers:
    """Play the sessions to the reference, which must fit their recordings and follow the seed."""
    runs = {}
    for session in sessions:
        run = runs[session] = reference.run(session)
        if run.fault or not session.fits_recording(run):
            fault = run.fault or Stale.RECORDING
            raise HarnessError(f"the reference {fault}; try it with `gofish parity`")
    if not follows_seed(reference):
        raise HarnessError("the reference ignores the seed; try it with `gofish parity`")
    runs_of_1979 = {}
    if is_variant:
        runs_of_1979 = {one: Port().run(Session(one.typed, one.seed)) for one in sessions}
    return Answers(reference, sessions, runs, runs_of_1979)
