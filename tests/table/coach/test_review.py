"""`gofish review`: what it faults, and what it must not."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from helpers import ask, face_down_draws_since_lacking, late, one_line, rigged, seated

from gofish import CLASSIC, POND, STANDARD, Ask, Asked, Booked, ComputerPlayer, Drew, Game, Rank
from gofish.table.coach.habits import Habit
from gofish.table.coach.hints import hint
from gofish.table.coach.review import KEPT_SECRET, review, reviews
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.narration import NUMBERS, plural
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
def test_a_known_card_left_untaken_is_a_fault_however_the_guess_turns_out(other):
    game = rigged(CLASSIC, "2C 5C 6C", f"KC 8C {other}", pool="9C KD 10C KH JC KS QC", first=1)
    lines = review(after(game, *"K5858582"))
    [line] = [line for line in lines if "Better to ask Computer for kings" in line]
    assert line.endswith("Computer had asked for kings at move 1.")
    assert lines[lines.index(line) + 1].startswith("  1. Computer asks Ann for kings.")


def test_an_ask_that_was_known_to_miss():
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    count, line, evidence, habit = review(after(game, "K", "K"))
    assert count == "Ann: 1 of 2 asks was sound so far."
    assert line.startswith("Move 2: Ann held 2, 3, 4, 5, 6, 7, K, K, and asked Computer for kings")
    assert "did not have kings after move 1, and had drawn no cards face down since." in line
    assert evidence.startswith("  1. Ann asks Computer for kings.")
    assert "after a no, wait until they have drawn" in habit


def test_a_smaller_pile_is_a_fault():
    [aces], [queens] = (reviews(after(Game(seed=7), rank)) for rank in "AQ")
    assert aces.moments[0].text.endswith("three queens were a bigger pile.")
    assert (aces.habit, queens.habit) == (Habit.COLLECT, None)


def test_plain_repetition_is_not_sound_and_the_only_legal_ask_is_not_praised():
    match = Match.start(PAIRS, ["Ann", "cpu:easy"], 11)
    forced = []
    while not match.game.outcome:
        asks = match.game.legal_asks()
        forced += [len(match.moves) + 1] * (len(asks) == 1)
        computer = match.computer_to_move()
        match.game.call(computer) if computer else match.game.step(asks[0])
    [found] = reviews(match)
    assert found.sound < found.asks and found.habit
    assert forced and not {moment.move for moment in found.moments} & set(forced)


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
def test_random_play_gets_up_to_three_faults_and_the_hints_and_the_expert_none(
    untraced, rules, seats
):
    players = ["Ann", *["cpu"] * (seats - 1)]
    found = [reviews(played(seed, "easy", rules, players))[0] for seed in range(3)]
    assert 2 <= max(sum("Better" in one.text for one in each.moments) for each in found) <= 3
    hinted = seated(Game(rules, seats, seed=1), *players)
    while not hinted.game.outcome:
        hinted.game.step(hint(hinted.game.view(hinted.game.turn), hinted.profiles)[0])
    for [one] in (reviews(played(1, "expert", rules, players)), reviews(hinted)):
        assert one.sound == one.asks and ["Well spotted" in m.text for m in one.moments] == [True]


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
            assert earlier < moment["move"] and f"move {earlier}" in moment["text"]
            assert plural(match.moves[earlier - 1].ask.rank) in moment["text"]


def test_the_command_takes_the_last_finished_game(gofish):
    one_line(gofish("review"), 1, "no finished game")
    gofish("--players", "cpu:easy,cpu", "--seed", 1)
    assert "no asks so far" in gofish("--seed", 2, typed="review\nq\nk\na\n2\n").out
    out = gofish("review").out
    assert "seed 1." in out and "Move " in out


def opened(match):
    match.is_open = True
    host = Host(match, SaveFile())
    host.skip_covers()
    return host


def test_with_open_hands_a_hint_and_a_review_use_the_cards_on_show():
    match = seated(rigged(CLASSIC, "KC KD 2C 3C 4C 5C 6C", "6D 8C 9C 10C JC QC AC"), "Mum", "Tom")
    assert opened(match).hint()[1].startswith("Ask Tom for sixes: look, they have one.")
    match.game.step(ask(1, "K"))
    assert review(match, viewer=0)[1].endswith("ask Tom for sixes: Tom's cards were face up.")
    match.is_open = False
    assert review(match, viewer=0)[0].startswith("Mum: 1 of 1 ask")


def test_a_saved_game_or_the_option_tells_the_review_of_open_hands(gofish):
    match = played(1, "expert", players=("Mum", "Tom"))
    Path("old.json").write_bytes(json_format.dumps(match))
    Path("new.json").write_bytes(json_format.dumps(opened(match).match))
    hidden, *shown = (
        gofish("review", *words.split()).out
        for words in ("old.json", "old.json --open", "new.json")
    )
    assert "face up" not in hidden and "face up" in shown[0] == shown[1]


def test_open_hands_show_nothing_of_a_computers():
    games = [rigged(CLASSIC, "KC 2C", "3C 4C", hand) for hand in ("KD KH", "2D 2H")]
    one, other = (opened(seated(game, "Mum", "Tom", "cpu")) for game in games)
    assert one.hint() == other.hint()


def test_a_first_ask_for_a_rank_is_no_fault_in_a_game_of_pairs(gofish):
    words = "--pairs", "--level", "easy", "--seed", 21
    assert "4 of 4 asks were sound" in gofish(*words, typed="j\n5\n10\n7\nreview\nquit\n").out


def check_the_reason(moment, match):
    """Check a moment's reason against the game as it then stood. Returns the kind of reason."""
    game, earlier = match.as_dealt(), match.moves[: moment.move - 1]
    for move in earlier:
        game.step(move.ask)
    made, reason = match.moves[moment.move - 1].ask, moment.text.rpartition(": ")[2]
    meant, names = made, [profile.name for profile in match.profiles]
    if better := re.search(r"Better to ask (\w+) for (\w+):", moment.text):
        meant = Ask(names.index(better[1]), next(r for r in Rank if plural(r) == better[2]))
    cited = [earlier[number - 1] for number in moment.evidence]
    mine = [move.ask for move in reversed(earlier) if move.seat == 0]
    piles = [card.rank for card in game.view(0).hand]
    if "asked for" in reason or "face up" in reason:
        assert (cited[0].seat, cited[0].ask.rank) == meant[:2]
        assert any(map(meant.is_for, game.view(meant.target).hand))
        return "listen"
    if "said no" in reason:
        assert cited[0][:3] == (0, made, ()) and f"move {moment.evidence[0]}," in reason
        since = game.history[max(at for at, e in enumerate(game.history) if e == cited[0]) :]
        assert Booked(0, made.rank) not in since
        if "something new" in reason:
            assert meant not in mine
            return "new"
        assert "waited longer" in reason and mine.index(meant) > mine.index(made)
        return "waited"
    if "bigger pile" in reason:
        assert piles.count(made.rank) < piles.count(meant.rank) == NUMBERS.index(reason.split()[0])
        return "pile"
    if "more cards face down" in reason:
        unseen = [e.seat for e in game.history if isinstance(e, Drew) and e.why != "lucky"]
        assert unseen.count(meant.target) > unseen.count(made.target)
        return "more"
    count = face_down_draws_since_lacking(game.history, made, game.rules)
    assert isinstance(cited[0], Asked) and cited[0].ask == made
    assert f"had drawn {count or 'no'} card" in reason
    return "too soon"


@pytest.mark.parametrize("games", [6, pytest.param(120, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("rules", [CLASSIC, PAIRS], ids=["books", "pairs"])
def test_each_reason_of_a_review_is_true(untraced, monkeypatch, rules, seats, games):
    monkeypatch.setattr("gofish.table.coach.review.MOST_FAULTS", 99)
    kinds = set()
    for seed in range(games):
        match = played(seed, "easy", rules, ["Ann", *["cpu"] * (seats - 1)])
        kinds |= {check_the_reason(moment, match) for moment in reviews(match)[0].moments}
    assert {"listen", "new" if rules == PAIRS else "pile"} <= kinds
