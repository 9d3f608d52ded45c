"""`gofish stats`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from rich.cells import cell_len

from gofish.players.computer import LEVELS
from gofish.system.folders import state_folder
from gofish.system.text import counted, printable
from gofish.table.saves import archive
from gofish.table.saves.stats import Record, Stats

EXAMPLES = """\
examples:
  gofish stats
  gofish stats --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="report as JSON")


def run(args: Namespace) -> int:
    entries = archive.entries(archive.newest_first())
    stats = Stats(result for _, result in reversed(entries))
    if args.json:
        print(json.dumps(_as_json(stats), indent=2))
        return 0
    where = printable(str(state_folder()))
    print(f"{counted(stats.games, 'finished game').capitalize()} in {where}", end="")
    print(f", and {stats.unfinished} unfinished." if stats.unfinished else ".")
    if stats.games:
        _print_table(stats)
    if damaged := [(path, cause) for path, cause in entries if isinstance(cause, str)]:
        path, cause = damaged[0]
        newest = printable(f"{path.name}: {cause}")
        print(f"\nSkipped {counted(len(damaged), 'damaged file')}. The newest is {newest}")
    return 0


def _as_json(stats: Stats) -> dict[str, object]:
    players = [
        {"name": person.name, **asdict(person.overall), "against": asdict(person)["against"]}
        for person in stats.people.values()
    ]
    levels = {level: asdict(record) for level, record in stats.levels.items()}
    counts = {"games": stats.games, "unfinished": stats.unfinished, "damaged": stats.damaged}
    return {**counts, "players": players, "levels": levels}


def _print_table(stats: Stats) -> None:
    rows: list[tuple[str, Record]] = []
    for person in sorted(stats.people.values(), key=lambda person: -person.overall.games):
        rows.append((person.name, person.overall))
        rows += [(f"  against {at}", person.against[at]) for at in LEVELS if at in person.against]
    rows += [(f"cpu:{level}", stats.levels[level]) for level in LEVELS if level in stats.levels]
    width = max(cell_len(label) for label, _ in rows)
    print(f"\n{'':{width}}  games   wins  share  streak  best streak")
    for label, one in rows:
        print(
            f"{label}{' ' * (width - cell_len(label))} {one.games:6} {one.wins:6}"
            f" {one.wins / one.games:6.0%} {one.streak:7} {one.best_streak:12}"
        )
