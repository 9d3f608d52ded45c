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
from gofish.table.screen.actions import Action, Command
from gofish.table.screen.animation import LENGTHS, Moment
from gofish.table.screen.controller import Controller
from gofish.table.screen.debounce import REPEAT, Debouncer, Effect, Key
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Canvas
from gofish.table.screen.drawing.frame import draw, fits
from gofish.table.screen.scene import Phase
from gofish.table.screen.window import Window

FRAME_SECONDS = 1 / 30
DIALOGS = (Command.HELP, Command.LOG, Command.NEW_GAME)


def _pace_of(host: Host) -> Pace:
    return host.match.pace or NORMAL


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
        self.controller = Controller(host, is_offer, shows_moves=_pace_of(host).seconds > 0)
        self.debouncer = Debouncer(self._effect_of, self._obey, self._say_ignored)
        self.was_interrupted = self.has_failed = False
        self._glyphs = glyphs
        self._scene = self.controller.scene()
        self._window = Window(self._paint, self._press)
        self._began = perf_counter()  # the present moment
        self._clock: Timer | None = None
        self._key_timer: Timer | None = None
        self._jobs: Any = None
        self._tallied: Controller | None = None

    @property
    def _pace(self) -> Pace:
        return _pace_of(self.controller.host)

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
        """Call `ring`, which must stop the timer. `set_timer` never rings if it starts late."""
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

    def _opens_a_dialog(self, action: Action) -> bool:
        is_review = action == Command.REVIEW and self.controller.phase == Phase.OVER
        return is_review or action in DIALOGS

    def _obey(self, key: Key) -> None:
        action = self.controller.action_for(key)
        if len(self.screen_stack) > 1:
            return
        if action == Command.EXIT:
            self.exit()
        elif not fits(*self.size):
            pass  # no move is made unseen
        elif self._opens_a_dialog(action):
            self._open_dialog(action)
        elif action == Command.REMATCH and self.controller.phase == Phase.OVER:
            self._sit_down(self.controller.host.rematch())
        else:
            self.controller.act(action)
            self._show()

    def _open_dialog(self, action: Action) -> None:
        from gofish.table.screen.dialogs import Page  # its widgets are slow to import
        from gofish.table.screen.new_game import NewGame

        if self._clock:
            self._clock.stop()
        if action == Command.REVIEW:
            sections = pages.review_page(self.controller.host)
            self.push_screen(Page(sections, self._glyphs, is_log=False), self._close_dialog)
            return
        if action != Command.NEW_GAME:
            is_log = action == Command.LOG
            sections = (pages.log_page if is_log else pages.help_page)(self._scene)
            self.push_screen(Page(sections, self._glyphs, is_log), self._close_dialog)
            return
        setup = Setup.of(self.controller.host.match)
        if self.controller.phase == Phase.OFFER:
            decline(self.controller.host)
            setup = Preferences.load().setup or setup
        match = self.controller.host.match
        is_midgame = bool(match.moves) and not match.game.outcome
        self.push_screen(NewGame(setup, self._glyphs, is_midgame), self._close_dialog)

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
        self.controller = Controller(host, shows_moves=_pace_of(host).seconds > 0)
        self._show()

    def _show(self) -> None:
        """Begin the controller's present moment."""
        self._scene, self._began = self.controller.scene(), perf_counter()
        self._run_clock()
        if self._scene.outcome and self._tallied is not self.controller:
            self._tallied = self.controller
            Thread(target=self._count_up, args=(self.controller,), daemon=True).start()

    def _count_up(self, controller: Controller) -> None:
        """Find the running tally in a thread, as nothing may wait for it: not even leaving."""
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
        is_moving = self._pace.has_motion and self._scene.moment
        return draw(
            self._scene, self._glyphs, width, height, self._progress() if is_moving else None
        )
