"""Ending the processes that a program leaves behind, even those that have left its group.

On Linux a process can ask to become the parent of its orphaned descendants, and so find them.
Elsewhere this does nothing.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gofish.system import process_tree
from gofish.system.signals import stop_signals

PR_SET_CHILD_SUBREAPER = 36


class Orphans:
    """Each program is started in a POSIX session of its own, which tells it from our workers."""

    def __init__(self) -> None:
        self._is_adopting = False
        self._spared: set[int] = set()

    @contextmanager
    def adopted(self) -> Iterator[None]:
        """Adopt orphans, and end them when the `with` ends. Earlier children are left alone."""
        if sys.platform != "linux":
            yield
            return
        self._spared = set(process_tree.children_by_parent()[os.getpid()])
        self._adopt(True)
        try:
            yield
        finally:
            self.end()
            self._adopt(False)

    def end(self) -> None:
        """End those adopted so far, and all that they have started. No program may be running."""
        if not self._is_adopting:
            return
        with stop_signals.postponed():
            while _has_children() and self._kill_and_reap():
                pass

    def _adopt(self, is_adopting: bool) -> None:
        import ctypes  # only grading needs it, and a quick check starts sooner without

        self._is_adopting = is_adopting
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(is_adopting))

    def _kill_and_reap(self) -> bool:
        """One round. Return whether there was any orphan."""
        children_of = process_tree.children_by_parent()
        adopted = set(filter(_is_in_another_session, children_of[os.getpid()])) - self._spared
        doomed = list(adopted)
        while doomed:
            process = doomed.pop()
            doomed += children_of.pop(process, [])
            try:
                os.kill(process, signal.SIGKILL)
            except PermissionError:  # it has become another user's, as through sudo
                self._spared.add(process)
            except ProcessLookupError:
                pass
        for process in adopted:
            with suppress(ChildProcessError):
                os.waitpid(process, os.WNOHANG)
        return bool(adopted)


orphans = Orphans()


def _has_children() -> bool:
    """This is asked after every run, and is far quicker than looking through /proc."""
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            return True
    return False


def _is_in_another_session(process: int) -> bool:
    with suppress(OSError):
        return os.getsid(process) != os.getsid(0)
    return False
