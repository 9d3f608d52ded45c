"""The evidence for a finding: the dialogue, with the wrong line marked."""

from collections.abc import Iterator
from itertools import groupby

from gofish.harness.compare.excerpt import CONTEXT_LINES, last_lines, marked
from gofish.harness.compare.runs import Mismatch
from gofish.harness.parity.sessions import ENDINGS, GameDifference, Stale
from gofish.harness.parity.transcript import MANY, TYPED, interleave, lines_read
from gofish.harness.parity.wrong_line import outputs_of
from gofish.system.text import shared_start

LABELS: dict[str, tuple[str, str]] = {
    Stale.RECORDING: ("recording", "reference"),
    Mismatch.ITSELF: ("one run", "another"),
}


def marked_dialogue(difference: GameDifference, ending: str) -> Iterator[str]:
    """The dialogue up to its first wrong line, and then both versions of that line."""
    typed, outputs = difference.case.typed, outputs_of(difference)
    if difference.got.fault:
        ending = f"{difference.got.fault}, {ending}"
    expected = got = _dialogue(typed, outputs.got, ending)
    if difference.expected:
        status = 1 if difference.expected.status else 0
        expected = _dialogue(typed, outputs.expected, f"{ENDINGS[status]}, exit status {status}")
    same = shared_start(got, expected)
    shown = list(_without_repeats(got[:same]))[-CONTEXT_LINES:]
    earlier = same - sum(lines for _, lines in shown)
    yield from last_lines([text for text, _ in shown], earlier)
    if got != expected:
        labels = LABELS.get(difference.verdict, ("reference", "candidate"))
        yield from marked(expected[same], got[same], labels)


def _without_repeats(dialogue: list[str]) -> Iterator[tuple[str, int]]:
    """Each line to show, with the number of lines that it stands for.

    A typed line that gets the same reply again and again is shown once, with its count.
    """
    exchanges: list[list[str]] = [[]]
    for line in dialogue:
        if line.startswith(TYPED):
            exchanges.append([])
        exchanges[-1].append(line)
    for exchange, copies in groupby(exchanges):
        count = len(list(copies))
        yield from ((line, 1) for line in (exchange if count >= MANY else exchange * count))
        if count >= MANY:
            note = f"(that typed line and its reply come {count} times in a row)"
            yield note, len(exchange) * (count - 1)


def _dialogue(typed: bytes, output: bytes, end: str) -> list[str]:
    return [*interleave(lines_read(typed, output), output), f"  [{end}]"]
