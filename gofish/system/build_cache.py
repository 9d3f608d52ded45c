"""Keeping what has been compiled, for as long as neither it nor its sources change."""

import hashlib
import json
import tempfile
import time
from collections.abc import Callable, Collection
from pathlib import Path

from gofish.errors import BuildError
from gofish.system.folders import cache_folder, make_folder


def cached(name: str, recipe: object, build: Callable[[Path], Collection[Path]]) -> Path:
    """The file for a recipe. If need be, `build` writes it and returns the files that it read.

    Beside it lies a list of the digests of all those files and of itself. So a build is also made
    again if it has been damaged, as by a crash or a full disk.
    """
    folder = cache_folder()
    target = folder / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    listing = folder / f"{target.name}.json"
    if _is_unchanged(listing):
        return target
    try:
        make_folder(folder)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft, started = Path(scratch, name), time.time()
            sources = build(draft)
            digests = {str(path): _digest(path) for path in sources} | {str(target): _digest(draft)}
            draft.replace(target)
        if all(path.stat().st_mtime <= started for path in sources):  # not edited meanwhile
            listing.write_text(json.dumps(digests))
    except OSError as error:
        raise BuildError(f"cannot build {name} in {folder}: {error}") from None
    return target


def _is_unchanged(listing: Path) -> bool:
    try:
        digests = json.loads(listing.read_bytes())
        return all(_digest(Path(path)) == digest for path, digest in digests.items())
    except (OSError, ValueError):
        return False


def _digest(path: Path) -> str:
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()} {path.stat().st_mode:o}"
