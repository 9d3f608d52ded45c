"""Keeping a worker apart, so that it can run other people's code. This is no sandbox."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gofish.system.process_tree import kill_group, kill_marked, kill_session

MARK = "GOFISH_WORKER"
SAFE_PATH = "PYTHONSAFEPATH"  # so that no file in the current folder stands in for Python's own
ADDR_NO_RANDOMIZE, ASK_ONLY = 0x40000, -1


class Isolation(NamedTuple):
    """A worker with repeatable hashes, which prints to stderr and leaves no process behind."""

    token: str

    @classmethod
    def new(cls) -> "Isolation":
        return cls(os.urandom(16).hex())

    @contextmanager
    def starting(self) -> Iterator[None]:
        """The environment in which to start the worker, as a new interpreter."""
        changes = {"PYTHONHASHSEED": "0", SAFE_PATH: "1", MARK: self.token}
        before = {name: os.environ[name] for name in changes if name in os.environ}
        os.environ.update(changes)
        try:
            with _fixed_addresses():
                yield
        finally:
            for name in changes:
                del os.environ[name]
            os.environ.update(before)

    def enter(self) -> None:
        """The worker's first step."""
        del os.environ[SAFE_PATH]
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        sys.unraisablehook = _report_unless_stopped
        if sys.platform != "win32":
            os.setsid()

    def clear_up(self, worker: int) -> None:
        """Kill what the worker started. It and its parent both call this, as either may die."""
        if sys.platform != "win32":
            kill_session(worker)
            kill_marked(f"{MARK}={self.token}")
            if worker != os.getpid():
                kill_group(worker)


def _report_unless_stopped(ignored: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops an error that is raised in a finalizer, and every import runs one.

    A stop that lands there needs no traceback. The parent kills a worker that does not stop.
    """
    if ignored.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(ignored)


@contextmanager
def _fixed_addresses() -> Iterator[None]:
    """Ask Linux to lay out new processes at the same addresses in every run.

    Python 3.11 hashes None by its address, so a set of asks would come in a new order each time.
    `Ask` cannot have a hash of its own: it must hash like the plain tuple that it equals.
    """
    if sys.platform != "linux" or sys.version_info >= (3, 12):
        yield
        return
    import ctypes

    personality = ctypes.CDLL(None).personality
    before = personality(ASK_ONLY)
    personality(before | ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(before)
