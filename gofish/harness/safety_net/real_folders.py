"""Seeing whether a run has changed the user's real files, where no comparison would notice."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gofish.harness.programs.build_folder import path_of
from gofish.harness.safety_net.programs import ComparedProgram, words_in
from gofish.harness.safety_net.survey import survey_of
from gofish.system.files import TooLargeError, read_start

COVERAGE_COUNTS = ("*.gcda", "*.profraw", ".coverage", ".coverage.*")

Stamps = dict[Path, tuple[int, int] | None]


class RealFolders:
    """The current folder and each program's, as last seen. One that is too large is not watched."""

    def __init__(self, programs: Sequence[ComparedProgram], inputs: Path) -> None:
        self._inputs = inputs.resolve()
        self._stamps: dict[Path, Stamps] = {}
        folders = {folder for program in programs for folder in _folders_near(program)}
        elsewhere = [folder for folder in folders if not folder.is_relative_to(Path.cwd())]
        for folder in (Path.cwd(), *elsewhere):
            with suppress(TooLargeError, OSError):
                self._stamps[folder] = self._stamps_in(folder)

    def new_changes(self) -> list[Path]:
        """What has been written, made or removed since they were last seen."""
        changed: set[Path] = set()
        for folder, before in self._stamps.items():
            try:
                after = self._stamps[folder] = self._stamps_in(folder)
            except (TooLargeError, OSError):
                changed.add(folder)
            else:
                changed |= {path for path, _ in before.items() ^ after.items()}
        return sorted(path for path in changed if not any(map(path.match, COVERAGE_COUNTS)))

    def _stamps_in(self, folder: Path) -> Stamps:
        stamps: Stamps = {}
        for path in (folder / one for one in survey_of(folder, self._inputs).copied):
            info = path.stat()
            stamps[path] = None if path.is_dir() else (info.st_size, info.st_mtime_ns)
        return stamps


def _folders_near(program: ComparedProgram) -> list[Path]:
    """Where it may write outside its copy: beside itself, and at any full path that it is given."""
    named = [path_of(word) for word in words_in(program.arguments) if word.startswith("/")]
    paths = [path for path in named if path and path.name and (path.is_file() or path.is_dir())]
    if _is_the_users_own(program.path):
        paths.append(program.path)
    return [path if path.is_dir() else path.parent for path in map(Path.resolve, paths)]


def _is_the_users_own(program: Path) -> bool:
    """A script, or anything that is not installed on the PATH."""
    if str(program.parent) not in os.get_exec_path():
        return True
    with suppress(OSError):
        return read_start(program, 2) == b"#!"
    return False
