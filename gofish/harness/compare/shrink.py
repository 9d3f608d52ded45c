"""Cutting a failing input down to a short one that still fails.

The number of tries is bounded, so the time is in proportion to the size of the input.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from gofish.harness.compare.runs import lines_of

MAX_TRIES = 300
MAX_IN_VAIN = 40  # in a row; then nearly all of the input is needed


class Tries:
    """Tries shorter inputs, each at most once, until it has tried enough."""

    def __init__(self, still_fails: Callable[[bytes], bool]) -> None:
        self._still_fails = still_fails
        self._digests: set[bytes] = set()
        self._in_vain = 0

    @property
    def are_left(self) -> bool:
        return len(self._digests) < MAX_TRIES and self._in_vain < MAX_IN_VAIN

    def fails(self, attempt: bytes) -> bool:
        digest = hashlib.sha256(attempt).digest()
        if digest in self._digests or not self.are_left:
            return False
        self._digests.add(digest)
        has_failed = self._still_fails(attempt)
        self._in_vain = 0 if has_failed else self._in_vain + 1
        return has_failed


def shrink(typed: bytes, still_fails: Callable[[bytes], bool]) -> bytes:
    """Drop the tail, then stretches of lines and of bytes, for as long as that helps."""
    tries = Tries(still_fails)
    while True:
        lines = _without_stretches(lines_of(_shortest_start(typed, tries)), tries)
        single_bytes = [bytes([byte]) for byte in b"".join(lines)]
        shorter = b"".join(_without_stretches(single_bytes, tries))
        if shorter == typed or not tries.are_left:
            return shorter
        typed = shorter


def _shortest_start(typed: bytes, tries: Tries) -> bytes:
    """What is typed after a difference seldom undoes it, so the cut is looked for by halving."""
    *cuts, whole = accumulate(map(len, lines_of(typed)), initial=0)
    first_failing = bisect_left(cuts, True, key=lambda cut: tries.fails(typed[:cut]))
    return typed[: [*cuts, whole][first_failing]]


def _without_stretches(pieces: list[bytes], tries: Tries) -> list[bytes]:
    """Try to drop each half, then each quarter, and so on."""
    size = len(pieces) // 2
    while size and tries.are_left:
        start = 0
        while start < len(pieces) and tries.are_left:
            end = start + size
            is_same_try_as_last = start > 0 and pieces[start:end] == pieces[start - size : start]
            if not is_same_try_as_last and tries.fails(b"".join(pieces[:start] + pieces[end:])):
                del pieces[start:end]
            else:
                start = end
        size //= 2
    return pieces
