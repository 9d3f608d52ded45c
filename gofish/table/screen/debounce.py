"""One key at a time: a key that comes too soon after another is ignored, and so is a held key.

So a typed word, a double Enter or a held key makes at most one ask. The same key twice within a
tenth of a second counts once. A key that is tapped again and again is obeyed on the third tap.

A terminal does not tell when a key comes up, and the first repeat of a held key looks just like a
second press. So when a key comes twice running, the second waits for a moment, to see whether more
repeats follow.
"""

from collections.abc import Callable
from enum import Enum, auto

from gofish.table.screen.actions import Action

GAP = 0.3  # seconds
REPEAT = 0.11  # a held key comes at least this often
ECHO = 1  # the key that made an ask may come again this late, and is then still no answer to it
INSISTENT = 3  # no word has one letter this many times in a row, so such taps are deliberate

Key = str | Action
"""The name of a key, or what a click means."""


class Effect(Enum):
    """What a key would do."""

    POINTS = auto()  # moves the cursor, which can do no harm
    PICKS = auto()  # takes a step towards an ask; the next step may follow at once
    MOVES = auto()  # asks, or lays or lifts a cover
    ANSWERS = auto()  # hands over, or says "Go fish!"
    OTHER = auto()


class Debouncer:
    """Times are in seconds, on any one clock."""

    def __init__(
        self,
        effect_of: Callable[[Key], Effect],
        obey: Callable[[Key], None],
        say_ignored: Callable[[], None],
    ) -> None:
        self._effect_of, self._obey, self._say_ignored = effect_of, obey, say_ignored
        self._last: Key = ""
        self._last_at = self._ready_at = self._at_rest_since = self._asked_at = float("-inf")
        self._ignored_taps = 0  # of the last key
        self.is_waiting = False
        """Whether a key is being held back. If so, call `release` after `REPEAT` seconds."""

    def press(self, key: Key, at: float) -> None:
        is_doubled = key == self._last and at - self._last_at < REPEAT
        is_held = is_doubled and self.is_waiting
        if is_held:
            self.is_waiting = False
        self.release()
        effect = self._effect_of(key)
        if effect == Effect.POINTS:
            self._last_at = float("-inf")  # Enter, an arrow, Enter is not a double Enter
            self._obey(key)
            return
        if is_doubled and not is_held and at >= self._ready_at:  # a pick was pressed twice
            self._last_at = at
            return
        is_again = key == self._last and isinstance(key, str)
        is_another_tap = key == self._last and at - self._last_at >= REPEAT
        taps = self._ignored_taps + 1 if is_another_tap else 1
        is_too_soon = taps < INSISTENT and self._is_too_soon(key, effect, at)
        time_to_look = ECHO if key == self._last else GAP
        is_typed_ahead = effect == Effect.ANSWERS and at < self._asked_at + time_to_look
        is_ignored = is_doubled or is_too_soon or is_typed_ahead
        self._last, self._last_at, self._ignored_taps = key, at, taps if is_ignored else 0
        if is_ignored or effect != Effect.PICKS:
            self._ready_at = at + GAP
        if is_ignored:
            self._say_ignored()
        elif is_again and effect != Effect.OTHER:
            self.is_waiting = True
        else:
            self._obey(key)

    def release(self) -> None:
        """Obey the key that was waiting, if any: it has turned out not to be held."""
        if self.is_waiting:
            self.is_waiting = False
            self._obey(self._last)

    def note_rest(self, at: float) -> None:
        """A move has just finished showing. An Enter that comes now was meant to skip it."""
        self._at_rest_since = at

    def note_question(self, at: float) -> None:
        """A question has just appeared. A key that comes now was pressed before it was seen."""
        self._asked_at = at

    def _is_too_soon(self, key: Key, effect: Effect, at: float) -> bool:
        if effect == Effect.OTHER:  # ignore X for exit, say, only just after a letter: `six`
            return at < self._ready_at and str(self._last).isalpha() and len(str(self._last)) == 1
        return at < self._ready_at or (key == "enter" and at < self._at_rest_since + GAP)
