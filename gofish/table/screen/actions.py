"""What a key or a click can mean."""

from dataclasses import dataclass
from enum import Enum, auto

from gofish.engine.cards import Rank, Suit


class Control(Enum):
    CONFIRM = auto()
    SKIP = auto()
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    GO_FISH = auto()
    HINT = auto()
    HELP = auto()
    LOG = auto()
    NEW_GAME = auto()
    REMATCH = auto()
    REVIEW = auto()
    EXIT = auto()


@dataclass(frozen=True)
class PickRank:
    rank: Rank


@dataclass(frozen=True)
class PickSuit:
    suit: Suit


@dataclass(frozen=True)
class PickTarget:
    seat: int


@dataclass(frozen=True)
class Stray:
    """A key that means nothing just now, with advice if there is any."""

    advice: str = ""


Pick = PickRank | PickSuit | PickTarget
Action = Control | Pick | Stray
