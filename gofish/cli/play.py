"""`gofish play`."""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from gofish.cli.options import seed_number, word
from gofish.cli.rule_options import add_rule_options, chosen_rules, has_rule_options
from gofish.engine.rules import MIN_PLAYERS, POND
from gofish.errors import RecordError, SettingsError
from gofish.players.computer import DEFAULT_LEVEL, LEVELS
from gofish.table import saves
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.plain import PlainTable, QuitError, ask_names
from gofish.table.profiles import DEFAULT_PLAYERS, split_entries
from gofish.table.saves import SaveFile
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish play --level expert
  gofish play --rules standard --players Ann,Bo,cpu:pro
  gofish play --rules pond --ask card --ask-own
  gofish play --resume"""
NEWEST = object()
RECENT_GAMES = 20  # the full-screen table offers to resume one of so many


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", metavar="LIST", help="names, with cpu or cpu:LEVEL for a computer")
    add("--level", type=word, choices=LEVELS, help=f"of a bare cpu (default: {DEFAULT_LEVEL})")
    add("--seed", type=seed_number, metavar="N", help="repeat a deal")
    add("--plain", action="store_true", help="play line by line, not full-screen")
    add("--ascii", action="store_true", help="draw the full-screen table in ASCII")
    add("--save", type=Path, metavar="FILE", help="save here, not in the state folder")
    add(
        "--resume",
        nargs="?",
        type=Path,
        const=NEWEST,
        metavar="FILE",
        help="go on with a saved game (default: the newest unfinished one)",
    )
    add_rule_options(parser)


def run(args: Namespace) -> int:
    console = Terminal(encoding=sys.stdout.encoding)
    try:
        match, file = _resumed(args, console) if args.resume else _dealt(args, console)
    except QuitError:
        return 0
    notice = (file.save(match) if args.save else None) or ""
    if not args.plain and _is_capable_terminal():
        from gofish.table.screen.launch import play_full_screen  # the plain table needs no Rich

        offer = _offer(args)
        host = Host(*(offer or (match, file)), notice)
        play_full_screen(host, bool(offer), args.ascii, partial(_sign_off, console))
        return 0
    host = Host(match, file, notice)
    try:
        with suppress(QuitError):
            PlainTable(console, host).run()
    finally:
        _sign_off(console, host)
    return 0


def _offer(args: Namespace) -> tuple[Match, SaveFile] | None:
    if args.resume or args.save or _has_game_options(args):
        return None
    return saves.load_unfinished(lambda warning: None, among=RECENT_GAMES)


def _sign_off(console: Terminal, host: Host) -> None:
    match, file = host.match, host.file
    if file.is_current:
        command = "See it again: gofish replay" if match.game.outcome else "Go on: gofish --resume"
        console.say(f"The game is saved. {command} {shlex.quote(str(file.path))}")


def _dealt(args: Namespace, console: Terminal) -> tuple[Match, SaveFile]:
    rules = chosen_rules(args)
    file = SaveFile.claim(args.save) if args.save else SaveFile()
    if args.players is not None:
        entries = split_entries(args.players)
    elif rules.name == POND.name:
        rules.check(MIN_PLAYERS)
        entries = ask_names(console, MIN_PLAYERS)
    else:
        entries = list(DEFAULT_PLAYERS)
    return Match.start(rules, entries, args.seed, args.level or DEFAULT_LEVEL), file


def _resumed(args: Namespace, console: Terminal) -> tuple[Match, SaveFile]:
    if _has_game_options(args):
        raise SettingsError("a saved game has its own rules, players and seed; use --resume alone")
    found = saves.load_unfinished(console.say) if args.resume is NEWEST else saves.load(args.resume)
    if not found:
        raise RecordError(f"there is no unfinished game in {saves.state_folder()}")
    match, file = found
    if args.save and os.path.realpath(args.save) != os.path.realpath(file.path):
        file = SaveFile.claim(args.save)
    return match, file


def _has_game_options(args: Namespace) -> bool:
    return has_rule_options(args) or (args.players, args.level, args.seed) != (None, None, None)


def _is_capable_terminal() -> bool:
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on standard error
    return all(stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
