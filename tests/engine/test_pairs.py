"""Playing for pairs."""

from collections import Counter
from random import Random

import pytest
from helpers import ask, cards, rigged

from gofish import CLASSIC, DECK, POND, STANDARD, Booked, ComputerPlayer, Game, Rank, SettingsError
from gofish.players.computer import LEVELS
from gofish.players.expert.clues import Notebook
from gofish.players.expert.odds import work_out_odds
from gofish.players.history_reader import HistoryReader

PAIRS = CLASSIC.replace(book_size=2)
TABLES = [
    (rules.replace(book_size=2, keep_playing=keep_playing), seats)
    for rules in (CLASSIC, STANDARD, POND)
    for keep_playing in (False, True)
    for seats in range(2, rules.max_players + 1)
]


def test_pairs_go_down_in_the_deal_and_of_three_cards_one_stays():
    game = rigged(PAIRS, "KC KD KH 2C", "5C 5D 5H 5S")
    view = game.view(0)
    assert (view.hand, view.books) == (cards("2C KH"), ((Rank.KING,), (Rank.FIVE, Rank.FIVE)))
    places = [game.locate(card).place for card in cards("KC KD KH KS")]
    assert places == ["book", "book", "hand", "pool"]


def test_a_hit_or_a_draw_makes_a_pair_at_once():
    game = rigged(PAIRS, "KC 2C 3C", "KD 4C 5C", pool="3D")
    assert game.step(ask(1, "K"))[-1] == Booked(0, Rank.KING)
    assert game.step(ask(1, "2"))[-1] == Booked(0, Rank.THREE)


@pytest.mark.parametrize(
    ("changes", "cause"), [({"book_size": 3}, "or 2"), ({"ask": "card"}, "not for one card")]
)
def test_rules_that_do_not_suit_pairs(changes, cause):
    with pytest.raises(SettingsError, match=cause):
        Game(PAIRS.replace(**changes))


def assert_every_card_is_accounted_for(game):
    views = [game.view(seat) for seat in range(game.seats)]
    held = [card for view in views for card in view.hand]
    pool = game.deck[len(DECK) - views[0].pool_size :]
    booked = [card for card in DECK if game.locate(card).place == "book"]
    assert sorted([*held, *pool, *booked]) == sorted(DECK)
    for seat, view in enumerate(views):
        assert len({card.rank for card in view.hand}) == len(view.hand) == view.hand_sizes[seat]
        own = Counter(card.rank for card in booked if game.locate(card).seat == seat)
        assert own == Counter(view.books[seat] * 2)


@pytest.mark.parametrize(
    ("stride", "seeds"), [(4, 1), pytest.param(1, 10, marks=pytest.mark.sweep)]
)
@pytest.mark.parametrize("level", LEVELS)
def test_every_game_ends_with_every_card_accounted_for(untraced, level, stride, seeds):
    for rules, seats in TABLES[::stride]:
        for seed in range(seeds):
            chance = Random(f"{seats} {seed}")
            game = Game(rules, seats, chance=chance)
            players = [ComputerPlayer(level, chance) for _ in range(seats)]
            for _ in range(1000):
                if not game.outcome:
                    game.call(players[game.turn])
            assert game.outcome and (rules.early_ends() or sum(game.outcome.scores) == 26)
            assert_every_card_is_accounted_for(game)


def test_the_expert_follows_a_pair_of_two_cards_that_were_both_seen():
    game = rigged(PAIRS, "2C 3C", "KC 4C", pool="KD KH 9C 8C KS", first=1)
    for target, rank in ((0, "K"), (1, "2"), (0, "K")):
        game.step(ask(target, rank))
    assert game.view(0).books[1] == (Rank.KING, Rank.KING)
    assert ComputerPlayer("expert").choose(game.view(0)) in game.legal_asks()


@pytest.mark.parametrize(("seats", "deal"), [(2, 7), (2, 20), (3, 6), (10, 5)])
def test_what_the_expert_deduces_is_true(seats, deal):
    for seed in range(2):
        game = Game(PAIRS.replace(deal=deal, short_deal=deal), seats, seed=seed)
        chance, reader = Random(seed), HistoryReader(Notebook)
        while not game.outcome:
            view = game.view(0)
            clues = reader.notes_for(view).hands
            odds = work_out_odds(view, clues)
            for seat in range(1, seats):
                ranks = {card.rank for card in game.view(seat).hand}
                possible = {card.rank for card, share in odds.held[seat].items() if share}
                assert clues[seat].ranks() <= ranks <= possible
                assert len(clues[seat].drawn_at) == len(ranks)
            game.step(chance.choice(game.legal_asks()))
