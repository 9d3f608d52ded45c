"""The Textual application: it shows the picture, passes on keys and clicks, and keeps time."""

import asyncio
import os
import signal
import sys
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget

from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.rulebook import explain
from gofish.table.saves import SaveFile
from gofish.table.screen import look
from gofish.table.screen.actions import Action, Command
from gofish.table.screen.canvas import Canvas
from gofish.table.screen.keys import action_for
from gofish.table.screen.picture import draw, fits
from gofish.table.screen.scene import Phase
from gofish.table.screen.sitting import Sitting
from gofish.table.words import title

PACE_SECONDS = 2.0
KEYS = (
    ("A 2-9 T J Q K", "Ask for that rank. 0 is a ten too, and Q is a queen."),
    ("C D H S, 1-9", "Then, if there is a choice, pick the suit and the player."),
    ("Arrows, Enter", "Point and pick instead. So does the mouse. Esc goes back."),
    ("H, L, Space", "Get a hint, read the whole log, skip a computer's wait."),
    ("N, R, X", "New game, rematch at the end, exit. Every move is saved."),
)


class Table(Widget, can_focus=True):
    """The whole window."""

    app: "GoFishApp"

    def render(self) -> Canvas:
        return draw(self.app.sitting.scene(), self.app.glyphs, *self.size)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        typed = event.character if event.is_printable and event.key != "space" else None
        self.app.obey(action_for((typed or event.key).lower(), self.app.sitting.scene()))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:  # a double click must not ask twice
            self.app.obey(self.render().action_at(event.x, event.y) or Command.SKIP)


class GoFishApp(App[None]):
    TITLE = "Go Fish"
    ENABLE_COMMAND_PALETTE = False
    CSS = f"Screen {{ background: {look.WATER}; overflow: hidden; }}"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, sitting: Sitting, glyphs: look.Glyphs, pace: float = PACE_SECONDS) -> None:
        # Only in its ANSI mode does Textual answer NO_COLOR with no colours, rather than greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.sitting = sitting
        self.glyphs = glyphs
        self.was_interrupted = False
        self._pace = pace
        self._table = Table()
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._table

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)

    def on_mount(self) -> None:
        self._show()

    def obey(self, action: Action) -> None:
        match action:
            case Command.EXIT:
                self.exit()
            case _ if not fits(*self.size):
                self._show()  # no move is made unseen
            case Command.HELP | Command.LOG | Command.NEW_GAME:
                self._open_dialog(action)
            case Command.REMATCH if self.sitting.phase == Phase.OVER:
                self._show(self.sitting.host.match.rematch())
            case _:
                self.sitting.act(action)
                self._show()

    def action_interrupt(self) -> None:
        self.was_interrupted = True
        self.exit()

    def _open_dialog(self, action: Action) -> None:
        from gofish.table.screen.dialogs import NewGame, Page  # their widgets are slow to import

        if self._timer:
            self._timer.stop()
        match = self.sitting.host.match
        if action == Command.NEW_GAME:
            self.push_screen(NewGame(match, self.glyphs), self._show)
        elif action == Command.LOG:
            log = self.sitting.scene().log()
            lines = [(f"{n or ''}", " ".join(move)) for n, move in enumerate(log)]
            self.push_screen(Page({"The game so far": lines}, self.glyphs, at_end=True), self._show)
        else:
            rules = match.game.rules
            sections = {"Keys": KEYS, f"The {title(rules)}": [("-", r) for r in explain(rules)]}
            self.push_screen(Page(sections, self.glyphs), self._show)

    def _show(self, new_match: Match | None = None) -> None:
        """Redraw, and set the clock for the next computer's move."""
        if new_match:
            self.sitting = Sitting(Host(new_match, SaveFile()))
        if self._timer:
            self._timer.stop()
        if self.sitting.phase == Phase.WAIT:
            self._timer = self.set_timer(self._pace, self._tick)
        self._table.refresh()

    def _tick(self) -> None:
        if self.sitting.phase == Phase.WAIT and len(self.screen_stack) == 1:
            self.obey(Command.SKIP)
