"""Playing the league's games, and working out from them what each ask was worth.

The learner picks asks at random, the more often the higher they score. A judge, who sees every
hand, says before each choice how each rank is likely to end. An ask gets the credit for how that
outlook then changes: in the long run for its own rank, and only briefly for the others. That leaves
out most of the luck of the draw.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import rivals
from first_expert import FirstExpert
from league import COURSES
from numpy.typing import NDArray

from gofish import Ask, ComputerPlayer, Game, Player, Rank, View
from gofish.engine.cards import RANKS
from gofish.players.computer import LEVELS
from gofish.players.expert.clues import Clues, Notebook
from gofish.players.expert.features import features
from gofish.players.expert.prospects import prospects
from gofish.players.follower import Follower

Array = NDArray[np.float64]
Kind = tuple[object, ...]
"""A rank as the judge sees it."""

LONG, BRIEF = 0.92, 0.55  # how much of the change after each later choice still counts


class Choice(NamedTuple):
    ranks: list[int]
    values: Array
    odds: Array
    chosen: int
    kinds: dict[Rank, Kind]


class Lesson(NamedTuple):
    """A row for each ask that could have been made, with those of one choice together."""

    values: NDArray[np.float32]
    odds: Array
    credits: Array
    choices: NDArray[np.int64]


def scores_by(weights: Array, values: NDArray[np.floating]) -> tuple[Array, Array]:
    """`Network.score` for many asks at once, and each pattern's part before its worth."""
    parts = values @ weights[:-1].astype(values.dtype)
    np.maximum(parts[:, 1:], 0, out=parts[:, 1:])
    return parts @ weights[-1], parts


class Learner(Player):
    def __init__(self, weights: Array, temperature: float, game: Game) -> None:
        self._weights, self._temperature, self._game = weights, temperature, game
        self._notebook = Follower(Notebook)
        self.choices: list[Choice] = []

    def choose(self, view: View) -> Ask:
        hands = self._notebook.notes_for(view).hands
        options = prospects(view, hands)
        first = max(options, key=lambda option: option.is_sure_book)
        if first.is_sure_book or len(options) == 1:
            return first.ask
        values = np.array([list(row.values()) for row in features(view, hands, options)], float)
        scores, _ = scores_by(self._weights, values)
        odds = np.exp((scores - scores.max()) / self._temperature) + 1e-6
        chosen = random.choices(range(len(options)), odds.tolist())[0]
        ranks = [option.ask.rank - 1 for option in options]
        kinds = _kinds(self._game, view, hands)
        self.choices.append(Choice(ranks, values, odds / odds.sum(), chosen, kinds))
        return options[chosen].ask


def _kinds(game: Game, view: View, hands: Sequence[Clues]) -> dict[Rank, Kind]:
    others = [seat for seat in range(game.seats) if seat != view.seat]
    ours = Counter([card.rank for card in view.hand])
    theirs = Counter([card.rank for seat in others for card in game.view(seat).hand])
    we_told, they_told = hands[view.seat].ranks(), {r for s in others for r in hands[s].ranks()}
    depth = round(view.pool_size**0.5)
    booked = {rank for books in view.books for rank in books}
    return {
        rank: (ours[rank], theirs[rank], rank in we_told, rank in they_told, depth)
        for rank in RANKS
        if rank not in booked
    }


class Round(NamedTuple):
    style: str
    versions: Sequence[Array]
    """The weights after each round so far."""
    temperature: float
    judge: Mapping[Kind, float]

    def play(self, numbers: range) -> tuple[Lesson, list[tuple[Kind, float]], float]:
        """What some games teach the learner and the judge, and the learner's total lead."""
        choices: list[Choice] = []
        credits: list[Array] = []
        verdicts: list[tuple[Kind, float]] = []
        lead = 0.0
        for number in numbers:
            made, table, ends = self._play_one(number)
            outlooks = np.tile(ends, (len(made) + 1, 1))
            for at, choice in enumerate(made):
                for rank, kind in choice.kinds.items():
                    outlooks[at, rank - 1] = self.judge.get((table, kind), 0)
                    verdicts.append(((table, kind), ends[rank - 1]))
            changes = np.diff(outlooks, axis=0)
            credits += map(_credit, made, _faded(changes, LONG), _faded(changes, BRIEF))
            choices += made
            lead += sum(ends)
        lesson = Lesson(
            np.concatenate([choice.values for choice in choices], dtype=np.float32),
            np.concatenate([choice.odds for choice in choices]),
            np.concatenate(credits),
            np.repeat(range(len(choices)), [len(choice.ranks) for choice in choices]),
        )
        return lesson, verdicts, lead

    def _play_one(self, number: int) -> tuple[list[Choice], str, list[float]]:
        """The learner's choices, the kind of table, and what each rank added to its lead."""
        chance = Random(f"tune {self.style} {number}")
        random.seed(chance.random())
        rules, seats, opponent = chance.choice(COURSES[self.style].tables)
        game, seat = Game(rules, seats, chance=chance), chance.randrange(seats)
        players = [self._opponent(opponent, game, chance) for _ in range(seats)]
        players[seat] = learner = Learner(self.versions[-1], self.temperature, game)
        game.play(players)
        owners = {rank: at for at, books in enumerate(game.view(0).books) for rank in books}
        worth = {at: 1 if at == seat else -1 / (seats - 1) for at in range(seats)}
        ends = [worth[owners[rank]] if rank in owners else 0.0 for rank in RANKS]
        return learner.choices, f"{bool(rules.early_ends())} {seats} {opponent == 'easy'}", ends

    def _opponent(self, name: str, game: Game, chance: Random) -> Player:
        if name in LEVELS:
            return ComputerPlayer(name, chance)
        if name == "earlier":
            return Learner(chance.choice(self.versions[len(self.versions) // 2 :]), 0.01, game)
        player: Player = FirstExpert() if name == "first" else getattr(rivals, name)()
        return player


def _faded(changes: Array, fading: float) -> Array:
    sums = changes.copy()
    for at in reversed(range(len(sums) - 1)):
        sums[at] += fading * sums[at + 1]
    return sums


def _credit(choice: Choice, long: Array, brief: Array) -> Array:
    """For each ask, a noisy guess at its odds times how much better it is than the average one."""
    odds = choice.odds
    surprise = (np.arange(len(odds)) == choice.chosen) - odds
    own = surprise * (long - brief)[choice.ranks] / (odds * (1 - odds))
    credit: Array = surprise * brief.sum() + odds * (own - odds @ own)
    return credit
