"""The chance of a hit, as it is quoted to a person. `make chances` measures how true it comes.

The expert's odds are good enough to choose by, but not to quote. They leave out that an opponent's
asks tell of the cards that it did not ask for. So they are corrected here, by weights that were
fitted to played games (`make chances ARGS=--fit`).
"""

from collections.abc import Sequence
from math import exp, log

from gofish.engine.events import View
from gofish.engine.rules import MIN_PLAYERS
from gofish.players.expert.clues import Clues
from gofish.table.coach.habits import Fact, Option

NEVER_RULED_OUT = 0.05  # of a card
WEIGHTS: dict[str | None, Sequence[float]] = {
    "easy": (1.23, 1.42, 0.07, -0.11, -0.39, -0.44, 0.13, 0.04),
    "pro": (1.11, 1.41, 0.16, -0.12, -0.52, -1.35, 0.0, 1.21),
    "expert": (1.29, 1.61, 0.28, -0.53, -0.51, -1.25, 1.45, 0.02),
    # A person is taken to play as the attentive bot does.
    None: (0.88, 1.4, 0.21, -0.16, -0.4, -1.35, 0.13, 1.18),
}


def chance_in_brackets(
    option: Option, view: View, hands: Sequence[Clues], level: str | None
) -> str:
    """It has been made to come true only for two players who ask by rank for books of four."""
    table = len(view.books), view.rules.ask, view.rules.book_size
    if option.fact != Fact.MAY_HAVE or table != (MIN_PLAYERS, "rank", 4):
        return ""
    score = sum(w * sign for w, sign in zip(WEIGHTS[level], signs(option, hands), strict=True))
    return f" (about {min(max(1 / (1 + exp(-score)), 0.01), 0.99):.0%})"


def signs(option: Option, hands: Sequence[Clues]) -> list[float]:
    """The numbers that the weights multiply.

    A hidden card is less likely to be of the rank if its holder has since passed up a hit with it,
    or has missed with an old rank when it could have tried a new one.
    """
    theirs = hands[option.ask.target]
    hidden, passed_up_at = theirs.unclaimed_draws(), theirs.passed_up_at.get(option.ask.rank, -1)
    possible = [time for time in hidden if time > option.lacked_at]
    not_passed_up = [time for time in possible if time > passed_up_at]
    fresh = [time for time in not_passed_up if time > theirs.repeated_at]
    return [
        1,
        log(option.hit / (1 - option.hit)),
        option.held,
        log(option.draws),
        len(possible) / len(hidden),
        *(log(len(cards) + NEVER_RULED_OUT) for cards in (possible, not_passed_up, fresh)),
    ]
