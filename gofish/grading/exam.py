"""Grading submissions against one set of cases."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from gofish.diagnosis import warnings
from gofish.diagnosis.excerpt import error_lines
from gofish.diagnosis.findings import WHITE_SPACE, Finding
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.report import report_on
from gofish.errors import HarnessError
from gofish.grading.score import TRIAL_GAMES, score
from gofish.grading.submissions import AS_A_COMMAND, Submission, check_started, prepare
from gofish.parity.command import SEED, TIME_CAP, Command
from gofish.parity.compare import Pair, Role
from gofish.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.parity.harness import Plan, play
from gofish.parity.port import Port
from gofish.parity.sessions import Run, Session
from gofish.parity.sources import CompileError
from gofish.system.processes import StartError

PARITY, NO_BUILD, NO_START = "parity", "does not compile", "cannot be run"


@dataclass
class Grade:
    name: str
    score: float
    verdict: str
    faults: list[Finding]
    matched: int = 0
    not_played: int = 0
    total: int = 0
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    golden_results: dict[str, str] = field(default_factory=dict)


class Answers(NamedTuple):
    """fish.c, with its runs of the cases worked out once for the whole class."""

    command: Command
    runs: Mapping[Session, Run]

    def run(self, session: Session) -> Run:
        return self.runs.get(session) or self.command.run(session)

    def examine(self, session: Session, run: Run) -> Run:
        return run


class Exam(NamedTuple):
    """The cases that every submission plays."""

    plan: Plan
    answers: Answers
    invocation: Invocation

    @classmethod
    def set(cls, sessions: int, seed: int, invocation: Invocation) -> Self:
        legacy = Command.legacy()
        recordings = shortest_first(load_goldens()) + load_fingerprints()
        draft = Plan(Pair(legacy, Port()), recordings, sessions, seed)
        cases = [draft.case(number)[0] for number in range(draft.size)]
        asked = (*TRIAL_GAMES, *(case.session for case in cases))
        answers = Answers(legacy, {session: legacy.run(session) for session in asked})
        pair = Pair(answers, answers)
        for case in cases:
            if wrong := pair.compare(case, answers.run(case.session)):
                raise HarnessError(f"fish.c {wrong.verdict} in {case.name}; run `gofish parity`")
        cases = [case._replace(recorded=answers.run(case.session)) for case in cases]
        return cls(Plan(pair, cases, seed=seed, keep_going=True), answers, invocation)

    def grade(self, name: str) -> Grade:
        with tempfile.TemporaryDirectory(prefix="gofish-", ignore_cleanup_errors=True) as scratch:
            try:
                submission = prepare(name, Path(scratch), self.invocation.timeout or TIME_CAP)
                return self._played(name, submission)
            except CompileError as error:
                return self._unplayed(name, NO_BUILD, str(error), error.errors)
            except StartError as error:
                tip = f"; {AS_A_COMMAND}" if os.path.isfile(name) else ""  # noqa: PTH113
                return self._unplayed(name, NO_START, f"{error}{tip}")

    def _played(self, name: str, submission: Submission) -> Grade:
        command = submission.command
        plan = self.plan._replace(pair=self.plan.pair._replace(candidate=command))
        results = list(play(plan, jobs=0))
        if first := results[0].difference:
            check_started(first.got)
        report = report_on(plan, results, 0, self.invocation._replace(candidate=submission.line))
        is_seeded_twice = SEED in submission.line and SEED not in name
        for finding in report.findings:
            finding.keep = None
            if finding.replay and is_seeded_twice:  # with SEED in it, it would not get the shim
                finding.replay = finding.replay.replace(SEED, str(finding.seed), 1)
        if not report.findings:
            report.warnings += warnings.on_a_terminal(command)
        return Grade(
            name=name,
            score=score(command, results, report.findings, self.answers.runs),
            verdict=_verdict(report.findings),
            faults=report.findings,
            matched=sum(count.matched for count in report.counts.values()),
            not_played=plan.size - len(results),
            total=plan.size,
            warnings=[*submission.warnings, *report.warnings],
            notes=[*submission.notes, *report.notes],
            golden_results=report.golden_results,
        )

    def _unplayed(self, name: str, verdict: str, cause: str, errors: bytes = b"") -> Grade:
        fault = Finding(Role.CANDIDATE, verdict, title=cause[:200], stderr=error_lines(errors))
        return Grade(name, 0, verdict, [fault], not_played=self.plan.size, total=self.plan.size)


def _verdict(faults: list[Finding]) -> str:
    if not faults:
        return PARITY
    return WHITE_SPACE if all(fault.white_space_only for fault in faults) else faults[0].verdict
