"""`gofish replay`."""

import sys
from argparse import ArgumentParser, Namespace

from gofish.cli.options import file_path
from gofish.table.replay import replay_lines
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
    Terminal(encoding=sys.stdout.encoding).say(*replay_lines(match))
    return 0
