"""The evidence for a difference, as lines that are safe to print."""

import signal
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gofish.harness.compare.runs import Run, lines_of
from gofish.system.limits import DISK_CAP, MIB, OUTPUT_CAP, Limit
from gofish.system.text import printable, shared_start

CONTEXT_LINES = 24
MAX_WIDTH = 160
MARGIN = " " * 12
FIRST_ERRORS, LAST_ERRORS = 16, 8  # a compiler's cause comes first, and a traceback's last


class Text(NamedTuple):
    """Some lines, and a few words that stand for their end."""

    lines: bytes
    end: str


def escaped(data: bytes) -> str:
    r"""ASCII, with \n, \r, \t, \\ and \xNN for the bytes that cannot be seen or told apart."""
    return data.decode("latin-1").encode("unicode_escape").decode("ascii")


def spelled_out(line: bytes) -> str:
    r"""A line that ends in `$` if it has a newline, and in `\` if not."""
    return escaped(line.removesuffix(b"\n")) + ("$" if line.endswith(b"\n") else "\\")


def last_lines(lines: Sequence[str]) -> Iterator[str]:
    if len(lines) > CONTEXT_LINES:
        yield f"{MARGIN}({len(lines) - CONTEXT_LINES} earlier lines)"
    yield from (f"{MARGIN}{line:.{MAX_WIDTH}}" for line in lines[-CONTEXT_LINES:])


def last_lines_of(text: bytes) -> Iterator[str]:
    """`last_lines`, spelled out. The text may be far too long to split whole."""
    most_pieces = CONTEXT_LINES + 1 if text.endswith(b"\n") else CONTEXT_LINES
    pieces = text.rsplit(b"\n", most_pieces)
    if len(pieces) > most_pieces:
        earlier = pieces.pop(0).count(b"\n") + 1
        yield f"{MARGIN}({earlier} earlier lines)"
    yield from last_lines([spelled_out(line) for line in lines_of(b"\n".join(pieces))])


def first_wrong_line(right: Text, wrong: Text, labels: tuple[str, str]) -> Iterator[str]:
    """The lines that the two share, and then both versions of the next."""
    same = shared_start(right.lines, wrong.lines)
    if right.lines != wrong.lines:
        same = right.lines.rfind(b"\n", 0, same) + 1
    yield from last_lines_of(right.lines[:same])
    versions = []
    for text in (right, wrong):
        line, newline, _ = text.lines[same:].partition(b"\n")
        versions.append(spelled_out(line + newline) if line or newline else f"[{text.end}]")
    if versions[0] == versions[1]:
        yield MARGIN + versions[0]
    else:
        yield from marked(versions[0], versions[1], labels)


def marked(right: str, wrong: str, labels: tuple[str, str]) -> Iterator[str]:
    """Both versions of a line, and a mark under the first character that differs."""
    column = shared_start(right, wrong)
    start = max(0, column - MAX_WIDTH // 2)
    yield f"- {labels[0]:<10}{right[start:]:.{MAX_WIDTH}}"
    yield f"+ {labels[1]:<10}{wrong[start:]:.{MAX_WIDTH}}"
    yield f"{MARGIN}{'^':>{column - start + 1}}"


def how_it_ended(run: Run, seconds: float, max_output: int = OUTPUT_CAP) -> str:
    if run.limit:
        return {
            Limit.TIME: f"stopped after {seconds:g} s",
            Limit.OUTPUT: f"stopped after {max_output // MIB} MiB",
            Limit.DISK: f"stopped after writing {DISK_CAP // MIB} MiB to files",
            Limit.MEMORY: "stopped at the limit of --memory",
        }[run.limit]
    if run.status and run.status < 0:
        return f"signal {-run.status}, {signal.strsignal(-run.status)}"
    return f"exit status {run.status}"


def error_lines(errors: bytes) -> list[str]:
    """What a program wrote to standard error, cut short."""
    lines = errors.decode(errors="replace").expandtabs().splitlines()
    lines = [line for line in lines if line.strip()]
    left_out = len(lines) - FIRST_ERRORS - LAST_ERRORS
    if left_out > 1:
        lines[FIRST_ERRORS:-LAST_ERRORS] = [f"({left_out} more lines)"]
    return [printable(line[: 2 * MAX_WIDTH]) for line in lines]
