"""Drawing the viewer's hand: a pile for each rank, as large as the window allows."""

from collections.abc import Collection, Sequence
from itertools import groupby

from gofish.engine.cards import Card, Rank
from gofish.table.screen import look
from gofish.table.screen.actions import PickRank
from gofish.table.screen.canvas import Area, Canvas

CARD_HEIGHT = 5
HAND_HEIGHT = CARD_HEIGHT + 2  # a row to lift the chosen pile into, and one for marks
CARD_WIDTHS = (7, 5)
FAN_STEP = 3


def draw_hand(
    canvas: Canvas, area: Area, cards: Sequence[Card], new: Collection[Card], chosen: Rank | None
) -> None:
    piles = [list(pile) for _, pile in groupby(cards, key=lambda card: card.rank)]
    if not piles:
        canvas.centre(area, area.y + CARD_HEIGHT // 2, "No cards in your hand", look.QUIET)
        return
    card_width, step = _fit(area.width, len(piles), len(cards))
    widths = [card_width + step * (len(pile) - 1) for pile in piles]
    gap = min(2, (area.width - sum(widths)) // max(1, len(piles) - 1))
    x = area.x + (area.width - sum(widths) - gap * (len(piles) - 1)) // 2
    for pile, width in zip(piles, widths, strict=True):
        rank = pile[0].rank
        top = area.y if rank == chosen else area.y + 1
        for at, card in enumerate(pile):
            if step:
                _fanned(
                    canvas, Area(x + at * step, top, card_width, CARD_HEIGHT), card, card in new
                )
            else:
                _stacked(canvas, Area(x, top + at, card_width, CARD_HEIGHT - at), card, card in new)
        place = Area(x, area.y, width, HAND_HEIGHT)
        if rank == chosen:
            canvas.centre(place, top + CARD_HEIGHT, canvas.glyphs.cursor, look.LIT)
        if any(card in new for card in pile):
            canvas.centre(place, place.bottom - 1, "new", look.LIT)
        canvas.button(place, PickRank(rank))
        x += width + gap


def _fit(room: int, piles: int, cards: int) -> tuple[int, int]:
    """The width of a card, and how far a pile fans out for each more. At 0 it stacks downward."""
    for width in CARD_WIDTHS:
        if piles * (width + 1) - 1 + (cards - piles) * FAN_STEP <= room:
            return width, FAN_STEP
    return CARD_WIDTHS[-1], 0


def _fanned(canvas: Canvas, area: Area, card: Card, is_new: bool) -> None:
    edge, ink = look.face(card.suit, is_new)
    rank = str(card.rank)
    canvas.box(area, edge)
    canvas.put(area.x + 1, area.y + 1, rank, ink)
    canvas.put(area.x + 1, area.y + 2, canvas.glyphs.suits[card.suit], ink)
    canvas.put(area.right - 1 - len(rank), area.bottom - 2, rank, ink)
    canvas.put(area.right - 2, area.bottom - 3, canvas.glyphs.suits[card.suit], ink)
    if is_new:
        canvas.put(area.x + 1, area.y, canvas.glyphs.new, ink)


def _stacked(canvas: Canvas, area: Area, card: Card, is_new: bool) -> None:
    edge, ink = look.face(card.suit, is_new)
    suit = canvas.glyphs.suits[card.suit]
    canvas.box(area, edge)
    canvas.put(area.x + 1, area.y, f"{card.rank}{suit}", ink)
    canvas.centre(area, area.y + area.height // 2, suit, ink)
    if is_new:
        canvas.put(area.x, area.y, canvas.glyphs.new, ink)
