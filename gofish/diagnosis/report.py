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
from gofish.parity.compare import Difference, Pair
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
    first, groups, watcher = None, Groups(), ErrorWatcher()
    for number, case, difference, errors in results:
        if difference:
            failed[case.origin] += 1
            first = first or difference
            if plan.keep_going:
                groups.add(difference)
        else:
            matched[case.origin] += 1
            watcher.note(errors)
        if number in goldens:
            goldens[number] = "failed" if difference else "passed"
    if first and not plan.keep_going:
        findings = [_first_finding(plan.pair, first, jobs, invocation)]
    else:
        findings = _every_finding(plan.pair, groups, jobs, invocation)
    totals = Counter(case.origin for case in plan.cases) + Counter(
        {Origin.GENERATED: plan.sessions}
    )
    return Report(
        seed=plan.seed,
        counts={name: Count(matched[o], failed[o], totals[o]) for name, o in PARTS.items()},
        findings=findings,
        warnings=watcher.warnings(),
        notes=watcher.notes(),
        golden_results=_by_name(plan, goldens) if plan.keep_going else {},
    )


def _first_finding(pair: Pair, found: Difference, jobs: int, invocation: Invocation) -> Finding:
    # In a worker, which kills the program even if this process is killed outright.
    [found] = results_in_order(partial(narrow_down, pair), [found], jobs)
    return explain(found, Alignment(found).main_cause, 1, pair, invocation)


def _every_finding(pair: Pair, groups: Groups, jobs: int, invocation: Invocation) -> list[Finding]:
    examples = [(cause, groups.examples[cause]) for cause in groups.worth_showing()]
    narrowed = list(results_in_order(partial(_narrow_keeping_cause, pair), examples, jobs))
    findings: dict[Cause, Finding] = {}
    for (cause, _), found in zip(examples, narrowed, strict=True):
        sessions, alignment = groups.sessions[cause], Alignment(found)
        if cause not in alignment.causes:  # the closer look has shown it to be something else
            cause = alignment.main_cause
        if cause not in findings:
            findings[cause] = explain(found, cause, sessions, pair, invocation)
    return list(findings.values())


def _narrow_keeping_cause(pair: Pair, example: tuple[Cause, Difference]) -> Difference:
    cause, found = example
    return narrow_down(pair, found, lambda shorter: cause in Alignment(shorter).causes)


def _by_name(plan: Plan, goldens: dict[int, str]) -> dict[str, str]:
    """A golden in the user's own folder may have the name of one of ours."""
    named: dict[str, str] = {}
    for number, result in goldens.items():
        name = plan.cases[number].name
        named[f"{name} (another)" if name in named else name] = result
    return dict(sorted(named.items()))
