"""The real command on a pseudo-terminal, with an emulator to read the screen."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
import pytest
from helpers import GOFISH

from gofish.table.saves import save_file

KITTY_MODES = re.compile(rb"\x1b\[[<>]\d*u")  # the emulator would print these


class RealTerminal:
    def __init__(self, *args, command=GOFISH, size=(80, 24), **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminal")
        self.screen, self.raw = pyte.Screen(*size), b""
        self.stream = pyte.ByteStream(self.screen)
        environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment
        words = [*command[1:], *args]
        self.child = pexpect.spawn(command[0], words, env=environment, dimensions=size[::-1])
        self.child.delaybeforesend = None

    @classmethod
    def playing(cls, options, **environment):
        """A game that is saved where `asks` can read it, and is waiting for a key."""
        terminal = cls(*options.split(), "--save", "game.json", **environment)
        terminal.wait_for("X exit")
        return terminal

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def asks(self, at_least=0):
        """The people's asks so far, once there are so many."""
        while True:
            match, _ = save_file.load(Path("game.json"))
            asks = [move.ask for move in match.moves if move.seat in match.people]
            if len(asks) >= at_least:
                return asks
            self.watch(0.05)

    def type(self, keys, gap=0.0, then=0.3):
        start = len(self.raw)
        for key in keys:
            self.child.send(key)
            self._listen(gap)
        self._listen(then)
        self._emulate(self.raw[start:])  # not before, as it is slow enough to upset the timing

    def watch(self, seconds):
        self.type("", then=seconds)

    def _listen(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            with suppress(pexpect.TIMEOUT):
                self.raw += self.child.read_nonblocking(65536, timeout=left)

    def wait_for(self, text):
        while text not in self.text:
            piece = self.child.read_nonblocking(65536, timeout=30)
            self.raw += piece
            self._emulate(piece)

    def finish(self, keys=""):
        self.child.send(keys)
        self.raw += self.child.read()
        return self.child.wait()

    def is_echoing(self):
        return self.child.getecho()

    def assert_restored(self):
        for mode in (b"1049", b"1000"):
            assert self.raw.rfind(b"[?" + mode + b"l") > self.raw.rfind(b"[?" + mode + b"h") >= 0
        assert self.raw.rfind(b"[?25h") > self.raw.rfind(b"[?25l")
        assert self.is_echoing() and b"Traceback" not in self.raw

    def _emulate(self, piece):
        self.stream.feed(KITTY_MODES.sub(b"", piece))
