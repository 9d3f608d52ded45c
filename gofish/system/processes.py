"""Running a program under caps on time and output, so that nothing of it is left afterwards."""

import errno
import os
import select
import subprocess
import tty
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.system.kin import kill_group, kill_session, members
from gofish.system.signals import OutOfTime, stops, time_limit

OUTPUT_CAP = 1024 * 1024
POLL_MILLISECONDS = 50
READ_SIZE = 65536
MOST_EXCUSED = 10  # times the limit, for waiting on a busy machine
_THE_PROGRAMS_FAULT = (errno.ENOENT, errno.EACCES, errno.ENOEXEC, errno.ENOTDIR, errno.ENAMETOOLONG)


class StartError(HarnessError):
    """There is no such program, or it is not one. The machine is not to blame."""


class Finished(NamedTuple):
    output: bytes
    errors: bytes
    status: int | None
    """None if the program had to be stopped."""
    was_busy: bool = False
    """Whether it was then computing or printing, and not waiting."""

    @property
    def has_flooded(self) -> bool:
        return len(self.output) + len(self.errors) > OUTPUT_CAP


class Launch(NamedTuple):
    """What to start, and how long it may take."""

    words: Sequence[str]
    environment: Mapping[bytes, bytes]
    seconds: float
    folder: Path | None = None

    def run(self, typed: bytes = b"", end_input: bool = True, live: bool = False) -> Finished:
        """With `live` it prints to a terminal, so that it holds back no finished line."""
        output, errors = bytearray(), bytearray()
        with ExitStack() as tidy:
            terminal = tidy.enter_context(_Terminal(is_raw=True)) if live else None
            stdout = terminal.theirs.fileno() if terminal else subprocess.PIPE
            process = tidy.enter_context(self._started(subprocess.PIPE, stdout))
            screen = terminal.hand_over() if terminal else process.stdout
            assert screen and process.stderr
            sinks = {screen.fileno(): output, process.stderr.fileno(): errors}
            try:
                with self._time_limit(process):
                    _exchange(process, typed, end_input, sinks)
                    has_flooded = len(output) + len(errors) > OUTPUT_CAP
                    end = (None, True) if has_flooded else (process.wait(), False)
            except OutOfTime:
                end = None, _is_busy(process.pid, sinks)
        return Finished(bytes(output), bytes(errors), *end)

    def first_unseen(self, script: Sequence[tuple[bytes, bytes]]) -> bytes | None:
        """On a terminal, type each line and wait for its text. Return a text that never came."""
        with ExitStack() as tidy:
            terminal = tidy.enter_context(_Terminal(is_raw=False))
            theirs = terminal.theirs.fileno()
            process = tidy.enter_context(self._started(theirs, theirs, subprocess.DEVNULL))
            ours = terminal.hand_over().fileno()
            for line, text in script:
                seen = b""
                with suppress(OutOfTime), self._time_limit(process):
                    os.write(ours, line)
                    while text not in seen and (piece := _read(ours)):
                        seen = seen[-len(text) :] + piece
                if text not in seen:
                    return text
        return None

    @contextmanager
    def _time_limit(self, process: "subprocess.Popen[bytes]") -> Iterator[None]:
        most = MOST_EXCUSED * self.seconds
        with time_limit(self.seconds, lambda: min(most, _seconds_queued(process.pid))):
            yield

    @contextmanager
    def _started(
        self, stdin: int, stdout: int, stderr: int = subprocess.PIPE
    ) -> Iterator["subprocess.Popen[bytes]"]:
        with ExitStack() as tidy:
            with stops.postponed():
                process = tidy.enter_context(self._start(stdin, stdout, stderr))
                tidy.callback(_kill_all, process)
            yield process
            _kill_all(process)  # here too, in case a stop strikes as the tidying begins

    def _start(self, stdin: int, stdout: int, stderr: int) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                self.words,
                bufsize=0,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self.folder,
                env=self.environment,
                start_new_session=True,
            )
        except OSError as error:
            name = self.words[0]
            tip = f"; try ./{name}" if os.sep not in name and os.path.isfile(name) else ""  # noqa: PTH113
            kind = StartError if error.errno in _THE_PROGRAMS_FAULT else HarnessError
            raise kind(f"cannot run {name}: {error.strerror}{tip}") from None


class _Terminal(ExitStack):
    """A pseudo-terminal. A raw one passes output on unchanged."""

    def __init__(self, is_raw: bool) -> None:
        super().__init__()
        self._ours, self.theirs = (self.enter_context(FileIO(end, "r+")) for end in os.openpty())
        if is_raw:
            tty.setraw(self.theirs.fileno())

    def hand_over(self) -> FileIO:
        """Leave the program's end to the program, and return ours."""
        self.theirs.close()
        return self._ours


def _read(pipe: int) -> bytes:
    try:
        return os.read(pipe, READ_SIZE)
    except OSError as error:
        if error.errno == errno.EIO:  # how a terminal says that it has been closed
            return b""
        raise


def _exchange(
    process: "subprocess.Popen[bytes]", typed: bytes, end_input: bool, sinks: dict[int, bytearray]
) -> None:
    """Feed the program and collect what it prints, until it is done or over the cap."""
    assert process.stdin
    keyboard, pipes = process.stdin.fileno(), select.poll()
    pipes.register(keyboard, select.POLLOUT)
    for pipe in sinks:
        pipes.register(pipe, select.POLLIN)
    still_open, room, has_exited = len(sinks) + 1, OUTPUT_CAP, False
    while still_open and room >= 0:
        ready = pipes.poll(POLL_MILLISECONDS)
        if not ready:
            if has_exited:
                return  # only a child that it left behind holds its output open
            has_exited = process.poll() is not None
        for pipe, _ in ready:
            if pipe == keyboard:
                piece = typed = _feed(pipe, typed)
            else:
                piece = _read(pipe)
                sinks[pipe] += piece
                room -= len(piece)
            if not piece:
                pipes.unregister(pipe)
                still_open -= 1
                if pipe == keyboard and end_input:
                    process.stdin.close()


def _feed(pipe: int, typed: bytes) -> bytes:
    """Write what fits without waiting, and return the rest."""
    try:
        return typed[os.write(pipe, typed[: select.PIPE_BUF]) :]
    except BrokenPipeError:
        return b""


def _kill_all(process: "subprocess.Popen[bytes]") -> None:
    """Kill the process's group and, if it has not ended by itself, the rest of its session."""
    kill_group(process.pid)
    if process.returncode is None:
        kill_session(process.pid)


def _is_busy(session: int, outputs: Iterable[int]) -> bool:
    """Whether any process is running, or may only be waiting for us to read what it printed."""
    if any(state == b"R" for _, state in members(session)):
        return True
    pipes = select.poll()
    for pipe in outputs:
        pipes.register(pipe, select.POLLIN)
    return any(event & select.POLLIN for _, event in pipes.poll(0))


def _seconds_queued(session: int) -> float:
    """The longest that any thread of a session has been ready to run, but had no core."""
    waits = [0]
    for member, _ in members(session):
        with suppress(OSError, ValueError, IndexError):
            waits += [int(path.read_bytes().split()[1]) for path in member.glob("task/*/schedstat")]
    return max(waits) / 1e9
