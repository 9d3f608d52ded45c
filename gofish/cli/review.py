"""`gofish review`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from gofish.cli.options import file_path
from gofish.errors import GoFishError
from gofish.table.coach.review import KEPT_SECRET, Review, review, reviews
from gofish.table.narration import opening
from gofish.table.saves import archive, save_file
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish review
  gofish review game.json --json"""


def add_arguments(parser: ArgumentParser) -> None:
    text = "a saved game (default: the last finished one in the state folder)"
    parser.add_argument("file", nargs="?", type=file_path, metavar="FILE", help=text)
    parser.add_argument("--open", action="store_true", help="review it as played with open hands")
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run(args: Namespace) -> int:
    console = Terminal(encoding=sys.stdout.encoding)
    warn = partial(print, file=sys.stderr) if args.json else console.say
    match, file = save_file.load(args.file or archive.newest(is_finished=True, warn=warn))
    match.is_open |= args.open
    if args.json:
        found = reviews(match)
        if not found:
            raise GoFishError(KEPT_SECRET)
        print(json.dumps({"players": [_as_json(one) for one in found]}, indent=2))
        return 0
    console.say(*opening(match), "", *review(match))
    if not args.file:
        console.say("", f"That is the last finished game in {file.path.parent}.")
    return 0


def _as_json(review: Review) -> dict[str, object]:
    moments = [moment._asdict() for moment in review.moments]
    habit = review.habit and review.habit.name.lower()
    return review._asdict() | {"moments": moments, "habit": habit}
