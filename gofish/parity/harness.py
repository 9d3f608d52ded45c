"""A whole check: the goldens, the fingerprints, then fresh sessions, up to the first fault."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from gofish.parity.compare import Fault, Pair
from gofish.parity.generate import generate
from gofish.parity.port import Port
from gofish.parity.sessions import Case
from gofish.workers import results_in_order

DEFAULT_SESSIONS = 1000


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

    def judge(self, index: int) -> Fault | None:
        if index < len(self.goldens):
            return self._pair_for(index).judge(self.goldens[index])
        index -= len(self.goldens)
        if index < len(self.fingerprints):
            return self.pair.judge(self.fingerprints[index])
        number, candidate = index - len(self.fingerprints) + 1, self.pair.candidate
        session, port_run = generate(self.seed, number, Port(candidate.seconds))
        case = Case(f"generated session {number}", session)
        return self.pair.judge(case, port_run if isinstance(candidate, Port) else None)

    def explained_fault(self, index: int) -> Fault | None:
        if not (fault := self.judge(index)):
            return None
        pair = self._pair_for(index)
        if pair != self.pair and (inside := self.pair.judge(fault.case)):
            return self.pair.explain(inside)  # shrinking is far quicker inside this process
        return pair.explain(fault)

    def _pair_for(self, index: int) -> Pair:
        """For the goldens the port is started as users start it, which tries its exit status."""
        if index < len(self.goldens) and isinstance(self.pair.candidate, Port):
            return self.pair._replace(candidate=self.pair.candidate.as_command())
        return self.pair


class Result(NamedTuple):
    """How many cases matched, in the plan's order, before the fault if there was one."""

    matched: int
    fault: Fault | None


def check(plan: Plan, jobs: int, advance: Callable[[], None] = lambda: None) -> Result:
    """Carry out a plan. Results are taken in order, so `jobs` changes only the speed."""
    with closing(results_in_order(plan.explained_fault, range(plan.size), jobs)) as faults:
        for matched, fault in enumerate(faults):
            if fault:
                return Result(matched, fault)
            advance()
    return Result(plan.size, None)
