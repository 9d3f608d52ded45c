"""Learn the expert's weights by play, and write gofish/players/expert/weights.py.

The learner picks asks at random, the more often the higher they score. After each round of games,
a least-squares fit tells how each feature of the chosen asks changed the learner's later lead in
books, and the weights move that way (a natural policy gradient). Every game is seeded, and the
weights are rounded after each round, so a run gives the same file again.
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gofish import CLASSIC, POND, STANDARD, Ask, ComputerPlayer, Game, Player, Rules, View
from gofish.players.expert import weights as weights_module
from gofish.players.expert.clues import Notebook
from gofish.players.expert.policy import features
from gofish.players.expert.prospects import prospects
from gofish.players.follower import Follower
from gofish.system.workers import all_cores, results_in_order

Array = NDArray[np.float64]

ROUNDS = 16
STEP = 8
RIDGE = 2e-4  # for each game; it holds back features that the games say little about
BATCH = 250


class Table(NamedTuple):
    rules: Rules
    seats: int
    opponent: str = "pro"


class Course(NamedTuple):
    """The tables at which one set of weights is learned, in turn, and the games in a round."""

    tables: Sequence[Table]
    games: int


COURSES = {
    "duel": Course(
        [*[Table(CLASSIC, 2)] * 7, *[Table(CLASSIC, 2, "easy")] * 2, Table(POND, 2)], 8000
    ),
    "table": Course(
        [
            *(Table(STANDARD, seats) for seats in (2, 3, 4, 4, 4, 6)),
            *(Table(CLASSIC, seats) for seats in (3, 4, 7)),
            Table(STANDARD, 4, "easy"),
        ],
        4000,
    ),
    "card": Course(
        [
            Table(rules.replace(ask="card"), seats)
            for rules, seats in (
                (CLASSIC, 2),
                (POND, 2),
                (STANDARD, 2),
                (STANDARD, 4),
                (CLASSIC, 4),
            )
        ],
        1000,
    ),
}


class Learner(Player):
    """Plays by the weights with some randomness, and notes how each choice stood out."""

    def __init__(self, weights: Array, chance: Random) -> None:
        self._weights = weights
        self._chance = chance
        self._notebook = Follower(Notebook)
        self.choices: list[tuple[Array, float]] = []

    def choose(self, view: View) -> Ask:
        options = prospects(view, self._notebook.notes_for(view).hands)
        if len(options) == 1:
            return options[0].ask
        rows = np.array([list(features(view, option).values()) for option in options], float)
        scores = (rows @ self._weights).tolist()
        odds = [math.exp(score - max(scores)) for score in scores]
        chosen = self._chance.choices(range(len(options)), odds)[0]
        surprise = rows[chosen] - odds @ rows / sum(odds)
        self.choices.append((surprise, lead([len(books) for books in view.books], view.seat)))
        return options[chosen].ask


def lead(scores: Sequence[int], seat: int) -> float:
    """A seat's books, less the average of the others'."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def play_batch(job: tuple[str, Array, range]) -> tuple[Array, Array]:
    """Each choice's features, and how the lead changed from then to the end."""
    style, weights, numbers = job
    surprises, gains = [], []
    for number in numbers:
        chance = Random(f"tune {style} {number}")
        rules, seats, opponent = chance.choice(COURSES[style].tables)
        players: list[Player] = [ComputerPlayer(opponent, chance) for _ in range(seats)]
        seat = chance.randrange(seats)
        players[seat] = learner = Learner(weights, chance)
        final = lead(Game(rules, seats, chance=chance).play(players).scores, seat)
        for surprise, lead_then in learner.choices:
            surprises.append(surprise)
            gains.append(final - lead_then)
    return np.array(surprises), np.array(gains)


def learn(style: str, names: Sequence[str]) -> dict[str, float]:
    games = COURSES[style].games
    weights = np.array([2.0 * (name == "hit") for name in names])
    for done in range(ROUNDS):
        starts = range(done * games, (done + 1) * games, BATCH)
        jobs = [(style, weights, range(start, start + BATCH)) for start in starts]
        batches = list(results_in_order(play_batch, jobs, all_cores()))
        rows, gains = (np.concatenate(part) for part in zip(*batches, strict=True))
        ridge = RIDGE * games * np.eye(len(names))
        effects = np.linalg.solve(rows.T @ rows + ridge, rows.T @ (gains - gains.mean()))
        weights = np.round(weights + STEP * effects, 1) + 0.0
        print(f"{style}, round {done + 1} of {ROUNDS}: {gains.mean():+.2f} books", file=sys.stderr)
    return dict(zip(names, weights.tolist(), strict=True))


def main() -> None:
    view = Game(seed=0).view(0)
    names = list(features(view, prospects(view, Notebook(view).hands)[0]))
    lines = [
        '"""The weight of each feature in `policy`. Written by `make tune`: do not edit."""',
        "",
        "from collections.abc import Mapping",
        "",
        "WEIGHTS: Mapping[str, Mapping[str, float]] = {",
    ]
    for style in COURSES:
        rows = [f'        "{name}": {weight},' for name, weight in learn(style, names).items()]
        lines += [f'    "{style}": {{', *rows, "    },"]
    Path(weights_module.__file__).write_text("\n".join([*lines, "}", ""]))


if __name__ == "__main__":
    main()
