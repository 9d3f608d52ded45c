"""What each habit in docs/how-to-win.md is worth. A small bot learns them one at a time."""

import random
from collections import Counter

from rivals import Recollection

from gofish import CLASSIC, Ask, Player, View
from gofish.arena.contest import Contest
from gofish.players.history_reader import HistoryReader
from gofish.system.workers import all_cores

GAMES = 6000
SEED = 1979


class Beginner(Player):
    """Asks for any rank that it holds."""

    listens = waits_for_draws = collects = is_patient = False

    def __init__(self) -> None:
        self._recollection = HistoryReader(Recollection)

    def choose(self, view: View) -> Ask:
        notes = self._recollection.notes_for(view)
        held = Counter(card.rank for card in view.hand)

        def merit(ask: Ask) -> tuple[float, float]:
            if self.listens and (ask.target, ask.rank) in notes.holds:
                can_wait = self.is_patient and held[ask.rank] == 1 and view.pool_size > 10
                return 2 if can_wait else 1000, random.random()
            draws = notes.draws_since(ask.target, ask.rank) if self.waits_for_draws else 1
            return draws * held[ask.rank] if self.collects else draws, random.random()

        return max(view.legal_asks, key=merit)


class Listener(Beginner):
    """Also asks for what the other has asked for."""

    listens = True


class Watcher(Listener):
    """Also asks where the most cards have been drawn since the last no."""

    waits_for_draws = True


class Collector(Watcher):
    """Also prefers the ranks of which it holds most."""

    collects = True


class Patient(Watcher):
    """Like the third, but early in the game saves a sure hit if it holds only one of the rank."""

    is_patient = True


def main() -> None:
    print("| The bot | Wins against `pro` | 95% interval |\n| --- | --- | --- |")
    for bot in (Beginner, Listener, Watcher, Collector, Patient):
        contest = Contest(CLASSIC, [f"{__file__}:{bot.__name__}", "pro"], SEED)
        tally = contest.run(GAMES // contest.games_in_a_deal, all_cores())[0]
        low, high = tally.interval()
        print(f"| {bot.__doc__} | {tally.rate:.1%} | {low:.1%} to {high:.1%} |", flush=True)


if __name__ == "__main__":
    main()
