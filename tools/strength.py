"""The expert's win rates, as the table in docs/figures.md. Numbers as arguments pick rows."""

from argparse import ArgumentParser
from pathlib import Path

from gofish import CLASSIC, POND, STANDARD
from gofish.arena.contest import Contest
from gofish.system.workers import all_cores

GAMES = 20_000
SEED = 1979
HERE = Path(__file__).parent
RIVALS = {
    "attentive": f"{HERE}/rivals.py:Attentive",
    "first-expert": f"{HERE}/first_expert.py:FirstExpert",
}
CONTESTS = (
    *((CLASSIC, opponent) for opponent in (*RIVALS, "pro", "legacy", "easy")),
    (CLASSIC, "pro pro pro"),
    (STANDARD, "pro"),
    (STANDARD, "pro pro pro"),
    (POND, "pro"),
    (CLASSIC.replace(ask="card"), "pro"),
    (STANDARD.replace(ask="card"), "pro pro pro"),
    (POND.replace(ask="card"), "pro"),
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, help=f"from 1 to {len(CONTESTS)}; default all")
    rows = parser.parse_args().rows
    if not all(1 <= row <= len(CONTESTS) for row in rows):
        parser.error(f"the rows are numbered from 1 to {len(CONTESTS)}")
    print("| Rules | Opponents | Even share | Expert wins | 95% interval |\n" + "| --- " * 5 + "|")
    for rules, opponents in [CONTESTS[row - 1] for row in rows] or CONTESTS:
        names = [RIVALS.get(name, name) for name in opponents.split()]
        contest = Contest(rules, ["expert", *names], SEED)
        win_rate = contest.run(GAMES // contest.games_in_a_deal, all_cores())[0]
        low, high = win_rate.interval()
        name = f"`{rules.name}`" + ", `--ask card`" * (rules.ask == "card")
        print(
            f"| {name} | {opponents} | {1 / len(contest.names):.0%} | {win_rate.rate:.1%}"
            f" | {low:.1%} to {high:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
