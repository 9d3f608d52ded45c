"""The expert: that it cannot peek, and that it wins."""

from random import Random

import pytest
from helpers import ROOT, ask, late, rigged, twin_of

from gofish import CLASSIC, POND, STANDARD, ComputerPlayer, Game
from gofish.arena.contest import Contest
from gofish.players.expert.clues import Notebook
from gofish.players.expert.features import features
from gofish.players.expert.network import Network
from gofish.players.expert.policy import Expert
from gofish.players.expert.prospects import prospects


def assert_hidden_cards_change_nothing(rules, seats):
    reshuffled = 0
    for seed in range(0, 20, 3):
        chance = Random(seed)
        game = Game(rules, seats, chance=chance)
        experts = [ComputerPlayer("expert") for _ in range(seats)]
        for _ in range(seed):
            if not game.outcome:
                game.call(experts[game.turn])
        if not game.outcome:
            twin = twin_of(game, chance)
            other = (game.turn + 1) % seats
            reshuffled += twin.view(other).hand != game.view(other).hand
            assert twin.view(twin.turn) == game.view(game.turn), "the view leaks"
            choice = experts[game.turn].choose(game.view(game.turn))
            assert ComputerPlayer("expert").choose(twin.view(twin.turn)) == choice
    assert reshuffled >= 4


@pytest.mark.parametrize(
    ("rules", "seats"), [(CLASSIC, 2), (STANDARD, 4), (POND._replace(ask="card"), 2)]
)
def test_reshuffling_the_hidden_cards_never_changes_the_view_or_the_choice(rules, seats):
    assert_hidden_cards_change_nothing(rules, seats)


def test_that_check_fails_if_hidden_draws_leak(monkeypatch):
    monkeypatch.setattr("gofish.engine.game.known_to", lambda seat, event: event)
    with pytest.raises(AssertionError, match="the view leaks"):
        assert_hidden_cards_change_nothing(CLASSIC, 2)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "names", "deals", "floor"),
    [
        (CLASSIC, ["expert", "pro"], 120, 0.55),
        (CLASSIC, ["expert", f"{ROOT}/tools/rivals.py:Attentive"], 150, 0.52),
        (STANDARD, ["expert", "pro", "pro", "pro"], 60, 0.3),
        (CLASSIC._replace(ask="card"), ["expert", "pro"], 15, 0.6),
        (CLASSIC._replace(ask="card"), ["pro", "easy"], 200, 0.52),
    ],
)
def test_the_stronger_level_wins(rules, names, deals, floor):
    assert Contest(rules, names, seed=1).run(deals, jobs=1)[0].rate > floor


def test_there_is_a_row_of_weights_for_each_feature():
    view = Game(seed=0).view(0)
    hands = Notebook(view).hands
    names = list(next(features(view, hands, prospects(view, hands))))
    duel, table, card = (list(Expert().network(style).rows) for style in ("duel", "table", "card"))
    assert duel == table == names and set(card) <= set(names)


def test_a_pattern_counts_only_above_zero():
    network = Network({"x": [1, 20, -3], "y": [0, -10, 1]})
    assert [network.score({"x": 1, "y": y}) for y in (1, 5)] == [11, -1]


def test_the_expert_takes_a_sure_book():
    game = late(CLASSIC, "KC KD KH 2C 3C 3D", "KS 2D 2H 2S 3H 3S")
    assert Expert().ranked(game.view(0))[0].is_sure_book


def test_the_expert_counts_on_cards_drawn_since_a_miss():
    game = rigged(CLASSIC, "KC", "3C", pool="4C 5C")
    game.step(ask(1, "K"))
    game.step(ask(0, "3"))
    chances = {choice.ask.rank.name: choice.hit for choice in Expert().ranked(game.view(0))}
    assert chances["KING"] == pytest.approx(3 / 49, abs=0.005)


@pytest.mark.parametrize("book_size", [2, 4])
def test_an_ask_for_a_booked_rank_is_no_proof_of_holding_it(untraced, book_size):
    asks_for_booked_ranks = 0
    for seed in range(6):
        game, chance = (
            Game(CLASSIC.replace(ask_booked=True, book_size=book_size), seed=seed),
            Random(seed),
        )
        expert = Expert()
        while not game.outcome:
            held = {card.rank for card in game.view(1).hand}
            assert expert.clues(game.view(0))[1].ranks() <= held
            made = chance.choice(game.legal_asks())
            asks_for_booked_ranks += game.turn == 1 and made.rank not in held
            game.step(made)
    assert asks_for_booked_ranks
