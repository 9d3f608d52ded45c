"""A check: the goldens, the fingerprints, then fresh sessions, up to the first fault."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from gofish.diagnosis.warnings import Cautions
from gofish.engine.chance import MAX_SEED
from gofish.parity.compare import Fault, Pair
from gofish.parity.generate import ENOUGH_FOR_ANY_GAME, generate
from gofish.parity.port import Port
from gofish.parity.sessions import Case, Ending, Run
from gofish.system.workers import results_in_order

DEFAULT_SESSIONS = 1000
BATCH_SIZE = 25  # typing many sessions and then playing them is quicker than alternating


class Trial(NamedTuple):
    """One case, played. `number` is its place in the plan."""

    number: int
    got: Run
    fault: Fault | None


@dataclass
class Result:
    """How many cases matched, in the plan's order, before the fault if there was one."""

    matched: int = 0
    fault: Fault | None = None
    cautions: Cautions = field(default_factory=Cautions)


class Plan(NamedTuple):
    """Everything that decides the result of a check. Its cases are numbered from 0."""

    pair: Pair
    goldens: Sequence[Case]
    fingerprints: Sequence[Case]
    sessions: int
    seed: int
    max_seed: int = MAX_SEED

    @property
    def size(self) -> int:
        return len(self.goldens) + len(self.fingerprints) + self.sessions

    @property
    def batch_starts(self) -> range:
        return range(0, self.size, BATCH_SIZE)

    def part_of(self, number: int) -> str:
        if number < len(self.goldens):
            return "goldens"
        return "fingerprints" if number < self.size - self.sessions else "sessions"

    def trials(self, start: int, leave_out: Collection[Ending] = ()) -> Iterator[Trial]:
        """Play a batch, but for the cases that should end in a way that is left out."""
        numbers = range(start, min(start + BATCH_SIZE, self.size))
        for number, (case, typed_at) in zip(numbers, list(map(self.case, numbers)), strict=True):
            if (model := case.recorded or typed_at) and model.ending in leave_out:
                continue
            pair = self._pair_for(number)
            is_played = typed_at and isinstance(pair.candidate, Port)
            got = typed_at if typed_at and is_played else pair.candidate.run(case.session)
            yield Trial(number, got, pair.judge(case, got))

    def judge_batch(self, start: int) -> Result:
        result = Result()
        for _, got, result.fault in self.trials(start):
            if result.fault:
                break
            result.matched += 1
            result.cautions.note(got)
        return result

    def explain_batch(self, start: int) -> Result:
        result = self.judge_batch(start)
        if fault := result.fault:
            pair = self._pair_for(start + result.matched)
            if pair != self.pair and (inside := self.pair.judge(fault.case)):
                pair, fault = self.pair, inside  # shrinking is far quicker inside this process
            result.fault = pair.explain(pair.diagnose(fault))
        return result

    def case(self, number: int) -> tuple[Case, Run | None]:
        """A case and, for a generated one, the run of the port that it was typed at."""
        for recorded in (self.goldens, self.fingerprints):
            if number < len(recorded):
                return recorded[number], None
            number -= len(recorded)
        port = self.pair.candidate if isinstance(self.pair.candidate, Port) else Port()
        session, run = generate(self.seed, number + 1, port, self.max_seed)
        if self.pair.is_variant and run.ending == Ending.GAME_OVER:
            session = session._replace(typed=session.typed + ENOUGH_FOR_ANY_GAME)
        return Case(f"generated session {number + 1}", session), run

    def _pair_for(self, number: int) -> Pair:
        """For the goldens the port is started as users start it, which tries its exit status."""
        if number < len(self.goldens) and isinstance(self.pair.candidate, Port):
            return self.pair._replace(candidate=self.pair.candidate.as_command())
        return self.pair


def check(plan: Plan, jobs: int, advance: Callable[[], None] = lambda: None) -> Result:
    """Carry out a plan. Batches are taken in order, so `jobs` changes only the speed."""
    total = Result()
    with closing(results_in_order(plan.explain_batch, plan.batch_starts, jobs)) as results:
        for result in results:
            total.matched += result.matched
            total.cautions.merge(result.cautions)
            if result.fault:
                total.fault = result.fault
                break
            advance()
    return total
