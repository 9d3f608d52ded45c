"""The score orders programs as a teacher would."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from helpers import CPP, Edited, changed, written
from slips import MISREPORTS, PLAY, QUIRKS, SLIPS, WORDING, scores, with_slips

from gofish.errors import HarnessError
from gofish.grading.answers import answered
from gofish.grading.games import ordinary_games
from gofish.grading.score import WEIGHTS, Attempt, Parts, measure, plays_the_old_game
from gofish.harness.parity.port import Port
from gofish.system.limits import OutOfBudgetError

OTHER_GAME = """
import random
print("Welcome to Go Fish!")
for turn in range(9):
    print("Your cards:", *random.choices("A23456789JQK", k=5))
    print(random.choice(["You draw 5", "Nothing there.", "Go fish!"]), input("Rank? "))
print("You win!")
"""


@pytest.fixture(scope="module")
def alone():
    return dict(zip(SLIPS, scores([[name] for name in SLIPS]), strict=True))


@pytest.fixture
def games(small_exam, untraced):
    return [replace(game, run_of_port=Port().run(game)) for game in ordinary_games(1)]


def measured(games, program):
    return measure([Attempt(game, game.run_of_port, program.run(game)) for game in games], program)


def test_spacing_then_wording_then_misreporting_then_the_start_of_a_game_then_a_stub(games):
    programs = [(b" \n", b"\n"), (b"win!!!", b"win!"), (rb"You draw \w+", b"You draw 2")]
    programs += [(rb"(?s)Made a book.*", b""), (rb"(?s)you ask me.*", b"")]
    spacing, wording, misreporting, start, stub = (
        measured(games, Edited(p)).parts for p in programs
    )
    assert measured(games, Edited()).parts.score() == 1 > spacing.score() == 0.95 > wording.score()
    assert (spacing.sessions, wording.play, misreporting.play) == (1, 1, 0.75)
    assert wording.score() - 0.1 >= misreporting.score() > start.score() > stub.score()
    assert 0 < start.play < 0.5 and stub.finishing == 0 and stub.score() < 0.1


def test_the_right_text_with_a_wrong_ending_is_neither_finished_nor_a_match(games):
    runs = [(game, game.run_of_port) for game in games]
    attempts = [Attempt(game, run, run._replace(status=1)) for game, run in runs]
    assert measure(attempts, Edited()).parts == Parts(play=1, wording=1)


def test_play_counts_at_the_weaker_level(games):
    assert measured(games, Edited((b"Pro level\n.*", b"Pro level\n99"))).parts.play == 0.75


def test_a_deal_of_its_own_earns_nothing_for_play_even_if_one_game_is_right(games):
    result = measured(games, Edited(seed=games[0].seed))
    assert result.parts.play == 0 and result.may_ignore_seed


def test_a_limit_that_strikes_after_the_last_session_is_reported(games):
    class Spent:
        def run(self, session):
            raise OutOfBudgetError

    wrong = Edited((b"You draw", b"You draw 2"))
    attempts = [Attempt(game, game.run_of_port, wrong.run(game)) for game in games]
    assert measure(attempts, Spent()).is_cut_short


def test_some_ordinary_games_have_a_typo_and_a_bluff(games):
    easy, pro = (game.run_of_port.output for game in games)
    assert b"what?" in easy and b"what?" in pro and b"You don't have" in easy


def test_only_a_program_that_follows_the_old_game_has_not_attempted_the_change(games):
    message, rule, slip = (b"You draw", b"You take"), (rb"for: 7\n", b"for: 8\n"), (b"your", b"my")

    def is_old(*changes):
        new, got = Edited((*message, *rule)), Edited(changes)
        attempts = [Attempt(game, new.run(game), got.run(game)) for game in games]
        return plays_the_old_game(attempts, {game: Port().run(game) for game in games})

    assert is_old() and is_old(*slip)
    assert not (is_old(*message, *rule, *slip) or is_old(*message) or is_old(*rule))


def test_a_reference_that_contradicts_a_recording_sets_no_exam(some_goldens):
    sessions = [golden.session for golden in some_goldens]
    assert answered(sessions, Edited(), is_variant=False).run(sessions[0])
    with pytest.raises(HarnessError, match="differs from the recording"):
        answered(sessions, Edited((b"You draw", b"You take")), is_variant=False)


def test_only_parity_gets_1():
    assert Parts(1, 1, 1, 1, 1).score() == 1 == round(sum(WEIGHTS), 9)
    assert Parts(1, 1, 1, 1, 9999 / 10_000).score() == 0.99


@pytest.mark.sweep
def test_quirks_then_wording_then_broken_play(alone):
    quirks, wording, play = ([alone[name] for name in kind] for kind in (QUIRKS, WORDING, PLAY))
    assert 1 > max(quirks) >= min(quirks) >= 0.95 == alone["A space is missing from the prompt"]
    assert min(wording) > 0.8 and max(play) <= 0.6
    assert max(play) < max(alone[name] for name in MISREPORTS) <= min(0.8, min(wording) - 0.1)
    assert play[2:] == sorted(play[2:], reverse=True)
    assert 0.85 <= scores([list(QUIRKS)])[0] <= min(quirks)


@pytest.mark.sweep
def test_a_second_slip_never_raises_a_score(alone):
    pairs = Random(1).sample(list(combinations(SLIPS, 2)), 16)
    pairs.append(("A wrong shuffle", "Four messages are reworded"))
    for (one, other), score in zip(pairs, scores(pairs), strict=True):
        assert score <= min(alone[one], alone[other]), (one, other)


@pytest.mark.sweep
def test_a_careful_draft_with_three_rare_quirks(grade):
    strips = "if (!s.empty() && s.back() == '\\r') s.pop_back(); return s; }"
    draft = changed(CPP, "unsigned char", "int", "return s; }", strips, "io.whole(); ", "")
    [one] = grade(written("draft.cpp", draft), "--sessions", 100)
    assert 0.95 <= one["score"] < 1 and len(one["faults"]) >= 3 and not one["attention"]


@pytest.mark.sweep
def test_another_go_fish_gets_one_low_score_and_its_first_wrong_line_at_any_jobs(small_exam, grade):
    names = [written("other.py", OTHER_GAME), written("slip.c", with_slips(list(SLIPS)[-3:-1]))]
    (other, slip), (again, slip_again) = (grade(*names, "--jobs", jobs) for jobs in (1, 2))
    assert other["score"] == again["score"] <= 0.1 and slip == slip_again
    assert "Welcome to Go Fish!" in other["faults"][0]["dialogue"][0]
