"""The score orders programs as a teacher would."""

import subprocess
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from helpers import CPP, EVERY_RANK, built, changed, linux_only, written
from slips import MISREPORTS, PLAY, QUIRKS, SLIPS, WORDING, scores, with_slips

from gofish.grading.games import ordinary_games
from gofish.grading.score import WEIGHTS, Parts

pytestmark = linux_only

STUB = '#include <stdio.h>\nint main() { puts("instructions?"); puts("your hand is: A "); }'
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


def test_a_whole_game_with_slips_beats_the_start_of_one_and_a_stub(small_exam, grade):
    c = with_slips([])
    typos = changed(c, "what?", "What?", "GO FISH!", "Go Fish!", "win!!!", "win!")
    typed = f"n\n{EVERY_RANK * 60}".encode()
    Path("game.txt").write_bytes(subprocess.run(built(), input=typed, capture_output=True).stdout)
    grades = grade(
        written("typos.c", typos),
        written("deal.c", changed(typos, "NDEAL\t7", "NDEAL\t6")),
        written("quits.c", changed(c, "cast:\n", "cast: if (side == MACH) exit(0);\n")),
        written("aborts.c", changed(c, "cast:\n", "cast: if (side == MACH) abort();\n")),
        "cat game.txt",
        written("stub.c", STUB),
        written("broken.c", changed(c, "greet();", "greet(")),
    )
    typed, misdealt, *unfinished, stub, broken = (one["score"] for one in grades)
    assert typed > misdealt > max(unfinished) >= min(unfinished) > 0.1 >= stub > broken == 0
    assert grades[2]["parts"]["play"] == grades[3]["parts"]["play"] > 0
    assert [len(one["faults"]) for one in grades[:2]] == [3, 4] and not grades[-2]["attention"]
    assert any("error" in line for line in grades[-1]["faults"][0]["stderr"])


def test_white_space_alone_has_a_verdict_of_its_own(small_exam, grade):
    spaces = changed(with_slips([]), '"%s ", label', '"%s", label', "what?", "what? ")
    [one] = grade(written("spaces.c", spaces))
    assert (one["verdict"], len(one["faults"])) == ("white space only", 2) and one["score"] >= 0.95


@pytest.mark.sweep
def test_another_go_fish_gets_one_low_score_and_one_finding_at_any_jobs(small_exam, grade):
    names = [written("other.py", OTHER_GAME), written("slip.c", with_slips(list(SLIPS)[-3:-1]))]
    (other, slip), (again, slip_again) = (grade(*names, "--jobs", jobs) for jobs in (1, 2))
    assert other["score"] == again["score"] <= 0.1 and slip == slip_again
    [fault] = other["faults"]
    assert fault["title"] == "this is not the 1979 dialogue" and fault["sessions"] <= other["total"]


def with_seed(name, expression):
    """A right program, but for the seed that it uses. `runs` counts the times it was started."""
    count = 'FILE *f = fopen("runs", "a"); long runs = ftell(f); fputc(0, f); fclose(f);'
    own = "static unsigned s;\n#define rand() (((s = s * 1103515245 + 12345) >> 16) & 32767)\n"
    seeding = f'{{ {count} unsigned seed = atol(getenv("FISH_SEED")); s = {expression}; }}'
    source = changed(with_slips([]), "main()", f"{own}main()", "srand(getpid());", seeding)
    return written(name, "#include <stdlib.h>\n" + source)


def test_right_play_with_a_deal_of_its_own_is_flagged_even_if_one_game_is_right(small_exam, grade):
    seeds = [game.seed for game in ordinary_games(1)]
    right, *wrong = grade(
        with_seed("right.c", "seed"),
        with_seed("changing.c", "runs"),
        with_seed("first.c", seeds[0]),
        with_seed("second.c", seeds[1]),
    )
    assert right["score"] == 1
    for one in wrong:
        assert one["parts"]["play"] == 0
        assert one["attention"][0] == "it plays whole games, but the seed may not reach it"
