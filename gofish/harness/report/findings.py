"""A finding: a verdict and its evidence, put into words. No code decides anything by the words."""

import shlex
from dataclasses import dataclass, field
from typing import Any

from gofish.harness.compare.excerpt import how_it_ended
from gofish.harness.compare.pair import Pair, Program, Role
from gofish.harness.compare.runs import Fault, Run
from gofish.harness.parity.examples import Example
from gofish.harness.parity.game_command import STOPPED_BY_SHIM, Crash, GameCommand, crash_of
from gofish.harness.parity.sessions import INPUT_ENDED, GameDifference, Session, Stale
from gofish.harness.parity.transcript import session_text
from gofish.harness.parity.wrong_line import group_of, outputs_of
from gofish.harness.report.advice import Invocation, advice_on
from gofish.harness.report.dialogue import marked_dialogue
from gofish.system.folders import IS_INSTALLED
from gofish.system.text import error_lines

WHITE_SPACE = "white space only"


@dataclass
class Finding:
    """A verdict and its evidence. docs/parity.md describes the fields."""

    culprit: Role
    verdict: str
    title: str
    detail: str = ""
    white_space_only: bool = False
    sessions: int = 0
    session: Session | None = None
    """The one that is shown. None if the finding is about no one session."""
    shrunk_from: int | None = None
    dialogue: list[str] = field(default_factory=list)
    stderr: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    replay: list[str] | None = None
    keep: list[str] | None = None
    debug: list[str] | None = None
    """These three are commands, each as the argv that follows `gofish`."""
    crash_line: str | None = None

    def as_json(self, gofish: str) -> dict[str, Any]:
        """The fields. `gofish` is the command that starts this program on the reader's machine."""
        commands = {"replay": self.replay, "keep": self.keep, "debug": self.debug}
        fields = vars(self) | {name: pasted(gofish, argv) for name, argv in commands.items()}
        del fields["session"]
        if not self.session:
            return fields | {"case": "", "seed": None, "input": ""}
        typed = self.session.typed.decode("latin-1")
        return fields | {"case": self.session.title, "seed": self.session.seed, "input": typed}


def pasted(gofish: str, argv: list[str] | None) -> str | None:
    """A command as a line to paste into a shell."""
    return f"{gofish} {shlex.join(argv)}" if argv else None


def describe(example: Example, pair: Pair[Session], invocation: Invocation) -> Finding:
    difference = example.difference
    culprit, verdict, session, got, _, shrunk_from = difference
    ending = _ending(got, invocation.seconds)
    is_white_space = not got.fault and outputs_of(difference).differ_in_white_space_only
    title, detail = group_of(difference), ""
    if got.fault == verdict:
        detail = ending
        title += f" ({ending})"
    elif is_white_space:
        detail = WHITE_SPACE
        title = f"{WHITE_SPACE}, {title}"
    replay = [*invocation.argv, "--replay", session_text(session)]
    keep = ["golden", "my-case", "--about", "What it shows.", "--session", session_text(session)]
    keep += ["--goldens", "golden"] if IS_INSTALLED else []
    is_against_fish_c = culprit == Role.CANDIDATE and Role.REFERENCE not in invocation.given
    return Finding(
        culprit=culprit,
        verdict=verdict,
        title=title,
        detail=detail,
        white_space_only=is_white_space,
        sessions=example.sessions,
        session=session,
        shrunk_from=shrunk_from,
        dialogue=list(marked_dialogue(difference, ending)),
        stderr=_error_lines(pair.program(culprit), difference),
        advice=advice_on(example, invocation),
        replay=None if verdict == Stale.RECORDING else replay,
        keep=keep if is_against_fish_c else None,
        crash_line=example.crash_line,
    )


def _error_lines(program: Program[Session], difference: GameDifference) -> list[str]:
    """Its standard error. One line on the end of input is left out: a right program has it too."""
    got, expected = difference.got, difference.expected or difference.got
    errors = got.errors.removesuffix(STOPPED_BY_SHIM)
    if isinstance(program, GameCommand):
        errors = program.launch.without_folder(errors)
    lines = error_lines(errors)
    has_ended_rightly = got.ending == expected.ending == INPUT_ENDED
    is_game_text = errors.strip() in expected.output
    return [] if has_ended_rightly and len(lines) == 1 and not is_game_text else lines


def _ending(run: Run, seconds: float) -> str:
    if crash_of(run) == Crash.SANITIZER:
        return "stopped by a sanitizer"
    if crash_of(run) == Crash.EXCEPTION:
        return "an uncaught exception"
    if run.fault == Fault.FAILURE:
        return "exit status 1, not for the end of input"
    return how_it_ended(run, seconds)
