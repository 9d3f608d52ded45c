"""Pairs in every command's words, and in saved games."""

import json
import re
from pathlib import Path

import pytest
from helpers import EVERY_RANK, one_line

from gofish import CLASSIC
from gofish.system.folders import state_folder
from gofish.table.saves.preferences import Preferences, Setup, remember


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_every_word_says_pair(gofish, rules):
    typed = "help\nrules\n" + f"hint\nscore\n{EVERY_RANK}" * 60
    played = gofish("--pairs", "--rules", rules, "--seed", 3, "--deal", 20, typed=typed)
    [save] = state_folder().glob("*.json")
    others = [
        gofish(*words)
        for words in (
            *(["rules", rules, "--pairs"], ["replay", save], ["review"], ["stats"]),
            ["arena", "expert", "pro", "--pairs", "--games", 2, "--seed", 1],
        )
    ]
    for done in (played, *others):
        assert done.status == 0 and not re.search(r"(?i)book|hold (two|three|four)", done.out)
    assert "a pair of" in played.out and f"{rules} rules for pairs" in played.out
    assert "1 finished game" in others[3].out


def test_pairs_do_not_go_with_asking_by_card(gofish):
    one_line(gofish("--pairs", "--ask", "card"), 2, "pairs", "not for one card")


def test_only_a_game_of_pairs_is_saved_as_version_2(gofish):
    for words, version, size in ((["--pairs"], 2, 2), ([], 1, None)):
        gofish(*words, "--seed", 1, "--save", f"{version}.json", typed="quit\n")
        fields = json.loads(Path(f"{version}.json").read_text())
        assert (fields["version"], fields["rules"].get("book_size")) == (version, size)
    assert "for pairs" in gofish("--resume", "2.json", typed="quit\n").out


def test_preferences_remember_pairs_and_are_otherwise_stored_as_before():
    for rules in (CLASSIC.replace(book_size=2), CLASSIC):
        remember(Setup(rules, ("Tom", "cpu")))
        assert Preferences.load().setup.rules == rules
    assert "book_size" not in (state_folder() / "preferences").read_text()
