"""Which files a confined program may use, as rules for Linux's Landlock."""

import os
import re
import shutil
import site
import stat
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import gettempdir

import platformdirs

from gofish.system.folders import IS_INSTALLED, PACKAGE

OLDEST_LANDLOCK = 3  # that of Linux 6.2; before it, any file could still be emptied
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
SYSTEM_FOLDERS = ("/bin", "/lib", "/lib64", "/nix", "/proc", "/sbin", "/sys", "/usr")
SYSTEM_SETTINGS = Path("/etc")
BESIDE_BIN = (  # what a tool needs from the folder in which it is installed
    "*-linux-gnu", "Cellar", "bin", "conf", "include", "lib", "lib64", "libexec", "plugins",
    "pyenv.d", "pyvenv.cfg", "version", "versions",
)  # fmt: skip
BESIDE_A_NAMED_TOOL = (*BESIDE_BIN, "share")


def why_no_landlock() -> str | None:
    try:
        from py_landlock import LandlockError, get_abi_version
    except ImportError:
        return "only Linux has Landlock"
    try:
        return None if get_abi_version() >= OLDEST_LANDLOCK else "Linux is older than 6.2"
    except LandlockError as error:
        return str(error)


class FileRules:
    """A program may use the `writable` folders, and read what is in `readable`.

    That holds resolved paths, and starts as the system, the tools on the PATH and gofish, less the
    user's folders and all that is `private`.
    """

    def __init__(self, writable: Sequence[Path], private: Collection[Path]) -> None:
        self._writable = writable
        self._private = {path.resolve() for path in (*_users_folders(), *private)}
        self.readable = [PACKAGE]
        for public in _public_parts(SYSTEM_SETTINGS.resolve()):
            self.readable += _without(self._private, public)
        for name in (*SYSTEM_FOLDERS, site.getusersitepackages()):
            self._allow(Path(name))
        folders = [*os.get_exec_path(), f"{sys.prefix}/bin", f"{sys.base_prefix}/bin"]
        for folder in filter(Path.is_absolute, map(Path, folders)):
            self._allow(folder)
            self._allow_beside(folder, BESIDE_BIN)

    def allow_what_is_named(self, texts: Iterable[str]) -> None:
        """Let it read each full path in the texts, and run each tool in them."""
        for text in texts:
            pieces = re.split(r"[\s:;,='\"]+(?:-[IL])?", f" {text}")
            for name in (*text.split(os.pathsep), *pieces):
                if name.startswith("/") and os.path.exists(name):  # noqa: PTH110 (it may be long)
                    self._allow(Path(name))
                if (tool := shutil.which(name)) and tool.startswith("/"):
                    self._allow(Path(tool))
                    self._allow_beside(Path(tool).resolve().parent, BESIDE_A_NAMED_TOOL)

    def hide(self, folder: Path) -> None:
        """Take a folder out of what has been allowed so far."""
        self.readable = [part for path in set(self.readable) for part in _without([folder], path)]

    def bind_this_thread(self) -> None:
        from py_landlock import AccessFs, Landlock, LandlockError

        read_a_file = AccessFs.READ_FILE | AccessFs.EXECUTE
        try:
            rules = Landlock(strict=False)  # it refuses signals too, if the kernel can
            for path in set(self.readable):
                listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
                rules.add_path_rule(path, access=read_a_file | listing)
            rules.add_path_rule(*DEVICES, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
            rules.add_path_rule(*self._writable, access=~AccessFs(0))
            rules.apply()
        except LandlockError as error:
            raise OSError(str(error)) from None

    def _allow_beside(self, folder: Path, patterns: Sequence[str]) -> None:
        if folder.name in ("bin", "shims") and folder.parent.resolve() not in self._private:
            for pattern in patterns:
                for path in folder.parent.glob(pattern):
                    self._allow(path)

    def _allow(self, path: Path) -> None:
        self.readable += _without(self._private, Path(os.path.realpath(path)))


def _users_folders() -> list[Path]:
    home = Path.home()
    data = [home / "share", home / ".local/share", platformdirs.user_data_path()]
    checkout = [] if IS_INSTALLED else [PACKAGE.parent]  # it holds answers
    return [home, Path.cwd(), Path(gettempdir()), *data, *checkout]


def _without(private: Collection[Path], path: Path) -> Iterator[Path]:
    """A resolved path or, as Landlock can only allow, all its parts that hold nothing private."""
    if path in private or not os.access(path, os.R_OK):
        return
    if not any(one.parts[: len(path.parts)] == path.parts for one in private):
        yield path
        return
    for part in _parts_of(path):
        yield from _without(private, part)


def _public_parts(path: Path) -> list[Path]:
    """The path if everyone may read all that is in it, or else the parts of which that holds."""
    mode = path.stat().st_mode
    if not stat.S_ISDIR(mode):
        return [path] if mode & stat.S_IROTH else []
    if not (mode & stat.S_IROTH and mode & stat.S_IXOTH and os.access(path, os.R_OK | os.X_OK)):
        return []
    parts = _parts_of(path)
    public = [found for part in parts for found in _public_parts(part)]
    return [path] if public == parts else public


def _parts_of(folder: Path) -> list[Path]:
    """What is in a folder, but for links: Landlock goes by what a link leads to."""
    with os.scandir(folder) as entries:
        return [folder / entry.name for entry in entries if not entry.is_symlink()]
