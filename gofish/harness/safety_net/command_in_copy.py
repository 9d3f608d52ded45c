"""Running a program as `program < input` would by hand, but in a fresh copy of its folder."""

import os
import shutil
from dataclasses import dataclass
from functools import cache
from math import inf
from pathlib import Path
from tempfile import mkdtemp

from gofish.harness.compare.command import Command
from gofish.harness.compare.runs import Case, Fault, Files, Run
from gofish.harness.safety_net.working_copy import Snapshot, WorkingCopy, size_of, stamps_in
from gofish.system.limits import DISK_CAP, MIB, Budget, Limit
from gofish.system.processes import Launch

MAX_OUTPUT = 64 * MIB  # room for a program that spells out each byte of the largest input


class RunFolder:
    """Where one process runs both programs, so that a path which they print is the same for both.

    The tree that is in use lies in `run/copy`. If there is another, it is parked meanwhile.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._root = folder / "run/copy"
        self._above_tmpdir = folder / "run/scratch"
        self._tmpdir = self._above_tmpdir / "tmp"
        self._tmpdir.mkdir(parents=True)
        self._with_empty_tmpdir = stamps_in(self._above_tmpdir)
        self._input_file = (folder / "input").open("w+b", buffering=0)
        self._budget = Budget(inf, folder / "run")
        self._copies: dict[str, WorkingCopy] = {}
        self._in_use = ""

    def started_here(self, launch: Launch, place: Path) -> Launch:
        """The launch, made to start at that place in the tree."""
        folder = self._root / place
        return launch.with_variables({"PWD": str(folder), "TMPDIR": str(self._tmpdir)})._replace(
            folder=folder, budget=self._budget, input_file=self._input_file, max_output=MAX_OUTPUT
        )

    def use_copy_of(self, snapshot: Snapshot) -> None:
        name = snapshot.root.name
        if name == self._in_use:
            return
        if self._in_use:
            self._root.rename(self._folder / self._in_use)
        if name in self._copies:
            (self._folder / name).rename(self._root)
        else:
            self._copies[name] = WorkingCopy(snapshot, self._root)
        self._in_use = name

    def collect_and_restore(self) -> Files | None:
        """The files that the last run left, or None if they fill the disk's limit.

        All is then made ready for the next run.
        """
        temporary = stamps_in(self._above_tmpdir)
        if temporary != self._with_empty_tmpdir:
            shutil.rmtree(self._above_tmpdir)
            self._tmpdir.mkdir(parents=True)
        room = DISK_CAP - size_of(temporary)
        files = self._copies[self._in_use].collect_and_restore(room)
        return files if room > 0 else None


@dataclass(frozen=True)
class CommandInCopy(Command[Case]):
    """A command whose run includes the files that it leaves."""

    snapshot: Snapshot
    scratch: Path
    """Where each process makes its `RunFolder`."""

    def launch_for(self, case: Case, live: bool) -> Launch:
        return _run_folder(os.getpid(), self.scratch).started_here(self.launch, self.snapshot.place)

    def run(self, case: Case, end_input: bool = True, live: bool = False) -> Run:
        folder = _run_folder(os.getpid(), self.scratch)
        folder.use_copy_of(self.snapshot)
        run = super().run(case, end_input, live)
        files = folder.collect_and_restore()
        if files is None:  # a quick run can end before the limits are next looked at
            return run._replace(status=None, fault=Fault.DISK, limit=Limit.DISK)
        return run if run.fault else run._replace(files=files)


@cache
def _run_folder(process: int, scratch: Path) -> RunFolder:
    return RunFolder(Path(mkdtemp(prefix=f"{process}-", dir=scratch)))
