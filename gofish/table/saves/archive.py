"""All the games in the state folder, and how each one ended.

A save holds only the moves, so its result is found by playing them again. For thousands of saves
that takes seconds, so results are cached under a digest of each file. The cache is safe to delete.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from gofish.errors import RecordError
from gofish.system.files import cause_of, is_litter, write_atomically
from gofish.system.folders import cache_folder, make_folder, state_folder
from gofish.table.match import Match
from gofish.table.saves import json_format, save_file

CACHE = "results-1"


class GameResult(NamedTuple):
    """An unfinished game has no winners."""

    names: Sequence[str]
    levels: Sequence[str | None]
    winners: Sequence[int]

    @classmethod
    def of(cls, match: Match) -> "GameResult":
        names, _, levels = zip(*match.profiles, strict=True)
        return cls(names, levels, match.game.outcome.winners if match.game.outcome else ())


Entry = tuple[Path, GameResult | str]
"""A file, and how its game ended or else what is wrong with it."""


def newest_first() -> list[Path]:
    folder = state_folder()
    try:
        with os.scandir(folder) as found:
            dated = [(_changed_at(file), file.name) for file in found if _is_a_save(file.name)]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise RecordError(f"cannot read the state folder {folder}: {cause_of(error)}") from None
    return [folder / name for _, name in sorted(dated, reverse=True)]


def newest(is_finished: bool, warn: Callable[[str], object], among: int | None = None) -> Path:
    """The newest game that is, or is not, finished, looking at the newest `among` files."""
    for path, result in entries(newest_first()[:among]):
        if isinstance(result, str):
            warn(f"Skipping {path}: {result}")
        elif bool(result.winners) == is_finished:
            return path
    kind = "finished" if is_finished else "unfinished"
    raise RecordError(f"there is no {kind} game in {state_folder()}")


def entries(paths: Sequence[Path]) -> list[Entry]:
    """What is in each file."""
    cache = _load_cache()
    known = len(cache)
    found = [(path, _result_in(path, cache)) for path in paths]
    if len(cache) > known:
        _save_cache(cache)
    return found


def _result_in(path: Path, cache: dict[str, GameResult]) -> GameResult | str:
    """How a file's game ended, or what is wrong with it. A new result is added to the cache."""
    try:
        content = save_file.content_of(path)
        key = blake2b(content, digest_size=12).hexdigest()
        if key not in cache:
            cache[key] = GameResult.of(json_format.loads(content))
    except (OSError, RecordError) as error:
        return cause_of(error)
    return cache[key]


def _is_a_save(name: str) -> bool:
    return name.endswith(".json") and not is_litter(name)


def _changed_at(file: "os.DirEntry[str]") -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0


def _load_cache() -> dict[str, GameResult]:
    """The file's first line is a digest of the rest. If they disagree, the cache is ignored."""
    with suppress(OSError):
        digest, _, text = (cache_folder() / CACHE).read_bytes().partition(b"\n")
        if digest == blake2b(text).hexdigest().encode():
            return {key: GameResult(*fields) for key, fields in json.loads(text).items()}
    return {}


def _save_cache(results: dict[str, GameResult]) -> None:
    text = json.dumps(results).encode()
    with suppress(OSError):
        make_folder(cache_folder())
        write_atomically(cache_folder() / CACHE, blake2b(text).hexdigest().encode() + b"\n" + text)
