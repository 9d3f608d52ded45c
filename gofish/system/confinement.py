"""Confining a stranger's program with Linux's Landlock. docs/confinement.md says what is refused.

Landlock binds a thread, and every process that the thread starts. So one thread gives up its
rights and starts the programs, while the rest of this process keeps them.
"""

import ctypes
import os
import re
import shutil
import site
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import gettempdir
from typing import TypeVar

from gofish.errors import HarnessError
from gofish.system.folders import IS_INSTALLED, PACKAGE

T = TypeVar("T")

OLDEST_LANDLOCK = 3  # that of Linux 6.2; before it, any file could still be emptied
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
SYSTEM_FOLDERS = ("/bin", "/lib", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/sys", "/usr")
BESIDE_BIN = (  # what a tool needs from the folder in which it is installed
    "*-linux-gnu", "Cellar", "bin", "conf", "include", "lib", "lib64", "libexec", "plugins",
    "pyenv.d", "pyvenv.cfg", "version", "versions",
)  # fmt: skip
VARIABLES = (
    "PATH", "LANG", "LC_ALL", "LC_CTYPE",
    "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS",
    "CLASSPATH", "GOROOT", "JAVA_HOME", "NODE_PATH", "PYENV_VERSION", "PYTHONPATH", "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
)  # fmt: skip
PR_SET_DUMPABLE = 4
CAPABILITIES_VERSION = 0x20080522


def why_not_available() -> str | None:
    """The reason why this system cannot confine a program, if there is one."""
    if sys.platform != "linux":
        return "only Linux has Landlock"
    from py_landlock import LandlockError, get_abi_version

    try:
        return None if get_abi_version() >= OLDEST_LANDLOCK else "Linux is older than 6.2"
    except LandlockError as error:
        return str(error)


class Confinement:
    """The rights of one program. They are fixed by the first `call`.

    It may use the `writable` folders, the first of which is its home, and may read `readable`.
    That starts as the system and its tools, less the user's folders and all that is `private`.
    """

    def __init__(self, writable: Sequence[Path], private: Collection[Path]) -> None:
        checkout = [] if IS_INSTALLED else [PACKAGE.parent]
        users_own = [Path.home(), Path.cwd(), Path(gettempdir())]
        self._private = {path.resolve() for path in (*users_own, *checkout, *private)}
        self._writable = writable
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._is_in_force = False
        self.environment = _environment(home=writable[0])
        self.readable = [PACKAGE]
        self._allow_the_system()

    def allow_what_is_named(self, texts: Iterable[str]) -> None:
        """Let it read each full path in the texts, and run each tool in them."""
        for text in texts:
            pieces = re.split(r"[\s:;,='\"]+(?:-[IL])?", f" {text}")
            for name in (*text.split(os.pathsep), *pieces):
                if name.startswith("/") and os.path.exists(name):  # noqa: PTH110 (it may be long)
                    self._allow(Path(name))
                if (tool := shutil.which(name)) and tool.startswith("/"):
                    self._allow_tool(Path(tool).resolve())

    def call(self, start: Callable[[], T]) -> T:
        """Call a function in the confined thread."""
        if not self._is_in_force:
            self._thread.submit(self._give_up_rights).result()
            self._is_in_force = True
        return self._thread.submit(start).result()

    def close(self) -> None:
        self._thread.shutdown()

    def _allow_the_system(self) -> None:
        settings = [path for path in Path("/etc").iterdir() if _is_for_everyone(path)]
        for path in (*map(Path, SYSTEM_FOLDERS), *settings, Path(site.getusersitepackages())):
            self._allow(path)
        folders = [*os.get_exec_path(), f"{sys.prefix}/bin", f"{sys.base_prefix}/bin"]
        for folder in filter(Path.is_absolute, map(Path, folders)):
            self._allow(folder)
            self._allow_beside(folder)
        self.allow_what_is_named(self.environment.get(name, "") for name in VARIABLES)

    def _allow_tool(self, tool: Path) -> None:
        self._allow(tool)
        self._allow_beside(tool.parent)

    def _allow_beside(self, folder: Path) -> None:
        if folder.name in ("bin", "shims") and folder.parent.resolve() not in self._private:
            for pattern in BESIDE_BIN:
                for path in folder.parent.glob(pattern):
                    self._allow(path)

    def _allow(self, path: Path) -> None:
        self.readable += _without(self._private, path)

    def _give_up_rights(self) -> None:
        from py_landlock import AccessFs, Landlock, LandlockError

        read_a_file = AccessFs.READ_FILE | AccessFs.EXECUTE
        try:
            rules = Landlock(strict=False)  # it refuses TCP and signals too, if the kernel can
            for path in set(self.readable):
                listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
                rules.add_path_rule(path, access=read_a_file | listing)
            rules.add_path_rule(*DEVICES, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
            rules.add_path_rule(*self._writable, access=~AccessFs(0))
            rules.apply()
            _shut_out_of_this_process()
        except (LandlockError, OSError) as error:
            raise HarnessError(f"cannot confine a program: {error}") from None


def _environment(home: Path) -> dict[str, str]:
    found_by_home = {"PYTHONUSERBASE": site.getuserbase(), "RUSTUP_HOME": f"{Path.home()}/.rustup"}
    passed_on = {name: os.environ[name] for name in VARIABLES if name in os.environ}
    return found_by_home | passed_on | {"HOME": str(home), "TMPDIR": str(home)}


def _without(private: Collection[Path], path: Path) -> Iterator[Path]:
    """The path or, as Landlock can only allow, all its parts that hold nothing private."""
    if not os.access(path, os.R_OK) or (path := path.resolve()) in private:
        return
    if not any(path in one.parents for one in private):
        yield path
        return
    for part in path.iterdir():
        if not part.is_symlink():
            yield from _without(private, part)


def _is_for_everyone(path: Path) -> bool:
    return bool(path.lstat().st_mode & stat.S_IROTH)


def _shut_out_of_this_process() -> None:
    """A program shares its confinement with this thread, so Landlock would let it look in here.

    Only root may look into a process that is not dumpable, so the thread drops root's powers too.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    this_thread = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    no_powers = (ctypes.c_uint32 * 6)()
    if libc.prctl(PR_SET_DUMPABLE, ctypes.c_ulong(0)) or libc.capset(this_thread, no_powers):
        raise OSError(os.strerror(ctypes.get_errno()))
