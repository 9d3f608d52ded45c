"""A finding, its evidence and its advice, from a right run that is edited as text."""

import re
from types import SimpleNamespace

import pytest
from helpers import Edited

from gofish.harness.compare.pair import Role
from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.runs import Fault, Run
from gofish.harness.parity import wrong_line
from gofish.harness.parity.check import run_check
from gofish.harness.parity.examples import Example, Groups, short_examples
from gofish.harness.parity.game_command import Crash, crash_of
from gofish.harness.parity.goldens import load_goldens, shortest_first
from gofish.harness.parity.port import Port
from gofish.harness.parity.sessions import GamePair
from gofish.harness.parity.transcript import parse_session
from gofish.harness.report.advice import Invocation
from gofish.harness.report.findings import describe
from gofish.harness.report.results import report_on
from gofish.harness.report.text_report import first_finding_lines
from gofish.system.limits import Limit

GOLDENS = {golden.path.stem: golden for golden in load_goldens()}
COMPILED = Invocation(given=[Role.CANDIDATE], is_compiled=True)
READY_MADE = Invocation(given=[Role.CANDIDATE])
GAME, ASKS, TYPO = "seed-zero", r"1:n\n5\n6\n", r"1:n\nx\n"


def finding(name, old=b"", new=b"", invocation=COMPILED, shown=(), **ending):
    """For a golden or a session, with the first `old` of its output replaced, or another ending."""
    session = GOLDENS[name].session if name in GOLDENS else parse_session(name)
    right = session.recorded or Port().run(session)
    assert re.search(old, right.output)
    wrong = right._replace(output=re.sub(old, new, right.output, count=1, flags=re.S), **ending)
    pair = GamePair(Port(), Port())
    difference = pair.compare(session, right, wrong)
    return describe(Example(difference, 1, **dict(shown)), pair, invocation)


def report(*args, **options):
    return "\n".join(first_finding_lines(finding(*args, **options), "gofish"))


@pytest.mark.parametrize(
    ("name", "old", "new", "title", "advice"),
    [
        (ASKS, b"K \n", b"K\n", "white space only, at `your hand is: ...`", "every byte counts"),
        (ASKS, b"for: ", b"for:", "white space only, at `you ask me for:`", "every byte counts"),
        (ASKS, b"\n", b"\r\n", "white space only, at `instructions?`", "every byte counts"),
        (ASKS, b"$", b"Bye\n", "after the last line", "right until its input ends"),
        (GAME, b"$", b"Bye\n", "after the last line", "right until the game is over"),
        (r"1:y\n", b"your hand", b"Your hand", "at `your hand is: ...`", "never prints"),
    ],
)
def test_advice_that_is_measured(name, old, new, title, advice):
    found = finding(name, old.replace(b"$", rb"\Z"), new)
    assert found.title == title and advice in found.advice[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (ASKS, b"your hand", b"Your hand", "your hand is: ..."),
        (ASKS, b"A 5 5", b"A 4 5", "your hand is: ..."),
        (ASKS, b"your hand", b"The rules.\nyour hand", "your hand is: ..."),
        (ASKS, rb"I ask you for: \w+", b"I ask you for: Z", "I ask you for: ..."),
        (ASKS, b'I say "GO', b'You say "GO', '... say "GO FISH!"'),
        (TYPO, b"what", b"What", "what?"),
        ("1:y", b"(?<=\n).*", b"", "<instructions>"),
        (r"1:n\np\n", b"Pro level\n", b"", "Pro level"),
    ],
)
def test_any_other_slip_is_named_by_its_first_wrong_line_and_gets_no_guess(name, old, new, message):
    found = finding(name, old, new)
    assert (found.title, found.advice) == (f"at `{message}`", [])


def test_each_message_of_the_game_has_a_title_and_each_title_is_used():
    outputs = [golden.session.masked(golden.run.output) for golden in GOLDENS.values()]
    lines = {line for output in outputs for line in wrong_line._MESSAGE.findall(output)}
    titles = {wrong_line._title_of(line.decode().rstrip("\n")) for line in lines}
    assert titles == {f"at `{message.strip()}`" for message in wrong_line.MESSAGES}


@pytest.mark.parametrize("keep_going", [False, True])
@pytest.mark.parametrize(("text", "is_quoted"), [(b"GO FISH", False), (b"No more cards", True)])
def test_a_golden_states_its_rule_only_if_few_fail(monkeypatch, text, is_quoted, keep_going):
    monkeypatch.setattr("gofish.harness.compare.shrink.MAX_TRIES", 0)
    monkeypatch.setattr("gofish.harness.compare.narrow.RERUNS", 0)
    goldens = shortest_first(GOLDENS.values())
    showing = [golden for golden in goldens if text in golden.recorded.output][
        : 3 if is_quoted else 99
    ]

    def run(session):
        output = session.recorded.output.replace(text, b"Eh" if session in showing else text)
        return session.recorded._replace(output=output)

    right = SimpleNamespace(run=lambda session: session.recorded)
    wrong = SimpleNamespace(run=run, examine=lambda session, run: run)
    plan = Plan(GamePair(right, wrong), goldens, keep_going=keep_going)
    check = run_check(plan, play(plan, jobs=0), jobs=0)
    advice = report_on(check, COMPILED).findings[0].advice
    assert advice == [] if not is_quoted else advice[0].endswith(showing[0].about)
    assert check.tally.failed.total() == (len(showing) if keep_going else 1)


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
        "Replay it:",
        r"  gofish parity --replay '1:n\nx\n'",
    ]


def test_game_text_on_standard_error_is_shown():
    found = finding(TYPO, b"what.\n", b"", errors=b"what?\n")
    assert found.stderr == ["what?"]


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


def test_any_status_above_1_is_a_crash():
    assert [crash_of(Run(b"", status)) for status in (0, 1, 2)] == [None, None, Crash.STATUS]


def test_a_wrong_status_and_a_slow_start():
    assert "ends with status 0" in report(GAME, status=33, fault=Fault.CRASH)
    assert "exit with status 1" in report(ASKS, status=0)
    assert "raise --timeout" in report(ASKS, b".*", status=None, fault=Fault.HANG, limit=Limit.TIME)


def test_only_a_program_without_source_is_told_how_to_pass_the_seed():
    wrong_deal, shown = (ASKS, b"A 5 5", b"A 4 5"), {"ignores_the_seed": True}
    source = report(*wrong_deal, shown=shown)
    assert "does not follow the seed" in source and "<random>" in source and "{seed}" not in source
    assert "srand once, before the first rand" in source
    assert "{seed}" in report(*wrong_deal, shown=shown, invocation=READY_MADE)


@pytest.mark.parametrize(
    ("program", "ignores_the_seed"),
    [
        (Edited(seed=7), True),
        (Edited((b"A 5 5", b"A 4 5")), False),
        (Edited((rb"(?<=is: )\S", b"\xbe"), seed=7), False),  # junk is no deal
    ],
)
def test_a_wrong_deal_is_tried_with_other_seeds(program, ignores_the_seed):
    session, pair, groups = parse_session(ASKS), GamePair(Port(), program), Groups()
    groups.add(pair.compare(session, Port().run(session), program.run(session)))
    assert short_examples(groups, pair, jobs=0)[0].ignores_the_seed == ignores_the_seed


def test_a_variant_gets_no_advice_about_the_game_of_1979():
    shown = {"is_rare_among_goldens": True}
    assert not finding("junk-lines", b"what", b"Eh", Invocation(is_variant=True), shown).advice


def test_a_line_that_is_typed_256_times_is_shown_once():
    text = report("bluff-256-times", rb"I ask you for: \w+", b"I ask you for: Q")
    assert re.search(r"its reply come 25\d times", text) and re.search(r"\\\{25\d\}", text)
    assert text.count("\n") < 40 and max(map(len, text.split("\n"))) < 250


def test_the_count_of_earlier_lines_includes_those_that_repeat():
    session = r"1:n\n2\n\{50}" + r"\nx\n" * 20
    text = report(session, rb"what.\n\Z", b"Eh?")
    assert int(re.search(r"(\d+) earlier lines", text)[1]) > 200
