"""Spreading a long job over processes, in a way that can be stopped at any moment.

The standard pools do not serve: stopping one while a worker is sending a result can hang it.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from gofish.errors import WorkerError
from gofish.system.isolation import Isolation
from gofish.system.signals import GRACE_SECONDS, block_stops, stops

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 256
ITEMS_IN_HAND = 2  # so that a worker need not wait to be given its next
MAX_LEAD = 1000  # how many results may pile up behind a slow one
START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # forking is safe with no threads


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def results_in_order(
    work: Callable[[T], R], items: Sequence[T], jobs: int, apart: bool = False
) -> Generator[R, None, None]:
    """`map`, with each item going to a worker that is free. Closing it stops them.

    With `apart`, each worker has an `Isolation`. With no `jobs`, this process does the work.
    """
    if not jobs:
        yield from map(work, items)
        return
    with stops.as_interrupts(), ExitStack() as tidy:
        workers = dict(_start(work, items, tidy, apart) for _ in range(min(jobs, len(items))))
        in_hand: dict[Connection, deque[int]] = {pipe: deque() for pipe in workers}
        results: dict[int, R | Exception] = {}
        given = 0
        for wanted in range(len(items)):
            while wanted not in results:
                given = _hand_out(range(given, min(len(items), wanted + MAX_LEAD)), in_hand)
                _collect(in_hand, results)
            if isinstance(result := results.pop(wanted), Exception):
                raise result
            yield result
        for pipe, worker in workers.items():
            _send(pipe, None)
            worker.join(GRACE_SECONDS)


def _hand_out(indexes: range, in_hand: dict[Connection, deque[int]]) -> int:
    """Give out as many as the workers have room for, and return the first that is left."""
    for index in indexes:
        pipe = min(in_hand, key=lambda pipe: len(in_hand[pipe]))
        is_near_the_end = indexes.stop - index <= len(in_hand)  # then the first to be free gets it
        if len(in_hand[pipe]) >= (1 if is_near_the_end else ITEMS_IN_HAND):
            return index
        in_hand[pipe].append(index)
        _send(pipe, index)
    return indexes.stop


def _collect(in_hand: dict[Connection, deque[int]], results: dict[int, Any]) -> None:
    busy = [pipe for pipe in in_hand if in_hand[pipe]]
    ready = wait(busy)
    for pipe in busy:
        if pipe in ready:
            index = in_hand[pipe].popleft()
            try:
                results[index] = pipe.recv()
            except (EOFError, OSError):
                results[index] = WorkerError("a worker process died")


def _send(pipe: Connection, index: int | None) -> None:
    with suppress(OSError):  # the worker has died, as reading from it will show
        pipe.send(index)


def _start(
    work: Callable[[T], R], items: Sequence[T], tidy: ExitStack, apart: bool
) -> tuple[Connection, BaseProcess]:
    method, isolation = ("spawn", Isolation.new()) if apart else (START_METHOD, None)
    context: Any = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    tidy.enter_context(ours)
    worker = context.Process(target=_serve, args=(work, items, theirs, isolation))
    if method != "fork" and sys.platform != "win32":
        from multiprocessing import resource_tracker

        with Isolation.new().starting():
            resource_tracker.ensure_running()  # starting it later would unblock Ctrl-C
    block_stops(True)  # until the worker is ready for one, it would print a traceback
    try:
        with theirs, isolation.starting() if isolation else nullcontext():
            worker.start()
        if isolation:
            tidy.callback(isolation.clear_up, worker.pid)
        tidy.callback(_stop, worker)
    finally:
        block_stops(False)
    return ours, worker


def _serve(
    work: Callable[[T], R], items: Sequence[T], pipe: Connection, isolation: Isolation | None
) -> None:
    if isolation:
        isolation.enter()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    with stops.as_interrupts(), suppress(KeyboardInterrupt, EOFError, OSError):
        try:
            block_stops(False)
            while (index := pipe.recv()) is not None:
                pipe.send(_result_or_error(work, items[index]))
        finally:
            block_stops(True)
            if isolation:
                isolation.clear_up(os.getpid())


def _result_or_error(work: Callable[[T], R], item: T) -> R | Exception:
    try:
        return work(item)
    except Exception as error:
        return error


def _stop_when_orphaned() -> None:
    """Even a parent that is killed outright must leave nothing running."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _stop(worker: BaseProcess) -> None:
    worker.terminate()
    worker.join(GRACE_SECONDS)
    worker.kill()
    worker.join()
