"""The two habits of docs/how-to-win.md, and the order in which they put the asks.

All that is known of a hand comes from the expert's `Clues`, which hold only what the whole table
has seen. So the coach knows nothing that the player could not know.
"""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from math import prod
from typing import NamedTuple

from gofish.engine.cards import Card, cards_of
from gofish.engine.events import Ask, Asked, Booked, View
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
    DREW = auto()  # with pairs: a second lucky draw, after the first had made the pair
    ON_SHOW = auto()  # their cards lie face up


class LastTry(NamedTuple):
    """The latest move in which the asker made this same ask, or 0 if it is a new one."""

    move: int = 0
    was_a_no: bool = False
    """Whether it missed, and the asker has not laid that rank down since."""


class Option(NamedTuple):
    """An ask, with all that the coach can say of it."""

    ask: Ask
    fact: Fact
    held: int
    """The size of the asker's pile of the rank."""
    draws: int
    """The target's face-down draws since they last had none, or else since before the deal."""
    lacked_at: int
    """When that was, as a position in the history, or -1."""
    hit: float
    last_try: LastTry

    @property
    def is_sure(self) -> bool:
        return self.fact >= Fact.NOWHERE_ELSE


def options(view: View, hands: Sequence[Clues]) -> list[Option]:
    """Every ask that is no bluff, with the one that the habits choose first."""
    odds, tries, found = work_out_odds(view, hands), _last_tries(view), []
    for ask in view.legal_asks:
        theirs, held = hands[ask.target], sum(card.rank == ask.rank for card in view.hand)
        wanted = [card for card in cards_of(ask.rank) if ask.is_for(card) and card not in view.hand]
        if held and wanted:
            hit = 1 - prod(1 - odds.held[ask.target].get(card, 0) for card in wanted)
            lacked_at = min(theirs.lacked_at[card] for card in wanted)
            draws = theirs.draws_since(lacked_at)
            fact, last_try = _fact(ask, theirs, hit, view.rules), tries.get(ask, LastTry())
            found.append(Option(ask, fact, held, draws, lacked_at, hit, last_try))
    return sorted(found, key=_merit, reverse=True)


def broken_habit(made: Option, best: Option, rules: Rules) -> Habit | None:
    """Nobody is expected to rule places out, or to count draws exactly."""
    if made.is_sure or best.fact in (Fact.HAS_NONE, Fact.NOWHERE_ELSE):
        return None
    if best.fact >= Fact.COLLECTS:
        return Habit.LISTEN if made.fact < best.fact else None
    has_jumped_the_queue = made.last_try.was_a_no and best.last_try.move < made.last_try.move
    if rules.book_size == 2 and not has_jumped_the_queue:
        return None
    is_too_soon = not made.draws or (made.held == best.held and 2 * made.draws < best.draws)
    return Habit.COLLECT if is_too_soon or made.held < best.held else None


def _last_tries(view: View) -> dict[Ask, LastTry]:
    tries: dict[Ask, LastTry] = {}
    move = 0
    for event in view.history:
        move += isinstance(event, Asked)
        if isinstance(event, Asked) and event.seat == view.seat:
            tries[event.ask] = LastTry(move, was_a_no=not event.cards)
        elif isinstance(event, Booked) and event.seat == view.seat:
            tries |= {ask: LastTry(tries[ask].move) for ask in tries if ask.rank == event.rank}
    return tries


def _fact(ask: Ask, theirs: Clues, hit: float, rules: Rules) -> Fact:
    is_known = Card(ask.rank, ask.suit) in theirs.shown if ask.suit else ask.rank in theirs.ranks()
    if is_known:
        if theirs.is_face_up:
            return Fact.ON_SHOW
        return Fact.DREW if rules.book_size == 2 and ask.rank not in theirs.claimed else Fact.ASKED
    if hit >= CERTAIN:
        return Fact.NOWHERE_ELSE
    if not hit:
        return Fact.HAS_NONE
    return Fact.COLLECTS if ask.rank in theirs.claimed else Fact.MAY_HAVE


def _merit(option: Option) -> tuple[float, ...]:
    """The odds only settle what the habits leave level."""
    return option.fact, option.held, option.draws, round(option.hit, 6)
