"""Drawing the viewer's hand: a pile for each rank, as large as the window allows."""

from collections.abc import Collection, Sequence
from itertools import groupby

from gofish.engine.cards import Card, Rank
from gofish.table.screen.actions import PickRank
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.drawing.cards import draw_face

SIZES = ((13, 9), (11, 9), (9, 7), (7, 5), (5, 5))
FAN_STEP = 3


def places(area: Area, cards: Sequence[Card]) -> dict[Card, Area]:
    """Where each card lies. The area has a row above to lift a pile into, and one below for marks.

    A pile fans out sideways or, if there is no room for that, downwards.
    """
    piles = [list(pile) for _, pile in groupby(cards, key=lambda card: card.rank)]
    extra = (len(cards) - len(piles)) * FAN_STEP
    sizes = [size for size in SIZES if size[1] <= area.height - 2]
    fitting = [size for size in sizes if len(piles) * (size[0] + 1) - 1 + extra <= area.width]
    width, height = fitting[0] if fitting else SIZES[-1]
    across, down = (FAN_STEP, 0) if fitting else (0, 1)
    total = sum(width + across * (len(pile) - 1) for pile in piles)
    gap = min(2, (area.width - total) // max(1, len(piles) - 1))
    x, y = area.x + (area.width - total - gap * (len(piles) - 1)) // 2, area.bottom - 1 - height
    found = {}
    for pile in piles:
        for at, card in enumerate(pile):
            found[card] = Area(x + at * across, y + at * down, width, height - at * down)
        x = found[pile[-1]].right + gap
    return found


def draw_hand(
    canvas: Canvas, area: Area, cards: Sequence[Card], new: Collection[Card], chosen: Rank | None
) -> None:
    if not cards:
        canvas.centre(area, area.centre[1], "No cards in your hand", theme.QUIET)
    placed = places(area, cards)
    is_stacked = len({place.y for place in placed.values()}) > 1
    for rank, group in groupby(cards, key=lambda card: card.rank):
        pile = {card: placed[card] for card in group}
        first, last = min(pile.values()), max(pile.values())
        whole = Area(first.x, first.y - 1, last.right - first.x, first.height + 2)
        canvas.button(whole, PickRank(rank))
        for card, place in pile.items():
            lifted = place._replace(y=place.y - 1) if rank == chosen else place
            _draw_one(canvas, lifted, card, card in new, is_stacked)
        for is_new, run in groupby(pile, key=lambda card: card in new and not is_stacked):
            if is_new:  # the label goes under the part of these cards that is not covered
                shown = [pile[card] for card in run]
                start, end = shown[0], shown[-1]
                right = end.right if end == last else end.x + FAN_STEP
                canvas.centre(
                    start._replace(width=right - start.x), whole.bottom - 1, "new", theme.LIT
                )
        if rank == chosen:
            canvas.centre(whole, whole.bottom - 2, canvas.glyphs.cursor, theme.LIT)


def _draw_one(canvas: Canvas, area: Area, card: Card, is_new: bool, is_stacked: bool) -> None:
    paper = theme.NEW_PAPER if is_new else theme.PAPER
    edge, ink = theme.face(card.suit, paper)
    if is_stacked:
        suit = canvas.glyphs.suits[card.suit]
        canvas.box(area, edge)
        canvas.put(area.x + 1, area.y, f"{card.rank}{suit}", ink)
        canvas.centre(area, area.centre[1], suit, ink)
    else:
        draw_face(canvas, area, card.rank, card.suit, paper)
    if is_new:
        canvas.put(area.x if is_stacked else area.x + 1, area.y, canvas.glyphs.new, ink)
