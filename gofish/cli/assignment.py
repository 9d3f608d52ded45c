"""`gofish assignment`."""

from argparse import ArgumentParser, Namespace

from gofish.cli.options import folder_path
from gofish.grading.handout import write_handout
from gofish.system.text import printable

EXAMPLES = """\
examples:
  gofish assignment go-fish"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=folder_path, metavar="DIR", help="where to write it")


def run(args: Namespace) -> int:
    for path in write_handout(args.folder):
        print(f"wrote {printable(str(path))}")
    print("Hand out that folder, or push it as a template repository. Its README.md has the task.")
    return 0
