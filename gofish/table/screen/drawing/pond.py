"""Drawing the middle of the table: the pool, and the latest ask as a picture."""

from math import ceil

from gofish.engine.events import Ask
from gofish.table.profiles import YOU
from gofish.table.screen.actions import Control
from gofish.table.screen.animation import Moment
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.drawing.cards import draw_back, draw_wanted
from gofish.table.screen.drawing.layout import Layout
from gofish.table.screen.drawing.seats import draw_name
from gofish.table.screen.scene import Phase, Scene

POOL_LAYER = 13  # cards for each layer of the pile's thickness
FISH = "><(((o>"
GO_FISH = "Go fish!"


def draw_pond(canvas: Canvas, layout: Layout, scene: Scene, is_moving: bool) -> None:
    pond = layout.pond
    canvas.fill(pond, theme.POND)
    corners = ((x, y) for y in (pond.y, pond.bottom - 1) for x in (pond.x, pond.right - 1))
    for (x, y), glyph in zip(corners, canvas.glyphs.shore, strict=True):
        canvas.put(x, y, glyph, theme.SHORE)
    margin = (pond.height - layout.card[1]) // 2  # ripples keep clear of the cards' rows
    for y in (*range(pond.y, pond.y + margin), *range(pond.bottom - margin, pond.bottom)):
        for x in range(pond.x + 2 + y * y * 7 % 19, pond.right - 4, 19):
            canvas.put(x, y, "~~", theme.RIPPLE)
    _draw_pool(canvas, layout, scene.view.pool_size)
    if scene.moment != Moment.BOOK:
        _draw_stage(canvas, layout, scene, is_moving)


def pool_place(layout: Layout) -> Area:
    """Where the top card of the pool lies."""
    width, height = layout.card
    room = layout.pool
    if room.height < height + 2:  # the count needs a row
        return Area(room.centre[0] - width // 2 + 1, room.y, width, min(height, room.height - 1))
    return Area.around((room.centre[0] + 1, room.centre[1]), width, height)


def wanted_place(layout: Layout) -> Area:
    width, height = layout.card
    return Area.around(layout.stage.centre, width, min(height, layout.stage.height))


def _draw_pool(canvas: Canvas, layout: Layout, size: int) -> None:
    top = pool_place(layout)
    for depth in reversed(range(min(3, ceil(size / POOL_LAYER)))):
        draw_back(canvas, top._replace(x=top.x - depth))
    if not size:
        canvas.box(top, theme.POND_QUIET)
    canvas.centre(layout.pool, top.bottom, f"Pool {size}" if size else "Pool empty", theme.POND)


def _draw_stage(canvas: Canvas, layout: Layout, scene: Scene, is_moving: bool) -> None:
    """The asker, the card wanted, and the one asked with their answer."""
    card, stage, move = wanted_place(layout), layout.stage, scene.latest_ask
    left = Area(stage.x, card.centre[1] - 1, card.x - stage.x)
    right = Area(card.right + 1, left.y, stage.right - card.right - 1)
    if scene.phase in (Phase.SUIT, Phase.TARGET) and scene.pointed_at:
        asker, ask, answer = scene.view.seat, scene.pointed_at, ("", "")
    elif move:
        asker, ask, answer = move.seat, move.ask, _answer(len(move.cards), move.go_fish)
    else:
        canvas.centre(stage, stage.centre[1], f"{FISH}  o", theme.FISH)
        return
    _draw_ask(canvas, (left, right), scene, asker, ask)
    if not (is_moving and scene.moment == Moment.ASK):
        draw_wanted(canvas, card, ask.rank, ask.suit)
    if scene.question:
        _draw_go_fish_button(canvas, layout, scene.answer_pointed_at == Control.GO_FISH)
    elif scene.is_answered:
        row = right.y + 2 if stage.height > 5 else right.y + 1
        canvas.centre(right, row, answer[0], theme.POND_LIT)
        if stage.height >= 5 and not (is_moving and scene.moment == Moment.ANSWER):
            canvas.centre(right, row + 1, answer[1], theme.FISH)


def _draw_go_fish_button(canvas: Canvas, layout: Layout, is_pointed_at: bool) -> None:
    """It fills the place of the one who is asked."""
    card = wanted_place(layout)
    room = layout.stage.right - card.right
    margin = 1 if room >= len(GO_FISH) + 4 else 0
    button = Area(card.right + margin, card.y, min(room - 2 * margin, 2 * card.width), card.height)
    style, middle = theme.CHOSEN if is_pointed_at else theme.GO_FISH, button.centre[1]
    canvas.box(button, style, is_lit=is_pointed_at)
    canvas.button(button, Control.GO_FISH)
    canvas.centre(button, middle, GO_FISH, style)
    if button.height >= 5:
        canvas.centre(button, middle - 1, FISH, style)
        canvas.centre(button, middle + 1, "G", style)


def _draw_ask(canvas: Canvas, sides: tuple[Area, Area], scene: Scene, asker: int, ask: Ask) -> None:
    left, right = sides
    draw_name(canvas, left, scene, asker, theme.ink(asker, theme.SHALLOW))
    asks = "ask" if scene.profiles[asker].name == YOU else "asks"
    canvas.centre(left, left.y + 1, f"{asks} {canvas.glyphs.turn}", theme.POND_QUIET)
    is_target_known = scene.phase != Phase.SUIT or len(scene.profiles) == 2
    if is_target_known and not scene.question:
        draw_name(canvas, right, scene, ask.target, theme.ink(ask.target, theme.SHALLOW))


def _answer(cards: int, go_fish: bool) -> tuple[str, str]:
    """In words, and in a sign for those who cannot read."""
    if cards:
        return f"Yes, {cards}!", ":-)"
    return (GO_FISH, FISH) if go_fish else ("No luck!", ":-(")
