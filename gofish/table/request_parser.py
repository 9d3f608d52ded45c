"""Understanding a typed request, such as `k`, `bo 7` or `ask Bo for sevens`, or an answer."""

import re
from collections.abc import Iterator, Sequence

from gofish.engine.cards import Rank
from gofish.engine.events import Ask, View
from gofish.errors import ParseError
from gofish.system.text import listed
from gofish.table.narration import wish_name
from gofish.table.notation import Wish, folded, not_understood, read_wish, unaccented, wish_text
from gofish.table.profiles import CPU, Profile

_LEAD_IN = re.compile(r"^((ask|for|do you have|have you got|got) )*((any|the|your|an?) )?")
GO_FISH = ("go fish", "gofish", "fish", "g", "no", "n", "no, go fish", "no go fish")
YES = ("yes", "y")
_PUNCTUATION = ",:?!. "
_ORDINARY = """
    a all an and any are ask be but by can could did do does er for from get gimme give go got hand
    has have he her here hey hi him his hm how i if in is it just let like may maybe me more my need
    no not now of oh ok on one or our please pls say see she show so some take that the their them
    then this those to try uh um us want we well what who will would ya yes yo you your
"""
ORDINARY_WORDS = frozenset(_ORDINARY.split())
"""None of these is read as a shortened name: `the` is not Theo. A player may still be Will."""


class WhomError(ParseError):
    """The wish is clear, and a name would complete the request."""

    def __init__(self, wish: Wish, choices: str) -> None:
        super().__init__(f"whom will you ask for {wish_name(*wish)}? Type {choices}")
        self.wish = wish


def parse_request(
    line: str, view: View, profiles: Sequence[Profile], wanted: Wish | None = None
) -> Ask:
    """The ask that a line means. Whether it is legal is for the game to say.

    `wanted` is the wish of a `WhomError`, to which this line may be the answer.
    """
    text = without_courtesy(line) or line
    targets = sorted({ask.target for ask in view.legal_asks})
    whole = _wish(text, view)
    if len(targets) == 1 and whole:
        return Ask(targets[0], *whole)
    # If the whole line is a wish, as `a jack` is, do not also read it as asking Jack for aces.
    readings = [(name, _wish(rest, view)) for name, rest in _splits(text, name_first=bool(whole))]
    asks = {
        Ask(seat, *wish)
        for name, wish in readings
        if wish
        for seat in _called(name, view, profiles, in_full=bool(whole))
    }
    if wanted and not asks:
        answer = re.sub("^(ask|from) ", "", text)
        asks = {Ask(seat, *wanted) for seat in _called(answer, view, profiles, in_full=bool(whole))}
    if len(asks) == 1:
        return asks.pop()
    choices = listed([profiles[target].name for target in targets], "or")
    if asks:
        raise ParseError(f"that could mean two things; start with ask and a full name: {choices}")
    if whole:
        raise WhomError(whole, choices)
    raise _trouble_with(text, view, profiles, choices)


def parse_answer(line: str, view: View, ask: Ask) -> Rank | None:
    """The rank that a line hands over, or None for "Go fish!"."""
    text = without_courtesy(line)
    if text in GO_FISH:
        return None
    if text in YES:
        return ask.rank
    if wish := _wish(text, view):
        return wish[0]
    raise ParseError("to hand it over, type its rank or yes; if you have none, type go fish")


def without_courtesy(line: str) -> str:
    """The line in lower case, without `please` or punctuation at its end."""
    text = folded(line).rstrip(_PUNCTUATION).removesuffix(" please")
    return text.removeprefix("please ").rstrip(_PUNCTUATION) or text


def _trouble_with(text: str, view: View, profiles: Sequence[Profile], choices: str) -> ParseError:
    """Which half of a request is missing or wrong."""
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


def _splits(text: str, name_first: bool = False) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into a name and a wish: names may have spaces, or be Jack."""
    words = text.replace(",", ", ").split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        yield head.removeprefix("ask "), tail
        yield re.sub("^(hey|hi|does) ", "", head), tail.removeprefix("have ")
        yield head, tail
        if not name_first:
            yield tail.removeprefix("from "), head


def _wish(text: str, view: View) -> Wish | None:
    by_card, text = view.rules.ask == "card", text.strip(_PUNCTUATION)
    return read_wish(text, by_card) or read_wish(_LEAD_IN.sub("", text), by_card)


def _called(name: str, view: View, profiles: Sequence[Profile], in_full: bool = False) -> list[int]:
    """The seats with this name or id or, failing that, the opponents whose names start so."""
    name = name.rstrip(_PUNCTUATION) or name
    names = [folded(profile.name).rstrip(_PUNCTUATION) or profile.name for profile in profiles]
    exact = [
        seat for seat, profile in enumerate(profiles) if name in (names[seat], str(profile.id))
    ]
    if exact or in_full or name in ORDINARY_WORDS or (len(name) > 2 and _wish(name, view)):
        return exact
    if alike := [seat for seat, full in enumerate(names) if unaccented(full) == name]:
        return alike
    return [
        seat
        for seat, profile in enumerate(profiles)
        if seat != view.seat and _may_stand_for(name, names[seat], bool(profile.level))
    ]


def _may_stand_for(short: str, name: str, is_computer: bool) -> bool:
    if is_computer and short == CPU:
        return True
    return name.startswith(short) or unaccented(name).startswith(short)
