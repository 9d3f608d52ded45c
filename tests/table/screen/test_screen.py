"""The full-screen table: its picture, and its keys through Textual's driver."""

import asyncio
import re
import time
from itertools import cycle, product
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from helpers import ask, cards, largest_hand, one_line, rigged, seated
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from gofish import CLASSIC, POND, STANDARD, Card, ComputerPlayer, Game, Outcome, Rank
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.pace import Pace
from gofish.table.saves import save_file
from gofish.table.saves.preferences import Preferences, Setup
from gofish.table.saves.save_file import SaveFile
from gofish.table.screen.actions import Control, Pick, PickTarget
from gofish.table.screen.animation import Moment
from gofish.table.screen.app import GoFishApp
from gofish.table.screen.controller import Controller
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.frame import MIN_HEIGHT, MIN_WIDTH, draw
from gofish.table.screen.drawing.theme import ASCII, UNICODE
from gofish.table.screen.new_game import RULES
from gofish.table.screen.pages import help_page
from gofish.table.screen.scene import Phase

TEN = ["Ann", *["cpu"] * 9]
NEVER = 10
PAIRS = CLASSIC.replace(book_size=2)
SMALLEST = (MIN_WIDTH, MIN_HEIGHT)


class NoFile(SaveFile):
    """For tests that look only at the screen."""

    def save(self, match: Match) -> None:
        pass


def sit(match, is_open=False, **options):
    match.is_open = is_open
    return Controller(Host(match, NoFile()), **options)


def play_until(match: Match, books: int) -> Match:
    """Move for every seat, without a table, until so many books are down or the game is over."""
    game, player = match.game, ComputerPlayer("easy", Random(0))
    while not game.outcome and sum(map(len, game.view(0).books)) < books:
        game.call(player)
    return match


def press(controller, key):
    controller.act(controller.action_for(key))


def picture(controller, glyphs=UNICODE, size=(80, 24)):
    return str(draw(controller.scene(), glyphs, *size))


def last_ask(controller):
    return controller.host.match.moves[-1].ask


def drive(match, script, glyphs=UNICODE, pace=NEVER):
    """Run an async script(pilot, screen), where screen() is the text in the window."""

    async def main():
        match.pace = Pace(pace, has_motion=pace < NEVER)
        app = GoFishApp(Host(match, SaveFile()), glyphs)
        # The driver types faster than anyone could mean to.
        app.debouncer.press = lambda key, at: app._obey(key)
        async with app.run_test(size=(80, 24)) as pilot:
            await script(
                pilot, lambda: "\n".join(s.text for s in app.screen._compositor.render_strips())
            )
        return app.controller.host

    return asyncio.run(main())


async def click(pilot, screen, text, start=0):
    y, line = next((y, s) for y, s in enumerate(screen().split("\n")) if text in s and y >= start)
    await pilot.click(offset=(line.index(text), y))


@pytest.mark.parametrize(
    ("seats", "size"),
    [
        *((seats, (80, 24)) for seats in range(2, 11)),
        (10, SMALLEST),
        (6, (200, 60)),
    ],
    ids=str,
)
def test_frames_from_the_start_middle_and_end_of_a_game_are_whole(seats, size):
    entries = ["Ann", "Bo", *["cpu"] * 8][:seats] if seats % 2 else TEN[:seats]
    rules = CLASSIC._replace(ask="card" if seats in (2, 3) else "rank")
    match = Match.start(rules, entries, seats)
    for books, steps in ((0, 5), (9, 4), (13, 1)):
        controller = sit(play_until(match, books))
        for _ in range(steps):
            frame, scene = picture(controller, ASCII, size), controller.scene()
            rows = frame.split("\n")
            assert frame.isascii() and [len(row) for row in rows] == [size[0]] * size[1]
            assert "X exit" in rows[-1]
            if scene.phase == Phase.OVER or (scene.phase != Phase.COVER and size[0] >= 80):
                assert all(scene.narrator.name(seat) in frame for seat in scene.others)
            controller.act(Control.SKIP if scene.phase == Phase.LAST_LOOK else Control.CONFIRM)
    assert controller.phase == Phase.OVER


@pytest.mark.parametrize("size", [(80, 24), (MIN_WIDTH, MIN_HEIGHT)], ids=str)
@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
def test_the_largest_hand_shows_all_39_cards(glyphs, size):
    controller = sit(largest_hand())
    hand, frame = controller.scene().view.hand, picture(controller, glyphs, size)
    assert len(hand) == 39
    assert all(f"{card.rank}{glyphs.suits[card.suit]}" in frame for card in hand)


def test_wide_and_long_names_keep_the_rows_straight():
    names = ["小明" * 12, "Zoe\u0308", "W" * 24, "\U0001f41f", *["cpu"] * 6]
    controller = sit(Match.start(CLASSIC, names, 1))
    press(controller, "enter")
    assert {cell_len(row) for row in picture(controller).split("\n")} == {80}


def test_the_picture_does_not_depend_on_hidden_cards():
    frames = set()
    for other, pool in [("3C 4C", "9H 5D"), ("3C 8S", "9H JD")]:
        controller = sit(seated(rigged(CLASSIC, "KC 2C", other, pool=pool), "Ann", "cpu"))
        press(controller, "k")
        controller.host.match.game.step(ask(0, "3"))
        frames.add(picture(sit(controller.host.match)))
    assert len(frames) == 1


def values_in(thing):
    yield thing
    if isinstance(thing, tuple):
        for part in thing:
            yield from values_in(part)


def test_a_scene_is_frozen_and_leads_to_no_game_and_no_hidden_card():
    controller = sit(seated(rigged(POND, "KC QC", "3C 4C", pool="9H"), "Ann", "Bo"))
    for key, on_show in [("", ""), ("enter", "KC QC"), ("k", "KC QC 9H"), ("space", "")]:
        press(controller, key)
        scene = controller.scene()
        values = list(values_in(scene))
        assert all(isinstance(v, tuple | int | str | Phase | Pick | None) for v in values)
        assert {value for value in values if isinstance(value, Card)} == set(cards(on_show))
        assert on_show or not scene.view.legal_asks


def test_the_card_just_gained_stands_out():
    controller = sit(seated(rigged(CLASSIC, "KC 2C", "KD 4C", pool="9H"), "Ann", "cpu"))
    for key, new in [("k", "KD"), ("2", "9H")]:
        press(controller, key)
        assert [str(card) for card in controller.scene().new_cards()] == [new]
        assert picture(controller).count(UNICODE.new) == 1


@pytest.mark.parametrize("keys", ["0", "t", "1 0", "right enter", "left left enter"])
def test_ways_to_ask_for_tens(keys):
    controller = sit(seated(rigged(CLASSIC, "2C 10C QC", "10D 4C 5C"), "Ann", "cpu"))
    for key in keys.split():
        press(controller, key)
    assert [event.ask for event in controller.host.match.game.history] == [ask(1, "10")]


def test_choosing_a_suit_and_a_player_and_going_back():
    game = rigged(CLASSIC._replace(ask="card"), "2C KC", "3C 4C", "5C KH")
    controller = sit(seated(game, "Ann", "cpu", "cpu"))
    steps = [
        ("7", "You have no sevens"),
        ("k", "Which king?"),
        ("c", "You hold that very card"),
        ("s", "for the king of spades?"),
        ("escape", "Which king?"),
        ("h", "for the king of hearts?"),
        ("3", "Cod hands it over"),
    ]
    for key, shown in steps:
        press(controller, key)
        assert shown in picture(controller)


def test_an_empty_hand_is_not_offered():
    game = rigged(CLASSIC, "KC 2C", "KD KH", "3C 4C", "5C 6C")
    controller = sit(seated(game, *TEN[:4]))
    for key in "k222":
        press(controller, key)
    assert controller.scene().picks == (PickTarget(2), PickTarget(3))
    assert controller.scene().remark == "That player has no cards."
    press(controller, "1")
    assert controller.scene().remark == "That is your own number."


def test_enter_follows_a_hint():
    controller = sit(Match.start(CLASSIC._replace(ask="card"), TEN[:4], 8))
    press(controller, "h")
    advice = controller.scene().remark
    for _ in range(3):
        press(controller, "enter")
    target, rank, suit = last_ask(controller)
    wish = f"the {rank.name} of {suit.name}".lower()
    assert advice.startswith(f"Ask {controller.host.match.profiles[target].name} for {wish}:")


@pytest.mark.parametrize("players", [["Ann", "cpu"], TEN], ids=len)
def test_a_whole_hint_fits_the_smallest_screen(players):
    for seed in range(3):
        controller = sit(seated(Game(CLASSIC, len(players), seed=seed), *players))
        press(controller, "h")
        words = iter(picture(controller).split())
        assert all(word in words for word in controller.scene().remark.split())
        assert controller.scene().remark.startswith("Ask ")


def test_a_cover_stands_between_two_people():
    controller = sit(seated(rigged(POND, "KC QC", "3C 4C", pool="9H"), "Ann", "Bo"))
    frames = []
    for key in ["enter", "k", "enter", "space", "space", "enter"]:
        press(controller, key)
        frames.append(picture(controller))
    _, _, last_look, cover, still_cover, bos = frames
    assert "│9" in last_look and "│3" not in last_look
    assert cover == still_cover and "Pass the keyboard to Bo" in cover and "♣" not in cover
    assert (
        "│3" in bos
        and "Ann draws a card" in controller.scene().log()[-1]
        and "│Q" not in bos
        and "nine" not in bos
    )


def test_an_offered_game_waits_for_enter():
    controller = sit(largest_hand(), is_offer=True)
    press(controller, "k")
    assert "Ann and Computer left a game unfinished after 13 moves" in picture(controller)
    press(controller, "enter")
    assert "39 cards" in picture(controller)


def test_a_failure_to_save_shows_and_play_goes_on():
    Path("wall").touch()
    controller = Controller(
        Host(Match.start(CLASSIC, TEN[:2], 1), SaveFile(Path("wall/game.json")))
    )
    press(controller, "enter")
    assert "Cannot save" in picture(controller) and controller.host.match.game.history


def test_a_game_to_its_end_with_a_tally_a_review_and_a_rematch():
    game = rigged(STANDARD, "KC 3C 4C", "KD KH KS", first=1)
    match = seated(game, "Ann", "cpu")
    played = []

    async def script(pilot, screen):
        while "Ann has won" not in screen():
            await pilot.pause(0.02)
        assert re.search(r"wins? with|share the win", screen())
        played.append(pilot.app.controller.host)
        await pilot.press("v")
        assert "Review" in screen()
        await pilot.press("escape")
        match.pace = Pace(NEVER)  # so that nobody moves in the rematch
        await click(pilot, screen, "R: rematch")

    again, [host] = drive(match, script, pace=0.05), played
    assert (again.match.game.rules, again.match.moves) == (game.rules, [])
    assert save_file.load(host.file.path)[0].game.outcome == game.outcome


@pytest.fixture
def busy_machine(monkeypatch):
    """Hold the process up now and then, just as one of Textual's timers reads the clock."""
    stalls = cycle([0, 0.003, 0, 0, 0, 0, 0])

    def get_time():
        time.sleep(next(stalls))
        return time.monotonic()

    monkeypatch.setattr("textual.timer._time", Mock(get_time=get_time))


@pytest.mark.sweep
@pytest.mark.parametrize("pace", [0, 0.001])
def test_computers_move_by_the_clock_even_on_a_busy_machine(busy_machine, pace):
    async def script(pilot, screen):
        while "R: rematch" not in screen():
            await pilot.pause(0.02)

    assert drive(Match.start(STANDARD, ["cpu"] * 6, 1), script, pace=pace).match.game.outcome


def watched(controller):
    """Each scene until the controller waits for a person."""
    scenes = []
    while controller.moment:
        scenes.append(controller.scene())
        controller.advance()
    return scenes


def test_every_moment_is_whole_and_accounts_for_every_card():
    controller = sit(
        Match.start(STANDARD, ["小明" * 3, "cpu", "Zoe\u0308"], 4), True, shows_moves=True
    )
    chance, examples = Random(1), {}
    while controller.phase != Phase.OVER:
        controller.act(Control.CONFIRM)
        for scene in watched(controller):
            examples[scene.moment, scene.view.turn] = scene
            view, event = scene.view, scene.event
            moving = {Moment.DRAW: 1, Moment.BOOK: 4}.get(scene.moment, 0)
            moving += len(event.cards) if scene.moment == Moment.ANSWER else 0
            booked = 4 * sum(map(len, view.books))
            assert sum(view.hand_sizes) + view.pool_size + booked + moving == 52
            assert scene.hands[1] is None
    assert {moment for moment, _ in examples} == set(Moment)
    for scene, (width, height) in product(examples.values(), [(80, 24), (160, 50), SMALLEST]):
        rows = str(draw(scene, UNICODE, width, height, chance.random())).split("\n")
        assert [cell_len(row) for row in rows] == [width] * height and "X exit" in rows[-1]


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD, PAIRS], ids=["classic", "standard", "pairs"])
def test_no_frame_of_a_move_shows_its_result_early(rules):
    match = Match.start(rules.replace(deal=15), TEN[:2], 7)
    controller, chance = sit(match, shows_moves=True), Random(7)
    moments = set()
    while not {Moment.ASK, Moment.ANSWER, Moment.DRAW, Moment.BOOK} <= moments:
        assert not match.game.outcome
        before = controller.scene()
        controller.act(chance.choice(before.picks)) if before.picks else controller.advance()
        told = list(before.view.history)
        while (scene := controller.scene()).event:
            if scene.moment == Moment.ASK:  # it must look as if nothing were known but the question
                question = scene.event._replace(cards=(), go_fish=False)
                blank = before._replace(phase=Phase.WAIT, moment=Moment.ASK, event=question)
                blank = blank._replace(picks=(), cursor=0, pointed_at=None)
                assert str(draw(scene, UNICODE, 80, 24, 0.7)) == str(
                    draw(blank, UNICODE, 80, 24, 0.7)
                )
            else:
                assert scene.view.history[: len(told)] == tuple(told)
                assert scene.view.history[-1] == scene.event
                told = list(scene.view.history)
            later = scene.phase, scene.picks, scene.pointed_at, scene.outcome, scene.view.turn
            assert later == (Phase.WAIT, (), None, None, before.view.turn)
            moments.add(scene.moment)
            controller.advance()


@pytest.mark.parametrize("seats", [2, 10])
def test_26_pairs_fit_at_any_seat(seats):
    scene = sit(Match.start(PAIRS, TEN[:seats], 1)).scene()
    for seat, phase in ((0, Phase.RANK), (1, Phase.RANK), (1, Phase.OVER)):
        books = [tuple(sorted([*Rank] * 2)) if at == seat else () for at in range(seats)]
        outcome = Outcome((seat,), tuple(map(len, books)), "all books")
        full = scene._replace(view=scene.view._replace(books=books), phase=phase, outcome=outcome)
        frame = str(draw(full, UNICODE, 80, 24))
        is_crowded = (seats, seat, phase) == (10, 1, Phase.RANK)
        assert re.search("26 pairs" if is_crowded else r"26 pairs +A ?A ?2.*Q ?K ?K", frame), frame


def test_no_confetti_lies_between_the_pairs():
    controller = sit(play_until(Match.start(PAIRS, ["cpu", "cpu"], 4), books=26))
    shelves = re.findall(r"(?m) (?:Bass|Cod) +\d+ pairs(.*)$", picture(controller))
    assert len(shelves) == 2 and all(re.fullmatch("[ 0-9AJQK]+", shelf) for shelf in shelves)


@pytest.mark.parametrize(("name", "verb"), [("You", "ask"), ("Ann", "asks")])
def test_the_pond_agrees_with_the_name(name, verb):
    controller = sit(Match.start(CLASSIC, [name, "cpu"], 7))
    press(controller, "a")
    assert f" {verb} {UNICODE.turn}" in picture(controller)


@pytest.mark.parametrize(("target", "sign"), [("2", ":-)"), ("3", "><(((o>")])
def test_even_a_crowded_pond_gives_the_answer_as_a_sign_too(target, sign):
    game = rigged(CLASSIC, "KC", "KD", *(f"{rank}C" for rank in range(2, 10)))
    controller = sit(seated(game, *TEN), shows_moves=True)
    press(controller, "k")
    press(controller, target)
    question, answer, *_ = (str(draw(scene, UNICODE, 80, 24)) for scene in watched(controller))
    assert answer.count(sign) == question.count(sign) + 1


def test_the_pond_names_nobody_to_ask_until_the_suit_is_chosen():
    game = rigged(CLASSIC._replace(ask="card"), "2C KC", "3C 4C", "5C KH")
    controller = sit(seated(game, "Ann", "cpu", "cpu"))
    for key, names in (("k", ["Ann"]), ("h", ["Ann", "Bass"])):
        press(controller, key)
        rows = picture(controller).split("\n")
        asks = next(at for at, row in enumerate(rows) if f"asks {UNICODE.turn}" in row)
        assert re.findall("Ann|Bass|Cod", rows[asks - 1]) == names


def test_a_book_sparkles_while_it_rests_in_the_middle():
    game = rigged(CLASSIC, "KC KH KS 2C", "KD 4C 5C 6C")
    controller = sit(seated(game, "Ann", "cpu"), shows_moves=True)
    press(controller, "k")
    *_, book = watched(controller)
    frames = [str(draw(book, UNICODE, 80, 24, progress)) for progress in (0.1, 0.5, 0.9)]
    assert ["*" in frame for frame in frames] == [False, True, False]


def test_the_last_frames_of_a_game_of_pairs_say_pair():
    controller = sit(play_until(Match.start(PAIRS, TEN[:3], 2), books=20), shows_moves=True)
    while controller.phase != Phase.OVER:
        controller.act(Control.CONFIRM)
        for scene in watched(controller):
            if scene.moment in (Moment.BOOK, Moment.FINALE):
                frame = str(draw(scene, UNICODE, 80, 24, 0.5))
                assert "pair" in frame and "book" not in frame.lower()
            assert len(scene.going_down) in (0, 2)
    assert "All 26 pairs" in picture(controller)


def test_one_choice_in_the_form_suits_a_small_child_and_passing_it_changes_nothing():
    async def script(pilot, screen):
        await pilot.press("n")
        before = screen()
        await pilot.press("right", "left")
        assert screen() == before
        await pilot.press("right")
        await click(pilot, screen, "Deal")
        await pilot.press("n")
        assert "< small child >" in screen()

    match = drive(Match.start(POND.replace(ask="card"), TEN[:2], 1), script).match
    assert (match.game.rules, match.entries, str(match.pace)) == (
        PAIRS,
        ("Ann", "cpu:easy"),
        "slow",
    )
    assert match.is_open and match.has_answers
    assert Preferences.load().setup == Setup.of(match)


@pytest.mark.sweep
def test_a_childs_game_at_another_level_is_still_a_childs():
    async def script(pilot, screen):
        for keys in (["left"], ["down", "down", "down", "right"]):
            await pilot.press("n", *keys)
            await click(pilot, screen, "Deal")
        await pilot.press("n")
        before = screen()
        assert "< small child >" in before and "< pro >" in before
        await pilot.press("right", "left")
        assert screen() == before
        await pilot.press("right", "right")
        await click(pilot, screen, "Deal")

    match = drive(Match.start(CLASSIC, TEN[:2], 1), script).match
    assert (match.game.rules, match.is_open, match.has_answers) == (STANDARD, False, False)


@pytest.mark.sweep
def test_the_form_fits_the_smallest_window_and_drops_an_error_that_is_mended():
    async def script(pilot, screen):
        await pilot.resize_terminal(*SMALLEST)
        await pilot.press("n", "down", "down", "left")
        await click(pilot, screen, "Deal")
        assert all(text in screen() for text in ("New game", "When asked", "2 or more", "Ann,cpu"))
        await pilot.press("shift+tab", "right")
        assert "2 or more" in screen()
        await click(pilot, screen, "0 >")
        assert "2 or more" not in screen() and "put commas" in screen()

    drive(Match.start(CLASSIC, TEN[:2], 1), script)


@pytest.mark.parametrize(
    ("first", "typed", "seats"),
    [([], "A,B,C", 3), pytest.param(["down", "right", "up"], "A,B", 4, marks=pytest.mark.sweep)],
)
def test_a_second_name_sends_the_computer_away_unless_it_was_chosen(first, typed, seats):
    async def script(pilot, screen):
        await pilot.press("n", "down", *first, *typed)
        await click(pilot, screen, "Deal")

    assert drive(Match.start(CLASSIC, TEN[:2], 1), script).match.game.seats == seats


@pytest.mark.sweep
def test_leaving_small_child_undoes_it_even_once_that_game_has_been_dealt():
    async def script(pilot, screen):
        await pilot.press("n", "left")
        await click(pilot, screen, "Deal")
        await pilot.press("n", "right")
        assert "< classic >" in screen()
        await click(pilot, screen, "Deal")

    match = drive(Match.start(CLASSIC, TEN[:2], 1), script).match
    assert (match.game.rules, str(match.pace)) == (CLASSIC, "normal")
    assert match.entries == ("Ann", "cpu:pro")


def test_the_help_starts_with_the_habits():
    [habits, *_] = help_page(sit(Match.start(CLASSIC, TEN[:2], 1)).scene()).values()
    assert "Listen" in habits[0][1] and "biggest pile" in habits[1][1]


def test_a_seats_label_leaves_out_a_rank_that_has_become_a_book():
    game = rigged(CLASSIC, "KC 2C 3C 4C", "KD KH KS 5C", "6C 7C 8C 9C", pool="10C JC QC")
    for target, wish in ((1, "2"), (0, "K"), (0, "5"), (0, "6")):
        game.step(ask(target, wish))
    assert " asked 5 " in picture(sit(seated(game, "Ann", "cpu", "cpu")))


def test_a_speech_bubble_writes_a_suit_as_the_cards_do():
    game = rigged(CLASSIC.replace(ask="card"), "KC 3C", "2C 4C", "6C 7C", pool="9H JD", first=1)
    game.step(ask(2, "2D"))
    controller = sit(seated(game, "Ann", "cpu", "cpu"))
    assert "The 2♦?" in picture(controller) and "The 2D?" in picture(controller, ASCII)


def test_a_card_travels_from_hand_to_hand_and_a_hidden_one_face_down():
    game = rigged(CLASSIC, "KC 2C", "KD 4C", pool="9H JD")
    controller = sit(seated(game, "Ann", "cpu"), shows_moves=True)
    press(controller, "k")
    _, answer = watched(controller)
    frames = [str(draw(answer, UNICODE, 80, 24, progress)) for progress in (0, 0.5, 1)]
    rows = [frame.count("\n", 0, frame.index("♦")) for frame in frames]
    assert rows[0] < rows[1] < rows[2] and "♦" not in str(draw(answer, UNICODE, 80, 24))
    press(controller, "2")
    draws = [scene for scene in watched(controller) if scene.moment == Moment.DRAW]
    assert [scene.event.card for scene in draws] == [*cards("9H"), None]


def test_a_key_skips_to_the_end_of_a_move_and_does_not_ask():
    game = rigged(CLASSIC, "KC 2C", "3C 4C", pool="9H", first=1)
    controller = sit(seated(game, "Ann", "cpu"), shows_moves=True)
    controller.advance()
    assert (game.turn, controller.phase, controller.moment) == (0, Phase.WAIT, Moment.ASK)
    controller.act(Control.CONFIRM)
    assert (controller.phase, len(controller.host.match.moves)) == (Phase.RANK, 1)


def test_the_cursor_stays_on_its_rank_after_a_hit():
    controller = sit(seated(rigged(CLASSIC, "2C 7C 7H KC", "7D KD KH KS"), "Ann", "cpu"))
    for key, rank in [("7", "7"), ("k", "7")]:  # the kings go down, so it moves to the nearest
        press(controller, key)
        assert str(controller.scene().pointed_at.rank) == rank


def test_new_stands_under_the_new_card_and_not_its_pile():
    controller = sit(seated(rigged(CLASSIC, "KH KS", "KC 4C"), "Ann", "cpu"))
    press(controller, "k")
    rows = picture(controller).split("\n")
    assert [row.index("new") for row in rows[:-1] if "new" in row] == [rows[-7].index("│♣")]


def test_a_large_window_gets_larger_cards():
    controller = sit(Match.start(CLASSIC, TEN[:2], 1))
    sizes = [(80, 24), (110, 32), (160, 50)]
    widths = [
        max(map(len, re.findall("╰─*╯", picture(controller, size=s)[-s[0] * 8 :]))) for s in sizes
    ]
    assert widths[0] < widths[1] < widths[2]


def test_a_win_and_a_loss_look_different():
    hands = ["KC KD KH KS", "2C 2D 2H 3S"]
    win, loss = (
        picture(sit(seated(rigged(STANDARD, *h), "Ann", "cpu"))) for h in (hands, hands[::-1])
    )
    assert "=====" in win and "You win" in win and "•" in win
    assert "Better luck" in loss and "=====" not in loss and "•" not in loss


def test_ids_and_the_seed_step_back_after_the_first_move():
    controller = sit(Match.start(CLASSIC, TEN[:2], 1))
    assert picture(controller).count("id ") == 2 and "seed 1" in picture(controller)
    press(controller, "5")
    assert "id " not in picture(controller) and "seed" not in picture(controller)


def test_open_hands_have_no_covers_and_numbers_never_change():
    game = rigged(CLASSIC, "KC QC", "3C 4C", "5D 6D", pool="9H")
    controller = sit(seated(game, "Ann", "Bo", "cpu"), is_open=True)
    before = picture(controller)
    for key in "k3":
        press(controller, key)
    after = picture(controller)
    assert "Ann's turn" in before and "│3" in before and "Bo's turn" in after and "│Q" in after
    for frame in (before, after):
        assert "♦" not in frame and all(n in frame for n in ("1  Ann", "2  Bo", "3  Computer"))


def test_with_ten_players_the_log_opens_at_what_was_missed():
    controller = sit(match := Match.start(CLASSIC, TEN, 2))
    for key in ("enter", "0"):
        press(controller, key)
    while controller.phase != Phase.RANK:
        press(controller, "space")

    async def script(pilot, screen):
        missed = len(match.moves) - 1
        assert missed > 8 and f"L shows the {missed} moves" in screen()
        await pilot.press("l")
        await pilot.pause()
        assert re.search(r"Since your last move.*\n\W*2 +Bass asks", screen())

    drive(match, script)


def test_the_mouse_the_queen_and_names_that_look_like_markup():
    game = rigged(CLASSIC._replace(ask="card"), "2C QC", "3C 4C", "5C QH")
    match = seated(game, "[bold]x", "cpu", ":fish:")

    async def script(pilot, screen):
        await click(pilot, screen, "Enter: show")
        assert "[bold]x's turn" in screen()
        await pilot.press("Q")
        assert "Which queen?" in screen()
        await click(pilot, screen, "│2", start=15)
        await click(pilot, screen, "│Q", start=15)
        await click(pilot, screen, "Hearts")
        await click(pilot, screen, ":fish:")
        assert match.moves[-1].ask == ask(2, "QH")
        await pilot.press("space")
        await click(pilot, screen, "L log")
        assert "[bold]x asks :fish: for the queen of hearts" in screen()

    drive(match, script)


def test_help_and_resizing():
    async def script(pilot, screen):
        await pilot.press("?")
        assert "Q is a queen" in screen() and "gofish classic" in screen() and screen().isascii()
        await pilot.press("end")
        await pilot.wait_for_scheduled_animations()
        assert "all 13 books" in screen()
        await pilot.press("escape")
        await pilot.resize_terminal(120, 40)
        await pilot.pause()
        assert screen() == picture(pilot.app.controller, ASCII, (120, 40))

    drive(Match.start(CLASSIC, TEN, 1), script, ASCII)


@pytest.fixture
def enter_deals_at_once(monkeypatch: pytest.MonkeyPatch) -> None:
    """The form otherwise ignores an Enter that comes soon after a letter."""
    monkeypatch.setattr("gofish.table.screen.new_game.GAP", -1)


def test_the_new_game_form(enter_deals_at_once):
    async def script(pilot, screen):
        await pilot.press("n", "right", "down", "end", *",bo", "down", "left", "enter")
        assert "for 2 to 6 players, not 12" in screen() and screen().isascii()
        await pilot.press(*["right"] * 3, "down", "right")
        assert all(about in screen() for about in RULES.values())
        await click(pilot, screen, "a rank")
        await click(pilot, screen, "as the rules say")
        await click(pilot, screen, "Deal")

    match = drive(Match.start(CLASSIC, TEN[:2], 1), script, ASCII).match
    assert match.game.rules == STANDARD._replace(ask="card", next_player="next-seat")
    assert [profile.level or profile.name for profile in match.profiles] == [
        "Ann",
        "bo",
        "expert",
        "expert",
    ]


@pytest.mark.sweep
def test_the_form_keeps_changed_rules_and_mixed_levels_unless_told_otherwise(enter_deals_at_once):
    rules = CLASSIC._replace(deal=3)

    async def script(pilot, screen):
        assert "changed classic rules" in screen()
        await pilot.press("n", "enter")
        assert pilot.app.controller.host.match.game.rules == rules
        await pilot.press("n", "right")
        await click(pilot, screen, "books >")
        assert "< pairs >" in screen()
        await pilot.press("enter")

    match = drive(Match.start(rules, ["You", "cpu:easy", "cpu:expert"]), script).match
    assert (match.game.rules, [s.level for s in match.profiles]) == (
        PAIRS,
        [None, "easy", "expert"],
    )


def test_no_ask_is_made_by_a_second_click_or_in_a_window_too_small_to_show_it():
    match = seated(rigged(CLASSIC, "KC", "KD"), "Ann", "cpu")

    async def script(pilot, screen):
        await pilot.double_click(offset=(40, 18))
        await pilot.resize_terminal(40, 10)
        await pilot.press("enter")
        assert "needs a window" in screen()

    drive(match, script, pace=0)
    assert len([move for move in match.moves if move.seat == 0]) == 1


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "setup": 5}'])
def test_damaged_preferences_are_passed_over(text):
    save_file.state_folder().mkdir(parents=True)
    (save_file.state_folder() / "preferences").write_text(text)
    assert Preferences.load() == Preferences()


@pytest.mark.parametrize("pace", ["brisk", "-1", "11", "nan"])
def test_a_bad_pace(gofish, pace):
    one_line(gofish(f"--pace={pace}"), 2, "slow, normal, fast, still, instant")


def test_seats_differ_from_each_other_and_the_water_in_sixteen_colours():
    colours = [theme.in_sixteen_colours(colour) for colour in (theme.WATER, *theme.SEAT_COLOURS)]
    assert (
        len({Color.parse(colour).downgrade(ColorSystem.STANDARD).number for colour in colours})
        == 11
    )


def test_a_long_hint_is_whole_in_the_smallest_window():
    scene = sit(Match.start(CLASSIC, TEN, 2)).scene()._replace(remark=f"First {'word ' * 50}last")
    frame = str(draw(scene, UNICODE, MIN_WIDTH, MIN_HEIGHT))
    assert "First word" in frame and "word last" in frame
