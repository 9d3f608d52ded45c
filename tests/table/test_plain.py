"""`gofish play` at the plain table, and `gofish rules`."""

import io
import re
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest
from helpers import EVERY_RANK, GOFISH, ask, late, one_line, posix_only, rigged, seated

from gofish import CLASSIC, POND, STANDARD, ParseError
from gofish.engine.rules import CHOICES, RULE_SETS
from gofish.errors import EndOfInputError
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.plain import PlainTable, QuitError, wants_another
from gofish.table.profiles import profiles_for
from gofish.table.request_parser import parse_request
from gofish.table.rulebook import explain
from gofish.table.saves.save_file import SaveFile
from gofish.table.terminal import CLEAR_SCREEN_AND_SCROLLBACK, SCROLL_AWAY, Terminal


class Tty(io.BytesIO):
    def isatty(self):
        return True


def screen_after(match, typed, is_open=False):
    match.is_open = is_open
    screen = Tty()
    with suppress(QuitError):
        PlainTable(Terminal(Tty(typed.encode()), screen), Host(match, SaveFile())).run()
    return screen.getvalue().decode()


def understood(line, names=("Ann", "Bo"), by="rank"):
    hands = ["KC 7C", "2C 3C", "4C 5C"][: len(names)]
    view = rigged(CLASSIC._replace(ask=by), *hands).view(0)
    return parse_request(line, view, profiles_for(names, 0))


@pytest.mark.parametrize(
    "line",
    [
        *(
            "7",
            " 7s ",
            "7's",
            "sevens?",
            "bo 7",
            "BO, 7",
            "bo,7",
            "ask Bo for sevens",
            "ask for 7",
            "b 7",
        ),
        *("7 bo", "sevens from Bo", "Bo, do you have any sevens?", "a seven please", "any 7s"),
        *("please ask bo for 7", "hey bo any 7s", "Does Bo have any 7s?"),
    ],
)
def test_requests_by_rank(line):
    assert understood(line) == ask(1, "7")


@pytest.mark.parametrize(
    ("line", "wish"),
    [
        ("KC", "KC"),
        ("7s", "7S"),
        ("ask bo for the king of clubs", "KC"),
        ("a of spades", "AS"),
        ("kings", "K"),
        ("7's", "7"),
    ],
)
def test_requests_by_card(line, wish):
    assert understood(line, by="card") == ask(1, wish)


@pytest.mark.parametrize(
    ("names", "line", "meant"),
    [
        (("Ann", "Bo", "Mary Ann"), "mary  ann 7", ask(2, "7")),
        (("Ann", "Bo", "Bob"), "bo 7", ask(1, "7")),
        (("Ann", "Jack", "King"), "ask jack for kings", ask(1, "K")),
        (("Ann", "Jack", "Bo"), "jack jack", ask(1, "J")),
        (("Ann", "Jack"), "jack", ask(1, "J")),
        (("Ann", "Bo", "cpu"), "cpu 7", ask(2, "7")),
        (("Ann", "Bo", "小明"), "小明 7", ask(2, "7")),
        (("Ann", "Bo", "Zoe\u0308"), "ZOË 7", ask(2, "7")),
        (("Ann", "Bo", "Zoë"), "zoe 7", ask(2, "7")),
        (("Ann", "Bo", "İpek"), "ipek 7", ask(2, "7")),
        (("Ann", "Bo", "Łukasz"), "7 from luk", ask(2, "7")),
        (("Ann", "Zoe", "Zoë"), "zoe 7", ask(1, "7")),
        (("Me", "Ann", "Bo"), "ann a", ask(1, "A")),
        (("Me", "An", "Bo"), "an 7", ask(1, "7")),
        (("Me", "Ann", "Kim"), "k 7", ask(2, "7")),
        (("Ann", "Bo", "Cy"), f"{profiles_for('ABC', 0)[2].id} 7", ask(2, "7")),
    ],
)
def test_names_in_requests(names, line, meant):
    assert understood(line, names) == meant


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("7", "whom will you ask for sevens. Type Jack or King"),
        ("jack king", "could mean two things"),
        ("zed 7", "'zed' is not a player"),
        ("jack 11", "'11' is not a rank"),
        ("3 8", "one rank at a time"),
        ("ann", "say what you want too"),
        ("1", "an ace or a ten"),
    ],
)
def test_unclear_requests(line, reason):
    with pytest.raises(ParseError, match=reason):
        understood(line, ("Ann", "Jack", "King"))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *(
            ("a jack", "Ann"),
            ("an ace", "Ann"),
            ("any jacks", "Anya"),
            ("the jack of clubs", "Theo"),
        ),
        *(("for jacks", "Ford"), ("do jacks", "Dora"), ("some jacks", "Somerset"), ("j c", "Cy")),
        *(("jack 7", "Jackie"), ("jacks to", "Tom"), ("zoe 7", "Zoé"), ("i 7", "Ida")),
        *(("a jack", "Jack"), ("do you have a jack?", "Jack"), ("got a king", "King")),
    ],
)
@pytest.mark.parametrize("by", ["rank", "card"])
def test_an_ordinary_or_ambiguous_word_is_never_a_name(line, name, by):
    with pytest.raises(ParseError):
        understood(line, ("Me", name, "Zoë"), by)


def test_a_whole_name_without_its_accents_comes_before_the_start_of_another():
    assert understood("jose 7", ("Me", "Joseph", "José")) == ask(2, "7")
    assert understood("zoe 7", ("Zoë", "Zoey", "Bo")) == ask(0, "7")  # which the game refuses


@pytest.mark.parametrize("answer", ["bo", "ask Bo", "bo jacks", "hand\nzed\nBo!"])
def test_a_wish_alone_is_completed_by_a_name_at_no_cost(gofish, answer):
    out = gofish("--seed", 1, "--players", "Me,Ann,Bo", typed=f"\na jack\n{answer}\nquit\n").out
    assert "Whom will you ask for jacks? Type Ann or Bo." in out
    assert re.findall(r"Me asks .*?\.", out) == ["Me asks Bo for jacks."]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_game_against_the_computer(gofish, rules):
    done = gofish(
        "--rules", rules, "--players", "Ann,cpu", "--seed", 3, "--deal", 22, typed=EVERY_RANK * 100
    )
    assert done.status == 0
    assert "seed 3." in done.out
    assert re.search(r"(win with|wins with|share the win)", done.out)


@pytest.mark.parametrize(
    ("typed", "meant"), [("Help?", "help"), ("hint, please!", "hint"), ("?", "h")]
)
def test_a_command_may_be_polite_or_a_question(gofish, typed, meant):
    assert gofish("--seed", 1, typed=f"{typed}\n") == gofish("--seed", 1, typed=f"{meant}\n")


def test_bare_gofish_asks_nothing_first(gofish):
    done = gofish(typed="quit\n")
    assert done.status == 0
    assert re.match(r"Go Fish, classic rules, seed \d+\.\nAt the table: You .*level pro", done.out)


def test_messy_input_plays_the_same_game(gofish):
    lines = EVERY_RANK + "quit\n"
    clean = gofish("--seed", 3, "--save", "a.json", typed=lines)
    Path("a.json").unlink()
    messy = "\ufeff" + lines.upper().replace("\n", " \r\n\t")
    assert gofish("--seed", 3, "--save", "a.json", typed=messy) == clean
    assert "You ask Computer" in clean.out


@pytest.mark.parametrize("rules", RULE_SETS)
def test_wrong_lines_cost_no_turn(gofish, rules):
    lines = [
        b"1J",
        b"11",
        b"\xff\x1b[31m",
        b"x" * 5000,
        b"bo KC",
        b"ann 7",
        b"help",
        b"rules",
        b"hint",
    ]
    done = gofish("--rules", rules, "--players", "Ann,Bo", "--seed", 1, "--first", "first-seat",
                  typed=b"\n" + b"\n".join(lines) + b"\nQUIT")  # fmt: skip
    assert done.status == 0
    for reason in ["'1j' is not a rank", "too long", "with no suit", "yourself", "make a book"]:
        assert reason in done.out
    assert re.search(r"Ask Bo for \w+ \(about", done.out)
    assert "Ann asks" not in done.out and "\x1b" not in done.out


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("typed", ["", "Ann", "Ann\nBo\n", "Ann\nBo\n\n", "Ann\nBo\n\nx"])
def test_end_of_input_at_any_prompt(gofish, rules, typed):
    one_line(gofish("--rules", rules, typed=typed), 1, "input ended")


def test_pond_asks_for_two_good_names(gofish):
    done = gofish("--rules", " Pond", typed="\nAnn\nANN\ncpu:x\nBo\nquit\n")
    assert "cannot be empty" in done.out and "must differ" in done.out
    assert re.search(r"At the table: Ann \(id \d{4}\) and Bo \(id \d{4}\)", done.out)
    assert gofish("--rules", "pond", typed="quit\n").status == 0


def test_ids_are_unique_and_follow_the_seed():
    ids = [
        [profile.id for profile in profiles_for(["cpu"] * 10, seed)]
        for seed in (0, 0, *range(1, 300))
    ]
    assert ids[0] == ids[1] != ids[2]
    assert all(len(set(row)) == 10 and min(row) >= 1000 and max(row) <= 9999 for row in ids)


def test_nobody_is_called_you_when_the_keyboard_is_shared():
    assert [profile.name for profile in profiles_for(["You", "Bo"], 0)] == ["Player 1", "Bo"]


def test_computers_take_names_that_no_person_has():
    assert [profile.name for profile in profiles_for(["bass", "cpu", "CPU : Easy"], 0)] == [
        "bass",
        "Cod",
        "Eel",
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--players", ",".join(["cpu"] * 11)], "2 to 10 players, not 11"),
        (["--players", ",".join(["cpu"] * 7), "--rules", "standard"], "2 to 6 players, not 7"),
        (["--players", "Ann"], "not 1"),
        (["--deal", "27"], "needs 54 cards"),
        (["--players", "Ann, ann"], "must differ"),
        (["--players", "Ann,,cpu"], "empty"),
        (["--players", "Ann,cpu:genius"], "unknown level 'genius'"),
        (["--level", "genius"], "genius"),
        (["--players", "A" * 25 + ",cpu"], "at most 24"),
        (["--players", "\x1b[2J,cpu"], "control character"),
        (["--players", "a\u202eb,cpu"], "control character"),
        (["--ask-own"], "--ask card"),
        (["--ask", "card", "--hit", "end-turn"], "for ever"),
        (["--keep-playing", "--empty-pool", "end-game"], "--keep-playing"),
        (["--resume", "--seed", "0"], "its own rules"),
        (["--\x1b[2J"], "unrecognized"),
        (["dance"], "dance"),
    ],
)
def test_bad_settings(gofish, args, cause):
    done = gofish(*args)
    one_line(done, 2, cause)
    assert "\x1b" not in done.err


@pytest.mark.parametrize(
    "options",
    ["--ask card --ask-own", "--rules standard --keep-playing", "--rules pond --max-players 3"],
)
def test_computers_play_themselves_out_and_show_no_hand(gofish, options):
    players = "cpu,cpu:easy,cpu:expert"
    done = gofish("--players", players, "--seed", 1, "--deal", 16, *options.split())
    assert done.status == 0 and "All 13 books are made." in done.out
    assert "hand:" not in done.out and not re.search(r"^\w+ draws the", done.out, re.M)


def test_a_shared_win_is_announced():
    game = rigged(STANDARD, "KC KD KH KS", "2C 2D 2H 2S")
    assert "Ann and Bo share the win, with 1 book each!" in screen_after(
        seated(game, "Ann", "Bo"), ""
    )


def test_turns_without_cards_are_told():
    game = late(CLASSIC, "KC", "KD KH KS 2C 2D", "2H 2S 3C 3D 3H", "3S")
    assert "You sit out" in screen_after(seated(game, "Ann", "cpu", "cpu", "cpu"), "bass k\n")


@pytest.mark.parametrize("rules", [CLASSIC, STANDARD, POND], ids=lambda rules: rules.name)
@pytest.mark.parametrize(
    ("term", "wipe"),
    [("xterm", CLEAR_SCREEN_AND_SCROLLBACK), ("dumb", SCROLL_AWAY)],
    ids=["xterm", "dumb"],
)
def test_each_hand_is_wiped_before_the_next_is_shown(monkeypatch, rules, term, wipe):
    monkeypatch.setenv("TERM", term)
    match = seated(rigged(rules, "KC 2C", "3C 4C", pool="9H"), "Ann", "Bo")
    anns, bos, after = screen_after(match, "\nk\n\n\nquit\n").split(wipe)
    assert "a two and a king" in anns and "nine of hearts" in anns and "three" not in anns
    assert (
        bos.index("Pass the keyboard to Bo")
        < bos.index("Ann asks Bo")
        < bos.index("a three and a four")
    )
    assert "nine" not in bos and "two" not in bos
    assert after == ""


def test_no_hand_is_shown_until_enter_is_pressed():
    screen = Tty()
    match = seated(rigged(POND, "KC 2C", "3C 4C"), "Ann", "Bo")
    with pytest.raises(EndOfInputError):
        PlainTable(Terminal(Tty(b"\nk\n\n"), screen), Host(match, SaveFile())).run()
    assert b"three" not in screen.getvalue()


def test_open_hands_need_no_covers_and_still_hide_a_computers_cards():
    match = seated(rigged(CLASSIC, "KC 2C", "3C 4C", "5C 6C", pool="9H"), "Ann", "Bo", "cpu")
    screen = screen_after(match, "bo k\nquit\n", is_open=True)
    assert "Bo's hand: a three and a four." in screen and "Bo, ask whom" in screen
    assert "Ann's hand: a two, a nine and a king." in screen
    assert "Enter" not in screen and "five" not in screen and "\x1b" not in screen


@pytest.mark.parametrize(
    ("by", "spoken"),
    [
        ("rank", "an ace, two sixes and three jacks"),
        ("card", "the ace of spades; the sixes of clubs and hearts; the jacks of clubs, diamonds"),
    ],
)
def test_a_hand_is_spoken(by, spoken):
    game = rigged(CLASSIC.replace(ask=by), "JC JD JH 6C 6H AS", "2C 3C 4C 5C 7C 8C")
    assert f"Your hand: {spoken}" in screen_after(seated(game, "Ann", "cpu"), "quit\n")


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("Score", ["You: 1 book (kings).", "Computer: no books."]),
        (" hand ", ["Your hand: two twos and a three."]),
        ("last", ["You ask Computer for twos. Computer hands over one."]),
        (
            "log",
            [
                "You ask Computer for kings. Computer hands over one.",
                "You make a book of kings!",
                "You ask Computer for twos. Computer hands over one.",
            ],
        ),
    ],
)
def test_words_for_a_screen_reader(word, answer):
    match = seated(rigged(CLASSIC, "KC KD KH 2C 3C", "KS 2D 4C 5C 6C"), "Ann", "cpu")
    *_, table, reply, _ = screen_after(match, f"k\n2\n{word}\nquit\n").split("Ask Computer for")
    assert reply.removeprefix(" which rank? ").splitlines() == answer
    assert "The pool has" in table and "book" not in table


def test_the_tally_is_given_on_request():
    screen = Tty()
    host = Host(Match.start(STANDARD.replace(deal=26), ["Ann", "cpu"], 1), SaveFile())
    assert not wants_another(Terminal(Tty(b"Tally\nno\n"), screen), host)
    assert re.search(rb"Ann has won \d of 1 game", screen.getvalue())


@pytest.mark.sweep
@posix_only
def test_another_game_is_offered_on_a_terminal():
    child = pexpect.spawn(GOFISH[0], [*GOFISH[1:], "--plain", "--rules=standard", "--deal=26"])
    for answer, is_new_game in [("perhaps", True), (" Yes", False), ("n", True)]:
        child.expect_exact("Another game?")  # with no pool, each game is over at once
        assert (b"Go Fish" in child.before) == is_new_game
        child.sendline(answer)
    assert b"Another game?" not in child.read() and child.wait() == 0


def test_every_field_changes_the_explanation():
    changes = [{field: word} for field, words in CHOICES.items() for word in words[1:]]
    changes += [{"max_players": 8}, {"deal": 6}, {"short_deal": 4}, {"short_deal_from": 3}]
    changes += [{"keep_playing": True}, {"ask": "card", "ask_own": True}, {}]
    assert len({tuple(explain(CLASSIC._replace(**change))) for change in changes}) == len(changes)


def test_the_rules_command(gofish):
    assert "classic, standard, pond" in gofish("rules").out
    assert "dealt 4 cards;" in gofish("rules", "Standard", "--deal", 4).out
    one_line(gofish("rules", "poker"), 2, "poker")


@pytest.mark.parametrize(
    "command", ["", *["play", "classic", "rules", "replay", "parity", "grade", "golden", "arena"]]
)
@posix_only
def test_help_has_examples(gofish, command):
    done = gofish(*command.split(), "--help")
    assert done.status == 0 and "examples:\n  " in done.out


def test_version(gofish):
    assert re.fullmatch(r"gofish \d+\.\d+\.\d+\n", gofish("--version").out)
