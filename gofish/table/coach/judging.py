"""Judging each ask of a game from what its maker could know then, never by how it turned out."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from gofish.engine.events import View
from gofish.players.expert.policy import Expert
from gofish.table.coach.reasons import Option, is_close, options
from gofish.table.match import Match

MUCH_LIKELIER = 0.2
SURE_BOOK_COST = 1


class Judgement(NamedTuple):
    """An ask is sound unless another was clearly `better`."""

    move: int
    view: View
    made: Option
    better: Option | None = None
    cost: float = 0


def judgements(match: Match, seats: Sequence[int], is_open: bool) -> Iterator[Judgement]:
    """Play the game again, and judge the asks of these seats."""
    game = match.as_dealt()
    experts = {seat: Expert() for seat in seats}
    for number, (seat, ask, *_) in enumerate(match.moves, start=1):
        view = game.view(seat)
        # The 1979 ask for a rank that is booked already is only a way to pass.
        if seat in seats and any(card.rank == ask.rank for card in view.hand):
            face_up = match.others_hands(game) if is_open else {}
            ranked = options(view, match.profiles, experts[seat], face_up, also=ask)
            made = next(option for option in ranked if option.prospect.ask == ask)
            yield Judgement(number, view, made, *_better_than(made, ranked, view))
        game.step(ask)


def _better_than(made: Option, ranked: Sequence[Option], view: View) -> tuple[Option | None, float]:
    """An ask that was clearly better, if any, and about how many books were lost."""
    best, (_, rank, suit) = ranked[0], made.prospect.ask
    if made.prospect.is_sure or made == best:
        return None, 0  # after a sure hit, a better ask can still be made
    if best.prospect.is_sure_book:
        return (None, 0) if _may_end_the_game(best, view) else (best, SURE_BOOK_COST)
    is_known_miss = not made.prospect.hit and (rank, suit) not in view.hand  # that is a bluff
    for better in takewhile(lambda option: option != made, ranked):
        cost, edge = better.score - made.score, better.chance - made.chance
        signs = [not is_close(better, made), edge >= MUCH_LIKELIER, is_known_miss]
        if edge > 0 and signs.count(True) >= 2:
            return better, min(cost, SURE_BOOK_COST / 2)
    return None, 0


def _may_end_the_game(book: Option, view: View) -> bool:
    """Then a player who is behind may do well to leave it."""
    missing = view.rules.book_size - book.prospect.held
    takes_all = view.hand_sizes[book.prospect.ask.target] == missing
    empties_a_hand = takes_all or len(view.hand) == book.prospect.held
    return empties_a_hand and "empty hand" in view.rules.early_ends()
