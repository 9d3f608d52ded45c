"""Running a program as `program < input` would by hand, but in a fresh copy of its folder."""

import os
import shutil
from dataclasses import dataclass
from functools import cache
from math import inf
from pathlib import Path
from tempfile import mkdtemp

from gofish.harness.compare.command import Command
from gofish.harness.compare.runs import Case, Run
from gofish.harness.compare.working_copy import Snapshot, WorkingCopy
from gofish.system.limits import MIB, Budget
from gofish.system.processes import Launch

MAX_OUTPUT = 64 * MIB  # room for a program that spells out each byte of the largest input


class Desk:
    """Where one process runs both programs. They get the same paths, so none can tell them apart.

    Each snapshot's copy is moved to `current_folder` for a run, and is put away after it.
    """

    def __init__(self, folder: Path) -> None:
        self.current_folder = folder / "run/work"
        self.temporary_folder = folder / "run/tmp"
        self.temporary_folder.mkdir(parents=True)
        self.budget = Budget(inf, folder / "run")
        self._folder = folder
        self._copies: dict[Path, WorkingCopy] = {}
        self._out: Path | None = None

    def copy_of(self, snapshot: Snapshot) -> WorkingCopy:
        """The copy of this snapshot, which is now in `current_folder`."""
        if self._out != snapshot.folder:
            if self._out:
                self.current_folder.rename(self._folder / self._out.name)
            if snapshot.folder in self._copies:
                (self._folder / snapshot.folder.name).rename(self.current_folder)
            else:
                self._copies[snapshot.folder] = WorkingCopy(snapshot, self.current_folder)
            self._out = snapshot.folder
        return self._copies[snapshot.folder]

    def empty_temporary_folder(self) -> None:
        if os.listdir(self.temporary_folder):  # noqa: PTH208 (this is done for every run)
            shutil.rmtree(self.temporary_folder)
            self.temporary_folder.mkdir()


@dataclass(frozen=True)
class CommandInCopy(Command[Case]):
    """A command whose run includes the files that it leaves."""

    snapshot: Snapshot

    def launch_for(self, case: Case, live: bool) -> Launch:
        desk = self._desk
        paths = {"PWD": str(desk.current_folder), "TMPDIR": str(desk.temporary_folder)}
        return self.launch.with_variables(paths)._replace(
            folder=desk.current_folder,
            budget=desk.budget,
            input_is_a_file=True,
            max_output=MAX_OUTPUT,
        )

    def run(self, case: Case, end_input: bool = True, live: bool = False) -> Run:
        copy = self._desk.copy_of(self.snapshot)
        run = super().run(case, end_input, live)
        files = copy.take_changes()
        self._desk.empty_temporary_folder()
        return run if run.fault else run._replace(files=files)

    @property
    def _desk(self) -> Desk:
        return _desk_of(os.getpid(), self.snapshot.folder.parent)


@cache
def _desk_of(process: int, scratch: Path) -> Desk:
    return Desk(Path(mkdtemp(prefix=f"{process}-", dir=scratch)))
