"""The explanation of a difference. From here on it is in words, which no code reads back."""

import signal
from dataclasses import dataclass, field

from gofish.diagnosis.advice import advice_on
from gofish.diagnosis.alignment import Alignment, Cause, Spacing
from gofish.diagnosis.excerpt import error_lines, marked_dialogue
from gofish.diagnosis.invocation import Invocation
from gofish.diagnosis.messages import Kind
from gofish.diagnosis.topics import Topic
from gofish.parity.command import TIME_CAP
from gofish.parity.compare import Difference, Mismatch, Pair, Role
from gofish.parity.sessions import HAND, Crash, Ending, Origin, Run
from gofish.system.limits import DISK_CAP, MIB, OUTPUT_CAP, Limit

WHITE_SPACE = "white space only"
BLANKS = dict(zip(b" \n\r\t", ("space", "newline", "carriage return", "tab"), strict=True))
CASE_NAMES = {
    Origin.GOLDEN: "golden {}",
    Origin.FINGERPRINT: "fingerprint {}",
    Origin.GENERATED: "generated session {}",
    Origin.ORDINARY: "ordinary game {}",
    Origin.REPLAY: "the replay",
}


@dataclass
class Finding:
    """--json prints this as it is. docs/parity.md describes the fields."""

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
    replay: str | None = None
    keep: str | None = None


def explain(
    difference: Difference, cause: Cause, sessions: int, pair: Pair, invocation: Invocation
) -> Finding:
    """A finding about one cause of a difference, which showed in so many sessions."""
    culprit, verdict, case, got, _, shrunk_from = difference
    alignment = Alignment(difference)
    how_it_ended = _how_it_ended(got, invocation.timeout or TIME_CAP)
    title, detail = _title(difference, cause, how_it_ended), ""
    if not got.ended_normally:
        detail = how_it_ended
    elif isinstance(cause, Spacing):
        detail = title
    return Finding(
        culprit=culprit,
        verdict=verdict,
        title=title,
        detail=detail,
        white_space_only=isinstance(cause, Spacing),
        sessions=sessions,
        case=CASE_NAMES[case.origin].format(case.name),
        seed=case.session.seed,
        input=case.session.typed.decode("latin-1"),
        shrunk_from=shrunk_from,
        dialogue=list(marked_dialogue(difference, alignment, cause, how_it_ended)),
        stderr=error_lines(got.errors),
        advice=advice_on(difference, cause, alignment.has_wrong_deal, pair, invocation),
        replay=None if verdict == Mismatch.RECORDING else invocation.replay(case.session),
        keep=_keep(difference, invocation) if not alignment.has_wrong_deal else None,
    )


def _title(difference: Difference, cause: Cause, how_it_ended: str) -> str:
    if difference.culprit == Role.REFERENCE:
        return f"the reference {difference.verdict}"
    match cause:
        case Topic():
            return cause.title
        case Kind():
            return f"the wording of `{cause}`"
        case Spacing(blank=None):
            return f"{WHITE_SPACE}: a misplaced blank"
        case Spacing(is_extra, int(blank)):
            how = "an extra" if is_extra else "a missing"
            return f"{WHITE_SPACE}: {how} {BLANKS.get(blank, 'blank')}"
        case Crash.STATUS:  # `void main` leaves one status after another
            return f"{difference.verdict} (a wrong exit status)"
        case Crash() | Ending.FAILURE:
            return f"{difference.verdict} ({how_it_ended})"
    return str(difference.verdict)


def _how_it_ended(run: Run, seconds: float) -> str:
    if run.limit:
        return {
            Limit.TIME: f"stopped after {seconds:g} s",
            Limit.OUTPUT: f"stopped after {OUTPUT_CAP // 1024} KiB",
            Limit.DISK: f"stopped after writing {DISK_CAP // MIB} MiB to files",
            Limit.MEMORY: "stopped at the limit of --memory",
        }[run.limit]
    if run.crash == Crash.SANITIZER:
        return "stopped by a sanitizer"
    if run.crash == Crash.SIGNAL and run.status:
        return f"signal {-run.status}, {signal.strsignal(-run.status)}"
    if run.crash == Crash.EXCEPTION:
        return "an uncaught exception"
    if run.ending == Ending.FAILURE:
        return "exit status 1, not for the end of input"
    return f"exit status {run.status}"


def _keep(difference: Difference, invocation: Invocation) -> str | None:
    """A golden is worth keeping if it is a new case that fish.c can record, and has some play."""
    case = difference.case
    was_shrunk = (difference.shrunk_from or 0) > len(case.session.typed)
    is_new = case.origin != Origin.GOLDEN or was_shrunk
    is_against_fish_c = difference.culprit == Role.CANDIDATE and not invocation.reference
    has_play = HAND in difference.got.output and difference.verdict != Mismatch.ITSELF
    if is_new and is_against_fish_c and has_play:
        return invocation.keep_as_golden(case.session)
    return None
