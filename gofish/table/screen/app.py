"""The Textual application: it keeps time, passes on the keys, and opens the dialogs."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.timer import Timer

from gofish.errors import GoFishError
from gofish.table.host import Host
from gofish.table.pace import NORMAL, Pace
from gofish.table.saves.preferences import Preferences, Setup, decline, remember
from gofish.table.saves.stats import running_tally
from gofish.table.screen import pages
from gofish.table.screen.actions import Action, Control
from gofish.table.screen.animation import LENGTHS, Moment
from gofish.table.screen.controller import Controller
from gofish.table.screen.debounce import REPEAT, Debouncer, Effect, Key
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Canvas
from gofish.table.screen.drawing.frame import draw, fits
from gofish.table.screen.scene import Phase
from gofish.table.screen.window import Window

FRAME_SECONDS = 1 / 30
DIALOGS = (Control.HELP, Control.LOG, Control.NEW_GAME)


def _controller_for(host: Host, is_offer: bool = False) -> Controller:
    return Controller(host, is_offer, shows_moves=(host.match.pace or NORMAL).seconds > 0)


class GoFishApp(App[None]):
    TITLE = "Go Fish"
    ENABLE_COMMAND_PALETTE = False
    CSS = f"Screen {{ background: {theme.WATER}; overflow: hidden; }}"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "stop_job", priority=True),
    ]

    def __init__(self, host: Host, glyphs: theme.Glyphs, is_offer: bool = False) -> None:
        # Only in its ANSI mode does Textual answer NO_COLOR with no colours, rather than greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.controller = _controller_for(host, is_offer)
        self.debouncer = Debouncer(self._effect_of, self._obey, self._say_ignored)
        self.was_interrupted = self.has_failed = False
        self._glyphs = glyphs
        self._scene = self.controller.scene()
        self._window = Window(self._paint, self._press)
        self._began = perf_counter()  # when the moment on show began
        self._clock: Timer | None = None
        self._key_timer: Timer | None = None
        self._jobs: Any = None  # a JobControl, where there is one
        self._tallied: Controller | None = None

    @property
    def _pace(self) -> Pace:
        return self.controller.host.match.pace or NORMAL

    def compose(self) -> ComposeResult:
        yield self._window

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from gofish.table.screen.posix_driver import TolerantDriver

        return TolerantDriver

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            from gofish.table.screen.posix_driver import JobControl

            self._jobs = JobControl(self)
        self._show()

    def panic(self, *renderables: Any) -> None:
        self.has_failed = True
        super().panic(*renderables)

    def action_interrupt(self) -> None:
        self.was_interrupted = True
        self.exit()

    def action_stop_job(self) -> None:
        if self._jobs:
            self._jobs.suspend(whole_job=True)

    def _alarm(self, seconds: float, ring: Callable[[], None]) -> Timer:
        """Call `ring` after a time, and again until it stops the timer.

        Textual's one-shot `set_timer` would skip its call if the machine were busy at that moment.
        """
        return self.set_interval(seconds, ring)

    def _press(self, key: Key, at: float) -> None:
        if self._key_timer:
            self._key_timer.stop()
        self.debouncer.press(key, at)
        if self.debouncer.is_waiting:
            self._key_timer = self._alarm(REPEAT, self._release)

    def _release(self) -> None:
        if self._key_timer:
            self._key_timer.stop()
        self.debouncer.release()

    def _effect_of(self, key: Key) -> Effect:
        return self.controller.effect_of(key)

    def _say_ignored(self) -> None:
        self.controller.has_ignored_a_key = True
        self._redraw()

    def _obey(self, key: Key) -> None:
        action = self.controller.action_for(key)
        is_over = self.controller.phase == Phase.OVER
        if len(self.screen_stack) > 1:
            return
        if action == Control.EXIT:
            self.exit()
        elif not fits(*self.size):
            pass  # the window is too small to show a move, so none is made
        elif action in DIALOGS or (action == Control.REVIEW and is_over):
            self._open_dialog(action)
        elif action == Control.REMATCH and is_over:
            self._sit_down(self.controller.host.rematch())
        else:
            self.controller.act(action)
            self._show()

    def _open_dialog(self, action: Action) -> None:
        from gofish.table.screen.dialogs import Dialog, Log, Page  # slow to import
        from gofish.table.screen.new_game import NewGame

        if self._clock:
            self._clock.stop()
        host, glyphs = self.controller.host, self._glyphs
        dialog: Dialog
        if action == Control.HELP:
            dialog = Page(pages.help_page(self._scene), glyphs)
        elif action == Control.LOG:
            dialog = Log(pages.log_page(self._scene), glyphs)
        elif action == Control.REVIEW:
            dialog = Page(pages.review_page(host), glyphs)
        else:
            setup = Setup.of(host.match)
            if self.controller.phase == Phase.OFFER:
                decline(host)
                setup = Preferences.load().setup or setup
            is_midgame = bool(host.match.moves) and not host.match.game.outcome
            dialog = NewGame(setup, glyphs, is_midgame)
        self.push_screen(dialog, self._close_dialog)

    def _close_dialog(self, setup: Setup | None) -> None:
        self.debouncer.note_rest(perf_counter())  # in case the Enter that closed it comes twice
        if not setup:
            self._show()
            return
        if not self.controller.host.match.game.outcome:
            decline(self.controller.host)
        remember(setup)
        self._sit_down(setup.deal())

    def _sit_down(self, host: Host) -> None:
        self.controller = _controller_for(host)
        self._show()

    def _show(self) -> None:
        """Begin the controller's present moment."""
        had_a_question = self._scene.question
        self._scene, self._began = self.controller.scene(), perf_counter()
        if self._scene.question and not had_a_question:
            self.debouncer.note_question(self._began)
        self._run_clock()
        if self._scene.outcome and self._tallied is not self.controller:
            self._tallied = self.controller
            Thread(target=self._count_up, args=(self.controller,), daemon=True).start()

    def _count_up(self, controller: Controller) -> None:
        """Find the running tally. That may be slow, so a daemon thread does it."""
        with suppress(GoFishError):
            controller.tally = running_tally(controller.host)
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        """Show a change, without beginning the moment again."""
        self._scene = self.controller.scene()
        self._window.repaint()

    def _run_clock(self) -> None:
        """Draw, and ask to be called again only if something is taking its time."""
        if self._clock:
            self._clock.stop()
        self._window.repaint()
        if moment := self._scene.moment:
            left = LENGTHS[moment] * self._pace.seconds - (perf_counter() - self._began)
            is_moving = self._pace.has_motion and moment != Moment.THINK
            wait = min(left, FRAME_SECONDS) if is_moving else left
            self._clock = self._alarm(max(wait, 0.001), self._tick)

    def _tick(self) -> None:
        if len(self.screen_stack) > 1:
            return
        if self._progress() < 1:
            self._run_clock()
            return
        self.controller.advance()
        if self._pace.seconds:
            self.debouncer.note_rest(perf_counter())
        self._show()

    def _progress(self) -> float:
        moment = self._scene.moment
        length = LENGTHS[moment] * self._pace.seconds if moment else 0
        return min(1, (perf_counter() - self._began) / length) if length else 1

    def _paint(self, width: int, height: int) -> Canvas:
        progress = self._progress() if self._pace.has_motion and self._scene.moment else None
        return draw(self._scene, self._glyphs, width, height, progress)
