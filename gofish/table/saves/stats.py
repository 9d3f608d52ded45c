"""Games, wins and streaks, added up from the saved games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len

from gofish.players.computer import LEVELS
from gofish.system.text import counted
from gofish.table.host import Host
from gofish.table.notation import folded
from gofish.table.profiles import YOU
from gofish.table.saves import archive
from gofish.table.saves.archive import GameResult

TALLY_WIDTH = 50  # with its label, the line fits the smallest window


@dataclass
class Record:
    """A shared win counts as a win. `streak` is the wins since the last loss."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0

    def add(self, has_won: bool) -> None:
        self.games += 1
        if has_won:
            self.wins += 1
        self.streak = self.streak + 1 if has_won else 0
        self.best_streak = max(self.best_streak, self.streak)


@dataclass
class Person:
    name: str
    overall: Record = field(default_factory=Record)
    against: dict[str, Record] = field(default_factory=dict)
    """In the games that had a computer of each level."""


class Stats:
    """People are told apart by name. A level wins a game if any computer of that level does."""

    def __init__(self, oldest_first: Iterable[GameResult | str]) -> None:
        self.games = self.unfinished = self.damaged = 0
        self.people: dict[str, Person] = {}
        self.levels: dict[str, Record] = {}
        for result in oldest_first:
            if isinstance(result, str):
                self.damaged += 1
            elif result.winners:
                self._add(result)
            else:
                self.unfinished += 1

    def _add(self, result: GameResult) -> None:
        self.games += 1
        levels = [level for level in LEVELS if level in result.levels]
        for level in levels:
            has_won = any(result.levels[seat] == level for seat in result.winners)
            self.levels.setdefault(level, Record()).add(has_won)
        for seat, name in enumerate(result.names):
            if not result.levels[seat]:
                person = self.people.setdefault(folded(name), Person(name))
                records = [person.against.setdefault(level, Record()) for level in levels]
                for record in (person.overall, *records):
                    record.add(seat in result.winners)


def running_tally(host: Host) -> str:
    """The people's wins so far, with this game counted once wherever it is saved."""
    own = host.file.path.resolve()
    others = [p for p in archive.newest_first() if not (p.name == own.name and p.resolve() == own)]
    earlier = [result for _, result in reversed(archive.entries(others))]
    this = GameResult.of(host.match)
    stats = Stats([*earlier, this])
    return _tally([stats.people[folded(this.names[seat])] for seat in host.match.people])


def _tally(people: Sequence[Person]) -> str:
    if len(people) != 1:
        ranked = sorted(people, key=lambda one: (-one.overall.wins, -one.overall.streak))
        wins = [f"{one.name} {one.overall.wins} of {one.overall.games}" for one in ranked]
        while len(wins) > 1 and cell_len(", ".join(wins)) > TALLY_WIDTH:
            wins.pop()
        label = "Wins so far" if len(wins) == len(people) else "Most wins"
        return f"{label}: {', '.join(wins)}." if people else ""
    name, record = people[0].name, people[0].overall
    streak = f", the last {record.streak} in a row" if record.streak > 1 else ""
    has = "have" if name == YOU else "has"
    return f"{name} {has} won {record.wins} of {counted(record.games, 'game')}{streak}."
