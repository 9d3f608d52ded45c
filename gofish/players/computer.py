"""The computer player and its levels."""

from collections.abc import Sequence

from gofish.cards import Rank
from gofish.chance import Chance, Rand1979, fresh_seed, pick
from gofish.errors import SettingsError
from gofish.events import Ask, View
from gofish.players.memory import Memory
from gofish.players.player import Player

LEVELS = ("easy", "pro")
DEFAULT_LEVEL = "pro"


class ComputerPlayer(Player):
    """Plays at a level, which may change in mid-game. `easy` and `pro` are those of 1979."""

    def __init__(self, level: str = DEFAULT_LEVEL, chance: Chance | None = None) -> None:
        self.level = checked_level(level)
        self._chance = chance or Rand1979(fresh_seed())
        self._memory: Memory | None = None

    def choose(self, view: View) -> Ask:
        return self._choose_as_pro(view) if self.level == "pro" else self._choose_as_easy(view)

    def overhear(self, view: View, seat: int, rank: Rank) -> None:
        """Note that a seat named a rank in a refused ask, which no history records."""
        self._recall(view).note_shown(seat, rank)

    def _choose_as_easy(self, view: View) -> Ask:
        """Any rank in the hand."""
        return self._any_of(_honest_asks(view, pick(self._chance, _ranks(view))))

    def _choose_as_pro(self, view: View) -> Ask:
        """A rank that an opponent has shown, or else one not asked for lately."""
        memory = self._recall(view)
        ranks = _ranks(view)
        shown = [
            ask
            for ask in view.legal_asks
            if memory.seen[ask.target][ask.rank] and ask.rank in ranks
        ]
        if shown:
            rank = min(ask.rank for ask in shown)
            asks = [ask for ask in _honest_asks(view, rank) if ask in shown]
        else:
            lowest = min(map(memory.recency, ranks))
            rank = pick(self._chance, [rank for rank in ranks if memory.recency(rank) == lowest])
            asks = _honest_asks(view, rank)
        return self._any_of([ask for ask in asks if ask not in memory.missed[ask.target]] or asks)

    def _any_of(self, asks: Sequence[Ask]) -> Ask:
        """Choose the opponent and suit. 1979 had no such choice, and spent no number on it."""
        return asks[0] if len(asks) == 1 else pick(self._chance, asks)

    def _recall(self, view: View) -> Memory:
        if self._memory is None or not self._memory.follows(view):
            self._memory = Memory(view)
        self._memory.catch_up(view)
        return self._memory


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise SettingsError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    return level


def _ranks(view: View) -> list[Rank]:
    return sorted({card.rank for card in view.hand})


def _honest_asks(view: View, rank: Rank) -> list[Ask]:
    """The legal asks for a rank, less the bluffs."""
    return [
        ask for ask in view.legal_asks if ask.rank == rank and (rank, ask.suit) not in view.hand
    ]
