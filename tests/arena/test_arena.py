"""The arena, and the C program as an opponent."""

import json
from pathlib import Path
from random import Random

import pytest
from helpers import is_alive, linux_only, one_line

from gofish import Card, ComputerPlayer, Game, Player
from gofish.arena.legacy import beats_legacy
from gofish.arena.win_rates import Tally
from gofish.engine.chance import Rand1979

BOTS = """
import asyncio, os, random, subprocess, time
import gofish.arena.bots, gofish.system.signals
from gofish import Ask, Player

class Hurried(Player):
    def __init__(self):
        gofish.arena.bots.MOVE_SECONDS = 0.1
        gofish.system.signals.GRACE_SECONDS = 0.4
        os.cpu_count = lambda: 1

class Noisy:
    def choose(self, view):
        os.write(1, b"raw")
        subprocess.run(["echo", "child"])
        return view.legal_asks[0]

class Awaits:
    async def choose(self, view): ...

class Parent:
    def __init__(self):
        for options in ({}, {"env": {}}, {"start_new_session": True}):
            child = subprocess.Popen(["sleep", "60"], stdout=-3, stderr=-3, **options)
            print(child.pid, file=open("pids", "a"), flush=True)

    def choose(self, view):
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

Cancelled, Interrupted = raising(asyncio.CancelledError()), raising(KeyboardInterrupt())
Mute = raising(Unspeakable())

class Dice:
    def choose(self, view):
        print("rolling")
        return random.choice(view.legal_asks)

class First(Player):
    def choose(self, view):
        return view.legal_asks[0]

class Bluffer(Player):
    def choose(self, view):
        return Ask((view.seat + 1) % 2, *view.hand[0])

class Raises(Player):
    def choose(self, view):
        raise ValueError("\\x1b[2J")

class Illegal(Player):
    def choose(self, view):
        return None

class Sleeps(Hurried):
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

class Late(Hurried):
    def choose(self, view):
        try:
            time.sleep(60)
        except BaseException:
            return view.legal_asks[0]

class Exits(Player):
    def choose(self, view):
        os._exit(0)
"""


@pytest.fixture(autouse=True)
def bots():
    Path("bots.py").write_text(BOTS)


def report(gofish, *args):
    done = gofish("arena", "--json", "--seed", 1, *args)
    assert done.status == 0, done
    return json.loads(done.out)


def test_pro_beats_easy(gofish):
    result = report(gofish, "easy", "PRO", "--games", 400)
    easy, pro = result["players"]
    assert (result["games"], easy["name"], pro["name"]) == (400, "easy", "pro")
    assert 0.7 < pro["low"] < pro["win_rate"] < pro["high"] < 0.9
    assert result["games_per_second"] > 0


def test_results_do_not_depend_on_jobs_and_shared_wins_are_split(gofish):
    args = ["bots:Dice", "pro", "easy", "--games", 200, "--rules", "standard"]
    one, three = (report(gofish, *args, "--jobs", jobs) for jobs in (1, 3))
    assert (one["games"], one["players"]) == (201, three["players"])
    assert sum(player["win_rate"] for player in one["players"]) == pytest.approx(1)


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


def test_one_seed_gives_one_result_whatever_chance_a_bot_uses(gofish, monkeypatch):
    Path("lucky.py").write_text(LUCKY)
    results = []
    for jobs in (1, 2):
        monkeypatch.setenv("PYTHONHASHSEED", str(jobs))
        results.append(report(gofish, "lucky:Bot", "easy", "--games=40", "--jobs", jobs)["players"])
    assert results[0] == results[1]


def test_what_a_bot_or_its_child_writes_stays_out_of_the_json(gofish):
    done = gofish("arena", "bots:Noisy", "pro", "--games=2", "--json")
    assert json.loads(done.out)["games"] == 2 and "rawchild" in done.err


@pytest.mark.parametrize("bot", ["Parent", "DyingParent"])
@linux_only
def test_a_bots_children_end_with_the_contest(gofish, bot):
    gofish("arena", f"bots:{bot}", "pro", "--games=2")
    pids = Path("pids").read_text().split()
    assert len(pids) >= 3 and not any(map(is_alive, pids))


def test_bots_by_path_even_of_one_name_or_of_ours(gofish):
    Path("my bots").mkdir()
    Path("my bots/bots.py").write_text("from beside import First as Other")
    for name in ("my bots/beside.py", "gofish.py"):
        Path(name).write_text(BOTS)
    names = ["./bots.py:First", "~/my bots/bots.py:Other", "gofish.py:First", "gofish:First"]
    assert [
        p["name"] for p in report(gofish, *names, "--games=4", "--rules=standard")["players"]
    ] == names


def test_files_in_the_current_folder_do_not_break_the_workers(gofish):
    for name in ("gofish", "multiprocessing"):
        Path(f"{name}.py").write_text("raise SystemExit('shadowed')")
    assert report(gofish, "bots:First", "pro", "--games=2")["games"] == 2


def test_seats_rotate_over_the_same_deals(gofish):
    players = report(gofish, "bots:First", "bots:First", "--games", 100)["players"]
    assert [player["win_rate"] for player in players] == [0.5, 0.5]


def test_the_text_report(gofish):
    lines = gofish("arena", "pro", "easy", "--games", 2, "--seed", 7).out.splitlines()
    assert lines[0].startswith("2 games, classic rules, seed 7, ") and lines[-1].startswith("easy ")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["bots:Raises", "pro"], "bots:Raises raised ValueError at bots.py:"),
        (["./bots.py:Cancelled", "pro"], "raised CancelledError at bots.py:"),
        (["bots:Interrupted", "pro"], "raised KeyboardInterrupt"),
        (["bots:Mute", "pro"], "raised Unspeakable"),
        (["pro", "bots:Illegal"], "bots:Illegal made an illegal move"),
        (["bots:Illegal", "legacy"], "bots:Illegal made an illegal move"),
        (["bots:Sleeps", "pro"], "bots:Sleeps did not answer"),
        (["bots:Late", "pro"], "bots:Late did not answer"),
        (["bots:Stubborn", "pro"], "bots:Stubborn killed its process, or could not be stopped"),
        (["bots:Sums", "pro"], "bots:Sums killed its process, or could not be stopped"),
        (["bots:Exits", "pro"], "bots:Exits killed its process"),
        (["bots:Bluffer", "bots:Bluffer", "--ask", "card", "--ask-own"], "Bluffer did not finish"),
    ],
)
def test_a_bad_bot_is_reported_by_name_with_the_seed(gofish, args, cause):
    done = gofish("arena", *args, "--seed", 42, "--games", 2)
    one_line(done, 1, cause, "--seed 42")
    assert "\x1b" not in done.err


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["pro"], "not 1"),
        (["pro", "genius"], "unknown player 'genius'"),
        (["pro", "absent:Bot"], "No module named 'absent'"),
        (["pro", "./absent.py:Bot"], "No such file"),
        (["pro", "bots:Absent"], "Absent"),
        (["pro", "bots:os"], "not a class"),
        (["pro", "bots:Awaits"], "not an async one"),
        (["pro", "legacy", "--rules", "pond"], "classic rules"),
        (["legacy", "legacy"], "one other player"),
        (["pro", "pro", "--games", "0"], "from 1 to"),
    ],
)
def test_bad_settings(gofish, args, cause):
    one_line(gofish("arena", *args), 2, cause)


@pytest.mark.parametrize("twin_chance", [0, 0.5, 1])
def test_intervals_cover_the_truth_however_alike_the_games_of_a_deal_are(twin_chance):
    chance, covered = Random(1), 0
    for _ in range(600):
        tally = Tally()
        for _ in range(100):
            first = chance.random() < 0.6
            second = first if chance.random() < twin_chance else chance.random() < 0.6
            tally = tally.plus((first + second) / 2)
        low, high = tally.interval()
        covered += low <= 0.6 <= high
    assert 0.92 < covered / 600 < 0.98


def test_a_clean_sweep_is_not_certainty():
    assert Tally().plus(1).plus(1).interval() == pytest.approx((0.342, 1), abs=0.001)


def test_the_challenger_of_legacy_is_credited_in_either_order(gofish):
    for names in (["legacy", "easy"], ["easy", "legacy"]):
        players = report(gofish, *names, "--games", 60)["players"]
        assert {player["name"]: player["win_rate"] for player in players}["legacy"] > 0.6


def without_suits(thing):
    if isinstance(thing, Card):
        return thing.rank
    return tuple(map(without_suits, thing)) if isinstance(thing, tuple) else thing


class Witness(Player):
    def __init__(self, seed):
        self.chance, self.views = Random(seed), []

    def choose(self, view):
        self.views.append(without_suits(view))
        return self.chance.choice(view.legal_asks)


@pytest.mark.parametrize("seed", [75, 1081, *range(40)])
def test_the_dialogue_tells_a_challenger_just_what_the_engine_would(seed):
    through_text, through_engine = Witness(seed), Witness(seed)
    won = beats_legacy(through_text, seed)
    chance = Rand1979(seed)
    game = Game(chance=chance)
    outcome = game.play([through_engine, ComputerPlayer("pro", chance)])
    assert (through_text.views, won) == (through_engine.views, outcome.winners == (0,))
