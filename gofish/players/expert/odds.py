"""The chance that each card is in each opponent's hand."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from gofish.engine.cards import DECK, Card
from gofish.engine.events import View
from gofish.players.expert.clues import Clues

BALANCING_ROUNDS = 3


class Gap(NamedTuple):
    """A face-down card: its seat (None in the pool), and which of the unseen it may be."""

    seat: int | None
    options: tuple[int, ...]
    is_newest: bool = False


class Odds(NamedTuple):
    """For each seat, the chance of each card that it may hold."""

    held: list[dict[Card, float]]
    just_drawn: list[dict[Card, float]]
    """The part of `held` that is due to the seat's newest hidden card."""


def work_out_odds(view: View, hands: Sequence[Clues]) -> Odds:
    opponents = {seat: hand for seat, hand in enumerate(hands) if seat != view.seat}
    odds = Odds([dict.fromkeys(hand.shown, 1.0) for hand in hands], [{} for _ in hands])
    unseen = _unseen(view, hands)
    if view.rules.ask == "rank":  # suits are all alike, so a claim may as well be one certain card
        for seat, hand in opponents.items():
            odds.held[seat] |= dict.fromkeys(_take_claimed(hand, unseen), 1.0)
    gaps = Counter({Gap(None, tuple(range(len(unseen)))): view.pool_size})
    for seat, hand in opponents.items():
        if view.rules.ask == "card":
            gaps.update(_claim_gaps(seat, hand, unseen))
        gaps.update(_other_gaps(seat, hand, unseen, is_pairs=view.rules.book_size == 2))
    for gap, shares in _balanced(gaps, len(unseen)):
        if gap.seat is not None:
            held, chances = odds.held[gap.seat], {unseen[option]: share for option, share in shares}
            held.update({card: held.get(card, 0) + chance for card, chance in chances.items()})
            if gap.is_newest:
                odds.just_drawn[gap.seat] = chances
    return odds


def _unseen(view: View, hands: Sequence[Clues]) -> list[Card]:
    booked = Counter(rank for books in view.books for rank in books * view.rules.book_size)
    placed = set(view.hand).union(*(hand.shown for hand in hands))
    unseen = []
    for card in DECK:
        if card in placed:
            continue
        if booked[card.rank]:  # a pair's suits are not told, so any two stand for it
            booked[card.rank] -= 1
        else:
            unseen.append(card)
    return unseen


def _take_claimed(hand: Clues, unseen: list[Card]) -> Iterator[Card]:
    """Take one card of each claimed rank out of the unseen ones."""
    for card in {card.rank: card for card in unseen if card.rank in hand.claimed}.values():
        unseen.remove(card)
        yield card


def _claim_gaps(seat: int, hand: Clues, unseen: Sequence[Card]) -> Iterator[Gap]:
    """For each claimed rank, a card of that rank in a suit that is not ruled out."""
    newest = max(hand.drawn_at, default=0)
    possible = [at for at, card in enumerate(unseen) if newest > hand.lacked_at[card]]
    for rank in sorted(hand.claimed):
        yield Gap(seat, tuple(at for at in possible if unseen[at].rank == rank))


def _other_gaps(seat: int, hand: Clues, unseen: Sequence[Card], is_pairs: bool) -> Iterator[Gap]:
    times = hand.unclaimed_draws()
    lacked_at: list[float] = [hand.lacked_at[card] for card in unseen]
    if is_pairs:  # a second card of a rank would have gone down
        lacked_at = [
            inf if c.rank in hand.claimed else t for c, t in zip(unseen, lacked_at, strict=True)
        ]
    for number, time in enumerate(times, start=1):
        options = tuple([at for at, lacked in enumerate(lacked_at) if time > lacked])
        yield Gap(seat, options, is_newest=number == len(times))


def _balanced(gaps: Mapping[Gap, int], cards: int) -> Iterator[tuple[Gap, list[tuple[int, float]]]]:
    """Share the cards out so that each gap holds one card and each card is in one gap.

    Each round scales the shares to fill every gap, and then to use every card once. A few rounds
    come close to doing both.
    """
    gaps = {gap: count for gap, count in gaps.items() if count and gap.options}
    weights = [1.0] * cards
    for _ in range(BALANCING_ROUNDS):
        pulls = [count / sum(map(weights.__getitem__, gap.options)) for gap, count in gaps.items()]
        totals = [0.0] * cards
        for gap, pull in zip(gaps, pulls, strict=True):
            for option in gap.options:
                totals[option] += pull
        weights = [1 / (total or 1) for total in totals]
    for gap, pull in zip(gaps, pulls, strict=True):
        yield gap, [(option, pull * weights[option]) for option in gap.options]
