"""What both tables do alike: whose hand is on show, handing over, answers, and saving each move."""

from enum import Enum, auto

from gofish.engine.cards import Card
from gofish.engine.events import Ask, Event, View, known_to
from gofish.table.coach.hints import experts_hint, hint
from gofish.table.match import Match
from gofish.table.narration import Narrator
from gofish.table.question import Question
from gofish.table.saves.save_file import SaveFile


class Stage(Enum):
    """What the table is waiting for."""

    PERSON = auto()  # the viewer's ask
    COMPUTER = auto()
    ANSWER = auto()  # the viewer's answer to the `question`
    LAST_LOOK = auto()  # another person is next, so the viewer must hide their cards
    COVER = auto()  # no hand is on show until that person has the keyboard
    OVER = auto()


class Host:
    """Runs a match at one keyboard. `viewer` is the one seat whose secrets may be shown."""

    def __init__(self, match: Match, file: SaveFile, notice: str = "") -> None:
        self.match = match
        self.file = file
        self.viewer = match.people[0] if len(match.people) == 1 else None
        self.narrator = Narrator(match.profiles, match.game.rules, you=self.viewer)
        self.question: Question | None = None
        self._notice = notice
        self._hinted_at: int | None = None
        self._looked_until: dict[int, int] = {}

    @property
    def stage(self) -> Stage:
        game = self.match.game
        if game.outcome:
            return Stage.OVER
        if self.question:
            return Stage.ANSWER
        if game.turn not in self.match.people:
            return Stage.COMPUTER
        if game.turn == self.viewer:
            return Stage.PERSON
        return Stage.COVER if self.viewer is None else Stage.LAST_LOOK

    def view(self) -> View:
        """What may be on show. With no viewer, that is only the public facts."""
        game = self.match.game
        if self.viewer is not None:
            return game.view(self.viewer)
        history = tuple(known_to(None, event) for event in game.history)
        return game.view(0)._replace(hand=(), history=history, legal_asks=())

    def open_hands(self) -> tuple[tuple[Card, ...] | None, ...]:
        """For each seat, its cards if they may be on show."""
        game = self.match.game
        shown = self.match.people if self.match.is_open else (self.viewer,)
        return tuple(game.view(seat).hand if seat in shown else None for seat in range(game.seats))

    def hint(self) -> tuple[Ask, str]:
        """The ask that the two habits suggest. A second hint in a row is the expert's ask."""
        game = self.match.game
        is_again = self._hinted_at == len(game.history)
        self._hinted_at = None if is_again else len(game.history)
        advice = experts_hint if is_again else hint
        return advice(self.view(), self.match.profiles, self.match.face_up(game))

    def skip_covers(self) -> None:
        """With open hands, go straight on to the next person."""
        if self.match.is_open and self.stage in (Stage.LAST_LOOK, Stage.COVER):
            self.viewer = self.match.game.turn

    def rematch(self) -> "Host":
        return Host(self.match.rematch(), SaveFile())

    def hide_hand(self) -> None:
        if self.viewer is not None:
            self._looked_until[self.viewer] = len(self.match.game.history)
        self.viewer = None

    def show_next_hand(self) -> tuple[Event, ...]:
        """Lift the cover, and return what was told to others since this person last looked."""
        self.viewer = self.match.game.turn
        if not self._looked_until:
            return ()
        return self.view().history[self._looked_until.get(self.viewer, 0) :]

    def ask(self, ask: Ask) -> tuple[Event, ...]:
        """Make a move. If a person is to answer it, nothing happens yet, and they are asked."""
        game = self.match.game
        if ask.target in self.match.who_answers and ask in game.legal_asks():
            self.question = Question(game.turn, ask, game.view(ask.target).hand)
            self.viewer = ask.target
            return ()
        return self._saved(game.step(ask))

    def finish_answer(self) -> tuple[Event, ...]:
        """The question has had its right answer, so make that move."""
        question, self.question = self.question, None
        return self._saved(self.match.game.step(question.ask)) if question else ()

    def move_computer(self) -> tuple[Event, ...]:
        game, computer = self.match.game, self.match.computer_to_move()
        return self.ask(computer.choose(game.view(game.turn))) if computer else ()

    def take_notice(self) -> str:
        """Any trouble with saving that has not been passed on yet."""
        notice, self._notice = self._notice, ""
        return notice

    def _saved(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        self._notice = self.file.save(self.match) or self._notice
        return events
