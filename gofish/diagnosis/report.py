"""The report on a check: its tally, which is measured, and the findings that explain it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from gofish.compare.narrow import narrow_down
from gofish.compare.pair import Pair, Role
from gofish.compare.play import Plan, Result
from gofish.compare.runs import Fault
from gofish.compare.tally import DIFFERENT, SAME, Count, Tally
from gofish.diagnosis.alignment import Alignment, Cause
from gofish.diagnosis.findings import Finding, explain
from gofish.diagnosis.grouping import Groups
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.warnings import ErrorWatcher
from gofish.parity.coverage import Coverage
from gofish.parity.sessions import GameDifference, Part, Session
from gofish.parity.strict import CheckedBuild, Soundness
from gofish.system.limits import OutOfBudgetError
from gofish.system.workers import results_in_order

COUNTED = (Part.GOLDENS, Part.FINGERPRINTS, Part.GENERATED)


@dataclass
class Report:
    """docs/parity.md describes the fields, under JSON."""

    tally: Tally[Session]
    findings: list[Finding]
    warnings: list[str]
    notes: list[str]
    golden_results: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    coverage: Coverage | None = None
    soundness: Soundness = field(default_factory=Soundness)

    @property
    def status(self) -> int:
        return DIFFERENT if self.soundness.unsound else self.tally.status

    def name_crash_lines(self, checked: CheckedBuild) -> None:
        for found in self.findings:
            if (found.culprit, found.verdict) == (Role.CANDIDATE, Fault.CRASH):
                slip = checked.line_of_crash(found.session)
                found.crash_line = str(slip) if slip else None

    def counts(self) -> dict[str, Count]:
        parts = () if Part.REPLAY in self.tally.counts else COUNTED
        return {part: self.tally.counts[part] for part in parts}

    def as_json(self, gofish: str) -> dict[str, Any]:
        faults = [finding.as_json(gofish) for finding in self.findings]
        return {
            "parity": self.status == SAME,
            **{part: asdict(count) for part, count in self.counts().items()},
            "difference": faults[0] if faults else None,
            "faults": faults,
            "seed": self.seed,
            "unsound": self.soundness.unsound,
            "warnings": self.warnings,
            "notes": self.notes,
            "golden_results": self.golden_results,
            **(asdict(self.coverage) if self.coverage else {}),
        }


def report_on(
    plan: Plan[Session], results: Iterable[Result[Session]], jobs: int, invocation: Invocation
) -> Report:
    tally, groups, watcher = Tally(plan), Groups(), ErrorWatcher()
    goldens = {n: "not played" for n, case in enumerate(plan.cases) if case.part == Part.GOLDENS}
    for result in results:
        tally.add(result)
        if result.difference:
            groups.add(result.difference)
        else:
            watcher.note(result.got.errors)
        if result.number in goldens:
            goldens[result.number] = "failed" if result.difference else "passed"
    examples: list[tuple[Cause | None, GameDifference]] = []
    if plan.keep_going:
        examples += [(cause, groups.examples[cause]) for cause in groups.worth_showing()]
    elif tally.first:
        examples.append((None, tally.first))
    # In workers, which kill the programs even if this process is killed outright.
    narrowed = list(results_in_order(partial(_narrowed, plan.pair), examples, jobs))
    findings: dict[Cause, Finding] = {}
    for (cause, _), found in zip(examples, narrowed, strict=True):
        sessions, alignment = groups.sessions[cause] if cause else 1, Alignment(found)
        if cause is None or cause not in alignment.causes:  # a closer look may show another cause
            cause = alignment.main_cause
        if cause not in findings:
            findings[cause] = explain(found, cause, sessions, plan.pair, invocation)
    by_name = _by_name(plan, goldens) if plan.keep_going else {}
    notes = watcher.notes() if tally.has_parity else []
    return Report(tally, list(findings.values()), watcher.warnings(), notes, by_name)


def _narrowed(pair: Pair[Session], example: tuple[Cause | None, GameDifference]) -> GameDifference:
    """If the example is to show one cause, its shorter input must still show that."""
    cause, found = example
    try:
        if cause is None:
            return narrow_down(pair, found)
        return narrow_down(pair, found, lambda shorter: cause in Alignment(shorter).causes)
    except OutOfBudgetError:
        return found


def _by_name(plan: Plan[Session], goldens: dict[int, str]) -> dict[str, str]:
    """A golden in the user's own folder may have the name of one of ours."""
    named: dict[str, str] = {}
    for number, result in goldens.items():
        name = plan.cases[number].name
        named[f"{name} (another)" if name in named else name] = result
    return dict(sorted(named.items()))
