"""All the games in the state folder, and how each one ended.

Only playing a save through tells that, and thousands would take seconds. So the answers are cached,
by each file's content. The saves stay the only store: without the cache, things are merely slower.
"""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from gofish.errors import RecordError
from gofish.system.files import cause_of, is_litter, write_atomically
from gofish.system.folders import cache_folder, make_folder, state_folder
from gofish.table.match import Match
from gofish.table.saves import json_format, save_file

RECENT = 20  # so many of the newest are looked at before the cache is
BATCH = 250
CACHE = "results-1"


class Result(NamedTuple):
    """An unfinished game has no winners."""

    names: Sequence[str]
    levels: Sequence[str | None]
    winners: Sequence[int]

    @classmethod
    def of(cls, match: Match) -> "Result":
        names, _, levels = zip(*match.profiles, strict=True)
        return cls(names, levels, match.game.outcome.winners if match.game.outcome else ())


Entry = tuple[Path, Result | str]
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
    paths = newest_first()[:among]
    for path, result in _lazily(paths):
        if isinstance(result, str):
            warn(f"Skipping {path}: {result}")
        elif bool(result.winners) == is_finished:
            return path
    kind = "finished" if is_finished else "unfinished"
    raise RecordError(f"there is no {kind} game in {state_folder()}")


def entries(paths: Sequence[Path], may_fork: bool = True) -> list[Entry]:
    """What is in each file. The cache then holds just these."""
    cached, results, unread, keys = _load_cache(), dict[str, Result | str](), {}, []
    for path in paths:
        try:
            content = save_file.content_of(path)
            keys.append(key := blake2b(content, digest_size=12).hexdigest())
        except OSError as error:
            keys.append(key := str(path))
            results[key] = cause_of(error)
            continue
        if key in cached:
            results[key] = cached[key]
        else:
            unread[key] = content
    results.update(zip(unread, _played_through(list(unread.values()), may_fork), strict=True))
    if unread:
        _save_cache({key: one for key, one in results.items() if isinstance(one, Result)})
    return [(path, results[key]) for path, key in zip(paths, keys, strict=True)]


def _lazily(paths: Sequence[Path]) -> Iterator[Entry]:
    for path in paths[:RECENT]:
        try:
            yield path, _results_in([save_file.content_of(path)])[0]
        except OSError as error:
            yield path, cause_of(error)
    if paths[RECENT:]:
        yield from entries(paths)[RECENT:]


def _played_through(contents: Sequence[bytes], may_fork: bool) -> list[Result | str]:
    if len(contents) <= BATCH or not may_fork:
        return _results_in(contents)
    from gofish.system.workers import all_cores, results_in_order  # slow to import

    batches = [contents[at : at + BATCH] for at in range(0, len(contents), BATCH)]
    return [one for batch in results_in_order(_results_in, batches, all_cores()) for one in batch]


def _results_in(contents: Sequence[bytes]) -> list[Result | str]:
    results: list[Result | str] = []
    for content in contents:
        try:
            results.append(Result.of(json_format.loads(content)))
        except RecordError as error:
            results.append(str(error))
    return results


def _is_a_save(name: str) -> bool:
    return name.endswith(".json") and not is_litter(name)


def _changed_at(file: "os.DirEntry[str]") -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0


def _load_cache() -> dict[str, Result]:
    """Its first line is a digest of the rest, so a cache that has been damaged is not believed."""
    with suppress(OSError):
        digest, _, text = (cache_folder() / CACHE).read_bytes().partition(b"\n")
        if digest == blake2b(text).hexdigest().encode():
            return {key: Result(*fields) for key, fields in json.loads(text).items()}
    return {}


def _save_cache(results: dict[str, Result]) -> None:
    text = json.dumps(results).encode()
    with suppress(OSError):
        make_folder(cache_folder())
        write_atomically(cache_folder() / CACHE, blake2b(text).hexdigest().encode() + b"\n" + text)
