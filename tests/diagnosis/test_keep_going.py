"""--keep-going: each slip is one finding."""

import json

import pytest
from helpers import Edited, assert_no_parity, at_the_end, built, linux_only

from gofish.compare.pair import Pair
from gofish.compare.play import Plan, play
from gofish.compare.runs import Fault
from gofish.diagnosis.advice import Invocation
from gofish.diagnosis.grouping import Groups
from gofish.diagnosis.report import report_on
from gofish.diagnosis.text_report import report_lines
from gofish.diagnosis.topics import Topic

pytestmark = linux_only

CRLF = r"""
put(s) char *s; { for (; *s; s++) *s == '\n' ? fputs("\r\n", stdout) : putchar(*s); }
char text[99];
#define printf(...) (sprintf(text, __VA_ARGS__), put(text))
"""
WORDING = ("what?", "What?", "Guess again", "Go again", "win!!!", "win!")
PLAY = (
    *("case 'n':", "case 'n': case 'N':", "char\theard", "int\theard"),
    *("case ' ':", "case ' ': case '\\r':"),
)
MIXED = (
    *("your hand is: ", "Cards: ", "age[r]--;", ";"),
    *('printf("No more cards\\n");', ""),
)


@pytest.fixture
def keep_going(gofish):
    def run(candidate, *options):
        words = ["--seed", 1, "--sessions", 25, "--candidate", candidate, *options]
        return json.loads(gofish("parity", "--keep-going", "--json", *words).out)

    return run


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("changes", "titles"),
    [
        (WORDING, ["`what?`", "`Guess again`", "`... win!!!`"]),
        (PLAY, ["opening question", "computer's choice", "a carriage return"]),
        (MIXED, ["`your hand is: ...`", "computer's choice", "fishing"]),
        (('"instructions?\\n"', '"instructions? "'), ["white space only"]),
        (('"instructions?', '"\\ninstructions?'), ["white space only"]),
        (('"instructions?', '"Go Fish 2.0\\ninstructions?'), ["extra text"]),
        (("case 'n':", ""), ["the opening question"]),
        (("side = USER;", "side = MACH;"), ["who moves first"]),
        (('FISH!\\"\\n", who[OTHER(side)]', 'FISH!\\"\\n", who[side]'), ["the answer"]),
        (("if (BOOK(side, last))", "if (0)"), ["making a book"]),
        (("NDEAL\t7", "NDEAL\t6"), ["the deal"]),
        (("NDEAL\t7", "NDEAL\t6", "GO FISH!", "Go Fish!"), ["the deal", "GO FISH"]),
        (("tally();\n\treturn (0)", "tally();\n\treturn (2 + rand() % 9)"), ["exit status"]),
        (('printf("what?', 'fprintf(stderr, "what?'), ["standard error"]),
        (("r = TEN + 1;", "r = TEN + 2;"), ["the answer to an ask"]),
        (
            ("#define NRANK", CRLF + "#define NRANK"),
            ["white space only: an extra carriage return"],
        ),
    ],
)
def test_each_slip_is_one_finding(keep_going, changes, titles):
    faults = keep_going(built(*changes))["faults"]
    assert len(faults) == len(titles), [fault["title"] for fault in faults]
    assert all(any(title in fault["title"] for fault in faults) for title in titles)


@pytest.mark.sweep
def test_it_lists_every_golden_and_shrinks_each_finding_at_any_jobs(check):
    candidate = built(*WORDING)
    done = check(candidate, "--keep-going", "--jobs", 1)
    assert done == check(candidate, "--keep-going", "--jobs", 3)
    assert_no_parity(done, "passed        no-input\n", "failed        junk-lines\n")
    assert done.out.count("Replay it") == 3 and done.out.endswith("No parity: 3 findings.\n")


@pytest.mark.sweep
def test_a_program_that_spins_still_has_its_whole_games_checked(short_limits, keep_going):
    report = keep_going(built(*at_the_end("for (;;);"), "win!!!", "win!"), "--timeout", 1)
    verdicts = [fault["verdict"] for fault in report["faults"]]
    assert verdicts == ["spins at end of input", "prints something else"]
    assert report["golden_results"]["junk-lines"] == "not played"


@pytest.fixture
def edited(small_exam, some_goldens):
    def report(*changes):
        pair = Pair(Edited(), Edited(changes))
        plan = Plan(pair, [golden.session for golden in some_goldens], keep_going=True)
        return report_on(plan, play(plan, jobs=0), 0, Invocation())

    return report


def test_slips_in_wording_are_all_found_even_after_the_play_has_gone_wrong(edited):
    report = edited(rb"what\?", b"What?", rb"You draw \w+", b"You draw 10", b"win!!!", b"win!")
    titles = ["fishing", "the wording of `... win!!!`", "the wording of `what?`"]
    assert sorted(finding.title for finding in report.findings) == titles
    lines = list(report_lines(report, "gofish"))
    assert {"passed        no-input", "failed        junk-lines"} < set(lines)
    assert "goldens       2 of 4 match" in lines and lines[-1] == "No parity: 3 findings."


def test_what_may_only_follow_from_wrong_cards_is_left_for_the_next_check():
    groups = Groups()
    groups.sessions.update({Topic.CHOICE: 2, Topic.HAND: 5, Topic.EXIT: 1, Fault.HANG: 1})
    assert groups.worth_showing() == [Fault.HANG, Topic.HAND, Topic.EXIT]


def test_a_right_program_passes_everything(edited):
    report = edited()
    assert report.status == 0 and set(report.golden_results.values()) == {"passed"}
