"""A move as a few moments to watch, each with the table as it stands at that moment."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from gofish.engine.cards import Card, cards_of
from gofish.engine.events import Asked, Booked, Drew, Event, View

Hands = tuple[tuple[Card, ...] | None, ...]
"""For each seat, its cards if they are on show."""


class Moment(Enum):
    THINK = auto()  # a pause before a computer's move
    ASK = auto()
    ANSWER = auto()
    DRAW = auto()
    BOOK = auto()
    FINALE = auto()


LENGTHS = MappingProxyType(  # as a share of the pace
    {
        Moment.THINK: 0.25,
        Moment.ASK: 0.4,
        Moment.ANSWER: 0.3,
        Moment.DRAW: 0.25,
        Moment.BOOK: 0.7,
        Moment.FINALE: 1.5,
    }
)


class Beat(NamedTuple):
    """Cards that are on their way have left one place in `view`, and not yet reached the other."""

    moment: Moment
    event: Event
    view: View
    hands: Hands
    going_down: tuple[Card, ...] = ()


def beats_of(events: Sequence[Event], before: View, hands: Hands) -> Iterator[Beat]:
    """`events` must be as the viewer knows them."""
    table = _Table(before._replace(legal_asks=()), hands)
    for event in events:
        if isinstance(event, Asked):
            yield Beat(Moment.ASK, event, *table)
        table = table._replace(view=table.view._replace(history=(*table.view.history, event)))
        match event:
            case Asked(seat, ask, cards):
                table = table.without(ask.target, cards, len(cards))
                yield Beat(Moment.ANSWER, event, *table)
                table = table.with_more(seat, cards, len(cards))
            case Drew(seat, card):
                table = table._replace(view=table.view._replace(pool_size=table.view.pool_size - 1))
                yield Beat(Moment.DRAW, event, *table)
                table = table.with_more(seat, (card,) if card else (), 1)
            case Booked(seat, rank):
                size, held = before.rules.book_size, table.hands[seat] or ()
                cards = cards_of(rank) if size == 4 else tuple(c for c in held if c.rank == rank)
                table = table.without(seat, cards, size)
                yield Beat(Moment.BOOK, event, *table, cards)
                books = list(table.view.books)
                books[seat] = tuple(sorted((*books[seat], rank)))
                table = table._replace(view=table.view._replace(books=tuple(books)))


class _Table(NamedTuple):
    view: View
    hands: Hands

    def with_more(self, seat: int, cards: tuple[Card, ...], count: int) -> "_Table":
        return self._changed(seat, count, {*(self.hands[seat] or ()), *cards})

    def without(self, seat: int, cards: tuple[Card, ...], count: int) -> "_Table":
        return self._changed(seat, -count, set(self.hands[seat] or ()) - set(cards))

    def _changed(self, seat: int, count: int, cards: set[Card]) -> "_Table":
        sizes, hands = list(self.view.hand_sizes), list(self.hands)
        sizes[seat] += count
        if hands[seat] is not None:
            hands[seat] = tuple(sorted(cards))
        view = self.view._replace(hand_sizes=tuple(sizes), hand=hands[self.view.seat] or ())
        return _Table(view, tuple(hands))
