"""`gofish review`: what it faults, and what it must not."""

from pathlib import Path
from random import Random

import pytest
from helpers import ask, late, one_line, rigged, seated
from terminal import RealTerminal

from gofish import CLASSIC, POND, STANDARD, ComputerPlayer, Game
from gofish.table.coach.review import KEPT_SECRET, review
from gofish.table.host import Host
from gofish.table.saves import json_format
from gofish.table.saves.save_file import SaveFile


def after(game, *asks, players=("Ann", "cpu")):
    for wish in asks:
        game.step(ask(1 - game.turn, wish))
    return seated(game, *players)


def played(seed, level, rules=CLASSIC, players=("Ann", "cpu")):
    game = Game(rules, len(players), seed=seed)
    game.play([ComputerPlayer(level, Random(seed)) for _ in players])
    return seated(game, *players)


@pytest.mark.parametrize("other", ["3C", "2D"], ids=["the guess misses", "the guess hits"])
def test_a_sure_book_left_untaken_is_a_fault_however_the_guess_turns_out(other):
    game = rigged(CLASSIC, "2C 5C 6C", f"KC 8C {other}", pool="9C KD 10C KH JC KS QC", first=1)
    [line] = [line for line in review(after(game, *"K5858582")) if "Move 8" in line]
    assert "Ann asked Computer for twos" in line and "for kings was a sure book" in line


def test_an_ask_that_was_known_to_miss():
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    [line] = review(after(game, "K", "K"))
    assert line.startswith("Move 2: Ann asked Computer for kings, which was known to miss, but")


def test_a_sure_hit_may_come_before_a_sure_book():
    game = late(CLASSIC, "KC KD KH 2C 3C 3D", "KS 2D 2H 2S 3H 3S")
    assert review(after(game, "2", "3", "K"))[0].startswith("Nothing to fault: from what Ann")


@pytest.mark.parametrize("rank", ["K", "2", "3", "4", "5", "6", "7"])
def test_a_close_choice_is_no_mistake(rank):
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    assert review(after(game, rank))[0].startswith("Nothing to fault so far")


@pytest.mark.parametrize(
    ("rules", "seats"), [(CLASSIC, 2), (STANDARD, 4), (POND.replace(ask="card"), 2)]
)
def test_random_play_gets_up_to_three_faults_and_the_experts_none(rules, seats):
    players = ["Ann", *["cpu"] * (seats - 1)]
    lines = [review(played(seed, "easy", rules, players)) for seed in range(4)]
    assert 2 <= max(map(len, lines)) <= 3
    assert all(": Ann asked " in line for one in lines for line in one if line.startswith("Move"))
    assert review(played(1, "expert", rules, players))[0].startswith("Nothing to fault")


def test_with_no_people_every_seat_is_reviewed():
    lines = [
        line for seed in range(4) for line in review(played(seed, "easy", players=["cpu"] * 2))
    ]
    assert {line.split()[2] for line in lines} == {"Bass", "Cod"}


@pytest.mark.parametrize("players", [("Ann", "Bo"), ("cpu", "cpu")])
def test_an_unfinished_game_keeps_its_secrets(players):
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    match = after(game, "K", "K", players=players)
    assert review(match) == [KEPT_SECRET]
    assert "Nothing to fault" in review(match, viewer=1)[0]


def test_the_command_takes_the_last_finished_game(gofish):
    one_line(gofish("review"), 1, "no finished game")
    gofish("--players", "cpu:easy,cpu", "--seed", 1)
    assert "Nothing to fault so far" in gofish("--seed", 2, typed="review\nq\nk\na\n2\n").out
    out = gofish("review").out
    assert "seed 1." in out and "Move " in out


def test_the_end_screen_has_the_tally_and_the_review():
    Path("game.json").write_bytes(json_format.dumps(played(1, "easy")))
    terminal = RealTerminal("--resume", "game.json")
    terminal.wait_for(" of 1 game.")
    terminal.type("v", then=0)
    terminal.wait_for("Ann asked Computer")


def test_with_open_hands_a_hint_and_a_review_use_the_cards_on_show(gofish):
    game = rigged(CLASSIC, "KC KD 2C 3C 4C 5C 6C", "6D 8C 9C 10C JC QC AC")
    match = seated(game, "Mum", "Tom")
    host = Host(match, SaveFile(), is_open=True)
    host.skip_covers()
    assert host.hint()[1].startswith("Ask Tom for sixes: from what you have seen, that is sure")
    game.step(ask(1, "K"))
    assert review(match, viewer=0)[0].startswith("Nothing to fault")
    assert review(match, viewer=0, is_open=True) == [
        "Move 1: Mum asked Tom for kings, which was known to miss,"
        " but asking Tom for sixes was sure to hit."
    ]
    Path("game.json").write_bytes(json_format.dumps(played(1, "expert", players=("Mum", "Tom"))))
    assert "add --open" in gofish("review", "game.json").out
    assert "was known to miss" in gofish("review", "game.json", "--open").out


def test_open_hands_show_nothing_of_a_computers():
    hosts = [
        Host(
            seated(rigged(CLASSIC, "KC 2C", "3C 4C", hand), "Mum", "Tom", "cpu"),
            SaveFile(),
            "",
            True,
        )
        for hand in ("KD KH", "2D 2H")
    ]
    for host in hosts:
        host.skip_covers()
    assert hosts[0].hint() == hosts[1].hint()
