"""Marking one program: play the exam, measure the shares, and flag what a teacher should see."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gofish.diagnosis import warnings
from gofish.diagnosis.excerpt import error_lines
from gofish.diagnosis.findings import Finding
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.report import Report, report_on
from gofish.grading.contents import STARTER_ONLY, Submission
from gofish.grading.grades import MAX_CAUSE, Grade, GradeVerdict
from gofish.grading.hand_ins import check_started
from gofish.grading.score import Attempt, Measurement, measure
from gofish.grading.smells.reading import facts_about
from gofish.parity.command import SEED, STOPPED_BY_SHIM, Command
from gofish.parity.compare import Role
from gofish.parity.harness import Plan, Result, play
from gofish.parity.sessions import Ending, Run, Session
from gofish.system.limits import OutOfBudgetError

SLOW_SECONDS = 0.5  # for a session


class Remembered(NamedTuple):
    """A program whose known runs are not played again. With no `command`, no others are played."""

    runs: Mapping[Session, Run]
    command: Command | None = None

    def run(self, session: Session) -> Run:
        if session in self.runs:
            return self.runs[session]
        return self.command.run(session) if self.command else Run(b"", Ending.HANG)

    def examine(self, session: Session, run: Run) -> Run:
        return run


def mark(name: str, submission: Submission, plan: Plan, invocation: Invocation) -> Grade:
    plan = plan._replace(pair=plan.pair._replace(candidate=submission.command))
    design = facts_about(submission.sources).counts() if submission.sources else None
    results: list[Result] = []
    started = time.monotonic()
    with suppress(OutOfBudgetError):
        for result in play(plan, jobs=0):
            results.append(result)  # one by one, to keep those from before the budget ends
    if not results:
        raise OutOfBudgetError
    is_slow = time.monotonic() - started > SLOW_SECONDS * len(results)
    if first := results[0].difference:
        check_started(first.got)
    measurement = measure(_attempts(plan, results), submission.command)
    parts = measurement.parts
    report = _report(name, submission, plan, results, invocation)
    if parts.exactness > 0.5:  # so its prompts are worded rightly, and can be waited for
        with suppress(OutOfBudgetError):
            report.warnings += warnings.on_a_terminal(submission.command)
    if is_slow and not _was_stopped(results):
        report.notes.append(f"It is slow: a session takes it more than {SLOW_SECONDS} s.")
    if not report.findings and len(results) < plan.size:
        title = "it was right until its time budget was spent"
        report.findings.append(Finding(Role.CANDIDATE, GradeVerdict.OUT_OF_TIME, title))
    return Grade(
        name=name,
        score=parts.score(),
        verdict=_verdict(report.findings),
        faults=report.findings,
        matched=sum(1 for result in results if not result.difference),
        not_played=plan.size - len(results),
        total=plan.size,
        warnings=report.warnings,
        notes=[*submission.notes, *report.notes],
        golden_results=report.golden_results,
        parts=parts,
        design=design,
        attention=[*submission.attention, *_doubts(submission, results, plan.size, measurement)],
    )


def _attempts(plan: Plan, results: Sequence[Result]) -> list[Attempt]:
    expected = [plan.pair.reference.run(case.session) for case in plan.cases]
    got = {r.number: r.difference.got if r.difference else expected[r.number] for r in results}
    return [Attempt(case, expected[n], got.get(n)) for n, case in enumerate(plan.cases)]


def _report(
    name: str, submission: Submission, plan: Plan, results: Sequence[Result], invocation: Invocation
) -> Report:
    if submission.line:  # so `gofish parity` can replay it
        invocation = invocation._replace(candidate=submission.line, grade_options=None)
    else:
        invocation = invocation._replace(candidate=name)
    try:
        report = report_on(plan, results, 0, invocation)
    except OutOfBudgetError:  # then explain the runs that there are, without shrinking them
        runs = {r.case.session: r.difference.got for r in results if r.difference}
        pair = plan.pair._replace(candidate=Remembered(runs))
        report = report_on(plan._replace(pair=pair), results, 0, invocation)
    for finding in report.findings:
        finding.keep = None
        if finding.replay and SEED in (submission.line or "") and SEED not in name:
            # With SEED in its command, an executable would not get the shim as it did here.
            finding.replay = finding.replay.replace(SEED, str(finding.seed), 1)
    return report


def _verdict(findings: Sequence[Finding]) -> str:
    if not findings:
        return GradeVerdict.PARITY
    if all(finding.white_space_only for finding in findings):
        return GradeVerdict.WHITE_SPACE_ONLY
    return findings[0].verdict


def _doubts(
    submission: Submission, results: Sequence[Result], total: int, measurement: Measurement
) -> Iterator[str]:
    """The ways in which playing has shown that the score may not be the program's true one."""
    if len(results) < total:
        limit = "a run had to be stopped" if _was_stopped(results) else "its time budget was spent"
        yield f"{limit}, so {total - len(results)} sessions were not played"
    elif measurement.is_cut_short:
        yield "a limit cut short the look at its wrong games"
    if submission.may_be_starter and any(r.errors.endswith(STOPPED_BY_SHIM) for r in results):
        yield f"it may be that {STARTER_ONLY}"
    if submission.not_built and any(result.difference for result in results):
        yield f"{submission.not_built} was not built, and may be needed"
    parts, first = measurement.parts, results[0].difference
    if first and first.got.status and not parts.finishing and not parts.play:
        last_words = error_lines(first.got.errors or first.got.output)[-1:]
        yield ": ".join(["it stops before the game is under way", *last_words])[:MAX_CAUSE]
    if parts.finishing > 0.5 and measurement.may_ignore_seed:
        yield "it plays whole games, but the seed may not reach it"


def _was_stopped(results: Sequence[Result]) -> bool:
    return any(result.difference and result.difference.got.was_stopped for result in results)
