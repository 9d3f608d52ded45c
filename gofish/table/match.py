"""A game together with the people and computers who play it."""

from collections.abc import Sequence
from random import Random
from typing import Self

from gofish.engine.cards import Card
from gofish.engine.chance import seed_or_fresh
from gofish.engine.events import Asked
from gofish.engine.game import Game
from gofish.engine.rules import Rules
from gofish.errors import SettingsError
from gofish.players.computer import DEFAULT_LEVEL, ComputerPlayer
from gofish.table.pace import Pace
from gofish.table.profiles import CPU, Profile, profiles_for


class Match:
    """What the plain and the full-screen table both play, and what a saved game holds."""

    def __init__(self, game: Game, profiles: Sequence[Profile], seed: int) -> None:
        self.game = game
        self.profiles = tuple(profiles)
        self.seed = seed
        self.people = tuple(seat for seat, profile in enumerate(profiles) if not profile.level)
        self.is_open = False
        """Whether the people hide nothing from each other. A computer's cards stay hidden."""
        self.has_answers = False
        """Whether a person who is asked gives the answer, which otherwise the table does."""
        self.pace: Pace | None = None
        self._chance = Random()
        self._computers = [
            ComputerPlayer(profile.level, self._chance) if profile.level else None
            for profile in profiles
        ]

    @classmethod
    def start(
        cls,
        rules: Rules,
        entries: Sequence[str],
        seed: int | None = None,
        level: str = DEFAULT_LEVEL,
    ) -> Self:
        """Deal a new game to players given as for `profiles_for`."""
        if len(entries) == 1:
            raise SettingsError(
                f"a game needs 2 or more players, not 1; name each, with commas between: Ann,{CPU}"
            )
        seed = seed_or_fresh(seed)
        game = Game(rules, len(entries), seed=seed)
        return cls(game, profiles_for(entries, seed, level), seed)

    @property
    def moves(self) -> list[Asked]:
        return [event for event in self.game.history if isinstance(event, Asked)]

    @property
    def entries(self) -> tuple[str, ...]:
        """The players, as `start` takes them."""
        return tuple(f"{CPU}:{one.level}" if one.level else one.name for one in self.profiles)

    @property
    def who_answers(self) -> tuple[int, ...]:
        """To answer, a person must look at their cards, so those must be on show already."""
        are_on_show = self.is_open or len(self.people) == 1
        return self.people if self.has_answers and are_on_show else ()

    def notice_on_answers(self) -> str:
        if self.has_answers and self.people and not self.who_answers:
            return "With several people, the table answers for them unless their hands are open."
        return ""

    def as_dealt(self) -> Game:
        """A copy of the game from before its first move."""
        game = self.game
        return Game(game.rules, game.seats, deck=game.deck, first=game.first)

    def face_up(self, game: Game) -> dict[int, tuple[Card, ...]]:
        """The other people's cards that are on show to the player whose turn it is in a game."""
        shown = self.people if self.is_open and game.turn in self.people else ()
        return {seat: game.view(seat).hand for seat in shown if seat != game.turn}

    def rematch(self) -> Self:
        """A new deal for the same players, who play in the same way."""
        match = self.start(self.game.rules, self.entries)
        match.is_open, match.has_answers, match.pace = self.is_open, self.has_answers, self.pace
        return match

    def computer_to_move(self) -> ComputerPlayer | None:
        """The computer whose turn it is, or None for a person.

        Its luck depends only on the seed and on how far the game has got, and its memory only
        on the history, so a resumed game goes on just as it would have.
        """
        self._chance.seed(f"move {self.seed} {len(self.game.history)}")
        return self._computers[self.game.turn]
