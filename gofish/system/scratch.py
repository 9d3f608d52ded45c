"""A temporary folder for a program, which may leave anything in it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SCRATCH_PREFIX = "gofish-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new folder, which is removed when the `with` ends."""
    folder = TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=parent, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        try:
            folder.cleanup()
        except RecursionError:  # its folders are nested too deeply for Python
            subprocess.run(["rm", "-rf", "--", folder.name], stderr=subprocess.DEVNULL)
