"""The quick likeness of the game that the expert is tuned in, against the real thing."""

from random import Random

import numpy as np
import pytest
from helpers import ROOT

from gofish import CLASSIC, POND, STANDARD, ComputerPlayer, Game
from gofish.players.expert.clues import Notebook
from gofish.players.expert.features import features
from gofish.players.expert.prospects import prospects
from gofish.players.history_reader import HistoryReader


@pytest.mark.parametrize(("rules", "seats"), [(CLASSIC, 2), (POND, 2), (STANDARD, 4), (CLASSIC, 5)])
def test_it_gives_the_experts_features_at_every_move(monkeypatch, rules, seats):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from league import RULES
    from tune import sparring

    kind, alike, rows = np.array([RULES.index(rules), seats, 0], np.intc), 0, 0
    for seed in range(2):
        game, asks, notebook = Game(rules, seats, chance=Random(seed)), [], HistoryReader(Notebook)
        deck = np.array([card.rank - 1 for card in reversed(game.deck)], np.intc)
        players = [ComputerPlayer(["easy", "pro"][seat % 2], Random(seed)) for seat in range(seats)]
        while not game.outcome:
            view = game.view(game.turn)
            hands = notebook.notes_for(view).hands
            real = np.array(
                [[*row.values()] for row in features(view, hands, prospects(view, hands))]
            )
            moves, quick = np.array(asks, np.intc), np.zeros((13, real.shape[1]), np.float32)
            arguments = kind.ctypes, game.first, deck.ctypes, moves.ctypes, len(asks), quick.ctypes
            assert sparring().features_after(*arguments) == len(real)
            alike += np.isclose(real, quick[: len(real)], atol=1e-4).all(axis=1).sum()
            rows += len(real)
            target, rank, _ = game.call(players[game.turn])[0].ask
            asks.append((target, rank - 1))
    # Rounding may pick the other of two targets that are equally good.
    assert alike >= rows * (1 if seats == 2 else 0.98) > 100
