"""Drawing one card, at any size."""

from gofish.engine.cards import RANKS, Rank, Suit
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas

LARGE_WIDTH, LARGE_HEIGHT = 9, 7
WIDTH_FOR_PIPS = 11
# For each rank from ace to ten, how many pips there are in each of a card's five rows.
PIPS = ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222")
_FONT = (
    "┏━┓ ╺━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓ ╻┏┓   ╻ ┏━┓ ╻┏ ",
    "┣━┫ ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫ ┗━┫ ┃┃┃   ┃ ┃┓┃ ┣┻┓",
    "╹ ╹ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛ ╺━┛ ╹┗┛ ┗━┛ ┗┻┛ ╹ ╹",
)


def draw_face(canvas: Canvas, area: Area, rank: Rank, suit: Suit | None, paper: str) -> None:
    """A card face up. Its suit may be unknown."""
    ink = _draw_blank(canvas, area, rank, suit, paper)
    if not _is_large(area):
        return
    if not suit or rank > Rank.TEN or area.width < WIDTH_FOR_PIPS:
        _draw_big_rank(canvas, area, rank, ink)
        return
    x, y = area.centre
    for row, count in enumerate(PIPS[RANKS.index(rank)], start=y - 2):
        for shift in {"0": (), "1": (0,), "2": (-2, 2)}[count]:
            canvas.put(x + shift, row, canvas.glyphs.suits[suit], ink)


def draw_wanted(canvas: Canvas, area: Area, rank: Rank, suit: Suit | None) -> None:
    """An ask as a picture: the card that is wanted, with a question mark."""
    ink = _draw_blank(canvas, area, rank, suit, theme.WANTED_PAPER)
    x, y = area.centre
    if _is_large(area):
        _draw_big_rank(canvas, area, rank, ink)
        canvas.put(area.right - 2, area.y + 1, "?", ink)
    else:
        canvas.put(x + 1 if area.height < 5 else x, y, "?", ink)


def draw_back(canvas: Canvas, area: Area, is_on_top: bool = True) -> None:
    canvas.box(area, theme.BACK, canvas.glyphs.back)
    if is_on_top and area.width >= 7:
        x, y = area.centre
        canvas.put(x - 1, y, "><>", theme.BACK)


def _draw_blank(canvas: Canvas, area: Area, rank: Rank, suit: Suit | None, paper: str) -> str:
    """The edge and the corners. Returns the style of the print."""
    edge, ink = theme.face(suit, paper)
    label, sign = str(rank), canvas.glyphs.suits[suit] if suit else ""
    canvas.box(area, edge)
    if area.height < 5:
        canvas.put(area.x + 1, area.y + 1, label + sign, ink)
        return ink
    canvas.put(area.x + 1, area.y + 1, label, ink)
    canvas.put(area.x + 1, area.y + 2, sign, ink)
    canvas.put(area.right - 1 - len(label), area.bottom - 2, label, ink)
    if not _is_large(area):  # on a large card, this sign would look like one more pip
        canvas.put(area.right - 2, area.bottom - 3, sign, ink)
    return ink


def _draw_big_rank(canvas: Canvas, area: Area, rank: Rank, ink: str) -> None:
    x, y = area.centre
    if not canvas.glyphs.has_big_ranks:
        canvas.put(x, y, str(rank), ink)
        return
    start = RANKS.index(rank) * 4
    for row, line in enumerate(_FONT, start=y - 1):
        canvas.put(x - 1, row, line[start : start + 3], ink)


def _is_large(area: Area) -> bool:
    return area.width >= LARGE_WIDTH and area.height >= LARGE_HEIGHT
