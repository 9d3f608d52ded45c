"""No terminal breaks the full-screen table."""

import re
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest
from helpers import EVERY_RANK, GOFISH, ask, linux_only
from terminal import RealTerminal

from gofish.table.screen.posix_driver import InputFilter

COLOUR = re.compile(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8])[;m]")


@pytest.mark.sweep
def test_the_end_screen_has_the_tally_and_the_review(gofish):
    gofish("--players", "Ann,cpu", "--seed", 1, "--save", "game.json", typed=EVERY_RANK * 99)
    terminal = RealTerminal("--resume", "game.json")
    terminal.wait_for(" of 1 game.")
    terminal.type("v", then=0)
    terminal.wait_for("asks were sound")


@pytest.mark.sweep
def test_a_first_game_points_to_the_choice_for_a_child_and_a_later_one_does_not():
    terminal = RealTerminal()
    terminal.wait_for("X exit")
    terminal.wait_for("small child")
    terminal.type("n", then=0)
    terminal.wait_for("Enter: deal")
    terminal.type(["\x1b[D", "\r"], gap=0.4)
    terminal.wait_for("classic rules for pairs")
    terminal.finish("x")
    again = RealTerminal()
    again.wait_for("classic rules for pairs")
    again.wait_for("X exit")
    assert "small child" not in again.text


@pytest.mark.sweep
def test_a_whole_game():
    terminal = RealTerminal.playing("--seed 1 --rules standard --deal 23 --pace 0.01")
    while "R: rematch" not in terminal.text:
        terminal.type("\r", then=0.4)
    assert terminal.asks() and terminal.finish("x") == 0
    terminal.assert_restored()
    assert terminal.raw.count(b"[?1049h") == 1 and b"gofish replay" in terminal.raw


@pytest.mark.sweep
@pytest.mark.parametrize("way", ["ctrl-c", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_on_every_way_out(way):
    terminal = RealTerminal.playing("", NO_COLOR="1")
    terminal.child.send("\x03") if way == "ctrl-c" else terminal.child.kill(way)
    assert terminal.finish() == 130
    terminal.assert_restored()
    assert not COLOUR.search(terminal.raw)


@pytest.mark.sweep
def test_a_hang_up_as_the_table_starts_leaves_the_cursor_on():
    terminal = RealTerminal()
    terminal.child.expect_exact(b"\x1b[?25l")
    terminal.raw = terminal.child.before + terminal.child.after
    terminal.child.kill(signal.SIGHUP)
    assert terminal.finish() == 130
    terminal.assert_restored()


@pytest.mark.sweep
def test_bytes_that_are_no_text_are_ignored():
    terminal = RealTerminal.playing("--seed 1", COLUMNS="60", LINES="20", NO_COLOR="")
    assert "Enlarge" not in terminal.text and COLOUR.search(terminal.raw)
    terminal.type([b"\xe9", b"\x1b[M \xc85", b"\x1b[M#\xc85", b"\xff"], gap=0.3, then=0)
    assert not terminal.asks()
    terminal.type("6")
    assert terminal.asks(1) == [ask(1, "6")] and terminal.finish("x") == 0
    terminal.assert_restored()


def test_a_mouse_report_or_a_letter_may_arrive_in_pieces():
    input_filter = InputFilter("utf-8")
    pieces = [b"a\x1b[M ", b"\xc8", b"5b\xc5", b"\x81"]
    assert "".join(map(input_filter.feed, pieces)) == "ab\u0141"


@pytest.mark.sweep
@pytest.mark.parametrize("broken", ["posix_driver.InputFilter.feed", "controller.Controller.act"])
def test_a_real_failure_has_a_failing_status(broken):
    module = f"gofish.table.screen.{broken.partition('.')[0]}"
    script = (
        f"import {module}, gofish.cli; gofish.table.screen.{broken} = None; exit(gofish.cli.main())"
    )
    terminal = RealTerminal.playing("--seed 1", command=[sys.executable, "-c", script])
    assert terminal.finish("5") == 1 and terminal.is_echoing()


@pytest.mark.sweep
def test_a_name_that_the_locale_cannot_show():
    terminal = RealTerminal.playing("--seed 1 --players Łukasz,cpu", PYTHONIOENCODING="latin-1")
    terminal.type("l", then=0)
    terminal.wait_for("At the table: ?ukasz")
    assert terminal.finish("\x11") == 0 and "Łukasz" in Path("game.json").read_text("utf-8")


@pytest.mark.sweep
def test_ctrl_z_suspends_the_whole_job_and_fg_redraws():
    shell = RealTerminal(command=["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="")
    as_under_make = shlex.join(
        ["sh", "-c", f"{shlex.join(GOFISH)} --seed 1 --save game.json; true"]
    )
    shell.type([f"{as_under_make}\r"], then=0)
    shell.wait_for("X exit")
    shell.type("\x1a", then=0)
    shell.wait_for("Stopped")
    assert shell.raw.rfind(b"[?1049l") > shell.raw.rfind(b"[?1049h")
    shell.type(["bg\r"])
    shell.screen.reset()
    shell.type(["fg\r"], then=0)
    shell.wait_for("X exit")
    shell.type("5")
    assert shell.asks(1) == [ask(1, "5")]
    shell.type("x", then=0)
    shell.wait_for("The game is saved")


@pytest.mark.sweep
@pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGTSTP])
@linux_only
def test_a_stop_from_outside(number):
    terminal = RealTerminal.playing("--seed 1")
    terminal.child.kill(number)
    while Path(f"/proc/{terminal.child.pid}/stat").read_text().split()[2] != "T":
        terminal.watch(0.05)
    terminal.watch(0.1)
    assert terminal.is_echoing() == (number == signal.SIGTSTP)
    terminal.screen.reset()
    terminal.child.kill(signal.SIGCONT)
    terminal.wait_for("X exit")
    assert terminal.finish("x") == 0
    terminal.assert_restored()


@pytest.mark.sweep
def test_a_terminal_that_closes_ends_the_program():
    terminal = RealTerminal.playing("--seed 1")
    terminal.child.ptyproc.fileobj.close()
    while terminal.child.isalive():
        time.sleep(0.05)
    assert terminal.child.exitstatus


@pytest.mark.sweep
@linux_only
def test_an_idle_table_draws_nothing_and_does_not_spin():
    terminal = RealTerminal.playing("--seed 1")
    terminal.watch(0.3)
    threads = list(Path(f"/proc/{terminal.child.pid}/task").iterdir())
    drawn, states = len(terminal.raw), []
    for _ in range(20):
        terminal.watch(0.03)
        states += [(thread / "stat").read_text().split()[2] for thread in threads]
    assert len(terminal.raw) == drawn and states.count("R") < 10


@pytest.mark.sweep
def test_a_dumb_terminal_gets_the_plain_table():
    terminal = RealTerminal(TERM="dumb")
    terminal.wait_for("for which rank?")
    assert terminal.finish("quit\n") == 0 and b"\x1b" not in terminal.raw


def started(*args, until):
    terminal = RealTerminal(*args)
    terminal.wait_for(until)
    terminal.wait_for("X exit")
    return terminal


def test_an_unfinished_game_is_offered_on_start(gofish):
    gofish("--seed", 7, "--players", "Zed,cpu", typed="q\n")
    terminal = started(until="Zed and Computer left a game unfinished")
    terminal.type("\r", then=0)
    terminal.wait_for("Zed")
    terminal.wait_for("Your turn")
    assert terminal.finish("x") == 0 and b"gofish --resume" in terminal.raw


@pytest.mark.sweep
def test_the_dialog_is_remembered_and_a_declined_game_is_not_offered_again(gofish):
    gofish("--seed", 7, "--players", "Zed,cpu", typed="q\n")
    terminal = started(until="left a game unfinished")
    terminal.type("n", then=0)
    terminal.wait_for("family rules")
    down, left, right = "\x1b[B", "\x1b[D", "\x1b[C"
    terminal.type([down])
    for keys, shown in [
        (["\x1b[F", *",Bo"], "Zed,Bo"),
        ([down], "< 0 >"),
        ([*[down] * 5, right], "< open >"),
        ([down, left], "< slow >"),
    ]:
        terminal.type(keys, gap=0.05, then=0)
        terminal.wait_for(shown)
    terminal.type("\r", then=0)
    terminal.wait_for("Zed's turn")
    assert terminal.finish("x") == 0
    terminal = started(until="Zed's turn")  # with no offer, and no cover
    terminal.type("n", then=0)
    terminal.wait_for("< slow >")
    assert terminal.finish("\x11") == 0
    assert started("--seed", "1", until="Computer").finish("x") == 0
    assert "You (id" in gofish(typed="quit\n").out
    assert "seed 7." in gofish("--resume", typed="quit\n").out
