"""The public API, which later releases must keep."""

import doctest
import io
from importlib import import_module
from pkgutil import walk_packages
from random import Random

import numpy
import pytest
from helpers import ask, posix_only

import gofish
from gofish import (
    CLASSIC,
    DECK,
    Card,
    ComputerPlayer,
    Game,
    IllegalAskError,
    ParseError,
    Player,
    Rank,
    Rules,
    SettingsError,
    Suit,
    parse_card,
    parse_rank,
)

RELEASED = """
    CLASSIC DECK POND STANDARD Ask Asked Booked Card ComputerPlayer Drew Event Game GoFishError
    IllegalAskError Outcome ParseError Passed Player Rank Rules SettingsError Suit View
    parse_card parse_rank
    BotError BuildError Chance Chooser ClassicDialogue ConsoleIO Dialogue EndOfInputError
    HarnessError HumanPlayer Location ReadOnlyError RecordError WorkerError
"""


def test_every_released_name_is_still_public():
    assert set(RELEASED.split()) <= set(gofish.__all__) <= set(vars(gofish))


@pytest.mark.parametrize(
    "name", ["Ask", "ClassicDialogue", "ComputerPlayer", "ConsoleIO", "Game", "Player", "Rules"]
)
def test_the_examples_in_the_docstrings_run(name):
    names = vars(gofish) | {"BytesIO": io.BytesIO, "Random": Random}
    runner = doctest.DocTestRunner(verbose=False)
    for docstring in doctest.DocTestFinder().find(getattr(gofish, name), globs=names):
        runner.run(docstring)
    assert runner.tries and not runner.failures


def test_the_whole_family_of_errors_is_public():
    family = {name for name in vars(gofish.errors) if name.endswith("Error")}
    assert family <= set(gofish.__all__)


@posix_only
def test_every_exception_of_the_package_is_in_the_family():
    modules = [import_module(one.name) for one in walk_packages(gofish.__path__, "gofish.")]
    defined = {
        thing
        for module in modules
        for thing in vars(module).values()
        if isinstance(thing, type) and thing.__module__ == module.__name__
    }
    exceptions = {thing for thing in defined if issubclass(thing, BaseException)}
    strays = [one.__name__ for one in exceptions if not issubclass(one, gofish.GoFishError)]
    assert strays == ["OutOfTime"]  # an interruption, like Ctrl-C


@posix_only
def test_the_classic_game_runs_over_two_buffers():
    from gofish.harness.parity.goldens import load_goldens

    golden = next(golden for golden in load_goldens() if golden.path.stem == "seed-zero")
    source, sink = io.BytesIO(golden.session.typed), io.BytesIO()
    buffered = io.BufferedWriter(sink)
    outcome = gofish.ClassicDialogue(gofish.ConsoleIO(source, buffered), 0).run()
    assert (sink.getvalue(), outcome.reason) == (golden.run.output, "all books")


def test_two_launches_get_different_deals():
    assert len({Game().deck for _ in range(5)}) == 5


def test_a_game_repeats_from_its_seed_or_its_deck():
    game = Game()
    assert Game(seed=game.seed).view(0) == Game(deck=game.deck).view(0) == game.view(0)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (lambda: Game(seed=-1), "0 to 4294967295"),
        (lambda: Game(seed=2**32), "0 to 4294967295"),
        (lambda: Game(seed=1, chance=Random()), "not both"),
        (lambda: Game(deck=DECK[1:]), "52 cards once"),
        (lambda: Game(deck=DECK[1:] + DECK[-1:]), "52 cards once"),
        (lambda: Game(first=2), "no seat 2"),
        (lambda: Game().view(-1), "no seat -1"),
        (lambda: Game().play([]), "needs 2 players"),
        (lambda: Game(Rules(ask="suit")), "rank, card"),
        (lambda: Game(Rules(deal=0)), "at least 1"),
        (lambda: Game(Rules(max_players=11)), "2 to 10"),
        (lambda: ComputerPlayer("genius"), "unknown level"),
        (lambda: setattr(ComputerPlayer(), "level", "genius"), "unknown level 'genius'"),
        (lambda: ComputerPlayer("pro", 1), "must be a generator"),
        (lambda: Game(chance=1), "must be a generator"),
        (lambda: Game(chance=Random, deck=DECK), "must be a generator"),
        (lambda: Game().play(["pro", "easy"]), "such as ComputerPlayer"),
        (lambda: Game().call(ComputerPlayer), "such as ComputerPlayer"),
        (lambda: gofish.ConsoleIO(io.StringIO("n")), "streams of bytes"),
        (lambda: gofish.ConsoleIO(b""), "streams of bytes"),
        (lambda: CLASSIC.replace(max_players=99), "2 to 10"),
        (lambda: Game("standard"), "such as STANDARD, not 'standard'"),
        (lambda: Game(CLASSIC, "3"), "players must be a whole number, not '3'"),
        (lambda: Game().view("0"), "seat must be a whole number, not '0'"),
        (lambda: Game().locate(Card("A", "H")), "not a card of the deck"),
        (lambda: Game().locate("AH"), "parse_card"),
        (lambda: Game(Rules(keep_playing="no")), "keep_playing must be True or False"),
        (lambda: Game(Rules(deal="7")), "deal must be a whole number"),
        (lambda: CLASSIC.replace(ask_own="no"), "ask_own must be True or False"),
        (lambda: CLASSIC.replace(deal=2.5), "deal must be a whole number"),
        (lambda: CLASSIC.replace(hit="again"), "ask-again, end-turn"),
        (lambda: CLASSIC.replace(jokers=2), "no rule 'jokers'"),
    ],
)
def test_bad_settings(start, cause):
    with pytest.raises(SettingsError, match=cause):
        start()


class Seven:
    def __index__(self):
        return 7


@pytest.mark.parametrize(
    "play",
    [
        lambda number: Game(seed=number).seed,
        lambda number: Game(seats=number).seats,
        lambda number: Game(seats=8, first=number).first,
        lambda number: Game(seats=8).view(number).seat,
        lambda number: Game(CLASSIC.replace(deal=number)).rules.deal,
        lambda number: Game(Rules(short_deal=number), 5).view(0).rules.short_deal,
        lambda number: Game(Rules(short_deal_from=number)).rules.short_deal_from,
        lambda number: Game(Rules(max_players=number)).rules.max_players,
    ],
)
def test_a_whole_number_is_whatever_python_takes_as_an_index(play):
    for number in (7, numpy.uint8(7), numpy.int64(7), Seven()):
        assert (play(number), type(play(number))) == (7, int)
    for other in (7.0, numpy.float64(7), "7", [7]):
        with pytest.raises(SettingsError, match="must be a whole number"):
            play(other)


def test_one_games_number_types_never_reach_another():
    for game in (Game(seed=1, first=numpy.int64(0)), Game(seed=1)):
        events = game.step(game.legal_asks()[0])
        assert {type(event.seat) for event in events} == {int}


@pytest.mark.parametrize("name", ["rules", "seats", "seed", "deck", "first", "turn", "outcome"])
def test_only_an_ask_changes_a_game(name):
    game = Game(seed=1)
    with pytest.raises(gofish.GoFishError, match=f"{name} cannot be set"):
        setattr(game, name, 1)
    assert getattr(game, name) == getattr(Game(seed=1), name)


def test_replace_makes_a_variant_in_any_order():
    variant = CLASSIC.replace(ask_own=True).replace(ask="card", deal=numpy.int64(3))
    assert variant == CLASSIC._replace(ask="card", ask_own=True, deal=3) != CLASSIC
    assert len(Game(variant, numpy.int64(3)).view(2).hand) == 3


def test_loose_values_that_cannot_be_misread_still_work():
    rules = CLASSIC._replace(keep_playing=None, ask_own=0, short_deal_from=float("inf"))
    assert len(Game(rules, 6, seed=1).view(0).hand) == 7


def test_rules_are_frozen():
    with pytest.raises(AttributeError):
        CLASSIC.deal = 5


def test_nobody_can_be_made_to_move_out_of_turn_or_after_the_end():
    game = Game()
    with pytest.raises(IllegalAskError, match="not this seat's turn"):
        ComputerPlayer().choose(game.view(1))
    game.play([ComputerPlayer(), ComputerPlayer()])
    with pytest.raises(IllegalAskError, match="the game is over"):
        game.call(ComputerPlayer())


def test_a_bot_that_moves_illegally_raises():
    class Narcissus(Player):
        def choose(self, view):
            return ask(view.seat, "K")

    with pytest.raises(IllegalAskError, match="yourself"):
        Game().play([Narcissus(), Narcissus()])


@pytest.mark.parametrize("level", ["easy", "pro", "expert"])
def test_one_computer_can_play_game_after_game(level):
    chance = Random()
    veteran = ComputerPlayer(level, chance)
    for seed in range(4):
        histories = []
        for player in (veteran, ComputerPlayer(level, chance)):
            chance.seed(seed)
            game = Game(seed=seed)
            game.play([player, ComputerPlayer("pro", chance)][:: 1 if seed < 2 else -1])
            histories.append(game.history)
        assert histories[0] == histories[1]


@pytest.mark.parametrize(
    ("rank", "texts"),
    [
        (Rank.KING, ["k", "K", " K ", "king", "Kings", "ks", "K's", "\uff2b"]),
        (Rank.TEN, ["10", "t", "T", "0", "ten", "tens", "10s", "10's"]),
        (Rank.SEVEN, ["7", "7s", "7's", "7\u2019s", "sevens\r\n", "\ufeff7"]),
        (Rank.SIX, ["six", "sixes"]),
        (Rank.QUEEN, ["q"]),
    ],
)
def test_ranks_as_people_type_them(rank, texts):
    assert {parse_rank(text) for text in texts} == {rank}


@pytest.mark.parametrize(
    "text", ["KC", "kc", "K♣", "K♣\ufe0f", "k c", "King  of Clubs", "k of club"]
)
def test_cards_as_people_type_them(text):
    assert parse_card(text) == Card(Rank.KING, Suit.CLUBS)


def test_every_card_reads_back():
    assert tuple(parse_card(str(card)) for card in DECK) == DECK


@pytest.mark.parametrize("text", ["1J", "1K", "11", "1", "", "s", "77", "kings of", "1C"])
def test_junk_is_neither_a_rank_nor_a_card(text):
    for parse in (parse_rank, parse_card):
        with pytest.raises(ParseError):
            parse(text)
