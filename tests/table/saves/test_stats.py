"""`gofish stats`, the running tally, and the cache behind them and `--resume`."""

import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest
from helpers import ROOT, seated

from gofish import CLASSIC, ComputerPlayer, Game
from gofish.system.folders import cache_folder, state_folder
from gofish.table.host import Host
from gofish.table.saves import json_format
from gofish.table.saves.save_file import SaveFile
from gofish.table.saves.stats import running_tally


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def won_by(winner, *players):
    for seed in range(99):
        game = Game(CLASSIC, len(players), seed=seed)
        if game.play([ComputerPlayer("pro", Random(0)) for _ in players]).winners == (winner,):
            return seated(game, *players)
    raise AssertionError


def store(*matches):
    """Oldest first, and under names that are in another order."""
    state_folder().mkdir(parents=True, exist_ok=True)
    for age, match in enumerate(matches):
        path = state_folder() / f"{999 - age}.json"
        path.write_bytes(json_format.dumps(match))
        os.utime(path, (age, age))


def stats(gofish):
    done = gofish("stats", "--json")
    assert done.status == 0
    return json.loads(done.out)


def tally(games, wins, streak, best_streak):
    return locals()


def test_games_wins_and_streaks(gofish):
    assert stats(gofish)["games"] == 0 and "No finished games" in gofish("stats").out
    easy, pro = won_by(0, "Ann", "cpu:easy"), won_by(0, "ANN", "cpu")
    store(easy, pro, won_by(1, "Ann", "cpu"), won_by(1, "Bo", "Ann"))
    shutil.copy(ROOT / "tests/fixtures/version-1.json", state_folder())
    (state_folder() / "broken.json").write_text("{")
    (state_folder() / "folder.json").mkdir()
    against = {"easy": tally(1, 1, 1, 1), "pro": tally(2, 1, 0, 1)}
    assert stats(gofish) == {
        "games": 4,
        "unfinished": 1,
        "damaged": 2,
        "players": [
            {"name": "Ann", **tally(4, 3, 1, 2), "against": against},
            {"name": "Bo", **tally(1, 0, 0, 0), "against": {}},
        ],
        "levels": {"easy": tally(1, 0, 0, 0), "pro": tally(2, 1, 1, 1)},
    }
    out = gofish("stats").out
    assert "Ann 4 3 75% 1 2" in " ".join(out.split()) and "Skipped 2 damaged files" in out


def test_the_cache_saves_work_and_never_changes_an_answer(gofish, monkeypatch):
    store(won_by(0, "Ann", "cpu"), won_by(1, "Ann", "cpu"))
    first = stats(gofish)
    [cache] = cache_folder().iterdir()
    with monkeypatch.context() as patch:
        patch.setattr(json_format, "loads", None)
        assert stats(gofish) == first
    cache.write_text(cache.read_text().replace("Ann", "Zed"))
    assert stats(gofish) == first
    store(won_by(0, "Ann", "cpu"), won_by(0, "Ann", "cpu"))  # with the same names and times
    assert stats(gofish)["players"][0]["wins"] == 2


def test_resume_finds_the_oldest_of_many(gofish):
    game = won_by(0, "Ann", "cpu").game
    finished = [seated(game, f"Player {number}", "cpu") for number in range(25)]
    store(seated(Game(seed=1), "Zed", "cpu"), *finished)
    for _ in ("cold", "cached"):
        assert "Zed" in gofish("--resume", typed="quit\n").out


@pytest.mark.parametrize("path", ["elsewhere.json", None])
def test_the_tally_counts_this_game_once(path):
    store(won_by(1, "Ann", "cpu"), won_by(0, "Ann", "Bo"))
    hosts = [
        Host(won_by(0, "Ann", other), SaveFile(path and Path(path))) for other in ("cpu", "Bo")
    ]
    assert running_tally(hosts[1]) == "Wins so far: Ann 2 of 3, Bo 0 of 2."
    hosts[0].file.save(hosts[0].match)
    assert running_tally(hosts[0]) == "Ann has won 2 of 3 games, the last 2 in a row."


def test_the_tally_knows_this_game_by_any_path():
    host = Host(won_by(0, "Ann", "cpu"), SaveFile())
    host.file.save(host.match)
    host.file.path = host.file.path.parent / ".." / "gofish" / host.file.path.name
    assert running_tally(host) == "Ann has won 1 of 1 game."


def test_a_long_tally_keeps_the_winner_and_whole_entries():
    names = [letter * 12 for letter in "ABCDE"]
    line = running_tally(Host(won_by(4, *names), SaveFile()))
    assert line == f"Most wins: {names[4]} 1 of 1, {names[0]} 0 of 1."
