"""What the commands that give a verdict on a program have in common."""

import shlex
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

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


def this_program() -> str:
    """How to start this gofish again from the same shell."""
    script = Path(sys.argv[0])
    if script.name != "gofish":
        return f"{shlex.quote(sys.executable)} -m gofish"
    return "gofish" if shutil.which("gofish") == str(script) else shlex.quote(sys.argv[0])
