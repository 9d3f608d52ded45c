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
        follows = follows_seed(command, typed=b"n\n")
        if follows:
            return command
        if follows is None:  # each further try would take the whole time limit
            break
    return ways[1]


def follows_seed(program: Program, typed: bytes = WHOLE_GAME) -> bool | None:
    """Whether one seed gives the same game twice, and another a different one.

    None if the program has to be stopped.
    """
    first = program.run(Session(1, typed))
    if first.was_stopped:
        return None
    if not first.output:
        return False
    other, again = (program.run(Session(seed, typed)) for seed in (2, 1))
    return first.output == again.output != other.output
