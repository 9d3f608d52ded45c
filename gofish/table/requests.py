"""Understanding a typed request, such as `k`, `bo 7` or `ask Bo for sevens`."""

import re
from collections.abc import Iterator, Sequence

from gofish.engine.events import Ask, View
from gofish.errors import ParseError
from gofish.system.text import listed
from gofish.table.notation import Wish, folded, not_understood, read_wish, wish_text
from gofish.table.profiles import CPU, Profile

_LEAD_IN = re.compile(r"^((ask|for|do you have|have you got|got) )*((any|the|your|an?) )?")
_PUNCTUATION = ",:?!. "


def parse_request(line: str, view: View, profiles: Sequence[Profile]) -> Ask:
    """The ask that a line means. Whether it is legal is for the game to say."""
    text = folded(line).rstrip(_PUNCTUATION).removesuffix(" please") or line
    targets = sorted({ask.target for ask in view.legal_asks})
    if len(targets) == 1 and (wish := _wish(text, view)):
        return Ask(targets[0], *wish)
    asks = {
        Ask(seat, *wish)
        for name, rest in _splits(text)
        if (wish := _wish(rest, view))
        for seat in _called(name, view, profiles)
    }
    if len(asks) == 1:
        return asks.pop()
    choices = listed([profiles[target].name for target in targets], "or")
    if asks:
        raise ParseError(f"that could mean two things; start with ask and a full name: {choices}")
    raise _trouble_with(text, view, profiles, choices)


def _trouble_with(text: str, view: View, profiles: Sequence[Profile], choices: str) -> ParseError:
    """Which half of a request is missing or wrong."""
    if _wish(text, view):
        return ParseError(f"put a name first, to say whom you ask: {choices}")
    if _called(text, view, profiles) and len(text) > 1 and not text.isdigit():
        _, rank, suit = view.legal_asks[0]
        return ParseError(f"say what you want too, as in: {text} {wish_text(rank, suit)}")
    if all(_wish(word, view) for word in text.split()):
        return ParseError(f"ask for one {view.rules.ask} at a time")
    beside_a_name = [rest for name, rest in _splits(text) if _called(name, view, profiles)]
    beside_a_wish = [name for name, rest in _splits(text) if _wish(rest, view)]
    if beside_a_wish and not beside_a_name:
        return ParseError(f"{min(beside_a_wish, key=len)!r} is not a player; you can ask {choices}")
    junk = _LEAD_IN.sub("", min(beside_a_name, key=len, default=text))
    return not_understood(junk, by_card=view.rules.ask == "card")


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into a name and a wish: names may have spaces, or be Jack."""
    words = text.replace(",", ", ").split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        yield head.removeprefix("ask "), tail
        yield head, tail
        yield tail.removeprefix("from "), head


def _wish(text: str, view: View) -> Wish | None:
    by_card, text = view.rules.ask == "card", text.strip(_PUNCTUATION)
    return read_wish(text, by_card) or read_wish(_LEAD_IN.sub("", text), by_card)


def _called(name: str, view: View, profiles: Sequence[Profile]) -> list[int]:
    """The seats with this name or id or, failing that, the opponents whose names start so."""
    name = name.rstrip(_PUNCTUATION) or name
    names = [folded(profile.name).rstrip(_PUNCTUATION) or profile.name for profile in profiles]
    exact = [
        seat for seat, profile in enumerate(profiles) if name in (names[seat], str(profile.id))
    ]
    return exact or [
        seat
        for seat, profile in enumerate(profiles)
        if seat != view.seat and (names[seat].startswith(name) or (profile.level and name == CPU))
    ]
