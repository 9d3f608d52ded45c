"""Signals as exceptions: limits on time, and stops that leave nothing behind."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GRACE_SECONDS = 1
TICK_SECONDS = 0.05

# Every signal that would end the process, but for those that report a fault in it.
_NAMES = "INT TERM HUP QUIT ABRT USR1 USR2 ALRM VTALRM PROF XCPU IO PWR STKFLT SYS TRAP"
STOPS = (
    *(getattr(signal, f"SIG{name}") for name in _NAMES.split() if hasattr(signal, f"SIG{name}")),
    *range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1),
)


class OutOfTime(BaseException):
    """Raised inside `time_limit`. Like Ctrl-C, it gets past `except Exception`."""


@contextmanager
def time_limit(seconds: float, on_ringing: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Raise `OutOfTime` in the body after so long. This is for code inside this process.

    Time is counted in ticks. A stopped process gets none, so Ctrl-Z costs one tick at most.
    Windows has no such timer, and so no limit.
    """
    if sys.platform == "win32":
        yield
        return
    left = seconds

    def tick(*_: object) -> None:
        nonlocal left
        left -= TICK_SECONDS
        if left <= 0:
            signal.setitimer(signal.ITIMER_REAL, 0)
            on_ringing()
            raise OutOfTime

    with _handling(signal.SIGALRM, tick):
        try:
            signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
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

    def last_warning() -> None:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, GRACE_SECONDS)

    with _handling(signal.SIGPROF, signal.SIG_DFL), time_limit(seconds, last_warning):
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds * (os.cpu_count() or 1) + GRACE_SECONDS)
            yield
            if signal.getsignal(signal.SIGALRM) == signal.SIG_DFL:  # it rang, and was caught
                raise OutOfTime
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _handling(number: int, handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


class _Stops:
    """Turns a stop into Ctrl-C, once: a second must not cut the tidying short."""

    def __init__(self) -> None:
        self._is_requested = False
        self._is_postponed = False

    def __call__(self, *_: object) -> None:
        is_first, self._is_requested = not self._is_requested, True
        if is_first and not self._is_postponed:
            raise KeyboardInterrupt

    @property
    def is_requested(self) -> bool:
        return self._is_requested

    @contextmanager
    def as_interrupts(self) -> Iterator[None]:
        """Handle each stop that is not ignored (as `nohup` ignores one) or handled already."""
        defaults = (signal.SIG_DFL, signal.default_int_handler)
        numbers = [number for number in STOPS if signal.getsignal(number) in defaults]
        self._is_requested = False
        before = {number: signal.signal(number, self) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def postponed(self) -> Iterator[None]:
        """Let the body finish before a stop takes effect."""
        was_requested, self._is_postponed = self._is_requested, True
        try:
            yield
        finally:
            self._is_postponed = False
            if self._is_requested and not was_requested:
                raise KeyboardInterrupt


stops = _Stops()


def block_stops(is_blocked: bool) -> None:
    """Hold stops back, or let them through. New threads and processes inherit this."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if is_blocked else signal.SIG_UNBLOCK, STOPS)
