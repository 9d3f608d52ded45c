"""`gofish assignment`."""

from argparse import ArgumentParser, Namespace

from gofish.cli.options import folder_path
from gofish.grading.handout import write_handout
from gofish.system.text import printable

EXAMPLES = """\
examples:
  gofish assignment go-fish --install-from https://example.com/gofish.git
  gofish assignment go-fish --install-from dist/gofish_classic-*.whl"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=folder_path, metavar="DIR", help="where to write it")
    text = "where students get gofish: a git URL, or a wheel to put in the folder"
    parser.add_argument("--install-from", metavar="SOURCE", help=text)


def run(args: Namespace) -> int:
    for path in write_handout(args.folder, args.install_from):
        print(f"wrote {printable(str(path))}")
    print("Hand out that folder, or push it as a template repository. Its README.md has the task.")
    if not args.install_from:
        print("Its workflow does not yet know where to get gofish; see --install-from.")
    return 0
