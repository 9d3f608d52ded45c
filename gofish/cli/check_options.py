"""What the commands that give a verdict on a program have in common."""

from argparse import ArgumentParser

from gofish.cli.options import whole_number
from gofish.parity.command import TIME_CAP
from gofish.system.workers import MAX_JOBS

MAX_SECONDS = 600


def add_checking_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--jobs", type=whole_number(1, MAX_JOBS), metavar="N", help="default: one for each core")
    add(
        "--timeout",
        type=whole_number(1, MAX_SECONDS),
        metavar="N",
        help=f"seconds allowed for one run (default: {TIME_CAP})",
    )
    add("--json", action="store_true", help="report as JSON")
