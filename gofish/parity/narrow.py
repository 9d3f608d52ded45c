"""Narrowing a difference down: does it repeat, how small can it get, and how did the run end?"""

from collections.abc import Callable

from gofish.parity.compare import Difference, Mismatch, Pair, Role
from gofish.parity.port import Port
from gofish.parity.sessions import Session
from gofish.parity.shrink import shrink

RERUNS = 3


def narrow_down(
    pair: Pair, found: Difference, is_wanted: Callable[[Difference], bool] | None = None
) -> Difference:
    """The difference with a short input and its final verdict.

    A shorter input must give the same verdict or, with `is_wanted`, a difference that passes that
    test. A run that had to be stopped is not shrunk, as each try would take the whole time limit.
    """
    if not found.got.was_stopped:
        pair = _as_played(pair, found)
        if unsteady := _differs_from_itself(pair, found):
            return unsteady
        if found.culprit == Role.CANDIDATE:
            found = _shrunk(pair, found, is_wanted or (lambda new: new.verdict == found.verdict))
    if found.verdict == Mismatch.ENDING:  # all the text is right, so nothing was cut short
        return found
    got = pair.program(found.culprit).examine(found.case.session, found.got)
    return found._replace(got=got, verdict=found.verdict if got.ended_normally else got.ending)


def _as_played(pair: Pair, found: Difference) -> Pair:
    """The port is far quicker inside this process, but some faults show only in its command."""
    port, session = pair.program(found.culprit), found.case.session
    if isinstance(port, Port) and not session.are_alike(port.run(session), found.got):
        return pair._replace(candidate=port.as_command())
    return pair


def _differs_from_itself(pair: Pair, found: Difference) -> Difference | None:
    session = found.case.session
    runs = [(found.culprit, found.got)] * RERUNS
    if found.culprit == Role.CANDIDATE and found.expected:
        runs.append((Role.REFERENCE, found.expected))
    for role, first in runs:
        again = pair.program(role).run(session)
        if not session.are_alike(first, again):
            return Difference(role, Mismatch.ITSELF, found.case, again, first)
    return None


def _shrunk(pair: Pair, found: Difference, is_wanted: Callable[[Difference], bool]) -> Difference:
    seed, typed = found.case.session
    by_input = {typed: found}
    has_hung = False

    def still_differs(attempt: bytes) -> bool:
        nonlocal has_hung
        if has_hung:  # more tries would each take the whole time limit too
            return False
        case = found.case._replace(session=Session(seed, attempt), recorded=None)
        got = pair.candidate.run(case.session)
        has_hung = got.was_stopped
        new = pair.compare(case, got)
        if new and new.culprit == Role.CANDIDATE and not has_hung and is_wanted(new):
            by_input[attempt] = new
        return attempt in by_input

    return by_input[shrink(typed, still_differs)]._replace(shrunk_from=len(typed))
