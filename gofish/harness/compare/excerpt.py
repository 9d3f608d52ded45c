"""The evidence for a difference, as lines that are safe to print."""

import signal
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gofish.harness.compare.runs import Run, lines_of
from gofish.system.limits import DISK_CAP, MIB, OUTPUT_CAP, Limit
from gofish.system.text import counted, shared_start

CONTEXT_LINES = 24
MAX_WIDTH = 160
MARGIN = " " * 12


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


def last_lines(lines: Sequence[str], earlier: int) -> Iterator[str]:
    """Some lines, after the number of earlier ones that are not shown."""
    if earlier:
        yield f"{MARGIN}({earlier} earlier lines)"
    yield from (MARGIN + _cut_short(line) for line in lines)


def last_lines_of(text: bytes) -> Iterator[str]:
    """`last_lines`, spelled out. The text may be far too long to split whole."""
    most_pieces = CONTEXT_LINES + 1 if text.endswith(b"\n") else CONTEXT_LINES
    pieces = text.rsplit(b"\n", most_pieces)
    earlier = pieces.pop(0).count(b"\n") + 1 if len(pieces) > most_pieces else 0
    yield from last_lines([spelled_out(line) for line in lines_of(b"\n".join(pieces))], earlier)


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
    before = f"[{counted(start, 'character')}] " if start else ""
    yield f"- {labels[0]:<10}{before}{_cut_short(right[start:])}"
    yield f"+ {labels[1]:<10}{before}{_cut_short(wrong[start:])}"
    yield f"{MARGIN}{'^':>{len(before) + column - start + 1}}"


def _cut_short(line: str) -> str:
    if len(line) <= MAX_WIDTH:
        return line
    return f"{line[:MAX_WIDTH]} [{counted(len(line) - MAX_WIDTH, 'more character')}]"


def how_it_ended(run: Run, seconds: float, max_output: int = OUTPUT_CAP) -> str:
    if run.limit:
        return {
            Limit.TIME: f"stopped after {seconds:g} s",
            Limit.OUTPUT: f"stopped after {max_output // MIB} MiB",
            Limit.DISK: f"stopped at {DISK_CAP // MIB} MiB of files",
            Limit.MEMORY: "stopped at the limit of --memory",
        }[run.limit]
    if run.status and run.status < 0:
        return f"signal {-run.status}, {signal.strsignal(-run.status)}"
    return f"exit status {run.status}"
