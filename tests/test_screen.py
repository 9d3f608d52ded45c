"""The full-screen table: its picture, its keys through Textual's driver, and a real terminal."""

import asyncio
import os
import re
import signal
import termios
from pathlib import Path
from random import Random

import pexpect
import pyte
import pytest
from helpers import GOFISH, ask, cards, largest_hand, rigged, seated
from rich.cells import cell_len

from gofish import CLASSIC, POND, STANDARD, Card
from gofish.table import saves
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.saves import SaveFile
from gofish.table.screen.actions import Command, Pick, PickTarget
from gofish.table.screen.app import GoFishApp
from gofish.table.screen.keys import action_for
from gofish.table.screen.look import ASCII, UNICODE
from gofish.table.screen.picture import MIN_HEIGHT, MIN_WIDTH, draw
from gofish.table.screen.scene import Phase
from gofish.table.screen.sitting import Sitting

TEN = ["Ann", *["cpu"] * 9]
NEVER = 1000


def sit(match, **options):
    return Sitting(Host(match, SaveFile()), **options)


def press(sitting, key):
    sitting.act(action_for(key, sitting.scene()))


def picture(sitting, glyphs=UNICODE, size=(80, 24)):
    return str(draw(sitting.scene(), glyphs, *size))


def last_ask(sitting):
    return sitting.host.match.moves[-1].ask


def drive(sitting, script, glyphs=UNICODE, pace=NEVER):
    """Run an async script(pilot, screen), where screen() is the text in the window."""

    async def main():
        app = GoFishApp(sitting, glyphs, pace)
        async with app.run_test(size=(80, 24)) as pilot:
            await script(
                pilot, lambda: "\n".join(s.text for s in app.screen._compositor.render_strips())
            )
        return app

    return asyncio.run(main())


async def click(pilot, screen, text, start=0):
    y, line = next((y, s) for y, s in enumerate(screen().split("\n")) if text in s and y >= start)
    await pilot.click(offset=(line.index(text), y))


@pytest.mark.parametrize(
    ("seats", "size"),
    [
        *((seats, (80, 24)) for seats in range(2, 11)),
        (10, (MIN_WIDTH, MIN_HEIGHT)),
        (6, (200, 60)),
    ],
    ids=str,
)
def test_every_frame_of_a_game_is_whole(seats, size):
    entries = ["Ann", "Bo", *["cpu"] * 8][:seats] if seats % 2 else TEN[:seats]
    rules = CLASSIC._replace(ask="card" if seats in (2, 3) else "rank")
    sitting, chance = sit(Match.start(rules, entries, seats)), Random(seats)
    while sitting.phase != Phase.OVER:
        sitting.act(chance.choice([*sitting.scene().picks, Command.CONFIRM, Command.SKIP]))
        frame = picture(sitting, ASCII, size)
        assert frame.isascii() and [len(row) for row in frame.split("\n")] == [size[0]] * size[1]
        assert "X exit" in frame.split("\n")[-1]
        if sitting.phase == Phase.OVER or (sitting.phase != Phase.COVER and size[0] >= 80):
            assert all(
                sitting.scene().narrator.name(seat) in frame for seat in sitting.scene().others
            )


@pytest.mark.parametrize("size", [(80, 24), (MIN_WIDTH, MIN_HEIGHT)], ids=str)
@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
def test_the_largest_hand_shows_all_39_cards(glyphs, size):
    sitting = sit(largest_hand())
    hand, frame = sitting.scene().view.hand, picture(sitting, glyphs, size)
    assert len(hand) == 39
    assert all(f"{card.rank}{glyphs.suits[card.suit]}" in frame for card in hand)


def test_wide_and_long_names_keep_the_rows_straight():
    names = ["小明" * 12, "Zoe\u0308", "W" * 24, "\U0001f41f", *["cpu"] * 6]
    sitting = sit(Match.start(CLASSIC, names, 1))
    press(sitting, "enter")
    assert {cell_len(row) for row in picture(sitting).split("\n")} == {80}


def test_the_picture_does_not_depend_on_hidden_cards():
    frames = set()
    for other, pool in [("3C 4C", "9H 5D"), ("3C 8S", "9H JD")]:
        sitting = sit(seated(rigged(CLASSIC, "KC 2C", other, pool=pool), "Ann", "cpu"))
        press(sitting, "k")
        sitting.host.match.game.step(ask(0, "3"))
        frames.add(picture(sit(sitting.host.match)))
    assert len(frames) == 1


def values_in(thing):
    yield thing
    if isinstance(thing, tuple):
        for part in thing:
            yield from values_in(part)


def test_a_scene_is_frozen_and_leads_to_no_game_and_no_hidden_card():
    sitting = sit(seated(rigged(POND, "KC QC", "3C 4C", pool="9H"), "Ann", "Bo"))
    for key, on_show in [("", ""), ("enter", "KC QC"), ("k", "KC QC 9H"), ("space", "")]:
        press(sitting, key)
        scene = sitting.scene()
        values = list(values_in(scene))
        assert all(isinstance(v, tuple | int | str | Phase | Pick | None) for v in values)
        assert {value for value in values if isinstance(value, Card)} == set(cards(on_show))
        assert on_show or not scene.view.legal_asks


def test_the_card_just_gained_stands_out():
    sitting = sit(seated(rigged(CLASSIC, "KC 2C", "KD 4C", pool="9H"), "Ann", "cpu"))
    for key, new in [("k", "KD"), ("2", "9H")]:
        press(sitting, key)
        assert [str(card) for card in sitting.scene().new_cards()] == [new]
        assert picture(sitting).count(UNICODE.new) == 1


@pytest.mark.parametrize("keys", ["0", "t", "1 0", "right enter", "left left enter"])
def test_ways_to_ask_for_tens(keys):
    sitting = sit(seated(rigged(CLASSIC, "2C 10C QC", "10D 4C 5C"), "Ann", "cpu"))
    for key in keys.split():
        press(sitting, key)
    assert [event.ask for event in sitting.host.match.game.history] == [ask(1, "10")]


def test_choosing_a_suit_and_a_player_and_going_back():
    game = rigged(CLASSIC._replace(ask="card"), "2C KC", "3C 4C", "5C KH")
    sitting = sit(seated(game, "Ann", "cpu", "cpu"))
    steps = [
        ("7", "You have no sevens"),
        ("k", "Which king?"),
        ("c", "You hold that very card"),
        ("s", "for the king of spades?"),
        ("escape", "Which king?"),
        ("h", "for the king of hearts?"),
        ("2", "Cod hands it over"),
    ]
    for key, shown in steps:
        press(sitting, key)
        assert shown in picture(sitting)


def test_an_empty_hand_is_not_offered():
    game = rigged(CLASSIC, "KC 2C", "KD KH", "3C 4C", "5C 6C")
    sitting = sit(seated(game, *TEN[:4]))
    for key in "k121":
        press(sitting, key)
    assert sitting.scene().picks == (PickTarget(2), PickTarget(3))
    assert sitting.scene().remark == "That player has no cards."


def test_enter_follows_a_hint():
    sitting = sit(Match.start(CLASSIC._replace(ask="card"), TEN[:4], 8))
    press(sitting, "h")
    advice = sitting.scene().remark
    for _ in range(3):
        press(sitting, "enter")
    target, rank, suit = last_ask(sitting)
    wish = f"the {rank.name} of {suit.name}".lower()
    assert advice.startswith(f"Ask {sitting.host.match.profiles[target].name} for {wish}:")


def test_a_cover_stands_between_two_people():
    sitting = sit(seated(rigged(POND, "KC QC", "3C 4C", pool="9H"), "Ann", "Bo"))
    frames = []
    for key in ["enter", "k", "enter", "space", "space", "enter"]:
        press(sitting, key)
        frames.append(picture(sitting))
    _, _, last_look, cover, still_cover, bos = frames
    assert "│9" in last_look and "│3" not in last_look
    assert cover == still_cover and "Pass the keyboard to Bo" in cover and "♣" not in cover
    assert "│3" in bos and "Ann draws a card" in bos and "│Q" not in bos and "nine" not in bos


def test_an_offered_game_waits_for_enter():
    sitting = sit(largest_hand(), is_offer=True)
    press(sitting, "k")
    assert "Ann and Computer left a game unfinished after 13 moves" in picture(sitting)
    press(sitting, "enter")
    assert "39 cards" in picture(sitting)


def test_a_failure_to_save_shows_and_play_goes_on():
    Path("wall").touch()
    sitting = Sitting(Host(Match.start(CLASSIC, TEN[:2], 1), SaveFile(Path("wall/game.json"))))
    press(sitting, "enter")
    assert "Cannot save" in picture(sitting) and sitting.host.match.game.history


@pytest.mark.parametrize(
    ("rules", "entries"),
    [(CLASSIC, TEN[:2]), (STANDARD._replace(ask="card", ask_own=True, deal=20), ["Ann", "Bo"])],
    ids=["classic", "standard by card with two people"],
)
def test_a_whole_game_and_a_rematch(rules, entries):
    sitting = sit(Match.start(rules, entries, 1))

    async def script(pilot, screen):
        while sitting.phase != Phase.OVER:
            await pilot.press("space" if sitting.phase == Phase.LAST_LOOK else "enter")
        assert re.search(r"wins? with|share the win", screen())
        await click(pilot, screen, "R: rematch")
        assert pilot.app.sitting.phase != Phase.OVER
        assert pilot.app.sitting.host.match.game.rules == rules

    drive(sitting, script)
    assert saves.load(sitting.host.file.path)[0].game.outcome == sitting.host.match.game.outcome


def test_computers_move_by_the_clock():
    sitting = sit(Match.start(STANDARD, ["cpu"] * 6, 1))

    async def script(pilot, screen):
        for _ in range(1000):
            if sitting.phase != Phase.OVER:
                await pilot.pause(0.02)
        assert "R: rematch" in picture(sitting)

    drive(sitting, script, pace=0.001)


def test_the_mouse_the_queen_and_names_that_look_like_markup():
    game = rigged(CLASSIC._replace(ask="card"), "2C QC", "3C 4C", "5C QH")
    sitting = sit(seated(game, "[bold]x", "cpu", ":fish:"))

    async def script(pilot, screen):
        await click(pilot, screen, "Enter: show")
        assert "[bold]x's turn" in screen()
        await pilot.press("Q")
        assert "Which queen?" in screen()
        await click(pilot, screen, "│2", start=15)
        await click(pilot, screen, "│Q", start=15)
        await click(pilot, screen, "Hearts")
        await click(pilot, screen, ":fish:")
        assert last_ask(sitting) == ask(2, "QH")
        await click(pilot, screen, "L log")
        assert "[bold]x asks :fish: for the queen of hearts" in screen()

    drive(sitting, script)


def test_help_and_resizing():
    async def script(pilot, screen):
        await pilot.press("?")
        assert "Q is a queen" in screen() and "all 13 books" in screen() and screen().isascii()
        await pilot.press("escape")
        await pilot.resize_terminal(120, 40)
        await pilot.pause()
        assert screen() == picture(pilot.app.sitting, ASCII, (120, 40))

    drive(sit(Match.start(CLASSIC, TEN, 1)), script, ASCII)


def test_the_new_game_form():
    async def script(pilot, screen):
        await pilot.press("n", "right", "down", "end", *",bo", "down", *["left"] * 2, "enter")
        assert "for 2 to 6 players, not 12" in screen() and screen().isascii()
        await pilot.press(*["right"] * 3, "down", "right")
        await click(pilot, screen, "a rank")
        await click(pilot, screen, "Deal")

    match = drive(sit(Match.start(CLASSIC, TEN[:2], 1)), script, ASCII).sitting.host.match
    assert match.game.rules == STANDARD._replace(ask="card")
    assert [profile.level or profile.name for profile in match.profiles] == [
        "Ann",
        "bo",
        "expert",
        "expert",
    ]


def test_the_form_keeps_changed_rules_and_mixed_levels_unless_told_otherwise():
    rules = CLASSIC._replace(deal=3)

    async def script(pilot, screen):
        assert "changed classic rules" in screen()
        await pilot.press("n", "enter")
        assert pilot.app.sitting.host.match.game.rules == rules
        await pilot.press("n", "right", "enter")

    match = drive(
        sit(Match.start(rules, ["You", "cpu:easy", "cpu:expert"])), script
    ).sitting.host.match
    assert (match.game.rules, [s.level for s in match.profiles]) == (
        CLASSIC,
        [None, "easy", "expert"],
    )


def test_no_ask_is_made_by_a_second_click_or_in_a_window_too_small_to_show_it():
    sitting = sit(seated(rigged(CLASSIC, "KC", "KD"), "Ann", "cpu"))

    async def script(pilot, screen):
        await pilot.double_click(offset=(40, 18))
        await pilot.resize_terminal(40, 10)
        await pilot.press("enter")
        assert "needs a window" in screen()

    drive(sitting, script)
    assert len(sitting.host.match.moves) == 1


class RealTerminal:
    """The real command on a pseudo-terminal, with an emulator to read the screen."""

    def __init__(self, *args, **environment):
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment
        self.child = pexpect.spawn(GOFISH[0], [*GOFISH[1:], *args], env=environment)
        self.child.delaybeforesend = None

    def wait_for(self, text):
        while text not in "\n".join(self.screen.display):
            piece = self.child.read_nonblocking(65536, timeout=30)
            self.raw += piece
            self.stream.feed(piece)

    def wait_until_listening(self):
        self.wait_for("X exit")

    def finish(self):
        self.raw += self.child.read()
        return self.child.wait()

    def assert_restored(self):
        for mode in (b"1049", b"1000"):
            assert self.raw.rfind(b"[?" + mode + b"l") > self.raw.rfind(b"[?" + mode + b"h") >= 0
        assert self.raw.rfind(b"[?25h") > self.raw.rfind(b"[?25l")
        assert termios.tcgetattr(self.child.child_fd)[3] & termios.ECHO
        assert b"Traceback" not in self.raw


def test_a_whole_game_on_a_real_terminal():
    terminal = RealTerminal("--seed", "1")
    terminal.wait_until_listening()
    terminal.child.send("\r" * 120)
    terminal.wait_for("R: rematch")
    terminal.child.send("x")
    assert terminal.finish() == 0
    terminal.assert_restored()
    assert terminal.raw.count(b"[?1049h") == 1 and b"gofish replay" in terminal.raw


@pytest.mark.parametrize("way", ["ctrl-c", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_on_every_way_out(way):
    terminal = RealTerminal(NO_COLOR="1")
    terminal.wait_until_listening()
    terminal.child.send("\x03") if way == "ctrl-c" else terminal.child.kill(way)
    assert terminal.finish() == 130
    terminal.assert_restored()
    assert not re.search(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8])[;m]", terminal.raw)


def test_an_unfinished_game_is_offered_on_start(gofish):
    gofish("--seed", 7, "--players", "Zed,cpu", typed="q\n")
    terminal = RealTerminal()
    terminal.wait_for("Zed and Computer left a game unfinished")
    terminal.child.send("\r")
    terminal.wait_for("You ask Computer for queens")
    terminal.child.send("x")
    assert terminal.finish() == 0 and b"gofish --resume" in terminal.raw


def test_a_dumb_terminal_gets_the_plain_table():
    terminal = RealTerminal(TERM="dumb")
    terminal.wait_for("for which rank?")
    terminal.child.sendline("quit")
    assert terminal.finish() == 0 and b"\x1b" not in terminal.raw
