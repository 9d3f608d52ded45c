"""`gofish replay`: a saved game, told move by move."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from gofish.cli.options import file_path
from gofish.engine.events import Asked
from gofish.table.match import Match
from gofish.table.narration import Narrator, hand_in_words, opening
from gofish.table.saves import save_file
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish play --players cpu,cpu --plain --save game.json
  gofish replay game.json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE", help="a saved game")


def run(args: Namespace) -> int:
    match, _ = save_file.load(args.file)
    Terminal(encoding=sys.stdout.encoding).say(*_lines(match))
    return 0


def _lines(match: Match) -> Iterator[str]:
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
