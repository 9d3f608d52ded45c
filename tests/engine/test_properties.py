"""What must hold under every combination of rule fields and table sizes."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofish import CLASSIC, DECK, Asked, Card, ComputerPlayer, Drew, Game, Rules, SettingsError
from gofish.engine.rules import CHOICES
from gofish.players.computer import LEVELS
from gofish.players.expert.clues import Notebook
from gofish.players.expert.odds import work_out_odds
from gofish.players.history_reader import HistoryReader
from gofish.table.match import Match
from gofish.table.saves import json_format

SWITCHES = [field for field, kind in Rules.__annotations__.items() if kind is bool]
FIELDS = {**CHOICES, **dict.fromkeys(SWITCHES, (False, True)), "book_size": (4, 2)}
MOVE_LIMIT = 2000


def playable(rules):
    try:
        rules.check(2)
    except SettingsError:
        return False
    return True


COMBINATIONS = list(
    filter(
        playable,
        (
            CLASSIC._replace(**dict(zip(FIELDS, values, strict=True)))
            for values in product(*FIELDS.values())
        ),
    )
)


@st.composite
def tables(draw, combinations=COMBINATIONS):
    seats = draw(st.integers(2, 10))
    size = draw(st.integers(1, 52 // seats))
    rules = draw(st.sampled_from(combinations))._replace(deal=size, short_deal=size)
    return Game(rules, seats, seed=draw(st.integers(0, 2**32 - 1)))


def random_play(game):
    """Stop at each position of a game, the first and the last included."""
    chance = Random(game.seed)
    yield
    for _ in range(150):
        if game.outcome:
            return
        game.step(chance.choice(game.legal_asks()))
        yield


def cards_in(thing):
    """Every card in a view, which may hold nothing but tuples and plain values."""
    if isinstance(thing, Card):
        return {thing}
    if isinstance(thing, tuple):
        return set().union(*map(cards_in, thing))
    assert thing is None or isinstance(thing, int | str)
    return set()


def assert_all_cards_accounted_for(game):
    views = [game.view(seat) for seat in range(game.seats)]
    in_hands = [card for view in views for card in view.hand]
    booked = [card for card in DECK if game.locate(card).place == "book"]
    pool = game.deck[len(DECK) - views[0].pool_size :]
    assert sorted([*in_hands, *pool, *booked]) == sorted(DECK)
    for seat, view in enumerate(views):
        own = Counter(card.rank for card in booked if game.locate(card).seat == seat)
        assert own == Counter(view.books[seat] * game.rules.book_size)
        assert game.rules.book_size > max(Counter(c.rank for c in view.hand).values(), default=0)
        assert len(view.hand) == view.hand_sizes[seat]
    if game.outcome:
        assert (game.outcome.reason == "all books") == (len(booked) == len(DECK))


def assert_the_legal_asks_follow_the_rules(game):
    view, rules = game.view(game.turn), game.rules
    others = [seat for seat in range(game.seats) if seat != view.seat]
    targets = [seat for seat in others if view.hand_sizes[seat]] or others
    ranks = {card.rank for card in view.hand}
    if rules.ask_booked:
        ranks.update(view.books[view.seat])
    wishes = {(rank, None) for rank in ranks}
    if rules.ask == "card":
        wishes = {c for c in DECK if c.rank in ranks and (rules.ask_own or c not in view.hand)}
    asks = sorted((target, *wish) for target in targets for wish in wishes)
    assert list(view.legal_asks) == ([] if game.outcome else asks)


def assert_no_view_holds_a_hidden_card(game):
    shown = {card for event in game.history if isinstance(event, Asked) for card in event.cards}
    shown |= {e.card for e in game.history if isinstance(e, Drew) and e.why == "lucky"}
    for seat in range(game.seats):
        view = game.view(seat)
        for card in cards_in(view) - shown:
            assert game.locate(card).seat == seat or game.locate(card).place == "book"


def test_every_rule_but_the_size_of_the_table_and_the_deal_takes_each_of_its_values():
    fixed = {"name", "max_players", "deal", "short_deal", "short_deal_from"}
    for field in set(Rules._fields) - fixed:
        assert {getattr(rules, field) for rules in COMBINATIONS} == set(FIELDS[field])


@pytest.mark.parametrize("stride", [383, pytest.param(3, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("seats", range(2, 11))
def test_every_all_computer_game_ends_with_its_cards_in_order(untraced, seats, stride):
    for number, rules in list(enumerate(COMBINATIONS))[seats * 29 % stride :: stride]:
        chance = Random(f"{seats} {number}")
        game = Game(rules, seats, chance=chance)
        levels = chance.choice([["easy"], ["pro"], ["easy", "pro"]] * 32 + [["expert"], LEVELS])
        players = [ComputerPlayer(chance.choice(levels), chance) for _ in range(seats)]
        for move in range(MOVE_LIMIT):
            if game.outcome:
                break
            if move % 10 == 0:
                assert_the_legal_asks_follow_the_rules(game)
            game.call(players[game.turn])
        assert game.outcome, (rules, levels)
        assert_all_cards_accounted_for(game)


@pytest.mark.sweep
@settings(max_examples=40)
@given(tables())
def test_all_cards_are_accounted_for_and_none_leaks(game):
    for moves, _ in enumerate(random_play(game)):
        assert_all_cards_accounted_for(game)
        assert_the_legal_asks_follow_the_rules(game)
        if moves % 10 == 1:
            assert_no_view_holds_a_hidden_card(game)


@pytest.mark.sweep
@settings(max_examples=40)
@given(tables([rules for rules in COMBINATIONS if not rules.ask_booked]))
def test_what_the_expert_deduces_is_true(game):
    """The expert takes every ask to show a rank in the hand, which `ask_booked` makes untrue."""
    follower = HistoryReader(Notebook)
    for _ in random_play(game):
        view = game.view(0)
        clues = follower.notes_for(view).hands
        odds = work_out_odds(view, clues)
        for seat in range(1, game.seats):
            hand = game.view(seat).hand
            assert clues[seat].shown <= set(hand)
            assert clues[seat].ranks() <= {card.rank for card in hand}
            assert len(clues[seat].shown) + len(clues[seat].drawn_at) == len(hand)
            possible = [card for card, chance in odds.held[seat].items() if chance > 0]
            assert {card.rank for card in hand} <= {card.rank for card in possible}


@settings(max_examples=6)
@given(st.sampled_from(COMBINATIONS), st.integers(2, 10), st.integers(0, 2**32 - 1))
def test_a_record_gives_back_the_same_game(rules, seats, seed):
    match = Match.start(rules, ["Zoë", *["cpu"] * (seats - 1)], seed)
    for _ in random_play(match.game):
        pass
    again = json_format.loads(json_format.dumps(match))
    assert (again.game.view(0), again.game.history) == (match.game.view(0), match.game.history)
    assert (again.profiles, again.game.outcome) == (match.profiles, match.game.outcome)
