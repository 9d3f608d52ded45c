"""Only a meant key makes a move: on a clock of our own, and with real bytes on a terminal."""

import pytest
from helpers import ask
from terminal import RealTerminal

from gofish import CLASSIC
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.saves.save_file import SaveFile
from gofish.table.screen.actions import Control
from gofish.table.screen.animation import LENGTHS
from gofish.table.screen.controller import IGNORED, Controller
from gofish.table.screen.debounce import GAP, REPEAT, Debouncer

TICK = 0.01


class Table:
    """The controller and the debouncer as the application joins them, on a clock of our own."""

    def __init__(self, seed, pace=0, players=("You", "cpu"), rules=CLASSIC):
        self.match, self.obeyed = Match.start(rules, players, seed), []
        self.controller = Controller(Host(self.match, SaveFile()), shows_moves=pace > 0)
        self.debouncer = Debouncer(self.controller.effect_of, self._obey, self._say_ignored)
        self._pace, self._now, self._began, self._pressed = pace, 0, 0, 0

    def type(self, keys, gap):
        for key in keys.split():
            self._pressed = self._now
            self.debouncer.press(key, self._now)
            self.wait(gap)
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self._now += TICK
            if self._now - self._pressed >= REPEAT:
                self.debouncer.release()
            moment = self.controller.moment
            if moment and self._now - self._began >= LENGTHS[moment] * self._pace:
                self.controller.advance()
                self._began = self._now
                if self._pace:
                    self.debouncer.note_rest(self._now)
        return self

    def asks(self):
        self.wait(0.2)
        return [move.ask for move in self.match.moves if move.seat in self.match.people]

    def _obey(self, key):
        self.obeyed.append(self.controller.action_for(key))
        self.controller.act(self.obeyed[-1])
        self._began = self._now

    def _say_ignored(self):
        self.controller.has_ignored_a_key = True


@pytest.mark.parametrize(("rank", "pace"), [("a", 2), ("q", 3.5)])
def test_while_cards_are_moving_enter_only_skips(rank, pace):
    table = Table(7, pace).type(f"{rank} enter", gap=1)
    assert table.asks() == [ask(1, rank)] and not table.controller.moment
    assert len(table.type("enter", gap=0).asks()) == 2


def test_a_quick_player_may_type_the_next_rank_while_cards_are_moving():
    assert Table(7, pace=2).type("a q", gap=0.35).asks() == [ask(1, "A"), ask(1, "Q")]


def test_an_enter_that_comes_just_too_late_to_skip_does_not_ask():
    table = Table(7, pace=2).type("a", gap=0)
    while table.controller.moment:
        table.wait(TICK)
    assert len(table.wait(0.1).type("enter", gap=0.2).asks()) == 1
    assert len(table.type("enter", gap=0).asks()) == 2


def test_a_key_that_is_tried_again_is_heard():
    assert Table(7, pace=2).type("w a", gap=0.45).asks() == [ask(1, "A")]
    table = Table(7, pace=2).type("w", gap=0.1).type("a", gap=0.45)
    assert not table.match.moves and table.controller.scene().remark == IGNORED
    assert table.type("a", gap=0).asks() == [ask(1, "A")] and not table.controller.scene().remark


@pytest.mark.parametrize("gap", [0.12, 0.2, 0.29])
@pytest.mark.parametrize("key", ["a", "enter"])
def test_a_key_that_is_tapped_quickly_is_heard_on_the_third_tap(key, gap):
    table = Table(7, pace=2).type(f"w {key} {key}", gap)
    assert not table.match.moves and table.type(key, gap).asks() == [ask(1, "A")]


@pytest.mark.parametrize("pace", [0, 2])
@pytest.mark.parametrize("first_repeat", [0.25, 0.5, 1])
@pytest.mark.parametrize("key", ["enter", "a"])
def test_a_held_key_asks_once(key, first_repeat, pace):
    table = Table(7, pace).type(key, gap=first_repeat).type(f"{key} " * 150, gap=0.03)
    assert len(table.asks()) == 1


@pytest.mark.parametrize("gap", [0.03, 0.1, 0.25])
@pytest.mark.parametrize("pace", [0, 2])
@pytest.mark.parametrize(
    ("word", "asks"),
    [
        *(("j a c k", 1), ("a t t a c k", 1), ("q u i t enter", 1)),
        *(("s i x", 0), ("o k enter", 0), ("w right enter", 0)),
    ],
)
def test_a_typed_word_asks_at_most_once_and_does_not_exit(word, asks, pace, gap):
    table = Table(8, pace).type(word, gap if "right" not in word else gap / 2)
    assert len(table.asks()) <= asks and Control.EXIT not in table.obeyed


def test_a_quick_player_loses_no_key():
    assert len(Table(1).type("enter " * 4, gap=0.35).asks()) == 4
    assert Table(7).type("1 0", gap=0.01).asks() == [ask(1, "10")]
    assert len(Table(7).type("right right enter", gap=0.01).asks()) == 1
    by_card = Table(8, players=("Me", "cpu", "cpu"), rules=CLASSIC.replace(ask="card"))
    assert by_card.type("k h 2 space x", gap=0.01).asks() == [ask(1, "KH")]
    assert by_card.obeyed[-1] == Control.EXIT


@pytest.mark.parametrize("gap", [0.01, 0.1])
@pytest.mark.parametrize("key", ["2", "enter"])
def test_the_same_key_twice_within_a_tenth_of_a_second_counts_once(key, gap):
    table = Table(2, players=("Ann", "cpu", "cpu")).type(f"{key} {key}", gap)
    assert not table.asks() and len(table.obeyed) == 1
    assert len(table.type(key, gap=0).asks()) == 1
    assert len(Table(2, players=("Ann", "cpu", "cpu")).type(f"{key} {key} 3", gap).asks()) == 1


def test_a_double_enter_only_lifts_the_cover_and_a_quick_enter_does_not_lift_a_new_one():
    table = Table(5, players=("Mum", "Tom")).type("enter enter", gap=0.15)
    assert not table.asks() and table.controller.host.viewer == 0
    table.type("2", gap=1).type("space enter", gap=0.1)
    assert len(table.asks()) == 1 and table.controller.host.viewer is None


@pytest.mark.sweep
def test_on_a_terminal_enter_only_skips_while_cards_are_moving():
    terminal = RealTerminal.playing("--seed 7 --pace 10")
    terminal.type("a\r", gap=0.6, then=0)
    terminal.wait_for("Your turn")
    assert terminal.asks(1) == [ask(1, "A")]


@pytest.mark.sweep
def test_on_a_terminal_an_ignored_key_is_named_and_is_heard_when_tried_again():
    terminal = RealTerminal.playing("--seed 7 --pace 10")
    terminal.type(["wa"], then=0)
    terminal.wait_for("One key at a time")
    terminal.type(["", "a"], gap=0.45, then=0)
    assert terminal.asks(1) == [ask(1, "A")]


@pytest.mark.sweep
def test_on_a_terminal_a_held_key_asks_once():
    terminal = RealTerminal.playing("--seed 1 --pace instant")
    terminal.type(["\r", *[""] * 17, *"\r" * 25], gap=0.03)
    assert len(terminal.asks(1)) == 1


@pytest.mark.sweep
def test_a_word_that_opens_the_form_does_not_deal():
    terminal = RealTerminal.playing("--seed 1")
    terminal.type("no\r", gap=0.1, then=0)
    terminal.wait_for("Enter: deal")
    terminal.watch(0.7)
    assert "Enter: deal" in terminal.text


@pytest.mark.sweep
def test_a_double_enter_at_the_plain_table_only_hides_the_hand():
    terminal = RealTerminal("--plain", "--seed", "5", "--players", "Mum,Tom")
    terminal.wait_for("Pass the keyboard to Mum")
    terminal.type("\r2\r", then=0)
    terminal.wait_for("hide your cards")
    terminal.type("\r\r", then=0)
    terminal.wait_for("Pass the keyboard to Tom")
    terminal.watch(0.3)
    assert "Your hand" not in terminal.text


@pytest.mark.sweep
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


@pytest.mark.sweep
def test_nn_opens_one_dialog_and_l_closes_the_log():
    terminal = RealTerminal.playing("--seed 1")
    for keys, shown in [("nn", "New game"), ("L", "The game so far")]:
        terminal.type([keys], then=0)
        terminal.wait_for(shown)
        terminal.wait_for("Esc")
        terminal.type("\x1b" if keys == "nn" else "L", then=GAP)  # or the L would end a word
        terminal.wait_for("Your turn")


def test_only_another_alphabet_is_told_to_change_its_layout():
    assert "Switch to a Latin" in Table(1).type("\u043b", gap=0).controller.scene().remark
    assert not Table(1).type("é", gap=0).controller.scene().remark
