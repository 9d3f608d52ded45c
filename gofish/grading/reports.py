"""Writing the reports, so that nothing is lost."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from gofish.grading import feedback, gradebook
from gofish.grading.grades import Grade
from gofish.grading.report_files import ReportFiles
from gofish.system.files import cause_of, write_atomically


@dataclass
class Reports:
    """The files of one grading. One that cannot be written costs only itself."""

    files: ReportFiles
    students_check: feedback.StudentsCheck
    with_bom: bool
    gofish: str
    """The command that starts this program on the teacher's machine."""
    with_feedback: set[str] = field(default_factory=set)
    """The hand-ins whose feedback has been written."""
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def write_feedback(self, grade: Grade) -> None:
        path = self.files.feedback.get(grade.name)
        if path and self._write(path, feedback.as_file(grade, self.students_check)):
            self.with_feedback.add(grade.name)

    def write_gradebook(self, grades: Sequence[Grade]) -> None:
        if self.files.csv:
            self._write(self.files.csv, gradebook.as_csv(grades, self.with_bom))
        if self.files.junit:
            self._write(self.files.junit, gradebook.as_junit(grades, self.gofish))

    def _write(self, path: Path, content: bytes) -> bool:
        try:
            if kept := write_report(path, content):
                self.notices.append(f"The earlier {path} is kept as {kept}.")
        except OSError as error:
            self.failures.append(f"cannot write {path}: {cause_of(error)}")
            return False
        return True


def write_report(path: Path, content: bytes) -> Path | None:
    """Write a report. If the file held something else, keep that first, and return where."""
    path.parent.mkdir(parents=True, exist_ok=True)
    earlier = path.read_bytes() if path.exists() else b""
    kept = None
    if earlier and earlier != content:
        numbered = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
        kept = next(name for name in numbered if not os.path.lexists(name))
        write_atomically(kept, earlier)
        shutil.copystat(path, kept)
    write_atomically(path, content)
    return kept
