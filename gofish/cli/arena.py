"""`gofish arena`."""

import json
import time
from argparse import ArgumentParser, Namespace
from math import ceil

from gofish.arena.contest import Contest
from gofish.cli.options import add_number, seed_number, word
from gofish.cli.rule_options import add_rule_options, chosen_rules
from gofish.engine.chance import seed_or_fresh
from gofish.system.text import printable
from gofish.system.workers import MAX_JOBS, all_cores
from gofish.table.narration import title

EXAMPLES = """\
examples:
  gofish arena expert pro
  gofish arena expert pro pro pro --rules standard --games 20000
  gofish arena ./mybot.py:MyBot legacy --json"""
DEFAULT_GAMES = 1000
MAX_GAMES = 100_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="+", metavar="PLAYER", help="a level, legacy, or ./file.py:Class")
    add_number(parser, "--games", (1, MAX_GAMES), "rounded up to whole deals", DEFAULT_GAMES)
    add("--seed", type=seed_number, metavar="N", help="repeat a contest")
    add_number(parser, "--jobs", (1, MAX_JOBS), "processes, one for each core", all_cores())
    add("--json", action="store_true", help="report as JSON")
    add_rule_options(parser)


def run(args: Namespace) -> int:
    names = [name.strip() if ":" in name else word(name) for name in args.players]
    contest = Contest(chosen_rules(args), names, seed_or_fresh(args.seed))
    contest.check()
    deals = ceil(args.games / contest.games_in_a_deal)
    started = time.perf_counter()
    win_rates = contest.run(deals, args.jobs)
    games = deals * contest.games_in_a_deal
    speed = games / (time.perf_counter() - started)
    rows = [
        (name, win_rate.rate, *win_rate.interval())
        for name, win_rate in zip(names, win_rates, strict=True)
    ]
    if args.json:
        players = [dict(zip(("name", "win_rate", "low", "high"), row, strict=True)) for row in rows]
        report = {"games": games, "games_per_second": speed, "players": players}
        print(json.dumps(report | {"seed": contest.seed}, indent=2))
        return 0
    print(f"{games:,} games, {title(contest.rules)}, seed {contest.seed}, {speed:,.0f} a second")
    width = max(map(len, ("player", *names)))
    print(f"\n{'player':<{width}}    wins   95% interval")
    for name, rate, low, high in rows:
        print(f"{printable(name):<{width}}  {rate:6.1%}   {low:.1%} to {high:.1%}")
    return 0
