"""A submission's score. docs/grading.md gives the formula."""

from collections.abc import Mapping, Sequence
from statistics import mean

from gofish.diagnosis.alignment import Alignment
from gofish.diagnosis.findings import Finding
from gofish.diagnosis.messages import Kind, messages_in
from gofish.parity.command import Command
from gofish.parity.generate import LABELS
from gofish.parity.harness import Result
from gofish.parity.sessions import Run, Session

FOR_RUNNING = 0.05
FOR_STARTING = 0.3
EACH_SLIP = 0.8
NEARLY_ALL = 0.8
MOST_BYTES = 64 * 1024  # of a flood, to read

TRIAL_GAMES = tuple(
    Session(number, b"n\n" + b"\n".join((*LABELS[number:], *LABELS * 60, b"")).lower())
    for number in range(1, 9)
)
"""These try every rank in turn, and so finish whatever the deal is."""


def score(
    command: Command,
    results: Sequence[Result],
    findings: Sequence[Finding],
    answers: Mapping[Session, Run],
) -> float:
    """`answers` has fish.c's runs of the trial games."""
    if not findings:
        return 1
    slips = len({finding.white_space_only or finding.title for finding in findings})
    alignments = [Alignment(result.difference) for result in results if result.difference]
    if sum(alignment.has_wrong_deal for alignment in alignments) > len(results) / 2:
        slips += 1  # for the play that this hides
    known: set[object] = {cause for alignment in alignments for cause in alignment.causes}
    known |= {m.kind for alignment in alignments for m in messages_in(alignment.got_text)}
    share = _reach(command, known, answers) * EACH_SLIP**slips
    return round(FOR_RUNNING + (1 - FOR_RUNNING) * share, 2)


def _reach(command: Command, known: set[object], answers: Mapping[Session, Run]) -> float:
    """1 for a program that plays whole games, right or wrong, and near 0 for a stub."""
    outputs: list[bytes] = []
    lengths = []
    for session in TRIAL_GAMES:
        run = command.run(session, live=True)
        lines = 0 if run.output in outputs else run.output.count(b"\n")  # that would be no game
        outputs.append(run.output)
        lengths.append(min(1, lines / answers[session].output.count(b"\n")))
        if run.was_stopped:  # each would cost the whole time limit
            break
    said = {m.kind for output in outputs for m in messages_in(output[:MOST_BYTES])}
    variety = mean(kind in said or kind in known for kind in Kind)
    return _full(variety) * (FOR_STARTING + (1 - FOR_STARTING) * _full(mean(lengths)))


def _full(share: float) -> float:
    return min(1, share / NEARLY_ALL)
