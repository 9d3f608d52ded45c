"""Keeping a computer player's notes in step with the history in a view."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from gofish.engine.events import Event, View


class Notes(Protocol):
    def note(self, event: Event) -> None: ...


N = TypeVar("N", bound=Notes)


class HistoryReader(Generic[N]):
    """Shows each event to the notes once, and starts fresh notes for another game or seat."""

    def __init__(self, fresh_notes: Callable[[View], N]) -> None:
        self._fresh_notes = fresh_notes
        self._last: tuple[View, N] | None = None

    def notes_for(self, view: View) -> N:
        if self._last and _is_same_game(self._last[0], view):
            read, notes = len(self._last[0].history), self._last[1]
        else:
            read, notes = 0, self._fresh_notes(view)
        for event in view.history[read:]:
            notes.note(event)
        self._last = view, notes
        return notes


def _is_same_game(earlier: View, later: View) -> bool:
    """Whether the later view carries on from the earlier one, at the same seat."""
    is_same_table = earlier.rules == later.rules and len(earlier.books) == len(later.books)
    is_same_history = earlier.history == later.history[: len(earlier.history)]
    return is_same_table and earlier.seat == later.seat and is_same_history
