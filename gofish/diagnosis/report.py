"""The report on a check: its tally, which is measured, and the findings that explain it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gofish.compare.narrow import narrow_down
from gofish.compare.pair import Pair, Role
from gofish.compare.play import Plan, Result
from gofish.compare.runs import Fault
from gofish.compare.tally import DIFFERENT, SAME, Tally
from gofish.diagnosis.advice import Invocation
from gofish.diagnosis.alignment import Alignment, Cause
from gofish.diagnosis.findings import Finding, explain
from gofish.diagnosis.grouping import Groups
from gofish.diagnosis.warnings import KEEPS_READING, undefined_behaviour
from gofish.parity.command import STOPPED_BY_SHIM
from gofish.parity.seeding import GameProgram
from gofish.parity.sessions import GameDifference, Part, Session
from gofish.parity.strict import CheckedBuild, Soundness
from gofish.system.limits import OutOfBudgetError
from gofish.system.workers import results_in_order

MAX_WARNINGS = 5
COUNTED = (Part.GOLDENS, Part.FINGERPRINTS, Part.GENERATED)
Example = tuple[Cause | None, GameDifference]


@dataclass
class Report:
    """docs/parity.md describes the fields, under JSON."""

    plan: Plan[Session]
    tally: Tally[Session]
    findings: list[Finding]
    warnings: list[str]
    notes: list[str]
    golden_results: dict[str, str]
    seed: int = 0
    coverage: dict[str, Any] = field(default_factory=dict)
    soundness: Soundness = field(default_factory=lambda: Soundness({}))

    @property
    def status(self) -> int:
        return DIFFERENT if self.soundness.unsound else self.tally.status

    def check_sources(self, candidate: GameProgram, is_strict: bool) -> None:
        """Add what a checked build of the candidate shows."""
        checked = CheckedBuild(candidate)
        if is_strict:
            goldens = [case for case in self.plan.cases if case.part in (Part.GOLDENS, Part.REPLAY)]
            self.soundness = checked.soundness(self.plan.pair.reference, goldens)
            self.warnings += self.soundness.warnings
        for found in self.findings:
            if (found.culprit, found.verdict) == (Role.CANDIDATE, Fault.CRASH):
                found.crash_line = checked.line_of_crash(found.session)

    def counts(self) -> dict[str, dict[str, int]]:
        return {part: self.tally.of(part) for part in COUNTED if not self.tally.total[Part.REPLAY]}

    def as_json(self, gofish: str) -> dict[str, Any]:
        faults = [finding.as_json(gofish) for finding in self.findings]
        return {
            "parity": self.status == SAME,
            **self.counts(),
            "difference": faults[0] if faults else None,
            "faults": faults,
            "seed": self.seed,
            "unsound": list(self.soundness.unsound),
            "warnings": self.warnings,
            "notes": self.notes,
            "golden_results": self.golden_results,
            **self.coverage,
        }


def report_on(
    plan: Plan[Session], results: Iterable[Result[Session]], jobs: int, invocation: Invocation
) -> Report:
    tally, groups, warnings, needed_the_shim = Tally(plan), Groups(), dict[bytes, str](), False
    goldens = {case.name: "not played" for case in plan.cases if case.part == Part.GOLDENS}
    for result in results:
        tally.add(result)
        if result.difference and plan.keep_going:
            groups.add(result.difference)
        elif not result.difference and len(warnings) < MAX_WARNINGS:
            warnings = undefined_behaviour(result.got.errors) | warnings
        needed_the_shim |= result.got.errors.endswith(STOPPED_BY_SHIM)
        if result.case.part == Part.GOLDENS and goldens[result.case.name] != "failed":
            goldens[result.case.name] = "failed" if result.difference else "passed"
    examples: list[Example] = [(None, tally.first)] if tally.first else []
    if plan.keep_going:
        examples = [(cause, groups.examples[cause]) for cause in groups.worth_showing()]
    # In workers, which kill the programs even if this process is killed outright.
    narrowed = list(results_in_order(partial(_narrowed, plan.pair), examples, jobs))
    findings: dict[Cause, Finding] = {}
    for (cause, _), found in zip(examples, narrowed, strict=True):
        sessions, alignment = groups.sessions[cause] if cause else 1, Alignment(found)
        if cause is None or cause not in alignment.causes:  # a closer look may show another cause
            cause = alignment.main_cause
        if cause not in findings:
            findings[cause] = explain(found, cause, sessions, plan.pair, invocation)
    notes = [KEEPS_READING] if needed_the_shim and tally.has_parity else []
    by_name = dict(sorted(goldens.items())) if plan.keep_going else {}
    shown = list(warnings.values())[-MAX_WARNINGS:]
    return Report(plan, tally, list(findings.values()), shown, notes, by_name)


def _narrowed(pair: Pair[Session], example: Example) -> GameDifference:
    """If the example is to show one cause, its shorter input must still show that."""
    cause, found = example
    try:
        if cause is None:
            return narrow_down(pair, found)
        return narrow_down(pair, found, lambda shorter: cause in Alignment(shorter).causes)
    except OutOfBudgetError:
        return found
