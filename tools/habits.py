"""What the habits of docs/how-to-win.md are worth. A small bot learns them one at a time.

The bots keep only the notes that a child could. The last player follows the game's own hints.
"""

import random
from argparse import ArgumentParser
from collections import Counter

from rivals import Recollection

from gofish import CLASSIC, STANDARD, Ask, Player, Rules, View
from gofish.arena.contest import Contest
from gofish.players.expert.policy import Expert
from gofish.players.history_reader import HistoryReader
from gofish.system.workers import all_cores
from gofish.table.coach.habits import options

GAMES = 6000
SEED = 1979
OTHER_TABLES = {
    "`classic`, `--pairs`": (CLASSIC.replace(book_size=2), 1),
    "`classic`, `--ask card`": (CLASSIC.replace(ask="card"), 1),
    "`standard`, against three": (STANDARD, 3),
}


class Beginner(Player):
    """Asks for any rank that it holds."""

    listens = collects = False

    def __init__(self) -> None:
        self._recollection = HistoryReader(Recollection)

    def choose(self, view: View) -> Ask:
        notes = self._recollection.notes_for(view)
        held = Counter(card.rank for card in view.hand)

        def merit(ask: Ask) -> tuple[float, ...]:
            is_known = self.listens and (ask.target, ask.rank) in notes.holds
            draws = notes.draws_since(ask.target, ask.rank)
            pile = (draws > 0, held[ask.rank], draws) if self.collects else ()
            return is_known, *pile, random.random()

        return max(view.legal_asks, key=merit)


class Listener(Beginner):
    """Has the first habit."""

    listens = True


class Collector(Listener):
    """Has both habits."""

    collects = True


class Follower(Player):
    """Follows the hints."""

    def __init__(self) -> None:
        self._expert = Expert()

    def choose(self, view: View) -> Ask:
        return options(view, self._expert.clues(view))[0].ask


def row(title: str, bot: type[Player], rules: Rules, opponents: int) -> str:
    contest = Contest(rules, [f"{__file__}:{bot.__name__}", *["pro"] * opponents], SEED)
    win_rate = contest.run(GAMES // contest.games_in_a_deal, all_cores())[0]
    low, high = win_rate.interval()
    return f"| {title} | {bot.__doc__} | {win_rate.rate:.1%} | {low:.1%} to {high:.1%} |"


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    print("| Rules | The bot | Wins against `pro` | 95% interval |\n" + "| --- " * 4 + "|")
    for bot in (Beginner, Listener, Collector, Follower):
        print(row("`classic`", bot, CLASSIC, 1), flush=True)
    for title, (rules, opponents) in OTHER_TABLES.items():
        print(row(title, Follower, rules, opponents), flush=True)


if __name__ == "__main__":
    main()
