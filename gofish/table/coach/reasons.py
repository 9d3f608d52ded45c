"""Why an ask is good or poor, as data. Hints and reviews both word these, in `wording`.

Everything here comes from one seat's view, so it holds nothing that the player could not know.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from gofish.engine.events import Ask, Asked, Booked, Drew, Event, View
from gofish.players.expert.policy import NONE_UP, Expert, FaceUp
from gofish.players.expert.prospects import CERTAIN, Prospect
from gofish.table.coach.chances import can_be_quoted, chances
from gofish.table.profiles import Profile

CLOSE_CHANCES = 0.05
CLOSE_SCORES = 0.1  # in books
LONG_SHOT = 0.25  # of the likelier ask's chance; below this, a hit cannot be what an ask is for


class Fact(Enum):
    """What is known of whether the target has what is asked for."""

    ON_SHOW = auto()  # their cards lie face up
    ASKED = auto()  # they asked for the rank, and have given none away
    WAS_GIVEN = auto()  # they were seen to get it, by an ask or a lucky draw, and still have it
    NOWHERE_ELSE = auto()  # every other place has been ruled out
    HAD_NONE = auto()  # and they have drawn so many hidden cards since
    COLLECTS = auto()  # by card: they asked for another of the rank, and have given none away
    UNTRIED = auto()  # nobody has asked them for it


class Clue(NamedTuple):
    fact: Fact
    move: int | None = None
    """The move that showed it, as `gofish replay` numbers them."""
    draws: int = 0
    gave_all: bool = False
    """Whether that move took their last of the rank, as against showing that they had none."""


class Option(NamedTuple):
    """An ask, with all that the coach can say of it."""

    prospect: Prospect
    clue: Clue
    chance: float
    score: float
    """What the expert thinks it is worth, in books."""


class Gain(Enum):
    """What an ask has over one that is likelier to hit."""

    CAN_WAIT = auto()  # the other is a sure hit, whose last cards may yet be drawn
    MAKES_A_BOOK = auto()
    NEARER_A_BOOK = auto()
    KEEPS_A_SECRET = auto()  # the other would name a rank that nobody knows the player to hold
    TELLS_LESS = auto()  # both are secrets, and the other is the larger
    MORE_TO_DRAW = auto()  # a miss is likelier to end in a lucky draw
    CLOSE = auto()  # there is little in it
    UNCLEAR = auto()  # the expert prefers it, but for no one reason that can be named


def options(
    view: View,
    profiles: Sequence[Profile],
    expert: Expert,
    face_up: FaceUp = NONE_UP,
    also: Ask | None = None,
) -> list[Option]:
    """The asks worth considering, and `also`, in the expert's order."""
    scores = expert.scores(view, also, face_up)
    guesses = [one for one in scores if one.hit and not one.is_sure]
    better = {}
    if guesses and can_be_quoted(view):
        by_rank = chances(view, profiles[guesses[0].ask.target].level)
        better = {one: by_rank.get(one.ask.rank, one.hit) for one in guesses}
    return [
        Option(one, _clue(view, one, face_up), better.get(one, one.hit), score)
        for one, score in scores.items()
    ]


def is_close(best: Option, other: Option) -> bool:
    """Whether the expert thinks the other ask nearly as good."""
    return best.score - other.score < CLOSE_SCORES


def gain_over(best: Option, likelier: Option, view: View) -> Gain:
    ours, other = best.prospect, likelier.prospect
    if other.is_sure and not other.ask.suit and other.all_in_hands < CERTAIN:
        return Gain.CAN_WAIT
    if ours.held > other.held and best.chance >= LONG_SHOT * likelier.chance:
        return Gain.MAKES_A_BOOK if ours.held == view.rules.book_size - 1 else Gain.NEARER_A_BOOK
    if other.is_secret and not ours.is_secret:
        return Gain.KEEPS_A_SECRET
    if other.is_secret and other.held > ours.held:
        return Gain.TELLS_LESS
    if likelier.chance - best.chance < CLOSE_CHANCES or is_close(best, likelier):
        return Gain.CLOSE
    if view.rules.rewards_luck() and ours.lucky > 2 * other.lucky:
        return Gain.MORE_TO_DRAW
    return Gain.UNCLEAR


def _clue(view: View, prospect: Prospect, face_up: FaceUp) -> Clue:
    if prospect.ask.target in face_up:
        return Clue(Fact.ON_SHOW)
    clue = _latest_news(view, prospect.ask)
    if prospect.is_sure and clue.fact in (Fact.HAD_NONE, Fact.UNTRIED):
        return Clue(Fact.NOWHERE_ELSE)
    if prospect.ask.suit and prospect.hit and clue.fact == Fact.UNTRIED:
        return _collecting(view, prospect.ask) or clue
    return clue


def _latest_news(view: View, ask: Ask) -> Clue:
    """The last thing that the history has shown of this target and this rank or card."""
    clue, move = Clue(Fact.UNTRIED), 0
    for at, event in enumerate(view.history):
        move += isinstance(event, Asked)
        match event:
            case Asked(ask=made, cards=given) if made == ask:
                clue = Clue(Fact.HAD_NONE, move, gave_all=bool(given))
            case _ if event.seat != ask.target:
                pass
            case Asked(ask=made) if not ask.suit and made.rank == ask.rank:
                clue = Clue(Fact.ASKED, move)
            case Asked(cards=(card,)) | Drew(card=card, why="lucky") if card and ask.is_for(card):
                if clue.fact != Fact.ASKED:
                    clue = Clue(Fact.WAS_GIVEN, move)
            case Booked(rank=rank) if rank == ask.rank and move:  # a pair: the others are at large
                clue = Clue(Fact.HAD_NONE, move, gave_all=True)
            case Booked() if clue.draws and _is_hidden_draw(view.history[at - 1]):  # now it is seen
                clue = clue._replace(draws=clue.draws - 1)
            case Drew() if _is_hidden_draw(event) and clue.fact == Fact.HAD_NONE:
                clue = clue._replace(draws=clue.draws + 1)
    return clue


def _is_hidden_draw(event: Event) -> bool:
    return isinstance(event, Drew) and event.why != "lucky"


def _collecting(view: View, ask: Ask) -> Clue | None:
    """By card: the target's last ask for another of the rank, unless they have lost one since."""
    asks = [event for event in view.history if isinstance(event, Asked)]
    for move, (seat, made, given, *_) in reversed(list(enumerate(asks, start=1))):
        if made.rank == ask.rank and made.target == ask.target and given:
            return None
        if made.rank == ask.rank and seat == ask.target:
            return Clue(Fact.COLLECTS, move) if made.suit != ask.suit else None
    return None
