"""Confining a stranger's program on Linux. docs/confinement.md says what is refused.

`file_rules` and `call_filter` each bind a thread, and every process that the thread starts. So one
thread gives up its rights and starts the programs, while the rest of this process keeps them.
"""

import ctypes
import os
import site
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

from gofish.errors import HarnessError
from gofish.system.call_filter import filter_this_thread, why_no_seccomp
from gofish.system.file_rules import FileRules, why_no_landlock

T = TypeVar("T")

VARIABLES = (
    "PATH", "LANG", "LC_ALL", "LC_CTYPE",
    "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS",
    "GOROOT", "JAVA_HOME", "PYENV_VERSION", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN",
)  # fmt: skip
PR_SET_DUMPABLE = 4
CAPABILITIES_VERSION = 0x20080522


class ConfinedStage(Enum):
    BUILDING = auto()  # a linker has to set the mode of what it writes
    PLAYING = auto()


def why_not_available() -> str | None:
    """The reason why this system cannot confine a program, if there is one."""
    return why_no_landlock() or why_no_seccomp()


def variables_passed_on() -> dict[str, str]:
    """Those of the user's that compilers and runtimes need. A confined program has another HOME."""
    found_by_home = {"RUSTUP_HOME": f"{Path.home()}/.rustup"}
    return found_by_home | {name: os.environ[name] for name in VARIABLES if name in os.environ}


def environment_in(home: Path) -> dict[str, str]:
    own = {"HOME": str(home), "TMPDIR": str(home), "PYTHONUSERBASE": site.getuserbase()}
    return variables_passed_on() | own


class Confinement:
    """A thread that has only the rights of one stage, under the rules as they are now."""

    def __init__(self, rules: FileRules, stage: ConfinedStage) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        try:
            self.call(lambda: filter_this_thread(may_change_modes=stage == ConfinedStage.BUILDING))
            self.call(rules.bind_this_thread)
            self.call(_shut_out_of_this_process)
        except OSError as error:
            raise HarnessError(f"cannot confine a program: {error}") from None

    def call(self, start: Callable[[], T]) -> T:
        """Call a function in the confined thread."""
        return self._thread.submit(start).result()

    def close(self) -> None:
        self._thread.shutdown()


def _shut_out_of_this_process() -> None:
    """A program shares its confinement with this thread, so Landlock would let it look in here.

    Only root may look into a process that is not dumpable, so the thread drops root's powers too.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    this_thread = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    no_powers = (ctypes.c_uint32 * 6)()
    if libc.prctl(PR_SET_DUMPABLE, ctypes.c_ulong(0)) or libc.capset(this_thread, no_powers):
        raise OSError(os.strerror(ctypes.get_errno()))
