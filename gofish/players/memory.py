"""What the computer of 1979 remembers, widened to several opponents."""

from gofish.engine.cards import RANKS, Rank
from gofish.engine.events import Ask, Asked, Drew, Event, View

SEEN_WRAPS_AT = 256  # the count was one byte
RECENCY_SPAN = 100  # an ask is forgotten after this many more


class Memory:
    """The tallies that one seat keeps during one game."""

    def __init__(self, view: View) -> None:
        self._seat = view.seat
        self._asks_made = 0
        self._forgotten_at = dict.fromkeys(RANKS, 0)
        self.seen = [dict.fromkeys(RANKS, 0) for _ in view.hand_sizes]
        """For each seat, how often it has shown a rank since it was last asked for it."""
        self.missed: list[set[Ask]] = [set() for _ in view.hand_sizes]
        """For each seat, the asks that it could not meet and has had no way to since."""
        self.traced: set[Ask] = set()
        """An ask for each single card that was seen to change hands, addressed to its holder."""

    def note(self, event: Event) -> None:
        if isinstance(event, Asked):
            self._note_ask(event)
        elif isinstance(event, Drew):
            self.missed[event.seat].clear()
            if event.card and event.why == "lucky":
                self.note_shown(event.seat, event.card.rank)

    def note_shown(self, seat: int, rank: Rank) -> None:
        self.seen[seat][rank] = (self.seen[seat][rank] + 1) % SEEN_WRAPS_AT

    def least_recent(self, ranks: list[Rank]) -> list[Rank]:
        """The rank asked for longest ago, or all whose asks are forgotten or were never made."""
        forgotten_at = self._forgotten_at
        lowest = max(self._asks_made, min(map(forgotten_at.__getitem__, ranks)))
        return [rank for rank in ranks if forgotten_at[rank] <= lowest]

    def _note_ask(self, event: Asked) -> None:
        ask = event.ask
        self.note_shown(event.seat, ask.rank)
        if event.cards or not ask.suit:  # one wrong suit says little about the rank
            self.seen[ask.target][ask.rank] = 0
        if event.cards:
            from_asker = Ask(event.seat, ask.rank, ask.suit)
            self.missed[event.seat].discard(from_asker)
            if ask.suit:
                self.traced = self.traced - {ask} | {from_asker}
        else:
            self.missed[ask.target].add(ask)
        if event.seat == self._seat:
            self._asks_made += 1
            self._forgotten_at[ask.rank] = self._asks_made + RECENCY_SPAN
