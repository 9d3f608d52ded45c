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
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from gofish.errors import WorkerError
from gofish.system.signals import GRACE_SECONDS, block_stop_signals, stop_signals

T = TypeVar("T")
R = TypeVar("R")
Serve = Callable[[Connection], None]

MAX_JOBS = 256
ITEMS_IN_HAND = 2  # so that a worker need not wait to be given its next
MAX_LEAD = 1000  # how many results may pile up behind a slow one
START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # forking is safe with no threads


class Worker:
    """A process that is sent the index of an item, and sends back the result."""

    def __init__(self, serve: Serve, stack: ExitStack, method: str = "") -> None:
        context: Any = multiprocessing.get_context(method or START_METHOD)
        self.pipe, theirs = map(stack.enter_context, context.Pipe())
        self.process: BaseProcess = context.Process(target=serve, args=(theirs,))
        self.in_hand: list[int | None] = []
        if context.get_start_method() != "fork":
            start_resource_tracker()
        block_stop_signals(True)  # until the worker is ready for one, it would print a traceback
        try:
            with theirs:
                self.process.start()
            stack.callback(self._stop)
        finally:
            block_stop_signals(False)

    def give(self, index: int | None) -> None:
        """Send it the index of an item, or None to tell it to finish."""
        self.in_hand.append(index)
        with suppress(OSError):  # it has died, as reading from it will show
            self.pipe.send(index)

    def result(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(GRACE_SECONDS)
            return WorkerError("a worker process died")

    def _stop(self) -> None:
        self.process.terminate()
        self.process.join(GRACE_SECONDS)
        self.process.kill()
        self.process.join()
        self.process.close()


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results_in_order(
    work: Callable[[T], R],
    items: Sequence[T],
    jobs: int,
    start: Callable[[Serve, ExitStack], Worker] = Worker,
) -> Generator[R, None, None]:
    """`map` in so many workers, or with no `jobs` in this process. Closing it stops them."""
    if not jobs:
        yield from map(work, items)
        return
    with stop_signals.as_interrupts(), ExitStack() as stack:
        workers = [start(partial(_serve, work, items), stack) for _ in range(min(jobs, len(items)))]
        results: dict[int | None, R | Exception] = {}
        given = 0
        for wanted in range(len(items)):
            while wanted not in results:
                end = min(len(items), wanted + MAX_LEAD)
                given = _hand_out(range(given, end), workers)
                results |= _next_results(workers)
            result = results.pop(wanted)
            if isinstance(result, Exception):
                raise result
            yield result
        for worker in workers:
            worker.give(None)
            worker.process.join(GRACE_SECONDS)


def in_a_worker(work: Callable[[T], R], item: T) -> R:
    [result] = results_in_order(work, [item], jobs=1)
    return result


def results_as_they_come(
    work: Callable[[T], R], items: Sequence[T], jobs: int
) -> Generator[tuple[int, R | Exception], None, None]:
    """Each item's index, with its result or its error. Closing it stops the workers.

    Each item has a worker of its own, so one that kills its worker costs no other item anything.
    """
    waiting = deque(range(len(items)))
    busy: dict[Worker, ExitStack] = {}
    with stop_signals.as_interrupts(), ExitStack() as stack:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                its_stack = stack.enter_context(ExitStack())
                worker = Worker(partial(_serve, work, items), its_stack)
                worker.give(waiting.popleft())
                worker.give(None)
                busy[worker] = its_stack
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                yield cast(int, worker.in_hand[0]), worker.result()
                worker.process.join(GRACE_SECONDS)
                busy.pop(worker).close()


def start_resource_tracker() -> None:
    """Start this helper of Python's now. Along with the first worker, it would unblock Ctrl-C."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()


def _next_results(workers: Sequence[Worker]) -> dict[int | None, Any]:
    """Wait for some results, and return them by the indexes of their items."""
    ready = wait([worker.pipe for worker in workers if worker.in_hand])
    results = {}
    for worker in workers:
        if worker.pipe in ready:
            index = worker.in_hand.pop(0)
            results[index] = worker.result()
    return results


def _hand_out(indexes: range, workers: Sequence[Worker]) -> int:
    """Give out as many as the workers have room for, and return the first that is left."""
    for index in indexes:
        worker = min(workers, key=lambda worker: len(worker.in_hand))
        is_near_the_end = indexes.stop - index <= len(workers)  # then the first to be free gets it
        if len(worker.in_hand) >= (1 if is_near_the_end else ITEMS_IN_HAND):
            return index
        worker.give(index)
    return indexes.stop


def _serve(work: Callable[[T], R], items: Sequence[T], pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    with stop_signals.as_interrupts(), suppress(KeyboardInterrupt, EOFError, OSError):
        try:
            block_stop_signals(False)
            while (index := pipe.recv()) is not None:
                try:
                    pipe.send(work(items[index]))
                except Exception as error:
                    pipe.send(error)
        finally:
            block_stop_signals(True)


def _stop_when_orphaned() -> None:
    """Stop this worker when its parent dies, even if that was killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
