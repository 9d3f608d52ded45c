"""The chance that each card is in each opponent's hand."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gofish.cards import DECK, Card, cards_of
from gofish.events import View
from gofish.players.expert.clues import Clues

ROUNDS = 3  # of `_balanced`


class Odds(NamedTuple):
    """For each seat, the chance of each card that it may hold."""

    held: list[dict[Card, float]]
    just_drawn: list[dict[Card, float]]
    """The part of `held` that is due to the seat's newest hidden card."""


class Gap(NamedTuple):
    """A face-down card: its seat (None in the pool), and the unseen cards that it may be."""

    seat: int | None
    options: tuple[int, ...]
    is_newest: bool = False


def work_out_odds(view: View, hands: Sequence[Clues]) -> Odds:
    opponents = {seat: hand for seat, hand in enumerate(hands) if seat != view.seat}
    odds = Odds([dict.fromkeys(hand.shown, 1.0) for hand in hands], [{} for _ in hands])
    booked = {rank for books in view.books for rank in books}
    placed = set(view.hand).union(*odds.held)
    unseen = [card for card in DECK if card not in placed and card.rank not in booked]
    if view.rules.ask == "rank":  # suits are all alike, so a claim may as well be one certain card
        for seat, hand in opponents.items():
            for card in _one_of_each_claimed_rank(hand, unseen):
                odds.held[seat][card] = 1.0
                unseen.remove(card)
    gaps = Counter({Gap(None, tuple(range(len(unseen)))): view.pool_size})
    for seat, hand in opponents.items():
        gaps.update(_gaps(seat, hand, unseen, claims_are_placed=view.rules.ask == "rank"))
    for gap, shares in _balanced(gaps, len(unseen)):
        if gap.seat is not None:
            held = odds.held[gap.seat]
            chances = {unseen[option]: share for option, share in shares}
            held.update({card: held.get(card, 0) + share for card, share in chances.items()})
            if gap.is_newest:
                odds.just_drawn[gap.seat] = chances
    return odds


def _one_of_each_claimed_rank(hand: Clues, unseen: Sequence[Card]) -> list[Card]:
    return list({card.rank: card for card in unseen if card.rank in hand.claimed}.values())


def _gaps(seat: int, hand: Clues, unseen: Sequence[Card], claims_are_placed: bool) -> Iterator[Gap]:
    """A seat's hidden cards. Each claimed rank accounts for the oldest that can have it."""
    times = list(hand.drawn_at)
    lacked_at = [hand.lacked_at[card] for card in unseen]
    for rank in sorted(hand.claimed):
        earliest = min(hand.lacked_at[card] for card in cards_of(rank))
        if fitting := [time for time in times if time > earliest]:
            times.remove(fitting[0])
        if not claims_are_placed:
            newest = max(hand.drawn_at, default=0)
            yield Gap(
                seat,
                tuple(
                    at
                    for at, card in enumerate(unseen)
                    if card.rank == rank and newest > lacked_at[at]
                ),
            )
    for number, time in enumerate(times, start=1):
        options = tuple([at for at, lacked in enumerate(lacked_at) if time > lacked])
        yield Gap(seat, options, is_newest=number == len(times))


def _balanced(gaps: Mapping[Gap, int], cards: int) -> Iterator[tuple[Gap, list[tuple[int, float]]]]:
    """Share the cards out so that each gap holds one card and each card is in one gap.

    Scaling by turns to meet the one demand and then the other comes close to meeting both.
    """
    gaps = {gap: count for gap, count in gaps.items() if count and gap.options}
    weights = [1.0] * cards
    for _ in range(ROUNDS):
        pulls = [count / sum(map(weights.__getitem__, gap.options)) for gap, count in gaps.items()]
        totals = [0.0] * cards
        for gap, pull in zip(gaps, pulls, strict=True):
            for option in gap.options:
                totals[option] += pull
        weights = [1 / (total or 1) for total in totals]
    for gap, pull in zip(gaps, pulls, strict=True):
        yield gap, [(option, pull * weights[option]) for option in gap.options]
