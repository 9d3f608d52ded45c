"""Kinds of option value that several commands take."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import TYPE_CHECKING

from gofish.engine.chance import MAX_SEED

if TYPE_CHECKING:
    from pathlib import Path


def number_between(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for the numbers from low to high."""

    def convert(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r:.40} is not a whole number from {low} to {high}")

    return convert


seed_number = number_between(0, MAX_SEED)


def add_number(
    parser: ArgumentParser, flag: str, limits: tuple[int, int], text: str, default: int
) -> None:
    """An option such as `--games N`, whose help gives its default."""
    text += f" (default: {default})"
    parser.add_argument(flag, type=number_between(*limits), default=default, metavar="N", help=text)


def word(text: str) -> str:
    """An argparse type for a choice, in which case and spaces do not matter."""
    return text.strip().lower()


def folder_path(text: str) -> "Path":
    """An argparse type for a path. A shell leaves the `~` in `--save=~/x` to us."""
    from pathlib import Path  # `gofish classic` starts sooner without it

    if not text.strip():
        raise ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises for an unknown user)


def file_path(text: str) -> "Path":
    path = folder_path(text)
    if text.rstrip(".").endswith(("/", os.sep)):
        raise ArgumentTypeError(f"{text} names a folder; give a file, as in {path / 'NAME'}")
    return path
