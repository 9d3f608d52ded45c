"""Making a clean copy of a folder or an archive, without what tools have left in it."""

import gzip
import os
import shutil
import stat
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gofish.harness.programs.finding import archives_for_code
from gofish.harness.programs.kinds import (
    CMAKE_CACHE,
    is_archive,
    is_code,
    is_hidden_or_left_by_tools,
)
from gofish.system.blame import ProgramError
from gofish.system.files import MAX_FILES, TooLargeError, paths_under, way_back
from gofish.system.limits import MIB

MAX_BYTES = 100 * MIB
MAX_TAR_BYTES = 1000 * MIB  # with all that is left out, which must still be read


class PackingError(ProgramError):
    """An archive that cannot be unpacked, or a link that stands in place of a file."""


def clean_copy(path: Path, scratch: Path) -> Path:
    """Copy a file, a folder or an archive's content, and return the folder that it is now in.

    A folder with one archive in it, and no code of its own, stands for that archive. Files keep
    their times, so that make does not take an old build for a new one.
    """
    if path.is_dir():
        top, paths = path, paths_under(path, _is_left_out)
        files = [one for one in paths if (top / one).is_file()]
        _refuse_links_out(top, files)
        archives = archives_for_code(top, files)
        if len(archives) == 1:
            return _unpacked(top / archives[0], scratch)
    elif is_archive(path):
        return _unpacked(path, scratch)
    else:
        top, paths = path.parent, [Path(path.name)]
        files = paths
    check_size([(top / file).stat().st_size for file in files])
    root = _new_root(scratch, top.resolve().name)
    for file in files:
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(top / file, root / file)
    for link in paths:
        if target := way_back(top, link):
            (root / link).parent.mkdir(parents=True, exist_ok=True)
            (root / link).symlink_to(target)
    return root


def files_in(folder: Path) -> list[Path]:
    """All but what is hidden or left by tools, with paths that start inside the folder."""
    return [path for path in paths_under(folder, _is_left_out) if (folder / path).is_file()]


def _refuse_links_out(folder: Path, files: Sequence[Path]) -> None:
    """Refuse a link out of the folder, by which a copy would take in somebody else's file."""
    top = folder.resolve()
    for file in files:
        if not (top / file).resolve().is_relative_to(top):
            raise PackingError(f"{file} is a link to a file outside it; put the file itself there")


def _is_left_out(path: Path) -> bool:
    return is_hidden_or_left_by_tools(path.name) or (path / CMAKE_CACHE).is_file()


class Member(NamedTuple):
    """A file or a link in an archive."""

    name: str
    size: int
    mode: int
    is_link: bool
    time: float
    open: Callable[[], IO[bytes] | None]


def _unpacked(path: Path, scratch: Path) -> Path:
    check_size([path.stat().st_size])
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as zipped:
                return _written(list(_in_zip(zipped)), path, scratch)
        with tarfile.open(path) as tarred:
            return _written(list(_in_tar(tarred)), path, scratch)
    except NotImplementedError:
        cause = "it is packed by an unusual method, such as Deflate64"
    except RuntimeError:
        cause = "it has a password"
    except (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError):
        cause = "it is damaged, or is no archive"
    raise PackingError(f"{cause}; it must be packed again, as an ordinary zip")


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")  # as Windows may write it
        when, opener = time.mktime((*entry.date_time, 0, 0, -1)), partial(archive.open, entry)
        if not name.endswith("/"):
            mode = entry.external_attr >> 16
            yield Member(name, entry.file_size, mode, stat.S_ISLNK(mode), when, opener)


def _in_tar(archive: tarfile.TarFile) -> Iterator[Member]:
    _read_to_the_end(archive)
    for entry in archive:
        is_link = entry.issym() or entry.islnk()
        if entry.isfile() or is_link:
            opener = partial(archive.extractfile, entry)
            yield Member(entry.name, entry.size, entry.mode, is_link, entry.mtime, opener)


def _read_to_the_end(archive: tarfile.TarFile) -> None:
    """Read all of an archive: gzip tests its checksum at the end, where `tarfile` does not go."""
    while archive.fileobj.read(MIB):
        if archive.fileobj.tell() > MAX_TAR_BYTES:
            raise TooLargeError(f"it unpacks to more than {MAX_TAR_BYTES // MIB} MiB")


def _written(members: Sequence[Member], archive: Path, scratch: Path) -> Path:
    """Unpack the members. If they all lie in one folder, that is the root, whatever its name."""
    by_path = {PurePosixPath(member.name.lstrip("/")): member for member in members}
    top = _only_folder(list(by_path))
    if top:
        inside = [path for path in by_path if path.is_relative_to(top)]
        by_path = {path.relative_to(top): by_path[path] for path in inside}
    wanted = _without_left_out(list(by_path))
    check_size([by_path[path].size for path in wanted])
    root = _new_root(scratch, top or archive.name.partition(".")[0])
    for path in wanted:
        member, file = by_path[path], root / path
        if member.is_link:  # it is never unpacked, and code must not go missing in silence
            if is_code(Path(path)):
                raise PackingError(f"{path} is a link; put the file itself there")
            continue
        content = member.open()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.read(member.size) if content else b"")
        file.chmod(0o700 if member.mode & stat.S_IXUSR else 0o600)
        os.utime(file, (member.time, member.time))
    return root


def _only_folder(paths: Sequence[PurePosixPath]) -> str | None:
    """The folder that holds all of an archive, if there is one."""
    shown = [path for path in paths if not str(path).startswith(("__MACOSX", "."))]
    tops = {path.parts[0] for path in shown}
    has_loose_file = any(len(path.parts) == 1 for path in shown)
    return tops.pop() if len(tops) == 1 and not has_loose_file else None


def _without_left_out(paths: Sequence[PurePosixPath]) -> list[PurePosixPath]:
    """As `_is_left_out` does in a folder. `..` is a hidden name too, so no path leaves the root."""
    cmake_folders = {path.parent for path in paths if path.name == CMAKE_CACHE}
    cmake_folders.discard(PurePosixPath())  # the root itself is never left out
    return [
        path
        for path in paths
        if cmake_folders.isdisjoint(path.parents)
        and not any(map(is_hidden_or_left_by_tools, path.parts))
    ]


def _new_root(scratch: Path, name: str) -> Path:
    """The folder for a copy. It keeps its name if it could be a Python package by that name."""
    root = scratch / (name if name.isidentifier() else "work")
    root.mkdir(parents=True)
    return root


def check_size(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES:
        raise TooLargeError(f"it holds more than {MAX_FILES} files")
    if sum(sizes) > MAX_BYTES:
        raise TooLargeError(f"it holds more than {MAX_BYTES // MIB} MiB")
