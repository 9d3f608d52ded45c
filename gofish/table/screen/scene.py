"""A frozen picture of the table. It is all that drawing gets, and holds no hidden card."""

from enum import Enum, auto
from typing import NamedTuple

from gofish.engine.cards import Card
from gofish.engine.events import Ask, Asked, Drew, Outcome, View
from gofish.table.profiles import Profile
from gofish.table.screen.actions import Pick
from gofish.table.words import Narrator

GOAL = "Collect all four of a rank to make a book. Most books wins!"


class Phase(Enum):
    OFFER = auto()  # a saved game is offered
    RANK = auto()
    SUIT = auto()
    TARGET = auto()
    WAIT = auto()  # a computer is about to move
    LAST_LOOK = auto()
    COVER = auto()
    OVER = auto()


class Scene(NamedTuple):
    phase: Phase
    view: View
    viewer: int | None
    profiles: tuple[Profile, ...]
    seed: int
    first: int
    outcome: Outcome | None
    picks: tuple[Pick, ...]
    """What can be chosen at this step of an ask."""
    cursor: int
    pointed_at: Ask | None
    """An ask that agrees with all that is chosen so far, and with the cursor."""
    remark: str
    notice: str

    @property
    def is_solo(self) -> bool:
        """Whether one person has the keyboard to themselves."""
        return sum(not profile.level for profile in self.profiles) == 1

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.profiles, you=self.viewer if self.is_solo else None)

    @property
    def others(self) -> list[int]:
        """The seats across the table, in the order of play."""
        seats = len(self.profiles)
        if self.viewer is None:
            return list(range(seats))
        return [(self.viewer + step) % seats for step in range(1, seats)]

    @property
    def moves(self) -> list[Asked]:
        return [event for event in self.view.history if isinstance(event, Asked)]

    def number_of(self, seat: int) -> str:
        """The key that picks a seat."""
        return str(self.others.index(seat) + 1)

    def log(self) -> list[list[str]]:
        """The game so far in sentences, a list for each move."""
        narrator = self.narrator
        moves: list[list[str]] = [[GOAL, f"{narrator.does(self.first, 'start')}."]]
        for event in self.view.history:
            if isinstance(event, Asked):
                moves.append([])
            moves[-1].append(narrator.tell(event, self.viewer))
        return moves

    def new_cards(self) -> set[Card]:
        """What the viewer has gained since they last began an ask."""
        cards: set[Card] = set()
        for event in self.view.history:
            if event.seat == self.viewer and isinstance(event, Asked):
                cards = set(event.cards)
            elif event.seat == self.viewer and isinstance(event, Drew) and event.card:
                cards.add(event.card)
        return cards
