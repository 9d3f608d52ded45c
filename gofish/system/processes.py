"""Running a program under limits, so that nothing of it is left afterwards."""

import errno
import os
import select
import shlex
import shutil
import signal
import subprocess
import time
import tty
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from gofish.errors import HarnessError
from gofish.system import process_tree
from gofish.system.blame import ProgramError
from gofish.system.files import cause_of, read_start
from gofish.system.limits import OUTPUT_CAP, POLL_SECONDS, Budget, Limit, OutOfBudgetError, Watch
from gofish.system.orphans import orphans
from gofish.system.signals import stop_signals
from gofish.system.text import printable

if TYPE_CHECKING:  # only grading needs it, and a quick check starts sooner without
    from gofish.system.confinement import Confinement

READ_SIZE = 65536
FIRST_LINE_BYTES = 200
SHORT_RUN_SECONDS = 0.005
_THE_MACHINES_FAULT = (errno.EAGAIN, errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM)
Process = subprocess.Popen[bytes]


class StartError(ProgramError):
    """There is no such program, or it is not one."""


class Finished(NamedTuple):
    output: bytes
    errors: bytes
    status: int | None
    """None if the program had to be stopped."""
    limit: Limit | None = None
    """The limit for which it was stopped."""
    was_busy: bool = False
    """Whether it was then computing or printing, and not waiting."""


class Launch(NamedTuple):
    """What to start, and what it may use."""

    argv: Sequence[str]
    environment: Mapping[str, str]
    seconds: float
    folder: Path | None = None
    megabytes: int | None = None
    budget: Budget | None = None
    confinement: "Confinement | None" = None
    name: str | None = None
    """What the program gets as its argv[0], if not the path that starts it."""
    input_file: IO[bytes] | None = None
    """If given, the input is written to this file, and the program reads that and no pipe."""
    max_output: int = OUTPUT_CAP

    def with_variables(self, variables: Mapping[str, str]) -> "Launch":
        return self._replace(environment={**self.environment, **variables})

    def run(self, typed: bytes = b"", end_input: bool = True, live: bool = False) -> Finished:
        """Run the program. With `live` it prints to a terminal, so it holds back no whole line."""
        if self.budget and self.budget.seconds_left <= 0:
            raise OutOfBudgetError("its time budget was spent")
        output, errors = bytearray(), bytearray()
        stdin = (
            _filled(self.input_file, typed) if self.input_file and end_input else subprocess.PIPE
        )
        screen, theirs = os.openpty() if live else os.pipe()
        if live:
            tty.setraw(theirs)  # so that the terminal passes its output on unchanged
        with FileIO(screen), self._started(stdin, theirs, subprocess.PIPE) as process:
            assert process.stderr
            sinks = {screen: output, process.stderr.fileno(): errors}
            watch = Watch(process.pid, self.seconds, self.megabytes, self.budget)
            if not process.stdin:
                _wait_for_a_short_run(list(sinks))
            _exchange(process, typed, end_input, sinks, watch, self.max_output)
            _wait(process, watch)
            watch.charge_budget()
            if not watch.passed:
                return Finished(bytes(output), bytes(errors), process.returncode)
            was_busy = watch.passed == Limit.OUTPUT or _is_busy(process.pid, list(sinks))
            return Finished(bytes(output), bytes(errors), None, watch.passed, was_busy)

    def without_folder(self, text: bytes) -> bytes:
        """Text to show to a person, to whom the path of a scratch folder means nothing."""
        return text.replace(bytes(self.folder) + b"/", b"") if self.folder else text

    def first_unseen(self, script: Sequence[tuple[bytes, bytes]]) -> bytes | None:
        """On a terminal, type each line and wait for its text. Return a text that never came."""
        screen, theirs = os.openpty()
        with FileIO(screen), self._started(theirs, theirs, subprocess.DEVNULL) as process:
            for line, text in script:
                os.write(screen, line)
                if not _appears(text, screen, Watch(process.pid, self.seconds, self.megabytes)):
                    return text
        return None

    @contextmanager
    def _started(self, stdin: int, stdout: int, stderr: int) -> Iterator[Process]:
        """The running process. `stdout` is closed here, since it now belongs to the program."""
        with ExitStack() as stack:
            stack.callback(orphans.end)
            with stop_signals.postponed(), FileIO(stdout):
                process = stack.enter_context(self._start(stdin, stdout, stderr))
                stack.callback(_kill_all, process)
            yield process
            _kill_all(process)  # here too, in case a stop signal comes just as the stack unwinds

    def _start(self, stdin: int, stdout: int, stderr: int) -> Process:
        start = partial(self._popen, stdin, stdout, stderr)
        return self.confinement.call(start) if self.confinement else start()

    def _popen(self, stdin: int, stdout: int, stderr: int) -> Process:
        try:
            return subprocess.Popen(
                [self.name or self.argv[0], *self.argv[1:]],
                executable=self.argv[0],
                bufsize=0,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self.folder,
                env=self.environment,
                start_new_session=True,
            )
        except OSError as error:
            kind = HarnessError if error.errno in _THE_MACHINES_FAULT else StartError
            name = os.fsdecode(self.without_folder(os.fsencode(self.argv[0])))
            raise kind(f"cannot run {name}: {self._why_it_did_not_start(error)}") from None

    def _why_it_did_not_start(self, error: OSError) -> str:
        """The system says that a script is missing, when it is its interpreter that is."""
        name = self.argv[0]
        if self.folder and not os.path.lexists(self.folder):
            return "its folder has been removed"
        if error.errno not in (errno.ENOENT, errno.ENOEXEC):
            return cause_of(error)
        on_the_path = shutil.which(name, path=self.environment.get("PATH"))
        file = Path(self.folder or "", name if os.sep in name else on_the_path or name)
        try:
            first_line, _, _ = read_start(file, FIRST_LINE_BYTES).partition(b"\n")
        except OSError:
            return cause_of(error)
        if os.sep not in name and not on_the_path:
            return f"{cause_of(error)}; try ./{name}"
        if b"\0" in first_line:
            return "it is not a program for this system"
        return f"its first line names no program: {printable(os.fsdecode(first_line))}"


def split(line: str) -> list[str]:
    """A command line as an argv, split as a shell would. No shell ever sees it."""
    try:
        argv = shlex.split(line)
    except ValueError as error:
        raise StartError(f"cannot split {line!r} into words: {error}") from None
    if not argv:
        raise StartError("the command is empty")
    return list(map(os.path.expanduser, argv))


def _filled(file: IO[bytes], content: bytes) -> int:
    """The file's descriptor, once it holds just this content and is at its start."""
    file.seek(0)
    file.write(content)
    file.truncate()
    file.seek(0)
    return file.fileno()


def _read(pipe: int) -> bytes:
    try:
        return os.read(pipe, READ_SIZE)
    except OSError as error:
        if error.errno == errno.EIO:  # how a terminal says that it has been closed
            return b""
        raise


def _exchange(
    process: Process,
    typed: bytes,
    end_input: bool,
    sinks: dict[int, bytearray],
    watch: Watch,
    room: int,
) -> None:
    """Feed the program and collect what it prints, until it is done or has passed a limit."""
    outputs = list(sinks)
    inputs = [process.stdin] if process.stdin else []
    has_exited = False
    while (outputs or inputs) and watch.may_go_on():
        readable, writable, _ = select.select(outputs, inputs, [], POLL_SECONDS)
        for pipe in readable:
            piece = _read(pipe)
            sinks[pipe] += piece
            room -= len(piece)
            if not piece:
                outputs.remove(pipe)
        for stdin in writable:
            typed = _feed(stdin.fileno(), typed)
            if not typed:
                inputs.remove(stdin)
                if end_input:
                    stdin.close()
                _wait_for_a_short_run(outputs)
        if not (readable or writable):
            if has_exited:
                break  # only a child that it left behind holds its output open
            has_exited = _has_exited(process, watch)
        if room < 0:
            watch.passed = Limit.OUTPUT


def _wait_for_a_short_run(outputs: list[int]) -> None:
    """Most runs end at once, which closes standard error, the last of the outputs.

    Waiting for that is far quicker than being woken for each line that they print.
    """
    select.select(outputs[-1:], [], [], SHORT_RUN_SECONDS)


def _wait(process: Process, watch: Watch) -> None:
    """Wait for the exit. `Popen.wait` with a timeout would add a millisecond to most runs."""
    pause = 0.00002
    while watch.may_go_on() and not _has_exited(process, watch):
        time.sleep(pause)
        pause = min(2 * pause, POLL_SECONDS)


def _has_exited(process: Process, watch: Watch) -> bool:
    """Whether it has exited. `Popen.poll` would not tell how much memory it used."""
    if process.returncode is None:
        ended, status, usage = os.wait4(process.pid, os.WNOHANG)
        if ended:
            process.returncode = os.waitstatus_to_exitcode(status)
            watch.note_exit(usage, process.returncode)
        if process.returncode == -signal.SIGXFSZ:
            watch.passed = Limit.DISK
    return process.returncode is not None


def _appears(text: bytes, screen: int, watch: Watch) -> bool:
    seen = b""
    while text not in seen and watch.may_go_on():
        if select.select([screen], [], [], POLL_SECONDS)[0]:
            if not (piece := _read(screen)):
                break
            seen = seen[-len(text) :] + piece
    return text in seen


def _feed(pipe: int, typed: bytes) -> bytes:
    """Write what fits without waiting, and return the rest."""
    try:
        return typed[os.write(pipe, typed[: select.PIPE_BUF]) :]
    except BrokenPipeError:
        return b""


def _kill_all(process: Process) -> None:
    """Kill the process's group and, if it has not ended by itself, the rest of its session."""
    process_tree.kill_group(process.pid)
    if process.returncode is None:
        process_tree.kill_session(process.pid)


def _is_busy(process: int, outputs: list[int]) -> bool:
    """Whether it is computing, or may only be waiting for us to read what it printed."""
    readable, _, _ = select.select(outputs, [], [], 0)
    return process_tree.is_computing(process) or any(map(_read, readable))
