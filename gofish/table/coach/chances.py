"""The chance of a hit, as it is quoted to a person. `make chances` measures how true it comes.

The expert's own odds are good enough to choose by, but not to quote, for two reasons. An opponent's
asks tell of the cards that it did not ask for: one who ends a turn without asking for a rank that
you have shown has probably none. And when a hidden card comes to light, the expert takes it for the
oldest one that it could be. That never rules out too much, but the card is often the newest.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import prod
from typing import NamedTuple

from gofish.engine.cards import RANKS, SUITS, Rank
from gofish.engine.events import Asked, Booked, Drew, View
from gofish.engine.rules import MIN_PLAYERS

ROUNDS = 8  # of sharing out
SECOND_OF_A_RANK = 0.5  # to know of "at least one" makes a second half as likely as to see one
LEAST_LEFT = 0.01  # so that no card is ruled out by a guess


class Style(NamedTuple):
    """How much less likely a card becomes, once its holder has played as if it were not there."""

    passes_up_a_hit: float
    hides_a_new_rank: float


STYLES = {
    "easy": Style(0.8, 0.8),
    "pro": Style(0.07, 0.22),
    "expert": Style(0.1, 1.0),
    None: Style(0.1, 0.35),  # a person, taken to play as the attentive bot does
}


def can_be_quoted(view: View) -> bool:
    """The chances have been made to come true only for two players who ask by rank for books."""
    return (len(view.books), view.rules.ask, view.rules.book_size) == (MIN_PLAYERS, "rank", 4)


@dataclass
class HiddenCard:
    fits: dict[Rank, float] = field(default_factory=lambda: dict.fromkeys(RANKS, 1.0))
    """How well each rank fits all that has been asked since the card was drawn."""
    left: float = 1
    """The chance that it is not one of those that have come to light since."""


class TheirHand:
    """What the history tells of the opponent's hand."""

    def __init__(self, view: View, style: Style) -> None:
        self.known: Counter[Rank] = Counter()
        self.hidden = [HiddenCard() for _ in range(view.rules.hand_size(MIN_PLAYERS))]
        self._style = style
        self._we_showed: set[Rank] = set()
        for before, event in pairwise((None, *view.history)):
            match event:
                case Asked(seat, ask, cards) if seat == view.seat:
                    self._bring_to_light(ask.rank, len(cards))
                    self._set_fit([ask.rank], 0)
                    self.known[ask.rank] = 0
                    self._we_showed.add(ask.rank)
                case Asked(_, ask, cards):
                    self._note_their_ask(ask.rank, len(cards))
                case Drew(seat, card) if seat != view.seat and card:
                    self.known[card.rank] += 1
                case Drew(seat) if seat != view.seat:
                    self.hidden.append(HiddenCard())
                    if isinstance(before, Asked) and view.rules.rewards_luck():
                        self.hidden[-1].fits[before.ask.rank] = 0  # or it would have been shown
                case Booked(seat, rank) if seat != view.seat:
                    if isinstance(before, Drew) and not before.card:
                        self.hidden.pop()
                        self.known[rank] += 1
                    self._bring_to_light(rank, len(SUITS))
                    self.known[rank] = 0
        self._set_fit([rank for rank in RANKS if self.known[rank] == len(SUITS) - 1], 0)

    def _note_their_ask(self, rank: Rank, given: int) -> None:
        is_old_rank = self.known[rank] > 0
        self._bring_to_light(rank, 1)
        if not is_old_rank:
            self._set_fit([rank], SECOND_OF_A_RANK)
        self.known[rank] += given
        self._we_showed.discard(rank)
        if not given:
            self._set_fit(self._we_showed, self._style.passes_up_a_hit)
        if not given and is_old_rank:
            unshown = [one for one in RANKS if not self.known[one]]
            self._set_fit(unshown, self._style.hides_a_new_rank)

    def _set_fit(self, ranks: Iterable[Rank], most: float) -> None:
        for rank in ranks:
            for card in self.hidden:
                card.fits[rank] = min(card.fits[rank], most)

    def _bring_to_light(self, rank: Rank, count: int) -> None:
        """They hold at least so many. Each hidden card gives up its share of being one of them."""
        while self.known[rank] < count:
            self.known[rank] += 1
            shares = [c.left * c.fits[rank] / (sum(c.fits.values()) or 1) for c in self.hidden]
            for card, share in zip(self.hidden, shares, strict=True):
                card.left = max(LEAST_LEFT, card.left - share / (sum(shares) or 1))


def chances(view: View, level: str | None) -> dict[Rank, float]:
    """For each rank, the chance that it is among the opponent's cards that nobody has seen."""
    theirs = TheirHand(view, STYLES[level])
    unseen = Counter(dict.fromkeys(RANKS, len(SUITS))) - theirs.known
    unseen -= Counter(card.rank for card in view.hand)
    unseen -= Counter(rank for books in view.books for rank in books * len(SUITS))
    scale = (unseen.total() - view.pool_size) / sum(card.left for card in theirs.hidden)
    places = [HiddenCard(card.fits, card.left * scale) for card in theirs.hidden]
    *in_hand, _ = _shared_out([*places, HiddenCard(left=view.pool_size)], unseen)
    return {
        rank: _at_least_one([share[rank] for share in in_hand], places, unseen[rank])
        for rank in unseen
    }


def _shared_out(places: Sequence[HiddenCard], unseen: Counter[Rank]) -> list[dict[Rank, float]]:
    """How much of each rank lies in each place, so that every place is full and no card is over."""
    pull: dict[Rank, float] = dict(unseen)
    for _ in range(ROUNDS):
        shares = []
        for place in places:
            total = sum(place.fits[rank] * pull[rank] for rank in unseen) or 1
            shares.append({r: place.left * place.fits[r] * pull[r] / total for r in unseen})
        for rank in unseen:
            pull[rank] *= unseen[rank] / (sum(share[rank] for share in shares) or unseen[rank])
    return shares


def _at_least_one(shares: Sequence[float], hidden: Sequence[HiddenCard], cards: int) -> float:
    """Each card of the rank that lies elsewhere leaves fewer places there for the next."""
    expected = sum(shares)
    if not expected:
        return 0
    spread = sum(share**2 / card.left for share, card in zip(shares, hidden, strict=True) if share)
    each, places = expected / cards, expected**2 / spread
    room = [max(each, 1 - gone * each / places) for gone in range(cards)]
    return 1 - prod(1 - each / left for left in room)
