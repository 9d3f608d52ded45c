"""Which asks are legal, and why any other is not."""

from collections.abc import Iterable, Sequence
from itertools import compress

from gofish.engine.cards import RANKS, SUITS, Card, Hand, Rank
from gofish.engine.events import Ask
from gofish.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

# For each target, an ask for each rank. Made once, or they would slow every turn.
ASKS = tuple(tuple(Ask(target, rank) for rank in RANKS) for target in range(MAX_PLAYERS))


def legal_asks(rules: Rules, hands: Sequence[Hand], seat: int) -> tuple[Ask, ...]:
    """Every ask open to the seat, in order of target, rank and suit."""
    hand = hands[seat]
    held: Iterable[object] = hand.by_rank.values()
    if rules.ask_booked and hand.books:
        held = (hand.by_rank | dict.fromkeys(hand.books, True)).values()
    if len(hands) == MIN_PLAYERS:  # a short cut for the commonest table
        asks = [*compress(ASKS[1 - seat], held)]
    else:
        asks = [ask for target in _targets(hands, seat) for ask in compress(ASKS[target], held)]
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


def _card_asks(rank_asks: Sequence[Ask], barred: Sequence[Card]) -> tuple[Ask, ...]:
    return tuple(
        Ask(target, rank, suit)
        for target, rank, _ in rank_asks
        for suit in SUITS
        if (rank, suit) not in barred
    )
