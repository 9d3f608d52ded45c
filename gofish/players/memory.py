"""The two counters that the computer of 1979 keeps for each rank, at either level."""

from gofish.engine.cards import RANKS, Rank
from gofish.engine.events import Asked, Drew, Event, View

SEEN_WRAPS_AT = 256  # the count was one byte
JUST_ASKED = 100  # (C: `FRESH`)


class Memory:
    """What one seat remembers of one game. `seen` is kept for each opponent."""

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
            self.note_shown(event.seat, event.card.rank)

    def note_shown(self, seat: int, rank: Rank) -> None:  # (C: `heard[want]++`)
        if seat != self._seat:
            self.seen[seat][rank] = (self.seen[seat][rank] + 1) % SEEN_WRAPS_AT

    def _note_ask(self, event: Asked) -> None:  # (C: `think`, from the label `chosen`)
        target, rank, suit = event.ask
        self.note_shown(event.seat, rank)
        if event.cards or not suit:  # one wrong suit says little about the rank
            self.seen[target][rank] = 0
        if event.seat == self._seat:
            for other in RANKS:
                if self.recency[other] > 0:
                    self.recency[other] -= 1
            self.recency[rank] = JUST_ASKED
