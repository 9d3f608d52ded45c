"""Saved games on disk: where they go, and how none is ever lost."""

import os
import time
from pathlib import Path
from typing import Self

from gofish.errors import RecordError, SettingsError
from gofish.system.files import cause_of, is_protected, read_start, write_atomically
from gofish.system.folders import make_folder, state_folder
from gofish.table.match import Match
from gofish.table.saves import json_format


class SaveFile:
    """The file that one match is written to after every move."""

    def __init__(self, path: Path | None = None, content: bytes | None = None) -> None:
        """With no path, a new file in the state folder. `content` is what the file holds now."""
        self.path = path or _fresh_path()
        self.is_current = content is not None
        """Whether the file holds the match as it stands."""
        self._content = content
        self._has_complained = False

    @classmethod
    def claim(cls, path: Path) -> Self:
        """The file for `--save`, which must be new, or hold a game that is over or not begun."""
        if not os.path.lexists(path):
            return cls(path)
        try:
            match, old = load(path)
        except RecordError as error:
            raise SettingsError(f"will not overwrite {error}") from None
        if is_protected(path):
            raise SettingsError(f"will not overwrite {path}: it is write-protected")
        if match.moves and not match.game.outcome:
            raise SettingsError(
                f"will not overwrite {path}: its game is unfinished; --resume it, or save elsewhere"
            )
        return cls(path, old._content)

    def warning(self) -> str:
        """What a player should know before the first move."""
        if is_protected(self.path):
            return f"{self.path} is write-protected, and will stay as it is."
        return ""

    def save(self, match: Match) -> str | None:
        """Write the match, and return a notice if there is trouble. A failure is told only once."""
        notice = None
        self.is_current = False
        try:
            if is_protected(self.path):
                kept, self.path = self.path, _fresh_path()
                notice = f"{kept} is write-protected, so this game now goes to {self.path}."
            elif self.path.exists() and content_of(self.path) != self._content:
                taken, self.path = self.path, _fresh_path()
                notice = f"Something else changed {taken}, so this game now goes to {self.path}."
            content = json_format.dumps(match)
            make_folder(self.path.parent)
            write_atomically(self.path, content)
            self._content, self.is_current = content, True
        except (OSError, RecordError) as error:
            if not self._has_complained:
                notice = f"Cannot save to {self.path}: {cause_of(error)}. The game goes on."
            self._has_complained = True
        return notice


def load(path: Path) -> tuple[Match, SaveFile]:
    """The match in a file, and the means to go on saving it there."""
    try:
        content = content_of(path)
        return json_format.loads(content), SaveFile(path, content)
    except (OSError, RecordError) as error:
        raise RecordError(f"{path}: {cause_of(error)}") from None


def content_of(path: Path) -> bytes:
    return read_start(path, json_format.MAX_BYTES + 1)


def _fresh_path() -> Path:
    return state_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"
