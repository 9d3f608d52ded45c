"""`gofish classic` and legacy/fish.c, against the recordings and as real processes."""

import io
import os
import signal
import subprocess
import tracemalloc

import pexpect
import pytest
from helpers import GOFISH, ROOT, linux_only, one_line

from gofish import ClassicDialogue, ConsoleIO, EndOfInputError, Game
from gofish.engine.chance import Rand1979
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.goldens import load_fingerprints, load_goldens
from gofish.harness.parity.port import Port, Screen
from gofish.table.narration import hand_aloud

GOLDENS = load_goldens()


@pytest.fixture(params=["fish.c", "port"])
def program(request):
    return GameCommand.fish_c() if request.param == "fish.c" else Port()


@pytest.mark.parametrize("golden", GOLDENS, ids=lambda golden: golden.path.stem)
def test_fish_c_and_the_port_give_the_golden(golden):
    session = golden.session
    assert GameCommand.fish_c().run(session)[:2] == golden.run[:2]
    assert Port().play(session.seed, io.BytesIO(session.typed), Screen())[:2] == golden.run[:2]


def test_the_manuals_test_values_are_the_generators():
    chance = Rand1979(1)
    assert [chance.randrange(2**15) for _ in range(3)] == [16838, 5758, 10113]
    assert "16838, 5758 and 10113" in (ROOT / "docs/classic.md").read_text("utf-8")


def test_fingerprints_of_the_1979_program(program):
    cases = load_fingerprints()
    wrong = [case.name for case in cases if not case.fits_recording(program.run(case))]
    assert (len(cases), wrong) == (257, [])


def test_a_whole_game_ends_with_status_0():
    golden = next(golden for golden in GOLDENS if golden.path.stem == "seed-zero")
    command = [*GOFISH, "classic", "--seed", "0"]
    done = subprocess.run(command, input=golden.session.typed, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, golden.run.output, b"")


@pytest.mark.parametrize("typed", ["", "n", "n\n", "n\n7", "n\nx"])
def test_end_of_input(gofish, typed):
    one_line(gofish("classic", typed=typed), 1, "input ended")


@pytest.mark.parametrize("seed", ["-1", "4294967296", "x", "1.5", "", "9" * 5000])
def test_bad_seed(gofish, seed):
    one_line(gofish("classic", f"--seed={seed}"), 2, "0 to 4294967295")


def test_without_a_seed_deals_differ(gofish):
    assert len({gofish("classic", typed="n\n").out for _ in range(6)}) > 1


@pytest.mark.parametrize("seed", [0, 7, 2**32 - 1])
def test_a_seed_deals_the_same_hand_everywhere(gofish, seed):
    ranks = [str(card.rank) for card in Game(seed=seed).view(0).hand]
    assert f"is: {' '.join(ranks)} \n" in gofish("classic", "--seed", seed, typed="n\n").out
    assert (
        f"hand: {hand_aloud(Game(seed=seed).view(0).hand, False)}.\n"
        in gofish("play", "--seed", seed, typed="quit\n").out
    )


@pytest.mark.parametrize("filler", [b" ", b"x"])
def test_a_huge_line_takes_constant_memory(filler):
    source, sink = io.BytesIO(b"n\n" + filler * 4_000_000 + b"\n"), io.BytesIO()
    tracemalloc.start()
    with pytest.raises(EndOfInputError):
        ClassicDialogue(ConsoleIO(source, sink), 1).run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert sink.getvalue().endswith(b"what?\n" if filler == b"x" else b"You ask me for: ")


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "utf-16"}])
def test_any_bytes_in_any_locale(locale):
    typed = b"n\n" + bytes(range(256)) + b"\n"
    done = subprocess.run(
        [*GOFISH, "classic", "--seed", "1"],
        input=typed,
        capture_output=True,
        env=os.environ | locale,
    )
    assert (done.returncode, done.stdout.count(b"what?\n")) == (1, 2)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*GOFISH, "classic"], input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    "redirection", ["<&-", ">&-", pytest.param(">/dev/full", marks=linux_only)]
)
def test_a_missing_stream_gives_no_traceback(redirection):
    script = f'exec "$@" </dev/null {redirection}'
    done = subprocess.run(["sh", "-c", script, "sh", *GOFISH, "classic"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_live_on_a_terminal_until_ctrl_c(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    child = pexpect.spawn(
        GOFISH[0],
        [*GOFISH[1:], "classic", "--seed", "1"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.expect_exact("instructions?")
    child.sendline("n")
    child.expect_exact("you ask me for: ")
    child.sendintr()
    assert b"Traceback" not in child.read()
    assert child.wait() == 130


@pytest.mark.parametrize("greeting", ["n", "", "y"])
def test_enter_works_at_a_console_that_sends_cr_lf_and_a_pipe_keeps_the_quirk(greeting):
    class Console(io.BytesIO):
        def isatty(self):
            return True

    def output(kind, enter):
        sink, typed = io.BytesIO(), enter.join([greeting, "6", "", "k", ""]).encode()
        with pytest.raises(EndOfInputError):
            ClassicDialogue(ConsoleIO(kind(typed), sink), 1).run()
        return sink.getvalue()

    assert output(Console, "\r\n") == output(io.BytesIO, "\n")
    assert b"what?" in output(io.BytesIO, "\r\n")
