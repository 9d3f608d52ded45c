"""Finding and killing all that a process has started. Only Linux can list processes so."""

import os
import signal
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def members(session: int) -> Iterator[tuple[Path, bytes]]:
    """The folder in /proc and the state of each process in a session."""
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            state, _, _, its_session = (path / "stat").read_bytes().rpartition(b")")[2].split()[:4]
            if int(its_session) == session:
                yield path, state


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def kill_session(leader: int) -> None:
    for path, _ in members(leader):
        _kill(path)


def kill_marked(mark: str) -> None:
    """Kill whatever has inherited `NAME=value` in its environment, in any session."""
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark.encode() in (path / "environ").read_bytes().split(b"\0"):
                _kill(path)


def _kill(path: Path) -> None:
    if int(path.name) != os.getpid():
        with suppress(ProcessLookupError, PermissionError):
            os.kill(int(path.name), signal.SIGKILL)
