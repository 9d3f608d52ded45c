"""Signals as exceptions: limits on time, and stops that leave nothing behind."""

import faulthandler
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn


class OutOfTime(BaseException):
    """Raised inside `time_limit`. Like Ctrl-C, it gets past `except Exception`."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` in the body after so long. Windows has no such timer, so no limit."""
    if sys.platform == "win32":
        yield
        return
    with raising_on(signal.SIGALRM, OutOfTime):
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def killed_after(seconds: float) -> Iterator[None]:
    """End this process if the body takes so long: the last resort, which no code can catch."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


@contextmanager
def raising_on(number: int, kind: type[BaseException]) -> Iterator[None]:
    """Turn a signal into an exception, once: a second must not cut the tidying short."""

    def handle(*_: object) -> NoReturn:
        signal.signal(number, signal.SIG_IGN)
        raise kind

    before = signal.signal(number, handle)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def stops_postponed() -> Iterator[None]:
    """Let the body finish before SIGTERM takes effect."""
    requests: list[int] = []
    before = signal.signal(signal.SIGTERM, lambda number, frame: requests.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
        if requests:
            signal.raise_signal(signal.SIGTERM)
