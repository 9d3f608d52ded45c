"""The result of a check, as data for --json and as text for people."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

from gofish.parity.command import SEED
from gofish.parity.compare import STALE, UNSTEADY, Fault
from gofish.parity.dialogue import TYPED, interleave, session_text
from gofish.parity.harness import Plan, Result
from gofish.parity.reach import Coverage
from gofish.parity.sessions import Run
from gofish.system.compiler import IS_INSTALLED
from gofish.system.text import counted, printable

CONTEXT_LINES = 24
MAX_WIDTH = 160
PARITY = "Parity: no difference."
KEY = r"In the dialogue, > marks typing, $ a newline, and a last \ the lack of one."


@dataclass
class Count:
    matched: int
    total: int


@dataclass
class Difference:
    culprit: str
    verdict: str
    detail: str
    case: str
    seed: int
    input: str
    shrunk_from: int | None
    dialogue: list[str]
    advice: list[str]
    replay: str | None
    keep: str | None


@dataclass
class Reach:
    """How much of fish.c the goldens exercise. It is measured only once there is parity."""

    messages: int
    coverage: Coverage | None
    coverage_error: str = ""


@dataclass
class Report:
    seed: int
    counts: dict[str, Count]
    difference: Difference | None
    reach: Reach | None = None

    def as_json(self) -> dict[str, object]:
        fields = asdict(self)
        reach = fields.pop("reach") or {}
        return {"parity": not self.difference, **fields.pop("counts"), **fields, **reach}


def summary(plan: Plan, result: Result, program: str, options: Mapping[str, str]) -> Report:
    """`program` and `options` are what it takes to run the same two programs again."""
    planned = {
        "goldens": len(plan.goldens),
        "fingerprints": len(plan.fingerprints),
        "sessions": plan.sessions,
    }
    counts, left = {}, result.matched
    for kind, total in planned.items():
        counts[kind] = Count(min(left, total), total)
        left -= min(left, total)
    return Report(plan.seed, counts, result.fault and describe(result.fault, program, options))


def describe(fault: Fault, program: str, options: Mapping[str, str]) -> Difference:
    session = session_text(fault.case.session)
    keep = ["golden", "my-case", "--about", "What it shows.", "--session", session]
    keep += ["--goldens", "golden"] if IS_INSTALLED else []
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    replay = ["parity", *flags, "--replay", session]
    is_stale = fault.verdict == STALE  # a replay has no recording to differ from
    return Difference(
        culprit=fault.culprit,
        verdict=fault.verdict,
        detail="" if fault.got.is_sound else fault.got.detail,
        case=fault.case.name,
        seed=fault.case.session.seed,
        input=fault.case.session.typed.decode("latin-1"),
        shrunk_from=fault.shrunk_from,
        dialogue=list(_marked_dialogue(fault)),
        advice=_advice(fault, options),
        replay=None if is_stale else f"{program} {shlex.join(replay)}",
        keep=None if is_stale else f"{program} {shlex.join(keep)}",
    )


def summary_lines(report: Report) -> Iterator[str]:
    is_reached = True
    for kind, count in report.counts.items():
        matched, total = count.matched, count.total
        result = f"{total} of {total} match"
        if matched < total:
            result = f"stopped at {matched + 1} of {total}"
        note = f" (generated from --seed {report.seed})" if kind == "sessions" else ""
        yield f"{kind:<13} {result + note if is_reached else 'not run'}"
        is_reached &= matched == total
    if report.reach:
        yield from _reach_lines(report.reach)
    yield ""
    yield from difference_lines(report.difference) if report.difference else [PARITY]


def _reach_lines(reach: Reach) -> Iterator[str]:
    yield f"{'messages':<13} all {reach.messages} strings of fish.c appear in the goldens"
    if cover := reach.coverage:
        yield (
            f"coverage      the goldens run {cover.lines_run} of {cover.lines} lines of fish.c,"
            f" and {cover.branches_taken} of {cover.branches} branches"
        )
        yield from (f"  {gap}" for gap in cover.gaps)
    else:
        yield f"{'coverage':<13} not measured: {reach.coverage_error}"


def difference_lines(found: Difference) -> Iterator[str]:
    detail = f" ({printable(found.detail)})" if found.detail else ""
    yield f"No parity: the {found.culprit} {found.verdict}{detail}."
    size = len(found.input)
    shrunk = f", shrunk from {found.shrunk_from}" if (found.shrunk_from or 0) > size else ""
    yield f"Found in {found.case}: seed {found.seed}, {counted(size, 'byte')} of input{shrunk}."
    yield from (KEY, "", *found.dialogue, "", *found.advice)
    if found.replay:
        yield from ("Replay it:", f"  {found.replay}", "Keep it as a golden:", f"  {found.keep}")


def _marked_dialogue(fault: Fault) -> Iterator[str]:
    """The dialogue up to the first differing line, and then both versions of that line."""
    labels = {STALE: ("recording", "reference"), UNSTEADY: ("one run", "another")}
    right, wrong = labels.get(fault.verdict, ("reference", "candidate"))
    got = _dialogue(fault, fault.got)
    expected = _dialogue(fault, fault.expected) if fault.expected else got
    same = _alike_for(got, expected)
    if same > CONTEXT_LINES:
        yield f"{'':12}({same - CONTEXT_LINES} earlier lines)"
    yield from (f"{'':12}{line:.{MAX_WIDTH}}" for line in got[:same][-CONTEXT_LINES:])
    if got != expected:
        column = _alike_for(got[same], expected[same])
        start = max(0, column - MAX_WIDTH // 2)
        yield f"- {right:<10}{expected[same][start:]:.{MAX_WIDTH}}"
        yield f"+ {wrong:<10}{got[same][start:]:.{MAX_WIDTH}}"
        yield f"{'':12}{'^':>{column - start + 1}}"


def _alike_for(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the start that the two share."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _dialogue(fault: Fault, run: Run) -> list[str]:
    detail = f", {printable(run.detail)}" if run.detail and fault.verdict != STALE else ""
    lines = interleave(fault.case.session.typed, run.masked)
    while lines and not run.is_sound and lines[-1].startswith(TYPED):
        lines.pop()  # nothing shows that it got so far as to read this
    return [*lines, f"  [{run.ending}{detail}]"]


def _advice(fault: Fault, options: Mapping[str, str]) -> list[str]:
    command = options.get(fault.culprit)
    if command and SEED not in command and fault.verdict in (UNSTEADY, STALE):
        return [f"A command needs {SEED}, unless it is dynamically linked and uses srand and rand."]
    if not command and fault.verdict == STALE and fault.expected:
        return [
            "This golden is stale. If fish.c changed on purpose, record it again with",
            "`gofish golden`, adding --goldens for a folder of your own.",
        ]
    return []
