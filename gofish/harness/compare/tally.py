"""Counting the results of a plan. Whether two programs match comes from these counts alone."""

from collections import Counter
from typing import Generic

from gofish.harness.compare.pair import Difference
from gofish.harness.compare.play import GENERATED, Plan, Result
from gofish.harness.compare.runs import AnyCase

SAME, DIFFERENT = 0, 1  # exit statuses


class Tally(Generic[AnyCase]):
    """The counts for each part of the plan, and the first difference."""

    def __init__(self, plan: Plan[AnyCase]) -> None:
        self.total = Counter(case.part for case in plan.cases)
        self.total[GENERATED] += plan.to_generate
        self.matched = Counter[str]()
        self.failed = Counter[str]()
        self.skipped = Counter[str]()
        self.first_difference: Difference[AnyCase] | None = None
        self._keeps_going = plan.keep_going

    def add(self, result: Result[AnyCase]) -> None:
        if result.is_skipped:
            self.skipped[result.case.part] += 1
        elif result.difference:
            self.failed[result.case.part] += 1
        else:
            self.matched[result.case.part] += 1
        self.first_difference = self.first_difference or result.difference

    def of(self, part: str) -> dict[str, int]:
        matched, failed, total = self.matched[part], self.failed[part], self.total[part]
        return {"matched": matched, "failed": failed, "total": total}

    def in_words(self, part: str) -> str:
        """A part's counts as a phrase, in which no unplayed case looks like one that failed."""
        matched, failed, total = self.matched[part], self.failed[part], self.total[part]
        left_out = total - matched - failed
        if self._keeps_going and left_out:
            why = "after runs that had to be stopped"
            return f"{matched} of {total} match; {left_out} not played, {why}"
        if failed and not self._keeps_going:
            return f"stopped at {matched + self.skipped[part] + 1} of {total}"
        return (
            f"{matched} of {total} match" if matched or failed or self.skipped[part] else "not run"
        )

    @property
    def has_parity(self) -> bool:
        """Whether every case matched or was skipped as junk, and at least one matched."""
        matched = self.matched.total()
        return matched > 0 and matched + self.skipped.total() == self.total.total()

    @property
    def status(self) -> int:
        return SAME if self.has_parity else DIFFERENT
