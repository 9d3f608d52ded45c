"""The ordinary games of an exam: whole games, typed with no trick and only everyday mistakes."""

from collections.abc import Iterator
from random import Random

from gofish.harness.parity.generate import ENOUGH_FOR_ANY_GAME, LABELS, MAX_PROCESS_ID, Typist
from gofish.harness.parity.port import Port, Screen
from gofish.harness.parity.sessions import Part, Session

GAMES_AT_EACH_LEVEL = 10
TO_PRO_LEVEL = b"n\np\n"
TYPO = b"x\n"
WITH_MISTAKES = (1, 2, 7, 8, 13, 14)  # three games at each level


class CarefulTypist(Typist):
    """Asks only for ranks in the hand, but for the mistakes at the start of a few games."""

    def __init__(self, chance: Random, screen: Screen, number: int) -> None:
        super().__init__(chance, screen)
        self._is_pro = number % 2 == 0
        self._errs = number in WITH_MISTAKES

    def _all_lines(self) -> Iterator[bytes]:
        yield from [b"n\n", b"p\n"] if self._is_pro else [b"n\n"]
        if self._errs:
            yield TYPO
        if self._errs and not self._is_pro:  # the pro level would remember it, which is a quirk
            hand, books = self._cards_shown()
            yield next(rank for rank in LABELS if rank not in hand + books) + b"\n"
        while True:
            hand, _ = self._cards_shown()
            yield self._chance.choice(hand or [b""]).lower() + b"\n"


def ordinary_games(seed: int) -> list[Session]:
    """The games. Each ends in spare input, so that a program with other cards can finish too."""
    games = []
    for number in range(1, 2 * GAMES_AT_EACH_LEVEL + 1):
        chance, screen = Random(f"ordinary game {seed} {number}"), Screen()
        game_seed = chance.randint(1, MAX_PROCESS_ID)
        typist = CarefulTypist(chance, screen, number)
        Port().play(game_seed, typist, screen)
        typed = typist.getvalue() + ENOUGH_FOR_ANY_GAME
        games.append(Session(typed, game_seed, name=str(number), part=Part.ORDINARY))
    return games


def is_pro(game: Session) -> bool:
    return game.typed.startswith(TO_PRO_LEVEL)
