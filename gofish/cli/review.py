"""`gofish review`."""

import sys
from argparse import ArgumentParser, Namespace

from gofish.cli.options import file_path
from gofish.table.coach.review import review
from gofish.table.narration import opening
from gofish.table.saves import archive, save_file
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish review
  gofish review game.json"""


def add_arguments(parser: ArgumentParser) -> None:
    text = "a saved game (default: the last finished one in the state folder)"
    parser.add_argument("file", nargs="?", type=file_path, metavar="FILE", help=text)
    parser.add_argument("--open", action="store_true", help="it was played with open hands")


def run(args: Namespace) -> int:
    console = Terminal(encoding=sys.stdout.encoding)
    match, file = save_file.load(args.file or archive.newest(is_finished=True, warn=console.say))
    console.say(*opening(match), "", *review(match, is_open=args.open))
    if len(match.people) > 1 and match.game.outcome and not args.open:
        console.say("", "This takes the hands to have been hidden. If they were open, add --open.")
    if not args.file:
        console.say("", f"That is the last finished game in {file.path.parent}.")
    return 0
