"""Grading submissions against one set of cases. docs/grading.md explains the score."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import NamedTuple, Self

from gofish.errors import HarnessError
from gofish.parity import cautions
from gofish.parity.command import Command
from gofish.parity.compare import Pair
from gofish.parity.excerpt import error_lines
from gofish.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.parity.harness import Plan
from gofish.parity.messages import Kind
from gofish.parity.port import Port
from gofish.parity.report import Difference, Rerun, of_survey
from gofish.parity.sessions import Run, Session
from gofish.parity.slips import WHITE_SPACE
from gofish.parity.submissions import CompileError, is_source, prepare
from gofish.parity.survey import Survey, survey
from gofish.system.processes import StartError

FOR_RUNNING = 0.05
EACH_SLIP = 0.8
OUT_OF_PLACE = 0.25
FAR_ENOUGH = 0.4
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
    seconds: float
    rerun: Rerun

    @classmethod
    def set(cls, sessions: int, seed: int, seconds: float, rerun: Rerun) -> Self:
        legacy = Command.legacy()
        goldens = shortest_first(load_goldens())
        draft = Plan(Pair(legacy, Port()), goldens, load_fingerprints(), sessions, seed)
        cases = [draft.case(number)[0] for number in range(draft.size)]
        answers = Answers(legacy, {case.session: legacy.run(case.session) for case in cases})
        pair = Pair(answers, answers)
        if fault := next(filter(None, map(pair.judge, cases)), None):
            raise HarnessError(f"fish.c {fault.verdict} in {fault.case.name}; run `gofish parity`")
        others = [case._replace(recorded=answers.run(case.session)) for case in cases]
        return cls(Plan(pair, goldens, others[len(goldens) :], 0, seed), seconds, rerun)

    def grade(self, name: str) -> Grade:
        with tempfile.TemporaryDirectory(prefix="gofish-", ignore_cleanup_errors=True) as scratch:
            try:
                return self._played(name, prepare(name, Path(scratch), self.seconds))
            except CompileError as error:
                return self._unplayed(name, NO_BUILD, str(error), error.errors)
            except StartError as error:
                tip = "; a script needs a command, as in 'python3 fish.py {seed}'"
                return self._unplayed(name, NO_START, f"{error}{tip * os.path.isfile(name)}")  # noqa: PTH113

    def _played(self, name: str, command: Command) -> Grade:
        plan = self.plan._replace(pair=self.plan.pair._replace(candidate=command))
        found = survey(plan, jobs=0, patience=1)
        options = {"candidate": "./your-program" if is_source(name) else name, **self.rerun.options}
        report = of_survey(plan, found, self.rerun._replace(options=options))
        for fault in report.faults:
            fault.keep = None
        if not report.faults:
            report.warnings += cautions.on_a_terminal(command)
        return Grade(
            name=name,
            score=_score(_reach(found), report.faults),
            verdict=_verdict(report.faults),
            faults=report.faults,
            matched=found.matched.total(),
            not_played=plan.size - found.matched.total() - found.failed.total(),
            total=plan.size,
            warnings=report.warnings,
            notes=report.notes,
            golden_results=report.golden_results,
        )

    def _unplayed(self, name: str, verdict: str, cause: str, errors: bytes = b"") -> Grade:
        fault = Difference("candidate", verdict, title=cause[:200], stderr=error_lines(errors))
        return Grade(name, 0, verdict, [fault], not_played=self.plan.size, total=self.plan.size)


def _reach(found: Survey) -> float:
    """1 for a program that gets far enough to be judged by its slips, and less for a stub."""
    share = mean(1 if k in found.placed else OUT_OF_PLACE * (k in found.printed) for k in Kind)
    return min(1, share / FAR_ENOUGH)


def _score(reach: float, faults: list[Difference]) -> float:
    if not faults:
        return 1
    slips = len({fault.white_space_only or fault.title for fault in faults})
    return round(FOR_RUNNING + (1 - FOR_RUNNING) * reach * EACH_SLIP**slips, 2)


def _verdict(faults: list[Difference]) -> str:
    if not faults:
        return PARITY
    return WHITE_SPACE if all(fault.white_space_only for fault in faults) else faults[0].verdict
