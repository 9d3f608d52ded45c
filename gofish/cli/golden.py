"""`gofish golden`."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gofish.cli.check_options import session_argument
from gofish.cli.options import folder_path, seed_number
from gofish.engine.chance import seed_or_fresh
from gofish.errors import SettingsError
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.goldens import GOLDEN_FOLDER, SUFFIX, load_goldens, record
from gofish.harness.parity.sessions import INPUT_ENDED, Session
from gofish.system.folders import IS_INSTALLED
from gofish.system.signals import stop_signals
from gofish.system.text import printable

EXAMPLES = r"""examples:
  gofish golden                               record every golden again
  gofish golden my-game --about 'A close one.'   play fish.c, and keep the game
  gofish golden typo --about 'A typo.' --session '7:n\nx\n'"""
MAX_TYPED = 16 * 1024


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help="of a new golden")
    add("--about", metavar="TEXT", help="a line on what the new golden shows")
    add("--goldens", type=folder_path, metavar="DIR", help="default: golden/ in the checkout")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=seed_number, metavar="N", help="for the game you play")
    source.add_argument(
        "--session", type=session_argument, metavar="SEED:INPUT", help="in place of playing"
    )


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    if IS_INSTALLED and not args.goldens:
        raise SettingsError("outside a checkout, name a folder for your goldens with --goldens")
    folder = args.goldens or GOLDEN_FOLDER
    if args.name:
        wanted = [_new_golden(args, folder)]
    elif args.about or args.session or args.seed is not None:
        raise SettingsError("a new golden needs a NAME")
    else:
        wanted = [(golden.path, golden.about, golden.session) for golden in load_goldens(folder)]
    changed = record(wanted)
    for path in changed:
        print(f"wrote {printable(str(path))}")
    print(f"Recorded from fish.c: {len(wanted)}. Changed: {len(changed)}.")
    return 0


def _new_golden(args: Namespace, folder: Path) -> tuple[Path, str, Session]:
    if not re.fullmatch(r"\w[\w-]{0,59}", args.name):
        raise SettingsError("a golden's name is up to 60 letters, digits, hyphens and underscores")
    path = folder / f"{args.name}{SUFFIX}"
    if os.path.lexists(path):
        raise SettingsError(f"{path} exists already; choose another name")
    about = " ".join((args.about or "").split()) or "A recorded session."
    return path, about, args.session or _played(seed_or_fresh(args.seed))


def _played(seed: int) -> Session:
    """Let a person play fish.c, by running it afresh on all that they have typed so far."""
    fish_c, typed, shown = GameCommand.fish_c(), b"", 0
    while True:
        run = fish_c.run(Session(typed, seed))
        sys.stdout.buffer.write(run.output[shown:])
        sys.stdout.flush()
        shown = len(run.output)
        line = sys.stdin.buffer.readline(MAX_TYPED + 1) if run.ending == INPUT_ENDED else b""
        if not line:
            print()
            return Session(typed, seed)
        typed += line
        if len(typed) > MAX_TYPED:
            raise SettingsError(f"a played golden holds at most {MAX_TYPED // 1024} KiB of typing")
