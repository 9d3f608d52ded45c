"""The two habits of docs/how-to-win.md, and the order in which they put the asks.

All that is known of a hand comes from the expert's `Clues`, which hold only what the whole table
has seen. So the coach knows nothing that the player could not know.
"""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from math import prod
from typing import NamedTuple

from gofish.engine.cards import Card, cards_of
from gofish.engine.events import Ask, View
from gofish.engine.rules import Rules
from gofish.players.expert.clues import Clues
from gofish.players.expert.odds import work_out_odds
from gofish.players.expert.prospects import CERTAIN


class Habit(Enum):
    LISTEN = auto()
    COLLECT = auto()

    def in_words(self, rules: Rules) -> str:
        if self == Habit.LISTEN:
            return "Listen: if you know that someone has a card that you want, ask them for it."
        if rules.book_size == 2:
            return "Take turns with your cards: try a new one, or the one that has waited longest."
        return (
            "Go for your biggest pile, but after a no, wait until they have drawn a card."
            " Of piles that are the same size, try the one that has waited longest."
        )


class Fact(IntEnum):
    """What is known of whether the target has what is asked for, from the worst to the best."""

    HAS_NONE = auto()
    MAY_HAVE = auto()
    COLLECTS = auto()  # by card: they asked for another of the rank
    NOWHERE_ELSE = auto()  # every other place has been ruled out
    ASKED = auto()  # for that very rank or card, and they have not lost it since
    ON_SHOW = auto()  # their cards lie face up


class Option(NamedTuple):
    """An ask, with all that the coach can say of it."""

    ask: Ask
    fact: Fact
    held: int
    """The size of the asker's pile of the rank."""
    draws: int
    """The target's draws since they last had none. If that was never seen, the deal counts too."""
    lacked_at: int
    """When that was, as a position in the history, or -1."""
    hit: float

    @property
    def is_sure(self) -> bool:
        return self.fact >= Fact.NOWHERE_ELSE


def options(view: View, hands: Sequence[Clues]) -> list[Option]:
    """Every ask that is no bluff, with the one that the habits choose first."""
    odds, found = work_out_odds(view, hands), []
    for ask in view.legal_asks:
        theirs, held = hands[ask.target], sum(card.rank == ask.rank for card in view.hand)
        wanted = [card for card in cards_of(ask.rank) if ask.is_for(card) and card not in view.hand]
        if held and wanted:
            hit = 1 - prod(1 - odds.held[ask.target].get(card, 0) for card in wanted)
            lacked_at = min(theirs.lacked_at[card] for card in wanted)
            draws = theirs.draws_since(lacked_at)
            found.append(Option(ask, _fact(ask, theirs, hit), held, draws, lacked_at, hit))
    return sorted(found, key=_merit, reverse=True)


def broken_habit(made: Option, best: Option) -> Habit | None:
    """Nobody is expected to rule places out, or to count draws exactly."""
    if made.is_sure or best.fact in (Fact.HAS_NONE, Fact.NOWHERE_ELSE):
        return None
    if best.fact >= Fact.COLLECTS:
        return Habit.LISTEN if made.fact < best.fact else None
    is_too_soon = not made.draws or (made.held == best.held and 2 * made.draws < best.draws)
    return Habit.COLLECT if is_too_soon or made.held < best.held else None


def _fact(ask: Ask, theirs: Clues, hit: float) -> Fact:
    is_known = Card(ask.rank, ask.suit) in theirs.shown if ask.suit else ask.rank in theirs.ranks()
    if is_known:
        return Fact.ON_SHOW if theirs.is_face_up else Fact.ASKED
    if hit >= CERTAIN:
        return Fact.NOWHERE_ELSE
    if not hit:
        return Fact.HAS_NONE
    return Fact.COLLECTS if ask.rank in theirs.claimed else Fact.MAY_HAVE


def _merit(option: Option) -> tuple[float, ...]:
    """The odds only settle what the habits leave level."""
    return option.fact, option.held, option.draws, round(option.hit, 6)
