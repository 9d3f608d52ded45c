"""Choosing among the prospects."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from gofish.engine.cards import Card
from gofish.engine.events import Ask, View
from gofish.engine.rules import MIN_PLAYERS
from gofish.players.expert.clues import Clues, Notebook
from gofish.players.expert.features import features
from gofish.players.expert.network import FOLDER, POINTS_FOR_A_BOOK, Network, network_in
from gofish.players.expert.prospects import Prospect, prospects
from gofish.players.history_reader import HistoryReader
from gofish.players.player import Player

FaceUp = Mapping[int, Sequence[Card]]
"""The hands of opponents who play with their cards on show, by seat."""
NONE_UP: FaceUp = MappingProxyType({})


class Expert(Player):
    """Takes a sure book, or else the ask that scores highest. It plays from the view alone.

    It makes no ask that is sure to miss while another could hit. That would keep its secrets, but
    gains next to nothing.
    """

    def __init__(self) -> None:
        self._notebook = HistoryReader(Notebook)

    def choose(self, view: View) -> Ask:
        return self.ranked(view)[0].ask

    def ranked(self, view: View, face_up: FaceUp = NONE_UP) -> list[Prospect]:
        """The prospects, best first."""
        return list(self.scores(view, face_up))

    def clues(self, view: View, face_up: FaceUp = NONE_UP) -> list[Clues]:
        """What is known of each seat's hand."""
        hands = enumerate(self._notebook.notes_for(view).hands)
        return [hand.laid_open(face_up[seat]) if seat in face_up else hand for seat, hand in hands]

    def scores(self, view: View, face_up: FaceUp = NONE_UP) -> dict[Prospect, float]:
        """Every ask worth considering with its score, best first. Scores count in books."""
        hands = self.clues(view, face_up)
        options = prospects(view, hands)
        if view.rules.book_size == 2:  # any hit is a pair, so the plain odds decide
            scores = [option.hit for option in options]
        else:
            network, facts = self.network(style(view)), features(view, hands, options)
            scores = [network.score(one) / POINTS_FOR_A_BOOK for one in facts]

        def merit(pair: tuple[Prospect, float]) -> tuple[bool, bool, bool, float]:
            option, score = pair
            cannot_wait = option.is_sure and option.ask.target in face_up  # they see our cards too
            return option.is_sure_book, cannot_wait, option.hit > 0, score

        return dict(sorted(zip(options, scores, strict=True), key=merit, reverse=True))

    def network(self, style: str) -> Network:
        return network_in(FOLDER / f"{style}.txt")


def style(view: View) -> str:
    """Which set of weights suits the game."""
    if view.rules.ask == "card":
        return "card"
    return "duel" if len(view.books) == MIN_PLAYERS and not view.rules.early_ends() else "table"
