"""Signals as exceptions: limits on time, and stops that leave nothing behind."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

GRACE_SECONDS = 1
TICK_SECONDS = 0.05

# Every signal that would end the process, but for those that report a fault in it.
_NAMES = "INT TERM HUP QUIT ABRT USR1 USR2 ALRM VTALRM PROF XCPU IO PWR STKFLT SYS TRAP"
STOP_SIGNALS = (
    *(getattr(signal, f"SIG{name}") for name in _NAMES.split() if hasattr(signal, f"SIG{name}")),
    *range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1),
)


class OutOfTime(BaseException):
    """Raised inside `time_limit`, and always caught just outside it.

    It is an interruption and no `GoFishError`: like Ctrl-C, it must get past `except Exception`.
    """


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

    with handling(signal.SIGALRM, tick):
        try:
            signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def handling(number: int, handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


class StopSignals:
    """Turns a signal to stop into Ctrl-C, once: a second must not cut the cleaning up short."""

    def __init__(self) -> None:
        self.is_requested = self._is_postponed = False

    def __call__(self, *_: object) -> None:
        is_first = not self.is_requested
        self.is_requested = True
        if is_first and not self._is_postponed:
            raise KeyboardInterrupt

    @contextmanager
    def as_interrupts(self) -> Iterator[None]:
        """Handle each stop that is not ignored (as `nohup` ignores one) or handled already."""
        self.is_requested = False
        with ExitStack() as stack:
            for number in STOP_SIGNALS:
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    stack.enter_context(handling(number, self))
            yield

    @contextmanager
    def postponed(self) -> Iterator[None]:
        """Let the body finish before a stop takes effect."""
        was_requested = self.is_requested
        self._is_postponed = True
        try:
            yield
        finally:
            self._is_postponed = False
            if self.is_requested and not was_requested:
                raise KeyboardInterrupt


stop_signals = StopSignals()


def block_stop_signals(is_blocked: bool) -> None:
    """Hold stops back, or let them through. New threads and processes inherit this."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if is_blocked else signal.SIG_UNBLOCK, STOP_SIGNALS)
