"""Go Fish: one rules engine, its players, and the dialogue of 1979.

The port of legacy/fish.c is `errors`, `console`, `classic`, `engine` and `players`. The other
packages are built on it. docs/glossary.md explains the words.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from gofish.classic import ClassicDialogue
from gofish.console import ConsoleIO
from gofish.engine.cards import DECK, Card, Rank, Suit
from gofish.engine.chance import Chance
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, View
from gofish.engine.game import Chooser, Game, Location
from gofish.engine.rules import CLASSIC, POND, STANDARD, Rules
from gofish.errors import (
    BotError,
    BuildError,
    EndOfInputError,
    GoFishError,
    HarnessError,
    IllegalAskError,
    ParseError,
    ReadOnlyError,
    RecordError,
    SettingsError,
    WorkerError,
)
from gofish.players.computer import ComputerPlayer
from gofish.players.player import Dialogue, HumanPlayer, Player

__version__ = "3.0.0"

__all__ = [
    "CLASSIC",
    "DECK",
    "POND",
    "STANDARD",
    "Ask",
    "Asked",
    "Booked",
    "BotError",
    "BuildError",
    "Card",
    "Chance",
    "Chooser",
    "ClassicDialogue",
    "ComputerPlayer",
    "ConsoleIO",
    "Dialogue",
    "Drew",
    "EndOfInputError",
    "Event",
    "Game",
    "GoFishError",
    "HarnessError",
    "HumanPlayer",
    "IllegalAskError",
    "Location",
    "Outcome",
    "ParseError",
    "Passed",
    "Player",
    "Rank",
    "ReadOnlyError",
    "RecordError",
    "Rules",
    "SettingsError",
    "Suit",
    "View",
    "WorkerError",
    "parse_card",
    "parse_rank",
]


def parse_rank(text: str) -> Rank:
    """The rank in `k`, `Kings`, `7's`, `10`, `t`, `0`, `ten` and the like."""
    from gofish.table import notation  # here, so that `import gofish` loads only the port

    return notation.parse_rank(text)


def parse_card(text: str) -> Card:
    """The card in `KC`, `10h`, `K♣`, `king of clubs` and the like."""
    from gofish.table import notation

    return notation.parse_card(text)
