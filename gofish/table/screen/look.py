"""Colours and glyphs. The table paints its own water, so a terminal's theme does not matter.

Colour never carries a meaning alone: each highlight also has a mark or a place of its own.
"""

from typing import NamedTuple

from gofish.engine.cards import SUITS, Suit
from gofish.table.notation import SUIT_SIGNS

# These stay legible when a terminal rounds them to its 16 colours.
DEEP, WATER, SHALLOW = "#001f3f", "#004c8c", "#0087af"
GOLD, FOAM, WHITE, BLACK = "#ffd75f", "#afd7ff", "#ffffff", "#000000"

TABLE = f"{WHITE} on {WATER}"
QUIET = f"{FOAM} on {WATER}"
BOLD = f"bold {WHITE} on {WATER}"
LIT = f"bold {GOLD} on {WATER}"
BAR = f"{WHITE} on {DEEP}"
BAR_QUIET = f"{FOAM} on {DEEP}"
BAR_BOLD = f"bold {WHITE} on {DEEP}"
BAR_LIT = f"bold {GOLD} on {DEEP}"
CHOSEN = f"reverse {GOLD} on {BLACK}"
SPEECH = f"{BLACK} on {WHITE}"
BUTTON = f"{WHITE} on {SHALLOW}"
BOOK = f"{BLACK} on #afffaf"
BACK = "#ffd7af on #c82810"
BACK_FLAT = f"#ff875f on {WATER}"


def face(suit: Suit, is_new: bool) -> tuple[str, str]:
    """The styles of a card's edge and of its print."""
    paper = "#ffff87" if is_new else WHITE
    ink = "bold #d70000" if suit in (Suit.DIAMONDS, Suit.HEARTS) else BLACK
    return f"#808080 on {paper}", f"{ink} on {paper}"


class Glyphs(NamedTuple):
    """A frame is its four corners, then its horizontal and its vertical line."""

    frame: str
    lit_frame: str
    suits: dict[Suit, str]
    back: str
    small_back: str
    turn: str
    cursor: str
    new: str
    dot: str
    more: str
    arrows: str


UNICODE = Glyphs("╭╮╰╯─│", "╔╗╚╝═║", dict(SUIT_SIGNS), "░", "▊", "►", "▲", "★", "·", "…", "←→ ")
ASCII = Glyphs(
    "..''-|", "####=#", {s: str(s) for s in SUITS}, "/", "]", ">", "^", "*", "-", "~", "Arrows "
)
