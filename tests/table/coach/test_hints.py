"""Every statement in a hint is checked against the game, with all its cards in view."""

import re
from random import Random

import pytest
from helpers import rigged, twin_of

from gofish import CLASSIC, POND, STANDARD, Ask, Asked, ComputerPlayer, Drew, Game, Rank
from gofish.players.expert.policy import Expert
from gofish.table.coach.hints import hint
from gofish.table.narration import NUMBERS, plural, wish_name
from gofish.table.profiles import profiles_for

TABLES = {
    "classic": (CLASSIC, 2),
    "four players": (STANDARD, 4),
    "by card": (POND.replace(ask="card", ask_own=True), 2),
    "pairs": (STANDARD.replace(book_size=2), 3),
}
WHEN = r"(?:on the last move|(\d+) moves ago)"


def profiles(seats):
    return profiles_for(["Ann", *["cpu"] * (seats - 1)], 0)


def positions(rules, seats, seeds):
    """Each game at each of Ann's turns, with the events and the hands after every move so far."""
    for seed in seeds:
        game, easy = Game(rules, seats, seed=seed), ComputerPlayer("easy", Random(seed))
        moves = []
        while not game.outcome:
            if game.turn == 0:
                yield game, moves
            events = game.step(easy.choose(game.view(game.turn)))
            moves.append((events, [game.view(seat).hand for seat in range(seats)]))


def check_the_clue(text, ask, game, moves):
    """Returns the kind of clue."""
    theirs, wish = game.view(ask.target).hand, wish_name(ask.rank, ask.suit)
    when = re.search(WHEN, text)
    (events, hands), *later = moves[-int(when[1] or 1) :] if when else [((), ())]
    since = [event for move, _ in later for event in move]
    if f"asked for {wish} " in text and when:
        assert (events[0].seat, events[0].ask.rank) == (ask.target, ask.rank)
        assert not any(isinstance(event, Asked) and event.ask == ask for event in since)
        assert any(map(ask.is_for, theirs))
        return "asked"
    if "one of the other" in text:
        assert (events[0].seat, events[0].ask.rank) == (ask.target, ask.rank)
        assert events[0].ask.suit != ask.suit and any(card.rank == ask.rank for card in theirs)
        return "collects"
    if "it will miss" in text:
        assert text.count(".") == 1
        return "sure miss"
    if "was seen to get" in text:
        assert events[0].seat == ask.target and any(map(ask.is_for, hands[ask.target]))
        assert any(map(ask.is_for, theirs))
        return "got"
    if when:
        assert re.search(f"(had no|did not have|gave away) {wish} ", text)
        if events[0].ask == ask and game.rules.book_size == 4:
            assert bool(events[0].cards) == (f"{wish} left" in text or "gave away" in text)
        draws = [e for e in [*events, *since] if isinstance(e, Drew) and e.seat == ask.target]
        assert all(any(draw.card == card for draw in draws) for card in theirs if ask.is_for(card))
        assert 0 < int(re.search(r"has drawn (\d+) ", text)[1]) <= len(draws)
        return "had none"
    if "has not been asked" in text:
        assert f" has {len(theirs)} card" in text
        assert not any(events[0].ask == ask for events, _ in moves)
        return "untried"
    assert "ruled out" in text and any(map(ask.is_for, theirs))
    return "ruled out"


def check_the_rest(text, ask, game):
    view, theirs = game.view(0), game.view(ask.target).hand
    held = sum(card.rank == ask.rank for card in view.hand)
    given = sum(map(ask.is_for, theirs))
    assert (ask.rank, ask.suit) not in view.hand
    assert given or "is sure to" not in text
    assert held + given >= view.rules.book_size or "sure to complete" not in text
    assert held == view.rules.book_size - 1 or " makes a " not in text
    assert f"you hold {NUMBERS[held]} {plural(ask.rank)}," in text or "nearer a" not in text
    if "it will miss" in text:
        assert not any(a.is_for(c) for a in view.legal_asks for c in game.view(a.target).hand)
    if secret := re.search(r"nobody knows that you hold (\w+)", text):
        asks = [event for event in view.history if isinstance(event, Asked)]
        named = [e for e in asks if plural(e.ask.rank) == secret[1] and 0 in (e.seat, e.ask.target)]
        assert view.rules.book_size == 2 or view.rules.ask == "card" or not named or named[-1].seat


@pytest.mark.parametrize("table", TABLES)
def test_each_stated_fact_is_true(untraced, table):
    rules, seats = TABLES[table]
    kinds = set()
    for game, moves in positions(rules, seats, range(2 * seats)):
        ask, text = hint(game.view(0), profiles(seats))
        name = profiles(seats)[ask.target].name
        assert text.startswith(f"Ask {name} for {wish_name(ask.rank, ask.suit)}: ")
        assert ask == ComputerPlayer("expert").choose(game.view(0))
        assert "%" not in text or table == "classic"
        kinds.add(check_the_clue(text, ask, game, moves))
        check_the_rest(text, ask, game)
    assert {
        "had none",
        "untried",
        *(("got", "collects") if rules.ask == "card" else ["asked"]),
    } <= kinds


@pytest.mark.parametrize("table", TABLES)
def test_a_hint_stays_the_same_when_hidden_cards_are_swapped(untraced, table):
    rules, seats = TABLES[table]
    game = next(game for game, moves in positions(rules, seats, range(9)) if len(moves) > 8)
    twin = twin_of(game, Random(1))
    assert twin.deck != game.deck
    assert hint(twin.view(0), profiles(seats)) == hint(game.view(0), profiles(seats))


def test_a_hint_that_is_not_the_likeliest_hit_says_what_it_gains():
    text = hint(Game(seed=7).view(0), profiles(2))[1]
    assert re.match(r"Ask Computer for queens: the chance of a hit is about 1\d%\. ", text)
    assert re.search(r"aces is likelier to hit .*, but one more queen makes a book\.", text)


def test_a_long_shot_is_never_said_to_be_for_the_book(untraced):
    hints = [hint(game.view(0), profiles(2))[1] for game, _ in positions(POND, 2, range(3))]
    chances = {text: list(map(int, re.findall(r"(\d+)%", text))) for text in hints}
    long_shots = [text for text, both in chances.items() if both and 5 * both[0] < both[-1]]
    assert len(long_shots) > 5 and not any(" a book" in text for text in long_shots)
    assert any("nobody knows that you hold" in text for text in long_shots)


def test_a_draw_that_made_a_book_is_not_taken_for_another_rank():
    game = rigged(CLASSIC, "KC KD KH 2C 3C", "5C 5D 5H 6C 7C", pool="8C 5S")
    game.step(Ask(1, Rank.KING))
    game.step(Ask(0, Rank.SIX))
    assert game.view(0).books[1]
    [kings] = [one for one in Expert().ranked(game.view(0)) if one.ask.rank == Rank.KING]
    assert kings.hit == 0 and "for kings:" not in hint(game.view(0), profiles(2))[1]


def test_a_tie_is_called_close():
    game = rigged(CLASSIC, "KC 2C 3C 4C 5C 6C 7C", "KD 8C 9C 10C JC QC AC")
    assert "It is a close choice with " in hint(game.view(0), profiles(2))[1]
