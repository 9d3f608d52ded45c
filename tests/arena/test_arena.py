"""The arena, and the C program as an opponent."""

import io
import json
import re
import sys
from pathlib import Path
from random import Random

import pytest
from helpers import is_alive, linux_only, posix_only

from gofish import CLASSIC, ClassicDialogue, ConsoleIO, Game, Player
from gofish.arena.bots import _module, bot_class
from gofish.arena.contest import Contest
from gofish.arena.win_rates import WinRate
from gofish.system.signals import stop_signals
from gofish.system.workers import results_in_order

BOTS = """
import os, random, signal, subprocess, time
import gofish.arena.bots, gofish.system.signals
from gofish import Ask, Player

class Hurried(Player):
    def __init__(self):
        gofish.arena.bots.MOVE_SECONDS = 0.1
        gofish.arena.isolation.GRACE_SECONDS = 0.4
        os.cpu_count = lambda: 1

class Awaits:
    async def choose(self, view): ...

class Parent:
    def __init__(self):
        for options in ({}, {"env": {}}, {"start_new_session": True}):
            child = subprocess.Popen(["sleep", "60"], stdout=-3, stderr=-3, **options)
            print(child.pid, file=open("pids", "a"), flush=True)

    def choose(self, view):
        return view.legal_asks[0]

class NoisyParent(Parent):
    def choose(self, view):
        if not view.history:
            os.write(1, b"raw")
            subprocess.run(["echo", "child"])
            print("printed")
        return view.legal_asks[0]

class DyingParent(Parent):
    def choose(self, view):
        os._exit(0)

class Unspeakable(Exception):
    def __str__(self):
        raise ValueError

def raising(error):
    def choose(self, view):
        raise error
    return type("Raiser", (), {"choose": choose})

Exits, Interrupted = raising(SystemExit()), raising(KeyboardInterrupt())
Mute = raising(Unspeakable())

class First(Player):
    def choose(self, view):
        return view.legal_asks[0]

class Bluffer(Player):
    def choose(self, view):
        return Ask((view.seat + 1) % 2, *view.hand[0])

class Raises(Player):
    def choose(self, view):
        raise ValueError("\\x1b[2J")

class Fumbles(Player):
    def choose(self, view):
        return self.best(view.legal_asks)

    def best(self, asks):
        return asks[99]

class Illegal(Player):
    def choose(self, view):
        return None

class Sleeps(Player):
    def choose(self, view):
        time.sleep(60)

class Stubborn(Hurried):
    def choose(self, view):
        while True:
            try:
                time.sleep(60)
            except BaseException:
                pass

class Sums(Hurried):
    def choose(self, view):
        sum(range(10**15))

class Late(Player):
    def choose(self, view):
        try:
            time.sleep(60)
        except BaseException:
            return view.legal_asks[0]

class StoppedInFinalizer:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

    def choose(self, view):
        StoppedInFinalizer()
        raise ValueError
"""


def last_line(done, status, *causes):
    """Assert that a command failed, and that the last line of its errors names the cause."""
    line = done.err.splitlines()[-1]
    assert done.status == status and line.startswith("gofish: "), done
    assert all(cause in line for cause in causes) and "/gofish/" not in done.err, done.err


@pytest.fixture(autouse=True)
def bots():
    Path("bots.py").write_text(BOTS)


@pytest.fixture
def no_workers(monkeypatch, tmp_path):
    """Play in this process, and afterwards forget the bots that were loaded."""
    monkeypatch.setattr(
        "gofish.arena.contest.results_in_order",
        lambda work, items, jobs, start: results_in_order(work, items, jobs=0),
    )
    monkeypatch.setattr("gofish.arena.contest.seed_bots", lambda *_: None)  # it alters `random`
    monkeypatch.setattr("gofish.arena.isolation.GRACE_SECONDS", 60)  # after it, the process dies
    monkeypatch.setattr(stop_signals, "is_requested", False)
    monkeypatch.setattr(sys, "path", list(sys.path))
    before = set(sys.modules)
    yield
    for name in sys.modules.keys() - before:
        if str(tmp_path) in (getattr(sys.modules[name], "__file__", None) or ""):
            del sys.modules[name]
    bot_class.cache_clear()
    _module.cache_clear()


def report(gofish, *args):
    done = gofish("arena", "--json", "--seed", 1, *args)
    assert done.status == 0, done
    return json.loads(done.out)


def test_pro_beats_easy(gofish, no_workers):
    result = report(gofish, "easy", "PRO", "--games", 100)
    easy, pro = result["players"]
    assert (result["games"], easy["name"], pro["name"]) == (100, "easy", "pro")
    assert 0.6 < pro["low"] < pro["win_rate"] < pro["high"] < 0.95
    assert result["games_per_second"] > 0


def test_results_do_not_depend_on_jobs_and_shared_wins_are_split(gofish):
    args = ["easy", "pro", "easy", "--games", 20, "--rules", "standard"]
    one, three = (report(gofish, *args, "--jobs", jobs) for jobs in (1, 3))
    rates = [player["win_rate"] for player in one["players"]]
    assert (one["games"], one["players"]) == (21, three["players"])
    assert sum(rates) == pytest.approx(1)
    assert any(round(21 * rate, 6) % 1 for rate in rates), "no win was shared"


LUCKY = """
import random, numpy
ORDER = random.sample(range(14), 14) + numpy.random.permutation(14).tolist()
KEPT = [random.Random(), random.Random(42), numpy.random.default_rng(), numpy.random.RandomState()]

class Bot:
    def choose(self, view):
        luck = ORDER[len(view.hand) % 28] + numpy.random.randint(99)
        fresh = [numpy.random.default_rng(), numpy.random.RandomState()]
        luck += sum(int(99 * generator.random()) for generator in KEPT + fresh)
        asks = {str(ask): ask for ask in view.legal_asks}
        return asks[list(set(asks))[(luck + random.Random().randrange(99)) % len(asks)]]
"""


@pytest.mark.sweep
def test_one_seed_gives_one_result_whatever_chance_a_bot_uses(gofish, monkeypatch):
    Path("lucky.py").write_text(LUCKY)
    results = []
    for jobs in (1, 2):
        monkeypatch.setenv("PYTHONHASHSEED", str(jobs))
        results.append(report(gofish, "lucky:Bot", "easy", "--games=12", "--jobs", jobs)["players"])
    assert results[0] == results[1]


@linux_only
def test_a_worker_keeps_a_bots_output_children_and_folder_apart_from_ours(gofish):
    for name in ("gofish", "multiprocessing"):
        Path(f"{name}.py").write_text("raise SystemExit('shadowed')")
    done = gofish("arena", "bots:NoisyParent", "pro", "--games=2", "--json")
    assert json.loads(done.out)["games"] == 2 and "rawchild\nprinted" in done.err
    pids = Path("pids").read_text().split()
    assert len(pids) == 6 and not any(map(is_alive, pids))


@linux_only
def test_a_bot_that_kills_its_worker_is_named_and_its_children_end(gofish):
    done = gofish("arena", "bots:DyingParent", "pro", "--games=2", "--seed=42")
    last_line(done, 1, "bots:DyingParent killed its process", "--seed 42")
    pids = Path("pids").read_text().split()
    assert len(pids) == 3 and not any(map(is_alive, pids))


def test_a_worker_that_is_stopped_inside_a_finalizer_prints_no_traceback(gofish):
    last_line(gofish("arena", "bots:StoppedInFinalizer", "pro", "--games=2"), 1)


@pytest.mark.sweep
@pytest.mark.parametrize("bot", ["bots:Stubborn", "bots:Sums"])
def test_a_bot_that_ignores_the_time_limit_is_killed(gofish, bot):
    done = gofish("arena", bot, "pro", "--games=2", "--seed=42")
    last_line(done, 1, f"{bot} killed its process, or could not be stopped", "--seed 42")


def test_bots_by_path_even_of_one_name_or_of_ours(gofish, no_workers):
    Path("my bots").mkdir()
    Path("my bots/bots.py").write_text("from beside import First as Other")
    for name in ("my bots/beside.py", "gofish.py"):
        Path(name).write_text(BOTS)
    names = ["./bots.py:First", "~/my bots/bots.py:Other", "gofish.py:First", "gofish:First"]
    assert [
        p["name"] for p in report(gofish, *names, "--games=4", "--rules=standard")["players"]
    ] == names


def test_seats_rotate_over_the_same_deals(gofish, no_workers):
    players = report(gofish, "bots:First", "bots:First", "--games", 10)["players"]
    assert [player["win_rate"] for player in players] == [0.5, 0.5]


def test_the_text_report(gofish, no_workers):
    lines = gofish("arena", "pro", "easy", "--games", 2, "--seed", 7).out.splitlines()
    assert lines[0].startswith("2 games, classic rules, seed 7, ") and lines[-1].startswith("easy ")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["bots:Raises", "pro"], "bots:Raises raised ValueError at bots.py:"),
        (["./bots.py:Exits", "pro"], "raised SystemExit at bots.py:"),
        (["bots:Interrupted", "pro"], "raised KeyboardInterrupt"),
        (["bots:Mute", "pro"], "raised Unspeakable"),
        (["pro", "bots:Illegal"], "bots:Illegal made an illegal move"),
        (["bots:Illegal", "legacy"], "bots:Illegal made an illegal move"),
        (["bots:Bluffer", "bots:Bluffer", "--ask", "card", "--ask-own"], "Bluffer did not finish"),
    ],
)
def test_a_bad_bot_is_reported_by_name_with_the_seed(gofish, no_workers, monkeypatch, args, cause):
    monkeypatch.setattr("gofish.arena.contest.MAX_MOVES", 200)
    done = gofish("arena", *args, "--seed", 42, "--games", 2)
    last_line(done, 1, cause, "--seed 42")
    assert "\x1b" not in done.err


def test_a_bot_that_fails_is_shown_its_traceback_its_hand_and_its_legal_asks(gofish):
    done = gofish("arena", "bots:Fumbles", "pro", "--seed", 42, "--games", 2)
    view = Game(chance=Random("deal 42 0")).view(0)
    assert re.findall(r", in (\w+)", done.err) == ["choose", "best"] and "asks[99]" in done.err
    assert f"with this hand: {' '.join(map(str, view.hand))}\n" in done.err
    assert f"of seat 1: {' '.join(str(ask.rank) for ask in view.legal_asks)}\n" in done.err
    last_line(done, 1, "IndexError")


@pytest.mark.parametrize("bot", ["bots:Sleeps", "bots:Late"])
def test_a_slow_bot_is_reported(gofish, no_workers, monkeypatch, bot):
    monkeypatch.setattr("gofish.arena.bots.MOVE_SECONDS", 0.05)
    last_line(gofish("arena", bot, "pro", "--games=2"), 1, f"{bot} did not answer within 0.05 s")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["pro"], "not 1"),
        (["pro", "genius"], "unknown player 'genius'"),
        (["pro", "absent:Bot"], "No module named 'absent'"),
        (["pro", "./absent.py:Bot"], "No such file"),
        (["pro", "bots:Absent"], "AttributeError: module 'bots' has no attribute 'Absent'"),
        (["pro", "bots:os"], "not a class"),
        (["pro", "bots:Awaits"], "not an async one"),
        (["pro", "legacy", "--rules", "pond"], "classic rules"),
        (["legacy", "legacy"], "one other player"),
        (["pro", "pro", "--games", "0"], "from 1 to"),
    ],
)
def test_bad_settings(gofish, no_workers, args, cause):
    last_line(gofish("arena", *args), 2, cause)


@pytest.mark.parametrize("twin_chance", [0, 0.5, 1])
def test_intervals_cover_the_truth_however_alike_the_games_of_a_deal_are(twin_chance):
    chance, covered = Random(1), 0
    for _ in range(600):
        win_rate = WinRate()
        for _ in range(100):
            first = chance.random() < 0.6
            second = first if chance.random() < twin_chance else chance.random() < 0.6
            win_rate = win_rate.plus((first + second) / 2)
        low, high = win_rate.interval()
        covered += low <= 0.6 <= high
    assert 0.92 < covered / 600 < 0.98


def test_a_clean_sweep_is_not_certainty():
    assert WinRate().plus(1).plus(1).interval() == pytest.approx((0.342, 1), abs=0.001)


def test_the_challenger_of_legacy_is_credited_in_either_order(gofish, no_workers):
    for names in (["legacy", "easy"], ["easy", "legacy"]):
        players = report(gofish, *names, "--games", 10)["players"]
        assert {player["name"]: player["win_rate"] for player in players}["legacy"] > 0.6


class Lowest(Player):
    def choose(self, view):
        self.asked.append(view.legal_asks[0].rank)
        return view.legal_asks[0]


@posix_only
@pytest.mark.parametrize("deal", range(6))
def test_legacy_plays_as_the_c_program_does(monkeypatch, deal):
    from gofish.harness.parity.game_command import GameCommand
    from gofish.harness.parity.sessions import Session

    class Typed(io.BytesIO):
        """Types each of the challenger's asks, and an empty line for an empty hand."""

        def readline(self, limit=-1):
            is_empty = re.search(rb"is: (\+[^\n]*)?\nyou ask me for: $", screen.getvalue())
            line = b"\n" if is_empty or not lines else f"p{next(asks)}\n".encode()
            lines.append(line)
            return line

    challenger, screen, lines = Lowest(), io.BytesIO(), []
    challenger.asked = []
    monkeypatch.setattr("gofish.arena.contest.new_player", lambda name, luck: challenger)
    [share, _] = Contest(CLASSIC, ["easy", "legacy"], seed=1).shares(deal)
    asks, seed = iter(challenger.asked), Random(f"deal 1 {deal}").randint(0, 2**32 - 1)
    ClassicDialogue(ConsoleIO(Typed(), screen), seed).run()
    output = GameCommand.fish_c().run(Session(b"".join(lines), seed)).output
    assert output.endswith(b"You win!!!\n" if share else b"I win!!!\n") and not list(asks)
