"""Where a user's games and caches live, and where our own data does."""

from pathlib import Path

import platformdirs

PRIVATE = 0o700
PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (PACKAGE / "data").is_dir()
DATA = PACKAGE / "data" if IS_INSTALLED else PACKAGE.parent  # with legacy/, golden/ and docs/


def state_folder() -> Path:
    return platformdirs.user_state_path("gofish", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("gofish", appauthor=False)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents. Ours are private, as the XDG specification asks."""
    mode = PRIVATE if folder in (state_folder(), cache_folder()) else 0o777
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(mode, exist_ok=True)
