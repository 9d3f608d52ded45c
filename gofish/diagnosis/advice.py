"""What to do about a difference. The advice on each part of the game is in `topics`."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish.compare.pair import Mismatch, Pair, Role
from gofish.compare.runs import Fault
from gofish.diagnosis.alignment import Cause, Spacing
from gofish.diagnosis.messages import Kind
from gofish.diagnosis.topics import Topic
from gofish.parity.command import SEED, Crash
from gofish.parity.seeding import follows_seed
from gofish.parity.sessions import INPUT_ENDED, OPENING, GameDifference, Session, Stale
from gofish.programs.build_folder import DEFAULT_SECONDS

NOT_GO_FISH = (
    "The reference does not play the 1979 dialogue, which starts with the line `instructions?`."
    " For any other program, use `gofish compare`."
)
NOT_SEEDED = (
    "Its deal does not follow the seed. Take all chance from C's srand and rand, and none from"
    " <random> or the clock. Or start the 1979 generator from the seed in the first argument."
)
NO_SOURCE = (
    f"A command that takes the seed as an argument needs {SEED} where that goes. A ready-made"
    " program that uses rand must be dynamically linked; otherwise give its source code."
)
STALE_GOLDEN = (
    "This golden is stale. If fish.c changed on purpose, record it again with `gofish golden`,"
    " adding --goldens for a folder of your own."
)
SPACING = (
    "Only white space differs, but every byte counts. Each rank in a list has a space after it,"
    " the last too; a prompt ends in a space and no newline; a line ends in \\n alone."
)
WORDING = "Print each message exactly as docs/classic.md gives it, capitals and punctuation too."
ADVICE: dict[Cause, str] = {
    Mismatch.ITSELF: "Look for memory that is read before it is set, or a use of the clock.",
    Fault.HANG: "Look for a loop that never ends. If it is only slow, raise --timeout.",
    Fault.SPIN: Topic.END_OF_INPUT.advice,
    Fault.FAILURE: "Status 1 is for the end of input, but something else made it give up.",
    Crash.STATUS: "A game ends with status 0, or with status 1 when its input runs out.",
    **dict.fromkeys(Kind, WORDING),
    **{topic: topic.advice for topic in Topic},
}


class Invocation(NamedTuple):
    """The check as the user gave it."""

    words: Sequence[str] = ("parity",)
    """The command and those of its options that a replay needs too."""
    given: Sequence[Role] = ()
    """The programs that are the user's own, and not fish.c or the port."""
    seconds: float = DEFAULT_SECONDS
    is_variant: bool = False
    is_compiled: bool = False
    """Whether the candidate is C or C++ that was built here."""


def advice_on(
    difference: GameDifference, cause: Cause, is_deal: bool, pair: Pair[Session], how: Invocation
) -> list[str]:
    is_given, got = difference.culprit in how.given, difference.got
    if is_given and difference.culprit == Role.REFERENCE and not got.output.startswith(OPENING):
        return [NOT_GO_FISH]
    if cause == Stale.RECORDING:
        return [STALE_GOLDEN] if difference.expected and not is_given else []
    is_compiled = how.is_compiled and difference.culprit == Role.CANDIDATE
    is_about_the_deal = is_deal and (cause == Topic.DEAL or isinstance(cause, Mismatch | Fault))
    may_lack_the_seed = is_about_the_deal or (cause == Fault.SPIN and not is_compiled)
    if is_given and may_lack_the_seed and follows_seed(pair.program(difference.culprit)) is False:
        return [NOT_SEEDED] if is_compiled else [NOT_SEEDED, NO_SOURCE]
    if cause == Crash.STATUS and not (is_compiled or got.output):
        return [NO_SOURCE]
    expected = difference.expected or got
    if got.limit and expected.ending == INPUT_ENDED and difference.case.print_alike(got, expected):
        return [Topic.END_OF_INPUT.advice]  # it printed all that it should, and then did not stop
    if how.is_variant and isinstance(cause, Topic | Kind) and not is_deal:
        return []  # it would be about the game of 1979
    advice = SPACING if isinstance(cause, Spacing) else ADVICE.get(cause)
    return [advice] if advice else []
