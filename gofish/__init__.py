"""Go Fish: one rules engine, with the players and errors that go with it.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from gofish.engine.cards import DECK, Card, Rank, Suit
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, View
from gofish.engine.game import Game
from gofish.engine.rules import CLASSIC, POND, STANDARD, Rules
from gofish.errors import GoFishError, IllegalAskError, ParseError, SettingsError
from gofish.players.computer import ComputerPlayer
from gofish.players.player import Player
from gofish.table.notation import parse_card, parse_rank

__version__ = "1.0.0"

__all__ = [
    "CLASSIC",
    "DECK",
    "POND",
    "STANDARD",
    "Ask",
    "Asked",
    "Booked",
    "Card",
    "ComputerPlayer",
    "Drew",
    "Event",
    "Game",
    "GoFishError",
    "IllegalAskError",
    "Outcome",
    "ParseError",
    "Passed",
    "Player",
    "Rank",
    "Rules",
    "SettingsError",
    "Suit",
    "View",
    "parse_card",
    "parse_rank",
]
