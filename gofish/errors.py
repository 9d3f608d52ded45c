"""Everything that can go wrong, as one family of exceptions."""


class GoFishError(Exception):
    """The base of the family. The message is one line that a person can act on."""


class ParseError(GoFishError):
    """Text that does not name a rank, a card or a request."""


class IllegalAskError(GoFishError):
    """An ask that the rules do not allow. The table is as it was."""


class SettingsError(GoFishError):
    """Rules, players, a seed or a deck with which no game can start."""


class ReadOnlyError(GoFishError, AttributeError):
    """An attempt to change a game in some other way than by an ask."""


class EndOfInputError(GoFishError):
    """Input ran out while an answer was still needed."""


class RecordError(GoFishError):
    """A saved game that cannot be read or written."""


class BotError(GoFishError):
    """A player in the arena that failed, broke the rules or never finished."""


class WorkerError(GoFishError):
    """A worker process of the harness or the arena died."""


class HarnessError(GoFishError):
    """The parity harness could not run, so it has no verdict."""


class BuildError(HarnessError):
    """A program could not be built."""
