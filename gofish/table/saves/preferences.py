"""How a family likes to play, and remembering that from one day to the next."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from gofish.engine.rules import Rules
from gofish.errors import GoFishError
from gofish.system.files import read_start, write_atomically
from gofish.system.folders import make_folder, state_folder
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.pace import NORMAL, Pace
from gofish.table.profiles import seating_notice
from gofish.table.saves.json_format import fields_of, rules_from
from gofish.table.saves.save_file import SaveFile

MAX_BYTES = 64 * 1024
MAX_DECLINED = 50
VERSION = 1
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Setup(NamedTuple):
    """All that the new-game dialog asks."""

    rules: Rules
    entries: tuple[str, ...]
    pace: Pace = NORMAL
    is_open: bool = False
    has_answers: bool = False

    @classmethod
    def of(cls, match: Match) -> Self:
        pace = match.pace or NORMAL
        return cls(match.game.rules, match.entries, pace, match.is_open, match.has_answers)

    def deal(self) -> Host:
        match = Match.start(self.rules, self.entries)
        match.pace, match.is_open, match.has_answers = self.pace, self.is_open, self.has_answers
        notices = seating_notice(self.entries), match.notice_on_answers()
        return Host(match, SaveFile(), " ".join(filter(None, notices)))


@dataclass
class Preferences:
    """The last new-game form, and the games turned down. Trouble with their file is ignored."""

    setup: Setup | None = None
    declined: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> Self:
        try:
            fields = json.loads(read_start(_path(), MAX_BYTES))
            if fields["version"] != VERSION:
                return cls()
            setup = fields["setup"] and Setup(
                rules_from(fields["setup"]["rules"]),
                tuple(map(str, fields["setup"]["players"])),
                Pace.parse(fields["setup"]["pace"]),
                fields["setup"]["open"] is True,
                fields["setup"].get("answer") is True,
            )
            if setup:
                Match.start(setup.rules, setup.entries)  # fails if it cannot be dealt
            return cls(setup or None, list(map(str, fields["declined"])))
        except (OSError, GoFishError, *_MALFORMED):
            return cls()

    def has_declined(self, host: Host) -> bool:
        return _mark(host) in self.declined

    def save(self) -> None:
        setup = self.setup and {
            "rules": fields_of(self.setup.rules),
            "players": self.setup.entries,
            "pace": str(self.setup.pace),
            "open": self.setup.is_open,
            "answer": self.setup.has_answers,
        }
        fields = {"version": VERSION, "setup": setup, "declined": self.declined[-MAX_DECLINED:]}
        with suppress(OSError):
            make_folder(state_folder())
            write_atomically(_path(), json.dumps(fields, indent=2).encode())


def remember(setup: Setup) -> None:
    preferences = Preferences.load()
    preferences.setup = setup
    preferences.save()


def decline(host: Host) -> None:
    """Do not offer this game again, unless more moves are made in it."""
    preferences = Preferences.load()
    preferences.declined.append(_mark(host))
    preferences.save()


def _mark(host: Host) -> str:
    return f"{host.file.path.name} after {len(host.match.moves)}"


def _path() -> Path:
    return state_folder() / "preferences"
