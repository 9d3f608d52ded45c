"""A frozen picture of the table. It is all that drawing gets, and holds no hidden card."""

from enum import Enum, auto
from typing import NamedTuple

from gofish.engine.cards import Card
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, View
from gofish.table.narration import Narrator, goal, since_last_ask
from gofish.table.profiles import Profile
from gofish.table.screen.actions import Action, Pick
from gofish.table.screen.animation import Hands, Moment


class Phase(Enum):
    OFFER = auto()  # a saved game is offered
    RANK = auto()
    SUIT = auto()
    TARGET = auto()
    ANSWER = auto()  # the viewer has been asked, and is to answer
    WAIT = auto()  # a move is being shown, or a computer is about to make one
    LAST_LOOK = auto()
    COVER = auto()
    OVER = auto()


class Scene(NamedTuple):
    phase: Phase
    view: View
    viewer: int | None
    hands: Hands
    profiles: tuple[Profile, ...]
    seed: int
    first: int
    outcome: Outcome | None
    moment: Moment | None
    event: Event | None
    """The event that `moment` is showing, if any."""
    going_down: tuple[Card, ...]
    """The cards of the book that is being made, if their suits are known."""
    picks: tuple[Pick, ...]
    """What can be chosen at this step of an ask."""
    cursor: int
    pointed_at: Ask | None
    """An ask that agrees with all that is chosen so far, and with the cursor."""
    question: Asked | None
    """The ask that waits for an answer. Its outcome is left blank."""
    answer_pointed_at: Action | None
    remark: str
    notice: str
    tally: str
    """How the people have done over all their games, once that is known."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, profile in enumerate(self.profiles) if not profile.level]

    @property
    def narrator(self) -> Narrator:
        return Narrator(
            self.profiles, self.view.rules, you=self.viewer if len(self.people) == 1 else None
        )

    @property
    def others(self) -> list[int]:
        """The seats across the table, in order."""
        return [seat for seat in range(len(self.profiles)) if seat != self.viewer]

    @property
    def moves(self) -> list[Asked]:
        return [event for event in self.view.history if isinstance(event, Asked)]

    @property
    def latest_ask(self) -> Asked | None:
        if self.moment == Moment.ASK and isinstance(self.event, Asked):
            return self.event
        return self.question or next(reversed(self.moves), None)

    @property
    def is_answered(self) -> bool:
        """Whether the answer to the latest ask may be shown yet."""
        return self.moment != Moment.ASK and not self.question

    @property
    def is_sitting_down(self) -> bool:
        """Until a person has moved, ids and the seed are on show."""
        return not any(move.seat in self.people or not self.people for move in self.moves)

    def missed_moves(self) -> list[Asked]:
        """The others' moves since the viewer's last."""
        history = self.view.history[since_last_ask(self.view.history, self.viewer) :]
        return [e for e in history if isinstance(e, Asked) and e.seat != self.viewer]

    def open_asks(self, seat: int) -> list[Ask]:
        """What a seat has asked for since the viewer's last move, but for ranks since laid down."""
        asks: list[Ask] = []
        for event in self.view.history[since_last_ask(self.view.history, self.viewer) :]:
            if isinstance(event, Asked) and event.seat == seat:
                asks.append(event.ask)
            elif isinstance(event, Booked):
                asks = [ask for ask in asks if ask.rank != event.rank]
        return asks

    def log(self, last: int | None = None) -> list[str]:
        """The game so far, or only its last moves, with a paragraph for each move."""
        moves: list[list[Event]] = [[]]
        for event in self.view.history:
            if isinstance(event, Asked):
                moves.append([])
            moves[-1].append(event)
        narrator, shown = self.narrator, moves[-last:] if last else moves
        log = [" ".join(narrator.tell(event, self.viewer) for event in move) for move in shown]
        if len(shown) == len(moves):
            log[0] = (
                f"{goal(self.view.rules)} {narrator.does(self.first, 'start')}. {log[0]}".strip()
            )
        return log

    def new_cards(self) -> set[Card]:
        """What the viewer has gained since they last began an ask."""
        cards: set[Card] = set()
        for event in self.view.history:
            if event.seat == self.viewer and isinstance(event, Asked):
                cards = set(event.cards)
            elif event.seat == self.viewer and isinstance(event, Drew) and event.card:
                cards.add(event.card)
        return cards
