"""Playing many cases to a pair of programs."""

from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple

from gofish.harness.compare.pair import Difference, Pair
from gofish.harness.compare.runs import AnyCase, Fault, Run
from gofish.system.workers import results_in_order

BATCH_SIZE = 13  # enough to be quick, and few enough for two workers to share a short plan
GENERATED = "sessions"  # the `part` of a generated case, which is also its field in the JSON


class Plan(NamedTuple, Generic[AnyCase]):
    """Everything that decides the result of a check."""

    pair: Pair[AnyCase]
    cases: Sequence[AnyCase]
    to_generate: int = 0
    """How many cases to generate after those. They are numbered from 1."""
    generate: Callable[[int], AnyCase] | None = None
    keep_going: bool = False
    """Whether to play on after a difference."""
    most_stopped_runs: int = 2
    """How many runs may have to be stopped before cases are skipped; see `play`."""
    skips_reference_crashes: bool = False
    """Whether a generated case on which the reference crashes is skipped, and is no difference."""

    @property
    def size(self) -> int:
        return len(self.cases) + self.to_generate

    def case(self, number: int) -> AnyCase:
        if self.generate and number >= len(self.cases):
            return self.generate(number - len(self.cases) + 1)
        return self.cases[number]


class Result(NamedTuple, Generic[AnyCase]):
    """One case, played. `number` is its place in the plan, and `got` is the candidate's run."""

    number: int
    case: AnyCase
    got: Run
    difference: Difference[AnyCase] | None
    touched_by_one: Collection[str] = ()
    """The files that only one of the two runs wrote or removed."""
    is_skipped: bool = False
    """If so, the candidate was not run, and `got` is the reference's crash."""


def play(plan: Plan[AnyCase], jobs: int) -> Generator[Result[AnyCase], None, None]:
    """The results in the plan's order, so that `jobs` changes only the speed (0 means no workers).

    They end at the first difference, unless the plan is to keep going. Then each hang would cost
    the whole time limit. So cases are grouped by how the reference ends in them. Once enough
    runs in a group have had to be stopped, the rest of that group is skipped.
    """
    stopped_runs = Counter[object]()  # by how the reference ended
    interrupting = yield from _play_from(0, plan, (), jobs)
    while plan.keep_going and interrupting:
        difference = interrupting.difference
        if not (difference and difference.expected):  # the reference itself had to be stopped
            return
        stopped_runs[difference.expected.ending] += 1
        skipped_endings = [
            ending for ending, count in stopped_runs.items() if count >= plan.most_stopped_runs
        ]
        interrupting = yield from _play_from(interrupting.number + 1, plan, skipped_endings, jobs)


def _play_from(
    start: int, plan: Plan[AnyCase], skipped_endings: Collection[object], jobs: int
) -> Generator[Result[AnyCase], None, Result[AnyCase] | None]:
    """Yield results until one interrupts the play, and return that one."""
    size = BATCH_SIZE if jobs else 1
    starts = range(start, plan.size, size)
    play_batch = partial(_batch, plan, skipped_endings, size)
    with closing(results_in_order(play_batch, starts, jobs)) as batches:
        for result in chain.from_iterable(batches):
            yield result
            if _interrupts(plan, result):
                return result
    return None


def _batch(
    plan: Plan[AnyCase], skipped_endings: Collection[object], size: int, start: int
) -> list[Result[AnyCase]]:
    """The results of `size` cases from `start` on, which one worker plays in one go."""
    numbers = range(start, min(start + size, plan.size))
    cases = {number: plan.case(number) for number in numbers}
    results = []
    for number, case in cases.items():
        expected = plan.pair.reference.run(case)
        if expected.ending in skipped_endings:
            continue
        is_junk = case.part == GENERATED and expected.fault == Fault.CRASH
        if is_junk and plan.skips_reference_crashes:
            results.append(Result(number, case, expected, None, is_skipped=True))
            continue
        got = plan.pair.candidate.run(case)
        difference = plan.pair.compare(case, expected, got)
        touched_by_one = got.files.touched_by_one(expected.files)
        results.append(Result(number, case, got, difference, touched_by_one))
        if _interrupts(plan, results[-1]):
            break
    return results


def _interrupts(plan: Plan[AnyCase], result: Result[AnyCase]) -> bool:
    """Whether `play` must now stop, or think again about which cases to skip."""
    if result.difference is None:
        return False
    return result.difference.got.limit is not None or not plan.keep_going
