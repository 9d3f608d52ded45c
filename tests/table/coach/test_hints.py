"""Every statement in a hint is checked against the game, with all its cards in view."""

import re
from collections import Counter
from random import Random

import pytest
from helpers import ask, face_down_draws_since_lacking, rigged, seated, twin_of

from gofish import CLASSIC, POND, STANDARD, Asked, Booked, ComputerPlayer, Game
from gofish.table.coach.hints import experts_hint, hint
from gofish.table.host import Host
from gofish.table.narration import plural, wish_name
from gofish.table.profiles import profiles_for
from gofish.table.saves.save_file import SaveFile

TABLES = {
    "classic": (CLASSIC, 2),
    "four players": (CLASSIC, 4),
    "by card": (POND.replace(ask="card", ask_own=True), 2),
    "a child's pairs": (CLASSIC.replace(book_size=2), 2),
    "pairs": (STANDARD.replace(book_size=2, keep_playing=True), 3),
}


def profiles(seats):
    return profiles_for(["Ann", *["cpu"] * (seats - 1)], 0)


def positions(rules, seats, seeds):
    """Each game at each of Ann's turns."""
    for seed in seeds:
        game, easy = Game(rules, seats, seed=seed), ComputerPlayer("easy", Random(seed))
        while not game.outcome:
            if game.turn == 0:
                yield game
            game.step(easy.choose(game.view(game.turn)))


def would_hit(game, one):
    return any(map(one.is_for, game.view(one.target).hand))


def overheard(game):
    """The seats and ranks that a child who listens would be sure of."""
    known = set()
    for event in game.history:
        if isinstance(event, Asked):
            known = known - {event.ask[:2]} | {(event.seat, event.ask.rank)}
        elif isinstance(event, Booked):
            known.discard((event.seat, event.rank))
    return known


def check_what_it_says(text, made, game):
    """Returns the kind of hint."""
    view = game.view(0)
    piles = Counter(card.rank for card in view.hand)
    asks = [at for at, e in enumerate(game.history) if isinstance(e, Asked) and e.ask == made]
    if "When you know" in text:
        assert would_hit(game, made) and ("it asked" not in text or made[:2] in overheard(game))
        return "known"
    assert made.suit or not any(one[:2] in overheard(game) for one in view.legal_asks)
    if "one of the" in text:
        assert any(card.rank == made.rank for card in game.view(made.target).hand)
        return "collects"
    if "nobody has what you need" in text:
        assert not any(would_hit(game, one) for one in view.legal_asks)
        return "all miss"
    if skipped := re.search(r"Nobody else can have (\w+)", text):
        [rank] = [rank for rank in piles if plural(rank) == skipped[1]]
        assert piles[rank] > piles[made.rank]
        assert not any(would_hit(game, one) for one in view.legal_asks if one.rank == rank)
        return "next biggest"
    assert piles[made.rank] == max(piles.values())
    assert "your biggest" not in text or [*piles.values()].count(piles[made.rank]) == 1
    mine = [e.ask for e in game.history if isinstance(e, Asked) and e.seat == 0]
    assert "something new" not in text or made not in mine
    if "waited longest" in text:
        assert max(view.legal_asks, key=mine[::-1].index) == made
    if "Nobody has asked" in text:
        assert not asks
        return "untried"
    count = int(re.search(r"drawn (\d+) cards? face down", text)[1])
    assert count == face_down_draws_since_lacking(game.history, made, view.rules) > 0
    return "drawn since"


@pytest.mark.parametrize("games", [4, pytest.param(60, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("table", TABLES)
def test_a_hint_is_short_keeps_to_the_habits_and_is_true(untraced, table, games):
    rules, seats = TABLES[table]
    kinds = set()
    for game in positions(rules, seats, range(games)):
        made, text = hint(game.view(0), profiles(seats))
        name = profiles(seats)[made.target].name
        assert text.startswith(f"Ask {name} for {wish_name(made.rank, made.suit)}")
        assert len(text) <= 130 and len(re.findall("[.!]", text)) <= 2, text
        assert "%" not in text or table == "classic"
        kinds.add(check_what_it_says(text, made, game))
    assert {"known", "untried"} <= kinds and ("drawn since" in kinds or seats > 3)


@pytest.mark.parametrize("table", TABLES)
def test_a_hint_stays_the_same_when_hidden_cards_are_swapped(untraced, table):
    rules, seats = TABLES[table]
    game = next(game for game in positions(rules, seats, range(9)) if len(game.history) > 16)
    twin = twin_of(game, Random(1))
    assert twin.deck != game.deck
    for advice in (hint, experts_hint):
        assert advice(twin.view(0), profiles(seats)) == advice(game.view(0), profiles(seats))


def test_a_second_hint_names_the_experts_ask_and_gives_no_reason():
    host = Host(seated(Game(seed=7), "Ann", "cpu"), SaveFile())
    first, (made, text), third = host.hint(), host.hint(), host.hint()
    assert re.fullmatch(r"The expert would ask Computer for \w+ \(about \d+%\)\.", text)
    assert made == ComputerPlayer("expert").choose(host.view()) and third == first
    host.ask(ask(1, "A"))
    assert host.hint()[1].startswith("Ask ")


def test_a_draw_that_made_a_book_is_not_taken_for_another_rank():
    game = rigged(CLASSIC, "KC KD KH 2C 3C", "5C 5D 5H 6C 7C", pool="8C 5S")
    for wish in "K6":
        game.step(ask(1 - game.turn, wish))
    assert hint(game.view(0), profiles(2))[1].endswith("Nobody else can have kings just now.")


def test_a_person_is_they():
    game = rigged(CLASSIC, "KC 2C", "KD 5C", pool="8C", first=1)
    game.step(ask(0, "5"))
    assert "Nobody has asked them" in hint(game.view(0), profiles_for(["Ann", "Bo"], 0))[1]


@pytest.mark.sweep
def test_the_quoted_chances_come_true(untraced):
    errors = []
    for seed in range(200):
        game, pro = Game(seed=seed, first=seed % 2), ComputerPlayer("pro", Random(seed))
        while not game.outcome:
            made, text = (
                (pro.choose(game.view(1)), "") if game.turn else hint(game.view(0), profiles(2))
            )
            errors += [int(n) - 100 * would_hit(game, made) for n in re.findall(r"(\d+)%", text)]
            game.step(made)
    assert abs(sum(errors) / len(errors)) < 2


def test_a_second_hint_that_leaves_a_sure_hit_names_it_and_calls_that_a_trick(untraced):
    left = 0
    for game in positions(CLASSIC, 2, range(4)):
        sure, first = hint(game.view(0), profiles(2))
        _, second = experts_hint(game.view(0), profiles(2))
        leaves_it = "When you know" in first and "a sure hit" not in second
        ending = f"let {plural(sure.rank)} wait. Waiting is a trick for later."
        assert second.endswith(ending) == leaves_it
        left += leaves_it
    assert left
