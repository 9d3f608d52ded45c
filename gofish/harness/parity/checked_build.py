"""The candidate, built with sanitizers. Only a run of this can show undefined behaviour."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from gofish.harness.compare.pair import Program
from gofish.harness.compare.runs import Fault, Run
from gofish.harness.parity.game_command import Crash, GameCommand, crash_of
from gofish.harness.parity.sessions import Session
from gofish.harness.programs import sanitizers
from gofish.harness.programs.project import Project
from gofish.harness.programs.sanitizers import FaultReport, Sanitizers
from gofish.system.blame import ProgramError
from gofish.system.processes import Launch

SLOWER = 4  # times the limits of a plain build
NOT_CHECKED = "it could not be checked for undefined behaviour"
PARTLY_CHECKED = "it was only partly checked for undefined behaviour"
PLAYS_DIFFERENTLY = (
    "It plays {} rightly as it is, but wrongly in a checked build, where unset variables and"
    " members hold junk."
)
IN_BOTH_BUILDS = ", and the plain build had to be stopped too"
ONLY_WHEN_CHECKED = ", though the plain build does not; an unset variable can do this"


class UncheckedError(ProgramError):
    """The checked build cannot be played: no sanitizer works, or it passes a limit."""


class Soundness(NamedTuple):
    """What the checked build showed. A program is unsound if it works only by luck."""

    fault: str | None = None
    """The first undefined behaviour, as its line and a sentence."""
    session: Session | None = None
    """The session in which that shows."""
    tools_report: bytes = b""
    doubt: str = ""
    """What could not be checked, and why."""
    is_finished: bool = True
    """False if the sessions could not be played, even with one sanitizer alone."""
    has_stopped: bool = False
    """Whether a sanitizer stopped the program at the fault."""

    @property
    def unsound(self) -> list[str]:
        return [self.fault] if self.fault else []


class CheckedBuild:
    """The candidate with sanitizers. It is built when first needed, as that takes some seconds."""

    def __init__(
        self, project: Project, plain: GameCommand, known: Sanitizers | None = None
    ) -> None:
        self._project = project
        self._plain = plain
        self._known = known
        self._runs: dict[Session, Run] = {}

    def soundness(
        self,
        reference: Program[Session],
        wrong_runs: Mapping[Session, Run],
        others: Sequence[Session],
    ) -> Soundness:
        """Play the sessions that the plain build gets wrong, and then the others, up to a fault."""
        try:
            for session in (*wrong_runs, *others):
                if fault := self._fault_in(
                    session, reference.run(session), wrong_runs.get(session)
                ):
                    return fault
        except ProgramError as error:
            return Soundness(doubt=f"{NOT_CHECKED}: {error}", is_finished=False)
        trouble = self._sanitizers.trouble
        return Soundness(doubt=f"{PARTLY_CHECKED}: {trouble}" if trouble else "")

    def has_printed_otherwise(self, session: Session, plain: Run) -> bool:
        """Whether it has played the session to an end, and printed what the plain build did not."""
        run = self._runs.get(session)
        if not run or run.fault or plain.fault:  # a run with a fault may have lost its output
            return False
        return not session.have_same_output(run, plain)

    def line_of_crash(self, session: Session) -> str | None:
        with suppress(ProgramError):
            report = self._report_of(self._run(session))
            if report and report.places:
                return str(report)
        return None

    def build(self, more_flags: Sequence[str] = ()) -> GameCommand:
        if not self._sanitizers.flags:
            raise UncheckedError(self._sanitizers.trouble)
        program = self._project.build_again([*self._sanitizers.flags, *more_flags])
        launch = _for_a_checked_build(self._plain.launch)._replace(argv=[str(program)])
        return replace(self._plain, launch=launch)

    @cached_property
    def _command(self) -> GameCommand:
        return self.build()

    @cached_property
    def _sanitizers(self) -> Sanitizers:
        return self._known or find_sanitizers(self._project, self._plain.launch)

    def _run(self, session: Session) -> Run:
        """The run of a session. One that dies before the program has begun is tried again."""
        if session not in self._runs:
            for _ in range(sanitizers.MOST_STARTS):
                run = self._runs[session] = self._command.run(session)
                report = self._report_of(run)
                has_begun = run.output or (report and report.places)
                if has_begun or run.fault != Fault.CRASH:
                    break
        return self._runs[session]

    def _report_of(self, run: Run) -> FaultReport | None:
        if crash_of(run) not in (Crash.SANITIZER, Crash.SIGNAL):
            return None
        program = self._command.launch.argv[0]
        errors = sanitizers.with_missing_lines(run.errors, program, self._project)
        return sanitizers.read_report(errors, self._project.files_read)

    def _fault_in(self, session: Session, expected: Run, plain: Run | None) -> Soundness | None:
        """The undefined behaviour that a session shows. A game is not unsound for being wrong."""
        run = self._run(session)
        if session.are_alike(run, expected):
            return None
        report = self._report_of(run)
        if report and report.is_undefined:
            return Soundness(str(report), session, run.errors, has_stopped=True)
        plain = plain or self._plain.run(session)
        if run.limit:
            contrast = IN_BOTH_BUILDS if plain.limit else ONLY_WHEN_CHECKED
            raise UncheckedError(f"the checked build {run.fault} (in {session.title}){contrast}")
        if session.are_alike(plain, expected):
            return Soundness(PLAYS_DIFFERENTLY.format(session.title), session, run.errors)
        return None


def find_sanitizers(project: Project, plain: Launch) -> Sanitizers:
    """Those that work on this machine, for the project's language."""
    return sanitizers.working_sanitizers(project, _for_a_checked_build(plain))


def _for_a_checked_build(plain: Launch) -> Launch:
    """The plain launch, with wider limits and just our options: others could hide a fault."""
    launch = plain.with_variables(sanitizers.OPTIONS)
    megabytes = plain.megabytes and SLOWER * plain.megabytes
    return launch._replace(seconds=SLOWER * plain.seconds, megabytes=megabytes)
