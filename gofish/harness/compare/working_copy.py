"""A fresh copy of a folder for each run, and the changes that a run makes in it."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gofish.harness.compare.runs import Files

NOT_COMPARED = "__pycache__"  # which Python writes of its own accord


class Snapshot(NamedTuple):
    """A folder as each run is to find it. No program runs here."""

    folder: Path
    digests: dict[str, bytes]


class WorkingCopy:
    """One process's copy of a snapshot. After a run, only what has changed is copied again."""

    def __init__(self, snapshot: Snapshot, folder: Path) -> None:
        self.folder = folder
        self._snapshot = snapshot
        shutil.copytree(snapshot.folder, folder, symlinks=True)
        self._stamps = _stamps_in(folder)

    def take_changes(self) -> Files:
        """What the last run has left. The copy is then made as it was."""
        before, after = self._stamps, _stamps_in(self.folder)
        if after == before:
            return Files({}, self._snapshot.digests)
        touched = sorted(name for name in before | after if before.get(name) != after.get(name))
        changes = {
            name: _content(self.folder / name) if name in after else None for name in touched
        }
        for name in touched:
            if name in after:  # a path that is gone may now lead through a link, out of the copy
                _remove(self.folder / name)
        self._restore(name for name in touched if name in before)
        self._stamps = _stamps_in(self.folder)
        return Files(changes, self._snapshot.digests)

    def _restore(self, names: Iterable[str]) -> None:
        for name in names:
            original, copy = self._snapshot.folder / name, self.folder / name
            if os.path.lexists(copy):  # it came back with its folder
                continue
            if name.endswith("/"):
                shutil.copytree(original, copy, symlinks=True)
            else:
                shutil.copy2(original, copy, follow_symlinks=False)


def take_snapshot(origin: Path, paths: Sequence[Path], folder: Path) -> Snapshot:
    """Copy the files and folders with these paths in `origin`, which must be resolved.

    A link to another of them stays a link. Any other link becomes what it leads to, so that no
    run can write through it.
    """
    copied = {origin / path for path in paths}
    links: set[Path] = set()
    for path in paths:
        if not links.isdisjoint(path.parents):
            continue
        target = Path(os.path.realpath(origin / path))
        if (origin / path).is_symlink() and target in copied:
            (folder / path).symlink_to(os.path.relpath(target, origin / path.parent))
            links.add(path)
        elif (origin / path).is_dir():
            (folder / path).mkdir()
        elif (origin / path).is_file():
            shutil.copy2(origin / path, folder / path)
    contents = ((name, _content(folder / name)) for name in _stamps_in(folder))
    return Snapshot(folder, {name: hashlib.sha256(data).digest() for name, data in contents})


def _stamps_in(folder: Path | str, prefix: str = "") -> dict[str, object]:
    """For all that is in a folder, something that changes when it does. A folder ends in `/`."""
    stamps: dict[str, object] = {}
    descriptor = os.open(folder, os.O_RDONLY)  # from which a file is found sooner than by its path
    try:
        for name in os.listdir(descriptor):  # noqa: PTH208
            info = os.lstat(name, dir_fd=descriptor)
            if not stat.S_ISDIR(info.st_mode):
                stamps[prefix + name] = info.st_mtime_ns, info.st_ctime_ns, info.st_size
            elif name != NOT_COMPARED:
                stamps[f"{prefix}{name}/"] = info.st_mode
                stamps |= _stamps_in(f"{folder}/{name}", f"{prefix}{name}/")
    finally:
        os.close(descriptor)
    return stamps


def _content(path: Path) -> bytes:
    if path.is_symlink():
        return b"a link to " + bytes(path.readlink())
    return path.read_bytes() if path.is_file() else b""


def _remove(path: Path) -> None:
    with suppress(FileNotFoundError):  # it went with its folder
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
