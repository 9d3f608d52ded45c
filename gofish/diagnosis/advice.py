"""What to do about a difference. The advice on each part of the game is in `topics`."""

from gofish.diagnosis.alignment import Cause, Spacing
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.topics import Topic
from gofish.parity.command import SEED, Command
from gofish.parity.compare import Difference, Mismatch, Pair, Role
from gofish.parity.seeding import follows_seed
from gofish.parity.sessions import OPENING, Crash, Ending

NOT_GO_FISH = (
    "The reference does not play the 1979 dialogue, which starts with the line `instructions?`."
    " --reference is for Go Fish programs only."
)
NOT_SEEDED = (
    "The program could not be seeded. A ready-made one must be dynamically linked, call C's srand,"
    " and take all its chance from rand. Give its source code instead or, if it takes the seed as"
    f" an argument, write {SEED} in the command where that goes."
)
IGNORES_SEED = (
    f"Its deal does not follow from {SEED}, which stands for the seed among its arguments. Start"
    " the generator from that number alone. docs/classic.md says how a program gets its seed."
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
    Ending.HANG: "Look for a loop that never ends. If it is only slow, raise --timeout.",
    Ending.SPIN: Topic.END_OF_INPUT.advice,
    Ending.FLOOD: "Look for a loop that prints, or writes to a file, and never ends.",
    Ending.MEMORY: "Look for a loop that takes more and more memory.",
    Ending.FAILURE: "Status 1 is for the end of input, but something else made it give up.",
    Crash.STATUS: "A game ends with status 0, or with status 1 when its input runs out.",
    Crash.SIGNAL: "To find the line, build it with -g -fsanitize=address,undefined and replay.",
    Crash.SANITIZER: "The sanitizer found a fault. Build the program with -g to see the line.",
    Crash.EXCEPTION: "Mend the error that it reports.",
}


def advice_on(
    difference: Difference, cause: Cause, is_deal: bool, pair: Pair, invocation: Invocation
) -> list[str]:
    command, got = invocation.command_of(difference.culprit), difference.got
    if command and difference.culprit == Role.REFERENCE and not got.output.startswith(OPENING):
        return [NOT_GO_FISH]
    program = pair.program(difference.culprit)
    takes_seed = isinstance(program, Command) and program.takes_seed
    may_lack_the_shim = cause == Ending.SPIN and not takes_seed
    is_about_the_deal = is_deal and (cause == Topic.DEAL or isinstance(cause, Mismatch | Ending))
    if command and (is_about_the_deal or may_lack_the_shim) and follows_seed(program) is False:
        return [IGNORES_SEED if takes_seed else NOT_SEEDED]
    if isinstance(cause, Crash | Ending):
        may_want_a_seed = command and not (takes_seed or got.output or got.was_stopped)
        advice = _on_ending(difference)
        return [NO_ARGUMENT, advice] if may_want_a_seed else [advice]
    if cause == Mismatch.RECORDING and not command:
        return [STALE_GOLDEN] if difference.expected else []
    if isinstance(cause, Mismatch) and is_deal:
        return [Topic.DEAL.advice]
    if isinstance(cause, Mismatch):
        return [UNSTEADY_CAUSES] if cause == Mismatch.ITSELF else []
    if invocation.is_variant and not is_deal:
        return []  # it would be about the game of 1979
    if isinstance(cause, Topic):
        return [cause.advice] if cause.advice else []
    return [SPACING if isinstance(cause, Spacing) else WORDING]


def _on_ending(difference: Difference) -> str:
    got, expected, session = difference.got, difference.expected, difference.case.session
    if b"UnicodeDecodeError" in got.errors:
        return BYTES
    if b"LeakSanitizer" in got.errors:
        return "Free what leaks, or set ASAN_OPTIONS=detect_leaks=0."
    if got.ending == Ending.FAILURE and not got.errors and b"\xff" in session.typed:
        return "Keep what getchar returns in an int: in a char, the byte 0xFF looks like EOF."
    if expected and got.ending != Ending.FAILURE and session.print_alike(got, expected):
        if expected.ending == Ending.INPUT_ENDED and got.crash != Crash.SANITIZER:
            return Topic.END_OF_INPUT.advice
        if got.crash == Crash.STATUS:
            return f"{Topic.EXIT.advice} In C, that takes `int main` and `return 0`."
    return ENDINGS[got.crash or got.ending]
