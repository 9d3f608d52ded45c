"""Kinds of option value that several commands take."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from gofish.engine.chance import MAX_SEED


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
