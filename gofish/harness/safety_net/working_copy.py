"""A fresh copy of a folder for each run, and the changes that a run makes in and above it.

A copy lies below empty folders with the names of those above the real one. So whatever a run
writes to `../` or beyond is still inside the tree that is kept here.
"""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gofish.harness.compare.runs import Files
from gofish.harness.safety_net.survey import PYTHONS_CACHE, Survey
from gofish.system.files import way_back

Stamp = tuple[int, int, int]  # a size, and two more numbers that change when the content does


class Snapshot(NamedTuple):
    """A tree as each run is to find it. No program runs here."""

    root: Path
    place: Path
    """Where the copied folder lies in it."""
    digests: dict[str, bytes]

    @property
    def folder(self) -> Path:
        return self.root / self.place


class WorkingCopy:
    """One process's copy of a snapshot. After a run, only what has changed is copied again."""

    def __init__(self, snapshot: Snapshot, root: Path) -> None:
        self._root = root
        self._snapshot = snapshot
        shutil.copytree(snapshot.root, root, symlinks=True)
        self._stamps = stamps_in(root)

    def collect_and_restore(self, room: int) -> Files | None:
        """What the last run has left, or None if that fills `room`. All is then put as it was."""
        before, after = self._stamps, stamps_in(self._root)
        if after == before:
            return Files({}, self._snapshot.digests)
        touched = sorted(name for name in before | after if before.get(name) != after.get(name))
        files = None
        if size_of(after) < room:
            changes = {
                _as_the_run_sees_it(name, self._snapshot.place): (
                    _content(self._root / name) if name in after else None
                )
                for name in touched
            }
            files = Files(changes, self._snapshot.digests)
        for name in touched:
            if name in after:  # a path that is gone may now lead through a link, out of the copy
                _remove(self._root / name)
        self._restore(name for name in touched if name in before)
        self._stamps = stamps_in(self._root)
        return files

    def _restore(self, names: Iterable[str]) -> None:
        for name in names:
            original, copy = self._snapshot.root / name, self._root / name
            if os.path.lexists(copy):  # it came back with its folder
                continue
            if name.endswith("/"):
                shutil.copytree(original, copy, symlinks=True)
            else:
                shutil.copy2(original, copy, follow_symlinks=False)


def take_snapshot(survey: Survey, root: Path, place: Path) -> Snapshot:
    """Copy what the survey says into `root / place`.

    A link to something else that is copied stays a link. Any other link becomes what it leads to,
    so that no run can write through it.
    """
    origin, folder = survey.origin, root / place
    folder.mkdir(parents=True)
    copied = {origin / path for path in survey.copied}
    links: set[Path] = set()
    for path in sorted([*survey.copied, *survey.linked]):
        original, copy = origin / path, folder / path
        if not links.isdisjoint(path.parents):
            continue
        if path in survey.linked:
            copy.symlink_to(original)
        elif original.is_symlink() and original.resolve() in copied:
            copy.symlink_to(os.path.relpath(original.resolve(), original.parent))
            links.add(path)
        elif target := way_back(origin, path):
            copy.symlink_to(target)
        elif original.is_dir():
            copy.mkdir()
        else:
            shutil.copy2(original, copy)
    digests = {
        _as_the_run_sees_it(name, place): hashlib.sha256(_content(root / name)).digest()
        for name in stamps_in(root)
    }
    return Snapshot(root, place, digests)


def stamps_in(folder: Path | str, prefix: str = "") -> dict[str, Stamp]:
    """A stamp for all that is in one of our own folders. A folder's name ends in `/`.

    A folder that a run has locked is opened again, once its mode has been noted.
    """
    stamps: dict[str, Stamp] = {}
    descriptor = os.open(folder, os.O_RDONLY)  # from which a file is found sooner than by its path
    try:
        for name in os.listdir(descriptor):  # noqa: PTH208
            info = os.lstat(name, dir_fd=descriptor)
            if not stat.S_ISDIR(info.st_mode):
                stamps[prefix + name] = info.st_size, info.st_mtime_ns, info.st_ctime_ns
                continue
            if info.st_mode & stat.S_IRWXU != stat.S_IRWXU:
                os.chmod(name, stat.S_IRWXU, dir_fd=descriptor)
            if name != PYTHONS_CACHE:
                stamps[f"{prefix}{name}/"] = 0, info.st_mode, 0
                stamps |= stamps_in(f"{folder}/{name}", f"{prefix}{name}/")
    finally:
        os.close(descriptor)
    return stamps


def size_of(stamps: dict[str, Stamp]) -> int:
    return sum(size for size, _, _ in stamps.values())


def _as_the_run_sees_it(name: str, place: Path) -> str:
    if (inside := name.removeprefix(f"{place}/")) not in (name, ""):
        return inside
    return os.path.relpath(name, place) + ("/" if name.endswith("/") else "")


def _content(path: Path) -> bytes:
    if path.is_symlink():
        return b"a link to " + bytes(path.readlink())
    if not path.is_file():
        return b""
    if not os.access(path, os.R_OK):
        path.chmod(stat.S_IRUSR)
    return path.read_bytes()


def _remove(path: Path) -> None:
    with suppress(FileNotFoundError):  # it went with its folder
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
