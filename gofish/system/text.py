"""Text for people: safe to show on a terminal, and in good English."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence

JOINERS = "\u200c\u200d"  # invisible, but Persian, the Indic scripts and emoji need them
FIRST_ERRORS, LAST_ERRORS = 16, 8  # a compiler's cause comes first, and a traceback's last
ERROR_WIDTH = 320
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")  # controls, formatting, stray bytes, breaks


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none can act on a terminal."""
    return "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)


def error_lines(errors: bytes) -> list[str]:
    """What a program wrote to standard error, cut short."""
    lines = errors.decode(errors="replace").expandtabs().splitlines()
    lines = [line for line in lines if line.strip()]
    left_out = len(lines) - FIRST_ERRORS - LAST_ERRORS
    if left_out > 1:
        lines[FIRST_ERRORS:-LAST_ERRORS] = [f"({left_out} more lines)"]
    return [printable(line[:ERROR_WIDTH]) for line in lines]


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def listed_briefly(items: Iterable[object], most: int = 5) -> str:
    """`listed`, in order, with `more` in place of the last of many."""
    names = sorted(map(str, items))
    if len(names) > most:
        names = [*names[:most], "more"]
    return listed(names) if names else ""


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:].removesuffix('.')}."


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the start that two sequences of one type share, found by halving."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES and char not in JOINERS
