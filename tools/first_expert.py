"""The expert of commit 243e041, as a rival: a weighted sum, learned against easy and pro alone."""

from gofish import Ask, Player, View
from gofish.players.expert.clues import Clues, Notebook
from gofish.players.expert.policy import style
from gofish.players.expert.prospects import CERTAIN, Prospect, prospects
from gofish.players.follower import Follower

STYLES = ("duel", "table", "card")
WEIGHTS = {
    "hit": (20.9, 6.4, 20.8),
    "book": (25.3, 95.9, 22.1),
    "hit with the rest within reach": (3.6, -22.9, 1.4),
    "lucky draw": (7.1, -25.3, -215.3),
    "guess with a pair": (13.7, 14.4, 9.1),
    "guess with three": (18.7, 15.2, 6.3),
    "guess with more, to hit": (-4.2, -16.8, -23.7),
    "guess with more, late": (-40.8, -59.2, 8.5),
    "guess at an orderly player's last draw": (8.1, 6.1, -73.8),
    "guess at what an orderly player would have used": (-26.5, 9.1, 2.1),
    "secret told": (8.4, -7.6, 10.9),
    "secret told, with more": (-6.2, -7.8, -19.9),
    "secret told to a holder": (0.0, 8.6, -6.2),
    "grab": (2.9, 11.4, -16.6),
    "grab, late": (-12.0, -22.6, 9.5),
    "grab from an orderly player": (-46.9, -28.2, 1.3),
    "grab before being asked": (74.6, 21.4, -1.6),
    "grab of a rank already told": (0.0, 12.2, 1.8),
}


class FirstExpert(Player):
    def __init__(self) -> None:
        self._notebook = Follower(Notebook)

    def choose(self, view: View) -> Ask:
        hands, column = self._notebook.notes_for(view).hands, STYLES.index(style(view))

        def score(p: Prospect) -> float:
            values = _features(view, p, hands[p.ask.target])
            return sum([WEIGHTS[name][column] * value for name, value in values.items()])

        return max(prospects(view, hands), key=score).ask


def _features(view: View, p: Prospect, target: Clues) -> dict[str, float]:
    is_guess = p.hit < CERTAIN
    is_grab = not is_guess and p.all_in_hands < CERTAIN
    is_orderly = target.habits["in rotation"] == target.habits["repeats"]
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
        "grab before being asked": is_grab * is_orderly / (1 + target.asked_before(p.ask.rank)),
        "grab of a rank already told": is_grab and not p.is_secret,
    }
