"""Counting the results of a plan. The verdict and the exit status come from these counts alone."""

from collections import Counter
from typing import Generic

from gofish.compare.pair import Difference
from gofish.compare.play import GENERATED, Plan, Result
from gofish.compare.runs import AnyCase

SAME, DIFFERENT = 0, 1  # exit statuses


class Tally(Generic[AnyCase]):
    """The counts for each part of the plan, and the first difference."""

    def __init__(self, plan: Plan[AnyCase]) -> None:
        self.total = Counter(case.part for case in plan.cases) + Counter({GENERATED: plan.more})
        self.matched, self.failed = Counter[str](), Counter[str]()
        self.first: Difference[AnyCase] | None = None

    def add(self, result: Result[AnyCase]) -> None:
        counts = self.failed if result.difference else self.matched
        counts[result.case.part] += 1
        self.first = self.first or result.difference

    def of(self, part: str) -> dict[str, int]:
        matched, failed, total = self.matched[part], self.failed[part], self.total[part]
        return {"matched": matched, "failed": failed, "total": total}

    @property
    def has_parity(self) -> bool:
        """Whether every case was played and matched. A plan with no cases proves nothing."""
        return self.matched.total() == self.total.total() > 0

    @property
    def status(self) -> int:
        return SAME if self.has_parity else DIFFERENT
