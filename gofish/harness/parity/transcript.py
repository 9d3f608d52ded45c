r"""A run written as a dialogue in ASCII, for goldens and reports alike.

A typed line starts with `> ` and a printed one with two spaces. It ends in `$` for a newline,
or in `\` for none. Other invisible bytes are escapes: \r, \t, \\ and \xNN.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby, zip_longest

from gofish.engine.chance import MAX_SEED
from gofish.errors import ParseError
from gofish.harness.compare.excerpt import escaped, spelled_out
from gofish.harness.compare.runs import lines_of
from gofish.harness.parity.sessions import Part, Session

TYPED, PRINTED = "> ", "  "
MANY = 5  # copies of a line, from which on they are counted and not written out
MAX_TYPED = 1024 * 1024

_READS_A_LINE = re.compile(rb"(?<=\Ainstructions\?\n)|(?<=ou ask me for: )|(?<=what\?\n)")
_PIECE_AND_COUNT = re.compile(r"(?s)(?=.)((?:[^\\]|\\(?!\{\d{1,4}\}).?)*)(?:\\\{(\d{1,4})\})?")
_ESCAPED = re.compile(r"(?:[ -\[\]-~]|\\[\\nrt]|\\x[0-9a-fA-F]{2})*")


def interleave(typed: bytes, output: bytes) -> list[str]:
    """The dialogue: each typed line stands after the prompt that read it."""
    lines = []
    for printed, line in zip_longest(_READS_A_LINE.split(output), lines_of(typed), fillvalue=b""):
        lines += [PRINTED + spelled_out(text) for text in lines_of(printed)]
        if line:
            lines.append(TYPED + spelled_out(line))
    return lines


def lines_read(typed: bytes, output: bytes) -> bytes:
    """As many of the typed lines as there are prompts to read them."""
    return b"".join(lines_of(typed)[: len(_READS_A_LINE.findall(output))])


def separate(dialogue: Iterable[str]) -> tuple[bytes, bytes]:
    """What was typed and what was printed."""
    sides: dict[str, list[bytes]] = {TYPED: [], PRINTED: []}
    for side, text in map(_side_and_text, dialogue):
        sides[side].append(text)
    return b"".join(sides[TYPED]), b"".join(sides[PRINTED])


def session_text(session: Session) -> str:
    r"""A session as one argument, such as `7:n\nk\n`. In it, `k\n\{256}` is that line 256 times."""
    text = ""
    for line, copies in groupby(lines_of(session.typed)):
        count = len(list(copies))
        if count >= MANY:
            text += escaped(line) + f"\\{{{count}}}"
        else:
            text += escaped(line * count)
    return f"{session.seed}:{text}"


def parse_session(text: str) -> Session:
    seed, colon, rest = text.partition(":")
    if not (colon and re.fullmatch("[0-9]{1,10}", seed) and int(seed) <= MAX_SEED):
        raise ParseError(r"a session is a seed, a colon and the input, as in '7:n\nk\n'")
    typed = b""
    for piece, count in _PIECE_AND_COUNT.findall(rest):
        typed += _unescaped(piece)
        if count:
            last_line = b"".join(lines_of(typed)[-1:])
            typed += last_line * (int(count) - 1)
        if len(typed) > MAX_TYPED:
            raise ParseError(f"a session holds at most {MAX_TYPED // 1024} KiB of input")
    return Session(typed, int(seed), part=Part.REPLAY)


@cache  # the goldens repeat their lines
def _side_and_text(line: str) -> tuple[str, bytes]:
    side, text, end = line[: len(TYPED)], line[len(TYPED) : -1], line[-1:]
    if side not in (TYPED, PRINTED) or end not in ("$", "\\"):
        raise ParseError(f"{line!r:.60} must start with `> ` or two spaces, and end in $ or \\")
    return side, _unescaped(text) + (b"\n" if end == "$" else b"")


def _unescaped(text: str) -> bytes:
    if not _ESCAPED.fullmatch(text):
        raise ParseError(f"{text!r:.60} has a bad escape, or a character that needs one")
    return text.encode("ascii").decode("unicode_escape").encode("latin-1")
