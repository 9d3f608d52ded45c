"""Reading and writing files with care."""

import errno
import json
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from gofish.errors import HarnessError
from gofish.system.blame import ProgramError

MAX_FILES = MAX_FOLDERS = 2000
STALE_SECONDS = 60
_DRAFT = re.compile(r"\.gofish-(\d{1,9})-[0-9a-f]{16}\.tmp")  # with its writer's process id


class TooLargeError(ProgramError):
    """A folder or an archive holds more than may be listed or copied."""


def read_start(path: Path, limit: int) -> bytes:
    """At most `limit` bytes of an ordinary file. A pipe or a device could keep us waiting."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError("not an ordinary file")
    with path.open("rb") as file:
        return file.read(limit)


def read_whole(path: Path, name: str, most_mebibytes: int) -> bytes:
    """All of an ordinary file, or a `HarnessError` that calls it `name` and gives the cause."""
    limit = most_mebibytes * 1024 * 1024
    try:
        content = read_start(path, limit + 1)
    except OSError as error:
        raise HarnessError(f"cannot read {name}: {cause_of(error)}") from None
    if len(content) > limit:
        raise HarnessError(f"{name} is over {most_mebibytes} MiB")
    return content


def paths_under(folder: Path, is_left_out: Callable[[Path], bool]) -> list[Path]:
    """All that is in a folder and below it, in order and with paths that start inside it.

    Links are followed, unless they lead back to a folder that they lie in. A broken one is listed
    too. A folder that cannot be read is an error.
    """

    def fail(error: OSError) -> None:
        raise error

    paths: list[Path] = []
    file_count = 0
    for parent, folders, files in os.walk(folder, onerror=fail, followlinks=True):
        for names in (folders, files):
            names[:] = [name for name in names if not is_left_out(Path(parent, name))]
            paths += [Path(parent, name).relative_to(folder) for name in names]
        inside = Path(parent).relative_to(folder)
        folders[:] = [name for name in folders if not way_back(folder, inside / name)]
        file_count += len(files)
        if file_count > MAX_FILES or len(paths) > MAX_FILES + MAX_FOLDERS:
            raise TooLargeError(f"it holds more than {MAX_FILES} files or folders")
    return sorted(paths)


def absolute(path: Path | str) -> Path:
    """The full path, with no `..` in it. Its links are not followed."""
    return Path(os.path.abspath(path))  # noqa: PTH100 (pathlib would keep `..`, or follow links)


def way_back(top: Path, path: Path) -> str | None:
    """For a link in `top` that leads back to a folder that it lies in: `.`, `..` and so on."""
    if (top / path).is_symlink() and (top / path).is_dir():
        for folder in path.parents:
            if (top / folder).samefile(top / path):
                return os.path.relpath(folder, path.parent)
    return None


def decoded(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return data.decode(json.detect_encoding(data)).lstrip("\ufeff")


def is_litter(name: str) -> bool:
    """Whether a file is one that macOS or an editor leaves beside the real one."""
    return name.startswith(("._", ".#", "~$"))


def is_protected(path: Path) -> bool:
    """Whether a file is marked read-only. The mark counts even for root, who could ignore it."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file whole: whenever the process dies, it holds the old content or the new."""
    if is_protected(path):  # renaming over it would not fail
        raise PermissionError(errno.EACCES, "it is write-protected", str(path))
    path = Path(os.path.realpath(path))
    _clear_drafts(path.parent)
    draft = path.with_name(f".gofish-{os.getpid()}-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def cause_of(error: Exception) -> str:
    """What went wrong, without the number and the path that an `OSError` adds."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@cache
def _clear_drafts(folder: Path) -> None:
    """Remove what killed writers have left, once in a run."""
    for path in folder.glob(".gofish-*.tmp"):
        with suppress(OSError):
            if (draft := _DRAFT.fullmatch(path.name)) and (
                _has_ended(int(draft[1])) or time.time() - path.lstat().st_mtime > STALE_SECONDS
            ):
                path.unlink()


def _has_ended(process: int) -> bool:
    try:
        if sys.platform != "win32":  # there, this would end it
            os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
