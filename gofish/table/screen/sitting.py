"""The state of the full-screen table, and what each key does to it."""

from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from gofish.engine.cards import RANKS, SUITS, Card, Rank
from gofish.engine.events import Ask, Asked, Drew, View
from gofish.table.hints import hint
from gofish.table.match import Match
from gofish.table.saves import SaveFile
from gofish.table.words import Narrator, plural

RANK_KEYS = MappingProxyType(dict(zip(RANKS, "a234567890jqk", strict=True)))
SUIT_KEYS = MappingProxyType(dict(zip(SUITS, "cdhs", strict=True)))
GOAL = "Collect all four of a rank to make a book. Most books wins!"
CURSOR_MOVES = MappingProxyType({"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1})


class Phase(Enum):
    OFFER = auto()  # a saved game is offered
    RANK = auto()
    SUIT = auto()
    TARGET = auto()
    WAIT = auto()  # a computer is about to move
    DONE = auto()  # a person takes a last look before the next one's turn
    COVER = auto()
    OVER = auto()


class Choice(NamedTuple):
    """One step in narrowing the legal asks down to one: the asks that each key would leave."""

    phase: Phase
    options: dict[str, list[Ask]]


class Sitting:
    """A match as seen from the keyboard. `viewer` is the one seat whose hand is on show."""

    def __init__(
        self, match: Match, file: SaveFile, is_offer: bool = False, notice: str = ""
    ) -> None:
        self.match = match
        self.file = file
        self.viewer = match.people[0] if len(match.people) == 1 else None
        self.narrator = Narrator(match.seats, you=self.viewer)
        self.cursor = 0
        self.remark = ""
        """A hint, or why a key did nothing. It lasts until the next move."""
        self.notice = notice
        """Trouble with saving. It lasts until a person next asks."""
        self._is_offer = is_offer
        self._choices: list[Choice] = []
        self._advice: Ask | None = None
        self._begin_turn()

    @property
    def phase(self) -> Phase:
        game = self.match.game
        if self._is_offer:
            return Phase.OFFER
        if game.outcome:
            return Phase.OVER
        if game.turn not in self.match.people:
            return Phase.WAIT
        if game.turn != self.viewer:
            return Phase.COVER if self.viewer is None else Phase.DONE
        return self._choices[-1].phase

    @property
    def options(self) -> dict[str, list[Ask]]:
        return self._choices[-1].options if self._choices else {}

    @property
    def pointed_at(self) -> Ask | None:
        """An ask that agrees with all that is chosen so far, and with the cursor."""
        return list(self.options.values())[self.cursor][0] if self.options else None

    def view(self) -> View:
        """What may be on screen. With no viewer, that is only the public facts."""
        view = self.match.game.view(self.viewer or 0)
        return view._replace(hand=(), history=()) if self.viewer is None else view

    def others(self) -> list[int]:
        """The seats across the table, in the order of play."""
        seats = self.match.game.seats
        if self.viewer is None:
            return list(range(seats))
        return [(self.viewer + step) % seats for step in range(1, seats)]

    def seat_key(self, seat: int) -> str:
        return str(self.others().index(seat) + 1)

    def log(self) -> list[list[str]]:
        """The game so far in sentences, a list for each move."""
        moves: list[list[str]] = [[GOAL, f"{self.narrator.does(self.match.game.first, 'start')}."]]
        for event in self.match.game.history:
            if isinstance(event, Asked):
                moves.append([])
            moves[-1].append(self.narrator.tell(event, self.viewer))
        return moves

    def new_cards(self) -> set[Card]:
        """What the viewer has gained since they last began an ask."""
        cards: set[Card] = set()
        for event in self.view().history:
            if event.seat == self.viewer and isinstance(event, Asked):
                cards = set(event.cards)
            elif event.seat == self.viewer and isinstance(event, Drew) and event.card:
                cards.add(event.card)
        return cards

    def press(self, key: str) -> None:
        match self.phase:
            case Phase.OFFER if key == "enter":
                self._is_offer = False
            case Phase.WAIT:
                self.move_computer()
            case Phase.DONE if key == "space":  # not Enter, or one held key would lift the cover
                self.viewer = None
            case Phase.COVER if key == "enter":
                self.viewer = self.match.game.turn
                self._begin_turn()
            case Phase.RANK | Phase.SUIT | Phase.TARGET:
                self._choose(key)

    def move_computer(self) -> None:
        if computer := self.match.computer_to_move():
            self.match.game.call(computer)
            self._after_move()

    def _choose(self, key: str) -> None:
        keys = list(self.options)
        key = {"enter": keys[self.cursor], "t": RANK_KEYS[Rank.TEN]}.get(key, key)
        if key in keys:
            self._narrow(self.options[key])
        elif key in CURSOR_MOVES:
            self.cursor = (self.cursor + CURSOR_MOVES[key]) % len(keys)
        elif key in ("escape", "backspace") and len(self._choices) > 1:
            chosen = self.pointed_at
            self._choices.pop()
            self._point_at(chosen)
        elif key.startswith("rank "):  # a click on the hand, which works at every step
            del self._choices[1:]
            self._choose(key.removeprefix("rank "))
        elif key == "h" and self.phase != Phase.SUIT:
            self._advice, self.remark = hint(self.view(), self.match.seats)
            del self._choices[1:]
            self._point_at(self._advice)
        else:
            self.remark = self._why_not(key) or self.remark

    def _why_not(self, key: str) -> str:
        if self.phase == Phase.RANK and key in RANK_KEYS.values():
            rank = next(rank for rank in RANKS if RANK_KEYS[rank] == key)
            return f"You have no {plural(rank)}. Ask for a rank that you hold."
        if self.phase == Phase.RANK and key == "1":
            return "For tens, press 0 or T. For aces, press A."
        if self.phase == Phase.SUIT and key in SUIT_KEYS.values():
            return "You hold that very card."
        if self.phase == Phase.TARGET and key in map(self.seat_key, self.others()):
            return "That player has no cards."
        return ""

    def _narrow(self, asks: list[Ask]) -> None:
        """Make the ask if only one is left, or else offer the next choice among them."""
        if len(asks) == 1:
            self.match.game.step(asks[0])
            self.notice = ""
            self._after_move()
        elif len({ask.suit for ask in asks}) > 1:
            self._offer(Phase.SUIT, [(SUIT_KEYS[ask.suit], ask) for ask in asks if ask.suit])
        else:
            self._offer(Phase.TARGET, sorted((self.seat_key(ask.target), ask) for ask in asks))

    def _offer(self, phase: Phase, keyed: list[tuple[str, Ask]]) -> None:
        options: dict[str, list[Ask]] = {}
        for key, ask in keyed:
            options.setdefault(key, []).append(ask)
        self._choices.append(Choice(phase, options))
        self._point_at(self._advice)
        if all(ask != self._advice for _, ask in keyed):
            self.remark = ""

    def _point_at(self, ask: Ask | None) -> None:
        places = (at for at, asks in enumerate(self.options.values()) if ask in asks)
        self.cursor = next(places, 0)

    def _after_move(self) -> None:
        self.notice = self.file.save(self.match) or self.notice
        self._begin_turn()

    def _begin_turn(self) -> None:
        game = self.match.game
        self._choices, self._advice, self.remark = [], None, ""
        if game.turn == self.viewer and not game.outcome:
            self._offer(Phase.RANK, [(RANK_KEYS[ask.rank], ask) for ask in game.legal_asks()])
