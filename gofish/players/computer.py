"""The computer player and its levels."""

from functools import cached_property

from gofish.engine.cards import Rank
from gofish.engine.chance import Chance, Rand1979, checked_chance, fresh_seed, pick
from gofish.engine.events import Ask, View
from gofish.errors import IllegalAskError, SettingsError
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

    @property
    def level(self) -> str:  # (C: `sharp`)
        return self._level

    @level.setter
    def level(self, level: str) -> None:
        self._level = checked_level(level)

    def choose(self, view: View) -> Ask:
        if not view.legal_asks:
            raise IllegalAskError("it is not this seat's turn to ask")
        if self.level == "expert":
            return self._expert.choose(view)
        asks = self._pro_asks(view) if self.level == "pro" else self._easy_asks(view)
        if len(asks) > 1:
            missed = self._memory.notes_for(view).missed
            asks = [ask for ask in asks if ask not in missed[ask.target]] or asks
        # 1979 had no choice of opponent or suit, and so spent no random number on one.
        return asks[0] if len(asks) == 1 else pick(self._chance, asks)

    def overhear(self, view: View, seat: int, rank: Rank) -> None:
        """Note that a seat named a rank in a refused ask, which no history records."""
        self._memory.notes_for(view).note_shown(seat, rank)

    @cached_property
    def _expert(self) -> Player:
        from gofish.players.expert.policy import Expert  # the 1979 game starts sooner without it

        return Expert()

    def _easy_asks(self, view: View) -> list[Ask]:
        """The asks for any one rank in the hand."""
        return _honest_asks(view, pick(self._chance, _ranks(view)))

    def _pro_asks(self, view: View) -> list[Ask]:
        """The asks for what an opponent has shown, or else for a rank not tried lately."""
        memory, ranks = self._memory.notes_for(view), _ranks(view)
        if asks := _traced_asks(view, memory) or _shown_asks(view, memory, ranks):
            return asks
        return _honest_asks(view, pick(self._chance, memory.least_recent(ranks)))


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise SettingsError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    return level


def _ranks(view: View) -> list[Rank]:
    return sorted({card.rank for card in view.hand})


def _traced_asks(view: View, memory: Memory) -> list[Ask]:
    return [ask for ask in view.legal_asks if ask in memory.traced] if memory.traced else []


def _shown_asks(view: View, memory: Memory, ranks: list[Rank]) -> list[Ask]:
    """The asks for the first rank in the hand that an opponent has shown, if there is one."""
    shown = [ask for ask in view.legal_asks if memory.seen[ask.target][ask.rank]]
    if shown and (wanted := {ask.rank for ask in shown}.intersection(ranks)):
        return [ask for ask in _honest_asks(view, min(wanted)) if ask in shown]
    return []


def _honest_asks(view: View, rank: Rank) -> list[Ask]:
    """The legal asks for a rank, less the bluffs."""
    return [
        ask for ask in view.legal_asks if ask.rank == rank and (rank, ask.suit) not in view.hand
    ]
