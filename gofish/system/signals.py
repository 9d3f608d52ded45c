"""Signals as exceptions: limits on time, and stops that leave nothing behind."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

GRACE_SECONDS = 1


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
def strict_time_limit(seconds: float) -> Iterator[None]:
    """`time_limit` for code that may catch everything, or never come back from a call into C.

    If the body ignores the alarm, a second one ends the process. So does using up more
    processor time than all the cores could give in that long.
    """
    if sys.platform == "win32":
        yield
        return
    with raising_on(signal.SIGALRM, OutOfTime, afterwards=signal.SIG_DFL):
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, GRACE_SECONDS)
            signal.setitimer(signal.ITIMER_PROF, seconds * (os.cpu_count() or 1) + GRACE_SECONDS)
            yield
            if signal.getsignal(signal.SIGALRM) == signal.SIG_DFL:  # it rang, and was caught
                raise OutOfTime
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def raising_on(
    number: int, kind: type[BaseException], afterwards: signal.Handlers = signal.SIG_IGN
) -> Iterator[None]:
    """Turn a signal into an exception, once: a second must not cut the tidying short."""

    def handle(*_: object) -> NoReturn:
        signal.signal(number, afterwards)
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
