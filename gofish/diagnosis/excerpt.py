"""The evidence for a fault: the dialogue with the wrong line marked, and the error text."""

from collections.abc import Iterator, Sequence

from gofish.parity.compare import STALE, UNSTEADY, Fault
from gofish.parity.sessions import STOPPED_BY_SHIM, Ending, Run
from gofish.parity.transcript import interleave, lines_read
from gofish.system.text import printable

CONTEXT_LINES = 24
MAX_WIDTH = 160
DEATHS = (Ending.CRASH, Ending.FAILURE, Ending.HANG)
FIRST_ERRORS, LAST_ERRORS = 16, 8  # a sanitizer's cause comes first, and a traceback's last


def marked_dialogue(fault: Fault) -> Iterator[str]:
    """The dialogue up to the slip, and then both versions of its line."""
    labels = {STALE: ("recording", "reference"), UNSTEADY: ("one run", "another")}
    right, wrong = labels.get(fault.verdict, ("reference", "candidate"))
    expected, got = _both_dialogues(fault)
    if _hides_other_slips(fault):
        yield f"{'':12}(other findings are put right in the lines before the mark)"
    same = _alike_for(got, expected)
    if same > CONTEXT_LINES:
        yield f"{'':12}({same - CONTEXT_LINES} earlier lines)"
    yield from (f"{'':12}{line:.{MAX_WIDTH}}" for line in got[:same][-CONTEXT_LINES:])
    if got != expected:
        column = _alike_for(got[same], expected[same])
        start = max(0, column - MAX_WIDTH // 2)
        yield f"- {right:<10}{expected[same][start:]:.{MAX_WIDTH}}"
        yield f"+ {wrong:<10}{got[same][start:]:.{MAX_WIDTH}}"
        yield f"{'':12}{'^':>{column - start + 1}}"


def error_lines(errors: bytes) -> list[str]:
    """What a program wrote to standard error, cut short and safe to print."""
    lines = errors.removesuffix(STOPPED_BY_SHIM).decode(errors="replace").expandtabs().splitlines()
    lines = [line for line in lines if line.strip()]
    if (left_out := len(lines) - FIRST_ERRORS - LAST_ERRORS) > 1:
        lines[FIRST_ERRORS:-LAST_ERRORS] = [f"({left_out} more lines)"]
    return [printable(line[: 2 * MAX_WIDTH]) for line in lines]


def _hides_other_slips(fault: Fault) -> bool:
    if not fault.slip or fault.verdict in DEATHS:
        return False
    reading, slip = fault.reading(), fault.slip
    return reading.expected_text[: slip.expected_at] != reading.got_text[: slip.got_at]


def _both_dialogues(fault: Fault) -> tuple[list[str], list[str]]:
    reading, typed = fault.reading(), fault.case.session.typed
    expected, got = reading.expected_text, reading.got_text
    has_died = fault.verdict in DEATHS
    if fault.expected is None or (has_died and not expected.startswith(got)):
        own = _dialogue(typed, got, _end(fault.got))
        return own, own
    if fault.slip and not has_died:  # other slips may come before this one
        got = expected[: fault.slip.expected_at] + got[fault.slip.got_at :]
    is_recording = fault.verdict == STALE  # which keeps no exit status
    return (
        _dialogue(typed, expected, _end(fault.expected, is_trusted=True)),
        _dialogue(typed, got, _end(fault.got, is_trusted=is_recording)),
    )


def _end(run: Run, is_trusted: bool = False) -> str:
    """A faulty program's status 0 need not mean that a game is over, so only that is told."""
    words = [run.ending] if is_trusted or not run.is_sound else []
    return printable(", ".join(filter(None, [*words, run.detail])))


def _dialogue(typed: bytes, output: bytes, end: str) -> list[str]:
    return [*interleave(lines_read(typed, output), output), f"  [{end}]"]


def _alike_for(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the start that the two share."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
