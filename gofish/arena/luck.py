"""Seeding the chance that a bot may use, so that one seed gives one result."""

import random
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any


def reseed(seed: float | str, keepsakes: Iterable[object] = ()) -> None:
    """Seed the shared generators, and any among the things that a bot keeps between games."""
    numpy = _tame()
    random.seed(seed)
    if numpy:
        numpy.seed(int(random.Random(seed).random() * 2**32))
    for thing in keepsakes:
        if isinstance(thing, random.Random) or (numpy and isinstance(thing, numpy.RandomState)):
            thing.seed(random.getrandbits(32))
        elif numpy and isinstance(thing, numpy.Generator):
            thing.bit_generator.state = type(thing.bit_generator)(random.getrandbits(64)).state


@cache
def _tame() -> Any:
    """Make new generators that are given no seed take one from `random`. Returns `numpy.random`.

    This is done only in a bot's own process.
    """

    def or_shared(seed: Any) -> Any:
        return random.getrandbits(64) if seed is None else seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, or_shared(a), version)

    real_seed = random.Random.seed
    random.Random.seed = seed  # type: ignore[method-assign]
    with suppress(ImportError):
        numpy: Any = import_module("numpy.random")
        real_rng = numpy.default_rng
        numpy.default_rng = lambda seed=None: real_rng(or_shared(seed))
        return numpy
    return None
