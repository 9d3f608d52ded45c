"""Text input and output."""

import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from gofish.errors import EndOfInputError, ParseError
from gofish.system.text import printable

PIECE_SIZE = 65536
MAX_LINE_BYTES = 400
CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
SCROLL_AWAY = "\n" * 100


class ConsoleIO:
    """Reads and writes byte streams, so that no locale or stray byte can stop a game.

    Output is flushed before each read. Reading past the end raises `EndOfInputError`.
    """

    def __init__(
        self, source: BinaryIO | None = None, sink: BinaryIO | None = None, encoding: str = "utf-8"
    ) -> None:
        self._encoding = encoding
        self._source = source or sys.stdin.buffer
        self._sink = sink or sys.stdout.buffer

    def write(self, text: str) -> None:
        self._sink.write(text.encode(self._encoding, "replace"))

    def say(self, *lines: str) -> None:
        self.write("".join(f"{printable(line)}\n" for line in lines))

    def wipe(self) -> None:
        """Take all that is on a terminal out of sight."""
        if self._sink.isatty() and os.environ.get("TERM") != "dumb":
            self.write(CLEAR_SCREEN_AND_SCROLLBACK)
        elif self._sink.isatty() or self._source.isatty():
            self.write(SCROLL_AWAY)

    def read_line(self, prompt: str) -> str:
        """Prompt for a line of text. One that is too long is dropped with a `ParseError`."""
        self.write(prompt)
        try:
            line = self._read(MAX_LINE_BYTES + 1)
        finally:
            if not (self._source.isatty() and self._sink.isatty()):
                self.write("\n")  # no terminal echoes the Enter that ends the prompt's line
        if len(line.removesuffix(b"\n")) > MAX_LINE_BYTES:
            self.skip_line()
            raise ParseError(f"that line is too long; the limit is {MAX_LINE_BYTES} bytes")
        return line.decode(self._encoding, "replace").strip()

    def read_byte(self) -> bytes:
        return self._read(1)

    def line_pieces(self) -> Iterator[bytes]:
        """The rest of the line without its newline, in pieces: a line may be of any length."""
        while not (piece := self._read(PIECE_SIZE)).endswith(b"\n"):
            yield piece
        yield piece[:-1]

    def skip_line(self) -> None:
        for _ in self.line_pieces():
            pass

    def _read(self, limit: int) -> bytes:
        self._sink.flush()
        if piece := self._source.readline(limit):
            return piece
        raise EndOfInputError("input ended before the game did")
