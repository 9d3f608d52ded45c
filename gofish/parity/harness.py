"""A whole check: the goldens, the fingerprints, then fresh sessions, up to the first fault."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from gofish.errors import HarnessError, WorkerError
from gofish.parity.compare import Fault, Pair
from gofish.parity.generate import generate
from gofish.parity.port import Port
from gofish.parity.sessions import Case, Run
from gofish.system.workers import results_in_order

DEFAULT_SESSIONS = 1000
BATCH_SIZE = 25  # typing many sessions and then playing them is quicker than alternating


class Result(NamedTuple):
    """How many cases matched, in the plan's order, before the fault if there was one."""

    matched: int
    fault: Fault | None


class Plan(NamedTuple):
    """Everything that decides the result of a check. Its cases are numbered from 0."""

    pair: Pair
    goldens: Sequence[Case]
    fingerprints: Sequence[Case]
    sessions: int
    seed: int

    @property
    def size(self) -> int:
        return len(self.goldens) + len(self.fingerprints) + self.sessions

    @property
    def batch_starts(self) -> range:
        return range(0, self.size, BATCH_SIZE)

    def judge_batch(self, start: int) -> Result:
        indexes = range(start, min(start + BATCH_SIZE, self.size))
        for matched, (case, run) in enumerate([self._case(index) for index in indexes]):
            if fault := self._pair_for(start + matched).judge(case, run):
                return Result(matched, fault)
        return Result(len(indexes), None)

    def explain_batch(self, start: int) -> Result:
        matched, fault = self.judge_batch(start)
        if not fault:
            return Result(matched, None)
        pair = self._pair_for(start + matched)
        if pair != self.pair and (inside := self.pair.judge(fault.case)):
            pair, fault = self.pair, inside  # shrinking is far quicker inside this process
        return Result(matched, pair.explain(fault))

    def _case(self, index: int) -> tuple[Case, Run | None]:
        """A case, with the candidate's run if typing the session has already produced it."""
        for recorded in (self.goldens, self.fingerprints):
            if index < len(recorded):
                return recorded[index], None
            index -= len(recorded)
        candidate = self.pair.candidate
        session, run = generate(self.seed, index + 1, Port(candidate.seconds))
        case = Case(f"generated session {index + 1}", session)
        return case, run if isinstance(candidate, Port) else None

    def _pair_for(self, index: int) -> Pair:
        """For the goldens the port is started as users start it, which tries its exit status."""
        if index < len(self.goldens) and isinstance(self.pair.candidate, Port):
            return self.pair._replace(candidate=self.pair.candidate.as_command())
        return self.pair


def check(plan: Plan, jobs: int, advance: Callable[[], None] = lambda: None) -> Result:
    """Carry out a plan. Batches are taken in order, so `jobs` changes only the speed."""
    matched = 0
    try:
        with closing(results_in_order(plan.explain_batch, plan.batch_starts, jobs)) as results:
            for result in results:
                matched += result.matched
                if result.fault:
                    return Result(matched, result.fault)
                advance()
    except WorkerError as error:
        raise HarnessError(f"{error}, so there is no verdict") from None
    return Result(matched, None)
