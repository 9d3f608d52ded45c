"""Options as people really type them."""

import pytest
from helpers import one_line


@pytest.mark.parametrize("name", ["computer", "Expert", "cpu2", "computer:easy", "Bo cpu", "bots"])
def test_a_person_who_sounds_like_a_computer_is_seated_with_a_word(gofish, name):
    out = gofish("--players", f"Ann,{name}", typed="quit\n").out
    assert f"{name} is seated as a person. To seat a computer, write cpu or cpu:" in out
    assert "Pass the keyboard" in out


def test_other_people_and_real_computers_get_none(gofish):
    assert "seated" not in gofish("--players", "Prosper,Abbot,cpu:expert", typed="quit\n").out


@pytest.mark.parametrize("words", [["Ann Bo cpu"], ["Ann", "Bo"], ["3"], ["Ann;Bo"], ["A b " * 9]])
def test_a_list_without_commas_is_told_about_them(gofish, words):
    one_line(gofish("--players", *words), 2, "commas")


@pytest.mark.parametrize("words", [["太郎、花子"], ["太郎,", "花子"], ["太郎\uff0c花子、"]])
def test_commas_of_every_kind(gofish, words):
    options = ["--seed", 1, "--players"]
    assert gofish(*options, *words, typed="quit\n") == gofish(*options, "太郎,花子", typed="quit\n")


def test_two_rule_sets_at_once_are_refused(gofish):
    one_line(gofish("rules", "standard", "--rules", "pond"), 2, "standard", "pond")
    assert gofish("rules", "pond", "--rules", "pond") == gofish("rules", "pond")


def test_an_option_that_is_overridden_or_has_no_use_gets_a_word(gofish):
    done = gofish("rules", "--rules", "standard", "--rules", "pond")
    assert done.out.startswith("The pond rules")
    assert done.err == "gofish: --rules was given again, and only the last one counts.\n"
    assert gofish("rules", "--rules", "pond", "--rules", "POND").err == ""
    done = gofish("--players", "Ann", "--players", "Bo,Cy", "--level", "easy", typed="quit\n")
    assert "--players was given again" in done.err and "--level has no effect" in done.out
    assert "no effect" not in gofish("--level", "easy", typed="quit\n").out
