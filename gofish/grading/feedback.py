"""What one student is told: the score, its parts, and the commonest findings."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gofish.grading.grades import Grade
from gofish.grading.hand_in import WAS_CONFINED
from gofish.grading.score import WEIGHTS
from gofish.grading.task import STARTERS_SMELLS, task_lines
from gofish.harness.parity.transcript import session_text
from gofish.harness.programs.build_folder import is_folder_or_archive, path_of
from gofish.harness.programs.headers import as_argument
from gofish.harness.report.findings import Finding
from gofish.harness.report.text_report import (
    compiler_lines,
    findings_lines,
    unsound_lines,
    warning_lines,
)
from gofish.system.text import printable

MOST_FINDINGS = 3
TASK_MET = "The task: all that can be counted is met. The design itself has to be read."
WHERE_TO_RUN = "Run the commands above in your own folder, with your own name for any file."
MEANINGS = {
    "play": "for playing ordinary games rightly, at the weaker of the two levels",
    "wording": "of the right phrases appear somewhere in what it prints",
    "finishing": "of the ordinary games go on for a while, and end with status 0",
    "sessions": "of all sessions match but for white space",
    "exactness": "of all sessions match byte for byte",
}


def feedback_lines(grade: Grade, gofish: str) -> Iterator[str]:
    if grade.not_played == grade.total:
        yield f"No score: it {grade.verdict}."
    else:
        yield f"Score {grade.score:.2f}: {grade.verdict}."
        left_out = f", and {grade.not_played} were not played" if grade.not_played else ""
        yield from (f"{grade.matched} of {grade.total} sessions match{left_out}.", "")
        for (part, share), weight in zip(grade.shares().items(), WEIGHTS, strict=True):
            yield f"  {part:<10} worth {weight:.2f}  {share:4.0%} {MEANINGS[part]}"
    yield from warning_lines(grade.warnings, grade.notes)
    if grade.design:
        yield from ("", *task_lines(grade.task, TASK_MET))
    if set(grade.task or ()) & set(STARTERS_SMELLS):
        yield "`gofish smells` lists the lines."
    yield from unsound_lines(grade.unsound)
    yield from findings_lines(grade.faults, gofish, MOST_FINDINGS)
    yield from compiler_lines(grade.compiler_warnings)
    if len(grade.faults) > MOST_FINDINGS:
        yield from ("", "Mend these first, and then check it again to see the rest.")


class StudentsCheck(NamedTuple):
    """How a student replays a finding. They may have a Mac, where `gofish grade` cannot run."""

    options: Sequence[str] = ()
    build: str | None = None
    run: str | None = None
    is_possible: bool = True
    """False if the teacher gave a reference, which the student does not have."""
    was_confined: bool = False

    @property
    def gofish(self) -> str:
        """The start of each command."""
        return f"{shlex.join(shlex.split(self.build))} && gofish" if self.build else "gofish"

    def replay(self, name: str, finding: Finding) -> list[str] | None:
        if not (self.is_possible and finding.replay and finding.session):
            return None
        argv = ["parity", "--candidate", self.run or _own_copy(name), *self.options]
        return [*argv, "--replay", session_text(finding.session)]


def lines_for_the_student(grade: Grade, check: StudentsCheck) -> Iterator[str]:
    faults = [replace(fault, replay=check.replay(grade.name, fault)) for fault in grade.faults]
    yield from feedback_lines(replace(grade, faults=faults), check.gofish)
    if any(fault.replay for fault in faults):
        yield from ("", WHERE_TO_RUN)
        if check.was_confined:
            yield f"If one shows no difference, the cause may be that here {WAS_CONFINED}."


def as_file(grade: Grade, check: StudentsCheck) -> bytes:
    lines = [f"Feedback on {printable(grade.name)}", "", *lines_for_the_student(grade, check)]
    return "".join(f"{line}\n" for line in lines).encode()


def _own_copy(name: str) -> str:
    """What a hand-in is called in the student's own folder."""
    if not (path := path_of(name)):
        return name
    return "." if is_folder_or_archive(path) else as_argument(Path(path.name))
