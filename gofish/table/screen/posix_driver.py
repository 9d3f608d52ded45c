"""What a POSIX terminal needs beyond Textual's own driver: odd bytes, Ctrl-Z and stops."""

import asyncio
import codecs
import errno
import os
import re
import select
import signal
import sys
import termios
from contextlib import suppress

from textual._xterm_parser import XTermParser  # private, but Textual's reader fails on bad bytes
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

POLL_SECONDS = 0.1
READ_SIZE = 4096
_OLD_MOUSE_REPORT = re.compile(rb"(?s)\x1b\[M...")
_UNFINISHED_REPORT = re.compile(rb"(?s)\x1b\[M.{0,2}\Z")


class InputFilter:
    """Decodes a terminal's input, dropping stray bytes and old-style mouse reports."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._kept = b""

    def feed(self, data: bytes) -> str:
        data = _OLD_MOUSE_REPORT.sub(b"", self._kept + data)
        unfinished = _UNFINISHED_REPORT.search(data)
        cut = unfinished.start() if unfinished else len(data)
        self._kept = data[cut:]
        return self._decoder.decode(data[:cut])


class TolerantDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, input_filter = XTermParser(), InputFilter(sys.stdin.encoding)
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], POLL_SECONDS)[0]:
                if not (data := self._read()):  # the terminal has gone
                    os.kill(os.getpid(), signal.SIGTERM)
                    return
                if text := input_filter.feed(data):
                    for event in parser.feed(text):
                        self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, READ_SIZE)
        return b""


class JobControl:
    """Gives the terminal back for as long as the program is stopped, and then redraws."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._has_redrawn = False
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        loop.add_signal_handler(signal.SIGCONT, self._after_a_stop)

    def suspend(self, whole_job: bool = False) -> None:
        """Stop until `fg`. Ctrl-Z must stop a parent such as `make` too, to get the shell back."""
        with self._app.suspend():
            if whole_job and _foreground() == os.getpgrp():
                ours = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
                os.killpg(0, signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, ours)
            os.kill(os.getpid(), signal.SIGSTOP)
            _wait_for_the_foreground()
        self._has_redrawn = True

    def _after_a_stop(self) -> None:
        """SIGSTOP gives no warning, and a shell may have reset the terminal since."""
        if not self._has_redrawn:
            _wait_for_the_foreground()
            with self._app.suspend():
                pass
        self._has_redrawn = False


def _foreground() -> int | None:
    with suppress(OSError):
        return os.tcgetpgrp(sys.stdin.fileno())
    return None


def _wait_for_the_foreground() -> None:
    """Block until `fg`: the system stops a background job that calls `tcdrain`."""
    while True:
        try:
            return termios.tcdrain(sys.stdin)
        except termios.error as error:
            if error.args[0] != errno.EINTR:
                return None
