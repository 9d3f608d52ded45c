"""A saved game, told move by move."""

from collections.abc import Iterator

from gofish.engine.events import Asked
from gofish.table.match import Match
from gofish.table.narration import Narrator, hand_in_words, opening


def replay_lines(match: Match) -> Iterator[str]:
    """A finished game shows every card. An unfinished one keeps its secrets."""
    game, narrator = match.game, Narrator(match.profiles, match.game.rules)
    yield from opening(match)
    if game.outcome:
        dealt = match.as_dealt()
        for seat in range(game.seats):
            hand = hand_in_words(dealt.view(seat).hand, with_suits=game.rules.ask == "card")
            yield f"{narrator.does(seat, 'start')} with: {hand}"
    moves = 0
    for event in game.history:
        number = ""
        if isinstance(event, Asked):
            moves += 1
            number = f"{moves}."
        yield f"{number:>4} {narrator.tell(event, event.seat if game.outcome else None)}"
    if game.outcome:
        yield from narrator.result(game.outcome, game.view(0).books)
    else:
        yield f"The game is unfinished. Next to ask: {narrator.name(game.turn)}."
