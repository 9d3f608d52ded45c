"""A move as a few moments to watch, each with the table as it stands at that moment."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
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


LENGTHS = {  # as a share of the pace
    Moment.THINK: 0.25,
    Moment.ASK: 0.4,
    Moment.ANSWER: 0.3,
    Moment.DRAW: 0.25,
    Moment.BOOK: 0.7,
    Moment.FINALE: 1.5,
}


class Beat(NamedTuple):
    """Cards that are on their way have left one place in `view`, and not yet reached the other."""

    moment: Moment
    event: Event
    view: View
    hands: Hands
    going_down: tuple[Card, ...] = ()


def beats_of(events: Sequence[Event], view: View, hands: Hands) -> Iterator[Beat]:
    """Play events, as the viewer knows them, on the view and the hands from before the move."""
    view = view._replace(legal_asks=())
    for event in events:
        if isinstance(event, Asked):
            yield Beat(Moment.ASK, event, view, hands)
        view = view._replace(history=(*view.history, event))
        match event:
            case Asked(seat, ask, cards):
                view, hands = _moved(view, hands, ask.target, cards, -len(cards))
                yield Beat(Moment.ANSWER, event, view, hands)
                view, hands = _moved(view, hands, seat, cards, len(cards))
            case Drew(seat, card):
                view = view._replace(pool_size=view.pool_size - 1)
                yield Beat(Moment.DRAW, event, view, hands)
                view, hands = _moved(view, hands, seat, (card,) if card else (), 1)
            case Booked(seat, rank):
                size, held = view.rules.book_size, hands[seat] or ()
                cards = cards_of(rank) if size == 4 else tuple(c for c in held if c.rank == rank)
                view, hands = _moved(view, hands, seat, cards, -size)
                yield Beat(Moment.BOOK, event, view, hands, cards)
                books = list(view.books)
                books[seat] = tuple(sorted((*books[seat], rank)))
                view = view._replace(books=tuple(books))


def _moved(
    view: View, hands: Hands, seat: int, cards: Sequence[Card], change: int
) -> tuple[View, Hands]:
    """The table after a seat has gained or lost `change` cards, of which `cards` are known."""
    sizes, shown = list(view.hand_sizes), list(hands)
    sizes[seat] += change
    if (held := hands[seat]) is not None:
        shown[seat] = tuple(sorted({*held, *cards} if change > 0 else {*held} - {*cards}))
    return view._replace(hand_sizes=tuple(sizes), hand=shown[view.seat] or ()), tuple(shown)
