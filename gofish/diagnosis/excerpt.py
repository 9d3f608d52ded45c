"""The evidence for a finding: the dialogue with the wrong line marked, and the error text."""

from collections.abc import Iterator
from itertools import groupby

from gofish.diagnosis.alignment import Alignment, Cause
from gofish.parity.command import STOPPED_BY_SHIM
from gofish.parity.compare import Difference, Mismatch
from gofish.parity.sessions import Crash, Ending
from gofish.parity.transcript import MANY, TYPED, interleave, lines_read
from gofish.system.text import printable, shared_start

CONTEXT_LINES = 24
MAX_WIDTH = 160
FIRST_ERRORS, LAST_ERRORS = 16, 8  # a sanitizer's cause comes first, and a traceback's last
LABELS: dict[Cause, tuple[str, str]] = {
    Mismatch.RECORDING: ("recording", "reference"),
    Mismatch.ITSELF: ("one run", "another"),
}


def marked_dialogue(
    difference: Difference, alignment: Alignment, cause: Cause, how_it_ended: str
) -> Iterator[str]:
    """The dialogue up to the place of the cause, and then both versions of that line."""
    typed, right_text = difference.case.session.typed, alignment.expected_text
    expected_at, got_at = alignment.causes[cause]
    wrong_text = right_text[:expected_at] + alignment.got_text[got_at:]
    if wrong_text != alignment.got_text:
        yield f"{'':12}(other findings are put right in the lines before the mark)"
    if not difference.got.ended_normally:
        how_it_ended = f"{difference.got.ending}, {how_it_ended}"
    expected = got = _dialogue(typed, wrong_text, how_it_ended)
    have_parted = not (right_text.startswith(wrong_text) or wrong_text.startswith(right_text))
    # To show how a run ended after it had gone wrong anyway, its own dialogue must do.
    if difference.expected and not (isinstance(cause, Crash | Ending) and have_parted):
        ending = difference.expected.ending
        status = 0 if ending == Ending.GAME_OVER else 1
        expected = _dialogue(typed, right_text, f"{ending}, exit status {status}")
    yield from _marked(expected, got, *LABELS.get(cause, ("reference", "candidate")))


def _marked(expected: list[str], got: list[str], right: str, wrong: str) -> Iterator[str]:
    same = shared_start(got, expected)
    context = list(_without_repeats(got[:same]))
    if len(context) > CONTEXT_LINES:
        yield f"{'':12}({len(context) - CONTEXT_LINES} earlier lines)"
    yield from (f"{'':12}{line:.{MAX_WIDTH}}" for line in context[-CONTEXT_LINES:])
    if got != expected:
        column = shared_start(got[same], expected[same])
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


def _without_repeats(dialogue: list[str]) -> Iterator[str]:
    """A typed line that gets the same reply again and again is shown once, with its count."""
    exchanges: list[list[str]] = [[]]
    for line in dialogue:
        if line.startswith(TYPED):
            exchanges.append([])
        exchanges[-1].append(line)
    for exchange, copies in groupby(exchanges):
        count = len(list(copies))
        if count >= MANY:
            yield from (*exchange, f"(that typed line and its reply come {count} times in a row)")
        else:
            yield from exchange * count


def _dialogue(typed: bytes, output: bytes, end: str) -> list[str]:
    return [*interleave(lines_read(typed, output), output), f"  [{end}]"]
