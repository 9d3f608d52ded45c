"""`gofish play`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from gofish.cli.invocation import pasteable, this_program
from gofish.cli.options import file_path, seed_number, word
from gofish.cli.rule_options import add_rule_options, chosen_rules, has_rule_options
from gofish.engine.rules import MIN_PLAYERS, POND
from gofish.errors import RecordError, SettingsError
from gofish.players.computer import DEFAULT_LEVEL, LEVELS
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.pace import NORMAL, PACES, Pace
from gofish.table.plain import PlainTable, QuitError, ask_names, wants_another
from gofish.table.profiles import DEFAULT_PLAYERS, seating_notice, split_entries
from gofish.table.saves import archive, save_file
from gofish.table.saves.preferences import Preferences
from gofish.table.saves.save_file import SaveFile
from gofish.table.terminal import Terminal

EXAMPLES = """\
examples:
  gofish play --level expert
  gofish play --pairs --answer --level easy
  gofish play --rules standard --players Ann,Bo,cpu:pro
  gofish play --rules pond --ask card --ask-own
  gofish play --resume"""
NEWEST = object()  # the value of a bare --resume
RECENT = 20  # a game is offered at the start only if it is among this many of the newest
UNUSED_LEVEL = "--level has no effect, as no computer is seated."


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", nargs="+", metavar="LIST", help="such as Ann,Bo,cpu; cpu:LEVEL sets a level")
    add("--level", type=word, choices=LEVELS, help=f"of a bare cpu (default: {DEFAULT_LEVEL})")
    add("--seed", type=seed_number, metavar="N", help="repeat a deal")
    add("--open", action="store_true", help="people see each other's cards, with no covers")
    add("--answer", action="store_true", help='when asked, hand over or say "Go fish!" yourself')
    add("--pace", type=Pace.parse, help=f"{', '.join(PACES)}, or seconds for a move")
    add("--plain", action="store_true", help="play line by line, not full-screen")
    add("--ascii", action="store_true", help="draw the full-screen table in ASCII")
    add("--save", type=file_path, metavar="FILE", help="save here, not in the state folder")
    add(
        "--resume",
        nargs="?",
        type=file_path,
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
    match.is_open |= args.open
    match.has_answers |= args.answer
    match.pace = args.pace or match.pace
    notices = (
        None if args.resume else seating_notice(match.entries),
        UNUSED_LEVEL if args.level and len(match.people) == match.game.seats else None,
        match.notice_on_answers(),
        file.save(match) if args.save else file.warning(),
    )
    host = Host(match, file, " ".join(filter(None, notices)))
    if not args.plain and _is_capable_terminal():
        _play_full_screen(args, console, host)
    else:
        _play_plain(console, host)
    return 0


def _play_full_screen(args: Namespace, console: Terminal, host: Host) -> None:
    from gofish.table.screen.launch import play_full_screen  # the plain table needs no Textual

    has_options = args.save or args.open or args.answer or _has_game_options(args)
    preferences = Preferences() if has_options else Preferences.load()
    setup, offer, is_first = preferences.setup, None, False
    if not (has_options or args.resume):
        offer = _offer(preferences)
        host = offer or (setup.deal() if setup else host)
        with suppress(RecordError):
            is_first = not (offer or setup or archive.newest_first())
    host.match.pace = args.pace or host.match.pace or (setup.pace if setup else NORMAL)
    play_full_screen(host, bool(offer), is_first, args.ascii, partial(_sign_off, console))


def _play_plain(console: Terminal, host: Host) -> None:
    while True:
        try:
            PlainTable(console, host).run()
        except QuitError:
            return
        finally:
            _sign_off(console, host, is_plain=console.is_interactive)
        if not (console.is_interactive and host.match.people and wants_another(console, host)):
            return
        host = host.rematch()


def _offer(preferences: Preferences) -> Host | None:
    try:
        host = Host(*save_file.load(archive.newest(False, lambda warning: None, among=RECENT)))
    except RecordError:
        return None
    return None if preferences.has_declined(host) else host


def _sign_off(console: Terminal, host: Host, is_plain: bool = False) -> None:
    if not host.file.is_current:
        return
    path = str(host.file.path.absolute())
    if host.match.game.outcome:
        label, argv = "See it again", ["replay", path]
    else:
        label, argv = "Go on", ["--resume", path]
        if is_plain:
            argv.append("--plain")
    console.say(f"The game is saved. {label}: {this_program()} {pasteable(argv)}")


def _dealt(args: Namespace, console: Terminal) -> tuple[Match, SaveFile]:
    rules = chosen_rules(args)
    file = SaveFile.claim(args.save) if args.save else SaveFile()
    if args.players is not None:
        entries = split_entries(" ".join(args.players))
    elif rules.name == POND.name:
        rules.check(MIN_PLAYERS)
        entries = ask_names(console, MIN_PLAYERS)
    else:
        entries = list(DEFAULT_PLAYERS)
    return Match.start(rules, entries, args.seed, args.level or DEFAULT_LEVEL), file


def _resumed(args: Namespace, console: Terminal) -> tuple[Match, SaveFile]:
    if _has_game_options(args):
        raise SettingsError("a saved game has its own rules, players and seed; use --resume alone")
    path = archive.newest(False, console.say) if args.resume is NEWEST else args.resume
    match, file = save_file.load(path)
    if args.save and os.path.realpath(args.save) != os.path.realpath(file.path):
        file = SaveFile.claim(args.save)
    return match, file


def _has_game_options(args: Namespace) -> bool:
    return has_rule_options(args) or (args.players, args.level, args.seed) != (None, None, None)


def _is_capable_terminal() -> bool:
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on standard error
    return all(stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
