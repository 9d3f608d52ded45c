"""Colours and glyphs. The table paints its own water, so a terminal's theme does not matter.

Colour never carries a meaning alone: each highlight also has a mark or a place of its own.
"""

from typing import NamedTuple

from gofish.engine.cards import SUITS, Suit
from gofish.table.notation import SUIT_SIGNS

DEEP, WATER, SHALLOW = "#001f3f", "#004c8c", "#00669f"
GOLD, FOAM, WHITE, BLACK = "#ffd75f", "#afd7ff", "#ffffff", "#000000"
SEAT_COLOURS = (
    *("#87ffff", "#ffaf5f", "#afff5f", "#ffafff", "#ffff87"),
    *("#afafff", "#ff8787", "#5fd7af", "#e4e4e4", "#d7af87"),
)

TABLE = f"{WHITE} on {WATER}"
QUIET = f"{FOAM} on {WATER}"
BOLD = f"bold {WHITE} on {WATER}"
LIT = f"bold {GOLD} on {WATER}"
BAR = f"{WHITE} on {DEEP}"
BAR_QUIET = f"{FOAM} on {DEEP}"
BAR_BOLD = f"bold {WHITE} on {DEEP}"
BAR_LIT = f"bold {GOLD} on {DEEP}"
POND = f"bold {WHITE} on {SHALLOW}"
POND_QUIET = f"{FOAM} on {SHALLOW}"
POND_LIT = f"bold {GOLD} on {SHALLOW}"
RIPPLE = f"#3a96c8 on {SHALLOW}"
SHORE = f"{SHALLOW} on {WATER}"
FISH = f"bold #ffaf5f on {SHALLOW}"
CHOSEN = f"reverse {GOLD} on {BLACK}"
SPEECH = f"{BLACK} on {WHITE}"
BUTTON = f"{WHITE} on #0087af"
GO_FISH = f"{BLACK} on #ffaf5f"
BOOK = f"{BLACK} on #afffaf"
BACK = "#ffd7af on #c82810"
BACK_FLAT = f"#ff875f on {WATER}"
PAPER, NEW_PAPER, WANTED_PAPER, BOOK_PAPER = WHITE, "#ffff87", "#d7ffff", "#d7ffd7"


# Rounded to a terminal's 16 colours, the water would turn grey and most seats white.
_SIXTEEN = (
    {DEEP: BLACK, WATER: "#0000aa", SHALLOW: "#0000aa", "#3a96c8": "#00aaaa", FOAM: "#aaaaaa"}
    | dict(zip(SEAT_COLOURS, (
        "#55ffff", "#ff5555", "#55ff55", "#ff55ff", "#ffff55",
        "#aaaaaa", "#aa5500", "#00aa00", "#ffffff", "#00aaaa",
    ), strict=True))
)  # fmt: skip


def in_sixteen_colours(style: str) -> str:
    return " ".join(_SIXTEEN.get(word, word) for word in style.split())


def face(suit: Suit | None, paper: str = PAPER) -> tuple[str, str]:
    """The styles of a card's edge and of its print."""
    ink = "bold #d70000" if suit in (Suit.DIAMONDS, Suit.HEARTS) else BLACK
    return f"#808080 on {paper}", f"{ink} on {paper}"


def chip(seat: int) -> str:
    """The style of a seat's number."""
    return f"{BLACK} on {SEAT_COLOURS[seat]}"


def ink(seat: int, ground: str = WATER) -> str:
    return f"bold {SEAT_COLOURS[seat]} on {ground}"


class Glyphs(NamedTuple):
    """A frame is its four corners, then its horizontal and its vertical line."""

    frame: str
    lit_frame: str
    shore: str
    suits: dict[Suit, str]
    back: str
    small_back: str
    turn: str
    cursor: str
    new: str
    dot: str
    more: str
    arrows: str
    sparks: str
    has_big_ranks: bool
    encoding: str = "utf-8"
    """What the terminal can show. Other characters in a name become question marks."""


UNICODE = Glyphs(
    frame="╭╮╰╯─│", lit_frame="╔╗╚╝═║", shore="▟▙▜▛", suits=dict(SUIT_SIGNS), back="░",
    small_back="▊", turn="►", cursor="▲", new="★", dot="·", more="…", arrows="←→ ", sparks="★·*•",
    has_big_ranks=True,
)  # fmt: skip
ASCII = Glyphs(
    frame="..''-|", lit_frame="####=#", shore="    ", suits={s: str(s) for s in SUITS}, back="/",
    small_back="]", turn=">", cursor="^", new="*", dot="-", more="~", arrows="Arrows ",
    sparks="*.+o", has_big_ranks=False,
)  # fmt: skip
