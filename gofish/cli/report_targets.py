"""A report is written only where there is nothing, or an earlier report of the same kind."""

import os
from collections.abc import Callable
from pathlib import Path

from gofish.errors import SettingsError
from gofish.grading.feedback import is_feedback
from gofish.grading.gradebook import is_csv_report, is_junit_report
from gofish.system.files import cause_of, is_protected, read_start

ENOUGH_TO_TELL = 16 * 1024


def check_targets(csv: Path | None, junit: Path | None, feedback: Path | None, work: str) -> None:
    """Refuse before the grading, and make the folder for the feedback. `work` is any hand-in."""
    if csv and junit and os.path.realpath(csv) == os.path.realpath(junit):
        raise SettingsError(f"will not overwrite {csv} with a second report")
    if feedback:
        _check_folder(feedback)
    for path, is_earlier_report in ((csv, is_csv_report), (junit, is_junit_report)):
        if path:
            _check_file(path, is_earlier_report, Path(work))


def _check_file(path: Path, is_earlier_report: Callable[[bytes], bool], work: Path) -> None:
    if path.exists() and not path.is_file():
        raise SettingsError(f"cannot write {path}: it is not an ordinary file")
    if is_protected(path):
        raise SettingsError(f"will not overwrite {path}: it is write-protected")
    if not os.access(path.parent, os.W_OK):
        raise SettingsError(f"cannot write {path}: its folder is missing or read-only")
    start = read_start(path, ENOUGH_TO_TELL) if path.exists() else b""
    may_be_work = path.exists() and path.suffix and path.suffix == work.suffix  # even if empty
    if (start or may_be_work) and not is_earlier_report(start):
        raise SettingsError(
            f"will not overwrite {path}, which is no earlier report of that kind; name a new file"
        )


def _check_folder(folder: Path) -> None:
    """It may hold reports of any kind, but nobody's work, such as an empty repository."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError as error:
        raise SettingsError(f"cannot make the folder {folder}: {cause_of(error)}") from None
    for entry in entries or folder.glob(".git"):
        start = read_start(entry, ENOUGH_TO_TELL) if entry.is_file() else b""
        if not (is_feedback(start) or is_csv_report(start) or is_junit_report(start)):
            raise SettingsError(
                f"will not write feedback into {folder}, which holds {entry.name}; name a new one"
            )
