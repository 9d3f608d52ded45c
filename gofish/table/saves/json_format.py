"""A match as versioned JSON, and back. docs/saved-games.md describes the format."""

import json
from functools import lru_cache
from typing import Any, TypeVar

from gofish.engine.chance import MAX_SEED
from gofish.engine.events import Ask
from gofish.engine.game import Game
from gofish.engine.rules import CLASSIC, Rules
from gofish.errors import GoFishError, IllegalAskError, RecordError
from gofish.players.computer import checked_level
from gofish.system.files import decoded
from gofish.table.match import Match
from gofish.table.notation import parse_card, read_wish, wish_text
from gofish.table.pace import Pace
from gofish.table.profiles import IDS, Profile, check_distinct, checked_name

FORMAT = "gofish-game"
VERSION = 2  # only a game of pairs needs it; any other is written as version 1
MAX_BYTES = 256 * 1024

KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

T = TypeVar("T")

# Every save names the same 52 cards. Parsing each only once takes a third off the time to load.
_card, _wish = lru_cache(parse_card), lru_cache(read_wish)


def dumps(match: Match) -> bytes:
    """The record of a match, one field to a line."""
    game = match.game
    asks = [move.ask for move in match.moves]
    fields = {
        "format": FORMAT,
        "version": 1 if game.rules.book_size == CLASSIC.book_size else VERSION,
        "seed": match.seed,
        "rules": fields_of(game.rules),
        "players": [profile._asdict() for profile in match.profiles],
        "first": game.first,
        "deck": [str(card) for card in game.deck],
        "moves": [[ask.target, wish_text(ask.rank, ask.suit)] for ask in asks],
    }
    if match.is_open:
        fields["open"] = True
    if match.has_answers:
        fields["answer"] = True
    if match.pace:
        fields["pace"] = str(match.pace)
    lines = (f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items())
    return _within_limit(("{\n  " + ",\n  ".join(lines) + "\n}\n").encode())


def loads(data: bytes) -> Match:
    """The match in a record, with every move played again and checked."""
    fields = _decode(_within_limit(data))
    try:
        return _replay(fields)
    except GoFishError as error:
        raise RecordError(f"impossible game: {error!s:.200}") from None


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise RecordError(f"larger than the {MAX_BYTES // 1024} KiB that a saved game may be")
    return data


def _decode(data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise RecordError("not a saved game: the file is empty")
    try:
        fields = json.loads(decoded(data))
    except RecursionError:
        raise RecordError("not a saved game: nested too deeply") from None
    except ValueError as error:
        if isinstance(error, UnicodeDecodeError) and _is_ours_in_another_encoding(error):
            byte = error.object[error.start]
            line = error.object.count(b"\n", 0, error.start) + 1
            raise RecordError(
                f"its encoding is not UTF-8 (byte 0x{byte:02X} on line {line}),"
                " but perhaps cp1252 (ANSI); open it in an editor, and save it as UTF-8"
            ) from None
        raise RecordError(f"not a saved game, or cut short: bad JSON ({error!s:.80})") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RecordError(f'not a saved game: it lacks "format": "{FORMAT}"')
    version = _typed(fields.get("version"), int, "the version")
    if version > VERSION:
        raise RecordError(f"saved by a newer gofish (version {version} of the format); upgrade")
    if version < 1:
        raise RecordError(f"there is no version {version} of the format")
    return fields


def _is_ours_in_another_encoding(error: UnicodeDecodeError) -> bool:
    """Whether this is a saved game whose bad byte is not just a character cut off at the end."""
    return FORMAT.encode() in error.object and error.end < len(error.object)


def _replay(fields: dict[str, Any]) -> Match:
    seed = _typed(fields.get("seed"), int, "the seed")
    if not 0 <= seed <= MAX_SEED:
        raise RecordError(f"the seed is not from 0 to {MAX_SEED}")
    rules = rules_from(_typed(fields.get("rules"), dict, "the rules"))
    players = _typed(fields.get("players"), list, "the players")
    cards = _typed(fields.get("deck"), list, "the deck")
    game = Game(
        rules,
        len(players),
        deck=[_card(_typed(card, str, "a card")) for card in cards],
        first=_typed(fields.get("first"), int, "the first seat"),
    )
    profiles = [_profile(_typed(player, dict, "a player")) for player in players]
    check_distinct([profile.name for profile in profiles])
    if len({profile.id for profile in profiles if profile.id in IDS}) < len(profiles):
        raise RecordError(f"ids must differ, and be from {IDS[0]} to {IDS[-1]}")
    for number, move in enumerate(_typed(fields.get("moves"), list, "the moves"), start=1):
        try:
            game.step(_ask(move, rules))
        except GoFishError as error:
            raise IllegalAskError(f"move {number}: {error}") from None
    match = Match(game, profiles, seed)
    match.is_open = _typed(fields.get("open", False), bool, "open")
    match.has_answers = _typed(fields.get("answer", False), bool, "answer")
    match.pace = Pace.parse(_typed(fields["pace"], str, "the pace")) if "pace" in fields else None
    return match


def fields_of(rules: Rules) -> dict[str, Any]:
    """Older releases do not know `book_size`, so it is left out unless it has been changed."""
    fields = rules._asdict()
    if rules.book_size == CLASSIC.book_size:
        del fields["book_size"]
    return fields


def rules_from(fields: dict[str, Any]) -> Rules:
    fields = {"book_size": CLASSIC.book_size} | fields
    if unknown := fields.keys() - Rules._fields:
        raise RecordError(f"unknown rule {min(unknown)!r}")
    for name, default in CLASSIC._asdict().items():
        _typed(fields.get(name), type(default), f"the rule {name}")
    return Rules(**fields)._replace(name=checked_name(fields["name"]))


def _profile(fields: dict[str, Any]) -> Profile:
    level = fields.get("level")
    return Profile(
        checked_name(_typed(fields.get("name"), str, "a name")),
        _typed(fields.get("id"), int, "an id"),
        None if level is None else checked_level(_typed(level, str, "a level")),
    )


def _ask(move: object, rules: Rules) -> Ask:
    match move:
        case [target, str(text)] if wish := _wish(text, rules.ask == "card"):
            return Ask(_typed(target, int, "the seat"), *wish)
    raise RecordError("not a seat and a rank or card")


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        found = "missing" if value is None else f"{value!r:.40}"
        raise RecordError(f"{what} must be {KINDS[kind]}, but is {found}")
    return value
