"""Ranks and cards as people type them."""

import re
import unicodedata

from gofish.engine.cards import RANKS, SUITS, Card, Rank, Suit
from gofish.errors import ParseError

Wish = tuple[Rank, Suit | None]
"""What an ask is for: a rank, with a suit if it is for one card."""

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_OUTLINED_SIGNS = "♧♢♡♤"
_UNSEEN_MARKS = "\ufeff\ufe0e\ufe0f"  # a byte-order mark, and two invisible emoji selectors
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđð\u0131ħ", "olddih", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)

_RANK_WORDS = {word.lower(): rank for rank in RANKS for word in (str(rank), rank.name)}
_RANK_WORDS |= {"0": Rank.TEN, "t": Rank.TEN, "deuce": Rank.TWO}
_SUIT_WORDS = {
    word.lower(): suit
    for suit, outlined in zip(SUITS, _OUTLINED_SIGNS, strict=True)
    for word in (str(suit), suit.name, suit.name[:-1], SUIT_SIGNS[suit], outlined)
}


def folded(text: str) -> str:
    """The text with no differences of case, spacing, width or apostrophe left in it."""
    text = text.translate(str.maketrans("\u2019", "'", _UNSEEN_MARKS))
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def unaccented(text: str) -> str:
    """Folded text as it would be typed on a keyboard with no accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def parse_rank(text: str) -> Rank:
    """The rank in `k`, `Kings`, `7's`, `10`, `t`, `0`, `ten` and the like."""
    if rank := _read_rank(folded(text)):
        return rank
    raise not_understood(text, by_card=False)


def parse_card(text: str) -> Card:
    """The card in `KC`, `10h`, `K♣`, `king of clubs` and the like."""
    if card := _read_card(folded(text)):
        return card
    raise not_understood(text, by_card=True)


def read_wish(text: str, by_card: bool) -> Wish | None:
    """The rank or card in the text, if any. `7s` can be either, so the kind of game decides."""
    rank, card = _read_rank(folded(text)), _read_card(folded(text))
    return (rank, None) if rank and not (card and by_card) else card


def wish_text(rank: Rank, suit: Suit | None) -> str:
    """`K` or `KC`, as `read_wish` reads it back."""
    return f"{rank}{suit or ''}"


def not_understood(text: str, by_card: bool) -> ParseError:
    text = text.strip()
    if text == "1":
        return ParseError("1 could mean an ace or a ten, so type A or 10")
    if by_card:
        return ParseError(f"{text!r} is not a card; type a rank and a suit, as in KC or 10H")
    return ParseError(f"{text!r} is not a rank; the ranks are A, 2 to 10, J, Q and K")


def _read_rank(word: str) -> Rank | None:
    if word == "sixes":
        return Rank.SIX
    return _RANK_WORDS.get(word.removesuffix("'s" if word.endswith("'s") else "s"))


def _read_card(words: str) -> Card | None:
    for ending, suit in _SUIT_WORDS.items():
        stem = words.removesuffix(ending).rstrip().removesuffix(" of")
        if words.endswith(ending) and stem in _RANK_WORDS and not _is_plural(stem, words):
            return Card(_RANK_WORDS[stem], suit)
    return None


def _is_plural(stem: str, words: str) -> bool:
    """`kings` is never the king of spades, though `ks` may be."""
    return len(stem) > len("10") and words == f"{stem}s"
