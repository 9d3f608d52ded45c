"""A progress bar for long jobs."""

import sys
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

T = TypeVar("T")

REDRAW_SECONDS = 0.1


@contextmanager
def with_progress(label: str, items: Generator[T, None, None], total: int) -> Iterator[Iterator[T]]:
    """The items, with a bar on standard error if that is a terminal. Leaving closes them."""
    if not sys.stderr.isatty():
        with closing(items):
            yield items
        return
    from rich.console import Console
    from rich.progress import Progress

    # Rich's own redrawing uses a thread, which is unsafe in a process that forks.
    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)

    def counted() -> Iterator[T]:
        task, drawn_at = bar.add_task(label, total=total), 0.0
        for item in items:
            bar.advance(task)
            if time.monotonic() > drawn_at + REDRAW_SECONDS:
                bar.refresh()
                drawn_at = time.monotonic()
            yield item

    with bar, closing(items):
        yield counted()
