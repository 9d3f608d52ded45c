"""Limits on the time, the memory and the disk space that other programs may use."""

import errno
import os
import resource
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from gofish.errors import HarnessError
from gofish.system import process_tree
from gofish.system.blame import ProgramError

MIB = 1024 * 1024
OUTPUT_CAP = MIB
DISK_CAP = 256 * MIB
ROOM_FOR_A_BUILD = 16 * MIB
POLL_SECONDS = 0.05
MOST_EXCUSED = 10  # times the limit, for waiting on a busy machine


class Limit(Enum):
    TIME = auto()
    OUTPUT = auto()
    MEMORY = auto()
    DISK = auto()


class OutOfBudgetError(ProgramError):
    """A `Budget` is spent, so no further program is started."""


@dataclass
class Budget:
    """What many runs may use between them: time, and the space in their folder."""

    seconds_left: float
    folder: Path
    next_look: float = 0

    def is_folder_full(self) -> bool:
        """Whether the folder has reached its cap. That is slow, so it looks only now and then."""
        if time.monotonic() < self.next_look:
            return False
        size = 0
        for parent, _, names in os.walk(self.folder):
            for name in names:
                with suppress(OSError):
                    size += os.lstat(f"{parent}/{name}").st_size
        if size < DISK_CAP:
            self.next_look = time.monotonic() + POLL_SECONDS
        return size >= DISK_CAP


class Deadline:
    """A limit on a process's time. It leaves out our own pauses, and its waiting for a core."""

    def __init__(
        self, seconds: float, process: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.used = 0.0
        self._excused = 0.0
        self._seconds = seconds
        self._process = process
        self._clock = clock
        self._asked_at = self._clock()

    def has_passed(self) -> bool:
        """Whether time is up. Ask every `POLL_SECONDS`: a much longer gap is a pause, as Ctrl-Z."""
        now = self._clock()
        self.used += min(now - self._asked_at, 2 * POLL_SECONDS)
        self._asked_at = now
        if self.used >= self._seconds + self._excused:
            waited = process_tree.seconds_without_a_core(self._process)
            self._excused = min(waited, MOST_EXCUSED * self._seconds)
        return self.used >= self._seconds + self._excused


class Watch:
    """All the limits on one process. `passed` is the one that it has gone beyond, if any.

    Memory is what is really in use. Java, Node and sanitizers reserve far more than they use, so
    the system's own cap on the address space would stop them.
    """

    def __init__(
        self, process: int, seconds: float, megabytes: int | None, budget: Budget | None = None
    ) -> None:
        self.passed: Limit | None = None
        self._process = process
        self._megabytes = megabytes
        self._budget = budget
        self._deadline = Deadline(seconds, process)
        self._next_look = POLL_SECONDS

    def may_go_on(self) -> bool:
        if self._deadline.has_passed():
            self.passed = self.passed or Limit.TIME
        elif self._deadline.used >= self._next_look:
            self._next_look = self._deadline.used + POLL_SECONDS
            self._look(process_tree.memory_in_use(self._process) if self._megabytes else 0)
        return self.passed is None

    def note_exit(self, usage: resource.struct_rusage, status: int) -> None:
        """A short run may pass a limit between two looks, so its peak of memory is checked too.

        A new process inherits our own peak, so only a larger one can be the program's.
        """
        if self._budget and status > 128:  # as a shell ends, if its child was stopped by the cap
            self._budget.next_look = 0
        is_its_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        self._look(peak if is_its_own else 0)

    def charge_budget(self) -> None:
        if self._budget:
            self._budget.seconds_left -= self._deadline.used

    def _look(self, memory: int) -> None:
        if self._megabytes and memory > self._megabytes * MIB:
            self.passed = Limit.MEMORY
        elif self._budget and self._budget.is_folder_full():
            self.passed = Limit.DISK


def require_room(folder: Path) -> None:
    """Raise if the folder has no room for a build. Writing to it finds a quota too."""
    noise = os.urandom(MIB)  # which no file system can compress
    try:
        with TemporaryFile(dir=folder) as file:
            for _ in range(ROOM_FOR_A_BUILD // MIB):
                file.write(noise)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise HarnessError(
                f"the disk is full: make room in {gettempdir()}, or name another folder in TMPDIR"
            ) from None


def cap_file_sizes() -> None:
    """Cap each file that this process or its children write anywhere, and forbid core dumps."""
    for kind, cap in ((resource.RLIMIT_FSIZE, DISK_CAP), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(kind, (cap, cap))
