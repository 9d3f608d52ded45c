"""Do the chances that hints quote come true? Prints the table in docs/figures.md.

A player follows the hints through two-player classic games. The quoted chances are grouped in bands
of ten points, and each band is set against how often its asks did hit.
"""

import random
import re
import sys
from collections import defaultdict
from statistics import fmean

from rivals import Attentive

from gofish import ComputerPlayer, Game
from gofish.system.workers import all_cores, results_in_order
from gofish.table.coach.hints import hint
from gofish.table.profiles import profiles_for

GAMES = 1000  # their seeds start at 0; the styles in chances.py were fitted on others
LEAST_ASKS = 300
OPPONENTS = ("easy", "pro", "expert", "attentive")


def row(opponent: str) -> str:
    profiles = profiles_for(["Ann", "Bo" if opponent == "attentive" else f"cpu:{opponent}"], 0)
    errors, sure = defaultdict(list), []
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else GAMES):
        random.seed(seed)
        chance = random.Random(seed)
        game = Game(chance=chance, first=seed % 2)
        other = Attentive() if opponent == "attentive" else ComputerPlayer(opponent, chance)
        while not game.outcome:
            if game.turn:
                game.call(other)
                continue
            ask, text = hint(game.view(0), profiles)
            has_hit = any(card.rank == ask.rank for card in game.view(1).hand)
            if quoted := re.search(r"(\d+)%", text.partition(". ")[0]):
                errors[int(quoted[1]) // 10].append(int(quoted[1]) - 100 * has_hit)
            elif "sure to" in text.partition(". ")[0]:
                sure.append(has_hit)
            game.step(ask)
    bands = [errors[band] for band in range(10)]
    cells = [f"{fmean(band):+.1f}" if len(band) >= LEAST_ASKS else "" for band in bands]
    return f"| {opponent} | {' | '.join(cells)} | {sum(sure):,} of {len(sure):,} |"


def main() -> None:
    print(
        f"| Against | {' | '.join(f'{low}s' for low in range(0, 100, 10))} | Sure hints that hit |"
    )
    print("| --- " * 12 + "|")
    for line in results_in_order(row, OPPONENTS, all_cores()):
        print(line, flush=True)


if __name__ == "__main__":
    main()
