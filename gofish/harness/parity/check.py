"""A whole check of one program: all that is run, and all that is measured. `report` words it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum

from gofish.harness.compare.pair import Program, Role
from gofish.harness.compare.play import Plan, Result, play
from gofish.harness.compare.runs import Fault, Mismatch
from gofish.harness.compare.tally import DIFFERENT, Tally
from gofish.harness.parity.checked_build import CheckedBuild, Soundness
from gofish.harness.parity.examples import Example, Groups, short_examples
from gofish.harness.parity.game_command import STOPPED_BY_SHIM, GameCommand
from gofish.harness.parity.seeding import GameProgram
from gofish.harness.parity.sessions import HAND, INPUT_ENDED, GameDifference, Part, Session
from gofish.harness.parity.wrong_line import outputs_of
from gofish.harness.programs.build_folder import ProgramKind
from gofish.harness.programs.sanitizers import Sanitizers

RARE_SHARE = 1 / 4
MAX_RUNTIME_ERRORS = 5
MAX_COMPILER_WARNINGS = 10
_RUNTIME_ERROR = re.compile(rb"(?m)^(?P<place>.{0,200}?): runtime error: .{0,200}")


class GoldenResult(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_PLAYED = "not played"


class VariantDoubt(StrEnum):
    """Why two changed games that agree may prove nothing."""

    NO_GAME = "Neither program ever shows a hand, so they do not play the 1979 dialogue."
    NO_CHANGE = "Both programs still match every golden, so no golden shows their change."


@dataclass
class Check:
    """What has been found so far. `run_check` starts one, and its methods run more."""

    plan: Plan[Session]
    tally: Tally[Session]
    golden_results: dict[str, GoldenResult]
    examples: list[Example] = field(default_factory=list)
    needed_the_shim: bool = False
    """Whether the candidate kept on reading at the end of input, and had to be stopped there."""
    runtime_errors: dict[bytes, bytes] = field(default_factory=dict)
    """What the candidate's own sanitizer has reported and let pass, by its place in the source."""
    hidden_prompt: str | None = None
    variant_doubt: VariantDoubt | None = None
    lacks_source: bool = False
    """Whether undefined behaviour was to be looked for, but there was nothing to build."""
    soundness: Soundness = field(default_factory=Soundness)
    compiler_warnings: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        return DIFFERENT if self.soundness.unsound else self.tally.status

    @property
    def misses_the_end_of_input(self) -> bool:
        """Whether it was seen to reach the end of its input, and not to exit there with 1."""
        return self.needed_the_shim or any(_misses_the_end(one.difference) for one in self.examples)

    @property
    def goldens(self) -> list[Session]:
        return [session for session in self.plan.cases if session.part == Part.GOLDENS]

    def add(self, result: Result[Session]) -> None:
        session, errors = result.case, result.got.errors
        self.tally.add(result)
        self.needed_the_shim |= STOPPED_BY_SHIM in errors
        if not result.difference and b"runtime error" in errors:  # far quicker than the search
            for found in _RUNTIME_ERROR.finditer(errors):
                if len(self.runtime_errors) < MAX_RUNTIME_ERRORS:
                    self.runtime_errors[found["place"]] = found[0]
        results = self.golden_results
        if session.part == Part.GOLDENS and results[session.name] != GoldenResult.FAILED:
            results[session.name] = (
                GoldenResult.FAILED if result.difference else GoldenResult.PASSED
            )

    def try_on_a_terminal(self) -> None:
        """Try the candidate as a person would, which a pipe cannot show."""
        if isinstance(self.plan.pair.candidate, GameCommand):
            self.hidden_prompt = self.plan.pair.candidate.hidden_prompt()

    def check_sources(
        self, candidate: GameProgram, is_strict: bool, sanitizers: Sanitizers | None = None
    ) -> None:
        """Add what the compiler and a checked build say of the candidate."""
        project = candidate.runnable.project
        if not project:
            self.lacks_source = is_strict and candidate.runnable.kind != ProgramKind.PYTHON
            return
        checked = CheckedBuild(project, candidate.command, sanitizers)
        examples = [one for one in self.examples if one.difference.culprit == Role.CANDIDATE]
        if is_strict:
            wrong_runs = {one.difference.case: one.difference.got for one in examples}
            others = [one for one in self.plan.cases if one.part in (Part.GOLDENS, Part.REPLAY)]
            self.soundness = checked.soundness(self.plan.pair.reference, wrong_runs, others)
        for example in examples:
            _, verdict, session, got, _, _ = example.difference
            if verdict == Fault.CRASH:
                example.crash_line = checked.line_of_crash(session)
            elif verdict == Mismatch.TEXT:  # and not ITSELF, so it has repeated itself
                example.is_changed_by_junk = checked.has_printed_otherwise(session, got)
        if examples or self.soundness.unsound:
            self.compiler_warnings = project.warnings()[:MAX_COMPILER_WARNINGS]


def run_check(plan: Plan[Session], results: Iterable[Result[Session]], jobs: int) -> Check:
    """Count the plan's results, and shrink an example of each kind of difference."""
    names = sorted(session.name for session in plan.cases if session.part == Part.GOLDENS)
    check = Check(plan, Tally(plan), dict.fromkeys(names, GoldenResult.NOT_PLAYED))
    groups = Groups()
    for result in results:
        check.add(result)
        if result.difference:
            groups.add(result.difference)
    check.examples = short_examples(groups, plan.pair, jobs)
    from_goldens = [one for one in check.examples if one.difference.case.part == Part.GOLDENS]
    if from_goldens and _few_goldens_fail(check, jobs):
        for example in from_goldens:
            example.is_rare_among_goldens = True
    return check


def _misses_the_end(difference: GameDifference) -> bool:
    expected, got = difference.expected, difference.got
    if not expected or expected.ending != INPUT_ENDED or got.ending == INPUT_ENDED:
        return False
    outputs = outputs_of(difference)
    return got.fault == Fault.SPIN or outputs.got.startswith(outputs.expected)


def _few_goldens_fail(check: Check, jobs: int) -> bool:
    """Whether fewer than a quarter do. Only then is a golden's rule likely to be the broken one.

    After a difference in output, the unplayed goldens are played to find out, which changes no
    count. Any that is still unplayed is taken to fail, and so are all if a run has to be stopped.
    """
    goldens, results = check.goldens, check.golden_results
    too_many = len(goldens) * RARE_SHARE
    failed = sum(results[golden.name] == GoldenResult.FAILED for golden in goldens)
    rest = [golden for golden in goldens if results[golden.name] == GoldenResult.NOT_PLAYED]
    if check.plan.keep_going or check.examples[0].difference.verdict != Mismatch.TEXT:
        return failed + len(rest) < too_many
    with closing(play(Plan(check.plan.pair, rest, keep_going=True), jobs)) as more:
        for result in more:
            failed += bool(result.difference)
            if result.got.limit or failed >= too_many:
                return False
    return failed < too_many


def doubt_about_variant(
    program: Program[Session], goldens: Sequence[Session]
) -> VariantDoubt | None:
    runs = [(golden, program.run(golden)) for golden in goldens]
    if not any(HAND in run.output for _, run in runs):
        return VariantDoubt.NO_GAME
    if all(golden.fits_recording(run) for golden, run in runs):
        return VariantDoubt.NO_CHANGE
    return None
