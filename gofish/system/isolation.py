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
    """The worker hashes strings alike in every run, stays off our output, and leaves nothing."""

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
        if sys.platform != "win32":
            os.setsid()

    def clear_up(self, worker: int) -> None:
        """Kill what the worker has started. Both it and its parent do so, in case one is killed."""
        if sys.platform != "win32":
            kill_session(worker)
            kill_marked(f"{MARK}={self.token}")
            if worker != os.getpid():
                kill_group(worker)


@contextmanager
def _fixed_addresses() -> Iterator[None]:
    """Python 3.11 hashes None, and so an `Ask`, by its address. Linux may let that be fixed."""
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
