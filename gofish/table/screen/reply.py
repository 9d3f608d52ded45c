"""Pointing at an answer: one of the hand's ranks, or "Go fish!"."""

from collections.abc import Sequence

from gofish.engine.cards import Card, Rank
from gofish.table.screen.actions import Action, Control, PickRank


class Reply:
    """At first nothing is pointed at, so the screen gives nothing away and Enter is no answer."""

    def __init__(self, hand: Sequence[Card]) -> None:
        self.pointed_at: Action | None = None
        ranks = dict.fromkeys(card.rank for card in hand)
        self._choices = [_action_for(answer) for answer in (*ranks, None)]

    def move_cursor(self, shift: int) -> None:
        if self.pointed_at:
            place = self._choices.index(self.pointed_at) + shift
        else:
            place = 0 if shift > 0 else -1
        self.pointed_at = self._choices[place % len(self._choices)]

    def point_at(self, answer: Rank | None) -> None:
        self.pointed_at = _action_for(answer)

    def meaning_of(self, action: Action) -> Action:
        return (self.pointed_at or action) if action == Control.CONFIRM else action


def is_an_answer(action: Action) -> bool:
    return isinstance(action, PickRank) or action == Control.GO_FISH


def _action_for(answer: Rank | None) -> Action:
    return PickRank(answer) if answer else Control.GO_FISH
