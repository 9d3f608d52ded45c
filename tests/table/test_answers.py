"""--answer: the person who is asked answers, at either table."""

import json
import re
import time
from pathlib import Path

import pexpect
import pytest
from helpers import GOFISH, ask, posix_only, rigged, seated, written
from terminal import RealTerminal

from gofish import CLASSIC, Rank
from gofish.system.folders import state_folder
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.saves import json_format, save_file
from gofish.table.saves.preferences import Preferences, Setup, remember
from gofish.table.saves.save_file import SaveFile
from gofish.table.screen.actions import Control, PickRank, Stray
from gofish.table.screen.controller import Controller
from gofish.table.screen.debounce import ECHO, Debouncer
from gofish.table.screen.drawing.frame import draw
from gofish.table.screen.drawing.theme import UNICODE
from gofish.table.screen.scene import Phase

PAIRS, BY_CARD = CLASSIC.replace(book_size=2), CLASSIC.replace(ask="card")


def about_to_be_asked(hand="7D 2C", rules=CLASSIC, others=("7C 7H",)):
    """The computer holds only sevens, and it is its turn."""
    game = rigged(rules, hand, *others, pool="9C JC QC", first=1)
    match = seated(game, "Tom", *["cpu"] * len(others))
    match.has_answers = True
    return match


def asked(match, **options):
    controller = Controller(Host(match, SaveFile()), **options)
    controller.advance()
    assert controller.phase == Phase.ANSWER
    return controller


def press(controller, *keys):
    for key in keys:
        controller.act(controller.action_for(key))


def picture(controller, size=(80, 24)):
    return draw(controller.scene(), UNICODE, *size)


def saved(match):
    Path("game.json").write_bytes(json_format.dumps(match))
    return "--resume", "game.json"


@pytest.mark.parametrize("rules", [CLASSIC, PAIRS, BY_CARD], ids=["books", "pairs", "by card"])
@pytest.mark.parametrize("players", ["Tom cpu:easy", "Tom Mum cpu:expert"])
def test_the_moves_are_the_same_with_it_and_without(untraced, rules, players):
    def history(has_answers):
        match = Match.start(rules.replace(deal=13, short_deal=13), players.split(), 5)
        match.is_open, match.has_answers, questions = True, has_answers, 0
        controller = Controller(Host(match, SaveFile()))
        controller.host.file.save = lambda match: None
        while len(match.moves) < 30 and not match.game.outcome:
            if question := controller.host.question:
                assert controller.scene().viewer == question.ask.target
                questions += 1
                press(controller, "h")
            press(controller, "enter")
        assert bool(questions) == has_answers
        return match.game.history

    assert history(has_answers=True) == history(has_answers=False)


def test_nothing_but_the_hand_tells_the_answer():
    with_it, without = (picture(asked(about_to_be_asked(hand))) for hand in ("7D 2C", "8D 2C"))
    assert "Do you have a seven?" in str(with_it) and "Go fish!" in str(with_it)
    assert min(with_it.rows_unlike(without)) > 14 and UNICODE.cursor not in str(with_it)


@pytest.mark.parametrize(
    ("hand", "wrong", "shown", "right"),
    [("7D 2C", "g", PickRank(Rank.SEVEN), "7"), ("8D 2C", "7", Control.GO_FISH, "g")],
)
def test_a_wrong_answer_costs_nothing_and_the_second_is_helped(hand, wrong, shown, right):
    controller = asked(match := about_to_be_asked(hand), shows_moves=True)
    press(controller, "enter", "space", wrong)
    scene = controller.scene()
    assert (scene.remark, scene.answer_pointed_at) == ("Look again. Do you have a seven?", None)
    press(controller, "2")
    assert controller.scene().answer_pointed_at == shown
    assert not match.moves and not controller.host.file.path.exists()
    press(controller, right)
    assert len(save_file.load(controller.host.file.path)[0].moves) == 1
    assert controller.scene().is_answered


def test_by_card_the_ranks_key_hands_over_only_that_very_card():
    for hand, key in (("7S 2C", "7"), ("7D 2C", "g")):
        match = about_to_be_asked(hand, BY_CARD)
        host = Host(match, SaveFile())
        host.ask(ask(0, "7S"))
        assert bool(host.question.objection(Rank.SEVEN)) == (key == "g")


@pytest.mark.parametrize(("hand", "keys"), [("7D 2C", "right right"), ("8D 2C", "left")])
def test_the_arrows_reach_both_answers(hand, keys):
    controller = asked(match := about_to_be_asked(hand))
    press(controller, *keys.split(), "enter")
    assert match.moves


@pytest.mark.parametrize("size", [(66, 22), (80, 24), (200, 60)], ids=str)
@pytest.mark.parametrize("others", [["7C 7H"], ["7C 7H", *(f"{r}C {r}H" for r in "A34568KT")]])
def test_a_large_go_fish_and_the_cards_can_be_clicked(size, others):
    match = about_to_be_asked("7D 2C", others=others)
    controller = Controller(Host(match, SaveFile()))
    controller._move(lambda: controller.host.ask(ask(0, "7")))
    canvas = picture(controller, size)
    actions = [canvas.action_at(x, y) for x in range(size[0]) for y in range(size[1] - 1)]
    assert actions.count(Control.GO_FISH) >= 30 and PickRank(Rank.SEVEN) in actions
    assert re.search("│ *Go fish! *│", str(canvas))


def test_a_key_that_was_typed_ahead_is_no_answer_and_no_is_no_new_game():
    controller = asked(match := about_to_be_asked())
    assert isinstance(controller.action_for("n"), Stray)
    debouncer = Debouncer(controller.effect_of, lambda key: press(controller, key), lambda: None)
    debouncer.note_question(10)
    for at in (9.8, 9.95, 10.1, 10.25, 10.6):
        debouncer.press("7", at)
    debouncer.release()
    assert not match.moves
    debouncer.press("7", 10 + ECHO)
    debouncer.release()
    assert match.moves


@pytest.mark.parametrize(
    ("hand", "right", "wrong"),
    [
        *(("7D 2C", line, "no") for line in ("7", " Sevens! ", "YES")),
        *(("8D 2C", line, "yes") for line in ("Go fish!", "fish", "no", "G")),
    ],
)
def test_the_plain_table_takes_words(gofish, hand, right, wrong):
    typed = f"{wrong}\nbanana\nlog\nhelp\n\n{right}\nquit\n"
    out = gofish(*saved(about_to_be_asked(hand)), typed=typed).out
    before, _, after = out.rpartition("Do you have a seven? \n" + "You ")
    assert before.count("Look again.") == 1 and "Nobody has moved yet." in before
    assert after.startswith("hand over one." if "7" in hand else 'say "Go fish!"')
    assert len(save_file.load(Path("game.json"))[0].moves) == 1


def test_a_resumed_game_asks_again_and_a_hint_gives_the_answer(gofish):
    words = saved(about_to_be_asked("8D 2C"))
    first, second = (gofish(*words, typed="h\nquit\n").out for _ in range(2))
    assert first == second and 'You do not have a seven, so say "Go fish!"' in first


def test_with_hidden_hands_several_people_are_told_that_the_table_answers(gofish):
    words, typed = ("--answer", "--players", "Mum,Tom", "--seed", 1), "\n5\nquit\n"
    hidden, shown = gofish(*words, typed=typed).out, gofish(*words, "--open", typed=typed).out
    assert "the table answers for them" in hidden and "do you have" not in hidden
    assert "Tom, do you have a five?" in shown and "answers for them" not in shown


def test_it_is_remembered_and_earlier_files_are_as_they_were(gofish):
    for words, field in ((["--answer"], True), ([], None)):
        gofish(*words, "--save", "game.json", typed="quit\n")
        assert json.loads(Path("game.json").read_text()).get("answer") == field
    remember(Setup(PAIRS, ("Tom", "cpu"), has_answers=True))
    assert Preferences.load().setup.deal().rematch().match.has_answers
    fields = json.loads((state_folder() / "preferences").read_text())
    del fields["setup"]["answer"]
    written(state_folder() / "preferences", json.dumps(fields))
    assert Preferences.load().setup == Setup(PAIRS, ("Tom", "cpu"))


@posix_only
@pytest.mark.sweep
def test_a_plain_terminal_drops_a_line_that_is_typed_ahead_or_doubled():
    match = about_to_be_asked("8D 2C")
    table = pexpect.spawn(GOFISH[0], [*GOFISH[1:], *saved(match), "--plain"])
    table.sendline("g")
    table.expect_exact("Do you have a seven? ")
    time.sleep(0.5)
    assert not save_file.load(Path("game.json"))[0].moves
    table.send("g\n8\n")
    table.expect_exact("for which rank? ")
    table.sendline("quit")
    table.expect(pexpect.EOF)
    assert len(save_file.load(Path("game.json"))[0].moves) == 1


@pytest.mark.sweep
def test_a_full_screen_waits_through_typing_ahead_a_no_the_log_and_the_help():
    terminal = RealTerminal(*saved(about_to_be_asked()), "--pace", "instant")
    terminal.child.send("7")
    terminal.wait_for("Do you have a seven?")
    terminal.watch(0.6)
    terminal.type("no\r", gap=0.1, then=0.5)
    assert "New game" not in terminal.text
    for key, text in (("l", "The game so far"), ("?", "To answer")):
        terminal.type(key, then=0)
        terminal.wait_for(text)
        terminal.type(" ", then=0.6)
    assert not save_file.load(Path("game.json"))[0].moves
    terminal.type("7", then=0.6)
    assert save_file.load(Path("game.json"))[0].moves and terminal.finish("x") == 0
