"""Drawing a whole frame."""

from gofish.system.text import counted
from gofish.table.screen.actions import Control, PickRank
from gofish.table.screen.animation import Moment
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas, wrapped
from gofish.table.screen.drawing.hand import draw_hand
from gofish.table.screen.drawing.header_footer import draw_footer, draw_header
from gofish.table.screen.drawing.layout import Layout, lay_out
from gofish.table.screen.drawing.motion import draw_book, draw_motion
from gofish.table.screen.drawing.panels import draw_cover, draw_offer, draw_result
from gofish.table.screen.drawing.pond import draw_pond
from gofish.table.screen.drawing.prompt import draw_prompt
from gofish.table.screen.drawing.seats import draw_books, draw_name, draw_seat
from gofish.table.screen.scene import Phase, Scene

MIN_WIDTH, MIN_HEIGHT = 66, 22
MAX_WIDTH, MAX_HEIGHT = 180, 60


def fits(width: int, height: int) -> bool:
    return width >= MIN_WIDTH and height >= MIN_HEIGHT


def draw(
    scene: Scene, glyphs: theme.Glyphs, width: int, height: int, progress: float | None = None
) -> Canvas:
    """`progress` is how far the scene's moment has got, from 0 to 1. With None, nothing moves."""
    canvas = Canvas(width, height, glyphs)
    if not fits(width, height):
        text = f"Go Fish needs a window of {MIN_WIDTH} by {MIN_HEIGHT}. Enlarge it, or press X"
        for y, line in enumerate(wrapped(f"{text} and use --plain.", width)):
            canvas.put(0, y, line, theme.BOLD)
        return canvas
    area = canvas.area.inset(max(0, width - MAX_WIDTH) // 2, 1 + max(0, height - MAX_HEIGHT) // 2)
    if scene.phase == Phase.OVER:
        draw_result(canvas, area, scene, 1 if progress is None else progress)
    elif scene.phase == Phase.OFFER:
        draw_offer(canvas, area, scene)
    elif scene.phase == Phase.COVER:
        draw_cover(canvas, area, scene)
    else:
        _draw_table(canvas, lay_out(area, scene), scene, progress)
    draw_header(canvas, scene)
    draw_footer(canvas, scene)
    return canvas


def _draw_table(canvas: Canvas, layout: Layout, scene: Scene, progress: float | None) -> None:
    for seat, tile in layout.tiles.items():
        draw_seat(canvas, tile, scene, seat)
    draw_pond(canvas, layout, scene, is_moving=progress is not None)
    _draw_log(canvas, layout.log, scene)
    draw_prompt(canvas, layout.prompt, scene)
    if scene.viewer is not None:
        _draw_own_hand(canvas, layout.hand, scene)
        _draw_own_line(canvas, layout.own_line, scene)
    if progress is not None:
        draw_motion(canvas, layout, scene, progress)
    elif scene.moment == Moment.BOOK:
        draw_book(canvas, layout, scene)
    _draw_remarks(canvas, layout, scene)


def _draw_own_hand(canvas: Canvas, area: Area, scene: Scene) -> None:
    """While the viewer answers, no card stands out but the one that is pointed at."""
    if scene.question:
        answer = scene.answer_pointed_at
        rank = answer.rank if isinstance(answer, PickRank) else None
        draw_hand(canvas, area, scene.view.hand, new=(), chosen=rank)
    else:
        ask = scene.pointed_at
        draw_hand(canvas, area, scene.view.hand, scene.new_cards(), ask and ask.rank)


def _draw_log(canvas: Canvas, area: Area, scene: Scene) -> None:
    """The newest moves that fit whole, the last of them brightest."""
    canvas.fill(area, theme.BAR)
    canvas.button(area, Control.LOG)
    bottom, style, gap = area.bottom, theme.BAR_BOLD, 1 if area.height > 9 else 0
    for move in reversed(scene.log(last=area.height // 2)):
        lines = wrapped(move, area.width - 2)
        if bottom == area.bottom:
            lines = lines[-area.height :]
        if bottom - len(lines) < area.y:
            return
        bottom -= len(lines)
        for y, line in enumerate(lines, start=bottom):
            canvas.put(area.x + 1, y, line, style)
        bottom, style = bottom - gap, theme.BAR_QUIET


def _draw_remarks(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    """A hint or a notice covers the log or, if it needs more room, the pond too."""
    texts = [text for text in (scene.notice, scene.remark) if text]
    for area in (layout.log, layout.pond._replace(width=layout.log.right - layout.pond.x)):
        lines = [line for text in texts for line in wrapped(text, area.width - 2)]
        if len(lines) <= area.height:
            break
    else:  # it fits in neither, so it grows upwards over the seats
        height = min(len(lines), area.bottom - 1)
        area = area._replace(y=area.bottom - height, height=height)
    if lines:
        canvas.fill(area, theme.BAR)
    for y, line in enumerate(lines[: area.height], area.y + max(0, area.height - len(lines)) // 2):
        canvas.put(area.x + 1, y, line, theme.BAR_LIT)


def _draw_own_line(canvas: Canvas, area: Area, scene: Scene) -> None:
    view, dot = scene.view, canvas.glyphs.dot
    mark = canvas.glyphs.turn if view.turn == view.seat else " "
    x = canvas.put(area.x, area.y, f"{mark} ", theme.LIT)
    name = Area(x, area.y, area.width // 3)
    x = draw_name(canvas, name, scene, view.seat, theme.ink(view.seat), centred=False)
    facts = [counted(len(view.hand), "card")]
    if scene.is_sitting_down:
        facts.insert(0, f"id {scene.profiles[view.seat].id}")
    x = canvas.put(x, area.y, f"{dot} {f' {dot} '.join(facts)} {dot} ", theme.QUIET)
    draw_books(canvas, Area(x, area.y, area.right - x), scene, view.seat)
