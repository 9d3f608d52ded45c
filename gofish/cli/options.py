"""Kinds of option value that several commands take."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import TYPE_CHECKING

from gofish.engine.chance import MAX_SEED

if TYPE_CHECKING:
    from pathlib import Path


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for the numbers from low to high."""

    def convert(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r:.40} is not a whole number from {low} to {high}")

    return convert


seed_number = whole_number(0, MAX_SEED)


def word(text: str) -> str:
    """An argparse type for a choice, in which case and spaces do not matter."""
    return text.strip().lower()


def file_path(text: str) -> "Path":
    """An argparse type for a path."""
    from pathlib import Path  # `gofish classic` starts sooner without it

    return Path(text)
