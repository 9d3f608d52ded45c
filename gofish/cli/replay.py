"""`gofish replay`: a saved game, told move by move."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from gofish.cli.options import file_path
from gofish.engine.events import Asked
from gofish.table.match import Match
from gofish.table.narration import Narrator, hand_in_words, opening
from gofish.table.saves import archive, save_file
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish replay
  gofish play --players cpu,cpu --plain --save game.json
  gofish replay game.json"""


def add_arguments(parser: ArgumentParser) -> None:
    text = "a saved game (default: the last finished one in the state folder)"
    parser.add_argument("file", nargs="?", type=file_path, metavar="FILE", help=text)


def run(args: Namespace) -> int:
    console = Terminal(encoding=sys.stdout.encoding)
    match, file = save_file.load(args.file or archive.newest(is_finished=True, warn=console.say))
    console.say(*_lines(match))
    if not args.file:
        console.say("", f"That is the last finished game in {file.path.parent}.")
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
