"""The evidence for a difference, as lines that are safe to print."""

import signal
from collections.abc import Iterator, Sequence

from gofish.compare.runs import Run
from gofish.system.limits import DISK_CAP, MIB, OUTPUT_CAP, Limit
from gofish.system.text import printable, shared_start

CONTEXT_LINES = 24
MAX_WIDTH = 160
MARGIN = " " * 12
FIRST_ERRORS, LAST_ERRORS = 16, 8  # a compiler's cause comes first, and a traceback's last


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


def marked(right: str, wrong: str, labels: tuple[str, str]) -> Iterator[str]:
    """Both versions of a line, and a mark under the first character that differs."""
    column = shared_start(right, wrong)
    start = max(0, column - MAX_WIDTH // 2)
    yield f"- {labels[0]:<10}{right[start:]:.{MAX_WIDTH}}"
    yield f"+ {labels[1]:<10}{wrong[start:]:.{MAX_WIDTH}}"
    yield f"{MARGIN}{'^':>{column - start + 1}}"


def how_it_ended(run: Run, seconds: float) -> str:
    if run.limit:
        return {
            Limit.TIME: f"stopped after {seconds:g} s",
            Limit.OUTPUT: f"stopped after {OUTPUT_CAP // 1024} KiB",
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
    if (left_out := len(lines) - FIRST_ERRORS - LAST_ERRORS) > 1:
        lines[FIRST_ERRORS:-LAST_ERRORS] = [f"({left_out} more lines)"]
    return [printable(line[: 2 * MAX_WIDTH]) for line in lines]
