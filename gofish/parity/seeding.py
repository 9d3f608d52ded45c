"""Whether the seed reaches a program, and giving it as an argument if not."""

from gofish.parity.command import SEED, Command
from gofish.parity.compare import Program
from gofish.parity.generate import WHOLE_GAME
from gofish.parity.sessions import Session


def seeded(bare: Command) -> Command:
    """Find the way to seed a program: the shim alone, an argument, or the option --seed.

    If none works, it gets the argument, so that the report shows what it does with that.
    """
    ways = [bare._replace(words=[*bare.words, *more]) for more in ([], [SEED], ["--seed", SEED])]
    for command in ways:
        first = command.run(Session(1, b"n\n"))
        if first.was_stopped:  # each further try would take the whole time limit
            break
        if _varies_with_the_seed_alone(command, b"n\n", first.output):
            return command
    return ways[1]


def follows_seed(program: Program) -> bool | None:
    """Whether one seed gives the same game twice, and another a different one.

    None if the program prints nothing to judge by, or has to be stopped.
    """
    first = program.run(Session(1, WHOLE_GAME))
    if first.was_stopped or not first.output:
        return None
    return _varies_with_the_seed_alone(program, WHOLE_GAME, first.output)


def _varies_with_the_seed_alone(program: Program, typed: bytes, for_seed_1: bytes) -> bool:
    other, again = (program.run(Session(seed, typed)) for seed in (2, 1))
    return for_seed_1 == again.output != other.output
