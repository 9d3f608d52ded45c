"""Running a program as `program < input` would by hand, but in a fresh copy of its folder."""

import os
import shutil
from dataclasses import dataclass
from functools import cache
from math import inf
from pathlib import Path
from tempfile import mkdtemp

from gofish.harness.compare.command import Command
from gofish.harness.compare.runs import Case, Files, Run
from gofish.harness.compare.working_copy import Snapshot, WorkingCopy
from gofish.system.limits import MIB, Budget
from gofish.system.processes import Launch

MAX_OUTPUT = 64 * MIB  # room for a program that spells out each byte of the largest input


class RunFolder:
    """Where one process runs both programs, so that a path which they print is the same for both.

    The copy that is in use lies in `current_folder`. If there is another, it is parked meanwhile.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._current_folder = folder / "run/work"
        self._temporary_folder = folder / "run/tmp"
        self._temporary_folder.mkdir(parents=True)
        self._input_file = (folder / "input").open("w+b", buffering=0)
        self._budget = Budget(inf, folder / "run")
        self._copies: dict[str, WorkingCopy] = {}
        self._in_use = ""

    def started_here(self, launch: Launch) -> Launch:
        """The launch, made to start here."""
        paths = {"PWD": str(self._current_folder), "TMPDIR": str(self._temporary_folder)}
        return launch.with_variables(paths)._replace(
            folder=self._current_folder,
            budget=self._budget,
            input_file=self._input_file,
            max_output=MAX_OUTPUT,
        )

    def use_copy_of(self, snapshot: Snapshot) -> None:
        name = snapshot.folder.name
        if name == self._in_use:
            return
        if self._in_use:
            self._current_folder.rename(self._folder / self._in_use)
        if name in self._copies:
            (self._folder / name).rename(self._current_folder)
        else:
            self._copies[name] = WorkingCopy(snapshot, self._current_folder)
        self._in_use = name

    def take_files(self) -> Files:
        """The files that the last run left. All is then made ready for the next."""
        self._temporary_folder.mkdir(exist_ok=True)  # the run may have removed it
        if os.listdir(self._temporary_folder):  # noqa: PTH208 (this is done for every run)
            shutil.rmtree(self._temporary_folder)
            self._temporary_folder.mkdir()
        return self._copies[self._in_use].take_changes()


@dataclass(frozen=True)
class CommandInCopy(Command[Case]):
    """A command whose run includes the files that it leaves."""

    snapshot: Snapshot
    scratch: Path
    """Where each process makes its `RunFolder`."""

    def launch_for(self, case: Case, live: bool) -> Launch:
        return _run_folder(os.getpid(), self.scratch).started_here(self.launch)

    def run(self, case: Case, end_input: bool = True, live: bool = False) -> Run:
        folder = _run_folder(os.getpid(), self.scratch)
        folder.use_copy_of(self.snapshot)
        run = super().run(case, end_input, live)
        files = folder.take_files()
        return run if run.fault else run._replace(files=files)


@cache
def _run_folder(process: int, scratch: Path) -> RunFolder:
    return RunFolder(Path(mkdtemp(prefix=f"{process}-", dir=scratch)))
