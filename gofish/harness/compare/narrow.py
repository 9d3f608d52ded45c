"""Narrowing a difference down: does it repeat, how small can it get, and how did the run end?"""

from collections.abc import Callable
from functools import partial

from gofish.harness.compare.pair import Difference, Pair, Role
from gofish.harness.compare.runs import AnyCase, Mismatch
from gofish.harness.compare.shrink import shrink

RERUNS = 4


def narrow_down(
    pair: Pair[AnyCase],
    found: Difference[AnyCase],
    is_wanted: Callable[[Difference[AnyCase]], bool] | None = None,
) -> Difference[AnyCase]:
    """The difference with a short input and its final verdict.

    A shorter input must give the same verdict or, with `is_wanted`, a difference that passes that
    test. A run that had to be stopped is not shrunk, as each try would take the whole time limit.
    """
    if not found.got.limit:
        if unsteady := _differs_from_itself(pair, found):
            return unsteady
        if found.culprit == Role.CANDIDATE:
            found = _shrunk(pair, found, is_wanted or partial(_has_same_verdict, found))
    if found.verdict == Mismatch.ENDING:  # no output was lost, so there is nothing to examine
        return found
    got = pair.program(found.culprit).examine(found.case, found.got)
    return found._replace(got=got, verdict=got.fault or found.verdict)


def _has_same_verdict(one: Difference[AnyCase], other: Difference[AnyCase]) -> bool:
    return one.verdict == other.verdict


def _differs_from_itself(
    pair: Pair[AnyCase], found: Difference[AnyCase]
) -> Difference[AnyCase] | None:
    """A difference between two runs of one program, if either program gives one.

    The reference is tried first: if it is unsteady, nothing can be said of the candidate.
    """
    first_runs = [(found.culprit, found.got)]
    if found.culprit == Role.CANDIDATE and found.expected:
        first_runs.insert(0, (Role.REFERENCE, found.expected))
    for role, first in first_runs:
        for _ in range(RERUNS):
            again = pair.program(role).run(found.case)
            if not found.case.are_alike(first, again):
                return Difference(role, Mismatch.ITSELF, found.case, again, first)
    return None


def _shrunk(
    pair: Pair[AnyCase],
    found: Difference[AnyCase],
    is_wanted: Callable[[Difference[AnyCase]], bool],
) -> Difference[AnyCase]:
    shortest, has_hung = found, False

    def still_differs(attempt: bytes) -> bool:
        nonlocal shortest, has_hung
        if has_hung:  # more tries would each take the whole time limit too
            return False
        case = found.case.with_input(attempt)
        expected, got = pair.reference.run(case), pair.candidate.run(case)
        has_hung = bool(expected.limit or got.limit)
        new = pair.compare(case, expected, got)
        if has_hung or not (new and new.culprit == Role.CANDIDATE and is_wanted(new)):
            return False
        shortest = new
        return True

    shrink(found.case.typed, still_differs)
    return shortest._replace(shrunk_from=len(found.case.typed))
