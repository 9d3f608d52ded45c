"""Where everything goes. A larger window gets larger cards and seats."""

from math import ceil
from typing import NamedTuple

from gofish.table.screen.drawing.canvas import Area
from gofish.table.screen.scene import Scene

TILES_IN_A_ROW = 5


class Scale(NamedTuple):
    card: tuple[int, int]
    tile_height: int
    least_width: int


SCALES = (  # the first that fits is taken
    *(Scale((13, 9), height, 130) for height in (10, 8, 6)),
    *(Scale((9, 7), height, 96) for height in (8, 6)),
    *(Scale((7, 5), height, 0) for height in (6, 4)),
)


class Layout(NamedTuple):
    """From the top: the others' tiles, the pond beside the log, the prompt, the viewer's place."""

    card: tuple[int, int]
    tiles: dict[int, Area]
    pond: Area
    pool: Area
    stage: Area
    """The part of the pond where the latest ask is shown."""
    log: Area
    prompt: Area
    hand: Area
    own_line: Area


def lay_out(area: Area, scene: Scene) -> Layout:
    rows = ceil(len(scene.others) / TILES_IN_A_ROW)

    def around_the_pond(scale: Scale) -> int:
        own = 0 if scene.viewer is None else scale.card[1] + 3
        return rows * scale.tile_height + 1 + own

    fitting = (
        scale
        for scale in SCALES
        if around_the_pond(scale) + scale.card[1] + 2 <= area.height
        and scale.least_width <= area.width
    )
    scale = next(fitting, SCALES[-1])
    width, height = scale.card
    spare = area.height - around_the_pond(scale)
    pond_height = min(spare, 2 * height - 1)
    gap = min(2, (spare - pond_height) // 4)
    top = area.y + (spare - pond_height - 3 * gap) // 2
    tiles = _tiles(scene.others, area._replace(y=top), rows, scale)
    middle = Area(area.x + 1, top + rows * scale.tile_height + gap, area.width - 2, pond_height)
    log_width = min(52, middle.width * 3 // 8)
    pond = middle._replace(width=middle.width - log_width - 1)
    pool_width = max(width + 4, pond.width // 4)
    prompt = Area(area.x, middle.bottom + gap, area.width)
    hand = Area(area.x, prompt.bottom + gap, area.width, height + 2)
    return Layout(
        card=scale.card,
        tiles=tiles,
        pond=pond,
        pool=pond._replace(width=pool_width),
        stage=Area(pond.x + pool_width, pond.y, pond.width - pool_width, pond.height),
        log=Area(pond.right + 1, pond.y, log_width, pond.height),
        prompt=prompt,
        hand=hand,
        own_line=Area(area.x + 1, hand.bottom, area.width - 2),
    )


def _tiles(seats: list[int], area: Area, rows: int, scale: Scale) -> dict[int, Area]:
    columns = ceil(len(seats) / rows)
    width, height = min(8 * scale.card[0], area.width // columns), scale.tile_height
    tiles = {}
    for row in range(rows):
        in_row = seats[row * columns : (row + 1) * columns]
        left = area.x + (area.width - width * len(in_row)) // 2
        for column, seat in enumerate(in_row):
            tiles[seat] = Area(left + column * width, area.y + row * height, width, height)
    return tiles
