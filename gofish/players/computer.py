"""The computer player. Its level chooses a rank, and `aim` makes an ask of that."""

from functools import cached_property

from gofish.engine.cards import Rank
from gofish.engine.chance import Chance, Rand1979, checked_chance, fresh_seed
from gofish.engine.events import Ask, View
from gofish.errors import IllegalAskError, SettingsError
from gofish.players import easy, pro
from gofish.players.aim import Aim
from gofish.players.follower import Follower
from gofish.players.memory import Memory
from gofish.players.player import Player

LEVELS = ("easy", "pro", "expert")
DEFAULT_LEVEL = "pro"


class ComputerPlayer(Player):
    """Plays at a level, which may change in mid-game. `easy` and `pro` are those of 1979."""

    def __init__(self, level: str = DEFAULT_LEVEL, chance: Chance | None = None) -> None:
        self.level = level
        self._chance = Rand1979(fresh_seed()) if chance is None else checked_chance(chance)
        self._memory = Follower(Memory)
        self._aim = Aim(self._chance)

    @property
    def level(self) -> str:  # (C: `sharp`)
        return self._level

    @level.setter
    def level(self, level: str) -> None:
        self._level = checked_level(level)

    def choose(self, view: View) -> Ask:  # (C: `think`)
        if not view.legal_asks:
            raise IllegalAskError("it is not this seat's turn to ask, or the game is over")
        if self.level == "expert":
            return self._expert.choose(view)
        ranks = sorted({card.rank for card in view.hand})  # (C: `LIVE`)
        if self.level == "easy":
            return self._aim.at_rank(view, easy.choose_rank(ranks, self._chance))
        if ask := self._aim.at_traced_card(view):
            return ask
        memory = self._memory.notes_for(view)  # this counts the moves since it last chose
        rank = pro.choose_rank(ranks, memory, self._chance)
        return self._aim.at_rank(view, rank, memory.who_showed(rank))

    def overhear(self, view: View, seat: int, rank: Rank) -> None:
        """Note that a seat named a rank in a refused ask, which no history records."""
        self._memory.notes_for(view).note_shown(seat, rank)

    @cached_property
    def _expert(self) -> Player:
        from gofish.players.expert.policy import Expert  # the 1979 game starts sooner without it

        return Expert()


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise SettingsError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    return level
