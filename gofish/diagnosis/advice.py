"""What to do about a fault."""

from collections.abc import Iterator
from types import MappingProxyType

from gofish.diagnosis.alignment import EXTRA_TEXT, MISDIRECTED
from gofish.diagnosis.topics import Topic
from gofish.parity.command import SEED, UNCAUGHT
from gofish.parity.compare import STALE, UNSTEADY, Fault
from gofish.parity.sessions import OPENING, Ending

NOT_GO_FISH = (
    "The reference does not play the 1979 dialogue, which starts with the line `instructions?`."
    " --reference is for Go Fish programs only."
)
NOT_SEEDED = (
    f"The program could not be seeded. Without {SEED} in its command, it must be dynamically"
    " linked and take all its chance from C's srand and rand. Any other program takes the seed as"
    f" an argument: write {SEED} where that goes."
)
IGNORES_SEED = f"Its deal does not follow from {SEED}. Start the generator from that, not a clock."
UNSTEADY_CAUSES = "Look for memory that is read before it is set, or a use of the clock."
STALE_GOLDEN = (
    "This golden is stale. If fish.c changed on purpose, record it again with `gofish golden`,"
    " adding --goldens for a folder of your own."
)
SPACING = (
    "Only white space differs, but every byte counts. Each rank in a list has a space after it,"
    " the last too; a prompt ends in a space and no newline; a line ends in \\n alone."
)
EXTRA = "Print only the game on standard output. Anything else can go to standard error."
TO_OUTPUT = "The whole game goes to standard output, its prompts and its what? too."
NO_ARGUMENT = f"If it takes the seed as an argument, write {SEED} in the command where that goes."
WORDING = "Print each message exactly as docs/classic.md gives it, capitals and punctuation too."
BYTES = "The input is bytes, and need not be UTF-8. In Python, read sys.stdin.buffer."
ENDINGS = MappingProxyType(
    {
        Ending.HANG: "Look for a loop that never ends. If it is only slow, raise --timeout.",
        Ending.SPIN: Topic.END_OF_INPUT.advice,
        Ending.FLOOD: "Look for a loop that prints and never ends.",
        Ending.FAILURE: "Status 1 is for the end of input, but something else made it give up.",
        Ending.CRASH: "A game ends with status 0, or with status 1 when its input runs out.",
    }
)


def advice_on(fault: Fault, command: str | None) -> Iterator[str]:
    """`command` is the culprit's, if the user gave it."""
    is_deal = fault.is_about_the_deal
    if command and fault.culprit == "reference" and not fault.got.output.startswith(OPENING):
        yield NOT_GO_FISH
        return
    if command and is_deal and (fault.ignores_seed or fault.verdict == UNSTEADY):
        yield IGNORES_SEED if SEED in command else NOT_SEEDED
    if fault.verdict == STALE and not command:
        yield from [STALE_GOLDEN] if fault.expected else []
    elif fault.verdict in (STALE, UNSTEADY):
        yield from [Topic.DEAL.advice] if is_deal else []
        yield from [UNSTEADY_CAUSES] if fault.verdict == UNSTEADY and not is_deal else []
    elif fault.verdict == fault.got.ending:
        is_silent = command and SEED not in command and not fault.got.output
        yield from [NO_ARGUMENT] if is_silent and not fault.got.was_stopped else []
        yield _on_ending(fault)
    elif slip := fault.slip:
        wording = {EXTRA_TEXT: EXTRA, MISDIRECTED: TO_OUTPUT}.get(slip.name, WORDING)
        yield slip.topic.advice if slip.topic else SPACING if slip.is_white_space else wording


def _on_ending(fault: Fault) -> str:
    got, expected = fault.got, fault.expected
    if b"UnicodeDecodeError" in got.errors:
        return BYTES
    if got.ending == Ending.FAILURE and not got.errors and b"\xff" in fault.case.session.typed:
        return "Keep what getchar returns in an int: in a char, the byte 0xFF looks like EOF."
    if b"LeakSanitizer" in got.errors:
        return "Free what leaks, or set ASAN_OPTIONS=detect_leaks=0."
    if b"Sanitizer" in got.errors or b"runtime error:" in got.errors:
        return "The sanitizer found a fault in the program. Build it with -g to see the line."
    meets_the_end = expected and expected.ending == Ending.INPUT_ENDED and fault.has_the_right_text
    if meets_the_end and got.ending == Ending.CRASH:
        return Topic.END_OF_INPUT.advice
    if fault.has_the_right_text and got.ending == Ending.CRASH and "status" in got.detail:
        return f"{Topic.EXIT.advice} In C, that takes `int main` and `return 0`."
    if got.detail.startswith("signal"):
        return "To find the line, build it with -g -fsanitize=address,undefined and replay."
    return "Mend the error that it reports." if got.detail == UNCAUGHT else ENDINGS[got.ending]
