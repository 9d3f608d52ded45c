"""The guards on a `Game`, kept apart so that the game itself reads as the rules do."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NoReturn

from gofish.engine.cards import DECK, Card
from gofish.engine.chance import Chance, Rand1979, checked_chance, seed_or_fresh
from gofish.engine.numbers import whole_number
from gofish.engine.rules import Rules
from gofish.errors import ReadOnlyError, SettingsError


def read_only(name: str) -> Any:
    """A property that shows the attribute `_name`, and refuses to change it."""

    def refuse(game: object, value: object) -> NoReturn:
        raise ReadOnlyError(f"a game's {name} cannot be set; only an ask changes a game")

    return property(attrgetter(f"_{name}"), refuse)


def checked_rules(rules: Rules, seats: int) -> Rules:
    if not isinstance(rules, Rules):
        raise SettingsError(f"the rules must be a Rules value such as STANDARD, not {rules!r}")
    return rules.check(seats)


def seed_and_chance(seed: int | None, chance: Chance | None) -> tuple[int | None, Chance]:
    """The generator that was given, which has no seed; or else a seed and its 1979 generator."""
    if chance is None:
        seed = seed_or_fresh(seed)
        return seed, Rand1979(seed)
    if seed is not None:
        raise SettingsError("give a seed or a generator, not both")
    return None, checked_chance(chance)


def checked_seat(seat: int, seats: int) -> int:
    seat = whole_number(seat, "a seat")
    if seat not in range(seats):
        raise SettingsError(f"there is no seat {seat} at a table of {seats}")
    return seat


def check_player(player: object) -> None:
    if isinstance(player, type) or not hasattr(player, "choose"):
        raise SettingsError(f"a player is an object such as ComputerPlayer(), not {player!r}")


def checked_card(card: Card) -> Card:
    if card not in DECK:
        raise SettingsError(f"{card!r} is not a card of the deck; parse_card('AH') makes one")
    return DECK[DECK.index(card)]


def checked_deck(cards: Iterable[Card]) -> tuple[Card, ...]:
    deck = tuple(cards)
    if len(deck) != len(DECK) or not all(card in deck for card in DECK):
        raise SettingsError(f"a deck holds each of the {len(DECK)} cards once")
    return tuple(map(checked_card, deck))
