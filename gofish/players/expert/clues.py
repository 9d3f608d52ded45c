"""What the whole table can work out about each hand from what has been said and shown."""

from collections.abc import Iterable

from gofish.engine.cards import DECK, Card, Rank, cards_of
from gofish.engine.events import Asked, Booked, Drew, Event, View


class Clues:
    """The public knowledge of one hand. Times are positions in the game's history."""

    def __init__(self, dealt: int) -> None:
        self.shown: set[Card] = set()
        """Cards that everyone saw go in."""
        self.drawn_at = [0] * dealt
        """When each of the other, hidden cards went in, oldest first."""
        self.lacked_at = dict.fromkeys(DECK, -1)
        """When each card was last known not to be hidden here. Only later draws can be it."""
        self.claimed: set[Rank] = set()
        """Ranks that some hidden card must have, because the seat asked for them."""
        self.asked_at: dict[Rank, int] = {}
        self.asks_in_rotation = True
        """So far, each repeated miss was for the rank asked for longest ago, as a pro's is."""

    def ranks(self) -> set[Rank]:
        """The ranks that the hand must hold."""
        return self.claimed | {card.rank for card in self.shown}

    def asked_before(self, rank: Rank) -> int:
        """How many of its known ranks the seat has left alone for longer than this one."""
        time = self.asked_at.get(rank, -1)
        return sum(self.asked_at.get(other, -1) < time for other in self.ranks())

    def unclaimed_draws(self) -> list[int]:
        """`drawn_at`, less the oldest draw that can account for each claimed rank."""
        times = list(self.drawn_at)
        for rank in sorted(self.claimed):
            earliest = min(self.lacked_at[card] for card in cards_of(rank))
            if fitting := [time for time in times if time > earliest]:
                times.remove(fitting[0])
        return times

    def note_ask(self, rank: Rank, missed: bool, time: int) -> None:
        if rank not in self.ranks():
            self.claimed.add(rank)
        elif missed and self.asked_before(rank):
            self.asks_in_rotation = False
        self.asked_at[rank] = time

    def note_loss(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card in self.shown:
                self.shown.remove(card)
            else:
                # Of the draws that could have been it, strike the oldest: a newer one
                # can be anything that an older one can, so nothing is wrongly ruled out.
                self.drawn_at.remove(next(t for t in self.drawn_at if t > self.lacked_at[card]))
                self.claimed.discard(card.rank)

    def note_lack(self, cards: Iterable[Card], time: int) -> None:
        self.lacked_at.update(dict.fromkeys(cards, time))


class Notebook:
    """The clues to every seat's hand, its owner's too: they show what it has given away."""

    def __init__(self, view: View) -> None:
        seats = len(view.hand_sizes)
        self._rules = view.rules
        self.hands = [Clues(view.rules.hand_size(seats)) for _ in range(seats)]
        self._time = 0

    def note(self, event: Event) -> None:
        self._time += 1
        hand = self.hands[event.seat]
        match event:
            case Asked():
                self._note_ask(event)
            case Drew(card=Card() as card, why="lucky"):
                hand.shown.add(card)
            case Drew():
                hand.drawn_at.append(self._time)
            case Booked():
                hand.note_loss(cards_of(event.rank))

    def _note_ask(self, event: Asked) -> None:
        asker, (target, rank, suit) = self.hands[event.seat], event.ask
        wanted = [Card(rank, suit)] if suit else cards_of(rank)
        asker.note_ask(rank, not event.cards, self._time)
        if suit and not self._rules.ask_own:
            asker.note_lack(wanted, self._time)
        asker.shown.update(event.cards)
        self.hands[target].note_loss(event.cards)
        self.hands[target].note_lack(wanted, self._time)
