"""An imitation of macOS, for `make mac`.

With this folder on PYTHONPATH, Python runs this file at every start, in a spawned worker too. The
folder `bin` beside it has the compilers that a Mac calls gcc and g++.
"""

import errno
import io
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

OUR_MODULES = ("gofish", "test_", "conftest", "helpers")


class SysOfAMac(ModuleType):
    """Only our own code is told that this is a Mac. Python's libraries need the truth."""

    @property
    def platform(self) -> str:
        platform: str = vars(self)["platform"]
        is_ours = sys._getframe(1).f_globals.get("__name__", "").startswith(OUR_MODULES)
        return "darwin" if is_ours and platform == "linux" else platform

    @platform.setter
    def platform(self, value: str) -> None:
        vars(self)["platform"] = value


def without_proc(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **options: Any) -> Any:
        if args and isinstance(args[0], str | os.PathLike) and str(args[0]).startswith("/proc/"):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), args[0])
        return function(*args, **options)

    return call


sys.__class__ = SysOfAMac
sys.modules.update(dict.fromkeys(("py_landlock", "pyseccomp")))  # type: ignore[arg-type]
vars(os).pop("sched_getaffinity", None)
io.open, os.stat = without_proc(io.open), without_proc(os.stat)  # which pathlib calls
os.supports_follow_symlinks.add(os.stat)  # or shutil would take the new one to lack that
