"""Each cell of the table of rule sets in docs/playing.md, and each option."""

from random import Random

import pytest
from helpers import ask, cards, late, rigged

from gofish import (
    CLASSIC,
    DECK,
    POND,
    STANDARD,
    Asked,
    Booked,
    ComputerPlayer,
    Drew,
    Game,
    IllegalAskError,
    Passed,
    Rank,
    SettingsError,
)

ALL = [CLASSIC, STANDARD, POND]
each_rule_set = pytest.mark.parametrize("rules", ALL, ids=lambda rules: rules.name)


def dealt(game, seat):
    view = game.view(seat)
    return len(view.hand) + 4 * len(view.books[seat])


@pytest.mark.parametrize(("rules", "most"), [(CLASSIC, 10), (STANDARD, 6), (POND, 2)])
def test_players(rules, most):
    assert [Game(rules, seats).seats for seats in (2, most)] == [2, most]
    for seats in (1, most + 1):
        with pytest.raises(SettingsError, match=f"{most} players, not {seats}"):
            Game(rules, seats)


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [(CLASSIC, [7, 7, 7, 5, 5, 5, 5, 5, 5]), (STANDARD, [7, 5, 5, 5, 5]), (POND, [7])],
)
def test_cards_dealt(rules, sizes):
    for seats, size in enumerate(sizes, start=2):
        game = Game(rules, seats, seed=seats)
        assert [dealt(game, seat) for seat in range(seats)] == [size] * seats
        assert game.view(0).pool_size == 52 - size * seats


@pytest.mark.parametrize(
    ("rules", "seats", "firsts"), [(CLASSIC, 4, {0}), (STANDARD, 4, {0, 1, 2, 3}), (POND, 2, {0})]
)
def test_first_to_move(rules, seats, firsts):
    assert {Game(rules, seats, seed=seed).turn for seed in range(50)} == firsts


@each_rule_set
def test_a_hit_takes_all_of_the_rank_and_asks_again(rules):
    game = rigged(rules, "KC 2C 3C", "KD KH 4C")
    assert game.step(ask(1, "K")) == (Asked(0, ask(1, "K"), cards("KD KH"), False),)
    assert (game.turn, game.view(0).hand) == (0, cards("2C 3C KC KD KH"))


def test_a_hit_can_end_the_turn():
    game = rigged(CLASSIC._replace(hit="end-turn"), "KC 2C", "KD 4C")
    game.step(ask(1, "K"))
    assert game.turn == 1


@pytest.mark.parametrize(
    ("rules", "draws", "shown", "turn"),
    [(CLASSIC, "KD KH 9C", "KD KH", 1), (STANDARD, "KD", "KD", 0), (POND, "KD", "", 1)],
)
def test_drawing_the_rank_asked_for(rules, draws, shown, turn):
    game = rigged(rules, "KC 2C", "3C 4C", pool="KD KH 9C")
    events = game.step(ask(1, "K"))
    assert tuple(event.card for event in events[1:]) == cards(draws)
    assert tuple(event.card for event in game.view(1).history[1:] if event.card) == cards(shown)
    assert game.turn == turn


@pytest.mark.parametrize(
    ("rules", "hands", "turn"),
    [(CLASSIC, ["KC", "2C", "3C"], 1), (STANDARD, ["KC", "2C", "3C"], 2), (POND, ["KC", "2C"], 1)],
)
def test_next_player_after_a_miss(rules, hands, turn):
    game = rigged(rules, *hands, pool="9C")
    game.step(ask(len(hands) - 1, "K"))
    assert game.turn == turn


@pytest.mark.parametrize(("rules", "turn"), [(CLASSIC, 1), (POND, 0)])
def test_an_empty_hand_draws_one_card(rules, turn):
    game = rigged(rules, "KC KD KH", "KS 2C 3C", pool="9C")
    events = game.step(ask(1, "K"))
    assert events[1:] == (Booked(0, Rank.KING), Drew(0, *cards("9C"), "empty hand"))
    assert game.turn == turn


@pytest.mark.parametrize("hands", [("KC KD KH", "KS 2C 3C"), ("KC 2C", "KD KH")])
def test_any_empty_hand_ends_a_standard_game_at_once(hands):
    game = rigged(STANDARD, *hands)
    events = game.step(ask(1, "K"))
    assert game.outcome.reason == "empty hand"
    assert not any(isinstance(event, Drew) for event in events)


def test_an_empty_hand_ends_the_game_before_a_lucky_second_draw():
    game = rigged(CLASSIC._replace(empty_hand="end-game"), "KC KD KH", "2C 3C 4C", pool="KS")
    assert game.step(ask(1, "K"))[-1] == Booked(0, Rank.KING)
    assert game.outcome.winners == (0,)


def test_an_empty_hand_with_an_empty_pool_is_skipped():
    game = late(CLASSIC, "KC", "KD KH KS 2C 2D", "2H 2S 3C 3D 3H", "3S")
    assert game.step(ask(1, "K"))[1:] == (Booked(0, Rank.KING), Passed(0, "empty hand"))
    assert game.turn == 1


@pytest.mark.parametrize("rules", [CLASSIC, POND])
def test_play_goes_on_with_an_empty_pool(rules):
    game = late(rules, "KC KD 2C 2D 3C 3D", "KH KS 2H 2S 3H 3S")
    assert (game.view(0).pool_size, game.outcome) == (0, None)
    for wish in "K23":
        game.step(ask(1, wish))
    assert game.outcome.reason == "all books"


def test_a_miss_with_an_empty_pool_draws_nothing():
    game = late(CLASSIC, "KC", "KD KH KS 2C 2D", "2H 2S 3C 3D 3H", "3S")
    assert game.step(ask(2, "K"))[1:] == (Passed(0, "fishing"),)
    assert game.turn == 1


def test_an_empty_pool_ends_a_standard_game_at_once():
    game = late(STANDARD, "KC", "2C", "KD KH 2D 2H KS", pool="2S")
    game.step(ask(1, "K"))
    assert game.outcome.reason == "empty pool"


@pytest.mark.parametrize(
    ("rules", "reasons"),
    [
        (CLASSIC, {"all books"}),
        (STANDARD, {"empty hand", "empty pool"}),
        (POND, {"all books"}),
        (STANDARD._replace(keep_playing=True), {"all books"}),
    ],
)
def test_end(rules, reasons):
    found = set()
    for seed in range(15):
        game = Game(rules, min(rules.max_players, 2 + seed % 5), seed=seed)
        game.play([ComputerPlayer("easy", Random(seed))] * game.seats)
        assert (sum(game.outcome.scores) == 13) == (game.outcome.reason == "all books")
        found.add(game.outcome.reason)
    assert found == reasons
    with pytest.raises(IllegalAskError, match="the game is over"):
        game.step(ask(1, "K"))


@each_rule_set
def test_a_dealt_book_counts_once_and_is_not_made_up_for(rules):
    view = rigged(rules, "KC KD KH KS 2C", "3C 4C 5C 6C 7C").view(0)
    assert (view.books, view.hand, view.pool_size) == (((Rank.KING,), ()), cards("2C"), 42)
    assert view.history == (Booked(0, Rank.KING),)


def test_a_dealt_book_does_not_break_a_deal_to_ten():
    game = Game(CLASSIC, 10, deck=sorted(DECK))
    assert game.history[0] == Booked(1, Rank.ACE)
    assert [dealt(game, seat) for seat in range(10)] == [5] * 10


@each_rule_set
@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (ask(1, "Q"), "you hold no queen"),
        (ask(1, "K"), "you hold no king"),
        (ask(0, "2"), "yourself"),
        (ask(2, "2"), "no seat 2"),
        (ask(-1, "2"), "no seat -1"),
        (ask(1, "2H"), "no suit"),
        ("2", "not an Ask"),
    ],
)
def test_a_refused_ask_changes_nothing(rules, wrong, reason):
    game = rigged(rules, "KC KD KH KS 2C", "QC 4C 5C 6C 7C")
    before = [game.view(0), game.view(1)]
    with pytest.raises(IllegalAskError, match=reason):
        game.step(wrong)
    assert [game.view(0), game.view(1)] == before


def test_only_the_1979_quirk_accepts_a_booked_rank():
    game = rigged(CLASSIC._replace(ask_booked=True), "KC KD KH KS 2C", "3C 4C 5C 6C 7C")
    assert game.step(ask(1, "K"))[0].go_fish


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD._replace(keep_playing=True)])
def test_an_empty_hand_can_be_asked_only_when_all_are_empty(rules):
    game = rigged(rules, "KC 2C", "KD KH", "2D 2H")
    game.step(ask(1, "K"))
    assert {legal.target for legal in game.legal_asks()} == {2}
    with pytest.raises(IllegalAskError, match="has no cards"):
        game.step(ask(1, "2"))
    game.step(ask(2, "2"))
    assert {legal.target for legal in game.legal_asks()} == {1, 2}
    assert game.step(ask(1, "2"))[0].go_fish


@each_rule_set
def test_equal_leaders_share_the_win(rules):
    ends = rules._replace(empty_hand="end-game")
    assert rigged(ends, "KC KD KH KS", "2C 2D 2H 2S").outcome[:2] == ((0, 1), (1, 1))


@each_rule_set
def test_asking_for_a_card_takes_only_that_card(rules):
    game = rigged(rules._replace(ask="card"), "KC 2C", "KD KH")
    for wrong, reason in [("K", "name its suit"), ("KC", "that very card"), ("QH", "no queen")]:
        with pytest.raises(IllegalAskError, match=reason):
            game.step(ask(1, wrong))
    game.step(ask(1, "KH"))
    assert (game.turn, game.view(1).hand) == (0, cards("KD"))


@pytest.mark.parametrize(("drawn", "why"), [("KH", "lucky"), ("KS", "fishing")])
def test_only_the_very_card_is_a_lucky_draw(drawn, why):
    game = rigged(STANDARD._replace(ask="card"), "KC", "KD", pool=drawn)
    assert game.step(ask(1, "KH"))[1].why == why


@each_rule_set
def test_a_bluff_goes_fishing_and_ends_the_turn(rules):
    game = rigged(rules._replace(ask="card", ask_own=True), "KC", "KD", pool="KH")
    assert game.step(ask(1, "KC"))[1:] == (Drew(0, *cards("KH"), "fishing"),)
    assert game.turn == 1


@each_rule_set
def test_keep_playing_lets_an_empty_hand_draw_and_ask(rules):
    game = rigged(rules._replace(keep_playing=True), "KC KD KH", "KS 2C 3C", pool="9C")
    game.step(ask(1, "K"))
    assert game.legal_asks() == (ask(1, "9"),)


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD])
def test_keep_playing_passes_a_miss_to_the_one_asked_once_the_pool_is_empty(rules):
    rules = rules._replace(keep_playing=True)
    game = late(rules, "KC", "KD KH KS 2C 2D", "2H 2S 3C 3D 3H", "3S")
    assert game.step(ask(2, "K")) == (Asked(0, ask(2, "K"), (), go_fish=False),)
    assert game.turn == 2


def test_the_game_can_say_where_any_card_is():
    game = rigged(CLASSIC, "KC KD KH KS 2C", "3C 4C 5C 6C 7C")
    places = [game.locate(card) for card in cards("KH 2C 3C 9H")]
    assert places == [("book", 0), ("hand", 0), ("hand", 1), ("pool", None)]
