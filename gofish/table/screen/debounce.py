"""Telling a key that is meant from one that is part of a word, a bounce or a held key.

A terminal sends no key-up, so only timing can tell. Nobody takes in a changed table within a
quarter of a second, so after a change nothing may ask until the keys have been still for that long.
"""

from enum import Enum, auto

HUSH = 0.25
LONG_HUSH = 0.6  # for the rest of a word and its Enter, or more of the key that moved a cover
FIRST_REPEAT = 1.2  # a held key starts to repeat within so long,
NEXT_REPEAT = 0.11  # and then comes at least this often


class Effect(Enum):
    """What a key would do."""

    POINTS = auto()  # moves the cursor
    COMMANDS = auto()  # opens a dialog, exits or the like
    PICKS = auto()  # takes a step towards an ask
    ASKS = auto()
    SKIPS = auto()
    COVERS = auto()  # lays a cover, or lifts one
    NOTHING = auto()


class Debouncer:
    """Times are in seconds, on any one clock."""

    def __init__(self) -> None:
        self._key = ""
        self._at = float("-inf")
        self._change: Effect | None = None
        """What began this run of keys, if it changed the table."""
        self._is_word = False
        self._wait_ended_at = float("-inf")

    def may_be_held(self, key: str, effect: Effect, at: float) -> bool:
        """Whether to wait `NEXT_REPEAT` before acting: a first repeat looks just like a press."""
        is_risky = effect in (Effect.PICKS, Effect.ASKS, Effect.COVERS)
        return is_risky and key == self._key and HUSH <= at - self._at < FIRST_REPEAT

    def admits(self, key: str, effect: Effect, at: float) -> bool:
        if effect == Effect.POINTS:
            return True
        is_letter, is_same = len(key) == 1 and key.isalpha(), key == self._key
        fits_a_word = is_letter or (key == "enter" and not is_same)
        is_slow = (self._is_word and fits_a_word) or (self._change == Effect.COVERS and is_same)
        if at - self._at >= (LONG_HUSH if is_slow else HUSH):
            self._change, self._is_word = None, False
        if key in ("enter", "click") and at - self._wait_ended_at < HUSH:
            self._change = Effect.SKIPS  # it was meant to skip, and came just too late
        is_meant = self._is_meant(key, effect, fits_a_word)
        if is_meant and effect in (Effect.ASKS, Effect.SKIPS, Effect.COVERS):
            self._change = effect
        if is_letter and (effect in (Effect.NOTHING, Effect.SKIPS) or not is_meant):
            self._is_word = True
        self._key, self._at = key, at
        return is_meant

    def hush(self, key: str, at: float) -> None:
        """Act as if the key had just changed the table, as one that closes a dialog does."""
        self._key, self._at, self._change = key, at, Effect.ASKS

    def end_wait(self, at: float) -> None:
        """Note that a wait has run out by itself."""
        self._wait_ended_at = at

    def _is_meant(self, key: str, effect: Effect, fits_a_word: bool) -> bool:
        if effect == Effect.NOTHING:
            return True
        if self._is_word and fits_a_word:
            return False
        if effect == Effect.SKIPS and self._change:  # skipping again and again is harmless
            return key == "space" or (self._change == Effect.SKIPS and key == self._key)
        return effect == Effect.COMMANDS or not self._change
