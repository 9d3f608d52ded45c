"""The result of a check as data, which --json prints as it is. docs/parity.md has the fields."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from gofish.diagnosis.advice import advice_on
from gofish.diagnosis.excerpt import error_lines, marked_dialogue
from gofish.diagnosis.findings import Survey
from gofish.parity.compare import OTHER_TEXT, STALE, UNSTEADY, Fault
from gofish.parity.coverage import Coverage
from gofish.parity.harness import Plan, Result
from gofish.parity.sessions import HAND
from gofish.parity.transcript import session_text
from gofish.system.compiler import IS_INSTALLED

GOLDEN = "golden "


class Rerun(NamedTuple):
    """What it takes to run the same two programs again: how to start gofish, and its options."""

    program: str
    options: Mapping[str, str]
    is_variant: bool = False

    def command(self, *words: str) -> str:
        return f"{self.program} {shlex.join(words)}"


@dataclass
class Count:
    matched: int
    failed: int
    total: int


@dataclass
class Difference:
    culprit: str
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
    faults: list[Difference]
    warnings: list[str]
    notes: list[str]
    golden_results: dict[str, str] = field(default_factory=dict)
    """With --keep-going: passed, failed or not played, by name."""
    reach: Reach | None = None

    def as_json(self) -> dict[str, object]:
        fields = asdict(self)
        counts, reach = fields.pop("counts"), fields.pop("reach") or {}
        first = fields["faults"][0] if self.faults else None
        return {"parity": not self.faults, **counts, "difference": first, **fields, **reach}


def of_check(plan: Plan, result: Result, rerun: Rerun) -> Report:
    counts, left = {}, result.matched
    for part, total in _totals(plan).items():
        has_failed = bool(result.fault) and plan.part_of(result.matched) == part
        counts[part] = Count(min(left, total), int(has_failed), total)
        left -= min(left, total)
    faults = [describe(result.fault, rerun)] if result.fault else []
    return Report(plan.seed, counts, faults, result.cautions.warnings(), result.cautions.notes())


def of_survey(plan: Plan, survey: Survey, rerun: Rerun) -> Report:
    totals = _totals(plan)
    counts = {p: Count(survey.matched[p], survey.failed[p], totals[p]) for p in totals}
    faults = [describe(found.fault, rerun, found.sessions) for found in survey.findings.values()]
    words = {True: "passed", False: "failed", None: "not played"}
    results: dict[str, str] = {}
    for number, case in enumerate(plan.goldens):
        name = case.name.removeprefix(GOLDEN)
        results[f"{name} (another)" if name in results else name] = words[
            survey.goldens.get(number)
        ]
    return Report(
        plan.seed,
        counts,
        faults,
        survey.cautions.warnings(),
        survey.cautions.notes(),
        dict(sorted(results.items())),
    )


def describe(fault: Fault, rerun: Rerun, sessions: int = 1) -> Difference:
    session = session_text(fault.case.session)
    keep = ["golden", "my-case", "--about", "What it shows.", "--session", session]
    keep += ["--goldens", "golden"] if IS_INSTALLED else []
    flags = [word for name, value in rerun.options.items() for word in (f"--{name}", value)]
    flags += ["--variant"] if rerun.is_variant else []
    advice = list(advice_on(fault, rerun.options.get(fault.culprit)))
    if rerun.is_variant and fault.verdict == OTHER_TEXT and not fault.is_about_the_deal:
        advice = []  # it would be about the game of 1979
    is_white_space = bool(fault.slip and fault.slip.is_white_space)
    is_ending = fault.verdict == fault.got.ending
    can_replay = fault.verdict != STALE  # a replay has no recording to differ from
    return Difference(
        culprit=fault.culprit,
        verdict=fault.verdict,
        title=fault.name,
        detail=fault.got.detail if is_ending else fault.name if is_white_space else "",
        white_space_only=is_white_space,
        sessions=sessions,
        case=fault.case.name,
        seed=fault.case.session.seed,
        input=fault.case.session.typed.decode("latin-1"),
        shrunk_from=fault.shrunk_from,
        dialogue=list(marked_dialogue(fault)),
        stderr=error_lines(fault.got.errors),
        advice=advice,
        replay=rerun.command("parity", *flags, "--replay", session) if can_replay else None,
        keep=rerun.command(*keep) if _is_worth_keeping(fault, rerun) else None,
    )


def _is_worth_keeping(fault: Fault, rerun: Rerun) -> bool:
    """A golden is a new case, recorded from fish.c, that tells something about the game."""
    size = len(fault.case.session.typed)
    is_a_golden = fault.case.name.startswith(GOLDEN) and fault.shrunk_from in (None, size)
    any_session_shows_it = HAND not in fault.got.output or fault.is_about_the_deal
    is_about_the_case = fault.culprit == "candidate" and fault.verdict != UNSTEADY
    is_from_fish_c = "reference" not in rerun.options
    return is_about_the_case and is_from_fish_c and not (is_a_golden or any_session_shows_it)


def _totals(plan: Plan) -> dict[str, int]:
    return {
        "goldens": len(plan.goldens),
        "fingerprints": len(plan.fingerprints),
        "sessions": plan.sessions,
    }
