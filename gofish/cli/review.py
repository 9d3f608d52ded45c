"""`gofish review`."""

import sys
from argparse import ArgumentParser, Namespace

from gofish.cli.options import file_path
from gofish.table import archive, saves
from gofish.table.review import review
from gofish.table.terminal import Terminal
from gofish.table.words import opening

EXAMPLES = """\
examples:
  gofish review
  gofish review game.json"""


def add_arguments(parser: ArgumentParser) -> None:
    text = "a saved game (default: the last finished one)"
    parser.add_argument("file", nargs="?", type=file_path, metavar="FILE", help=text)


def run(args: Namespace) -> int:
    console = Terminal(encoding=sys.stdout.encoding)
    match, _ = saves.load(args.file or archive.newest(is_finished=True, warn=console.say))
    console.say(*opening(match), "", *review(match))
    return 0
