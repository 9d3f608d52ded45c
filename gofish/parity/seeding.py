"""Whether the seed reaches a program, and giving it as an argument if not."""

from gofish.parity.command import SEED, Command
from gofish.parity.compare import Program
from gofish.parity.generate import WHOLE_GAME
from gofish.parity.sessions import Session


def seeded(bare: Command) -> Command:
    """A program gets the seed as its argument, unless the shim alone is enough to seed it."""
    return bare if follows_seed(bare, typed=b"n\n") else bare._replace(words=[*bare.words, SEED])


def follows_seed(program: Program, typed: bytes = WHOLE_GAME) -> bool | None:
    """Whether one seed gives the same game twice, and another a different one.

    None if the program prints nothing to judge by, or has to be stopped.
    """
    first = program.run(Session(1, typed))
    if first.was_stopped or not first.output:
        return None
    other, again = (program.run(Session(seed, typed)) for seed in (2, 1))
    return first.output == again.output != other.output
