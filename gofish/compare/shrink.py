"""Cutting a failing input down to a short one that still fails."""

from bisect import bisect_left
from collections.abc import Callable

from gofish.compare.runs import lines_of

MAX_TRIES = 300
MAX_IN_VAIN = 40  # in a row; then nearly all of the input is needed


def shrink(typed: bytes, still_fails: Callable[[bytes], bool]) -> bytes:
    """Drop the tail, then stretches of lines and of bytes, for as long as that helps."""
    tried, in_vain = {typed}, 0

    def fails(pieces: list[bytes]) -> bool:
        nonlocal in_vain
        attempt = b"".join(pieces)
        if attempt in tried or len(tried) > MAX_TRIES or in_vain >= MAX_IN_VAIN:
            return False
        tried.add(attempt)
        in_vain = 0 if still_fails(attempt) else in_vain + 1
        return in_vain == 0

    while True:
        lines = _without_stretches(_shortest_start(lines_of(typed), fails), fails)
        shorter = b"".join(_without_stretches([bytes([byte]) for byte in b"".join(lines)], fails))
        if shorter == typed:
            return typed
        typed = shorter


def _shortest_start(pieces: list[bytes], fails: Callable[[list[bytes]], bool]) -> list[bytes]:
    """What is typed after a difference seldom undoes it, so the cut is looked for by halving."""
    return pieces[: bisect_left(range(len(pieces)), True, key=lambda n: fails(pieces[:n]))]


def _without_stretches(pieces: list[bytes], fails: Callable[[list[bytes]], bool]) -> list[bytes]:
    size = len(pieces)
    while size := size // 2:
        start = 0
        while start < len(pieces):
            if fails(rest := pieces[:start] + pieces[start + size :]):
                pieces = rest
            else:
                start += size
    return pieces
