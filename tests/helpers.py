"""Ways to set up a table for a test."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from gofish import CLASSIC, DECK, Ask, Asked, Booked, Drew, Game, IllegalAskError, parse_card
from gofish.system.confinement import why_not_available
from gofish.table.match import Match
from gofish.table.notation import read_wish
from gofish.table.profiles import profiles_for

ROOT = Path(__file__).parents[1]
CPP = (ROOT / "tests/fixtures/getline.cpp").read_text()
STEPS = sorted(ROOT.glob("docs/steps/*.py"))
EVERY_RANK = "a\n2\n3\n4\n5\n6\n7\n8\n9\n10\nj\nq\nk\n"
GOFISH = [sys.executable, "-m", "gofish"]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has what this checks")
_CANNOT_CONFINE = why_not_available()
confining = pytest.mark.skipif(
    bool(_CANNOT_CONFINE), reason=f"this system cannot confine: {_CANNOT_CONFINE}"
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def cards(text):
    return tuple(map(parse_card, text.split()))


def ask(target, wish):
    return Ask(target, *read_wish(wish, by_card=True))


def rigged(rules, *hands, pool="", first=0):
    """A game with these hands, all of one size, and these cards on top of the pool."""
    hands = [cards(hand) for hand in hands]
    size = len(hands[0])
    top = [card for hand in (*hands[1:], hands[0]) for card in hand] + list(cards(pool))
    deck = top + [card for card in DECK if card not in top]
    return Game(rules._replace(deal=size, short_deal=size), len(hands), deck=deck, first=first)


def late(rules, *hands, pool=""):
    """A game in which only these cards are left, all other ranks having been dealt as books."""
    hands = [list(cards(hand)) for hand in hands]
    used = {card.rank for card in (*sum(hands, []), *cards(pool))}  # noqa: RUF017
    spare = sorted(card for card in DECK if card.rank not in used)
    size = (len(DECK) - len(cards(pool))) // len(hands)
    for hand in hands:
        hand += [spare.pop() for _ in range(size - len(hand))]
    return rigged(rules, *(" ".join(map(str, hand)) for hand in hands), pool=pool)


def seated(game, *entries):
    return Match(game, profiles_for(entries, 0), 0)


def largest_hand():
    """Ann holds three of every rank, and is to ask."""
    clubs, diamonds, hearts, spades = (DECK[at : at + 13] for at in range(0, 52, 13))
    game = Game(CLASSIC._replace(deal=26, ask="card"), deck=diamonds + spades + clubs + hearts)
    for card in diamonds:
        game.step(Ask(1, *card))
    return seated(game, "Ann", "cpu")


def one_line(done, status, *causes):
    """Assert that a command failed with one line on standard error that names the cause."""
    assert done.status == status, done
    assert done.err.startswith("gofish: ") and done.err.count("\n") == 1, done.err
    for cause in causes:
        assert cause in done.err


def changed(text, *pairs):
    """The text with the first of each old part replaced by the new one that follows it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def written(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def folder(files, name="ann"):
    for path, text in files.items():
        written(f"{name}/{path}", text)
    return name


def zipped(files, name="ann.zip"):
    Path(name).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


def built(*changes, flags=()):
    """fish.c with changes, as an executable. The shim is linked only if it cannot be preloaded."""
    from gofish.harness.programs.cache import cached  # which Windows cannot import
    from gofish.harness.programs.legacy import CAN_PRELOAD, FISH_C, SHIM_C, compile_old_c

    source, flags = changed(FISH_C.read_text(), *changes), list(flags)

    def build():
        with TemporaryDirectory() as scratch:
            sources = [Path(written(f"{scratch}/a.c", source)), *([] if CAN_PRELOAD else [SHIM_C])]
            compile_old_c(sources, flags, Path(scratch, "a"))
            return Path(scratch, "a").read_bytes()

    Path("mine").write_bytes(cached((source, flags), "", build))
    Path("mine").chmod(0o755)
    return "./mine"


class Edited(NamedTuple):
    """A stand-in for a program: the port, with each old part of its output replaced by a new."""

    changes: tuple = ()
    seed: object = None

    def run(self, session, live=False):
        from gofish.harness.parity.port import Port
        from gofish.harness.parity.sessions import Session

        run = Port().run(Session(session.typed, self.seed or session.seed))
        for old, new in zip(self.changes[::2], self.changes[1::2], strict=True):
            run = run._replace(output=re.sub(old, new, run.output))
        return run

    def examine(self, session, run):
        return run


def python_command(path):
    return shlex.join([sys.executable, "-S", str(path), "{seed}"])


def command(line, seconds=3):
    """A Go Fish program that a command line starts."""
    from gofish.harness.parity.seeding import seeded
    from gofish.harness.programs.build_folder import ProgramKind, Runnable
    from gofish.system.processes import Launch

    return seeded(Runnable(ProgramKind.COMMAND, Launch(shlex.split(line), os.environ, seconds)))


def sh(script):
    return shlex.join(["sh", "-c", script])


def shell(script):
    return shlex.join(["sh", "-c", script, "{seed}"])


def is_alive(pid):
    for _ in range(100):
        try:
            os.kill(int(pid), 0)
        except ProcessLookupError:
            return False
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return False
        time.sleep(0.02)
    return True


def difference(gofish, *args):
    done = gofish("parity", "--seed", 1, "--json", *args)
    assert done.status == 1, done
    return json.loads(done.out)["difference"]


def assert_no_parity(done, *texts):
    assert done.status == 1, done
    for text in texts:
        assert text in done.out, done.out


def at_the_end(code):
    """The change to fish.c that runs this code when it meets the end of input."""
    old = "while (getchar() != '\\n')\n\t\t;"
    return old, f"int c; while ((c = getchar()) != '\\n') if (c == EOF) {{ {code} }}"


def public_record(game, seat):
    """What a seat has seen, worked out from the referee's history and not from any view."""
    return game.view(seat).hand, [
        event._replace(card=None)
        if isinstance(event, Drew) and event.seat != seat and event.why != "lucky"
        else event
        for event in game.history
    ]


def twin_of(game, chance):
    """A game that has gone the same way for the mover, with hidden cards in other places."""
    record = public_record(game, game.turn)
    hidden = [card for card in game.deck if card not in record[0]]
    twin = game
    for _ in range(30):
        one, other = chance.sample(hidden, 2)
        deck = [{one: other, other: one}.get(card, card) for card in twin.deck]
        attempt = Game(game.rules, game.seats, deck=deck, first=game.first)
        try:
            for event in game.history:
                if isinstance(event, Asked):
                    attempt.step(event.ask)
        except IllegalAskError:
            continue
        twin = attempt if public_record(attempt, game.turn) == record else twin
    return twin


def face_down_draws_since_lacking(history, made, rules):
    """How many cards the target has drawn unseen, since the table last saw it lack that wish."""
    draws, has_begun = None, False
    for event in history:
        is_theirs, is_ask = event.seat == made.target, isinstance(event, Asked)
        has_begun = has_begun or not isinstance(event, Booked)
        asks_for_it = is_ask and is_theirs and event.ask[1:] == made[1:]
        if (
            (is_ask and event.ask == made)
            or (asks_for_it and made.suit and not rules.ask_own)
            or (has_begun and event == Booked(made.target, made.rank))
        ):
            draws = 0
        elif is_theirs and isinstance(event, Drew) and event.why != "lucky" and draws is not None:
            draws += 1
    return draws
