"""--keep-going: a finding for each verdict, or message at which a run first goes wrong."""

import json

import pytest
from helpers import Edited, at_the_end, built, linux_only

from gofish.harness.compare.pair import Pair
from gofish.harness.compare.play import Plan, play
from gofish.harness.parity.check import run_check
from gofish.harness.report.advice import Invocation
from gofish.harness.report.results import report_on
from gofish.harness.report.text_report import report_lines

WORDING = ("what?", "What?", "Guess again", "Go again", "win!!!", "win!")


@pytest.fixture
def keep_going(gofish):
    def run(candidate, *options):
        words = ["--seed", 1, "--sessions", 25, "--candidate", candidate, *options]
        return json.loads(gofish("parity", "--keep-going", "--json", *words).out)

    return run


@pytest.mark.sweep
def test_it_shrinks_each_finding_at_any_jobs(check):
    candidate = built(*WORDING)
    done = check(candidate, "--keep-going", "--jobs", 1)
    assert done == check(candidate, "--keep-going", "--jobs", 3)
    assert done.out.count("Replay it") == 2 and done.out.endswith("No parity: 2 findings.\n")


@pytest.mark.sweep
@linux_only
def test_a_program_that_spins_still_has_its_whole_games_checked(short_limits, keep_going):
    report = keep_going(built(*at_the_end("for (;;);"), "win!!!", "win!"), "--timeout", 1)
    verdicts = {fault["verdict"] for fault in report["faults"]}
    assert verdicts == {"spins at end of input", "prints something else"}
    assert report["golden_results"]["junk-lines"] == "not played"


@pytest.fixture
def edited(small_exam, some_goldens):
    def report(*changes):
        pair = Pair(Edited(), Edited(changes))
        plan = Plan(pair, [golden.session for golden in some_goldens], keep_going=True)
        return report_on(run_check(plan, play(plan, jobs=0), 0), Invocation())

    return report


def test_only_the_first_wrong_line_of_a_run_counts_and_the_commonest_comes_first(edited):
    report = edited(b"your hand", b"Your hand", b"win!!!", b"win!", rb"\Ainstructions.\n\Z", b"?")
    found = [(finding.title, finding.sessions) for finding in report.findings]
    assert found == [("at `your hand is: ...`", 3), ("at `instructions?`", 1)]
    lines = list(report_lines(report, "gofish"))
    assert lines[0] == "goldens       0 of 4 match" and lines[-1] == "No parity: 2 findings."
    assert "+ candidate   Your hand is: " in "\n".join(lines)


def test_the_goldens_are_listed_by_name_only_in_the_json(edited):
    report = edited(rb"what\?", b"What?")
    assert report.as_json("gofish")["golden_results"]["no-input"] == "passed"
    assert "no-input" not in "".join(report_lines(report, "gofish"))


def test_a_right_program_passes_everything(edited):
    report = edited()
    assert report.check.status == 0 and set(report.check.golden_results.values()) == {"passed"}
