"""Counting the results of a plan. The verdict and the exit status come from these counts alone."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Generic

from gofish.compare.pair import Difference
from gofish.compare.play import GENERATED, Plan, Result
from gofish.compare.runs import AnyCase

SAME, DIFFERENT = 0, 1  # exit statuses


@dataclass
class Count:
    matched: int = 0
    failed: int = 0
    total: int = 0


class Tally(Generic[AnyCase]):
    """A `Count` for each part of the plan, and the first difference."""

    def __init__(self, plan: Plan[AnyCase]) -> None:
        self.counts = defaultdict[str, Count](Count)
        self.first: Difference[AnyCase] | None = None
        for case in plan.cases:
            self.counts[case.part].total += 1
        self.counts[GENERATED].total += plan.more

    def add(self, result: Result[AnyCase]) -> None:
        count = self.counts[result.case.part]
        if result.difference:
            count.failed += 1
            self.first = self.first or result.difference
        else:
            count.matched += 1

    @property
    def overall(self) -> Count:
        counts = self.counts.values()
        matched, failed = sum(c.matched for c in counts), sum(c.failed for c in counts)
        return Count(matched, failed, total=sum(c.total for c in counts))

    @property
    def has_parity(self) -> bool:
        """Whether every case was played and matched. A plan with no cases proves nothing."""
        return self.overall.matched == self.overall.total > 0

    @property
    def status(self) -> int:
        return SAME if self.has_parity else DIFFERENT
