"""Reading and writing files with care."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path


def read_start(path: Path, limit: int) -> bytes:
    """At most `limit` bytes of an ordinary file. A pipe or a device could keep us waiting."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError("not an ordinary file")
    with path.open("rb") as file:
        return file.read(limit)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file whole: whenever the process dies, it holds the old content or the new."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".gofish-{os.urandom(8).hex()}.tmp")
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


def cause_of(error: Exception) -> str:
    """What went wrong, without the number and the path that an `OSError` adds."""
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
