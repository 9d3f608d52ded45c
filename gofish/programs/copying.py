"""Making a clean copy of a folder or an archive, with no litter in it."""

import os
import shutil
import sys
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from gofish.programs.kinds import holds_code, is_archive, is_litter
from gofish.system.files import MAX_FILES, files_under
from gofish.system.limits import MIB

MAX_BYTES = 100 * MIB


def clean_copy(path: Path, scratch: Path) -> Path:
    """Copy a file, a folder or an archive's content, and return the folder that it is now in.

    A folder with one archive in it, and no code of its own, stands for that archive. Files keep
    their times, so that make does not take an old build for a new one.
    """
    if path.is_dir():
        top, files = path, files_in(path)
        archives = list(filter(is_archive, files))
        if len(archives) == 1 and not holds_code(top, files):
            return _unpacked(top / archives[0], scratch)
    elif is_archive(path):
        return _unpacked(path, scratch)
    else:
        top, files = path.parent, [Path(path.name)]
    _check_size([(top / file).stat().st_size for file in files])
    root = _new_root(scratch, top.resolve().name)
    for file in files:
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(top / file, root / file)
    return root


def files_in(folder: Path) -> list[Path]:
    """All but the litter, with paths that start inside the folder."""
    return [file.relative_to(folder) for file in files_under(folder, is_litter)]


def _unpacked(path: Path, scratch: Path) -> Path:
    """If all of the archive lies in one folder, that is the root, whatever it is called."""
    _check_size([path.stat().st_size])
    with zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        names = [PurePosixPath(entry.filename.replace("\\", "/")).parts for entry in entries]
        tops = {name[0] for name in names if name and not name[0].startswith(("__MACOSX", "."))}
        has_top = len(tops) == 1 and (*tops,) not in names
        root = _new_root(scratch, min(tops) if has_top else path.stem)
        kept = []
        for entry, name in zip(entries, names, strict=True):
            inside = name[1:] if has_top and name[0] in tops else name
            if inside and not any(map(is_litter, inside)):
                entry.filename = "/".join(inside)
                kept.append(entry)
        _check_size([entry.file_size for entry in kept])
        for entry in kept:
            file = Path(archive.extract(entry, root))  # this never leaves `root`, and makes no link
            file.chmod(0o600 | entry.external_attr >> 16 & 0o100)
            os.utime(file, (time.mktime((*entry.date_time, 0, 0, -1)),) * 2)
    return root


def _new_root(scratch: Path, name: str) -> Path:
    """It keeps its name if Python could import it by that, since it may be a package."""
    is_importable = name.isidentifier() and name not in sys.stdlib_module_names
    root = scratch / (name if is_importable else "work")
    root.mkdir(parents=True)
    return root


def _check_size(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise OSError(f"it holds more than {MAX_FILES} files or {MAX_BYTES // MIB} MiB")
