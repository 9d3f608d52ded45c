"""Seeing whether a run has changed the user's real files, where no comparison would notice."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gofish.harness.programs.build_folder import path_of
from gofish.harness.safety_net.programs import ComparedProgram
from gofish.harness.safety_net.survey import survey_of
from gofish.system.files import TooLargeError, read_start

COVERAGE_COUNTS = ("*.gcda", "*.profraw", ".coverage", ".coverage.*")

Stamps = dict[Path, tuple[int, int] | None]


class RealFolders:
    """The current folder and each script's, as last seen. One that is too large is not watched."""

    def __init__(self, programs: Sequence[ComparedProgram], inputs: Path) -> None:
        self._inputs = inputs.resolve()
        self._stamps: dict[Path, Stamps] = {}
        folders = {folder for program in programs for folder in _folders_of_scripts(program)}
        elsewhere = [folder for folder in folders if not folder.is_relative_to(Path.cwd())]
        for folder in (Path.cwd(), *elsewhere):
            with suppress(TooLargeError, OSError):
                self._stamps[folder] = self._stamps_in(folder)

    def take_changes(self) -> list[Path]:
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


def _folders_of_scripts(program: ComparedProgram) -> list[Path]:
    """Where it may write beside itself. A command's script is a full path among its arguments."""
    if program.path.is_dir():
        return [program.path.resolve()]
    named = [path_of(word) for word in program.arguments if word.startswith("/")]
    scripts = [path for path in named if path and path.is_file()]
    with suppress(OSError):
        if program.path.suffix.lower() == ".py" or read_start(program.path, 2) == b"#!":
            scripts.append(program.path)
    return [script.resolve().parent for script in scripts]
