"""Learn the expert's weights by play against the league, and write them to its folder.

Each round plays some thousands of games (see lessons.py), and then fits the network to the later
two thirds of the games so far, so that its scores say what an ask is worth in books. Every game is
seeded, and the weights are rounded after each round, so a run on one machine gives the same files
again. Name styles to learn only those: `make tune ARGS=duel`.
"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers are processes, and sums must repeat exactly

import numpy as np
from league import COURSES
from lessons import Array, Kind, Lesson, Round, scores_by

from gofish import Game
from gofish.players.expert.clues import Notebook
from gofish.players.expert.features import features
from gofish.players.expert.network import FOLDER, WORTH
from gofish.players.expert.prospects import prospects
from gofish.system.workers import all_cores, results_in_order

PATTERNS = 12
BATCH = 100  # games
STEPS = 3000
PACE = 0.01
SHRINK = 2e-5  # holds back the weights that the games say little about
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.15, 0.04


def slope(weights: Array, lesson: Lesson) -> Array:
    """How the squared error of the gaps between scores grows with each weight."""
    values, odds, credits, choices = lesson
    scores, parts = scores_by(weights, values)
    errors = odds * (scores - np.bincount(choices, odds * scores)[choices]) - credits
    by_part = np.outer(errors, weights[-1]) * (parts != 0)
    by_worth = np.append(0, errors @ parts[:, 1:])  # the direct sum always counts once
    total: Array = np.vstack([values.T @ by_part.astype(values.dtype), by_worth])
    return total / int(choices[-1])


def fitted(weights: Array, lessons: Sequence[Lesson], chance: Random) -> Array:
    """Gradient descent by Adam's method, ever more slowly."""
    drift, spread = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):
        down = slope(weights, chance.choice(lessons)) + SHRINK * weights
        drift += (down - drift) / min(step, 10)
        spread += (down**2 - spread) / min(step, 200)
        weights = weights - PACE * (1 - step / STEPS) * drift / (np.sqrt(spread) + 1e-8)
        weights[-1, 0] = 1
    return np.round(weights, 3) + 0.0


def first_weights(names: Sequence[str], chance: Random) -> Array:
    """Patterns at random, and a liking for hits."""
    weights = np.array([[chance.gauss(0, 0.2) for _ in range(PATTERNS + 1)] for _ in names])
    weights[:, 0] = [{"guess": -0.3, "guess, to hit": 0.2}.get(name, 0) for name in names]
    return np.vstack([weights, [1, *((-1) ** at * 0.05 for at in range(PATTERNS))]])


def learn(style: str, names: Sequence[str]) -> Array:
    (_, rounds, games), chance = COURSES[style], Random(style)
    versions, lessons = [first_weights(names, chance)], []
    ends, counts = defaultdict[Kind, float](float), Counter[Kind]()
    for done, temperature in enumerate(np.geomspace(FIRST_TEMPERATURE, LAST_TEMPERATURE, rounds)):
        judge = {kind: ends[kind] / (count + 2) for kind, count in counts.items()}
        play, lead = Round(style, versions, temperature, judge).play, 0.0
        batches = [range(at, at + BATCH) for at in range(done * games, (done + 1) * games, BATCH)]
        for lesson, verdicts, its_lead in results_in_order(play, batches, all_cores()):
            lessons.append(lesson)
            lead += its_lead
            for kind, end in verdicts:
                ends[kind] += end
                counts[kind] += 1
        versions.append(fitted(versions[-1], lessons[len(lessons) // 3 :], chance))
        print(f"{style}, round {done + 1} of {rounds}: {lead / games:+.2f} books", flush=True)
    return versions[-1]


def write(style: str, names: Sequence[str], weights: Array) -> None:
    lines = ["# Written by `make tune`: do not edit. network.py explains the columns."]
    for name, row in zip([*names, WORTH], weights, strict=True):
        lines.append(f"{name + ':':<33}" + "".join(f"{weight:7.3f}" for weight in row))
    (FOLDER / f"{style}.txt").write_text("\n".join([*lines, ""]), "utf-8")


def main() -> None:
    view = Game(seed=0).view(0)
    hands = Notebook(view).hands
    names = list(next(features(view, hands, prospects(view, hands))))
    for style in sys.argv[1:] or COURSES:
        write(style, names, learn(style, names))


if __name__ == "__main__":
    main()
