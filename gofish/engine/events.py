"""What goes into a game (an ask) and what comes out of it (events, views and the outcome).

A seat is a player's place at the table, counted from 0.
"""

from typing import Literal, NamedTuple

from gofish.engine.cards import Card, Rank, Suit
from gofish.engine.rules import Rules


class Ask(NamedTuple):
    """A request to the `target` seat for a rank or, with a suit, for one card.

    >>> Ask(1, Rank.KING).is_for(Card(Rank.KING, Suit.CLUBS))
    True
    """

    target: int
    rank: Rank
    suit: Suit | None = None

    def is_for(self, card: Card) -> bool:
        """Whether this card is one that is being asked for."""
        return card.rank == self.rank and self.suit in (None, card.suit)


class Asked(NamedTuple):
    """`seat` asked and was given `cards`. A miss gives none, and usually `go_fish`."""

    seat: int
    ask: Ask
    cards: tuple[Card, ...]
    go_fish: bool


class Drew(NamedTuple):
    """`seat` drew from the pool. Other seats see the card as None, unless it was "lucky"."""

    seat: int
    card: Card | None
    why: Literal["fishing", "lucky", "empty hand"]


class Booked(NamedTuple):
    """`seat` laid down all four cards of a rank or, in a game of pairs, two."""

    seat: int
    rank: Rank


class Passed(NamedTuple):
    """`seat` had to draw, but the pool was empty."""

    seat: int
    why: Literal["fishing", "empty hand"]


Event = Asked | Drew | Booked | Passed


class Outcome(NamedTuple):
    """How a game ended: the seats that share the win, and each seat's number of books."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: Literal["all books", "empty hand", "empty pool"]


class View(NamedTuple):
    """All that one seat may know. Nothing in it leads to a hidden card."""

    rules: Rules
    seat: int
    turn: int
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    books: tuple[tuple[Rank, ...], ...]
    pool_size: int
    history: tuple[Event, ...]
    legal_asks: tuple[Ask, ...]
    """Empty unless it is this seat's turn."""


def known_to(seat: int | None, event: Event) -> Event:
    """The event as a seat saw it, or with None as an onlooker did."""
    if isinstance(event, Drew) and event.seat != seat and event.why != "lucky":
        return Drew(event.seat, None, event.why)
    return event
