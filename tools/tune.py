"""Learn the expert's weights by play against the league, and write them to its folder.

The learner picks asks at random, the more often the higher they score. After each round of games
in sparring/, a least-squares fit tells how each weight's part in the chosen asks went with their
gains, and the weights move that way (a natural policy gradient). Every game is seeded, so a run on
one machine gives the same files again. Name a style to learn only that: `make tune ARGS=duel`.
"""

import ctypes
import os
import subprocess
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers are processes, and sums must repeat exactly

import numpy as np
from first_expert import FirstExpert
from league import COURSES
from numpy.typing import NDArray

from gofish import Game
from gofish.harness.programs.compiler import C
from gofish.players.expert.clues import Notebook
from gofish.players.expert.features import features
from gofish.players.expert.network import FOLDER
from gofish.players.expert.prospects import prospects
from gofish.system.workers import all_cores, results_in_order

Array = NDArray[np.floating]

PATTERNS = 12
BATCHES, GAMES = 4, 30_000  # in a round, and in a batch
SAMPLES = 25_000  # of a batch's choices, to tell how the weights' parts go together
STEP = 36
RIDGES = (40, *[250] * PATTERNS)  # hold back the weights that a round says little about
DOUBT = 0.0012  # pulls the scores together, so that the learner goes on trying other asks
FIRST_FAITH = 0.4  # in the first expert's weights: with less, the learner tries more


@cache
def sparring(*flags: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(__file__).with_name("sparring") / "play.c", f"{scratch}/play.so"
        command = [*C.compiler(), *flags, "-shared", "-fPIC", "-o", target, str(source), "-lm"]
        subprocess.run(command, check=True)
        return ctypes.CDLL(target)


def quick_sparring() -> ctypes.CDLL:
    return sparring("-O3", "-march=native", "-ffast-math")


class Round(NamedTuple):
    style: str
    players: Array
    """The weights of the learner, the first expert and an earlier learner, column by column."""
    judges: Array

    def play(self, seed: int) -> tuple[Array, Array, Array, float]:
        """The two sums for a least-squares fit, the judges as they end, and the mean lead."""
        tables, size = np.array(COURSES[self.style].tables, np.intc), self.players[0].size
        judges, slope, leads = self.judges.copy(), np.zeros(size), np.zeros(1)
        samples = np.zeros((SAMPLES, size), np.float32)
        choices = quick_sparring().practise(
            *(seed, GAMES, tables.ctypes, len(tables), self.players.ctypes, 1 + PATTERNS),
            *(judges.ctypes, slope.ctypes, samples.ctypes, SAMPLES, leads.ctypes),
        )
        squares = (samples.T @ samples).astype(float) * choices / min(choices, SAMPLES)
        return squares, slope, judges, leads[0] / GAMES


def learn(style: str, names: Sequence[str]) -> Array:
    (tables, rounds), chance = COURSES[style], Random(style)
    known = FirstExpert().network(style).rows
    first = np.zeros((1 + PATTERNS, len(names)))
    first[0] = [known.get(name, [0])[0] for name in names]
    patterns = [[chance.gauss(0, 1) for _ in names] for _ in range(PATTERNS // 2)]
    versions = [np.vstack([FIRST_FAITH * first[0], np.repeat(patterns, 2, axis=0)])]  # they cancel
    judge_size = ctypes.c_int.in_dll(quick_sparring(), "judge_size").value
    judges = np.zeros(len(tables) * judge_size, np.float32)
    for done in range(rounds):
        weights, earlier = versions[-1], chance.choice(versions[len(versions) // 2 :])
        play = Round(style, np.array([weights, first, earlier], np.float32), judges).play
        seeds = [chance.getrandbits(31) for _ in range(BATCHES)]
        results = zip(*results_in_order(play, seeds, all_cores()), strict=True)
        squares, slope, judges, lead = (np.sum(part, axis=0) for part in results)
        judges /= BATCHES
        held_back = squares + np.diag(np.repeat(RIDGES, len(names)))
        change = np.linalg.solve(held_back, slope - DOUBT * squares @ weights.ravel())
        step = STEP * min(1, 2 * (1 - done / rounds)) * (done > 0)  # first the judges must learn
        versions.append(weights + step * change.reshape(weights.shape))
        print(f"{style}, round {done + 1} of {rounds}: {lead / BATCHES:+.2f} books", flush=True)
    return versions[-1]


def feature_names() -> list[str]:
    view = Game(seed=0).view(0)
    hands = Notebook(view).hands
    return list(next(features(view, hands, prospects(view, hands))))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", help=f"learn only these, of: {', '.join(COURSES)}")
    styles = parser.parse_args().styles or list(COURSES)
    if unknown := [style for style in styles if style not in COURSES]:
        parser.error(f"there is no style called {unknown[0]}")
    names = feature_names()
    for style in styles:
        lines = ["# Written by `make tune`: do not edit. network.py explains the columns."]
        for name, row in zip(names, learn(style, names).T, strict=True):
            lines.append(f"{name + ':':<48}" + "".join(f"{weight:7.1f}" for weight in row))
        (FOLDER / f"{style}.txt").write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
