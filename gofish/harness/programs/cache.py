"""Keeping what has been built, for as long as it is built from the same things."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar, cast

from gofish.errors import BuildError
from gofish.system.files import cause_of
from gofish.system.folders import cache_folder, make_folder
from gofish.system.scratch import SCRATCH_PREFIX

T = TypeVar("T")

SEAL_SIZE = hashlib.sha256().digest_size
EXECUTABLE = 0o755
# For a cache that cannot be written, the folder that stands in for it until this process ends.
_stand_ins: dict[Path, TemporaryDirectory[str]] = {}


def cached(slot: object, recipe: object, build: Callable[[], T]) -> T:
    """What `build` returns. It is called only if the slot does not hold that already.

    A slot is a file with one result, under a seal: the digest of the recipe and the result. So a
    result is built again if its recipe has changed, and also if the file has been damaged.
    """
    file = _folder() / f"{_short_digest(repr(slot).encode())}.build"
    with suppress(OSError):
        stored = file.read_bytes()
        seal, content = stored[:SEAL_SIZE], stored[SEAL_SIZE:]
        if seal == _seal(recipe, content):
            return cast(T, pickle.loads(content))
    result = build()
    content = pickle.dumps(result)
    _write(file.name, _seal(recipe, content) + content)
    return result


def as_cached_file(content: bytes) -> Path:
    """An executable file with this content, which stays where it is."""
    file = _folder() / _short_digest(content)
    with suppress(OSError):
        if file.read_bytes() == content and file.stat().st_mode & EXECUTABLE == EXECUTABLE:
            return file
    return _write(file.name, content)


def _folder() -> Path:
    stand_in = _stand_ins.get(cache_folder())
    return Path(stand_in.name) if stand_in else cache_folder()


def _write(name: str, content: bytes) -> Path:
    """Another check may be reading the file, so it is replaced whole."""
    folder = _folder()
    try:
        make_folder(folder)
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(content)
            draft.chmod(EXECUTABLE)
            return draft.replace(folder / name)
    except OSError as error:
        if cache_folder() in _stand_ins:
            raise BuildError(f"cannot build in {folder}: {cause_of(error)}") from None
    _stand_ins[cache_folder()] = TemporaryDirectory(prefix=SCRATCH_PREFIX)
    return _write(name, content)


def _seal(recipe: object, content: bytes) -> bytes:
    return hashlib.sha256(repr(recipe).encode() + content).digest()


def _short_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
