"""The core, with Python functions as the programs."""

from itertools import count
from operator import methodcaller
from pathlib import Path

import pytest
from helpers import written
from hypothesis import given
from hypothesis import strategies as st

from gofish.errors import HarnessError
from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.pair import Pair
from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.runs import Case, Fault, Run, lines_of
from gofish.harness.compare.shrink import Tries, shrink
from gofish.harness.compare.tally import Tally
from gofish.harness.safety_net.inputs import MAX_BYTES, load_inputs, spliced_case
from gofish.system.limits import Limit

HANG = Run(b"", None, fault=Fault.HANG, limit=Limit.TIME)
CRASH = Run(b"", -11, fault=Fault.CRASH)


class Function:
    def __init__(self, function):
        self.function, self.calls = function, 0

    def run(self, case):
        self.calls += 1
        result = self.function(case.typed)
        return result if isinstance(result, Run) else Run(result, 0)

    def examine(self, case, run):
        return run


def checked(old, new, *inputs, jobs=0, **options):
    plan = Plan(Pair(Function(old), Function(new)), [Case(typed) for typed in inputs], **options)
    tally = Tally(plan)
    for result in play(plan, jobs):
        tally.add(result)
    return tally, tally.first_difference and narrow_down(plan.pair, tally.first_difference)


@pytest.mark.parametrize(
    ("old", "new", "blame"),
    [
        (
            Run(b"a", 0),
            Run(b"a", 0, b"!"),
            ("candidate", "prints something else on standard error"),
        ),
        (Run(b"a", 42), Run(b"a", 42), None),
        (Run(b"a", 0), Run(b"a ", 0), ("candidate", "prints something else")),
        (Run(b"a", 2), Run(b"a", 3), ("candidate", "ends differently")),
        (Run(b"", 0), HANG, ("candidate", "hangs")),
        (CRASH, CRASH, ("reference", "crashes")),
    ],
)
def test_bytes_and_endings_decide(old, new, blame):
    tally, found = checked(lambda _: old, lambda _: new, b"x")
    assert (tally.status, found and found[:2]) == (1 if blame else 0, blame)


def test_a_run_with_a_fault_is_not_like_one_that_only_has_its_status():
    assert not Case(b"").are_alike(Run(b"a", 1), Run(b"a", 1, fault=Fault.CRASH))


def test_no_cases_are_no_parity():
    assert checked(bytes, bytes)[0].status == 1


def test_a_difference_is_shrunk_and_the_play_stops_there():
    text = b"".join(b"line %d\n" % n for n in range(500)) + b"the end"
    newlines, lines = (lambda t: b"%d" % t.count(b"\n")), (lambda t: b"%d" % len(lines_of(t)))
    tally, found = checked(newlines, lines, b"a\n", text, b"b")
    assert tally.of("") == {"matched": 1, "failed": 1, "total": 3}
    assert (len(found.case.typed), found.shrunk_from) == (1, len(text))


def test_a_shorter_input_must_give_the_same_verdict():
    _, found = checked(bytes, lambda t: CRASH if len(t) > 3 else b"?", b"a long input")
    assert (found.verdict, len(found.case.typed)) == ("crashes", 4)


@pytest.mark.parametrize("is_old_steady", [True, False])
def test_an_unsteady_old_program_is_blamed_before_an_unsteady_new_one(is_old_steady):
    clock = count()
    unsteady = lambda _: b"%d" % next(clock)  # noqa: E731
    _, found = checked(bytes if is_old_steady else unsteady, unsteady, b"x")
    assert found[:2] == ("candidate" if is_old_steady else "reference", "differs from itself")


def test_after_enough_hangs_only_cases_that_end_alike_are_skipped():
    old = lambda typed: Run(b"", len(typed))  # noqa: E731
    new = lambda typed: HANG if typed else old(typed)  # noqa: E731
    tally, _ = checked(old, new, *[b"x", b""] * 9, keep_going=True, most_stopped_runs=2)
    assert tally.of("") == {"matched": 9, "failed": 2, "total": 18} and not tally.has_parity


def numbered(number):
    return Case(b"%d" % number, part="sessions")


def test_generated_cases_follow_the_others_in_order_at_any_jobs():
    drops_sevens = methodcaller("replace", b"7", b"")
    for jobs in (0, 3):
        tally, _ = checked(bytes, drops_sevens, b"", jobs=jobs, to_generate=99, generate=numbered)
        assert tally.first_difference.case.typed == b"7"
        assert tally.of("sessions") == {"matched": 6, "failed": 1, "total": 99}


def test_a_generated_case_that_crashes_the_reference_is_skipped_only_if_the_plan_says_so():
    old, more = (lambda typed: CRASH if typed else typed), {"to_generate": 1, "generate": numbered}
    assert checked(old, bytes, b"", **more)[1][:2] == ("reference", "crashes")
    assert checked(old, bytes, b"", **more, skips_reference_crashes=True)[0].has_parity


def test_shrinking_keeps_only_what_matters():
    typed = b"".join(b"line %d\n" % number for number in range(100))
    assert shrink(typed, lambda attempt: b"17" in attempt and b"83" in attempt) == b"1783"


def test_shrinking_joins_no_input_that_it_will_not_try(monkeypatch):
    """Those joins took time in proportion to the square of the size."""
    attempts, fails = [], Tries.fails
    monkeypatch.setattr(Tries, "fails", lambda *args: attempts.append(1) or fails(*args))
    assert len(shrink(b"a line\n" * 6400, lambda attempt: len(attempt) > 32767)) < 32775
    assert len(attempts) < 400


def test_each_file_is_an_input_byte_for_byte():
    for name in ("in/.DS_Store", "in/.git/x"):
        written(name, "hidden")
    with pytest.raises(HarnessError, match="no inputs in in"):
        load_inputs(Path("in"))
    written("in/deep/empty", "")
    Path("in/a").write_bytes(odd := b"\xef\xbb\xbfa\r\n\xff")
    assert [case.typed for case in load_inputs(Path("in"))] == [b"", odd]
    Path("in/a").write_bytes(bytes(MAX_BYTES + 1))
    with pytest.raises(HarnessError, match="in/a is over 1 MiB"):
        load_inputs(Path("in"))
    with pytest.raises(HarnessError, match="No such file"):
        load_inputs(Path("absent"))


def test_a_linked_folder_is_followed_and_a_broken_link_is_refused():
    written("in/a", "1"), written("elsewhere/b", "22")
    Path("in/more").symlink_to("../elsewhere")
    assert [case.name for case in load_inputs(Path("in"))] == ["in/a", "in/more/b"]
    for target in ("absent", "link"):
        Path("in/link").symlink_to(target)
        with pytest.raises(HarnessError, match=r"in/.*link"):
            load_inputs(Path("in"))
        Path("in/link").unlink()


@given(st.integers(0, 99), st.integers(1, 99))
def test_a_generated_input_repeats_and_is_the_given_lines_with_one_edit_at_most(seed, number):
    cases = [Case(b"head\nann\nbo\n"), Case(b"head\ncy\n")]
    assert spliced_case(cases, seed, number) == spliced_case(cases, seed, number)
    lines = spliced_case(cases, seed, number).typed.split(b"\n")
    assert sum(line not in (b"head", b"ann", b"bo", b"cy", b"") for line in lines) <= 2


def test_generated_inputs_vary_within_lines_and_keep_their_heading():
    made = [spliced_case([Case(b"head\nab\n")], 1, number).typed for number in range(1000)]
    assert 800 < sum(typed.startswith(b"head\n") for typed in made) < 1000
    assert all(any(part in typed for typed in made) for part in (b"Ab", b"aab", b"\nb\n"))
    assert any(typed.endswith(b"ab") for typed in made)
