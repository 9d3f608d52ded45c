"""The asks worth considering, and the facts about each that decide its worth."""

from collections.abc import Sequence
from itertools import groupby
from math import prod
from operator import attrgetter
from typing import NamedTuple

from gofish.engine.cards import SUITS, Card, cards_of
from gofish.engine.events import Ask, View
from gofish.players.expert.clues import Clues
from gofish.players.expert.odds import Odds, work_out_odds

CERTAIN = 0.999


class Prospect(NamedTuple):
    """An ask, with what can be said of it before it is made."""

    ask: Ask
    held: int
    """How many of the rank are in the asker's hand."""
    hit: float
    book: float
    """The chance that this ask completes the book."""
    all_in_hands: float
    """The chance that none of the rank is left in the pool."""
    lucky: float
    """The chance of missing, and then drawing what was asked for."""
    just_drawn: float
    """The chance that the target's last draw was what is asked for."""
    elsewhere: float
    """How many of the rank opponents are likely to hold, beyond those asked for."""
    is_secret: bool
    """Nobody knows yet that the asker holds the rank."""

    @property
    def is_sure(self) -> bool:
        return self.hit >= CERTAIN

    @property
    def is_sure_book(self) -> bool:
        return self.book >= CERTAIN


def prospects(view: View, hands: Sequence[Clues]) -> list[Prospect]:
    """For each rank in the hand, the ask that is likely to bring the most cards."""
    odds = work_out_odds(view, hands)
    missing = {
        card.rank: [other for other in cards_of(card.rank) if other not in view.hand]
        for card in view.hand
    }

    def likely_gain(ask: Ask) -> float:
        held = odds.held[ask.target]
        return sum([held.get(card, 0) for card in _wanted(ask, missing[ask.rank])])

    # Leave out bluffs, and asks for a rank that is booked already.
    in_earnest = (a for a in view.legal_asks if a.rank in missing and _wanted(a, missing[a.rank]))
    asks = sorted(in_earnest, key=attrgetter("rank"))
    best = [max(same_rank, key=likely_gain) for _, same_rank in groupby(asks, attrgetter("rank"))]
    return [_prospect(ask, missing[ask.rank], view, hands, odds) for ask in best]


def _prospect(
    ask: Ask, missing: list[Card], view: View, hands: Sequence[Clues], odds: Odds
) -> Prospect:
    wanted = _wanted(ask, missing)
    chances = [odds.held[ask.target].get(card, 0) for card in wanted]
    in_hands = {card: sum([held.get(card, 0) for held in odds.held]) for card in missing}
    miss = prod([1 - chance for chance in chances])
    book = prod(chances) if wanted == missing else 0
    return Prospect(
        ask=ask,
        held=len(SUITS) - len(missing),
        hit=1 - miss,
        book=1 - miss if view.rules.book_size == 2 else book,
        all_in_hands=prod(in_hands.values()),
        lucky=miss * sum([1 - in_hands[card] for card in wanted]) / (view.pool_size or 1),
        just_drawn=sum([odds.just_drawn[ask.target].get(card, 0) for card in wanted]),
        elsewhere=sum(in_hands.values()) - sum(chances),
        is_secret=ask.rank not in hands[view.seat].ranks(),
    )


def _wanted(ask: Ask, missing: list[Card]) -> list[Card]:
    return [card for card in missing if card.suit == ask.suit] if ask.suit else missing
