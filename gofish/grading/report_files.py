"""Where the reports go: never over anyone's work. See docs/grading.md."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gofish.errors import SettingsError
from gofish.harness.programs.build_folder import path_of
from gofish.system.files import is_protected
from gofish.system.text import printable

FEEDBACK_SUFFIX = ".feedback.txt"
MAX_NAME_BYTES = 200  # which leaves room for a digest, the suffix and a number, within 255
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]+')  # on some system
_REPORT_NAME = re.compile(r"(?is).*\.(feedback(\.\d+)?\.txt|csv|xml)")


class ReportFiles(NamedTuple):
    csv: Path | None
    junit: Path | None
    feedback: dict[str, Path]
    """The file for each hand-in, by its name."""


def report_files(
    csv: Path | None, junit: Path | None, feedback_folder: Path | None, names: Sequence[str]
) -> ReportFiles:
    """Work out and check every file that grading the hand-ins with these names will write.

    If the name is forgotten, as in `--csv class/*`, a student's work stands in its place. So what
    is there already must be named as a report is, or be empty and not lie beside the hand-ins.
    """
    class_folders = {path.absolute().parent.resolve() for path in map(path_of, names) if path}
    feedback = {}
    if feedback_folder:
        _check_feedback_folder(feedback_folder, class_folders)
        feedback = _feedback_files(feedback_folder, names)
    for path, suffix in ((csv, ".csv"), (junit, ".xml")):
        if path:
            _check_report(path, suffix, class_folders)
            if not path.parent.is_dir() and path.parent != feedback_folder:
                raise SettingsError(f"cannot write {path}: its folder is missing")
    files = [*filter(None, (csv, junit)), *set(feedback.values())]
    uses = Counter(file.resolve() for file in files)
    for file in files:
        if feedback_folder and feedback_folder.resolve().is_relative_to(file.resolve()):
            raise SettingsError(f"{file} cannot be both a report and a folder for feedback")
        if uses[file.resolve()] > 1:
            raise SettingsError(f"will not overwrite {file} with a second report")
        _check_writable(file)
    return ReportFiles(csv, junit, feedback)


def _check_report(path: Path, suffix: str, class_folders: set[Path]) -> None:
    if not path.is_file() or path.suffix.lower() == suffix:
        return
    if path.stat().st_size or path.absolute().parent.resolve() in class_folders:
        raise SettingsError(
            f"will not overwrite {path}, which may be a student's work; name a new file, or one"
            f" that ends in {suffix}"
        )


def _check_feedback_folder(folder: Path, class_folders: set[Path]) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise SettingsError(f"will not write feedback into {folder}, which is no folder")
    names = sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith("."))
    others = [name for name in names if not _REPORT_NAME.fullmatch(name)]
    if folder.absolute().parent.resolve() in class_folders:
        may_be_work = bool(others) or not any(map(_is_feedback, names))
    else:
        may_be_work = bool(others) and not any(map(_is_feedback, names))
    if may_be_work:
        content = f"holds {others[0]}" if others else "lies beside the hand-ins"
        raise SettingsError(
            f"will not write feedback into {folder}, which {content} and so may be a student's"
            " work; name a new folder"
        )


def _is_feedback(name: str) -> bool:
    return name.endswith(FEEDBACK_SUFFIX)


def _check_writable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise SettingsError(f"cannot write {path}: it is not an ordinary file")
    if is_protected(path):
        raise SettingsError(f"will not overwrite {path}: it is write-protected")
    folder = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise SettingsError(f"cannot write {path}: {folder} is read-only, or is no folder")


def _feedback_files(folder: Path, names: Sequence[str]) -> dict[str, Path]:
    """Each hand-in's file. A digest tells apart names that are cut short or alike."""
    titles = {name: _title(name, folder.resolve()) for name in names}
    stems = {
        title: _NOT_IN_A_NAME.sub("-", printable(title)).strip(".-") for title in titles.values()
    }
    uses = Counter(stem.casefold() for stem in stems.values())
    for title, stem in stems.items():
        if not stem or uses[stem.casefold()] > 1 or len(stem.encode()) > MAX_NAME_BYTES:
            digest = hashlib.sha256(os.fsencode(title)).hexdigest()[:8]
            stems[title] = f"{_shortened(stem) or 'submission'}-{digest}"
    return {name: folder / f"{stems[titles[name]]}{FEEDBACK_SUFFIX}" for name in names}


def _title(name: str, feedback_folder: Path) -> str:
    """A hand-in's path, from where it parts from the feedback's. A command is its own title."""
    if not (path := path_of(name)):
        return name
    path = path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
    return str(path.relative_to(os.path.commonpath([path.parent, feedback_folder])))


def _shortened(stem: str) -> str:
    """A long name without its middle, since the student's name may stand at either end."""
    encoded, half = stem.encode(), MAX_NAME_BYTES // 2
    if len(encoded) <= MAX_NAME_BYTES:
        return stem
    return (encoded[:half] + b"-" + encoded[-half:]).decode(errors="ignore")
