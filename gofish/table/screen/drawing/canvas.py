"""A grid of styled cells to draw on. What is put on it is text, and is never read as markup."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from gofish.system.text import printable
from gofish.table.screen.actions import Action
from gofish.table.screen.drawing.theme import TABLE, Glyphs, in_sixteen_colours

_MEASURER = Console()  # Rich wraps text by way of a console, though nothing is printed


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @classmethod
    def around(cls, centre: tuple[int, int], width: int, height: int) -> "Area":
        return cls(centre[0] - width // 2, centre[1] - height // 2, width, height)

    def inset(self, across: int, down: int = 0) -> "Area":
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Canvas:
    """One frame. It also knows what a click on each spot means."""

    def __init__(self, width: int, height: int, glyphs: Glyphs) -> None:
        self.area = Area(0, 0, width, height)
        self.glyphs = glyphs
        self._rows = [[(" ", TABLE)] * width for _ in range(height)]
        self._buttons: list[tuple[Area, Action]] = []

    def put(self, x: int, y: int, text: str, style: str, width: int | None = None) -> int:
        """Write text, cut to the width and to the canvas, and return the column after it."""
        room = self.area.width - x
        text = self.fit(text, room if width is None else min(width, room))
        size = cell_len(text)
        if x >= 0 and 0 <= y < self.area.height and size:
            # Text with wide or combining characters stays in one piece.
            is_simple = text.isascii() or all(cell_len(char) == 1 for char in text)
            cells = list(text) if is_simple else [text, *[""] * (size - 1)]
            _clear_cut_pieces(self._rows[y], x, x + size)
            self._rows[y][x : x + size] = [(cell, style) for cell in cells]
        return x + size

    def centre(self, area: Area, y: int, text: str, style: str) -> None:
        text = self.fit(text, area.width)
        self.put(area.x + (area.width - cell_len(text)) // 2, y, text, style)

    def fit(self, text: str, width: int) -> str:
        """The text as this terminal can show it, cut to a width."""
        if not text.isprintable():
            text = printable(text)
        text = text.encode(self.glyphs.encoding, "replace").decode(self.glyphs.encoding)
        if cell_len(text) <= width:
            return text
        return set_cell_size(text, width - 1) + self.glyphs.more if width > 0 else ""

    def fill(self, area: Area, style: str, char: str = " ") -> None:
        for y in range(area.y, area.bottom):
            self.put(area.x, y, char * area.width, style)

    def box(self, area: Area, style: str, inside: str = " ", is_lit: bool = False) -> None:
        nw, ne, sw, se, across, down = list(self.glyphs.lit_frame if is_lit else self.glyphs.frame)
        span = area.width - 2
        self.put(area.x, area.y, nw + across * span + ne, style)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, down + inside * span + down, style)
        self.put(area.x, area.bottom - 1, sw + across * span + se, style)

    def button(self, area: Area, action: Action) -> None:
        self._buttons.append((area, action))

    def action_at(self, x: int, y: int) -> Action | None:
        hits = (action for a, action in self._buttons if a.x <= x < a.right and a.y <= y < a.bottom)
        return next(hits, None)

    def __str__(self) -> str:
        return "\n".join("".join(text for text, _ in row) for row in self._rows)

    def segments(self, y: int, has_few_colours: bool = False) -> list[Segment]:
        runs = groupby(self._rows[y], key=lambda cell: cell[1])
        return [
            Segment(
                "".join(text for text, _ in run),
                Style.parse(in_sixteen_colours(style) if has_few_colours else style),
            )
            for style, run in runs
        ]

    def rows_unlike(self, other: "Canvas") -> list[int]:
        return [y for y, row in enumerate(self._rows) if row != other._rows[y]]


def _clear_cut_pieces(row: list[tuple[str, str]], start: int, end: int) -> None:
    """Blank what is left of any text that spans cells and is about to be partly drawn over."""
    while start > 0 and not row[start][0]:
        row[start] = " ", row[start][1]
        start -= 1
        if row[start][0]:
            row[start] = " ", row[start][1]
    while end < len(row) and not row[end][0]:
        row[end] = " ", row[end][1]
        end += 1


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> list[str]:
    """Lines broken between words, measured in cells, since a name may have wide characters."""
    return [line.plain.rstrip() for line in Text(text).wrap(_MEASURER, max(1, width))]
