"""An ask that waits for a person's answer. The game does not hear of it until that is right."""

from collections.abc import Sequence

from gofish.engine.cards import Card, Rank
from gofish.engine.events import Ask
from gofish.table.narration import card_wanted

TRIES_BEFORE_HELP = 2


class Question:
    """An answer is the rank that is handed over, or None for "Go fish!"."""

    def __init__(self, asker: int, ask: Ask, hand: Sequence[Card]) -> None:
        self.asker = asker
        self.ask = ask
        self.wish = card_wanted(ask)
        self.right_answer = ask.rank if any(map(ask.is_for, hand)) else None
        self.is_helped = False
        """Whether the right answer may now be shown."""
        self._wrong_answers = 0

    def objection(self, answer: Rank | None) -> str:
        """What to say to a wrong answer, which costs nothing. For the right one, nothing."""
        if answer == self.right_answer:
            return ""
        self._wrong_answers += 1
        if self.is_helped or self._wrong_answers >= TRIES_BEFORE_HELP:
            return self.help()
        return f"Look again. Do you have {self.wish}?"

    def help(self) -> str:
        self.is_helped = True
        if self.right_answer:
            return f"You do have {self.wish}. Hand it over!"
        return f'You do not have {self.wish}, so say "Go fish!"'
