"""Do the chances that hints quote come true? Prints the table in docs/figures.md.

A player follows the hints through two-player classic games. The quoted chances are grouped in bands
of ten points, and each band is set against how often its asks would have hit.
"""

import random
import re
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import numpy as np
from rivals import Attentive

from gofish import Ask, ComputerPlayer, Game
from gofish.players.expert.policy import Expert
from gofish.system.workers import all_cores, results_in_order
from gofish.table.coach.chances import signs
from gofish.table.coach.habits import Fact, options
from gofish.table.coach.hints import experts_hint, hint
from gofish.table.profiles import profiles_for

MEASURED, FITTED = range(1000), range(1000, 3000)  # the seeds of the games
LEAST_ASKS = 300
OPPONENTS = ("easy", "pro", "expert", "attentive")


def positions(opponent: str, seeds: range) -> Iterator[tuple[Game, Expert]]:
    """Each game at each turn of seat 0, who then follows the habits."""
    for seed in seeds:
        random.seed(seed)
        chance, expert = random.Random(seed), Expert()
        game = Game(chance=chance, first=seed % 2)
        other = Attentive() if opponent == "attentive" else ComputerPlayer(opponent, chance)
        while not game.outcome:
            if game.turn:
                game.call(other)
            else:
                yield game, expert
                game.step(options(game.view(0), expert.clues(game.view(0)))[0].ask)


def would_hit(ask: Ask, game: Game) -> bool:
    return any(map(ask.is_for, game.view(1).hand))


def rows(opponent: str) -> str:
    profiles = profiles_for(["Ann", "Bo" if opponent == "attentive" else f"cpu:{opponent}"], 0)
    lines = []
    for title, advice in (("first", hint), ("second", experts_hint)):
        errors, sure = defaultdict(list), []
        for game, _ in positions(opponent, MEASURED):
            ask, text = advice(game.view(0), profiles)
            if quoted := re.search(r"(\d+)%", text):
                errors[int(quoted[1]) // 10].append(int(quoted[1]) - 100 * would_hit(ask, game))
            elif re.search("When you know|a sure hit", text):
                sure.append(would_hit(ask, game))
        bands = [errors[band] for band in range(10)]
        cells = [f"{fmean(band):+.1f}" if len(band) >= LEAST_ASKS else "" for band in bands]
        lines.append(
            f"| {opponent}, {title} | {' | '.join(cells)} | {sum(sure):,} of {len(sure):,} |"
        )
    return "\n".join(lines)


def weights(opponent: str) -> str:
    """A logistic regression, by Newton's method, over the guesses that either hint would name."""
    seen, hits = [], []
    for game, expert in positions(opponent, FITTED):
        view = game.view(0)
        hands, experts_ask = expert.clues(view), expert.choose(view)
        for number, option in enumerate(options(view, hands)):
            if option.fact == Fact.MAY_HAVE and (number == 0 or option.ask == experts_ask):
                seen.append(signs(option, hands))
                hits.append(would_hit(option.ask, game))
    x, y, w = np.array(seen), np.array(hits), np.zeros(len(seen[0]))
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ w))
        w += np.linalg.solve(x.T * (p * (1 - p)) @ x + np.eye(len(w)), x.T @ (y - p) - w)
    return f"{opponent}: {tuple(round(float(weight), 2) for weight in w)}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print new weights for coach/chances.py")
    is_fitting = parser.parse_args().fit
    if not is_fitting:
        bands = " | ".join(f"{low}s" for low in range(0, 100, 10))
        print(
            f"| Against, and which hint | {bands} | Sure hints that hit |\n" + "| --- " * 12 + "|"
        )
    for line in results_in_order(weights if is_fitting else rows, OPPONENTS, all_cores()):
        print(line, flush=True)


if __name__ == "__main__":
    main()
