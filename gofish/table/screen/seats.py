"""Drawing the other players: a tile each, with the backs of their cards and their books."""

from collections.abc import Sequence
from math import ceil

from gofish.engine.cards import Card, Rank
from gofish.engine.events import Asked, View
from gofish.system.text import counted
from gofish.table.screen import look
from gofish.table.screen.actions import PickTarget
from gofish.table.screen.canvas import Area, Canvas
from gofish.table.screen.scene import Phase, Scene
from gofish.table.words import plural

TILES_IN_A_ROW = 5
LARGE_TILE, SMALL_TILE = 6, 4
MAX_TILE_WIDTH = 56
BACK_WIDTH, BACK_HEIGHT = 4, 3


def draw_seats(canvas: Canvas, area: Area, scene: Scene, view: View) -> int:
    """Draw tiles from the top of the area, and return the row below them."""
    seats = scene.others
    rows = ceil(len(seats) / TILES_IN_A_ROW)
    columns = ceil(len(seats) / rows)
    width = min(MAX_TILE_WIDTH, area.width // columns)
    height = LARGE_TILE if rows * LARGE_TILE <= area.height else SMALL_TILE
    for row in range(rows):
        in_row = seats[row * columns : (row + 1) * columns]
        left = area.x + (area.width - width * len(in_row)) // 2
        for column, seat in enumerate(in_row):
            tile = Area(left + column * width, area.y + row * height, width, height)
            _draw_frame(canvas, tile, scene, seat)
            _draw_backs(canvas, tile.inset(1, 1), view.hand_sizes[seat])
            books, shelf = view.books[seat], Area(tile.x + 1, tile.bottom - 2, width - 2)
            draw_books(canvas, shelf, books, counted(len(books), "book"), centred=True)
    return area.y + rows * height


def draw_books(
    canvas: Canvas, area: Area, books: Sequence[Rank], label: str, centred: bool = False
) -> None:
    """The label and a chip for each book. Padding, the label and gaps go until they fit."""
    for padding, lead, gap in ((" ", label, 1), ("", label, 1), ("", "", 1), ("", "", 0)):
        chips = [f"{padding}{rank}{padding}" for rank in books]
        width = len(lead) + sum(len(chip) + gap for chip in chips)
        if width <= area.width:
            break
    x = area.x + max(0, (area.width - width) // 2) * centred
    x = canvas.put(x, area.y, lead, look.QUIET)
    for chip in chips:
        x = canvas.put(x + gap, area.y, chip, look.BOOK, area.right - x - gap)


def _draw_frame(canvas: Canvas, tile: Area, scene: Scene, seat: int) -> None:
    player, ask = scene.profiles[seat], scene.pointed_at
    is_to_move = seat == scene.view.turn
    is_pointed_at = False
    mark = f"{canvas.glyphs.turn} " if is_to_move else ""
    if scene.phase == Phase.TARGET and ask:
        is_pointed_at = ask.target == seat
        canvas.button(tile, PickTarget(seat))
        mark = f"{scene.number_of(seat)}: " if PickTarget(seat) in scene.picks else ""
    is_lit = is_to_move or is_pointed_at
    canvas.box(tile, look.LIT if is_lit else look.QUIET, is_lit=is_lit)
    style = look.CHOSEN if is_pointed_at else look.LIT if mark else look.BOLD
    canvas.centre(tile, tile.y, f" {canvas.fit(mark + player.name, tile.width - 4)} ", style)
    if words := _speech(scene, seat):
        canvas.centre(tile, tile.bottom - 1, f" {words} ", look.SPEECH)
        return
    details = [player.level or "", f"id {player.id}"]
    if len(label := f" {f' {canvas.glyphs.dot} '.join(filter(None, details))} ") > tile.width - 2:
        label = f" {details[-1]} "
    canvas.centre(tile, tile.bottom - 1, label, look.QUIET)


def _speech(scene: Scene, seat: int) -> str:
    """What the seat said in the latest move, if anything."""
    match scene.moves[-1:]:
        case [Asked(seat=asker, ask=ask)] if asker == seat:
            return f"The {Card(ask.rank, ask.suit)}?" if ask.suit else f"Any {plural(ask.rank)}?"
        case [Asked(ask=ask, cards=cards, go_fish=go_fish)] if ask.target == seat:
            return "Here you go!" if cards else "Go fish!" if go_fish else "No luck!"
    return ""


def _draw_backs(canvas: Canvas, area: Area, count: int) -> None:
    """As many backs as there is room for, and the true count beside them."""
    label = counted(count, "card") if area.width > MAX_TILE_WIDTH // 3 or not count else str(count)
    room = area.width - len(label) - 1
    is_large = area.height > BACK_HEIGHT
    last = BACK_WIDTH if is_large else 1
    step = 2 if is_large and (count - 1) * 2 + last <= room else 1
    shown = max(0, min(count, (room - last) // step + 1))
    width = (shown - 1) * step + last + 1 if shown else 0
    x = area.x + (area.width - width - len(label)) // 2
    for at in range(shown):
        if is_large:
            canvas.box(
                Area(x + at * step, area.y, last, BACK_HEIGHT), look.BACK, canvas.glyphs.back
            )
        else:
            canvas.put(x + at, area.y, canvas.glyphs.small_back, look.BACK_FLAT)
    canvas.put(x + width, area.y + is_large, label, look.BOLD)
