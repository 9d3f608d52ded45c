"""What the whole table can work out about each hand from what has been said and shown."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from copy import copy

from gofish.engine.cards import DECK, Card, Rank, cards_of
from gofish.engine.events import Asked, Booked, Drew, Event, View


class Clues:
    """The public knowledge of one hand. Times are positions in the game's history."""

    def __init__(self, dealt: int) -> None:
        self.shown: set[Card] = set()
        """Cards that everyone saw go in."""
        self.drawn_at = [0] * dealt
        """When each of the other, hidden cards went in, oldest first."""
        self.draws = [0] * dealt
        """When each hidden card went in, including those that have since left the hand."""
        self.lacked_at = dict.fromkeys(DECK, -1)
        """When each card was last known not to be hidden here. Only later draws can be it."""
        self.claimed: set[Rank] = set()
        """Ranks that some hidden card must have, because the seat asked for them."""
        self.asked_at: dict[Rank, int] = {}
        self.habits = Counter[str]()
        """How often it has missed again on one of several ranks, and how it chose that rank."""
        self.has_just_repeated = False
        """Its latest miss was for a rank that it had shown already."""
        self.repeated_at = -1
        """When it last missed with such a rank, instead of asking for a new one."""
        self.passed_up_at: dict[Rank, int] = {}
        """When it last missed, although it could see that its target held this rank."""
        self.booked: set[Rank] = set()
        self.is_face_up = False

    @property
    def is_orderly(self) -> bool:
        """So far, each repeated miss was for the rank asked for longest ago, as a pro's is."""
        return self.habits["in rotation"] == self.habits["repeats"]

    def ranks(self) -> set[Rank]:
        """The ranks that the hand must hold."""
        return self.claimed | {card.rank for card in self.shown}

    def count(self, rank: Rank) -> int:
        """How many of the rank the hand must hold."""
        shown = len(self.shown.intersection(cards_of(rank)))
        return shown + 1 if rank in self.claimed else shown

    def draws_since(self, time: int) -> int:
        return len(self.draws) - bisect(self.draws, time)

    def draws_since_lacking(self, rank: Rank) -> int:
        return self.draws_since(self._lacked_since(rank))

    def temptations(self, target: "Clues") -> dict[Rank, int]:
        """What each known rank is worth asking for, as an attentive person would reckon it."""
        return {rank: self.count(rank) * target.draws_since_lacking(rank) for rank in self.ranks()}

    def asked_before(self, rank: Rank) -> int:
        """How many of its known ranks the seat has left alone for longer than this one."""
        time = self.asked_at.get(rank, -1)
        return sum(self.asked_at.get(other, -1) < time for other in self.ranks())

    def unclaimed_draws(self) -> list[int]:
        """`drawn_at`, less the oldest draw that can account for each claimed rank."""
        times = list(self.drawn_at)
        for rank in sorted(self.claimed):
            earliest = self._lacked_since(rank)
            if fitting := [time for time in times if time > earliest]:
                times.remove(fitting[0])
        return times

    def laid_open(self, cards: Iterable[Card]) -> "Clues":
        """The clues to this hand if it lies face up."""
        clues = copy(self)
        clues.shown, clues.drawn_at, clues.claimed = set(cards), [], set()
        clues.is_face_up = True
        return clues

    def note_ask(self, rank: Rank, target: "Clues", missed: bool, time: int) -> None:
        if missed:
            self.has_just_repeated = rank in self.ranks()
            self.repeated_at = time if self.has_just_repeated else self.repeated_at
            self.passed_up_at.update(dict.fromkeys(target.ranks(), time))
        if rank not in self.ranks():
            self.claimed.add(rank)
        elif missed and len(worth := self.temptations(target)) > 1:
            self.habits["repeats"] += 1
            if not self.asked_before(rank):
                self.habits["in rotation"] += 1
            if worth[rank] == max(worth.values()):
                self.habits["by temptation"] += 1
            if target.draws_since_lacking(rank) < 2:
                self.habits["in vain"] += 1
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

    def note_book(self, rank: Rank, time: int) -> None:
        """A book goes down at once, so a card that was drawn just before it is part of it."""
        cards = cards_of(rank)
        if self.drawn_at[-1:] == [time - 1]:
            self.drawn_at.pop()
            hidden = [card for card in cards if card not in self.shown]
            self.shown.add(max(hidden, key=self.lacked_at.__getitem__))  # the last one known absent
        self.note_loss(cards)
        self.claimed.discard(rank)

    def note_pair(self, rank: Rank) -> None:
        """Two cards have gone down, whose suits are not told. One of them has only just come."""
        shown = self.shown.intersection(cards_of(rank))
        self.shown -= shown
        if not shown:
            self.drawn_at.pop()
        if len(shown) < 2:
            self.drawn_at.remove(next(t for t in self.drawn_at if t > self._lacked_since(rank)))
        self.claimed.discard(rank)

    def note_lack(self, cards: Iterable[Card], time: int) -> None:
        self.lacked_at.update(dict.fromkeys(cards, time))

    def _lacked_since(self, rank: Rank) -> int:
        return min([self.lacked_at[card] for card in cards_of(rank)])


class Notebook:
    """The clues to every seat's hand, its owner's too: they show what it has given away."""

    def __init__(self, view: View) -> None:
        seats = len(view.hand_sizes)
        self._rules = view.rules
        self.hands = [Clues(view.rules.hand_size(seats)) for _ in range(seats)]
        self._time = 0
        self._has_begun = False

    def note(self, event: Event) -> None:
        self._time += 1
        hand = self.hands[event.seat]
        self._has_begun = self._has_begun or not isinstance(event, Booked)
        if isinstance(event, Booked):
            hand.booked.add(event.rank)
        match event:
            case Asked():
                self._note_ask(event)
            case Drew(card=Card() as card, why="lucky"):
                hand.shown.add(card)
            case Drew():
                hand.drawn_at.append(self._time)
                hand.draws.append(self._time)
            case Booked() if self._rules.book_size == 2:
                hand.note_pair(event.rank)
                if self._has_begun:  # in the deal, a third card of the rank may stay in the hand
                    hand.note_lack(cards_of(event.rank), self._time)
            case Booked():
                hand.note_book(event.rank, self._time)

    def _note_ask(self, event: Asked) -> None:
        asker, (target, rank, suit) = self.hands[event.seat], event.ask
        wanted = [Card(rank, suit)] if suit else cards_of(rank)
        if not (self._rules.ask_booked and rank in asker.booked):  # or the ask proves nothing
            asker.note_ask(rank, self.hands[target], not event.cards, self._time)
        if suit and not self._rules.ask_own:
            asker.note_lack(wanted, self._time)
        asker.shown.update(event.cards)
        self.hands[target].note_loss(event.cards)
        self.hands[target].note_lack(wanted, self._time)
