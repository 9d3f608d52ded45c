"""The widget that fills the window: it shows a canvas, and passes on keys and clicks."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gofish.table.screen.actions import Control
from gofish.table.screen.debounce import Key
from gofish.table.screen.drawing.canvas import Canvas
from gofish.table.screen.keys import key_name

LEFT_BUTTON = 1


class Window(Widget, can_focus=True):
    ALLOW_SELECT = False

    def __init__(
        self,
        paint: Callable[[int, int], Canvas],
        on_press: Callable[[Key, float], None],
    ) -> None:
        super().__init__()
        self._paint, self._pass_key = paint, on_press
        self._canvas: Canvas | None = None

    def repaint(self) -> None:
        """Draw afresh, and send the terminal only the rows that have changed."""
        old, new = self._canvas, self._paint(*self.size)
        self._canvas = new
        if old is None or old.area != new.area:
            self.refresh()
        elif rows := new.rows_unlike(old):
            self.refresh(*(Region(0, y, new.area.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or self._canvas.area[2:] != self.size:
            self._canvas = self._paint(*self.size)
        has_few_colours = self.app.console.color_system in ("standard", "windows")
        return Strip(self._canvas.segments(y, has_few_colours), self.size.width)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if key := key_name(event.key, event.character):
            self._pass_key(key, event.time)

    def on_click(self, event: events.Click) -> None:
        if self._canvas and event.button == LEFT_BUTTON and event.chain == 1:
            self._pass_key(self._canvas.action_at(event.x, event.y) or Control.SKIP, event.time)
