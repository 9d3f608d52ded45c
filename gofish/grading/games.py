"""The ordinary games of an exam: whole games, typed with no mistake and no trick."""

from collections.abc import Iterator
from random import Random

from gofish.parity.generate import ENOUGH_FOR_ANY_GAME, MAX_PROCESS_ID, Typist
from gofish.parity.port import Port, Screen
from gofish.parity.sessions import Part, Session

GAMES_AT_EACH_LEVEL = 10
TO_PRO_LEVEL = b"n\np\n"


class CarefulTypist(Typist):
    """Asks only for ranks in the hand."""

    def __init__(self, chance: Random, screen: Screen, is_pro: bool) -> None:
        super().__init__(chance, screen)
        self._is_pro = is_pro

    def _all_lines(self) -> Iterator[bytes]:
        yield b"n\n"
        if self._is_pro:
            yield b"p\n"
        while True:
            hand, _ = self._cards_shown()
            yield self._chance.choice(hand or [b""]).lower() + b"\n"


def ordinary_games(seed: int) -> list[Session]:
    """Each ends in spare input, so that a program with other cards can finish too."""
    games = []
    for number in range(1, 2 * GAMES_AT_EACH_LEVEL + 1):
        chance, screen = Random(f"ordinary game {seed} {number}"), Screen()
        game_seed = chance.randint(1, MAX_PROCESS_ID)
        typist = CarefulTypist(chance, screen, is_pro=number % 2 == 0)
        Port().play(game_seed, typist, screen)
        typed = typist.getvalue() + ENOUGH_FOR_ANY_GAME
        games.append(Session(typed, game_seed, name=str(number), part=Part.ORDINARY))
    return games


def is_pro(game: Session) -> bool:
    return game.typed.startswith(TO_PRO_LEVEL)
