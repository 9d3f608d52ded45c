"""The explanation of a difference. From here on it is in words, which no code reads back."""

import shlex
from dataclasses import asdict, dataclass, field
from typing import Any

from gofish.compare.excerpt import error_lines, how_it_ended
from gofish.compare.pair import Pair, Program, Role
from gofish.compare.runs import Fault, Run
from gofish.diagnosis.advice import Invocation, advice_on
from gofish.diagnosis.alignment import Alignment, Cause, Spacing
from gofish.diagnosis.excerpt import marked_dialogue
from gofish.diagnosis.messages import Kind
from gofish.diagnosis.topics import Topic
from gofish.parity.command import STOPPED_BY_SHIM, Crash, GameCommand, crash_of
from gofish.parity.sessions import INPUT_ENDED, GameDifference, Part, Session, Stale
from gofish.parity.transcript import session_text
from gofish.system.folders import IS_INSTALLED

WHITE_SPACE = "white space only"
BLANKS = dict(zip(b" \n\r\t", ("space", "newline", "carriage return", "tab"), strict=True))
CASE_NAMES: dict[str, str] = {
    Part.GOLDENS: "golden {}",
    Part.FINGERPRINTS: "fingerprint {}",
    Part.GENERATED: "generated session {}",
    Part.ORDINARY: "ordinary game {}",
    Part.REPLAY: "the replay",
}


@dataclass
class Finding:
    """docs/parity.md describes the fields."""

    culprit: Role
    verdict: str
    title: str
    detail: str = ""
    white_space_only: bool = False
    sessions: int = 0
    case: str = ""
    seed: int | None = None
    input: str = ""
    shrunk_from: int | None = None
    dialogue: list[str] = field(default_factory=list)
    stderr: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    replay: list[str] | None = None
    keep: list[str] | None = None
    debug: list[str] | None = None
    """These three are commands, as the words that follow `gofish`."""
    crash_line: str | None = None

    @property
    def session(self) -> Session:
        return Session(self.input.encode("latin-1"), self.seed or 0)

    def as_json(self, gofish: str) -> dict[str, Any]:
        """`gofish` is how to start it on the reader's machine."""
        commands = {"replay": self.replay, "keep": self.keep, "debug": self.debug}
        return asdict(self) | {name: pasted(gofish, words) for name, words in commands.items()}


def pasted(gofish: str, words: list[str] | None) -> str | None:
    """A command stays a list of words until it is printed."""
    return f"{gofish} {shlex.join(words)}" if words else None


def explain(
    difference: GameDifference,
    cause: Cause,
    sessions: int,
    pair: Pair[Session],
    invocation: Invocation,
) -> Finding:
    """A finding about one cause of a difference, which showed in so many sessions."""
    culprit, verdict, session, got, _, shrunk_from = difference
    alignment = Alignment(difference)
    ending = _ending(got, invocation.seconds)
    title, detail = _title(difference, cause, ending), ""
    if got.fault:
        detail = ending
    elif isinstance(cause, Spacing):
        detail = title
    errors = _error_lines(pair.program(culprit), got)
    # One line at the end of input is what a right program prints there too.
    is_farewell = got.ending == INPUT_ENDED and len(errors) == 1 and cause != Topic.STANDARD_ERROR
    replay = [*invocation.words, "--replay", session_text(session)]
    keep = ["golden", "my-case", "--about", "What it shows.", "--session", session_text(session)]
    keep += ["--goldens", "golden"] if IS_INSTALLED else []
    return Finding(
        culprit=culprit,
        verdict=verdict,
        title=title,
        detail=detail,
        white_space_only=isinstance(cause, Spacing),
        sessions=sessions,
        case=CASE_NAMES[session.part].format(session.name),
        seed=session.seed,
        input=session.typed.decode("latin-1"),
        shrunk_from=shrunk_from,
        dialogue=list(marked_dialogue(difference, alignment, cause, ending)),
        stderr=[] if is_farewell else errors,
        advice=advice_on(difference, cause, alignment.has_wrong_deal, pair, invocation),
        replay=None if verdict == Stale.RECORDING else replay,
        keep=None if Role.REFERENCE in (culprit, *invocation.given) else keep,
    )


def _error_lines(program: Program[Session], run: Run) -> list[str]:
    errors = run.errors.removesuffix(STOPPED_BY_SHIM)
    if isinstance(program, GameCommand):
        errors = program.launch.without_folder(errors)
    return error_lines(errors)


def _title(difference: GameDifference, cause: Cause, ending: str) -> str:
    if difference.culprit == Role.REFERENCE:
        return f"the reference {difference.verdict}"
    match cause:
        case Topic():
            return cause.title
        case Kind():
            return f"the wording of `{cause.title}`"
        case Spacing(blank=None):
            return f"{WHITE_SPACE}: a misplaced blank"
        case Spacing(is_extra, int(blank)):
            how = "an extra" if is_extra else "a missing"
            return f"{WHITE_SPACE}: {how} {BLANKS.get(blank, 'blank')}"
        case Crash.STATUS:  # `void main` leaves one status after another
            return f"{difference.verdict} (a wrong exit status)"
        case Crash() | Fault.FAILURE:
            return f"{difference.verdict} ({ending})"
    return str(difference.verdict)


def _ending(run: Run, seconds: float) -> str:
    if crash_of(run) == Crash.SANITIZER:
        return "stopped by a sanitizer"
    if crash_of(run) == Crash.EXCEPTION:
        return "an uncaught exception"
    if run.fault == Fault.FAILURE:
        return "exit status 1, not for the end of input"
    return how_it_ended(run, seconds)
