"""Choosing among the prospects: a weighted sum of named features."""

from gofish.engine.events import Ask, View
from gofish.engine.rules import MIN_PLAYERS
from gofish.players.expert.clues import Notebook
from gofish.players.expert.prospects import Prospect, prospects
from gofish.players.expert.weights import WEIGHTS
from gofish.players.follower import Follower
from gofish.players.player import Player

CERTAIN = 0.999


class Expert(Player):
    """Makes the ask that scores highest. It uses no chance, and nothing but the view."""

    def __init__(self) -> None:
        self._notebook = Follower(Notebook)

    def choose(self, view: View) -> Ask:
        return self.ranked(view)[0].ask

    def ranked(self, view: View) -> list[Prospect]:
        """The prospects, best first."""
        weights = WEIGHTS[style(view)]

        def score(prospect: Prospect) -> float:
            return sum([weights[name] * value for name, value in features(view, prospect).items()])

        return sorted(
            prospects(view, self._notebook.notes_for(view).hands), key=score, reverse=True
        )


def style(view: View) -> str:
    """Which set of weights suits the game."""
    if view.rules.ask == "card":
        return "card"
    return "duel" if len(view.books) == MIN_PLAYERS and not view.rules.early_ends() else "table"


def features(view: View, p: Prospect) -> dict[str, float]:
    """What makes an ask good or bad.

    A guess may miss. A grab is sure to hit, but leaves the rank's last card at large; it often
    pays to put one off, as the target may draw that card in the meantime.
    """
    is_guess = p.hit < CERTAIN
    is_grab = not is_guess and p.all_in_hands < CERTAIN
    is_orderly = p.due is not None
    lateness = 1 / (view.pool_size or 1)
    extra = p.held - 1
    return {
        "hit": p.hit,
        "book": p.book,
        "hit with the rest within reach": p.hit * p.all_in_hands,
        "lucky draw": p.lucky,
        "guess with a pair": is_guess and extra == 1,
        "guess with three": is_guess and extra > 1,
        "guess with more, to hit": is_guess * extra * p.hit,
        "guess with more, late": is_guess * extra * lateness,
        "guess at an orderly player's last draw": is_guess * is_orderly * p.just_drawn,
        "guess at what an orderly player would have used": (
            is_guess * is_orderly * (not p.is_secret) * (p.hit - p.just_drawn)
        ),
        "secret told": p.is_secret * (1 - p.hit),
        "secret told, with more": p.is_secret * (1 - p.hit) * extra,
        "secret told to a holder": p.is_secret * (1 - p.hit) * p.elsewhere,
        "grab": is_grab,
        "grab, late": is_grab * lateness,
        "grab from an orderly player": is_grab and is_orderly,
        "grab before being asked": is_grab * (p.due or 0),
        "grab of a rank already told": is_grab and not p.is_secret,
    }
