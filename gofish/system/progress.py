"""A progress bar for long jobs."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A function that moves a bar one step, on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Rich's own redrawing uses a thread, which is unsafe in a process that forks.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn_at = bar.add_task(label, total=total), 0.0

        def advance() -> None:
            nonlocal drawn_at
            bar.advance(task)
            if time.monotonic() > drawn_at + REDRAW_SECONDS:
                bar.refresh()
                drawn_at = time.monotonic()

        yield advance
