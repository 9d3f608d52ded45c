"""Comparing two programs over some inputs, from their first runs to the evidence."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.pair import Difference, Pair, Role
from gofish.harness.compare.play import Plan, Result, play
from gofish.harness.compare.runs import Case, Run
from gofish.harness.compare.tally import Tally
from gofish.harness.safety_net.evidence import NAMES
from gofish.harness.safety_net.real_folders import RealFolders
from gofish.system.progress import with_progress
from gofish.system.text import error_lines, listed_briefly
from gofish.system.workers import in_a_worker

ALL_ALIKE = (
    "Every input gave the same result, so this may prove little. Do the programs read standard"
    " input?"
)
LEFT_BY_AN_EARLIER_RUN = (
    "Only one of the programs writes {}. They agree only because the folder holds that already,"
    " perhaps from a run by hand. Remove it, and compare again."
)
MAY_LACK_A_FILE = (
    "The new program cannot find something. If it finds that when you run it by hand, the fault is"
    " the copy's, which lacks what was left out and all that lies above the folder."
)
CHANGED_MEANWHILE = (
    "While they ran, {} changed in the real folder. If a program did that, it was not compared."
)
_NOT_FOUND = re.compile(rb"(?i)no such file|no module|not found|(not|n't) (find|open)")


class Comparison(NamedTuple):
    tally: Tally[Case]
    difference: Difference[Case] | None
    """The first one, shrunk."""
    warnings: list[str]


def compare(plan: Plan[Case], real_folders: RealFolders, jobs: int) -> Comparison:
    """All runs are made in workers, which kill the programs even if we are killed outright."""
    real_folders = in_a_worker(partial(_first_runs, plan), real_folders)
    tally = Tally(plan)
    with with_progress("Comparing", play(plan, jobs), plan.size) as results:
        warnings = _count(results, tally)
    difference = None
    if tally.first_difference:
        difference = in_a_worker(partial(_run_again_and_shrunk, plan.pair), tally.first_difference)
        if _may_lack_a_file(difference):
            warnings.append(MAY_LACK_A_FILE)
    if changed := real_folders.new_changes():
        warnings.append(CHANGED_MEANWHILE.format(listed_briefly(changed)))
    return Comparison(tally, difference, warnings)


def _first_runs(plan: Plan[Case], real_folders: RealFolders) -> RealFolders:
    """Raise if the programs cannot be compared. The longest input is tried, as it does the most."""
    longest = max(plan.cases, key=lambda case: len(case.typed))
    first_runs = {}
    for role in Role:
        first_runs[role] = plan.pair.program(role).run(longest)
        if changed := real_folders.new_changes():
            raise HarnessError(
                f"the {NAMES[role]} program changed {listed_briefly(changed)}, outside the copy"
                " that it ran in, so its files cannot be compared; run this from a folder that"
                " holds both programs, and let them write by relative paths"
            )
    _require_a_working_reference(plan, first_runs[Role.REFERENCE])
    return real_folders


def _require_a_working_reference(plan: Plan[Case], first: Run) -> None:
    """A program that never gets to its input fails on each, and so would match another such."""
    if first.status == 0 or first.fault:
        return
    is_silent, is_always_alike = True, len(plan.cases) > 1
    for case in plan.cases:
        run = plan.pair.reference.run(case)
        is_silent = is_silent and not (run.output or run.files.changes)
        is_always_alike = is_always_alike and case.are_alike(first, run)
        if run.status == 0 or run.fault or not (is_silent or is_always_alike):
            return
    *earlier, last = error_lines(first.errors or first.output) or [f"exit status {first.status}"]
    how = "prints nothing" if is_silent else "always prints the same"
    error = HarnessError(
        f"the old program fails on every input and {how}, so there is nothing to compare the new"
        f" one with: {last}"
    )
    for line in earlier:
        error.add_note(line)
    raise error


def _count(results: Iterable[Result[Case]], tally: Tally[Case]) -> list[str]:
    """Add the results to the tally, and return the reasons to doubt a pass."""
    first_run, are_all_alike, touched_by_one = None, True, set[str]()
    for result in results:
        tally.add(result)
        if not (result.is_skipped or result.difference):
            first_run = first_run or result.got
            are_all_alike = are_all_alike and result.case.are_alike(first_run, result.got)
            touched_by_one.update(result.touched_by_one)
    if tally.first_difference:
        return []
    warnings = [ALL_ALIKE] if are_all_alike else []
    if touched_by_one:
        warnings.append(LEFT_BY_AN_EARLIER_RUN.format(listed_briefly(touched_by_one)))
    return warnings


def _run_again_and_shrunk(pair: Pair[Case], found: Difference[Case]) -> Difference[Case]:
    """Each worker's copy has a path of its own, which a program may print.

    So runs from the worker that found the difference cannot be compared with runs from this one,
    and both programs are first run again.
    """
    if not found.got.limit:
        expected, got = pair.reference.run(found.case), pair.candidate.run(found.case)
        found = pair.compare(found.case, expected, got) or found
    return narrow_down(pair, found)


def _may_lack_a_file(difference: Difference[Case]) -> bool:
    """Whether the new program alone complains of something that it cannot find."""
    old, new = difference.expected, difference.got
    return bool(old and _NOT_FOUND.search(new.errors) and not _NOT_FOUND.search(old.errors))
