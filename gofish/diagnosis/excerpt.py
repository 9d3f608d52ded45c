"""The evidence for a finding: the dialogue, with the wrong line marked."""

from collections.abc import Iterator
from itertools import groupby

from gofish.compare.excerpt import MARGIN, last_lines, marked
from gofish.compare.pair import Mismatch
from gofish.compare.runs import Fault
from gofish.diagnosis.alignment import Alignment, Cause
from gofish.parity.command import Crash
from gofish.parity.sessions import ENDINGS, GameDifference, Stale
from gofish.parity.transcript import MANY, TYPED, interleave, lines_read
from gofish.system.text import shared_start

LABELS: dict[Cause, tuple[str, str]] = {
    Stale.RECORDING: ("recording", "reference"),
    Mismatch.ITSELF: ("one run", "another"),
}


def marked_dialogue(
    difference: GameDifference, alignment: Alignment, cause: Cause, ending: str
) -> Iterator[str]:
    """The dialogue up to the place of the cause, and then both versions of that line."""
    typed, right_text = difference.case.typed, alignment.expected_text
    expected_at, got_at = alignment.causes[cause]
    wrong_text = right_text[:expected_at] + alignment.got_text[got_at:]
    if wrong_text != alignment.got_text:
        yield f"{MARGIN}(other findings are put right in the lines before the mark)"
    if difference.got.fault:
        ending = f"{difference.got.fault}, {ending}"
    expected = got = _dialogue(typed, wrong_text, ending)
    have_parted = not (right_text.startswith(wrong_text) or wrong_text.startswith(right_text))
    # To show how a run ended after it had gone wrong anyway, its own dialogue must do.
    if difference.expected and not (isinstance(cause, Crash | Fault) and have_parted):
        status = 1 if difference.expected.status else 0
        expected = _dialogue(typed, right_text, f"{ENDINGS[status]}, exit status {status}")
    same = shared_start(got, expected)
    yield from last_lines(list(_without_repeats(got[:same])))
    if got != expected:
        yield from marked(expected[same], got[same], LABELS.get(cause, ("reference", "candidate")))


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
