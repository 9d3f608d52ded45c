"""`gofish review`: what it faults, and what it must not."""

import json
from pathlib import Path
from random import Random

import pytest
from helpers import ask, late, one_line, rigged, seated
from terminal import RealTerminal

from gofish import CLASSIC, POND, STANDARD, ComputerPlayer, Game
from gofish.table.coach.review import KEPT_SECRET, review, reviews
from gofish.table.host import Host
from gofish.table.narration import plural
from gofish.table.saves import json_format
from gofish.table.saves.save_file import SaveFile

PAIRS = CLASSIC.replace(book_size=2)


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
    lines = review(after(game, *"K5858582"))
    [line] = [line for line in lines if "Move 8" in line]
    assert "asked Computer for twos" in line and "for kings was a sure book" in line
    assert line.endswith("Computer asked for kings at move 1, and had given none away.")
    assert lines[lines.index(line) + 1].startswith("  1. Computer asks Ann for kings.")
    assert "remember what the others ask for" in lines[-1]


def test_an_ask_that_was_known_to_miss():
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    count, line, evidence, habit = review(after(game, "K", "K"))
    assert count == "Ann: 1 of 2 asks was sound so far."
    assert line.startswith("Move 2: Ann held 2, 3, 4, 5, 6, 7, K, K, and asked Computer for kings")
    assert "(a sure miss). Computer had no kings left at move 1" in line
    assert evidence.startswith("  1. Ann asks Computer for kings.")
    assert "wait until they have drawn" in habit


def test_with_pairs_a_card_that_went_down_at_once_is_not_hidden():
    game = rigged(PAIRS, "KC 2C 3C 4C AC QC", "5C 6C 7C 9C 10C JC", pool="8C 5D")
    [line] = [line for line in review(after(game, "K", "6", "K")) if "Move 3" in line]
    assert "(a sure miss). Computer had no kings at move 1, and had drawn no hidden card" in line


def test_with_pairs_a_rank_that_is_down_is_named_as_the_poorer_chance():
    game = rigged(PAIRS, "KC KD KH 2C 3C 4C 5C 6C 7C", "AC 2D 3D 4D 5D 6D 7D 8D 9D")
    assert "A pair of kings was down, so only one other was left." in review(after(game, "K"))[1]


def test_a_sure_hit_may_come_before_a_sure_book():
    game = late(CLASSIC, "KC KD KH 2C 3C 3D", "KS 2D 2H 2S 3H 3S")
    assert review(after(game, "2", "3", "K"))[0] == "Ann: 3 of 3 asks were sound."


@pytest.mark.parametrize("rank", ["K", "2", "3", "4", "5", "6", "7"])
def test_a_close_choice_is_no_mistake(rank):
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    count, habit = review(after(game, rank))
    assert count == "Ann: 1 of 1 ask was sound so far." and "no habit to change" in habit


@pytest.mark.parametrize(
    ("rules", "seats"), [(CLASSIC, 2), (STANDARD, 4), (POND.replace(ask="card"), 2)]
)
def test_random_play_gets_up_to_three_faults_and_the_experts_none(rules, seats):
    players = ["Ann", *["cpu"] * (seats - 1)]
    found = [reviews(played(seed, "easy", rules, players))[0] for seed in range(4)]
    assert 2 <= max(sum(not one.is_good for one in each.moments) for each in found) <= 3
    [expert] = reviews(played(1, "expert", rules, players))
    assert expert.sound == expert.asks
    assert [moment.is_good for moment in expert.moments] == [True]


def test_with_no_people_every_seat_is_reviewed():
    assert [one.name for one in reviews(played(1, "easy", players=["cpu"] * 2))] == ["Bass", "Cod"]


@pytest.mark.parametrize("players", [("Ann", "Bo"), ("cpu", "cpu")])
def test_an_unfinished_game_keeps_its_secrets(gofish, players):
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    match = after(game, "K", "K", players=players)
    assert review(match) == [KEPT_SECRET]
    assert review(match, viewer=1) == [f"{match.profiles[1].name}: no asks so far."]
    Path("game.json").write_bytes(json_format.dumps(match))
    one_line(gofish("review", "game.json", "--json"), 1, "unfinished")


def test_json_gives_each_moment_with_the_earlier_moves_that_gave_the_clue(gofish):
    match = played(7, "easy")
    Path("game.json").write_bytes(json_format.dumps(match))
    [player] = json.loads(gofish("review", "game.json", "--json").out)["players"]
    assert player["name"] == "Ann"
    assert 0 < player["sound"] < player["asks"] == sum(move.seat == 0 for move in match.moves)
    replay = gofish("replay", "game.json").out
    assert any(moment["evidence"] for moment in player["moments"])
    for moment in player["moments"]:
        assert f"{moment['move']}. Ann asks" in replay
        for earlier in moment["evidence"]:
            assert earlier < moment["move"] and f"at move {earlier}" in moment["text"]
            assert plural(match.moves[earlier - 1].ask.rank) in moment["text"]


def test_the_command_takes_the_last_finished_game(gofish):
    one_line(gofish("review"), 1, "no finished game")
    gofish("--players", "cpu:easy,cpu", "--seed", 1)
    assert "no asks so far" in gofish("--seed", 2, typed="review\nq\nk\na\n2\n").out
    out = gofish("review").out
    assert "seed 1." in out and "Move " in out


def test_the_end_screen_has_the_tally_and_the_review():
    Path("game.json").write_bytes(json_format.dumps(played(1, "easy")))
    terminal = RealTerminal("--resume", "game.json")
    terminal.wait_for(" of 1 game.")
    terminal.type("v", then=0)
    terminal.wait_for("asks were sound")


def test_with_open_hands_a_hint_and_a_review_use_the_cards_on_show(gofish):
    game = rigged(CLASSIC, "KC KD 2C 3C 4C 5C 6C", "6D 8C 9C 10C JC QC AC")
    match = seated(game, "Mum", "Tom")
    host = Host(match, SaveFile(), is_open=True)
    host.skip_covers()
    assert host.hint()[1].startswith("Ask Tom for sixes: that is sure to hit. Tom's cards are face")
    game.step(ask(1, "K"))
    assert review(match, viewer=0)[0].startswith("Mum: 1 of 1 ask")
    assert review(match, viewer=0, is_open=True)[1].endswith(
        "kings (a sure miss). Asking Tom for sixes was sure to hit. Tom's cards were face up."
    )
    Path("game.json").write_bytes(json_format.dumps(played(1, "expert", players=("Mum", "Tom"))))
    assert "add --open" in gofish("review", "game.json").out
    assert "(a sure miss)" in gofish("review", "game.json", "--open").out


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
