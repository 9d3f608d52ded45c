"""Grading submissions against one set of cases."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from gofish.diagnosis import warnings
from gofish.diagnosis.alignment import WHITE_SPACE
from gofish.diagnosis.excerpt import error_lines
from gofish.diagnosis.findings import survey
from gofish.diagnosis.report import Difference, Rerun, of_survey
from gofish.errors import HarnessError
from gofish.grading.score import TRIAL_GAMES, score
from gofish.grading.submissions import AS_A_COMMAND, PROBE, Submission, check_started, prepare
from gofish.parity.command import SEED, Command
from gofish.parity.compare import Pair
from gofish.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.parity.harness import Plan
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
    faults: list[Difference]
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

    def diagnose(self, session: Session, run: Run) -> Run:
        return run


class Exam(NamedTuple):
    """The cases that every submission plays."""

    plan: Plan
    answers: Answers
    seconds: float
    rerun: Rerun

    @classmethod
    def set(cls, sessions: int, seed: int, seconds: float, rerun: Rerun) -> Self:
        legacy = Command.legacy()
        goldens = shortest_first(load_goldens())
        draft = Plan(Pair(legacy, Port()), goldens, load_fingerprints(), sessions, seed)
        cases = [draft.case(number)[0] for number in range(draft.size)]
        asked = (PROBE, *TRIAL_GAMES, *(case.session for case in cases))
        answers = Answers(legacy, {session: legacy.run(session) for session in asked})
        pair = Pair(answers, answers)
        if fault := next(filter(None, map(pair.judge, cases)), None):
            raise HarnessError(f"fish.c {fault.verdict} in {fault.case.name}; run `gofish parity`")
        others = [case._replace(recorded=answers.run(case.session)) for case in cases]
        return cls(Plan(pair, goldens, others[len(goldens) :], 0, seed), answers, seconds, rerun)

    def grade(self, name: str) -> Grade:
        with tempfile.TemporaryDirectory(prefix="gofish-", ignore_cleanup_errors=True) as scratch:
            try:
                submission = prepare(name, Path(scratch), self.seconds, self.answers.run(PROBE))
                return self._played(name, submission)
            except CompileError as error:
                return self._unplayed(name, NO_BUILD, str(error), error.errors)
            except StartError as error:
                tip = f"; {AS_A_COMMAND}" if os.path.isfile(name) else ""  # noqa: PTH113
                return self._unplayed(name, NO_START, f"{error}{tip}")

    def _played(self, name: str, submission: Submission) -> Grade:
        command = submission.command
        plan = self.plan._replace(pair=self.plan.pair._replace(candidate=command))
        found = survey(plan, jobs=0, patience=1)
        if found.findings and not found.printed:
            check_started(next(iter(found.findings.values())).fault.got)
        options = {"candidate": submission.line, **self.rerun.options}
        report = of_survey(plan, found, self.rerun._replace(options=options))
        is_seeded_twice = SEED in submission.line and SEED not in name
        for fault in report.faults:
            fault.keep = None
            if fault.replay and is_seeded_twice:  # with SEED in it, it would not get the shim
                fault.replay = fault.replay.replace(SEED, str(fault.seed), 1)
        if not report.faults:
            report.warnings += warnings.on_a_terminal(command)
        return Grade(
            name=name,
            score=score(command, found, self.answers.runs),
            verdict=_verdict(report.faults),
            faults=report.faults,
            matched=found.matched.total(),
            not_played=plan.size - found.matched.total() - found.failed.total(),
            total=plan.size,
            warnings=[*submission.warnings, *report.warnings],
            notes=[*submission.notes, *report.notes],
            golden_results=report.golden_results,
        )

    def _unplayed(self, name: str, verdict: str, cause: str, errors: bytes = b"") -> Grade:
        fault = Difference("candidate", verdict, title=cause[:200], stderr=error_lines(errors))
        return Grade(name, 0, verdict, [fault], not_played=self.plan.size, total=self.plan.size)


def _verdict(faults: list[Difference]) -> str:
    if not faults:
        return PARITY
    return WHITE_SPACE if all(fault.white_space_only for fault in faults) else faults[0].verdict
