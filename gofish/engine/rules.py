"""The rule sets. Every way in which one game differs from another is a field of `Rules`."""

from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from gofish.engine.cards import DECK
from gofish.engine.numbers import whole_number
from gofish.errors import SettingsError

MIN_PLAYERS = 2
MAX_PLAYERS = 10

EarlyEnd = Literal["empty hand", "empty pool"]


class Rules(NamedTuple):
    """A frozen rule set; the defaults are `classic`. Vary one with `replace`.

    >>> Rules().hand_size(seats=2), Rules().replace(deal=3).hand_size(seats=2)
    (7, 3)
    """

    name: str = "classic"
    max_players: int = MAX_PLAYERS
    deal: int = 7
    short_deal: int = 5
    short_deal_from: int = 5
    """With this many players or more, each is dealt `short_deal` cards and not `deal`."""
    first: Literal["first-seat", "random"] = "first-seat"
    hit: Literal["ask-again", "end-turn"] = "ask-again"
    lucky_draw: Literal["draw-again", "ask-again", "end-turn"] = "draw-again"
    """What follows drawing the card asked for. It is shown, unless the turn just ends."""
    next_player: Literal["next-seat", "asked"] = "next-seat"
    empty_hand: Literal["draw-and-pass", "draw-and-ask", "end-game"] = "draw-and-pass"
    empty_pool: Literal["play-on", "end-game"] = "play-on"
    keep_playing: bool = False
    """Only the last book ends the game. See `on_empty_hand` and `on_empty_pool`."""
    ask: Literal["rank", "card"] = "rank"
    ask_own: bool = False
    """A player may ask for a card in their own hand, as a bluff."""
    ask_booked: bool = False
    """The quirk of 1979: a player may ask for a rank that they have already booked."""
    book_size: int = 4
    """With 2 the books are pairs, as small children play."""

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some fields changed, as in `CLASSIC.replace(ask="card")`."""
        return self._replace(**{field: _checked(field, value) for field, value in changes.items()})

    def hand_size(self, seats: int) -> int:
        """The number of cards dealt to each of so many players."""
        return self.short_deal if seats >= self.short_deal_from else self.deal

    def on_empty_hand(self) -> Literal["draw-and-pass", "draw-and-ask", "end-game"]:
        """What an empty hand does in this game."""
        return "draw-and-ask" if self.keep_playing else self.empty_hand

    def on_empty_pool(self) -> Literal["play-on", "pass-to-asked", "end-game"]:
        """What an empty pool does. Under "pass-to-asked" nobody says "Go fish" any more."""
        return "pass-to-asked" if self.keep_playing else self.empty_pool

    def early_ends(self) -> list[EarlyEnd]:
        """What can end a game before its last book."""
        effects: dict[EarlyEnd, str] = {
            "empty hand": self.on_empty_hand(),
            "empty pool": self.on_empty_pool(),
        }
        return [end for end, effect in effects.items() if effect == "end-game"]

    def rewards_luck(self) -> bool:
        """Whether drawing the card asked for counts for anything."""
        return self.lucky_draw != "end-turn"

    def check(self, seats: int) -> "Rules":
        """Return these rules if so many players can play by them, or raise `SettingsError`."""
        fields = zip(self._fields, self, CLASSIC, strict=True)
        changes = {field: value for field, value, default in fields if value is not default}
        rules = self.replace(**changes) if changes else self
        _check_together(rules, whole_number(seats, "the number of players"))
        return rules


CLASSIC = Rules()
RULES_1979 = Rules(ask_booked=True)  # `gofish classic` plays CLASSIC with this one quirk
STANDARD = Rules(
    name="standard",
    max_players=6,
    short_deal_from=3,
    first="random",
    lucky_draw="ask-again",
    next_player="asked",
    empty_hand="end-game",
    empty_pool="end-game",
)
POND = Rules(name="pond", max_players=2, lucky_draw="end-turn", empty_hand="draw-and-ask")
RULE_SETS = MappingProxyType({rules.name: rules for rules in (CLASSIC, STANDARD, POND)})

CHOICES = MappingProxyType(
    {field: get_args(kind) for field, kind in Rules.__annotations__.items() if get_args(kind)}
)
"""The words allowed in each field that takes one of a few."""


def _checked(field: str, value: Any) -> Any:
    kind = Rules.__annotations__.get(field)
    if kind is None:
        raise SettingsError(f"there is no rule {field!r}; the rules are {', '.join(Rules._fields)}")
    if field in CHOICES and value not in CHOICES[field]:
        raise SettingsError(f"the rule {field} must be one of: {', '.join(CHOICES[field])}")
    if kind is bool and value not in (True, False, None):
        raise SettingsError(f"the rule {field} must be True or False, not {value!r}")
    is_never = field == "short_deal_from" and value == float("inf")
    if kind is int and not is_never:
        value = whole_number(value, f"the rule {field}")
    if field == "max_players" and not MIN_PLAYERS <= value <= MAX_PLAYERS:
        raise SettingsError(f"a table seats {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if field == "book_size" and value not in (2, 4):
        raise SettingsError("a book is 4 cards, or 2 to play for pairs")
    if field in ("deal", "short_deal") and value < 1:
        raise SettingsError(f"the rule {field} must be at least 1")
    return value


def _check_together(rules: Rules, seats: int) -> None:
    if rules.ask_own and rules.ask == "rank":
        raise SettingsError("asking for your own card needs asking by card (--ask card)")
    if rules.book_size == 2 and rules.ask == "card":
        raise SettingsError("in a game of pairs you ask for a rank, and not for one card")
    if rules.hit == "end-turn" and rules.ask == "card":
        raise SettingsError(
            "asking by card needs a hit to ask again, or one card could go to and fro for ever"
        )
    if not MIN_PLAYERS <= seats <= rules.max_players:
        allowed = f"{MIN_PLAYERS} to " if rules.max_players > MIN_PLAYERS else ""
        raise SettingsError(
            f"the {rules.name} rules are for {allowed}{rules.max_players} players, not {seats}"
        )
    if (size := rules.hand_size(seats)) * seats > len(DECK):
        raise SettingsError(
            f"a deal of {size} cards to {seats} players needs {size * seats} cards,"
            f" and the deck has {len(DECK)}"
        )
