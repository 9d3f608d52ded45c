"""The harness: what it catches, what it calls things, and how it reports."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from argparse import Namespace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pexpect
import pytest
from helpers import (
    GOFISH,
    ROOT,
    built,
    changed,
    command,
    difference,
    is_alive,
    linux_only,
    one_line,
    shell,
)
from hypothesis import given
from hypothesis import strategies as st

from gofish import classic
from gofish.cli.check_options import options_given
from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.runs import Fault
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.generate import ENOUGH_FOR_ANY_GAME, generate
from gofish.harness.parity.goldens import load_fingerprints, load_goldens
from gofish.harness.parity.port import Port
from gofish.harness.parity.seeding import seeded
from gofish.harness.parity.sessions import GAME_OVER, GamePair, Session
from gofish.harness.parity.transcript import interleave, parse_session, separate, session_text
from gofish.harness.programs.build_folder import Settings, build_folder
from gofish.harness.programs.legacy import build_game


def test_the_port_has_parity_and_the_goldens_reach_everything(gofish):
    done = gofish("parity", "--sessions", 30, "--seed", 1, "--json")
    report = json.loads(done.out)
    assert (done.status, report["parity"]) == (0, True)
    assert report["fingerprints"]["matched"] == 257 and report["sessions"]["matched"] == 30
    coverage = report["coverage"]
    assert coverage["lines_run"] == coverage["lines"] > 150
    assert coverage["branches_taken"] == coverage["branches"] > 100
    assert report["messages"] > 40


@pytest.mark.sweep
def test_a_second_clone_checks_its_own_port_and_not_the_installed_one():
    for name in ("gofish", "legacy", "golden"):
        shutil.copytree(ROOT / name, name)
    port = Path("gofish/classic.py")
    port.write_text(changed(port.read_text(), "instructions?", "INSTRUCTIONS?"))
    done = subprocess.run([*GOFISH, "parity", "--quick"], capture_output=True, text=True)
    assert done.returncode == 1 and "INSTRUCTIONS?" in done.stdout


def test_an_optimised_build_with_no_seed_option_is_preloaded(check):
    done = check(built(flags=["-O1"]))
    assert done.status == 0 and "\nParity: no difference.\nStill to do: it must exit" in done.out


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("char\theard", "int\theard"),
        ("if (held[side][want] == 0)", "if (!LIVE(side, want))"),
        ("\tif (side == USER)\n\t\theard[want]++;\n\tgoto cast", "\tgoto cast"),
        ("case ' ': case '\\t':", "case ' ': case '\\t': case '\\r':"),
        ("case 'n':", "case 'n': case 'N':"),
        ("age[r]--;", ";"),
        ("list[rand() % n]", "n > 1 ? list[rand() % n] : list[0]"),
        ("\t\tskipln();\n\t\tprintf", "\t\tskipln();\n\t\twant = NONE;\n\t\tprintf"),
        ("tally();\n\treturn (0)", "tally();\n\treturn (1)"),
    ],
)
def test_one_subtle_fault_is_caught_with_default_settings(gofish, old, new):
    found = difference(gofish, "--candidate", built(old, new))
    session = Session(found["input"].encode("latin-1"), found["seed"])
    with build_folder(Settings()) as scratch:
        right, wrong = Port().run(session), seeded(scratch.prepare("./mine")).run(session)
    assert found["culprit"] == "candidate" and not session.are_alike(right, wrong)


def test_a_difference_is_shrunk_marked_and_can_be_replayed_and_kept(gofish):
    candidate = built('"what?\\n"', '"what?\\r\\n"')
    done = gofish("parity", "--seed", 1, "--candidate", candidate, "--jobs", 1)
    assert "- reference   what?$\n+ candidate   what?\\r$\n" + " " * 19 + "^\n" in done.out
    replay = shlex.split(done.out.splitlines()[-1])
    keep = shlex.split(difference(gofish, "--candidate", candidate)["keep"])
    replayed = gofish(*replay[replay.index("parity") :])
    assert replayed.status == 1 and "what?\\r$" in replayed.out
    assert gofish(*keep[keep.index("golden") :], "--goldens", "kept").status == 0
    assert [len(golden.session.typed) for golden in load_goldens(Path("kept"))] == [3]
    assert "No difference" in gofish("parity", *replay[-2:]).out


def test_a_replay_can_name_a_program_that_starts_with_a_hyphen():
    given = Namespace(candidate="-x.c", timeout=5, memory=None)
    assert options_given(given, *vars(given)) == ["--candidate=-x.c", "--timeout", "5"]


class TakesTForTen(Port):
    def run(self, session):
        with patch.object(classic, "RANK_KEYS", {**classic.RANK_KEYS, "t": classic.Rank.TEN}):
            return super().run(session.with_input(session.typed))


def test_a_fault_in_the_port_is_found_by_generated_sessions_at_any_jobs():
    plan = Plan(GamePair(GameCommand.fish_c(), TakesTForTen()), [], 1000, partial(generate, 1))
    results = list(play(plan, jobs=1))
    assert list(play(plan, jobs=3)) == results
    assert narrow_down(plan.pair, results[-1].difference).case.typed.lower() == b"\nt\n"


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        pytest.param("sleep 60", "hangs", marks=pytest.mark.sweep),
        pytest.param("while :; do :; done", "hangs", marks=pytest.mark.sweep),
        pytest.param("while :; do read line; done", "spins at end of input", marks=linux_only),
        pytest.param(
            "while :; do read x; echo; done", "spins at end", marks=[pytest.mark.sweep, linux_only]
        ),
        ("yes", "floods its output"),
        ("yes >&2", "floods its output"),
        ("kill -SEGV $$", "crashes"),
        ("exit 3", "crashes"),
        ("echo 'Traceback (most recent call last)' >&2; exit 1", "crashes"),
        ("echo $$", "differs from itself"),
        ("printf '\\033[2J'", "prints something else"),
    ],
)
def test_a_bad_program_gets_its_verdict_and_leaves_no_process(
    short_limits, small_exam, gofish, script, verdict
):
    candidate = shell(f"sleep 60 >/dev/null 2>&1 & echo $! >>pids; {script}")
    done = gofish("parity", "--quick", "--candidate", candidate, "--timeout", 1)
    assert done.status == 1 and f"No parity: the candidate {verdict}" in done.out
    assert "\x1b" not in done.out
    assert not any(map(is_alive, Path("pids").read_text().split()))


def test_a_child_that_keeps_the_pipes_open_is_no_hang():
    run = command(shell("sleep 60 & echo hello")).run(Session(b"x" * 200_000, 1))
    assert run[:2] == (b"hello\n", GAME_OVER)


def test_a_worker_that_dies_gives_no_verdict(gofish):
    # If the worker has gone already, the parent is whatever adopts orphans, and must be spared.
    killer = shell("ps -o args= -p $PPID | grep -qi python && kill -KILL $PPID")
    one_line(gofish("parity", "--candidate", killer), 2, "a worker process died")


def test_two_crashes_are_not_parity(gofish):
    crash = shell("kill -ABRT $$")
    found = difference(gofish, "--reference", crash, "--candidate", crash)
    assert (found["culprit"], found["verdict"]) == ("reference", "crashes")


def test_two_programs_that_are_wrong_alike_are_not_parity(gofish):
    found = difference(gofish, "--reference", "true {seed}", "--candidate", "true {seed}")
    assert found["verdict"] == "differs from the recording"
    assert "does not play the 1979 dialogue" in found["advice"][0]


def test_the_reference_is_held_to_the_fingerprints():
    pair, session = GamePair(Port(), Port()), load_fingerprints()[0]
    right = Port().run(session)
    wrong = right._replace(output=right.output.replace(b"You draw", b"You drew"))
    assert pair.compare(session, right, right) is None
    assert pair.compare(session, wrong, wrong).culprit == "reference"
    assert not session.fits_recording(right._replace(status=1 - right.status))


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        (lambda dialogue: time.sleep(60), Fault.HANG),
        (lambda dialogue: [dialogue._console.write("x" * 999) for _ in range(9999)], Fault.FLOOD),
        (lambda dialogue: 1 / 0, Fault.CRASH),
    ],
)
def test_a_broken_port_gets_its_verdict(monkeypatch, fault, verdict):
    monkeypatch.setattr(classic.ClassicDialogue, "run", fault)
    pair = GamePair(GameCommand.fish_c(), Port(seconds=0.1))
    [result] = play(Plan(pair, [Session(b"n\n", 1)]), jobs=0)
    assert narrow_down(pair, result.difference).verdict == verdict


def test_a_flooding_port_leaves_no_traceback_when_its_buffer_is_collected():
    """Python prints such a traceback from version 3.13 on, and before that with `-X dev`."""
    script = (
        "from gofish.harness.parity import port\n"
        "port.ClassicDialogue.run = lambda game: [game._console.write('x') for _ in range(10**6)]\n"
        "port.OUTPUT_CAP = 10\n"
        "print(port.Port().run(port.Session(b'', 1)).fault)"
    )
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True)
    assert (done.stdout, done.stderr) == (b"floods its output\n", b"")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--sessions", "0"], "from 1 to"),
        (["--candidate", "no-such-program {seed}"], "cannot run no-such-program"),
        (["--candidate", "'open"], "cannot split"),
        (["--candidate", ""], "empty"),
        (["--replay", "n"], "a seed, a colon"),
        (["--replay", "1:\\q"], "bad escape"),
        (["--replay", "1:" + "x" * 200 + "\\{9999}"], "at most 1024 KiB"),
        (["--goldens", "nowhere"], "no goldens"),
    ],
)
def test_could_not_run(gofish, args, cause):
    one_line(gofish("parity", *args), 2, cause)


def test_no_shell_reads_the_command(gofish):
    assert gofish("parity", "--candidate", "echo {seed}; touch oops $(touch oops)").status == 1
    assert not Path("oops").exists()


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("CC", "no-such-cc", "install gcc"),
        ("CFLAGS", "--no-such-flag", "--no-such-flag"),
        ("CC", "'", "CC cannot be split"),
    ],
)
def test_build_trouble(gofish, monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    one_line(gofish("parity"), 2, cause)


@pytest.mark.parametrize(
    "words", ["parity --candidate", pytest.param("grade", marks=pytest.mark.sweep)]
)
def test_a_cache_that_cannot_be_written_is_done_without(words):
    Path("tmp").mkdir()
    places = {"XDG_CACHE_HOME": os.devnull, "TMPDIR": str(Path("tmp").absolute())}
    argv = [*GOFISH, *words.split(), ROOT / "legacy/fish.c", "--replay", "1:n", "--no-strict"]
    argv += ["--unconfined"] if words == "grade" else []
    done = subprocess.run(argv, env=os.environ | places, capture_output=True)
    assert (done.returncode, done.stderr, list(Path("tmp").iterdir())) == (0, b"", [])


def test_the_game_is_built_again_only_for_other_flags(monkeypatch):
    first = build_game()
    stamp = first.stat().st_mtime_ns
    assert build_game() == first and first.stat().st_mtime_ns == stamp
    monkeypatch.setenv("CFLAGS", "-O1")
    assert build_game() != first


def test_generated_sessions_are_mostly_whole_games_and_mix_in_trouble(untraced):
    made = [generate(1, number) for number in range(100)]
    assert 80 < sum(session.run_of_port.ending == GAME_OVER for session in made) < 98
    assert 33 < sum(b"p" in session.typed.lower() for session in made) < 83
    for typed in (b"\r\n", b"\n\n", b"\0", b"\xff"):
        assert any(typed in session.typed for session in made)
    for printed in (b"what?", b"You don't have", b"Pro level", b"Empty Hand"):
        assert any(printed in session.run_of_port.output for session in made)


@given(st.binary(), st.binary(), st.integers(0, 2**32 - 1))
def test_any_bytes_survive_being_written_down(typed, output, seed):
    dialogue = interleave(typed, output)
    assert separate(dialogue) == (typed, output)
    assert all(line.isascii() and line.isprintable() for line in dialogue)
    assert parse_session(session_text(Session(typed, seed))) == Session(typed, seed)


@given(st.lists(st.tuples(st.sampled_from([b"k\n", b"\\\n", b"\\{7}\n", b"x"]), st.integers(1, 9))))
def test_repeated_lines_survive_being_counted(copies):
    session = Session(b"".join(line * count for line, count in copies), 1)
    assert parse_session(session_text(session)) == session


@pytest.mark.sweep
def test_a_progress_bar_on_a_terminal():
    args = [*GOFISH[1:], "parity", "--quick", "--candidate", built()]
    output = pexpect.run(shlex.join([GOFISH[0], *args]), env=os.environ | {"TERM": "xterm"})
    assert b"Comparing" in output and b"Parity: no difference." in output


def test_a_variant_gets_spare_input_to_finish_its_own_game():
    assert generate(1, 1, is_variant=True).typed == generate(1, 1).typed + ENOUGH_FOR_ANY_GAME


@pytest.mark.sweep
def test_the_coverage_of_fish_c_is_not_printed_beside_a_candidate(gofish):
    done = gofish("parity", "--sessions", 1, "--candidate", built())
    assert done.status == 0 and "coverage" not in done.out and "messages" not in done.out
