"""`easy` and `pro` on rigged hands."""

from random import Random

import pytest
from helpers import ask, cards, rigged

from gofish import CLASSIC, STANDARD, Asked, ComputerPlayer, Drew, Rank
from gofish.players.computer import Memory
from gofish.players.history_reader import HistoryReader
from gofish.table.match import Match

BY_CARD = CLASSIC.replace(ask="card")
each_level = pytest.mark.parametrize("level", ["easy", "pro"])


def after(game, moves):
    """Play moves such as `1:K 2:7`, each the seat asked and what for."""
    for move in moves.split():
        game.step(ask(int(move[0]), move[2:]))
    return game


def choices(level, game):
    """Every ask that the level may make next."""
    view = game.view(game.turn)
    return {ComputerPlayer(level, Random(seed)).choose(view) for seed in range(100)}


def test_easy_asks_anyone_for_any_rank_that_it_holds():
    game = rigged(CLASSIC, "KC KD 2C", "3C 4C 5C", "6C 7C 8C")
    assert choices("easy", game) == {ask(1, "K"), ask(1, "2"), ask(2, "K"), ask(2, "2")}


def test_pro_asks_the_one_who_showed_a_rank():
    game = after(rigged(CLASSIC, "KC 2C", "3C 4C", "KD 7C", pool="9C", first=2), "1:K")
    assert choices("pro", game) == {ask(2, "K")}


def test_pro_takes_the_lowest_of_the_ranks_shown():
    game = rigged(CLASSIC, "KC 2C", "KD 4C", "2D 7C", pool="9C 8C", first=1)
    assert choices("pro", after(game, "2:K 1:2")) == {ask(2, "2")}


def test_pro_goes_round_its_ranks():
    game = rigged(CLASSIC, "KC 2C", "3C 4C", pool="2D 4D KD 3D")
    assert choices("pro", after(game, "1:K 0:3")) == {ask(1, "2")}
    assert choices("pro", after(game, "1:2 0:4")) == {ask(1, "K")}


def test_recency_counts_down_from_100():
    game = after(rigged(CLASSIC, "KC 2C 5C", "KD 2D 3C"), "1:K 1:2")
    memory = HistoryReader(Memory).notes_for(game.view(0))
    assert [memory.recency[rank] for rank in (Rank.KING, Rank.TWO, Rank.FIVE)] == [99, 100, 0]


def test_pro_takes_back_a_card_that_it_saw_change_hands():
    game = rigged(BY_CARD, "KC KH 2C", "KD 3C 4C", pool="9C", first=1)
    assert choices("pro", after(game, "0:KH 0:3S")) == {ask(1, "KH")}


@each_level
def test_no_level_bluffs(level):
    game = rigged(BY_CARD.replace(ask_own=True), "KC KD", "3C 4C")
    assert choices(level, game) == {ask(1, "KH"), ask(1, "KS")}


@each_level
def test_a_player_whose_cards_were_just_taken_is_not_asked_again(level):
    game = after(rigged(CLASSIC, "8C 8D", "8H 3C", "4C 5C"), "1:8")
    assert choices(level, game) == {ask(2, "8")}


@each_level
def test_nor_is_one_who_just_said_go_fish(level):
    game = after(rigged(STANDARD, "8C", "3C", "4C", pool="8D"), "1:8")
    assert choices(level, game) == {ask(2, "8")}


def test_nor_for_the_same_card():
    game = rigged(BY_CARD, "8C 8D", "3C 3D", "8S 4C", pool="9C", first=2)
    assert choices("easy", after(game, "1:8H")) == {ask(1, "8S"), ask(2, "8H"), ask(2, "8S")}


@pytest.mark.parametrize(("drawn", "targets"), [("9C", {1, 2}), ("3D", {2})])
def test_only_a_hidden_draw_makes_a_player_worth_asking_again(drawn, targets):
    rules = STANDARD.replace(next_player="next-seat")
    game = after(rigged(rules, "8C", "3C", "4C", pool=f"7C {drawn}"), "1:8 2:3")
    view = game.view(0)._replace(turn=0, legal_asks=(ask(1, "8"), ask(2, "8")), hand=cards("8C"))
    players = (ComputerPlayer("easy", Random(seed)) for seed in range(30))
    assert {player.choose(view).target for player in players} == targets


def repeats(history):
    """The asks put to a seat that was known to have none, while another was worth trying."""
    made = set()
    for event in history:
        if isinstance(event, Asked):
            others = {(seat, event.ask.rank) for seat in range(3) if seat != event.seat}
            if event.ask[:2] in made and others - made:
                yield event
            made.add(event.ask[:2])
            made -= {(event.seat, card.rank) for card in event.cards}
        elif isinstance(event, Drew):
            lucky = event.why == "lucky"
            made = {m for m in made if m[0] != event.seat or (lucky and m[1] != event.card.rank)}


@each_level
@pytest.mark.parametrize("seed", range(10, 20))
def test_whole_games_repeat_no_ask_that_is_known_to_miss(level, seed):
    match = Match.start(CLASSIC, [f"cpu:{level}"] * 3, seed)
    game = match.game
    while not game.outcome and all(game.view(0).hand_sizes):
        game.call(match.computer_to_move())
    assert len(match.moves) > 10 and not list(repeats(game.history))
