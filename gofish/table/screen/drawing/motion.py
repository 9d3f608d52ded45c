"""Drawing what moves over the table: travelling cards, a fish, a book's flourish, confetti.

`progress` runs from 0 to 1 through a beat.
"""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

from gofish.engine.cards import Card, Rank, Suit
from gofish.engine.events import Asked, Booked, Drew
from gofish.table.screen.animation import Moment
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.drawing.cards import draw_back, draw_face, draw_wanted
from gofish.table.screen.drawing.hand import FAN_STEP, places
from gofish.table.screen.drawing.layout import Layout
from gofish.table.screen.drawing.pond import FISH, pool_place, wanted_place
from gofish.table.screen.scene import Scene

SPARKS = 14
CELLS_PER_CONFETTI = 22


def draw_motion(canvas: Canvas, layout: Layout, scene: Scene, progress: float) -> None:
    match scene.moment, scene.event:
        case Moment.ASK, Asked(seat, ask):
            start = _place_of(layout, scene, seat, ask.rank)
            place = _between(canvas, start, wanted_place(layout), progress / 0.5)
            draw_wanted(canvas, place, ask.rank, ask.suit)
        case Moment.ANSWER, Asked(seat, ask, cards) if cards:
            start, end = (_place_of(layout, scene, s, ask.rank, cards) for s in (ask.target, seat))
            _draw_fan(
                canvas, _between(canvas, start, end, progress), cards, FAN_STEP, theme.NEW_PAPER
            )
        case Moment.ANSWER, Asked(ask=ask, go_fish=True):
            _draw_fish(canvas, layout, progress)
            draw_wanted(canvas, wanted_place(layout), ask.rank, ask.suit)  # drawn over the fish
        case Moment.DRAW, Drew(seat, card):
            end = _place_of(layout, scene, seat, card and card.rank, (card,) if card else ())
            place = _between(canvas, pool_place(layout), end, progress)
            if card and progress > 0.2:
                draw_face(canvas, place, *card, theme.NEW_PAPER)
            else:
                draw_back(canvas, place)
        case Moment.BOOK, Booked():
            draw_book(canvas, layout, scene, progress)


def draw_book(canvas: Canvas, layout: Layout, scene: Scene, progress: float = 0.5) -> None:
    """The cards come to the middle and spread, sparkle, and go back as a book."""
    assert isinstance(scene.event, Booked)
    seat, rank = scene.event
    middle, home = wanted_place(layout), _place_of(layout, scene, seat, rank, scene.going_down)
    there = min(progress / 0.2, (1 - progress) / 0.2, 1)
    widest = min(middle.width, (layout.stage.width - 4 - middle.width) // 3)
    if there == 1:
        _draw_sparks(canvas, layout.pond, middle, (progress - 0.2) / 0.6)
    place = _between(canvas, home, middle, there)
    step = max(1, round(widest * there))
    cards = scene.going_down or ((rank, None),) * 2  # a pair from a hidden hand shows no suits
    _draw_fan(canvas, place, cards, step, theme.BOOK_PAPER)


def draw_confetti(canvas: Canvas, area: Area, progress: float) -> None:
    """It falls, and comes to rest scattered over the area."""
    chance = Random(0)
    for _ in range(area.width * area.height // CELLS_PER_CONFETTI):
        x, rest = chance.randrange(area.x, area.right), chance.randrange(area.y, area.bottom)
        y = rest - round((1 - _eased(progress)) * area.height * chance.uniform(1, 2))
        glyph, seat = chance.choice(canvas.glyphs.sparks), chance.randrange(len(theme.SEAT_COLOURS))
        if y >= area.y:
            canvas.put(x, y, glyph, theme.ink(seat))


def _draw_fan(
    canvas: Canvas, place: Area, cards: Sequence[tuple[Rank, Suit | None]], step: int, paper: str
) -> None:
    """Cards spread out around a place, `step` columns apart, and kept inside the window."""
    spread = step * (len(cards) - 1)
    left = max(0, min(place.x - spread // 2, canvas.area.width - place.width - spread))
    for at, (rank, suit) in enumerate(cards):
        draw_face(canvas, place._replace(x=left + at * step), rank, suit, paper)


def _draw_fish(canvas: Canvas, layout: Layout, progress: float) -> None:
    """It swims from the one who was asked to the pool."""
    stage, card = layout.stage, wanted_place(layout)
    x = round(stage.right - len(FISH) - 1 - (stage.width - len(FISH)) * progress)
    y = min(card.bottom, stage.bottom - 1)
    canvas.put(x, y, "<o)))><" if round(progress * 8) % 2 else "<o)))>{", theme.FISH)


def _draw_sparks(canvas: Canvas, pond: Area, middle: Area, progress: float) -> None:
    x, y = middle.centre
    for number in range(SPARKS):
        angle, reach = 2 * pi * number / SPARKS, 0.7 + 0.6 * ((progress * 2 + number / 3) % 1)
        column = x + round(cos(angle) * reach * middle.width * 2)
        row = y + round(sin(angle) * reach * (middle.height / 2 + 1))
        if pond.x < column < pond.right - 1 and pond.y <= row < pond.bottom:
            sparks = canvas.glyphs.sparks
            canvas.put(column, row, sparks[number % len(sparks)], theme.POND_LIT)


def _place_of(
    layout: Layout, scene: Scene, seat: int, rank: Rank | None, coming: Sequence[Card] = ()
) -> Area:
    """Where a card leaves or reaches a seat. For the viewer, that is the pile of its rank."""
    if seat in layout.tiles:
        return Area.around(layout.tiles[seat].centre, *layout.card)
    hand = places(layout.hand, sorted({*scene.view.hand, *coming}))
    pile = next((place for card, place in hand.items() if card.rank == rank), layout.hand)
    return Area.around(pile.centre, *layout.card)


def _between(canvas: Canvas, start: Area, end: Area, progress: float) -> Area:
    share = _eased(min(1, progress))
    x, y, width, height = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return Area(max(0, min(x, canvas.area.width - width)), max(1, y), width, height)


def _eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)
