"""A console that deals in whole lines, as the plain table does."""

import os
from contextlib import suppress
from select import select

from gofish.console import ConsoleIO
from gofish.errors import ParseError
from gofish.system.text import printable

MAX_LINE_BYTES = 400
BOUNCE_SECONDS = 0.4
CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
SCROLL_AWAY = "\n" * 100


class Terminal(ConsoleIO):
    @property
    def is_interactive(self) -> bool:
        return self._source.isatty() and self._sink.isatty()

    def say(self, *lines: str) -> None:
        self.write("".join(f"{printable(line)}\n" for line in lines))

    def wipe(self) -> None:
        """Take all that is on a terminal out of sight."""
        if self._sink.isatty() and os.environ.get("TERM") != "dumb":
            self.write(CLEAR_SCREEN_AND_SCROLLBACK)
        elif self._sink.isatty() or self._source.isatty():
            self.write(SCROLL_AWAY)

    def drop_typed_ahead(self) -> None:
        """Wait briefly, and discard a second Enter. Lines from a pipe or a file are kept."""
        self.flush()
        with suppress(OSError):  # Windows cannot wait on a console
            while self.is_interactive and select([self._source], [], [], BOUNCE_SECONDS)[0]:
                self.skip_line()

    def read_line(self, prompt: str) -> str:
        """Prompt for a line of text. One that is too long is dropped with a `ParseError`."""
        self.write(prompt)
        try:
            line = self._read(MAX_LINE_BYTES + 1)
        finally:
            if not self.is_interactive:
                self.write("\n")  # with no terminal to echo Enter, the prompt's line needs an end
        if len(line.removesuffix(b"\n")) > MAX_LINE_BYTES:
            self.skip_line()
            raise ParseError(f"that line is too long; the limit is {MAX_LINE_BYTES} bytes")
        return line.decode(self._encoding, "replace").strip()
