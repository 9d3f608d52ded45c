"""Finding, watching and killing all that a process has started.

This reads Linux's /proc. Elsewhere it finds nothing, and only a process group can be killed.
"""

import os
import re
import signal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

PROC = Path("/proc")
_MEMORY = re.compile(rb"(?s)\nTgid:\s*(?P<process>\d+).*\nVmRSS:\s*(?P<size>\d+) kB")


def members(leader: int) -> Iterator[int]:
    """The id of each process and thread in the POSIX session that a process leads.

    Ids are given out in order, so only those from the leader's to the newest are tried. The cost
    is then the same however many older processes the machine has.
    """
    try:
        newest = int((PROC / "loadavg").read_text().split()[-1])
        wraps_at = int((PROC / "sys/kernel/pid_max").read_text())
    except OSError:
        return
    for step in range((newest - leader) % wraps_at + 1):
        member = (leader + step) % wraps_at
        with suppress(OSError):
            if member and os.getsid(member) == leader:
                yield member


def children_by_parent() -> defaultdict[int, list[int]]:
    children = defaultdict(list)
    for folder in PROC.glob("[0-9]*"):
        with suppress(OSError):
            _, parent = _state_and_parent((folder / "stat").read_bytes())
            children[parent].append(int(folder.name))
    return children


def is_computing(leader: int) -> bool:
    """Whether any member is running or ready to run, and not waiting for something."""
    for stat in _files(leader, "stat"):
        state, _ = _state_and_parent(stat)
        if state == b"R":
            return True
    return False


def seconds_without_a_core(leader: int) -> float:
    """The longest that any member has been ready to run while the machine was too busy."""
    nanoseconds = [int(stat.split()[1]) for stat in _files(leader, "schedstat")]
    return max(nanoseconds, default=0) / 1e9


def memory_in_use(leader: int) -> int:
    """The resident bytes of all the members. A process's threads share theirs."""
    kilobytes_by_process = {}
    for status in _files(leader, "status"):
        if found := _MEMORY.search(status):
            kilobytes_by_process[found["process"]] = int(found["size"])
    return 1024 * sum(kilobytes_by_process.values())


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def kill_session(leader: int) -> None:
    for member in members(leader):
        kill(member)


def _state_and_parent(stat: bytes) -> tuple[bytes, int]:
    _, _, after_the_name = stat.rpartition(b")")
    state, parent, *_ = after_the_name.split()
    return state, int(parent)


def _files(leader: int, name: str) -> Iterator[bytes]:
    for member in members(leader):
        with suppress(OSError):
            yield (PROC / str(member) / name).read_bytes()


def kill(process: int) -> None:
    is_this_process = (PROC / "self/task" / str(process)).exists()
    if not is_this_process:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(process, signal.SIGKILL)
