"""Where a user's games and caches live."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

PRIVATE = 0o700


def state_folder() -> Path:
    return _folder(platformdirs.user_state_path, "XDG_STATE_HOME")


def cache_folder() -> Path:
    return _folder(platformdirs.user_cache_path, "XDG_CACHE_HOME")


def make_folder(folder: Path) -> None:
    """With its parents. Ours are for their user alone, as the XDG specification asks."""
    mode = PRIVATE if folder in (state_folder(), cache_folder()) else 0o777
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(mode, exist_ok=True)


def _folder(find: Callable[..., Path], variable: str) -> Path:
    if not Path(os.environ.get(variable, os.sep)).is_absolute():
        del os.environ[variable]  # the specification says to ignore a relative one
    return find("gofish", appauthor=False)
