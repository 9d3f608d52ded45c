"""A check that plays everything, and gathers each distinct fault once."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from gofish.diagnosis.messages import Kind, messages_in
from gofish.diagnosis.topics import Topic
from gofish.diagnosis.warnings import Cautions
from gofish.parity.compare import Fault, Pair
from gofish.parity.harness import BATCH_SIZE, Plan, Trial
from gofish.parity.sessions import Ending
from gofish.system.workers import results_in_order

T = TypeVar("T")
R = TypeVar("R")

PATIENCE = 3
BOTH_ENDINGS = frozenset({Ending.GAME_OVER, Ending.INPUT_ENDED})


@dataclass
class Finding:
    """The shortest case of one fault, and the number of sessions that show it."""

    fault: Fault
    sessions: int = 1

    def rank(self) -> tuple[bool, int]:
        """Crashes and hangs come first, and then the commonest."""
        return self.fault.verdict != self.fault.got.ending, -self.sessions

    def cost_to_read(self) -> tuple[bool, int]:
        return not self.fault.got.is_sound, len(self.fault.case.session.typed)


@dataclass
class Survey:
    matched: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    goldens: dict[int, bool] = field(default_factory=dict)
    """Whether each golden that was played has passed."""
    findings: dict[str, Finding] = field(default_factory=dict)
    placed: set[Kind | None] = field(default_factory=set)
    printed: set[Kind | None] = field(default_factory=set)
    """The messages that the candidate printed in their place, and those that it printed at all."""
    astray: Counter[Topic | None] = field(default_factory=Counter)
    """How many games went astray in each topic."""
    confirmed: set[str] = field(default_factory=set)
    """The findings seen in a game that stayed in step to its end, which are thus no echoes."""
    cautions: Cautions = field(default_factory=Cautions)
    stalled: Trial | None = None
    """A run that had to be stopped, which ends its batch."""

    def note(self, plan: Plan, trial: Trial) -> None:
        part, fault = plan.part_of(trial.number), trial.fault
        (self.failed if fault else self.matched)[part] += 1
        if part == "goldens":
            self.goldens[trial.number] = not fault
        if not fault:
            self.cautions.note(trial.got)
            if part == "goldens":  # between them, these hold every message
                self.placed |= {message.kind for message in messages_in(trial.got.output)}
        elif fault.culprit == "reference":
            self.add(Finding(fault))
        else:
            reading = fault.reading()
            self.astray[reading.astray] += 1
            self.placed |= reading.placed
            self.confirmed.update(reading.slips if Kind.WIN in reading.placed else ())
            self.printed |= reading.printed
            for slip in reading.slips.values():
                self.add(Finding(fault.about(slip)))

    def add(self, finding: Finding) -> None:
        name = finding.fault.name
        if old := self.findings.get(name):
            best = min(old, finding, key=Finding.cost_to_read)
            finding = Finding(best.fault, old.sessions + finding.sessions)
        self.findings[name] = finding

    def is_an_echo(self, finding: Finding) -> bool:
        """Whether a commoner fault could be all that lies behind this one."""
        topic = finding.fault.slip and finding.fault.slip.topic
        return finding.fault.name not in self.confirmed and any(
            topic and cause and cause.explains(games, topic, finding.sessions)
            for cause, games in self.astray.items()
        )

    def merge(self, other: "Survey") -> None:
        self.matched += other.matched
        self.failed += other.failed
        self.confirmed |= other.confirmed
        self.astray += other.astray
        self.goldens |= other.goldens
        self.placed |= other.placed
        self.printed |= other.printed
        self.cautions.merge(other.cautions)
        for finding in other.findings.values():
            self.add(finding)


def survey(
    plan: Plan, jobs: int, advance: Callable[[], None] = lambda: None, patience: int = PATIENCE
) -> Survey:
    """Play a whole plan. With no `jobs`, do it in this process.

    Each hang costs the whole time limit. So after `patience` of them in whole games, or in
    sessions that end early, the rest of that kind are left out.
    """
    total, start = Survey(), 0
    stalls: Counter[Ending] = Counter()
    leave_out: set[Ending] = set()
    while start < plan.size and leave_out != BOTH_ENDINGS:
        trial = _play_until_a_stall(plan, start, leave_out, total, jobs, advance)
        if not (trial and trial.fault):
            break
        is_known = trial.got.ending in total.findings
        fault = trial.fault if is_known else plan.pair.diagnose(trial.fault)
        total.note(plan, trial._replace(fault=fault))
        if fault.expected is None or not fault.got.output:  # no other case would go better
            break
        stalls[fault.expected.ending] += patience if fault.verdict == Ending.SPIN else 1
        leave_out = {ending for ending in stalls if stalls[ending] >= patience}
        start = trial.number + 1
    found = [finding for finding in total.findings.values() if not total.is_an_echo(finding)]
    total.findings = {}
    found.sort(key=Finding.rank)
    for finding in _mapped(partial(_explained, plan.pair, leave_out), found, jobs):
        total.add(finding)
    return total


def _play_until_a_stall(
    plan: Plan,
    start: int,
    leave_out: set[Ending],
    total: Survey,
    jobs: int,
    advance: Callable[[], None],
) -> Trial | None:
    starts = range(start, plan.size, BATCH_SIZE)
    with closing(_mapped(partial(_batch, plan, leave_out), starts, jobs)) as parts:
        for part in parts:
            total.merge(part)
            if part.stalled:
                return part.stalled
            advance()
    return None


def _batch(plan: Plan, leave_out: set[Ending], start: int) -> Survey:
    part = Survey()
    for trial in plan.trials(start, leave_out):
        if trial.fault and trial.fault.got.was_stopped:
            part.stalled = trial
            break
        part.note(plan, trial)
    return part


def _explained(pair: Pair, leave_out: set[Ending], finding: Finding) -> Finding:
    fault, slip = finding.fault, finding.fault.slip
    is_about_the_end = not slip or slip.is_ending or slip.topic == Topic.EARLY_STOP
    if is_about_the_end and not fault.got.was_stopped:
        diagnosed = pair.diagnose(fault)
        fault = fault if diagnosed.got.is_sound else diagnosed
    return Finding(pair.explain(fault, leave_out), finding.sessions)


def _mapped(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Generator[R, None, None]:
    return results_in_order(work, items, jobs) if jobs else (work(item) for item in items)
