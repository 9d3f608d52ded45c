"""The one driver: it plays the goldens, the fingerprints and then generated sessions."""

from collections import Counter
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from gofish.engine.chance import MAX_SEED
from gofish.parity.compare import Difference, Pair
from gofish.parity.generate import ENOUGH_FOR_ANY_GAME, generate
from gofish.parity.port import Port
from gofish.parity.sessions import Case, Ending, Origin, Run
from gofish.system.workers import results_in_order

DEFAULT_SESSIONS = 1000
BATCH_SIZE = 13  # enough to be quick, and few enough for two workers to share the goldens


class Plan(NamedTuple):
    """Everything that decides the result of a check."""

    pair: Pair
    cases: Sequence[Case]
    sessions: int = 0
    """How many more cases to generate, from `seed`."""
    seed: int = 0
    max_seed: int = MAX_SEED
    keep_going: bool = False
    """Whether to play on after a difference."""
    patience: int = 2

    @property
    def size(self) -> int:
        return len(self.cases) + self.sessions

    def case(self, number: int) -> tuple[Case, Run | None]:
        """A case and, for a generated one, the run of the port that it was typed at."""
        if number < len(self.cases):
            return self.cases[number], None
        number = number - len(self.cases) + 1
        port = self.pair.candidate if isinstance(self.pair.candidate, Port) else Port()
        session, run = generate(self.seed, number, port, self.max_seed)
        if self.pair.is_variant and run.ending == Ending.GAME_OVER:
            session = session._replace(typed=session.typed + ENOUGH_FOR_ANY_GAME)
        return Case(Origin.GENERATED, str(number), session), run


class Result(NamedTuple):
    """One case, played. `number` is its place in the plan."""

    number: int
    case: Case
    difference: Difference | None
    errors: bytes
    """What the candidate wrote to standard error, which may matter even if it matches."""


def play(plan: Plan, jobs: int) -> Generator[Result, None, None]:
    """The results in the plan's order, so that `jobs` changes only the speed.

    They end at the first difference, unless the plan is to keep going. Then each hang would cost
    the whole time limit. So after `patience` runs have been stopped in whole games, the other whole
    games are skipped. The same goes for the sessions whose input ends early.
    """
    last = yield from _play_from(0, plan, (), jobs)
    stopped: Counter[Ending] = Counter()
    while plan.keep_going and last and last.difference and last.difference.expected:
        stopped[last.difference.expected.ending] += 1
        skipped = [ending for ending in stopped if stopped[ending] >= plan.patience]
        if Ending.GAME_OVER in skipped and Ending.INPUT_ENDED in skipped:
            return
        last = yield from _play_from(last.number + 1, plan, skipped, jobs)


def _play_from(
    start: int, plan: Plan, skipped: Collection[Ending], jobs: int
) -> Generator[Result, None, Result | None]:
    """Yield results until one interrupts the play, and return that one."""
    size = BATCH_SIZE if jobs else 1
    starts = range(start, plan.size, size)
    with closing(results_in_order(partial(_batch, plan, skipped, size), starts, jobs)) as batches:
        for result in chain.from_iterable(batches):
            yield result
            if _interrupts(plan, result):
                return result
    return None


def _batch(plan: Plan, skipped: Collection[Ending], size: int, start: int) -> list[Result]:
    """What one worker does at a time."""
    cases = {number: plan.case(number) for number in range(start, plan.size)[:size]}
    results = []
    for number, (case, run_of_port) in cases.items():
        expected = case.recorded or run_of_port
        if expected and expected.ending in skipped:
            continue
        got = _candidates_run(plan.pair, case, run_of_port)
        results.append(Result(number, case, plan.pair.compare(case, got), got.errors))
        if _interrupts(plan, results[-1]):
            break
    return results


def _candidates_run(pair: Pair, case: Case, run_of_port: Run | None) -> Run:
    if isinstance(pair.candidate, Port):
        if case.origin == Origin.GOLDEN:  # started as users start it, to try its exit status
            return pair.candidate.as_command().run(case.session)
        if run_of_port:
            return run_of_port
    return pair.candidate.run(case.session)


def _interrupts(plan: Plan, result: Result) -> bool:
    """Whether `play` must now stop, or think again about which cases to skip."""
    if result.difference is None:
        return False
    return result.difference.got.was_stopped or not plan.keep_going
