"""Choosing among the prospects."""

from gofish.engine.events import Ask, View
from gofish.engine.rules import MIN_PLAYERS
from gofish.players.expert.clues import Notebook
from gofish.players.expert.features import features
from gofish.players.expert.network import FOLDER, POINTS_FOR_A_BOOK, Network, network_in
from gofish.players.expert.prospects import CERTAIN, Prospect, prospects
from gofish.players.follower import Follower
from gofish.players.player import Player

FAIR_CHANCE = 0.2


class Expert(Player):
    """Takes a sure book, or else the ask that scores highest. It uses nothing but the view.

    It makes no ask for a rank that is sure to miss while it has a fair guess. That would keep its
    secrets, but gains next to nothing, and would make a poor hint.
    """

    def __init__(self) -> None:
        self._notebook = Follower(Notebook)

    def choose(self, view: View) -> Ask:
        return self.ranked(view)[0].ask

    def ranked(self, view: View) -> list[Prospect]:
        """The prospects, best first."""
        return list(self.scores(view))

    def scores(self, view: View, also: Ask | None = None) -> dict[Prospect, float]:
        """The same, with scores. A gap between two is about what it would cost, in books."""
        hands = self._notebook.notes_for(view).hands
        options, network = prospects(view, hands, also), self.network(style(view))
        scores = [network.score(one) / POINTS_FOR_A_BOOK for one in features(view, hands, options)]
        has_fair_guess = any(FAIR_CHANCE <= p.hit < CERTAIN and not p.ask.suit for p in options)

        def merit(pair: tuple[Prospect, float]) -> tuple[bool, bool, float]:
            option, score = pair
            return option.is_sure_book, option.hit > 0 or not has_fair_guess, score

        return dict(sorted(zip(options, scores, strict=True), key=merit, reverse=True))

    def network(self, style: str) -> Network:
        return network_in(FOLDER / f"{style}.txt")


def style(view: View) -> str:
    """Which set of weights suits the game."""
    if view.rules.ask == "card":
        return "card"
    return "duel" if len(view.books) == MIN_PLAYERS and not view.rules.early_ends() else "table"
