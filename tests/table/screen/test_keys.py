"""Only a meant key makes a move: on a clock of our own, and with real bytes on a terminal."""

import pytest
from helpers import ask
from terminal import RealTerminal

from gofish.table.screen.debounce import Debouncer, Effect

ASKS, SKIPS, PICKS, NOTHING = Effect.ASKS, Effect.SKIPS, Effect.PICKS, Effect.NOTHING
COMMANDS, POINTS, COVERS = Effect.COMMANDS, Effect.POINTS, Effect.COVERS
FIRST_REPEAT, REPEAT = 0.5, 0.03


@pytest.mark.parametrize(
    ("gap", "keys", "admitted"),
    [
        (0.03, [("enter", ASKS), ("enter", SKIPS), *[("enter", ASKS)] * 50], 1),
        (0.2, [("j", ASKS), ("a", SKIPS), ("c", SKIPS), ("k", ASKS)], 1),
        (0.4, [("s", NOTHING), ("i", NOTHING), ("x", COMMANDS)], 2),
        (0.4, [("o", NOTHING), ("enter", ASKS)], 1),
        (0.3, [("q", ASKS), ("u", NOTHING), ("t", ASKS), ("enter", ASKS)], 2),
        (0.1, [("space", COVERS), ("enter", COVERS)], 1),
        (0.4, [("enter", COVERS), ("enter", ASKS)], 1),
        (0.1, [("space", SKIPS), ("space", SKIPS), ("k", ASKS)], 2),
        (0.05, [("k", ASKS), ("right", POINTS), ("enter", ASKS)], 2),
        # A quick player, who means each key:
        (0.3, [("k", ASKS), ("q", ASKS), ("space", SKIPS), ("j", ASKS), ("a", ASKS)], 5),
        (0.01, [("k", PICKS), ("h", PICKS), ("2", ASKS), ("space", SKIPS), ("x", COMMANDS)], 5),
        (0.01, [("1", NOTHING), ("0", ASKS)], 2),
        (0.1, [("enter", SKIPS)] * 5, 5),
    ],
)
def test_how_many_keys_of_a_run_count(gap, keys, admitted):
    debouncer = Debouncer()
    verdicts = [debouncer.admits(key, effect, at * gap) for at, (key, effect) in enumerate(keys)]
    assert verdicts == [True] * admitted + [False] * (len(keys) - admitted)


def test_an_enter_that_comes_just_too_late_to_skip_does_not_ask():
    debouncer = Debouncer()
    debouncer.end_wait(10)
    assert [debouncer.admits("enter", ASKS, at) for at in (10.1, 10.5)] == [False, True]


@pytest.mark.parametrize("key", ["\r", "k"])
def test_a_held_key_asks_once(key):
    terminal = RealTerminal.playing("--seed 1 --pace instant")
    terminal.type([key, *[""] * round(FIRST_REPEAT / REPEAT), *key * 25], gap=REPEAT)
    assert len(terminal.asks(1)) == 1


def test_a_quick_player_loses_no_key():
    terminal = RealTerminal.playing("--seed 1 --pace instant")
    terminal.type("\r" * 4, gap=0.45)
    assert len(terminal.asks(4)) == 4


def test_a_double_enter_only_lifts_the_cover():
    terminal = RealTerminal.playing("--seed 5 --players Mum,Tom")
    terminal.type("\r\r", gap=0.15)
    terminal.wait_for("Mum's turn")
    assert not terminal.asks()


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_typed_word_asks_once_and_does_not_exit(pace):
    terminal = RealTerminal.playing(f"--seed 8 --pace {pace}")
    terminal.type("six", gap=0.1, then=0.7)
    terminal.type("jack", gap=0.1)
    assert terminal.asks(1) == [ask(1, "J")] and terminal.finish("\x11") == 0


def test_a_word_that_opens_the_form_does_not_deal():
    terminal = RealTerminal.playing("--seed 1")
    terminal.type("no\r", gap=0.1, then=0)
    terminal.wait_for("Enter: deal")
    terminal.watch(0.7)
    assert "Enter: deal" in terminal.text


def test_a_double_enter_at_the_plain_table_only_hides_the_hand():
    terminal = RealTerminal("--plain", "--seed", "5", "--players", "Mum,Tom")
    terminal.wait_for("Pass the keyboard to Mum")
    terminal.type("\r2\r", then=0)
    terminal.wait_for("hide your cards")
    terminal.type("\r\r", then=0)
    terminal.wait_for("Pass the keyboard to Tom")
    terminal.watch(0.3)
    assert "Your hand" not in terminal.text


def test_a_step_with_one_option_still_takes_its_key():
    terminal = RealTerminal.playing("--seed 8 --players Me,cpu,cpu --ask card")
    terminal.type("KH2")
    assert terminal.asks(1) == [ask(1, "KH")]


def test_caps_lock_shift_and_the_right_button_do_nothing():
    terminal = RealTerminal.playing("--seed 1 --pace 10")
    right_click = "\x1b[<2;40;18M\x1b[<2;40;18m"
    terminal.type(["\x1b[57358;65;65u", right_click, "\x1b[97;3u"], gap=0.3, then=0)
    assert not terminal.asks()
    terminal.type("5")
    terminal.type(["\x1b[57441;2u", right_click], gap=0.3, then=0)
    assert terminal.asks(1) == [ask(1, "5")] and "Go fish!" not in terminal.text
    terminal.type(" ", then=0)
    terminal.wait_for("Go fish!")


def test_nn_opens_one_dialog_and_l_closes_the_log():
    terminal = RealTerminal.playing("--seed 1")
    for keys, shown in [("nn", "New game"), ("L", "The game so far")]:
        terminal.type([keys], then=0)
        terminal.wait_for(shown)
        terminal.wait_for("Esc")
        terminal.type("\x1b" if keys == "nn" else "L", then=0)
        terminal.wait_for("Your turn")


def test_another_keyboard_layout_is_told_what_to_press():
    terminal = RealTerminal.playing("--seed 1")
    terminal.type("\u043b", then=0)
    terminal.wait_for("Switch to a Latin")
