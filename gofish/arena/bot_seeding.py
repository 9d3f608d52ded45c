"""Seeding the chance that a bot may use, so that one seed gives one result.

All this happens only in a worker, where it disturbs nobody else.
"""

import gc
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from gofish.arena.bots import bot_class


def seed_bots(names: Sequence[str], contest_seed: int, game_seed: float) -> None:
    """Seed the shared generators, and those that the bots made as they were imported."""
    for number, generator in enumerate(_load(tuple(names), contest_seed)):
        seed = random.Random(f"{game_seed} {number}").getrandbits(32)
        if hasattr(generator, "bit_generator"):
            generator.bit_generator.state = type(generator.bit_generator)(seed).state
        else:
            generator.seed(seed)
    _seed_shared(game_seed)


@cache
def _load(names: tuple[str, ...], seed: int) -> list[Any]:
    """Import the bots, and return the generators that this made, in an order that repeats."""
    _replace_entropy()
    _seed_shared(seed)
    before = _generators()
    for name in names:
        bot_class(name)
    return sorted(_generators() - before, key=lambda generator: generator.random())


def _generators() -> set[Any]:
    numpy = _numpy_random()
    kinds = (random.Random, numpy.RandomState, numpy.Generator) if numpy else (random.Random,)
    found = {thing for thing in gc.get_objects() if issubclass(type(thing), kinds)}
    return {one for one in found if not isinstance(one, random.SystemRandom)}


def _seed_shared(seed: float) -> None:
    numpy = _numpy_random()
    random.seed(seed)
    if numpy:
        numpy.seed(random.Random(seed).getrandbits(32))


@cache
def _replace_entropy() -> None:
    """From now on, a generator that is given no seed takes one from `random`."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, random.getrandbits(64) if a is None else a, version)

    real_seed = random.Random.seed
    random.Random.seed = seed  # type: ignore[method-assign]
    if numpy := _numpy_random():
        numpy.bit_generator.randbits = random.getrandbits


@cache
def _numpy_random() -> Any:
    """`numpy.random`, if there is one."""
    with suppress(ImportError):
        return import_module("numpy.random")
    return None
