"""Copying a hand-in, which may be zipped, into its scratch folder."""

import os
import shutil
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from gofish.parity.sources import MAX_FILES, files_in, is_litter
from gofish.system.limits import MIB
from gofish.system.processes import StartError

MAX_BYTES = 100 * MIB


def copy_of(path: Path, scratch: Path) -> Path:
    """Copy a file, a folder or a zip's content, and return the folder that it is now in.

    Files keep their times, so that make does not take an old build for a new one.
    """
    if is_zip(path):
        return unpacked(path, scratch)
    top = path if path.is_dir() else path.parent
    files = files_in(path) if path.is_dir() else [path]
    _check_size([file.stat().st_size for file in files])
    root = scratch / (top.resolve().name if path.is_dir() else "")
    root.mkdir(parents=True, exist_ok=True)
    for file in files:
        target = root / file.relative_to(top)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, target)
    return root


def unpacked(path: Path, scratch: Path) -> Path:
    """Unpack a zip. If all of it lies in one folder, that is the one returned."""
    _check_size([path.stat().st_size])
    root = scratch / path.stem.strip(".")
    root.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path) as archive:
        entries = []
        for entry in archive.infolist():
            entry.filename = entry.filename.replace("\\", "/")  # as Windows may write it
            if not (entry.is_dir() or any(map(is_litter, PurePosixPath(entry.filename).parts))):
                entries.append(entry)
        _check_size([entry.file_size for entry in entries])
        for entry in entries:
            file = Path(archive.extract(entry, root))  # this never leaves `root`, and makes no link
            file.chmod(0o600 | entry.external_attr >> 16 & 0o100)
            os.utime(file, (time.mktime((*entry.date_time, 0, 0, -1)),) * 2)
    inside = list(root.iterdir())
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else root


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _check_size(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise StartError(f"it holds more than {MAX_FILES} files or {MAX_BYTES // MIB} MiB")
