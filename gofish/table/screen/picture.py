"""Drawing a whole frame."""

from math import ceil

from gofish.engine.events import View
from gofish.system.text import counted
from gofish.table.screen import look
from gofish.table.screen.actions import PickSuit
from gofish.table.screen.bars import draw_footer, draw_header
from gofish.table.screen.canvas import Area, Canvas, wrapped
from gofish.table.screen.hand import HAND_HEIGHT, draw_hand
from gofish.table.screen.panels import draw_cover, draw_offer, draw_result
from gofish.table.screen.scene import Phase, Scene
from gofish.table.screen.seats import draw_books, draw_seats
from gofish.table.words import wish_name

MIN_WIDTH, MIN_HEIGHT = 66, 22
MAX_WIDTH, MAX_HEIGHT = 130, 36
MIN_LOG_HEIGHT = 5
POOL_WIDTH = 12
POOL_LAYER = 13  # cards for each layer of the pile's thickness


def fits(width: int, height: int) -> bool:
    return width >= MIN_WIDTH and height >= MIN_HEIGHT


def draw(scene: Scene, glyphs: look.Glyphs, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, glyphs)
    if not fits(width, height):
        text = f"Go Fish needs a window of {MIN_WIDTH} by {MIN_HEIGHT}. Enlarge it, or press X"
        for y, line in enumerate(wrapped(f"{text} and use --plain.", width)):
            canvas.put(0, y, line, look.BOLD)
        return canvas
    draw_header(canvas, scene)
    draw_footer(canvas, scene)
    area = canvas.area.inset(max(0, width - MAX_WIDTH) // 2, 1 + max(0, height - MAX_HEIGHT) // 2)
    panels = {Phase.OFFER: draw_offer, Phase.COVER: draw_cover, Phase.OVER: draw_result}
    panels.get(scene.phase, _draw_table)(canvas, area, scene)
    return canvas


def _draw_table(canvas: Canvas, area: Area, scene: Scene) -> None:
    """From the top: the others, the pool and the log, the prompt, and the viewer's own place."""
    view = scene.view
    own_height = 0 if scene.viewer is None else 1 + HAND_HEIGHT
    prompt = Area(area.x, area.bottom - own_height - 1, area.width)
    room = area._replace(height=prompt.y - area.y - MIN_LOG_HEIGHT)
    top = draw_seats(canvas, room, scene, view)
    middle = Area(area.x, top, area.width, prompt.y - top)
    _draw_pool(canvas, middle._replace(width=POOL_WIDTH), view.pool_size)
    _draw_log(
        canvas,
        Area(middle.x + POOL_WIDTH, top, area.width - POOL_WIDTH - 1, middle.height),
        scene,
    )
    _draw_prompt(canvas, prompt, scene)
    if scene.viewer is not None:
        ask = scene.pointed_at
        hand = Area(area.x, prompt.bottom, area.width, HAND_HEIGHT)
        draw_hand(canvas, hand, view.hand, scene.new_cards(), ask.rank if ask else None)
        _draw_own_line(canvas, Area(area.x + 1, hand.bottom, area.width - 2), scene, view)


def _draw_pool(canvas: Canvas, area: Area, size: int) -> None:
    height = min(area.height - 1, 4)
    top = area.y + (area.height - height - 1) // 2
    layers = min(3, ceil(size / POOL_LAYER))
    pile = Area(area.x + (area.width - 6 - layers) // 2, top, 7, height)
    for layer in range(layers):
        canvas.box(pile._replace(x=pile.x + layer), look.BACK, canvas.glyphs.back)
    if size:
        canvas.put(pile.x + layers + 1, top + 1, "><>", look.BACK)
    else:
        canvas.box(pile, look.QUIET)
    canvas.centre(area, top + height, f"Pool {size}" if size else "Pool empty", look.BOLD)


def _draw_log(canvas: Canvas, area: Area, scene: Scene) -> None:
    """The newest moves, the last of them brightest, and below it any remark."""
    *older, newest = scene.log()[-area.height :]
    paragraphs = [(" ".join(move), look.BAR_QUIET) for move in older]
    paragraphs.append((" ".join(newest), look.BAR_BOLD))
    paragraphs += [(text, look.BAR_LIT) for text in (scene.notice, scene.remark) if text]
    lines = [(line, style) for text, style in paragraphs for line in wrapped(text, area.width - 2)]
    canvas.fill(area, look.BAR)
    shown = lines[-area.height :]
    for y, (line, style) in enumerate(shown, start=area.bottom - len(shown)):
        canvas.put(area.x + 1, y, line, style, area.width - 2)


def _draw_prompt(canvas: Canvas, area: Area, scene: Scene) -> None:
    ask, mover = scene.pointed_at, scene.narrator.name(scene.view.turn)
    if scene.phase == Phase.WAIT:
        canvas.centre(area, area.y, f"{mover} is thinking...", look.TABLE)
    elif scene.phase == Phase.LAST_LOOK or not ask:
        canvas.centre(area, area.y, f"{mover} is next. Press Space to hide your cards.", look.LIT)
    elif scene.phase == Phase.RANK:
        whose = "Your" if scene.is_solo else f"{mover}'s"
        canvas.centre(area, area.y, f"{whose} turn! Which rank will you ask for?", look.LIT)
    elif scene.phase == Phase.TARGET:
        question = f"Whom will you ask for {wish_name(ask.rank, ask.suit)}? Press their number."
        canvas.centre(area, area.y, question, look.LIT)
    else:
        _draw_suits(canvas, area, scene, f"Which {ask.rank.name.lower()}?")


def _draw_suits(canvas: Canvas, area: Area, scene: Scene, question: str) -> None:
    labels = {
        pick: f" {canvas.glyphs.suits[pick.suit]} {pick.suit.name.title()} "
        for pick in scene.picks
        if isinstance(pick, PickSuit)
    }
    width = len(question) + sum(len(label) + 1 for label in labels.values())
    x = canvas.put(area.x + (area.width - width) // 2, area.y, question, look.LIT)
    for at, (pick, label) in enumerate(labels.items()):
        canvas.button(Area(x + 1, area.y, len(label)), pick)
        x = canvas.put(x + 1, area.y, label, look.CHOSEN if at == scene.cursor else look.BUTTON)


def _draw_own_line(canvas: Canvas, area: Area, scene: Scene, view: View) -> None:
    profile, dot = scene.profiles[view.seat], canvas.glyphs.dot
    mark, style = (f"{canvas.glyphs.turn} ", look.LIT) if view.legal_asks else ("  ", look.BOLD)
    x = canvas.put(area.x, area.y, mark + profile.name, style, area.width // 3)
    details = f" {dot} id {profile.id} {dot} {counted(len(view.hand), 'card')} {dot} "
    x = canvas.put(x, area.y, details, look.QUIET)
    books = view.books[view.seat]
    draw_books(canvas, Area(x, area.y, area.right - x), books, counted(len(books), "book"))
