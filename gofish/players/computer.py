"""The computer of 1979. Read it beside `think` in legacy/fish.c.

What 1979 did not have is kept apart: `targeting` picks an opponent and a suit where there is a
choice of them, and `expert` is a newer level.
"""

from collections.abc import Sequence
from functools import cached_property

from gofish.engine.cards import RANKS, Rank
from gofish.engine.chance import Chance, Rand1979, checked_chance, fresh_seed, pick
from gofish.engine.events import Ask, Asked, Drew, Event, View
from gofish.errors import IllegalAskError, SettingsError
from gofish.players.history_reader import HistoryReader
from gofish.players.player import Player
from gofish.players.targeting import Targeting

LEVELS = ("easy", "pro", "expert")
DEFAULT_LEVEL = "pro"
SEEN_WRAPS_AT = 256  # the count was one byte
JUST_ASKED = 100  # (C: `FRESH`)


class ComputerPlayer(Player):
    """Plays at a level, which may change in mid-game. `easy` and `pro` are those of 1979.

    >>> ComputerPlayer("expert").choose(Game(seed=1).view(0))
    Ask(target=1, rank=<Rank.FIVE: 5>, suit=None)
    """

    def __init__(self, level: str = DEFAULT_LEVEL, chance: Chance | None = None) -> None:
        self.level = level
        self._chance = Rand1979(fresh_seed()) if chance is None else checked_chance(chance)
        self._memory = HistoryReader(Memory)
        self._targeting = Targeting(self._chance)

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
            return self._targeting.ask_for_rank(view, pick(self._chance, ranks))
        if ask := self._targeting.ask_for_traced_card(view):  # never in 1979
            return ask
        memory = self._memory.notes_for(view)
        rank = self._choose_like_a_pro(ranks, memory)
        return self._targeting.ask_for_rank(view, rank, memory.who_showed(rank))

    def overhear(self, view: View, seat: int, rank: Rank) -> None:
        """Note that a seat named a rank in a refused ask, which no history records."""
        self._memory.notes_for(view).note_shown(seat, rank)

    def _choose_like_a_pro(self, ranks: Sequence[Rank], memory: "Memory") -> Rank:  # (C: `think`)
        """The first of the ranks that an opponent has shown, or else one not tried lately."""
        for rank in ranks:
            if memory.who_showed(rank):
                return rank
        lowest = min(memory.recency[rank] for rank in ranks)
        return pick(self._chance, [rank for rank in ranks if memory.recency[rank] == lowest])

    @cached_property
    def _expert(self) -> Player:
        from gofish.players.expert.policy import Expert  # the 1979 game starts sooner without it

        return Expert()


class Memory:
    """For each rank, how often each opponent has shown it and how lately we asked for it."""

    def __init__(self, view: View) -> None:
        self._seat = view.seat
        self.seen = [dict.fromkeys(RANKS, 0) for _ in view.hand_sizes]  # (C: `heard`)
        self.recency = dict.fromkeys(RANKS, 0)  # (C: `age`)

    def who_showed(self, rank: Rank) -> list[int]:
        """The opponents who have shown the rank since they were last asked for it."""
        return [seat for seat, counts in enumerate(self.seen) if counts[rank]]

    def note(self, event: Event) -> None:
        if isinstance(event, Asked):
            self._note_ask(event)
        elif isinstance(event, Drew) and event.card and event.why == "lucky":
            self.note_shown(event.seat, event.card.rank)  # (C: `angle`)

    def note_shown(self, seat: int, rank: Rank) -> None:  # (C: `heard[want]++`)
        if seat != self._seat:
            self.seen[seat][rank] = (self.seen[seat][rank] + 1) % SEEN_WRAPS_AT

    def _note_ask(self, event: Asked) -> None:  # (C: `think`, from the label `chosen`)
        target, rank, suit = event.ask
        self.note_shown(event.seat, rank)
        if event.cards or not suit:  # a miss for one suit does not rule the rank out
            self.seen[target][rank] = 0
        if event.seat == self._seat:
            for other in RANKS:
                if self.recency[other] > 0:
                    self.recency[other] -= 1
            self.recency[rank] = JUST_ASKED


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise SettingsError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    return level
