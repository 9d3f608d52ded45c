"""The few moments of a game that were worth doing differently, judged without hindsight."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from gofish.engine.events import Ask, View
from gofish.players.expert.policy import Expert, FaceUp
from gofish.players.expert.prospects import Prospect
from gofish.system.text import listed
from gofish.table.coach.hints import chance_of
from gofish.table.match import Match
from gofish.table.narration import Narrator, book_word, wish_name

MOST_FAULTS = 3
CLEAR_COST = 0.2  # in books, by the expert's scores; anything less is a close choice
MUCH_LIKELIER = 0.2
SURE_BOOK_COST = 1
KEPT_SECRET = "This game is unfinished, and a review would give cards away. Finish it first."


class Fault(NamedTuple):
    cost: float
    move: int
    seat: int
    made: Prospect
    better: Prospect


def review(match: Match, viewer: int | None = None, is_open: bool = False) -> list[str]:
    """Of the people, or else of every seat. Before the end, only a seat's own review is safe."""
    seats = match.people or tuple(range(match.game.seats))
    if not match.game.outcome and viewer is not None:
        seats = (viewer,)
    elif not match.game.outcome and len(seats) > 1:
        return [KEPT_SECRET]
    narrator = Narrator(match.profiles, match.game.rules)
    if worst := _worst(list(faults(match, seats, is_open))):
        return [_told(fault, narrator, book_word(match.game.rules)) for fault in worst]
    whose = listed(map(narrator.as_object, seats), "or")
    so_far = "" if match.game.outcome else " so far"
    return [f"Nothing to fault{so_far}: from what {whose} could know, no ask was clearly worse."]


def faults(match: Match, seats: Sequence[int], is_open: bool = False) -> Iterator[Fault]:
    """Play the game again, and judge each ask from the view that its maker had."""
    game = match.as_dealt()
    experts = {seat: Expert() for seat in seats}
    for number, (seat, ask, *_) in enumerate(match.moves, start=1):
        if seat in seats:
            face_up = match.others_hands(game) if is_open else {}
            if fault := _judged(ask, number, game.view(seat), experts[seat], face_up):
                yield fault
        game.step(ask)


def _judged(ask: Ask, number: int, view: View, expert: Expert, face_up: FaceUp) -> Fault | None:
    if all(card.rank != ask.rank for card in view.hand):
        return None  # the 1979 ask for a rank already booked, which is a way to pass
    scores = expert.scores(view, ask, face_up)
    best, made = next(iter(scores)), next(option for option in scores if option.ask == ask)
    if made.is_sure or made == best:
        return None  # after a sure hit, a better ask can still be made
    if best.is_sure_book:
        fault = Fault(SURE_BOOK_COST, number, view.seat, made, best)
        return None if _may_end_the_game(best, view) else fault
    is_known_miss = not made.hit and (ask.rank, ask.suit) not in view.hand  # that is a bluff
    for better in takewhile(lambda option: option != made, scores):
        cost, edge = scores[better] - scores[made], better.hit - made.hit
        signs = [cost >= CLEAR_COST, edge >= MUCH_LIKELIER, is_known_miss]
        if edge > 0 and sum(signs) >= 2:
            return Fault(min(cost, SURE_BOOK_COST / 2), number, view.seat, made, better)
    return None


def _may_end_the_game(book: Prospect, view: View) -> bool:
    """Then a player who is behind may do well to leave it."""
    takes_all = view.hand_sizes[book.ask.target] == view.rules.book_size - book.held
    return takes_all and "empty hand" in view.rules.early_ends()


def _worst(found: Sequence[Fault]) -> list[Fault]:
    """The costliest, in the order of play. One chance passed up again and again counts once."""
    distinct: dict[tuple[int, Ask], Fault] = {}
    for fault in sorted(found, key=lambda fault: -fault.cost):
        distinct.setdefault((fault.seat, fault.better.ask), fault)
    return sorted(list(distinct.values())[:MOST_FAULTS], key=lambda fault: fault.move)


def _told(fault: Fault, narrator: Narrator, book: str) -> str:
    def request(ask: Ask) -> str:
        return f"{narrator.as_object(ask.target)} for {wish_name(ask.rank, ask.suit)}"

    _, move, seat, made, better = fault
    odds = f" (a chance of {chance_of(made)})" if made.hit else ", which was known to miss"
    if better.is_sure_book:
        gain = f"was a sure {book}"
    else:
        gain = "was sure to hit" if better.is_sure else f"had a chance of {chance_of(better)}"
    return (
        f"Move {move}: {narrator.as_object(seat)} asked {request(made.ask)}{odds},"
        f" but asking {request(better.ask)} {gain}."
    )
