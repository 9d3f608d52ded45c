"""Spreading a long job over processes, in a way that can be stopped at any moment.

The standard pools do not serve: stopping one while a worker is sending a result can hang it.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from typing import TypeVar

from gofish.errors import WorkerError
from gofish.system.signals import GRACE_SECONDS, raising_on

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 256


class _Stopped(BaseException):
    """Raised inside a worker that is no longer wanted, so that it tidies up."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def results_in_order(
    work: Callable[[T], R], items: Sequence[T], jobs: int
) -> Generator[R, None, None]:
    """`map`, with the items dealt round to the workers. Closing it stops them."""
    jobs = min(jobs, len(items))
    with raising_on(signal.SIGTERM, KeyboardInterrupt), ExitStack() as tidy:
        workers = []
        for first in range(jobs):
            reader, writer = Pipe(duplex=False)
            worker = Process(target=_serve, args=(work, items[first::jobs], reader, writer))
            with writer:
                worker.start()
            tidy.enter_context(reader)
            tidy.callback(_stop, worker)
            workers.append((worker, reader))
        for index in range(len(items)):
            try:
                result = workers[index % jobs][1].recv()
            except (EOFError, OSError):
                raise WorkerError("a worker process died") from None
            if isinstance(result, Exception):
                raise result
            yield result
        for worker, _ in workers:
            worker.join(GRACE_SECONDS)


def _serve(
    work: Callable[[T], R], items: Sequence[T], reader: Connection, writer: Connection
) -> None:
    reader.close()  # so that writing fails if the parent dies
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(_Stopped, BrokenPipeError), raising_on(signal.SIGTERM, _Stopped):
        try:
            for item in items:
                writer.send(work(item))
        except Exception as error:
            writer.send(error)


def _stop(worker: Process) -> None:
    worker.terminate()
    worker.join(GRACE_SECONDS)
    worker.kill()
    worker.join()
