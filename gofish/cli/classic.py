"""`gofish classic`."""

from argparse import ArgumentParser, Namespace

from gofish.classic import ClassicDialogue
from gofish.cli.options import seed_number
from gofish.console import ConsoleIO
from gofish.engine.chance import seed_or_fresh

EXAMPLES = """\
examples:
  gofish classic
  printf 'n\\n7\\n' | gofish classic --seed 1"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=seed_number, metavar="N", help="repeat a game")


def run(args: Namespace) -> int:
    ClassicDialogue(ConsoleIO(), seed_or_fresh(args.seed)).run()
    return 0
