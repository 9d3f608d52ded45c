"""Which asks are legal, and why any other is not."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from gofish.engine.cards import RANKS, SUITS, Card, Hand, Rank
from gofish.engine.events import Ask
from gofish.engine.rules import Rules


def legal_asks(rules: Rules, hands: Sequence[Hand], seat: int) -> tuple[Ask, ...]:
    """Every ask open to the seat, in order of target, rank and suit."""
    hand = hands[seat]
    held = hand.with_books() if rules.ask_booked else hand.by_rank
    asks = _rank_asks(hands, seat, held)
    if rules.ask == "card":
        return _card_asks(asks, barred=() if rules.ask_own else hand.cards())
    return tuple(asks)


def objection(rules: Rules, hands: Sequence[Hand], seat: int, ask: object) -> str:
    """The reason why an ask is not among the legal ones."""
    if not isinstance(ask, Ask) or ask.rank not in RANKS or ask.suit not in (None, *SUITS):
        return f"{ask!r} is not an Ask for a rank or a card"
    if ask.target == seat:
        return "you cannot ask yourself"
    if ask.target not in range(len(hands)):
        return f"there is no seat {ask.target!r}"
    if ask.target not in _targets(hands, seat):
        return "that player has no cards"
    if not hands[seat].by_rank[ask.rank]:
        return f"you hold no {Rank(ask.rank).name.lower()}, and may only ask for a rank you hold"
    if rules.ask == "rank":
        return "in this game you ask for a rank, with no suit"
    if ask.suit is None:
        return "in this game you ask for one card, so name its suit too"
    return "you hold that very card"


def _targets(hands: Sequence[Hand], seat: int) -> Sequence[int]:
    """The opponents who have cards or, when none has any, all of them."""
    opponents = [other for other in range(len(hands)) if other != seat]
    return [other for other in opponents if hands[other].size] or opponents


def _rank_asks(hands: Sequence[Hand], seat: int, held: Mapping[Rank, object]) -> Iterable[Ask]:
    """An ask of each target for each rank that is held."""
    if len(hands) == 2:
        return compress(_ASKS_OF_TWO[seat], held.values())  # the same, sooner; see the last lines
    return [Ask(target, rank) for target in _targets(hands, seat) for rank in RANKS if held[rank]]


def _card_asks(rank_asks: Iterable[Ask], barred: Sequence[Card]) -> tuple[Ask, ...]:
    return tuple(
        Ask(target, rank, suit)
        for target, rank, _ in rank_asks
        for suit in SUITS
        if (rank, suit) not in barred
    )


# Making new asks on every turn doubles the time of a random two-player game. So each seat's 13
# asks, ace to king, are made once here, and `compress` picks those whose rank is held.
_ASKS_OF_TWO = tuple(tuple(Ask(1 - seat, rank) for rank in RANKS) for seat in (0, 1))
