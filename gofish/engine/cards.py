"""Ranks, suits, cards, and the hand that holds them."""

from bisect import insort
from enum import Enum
from typing import NamedTuple

_RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")  # (C: `label`)


class Rank(int, Enum):
    """The thirteen ranks, ace low. `str` gives A, 2 to 10, J, Q or K."""

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = range(1, 14)

    def __str__(self) -> str:
        return _RANK_LABELS[self - 1]


class Suit(int, Enum):
    """The four suits. `str` gives C, D, H or S."""

    CLUBS, DIAMONDS, HEARTS, SPADES = range(1, 5)

    def __str__(self) -> str:
        return self.name[0]


class Card(NamedTuple):
    """One of the 52. `str` gives KC for the king of clubs."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


RANKS = tuple(Rank)
SUITS = tuple(Suit)
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def cards_of(rank: Rank) -> tuple[Card, ...]:
    """The four cards of a rank."""
    return DECK[rank - Rank.ACE :: len(RANKS)]


class Hand:  # (C: `held`)
    """One player's cards and books. A book goes down the moment it is complete."""

    def __init__(self, book_size: int) -> None:
        self._book_size = book_size
        self.by_rank: dict[Rank, tuple[Card, ...]] = dict.fromkeys(RANKS, ())
        self.size = 0  # (C: `ncards`)
        self.books: list[Rank] = []  # (C: `BOOK`, `nbooks`)
        self.booked_cards: tuple[Card, ...] = ()

    def cards(self) -> tuple[Card, ...]:
        """The cards outside books, in order."""
        return tuple(sorted(sum(self.by_rank.values(), ())))

    def with_books(self) -> dict[Rank, tuple[Card, ...]]:
        """`by_rank` as it would be if books stayed in the hand, as they did in 1979."""
        return self.by_rank | {rank: cards_of(rank) for rank in self.books}

    def add(self, rank: Rank, cards: tuple[Card, ...]) -> bool:
        """Take cards of one rank, and tell whether they made a book."""
        self.by_rank[rank] = group = self.by_rank[rank] + cards
        self.size += len(cards)
        if len(group) < self._book_size:
            return False
        self.by_rank[rank] = ()
        self.size -= self._book_size
        self.booked_cards += group
        insort(self.books, rank)
        return True

    def give(self, rank: Rank, suit: Suit | None) -> tuple[Card, ...]:
        """Give up all cards of the rank, or only the one of the suit. There may be none."""
        given, self.by_rank[rank] = self.by_rank[rank], ()
        if suit is not None:
            self.by_rank[rank] = tuple(card for card in given if card.suit != suit)
            given = tuple(card for card in given if card.suit == suit)
        self.size -= len(given)
        return given
