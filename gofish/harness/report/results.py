"""The report on a check: its tally, which is measured, and the findings that show it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.pair import Pair, Role
from gofish.harness.compare.play import Plan, Result
from gofish.harness.compare.runs import Fault
from gofish.harness.compare.tally import DIFFERENT, SAME, Tally
from gofish.harness.parity.checked_build import CheckedBuild, Soundness
from gofish.harness.parity.command import STOPPED_BY_SHIM
from gofish.harness.parity.seeding import GameProgram
from gofish.harness.parity.sessions import GameDifference, Part, Session
from gofish.harness.programs.build_folder import ProgramKind
from gofish.harness.programs.sanitizers import Sanitizers
from gofish.harness.report.advice import Invocation
from gofish.harness.report.findings import Finding, describe
from gofish.harness.report.warnings import KEEPS_READING, undefined_behaviour
from gofish.harness.report.wrong_line import group_of
from gofish.system.limits import OutOfBudgetError
from gofish.system.workers import results_in_order

MAX_WARNINGS = 5
MAX_COMPILER_WARNINGS = 10
NO_SOURCE = "Undefined behaviour was not looked for. That needs C or C++ that is built here."
COUNTED = (Part.GOLDENS, Part.FINGERPRINTS, Part.GENERATED)


@dataclass
class Report:
    """All that a check found. docs/parity.md describes the fields, under JSON."""

    plan: Plan[Session]
    tally: Tally[Session]
    findings: list[Finding]
    warnings: list[str]
    notes: list[str]
    golden_results: dict[str, str]
    seed: int = 0
    coverage: dict[str, Any] = field(default_factory=dict)
    soundness: Soundness = field(default_factory=Soundness)
    compiler_warnings: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        return DIFFERENT if self.soundness.unsound else self.tally.status

    def check_sources(
        self, candidate: GameProgram, is_strict: bool, sanitizers: Sanitizers | None = None
    ) -> None:
        """Add what the compiler and a checked build say of the candidate."""
        project = candidate.runnable.project
        if not project:
            if is_strict and candidate.runnable.kind != ProgramKind.PYTHON:
                self.notes.append(NO_SOURCE)
            return
        checked = CheckedBuild(project, candidate.command, sanitizers)
        its_findings = [found for found in self.findings if found.culprit == Role.CANDIDATE]
        if is_strict:
            sessions = [found.session for found in its_findings]
            sessions += [one for one in self.plan.cases if one.part in (Part.GOLDENS, Part.REPLAY)]
            self.soundness = checked.soundness(self.plan.pair.reference, sessions)
        if doubt := self.soundness.doubt:
            self.warnings.append(f"{doubt[0].upper()}{doubt[1:]}")
        for found in its_findings:
            if found.verdict == Fault.CRASH:
                found.crash_line = checked.line_of_crash(found.session)
        if its_findings or self.soundness.unsound:
            self.compiler_warnings = project.warnings[:MAX_COMPILER_WARNINGS]

    def counts(self) -> dict[str, dict[str, int]]:
        """The counts for each part of a check. A replay has none."""
        if self.tally.total[Part.REPLAY]:
            return {}
        return {part: self.tally.of(part) for part in COUNTED}

    def as_json(self, gofish: str) -> dict[str, Any]:
        faults = [finding.as_json(gofish) for finding in self.findings]
        return {
            "parity": self.status == SAME,
            **self.counts(),
            "difference": faults[0] if faults else None,
            "faults": faults,
            "seed": self.seed,
            "unsound": self.soundness.unsound,
            "warnings": self.warnings,
            "compiler_warnings": self.compiler_warnings,
            "notes": self.notes,
            "golden_results": self.golden_results,
            **self.coverage,
        }


class Groups:
    """The differences of a check, by their verdict or first wrong line."""

    def __init__(self) -> None:
        self._sessions = Counter[str]()
        self._examples: dict[str, GameDifference] = {}

    def add(self, difference: GameDifference, sessions: int = 1) -> None:
        group = group_of(difference)
        self._sessions[group] += sessions
        example = self._examples.get(group, difference)
        self._examples[group] = min(example, difference, key=_effort_to_read)

    def commonest_first(self) -> list[tuple[GameDifference, int]]:
        """An example of each group, with its number of sessions."""
        return [(self._examples[group], count) for group, count in self._sessions.most_common()]


def report_on(
    plan: Plan[Session], results: Iterable[Result[Session]], jobs: int, invocation: Invocation
) -> Report:
    tally, groups = Tally(plan), Groups()
    goldens = {case.name: "not played" for case in plan.cases if case.part == Part.GOLDENS}
    warnings: dict[bytes, str] = {}
    needed_the_shim = False
    for result in results:
        tally.add(result)
        if result.difference:
            groups.add(result.difference)
        elif len(warnings) < MAX_WARNINGS:
            warnings |= undefined_behaviour(result.got.errors)
        needed_the_shim |= result.got.errors.endswith(STOPPED_BY_SHIM)
        if result.case.part == Part.GOLDENS and goldens[result.case.name] != "failed":
            goldens[result.case.name] = "failed" if result.difference else "passed"
    return Report(
        plan,
        tally,
        findings=_findings(groups, plan.pair, jobs, invocation),
        warnings=list(warnings.values())[:MAX_WARNINGS],
        notes=[KEEPS_READING] if needed_the_shim and tally.has_parity else [],
        golden_results=dict(sorted(goldens.items())) if plan.keep_going else {},
    )


def _findings(
    groups: Groups, pair: Pair[Session], jobs: int, invocation: Invocation
) -> list[Finding]:
    """A finding for each group. Narrowing may change a verdict, so the groups are made twice."""
    before = groups.commonest_first()
    examples = [example for example, _ in before]
    # In workers, which kill the programs even if this process is killed outright.
    narrowed = list(results_in_order(partial(_narrowed, pair), examples, jobs))
    after = Groups()
    for example, (_, sessions) in zip(narrowed, before, strict=True):
        after.add(example, sessions)
    return [
        describe(example, count, pair, invocation) for example, count in after.commonest_first()
    ]


def _narrowed(pair: Pair[Session], example: GameDifference) -> GameDifference:
    """The example with a short input, which still shows the same verdict at the same message."""
    group = group_of(example)
    try:
        return narrow_down(pair, example, lambda shorter: group_of(shorter) == group)
    except OutOfBudgetError:
        return example


def _effort_to_read(difference: GameDifference) -> tuple[bool, int]:
    """A key that puts a golden first, as it states a rule, and then the shortest input."""
    return difference.case.part != Part.GOLDENS, len(difference.case.typed)
