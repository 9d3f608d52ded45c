"""Marking one program: play the exam, measure the shares, and flag what a teacher should see."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gofish.grading import task
from gofish.grading.answers import Answers
from gofish.grading.grades import Grade, GradeVerdict
from gofish.grading.hand_in import WAS_CONFINED, HandIn
from gofish.grading.score import Attempt, Measurement, Parts, measure, plays_the_old_game
from gofish.harness.compare.pair import Pair, Role
from gofish.harness.compare.play import Plan, Result, play
from gofish.harness.compare.runs import Fault
from gofish.harness.parity.check import Check, run_check
from gofish.harness.parity.checked_build import NOT_CHECKED, Soundness
from gofish.harness.parity.seeding import GameProgram, seeded
from gofish.harness.parity.sessions import Session
from gofish.harness.programs.kinds import is_source
from gofish.harness.report.advice import Invocation
from gofish.harness.report.findings import Finding
from gofish.harness.report.results import Report, report_on
from gofish.system.limits import OutOfBudgetError
from gofish.system.processes import Launch, StartError
from gofish.system.text import error_lines

GRADED_ALONE = "a single file is graded alone; if it needs the files beside it, give its folder"
_NEVER_STARTED = re.compile(  # as Python, Java, Node, env and sh put it
    rb"(?m)^.*(can't open file|Could not find or load main class|Error: Cannot find module"
    rb"|env: .*No such file|sh: .*([Cc]annot open|No such file)).*"
)


def mark(hand_in: HandIn, answers: Answers, invocation: Invocation, is_strict: bool) -> Grade:
    runnable, facts = hand_in.runnable, hand_in.facts
    command = seeded(runnable)
    plan = Plan(Pair(answers, command), answers.sessions, keep_going=True, most_stopped_runs=1)
    design = facts.counts() if facts else None
    results = _results_within_budget(plan, command.launch)
    runs = {result.number: result.got for result in results}
    attempts = [
        Attempt(case, answers.run(case), runs.get(number)) for number, case in enumerate(plan.cases)
    ]
    measurement = measure(attempts, command)
    check = run_check(plan, results, jobs=0)
    if measurement.parts.exactness > 0.5:  # then its prompts can be waited for
        check.try_on_a_terminal()
    check.check_sources(GameProgram(runnable, command), is_strict, hand_in.sanitizers)
    report = report_on(check, invocation)
    if not (check.tally.has_parity or report.findings):
        title = "it was right until its time budget was spent"
        report.findings.append(Finding(Role.CANDIDATE, GradeVerdict.OUT_OF_TIME, title))
    attention = [
        *_doubts_from_playing(hand_in, results, check, measurement),
        *_doubts_about_the_source(hand_in, check.soundness, is_strict),
    ]
    if plays_the_old_game(attempts, answers.runs_of_1979):
        attention.append("it still plays the game of 1979, so the change was not attempted")
    grade = Grade(
        name=hand_in.name,
        score=measurement.parts.score(),
        verdict=_verdict(report, measurement.parts),
        faults=report.findings,
        matched=check.tally.matched.total(),
        not_played=plan.size - len(results),
        total=plan.size,
        warnings=report.warnings,
        unsound=check.soundness.unsound,
        compiler_warnings=check.compiler_warnings,
        notes=[*runnable.notes, *report.notes],
        golden_results=check.golden_results,
        parts=measurement.parts,
        design=design,
        task=task.unmet(design, check.misses_the_end_of_input) if design else None,
        attention=attention,
    )
    if early_stop := _early_stop(runnable.launch, results[0], report, measurement.parts):
        grade.attention.append(early_stop)
        if hand_in.is_confined:
            grade.flag_and_note(WAS_CONFINED)
        if hand_in.is_cut_off:
            grade.attention.append(GRADED_ALONE)
    return grade


def _results_within_budget(plan: Plan[Session], launch: Launch) -> list[Result[Session]]:
    """The results from before the budget ends. There is at least one."""
    results = []
    with suppress(OutOfBudgetError):
        for result in play(plan, jobs=0):
            results.append(result)
    if not results:
        raise OutOfBudgetError("its time budget was spent")
    first = results[0].got
    if not first.output and (found := _NEVER_STARTED.search(launch.without_folder(first.errors))):
        raise StartError(found[0].decode(errors="replace"))  # which says nothing of the program
    return results


def _verdict(report: Report, parts: Parts) -> str:
    if report.check.tally.has_parity:
        return GradeVerdict.PARITY
    return GradeVerdict.WHITE_SPACE_ONLY if parts.sessions == 1 else report.findings[0].verdict


def _doubts_about_the_source(
    hand_in: HandIn, soundness: Soundness, is_strict: bool
) -> Iterator[str]:
    code, facts = hand_in.runnable.code, hand_in.facts
    if not (code and facts):
        return
    if facts.unparsed:
        yield f"its task is unknown, as its source was not parsed: {facts.unparsed[0]}"
    if not code.is_only_the_starter:
        yield from task.doubts(facts.counts())
    if soundness.unsound:
        yield "it has undefined behaviour, so another compiler may give another score"
    if soundness.doubt:
        yield soundness.doubt
    if is_strict and not hand_in.runnable.project and any(map(is_source, code.files)):
        yield f"{NOT_CHECKED}, as --run was given; pass --no-strict to accept that"


def _doubts_from_playing(
    hand_in: HandIn, results: Sequence[Result[Session]], check: Check, measurement: Measurement
) -> Iterator[str]:
    """The ways in which playing has shown that the score may not be the program's true one."""
    total = check.plan.size
    if len(results) < total:
        was_stopped = any(result.got.limit for result in results)
        limit = "a run had to be stopped" if was_stopped else "its time budget was spent"
        yield f"{limit}, so {total - len(results)} sessions were not played"
    elif measurement.is_cut_short:
        yield "a limit cut short the look at its wrong games"
    code = hand_in.runnable.code
    if code and code.is_only_the_starter:
        yield f"only the untouched starter was built; {code.why_only_the_starter}"
    elif check.needed_the_shim:
        yield "like the starter, it does not exit at the end of input, and had to be stopped there"
    if measurement.parts.finishing > 0.5 and measurement.may_ignore_seed:
        yield "it plays whole games, but the seed may not reach it"


def _early_stop(launch: Launch, first: Result[Session], report: Report, parts: Parts) -> str | None:
    """The flag for a program that gives up in every game, as one that is refused a file may."""
    if parts.finishing or first.got.limit or not first.difference:
        return None
    if not parts.play:
        flag = "it stops before the game is under way"
    elif any(found.verdict in (Fault.CRASH, Fault.FAILURE) for found in report.findings):
        flag = "it crashes or fails, and finishes no ordinary game"
    else:
        return None
    said = launch.without_folder(first.got.errors or first.got.output)
    return ": ".join([flag, *error_lines(said)[-1:]])
