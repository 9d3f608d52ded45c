"""Input and output: the 1979 dialogue's only link to the world."""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

from gofish.errors import EndOfInputError, SettingsError

PIECE_SIZE = 65536


class ConsoleIO:
    """Reads and writes byte streams, so that no locale or stray byte can stop a game.

    Output is flushed before each read. Reading past the end raises `EndOfInputError`.

    >>> ConsoleIO(BytesIO(b"no"), sink=BytesIO()).read_byte()
    b'n'
    """

    def __init__(
        self, source: BinaryIO | None = None, sink: BinaryIO | None = None, encoding: str = "utf-8"
    ) -> None:
        if any(isinstance(stream, io.TextIOBase | str | bytes) for stream in (source, sink)):
            raise SettingsError("a console takes streams of bytes, such as io.BytesIO")
        self._encoding = encoding
        self._source = source or sys.stdin.buffer
        self._sink = sink or sys.stdout.buffer

    def write(self, text: str) -> None:  # (C: `printf`)
        self._sink.write(text.encode(self._encoding, "replace"))

    def flush(self) -> None:
        self._sink.flush()

    def read_byte(self) -> bytes:  # (C: `getchar`)
        return self._read(1)

    def line_pieces(self) -> Iterator[bytes]:
        """The rest of the line without its newline, in pieces: a line may be of any length."""
        while not (piece := self._read(PIECE_SIZE)).endswith(b"\n"):
            yield piece
        yield piece[:-1]

    def skip_line(self) -> None:  # (C: `skipln`)
        for _ in self.line_pieces():
            pass

    def _read(self, limit: int) -> bytes:
        self._sink.flush()
        while piece := self._source.readline(limit):
            if b"\r" in piece and self._source.isatty():  # Enter sends CR LF on Windows
                piece = piece.replace(b"\r", b"")
            if piece:
                return piece
        raise EndOfInputError("input ended before the game did")
