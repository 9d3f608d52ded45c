"""A finding, its evidence and its advice, from a right run that is edited as text."""

import re

import pytest

from gofish.compare.pair import Role
from gofish.compare.runs import Fault, Run
from gofish.diagnosis.advice import Invocation
from gofish.diagnosis.alignment import Alignment
from gofish.diagnosis.findings import explain
from gofish.diagnosis.text_report import first_finding_lines
from gofish.parity.goldens import load_goldens
from gofish.parity.port import Port
from gofish.parity.sessions import GamePair
from gofish.parity.transcript import parse_session
from gofish.system.limits import Limit

GOLDENS = {golden.path.stem: golden for golden in load_goldens()}
COMPILED = Invocation(given=[Role.CANDIDATE], is_compiled=True)
READY_MADE = Invocation(given=[Role.CANDIDATE])
GAME, ASKS, TYPO = "seed-zero", r"1:n\n5\n6\n", r"1:n\nx\n"


class Stuck:
    """A program that plays one game, whatever the seed."""

    def run(self, session):
        return Run(b"the same", 0)


def finding(name, old=b"", new=b"", invocation=COMPILED, program=None, **ending):
    """For a golden or a session, with the first `old` of its output replaced, or another ending."""
    session = GOLDENS[name].session if name in GOLDENS else parse_session(name)
    right = session.recorded or Port().run(session)
    assert re.search(old, right.output)
    wrong = right._replace(output=re.sub(old, new, right.output, count=1, flags=re.S), **ending)
    pair = GamePair(Port(), program or Port())
    difference = pair.compare(session, right, wrong)
    return explain(difference, Alignment(difference).main_cause, 1, pair, invocation)


def report(*args, **options):
    return "\n".join(first_finding_lines(finding(*args, **options), "gofish"))


@pytest.mark.parametrize(
    ("name", "old", "new", "title", "advice"),
    [
        (ASKS, b"your hand", b"Your hand", "the wording of `your hand is: ...`", "exactly as"),
        (ASKS, b"K \n", b"K\n", "white space only: a missing space", "every byte counts"),
        (ASKS, b"\n", b"\r\n", "white space only: an extra carriage return", "every byte counts"),
        (ASKS, b"A 5 5", b"A 4 5", "the deal", "<random> gives others"),
        (ASKS, b"your hand", b"dealt\nyour hand", "extra text", "can go to standard error"),
        (
            ASKS,
            b"your hand",
            b"Rules. " * 20 + b"\nyour hand",
            "the opening question",
            "first byte",
        ),
        (ASKS, b"$", b"Bye\n", "the end of input", "print nothing more"),
        (TYPO, b"what\\?", b"You don't have any 2's", "which lines are errors", "one rank"),
        (r"1:n\n5\r\n", b"what\\?", b"I have 1 5", "a carriage return", r"drops \r"),
        (
            r"1:n\n2x\n3\n",
            b"what.\nwhat.",
            b"what?\nI have 1 3",
            "the line after an error",
            "pending",
        ),
        ("1:y", b"(?<=\n).*", b"", "an opening line with no newline", "print the page first"),
        (GAME, b"$", b"Bye\n", "the end of the game", "exit with status 0"),
    ],
)
def test_a_slip_whose_rule_the_marked_line_cannot_show_gets_advice(name, old, new, title, advice):
    found = finding(name, old.replace(b"$", rb"\Z"), new)
    assert found.title == title and advice in found.advice[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "title"),
    [
        (GAME, rb"I ask you for: \w+", b"I ask you for: Q", "the computer's choice"),
        (GAME, rb"You draw \w+", b"No more cards", "fishing"),
        (GAME, rb"Made a book[^\n]*\n", b"", "making a book"),
        (GAME, rb"Guess again\n", b"", "what follows an ask"),
        (GAME, rb"I have \d+, you", b"I have 99, you", "the result"),
        (GAME, rb"Guess again\n.*", b"", "stopping too soon"),
        (ASKS, b"your hand is[^\n]*", b"I ask you for: 2", "who moves first"),
        (r"1:n\np\n", b"Pro level\n", b"", "the status"),
    ],
)
def test_a_fault_in_the_play_is_named_and_gets_no_guess(name, old, new, title):
    found = finding(name, old, new)
    assert (found.title, found.advice) == (title, [])


def test_the_report_marks_the_line_and_has_only_what_a_student_can_use():
    assert report(TYPO, b"what", b"What", errors=b"end of input\n").split("\n")[2:] == [
        "",
        "              instructions?$",
        "            > n$",
        "              your hand is: A 5 5 6 7 8 K $",
        "              you ask me for: \\",
        "            > x$",
        "- reference   what?$",
        "+ candidate   What?$",
        "              ^",
        "",
        "Print each message exactly as docs/classic.md gives it, capitals and punctuation too.",
        "Replay it:",
        r"  gofish parity --replay '1:n\nx\n'",
    ]


def test_game_text_on_standard_error_is_shown():
    found = finding(TYPO, b"what.\n", b"", errors=b"what?\n")
    assert (found.title, found.stderr) == ("game text on standard error", ["what?"])


def test_the_mask_hides_no_wrong_hand_line():
    assert "+ candidate   Your hand is: A 5" in report(r"1:y\n", b"your hand is", b"Your hand is")
    reworded = b"You hold: A 5\nYour move: "
    assert "+ candidate   You hold: A 5" in report(r"1:y\n", b"your hand is.*", reworded)


@pytest.mark.parametrize(
    ("status", "errors", "detail"),
    [
        (-11, b"", "signal 11"),
        (
            -6,
            b"terminate called after throwing an instance of 'EndOfInput'",
            "an uncaught exception",
        ),
        (1, b"Traceback (most recent call last):", "an uncaught exception"),
        (101, b"thread 'main' (7) panicked at src/main.rs:2:5:", "an uncaught exception"),
        (1, b"==7==ERROR: AddressSanitizer: SEGV", "stopped by a sanitizer"),
    ],
)
def test_a_crash_is_told_by_its_kind_and_gets_no_advice_about_something_else(
    status, errors, detail
):
    found = finding(ASKS, status=status, errors=errors, fault=Fault.CRASH)
    assert found.detail.startswith(detail) and not found.advice


def test_a_wrong_status_and_a_slow_start():
    assert "ends with status 0" in report(GAME, status=33, fault=Fault.CRASH)
    assert "exit with status 1" in report(ASKS, status=0)
    assert "raise --timeout" in report(ASKS, b".*", status=None, fault=Fault.HANG, limit=Limit.TIME)


def test_only_a_program_without_source_is_told_how_to_pass_the_seed():
    wrong_deal = ASKS, b"A 5 5", b"A 4 5"
    source = report(*wrong_deal, program=Stuck())
    assert "does not follow the seed" in source and "<random>" in source and "{seed}" not in source
    assert "{seed}" in report(*wrong_deal, program=Stuck(), invocation=READY_MADE)
    usage = {"status": 2, "fault": Fault.CRASH, "invocation": READY_MADE}
    assert "{seed}" in report(ASKS, b".*", **usage)


def test_a_variant_gets_no_advice_about_the_game_of_1979():
    assert not finding(TYPO, b"what", b"Eh", Invocation(is_variant=True)).advice


def test_a_line_that_is_typed_256_times_is_shown_once():
    text = report("bluff-256-times", rb"I ask you for: \w+", b"I ask you for: Q")
    assert re.search(r"its reply come 25\d times", text) and re.search(r"\\\{25\d\}", text)
    assert text.count("\n") < 40 and max(map(len, text.split("\n"))) < 250


def test_another_game_is_one_finding():
    other = b"Welcome!\nYour cards: 2 3\nNothing there.\nGo fish!\n"
    assert finding(GAME, b".*", other).title == "this is not the 1979 dialogue"
