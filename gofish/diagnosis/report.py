"""From the results of a check to its report: count, shrink, explain."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from gofish.diagnosis.alignment import Alignment, Cause
from gofish.diagnosis.findings import Finding, explain
from gofish.diagnosis.grouping import Groups
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.warnings import ErrorWatcher
from gofish.parity.compare import Difference
from gofish.parity.coverage import Coverage
from gofish.parity.harness import Plan, Result
from gofish.parity.narrow import narrow_down
from gofish.parity.sessions import Origin
from gofish.system.workers import results_in_order

PARTS = {"goldens": Origin.GOLDEN, "fingerprints": Origin.FINGERPRINT, "sessions": Origin.GENERATED}


@dataclass
class Count:
    matched: int
    failed: int
    total: int


@dataclass
class Report:
    """docs/parity.md describes the fields, under JSON."""

    seed: int
    counts: dict[str, Count]
    findings: list[Finding]
    warnings: list[str]
    notes: list[str]
    golden_results: dict[str, str] = field(default_factory=dict)
    coverage: Coverage | None = None

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        counts, faults, coverage = map(fields.pop, ("counts", "findings", "coverage"))
        first = faults[0] if faults else None
        head = {"parity": not faults, **counts, "difference": first, "faults": faults}
        return head | fields | (coverage or {})


def report_on(plan: Plan, results: Iterable[Result], jobs: int, invocation: Invocation) -> Report:
    matched, failed = Counter[Origin](), Counter[Origin]()
    goldens = {n: "not played" for n, c in enumerate(plan.cases) if c.origin == Origin.GOLDEN}
    groups, watcher = Groups(), ErrorWatcher()
    for number, case, got, difference in results:
        if difference:
            failed[case.origin] += 1
            groups.add(difference)
        else:
            matched[case.origin] += 1
            watcher.note(got)
        if number in goldens:
            goldens[number] = "failed" if difference else "passed"
    totals = Counter(case.origin for case in plan.cases) + Counter(
        {Origin.GENERATED: plan.sessions}
    )
    return Report(
        seed=plan.seed,
        counts={name: Count(matched[o], failed[o], totals[o]) for name, o in PARTS.items()},
        findings=_findings(plan, groups, jobs, invocation),
        warnings=watcher.warnings(),
        notes=watcher.notes(),
        golden_results=_by_name(plan, goldens) if plan.keep_going else {},
    )


def _findings(plan: Plan, groups: Groups, jobs: int, invocation: Invocation) -> list[Finding]:
    """One for each cause or, if the check stopped at its first difference, just one."""
    causes = groups.worth_showing() if plan.keep_going else list(groups.examples)[:1]
    examples = [(groups.examples[cause], cause) for cause in causes]
    narrowed = results_in_order(partial(_narrowed, plan), examples, jobs)
    findings: dict[Cause, Finding] = {}
    for first_guess, (difference, cause) in zip(causes, list(narrowed), strict=True):
        sessions = groups.sessions[first_guess]
        if cause in findings:  # a closer look has shown two causes to be one
            findings[cause].sessions = max(findings[cause].sessions, sessions)
        else:
            findings[cause] = explain(difference, cause, sessions, plan.pair, invocation)
    return list(findings.values())


def _narrowed(plan: Plan, example: tuple[Difference, Cause]) -> tuple[Difference, Cause]:
    """The example made small, with its cause, which a closer look may have changed."""
    difference, cause = example

    def shows_the_cause(found: Difference) -> bool:
        return cause in Alignment(found).causes

    difference = narrow_down(plan.pair, difference, shows_the_cause if plan.keep_going else None)
    if plan.keep_going and shows_the_cause(difference):
        return difference, cause
    return difference, next(iter(Alignment(difference).causes))


def _by_name(plan: Plan, goldens: dict[int, str]) -> dict[str, str]:
    """A golden in the user's own folder may have the name of one of ours."""
    named: dict[str, str] = {}
    for number, result in goldens.items():
        name = plan.cases[number].name
        named[f"{name} (another)" if name in named else name] = result
    return dict(sorted(named.items()))
