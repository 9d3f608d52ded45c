"""Keeping users' bots apart from us, in workers and under a time limit. This is no sandbox."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection

from gofish.system.process_tree import PROC, kill, kill_group, kill_session
from gofish.system.signals import GRACE_SECONDS, OutOfTime, handling, time_limit
from gofish.system.workers import Serve, Worker, start_resource_tracker

MARK = "GOFISH_WORKER"
SAFE_PATH = "PYTHONSAFEPATH"  # so that no file in the current folder stands in for Python's own
ADDR_NO_RANDOMIZE, ASK_ONLY = 0x40000, -1


def start_apart(serve: Serve, stack: ExitStack) -> Worker:
    """A new interpreter with repeatable hashes, which prints to stderr and leaves no process."""
    token = os.urandom(16).hex()
    with _variable(SAFE_PATH, "1"):
        start_resource_tracker()  # before the mark is set, or it would die with the worker
        with _variable(MARK, token), _variable("PYTHONHASHSEED", "0"), _fixed_addresses():
            worker = Worker(partial(_serve_apart, serve, token), stack, "spawn")
    stack.callback(_kill_offspring, worker.process.pid or 0, token)
    return worker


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

    with handling(signal.SIGPROF, signal.SIG_DFL), time_limit(seconds, last_warning):
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds * (os.cpu_count() or 1) + GRACE_SECONDS)
            yield
            if signal.getsignal(signal.SIGALRM) == signal.SIG_DFL:  # it rang, and was caught
                raise OutOfTime
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _serve_apart(serve: Serve, token: str, pipe: Connection) -> None:
    del os.environ[SAFE_PATH]
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.unraisablehook = _report_unless_stopped
    if sys.platform != "win32":
        os.setsid()
    try:
        serve(pipe)
    finally:
        _kill_offspring(os.getpid(), token)


def _kill_offspring(worker: int, token: str) -> None:
    """A worker and its parent both call this, as either may die first."""
    if sys.platform != "win32":
        kill_session(worker)
        for folder in PROC.glob("[0-9]*"):  # a daemon has left the session, but has the mark
            with suppress(OSError):
                if f"{MARK}={token}".encode() in (folder / "environ").read_bytes():
                    kill(int(folder.name))
        if worker != os.getpid():
            kill_group(worker)


def _report_unless_stopped(ignored: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops an error that is raised in a finalizer, and every import runs one.

    A stop that lands there needs no traceback. The parent kills a worker that does not stop.
    """
    if ignored.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(ignored)


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    before = {name: os.environ[name]} if name in os.environ else {}
    os.environ[name] = value
    try:
        yield
    finally:
        del os.environ[name]
        os.environ.update(before)


@contextmanager
def _fixed_addresses() -> Iterator[None]:
    """Ask Linux to lay out new processes at the same addresses in every run.

    Python 3.11 hashes None by its address, so a set of asks would come in a new order each time.
    `Ask` cannot have a hash of its own: it must hash like the plain tuple that it equals.
    """
    if sys.platform != "linux" or sys.version_info >= (3, 12):
        yield
        return
    import ctypes

    personality = ctypes.CDLL(None).personality
    before = personality(ASK_ONLY)
    personality(before | ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(before)
