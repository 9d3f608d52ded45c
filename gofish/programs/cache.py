"""Keeping what has been compiled, for as long as neither it nor its sources change."""

import hashlib
import json
import tempfile
import time
from collections.abc import Callable, Collection
from pathlib import Path

from gofish.errors import BuildError
from gofish.system.folders import make_folder


def cached(
    folder: Path, recipe: object, build: Callable[[Path], Collection[Path]], root: Path = Path()
) -> tuple[Path, set[Path]]:
    """The file in `folder` for a recipe, and the files in `root` that it was made from.

    If need be, `build` writes the first and returns the others. Beside it lies a list of the
    digests of them all. So a build is also made again if it has been damaged, as by a full disk.
    """
    target = folder / hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]
    listing = target.with_suffix(".json")
    if listed := _unchanged_files(listing, root):
        return target, listed - {target}
    try:
        make_folder(folder)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft, started = Path(scratch, "draft"), time.time()
            sources = set(build(draft))
            digests = {str(path): _digest(root / path) for path in sources}
            digests[str(target)] = _digest(draft)
            draft.replace(target)
        if all((root / path).stat().st_mtime <= started for path in sources):  # not edited since
            listing.write_text(json.dumps(digests))
    except OSError as error:
        raise BuildError(f"cannot build in {folder}: {error}") from None
    return target, sources


def _unchanged_files(listing: Path, root: Path) -> set[Path]:
    """All the files in a listing, or none if any has changed."""
    try:
        digests = json.loads(listing.read_bytes())
        if all(_digest(root / path) == digest for path, digest in digests.items()):
            return set(map(Path, digests))
    except (OSError, ValueError):
        pass
    return set()


def _digest(path: Path) -> str:
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()} {path.stat().st_mode:o}"
