"""The rule that a difference breaks, where that can be measured."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gofish.harness.compare.pair import Role
from gofish.harness.compare.runs import Fault, Mismatch
from gofish.harness.parity.examples import Example
from gofish.harness.parity.game_command import SEED, Crash, crash_of
from gofish.harness.parity.sessions import (
    HAND,
    INPUT_ENDED,
    OPENING,
    PAGE,
    GameDifference,
    Stale,
)
from gofish.harness.parity.wrong_line import outputs_of
from gofish.harness.programs.build_folder import DEFAULT_SECONDS

NOT_GO_FISH = (
    "The reference does not play the 1979 dialogue, which starts with the line `instructions?`."
    " For any other program, use `gofish compare`."
)
NOT_SEEDED = (
    "Its deal does not follow the seed. Call srand once, before the first rand. Take all chance"
    " from those two, and none from <random> or the clock. Or start the 1979 generator from the"
    " seed in the first argument."
)
HOW_TO_SEED = (
    f"A command that takes the seed as an argument needs {SEED} where that goes. A ready-made"
    " program that uses rand must be dynamically linked; otherwise give its source code."
)
STALE_GOLDEN = (
    "This golden is stale. If fish.c changed on purpose, record it again with `gofish golden`,"
    " adding --goldens for a folder of your own."
)
EVERY_BYTE_COUNTS = (
    "Only white space differs, but every byte counts. Each rank in a list has a space after it,"
    " the last too; a prompt ends in a space and no newline; a line ends in \\n alone."
)
JUNK = (
    "Your program gives this same output every time, but its checked build prints something else."
    " There, unset variables and members hold junk, so look for one that is never given a value."
)
NO_HAND = "It never prints `your hand is: `, so all after its first line counts as its rules page."
END_OF_INPUT = (
    "This session is right until its input ends. There it must print nothing more on standard"
    " output, and exit with status 1. A last line with no newline must not be played."
)
END_OF_GAME = (
    "This session is right until the game is over. Then it must print no more, and exit with 0."
)
STATUSES = "A game ends with status 0, or with status 1 when its input runs out."
BY_VERDICT: dict[str, str] = {
    Mismatch.ITSELF: "Your program gave two different results for one input.",
    Fault.HANG: "If it is only slow, raise --timeout.",
    Fault.SPIN: "At the end of input it must print nothing more, and exit with status 1.",
    Fault.FAILURE: "Status 1 is for the end of input, but more input changes nothing here.",
}


class Invocation(NamedTuple):
    """The check as the user gave it."""

    argv: Sequence[str] = ("parity",)
    """The command, and those of its options that a replay needs too."""
    given: Sequence[Role] = ()
    """The programs that are the user's own, and not fish.c or the port."""
    seconds: float = DEFAULT_SECONDS
    is_variant: bool = False
    is_compiled: bool = False
    """Whether the candidate is C or C++ that was built here."""


def advice_on(example: Example, invocation: Invocation) -> list[str]:
    difference = example.difference
    is_given = difference.culprit in invocation.given
    is_reference = difference.culprit == Role.REFERENCE
    if is_given and is_reference and not difference.got.output.startswith(OPENING):
        return [NOT_GO_FISH]
    if difference.verdict == Stale.RECORDING:
        return [STALE_GOLDEN] if difference.expected and not is_given else []
    if is_given and example.ignores_the_seed:
        has_source = invocation.is_compiled and not is_reference
        return [NOT_SEEDED] if has_source else [NOT_SEEDED, HOW_TO_SEED]
    advice = list(_measured_advice(difference))
    session = difference.case
    if example.is_changed_by_junk:
        advice.append(JUNK)
    if example.is_rare_among_goldens and not invocation.is_variant:
        advice.append(
            f"This input comes from the golden {session.name}. The slip may lie elsewhere, but"
            f" that golden was made to show this: {session.about}"
        )
    return advice


def _measured_advice(difference: GameDifference) -> Iterator[str]:
    outputs, got = outputs_of(difference), difference.got
    expected = difference.expected or got
    is_right_to_the_end = difference.expected and outputs.got.startswith(outputs.expected)
    if difference.verdict in (Mismatch.ITSELF, Fault.FAILURE):
        yield BY_VERDICT[difference.verdict]
    elif got.fault == Fault.CRASH:
        if crash_of(got) == Crash.STATUS:
            yield STATUSES
    elif outputs.differ_in_white_space_only and not got.fault:
        yield EVERY_BYTE_COUNTS
    elif is_right_to_the_end:
        yield END_OF_INPUT if expected.ending == INPUT_ENDED else END_OF_GAME
    elif difference.verdict in BY_VERDICT:
        yield BY_VERDICT[difference.verdict]
    if HAND in outputs.expected and outputs.got.endswith(PAGE) and not got.fault:
        yield NO_HAND
