"""What to do about a difference. The advice on each part of the game is in `topics`."""

from gofish.compare.pair import Mismatch, Pair, Role
from gofish.compare.runs import Fault
from gofish.diagnosis.alignment import Cause, Spacing
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.topics import Topic
from gofish.parity.command import SEED, Crash, GameCommand, crash_of
from gofish.parity.seeding import follows_seed
from gofish.parity.sessions import INPUT_ENDED, OPENING, GameDifference, Session, Stale

NOT_GO_FISH = (
    "The reference does not play the 1979 dialogue, which starts with the line `instructions?`."
    " For any other program, use `gofish compare`."
)
NOT_SEEDED = (
    "The program could not be seeded. It must call C's srand and take all its chance from rand, or"
    " else start the 1979 generator from the seed in its argument. In a command, write"
    f" {SEED} where that goes. A ready-made program that uses rand must be dynamically linked;"
    " otherwise give its source code."
)
UNSTEADY_CAUSES = "Look for memory that is read before it is set, or a use of the clock."
STALE_GOLDEN = (
    "This golden is stale. If fish.c changed on purpose, record it again with `gofish golden`,"
    " adding --goldens for a folder of your own."
)
SPACING = (
    "Only white space differs, but every byte counts. Each rank in a list has a space after it,"
    " the last too; a prompt ends in a space and no newline; a line ends in \\n alone."
)
NO_ARGUMENT = f"If it takes the seed as an argument, write {SEED} in the command where that goes."
WORDING = "Print each message exactly as docs/classic.md gives it, capitals and punctuation too."
BYTES = "The input is bytes, and need not be UTF-8. In Python, read sys.stdin.buffer."
ENDINGS: dict[Cause, str] = {
    Fault.HANG: "Look for a loop that never ends. If it is only slow, raise --timeout.",
    Fault.SPIN: Topic.END_OF_INPUT.advice,
    Fault.FLOOD: "Look for a loop that prints, or writes to a file, and never ends.",
    Fault.MEMORY: "Look for a loop that takes more and more memory.",
    Fault.FAILURE: "Status 1 is for the end of input, but something else made it give up.",
    Crash.STATUS: "A game ends with status 0, or with status 1 when its input runs out.",
    Crash.SIGNAL: "To find the line, build it with -g -fsanitize=address,undefined and replay.",
    Crash.SANITIZER: "The sanitizer found a fault. Build the program with -g to see the line.",
    Crash.EXCEPTION: "Mend the error that it reports.",
}


def advice_on(
    difference: GameDifference,
    cause: Cause,
    is_deal: bool,
    pair: Pair[Session],
    invocation: Invocation,
) -> list[str]:
    command, got = invocation.command_of(difference.culprit), difference.got
    if command and difference.culprit == Role.REFERENCE and not got.output.startswith(OPENING):
        return [NOT_GO_FISH]
    program = pair.program(difference.culprit)
    takes_seed = isinstance(program, GameCommand) and program.takes_seed
    is_about_the_deal = is_deal and (cause == Topic.DEAL or isinstance(cause, Mismatch | Fault))
    if command and (is_about_the_deal or cause == Fault.SPIN) and follows_seed(program) is False:
        return [NOT_SEEDED]
    if isinstance(cause, Crash | Fault):
        may_want_a_seed = command and not (takes_seed or got.output or got.limit)
        advice = _on_ending(difference)
        return [NO_ARGUMENT, advice] if may_want_a_seed else [advice]
    if cause == Stale.RECORDING:
        return [STALE_GOLDEN] if difference.expected and not command else []
    if isinstance(cause, Mismatch) and is_deal:
        return [Topic.DEAL.advice]
    if isinstance(cause, Mismatch):
        return [UNSTEADY_CAUSES] if cause == Mismatch.ITSELF else []
    if invocation.is_variant and not is_deal:
        return []  # it would be about the game of 1979
    if isinstance(cause, Topic):
        return [cause.advice] if cause.advice else []
    return [SPACING if isinstance(cause, Spacing) else WORDING]


def _on_ending(difference: GameDifference) -> str:
    got, expected, session = difference.got, difference.expected, difference.case
    if b"UnicodeDecodeError" in got.errors:
        return BYTES
    if b"LeakSanitizer" in got.errors:
        return "Free what leaks, or set ASAN_OPTIONS=detect_leaks=0."
    if got.fault == Fault.FAILURE and not got.errors and b"\xff" in session.typed:
        return "Keep what getchar returns in an int: in a char, the byte 0xFF looks like EOF."
    if expected and got.fault != Fault.FAILURE and session.print_alike(got, expected):
        if expected.ending == INPUT_ENDED and crash_of(got) != Crash.SANITIZER:
            return Topic.END_OF_INPUT.advice
        if crash_of(got) == Crash.STATUS:
            return f"{Topic.EXIT.advice} In C, that takes `int main` and `return 0`."
    return ENDINGS[crash_of(got) or difference.verdict]
