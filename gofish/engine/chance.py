"""Seeds, the generator of 1979, and the shuffle."""

import os
from collections.abc import Sequence
from typing import Protocol, TypeVar

from gofish.engine.cards import DECK, Card
from gofish.engine.numbers import whole_number
from gofish.errors import SettingsError

SEED_BYTES = 4
MAX_SEED = (1 << 8 * SEED_BYTES) - 1

MULTIPLIER = 1103515245
INCREMENT = 12345
DROPPED_BITS = 16
RAND_MAX = 0x7FFF

T = TypeVar("T")


class Chance(Protocol):
    """A source of random numbers, such as `random.Random` or `Rand1979`."""

    def randrange(self, stop: int, /) -> int:
        """A number from 0 to stop - 1."""


class Rand1979:
    """`srand` and `rand` of the Seventh Edition's C library."""

    def __init__(self, seed: int) -> None:
        self._state = whole_number(seed, "a seed")
        if not 0 <= self._state <= MAX_SEED:
            raise SettingsError(f"a seed is a whole number from 0 to {MAX_SEED}")

    def randrange(self, stop: int, /) -> int:
        """`rand() % stop`."""
        self._state = (self._state * MULTIPLIER + INCREMENT) & MAX_SEED
        return (self._state >> DROPPED_BITS & RAND_MAX) % stop


def fresh_seed() -> int:
    """A seed from the operating system: the clock could give two launches one deal."""
    return int.from_bytes(os.urandom(SEED_BYTES))


def seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else whole_number(seed, "a seed")


def checked_chance(chance: Chance) -> Chance:
    if isinstance(chance, type) or not hasattr(chance, "randrange"):
        raise SettingsError(f"chance must be a generator such as random.Random(1), not {chance!r}")
    return chance


def pick(chance: Chance, items: Sequence[T]) -> T:
    """One of the items. This uses up a number even when there is only one, as in 1979."""
    return items[chance.randrange(len(items))]


def shuffled_deck(chance: Chance) -> tuple[Card, ...]:  # (C: `setup`)
    """The 52 cards, shuffled as in 1979."""
    deck = list(DECK)
    for last in reversed(range(len(deck))):
        other = chance.randrange(last + 1)
        deck[other], deck[last] = deck[last], deck[other]
    return tuple(deck)
